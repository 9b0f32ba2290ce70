"""Game-tree evaluation: trees, evaluators, their costs, and pictures of all three."""

from importlib import import_module
from typing import Any

from gtlib.costs.exact import cost_distribution, expected_cost
from gtlib.costs.lower_bounds import best_cost
from gtlib.costs.recurrences import average_cost, worst_case_cost, worst_case_exponent
from gtlib.costs.simulation import simulate
from gtlib.errors import EvaluatorError, GameTreeError, NotExactError, TooLargeError
from gtlib.evaluators import ordered, random_order
from gtlib.games.game_trees import best_move, game_tree
from gtlib.games.position import Position
from gtlib.games.solving import solve
from gtlib.games.tictactoe import TicTacToe
from gtlib.trees.derived import at_least, leaves
from gtlib.trees.generators import hard_tree, random_tree
from gtlib.trees.node import Node
from gtlib.trees.reading.graphs import to_networkx
from gtlib.trees.reading.sources import tree, uniform_tree
from gtlib.watching.adversary import AnsweredTooSoonError, fool
from gtlib.watching.runs import Run, note, run
from gtlib.watching.searches import alpha_beta, minimax, randomized, short_circuit, value

# These are imported when first used, as most of them need chess, matplotlib or ipywidgets.
_ON_DEMAND = {
    "costs.majority": "price_majority",
    "games.chess_game": "Chess",
    "games.connect_four": "ConnectFour",
    "games.matches": "match",
    "views.charts.costs": "plot_bias plot_costs plot_distribution",
    "views.charts.plots": "plot_bars plot_lines plot_matrix",
    "views.charts.square_values": "plot_square_values",
    "views.figures.proof": "all_inputs proof_case",
    "views.pictures.drawing": "draw side_by_side",
    "views.playback.outputs": "reveal table",
    "views.playback.report": "report",
    "views.slides.slide": "slide",
    "views.widgets.chess_play": "play_chess",
    "views.widgets.duels": "be_adversary play_adversary",
    "views.widgets.dummy": "copy_and_dummy",
    "views.widgets.explorers": "explore_bias hunt_distribution",
    "views.widgets.majority": "hunt_majority",
    "views.widgets.play": "play",
    "views.widgets.practice": "practice",
    "views.widgets.proof": "flip_coins",
    "views.widgets.shrinking": "shrink_tree",
    "views.widgets.stepper": "paste_tree step",
    "views.widgets.tictactoe_play": "play_tictactoe",
    "views.widgets.yao": "reweight_matrix",
}
_HOMES = {name: module for module, names in _ON_DEMAND.items() for name in names.split()}

__all__ = [
    "AnsweredTooSoonError",
    "EvaluatorError",
    "GameTreeError",
    "Node",
    "NotExactError",
    "Position",
    "Run",
    "TicTacToe",
    "TooLargeError",
    "alpha_beta",
    "at_least",
    "average_cost",
    "best_cost",
    "best_move",
    "cost_distribution",
    "expected_cost",
    "fool",
    "game_tree",
    "hard_tree",
    "leaves",
    "minimax",
    "note",
    "ordered",
    "random_order",
    "random_tree",
    "randomized",
    "run",
    "short_circuit",
    "simulate",
    "solve",
    "to_networkx",
    "tree",
    "uniform_tree",
    "value",
    "worst_case_cost",
    "worst_case_exponent",
]
__all__ += _HOMES


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'gtlib' has no attribute {name!r}")
    return getattr(import_module(f"gtlib.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
