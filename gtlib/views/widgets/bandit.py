"""Three slot machines, whose chances the reader must find out while playing them."""

import random
from functools import partial

import ipywidgets

from gtlib.support.formatting import counted
from gtlib.views.figures.monte_carlo import machines
from gtlib.views.pictures import Picture
from gtlib.views.widgets.live import Live

NAMES = "ABC"
CHANCES = (0.3, 0.5, 0.7)
PULLS = 30


class Bandit(Live):
    def __init__(self, seed: int | None = None) -> None:
        super().__init__()
        self.coins = random.Random(seed)
        for machine, name in enumerate(NAMES):
            self.button(f"Pull {name}", partial(self.pull, machine))
        self.button("New machines", self.restart)
        self.bonus = self.control(ipywidgets.Checkbox, "Show the bonus", indent=False)
        self.restart()
        self.show()

    def restart(self) -> None:
        self.chances = self.coins.sample(CHANCES, len(CHANCES))
        self.wins, self.pulls = [0] * len(CHANCES), [0] * len(CHANCES)
        self.last = ""

    def pull(self, machine: int) -> None:
        if sum(self.pulls) < PULLS:
            won = self.coins.random() < self.chances[machine]
            self.pulls[machine] += 1
            self.wins[machine] += won
            self.last = f"You {'win' if won else 'lose'} at {NAMES[machine]}. "

    def view(self) -> Picture:
        left = PULLS - sum(self.pulls)
        if left:
            self.message = f"{self.last}{counted(left, 'pull', 'pulls')} left."
        else:
            chances = ", ".join(f"{n} {p}" for n, p in zip(NAMES, self.chances, strict=True))
            self.message = (
                f"You won {sum(self.wins)} of {PULLS}. The chances were {chances}. "
                f"The best machine alone wins {PULLS * max(CHANCES):g} on average."
            )
        return machines(self.wins, self.pulls, self.bonus.value)
