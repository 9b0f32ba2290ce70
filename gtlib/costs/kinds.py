"""Subtrees that cost `randomized` the same are one kind, and are worked out once.

A hard input has two kinds a level, which is why a trillion leaves take no time.
"""

from collections.abc import Callable, Iterator
from typing import TypeVar

import numpy as np

from gtlib.support.progress import Progress
from gtlib.trees.generators import HardNode
from gtlib.trees.node import Node, not_a_bit, require_players
from gtlib.trees.reading.nested import arrays_of
from gtlib.trees.stored import Array, TreeArrays

T = TypeVar("T")
Rule = Callable[[list[T], list[T]], T]
KEY_BITS = 63  # of an int64, which must be named: in a browser numpy's default has 32


def binary_arrays(t: Node) -> TreeArrays:
    require_players(t, "randomized")
    arrays = arrays_of(t)
    if not arrays.has_bit_leaves:
        raise not_a_bit(arrays.numbers[arrays.not_bits].item(0))
    return arrays


def fold(t: Node, at_leaf: T, rule: Rule[T]) -> T:
    """Work upwards. `rule` gets the results of a node's deciding children, and of its others."""
    if isinstance(t, HardNode):
        undecided = decided = at_leaf
        for height in range(1, t._height + 1):
            # The root needs only its own kind, and the top level is by far the most work.
            cases = [([], [decided] * t._d), ([undecided], [decided] * (t._d - 1))]
            if height == t._height:
                return rule(*cases[t._decided])
            undecided, decided = rule(*cases[0]), rule(*cases[1])
        return at_leaf

    arrays = binary_arrays(t)
    kind = np.zeros(len(arrays.is_max), np.int32)  # an index into results; 0 is a leaf
    results, known = [at_leaf], dict[tuple[int, ...], int]()
    with Progress("Adding up costs", unit="subtrees") as bar:

        def kind_of(row: tuple[int, ...]) -> int:
            if row not in known:
                known[row] = len(results)
                deciding = [results[code // 2] for code in row if code % 2]
                results.append(rule(deciding, [results[code // 2] for code in row if not code % 2]))
                bar.advance()
            return known[row]

        for inner, _ in arrays.upwards():
            for nodes, shared, rows in _grouped(arrays, inner, kind, 2 * len(results)):
                kind[nodes] = np.array([kind_of(tuple(row)) for row in rows])[shared]
    return results[int(kind[0])]


def _grouped(
    arrays: TreeArrays, inner: Array, kind: Array, codes: int
) -> Iterator[tuple[Array, Array, list[list[int]]]]:
    """For each degree: the nodes, the row that each has, and the distinct rows of children.

    A child's code is twice its kind, plus 1 if it decides its parent.
    """
    degrees = arrays.degree[inner]
    for degree in np.unique(degrees).tolist():
        nodes = inner[degrees == degree]
        children = arrays.first[nodes, None] + np.arange(degree, dtype=np.int32)
        deciding = arrays.values[children] == arrays.is_max[nodes, None]
        rows = np.sort(2 * kind[children] + deciding, axis=1)
        # A row is told from the others by reading it as one number, in base `codes`.
        fits = degree < KEY_BITS and codes**degree < 2**KEY_BITS
        keys = rows @ codes ** np.arange(degree, dtype=np.int64) if fits else np.arange(len(rows))
        _, distinct, shared = np.unique(keys, return_index=True, return_inverse=True)
        yield nodes, shared, rows[distinct].tolist()
