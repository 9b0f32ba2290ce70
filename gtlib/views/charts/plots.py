"""Charts of any numbers. Each takes a matplotlib Axes as `ax`, or makes one, and returns it."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle, islice
from numbers import Integral
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from gtlib.errors import GameTreeError
from gtlib.support.formatting import spelled_out
from gtlib.views.charts.axes import (
    FONT,
    LOOKS,
    SIZE,
    finish,
    log_axis,
    new_axes,
    whole_ticks,
)
from gtlib.views.pictures.styles import INK, PURPLE


def plot_lines(
    xs: Iterable[float],
    lines: Mapping[str, Iterable[Any]],
    x: str,
    y: str = "leaves read",
    log: bool = True,
    ax: Axes | None = None,
) -> Axes:
    """One line for each name in `lines`, over the same `xs`. A line may stop early."""
    if not hasattr(lines, "items"):
        raise GameTreeError('lines must be a dict, as in {"my function": [3, 9, 27]}.')
    ax, xs = new_axes(ax), list(xs)
    looks = islice(cycle(LOOKS), len(ax.lines), None)
    for (name, values), (colour, marker, line) in zip(lines.items(), looks, strict=False):
        ys = [float(value) for value in values]
        if len(ys) > len(xs):
            raise GameTreeError(f"The line {name!r} has {len(ys)} values, but xs only {len(xs)}.")
        dot = marker if len(xs) <= 20 else ""
        ax.plot(xs[: len(ys)], ys, color=colour, marker=dot, linestyle=line, label=name)
    if log:
        log_axis(ax)
    if all(float(value).is_integer() for value in xs):
        whole_ticks(ax)
    return finish(ax, x, y)


def plot_bars(bars: Mapping[str, float], x: str, ax: Axes | None = None) -> Axes:
    """A horizontal bar for each name, with its number at the end."""
    if not isinstance(bars, Mapping):
        raise GameTreeError('bars must be a dict, as in {"minimax": 9, "alpha-beta": 7}.')
    ax = new_axes(ax, (SIZE[0], 1 + 0.42 * len(bars)))
    drawn = ax.barh(range(len(bars)), [float(value) for value in bars.values()], color=PURPLE)
    texts = [spelled_out(v if isinstance(v, Integral) else float(v)) for v in bars.values()]
    ax.bar_label(drawn, texts, padding=4, fontsize=FONT)
    ax.set_yticks(range(len(bars)), map(str, bars), parse_math=False)
    ax.invert_yaxis()
    ax.margins(x=0.14)
    ax.xaxis.set_major_formatter("{x:,.10g}")  # and no "1e6" in a corner
    ax.locator_params(axis="x", nbins=5)
    ax.set_label("; ".join(map(": ".join, zip(map(str, bars), texts, strict=True))))
    return finish(ax, x, "", legend=False)


def plot_matrix(
    values: Sequence[Sequence[Any]],
    rows: Sequence[object],
    columns: Sequence[object],
    x: str = "",
    y: str = "",
    ax: Axes | None = None,
) -> Axes:
    """A heat map, with each number written in its cell."""
    if [np.shape(row) for row in values] != [(len(columns),)] * len(rows):
        raise GameTreeError(f"values must be {len(rows)} rows, each of {len(columns)} numbers.")
    grid = np.array(values, float)
    ax = new_axes(ax, (1.3 + 0.56 * len(columns), 0.9 + 0.38 * len(rows)))
    low, span = grid.min(), np.ptp(grid) or 1
    ax.pcolormesh(grid, cmap="Purples", vmin=low, vmax=low + 1.15 * span, edgecolors="white")
    for (row, column), value in np.ndenumerate(grid):
        ink = "white" if value > low + 0.68 * span else INK
        ax.text(
            column + 0.5, row + 0.5, f"{value:g}", color=ink, ha="center", va="center", size=FONT
        )
    ax.set_xticks(np.arange(len(columns)) + 0.5, map(str, columns), parse_math=False)
    ax.set_yticks(np.arange(len(rows)) + 0.5, map(str, rows), parse_math=False)
    ax.invert_yaxis()
    ax.set_label(f"A heat map of numbers from {low:g} to {grid.max():g}")
    return finish(ax, x, y, legend=False)
