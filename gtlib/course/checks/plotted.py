"""Reading what a student's function drew."""

from collections.abc import Callable
from typing import Any

import numpy as np

from gtlib.course.checks.checking import expect
from gtlib.trees.table import Array


def drawn(plot: Callable[..., Any], *arguments: Any) -> Any:
    """Axes that `plot(ax, ...)` has drawn on. pyplot is bypassed, so that nothing shows."""
    from matplotlib.figure import Figure

    ax = Figure().add_subplot()
    plot(ax, *arguments)
    expect(ax.has_data(), "Nothing is drawn on ax; use ax.plot rather than plt.plot.")
    return ax


def has_curve(ax: Any, height: Callable[[Array], Any], xs: tuple[float, float]) -> bool:
    """Whether some line, or set of dots, lies on y = height(x) and spans the range `xs`."""
    series = [line.get_xydata() for line in ax.lines] + [c.get_offsets() for c in ax.collections]
    for points in series:
        x, y = np.asarray(points, float).T
        spans = len(x) > 2 and x.min() <= xs[0] and x.max() >= xs[1]
        if spans and np.allclose(y, height(x), atol=1e-3):
            return True
    return False


def check_labels(ax: Any, curves: int) -> None:
    expect(ax.get_xlabel() and ax.get_ylabel(), "Label both axes, so that a reader knows them.")
    legend = ax.get_legend()
    expect(legend and len(legend.get_texts()) >= curves, "Add a legend that names each curve.")
