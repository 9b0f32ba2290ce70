"""The browser edition: a JupyterLite with the course's notebooks, and the Python that they need."""

import fnmatch
import hashlib
import io
import json
import re
import subprocess
import sys
import zipfile
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory

from jupyter_core.paths import jupyter_path
from jupyterlite_pyodide_kernel.constants import (  # type: ignore[import-untyped]
    PYODIDE_CDN_URL,
    PYODIDE_KERNEL_NPM_NAME,
    PYODIDE_KERNEL_PLUGIN_ID,
    PYODIDE_LOCK,
    PYODIDE_VERSION,
)

from gtcourse.course import Course
from gtcourse.editions.files import Files, fingerprint, matching, read_files, write_whole
from gtcourse.editions.notebooks import report
from gtcourse.editions.publish import package_files
from gtlib.errors import GameTreeError

BROWSER = Path(__file__).parent / "browser"
EXTENSIONS = (PYODIDE_KERNEL_NPM_NAME, "@jupyter-widgets/jupyterlab-manager", "anywidget")

# These are pure Python, and are taken from the environment that builds the site.
WIDGET_PACKAGES = ("anywidget", "comm", "ipywidgets", "psygnal")
OURS_ON_DEMAND = ("chess", "networkx")  # Pyodide's own networkx would bring matplotlib with it
KERNEL_WHEELS = ("ipykernel", "piplite", "pyodide_kernel")
# These come from Pyodide's distribution.
FOR_WIDGETS = ("numpy", "traitlets", "typing-extensions")
FOR_NOTEBOOKS = ("ipython", "micropip")
PYODIDES_ON_DEMAND = ("matplotlib", "tqdm")
RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", PYODIDE_LOCK)

AUTOSAVE_SECONDS = 2
LAB_SETTINGS = {
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": AUTOSAVE_SECONDS},
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false"},
    "@jupyterlab/notebook-extension:tracker": {"autoStartDefaultKernel": True},  # there is only one
}


def _zipped(files: Files) -> bytes:
    """The same files always give the same bytes, so that a browser keeps what it has cached."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _installed(package: str) -> Files:
    """An installed package's sources and licence."""
    needless = re.compile(
        r"^\.\.|/(tests|\w+extension)/|(\.(pyc|pyi|so|pyd)|/RECORD|/direct_url\.json)$"
    )
    paths = distribution(package).files or []
    return {
        path.as_posix(): path.read_binary()
        for path in paths
        if not needless.search(path.as_posix())
    }


def extension_folder(name: str) -> Path:
    for folder in jupyter_path("labextensions"):
        if (Path(folder) / name).is_dir():
            return Path(folder) / name
    raise GameTreeError(f"JupyterLab's extension {name} is missing; run make instructor.")


def _kernel() -> Files:
    files: Files = {}
    for name in KERNEL_WHEELS:
        (wheel,) = extension_folder(PYODIDE_KERNEL_NPM_NAME).glob(f"static/pypi/{name}-*.whl")
        with zipfile.ZipFile(wheel) as archive:
            files |= {member: archive.read(member) for member in archive.namelist()}
    return files


def _pyodide(course: Course) -> tuple[str, Files]:
    """Pyodide's address, and if the lecturer has a copy of it, the part that the course uses."""
    named = course.pyodide or PYODIDE_CDN_URL
    if re.match("https?://", named):
        return f"{named.removesuffix('pyodide.mjs').rstrip('/')}/", {}
    folder = course.root / Path(named).expanduser()
    whole = all((folder / name).is_file() for name in RUNTIME)
    if not whole or f'"{PYODIDE_VERSION}"'.encode() not in (folder / "pyodide.mjs").read_bytes():
        raise GameTreeError(
            f"{folder} is not an unpacked distribution of Pyodide {PYODIDE_VERSION}."
        )
    packages = json.loads((folder / PYODIDE_LOCK).read_bytes())["packages"]
    names = [*FOR_WIDGETS, *FOR_NOTEBOOKS, *PYODIDES_ON_DEMAND]
    for name in names:  # the list grows as we go
        depends = {needed.replace("_", "-").lower() for needed in packages[name]["depends"]}
        names += depends.difference(names)
    wheels = {name: packages[name]["file_name"] for name in names}
    if missing := sorted(name for name in names if not (folder / wheels[name]).is_file()):
        if {*missing} & {*FOR_WIDGETS, *FOR_NOTEBOOKS}:
            raise GameTreeError(
                f"{folder} lacks {', '.join(missing)}. Use Pyodide's full distribution."
            )
        report(f"{folder} lacks {', '.join(missing)}, so charts will not run in the browser.")
    files = read_files(folder, [*RUNTIME, *(wheels[name] for name in names if name not in missing)])
    return "pyodide/", {f"pyodide/{name}": data for name, data in files.items()}


def _python(course: Course) -> Files:
    """What python.mjs starts Python from, for the notebooks and for the pages' widgets alike."""
    address, files = _pyodide(course)
    ours = {name: data for name, data in package_files(course).items() if name.startswith("gtlib/")}
    for package in WIDGET_PACKAGES:
        ours |= _installed(package)
    ours |= read_files(BROWSER, ["on_demand.py", "warm_kernel.py", "widget_host.py"])
    archives = {"course": ours, "kernel": _kernel()} | {p: _installed(p) for p in OURS_ON_DEMAND}
    zips = {name: _zipped(members) for name, members in archives.items()}
    settings = {
        "pyodide": address,
        "archives": {name: f"{name}.zip?{_version(data)}" for name, data in zips.items()},
        "forWidgets": FOR_WIDGETS,
        "forNotebooks": FOR_NOTEBOOKS,
        "onDemand": OURS_ON_DEMAND + PYODIDES_ON_DEMAND,
        "sitecustomize": (BROWSER / "bytecode.py").read_text(encoding="utf-8"),
    }
    files |= {f"{name}.zip": data for name, data in zips.items()}
    files |= read_files(BROWSER, ["python.mjs", "kernel_python.mjs", "widget_worker.mjs"])
    return files | {"settings.json": json.dumps(settings).encode()}


def _version(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def _jupyterlite(course: Course, notebooks: Files) -> Files:
    kernel = {
        "pyodideUrl": "./python/kernel_python.mjs",
        # Naming these stops the kernel from installing them one by one: python.mjs has them
        # ready, but for jedi, which is slow to start.
        "loadPyodideOptions": {
            "packages": ["comm", "ipykernel", "jedi", "piplite", "pyodide-kernel", *FOR_NOTEBOOKS]
        },
    }
    page = {
        "appName": course.title,
        "exposeAppInBrowser": True,
        # This one loses a picture with a space in its name, and an SVG with a Greek letter in it.
        "disabledExtensions": ["@jupyterlite/apputils-extension:url-resolver"],
        "litePluginSettings": {PYODIDE_KERNEL_PLUGIN_ID: kernel},
    }
    build = {
        "apps": ["lab"],  # and never the REPL, which runs any code that a link carries
        "contents": ["files"],
        "federated_extensions": [str(extension_folder(name)) for name in EXTENSIONS],
        "ignore_sys_prefix": ["federated_extensions"],
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
    }
    settings = {
        "jupyter_lite_config.json": {"LiteBuildConfig": build},
        "jupyter-lite.json": {"jupyter-lite-schema-version": 0, "jupyter-config-data": page},
        "overrides.json": LAB_SETTINGS,
    }
    with TemporaryDirectory() as scratch:
        for name, value in settings.items():
            write_whole(Path(scratch, name), json.dumps(value).encode())
        for name, data in notebooks.items():
            write_whole(Path(scratch, "files", name), data)
        command = [sys.executable, "-m", "jupyterlite_core", "build"]
        done = subprocess.run(command, cwd=scratch, capture_output=True, text=True)
        if done.returncode:
            raise GameTreeError(f"JupyterLite could not be built:\n{done.stdout}{done.stderr}")
        output = Path(scratch, "_output")
        return read_files(output, matching(output, "**/*"))


def browser_edition(course: Course, notebooks: Files) -> Files:
    python = {f"python/{name}": data for name, data in _python(course).items()}
    files = _jupyterlite(course, notebooks)
    loader = b"await import("
    if files["lab/index.html"].count(loader) != 1:
        raise GameTreeError(
            "This version of JupyterLite is not the pinned one; run make instructor."
        )
    first = b"await (await import('../start.js')).prepare();\n"
    files["lab/index.html"] = files["lab/index.html"].replace(loader, first + loader)
    (worker,) = fnmatch.filter(files, "extensions/*/comlink.worker.*.js")
    files["python/kernel_worker.mjs"] = (
        f'import "./kernel_python.mjs";\nimport "../{worker}";\n'.encode()
    )
    edition = {
        name: {"text": fingerprint(name, data), "version": _version(data)}
        for name, data in notebooks.items()
    }
    return (
        files
        | python
        | read_files(BROWSER, ["start.js"])
        | {"edition.json": json.dumps(edition).encode()}
    )
