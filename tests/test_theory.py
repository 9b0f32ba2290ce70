"""What lessons 7 to 12 claim, against answers that are found in another way."""

import random
import re
import subprocess
import sys
from fractions import Fraction
from functools import partial
from itertools import permutations, product
from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st
from project import ROOT

import gtlib as gt
from gtlib.costs.decision_trees import Question, all_decision_trees
from gtlib.views.figures.nothing_better import mean_bills
from gtlib.views.widgets.majority import Plan
from tools import lesson_code

trees = st.recursive(st.integers(-3, 3), lambda below: st.lists(below, min_size=1, max_size=3))
ends = st.sampled_from([-inf, *range(-3, 4), inf])


taught = partial(lesson_code.taught, answers=True)


def minimax(nested, highest):
    if not isinstance(nested, list):
        return nested
    return (max if highest else min)(minimax(child, not highest) for child in nested)


def test_the_decision_trees_are_right_and_all_there():
    every = all_decision_trees()
    # By symmetry, start with one of 4 leaves. After a 1 there are 8 ways on, and after a 0, 10.
    assert len(set(every)) == len(every) == 4 * 8 * 10
    for algorithm, (a, b, c, d) in product(every, product((0, 1), repeat=4)):
        while isinstance(algorithm, Question):
            algorithm = algorithm.if_1 if (a, b, c, d)[algorithm.leaf] else algorithm.if_0
        assert algorithm == ((a or b) and (c or d))


@given(trees, st.booleans(), ends, ends)
def test_plain_alpha_beta_keeps_its_promises_and_reads_as_the_library(nested, highest, one, other):
    alpha, beta = (-inf, inf) if one == other else sorted((one, other))
    t, value = gt.tree(nested, root="MAX" if highest else "MIN"), minimax(nested, highest)
    done = gt.run(taught(8).alpha_beta, t, alpha=alpha, beta=beta)
    assert done.value >= beta or value <= done.value
    assert done.value <= alpha or value >= done.value
    assert done.reads == gt.run(gt.alpha_beta, t, alpha=alpha, beta=beta).reads


@pytest.mark.parametrize(("d", "height"), [(2, 3), (2, 6), (3, 4), (4, 3)])
def test_two_strategies_share_one_leaf_and_the_best_order_reads_no_more(d, height):
    dice = random.Random(height)
    t = gt.uniform_tree([dice.randrange(4) for _ in range(d**height)], d=d, root="MAX")
    ours, theirs = (set(taught(8).strategy(t, player)) for player in ("MAX", "MIN"))
    assert len(ours & theirs) == 1
    formula = d ** -(-height // 2) + d ** (height // 2) - 1
    assert len(ours | theirs) == formula == gt.run(gt.alpha_beta, t, order="best").cost


@pytest.mark.parametrize("heaps", [(1, 2), (3, 1), (1, 2, 2), (1, 1, 3)])
@pytest.mark.parametrize("player", ["MAX", "MIN"])
def test_the_move_chooser_wins_at_nim_for_either_player(heaps, player):
    position = taught(9).Nim(heaps, player)
    a, b, c = (*position.play(taught(9).choose_move(position, None)).heaps, 0)[:3]
    assert a ^ b ^ c == 0


@pytest.mark.parametrize("name", ["short_circuit", "minimax", "mine"])
def test_the_widgets_bills_are_those_of_the_real_new_algorithm(name):
    f = getattr(taught(10), name, None) or getattr(gt, name)
    widget = gt.copy_and_dummy(f)
    for v, y, z in product((0, 1), repeat=3):
        widget.bits = {(0,): v, (1, 0): y, (1, 1): z}
        old, new = map(sum, zip(widget.bills(0), widget.bills(1), strict=True))
        outside = sum(
            route[0] for copy in (0, 1) for route in gt.run(f, widget.invented(v, copy)).reads
        )
        t = gt.tree([v, [y, z]], root="MIN")
        reads_of_v = 2 * gt.expected_cost(taught(10).shrunk(f), t) - outside
        assert old >= new == reads_of_v * (Fraction(3, 2) if v else 2)


def test_the_bills_of_step_4_are_those_that_the_lesson_works_by_hand():
    assert mean_bills(taught(10).mine) == (3.25, 3.5, 2.75)
    assert mean_bills(gt.short_circuit) == (2.75, 2.75, 2.75)


def test_a_wrong_algorithm_is_called_wrong_beside_the_dummy():
    assert "That is wrong" in gt.copy_and_dummy(lambda u: False).message


@pytest.mark.parametrize(("budget", "error"), [(0, 1 / 2), (2, 3 / 8), (3, 1 / 8), (4, 0)])
def test_a_budget_is_kept_and_half_of_the_long_runs_are_wrong(budget, error):
    f, t = taught(11).with_budget, gt.uniform_tree("0110", root="MIN")
    runs = [gt.run(f, t, seed=seed, budget=budget) for seed in range(400)]
    assert max(done.cost for done in runs) == budget
    assert sum(not done.value for done in runs) / len(runs) == pytest.approx(error, abs=0.07)


@pytest.mark.parametrize(
    ("name", "parts"), [("left_to_right", 576), ("one_hint", 573), ("two_hints", 571)]
)
def test_a_plans_price_is_its_mean_over_every_shuffle(name, parts):
    plan, costs = getattr(taught(12), name), []
    for groups in permutations(["110", "101", "100"]):
        for shuffled in product(*(sorted(set(permutations(group))) for group in groups)):
            t = gt.uniform_tree([int(bit) for group in shuffled for bit in group], d=3, root="MAJ")
            costs.append(gt.run(plan, t).cost)
    assert gt.price_majority(plan).worst == Fraction(sum(costs), len(costs)) == Fraction(parts, 81)


def test_a_wrong_plan_and_a_plan_with_coins_get_no_price():
    plan = taught(12).left_to_right
    with pytest.raises(gt.EvaluatorError, match=r"returns False on MAJ\(.*which is worth 1"):
        gt.price_majority(lambda u: plan(u.children[0]))
    for with_coins in (taught(12).majority, lambda u: random.random() < 2 and plan(u)):
        with pytest.raises(gt.EvaluatorError, match="flips coins"):
            gt.price_majority(with_coins)


def test_a_few_rules_reach_the_best_plan():
    plan = Plan()
    for situation, group in [
        (((1,), (), ()), 1),
        (((1,), (0,), ()), 2),
        (((1, 1), (0,), ()), 2),
    ]:
        plan.prefer(situation, group)
    assert gt.price_majority(plan.evaluate).worst == Fraction(571, 81)


def test_students_and_the_docs_have_the_same_table_of_what_is_known():
    text = (ROOT / "docs/sources.md").read_text(encoding="utf-8")
    table = re.search(r"\| Lesson \|.*?\n\n", text, re.S)[0]
    assert table in "\n".join(lesson_code.cells(7, "markdown"))
    assert {int(n) for n in re.findall(r"^\| (\d+) \|", table, re.M)} == set(range(16))


def test_widgets_without_a_chart_do_not_load_matplotlib():
    code = (
        "import sys, gtlib as gt; gt.reweight_matrix(); gt.shrink_tree(); gt.hunt_majority();"
        "gt.copy_and_dummy(gt.randomized); assert 'matplotlib' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True, cwd=ROOT)
