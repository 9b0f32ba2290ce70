"""Closing the widgets that no cell shows any more. The kernel and the page would keep them all."""

from collections.abc import Iterator
from typing import Any, Protocol

import ipywidgets
from IPython.core.getipython import get_ipython


class Closable(Protocol):
    def close(self) -> None: ...


_held: dict[str, set[Closable]] = {}  # what each cell made or showed when it last ran
_released: set[Closable] = set()


def _running_cell() -> Any:
    """Its id, or None. JupyterLite's kernel has it in the request, but does not tell IPython."""
    kernel = getattr(get_ipython(), "kernel", None)
    return kernel and kernel.get_parent().get("metadata", {}).get("cellId")


def hold(widget: Closable) -> None:
    """Keep `widget` open until the cell that is running now is run again."""
    shell, cell = get_ipython(), _running_cell()
    if shell is None or cell is None:
        return
    shell.events.register("pre_run_cell", _release)
    shell.events.register("post_run_cell", _close_released)
    _held.setdefault(cell, set()).add(widget)


def _release(run: Any) -> None:
    if run.store_history:  # otherwise a magic such as %rerun is running code inside the cell
        _released.update(_held.pop(_running_cell(), ()))


def _close_released(_: Any) -> None:
    for widget in _released.difference(*_held.values()):
        widget.close()
    _released.clear()


def parts_of(widget: Any) -> Iterator[Any]:
    """An ipywidget with its layout, style and children, each before whatever refers to it."""
    inside = (getattr(widget, "layout", None), getattr(widget, "style", None))
    for part in (*inside, *getattr(widget, "children", ())):
        if isinstance(part, ipywidgets.Widget):
            yield from parts_of(part)
    yield widget
