"""Putting an evaluator on trial: is it right, and does it short-circuit?"""

import ast
import inspect
import random
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from gtlib.errors import GameTreeError
from gtlib.support.limits import MAX_TRIED_LEAVES, within
from gtlib.support.progress import Progress
from gtlib.trees.derived import inner_nodes, leaves
from gtlib.trees.facts import gate_of, gates_in, size_of
from gtlib.trees.gates import GATES, MAJ, MAX, MIN, NAND, NOR, Gate, gate_named
from gtlib.trees.generators import all_bit_inputs, hard_tree, random_tree
from gtlib.trees.node import OPPONENT, Node
from gtlib.trees.reading.nested import arrays_of
from gtlib.trees.reading.sources import tree, uniform_tree
from gtlib.trees.stored import StoredNode
from gtlib.watching.bounds import replayed
from gtlib.watching.runs import route_of
from gtlib.watching.searches import Evaluator, check_evaluator, name_of, plain, value
from gtlib.watching.tracing import Trace, described

# Every 0/1 input is tried on these shapes. A majority is taken of three.
SHAPES = ("0", "[0,0]", "[0,[0,0]]", "[[0,0],0]", "[0,0,0]", "[[0,0],[0,0]]", "[[0,0,0],[0,0]]")
MAJORITY_SHAPES = ("0", "[0,0,0]", "[[0,0,0],0,0]", "[0,[0,0,0],0]", "[0,0,[0,0,0]]")
SAMPLES = 12  # of each larger kind of input
SEEDS = 4  # runs on each tree, if the evaluator flips coins
FULLY_TRIED_LEAVES = 9  # a given shape with more leaves is tried on a sample of its inputs
SHAPE_SAMPLES = 200
ORDER_RUNS = 12  # so many runs that all read alike show that the coins are not used


@dataclass(frozen=True)
class Exhibit:
    """A run that shows a fault, and can be replayed."""

    tree: Node
    seed: int
    explanation: str


@dataclass
class Verdict:
    gates: Gate | Node  # what it was tried on. MIN stands for AND and OR, under either root.
    trees: int = 0
    wrong: Exhibit | None = None
    wasteful: Exhibit | None = None
    ignores_its_coins: bool = False


class _Trial(Trace):
    """These trees are small, so an endless loop can be called sooner."""

    max_idle_looks = 10**6
    max_idle_lines = 10**5


def _sampled_inputs(shape: Node, count: int) -> Iterator[Node]:
    """Each with a bias of its own, so that both values of the root come up."""
    arrays, size, dice = arrays_of(shape), int(size_of(shape).leaves), random.Random(0)
    for _ in range(count):
        bias = dice.uniform(0.2, 0.8)
        yield StoredNode(arrays.with_leaves([int(dice.random() < bias) for _ in range(size)]))


@cache
def _trees_of_gate(gate: Gate) -> list[Node]:
    """Smallest first."""
    roots = dict.fromkeys((gate.name, gate.below.name))
    shapes = MAJORITY_SHAPES if gate is MAJ else SHAPES
    trees = [t for shape in shapes for root in roots for t in all_bit_inputs(tree(shape, root))]
    if gate is MIN:
        dice = random.Random(0)
        for k, d, root in ((1, 3, "MIN"), (1, 3, "MAX"), (2, 2, "MIN"), (2, 2, "MAX")):
            for seed in dice.sample(range(10**6), SAMPLES // 2):
                trees += hard_tree(k, d, root, seed % 2, seed), random_tree(k, d, root, seed=seed)
        trees.append(hard_tree(3, seed=0))
    else:
        for d, height in ((3, 2), (3, 3) if gate is MAJ else (2, 4)):
            trees += _sampled_inputs(uniform_tree([0] * d**height, d, gate.name), 2 * SAMPLES)
    return sorted(trees, key=lambda t: size_of(t).leaves)


def _trial_trees(gates: Gate | Node) -> list[Node]:
    if isinstance(gates, Gate):
        return _trees_of_gate(gates)
    if size_of(gates).leaves <= FULLY_TRIED_LEAVES:
        return list(all_bit_inputs(gates))
    return list(_sampled_inputs(gates, SHAPE_SAMPLES))


def _checked_gates(gates: str | Node) -> Gate | Node:
    if not isinstance(gates, str | Node):
        raise GameTreeError('After the evaluator comes a gate\'s name, such as "MAJ", or a tree.')
    names = gates_in(gates) if isinstance(gates, Node) else [gate_named(gates).name]
    for name in names:
        if GATES[name].on_bits is None:
            raise GameTreeError(
                f"A report is about gates of 0s and 1s, and {name} is none; "
                "compare with gt.value(t), or watch a run with gt.step."
            )
    if isinstance(gates, Node):
        within(size_of(gates).leaves, MAX_TRIED_LEAVES, "leaves in a report", "use a smaller tree")
        return gates
    return MIN if gate_named(gates) is MAX else gate_named(gates)


def _runs(f: Evaluator, t: Node) -> Iterator[tuple[int, Trace]]:
    for seed in range(SEEDS):
        trace = _Trial(f, t, seed)
        yield seed, trace
        if not trace.used_coins:
            return


def _gives(trace: Trace, expected: object) -> bool:
    return trace.error is None and bool(trace.value == expected)


def _right_on(f: Evaluator, trees: Iterable[Node]) -> bool:
    return all(_gives(trace, value(t)) for t in trees for _, trace in _runs(f, t))


def _is_binary(t: Node) -> bool:
    return all(len(u.children) == 2 for u in inner_nodes(t))


def _syntax(f: Evaluator) -> Iterator[ast.AST]:
    try:
        yield from ast.walk(ast.parse(textwrap.dedent(inspect.getsource(plain(f)))))
    except (OSError, TypeError, SyntaxError):
        return  # no source to read; the verdict then goes by behaviour alone


def _why_wasteful(f: Evaluator, t: Node) -> str:
    nodes = list(_syntax(f))
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    fact = f"On {t!r} it reads on below a node that is already decided."
    if names & {"any", "all"} and any(isinstance(node, ast.ListComp) for node in nodes):
        return (
            f"{fact} A list, as in any([...]) or all([...]), evaluates every child before any or "
            "all looks at the first: use a generator, with round brackets."
        )
    gate = gate_of(t)
    gates = dict.fromkeys((gate, gate.below))
    rules = [f"{g.decider} under {g.op}" for g in gates if g.decider is not None]
    if not rules:
        return f"{fact} Stop as soon as the other children cannot change the node's value."
    return f"{fact} Stop at the first child worth {', or '.join(rules)}."


def _swaps_and_with_or(f: Evaluator) -> bool:
    pairs = (t for t in _trees_of_gate(MIN) if size_of(t).leaves == 2)
    return all(_gives(_Trial(f, t, 0), value(tree(leaves(t), OPPONENT[t.player]))) for t in pairs)


def _why_wrong(f: Evaluator, t: Node, trace: Trace, trees: Sequence[Node]) -> str:
    if trace.error is not None:
        fact = described(trace.error)
    else:
        fact = f"It returns {trace.value}, but the tree is worth {value(t)}."
        if any(event.kind == "return" and event.detail is None for event in trace.events):
            return f"{fact} One of its calls returns None: look for a missing return."
        if gates_in(t) <= set(OPPONENT) and _swaps_and_with_or(f):
            return f"{fact} AND and OR are swapped: MIN is AND, with all, and MAX is OR, with any."
    binary = [u for u in trees if _is_binary(u) and not u.leaf]
    if binary and not _is_binary(t) and _right_on(f, binary):
        return (
            f"{fact} It fails only where a node has three children, and is right on all the trees "
            "tried whose nodes have two: loop over all of u.children."
        )
    return fact


def _ignores_its_coins(f: Evaluator, trees: Sequence[Node]) -> bool:
    """Whether it draws random numbers, and yet reads the same leaves in the same order."""
    for t in trees[-3:]:
        traces = [_Trial(f, t, seed) for seed in range(ORDER_RUNS)]
        orders = {tuple(map(route_of, trace.reads)) for trace in traces}
        if len(orders) > 1 or not traces[0].used_coins:
            return False
    return True


def _try(f: Evaluator, gates: Gate | Node) -> Verdict:
    verdict, trees = Verdict(gates), _trial_trees(gates)
    with Progress(f"Trying {name_of(f)}", len(trees), "trees") as bar:
        for t in trees:
            verdict.trees += 1
            for seed, trace in _runs(f, t):
                if not _gives(trace, value(t)):
                    verdict.wrong = Exhibit(t, seed, _why_wrong(f, t, trace, trees))
                    return verdict
                if verdict.wasteful is None and replayed(t, map(route_of, trace.reads))[1]:
                    verdict.wasteful = Exhibit(t, seed, _why_wasteful(f, t))
            bar.advance()
    verdict.ignores_its_coins = _ignores_its_coins(f, trees)
    return verdict


def try_evaluator(f: Evaluator, gates: str | Node | None = None) -> Verdict:
    """On a gate's trees, or on a tree's shape. By default on AND and OR, or the gate that fits."""
    check_evaluator(f, {})
    if gates is not None:
        return _try(f, _checked_gates(gates))
    verdict = _try(f, MIN)
    if verdict.wrong:
        for gate in (NAND, NOR, MAJ):
            trees = _trees_of_gate(gate)
            # A NAND or NOR that expects two children is still meant for that gate.
            if _right_on(f, trees if gate is MAJ else filter(_is_binary, trees)):
                return _try(f, gate)
    return verdict
