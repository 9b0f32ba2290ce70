"""From the bank to handouts, and what a handout's checks tell a student."""

import json
import linecache
import re
import subprocess
import sys
from datetime import UTC, datetime

import nbformat
import pytest
from browser import opened
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect
from project import ROOT

import gtlib as gt
from gtcourse.course import read_course
from gtcourse.homework.bank import BANK
from gtcourse.homework.judging import judge, passes_wrong
from gtcourse.homework.markers import SOLUTION
from gtcourse.homework.sets import format_1_sets, handouts, make_set, sets_of
from gtcourse.homework.trial import try_out
from gtlib.course.checks import student_of
from gtlib.course.keeping import keep_your_work

COURSE = read_course(ROOT)
SETS = {homework.name: homework for homework in sets_of(COURSE)}
OLD_SETS = {homework.name: homework for homework in format_1_sets(ROOT)}

# A lecturer's own problem. Text is Markdown, and a list holds code.
NIM = (
    "# Nim\n\nWrite `wins(heaps)`.",
    [
        "def wins(heaps):\n    ### BEGIN SOLUTION\n"
        "    return heaps[0] ^ heaps[1] > 0\n    ### END SOLUTION"
    ],
    "## Hints\n\n1. Try small heaps.\n2. Copy the other player.",
    "## Check",
    [
        "from gtlib.course.checks import expect_call, part\n"
        "@part('two heaps', points=1.5)\n"
        "def _(wins, case):\n"
        "    expect_call(wins, [case[0]], case[1], 'Who moves last?')"
    ],
    "## Cases",
    ["cases = {'two heaps': [(h, wins(h)) for h in [(1, 1), (1, 2)]]}"],
    "## Hidden cases",
    ["hidden = {'two heaps': [(h, wins(h)) for h in [(977, 977)]]}"],
    "## Wrong answer",
    ["def wins(heaps):\n    return True"],
)


def with_nim(root, old="", new="", **options):
    """A set of that problem alone, after a change to its text."""
    assert any(old in "".join(text) for text in NIM)
    cells = [
        (new_markdown_cell if isinstance(text, str) else new_code_cell)(
            "".join(text).replace(old, new)
        )
        for text in NIM
    ]
    (root / BANK).mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=cells), root / BANK / "nim.ipynb")
    return make_set(root, "set-7", "Heaps", ["nim"], "Spring", **options)


def run_cell(code, names):
    """Run code as a kernel does: its source can be found, and its last line is its output."""
    name = f"<cell {hash(code)}>"
    linecache.cache[name] = len(code), None, code.splitlines(keepends=True), name
    try:
        last = compile(code, name, "eval")
    except SyntaxError:
        last = compile(code, name, "exec")
    return eval(last, names)


def run_all(notebook, skip=(), **answers):
    """The variables, and what each cell showed."""
    names, outputs = {}, {}
    for cell in notebook.cells:
        if (
            cell.cell_type == "code"
            and not cell.id.endswith(skip)
            and "plt.subplots" not in cell.source
        ):
            outputs[cell.id] = repr(run_cell(answers.get(cell.id, cell.source), names))
    return names, outputs


def nim_says(root, answer):
    return run_all(with_nim(root).handout(), **{"nim-answer": answer})[1]["nim-check"]


@pytest.mark.parametrize("name", SETS)
def test_an_untouched_handout_runs_to_its_summary(name):
    nbformat.validate(SETS[name].handout())
    summary = run_all(SETS[name].handout())[1]["end-summary"]
    assert "| 0 of" in summary
    assert "not attempted" in summary
    assert not set(summary) & set("✓✗")


def test_a_solved_handout_shows_all_its_points():
    homework = next(iter(SETS.values()))
    summary = run_all(homework.solved("ada"), skip=("-check",))[1]["end-summary"]
    out_of = sum(problem.points for problem in homework.problems if not problem.written)
    assert f"{out_of:g} of {out_of:g} points" in summary


def test_the_stored_handouts_are_current():
    for name, data in handouts(COURSE).items():
        assert (ROOT / "notebooks" / name).read_bytes() == data, "run make notebooks"


def test_no_handout_and_no_file_of_the_package_holds_a_solution():
    shipped = "".join(
        path.read_text(encoding="utf-8") for path in (ROOT / "gtlib/course").rglob("*.py")
    )
    shipped += "".join(cell.source for each in SETS.values() for cell in each.handout().cells)
    for homework in (*SETS.values(), *OLD_SETS.values()):
        for problem in homework.problems:
            if problem.written:
                assert problem.model[:80] not in shipped
            for cell in problem.answer_cells:
                for region in SOLUTION.finditer(cell.source):
                    longest = max(region[2].splitlines(), key=len).strip()
                    assert len(longest) < 30 or longest not in shipped


def test_handouts_are_made_and_started_without_matplotlib():
    code = """
import sys
from gtcourse.course import this_course
from gtcourse.homework.sets import sets_of
for homework in sets_of(this_course()):
    names = {}
    for cell in homework.handout().cells:
        if cell.cell_type == "code" and cell.id.startswith("start"):
            exec(cell.source, names)
assert "matplotlib" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)


def test_a_lecturer_adds_a_problem_with_one_notebook(tmp_path, monkeypatch):
    due = datetime(2027, 2, 15, 23, 59, tzinfo=UTC)
    homework = with_nim(tmp_path, due=due, after="03-the-adversary")
    texts = {cell.id: cell.source for cell in homework.handout().cells}
    assert texts["start-title"].startswith("# Homework 7: Heaps")
    assert "1 problem and 1.5 points" in texts["start-title"]
    assert "Monday, 15 February 2027, 23:59 UTC" in texts["start-title"]
    assert texts["nim-text"].startswith("## 1. Nim (1.5 points)")
    assert re.findall("</?details>", texts["nim-hints"]) == ["<details>"] * 2 + ["</details>"] * 2
    assert not re.search(r"\^|977|return True", "".join(texts.values()))
    monkeypatch.chdir(tmp_path / BANK)
    assert "Nim is ready" in repr(try_out("nim"))


def test_hidden_cases_name_the_input_and_the_right_answer(tmp_path):
    (nim,) = with_nim(tmp_path).problems
    tests = json.loads(json.dumps(nim.tests("Spring")))
    assert "^" not in tests["source"]
    (result,) = judge(tests, {"wins": lambda heaps: heaps != (1, 1)})
    assert result["points"] == 0
    assert "((977, 977)) gives True, not False" in result["message"]
    (result,) = judge(tests, {"wins": lambda heaps: 1 / 0})
    assert re.search(r"ZeroDivision.*right answer is False.*\n.*\(1, 1\)", result["message"])


def test_a_check_that_was_tampered_with_lets_the_wrong_answer_pass(tmp_path, monkeypatch):
    tests = with_nim(tmp_path).problems[0].tests("Spring")
    assert not passes_wrong(tests, {})
    monkeypatch.setattr("gtlib.course.checks.checking.expect", lambda *_: None)
    assert passes_wrong(tests, {})


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("### BEGIN SOLUTION", "### BEGIN SOLUTON", "malformed"),
        ("### END SOLUTION", "", "malformed"),
        (" SOLUTION", " ANSWER", "malformed"),
        ("### ", "# ", "malformed"),
        ("### ", "", "malformed"),
        ("def wins(heaps):\n    ###", "# begn soltion\ndef wins(heaps):\n    ###", "malformed"),
        (
            "def wins(heaps):\n    ###",
            "x = 1  # BEGIN SOLUTION\ndef wins(heaps):\n    ###",
            "malformed",
        ),
        ("Write `wins", "BEGIN SOLUTION\n\nWrite `wins", "malformed"),
        ("Write `wins", "<!-- begin solution -->\n\nWrite `wins", "malformed"),
        ("Write `wins", "### BEGIN SOLUTION\n\nWrite `wins", "heading"),
        ("Write `wins", "## Solution\n\nWrite `wins", "heading"),
        ("Write `wins", "A game.\n\n# Solution\n\nWrite `wins", "heading"),
        ("Write `wins", " ## Solution\n\nWrite `wins", "heading"),
        ("## Hidden cases", "## Hiden cases", "heading"),
        ("## Cases", "Cases", "needs ## Cases|NameError"),
        ("## Wrong answer", "Wrong answer", "needs code under ## Wrong answer"),
        ("cases = {'two heaps'", "cases = {'two haeps'", "names of parts"),
        ("(h, wins(h))", "(h, wins)", "plain data"),
        ("points=1.5", "pints=1.5", "nim.ipynb, the code of the check raised TypeError"),
        ("def wins(heaps):\n    ###", "deal('kept')\ndef wins(heaps):\n    ###", "its own id"),
        ("# Nim", "Nim", "title|heading"),
    ],
)
def test_a_slip_that_could_leak_stops_the_handout(tmp_path, old, new, message):
    with pytest.raises(gt.GameTreeError, match=message):
        with_nim(tmp_path, old, new).handout()


@pytest.mark.parametrize(
    "prose", ["Send solutions to me", "Begin solving at the leaves.", "We recommend solutions"]
)
def test_prose_about_solutions_is_no_marker(tmp_path, prose):
    for old, new in [("Write", f"{prose}\n\nWrite"), ("def wins", f"# {prose}\ndef wins")]:
        assert prose in nbformat.writes(with_nim(tmp_path, old, new).handout())


def test_a_comment_in_a_statements_example_is_no_heading(tmp_path):
    example = "```python\n# two heaps\nwins((1, 2))\n```"
    homework = with_nim(tmp_path, "Write", f"{example}\n\nWrite")
    assert example in homework.problems[0].statement


def test_a_heading_counts_with_a_space_before_it(tmp_path):
    (nim,) = with_nim(tmp_path, "## Hidden cases", " ## Hidden cases").problems
    assert "977" in nim.tests("Spring")["source"]


def test_a_wrong_answer_has_the_names_that_a_handout_imports(tmp_path, monkeypatch):
    with_nim(tmp_path, "(heaps):\n    return True", "(heaps, most=inf):\n    return True")
    monkeypatch.chdir(tmp_path / BANK)
    assert "Nim is ready" in repr(try_out("nim"))


@pytest.mark.parametrize(
    ("ids", "message"),
    [(["nym"], "the bank has nim"), (["nim", "nim"], "once"), (["kalah"], "another meaning")],
)
def test_a_bad_list_of_problems_is_refused(tmp_path, ids, message):
    with_nim(tmp_path)
    with pytest.raises(gt.GameTreeError, match=message):
        make_set(tmp_path, "set-1", "Title", ids, "Spring")


STUB = "def wins(heaps):\n    # YOUR CODE HERE\n    raise NotImplementedError\n"
RIGHT = "    return heaps[0] != heaps[1]\n"


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (STUB, "○ two heaps: not attempted, 0 of 1.5 points."),
        (STUB + RIGHT, "still has the line raise NotImplementedError"),
        ("def winns(heaps):\n" + RIGHT, "You wrote winns, but the name must be wins"),
        (STUB + "def Wins(heaps):\n" + RIGHT, "You wrote Wins"),
        ("", "wins is not defined"),
        ("def wins(heaps):\n    while True:\n        pass", "loop for ever"),
        ("def wins(heaps):\n    raise SystemExit", "SystemExit"),
    ],
)
def test_a_hint_names_the_real_cause(tmp_path, answer, said):
    assert said in nim_says(tmp_path, answer)


def test_a_long_check_shows_its_progress_bar_at_once(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("gtlib.support.progress.QUIET_SECONDS", -1)
    names, _ = run_all(with_nim(tmp_path).handout())
    playing = "    gt.match([lambda p: p.moves()[0]] * 2, gt.TicTacToe())\n"
    run_cell("def wins(heaps):\n" + playing + RIGHT, names)
    assert "printed" not in run_cell("check('nim')", names).html
    assert "Playing" in capsys.readouterr().out


def test_printing_does_not_bury_the_verdict(tmp_path, capsys):
    names, _ = run_all(with_nim(tmp_path).handout())
    run_cell("def wins(heaps):\n    print('<b>' * 10**5)\n" + RIGHT, names)
    output = run_cell("check('nim')", names)
    assert repr(output) == "✓ two heaps: right, 1.5 of 1.5 points."
    assert "&lt;b&gt;" in output.html
    assert len(output.html) < 5000
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("typed", ["ab123", " AB 123\u00a0", "ａｂ１２３"])
def test_an_id_is_the_same_however_it_is_typed(typed):
    assert student_of({"student_id": typed}) == "ab123"
    assert student_of({"student_id": 123}) == student_of({"student_id": "123"})


def test_a_dealt_problem_asks_for_the_id_and_notices_a_change():
    homework = make_set(ROOT, "set-1", "Title", ["tipping_point"], "Spring")
    names, outputs = run_all(homework.solved(""))
    assert "0 of 3 points. Type your student id" in outputs["tipping_point-check"]
    names["student_id"] = "ada"
    assert "Your id has changed" in repr(run_cell("check('tipping_point')", names))


def test_the_advice_on_keeping_work_fits_the_place(monkeypatch):
    assert "Binder" not in repr(keep_your_work())
    monkeypatch.setenv("BINDER_LAUNCH_HOST", "https://mybinder.org/")
    assert "Binder keeps no files" in repr(keep_your_work())
    monkeypatch.setattr(sys, "platform", "emscripten")
    assert "kept in this browser" in repr(keep_your_work())


@pytest.mark.parametrize("name", ["set-1", "set-2", "set-3"])
def test_a_handout_of_format_1_still_runs_and_earns_its_points(name):
    stored = nbformat.read(ROOT / "tests/fixtures/homework" / f"{name}.ipynb", 4)
    homework = OLD_SETS[name]
    made = {cell.id: cell.source for cell in homework.handout().cells}
    assert {cell.id: cell.source for cell in stored.cells}.items() <= made.items()
    assert "| 0 of" in run_all(stored)[1]["end-summary"]
    answers = {f"{problem.id}-answer": problem.model for problem in homework.problems}
    names, _ = run_all(stored, skip=("-check", "summary"), **answers)
    for problem in homework.problems:
        if not problem.written:
            tests = problem.tests("")
            assert sum(result["points"] for result in judge(tests, names)) == problem.points
            assert not passes_wrong(tests, names)


def test_a_hidden_test_of_format_1_counts_but_is_not_quoted():
    (counting,) = (problem for problem in OLD_SETS["set-1"].problems if problem.id == "counting")
    (result,) = judge(counting.tests(""), {"winning_inputs": lambda k: [1, 9, 42849, 0][k]})
    assert (result["points"], result["out_of"]) == (0, 4)
    assert result["message"].endswith("but fails on other inputs.")


@pytest.mark.browser
def test_a_student_works_a_problem_in_jupyterlab(chromium, lab):
    homework = make_set(ROOT, "set-1", "Title", ["count_ones", "fill_the_gaps"], "Spring")
    nbformat.write(homework.handout(), lab.root / "homework/short.ipynb")
    with opened(chromium, lab, "homework/short.ipynb") as notebook:
        page = notebook.page
        notebook.run_all()
        expect(notebook.output("keep_your_work()")).to_contain_text("Saving keeps your work")
        expect(notebook.output('check("count_ones")')).to_contain_text("not attempted")
        page.locator(".cm-line", has_text="YOUR CODE HERE").first.click()
        page.keyboard.press("End")
        page.keyboard.type("\nprint(u)")
        page.keyboard.press("Shift+Enter")
        page.keyboard.press("Shift+Enter")
        expect(notebook.output('check("count_ones")')).to_contain_text("Delete that line")
        expect(page.get_by_text("Hint 2 of 2", exact=True)).to_be_hidden()
        page.get_by_text("Hint 1 of 2", exact=True).click()
        expect(page.get_by_text("Hint 2 of 2", exact=True)).to_be_visible()
        expect(page.locator("details p", has_text="and add up the results")).to_be_hidden()
