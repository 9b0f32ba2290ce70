"""Solving a whole game. Many orders of moves reach one position, which is solved only once."""

from math import inf
from typing import Any

from gtlib.errors import GameTreeError
from gtlib.games.position import (
    Position,
    checked_position,
    gate_at,
    has_chance,
    legal_moves,
    outcome_of,
    player_of,
)
from gtlib.support.limits import MAX_DEPTH, MAX_POSITIONS, past, within
from gtlib.support.progress import nodes_made, searching
from gtlib.trees.node import Node
from gtlib.watching.searches import value

Rank = tuple[float, int]
Key = tuple[Position, str]  # with the player, whom a position's own == may forget


def ranked(value: float, depth: int) -> Rank:
    """Orders results for MAX: by value, then a fast win above a slow one, a slow loss likewise."""
    return value, -depth if value > 0 else depth if value < 0 else 0


def check_solvable(position: Position) -> None:
    try:
        hash(position)
    except TypeError:
        raise GameTreeError(
            "A position must be hashable; use @dataclass(frozen=True), and tuples for lists."
        ) from None
    if getattr(position, "too_large_to_solve", False) and position.outcome() is None:
        raise past(MAX_POSITIONS, "positions", "cut the game with gt.game_tree(position, depth)")


def _check_growth(positions: int, depth: int) -> None:
    nodes_made(1)
    if positions > MAX_POSITIONS or depth > MAX_DEPTH:
        remedy = "cut the game with gt.game_tree(position, depth, score)"
        within(positions, MAX_POSITIONS, "positions", f"make equal ones compare equal, or {remedy}")
        within(depth, MAX_DEPTH, "moves in one game", remedy)


def solve(position: Position | Node) -> Any:
    """The value of a position or a tree, with best play by both."""
    if isinstance(position, Node):
        return value(position)
    check_solvable(checked_position(position))
    with searching():
        return Ranks().of(position)[0] if has_chance(position) else _alpha_beta(position)


def _alpha_beta(start: Position) -> float:
    known: dict[Key, tuple[float, float]] = {}  # a cut-off leaves only a bound on the value

    def search(position: Position, alpha: float, beta: float, depth: int) -> float:
        outcome = outcome_of(position)
        if outcome is not None:
            return outcome
        player = player_of(position)
        low, high = known.get((position, player), (-inf, inf))
        if low >= beta or low == high:
            return low
        if high <= alpha:
            return high
        _check_growth(len(known), depth)
        maximising, floor, ceiling = player == "MAX", alpha, beta
        best = -inf if maximising else inf
        for move in legal_moves(position):
            result = search(position.play(move), floor, ceiling, depth + 1)
            if result > best if maximising else result < best:
                best = result
                if maximising and best > floor:
                    floor = best
                elif not maximising and best < ceiling:
                    ceiling = best
                if floor >= ceiling:
                    break
        known[position, player] = (best if best > alpha else low, best if best < beta else high)
        return best

    return search(start, -inf, inf, 0)


class Ranks(dict[Key, Rank]):
    """The value of each position asked for, and how far off the end is with best play."""

    def of(self, position: Position, depth: int = 0) -> Rank:
        key = position, position.player
        rank = self.get(key)
        if rank is None:
            outcome = outcome_of(position)
            if outcome is not None:
                return outcome, 0
            _check_growth(len(self), depth)
            ranks = [self.of(position.play(move), depth + 1) for move in legal_moves(position)]
            gate = gate_at(position)
            if gate.probabilities:  # dice have no hurry
                worth, distance = gate.value([worth for worth, _ in ranks]), 0
            else:
                worth, distance = gate.value(ranks)
            rank = self[key] = ranked(worth, abs(distance) + 1)
        return rank
