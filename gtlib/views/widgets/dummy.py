"""The copy and the dummy: an algorithm for T(2, 1) solves a tree whose left child has shrunk."""

from fractions import Fraction

import ipywidgets

from gtlib.support.arguments import checked_seed
from gtlib.support.formatting import number
from gtlib.trees.node import Node, Route
from gtlib.trees.reading.sources import tree
from gtlib.views.figures.nothing_better import UNIT, after_shrinking
from gtlib.views.pictures import Mark, Picture, column, path_of, row, tree_picture, words
from gtlib.views.widgets.live import Live
from gtlib.watching.runs import Run, run
from gtlib.watching.searches import Evaluator, name_of

V: Route = (0,)
SIDES = ("left", "right")
ORDINALS = ("1st", "2nd", "3rd", "4th")


class CopyAndDummy(Live):
    def __init__(self, f: Evaluator, seed: int) -> None:
        super().__init__()
        self.f, self.seed = f, seed
        self.bits: dict[Route, int] = {V: 1, (1, 0): 0, (1, 1): 1}
        self.steps = len(ORDINALS)  # how many reads are shown
        self.coin = self.control(ipywidgets.Dropdown, "Coin: the copy is", options=SIDES)
        self.button("Start again", lambda: setattr(self, "steps", 0))
        self.button("Next read", lambda: setattr(self, "steps", self.steps + 1))
        self.show()

    def click(self, key: str) -> None:
        self.bits[path_of(key)] ^= 1

    def right_child(self) -> list[int]:
        return [self.bits[1, 0], self.bits[1, 1]]

    def invented(self, v: int, copy: int) -> Node:
        pair = [v if side == copy else 0 for side in (0, 1)]
        return tree([pair, self.right_child()], root="MIN")

    def run_on(self, v: int, copy: int) -> Run:
        return run(self.f, self.invented(v, copy), self.seed)

    def bills(self, copy: int) -> tuple[int, Fraction]:
        """What D and D′ pay at v, where the old leaves cost 1."""
        under_v = [route for route in self.run_on(self.bits[V], copy).reads if route[:1] == V]
        price = after_shrinking(UNIT)[self.bits[V]]  # worth 0, v is an all-node
        return len(under_v), price if (*V, copy) in under_v else Fraction(0)

    def narration(self, done: Run, copy: int) -> str:
        if self.steps >= len(done.reads):
            value = min(self.bits[V], max(self.right_child()))
            verdict = "That is right" if done.value == value else "That is wrong: D is not correct"
            ending = f" D answers {number(done.value)}, and so does D′. {verdict}."
        else:
            ending = ""
        shown = done.reads[: self.steps]
        if not shown:
            return f"D is {name_of(self.f)}. It has read nothing yet.{ending}"
        if shown[-1] == (*V, copy):
            return f"D reads the copy, so D′ reads v and passes on its {self.bits[V]}.{ending}"
        if shown[-1][:1] == V:
            return f"D reads the dummy. D′ says 0, and pays nothing.{ending}"
        return f"D reads a leaf outside v, and so does D′.{ending}"

    def view(self) -> Picture:
        copy, v = SIDES.index(self.coin.value), self.bits[V]
        done = self.run_on(v, copy)
        self.message = self.narration(done, copy)
        self.controls["Next read"].disabled = self.steps >= len(done.reads)
        real: dict[Route, Mark] = {}
        believed: dict[Route, Mark] = {}
        for route, ordinal in zip(done.reads[: self.steps], ORDINALS, strict=False):
            believed[route] = Mark("read", note=ordinal)
            if route == (*V, copy):
                real[V] = Mark("read")
            elif route[:1] != V:
                real[route] = Mark("read")
        names = {V: "v", (*V, copy): "copy", (*V, 1 - copy): "dummy"}
        buttons = {V: "Flip v", (1, 0): "Flip leaf 2", (1, 1): "Flip leaf 3"}
        new_tree = tree([v, self.right_child()], root="MIN")
        left = tree_picture(
            new_tree, real, buttons=buttons, names={V: "v"}, layers=False, column=44
        )
        right = tree_picture(self.invented(v, copy), believed, names=names, layers=False, column=48)
        trees = row(left.titled("Real, for D′"), right.titled("Invented, for D"), gap=4)
        return column(trees, self.account(), gap=0)

    def account(self) -> Picture:
        m = sum(route[:1] == V for route in self.run_on(0, 0).reads)
        old, new = zip(*map(self.bills, (0, 1)), strict=True)

        def figures(name: str, bills: tuple[Fraction, ...]) -> Picture:
            lines = [*map(number, bills), number(Fraction(sum(bills), 2))]
            return words("\n".join(lines)).titled(name)

        headings = words("copy left\ncopy right\nmean").titled("Paid at v")
        table = row(headings, figures("by D", old), figures("by D′", new))
        return table.captioned(f"If both leaves under v are 0, D reads m = {m} of them.", "small")


def copy_and_dummy(f: Evaluator, seed: int = 0) -> CopyAndDummy:
    """Watch `f` being fooled into solving a smaller tree. The seed fixes any coins of its own."""
    return CopyAndDummy(f, checked_seed(seed) or 0)
