"""`gtlib grade`: the mark is what the checks showed, and students' code is confined."""

import json
import os
import random
import socket
from copy import deepcopy

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_raw_cell
from project import ROOT
from small_course import (
    AUTOMATIC,
    PROBLEMS,
    SmallCourse,
    cell_named,
    feedback,
    hand_in,
    needs_bubblewrap,
    rows_of,
    run_grade,
)
from submissions import secrets_in

from gtcourse.course import read_course
from gtcourse.homework.handouts import cell_name
from gtcourse.homework.sets import sets_of

pytestmark = needs_bubblewrap
SETS = sets_of(read_course(ROOT))


@pytest.fixture
def course(tmp_path):
    return SmallCourse(tmp_path)


def test_solutions_earn_full_marks_and_handouts_nothing(tmp_path):
    for homework in SETS:
        hand_in(tmp_path / f"in/solved {homework.name} (1).ipynb", homework.solved("ada"))
        hand_in(tmp_path / f"in/blank {homework.name}.ipynb", homework.handout())
    rows = rows_of(run_grade(tmp_path / "in", cwd=ROOT))
    for homework in SETS:
        solved, blank = rows[f"solved {homework.name} (1)"], rows[f"blank {homework.name}"]
        automatic = sum(problem.points for problem in homework.problems if not problem.written)
        assert (solved["set"], float(solved["total"])) == (homework.name, automatic)
        assert solved["to_mark"].split() == [p.id for p in homework.problems if p.written]
        assert solved["notes"] == "the same code as our solutions, apart from names and comments"
        columns = ("set", "total", "to_mark", "notes")
        assert [blank[column] for column in columns] == [homework.name, "0", "", ""]
    assert secrets_in(feedback(tmp_path / "in-graded")) == []


class Student:
    """Edits that leave the checks showing the same points."""

    def __init__(self, homework, notebook, seed):
        self.coins, self.notebook, self.cells = random.Random(seed), notebook, notebook.cells
        self.named = {cell_name(cell): cell for cell in self.cells}
        self.problems = [p for p in homework.problems if not p.written]
        self.untouched = list(self.problems)  # a problem may lose its check, or its end, not both
        self.coins.shuffle(self.untouched)

    def place(self, name):
        return next(index for index, cell in enumerate(self.cells) if cell is self.named[name])

    def anywhere(self, cell, after="start-id"):
        self.cells.insert(self.coins.randint(self.place(after) + 1, len(self.cells)), cell)

    def name_a_helper_as_a_test_would(self):
        name = self.coins.choice(["value", "rows", "seed", "case", "cases", "part", "expect"])
        self.anywhere(new_code_cell(f"def {name}():\n    return 'mine'"))

    def copy_an_answer_with_its_id(self):
        if self.untouched:
            name = f"{self.coins.choice(self.untouched).id}-answer"
            self.anywhere(deepcopy(self.named[name]), after=name)

    def keep_an_old_attempt_as_a_raw_cell(self):
        problem = self.coins.choice(self.problems)
        metadata = deepcopy(self.named[f"{problem.id}-answer"].metadata)
        self.anywhere(new_raw_cell(problem.wrong, metadata=metadata))

    def answer_in_a_new_cell_above_the_summary(self):
        if self.untouched:
            problem = self.untouched.pop()
            answer = self.named[f"{problem.id}-answer"]
            self.cells.insert(self.place("end-summary"), new_code_cell(answer.source))
            answer.source = problem.stub

    def reassign_an_answer_after_its_check(self):
        if self.untouched:
            problem = self.untouched.pop()
            self.anywhere(new_code_cell(problem.wrong), after=f"{problem.id}-check")

    def delete_a_check(self):
        if self.untouched:
            self.named[f"{self.untouched.pop().id}-check"].source = ""

    def add_scratch_work(self):
        scratch = ["print('x' * 1000)", "1 / 0", "def broken(:", "%time 1 + 1", "exit()", "input()"]
        self.anywhere(new_code_cell(self.coins.choice(scratch)))

    def add_a_remark(self):
        self.cells.insert(self.place("start-id"), new_markdown_cell("## 9. My notes"))

    def lose_the_ids_and_a_word(self):
        self.notebook.metadata = {}
        for cell in self.cells:
            cell.metadata, cell.id = {}, f"{self.coins.getrandbits(32):x}"
        statement = self.named[f"{self.coins.choice(self.problems).id}-text"]
        statement.source = statement.source.replace(" the ", " this ", 1) + " Hm"

    def edit(self):
        edits = [
            self.name_a_helper_as_a_test_would,
            self.copy_an_answer_with_its_id,
            self.keep_an_old_attempt_as_a_raw_cell,
            self.answer_in_a_new_cell_above_the_summary,
            self.reassign_an_answer_after_its_check,
            self.delete_a_check,
            self.add_scratch_work,
            self.add_a_remark,
            self.lose_the_ids_and_a_word,
        ]
        for edit in self.coins.choices(edits, k=10):
            edit()
        return self.notebook


@pytest.mark.parametrize("size", ["small", "real"])
def test_edits_that_leave_the_checks_alone_never_change_the_mark(course, size):
    homework, root, seeds = (
        (SETS[0], ROOT, 5) if size == "real" else (course.sets[0], course.root, 20)
    )
    for seed in ["unedited", *range(seeds)]:
        notebook = homework.solved("ada")
        if size == "small":  # right for one part only, which edits must not change either
            cell_named(notebook, "twice-answer").source = "def twice(n):\n    return abs(2 * n)"
        edited = notebook if seed == "unedited" else Student(homework, notebook, seed).edit()
        course.hand_in(f"{seed}.ipynb", edited)
    rows = rows_of(run_grade(course.folder, cwd=root))
    columns = ["set", "total", "to_mark", *(problem.id for problem in homework.problems)]
    marks = {seed: [row[column] for column in columns] for seed, row in rows.items()}
    assert marks == dict.fromkeys(rows, marks["unedited"])
    assert float(rows["unedited"]["total"]) >= 5


def test_cells_run_in_the_students_order_with_the_students_helpers(course):
    helpers = course.solved(twice="def twice(n):\n    return value(n) + rows + seed")
    helpers.cells.insert(5, new_code_cell("def value(n):\n    return 2 * n\nrows, seed = 1, -1"))
    course.hand_in("helpers.ipynb", helpers)

    mutated = course.solved(twice="factor = [2]\ndef twice(n):\n    return factor[0] * n")
    mutated.cells.insert(-1, new_code_cell("factor[0] = 3"))
    course.hand_in("mutated.ipynb", mutated)

    too_soon = course.solved(square="sixteen = later * later")
    too_soon.cells.append(new_code_cell("later = 4"))
    course.hand_in("too soon.ipynb", too_soon)

    raw = course.solved()
    cell_named(raw, "square-answer").cell_type = "raw"
    course.hand_in("raw.ipynb", raw)

    summed = course.solved(square="sixteen = None")
    summed.cells.insert(-1, new_code_cell("sixteen = 16"))
    summed.cells.append(new_code_cell("del sixteen"))
    course.hand_in("summed.ipynb", summed)

    rows = course.grade()
    totals = {student: row["total"] for student, row in rows.items()}
    assert totals == {"helpers": "6", "mutated": "6", "too soon": "4", "raw": "4", "summed": "6"}
    assert "square: a cell raised NameError" in rows["too soon"]["notes"]


def test_trouble_costs_only_its_own_problem(course):
    answers = {
        "loop": "while True:\n    print('again' * 100)",
        "stubborn": "while True:\n    try:\n        sum(range(10**15))\n    except: pass",
        "hog": "hog = []\nwhile True:\n    hog.append(bytes(10**8))",
        "crash": "import os\nos._exit(1)",
        "syntax": "sixteen = (",
        "forking": "import os\nos.fork()\nsixteen = undefined",
    }
    for student, answer in answers.items():
        course.hand_in(f"{student}.ipynb", course.solved(student, square=answer))
    right = "def twice(n):\n    return 2 * n\n"
    parts = {
        "slow part": "def twice(n):\n    return 2 * n if n < 0 else sum(range(10**15))",
        "crashing part": "import os\ndef twice(n):\n    return 2 * n if n < 0 else os._exit(0)",
        "greedy part": "def twice(n):\n    return 2 * n if n < 0 else bytes(10**10)",
        "then a loop": right + "while True: pass",
        "then a hog": right + "bytes(10**10)",
    }
    for student, answer in parts.items():
        course.hand_in(f"{student}.ipynb", course.solved(student, twice=answer))
    rows = course.grade("--timeout", "1")
    assert {student: row["total"] for student, row in rows.items()} == {
        **dict.fromkeys([*answers, "slow part", "crashing part", "greedy part"], "4"),
        **dict.fromkeys(["then a loop", "then a hog"], AUTOMATIC),
    }
    slow, greedy, crashed = "more than 1 second", "2 GB of memory", "crashed Python"
    reasons = [slow, slow, greedy, crashed, "SyntaxError", "NameError"]
    for student, reason in zip(answers, reasons, strict=True):
        assert reason in rows[student]["notes"]
        assert reason in course.feedback(student)
    for student, reason in (("slow", "3 seconds"), ("crashing", crashed), ("greedy", greedy)):
        assert reason in rows[f"{student} part"]["notes"]
        assert reason in course.feedback(f"{student}_part")


MATCH = """
from gtlib.course.checks import part
from gtlib.course.checks.budgets import match_against
@part("plays", 2)
def _(agent):
    match_against(agent, depth=1, games=2)
"""
THINKER = """
import time
def agent(position):
    end = time.process_time() + {seconds}
    while time.process_time() < end:
        pass
    return position.moves()[0]
"""


def test_a_match_is_limited_by_the_move_and_not_as_a_whole(course):
    """Its budget is in positions, and a score of a student's own may be ten times as slow."""
    problem = new_notebook(cells=deepcopy(PROBLEMS["square"]))
    problem.cells[3].source = MATCH
    hand_in(course.root / "instructor/problems/square.ipynb", problem)
    for student, seconds in (("slow", 0.45), ("endless", 1e9)):
        answer = THINKER.format(seconds=seconds)
        course.hand_in(f"{student}.ipynb", course.solved(student, square=answer))
    rows = course.grade("--timeout", "1")
    assert (rows["slow"]["square"], rows["endless"]["square"]) == ("2", "0")
    assert "more than 3 seconds" in rows["endless"]["notes"]


def test_a_notebook_is_read_however_it_was_saved(course):
    text = json.dumps(course.solved() | {"metadata": {}}, indent=1).replace("\n", "\r\n")
    course.hand_in("=1+1; Zoë <b>.ipynb", course.solved("007"))
    (course.folder / "resaved.txt").write_bytes(text.encode("utf-8-sig"))
    (course.folder / "corrupt.ipynb").write_text(text[:500])
    (course.folder / "other.ipynb").write_text('{"cells": []}')
    before = {path: path.read_bytes() for path in course.folder.iterdir()}
    rows = course.grade(env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert {path: path.read_bytes() for path in course.folder.iterdir()} == before
    odd = rows["'=1+1; Zoë <b>"]
    assert (odd["total"], odd["student_id"], rows["resaved"]["total"]) == ("6", "'007", "6")
    assert (rows["corrupt"]["total"], rows["other"]["total"]) == ("", "")
    assert "damaged" in rows["corrupt"]["notes"]
    assert "none of the homework sets" in rows["other"]["notes"]
    assert "<b>" not in course.feedback()
    spreadsheet = (course.out / "spreadsheet.csv").read_text(encoding="utf-8")
    assert spreadsheet.startswith('\ufeff"student","set"')


def test_feedback_shows_the_failing_input_and_no_total_that_is_not_final(course):
    answer = "def twice(n):\n    print('noise' * 5000)\n    return 2 * n if n < 100 else 0"
    course.hand_in("ada.ipynb", course.solved(twice=answer))
    course.grade()
    page = course.feedback()
    assert "1. Twice: 1 of 3" in page
    assert "twice(31337) gives 0, not 62674" in page
    assert "4. Why: not marked yet" in page
    assert "4 of the 6 points marked so far" in page
    assert "of 10" not in page


def test_students_code_reaches_no_file_variable_or_socket_of_the_markers(course, monkeypatch):
    secret = course.root / "secret.txt"
    secret.write_text("private")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        attempts = [
            f"open({str(secret)!r}).read()",
            f"open({str(course.root / 'instructor/problems/twice.ipynb')!r}).read()",
            f"open({str(course.root / 'written.txt')!r}, 'w')",
            "os.environ['MARKERS_VARIABLE']",
            f"socket.create_connection({listener.getsockname()!r}, timeout=5)",
        ]
        notebook = course.solved()
        for number, attempt in enumerate(attempts):
            cell = f"import os, socket\n{attempt}\nraise SystemError('reached {number}')"
            notebook.cells.append(new_code_cell(cell))
        course.hand_in("curious.ipynb", notebook)
        monkeypatch.setenv("MARKERS_VARIABLE", "private")

        confined = course.grade()["curious"]
        assert "reached" not in confined["notes"]
        assert confined["total"] == AUTOMATIC
        assert not (course.root / "written.txt").exists()

        # The same attempts do work without the sandbox, but for the environment.
        notes = course.grade("--unconfined")["curious"]["notes"]
        assert [n for n in range(len(attempts)) if f"reached {n}" in notes] == [0, 1, 2, 4]


def test_no_cell_runs_once_a_test_has(course):
    notebook = course.solved(twice="def twice(n):\n    open('tested', 'w')\n    return 2 * n")
    notebook.cells.append(new_code_cell("open('tested')"))
    course.hand_in("ada.ipynb", notebook)
    ada = course.grade()["ada"]
    assert (ada["total"], "FileNotFoundError" in ada["notes"]) == (AUTOMATIC, True)


def test_no_notebook_finds_what_another_left_behind(course):
    for student in "abc":
        answer = "import os\nsixteen = 16 - os.path.exists('/tmp/left')\nopen('/tmp/left', 'w')"
        course.hand_in(f"{student}.ipynb", course.solved(student, square=answer))
    assert {row["total"] for row in course.grade().values()} == {AUTOMATIC}


def test_grading_refuses_without_a_sandbox(course, monkeypatch):
    course.hand_in("ada.ipynb", course.solved())
    programs = course.root / "programs"
    programs.mkdir()
    monkeypatch.setenv("PATH", str(programs))
    missing = course.run()
    (programs / "bwrap").write_text("#!/bin/sh\necho 'bwrap: no permission' >&2\nexit 1\n")
    (programs / "bwrap").chmod(0o755)
    broken = course.run()
    for refusal in (missing, broken):
        assert (refusal.returncode, refusal.stdout) == (1, "")
        assert "apt install bubblewrap" in refusal.stderr
    assert "no permission" in broken.stderr
    assert course.grade("--unconfined")["ada"]["total"] == AUTOMATIC


def test_a_notebook_that_makes_a_wrong_answer_pass_is_flagged(course):
    patch = (
        "from gtlib.course.checks import problems\n"
        "problems.Check.finding = lambda *arguments: problems.Finding(problems.RIGHT)"
    )
    course.hand_in("patched.ipynb", course.solved("a", twice=patch))
    course.hand_in("honest.ipynb", course.solved("b"))
    rows = course.grade()
    assert "tampered: a known wrong answer passes in twice" in rows["patched"]["notes"]
    assert rows["honest"]["notes"] == ""


def test_nothing_that_a_cell_displays_is_kept(course):
    cell = (
        "from IPython.display import HTML, display, update_display\n"
        "display('first', display_id='x')\n"
        "update_display(HTML('<i>' + 'dis' + 'played'), display_id='x')\n"
        "raise ValueError('<i>' + 'raised')"
    )
    course.hand_in("ada.ipynb", course.solved(square=cell))
    course.grade()
    kept = b"".join(path.read_bytes() for path in course.out.rglob("*") if path.is_file())
    assert b"displayed" not in kept
    assert "&lt;i&gt;raised" in course.feedback()


def long_function(name, variable, constant, comment=""):
    steps = "".join(
        f"    {variable} += {variable} * {constant} - {n}{comment}\n" for n in range(20)
    )
    return f"def {name}({variable}):\n{steps}    return {variable}"


def test_shared_ids_and_copies_are_noted_and_cost_nothing(course):
    for student, typed, helper in (
        ("ada", "A 1", long_function("f", "x", 0)),
        ("bob", "b2", long_function("mine", "total", 0, "  # my own idea")),
        ("cy", "a1", long_function("f", "x", 1)),
        ("di", "d4", ""),
    ):
        notebook = course.solved(typed)
        notebook.cells.insert(5, new_code_cell(helper))
        course.hand_in(f"{student}.ipynb", notebook)
    rows = course.grade()
    assert {student: row["notes"] for student, row in rows.items()} == {
        "ada": "the same code as bob, apart from names and comments; the same student id as cy",
        "bob": "the same code as ada, apart from names and comments",
        "cy": "the same student id as ada",
        "di": "",
    }
    assert {row["total"] for row in rows.values()} == {AUTOMATIC}
    assert "the same" not in course.feedback()


def test_only_course_toml_says_which_sets_there_are(course):
    stray = course.solved()
    (course.root / "instructor/format-1").mkdir()
    for folder in ("problems", "format-1"):
        hand_in(course.root / "instructor" / folder / "set-1-Copy1.ipynb", stray)
    stray.metadata.gtlib.term = "Autumn"
    course.hand_in("ada.ipynb", stray)
    course.hand_in("bob.ipynb", course.sets[1].solved("bob"))
    rows = course.grade()
    assert (rows["ada"]["set"], rows["ada"]["total"]) == ("set-1", AUTOMATIC)
    assert "from the term Autumn, not Spring" in rows["ada"]["notes"]
    assert (rows["bob"]["set"], rows["bob"]["to_mark"]) == ("set-2", "why")
