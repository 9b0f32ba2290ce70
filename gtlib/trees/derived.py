"""What can be made from a tree: its row of leaves, a yes/no question, a flipped leaf."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any

from gtlib.trees.nested import check_size, leaf_number, not_a_number, table_of
from gtlib.trees.node import Node, Path, Player, checked_tree
from gtlib.trees.table import StoredNode


class Relabelled(Node):
    """The same tree, with `label(value, depth)` on each leaf."""

    __slots__ = ("_depth", "_label", "_node")

    def __init__(self, node: Node, label: Callable[[float, int], Any], depth: int = 0) -> None:
        self._node, self._label, self._depth = node, label, depth

    @property
    def leaf(self) -> bool:
        return self._node.leaf

    @property
    def player(self) -> Player:
        return self._node.player

    @property
    def moves(self) -> tuple[Hashable, ...]:
        return self._node.moves

    @property
    def children(self) -> tuple[Node, ...]:
        kind, depth = type(self), self._depth + 1
        return tuple([kind(child, self._label, depth) for child in self._node.children])

    def _number(self) -> Any:
        return self._label(self._node._number(), self._depth)

    def _worth(self) -> Any:
        return self._node._worth()

    def _size(self) -> float:
        return self._node._size()

    def _picture(self) -> str | None:
        return self._node._picture()

    def _identity(self) -> Hashable:
        return self._node, self._label


class Question(Relabelled):
    __slots__ = ()

    def _binary(self) -> bool:
        return True


def at_least(t: Node, v: float) -> Node:
    """The 0/1 tree that asks "is `t` worth at least `v`?"."""
    threshold = leaf_number(v)
    if threshold is None:
        raise not_a_number(v, "v")
    return Question(checked_tree(t), lambda value, _: int(value >= threshold))


def leaves(t: Node) -> list[float]:
    """The numbers on the leaves, from left to right."""
    check_size(checked_tree(t)._size())
    table = table_of(t)
    first, numbers = table.first.tolist(), table.numbers.tolist()
    row, pending = [], [0]
    while pending:
        index = pending.pop()
        if first[index] == first[index + 1]:
            row.append(numbers[index])
        pending += range(first[index + 1] - 1, first[index] - 1, -1)
    return row


def flipped(t: Node, path: Path) -> Node:
    """A copy of a 0/1 tree, with the leaf at `path` flipped."""
    table, index = table_of(t), 0
    for child in path:
        index = table.first[index] + child
    numbers = table.numbers.copy()
    numbers[index] = 1 - numbers[index]
    return StoredNode(replace(table, numbers=numbers))
