"""Marks given by hand: the pages of `gtlib mark`, and all that such a mark must survive."""

import base64
import csv
import io
import re
import resource
import sqlite3
import subprocess
import tarfile
from contextlib import closing
from copy import deepcopy
from dataclasses import astuple

import pytest
from browser import Server, serious_findings
from bs4 import BeautifulSoup
from filelock import FileLock
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output, writes
from PIL import Image
from playwright.sync_api import expect
from project import GTLIB, ROOT
from small_course import (
    PROBLEMS,
    SmallCourse,
    cell_named,
    feedback,
    hand_in,
    needs_bubblewrap,
    rows_of,
    run_grade,
)

from gtcourse.course import read_course
from gtcourse.grading.folder import for_marking
from gtcourse.grading.records import Mark
from gtcourse.grading.store import Store
from gtcourse.grading.submissions import Handout, answer_to, read_notebook
from gtcourse.grading.typesetting import typeset
from gtcourse.homework.sets import sets_of

PROOF = r"T<sub>d,k</sub> has $a<b$ and $$\sum_{i<h} 2^i.$$ ![x](attachment:my%20photo.png)"


@pytest.fixture
def course(tmp_path):
    return SmallCourse(tmp_path)


def with_photo(notebook, colour):
    photo = io.BytesIO()
    Image.new("RGB", (1600, 900), colour).save(photo, "png")
    data = base64.b64encode(photo.getvalue()).decode()
    cell_named(notebook, "why-answer").attachments = {"my photo.png": {"image/png": data}}
    return notebook


def give(course, points, comment):
    store = for_marking(course.out)
    for record in store.records().values():
        store.give(record, "why", Mark(points, comment, seen=record.questions[-1].wording))


@needs_bubblewrap
@pytest.mark.browser
def test_marking_a_proof_with_a_photo(chromium, course):
    hostile = "<img src=x onerror='document.title=1'><script>document.title=1</script>"
    course.hand_in("ada.ipynb", with_photo(course.solved(why=PROOF + hostile), "white"))
    course.hand_in("bob.ipynb", course.solved("b", square=""))
    course.grade()
    with Server(course.root, course.root, (GTLIB, "mark", course.folder)) as server:
        context, requests = chromium.new_context(), []
        context.on("request", lambda request: requests.append(request.url))
        for path in ("mark", "mark/1"):
            refusal = context.request.get(f"{server.url}/{path}", max_redirects=0)
            assert (refusal.status, refusal.text()) == (302, "")
            assert refusal.headers["location"].startswith("/login")
        page = context.new_page()
        page.goto(f"{server.url}/?token={server.token}")
        page.get_by_role("link", name="ada").click()
        proof = page.locator("#why")
        expect(proof.locator(".answer sub")).to_have_text("d,k")
        expect(proof.locator(".answer math")).to_have_count(2)
        expect(proof.locator(".answer img")).to_have_js_property("naturalWidth", 1600)
        expect(proof.get_by_role("cell", name="the base case")).to_be_visible()
        assert serious_findings(page, "main") == []
        stale = context.new_page()
        stale.goto(page.url)

        proof.get_by_label("Points").press_sequentially("44\n")
        expect(proof.locator("output")).to_contain_text("from 0 to 4")
        proof.get_by_label("Points").fill("3,5")
        proof.get_by_label("Comment").press_sequentially("Why $2^h$?")
        assert page.title() == "Marking: ada"
        page.get_by_role("link", name="Next to mark").click()
        expect(page.get_by_role("heading", name="bob")).to_be_visible()
        page.get_by_text("2. A square: 0 of 2").click()
        page.locator("#square").get_by_label("Points").press_sequentially("1\n")
        expect(page.locator("#total")).to_have_text("5")

        stale.locator("#why").get_by_label("Points").press_sequentially("0\n")
        expect(stale.locator("#why output")).to_contain_text("changed in another window")
        assert all(url.startswith((server.url, "data:")) for url in requests)
        context.close()
    rows = course.grade()
    assert [(row["total"], row["to_mark"]) for row in rows.values()] == [("9.5", ""), ("5", "why")]

    phone = chromium.new_page(viewport={"width": 360, "height": 700}, is_mobile=True)
    phone.goto(next(course.out.glob("feedback/ada*")).as_uri())
    expect(phone.get_by_text("9.5 of 10 points")).to_be_visible()
    expect(phone.locator("math msup")).to_be_visible()
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    phone.close()


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script><iframe src='x'></iframe><style>*{}</style><form></form>",
        "<img src='https://example.invalid/a.png' onerror=alert(1)> ![](photo.jpg)",
        "[click](javascript:alert(1)) <a href='javascript:alert(1)'>click</a>",
        r"$\text{<script>alert(1)</script>}$ $\unknown{<img src=x>}$",
        """<img alt='<code data-math="inline">x</code>' src='data:image/png,x" onerror="'>""",
        ">" * 2000 + "</div></main>",
    ],
)
def test_a_proof_cannot_act_on_the_markers_page(text):
    for element in BeautifulSoup(typeset(text), "html.parser").find_all():
        assert element.name not in ("script", "iframe", "style", "form", "a")
        assert not any(name.startswith("on") for name in element.attrs)
        assert element.get("src", "data:image/").startswith("data:image/")


@pytest.mark.parametrize("kind", ["badly linked", "displayed by code"])
def test_a_photo_is_shown_however_it_got_into_the_notebook(course, kind):
    notebook, bundle = course.solved(), {"image/jpeg": "AAAA"}
    if kind == "badly linked":
        cell = new_markdown_cell("![a b.jpg](attachment:a b.jpg)", attachments={"a b.jpg": bundle})
    else:
        cell = new_code_cell("Image('a.jpg')", outputs=[new_output("display_data", bundle)])
    notebook.cells[-2:-2] = [new_code_cell('check("twice")'), cell]
    cells = Handout(course.sets[0]).placed(read_notebook(writes(notebook).encode()))
    shown = [typeset(cell.answer, cell.pictures) for cell in answer_to("why", cells)]
    assert "".join(shown).count('<img src="data:image/jpeg;base64,AAAA"') == 1


@pytest.mark.parametrize(
    ("code", "is_answer"),
    [('"""By induction."""', True), ("# By induction.", True), ("'a try'\nx = 2**4", False)],
)
def test_a_proof_in_a_new_code_cell_is_told_from_scratch_work(course, code, is_answer):
    notebook = course.sets[0].handout()
    notebook.cells.insert(-2, new_code_cell(code))
    cells = Handout(course.sets[0]).placed(read_notebook(writes(notebook).encode()))
    assert [cell.answer for cell in answer_to("why", cells)] == [code] * is_answer


def test_a_picture_that_the_lecturer_pasted_reaches_the_handout_and_the_marker(course):
    cells = [*deepcopy(PROBLEMS["why"]), new_markdown_cell("## Hints\n\n1. Look.")]
    for cell, data in zip(cells, ("AAAA", "BBBB", "CCCC", "DDDD"), strict=True):
        cell.source += "\n\n![a tree](attachment:my%20tree.png)"
        cell.attachments = {"my tree.png": {"image/png": data}}
    hand_in(course.root / "instructor/problems/why.ipynb", new_notebook(cells=cells))
    homework = sets_of(read_course(course.root))[0]

    def shown(*pages):
        return re.findall(r'<img src="data:image/png;base64,(\w+)"', "".join(pages))

    handout = read_notebook(writes(homework.handout()).encode())
    assert shown(*(typeset(c.text, c.pictures) for c in handout.cells)) == ["AAAA", "BBBB", "DDDD"]
    store = Store(course.root / "marks.db")
    store.describe(homework)
    assert shown(*map(typeset, astuple(store.guide("why")))) == ["AAAA", "BBBB", "CCCC"]


@needs_bubblewrap
def test_a_resubmission_keeps_the_mark_of_an_unchanged_proof(course):
    first = with_photo(course.solved(square="", why=PROOF), "white")
    course.grade(source=course.zip({"ada_11_900_set-1.ipynb": first}))
    give(course, 4, "Good.")

    second = with_photo(course.solved(why=PROOF + "\n"), "white")
    second.cells.insert(-2, new_code_cell("scratch = 1"))
    again = course.zip({"ada_LATE_11_950_set-1-1.ipynb": second}, "in (1).zip")
    ada = course.grade(source=again)["ada"]
    assert (ada["total"], ada["to_mark"]) == ("10", "")
    assert "10 of 10 points" in course.feedback()
    assert "Good." in course.feedback()

    longer = course.solved(why=PROOF)
    longer.cells.insert(-2, new_markdown_cell("And so on."))
    for changed in (with_photo(second, "black"), with_photo(longer, "white")):
        ada = course.grade(source=course.zip({"ada_11_990_set-1-2.ipynb": changed}))["ada"]
        assert (ada["total"], ada["to_mark"]) == ("10", "why")
        assert "not marked yet" in course.feedback()
        assert "of 10" not in course.feedback()


@needs_bubblewrap
def test_a_second_run_a_full_disk_and_a_kill_lose_no_mark(course):
    course.hand_in("ada.ipynb", course.solved())
    course.grade()
    give(course, 3, "Good.")

    with FileLock(course.out / ".lock"):
        second = course.run()
    assert (second.returncode, second.stdout) == (1, "")
    assert "Another gtlib grade is at work" in second.stderr

    def fill_the_disk():
        size = (course.out / "marks.db").stat().st_size + 200_000
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    course.hand_in("bob.ipynb", course.solved("b", why="long " * 100_000))
    full = course.run(preexec_fn=fill_the_disk)
    assert (full.returncode, full.stdout) == (1, "")
    assert "marks saved so far are safe" in full.stderr

    # A reader keeps the next write from finishing, so the kill comes in the middle of it.
    with closing(sqlite3.connect(course.out / "marks.db")) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM marks").fetchall()
        with subprocess.Popen([GTLIB, "grade", course.folder], cwd=course.root) as process:
            while not (course.out / "marks.db-journal").exists():
                with pytest.raises(subprocess.TimeoutExpired):
                    process.wait(0.05)
            process.kill()

    rows = course.grade()
    assert (rows["ada"]["total"], rows["bob"]["total"]) == ("9", "6")
    assert "Good." in course.feedback("ada")


@pytest.fixture
def released(tmp_path):
    """Submissions, their graded folder with marks given by hand, and the CSV, all from 1.0.0."""
    with tarfile.open(ROOT / "tests/fixtures/graded-format-1.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    with (tmp_path / "grades.csv").open(encoding="utf-8") as file:
        rows = {row.pop("student").partition("_")[0]: row for row in csv.DictReader(file)}
    return tmp_path / "handed-in", tmp_path / "handed-in-graded", rows


def test_a_folder_of_format_1_opens_for_marking(released):
    _, out, before = released
    store = for_marking(out)
    for record in store.records().values():
        old, scores = before.pop(record.name), record.scores(store.marks(record))
        assert [score.points for score in scores] == [float(old[s.question.id]) for s in scores]
        assert [s.question.id for s in scores if s.to_mark] == old["to_mark"].split()
    assert not before


@needs_bubblewrap
def test_a_folder_of_format_1_keeps_its_marks(released):
    folder, out, before = released
    gradebook = (out / "nbgrader/gradebook.db").read_bytes()
    resubmitted = folder / "byronada_4711_90002_set-1-1.ipynb"
    (folder / "byronada_4711_90001_set-1.ipynb").rename(resubmitted)
    after = rows_of(run_grade(folder, cwd=ROOT))
    assert after.keys() == before.keys()
    for student, old in before.items():
        del old["notes"]
        assert {column: after[student][column] for column in old} == old
    for comment in ("Why is <math", "A table is not a formula.", "Short and right."):
        assert comment in feedback(out)
    assert (out / "nbgrader/gradebook.db").read_bytes() == gradebook
