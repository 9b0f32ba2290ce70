"""The look that all charts share, and the way from a matplotlib Axes to a Picture."""

import io
import re
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator

from gtlib.support.formatting import power_of_ten
from gtlib.views.pictures.picture import Picture
from gtlib.views.pictures.shapes import Svg
from gtlib.views.pictures.styles import INK, PURPLE

# Red, blue and green are kept for the proof.
ORANGE, GREY, PINK = "#c96a00", "#6f6c7a", "#c2458f"
SIZE = (9.4, 3.7)
FONT = 13
# The colour, marker and line style of a chart's first series, its second, and so on.
LOOKS = [
    (PURPLE, "o", "-"),
    (ORANGE, "s", "--"),
    (INK, "^", "-."),
    (PINK, "D", ":"),
    (GREY, "v", "-"),
]


class Chart(Figure):
    """Shows in a notebook as a sharp Picture, with a text alternative."""

    def _ipython_display_(self) -> None:
        from IPython.display import display

        display(_picture(self))


def new_axes(ax: Axes | None, size: tuple[float, float] = SIZE) -> Axes:
    if ax is not None:
        return ax
    import matplotlib.pyplot as plt

    return plt.figure(FigureClass=Chart, figsize=size, layout="constrained").add_subplot()


def log_axis(ax: Axes) -> None:
    def tick(value: float, _: int) -> str:
        return f"{value:,g}" if value < 1e6 else power_of_ten(value)

    ax.set_yscale("log")
    low, high = ax.get_ylim()
    if high < 20 * low:  # powers of ten alone would give one tick, or none
        ax.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    ax.yaxis.set_major_formatter(FuncFormatter(tick))
    ax.yaxis.set_minor_locator(NullLocator())


def whole_ticks(ax: Axes) -> None:
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))


def finish(ax: Axes, x: str, y: str, legend: bool = True) -> Axes:
    ax.set_xlabel(x, fontsize=FONT + 1, parse_math=False)
    ax.set_ylabel(y, fontsize=FONT + 1, parse_math=False)
    ax.tick_params(labelsize=FONT)
    ax.spines[["top", "right"]].set_visible(False)
    if legend:
        key = ax.legend(loc="upper left", bbox_to_anchor=(1, 1), fontsize=FONT, frameon=False)
        for text in key.get_texts():
            text.set_parse_math(False)
    return ax


def _picture(figure: Figure) -> Picture:
    file = io.StringIO()
    with matplotlib.rc_context({"svg.hashsalt": "gtlib"}):  # the same ids, every time
        figure.savefig(file, format="svg", metadata={"Date": None}, facecolor="white")
    width, height = figure.get_size_inches() * 96
    svg = re.sub(r"<metadata>.*?</metadata>|<style.*?</style>", "", file.getvalue(), flags=re.S)
    svg = re.sub(r"<!--.*?-->", "", svg[svg.index("<svg") :], flags=re.S)
    ax = figure.axes[0]
    series = "; ".join(map(str, ax.get_legend_handles_labels()[1]))
    axes = " against ".join(filter(None, (ax.get_ylabel(), ax.get_xlabel())))
    parts = (ax.get_title(), axes and f"Chart of {axes}", str(ax.get_label()), series)
    chart = Svg(re.sub(r"\s+", " ", svg), width, height)
    return Picture([chart], width, height, ". ".join(filter(None, parts)) + ".")


def picture_of(ax: Any) -> Picture:
    """The chart as a Picture. pyplot forgets it, so that it is not shown a second time."""
    import matplotlib.pyplot as plt

    plt.close(ax.figure)
    return _picture(ax.figure)
