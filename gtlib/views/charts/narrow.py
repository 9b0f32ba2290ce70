"""Charts that a widget redraws at each use of a control."""

from matplotlib.axes import Axes

from gtlib.views.charts.axes import FONT, Chart, finish, picture_of
from gtlib.views.pictures.picture import Picture

INCHES = (5.2, 4.3)


def narrow_axes() -> Axes:
    """Legible on a phone. Fixed margins spare the second drawing that a layout engine needs."""
    return Chart(figsize=INCHES).add_axes((0.16, 0.14, 0.8, 0.62))


def finished(ax: Axes, x: str, y: str) -> Picture:
    finish(ax, x, y, legend=False)
    ax.legend(loc="lower left", bbox_to_anchor=(-0.15, 1), fontsize=FONT, frameon=False)
    return picture_of(ax)
