"""Runs in the browser while JupyterLab starts, and imports what its kernel and a lesson need."""

import sys
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from types import ModuleType
from typing import Any

SELDOM_USED = ("cProfile", "pstats", "pydoc", "stack_data")  # by %prun, help and tracebacks
TERMINAL = "IPython.terminal.embed"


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


def warm_up() -> None:
    piplite = postponed("piplite")  # for %pip
    vars(piplite)["piplite"] = postponed("piplite.piplite")
    for name in SELDOM_USED:
        postponed(name)
    # IPython imports its whole terminal, which a browser cannot show, for this one function.
    sys.modules[TERMINAL] = ModuleType(TERMINAL)
    vars(sys.modules[TERMINAL])["embed"] = None
    kernel = import_module("pyodide_kernel")
    del sys.modules[TERMINAL]
    kernel.ipython_shell.Completer.use_jedi = False  # it is left out, and Tab would fail on that
    import_module("gtlib.views.widgets.live")
