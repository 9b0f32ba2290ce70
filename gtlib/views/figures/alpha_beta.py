"""Lesson 8's figures: the window on a number line, and the two proofs of a value."""

import inspect
from collections.abc import Callable, Sequence
from math import inf
from typing import Any, Literal

from gtlib.evaluators import minimax
from gtlib.support.formatting import number
from gtlib.trees.node import Node, Route
from gtlib.views.pictures import (
    Box,
    Ellipse,
    Line,
    Mark,
    Picture,
    Shape,
    Text,
    arrow,
    column,
    read_marks,
    scene_of,
    tree_picture,
)
from gtlib.watching.runs import Watch, Watched, route_of

Search = Callable[..., float]
WIDTH = 340  # of a number line, in pixels, so that it fits a phone


class NumberLine:
    """From `low` to `high`, with some room at each end for the infinities."""

    def __init__(self, low: float, high: float, width: float = WIDTH) -> None:
        self.low, self.span, self.width = low, high - low or 1, width

    def x(self, value: float) -> float:
        share = 0.08 + 0.84 * (value - self.low) / self.span
        return self.width * min(max(share, 0), 1)

    def window(self, y: float, alpha: float, beta: float, names: bool = True) -> list[Shape]:
        left, right = self.x(alpha), self.x(beta)
        shapes: list[Shape] = [
            Box(left, y - 8, right - left, 16, "lilac"),
            Line([(0, y), (self.width, y)]),
        ]
        for name, end in (("α", alpha), ("β", beta)):
            if abs(end) < inf:
                x = self.x(end)
                shapes.append(Line([(x, y - 10), (x, y + 10)], "axis accent"))
                shapes.append(Text(x, y + 20, f"{name} = {number(end)}" if names else name, "note"))
        return shapes

    def dot(self, y: float, value: float, label: str) -> list[Shape]:
        x = self.x(value)
        return [Ellipse(x, y, 6, 6, "shape amber"), Text(x, y - 19, label, "value small")]


def _zones(left: str, middle: str, right: str, y: float) -> list[Shape]:
    """Lines of text under the three parts of a number line whose window is its middle third."""
    return [
        Text(WIDTH * (2 * zone + 1) / 6, y + 19 * index, line, "small" if index else "title small")
        for zone, text in enumerate((left, middle, right))
        for index, line in enumerate(text.splitlines())
    ]


def _thirds(alpha: float, beta: float) -> NumberLine:
    margin = (beta - alpha) * 0.76  # puts the window on the middle third
    return NumberLine(alpha - margin, beta + margin)


def window(alpha: float, beta: float) -> Picture:
    zones = _zones(
        "too low\nMAX has a\nbetter move",
        "the window\nthe exact value\nmatters",
        "too high\nMIN has a\nbetter move",
        y=50,
    )
    shapes = [*_thirds(alpha, beta).window(0, alpha, beta), *zones]
    return Picture.around(shapes, f"A number line, with a window from {alpha} to {beta}.")


def promises() -> Picture:
    line = _thirds(0, 1)
    shapes = line.window(0, 0, 1, names=False)
    low, middle, high = (WIDTH * share for share in (1 / 4, 1 / 2, 3 / 4))
    shapes += arrow((low, 0), (0, 0)), arrow((high, 0), (WIDTH, 0))
    for x in (low, middle, high):
        shapes += Ellipse(x, 0, 6, 6, "shape amber"), Text(x, -19, "r", "value")
    shapes += _zones(
        "r ≤ α\na ceiling\nv ≤ r", "α < r < β\nboth\nv = r", "r ≥ β\na floor\nv ≥ r", 50
    )
    said = "Left of the window a result is a ceiling, inside it is exact, and right of it a floor."
    return Picture.around(shapes, said)


class _Windows(Watch):
    """Notes the variables `alpha` and `beta` of the call that first reads each leaf."""

    def __init__(self, t: Node) -> None:
        super().__init__(t, lambda order: None)
        self.windows: dict[Watched, tuple[float, float]] = {}

    def read(self, u: Watched) -> Any:
        frame = inspect.currentframe()
        while frame and not {"alpha", "beta"} <= set(frame.f_locals):
            frame = frame.f_back
        names = frame.f_locals if frame else {}
        self.windows.setdefault(u, (names.get("alpha", -inf), names.get("beta", inf)))
        return super().read(u)


def windows_of_run(f: Search, t: Node) -> Picture:
    watch = _Windows(t)
    watch.evaluate(f)
    values = watch.reads.values()
    line = NumberLine(min(values), max(values), WIDTH - 50)
    shapes: list[Shape] = []
    said = []
    for index, (leaf, value) in enumerate(watch.reads.items()):
        y, (alpha, beta) = 72 * index, watch.windows[leaf]
        shapes += *line.window(y, alpha, beta), *line.dot(y, value, number(value))
        shapes.append(Text(-8, y, f"read {index + 1}", "small end"))
        said.append(f"{number(value)} in the window from {number(alpha)} to {number(beta)}")
    return Picture.around(shapes, f"It reads {'; '.join(said)}.")


def results(f: Search, t: Node, windows: Sequence[tuple[float, float]]) -> Picture:
    """What `f` returns with each window, beside the true value."""
    ends, value = [end for pair in windows for end in pair], minimax(t)
    line, panels = NumberLine(min(ends), max(ends)), []
    for alpha, beta in windows:
        result = f(t, alpha, beta)
        shapes = [*line.window(0, alpha, beta), *line.dot(0, result, f"returns {number(result)}")]
        place = "at most α" if result <= alpha else "at least β" if result >= beta else "inside"
        said = f"With the window from {alpha} to {beta} it returns {result}, which is {place}."
        panels.append(Picture.around(shapes, said))
    return column(*panels, gap=4).titled(f"The true value is {number(value)}")


def calls(f: Search, t: Node) -> Picture:
    """The children of a MAX root: the alpha that each is given, and what it returns."""
    watch = _Windows(t)
    result = watch.evaluate(f)
    marks = read_marks(scene_of(t), map(route_of, watch.reads))
    marks[()], alpha = Mark("done", number(result)), -inf
    names: dict[Route, str] = {}  # beside the nodes, since a note above one would lie on its edge
    for index, child in enumerate(t.children):
        returned = f(child, alpha, inf)
        marks[index,], names[index,] = Mark("done", number(returned)), f"α = {number(alpha)}"
        alpha = max(alpha, returned)
    tree = tree_picture(t, marks, names=names, column=42)
    return tree.captioned("Each node shows what it returned.", "small")


def induction_step(f: Search, t: Node, promise: Literal["ceiling", "floor"]) -> Picture:
    """One promise of each child of a MAX root. An arrow covers the values that it allows."""
    alphas, returned = [-inf], []
    for child in t.children:
        returned.append(f(child, alphas[-1], inf))
        alphas.append(max(alphas[-1], returned[-1]))
    names = [*(f"child {index + 1}" for index in range(len(returned))), "parent"]
    line = NumberLine(min(returned) - 1, max(returned) + 1, WIDTH - 70)
    shapes: list[Shape] = []
    said = []
    rows = zip(names, [*alphas[:-1], -inf], [*returned, max(returned)], strict=True)
    for index, (name, alpha, result) in enumerate(rows):
        y, start = 72 * index, line.x(result)
        shapes += *line.window(y, alpha, inf), Text(-8, y, name, "title small end")
        if promise == "ceiling":
            claim = f"v ≤ {number(result)}"
            shapes.append(arrow((start, y), (0, y)))
        elif result > alpha:
            claim = f"v ≥ {number(result)}"
            shapes.append(arrow((start, y), (line.width, y)))
        else:
            claim = "no floor"
        shapes += line.dot(y, result, f"returns {number(result)}: {claim}")
        said.append(f"{name} returns {number(result)}: {claim}")
    return Picture.around(shapes, f"{'; '.join(said)}.").titled(f"The {promise}s")


def two_proofs(t: Node, for_max: Sequence[Route], for_min: Sequence[Route]) -> Picture:
    """The leaves of each player's strategy, with those that they share marked."""

    def proof(leaves: Sequence[Route], title: str) -> Picture:
        marks = read_marks(scene_of(t), leaves)
        for shared in set(for_max) & set(for_min):
            marks[shared] = Mark("chosen", note="shared")
        return tree_picture(t, marks, column=34).titled(f"“{title}” needs {len(leaves)} leaves")

    value = number(minimax(t))
    return column(proof(for_max, f"At least {value}"), proof(for_min, f"At most {value}"))
