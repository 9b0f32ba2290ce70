"""Many runs at once. Every count here comes from flipped coins, and none from a formula."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from gtlib.costs.kinds import binary_arrays
from gtlib.support.arguments import checked_seed, whole
from gtlib.support.limits import (
    MAX_READS,
    MAX_RUNS,
    MAX_SIMULATED_READS,
    MAX_SIMULATED_WIDTH,
    MAX_UNFOLDED_LEAVES,
    within,
)
from gtlib.support.progress import Progress
from gtlib.trees.derived import kept
from gtlib.trees.facts import position_of
from gtlib.trees.generators import HardNode
from gtlib.trees.node import Node, checked_tree
from gtlib.trees.stored import Array, TreeArrays
from gtlib.watching.coins import seeded
from gtlib.watching.guards import refuse_old_answer
from gtlib.watching.runs import Watch, prepared
from gtlib.watching.searches import HARD_EXPONENT, Evaluator, is_our_randomized, likely_reads

Batch = Callable[[int], Array]  # from a number of runs to their costs
WIDE = 16  # a node with so many leaves is not worth a kind of its own
UNLUCKY = 3  # one run may read so many times its share of the limit
# What one batch of each method holds, so that it stays in the processor's cache.
BATCH_COUNTS = 40_000
BATCH_BITS = 2**26
BATCH_NODES = 250_000
OPEN_NODES_EXPONENT = 0.8  # a run on n leaves opens at most about n to this power of nodes


def simulate(f: Evaluator, t: Node, runs: int, seed: int | None = None, **options: Any) -> Array:
    """The costs of `runs` independent runs of `f` on `t`. `gt.randomized` runs in numpy."""
    runs, seed = whole(runs, "runs", most=MAX_RUNS), checked_seed(seed)
    if is_our_randomized(f, options) and _pays_to_store(checked_tree(t), runs):
        return _in_batches(*_vectorised(t, runs, np.random.Generator(np.random.SFC64(seed))), runs)
    return _in_python(prepared(f, t, options), kept(t), runs, seed)


def _in_python(f: Evaluator, t: Node, runs: int, seed: int | None) -> Array:
    """What a function reads cannot be foreseen, so its first runs show whether all will fit."""
    share, saved = MAX_READS / max(runs, 1), 0.0  # saved: what the runs so far have left unused
    # functools' cache would keep the nodes of every run alive.
    forget = getattr(f.func if isinstance(f, partial) else f, "cache_clear", None)
    costs = np.empty(runs, np.int64)
    with seeded(f, seed, notice_own=False) as dealt, Progress("Simulating", runs, "runs") as bar:
        for index in range(runs):
            watch = Watch(t, dealt.shuffle, max_reads=saved + UNLUCKY * share)
            watch.evaluate(f)
            dealt.check_repeatable()
            costs[index] = len(watch.reads)
            if costs[0] and not costs[index]:  # a table of positions makes all later runs free
                refuse_old_answer(f, position_of(t))
            saved += share - len(watch.reads)
            if forget:
                forget()
            bar.advance()
    return costs


def _pays_to_store(t: Node, runs: int) -> bool:
    """A game must be unfolded in full for numpy, which pays only if the runs read more of it."""
    size = t._size()
    return size.exact or size.leaves < min(runs * likely_reads(t), MAX_UNFOLDED_LEAVES)


def _in_batches(batch: Batch, size: int, runs: int) -> Array:
    costs = np.empty(runs, np.int64)
    with Progress("Simulating", runs, "runs") as bar:
        for start in range(0, runs, size):
            count = min(size, runs - start)
            costs[start : start + count] = batch(count)
            bar.advance(count)
    return costs


def _vectorised(t: Node, runs: int, rng: "np.random.Generator") -> tuple[Batch, int]:
    """The fastest method for this tree, and a batch size that stays in the processor's cache."""
    if isinstance(t, HardNode):
        within(
            t._size().leaves ** 0.5,
            MAX_SIMULATED_WIDTH,
            "for d**k, so that counts fit 64 bits",
            "lower k",
        )
        return _by_kind(t, rng), max(1, BATCH_COUNTS // t._d)
    arrays = binary_arrays(t)
    size = int((arrays.degree == 0).sum())
    within(
        runs * size**HARD_EXPONENT,
        MAX_SIMULATED_READS,
        "simulated leaf reads",
        "ask for fewer runs",
    )
    if 1 < size == 2 ** (len(arrays.levels) - 2) and (arrays.degree[: size - 1] == 2).all():
        return _by_bit(arrays, rng), max(16, BATCH_BITS // max(size, 1024))
    return _by_node(arrays, rng), max(1, int(BATCH_NODES / size**OPEN_NODES_EXPONENT))


def _by_kind(t: HardNode, rng: "np.random.Generator") -> Batch:
    """A hard input: count the open nodes of each kind, and flip their coins together."""
    d = t._d

    def batch(runs: int) -> Array:
        decided = np.full(runs, t._decided, np.int64)
        undecided = 1 - decided
        for _ in range(t._height):
            # How many nodes meet their deciding child first, second, and so on.
            places = rng.multinomial(decided, np.full(d, 1 / d))
            undecided, decided = decided, d * undecided + places @ np.arange(d)
        return np.asarray(undecided + decided)

    return batch


def _leaves_read(
    opened: Array, degree: Array, deciding: Array, rng: "np.random.Generator"
) -> Array:
    """The lowest level, where most of the work is: nodes of one kind flip their coins together.

    `opened[run, kind]` nodes each have `degree[kind]` leaves, of which `deciding[kind]` decide.
    """
    reads = np.zeros(len(opened), np.int64)
    for place in range(degree.max()):
        opened = opened * (place < degree)
        reads += opened.sum(axis=1)
        chance_to_stop = deciding / np.maximum(degree - place, np.maximum(deciding, 1))
        opened = opened - rng.binomial(opened, chance_to_stop)
    return reads


def _by_bit(arrays: TreeArrays, rng: "np.random.Generator") -> Batch:
    """A full binary tree: a run's open nodes on a level are bits, 64 to a machine word.

    Each level lists all left children and then all right ones, so that bits never interleave.
    """

    def packed(bits: Array) -> Array:
        return np.packbits(np.pad(bits, (0, -len(bits) % 64)), bitorder="little").view("<u8")

    def count(bits: Array) -> Array:
        return np.asarray(np.bitwise_count(bits).sum(axis=0, dtype=np.int32))

    levels, nodes = [], np.zeros(1, np.int32)
    while arrays.degree[nodes[0]]:
        left, right = arrays.first[nodes], arrays.first[nodes] + 1
        passes = [packed(arrays.values[side] != arrays.is_max[nodes]) for side in (left, right)]
        levels.append((len(nodes), passes[0][:, None], passes[1][:, None]))
        nodes = np.concatenate([left, right])
    _, left, right = levels.pop()
    none_decides, one_decides = left & right, left ^ right

    def batch(runs: int) -> Array:
        # Fresh memory costs more than the arithmetic, so each level overwrites the one above.
        opened, spare = np.empty((2, max(2, len(one_decides)), runs), np.uint64)
        opened[0], opened[1] = 1, 0
        for width, left_passes, right_passes in levels:
            words = len(left_passes)
            left, right = opened[:words], opened[words : 2 * words]
            left_first = rng.bit_generator.random_raw(left.shape)
            # A child is read if it comes first, or if its sibling does not decide.
            np.invert(left_first, out=right)
            right |= left_passes
            right &= left
            left_first |= right_passes
            left &= left_first
            if width < 64:  # both halves still fit one word
                left |= right << np.uint64(width)
                right[:] = 0
        # Each node of the lowest level reads a leaf, and a second one unless that has decided.
        unlucky = rng.binomial(count(np.bitwise_and(opened, one_decides, out=spare)), 0.5)
        hopeless = count(np.bitwise_and(opened, none_decides, out=spare))
        return np.asarray(count(opened) + unlucky + hopeless)

    return batch


def _by_node(arrays: TreeArrays, rng: "np.random.Generator") -> Batch:
    """Any shape: list the open nodes of all runs, and give each child a random arrival time."""
    degree, first = arrays.degree, arrays.first
    decides = np.pad(arrays.values[1:] == np.repeat(arrays.is_max, degree), (1, 0))
    never = np.where(decides, np.uint64(0), ~np.uint64(0))  # out of the race to be the decider

    def among_children(flags: Array) -> Array:
        return np.diff(np.pad(np.cumsum(flags, dtype=np.int32), (1, 0))[first])

    # A twig has only leaves below it. Its kind says how many, and how many decide.
    twig = (among_children(degree > 0) == 0) & (degree < WIDE)
    codes = np.maximum(degree, 1) * WIDE + among_children(decides)
    kinds = np.flatnonzero(np.bincount(codes[twig]))
    kind = np.where(twig, np.searchsorted(kinds, codes), len(kinds)).astype(np.uint8)

    def batch(runs: int) -> Array:
        opened = np.zeros(runs * (len(kinds) + 1), np.int64)
        nodes, row = np.zeros(runs, np.intp), np.arange(0, len(opened), len(kinds) + 1)
        while True:
            found = kind[nodes]
            opened += np.bincount(row + found, minlength=len(opened))
            inner = np.flatnonzero(found == len(kinds))
            if not len(inner):
                return _leaves_read(opened.reshape(runs, -1)[:, :-1], *divmod(kinds, WIDE), rng)
            nodes, row = nodes[inner], row[inner]
            degrees, below = degree[nodes], []
            for d in np.flatnonzero(np.bincount(degrees)):
                alike = degrees == d
                children = first[nodes[alike]] + np.arange(d)[:, None]
                arrival = rng.bit_generator.random_raw(children.shape)
                read = np.flatnonzero(arrival <= (arrival | never[children]).min(axis=0))
                below.append((children.ravel()[read], np.tile(row[alike], d)[read]))
            nodes, row = map(np.concatenate, zip(*below, strict=True))

    return batch
