"""What a game must provide, and the checks that tell a student what is missing."""

import reprlib
from collections.abc import Sequence
from numbers import Real
from typing import Any, Protocol

from gtlib.errors import GameTreeError
from gtlib.trees.node import Player


class Position(Protocol):
    """A moment in a game. To be solved it must be hashable: a frozen dataclass will do."""

    @property
    def player(self) -> Player:
        """Whose turn it is: "MAX" or "MIN". A player may move twice running."""

    def outcome(self) -> float | None:
        """What the finished game is worth to MAX, or None while it goes on."""

    def moves(self) -> Sequence[Any]:
        """The legal moves of an unfinished game."""

    def play(self, move: Any) -> "Position":
        """The position after the move, as a new object."""


def checked_position(position: Any) -> Position:
    if isinstance(position, type):
        raise GameTreeError(f"Give a position, not its class: {position.__name__}(...).")
    for name in ("outcome", "moves", "play"):
        if not callable(getattr(position, name, None)):
            raise GameTreeError(
                f"{reprlib.repr(position)} has no method {name}(); "
                "a position needs .player, .outcome(), .moves() and .play(move)."
            )
    player_of(position)
    if outcome_of(position) is None:
        before = repr(position)
        after = position.play(legal_moves(position)[0])
        if after is None or after is position or repr(position) != before:
            raise GameTreeError("play(move) must return a new position, and not change its own.")
    return position  # type: ignore[no-any-return]


def player_of(position: Position) -> Player:
    player = getattr(position, "player", None)
    if player == "MAX" or player == "MIN":
        return player  # type: ignore[no-any-return]
    raise GameTreeError(
        f'The .player of {position!r} is {player!r}; make it "MAX" or "MIN", '
        "as a field or a property."
    )


def outcome_of(position: Position) -> float | None:
    outcome = position.outcome()
    if outcome is None or type(outcome) is int or is_number(outcome):
        return outcome
    raise GameTreeError(
        f"The outcome() of {position!r} is {outcome!r}; return a number, or None while the game "
        "goes on."
    )


def is_number(value: object) -> bool:
    """False may mean a loss, or that the game is not over, so it does not count."""
    return isinstance(value, Real) and not isinstance(value, bool) and value == value


def legal_moves(position: Position) -> tuple[Any, ...]:
    moves = position.moves()
    if moves is None or not (moves := tuple(moves)):
        raise GameTreeError(
            f"{position!r} has no moves, but its outcome() is None; "
            "return the result there, or have moves() return a move that passes."
        )
    return moves
