"""Lesson 12's figures: one majority gate, and a partly read tree of height 2."""

from gtlib.trees.node import Route
from gtlib.trees.reading.sources import uniform_tree
from gtlib.views.pictures import Mark, Picture, row, tree_picture

Situation = tuple[tuple[int, ...], ...]  # for each group, what its leaves have shown so far


def certain(bits: tuple[int | None, ...]) -> int | None:
    """The value of a gate, if two of its children agree on one."""
    return next((bit for bit in (0, 1) if bits.count(bit) >= 2), None)


def value_of(situation: Situation) -> int | None:
    return certain(tuple(map(certain, situation)))


def three_orders() -> Picture:
    """A gate worth 1, read from left to right, with the dissenter in each place."""
    panels = []
    for place, bits in (("first", "011"), ("second", "101"), ("last", "110")):
        cost = 2 if bits[0] == bits[1] else 3
        marks: dict[Route, Mark] = {(i,): Mark("read" if i < cost else "skipped") for i in range(3)}
        marks[()] = Mark("done", "1")
        gate = tree_picture(uniform_tree(bits, d=3, root="MAJ"), marks, layers=False, column=34)
        panels.append(gate.titled(f"dissenter\n{place}").captioned(f"reads {cost}"))
    return row(*panels, gap=4)


def three_subtrees() -> Picture:
    always, dissenter = Mark("read", note="always"), Mark("chosen", note="2 times in 3")
    marks = {(): Mark("done", "1"), (0,): always, (1,): dissenter, (2,): always}
    said = "Two subtrees worth 1 are always evaluated, and one worth 0 two times in three."
    t = uniform_tree("101", d=3, root="MAJ")
    return tree_picture(t, marks, description=said, layers=False, subtrees=True, column=100)


def situation_picture(situation: Situation, next_group: int | None = None) -> Picture:
    """With a `next_group`, its next leaf is marked, and those of the open groups are buttons."""
    value = value_of(situation)
    marks: dict[Route, Mark] = {} if value is None else {(): Mark("done", str(value))}
    buttons: dict[Route, str] = {}
    for group, seen in enumerate(situation):
        if certain(seen) is not None:
            marks[group,] = Mark("done", str(certain(seen)))
        for leaf in range(3):
            if leaf < len(seen):
                marks[group, leaf] = Mark("read", str(seen[leaf]))
            elif certain(seen) is not None or value is not None:
                marks[group, leaf] = Mark("skipped", "")
            else:
                marks[group, leaf] = Mark("hidden", "?")
                buttons[group, leaf] = f"Read group {group + 1} next, leaf {leaf + 1}"
    if next_group is not None:
        marks[next_group, len(situation[next_group])] = Mark("chosen", "?", "next")
    shown = "; ".join(" ".join(map(str, seen)) or "nothing" for seen in situation)
    return tree_picture(
        uniform_tree([0] * 9, d=3, root="MAJ"),
        marks,
        buttons=None if next_group is None else buttons,
        description=f"A majority tree whose three groups have shown: {shown}.",
        layers=False,
        column=40,
    )


def a_hint() -> Picture:
    return situation_picture(((1, 1), (0,), ())).captioned("Which leaf would you read next?")
