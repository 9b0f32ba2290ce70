"""Charts with sliders, for hunting the inputs that cost most."""

import ipywidgets
import numpy as np

from gtlib import evaluators
from gtlib.costs.lower_bounds import best_cost
from gtlib.costs.recurrences import average_cost, worst_case_cost
from gtlib.costs.simulation import simulate
from gtlib.support.arguments import checked_seed, probability, whole
from gtlib.trees.generators import random_tree
from gtlib.views.charts.axes import ORANGE
from gtlib.views.charts.costs import plot_bias
from gtlib.views.charts.narrow import finished, narrow_axes
from gtlib.views.pictures.picture import Picture
from gtlib.views.pictures.styles import INK, PURPLE
from gtlib.views.widgets.live import Live

SAMPLED_INPUTS = 30


class BiasExplorer(Live):
    def __init__(self, k: int, p: float, seed: int | None) -> None:
        super().__init__()
        self.rng = np.random.default_rng(seed)
        self.p = self.slider("Bias p", p)
        self.k = self.control(ipywidgets.Dropdown, "k", options=range(1, 7), value=k)
        self.show()

    def view(self) -> Picture:
        k, p = self.k.value, self.p.value
        costs = [
            simulate(evaluators.randomized, random_tree(k, p=p, seed=leaves), 1, coins)[0]
            for leaves, coins in self.rng.integers(2**32, size=(SAMPLED_INPUTS, 2), dtype=np.int64)
        ]
        ax = plot_bias(k, ax=narrow_axes())
        name = f"one run on each of {SAMPLED_INPUTS} random inputs"
        ax.plot([p] * len(costs), costs, "o", color=PURPLE, alpha=0.45, label=name)
        ax.set_ylim(0, max(ax.get_ylim()[1], 1.05 * max(costs)))
        self.message = (
            f"At p = {p:.2f} these runs read {np.mean(costs):.1f} leaves on average, and the exact "
            f"mean is {average_cost(k, p=p):.1f}."
        )
        return finished(ax, ax.get_xlabel(), ax.get_ylabel())


def explore_bias(k: int = 4, p: float = 0.5, seed: int | None = None) -> BiasExplorer:
    """Random inputs against hard ones, with a slider for the bias."""
    return BiasExplorer(whole(k, "k", least=1, most=6), probability(p), checked_seed(seed))


class DistributionHunt(Live):
    def __init__(self, k: int) -> None:
        super().__init__()
        self.p = self.slider("Bias p", 0.7)
        self.hard = self.slider("Share of hard inputs", 0)
        self.k = self.control(ipywidgets.Dropdown, "k", options=(1, 2), value=k)
        self.biases = np.linspace(0, 1, 26)
        self.bias_alone: dict[int, list[float]] = {}
        self.show()

    def view(self) -> Picture:
        k, p, hard = self.k.value, self.p.value, self.hard.value
        if k not in self.bias_alone:
            self.bias_alone[k] = [best_cost(k, bias) for bias in self.biases]
        cost, target, ax = best_cost(k, p, hard), float(worst_case_cost(k)), narrow_axes()
        ax.axhline(target, color=ORANGE, linestyle="--", label="randomized, worst case")
        ax.plot(self.biases, self.bias_alone[k], color=INK, label="bias alone")
        ax.plot(p, cost, "o", color=PURPLE, markersize=12, label="your distribution")
        ax.set_ylim(0.9 * 2**k, 1.05 * target)
        gap = target - cost
        self.message = f"The best of all algorithms reads {cost:.3f} leaves on average: " + (
            f"{gap:.3f} below {target:g}." if gap > 1e-9 else "the two bounds meet."
        )
        return finished(ax, "p, the chance that a leaf is 1", "best mean cost")


def hunt_distribution(k: int = 1) -> DistributionHunt:
    """Sliders for a distribution of inputs, and what the best algorithm pays against it."""
    return DistributionHunt(whole(k, "k", least=1, most=2))
