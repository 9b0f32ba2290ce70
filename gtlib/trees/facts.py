"""What pictures and other tools may ask of a tree. No run counts these as reads."""

from typing import Any

from gtlib.trees.gates import Gate
from gtlib.trees.node import Node, Size


def size_of(t: Node) -> Size:
    """The number of leaves, and whether it is exact. A game's is estimated."""
    return t._size()


def has_bit_leaves(t: Node) -> bool:
    """Whether all leaves are known to be 0 or 1."""
    return t._has_bit_leaves()


def has_number(leaf: Node) -> bool:
    """A leaf has none where a game is cut off without a score."""
    return leaf._has_number()


def gate_of(u: Node) -> Gate:
    """The gate of an inner node."""
    return u._gate()


def gates_in(t: Node) -> frozenset[str]:
    """The names of the gates that the tree may hold, such as {"MIN", "MAX"}."""
    return t._gate_names()


def position_of(u: Node) -> Any:
    """The position at a node of a game, or None in any other tree."""
    return u._position()
