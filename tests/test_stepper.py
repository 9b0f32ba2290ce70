"""What the stepper says and shows. tests/test_widgets.py clicks it in a browser."""

import json
import re
from fractions import Fraction
from math import inf

import pytest
import students
from hypothesis import given, settings
from oracles import number_trees, roots
from PIL import Image

import gtlib as gt
from gtlib.views.playback.film import Film
from gtlib.views.playback.story import Story

HOSTILE = "</script><b>&$"
TEXTBOOK = gt.tree([[3, 12, 8], [2, 4, 6]], "MAX")
ENDGAME = gt.game_tree(gt.TicTacToe("XO./XO./..."))


def sentences(f, t, seed=0):
    return [step.sentence for step in Story(f, t, seed).steps]


def last_marks(f, t, seed=0):
    return {route: mark for s in Story(f, t, seed).steps for route, mark in s.changes.items()}


def test_a_run_is_told_step_by_step():
    assert sentences(gt.short_circuit, gt.uniform_tree("0011", root="MIN"))[1:] == [
        "Look at the root, a MIN node: one child worth 0 decides it.",
        "Go to the left child, a MAX node: one child worth 1 decides it.",
        "Read the left leaf: it says 0.",
        "Read the right leaf: it says 0.",
        "No child is worth 1, so this MAX node is worth 0. short_circuit returns 0.",
        "A child worth 0 makes this MIN node worth 0, so its other child is skipped. "
        "short_circuit returns 0.",
        "short_circuit returns 0 after reading 2 leaves. That is the true value.",
    ]


@pytest.mark.parametrize("f", [gt.randomized, students.jumping, students.OWN_COINS["random"]])
def test_the_stepper_shows_the_run_that_the_seed_gives(f):
    t = gt.hard_tree(3, seed=1)
    reads = [s.route for s in Story(f, t, 7).steps if s.event and s.event.kind == "read"]
    assert reads == gt.run(f, t, 7).reads


def marked_lines(f, t):
    pane = Film([f], t, 1).panes[0]
    steps = pane.data(False)["steps"][1:-1]
    return {step["sentence"]: pane.listing.lines[step["line"]].strip() for step in steps}


def test_the_marked_line_is_the_evaluators_own():
    lines = marked_lines(gt.randomized, gt.hard_tree(1, seed=1))
    marked = {sentence.split()[0]: line for sentence, line in lines.items()}
    assert marked["The"] == "order = random_order(u.children)"
    assert marked["Read"] == "return u.win"


def test_alpha_and_beta_change_in_the_step_that_changes_them():
    lines = marked_lines(gt.alpha_beta, TEXTBOOK)
    assert lines["At this MIN node, β falls from ∞ to 2."] == "beta = min(beta, value)"
    assert lines["At this MAX node, α rises from −∞ to 3."] == "alpha = max(alpha, value)"
    notes = {}
    for step in Story(gt.alpha_beta, TEXTBOOK, 0).steps:
        for route, mark in step.changes.items():
            if mark.note != notes.get(route, ""):
                assert (route, step.event.kind) in {(step.route, "enter"), (step.route, "window")}
            notes[route] = mark.note
    assert last_marks(gt.alpha_beta, TEXTBOOK)[1,] == ("done", "≤2", "α=3 β=2")


def test_helpers_are_listed_even_if_they_never_touch_the_tree():
    def larger(a, b):
        return max(a, b)

    def largest_leaf(u):
        return u.value if u.leaf else larger(*map(largest_leaf, u.children))

    listing = Film([largest_leaf], gt.tree([1, 2], "MAX"), 0).panes[0].listing
    assert [line for line in listing.lines if "def" in line] == [
        "def largest_leaf(u):",
        "def larger(a, b):",
    ]


@settings(max_examples=60)
@given(number_trees, roots)
def test_no_mark_ever_claims_more_than_is_true(shape, root):
    t = gt.tree(shape, root)
    for step in Story(gt.alpha_beta, t, None).steps:
        for route, mark in step.changes.items():
            u = t
            for index in route:
                u = u.children[index]
            if mark.value:
                text = mark.value.replace("−", "-")
                span = {"≤": f"-inf…{text[1:]}", "≥": f"{text[1:]}…inf"}.get(text[0], text)
                ends = span.split("…")
                assert float(ends[0]) <= gt.minimax(u) <= float(ends[-1])


@settings(max_examples=60)
@given(number_trees, roots)
def test_no_right_search_is_called_wrong(shape, root):
    for f in (gt.minimax, gt.alpha_beta, students.fail_hard, students.negamax):
        told = sentences(f, gt.tree(shape, root))
        assert "That is the true value" in told[-1]
        assert "wrong" not in " ".join(told)


@pytest.mark.parametrize(
    ("f", "text", "sentence"),
    [
        (students.nand, "nand(1, nand(0, 1))", "A child worth 0 makes this NAND node worth 1"),
        (students.nor, "nor(nor(0, 0), 0)", "No child is worth 1, so this NOR node is worth 1"),
        (students.majority, "maj(1, 1, 1)", "have: it is worth 1, so its other child is skipped"),
        (students.expectimax, "max(chance(1/3: 1, 2/3: 9), 5)", "it is worth 19/3"),
        (students.expectimax, "chance(0.1: 1, 0.2: 1, 0.7: 0)", "(probability"),
    ],
)
def test_each_gate_has_its_own_sentences(f, text, sentence):
    told = sentences(f, gt.tree(text))
    assert sentence in " ".join(told)
    assert told[-1].endswith("That is the true value.")
    assert "wrong" not in " ".join(told)


def test_a_mean_that_is_really_off_is_wrong():
    def unweighted(u):
        return u.value if u.leaf else Fraction(sum(map(unweighted, u.children)), len(u.children))

    told = sentences(unweighted, gt.tree("chance(1/3: 3, 2/3: 9)"))
    assert told[-1].endswith("returns 6 after reading 2 leaves, but the true value is 7.")


def test_a_cut_chance_node_shows_a_bound_and_the_root_a_value():
    def pruning(u, alpha=-inf, beta=inf):
        """It knows that no leaf is above 10."""
        if u.leaf:
            return u.value
        if u.player == "MAX":
            for child in u.children:
                alpha = max(alpha, pruning(child, alpha, beta))
            return alpha
        best_case = 10
        for p, child in zip(u.probabilities, u.children, strict=True):
            best_case -= p * (10 - pruning(child))
            if best_case <= alpha:
                break
        return best_case

    t = gt.tree("max(chance(8, 6), chance(1, 9))")
    marks = last_marks(pruning, t)
    assert [marks[route].value for route in ((), (0,), (1,))] == ["7", "7", "≤11/2"]
    assert "That is the true value" in sentences(pruning, t)[-1]


def test_a_missing_return_shows_none_where_it_happens():
    t = gt.uniform_tree("1011", root="MIN")
    marks = last_marks(students.forgets_a_return, t)
    assert (marks[0,][:2], marks[()][:2]) == (("wrong", "None"), ("done", "0"))
    assert sentences(students.forgets_a_return, t)[-1].endswith("The true value is 1.")


def test_only_the_first_wrong_return_is_marked():
    marks = last_marks(students.swapped, gt.uniform_tree("1010", root="MIN"))
    assert [route for route, mark in marks.items() if mark.state == "wrong"] == [(0,)]
    assert marks[1,].value == "0"


def test_a_wrong_return_is_marked_even_if_the_answer_is_right_by_luck():
    marks = last_marks(students.hasty, gt.uniform_tree("0100", root="MIN"))
    assert marks[0,][:2] == ("wrong", "0")


def test_a_failing_run_keeps_its_steps_and_names_its_line():
    def crashes(u):
        return u.children[0].children[0].win / 0

    *_, read, last = sentences(crashes, gt.uniform_tree("1111", root="MIN"))
    assert read.startswith("Read the left leaf")
    assert "ZeroDivisionError" in last
    assert "(in crashes: return u.children[0].children[0].win / 0)" in last


def test_a_sampling_search_grows_its_tree_and_gives_an_estimate():
    story = Story(students.sampling, ENDGAME, 1)
    at_root = [s.changes[()].note for s in story.steps if s.route == () and "notes" in s.sentence]
    assert at_root == [str(visits) for visits in range(1, 21)]
    assert any(step.sentence.startswith("Come back to") for step in story.steps)
    assert re.search("returns the estimate .* The true value is 1.$", story.steps[-1].sentence)
    assert story.steps[0].changes[0,].state == "skipped"
    assert not any(mark.value for step in story.steps for mark in step.changes.values())
    assert len(Film([students.sampling], ENDGAME, 1).panes[0].scenes) == 1


def test_a_search_may_sample_a_game_that_is_too_large_to_solve():
    stepper = gt.step(students.sampling, gt.game_tree(gt.ConnectFour()), 1, controls=False)
    assert "The true value is not known" in repr(stepper)


@pytest.mark.parametrize(
    "t", [gt.game_tree(gt.TicTacToe("XOXO.X..O")), gt.tree([[3, 9], [2, -100]], "MAX")]
)
def test_the_first_step_does_not_show_what_the_run_will_skip_or_find(t):
    def outlines(pane):
        return {spot.path: pane.layout.places[spot].room.outline for spot in pane.scenes[0]}

    pruned, full = Film([gt.alpha_beta, gt.minimax], t, 1).panes
    assert pruned.steps[-1].reads < full.steps[-1].reads
    assert outlines(pruned).keys() == outlines(full).keys()
    for pane in (pruned, full):
        assert len({outlines(pane)[index,] for index in range(len(t.children))}) == 1


def test_a_hit_in_a_table_is_no_fault():
    table = {}

    def remembering(u):
        if u.leaf:
            return u.value
        if u.position in table:
            gt.note(u, "table")
        else:
            table[u.position] = (max if u.player == "MAX" else min)(map(remembering, u.children))
        return table[u.position]

    told = sentences(remembering, ENDGAME)
    hit = next(i for i, sentence in enumerate(told) if "“table”" in sentence)
    assert told[hit + 1].startswith("Nothing below this")
    assert "wrong" not in " ".join(told)
    assert told[-1].endswith("That is the true value.")


@pytest.mark.parametrize(
    "t",
    [gt.hard_tree(4, seed=1), gt.hard_tree(2, 5, seed=1), gt.game_tree(gt.TicTacToe("X...O..X."))],
    ids=["256", "625", "game"],
)
def test_a_folded_tree_stays_legible_and_always_shows_the_current_node(t):
    pane = Film([gt.alpha_beta], t, 1).panes[0]
    data = pane.data(False)
    assert pane.layout.width < 1100
    for step in data["steps"][1:-1]:
        assert f"data-node='{step['current']}'" in data["scenes"][step["scene"]]


def test_names_and_notes_stay_text():
    def noting(u):
        gt.note(u, HOSTILE)
        return gt.minimax(u)

    markup = Film([noting], gt.tree({HOSTILE: {"a\x00": 1, "b": 2}, "c": 0}, "MAX"), 0).markup(True)
    assert markup.count("</script>") == 1
    assert HOSTILE in str(json.loads(re.search(r"json'>(.*)</script>", markup)[1])[0]["steps"])


@pytest.mark.parametrize("controls", [True, False])
def test_every_stepper_opens_and_saves_at_any_step(tmp_path, controls):
    stepper = gt.step(gt.alpha_beta, TEXTBOOK, controls=controls, step=3)
    assert repr(stepper).endswith("Read leaf 1 of 3: it says 3.")
    for step, count in ((None, "1 of 6"), (0, "0 of 6"), (-1, "4 of 6")):
        stepper.save(tmp_path / "a.svg", step=step)
        assert count in (tmp_path / "a.svg").read_text(encoding="utf-8")
    with pytest.raises(gt.GameTreeError, match="whole number"):
        stepper.save(tmp_path / "a.svg", step="last")


def test_a_run_saves_as_an_animation(tmp_path):
    t = gt.tree([0, 1], "MIN")
    gt.step([gt.short_circuit, gt.minimax], t).save(tmp_path / "run.gif")
    with Image.open(tmp_path / "run.gif") as animation:
        assert animation.n_frames == len(sentences(gt.minimax, t))


def test_the_menus_agree_with_the_tree():
    stepper = gt.step(gt.short_circuit, gt.hard_tree(2, seed=1))
    k, kind = stepper.controls["k"], stepper.controls["Input"]
    k.value = 4
    assert (kind.value, len(gt.leaves(stepper.tree))) == ("hard, worth 1", 256)
    kind.value = "as given"
    assert k.value == 2
    kind.value = "hard, worth 1"
    stepper.act(lambda: stepper.click("0.0.0.0"))
    assert kind.value == "flipped by you"
    kind.value = "random"
    assert "flipped by you" not in kind.options
    assert gt.step(gt.short_circuit, gt.hard_tree(1, 3)).controls["k"].value == "–"
    assert "Evaluator" not in gt.step(students.majority, gt.tree("maj(1, 0, 1)")).controls


@pytest.mark.parametrize("f", students.OWN_COINS.values(), ids=students.OWN_COINS)
def test_new_coins_work_for_a_functions_own_generator(f):
    stepper = gt.step(f, gt.hard_tree(3, seed=1), 1)
    before = stepper.shown.markup(False)
    assert not stepper.controls["New coins"].disabled
    stepper.controls["New coins"].click()
    assert stepper.shown.markup(False) != before


@pytest.mark.parametrize(
    ("text", "d", "advice"),
    [
        ("3 5 6 9", 0, "“a row of leaves”"),
        ("3 5 6", 2, "“brackets”"),
        ("[[3, 5], [6, 9]]", 2, "“brackets”"),
        ("maj(1, 0, 1)", 0, "only MIN and MAX"),
        ("# mine\nmin(max(1, 2), 3)", 0, "the Root menu follows"),
        ("(0 or 1) and 1", 0, "the Root menu follows"),
    ],
)
def test_the_paste_box_speaks_of_its_menus(text, d, advice):
    box = gt.paste_tree("[1, 2]", "MAX")
    box.controls["Written as"].value = d
    box.controls["Tree"].value = text
    assert advice in box.screen.message
    assert not re.search(r"gt\.|root=", box.screen.message)


@pytest.mark.parametrize("t", [gt.uniform_tree("0011", root="MIN"), gt.hard_tree(3, seed=1)])
def test_a_short_circuit_on_bits_is_told_as_a_proof(t):
    steps = Film([gt.short_circuit], t, None).panes[0].steps
    assert "decides" in steps[1].sentence
    assert "prove" not in steps[-1].sentence
