"""Checks that count the positions that an answer makes, and not its time, so that marks repeat."""

import random
from collections.abc import Callable, Sequence
from contextlib import suppress
from math import inf
from typing import Any
from unittest.mock import patch

from gtlib.course.checks.checking import expect, shown, trying
from gtlib.games.clock import Clock
from gtlib.games.connect_four import ConnectFour
from gtlib.games.game_trees import best_move, game_tree
from gtlib.games.matches import Match, match
from gtlib.games.referee import Agent
from gtlib.watching.coins import seeded

AGENT_POSITIONS = 1000  # for one move
# An agent with a memory would score differently in each check, and again in grading.
KEEPS_NOTHING = (
    "Asked twice about one position, your agent searches differently. It must keep nothing from "
    "one move to the next: make its dicts inside agent."
)
_openings = random.Random(0)


def expect_within(
    positions: int, f: Callable[..., Any], arguments: Sequence[Any], wanted: Any, hint: str
) -> None:
    """`f(position, ...)` returns `wanted`, and calls `play` at most so many times."""
    position, *others = arguments
    clock = Clock(inf, positions)
    with trying(", ".join(map(shown, arguments)), wanted):
        answer = clock.ask(lambda start: f(start, *others), position)
        expect(not clock.overrun, f"It calls play more than {positions:,} times. {hint}")
        expect(answer == wanted, f"It returns {shown(answer)}. {hint}")


def _calls_of_play(agent: Agent, position: ConnectFour) -> list[Any]:
    with patch.object(ConnectFour, "play", autospec=True, side_effect=ConnectFour.play) as play:
        with seeded(agent, 0), suppress(Exception):  # only errors in the fixed games count
            Clock(inf, AGENT_POSITIONS).ask(agent, position)
        return list(play.call_args_list)


def _keeps_nothing(agent: Agent) -> bool:
    """The position is a new one each time, since the agent may remember an earlier check."""
    position = ConnectFour("".join(_openings.choices("0123456", k=6)))  # too few moves to win
    return _calls_of_play(agent, position) == _calls_of_play(agent, position)


def restart_timer() -> None:
    """Grading puts its own function here, so that its time limit is for a move, not a match."""


def match_against(agent: Agent, depth: int, games: int = 20) -> Match:
    """The games of Connect Four by which an agent is graded, against a search of this depth."""
    expect(_keeps_nothing(agent), KEEPS_NOTHING)

    def opponent(position: Any) -> Any:
        restart_timer()
        return best_move(game_tree(position, depth))

    agents = {"Your agent": agent, f"Depth {depth}": opponent}
    with seeded(agent, 0):
        Clock(inf, AGENT_POSITIONS).ask(agent, ConnectFour())  # an error here keeps its traceback
        return match(agents, ConnectFour(), games, inf, positions=AGENT_POSITIONS, opening=2)
