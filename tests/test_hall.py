"""Each lesson in real JupyterLab: before it is run, in both themes, and as slides.

Set SCREENSHOTS to a folder to keep a picture of every slide.
"""

import os

import nbformat
import pytest
from browser import PANEL, opened, serious_findings
from project import LESSONS

pytestmark = pytest.mark.browser
WIDTH, HEIGHT = 1280, 720
SLIDE_SIZE = """() => {
  const cells = [...document.querySelectorAll('.jp-Cell')].filter(c => c.offsetHeight);
  cells.forEach(c => c.querySelectorAll('details').forEach(d => {
    d.open = /Predict|What this|Why/.test(d.firstElementChild.textContent);
  }));
  const boxes = cells.flatMap(c => [...c.querySelectorAll('.cm-scroller, .jp-OutputArea-output')]);
  return [
    Math.max(0, ...boxes.map(box => box.scrollWidth - box.clientWidth)),
    cells.at(-1).getBoundingClientRect().bottom - cells[0].getBoundingClientRect().top,
    cells[0].getBoundingClientRect().top,
  ];
}"""


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_a_lesson(chromium, lab, lesson):
    cells = nbformat.read(lesson, 4).cells
    stored = "".join(
        output.get("data", {}).get("text/html", "")
        for cell in cells
        for output in cell.get("outputs", [])
    )
    with opened(chromium, lab, lesson.name, size=(WIDTH, HEIGHT)) as notebook:
        page = notebook.page
        page.wait_for_function(
            "count => [...document.querySelectorAll('.jp-OutputArea img')]"
            ".filter(picture => picture.naturalWidth > 50).length === count",
            arg=stored.count("<img "),
        )
        assert "model not found" not in page.locator(".jp-Notebook").text_content()

        notebook.run_all()
        for theme in ("Dark", "Light"):
            notebook.choose_theme(theme)
            assert serious_findings(page, ".jp-OutputArea-output") == []

        shown = [cell for cell in cells if cell.metadata.slideshow.slide_type != "skip"]
        ends = [cell.metadata.slideshow.slide_type == "slide" for cell in shown[1:]] + [True]
        page.evaluate(f"({PANEL}.content).activeCellIndex = 0")
        notebook.command("deck:start")
        too_large = []
        for cell, ends_slide in zip(shown, ends, strict=True):
            page.wait_for_function(f"{PANEL}.content.activeCell.model.id === '{cell.id}'")
            if ends_slide:
                notebook.settle()
                page.evaluate(SLIDE_SIZE)
                notebook.settle()
                overhang, height, top = page.evaluate(SLIDE_SIZE)
                if overhang > 1 or max(top, 0) + height > HEIGHT:
                    too_large.append((cells.index(cell), overhang, round(height), round(top)))
                if folder := os.environ.get("SCREENSHOTS"):
                    page.screenshot(path=f"{folder}/{lesson.stem[:2]}-{cells.index(cell):02}.png")
            notebook.command("deck:forward")
        assert too_large == []
