"""Game-tree evaluation: trees, evaluators, their costs, and pictures of all three."""

from importlib import import_module
from typing import Any

from gtlib.adversary import AnsweredTooSoonError, fool
from gtlib.costs.exact import cost_distribution, expected_cost
from gtlib.costs.lower_bounds import best_cost
from gtlib.costs.recurrences import average_cost, worst_case_cost, worst_case_exponent
from gtlib.costs.simulation import simulate
from gtlib.errors import EvaluatorError, GameTreeError, NotExactError, TooLargeError
from gtlib.games.game_trees import best_move, game_tree
from gtlib.games.position import Position
from gtlib.games.solving import solve
from gtlib.games.tictactoe import TicTacToe
from gtlib.orders import ordered, random_order
from gtlib.runs import Run, run
from gtlib.searches import alpha_beta, minimax, randomized, short_circuit
from gtlib.trees.derived import at_least, leaves
from gtlib.trees.graphs import to_networkx
from gtlib.trees.inputs import hard_tree, random_tree
from gtlib.trees.node import Node
from gtlib.trees.reading import tree, uniform_tree

# These need chess, matplotlib or ipywidgets, and are imported when first used.
_ON_DEMAND = {
    "games.chess_game": "Chess",
    "views.chess_views": "play_chess plot_square_values",
    "views.drawing": "draw side_by_side",
    "views.duels": "be_adversary play_adversary",
    "views.explorers": "explore_bias hunt_distribution",
    "views.outputs": "reveal table",
    "views.plots": "plot_bars plot_bias plot_costs plot_distribution plot_lines plot_matrix",
    "views.practice": "practice",
    "views.proof": "all_inputs flip_coins proof_case",
    "views.report": "report",
    "views.stepper": "paste_tree step",
    "views.tictactoe_views": "play_tictactoe",
}
_HOMES = {name: module for module, names in _ON_DEMAND.items() for name in names.split()}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'gtlib' has no attribute {name!r}")
    return getattr(import_module(f"gtlib.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*globals(), *_HOMES]
