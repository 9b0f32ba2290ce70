"""Stepping through the games of a match."""

from typing import Any

import ipywidgets

from gtlib.games.referee import Game
from gtlib.views.pictures import Picture
from gtlib.views.widgets.boards import board_for
from gtlib.views.widgets.live import Live


class Replay(Live):
    """It opens at the end of a game, which is also what its still picture shows."""

    def __init__(self, games: list[Game], first: int) -> None:
        super().__init__()
        self.games = games
        self.board = board_for(games[first].start)
        titles = [
            (f"{index}: {game.names['MAX']} – {game.names['MIN']}", index)
            for index, game in enumerate(games)
        ]
        self.button("Start", lambda: self.go_to(0))
        self.button("Back", lambda: self.go_to(self.played - 1))
        self.button("Next", lambda: self.go_to(self.played + 1))
        self.button("End", lambda: self.go_to(len(self.game.moves)))
        self.menu = self.control(
            ipywidgets.Dropdown,
            "Game",
            self.load,
            options=titles,
            value=first,
            layout={"width": "auto", "max_width": "100%"},
        )
        self.load()
        self.show()

    def load(self) -> None:
        self.game = self.games[self.menu.value]
        self.positions: list[Any] = [self.game.start]
        for move in self.game.moves:
            self.positions.append(self.positions[-1].play(move))
        self.played = len(self.game.moves)

    def go_to(self, played: int) -> None:
        self.played = max(0, min(played, len(self.game.moves)))

    def view(self) -> Picture:
        game, last = self.game, None
        self.controls["Back"].disabled = self.played == 0
        self.controls["Next"].disabled = self.played == len(game.moves)
        if self.played == 0:
            sides = (f"{name} is {self.board.sides[side]}" for side, name in game.names.items())
            self.message = ", and ".join(sides) + "."
        else:
            before, last = self.positions[self.played - 1], game.moves[self.played - 1]
            subject = "chance gives"
            if before.player != "CHANCE":
                subject = f"{game.names[before.player]} ({self.board.sides[before.player]}) plays"
            move = self.board.name_of(before, last)
            self.message = f"Move {self.played} of {len(game.moves)}: {subject} {move}."
        if self.played == len(game.moves):
            drawn = game.winner is None and not game.stopped  # the board knows by which rule
            self.message += f" {self.board.status(self.positions[-1]) if drawn else game.result}"
        return self.board.picture(self.positions[self.played], last)
