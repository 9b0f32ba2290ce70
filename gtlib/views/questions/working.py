"""A run written out node by node, as one works it by hand."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from math import inf
from string import ascii_uppercase
from typing import NamedTuple

from gtlib.evaluators import alpha_beta
from gtlib.support.formatting import number
from gtlib.support.limits import MAX_LETTERED_NODES, past, within
from gtlib.trees.facts import gate_of
from gtlib.trees.node import Node, Route, Wrapper
from gtlib.views.pictures.scenes import FITTING_COLUMNS, Spot, scene_of
from gtlib.watching.runs import run
from gtlib.watching.searches import Evaluator


def pruner(prune_ties: bool) -> Evaluator:
    return partial(alpha_beta, prune_ties=prune_ties)


class Lettered(Wrapper):
    """The same node under another name."""

    __slots__ = ("children", "name")
    children: tuple[Node, ...]
    name: str

    def __init__(self, node: Node, name: str, children: tuple[Node, ...]) -> None:
        self._node, self.name, self.children = node, name, children


def _named(spots: list[Spot], others: Iterable[str]) -> dict[Route, str]:
    own = [spot.node.name or "" for spot in spots]
    names = own if all(own) and len(set(own)) == len(own) else others
    return {spot.path: name for spot, name in zip(spots, names, strict=False)}


class Names:
    """A letter for each inner node, row by row, and a number for each leaf, from #0.

    Where the tree has names of its own for all inner nodes, or for all leaves, they are kept.
    """

    def __init__(self, t: Node) -> None:
        spots = list(scene_of(t))
        inner = sorted((spot for spot in spots if spot.gate), key=lambda spot: spot.row)
        if any(spot.folded or spot.left_out for spot in inner):
            raise past(FITTING_COLUMNS, "leaves, in up to 10 rows", "use a smaller tree")
        within(len(inner), MAX_LETTERED_NODES, "inner nodes to letter", "use a smaller tree")
        tips = [spot for spot in spots if not spot.gate]
        self.nodes = {spot.path: spot.node for spot in spots}
        self.inner = _named(inner, ascii_uppercase)
        self.leaves = _named(tips, (f"#{place}" for place in range(len(tips))))
        self.all = self.inner | self.leaves

    def __getitem__(self, path: Route) -> str:
        return self.all[path]

    def children(self, path: Route) -> list[Route]:
        return [(*path, index) for index in range(len(self.nodes[path].children))]

    def lettered(self, path: Route = ()) -> Node:
        """The tree with these names, which every picture and the stepper then show."""
        return Lettered(
            self.nodes[path], self[path], tuple(map(self.lettered, self.children(path)))
        )

    def leaves_below(self, *tops: Route) -> list[Route]:
        return [leaf for leaf in self.leaves if any(leaf[: len(top)] == top for top in tops)]

    def listed(self, paths: list[Route]) -> str:
        """As in "D, E and #4"."""
        *others, last = (self[path] for path in paths)
        return f"{', '.join(others)} and {last}" if others else last


class Limit(NamedTuple):
    """α or β, and the node whose value it is. That node's parent has set it."""

    value: float
    source: Route | None = None


class Window(NamedTuple):
    alpha: Limit = Limit(-inf)
    beta: Limit = Limit(inf)

    def after(self, player: str, child: "Visit") -> "Window":
        found = Limit(child.returned, child.path)
        if player == "MAX":
            return self._replace(alpha=found) if found.value > self.alpha.value else self
        return self._replace(beta=found) if found.value < self.beta.value else self

    @property
    def tied(self) -> bool:
        return self.alpha.value == self.beta.value

    def __str__(self) -> str:
        return f"α={number(self.alpha.value)} β={number(self.beta.value)}"


@dataclass
class Visit:
    path: Route
    window: Window  # on arrival
    player: str = ""  # none on a leaf
    returned: float = 0
    proved: tuple[float, float] = (-inf, inf)  # the values that the leaves read still allow
    seen: list["Visit"] = field(default_factory=list)
    skipped: list[Route] = field(default_factory=list)
    last_window: Window = field(default_factory=Window)

    @property
    def relation(self) -> str:
        """How the node's value stands to what it returns: "", "≤" or "≥"."""
        low, high = self.proved
        return "" if low == high else "≤" if self.returned == high else "≥"

    @property
    def answer(self) -> str:
        return self.relation + number(self.returned)

    @property
    def limit(self) -> Limit:
        """What a cut-off here is measured against: α at a MIN node, and β at a MAX node."""
        return self.window.alpha if self.player == "MIN" else self.window.beta

    @property
    def meets_tie(self) -> bool:
        """Whether α comes to equal β here with a child still to go, so that the rule matters."""
        windows = [child.window for child in self.seen] + (
            [self.last_window] if self.skipped else []
        )
        return not self.window.tied and any(window.tied for window in windows)

    @property
    def deep(self) -> bool:
        """Whether it is cut off by a limit that was set further up than at its parent."""
        source = self.limit.source
        return bool(self.skipped) and source is not None and len(source) < len(self.path)


class Working:
    """Which nodes are visited comes from a run of `f` itself. The windows follow from that."""

    def __init__(self, f: Evaluator, t: Node) -> None:
        self.reads: list[Route] = list(run(f, t).reads)
        self._reached = {leaf[:depth] for leaf in self.reads for depth in range(len(leaf) + 1)}
        self.visits: dict[Route, Visit] = {}  # in the order in which they return
        self.root = self._visit(t, (), Window())

    def _visit(self, u: Node, path: Route, window: Window) -> Visit:
        visit = Visit(path, window)
        if u.leaf:
            visit.returned, visit.proved = u.value, (u.value, u.value)
        else:
            gate = gate_of(u)
            for index, child in enumerate(u.children):
                if (*path, index) in self._reached:
                    visit.seen.append(self._visit(child, (*path, index), window))
                    window = window.after(gate.name, visit.seen[-1])
                else:
                    visit.skipped.append((*path, index))
            unknown = [(-inf, inf)] * len(visit.skipped)
            visit.player, visit.last_window = gate.name, window
            visit.returned = gate.value([child.returned for child in visit.seen])
            visit.proved = gate.bounds([child.proved for child in visit.seen] + unknown)
        self.visits[path] = visit
        return visit

    @property
    def cut_offs(self) -> list[Visit]:
        """The nodes that skip a child."""
        return [visit for visit in self.visits.values() if visit.skipped]

    def nearest(self, path: Route) -> Visit:
        """The visit to this node or, if it is skipped, to the node that is cut off above it."""
        while path not in self.visits:
            path = path[:-1]
        return self.visits[path]
