"""Trees of one shape and one difficulty, dealt from a seed.

Each kind of question counts what makes it hard. A tree starts with random leaves, which are
changed one at a time until those counts are the ones wanted. What the recipe leaves open, the
first tree settles for all.
"""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate
from operator import mul
from typing import NamedTuple

from gtlib.errors import GameTreeError
from gtlib.evaluators import short_circuit
from gtlib.support.arguments import whole
from gtlib.support.limits import MAX_LETTERED_NODES, within
from gtlib.trees.derived import inner_nodes, leaves
from gtlib.trees.facts import gate_of
from gtlib.trees.node import Node
from gtlib.trees.reading.nested import arrays_of
from gtlib.trees.reading.sources import tree
from gtlib.trees.stored import StoredNode, TreeArrays
from gtlib.views.pictures.scenes import FITTING_COLUMNS
from gtlib.views.questions.working import Visit, Working, pruner
from gtlib.watching.searches import value

NUMBERS, BITS = range(1, 21), range(2)
STARTS, CHANGES = 20, 250  # for one tree: how often to start afresh, and how many changes to try
FRESH_STARTS = 5
CUT_OFFS, DEEP, DEBATABLE, TIES = "cut-offs", "deep cut-offs", "debatable cut-offs", "ties"
SUBTREES, BOTH_BITS = "a subtree is skipped", "both 0 and 1 are answers"
MIXED_LOW, MIXED_HIGH = "lowest nodes where order matters", "other nodes where order matters"
CLOSE_CHOICES, GREEDY, FRACTIONS = "tied choices", "the best leaf shows the way", "fractions"
Counts = dict[str, int]


@dataclass(frozen=True, kw_only=True)
class Recipe:
    kind: str
    shape: Sequence[int]  # the number of children on each layer, from the root down
    root: str
    cut_offs: int = 0
    deep: int = 0  # how many of the cut-offs
    prune_ties: bool = True
    tie: bool = False  # whether the other rule for ties would read other leaves


def _tied_choices(t: Node) -> int:
    choosers = (u for u in inner_nodes(t) if not gate_of(u).probabilities)
    return sum([value(c) for c in u.children].count(value(u)) > 1 for u in choosers)


def _count_minimax(t: Node, _: Recipe) -> Counts:
    best = next(child for child in t.children if value(child) == value(t))
    greedy = gate_of(t).value(leaves(t)) in leaves(best)
    return {CLOSE_CHOICES: _tied_choices(t), GREEDY: greedy}


def _debatable(cut: Visit, working: Working) -> bool:
    """Whether a deep cut-off might be called shallow, since an earlier sibling also explains it."""
    earlier = working.visits[cut.path[:-1]].seen[: cut.path[-1]]
    sign = 1 if cut.player == "MIN" else -1
    return cut.deep and any(sign * sibling.returned >= sign * cut.returned for sibling in earlier)


def _count_alpha_beta(t: Node, recipe: Recipe) -> Counts:
    working = Working(pruner(recipe.prune_ties), t)
    skipped = [child for cut in working.cut_offs for child in cut.skipped]
    return {
        CUT_OFFS: len(working.cut_offs),
        DEEP: sum(cut.deep for cut in working.cut_offs),
        DEBATABLE: sum(_debatable(cut, working) for cut in working.cut_offs),
        TIES: sum(visit.meets_tie for visit in working.visits.values()),
        SUBTREES: any(len(child) < len(recipe.shape) for child in skipped),
        "leaves read": len(working.reads),
        "nodes visited": len(working.visits),
    }


def _count_short_circuit(t: Node, _: Recipe) -> Counts:
    working = Working(short_circuit, t)
    return {
        CUT_OFFS: len(working.cut_offs),
        BOTH_BITS: len({visit.returned for visit in working.visits.values() if visit.player}) > 1,
        "leaves read": len(working.reads),
        "nodes visited": len(working.visits),
    }


def deciders(u: Node) -> list[bool]:
    """For each child, whether it decides `u`."""
    return [value(child) == gate_of(u).decider for child in u.children]


def _count_expected_cost(t: Node, _: Recipe) -> Counts:
    kinds = [(u.children[0].leaf, set(deciders(u))) for u in inner_nodes(t)]
    return {
        MIXED_LOW: kinds.count((True, {True, False})),
        MIXED_HIGH: kinds.count((False, {True, False})),
        "nodes with no deciding child": sum(decides == {False} for _, decides in kinds),
    }


def _count_expectiminimax(t: Node, _: Recipe) -> Counts:
    fractions = sum(value(u) % 1 != 0 for u in inner_nodes(t))
    return {CLOSE_CHOICES: _tied_choices(t), FRACTIONS: fractions}


def inner_count(shape: Sequence[int]) -> int:
    return sum(accumulate(shape[:-1], mul, initial=1))


class Kind(NamedTuple):
    shape: tuple[int, ...]
    root: str
    leaves: range
    counts: Callable[[Node, Recipe], Counts]
    wanted: Callable[[Recipe], Counts]
    preferred: Callable[[Recipe], Counts] = lambda _: {}  # given up if they clash with the wanted


KINDS = {
    "minimax": Kind(
        shape=(3, 2, 2),
        root="MAX",
        leaves=NUMBERS,
        counts=_count_minimax,
        wanted=lambda _: {CLOSE_CHOICES: 0, GREEDY: False},
    ),
    "alpha-beta": Kind(
        shape=(2, 2, 2, 2),
        root="MAX",
        leaves=NUMBERS,
        counts=_count_alpha_beta,
        wanted=lambda r: {CUT_OFFS: r.cut_offs, DEEP: r.deep} | ({} if r.tie else {TIES: 0}),
        preferred=lambda r: {
            DEBATABLE: 0,
            TIES: r.tie,
            SUBTREES: len(r.shape) > 2 and r.cut_offs > max(1, r.deep),
        },
    ),
    "short-circuit": Kind(
        shape=(2, 2, 2, 2),
        root="MIN",
        leaves=BITS,
        counts=_count_short_circuit,
        wanted=lambda r: {CUT_OFFS: r.cut_offs},
        preferred=lambda _: {BOTH_BITS: True},
    ),
    "expected-cost": Kind(
        shape=(2, 2, 2, 2),
        root="MIN",
        leaves=BITS,
        counts=_count_expected_cost,
        wanted=lambda r: {
            MIXED_LOW: math.prod(r.shape[:-1]) // 2,
            MIXED_HIGH: (inner_count(r.shape[:-1]) + 1) // 2,
        },
    ),
    "expectiminimax": Kind(
        shape=(3, 2, 2),
        root="MAX",
        leaves=NUMBERS,
        counts=_count_expectiminimax,
        wanted=lambda _: {CLOSE_CHOICES: 0},
        preferred=lambda _: {FRACTIONS: 0},
    ),
}
SHALLOWEST_DEEP_TREE = 4  # layers: a deep cut-off is three below the node that sets its limit


def recipe_for(
    kind: str,
    *,
    shape: Sequence[int] | None = None,
    root: str | None = None,
    cut_offs: int | None = None,
    deep: int | None = None,
    prune_ties: bool = True,
    tie: bool = True,
) -> Recipe:
    """What is left out gets a value that suits the shape."""
    shape = shape or KINDS[kind].shape
    if cut_offs is None:
        cut_offs = max(len(shape) - 1, deep or 0)
    if deep is None:
        deep = int(kind == "alpha-beta" and len(shape) >= SHALLOWEST_DEEP_TREE and cut_offs > 0)
    return Recipe(
        kind=kind,
        shape=shape,
        root=root or KINDS[kind].root,
        cut_offs=cut_offs,
        deep=deep,
        prune_ties=prune_ties,
        tie=tie and (cut_offs > 0 or not prune_ties),  # a tie that is cut would be a cut-off
    )


def _check(recipe: Recipe) -> None:
    if len(recipe.shape) < 2:
        raise GameTreeError("A question needs a shape of two layers or more, such as 3x3.")
    for children in recipe.shape:
        whole(children, "Each number in the shape", least=2)
    within(math.prod(recipe.shape), FITTING_COLUMNS, "leaves in a question", "use a smaller shape")
    inner = inner_count(recipe.shape)
    within(inner, MAX_LETTERED_NODES, "inner nodes to letter", "use a smaller shape")
    if whole(recipe.deep, DEEP) > whole(recipe.cut_offs, CUT_OFFS):
        raise GameTreeError(f"Of {recipe.cut_offs} cut-offs, {recipe.deep} cannot be deep.")
    if recipe.cut_offs > inner:
        raise GameTreeError(f"This shape has {inner} inner nodes, too few for so many cut-offs.")
    if recipe.deep and len(recipe.shape) < SHALLOWEST_DEEP_TREE:
        raise GameTreeError("A deep cut-off needs a shape of four layers, such as 2x2x2x2.")


def _template(recipe: Recipe, dice: random.Random) -> str:
    """The tree as an expression, with {} for each leaf."""
    players = [recipe.root, "MIN" if recipe.root == "MAX" else "MAX"]
    gates = players
    if recipe.kind == "expectiminimax":
        gates = [players[0], "CHANCE", players[1], "CHANCE"]

    def node(layer: int, weight: int = 1) -> str:
        if layer == len(recipe.shape):
            return "{}"
        # Sibling chance nodes favour one outcome 1, 2 and 3 times as much as each other one.
        size, gate = recipe.shape[layer], gates[layer % len(gates)]
        parts = [node(layer + 1, 1 + index % 3) for index in dice.sample(range(size), size)]
        if gate == "CHANCE":
            weights = dice.sample([weight] + [1] * (size - 1), size)
            parts = [
                f"{Fraction(w, sum(weights))}: {p}" for w, p in zip(weights, parts, strict=True)
            ]
        return f"{gate}({', '.join(parts)})"

    return node(0)


@lru_cache
def _shape(template: str, leaves: int) -> TreeArrays:
    return arrays_of(tree(template.format(*[0] * leaves)))


class Draft(NamedTuple):
    template: str
    row: tuple[int, ...]

    def tree(self) -> Node:
        return StoredNode(_shape(self.template, len(self.row)).with_leaves(self.row))

    def changed(self, count: int, choices: range, dice: random.Random) -> "Draft":
        row = list(self.row)
        for place in dice.sample(range(len(row)), count):
            row[place] = dice.choice([x for x in choices if x != row[place]])
        return self._replace(row=tuple(row))


def _search(
    recipe: Recipe, wanted: Counts, dealt: list[Draft], dice: random.Random, starts: int
) -> Draft | None:
    kind, size = KINDS[recipe.kind], math.prod(recipe.shape)
    # A change for the worse is sometimes kept. Bits, with their few choices, need that most.
    daring = 1 / (2 * len(kind.leaves))

    @cache
    def distance(draft: Draft) -> int:
        counts = kind.counts(draft.tree(), recipe)
        return sum(abs(counts[name] - wanted[name]) for name in wanted) + (draft in dealt)

    for start in range(starts):
        if dealt and start >= FRESH_STARTS:  # such trees are rare, so look nearer to a known one
            draft = dice.choice(dealt).changed(size // 4, kind.leaves, dice)
        else:
            draft = Draft(_template(recipe, dice), tuple(dice.choices(kind.leaves, k=size)))
        for _ in range(CHANGES):
            if distance(draft) == 0:
                return draft
            changed = draft.changed(1, kind.leaves, dice)
            if dice.random() < daring ** (distance(changed) - distance(draft)):
                draft = changed
    return None


def deal(recipe: Recipe, seed: int) -> Iterator[Node]:
    """Different trees, all with the same counts. The first few do not depend on how many follow."""
    _check(recipe)
    kind, dice, dealt = KINDS[recipe.kind], random.Random(seed), list[Draft]()
    wanted = kind.wanted(recipe)
    draft = _search(recipe, kind.preferred(recipe) | wanted, dealt, dice, FRESH_STARTS)
    while draft := draft or _search(recipe, wanted, dealt, dice, STARTS):
        t = draft.tree()
        yield t
        dealt.append(draft)
        wanted, draft = kind.counts(t, recipe), None
    if dealt:
        raise GameTreeError(
            f"Found only {len(dealt)} different trees of this shape that are equally hard; "
            "ask for fewer variants, a larger shape or another seed."
        )
    asked = ", ".join(f"{name}: {number:d}" for name, number in wanted.items())
    raise GameTreeError(f"Found no tree of this shape with {asked}; change these or the shape.")
