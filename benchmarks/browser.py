"""From a link to the first live widget, beside a stock JupyterLite that runs `%pip install`."""

import json
import shutil
import subprocess
import sys
import time
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from playwright.sync_api import sync_playwright

from benchmarks.timing import COLUMNS as COLUMNS
from benchmarks.timing import compared
from gtcourse.course import this_course
from gtcourse.editions.lite import EXTENSIONS, extension_folder
from gtcourse.editions.site import site

sys.path.append(str(Path(__file__).parent.parent / "tests"))
import pyodide_copy
from website import LAUNCH, PATIENCE, LiveNotebook, Quiet, served

LESSON = "03-the-adversary"
ROUNDS = 3
POLL = 20  # milliseconds; a wait for a selector looks only twice a second
STAY = 3_000  # milliseconds on the page after a visit is timed, in which a browser fills its caches
LIVE = ".gt-live[data-ready]"
# Our wheel's own requirements include JupyterLab and matplotlib. The rival is spared those.
INSTALL = "%pip install -q anywidget numpy\n%pip install -q --no-deps game-tree-course"
WIDGET_WHEELS = ("anywidget", "comm", "ipywidgets", "jupyterlab_widgets", "psygnal")


class Counting(Quiet):
    """Lets browsers keep a file for ten minutes, as GitHub Pages does, and counts the bytes."""

    sizes: list[int] = []  # noqa: RUF012

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=600")
        super().end_headers()

    def copyfile(self, source, destination):
        data = source.read()
        self.sizes.append(len(data))
        destination.write(data)


def our_site(folder):
    with redirect_stdout(sys.stderr):
        site(replace(this_course(), pyodide=str(pyodide_copy.distribution())), folder)
    return folder


def stock_site(folder, lesson):
    work = folder.with_name("work")
    (work / "files").mkdir(parents=True)
    lesson.cells.insert(0, nbformat.v4.new_code_cell(INSTALL))
    nbformat.write(lesson, work / "files" / f"{LESSON}.ipynb")
    page = {"jupyter-lite-schema-version": 0, "jupyter-config-data": {"exposeAppInBrowser": True}}
    (work / "jupyter-lite.json").write_text(json.dumps(page))
    shutil.copytree(pyodide_copy.distribution(), work / "static/pyodide")
    pure = ["--no-deps", "--only-binary=:all:", "--platform=any", "-d", "pypi", *WIDGET_WHEELS]
    extensions = [
        f"--LiteBuildConfig.federated_extensions={extension_folder(e)}" for e in EXTENSIONS
    ]
    for command in (
        ["pip", "download", *pure],
        ["build", "--wheel", "--no-isolation", "-o", "pypi", this_course().root],
        ["jupyterlite_core", "build", "--ignore-sys-prefix", "--output-dir", folder, *extensions],
    ):
        subprocess.run([sys.executable, "-m", *command], cwd=work, check=True, capture_output=True)
    return folder


def in_notebook(address):
    def visit(page):
        notebook = LiveNotebook(page, address, f"{LESSON}.ipynb")
        notebook.editor("gt.play_adversary(").wait_for()
        notebook.start("notebook:run-all-above")
        notebook.editor("gt.play_adversary(").wait_for()
        notebook.start("notebook:run-cell")

    return visit


def measured(playwright, visit):
    """Seconds and bytes for a first visit, and for a second after the browser has restarted."""
    with TemporaryDirectory() as profile:
        for _ in ("cold", "cached"):
            with playwright.chromium.launch_persistent_context(profile, **LAUNCH) as context:
                context.set_default_timeout(PATIENCE)
                page, start = context.new_page(), time.perf_counter()
                Counting.sizes.clear()
                visit(page)
                page.wait_for_function(
                    "live => document.querySelector(live)", arg=LIVE, polling=POLL
                )
                yield time.perf_counter() - start, sum(Counting.sizes)
                page.wait_for_timeout(STAY)


def rows():
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        ours = our_site(Path(scratch, "ours"))
        lesson = nbformat.read(ours / f"live/files/{LESSON}.ipynb", 4)
        stock = stock_site(Path(scratch, "stock/live"), lesson).parent
        with served(ours, Counting) as address, served(stock, Counting) as rival:

            def by_button(page):
                page.goto(f"{address}{LESSON}.html")
                page.get_by_role("button", name="Make it live").first.click()

            visits = {
                "An activity's page": lambda page: page.goto(f"{address}activities/adversary.html"),
                "A lesson's page and its button": by_button,
                "The live notebook": in_notebook(address),
                "stock": in_notebook(rival),
            }
            results = {name: [] for name in visits}
            for _ in range(ROUNDS):
                for name, visit in visits.items():
                    results[name].append(list(measured(playwright, visit)))
    best = {name: list(map(min, zip(*rounds, strict=True))) for name, rounds in results.items()}
    stock = best.pop("stock")
    for name, ours in best.items():
        for state, (seconds, size), (theirs, their_size) in zip(
            ("cold", "cached"), ours, stock, strict=True
        ):
            sent, their_sent = (f"{bytes_ / 1e6:.1f} MB" for bytes_ in (size, their_size))
            yield compared(f"{name}, {state}: {sent}", seconds, f"stock: {their_sent}", theirs)
