"""What a game must provide, and the checks that tell a student what is missing."""

import reprlib
from collections.abc import Sequence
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
    if getattr(position, "player", None) not in ("MIN", "MAX"):
        raise GameTreeError('A position\'s .player must be "MAX" or "MIN": a field or a property.')
    if position.outcome() is None:
        after = position.play(legal_moves(position)[0])
        if after is None or after is position:
            raise GameTreeError("play(move) must return a new position, and not change its own.")
    return position  # type: ignore[no-any-return]


def legal_moves(position: Position) -> tuple[Any, ...]:
    moves = tuple(position.moves())
    if not moves:
        raise no_moves(position)
    return moves


def no_moves(position: Position) -> GameTreeError:
    return GameTreeError(
        f"{position!r} has no moves, but its outcome() is None; "
        "return the result there, or offer a move that passes."
    )
