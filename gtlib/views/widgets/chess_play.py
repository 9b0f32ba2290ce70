"""A game of chess against the search."""

from typing import Any

import ipywidgets

from gtlib.errors import GameTreeError
from gtlib.games.chess_game import Chess
from gtlib.games.chess_notation import read_move
from gtlib.games.game_trees import Score, best_move, game_tree
from gtlib.support.arguments import whole
from gtlib.support.limits import MAX_PLAYING_DEPTH
from gtlib.views.widgets.entry import Entry
from gtlib.views.widgets.play import Play


class ChessGame(Play):
    def __init__(self, start: Chess, depth: int, score: Score | None) -> None:
        super().__init__(start, self.reply)
        self.score = score
        depths = range(1, MAX_PLAYING_DEPTH + 1)
        self.depth = self.control(ipywidgets.Dropdown, "Depth", options=depths, value=depth)
        if start != Chess():
            self.button("Opening position", lambda: self.set_up(Chess()))
        self.controls["Move"] = Entry("Move", "e4, then Enter", self.act, self.type_move)
        self.controls["Start"] = Entry("Start", "a FEN, then Enter", self.act, self.type_start)
        self.begin()

    def reply(self, position: Chess) -> Any:
        return best_move(game_tree(position, self.depth.value, self.score))

    def type_move(self, text: str) -> None:
        if self.position.outcome() is not None:
            raise GameTreeError("The game is over; undo a move, or start a new game.")
        self.move(read_move(self.position.board, text))

    def type_start(self, text: str) -> None:
        self.set_up(Chess(text))


def play_chess(
    position: Chess | str | None = None, depth: int = 3, score: Score | None = None
) -> ChessGame:
    """Play the side to move against `best_move`, which looks `depth` moves ahead with `score`."""
    if not isinstance(position, Chess):
        position = Chess() if position is None else Chess(position)
    return ChessGame(position, whole(depth, "depth", least=1, most=MAX_PLAYING_DEPTH), score)
