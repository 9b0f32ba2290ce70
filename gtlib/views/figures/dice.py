"""Figures for lesson 14: the best move, and what the first children of a chance node prove."""

from collections.abc import Sequence
from fractions import Fraction

from gtlib.games.game_trees import best_move
from gtlib.support.formatting import number
from gtlib.trees.node import Node
from gtlib.views.pictures import (
    Box,
    Line,
    Mark,
    Picture,
    Shape,
    Text,
    column,
    row,
    scene_of,
    tree_picture,
)
from gtlib.watching.searches import value

WIDTH = 300  # pixels of the number line


def best_moves(*trees: Node) -> Picture:
    """Trees in a row, with their values, and the best move at each root in purple."""
    pictures = []
    for t in trees:
        best = (t.moves.index(best_move(t)),)
        marks = {
            spot.path: Mark("chosen" if spot.path == best else "", number(value(spot.node)))
            for spot in scene_of(t)
        }
        said = f"{t!r} is worth {number(value(t))}, by child {best[0]}."
        pictures.append(tree_picture(t, marks, description=said))
    return row(*pictures)


def shrinking_interval(leaves: Sequence[int], low: int, high: int, alpha: int) -> Picture:
    """The values still possible after each of these equally likely leaves has been read."""

    def x(value: Fraction | int) -> float:
        return float(WIDTH * (value - low) / (high - low))

    pictures = []
    for read in range(len(leaves) + 1):
        known, unread = sum(leaves[:read]), len(leaves) - read
        least, most = (Fraction(known + unread * end, len(leaves)) for end in (low, high))
        seen = ", ".join([*map(number, leaves[:read]), *["?"] * unread])
        shapes: list[Shape] = [
            Box(x(least) - 2, -9, x(most) - x(least) + 4, 18, "shape amber"),
            Line([(-8, 0), (WIDTH + 8, 0)], "edge"),
            Line([(x(alpha), -15), (x(alpha), 15)], "edge thick accent"),
            Text(x(alpha), 26, f"α = {alpha}", "note"),
            Text(0, 26, number(low), "small"),
            Text(WIDTH, 26, number(high), "small"),
        ]
        span = f"from {number(least)} to {number(most)}" if unread else f"exactly {number(most)}"
        pictures.append(Picture.around(shapes, "").titled(f"Leaves {seen}: {span}", ""))
    return column(*pictures, gap=16)
