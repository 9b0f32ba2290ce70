"""What can be made from a tree: its row of leaves, a yes/no question, a flipped leaf."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from gtlib.trees.node import Node, Route, Wrapper, checked_tree, require_players
from gtlib.trees.reading.items import leaf_number, not_a_number
from gtlib.trees.reading.nested import arrays_of
from gtlib.trees.stored import StoredNode

LEAVES_WORTH_KEEPING = 100_000


class Relabelled(Wrapper):
    """The same tree, with `label(value, depth)` on each leaf."""

    __slots__ = ("_depth", "_label")

    def __init__(self, node: Node, label: Callable[[float, int], Any], depth: int = 0) -> None:
        self._node, self._label, self._depth = node, label, depth

    @property
    def children(self) -> tuple[Node, ...]:
        kind, depth = type(self), self._depth + 1
        return tuple([kind(child, self._label, depth) for child in self._node.children])

    def _number(self) -> Any:
        return self._label(self._node._number(), self._depth)

    def _has_bit_leaves(self) -> bool:
        return False

    def _identity(self) -> Hashable:
        return self._node, self._label


class Question(Relabelled):
    __slots__ = ()

    def _has_bit_leaves(self) -> bool:
        return True


class Kept(Wrapper):
    """The same tree, which keeps its nodes once made, for those who run on it many times."""

    __slots__ = ("_below", "leaf", "player")
    leaf: bool
    player: str

    def __init__(self, node: Node) -> None:
        self._node, self.leaf, self.player = node, node.leaf, node.player
        self._below: tuple[Node, ...] | None = None

    @property
    def children(self) -> tuple[Node, ...]:
        if self._below is None:
            self._below = tuple(map(Kept, self._node.children))
        return self._below

    def _known_value(self) -> Any:
        return self._node._known_value()


def kept(t: Node) -> Node:
    return Kept(t) if t._size().leaves <= LEAVES_WORTH_KEEPING else t


def at_least(t: Node, v: float) -> Node:
    """The 0/1 tree that asks "is `t` worth at least `v`?"."""
    threshold = leaf_number(v)
    if threshold is None:
        raise not_a_number(v, "v")
    require_players(checked_tree(t), "at_least")
    if isinstance(t, StoredNode):
        arrays = arrays_of(t)
        return StoredNode(replace(arrays, numbers=(arrays.numbers >= threshold).astype(np.int8)))
    return Question(t, lambda value, _: int(value >= threshold))


def leaves(t: Node) -> list[float]:
    """The numbers on the leaves, from left to right."""
    arrays = arrays_of(checked_tree(t))
    return list(arrays.numbers[arrays.leaf_order].tolist())


def inner_nodes(u: Node) -> Iterator[Node]:
    """Each parent before its children."""
    if not u.leaf:
        yield u
        for child in u.children:
            yield from inner_nodes(child)


def flipped(t: Node, route: Route) -> Node:
    """A copy of a 0/1 tree, with the leaf at `route` flipped."""
    arrays, index = arrays_of(t), 0
    for child in route:
        index = arrays.first[index] + child
    numbers = arrays.numbers.copy()
    numbers[index] = 1 - numbers[index]
    return StoredNode(replace(arrays, numbers=numbers))
