"""Charts of costs. Each takes a matplotlib Axes as `ax`, or makes one, and returns it."""

import inspect
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from math import inf
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes

from gtlib.costs.exact import cost_distribution, expected_cost
from gtlib.costs.recurrences import average_cost, worst_case_cost
from gtlib.costs.simulation import simulate
from gtlib.errors import GameTreeError, NotExactError, TooLargeError
from gtlib.support.arguments import whole
from gtlib.support.progress import Progress
from gtlib.trees.generators import hard_tree
from gtlib.trees.node import Node
from gtlib.trees.stored import Array
from gtlib.views.charts.axes import (
    GREY,
    LOOKS,
    ORANGE,
    finish,
    log_axis,
    new_axes,
    whole_ticks,
)
from gtlib.views.pictures.styles import INK
from gtlib.watching.runs import run
from gtlib.watching.searches import Evaluator, is_our_randomized, name_of

USUAL_KS, USUAL_RUNS, HISTOGRAM_RUNS = range(1, 9), 1000, 10_000
# An evaluator that runs in Python reads a few hundred thousand leaves a second.
READS_A_POINT, READS_A_HISTOGRAM, FEWEST_RUNS = 60_000, 600_000, 20
NODES_A_READ = 4  # so many nodes take as long as one leaf of an ordinary search
MOST_BARS = 90


class _Measured(NamedTuple):
    k: int
    costs: Array
    exact: float | None


def _sizes(ks: object) -> list[int]:
    if isinstance(ks, str) or not isinstance(ks, Iterable) or not (sizes := list(islice(ks, 999))):
        raise GameTreeError(f"ks must list the sizes, as in ks=range(1, 6), and is {ks!r:.40}.")
    return sorted({whole(k, "each k") for k in sizes})


def _runs_that_fit(f: Evaluator, t: Node, seed: int | None, most: int, reads: int) -> int:
    """A function that runs in Python gets as many runs as read about `reads` leaves."""
    if is_our_randomized(f, {}):
        return most
    trial = run(f, t, seed)  # a playout reads one leaf, but passes many nodes
    return min(most, reads // max(1, trial.cost, trial.nodes // NODES_A_READ))


def _measure(f: Evaluator, k: int, t: Node, runs: int | None, seed: int | None) -> _Measured:
    runs = runs or max(FEWEST_RUNS, _runs_that_fit(f, t, seed, USUAL_RUNS, READS_A_POINT))
    costs = simulate(f, t, runs, seed)
    try:
        return _Measured(k, costs, float(expected_cost(f, t)))
    except NotExactError:
        return _Measured(k, costs, None)


def _sizes_that_fit(measure: Callable[[int], _Measured], most_reads: float) -> Iterator[_Measured]:
    """The usual sizes, until a run reads `most_reads` leaves, or a tree is past a limit."""
    for k in USUAL_KS:
        try:
            point = measure(k)
        except TooLargeError:
            if k == USUAL_KS[0]:
                raise
            return
        yield point
        if point.costs.mean() > most_reads:
            return


def plot_costs(
    f: Evaluator,
    ks: Iterable[int] | None = None,
    make_tree: Callable[..., Node] = hard_tree,
    runs: int | None = None,
    d: int = 2,
    seed: int | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Measured costs on `make_tree(k, d, seed=seed)`, against the bounds and the exact mean.

    By default k goes from 1 to 8, with 1,000 runs each, or as far as `f` gets in a few seconds.
    A second call with the same `ax` adds another evaluator.
    """
    runs = None if runs is None else whole(runs, "runs", least=1)
    sizes = _sizes(USUAL_KS if ks is None else ks)
    try:
        inspect.signature(make_tree).bind(1, d, seed=seed)
    except TypeError:
        raise GameTreeError(
            "make_tree must be a function of k, d and seed, as in "
            "lambda k, d, seed: gt.random_tree(k, d, seed=seed)."
        ) from None
    with Progress(f"Measuring {name_of(f)}", len(sizes), "sizes") as bar:

        def measure(k: int) -> _Measured:
            point = _measure(f, k, make_tree(k, d, seed=seed), runs, seed)
            bar.advance()
            return point

        if ks is None:
            most_reads = READS_A_POINT / 2 / (runs or FEWEST_RUNS)
            points = list(_sizes_that_fit(measure, inf if is_our_randomized(f, {}) else most_reads))
        else:  # the largest first, so that one past a limit is refused at once
            points = [measure(k) for k in reversed(sizes)][::-1]
    ax, sizes = new_axes(ax), [point.k for point in points]
    _draw_bounds(ax, sizes, d)

    colour, marker, line = LOOKS[len(ax.containers) % len(LOOKS)]
    name = name_of(f)
    if any(str(earlier.get_label()).startswith(f"{name}:") for earlier in ax.containers):
        name += f" ({len(ax.containers) + 1})"
    if exact := {point.k: point.exact for point in points if point.exact is not None}:
        label = f"{name}: exact expectation"
        ax.plot(list(exact), list(exact.values()), line, color=colour, linewidth=1, label=label)
    mean, least, most = (np.array([of(p.costs) for p in points]) for of in (np.mean, min, max))
    counts = " to ".join(f"{n:,}" for n in dict.fromkeys(len(points[i].costs) for i in (-1, 0)))
    label = f"{name}: mean of {counts}\nruns, with least and most"
    ax.errorbar(
        sizes, mean, (mean - least, most - mean), fmt=marker, color=colour, capsize=4, label=label
    )
    log_axis(ax)
    whole_ticks(ax)
    return finish(ax, "k", "leaves read")


def _draw_bounds(ax: Axes, ks: list[int], d: int) -> None:
    """Each bound is drawn once, over the sizes of all evaluators on these axes."""
    bounds = [
        (d * d, "every leaf", GREY, ":"),
        (3, "the bound", INK, "--"),
        (d, "best luck", GREY, "-."),
    ]
    for base, name, colour, style in bounds if d == 2 else bounds[::2]:
        label = f"{base}ᵏ: {name}"
        earlier = [line for line in ax.lines if line.get_label() == label]
        [line] = earlier or ax.plot([], [], style, color=colour, markersize=30, label=label)
        xs = sorted({*ks, *np.asarray(line.get_xdata()).tolist()})
        line.set(data=(xs, [float(base) ** k for k in xs]), marker="_" if len(xs) == 1 else "")
        ax.update_datalim(line.get_xydata())


def plot_distribution(
    f: Evaluator, t: Node, runs: int | None = None, seed: int | None = None, ax: Axes | None = None
) -> Axes:
    """A histogram of simulated costs, under the exact distribution where that can be had.

    By default there are 10,000 runs, or as many as `f` makes in a few seconds.
    """
    if runs is None:
        runs = max(FEWEST_RUNS, _runs_that_fit(f, t, seed, HISTOGRAM_RUNS, READS_A_HISTOGRAM))
    costs = simulate(f, t, whole(runs, "runs", least=1), seed)
    try:
        exact = cost_distribution(f, t)
    except (NotExactError, TooLargeError):
        exact = {}
    width = int(np.ptp(costs)) // MOST_BARS + 1
    edges = np.arange(costs.min() - width, costs.max() + 2 * width + 1, width) - 0.5
    ax = new_axes(ax)
    shares = np.histogram(costs, edges)[0] / len(costs)
    colour, name = LOOKS[len(ax.patches) % len(LOOKS)][0], name_of(f)
    label = f"{name}:\n{len(costs):,} simulated runs"
    ax.stairs(shares, edges, fill=True, color=colour, alpha=0.38, label=label)
    mean, meaning = costs.mean(), "mean of the runs"
    if exact:
        chances = np.histogram(list(exact), edges, weights=[float(p) for p in exact.values()])[0]
        middles, drawn = edges[:-1] + width / 2, chances > 0
        ax.plot(middles[drawn], chances[drawn], ".", color=colour, label="exact probability")
        mean, meaning = float(sum(cost * p for cost, p in exact.items())), "expectation"
    ax.axvline(mean, color=colour, linestyle="--", label=f"{meaning}: {mean:,.2f}")
    whole_ticks(ax)
    return finish(ax, "leaves read", "share of runs")


def plot_bias(k: int, d: int = 2, ax: Axes | None = None) -> Axes:
    """The mean cost of `randomized` on random inputs of each bias, below its worst case."""
    ax, biases, worst = new_axes(ax), np.linspace(0, 1, 201), float(worst_case_cost(k, d))
    ax.axhline(worst, color=ORANGE, linestyle="--", label=f"hard input: {worst:,.1f}")
    means = [average_cost(k, d, p=p) for p in biases]
    ax.plot(biases, means, color=INK, label="random input: exact")
    ax.set(xlim=(-0.02, 1.02), ylim=(0, 1.08 * worst))
    return finish(ax, "p, the chance that a leaf is 1", "mean leaves read")
