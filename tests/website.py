"""A built website on loopback, and a Chromium that finds Pyodide's CDN in local files."""

import json
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote

import pyodide_copy
from browser import CHROMIUM, PANEL, Notebook
from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL

PATIENCE = 240_000  # milliseconds; Python in a browser is slow on a busy machine
PHONE = {"viewport": {"width": 390, "height": 660}, "has_touch": True, "is_mobile": True}
# Whatever a test fails to answer itself must still not leave this machine.
LAUNCH = {
    "executable_path": CHROMIUM,
    "args": ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"],
}


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def served(folder, handler=Quiet):
    """The folder's address on a plain static host, below the host's root."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=folder.parent)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{folder.name}/"
        finally:
            server.shutdown()


def answer_the_cdn(context, stand_ins=None):
    """Returns the names of the files that are asked of the CDN, as they come."""
    folder, asked = pyodide_copy.distribution(), []

    def answer(route):
        name = route.request.url.removeprefix(f"{PYODIDE_CDN_URL}/")
        asked.append(name)
        headers = {"Access-Control-Allow-Origin": "*"}
        if name in (stand_ins or {}):
            route.fulfill(body=stand_ins[name], headers=headers)
        elif (folder / name).is_file():
            kind = {"mjs": "text/javascript", "wasm": "application/wasm"}.get(name.split(".")[-1])
            route.fulfill(path=folder / name, headers=headers, content_type=kind)
        else:
            route.fulfill(status=404, headers=headers)

    context.set_default_timeout(PATIENCE)
    context.route(f"{PYODIDE_CDN_URL}/*", answer)
    return asked


class LiveNotebook(Notebook):
    """A notebook in the site's JupyterLite."""

    def __init__(self, page, address, name):
        super().__init__(page)
        page.goto(f"{address}live/lab/index.html?path={quote(name)}")
        page.wait_for_function(
            f"name => {PANEL}?.context?.path === name && {PANEL}.context.isReady"
            f" && {PANEL}.sessionContext.session",
            arg=name,
        )

    def start(self, command):
        """Unlike `command`, this does not wait for the end."""
        self.page.evaluate("name => { jupyterapp.commands.execute(name) }", command)

    def cells(self):
        return json.loads(self.page.evaluate(f"{PANEL}.model.toString()"))["cells"]

    def outputs_of(self, code):
        """Run `code` in the kernel, and return its messages in the form of a cell's outputs."""
        return self.page.evaluate(
            f"""async code => {{
              await {PANEL}.sessionContext.ready;
              const future = {PANEL}.sessionContext.session.kernel.requestExecute({{code}});
              const outputs = [];
              future.onIOPub = (message) => outputs.push(message.content);
              await future.done;
              return outputs.filter((o) => o.text || o.ename || o.data?.["text/plain"]);
            }}""",
            code,
        )

    def editor(self, text):
        """The editor of the first code cell that holds `text`, scrolled into view."""
        cells = self.cells()
        index = next(
            i
            for i, c in enumerate(cells)
            if c["cell_type"] == "code" and text in "".join(c["source"])
        )
        cells = f"const cells = {PANEL}.content"
        self.page.evaluate(
            f"i => {{ {cells}; cells.activeCellIndex = i; cells.scrollToItem(i) }}", index
        )
        return self.page.locator(".jp-Cell.jp-mod-active .cm-content:visible")

    def wait_until(self, promise):
        """Playwright's own `wait_for_function` takes any promise for a yes."""
        for _ in range(PATIENCE // 200):
            if self.page.evaluate(promise):
                return
            self.page.wait_for_timeout(200)
        raise AssertionError(f"never true: {promise}")

    def wait_for_autosave(self, text):
        stored = f"jupyterapp.serviceManager.contents.get({PANEL}.context.path, {{content: true}})"
        self.wait_until(f"{stored}.then(file => JSON.stringify(file).includes({json.dumps(text)}))")
