"""The algorithms, as the notebooks show them. Each takes a node and returns its value."""

import random
from collections.abc import Callable, Iterable, Sequence
from contextvars import ContextVar
from math import inf
from typing import Any, TypeVar

from gtlib.errors import EvaluatorError, GameTreeError
from gtlib.trees.node import Node

T = TypeVar("T")
Shuffle = Callable[[list[Any]], None]

# A watched run swaps this for its own seeded, or scripted, coins.
coins: ContextVar[Shuffle] = ContextVar("coins", default=random.shuffle)


def minimax(u: Node) -> float:
    """Read every leaf, and pass the values up."""
    if u.leaf:
        return u.value
    values = [minimax(c) for c in u.children]
    if u.player == "MAX":
        return max(values)
    return min(values)


def short_circuit(u: Node) -> bool:
    """Left to right, until a child decides."""
    if u.leaf:
        return u.win
    for child in u.children:
        value = short_circuit(child)
        if u.op == "AND" and not value:
            return False
        if u.op == "OR" and value:
            return True
    return u.op == "AND"


def randomized(u: Node) -> bool:
    """In random order, until a child decides."""
    if u.leaf:
        return u.win
    order = random_order(u.children)
    values = (randomized(c) for c in order)
    if u.op == "AND":
        return all(values)
    return any(values)


def alpha_beta(
    u: Node,
    prune_ties: bool = True,
    order: str = "given",
    alpha: float = -inf,
    beta: float = inf,
) -> float:
    """MAX is sure of alpha already, and MIN of beta."""
    if u.leaf:
        return u.value
    values = []
    for child in ordered(u, order):
        value = alpha_beta(child, prune_ties, order, alpha, beta)
        values.append(value)
        if u.player == "MAX":
            alpha = max(alpha, value)
        else:
            beta = min(beta, value)
        if alpha > beta or (alpha == beta and prune_ties):
            break
    return max(values) if u.player == "MAX" else min(values)


def random_order(children: Iterable[T]) -> list[T]:
    """The children in a uniformly random order, as a new list."""
    if isinstance(children, Node):
        raise EvaluatorError("random_order takes the children; write random_order(u.children).")
    order = list(children)
    coins.get()(order)
    return order


def ordered(u: Node, order: str) -> Sequence[Node]:
    """The children of `u` in "given", "random", "best" or "worst" order for its player.

    "best" and "worst" ask an oracle, whose work no run counts: the true values, or on a game
    that is cut at a depth, the score one move ahead.
    """
    if order == "given":
        return u.children
    if order == "random":
        return random_order(u.children)
    if order not in ("best", "worst"):
        raise GameTreeError(f'order must be "given", "random", "best" or "worst", not {order!r}.')
    highest_first = (u.player == "MAX") == (order == "best")
    return sorted(u.children, key=lambda child: child._preference(), reverse=highest_first)
