"""Lesson 5: the figures of the proof. Red, blue and green are used for the proof alone."""

import textwrap
from fractions import Fraction
from typing import Any, NamedTuple

from gtlib.costs.exact import expected_cost
from gtlib.errors import GameTreeError
from gtlib.evaluators import minimax, randomized
from gtlib.support.arguments import bit
from gtlib.trees.gates import gate_named
from gtlib.trees.generators import all_bit_inputs
from gtlib.trees.node import Node, Route
from gtlib.trees.reading.sources import uniform_tree
from gtlib.views.figures.coins import Reads, chance_of_reading, chances_of_reads
from gtlib.views.figures.parts import values_of
from gtlib.views.pictures import (
    Box,
    Group,
    Line,
    Mark,
    Picture,
    Polygon,
    Shape,
    Text,
    column,
    grid,
    row,
    tree_picture,
    words,
)
from gtlib.views.pictures.shapes import flattened
from gtlib.views.playback.outputs import Playback, chooser

FRACTIONS = {Fraction(1): "1", Fraction(1, 2): "½", Fraction(1, 4): "¼"}
COLOURS = ("red", "blue", "green")  # each outcome adds one colour to the outcome before it
LEAF_VALUES = {"red": 0, "blue": 1, "green": 0}  # under a MIN root
# The worst input with each value of a MIN root.
WORST = {0: ("red", "red", "blue", "green"), 1: ("blue", "green", "blue", "green")}
LEAVES: list[Route] = [(0, 0), (0, 1), (1, 0), (1, 1)]
STORIES = {
    ("red",): "The child worth {red} comes first. It needs both {parts}, and decides the root.",
    ("blue",): "The other child comes first, and tries its {blue} first. Red is still needed.",
    ("green",): "The other child comes first, and tries its {green} first. Blue and red follow.",
    ("blue", "blue"): "Each child tries its {blue} first, and skips its {green}.",
    ("blue", "green"): "The left child tries its {blue} first. The right tries its {green} first.",
    ("green", "blue"): "The left child tries its {green} first. The right tries its {blue} first.",
    ("green", "green"): "Each child tries its {green} first, and then needs its {blue} too.",
}
INVITATION = "Each button shows one outcome of the coins."
# The tree stands above the sum, and both are narrow, so that a phone shows the whole figure.
WIDTH, STORY_LETTERS, ZOOM = 410, 46, 1.2
TERM_WIDTH, TERM_HEIGHT, NAME_HEIGHT = 76, 40, 18
BORDER_ROW, BORDER_GAP = 76, 10  # room for a line between two layers


class Outcome(NamedTuple):
    colours: tuple[str, ...]  # one for the tree, or one for each child if both are always evaluated
    reads: Reads
    chance: Fraction


class ProofCase:
    """The worst input with one root value. A MAX root is the MIN case with every value flipped."""

    def __init__(self, value: int, root: str = "MIN", subtrees: bool = False) -> None:
        player = gate_named(root).name
        if player not in ("MIN", "MAX"):
            raise GameTreeError(f'The root in this proof is "MIN" or "MAX", not {root!r}.')
        flip = int(player == "MAX")
        self.subtrees = subtrees
        self.bits = {colour: worth ^ flip for colour, worth in LEAF_VALUES.items()}
        self.colours = dict(zip(LEAVES, WORST[bit(value) ^ flip], strict=True))
        self.tree = uniform_tree([self.bits[c] for c in self.colours.values()], root=root)
        self.chances = chances_of_reads(self.tree)
        self.outcomes = sorted(
            (Outcome(self._name(reads), reads, chance) for reads, chance in self.chances.items()),
            key=lambda outcome: list(map(COLOURS.index, outcome.colours)),
        )

    def _name(self, reads: Reads) -> tuple[str, ...]:
        """An outcome is named after the last colour that it adds."""
        if "red" in self.colours.values():
            groups = [list(reads)]
        else:
            groups = [[leaf for leaf in reads if leaf[0] == child] for child in (0, 1)]
        return tuple(max((self.colours[leaf] for leaf in g), key=COLOURS.index) for g in groups)

    def coloured_tree(self, reads: Reads, notes: dict[Route, str], **options: Any) -> Picture:
        marks = values_of(self.tree)
        for leaf, colour in self.colours.items():
            marks[leaf] = Mark(colour if leaf in reads else "skipped", None, notes[leaf])
        for child in (0, 1):  # a child has the colour of its first leaf
            entered = any(leaf[0] == child for leaf in reads)
            state = self.colours[child, 0] if entered else "skipped"
            marks[(child,)] = marks[(child,)]._replace(state=state)
        return tree_picture(self.tree, marks, subtrees=self.subtrees, column=80, **options)

    def picture(self, chosen: Outcome | None) -> Picture:
        story = INVITATION
        if chosen:
            parts = "triangles" if self.subtrees else "leaves"
            story = STORIES[chosen.colours].format(parts=parts, **self.bits)
        reads = chosen.reads if chosen else frozenset(LEAVES)
        tree = self.coloured_tree(reads, self.colours)
        tree = tree.described(f"A {self.tree.player} root worth {minimax(self.tree)}.")
        lines = [*textwrap.wrap(story, STORY_LETTERS), " "][:2]  # two, so that nothing moves
        whole = column(tree, self._sum(chosen), words("\n".join(lines)), gap=4)
        return whole.on_paper(WIDTH, whole.height).scaled(ZOOM)

    def _sum(self, chosen: Outcome | None) -> Picture:
        unit = "c" if self.subtrees else ""
        texts = [f"{FRACTIONS[o.chance]} · {len(o.reads)}{unit}" for o in self.outcomes]
        pieces = []
        for outcome, text in zip(self.outcomes, texts, strict=True):
            pieces += [_term(text, outcome.colours, lit=chosen in (None, outcome)), _PLUS]
        mean = str(expected_cost(randomized, self.tree))
        if self.subtrees:
            heading = f"Expected cost: at most {mean} · c"
        else:
            heading = f"Expected leaves read: {mean}"
        terms = row(*pieces[:-1], gap=0).described(f"That is {' + '.join(texts)}.")
        return terms.titled(heading)


_PLUS = Picture([Text(11, TERM_HEIGHT / 2, "+")], 22, TERM_HEIGHT, "")


def _term(text: str, colours: tuple[str, ...], lit: bool) -> Picture:
    """One term of the sum, in a box, above the name of its outcome."""
    middle, mixed = TERM_WIDTH / 2, len(set(colours)) > 1
    shapes: list[Shape] = [
        Box(0, 0, TERM_WIDTH, TERM_HEIGHT, rounding=8),
        Text(middle, TERM_HEIGHT / 2, text, "title"),
    ]
    for line, colour in enumerate(colours):
        name = Text(middle, TERM_HEIGHT + (line + 0.75) * NAME_HEIGHT, colour, "note")
        shapes.append(Group([name], state=colour) if lit and mixed else name)
    state = "open" if mixed else colours[0]
    height = TERM_HEIGHT + (len(colours) + 0.25) * NAME_HEIGHT
    return Picture([Group(shapes, state=state if lit else "skipped")], TERM_WIDTH, height, "")


def proof_case(value: int, root: str = "MIN", subtrees: bool = False) -> Playback:
    """The worst input with this root value, and a button for each outcome of the coins.

    With `subtrees`, the leaves are triangles that cost at most c: the step from k − 1 to k.
    """
    case = ProofCase(value, root, subtrees)
    panels = {"All outcomes": case.picture(None)}
    for outcome in case.outcomes:
        panels[" and ".join(outcome.colours).capitalize()] = case.picture(outcome)
    return chooser(panels)


def entry_chances(subtrees: bool = False) -> Picture:
    """The red, blue and green input, with the probability that each leaf or triangle is reached."""
    case = ProofCase(0, subtrees=subtrees)
    chances = {leaf: chance_of_reading(leaf, case.chances) for leaf in LEAVES}
    notes = {leaf: str(chance) for leaf, chance in chances.items()}
    tree = case.coloured_tree(frozenset(LEAVES), notes, names=case.colours)
    title = f"The probability that each {'triangle is entered' if subtrees else 'leaf is read'}"
    return tree.titled(title).captioned(f"{' + '.join(notes.values())} = {sum(chances.values())}")


def two_sets_of_coins() -> Picture:
    """A line between the coins that choose the triangles, and the coins inside the triangles."""
    case = ProofCase(0, subtrees=True)
    tree = case.coloured_tree(frozenset(LEAVES), case.colours, layers=False, row=BORDER_ROW)
    nodes = [p.bounds for p in flattened(tree.shapes) if isinstance(p.shape, Polygon)]
    border = max(bounds.top for bounds in nodes) - BORDER_GAP  # just above the triangles
    above = words("The three coins above choose\nwhich triangles are entered: Iⱼ")
    inside = words("The coins inside a triangle\nchoose what it costs: Xⱼ")
    width = tree.width + max(above.width, inside.width)
    shapes: list[Shape] = [
        tree.at(0, 0),
        Line(((0, border), (width, border)), "axis dashed"),
        above.at(tree.width, border - above.height - BORDER_GAP),
        inside.at(tree.width, border + BORDER_GAP),
    ]
    return Picture.around(shapes, f"{above.description}. {inside.description}.")


def all_inputs(root: str = "MIN") -> Picture:
    """The 16 inputs of T(2, 1), by root value and then by the expected cost of `randomized`."""

    def value_and_cost(t: Node) -> tuple[float, Fraction]:
        return minimax(t), expected_cost(randomized, t)

    trees = sorted(all_bit_inputs(uniform_tree("0000", root=root)), key=value_and_cost)
    highest_cost = dict(map(value_and_cost, trees))  # the last of each value stays
    pictures = []
    for t in trees:
        value, cost = value_and_cost(t)
        worst = cost == highest_cost[value]
        tree = tree_picture(t, values_of(t), description=repr(t), layers=False, column=30, row=42)
        tree = tree.captioned(f"costs {cost}", "title" if worst else "")
        frame = Box(2, 2, tree.width - 4, tree.height - 4, "axis accent", rounding=8)
        pictures.append(tree.plus(frame) if worst else tree)
    return grid(pictures, columns=4)
