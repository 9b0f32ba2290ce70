"""Which nodes of a tree are drawn. The rest is folded away."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from gtlib.support.arguments import whole
from gtlib.support.formatting import number
from gtlib.support.limits import MAX_COLUMNS, MAX_SIBLINGS, past
from gtlib.trees.facts import gate_of, position_of
from gtlib.trees.gates import Gate
from gtlib.trees.node import Node, Route, checked_tree

FITTING_COLUMNS = 32
FITTING_BOARDS = 16
FITTING_ROWS = 10


def has_board(u: Node) -> bool:
    """Whether the node is in a game that draws its positions."""
    return hasattr(position_of(u), "picture")


@dataclass(eq=False)
class Spot:
    """A node in a scene. An inner node with no spots below it stands for its whole subtree."""

    node: Node
    path: Route
    label: str = ""  # on the edge that leads here: the move, its probability, or both
    row: int = 0
    below: list["Spot"] = field(default_factory=list)
    left_out: int = 0  # children past MAX_SIBLINGS
    spread: bool = False  # whether its children share the whole width, whatever is below them
    gate: Gate | None = field(init=False)  # None on a leaf

    def __post_init__(self) -> None:
        self.gate = None if self.node.leaf else gate_of(self.node)

    def __iter__(self) -> Iterator["Spot"]:
        pending = [self]
        while pending:
            spot = pending.pop()
            yield spot
            pending += reversed(spot.below)

    @cached_property
    def moves(self) -> tuple[Hashable, ...]:
        return self.node.moves

    def open(self) -> list["Spot"]:
        children = self.node.children
        self.left_out = max(0, len(children) - MAX_SIBLINGS)
        shown = children[:MAX_SIBLINGS]
        self.below = [
            Spot(child, (*self.path, i), label, self.row + 1)
            for i, (child, label) in enumerate(zip(shown, self._labels(shown), strict=False))
        ]
        return self.below

    def _labels(self, children: tuple[Node, ...]) -> list[str]:
        moves = self.moves
        labels = [""] * len(children)
        # A list of the first few numbers is no naming, except in a game, where it is the moves.
        if moves != tuple(range(len(moves))) or position_of(self.node) is not None:
            labels = [
                "" if move == child.name else str(move)
                for move, child in zip(moves, children, strict=False)
            ]
        if self.gate and self.gate.probabilities:
            labels = [
                f"{label}: {number(p)}" if label else number(p)
                for label, p in zip(labels, self.gate.probabilities, strict=False)
            ]
        return labels

    @property
    def folded(self) -> bool:
        return self.gate is not None and not self.below


def scene_of(t: Node, depth: int | None = None) -> Spot:
    """As much of the tree as is legible, or else exactly `depth` levels."""
    scene = Spot(checked_tree(t), ())
    if depth is None:
        unfold(scene, FITTING_BOARDS if has_board(t) else FITTING_COLUMNS, FITTING_ROWS)
        return scene
    levels = whole(depth, "depth")
    if not unfold(scene, MAX_COLUMNS, levels + 1, lambda path: len(path) < levels):
        raise past(MAX_COLUMNS, "nodes across a picture", "draw fewer levels")
    return scene


def unfold(
    top: Spot, columns: int, rows: int, may_open: Callable[[Route], bool] = lambda _: True
) -> bool:
    """Open level after level while they fit; the first always does. Say whether all did."""
    level, used, fits = [top], 1, True
    while level := [spot for spot in level if spot.gate and may_open(spot.path)]:
        for spot in level:
            used += min(len(spot.moves), MAX_SIBLINGS) - 1
            fits = spot is top or (used <= columns and spot.row - top.row + 1 < rows)
            if not fits:
                break
        if not fits:
            break
        level = [child for spot in level for child in spot.open()]
    return fits


def around(
    t: Node, path: Route, columns: int, rows: int, above: int, may_open: Callable[[Route], bool]
) -> Spot:
    """The largest subtree around `path` that fits, under at most `above` folded rows."""
    line = [Spot(t, ())]
    for index in path:
        line.append(line[-1].open()[index])

    def attempt(depth: int) -> tuple[Spot, bool]:
        spot = Spot(line[depth].node, path[:depth], line[depth].label, depth)
        return spot, unfold(spot, columns, rows, may_open)

    depth = max(len(path) - line[-1].node.leaf, 0)
    focus, fits = attempt(depth)
    while fits and depth > 0:
        wider, fits = attempt(depth - 1)
        if fits:
            focus, depth = wider, depth - 1
    if depth == 0:
        return focus

    # Each folded row is spread over the whole width, so that it costs no columns below.
    spine = line[max(0, depth - above) : depth]
    spine[-1].below[path[depth - 1]] = focus
    for spot in spine:
        spot.spread = True
    top = spine[0].row
    for spot in spine[0]:
        spot.row -= top
    return spine[0]
