"""Runs in the browser while JupyterLab starts, and imports what its kernel and a lesson need."""

import sys
from functools import partial
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from types import ModuleType
from typing import Any

SELDOM_USED = ("cProfile", "pstats", "pydoc", "stack_data")  # by %prun, help and tracebacks
# IPython imports these whole, for functions that it seldom calls.
BORROWED = {"IPython.terminal.embed": ["embed"], "urllib.request": ["Request", "urlopen"]}


def postponed(name: str) -> ModuleType:
    """A module that runs when something is first asked of it, and keeps what was set before.

    importlib's LazyLoader would run it as soon as it is imported a second time.
    """
    spec = find_spec(name)
    assert spec is not None
    module = sys.modules[name] = module_from_spec(spec)

    def load(attribute: str) -> Any:
        assert spec.loader is not None
        if attribute.startswith("__"):
            raise AttributeError(attribute)
        del module.__getattr__
        settings = dict(vars(module))
        spec.loader.exec_module(module)
        vars(module).update(settings)
        return getattr(module, attribute)

    vars(module)["__getattr__"] = load
    return module


def _call(module: str, function: str, /, *arguments: Any, **options: Any) -> Any:
    return getattr(import_module(module), function)(*arguments, **options)


def warm_up() -> None:
    piplite = postponed("piplite")  # for %pip
    vars(piplite)["piplite"] = postponed("piplite.piplite")
    for name in SELDOM_USED:
        postponed(name)
    for name, functions in BORROWED.items():
        stand_in = sys.modules[name] = ModuleType(name)
        vars(stand_in).update({each: partial(_call, name, each) for each in functions})
    kernel = import_module("pyodide_kernel")
    for name in BORROWED:
        del sys.modules[name]
    kernel.ipython_shell.Completer.use_jedi = False  # it is left out, and Tab would fail on that
    import_module("gtlib.views.widgets.live")
