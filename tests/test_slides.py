"""The decks: what a slide holds, its PDF, and a clicker's real keys in JupyterLab.

Set SCREENSHOTS to a folder to keep a picture of every slide.
"""

import os
import re
import sys
from xml.etree import ElementTree

import nbformat
import pytest
from browser import PANEL, Server, opened, press, says, scratch, serious_findings
from paper import needs, pdf_text
from playwright.sync_api import expect
from project import ROOT

import gtlib as gt
from gtcourse.cli import main
from gtcourse.course import read_course

DECKS = sorted((ROOT / "notebooks" / "lectures").glob("*.ipynb"))
HOSTILE = "</script><b>&$x$"
SMALL = gt.tree([0, 1], "MIN")
# Whether a box leaves the screen or covers another, or a widget is hardly enlarged.
MEASURES = """() => {
  const slide = document.querySelector('.gt-showing');
  const all = s => [...slide.querySelectorAll(s)].filter(e => e.checkVisibility());
  const boxes = all('.gt-slide-title, .gt-slide-line, .gt-slide-frame, .gt-slide-corner img, ' +
    '.gt-live, .gt:not(.gt-live *)').map(e => e.getBoundingClientRect());
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
  const scale = Number(slide.style.getPropertyValue('--scale'));
  const zoom = all('.gt').length ? Number(slide.style.getPropertyValue('--zoom')) : Infinity;
  return {
    outside: boxes.some(b => b.left < 0 || b.top < 0 || b.right > innerWidth || b.bottom > innerHeight),
    covered: boxes.some((a, i) => boxes.slice(0, i).some(b => meet(a, b))),
    small: zoom < 1.05,
    fills: scale * 1280 === innerWidth,
  };
}"""  # noqa: E501


def texts(page):
    root = ElementTree.fromstring(page.svg)
    return ["".join(text.itertext()) for text in root.findall(".//{*}text")]


def test_the_course_lists_every_deck():
    assert sorted(read_course(ROOT).decks) == [deck.stem for deck in DECKS]


@pytest.mark.parametrize("deck", DECKS, ids=lambda path: path.stem)
def test_a_deck_fills_its_lecture_and_every_slide_has_notes(deck):
    slides = [cell.source for cell in nbformat.read(deck, 4).cells if "gt.slide(" in cell.source]
    assert sum(int(re.search(r"minutes=(\d+)", source)[1]) for source in slides) == 50
    assert all("notes=" in source for source in slides)


def test_an_answer_is_printed_one_page_after_its_question():
    question, answer = gt.slide("Title", SMALL, "How many?", "n^{2}", notes="secret").pages()
    assert "How many?" in texts(question)
    assert "n2" not in texts(question)
    assert "n2" in texts(answer)
    assert "secret" not in answer.svg


def test_a_stepper_is_printed_step_by_step_before_the_later_lines():
    stepper = gt.step(gt.short_circuit, SMALL, controls=False)
    pages = gt.slide("Title", stepper, "First", "Second").pages()
    assert ["Second" in texts(page) for page in pages] == [False] * 5 + [True]


def test_a_slides_text_stays_text():
    table = gt.table([HOSTILE], [[1]])
    assert texts(gt.slide(HOSTILE, table, HOSTILE).pages()[0]).count(HOSTILE) == 3


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["word " * 30], "shorten it"),
        (["Title", SMALL, *["A line"] * 20], "move some to the notes"),
        (["Title", SMALL, SMALL], "in a list"),
        ([SMALL], "its title"),
    ],
)
def test_a_slide_that_cannot_be_shown_is_refused(arguments, advice):
    with pytest.raises(gt.GameTreeError, match=advice):
        gt.slide(*arguments)


def test_a_deck_prints_as_a_pdf(tmp_path, capsys):
    needs("pdftotext")
    deck, out = tmp_path / "my talk.ipynb", tmp_path / "out"

    def export(*cells):
        nbformat.write(
            nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)]), deck
        )
        return main(["slides", str(deck), "--out", str(out)])

    game = 'gt.slide("Play", gt.play_adversary(1), "Why?", "Because", notes="secret")'
    assert export("import gtlib as gt", game, 'gt.slide("Done")') == 0
    pages = pdf_text(out / "my talk.pdf")
    assert [pages.count(word) for word in ("Why?", "Because", "Done", "secret")] == [2, 1, 1, 0]
    assert export("1 / 0") == 1
    assert "my talk.ipynb fails when it is run. ZeroDivisionError" in capsys.readouterr().err
    assert "Done" in pdf_text(out / "my talk.pdf")


def on_show(page, part="title"):
    return page.locator(f".gt-showing .gt-slide-{part}")


@pytest.mark.browser
def test_a_clicker_after_gtlib_lab(chromium, tmp_path):
    command = (sys.executable, "-c", "from gtcourse.cli import main; main(['lab', 'course'])")
    name = "lectures/single-lecture.ipynb"
    with Server(tmp_path, tmp_path, command) as server, opened(chromium, server, name) as deck:
        page, key = deck.page, deck.page.keyboard.press
        slide = page.locator(".gt-showing")

        def go_to(title):
            while title not in on_show(page).inner_text():
                before = on_show(page, "place").inner_text()
                key("Shift+PageDown")
                assert on_show(page, "place").inner_text() != before

        deck.run_all()
        page.evaluate(f"{PANEL}.context.save()")
        saved = page.evaluate(f"{PANEL}.context.model.toString()")
        key("F5")
        expect(on_show(page, "place")).to_contain_text("1 /")
        key("PageDown")
        answer = slide.get_by_text("Only the rules")
        expect(answer).to_be_hidden()

        # A click, a menu and a checkbox each take the focus, and Page Down still works.
        press(slide, "Field 4")
        expect(slide.get_by_label(re.compile(r"The board .*O"))).to_be_visible()
        for control in ("[data-click]", "select", "input[type=checkbox]"):
            slide.locator(control).first.focus()
            key("PageDown")
            expect(answer).to_be_visible()
            key("PageUp")
            expect(answer).to_be_hidden()

        go_to("Short-circuiting")
        for forward in ("PageDown", "Space", "ArrowRight", "ArrowDown"):
            key(forward)
        says(slide, "Read the left leaf", ".gt-say")
        for _ in range(int(slide.locator(".gt-bar input").get_attribute("max")) - 4):
            key("PageDown")
        says(slide, "That is the true value", ".gt-say")
        key("PageDown")
        expect(on_show(page)).to_contain_text("We skip")
        key("ArrowLeft")
        says(slide, "That is the true value", ".gt-say")

        go_to("if a triangle costs c")
        for colour in ("Red", "Blue", "Green"):
            key("PageDown")
            expect(slide.locator("[aria-pressed=true]")).to_have_text(colour)

        key("b")
        expect(slide).to_have_css("opacity", "0")
        key("PageDown")
        expect(slide).to_have_css("opacity", "1")
        page.keyboard.type("amxdd")
        assert serious_findings(page, ".gt-showing") == []
        with page.expect_popup() as popup:
            key("s")
        expect(popup.value.locator("body")).to_contain_text("Leave this slide by minute 42")
        popup.value.keyboard.press("PageDown")
        expect(on_show(page)).to_contain_text("Theorem")

        key("Escape")
        expect(slide).to_have_count(0)
        unchanged = nbformat.reads(page.evaluate(f"{PANEL}.context.model.toString()"), 4)
        assert unchanged.cells == nbformat.reads(saved, 4).cells
        page.get_by_role("button", name="Present from here").nth(2).click()
        expect(on_show(page, "place")).to_contain_text("3 /")


@pytest.mark.browser
def test_the_show_outlives_its_kernel_and_leaves_a_text_box_its_keys(chromium, lab):
    cells = "import gtlib as gt", 'gt.slide("One", gt.paste_tree("[1]", "MAX"))', 'gt.slide("Two")'
    with scratch(chromium, lab, *cells) as deck:
        page = deck.page
        page.keyboard.press("F5")
        box = page.locator(".gt-showing textarea")
        box.fill("")
        page.keyboard.type("{b: 1, s: 2.5}")
        expect(box).to_have_value("{b: 1, s: 2.5}")
        lab.end_kernels()
        expect(page.locator(".gt-showing .gt-still")).to_be_visible()
        page.keyboard.press("PageDown")
        says(page.locator(".gt-showing .gt-still"), "Look at the root", ".gt-say")
        page.keyboard.press("End")
        expect(on_show(page)).to_have_text("Two")


@pytest.mark.browser
@pytest.mark.parametrize("deck", DECKS[:3], ids=lambda path: path.stem)
def test_every_slide_fills_the_screen_and_fits_it(chromium, lab, deck):
    """The single lecture takes all its figures from these three."""
    fine = {"outside": False, "covered": False, "small": False, "fills": True}
    with opened(chromium, lab, f"lectures/{deck.name}", theme="Dark") as notebook:
        page, faults = notebook.page, []
        notebook.run_all()
        for width, height in ((1280, 720), (1920, 1080)):
            page.set_viewport_size({"width": width, "height": height})
            page.keyboard.press("F5")
            for number in range(page.locator(".gt-slide-foot").count()):
                if (measures := page.evaluate(MEASURES)) != fine:
                    faults.append((width, on_show(page).inner_text(), measures))
                if folder := os.environ.get("SCREENSHOTS"):
                    page.screenshot(path=f"{folder}/{deck.stem}-{width}-{number:02}.png")
                page.keyboard.press("Shift+PageDown")
            page.keyboard.press("Escape")
            page.wait_for_function("document.fullscreenElement === null")
        assert faults == []
