"""Lesson 10's figures: prices, and the copy and the dummy under a MAX node."""

from fractions import Fraction

from gtlib.support.formatting import number
from gtlib.trees.node import Route
from gtlib.trees.reading.sources import tree
from gtlib.views.pictures import (
    Box,
    Line,
    Mark,
    Picture,
    Shape,
    Text,
    column,
    grid,
    row,
    tree_picture,
    words,
)
from gtlib.watching.runs import run
from gtlib.watching.searches import Evaluator

Prices = tuple[Fraction, Fraction]  # for a deciding leaf, and for a harmless one
UNIT: Prices = Fraction(1), Fraction(1)
BAR = 320  # the longest bar, in pixels, so that it fits a phone


def after_shrinking(prices: Prices) -> Prices:
    a, b = prices
    return 2 * b, a + b / 2


def _pair(bits: tuple[int, int], left: Mark, right: Mark) -> Picture:
    marks = {(): Mark("done", str(max(bits))), (0,): left, (1,): right}
    return tree_picture(tree(list(bits), root="MAX"), marks, layers=False, column=54)


def drawing_a_hard_input() -> Picture:
    panels = []
    for bits, title in (
        ((0, 0), "all-node,\nalways"),
        ((1, 0), "break-node,\nheads"),
        ((0, 1), "break-node,\ntails"),
    ):
        left, right = (Mark("chosen", note="decides") if bit else Mark() for bit in bits)
        panels.append(_pair(bits, left, right).titled(title))
    return row(*panels, gap=0).captioned("These are MAX nodes. For MIN, exchange 0 and 1.", "small")


def fair_prices() -> Picture:
    """What is paid at a MAX node, with the leaves in the order of reading."""
    a, b = Mark("read", note="a"), Mark("read", note="b")
    return row(
        _pair((0, 0), b, b).titled("all-node").captioned("always:\n2b"),
        _pair((1, 0), a, Mark("skipped")).titled("break-node").captioned("half the time:\na"),
        _pair((0, 1), b, a).titled("break-node").captioned("half the time:\nb + a"),
        gap=0,
    )


def invented_pairs() -> Picture:
    copy, dummy = Mark("chosen", note="copy"), Mark(note="dummy")
    panels = []
    for v in (0, 1):
        panels.append(_pair((v, 0), copy, dummy).titled(f"v = {v}, heads"))
        panels.append(_pair((0, v), dummy, copy).titled(f"v = {v}, tails"))
    return grid(panels, 2, gap=24)


def cases(m: int) -> Picture:
    """The quiet run of an algorithm that reads `m` leaves from the left, and its two real runs."""

    def panel(copy: int | None, title: str, bills: str) -> Picture:
        reads = m if copy is None else min(m, copy + 1)
        marks = [
            Mark("read", note=order) if leaf < reads else Mark("skipped")
            for leaf, order in enumerate(("1st", "2nd"))
        ]
        return (
            _pair((int(copy == 0), int(copy == 1)), *marks).titled(title).captioned(bills, "small")
        )

    right = "D pays b\nv is not read" if m == 1 else "D pays b + a\nv is read"
    return row(
        panel(None, "quiet run", f"m = {m}"),
        panel(0, "copy left", "D pays a\nv is read"),
        panel(1, "copy right", right),
        gap=0,
    )


def mean_bills(f: Evaluator) -> tuple[Fraction, Fraction, Fraction]:
    """On a random hard input of T(2, 1) worth 0: D, and D′ with the copy left and right."""
    half, quarter = Fraction(1, 2), Fraction(1, 4)
    old, new = Fraction(0), [Fraction(0), Fraction(0)]
    for v, other, chance in ((1, [0, 0], half), (0, [0, 1], quarter), (0, [1, 0], quarter)):
        for copy, pair in enumerate(([v, 0], [0, v])):
            reads = run(f, tree([pair, other], root="MIN"), seed=0).reads
            old += chance * half * len(reads)
            new[copy] += chance * sum(child == 1 for child, _ in reads)
            if (0, copy) in reads:
                new[copy] += chance * after_shrinking(UNIT)[v]  # worth 0, v is an all-node
    return old, new[0], new[1]


def removing_the_coin(f: Evaluator) -> Picture:
    """D′ is the average of its two sides, so one side is no more expensive than D."""
    old, left, right = mean_bills(f)
    bills = {"D": old, "D′ with its coin": (left + right) / 2}
    bills |= {"D′, copy on the left": left, "D′, copy on the right": right}
    kept = list(bills)[-2 if left <= right else -1]
    unit = BAR / float(max(bills.values()))
    shapes: list[Shape] = []
    for index, (name, bill) in enumerate(bills.items()):
        y, fill = 58 * index, "lilac accent thick" if name == kept else "cream"
        shapes.append(Text(0, y, f"{name}: keep it" if name == kept else name, "small start"))
        shapes.append(Box(0, y + 13, unit * float(bill), 26, f"shape {fill}"))
        shapes.append(Text(8, y + 26, f"{float(bill):g}", "value small start"))
    limit = unit * float(old)
    shapes.append(Line([(limit, 0), (limit, 58 * len(bills) - 8)], "axis accent dashed"))
    said = "; ".join(f"{name} pays {number(bill)}" for name, bill in bills.items())
    return Picture.around(shapes, f"{said}.").titled("Mean bills")


def whole_proof() -> Picture:
    """T(2, 1) worth 1, shrunk node by node. Each leaf shows the price of its value."""
    _, harmless = once = after_shrinking(UNIT)
    root, _ = after_shrinking(once)
    half, pair = f"costs {number(harmless)}", [0, 1]
    stages: list[tuple[object, dict[Route, str]]] = [
        ([pair, pair[::-1]], {}),
        ([1, pair[::-1]], {(0,): half}),
        ([1, 1], {(0,): half, (1,): half}),
        (1, {(): f"costs {number(root)}"}),
    ]
    parts = []
    for source, notes in stages:
        marks = {route: Mark("chosen", note=note) for route, note in notes.items()}
        parts.append(tree_picture(tree(source, root="MIN"), marks, layers=False, row=48))
        parts.append(words("↓ the mean bill does not rise", "small"))
    return column(*parts[:-1], gap=0)
