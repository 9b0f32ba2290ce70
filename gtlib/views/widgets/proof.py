"""Real coins for the red, blue and green case of the proof."""

import numpy as np

from gtlib.costs.simulation import simulate
from gtlib.evaluators import randomized
from gtlib.support.arguments import checked_seed
from gtlib.views.charts.narrow import finished, narrow_axes
from gtlib.views.figures.proof import ProofCase
from gtlib.views.pictures import Picture
from gtlib.views.pictures.styles import PALE, STATES
from gtlib.views.widgets.live import Live

LINE_STYLES = {"red": "solid", "blue": "dashed", "green": "dotted"}
FIRST_RUNS = 20
SEEDS = 2**32


class CoinFlips(Live):
    def __init__(self, seed: int | None) -> None:
        super().__init__()
        self.case, self.rng = ProofCase(value=0), np.random.default_rng(seed)
        self.button("Flip once", lambda: self.flip(1))
        self.button("Flip 1,000 times", lambda: self.flip(1000))
        self.button("Start again", self.restart)
        self.restart()
        self.show()

    def restart(self) -> None:
        self.costs = np.zeros(0, np.int64)
        self.flip(FIRST_RUNS)

    def flip(self, runs: int) -> None:
        seed = int(self.rng.integers(SEEDS, dtype=np.int64))
        self.costs = np.append(self.costs, simulate(randomized, self.case.tree, runs, seed))

    def view(self) -> Picture:
        ax, runs, shares = narrow_axes(), np.arange(1, len(self.costs) + 1), []
        for outcome in self.case.outcomes:
            colour, cost = outcome.colours[0], len(outcome.reads)
            share = np.cumsum(self.costs == cost) / runs
            ax.axhline(float(outcome.chance), color=PALE, linewidth=1, zorder=0)
            ax.plot(
                runs,
                share,
                color=STATES[colour]["edge"].stroke,
                linestyle=LINE_STYLES[colour],
                linewidth=2.5,
                label=f"{colour}: {cost} leaves",
            )
            shares.append(f"{colour} {share[-1]:.3f}")
        ax.locator_params("x", integer=True, nbins=6)
        ax.set_yticks([0, 0.25, 0.5, 1], ["0", "¼", "½", "1"])
        self.message = (
            f"After {len(runs):,} runs: {', '.join(shares)}. Mean cost {self.costs.mean():.3f}."
        )
        return finished(ax, "runs so far", "share of runs")


def flip_coins(seed: int | None = None) -> CoinFlips:
    """Run `randomized` again and again on the red, blue and green input, and tally the colours."""
    return CoinFlips(checked_seed(seed))
