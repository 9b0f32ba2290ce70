"""The algorithms, as the notebooks show them. Each takes a node and returns its value."""

from math import inf

from gtlib.orders import ordered, random_order
from gtlib.trees.node import Node


def minimax(u: Node) -> float:
    """Read every leaf, and back the values up."""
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
