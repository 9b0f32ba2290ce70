"""The evaluators, and watching them."""

import copy
import random
from collections import Counter
from math import ceil

import numpy as np
import oracles
import pytest
import students
from hypothesis import given
from oracles import bit_trees, leaf_paths, number_trees, roots

import gtlib as gt


def places_read(f, t, **options):
    return [leaf_paths(t).index(path) for path in gt.run(f, t, **options).reads]


@given(bit_trees, roots)
def test_all_evaluators_agree_on_bits(shape, root):
    t = gt.tree(shape, root)
    for f in (gt.minimax, gt.short_circuit, gt.randomized, gt.alpha_beta, students.jumping):
        assert f(t) == gt.run(f, t).value == oracles.value(shape, root)
    assert gt.run(gt.alpha_beta, t, alpha=0, beta=1).reads == gt.run(gt.short_circuit, t).reads


@given(number_trees, roots)
def test_alpha_beta_is_minimax_on_ragged_trees(shape, root):
    t, value = gt.tree(shape, root), oracles.value(shape, root)
    for order in ("given", "random", "best", "worst"):
        assert gt.alpha_beta(t, True, order) == gt.alpha_beta(t, False, order) == value
    assert [gt.randomized(gt.at_least(t, v)) for v in (value, value + 0.5)] == [True, False]
    if not t.leaf:
        assert oracles.value(shape[gt.best_move(t)], oracles.other(root)) == value


@pytest.mark.parametrize(
    ("source", "ties", "value", "move", "reads"),
    [
        ([[3, 12, 8], [2, 4, 6], [14, 5, 2]], True, 3, 0, [0, 1, 2, 3, 6, 7, 8]),
        ([[1, 1], [5, 3], [4, 3, 2]], True, 3, 1, [0, 1, 2, 3, 4, 5]),
        ([[1, 1], [5, 3], [4, 3, 2]], False, 3, 1, [0, 1, 2, 3, 4, 5, 6]),
        ([[[3, 5], [6, 9]], [[1, 2], [0, -1]]], True, 5, 0, [0, 1, 2, 4, 5]),
    ],
)
def test_worked_cases(source, ties, value, move, reads):
    t = gt.tree(source, "MAX")
    assert (gt.alpha_beta(t, prune_ties=ties), gt.best_move(t)) == (value, move)
    assert places_read(gt.alpha_beta, t, prune_ties=ties) == reads


@pytest.mark.parametrize(("d", "height"), [(2, 5), (3, 4), (5, 3)])
def test_the_best_order_meets_knuth_and_moore(d, height):
    t = gt.uniform_tree(np.random.default_rng(0).permutation(d**height), d, "MAX")
    assert (
        gt.run(gt.alpha_beta, t, order="best").cost
        == d ** ceil(height / 2) + d ** (height // 2) - 1
    )


@pytest.mark.parametrize("d", [2, 3])
@pytest.mark.parametrize("root", ["MIN", "MAX"])
@pytest.mark.parametrize("value", [0, 1])
def test_a_hard_tree_has_its_value_and_no_second_deciding_child(d, root, value):
    def deciding_counts(u):
        if not u.leaf:
            yield sum(gt.minimax(child) == (u.player == "MAX") for child in u.children)
            for child in u.children:
                yield from deciding_counts(child)

    t = gt.hard_tree(2, d, root, value, seed=1)
    assert (gt.minimax(t), t.player, len(gt.leaves(t))) == (value, root, d**4)
    assert set(deciding_counts(t)) == {0, 1}
    assert gt.leaves(t) == oracles.flat(oracles.as_lists(t))


def test_seeds_repeat_and_leave_pythons_own_coins_alone():
    t, state = gt.random_tree(4, p=0.4, seed=1), random.getstate()
    assert gt.leaves(t) == gt.leaves(gt.random_tree(4, p=0.4, seed=1))
    for f in (gt.randomized, students.OWN_COINS["random"], students.OWN_COINS["np.random"]):
        assert gt.run(f, t, 5).reads == gt.run(f, t, 5).reads != gt.run(f, t, 6).reads
    assert random.getstate() == state


def test_random_order_is_uniform():
    t = gt.tree([1, 1, 1], "MIN")
    orders = Counter(tuple(gt.run(gt.randomized, t, seed).reads) for seed in range(1200))
    assert len(orders) == 6
    assert all(150 < count < 250 for count in orders.values())


def test_a_leaf_counts_once_and_printing_reads_nothing():
    def chatty(u):
        assert "0" not in repr(u).partition(" at ")[0]
        return students.reads_twice(u.children[0])

    assert gt.run(chatty, gt.uniform_tree("0100", root="MIN")).reads == [(0, 0), (0, 1)]


@pytest.mark.parametrize(
    ("f", "message"),
    [
        (lambda u: all(u.children), "neither true nor false"),
        (lambda u: max(u.children), "not a number"),
        (lambda u: any(c == 1 for c in u.children), "not a number"),
        (lambda u: u.win, "Only a leaf"),
        (lambda u: u.leaf(), "no parentheses"),
        (lambda u: u.left, "a node has only"),
        (lambda u: random.shuffle(u.children), "use random_order"),
        (lambda u: gt.random_order(u), r"random_order\(u.children\)"),
        (lambda u: (c for c in u.children), "return True, False or a number"),
        (students.no_return, "missing return"),
        (students.endless_recursion, "never ends"),
        (students.endless_loop, "never ends"),
    ],
)
def test_the_usual_slips_get_advice(f, message):
    with pytest.raises(gt.EvaluatorError, match=message):
        gt.run(f, gt.hard_tree(1))


def test_a_copied_node_is_still_watched():
    assert gt.run(lambda u: gt.minimax(copy.deepcopy(u)), gt.hard_tree(1)).cost == 4


def test_a_call_that_cannot_work_is_explained():
    with pytest.raises(gt.GameTreeError, match="prune_tie"):
        gt.run(gt.alpha_beta, gt.hard_tree(1), prune_tie=False)
    with pytest.raises(gt.GameTreeError, match="evaluator comes first"):
        gt.run(gt.hard_tree(1), gt.randomized)
