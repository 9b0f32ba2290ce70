"""Each lesson in the live notebook, without its charts, and the slowest control of its page."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from benchmarks.browser import LAUNCH, LIVE, PATIENCE, POLL, LiveNotebook, our_site, served
from benchmarks.timing import duration
from gtcourse.course import this_course

COLUMNS = ("Lesson", "All cells", "Slowest cell", "Slowest widget to start", "Slowest control")
CONTROLS = ".controls :is(button, select, [type=checkbox]):enabled:visible, [data-click]:visible"
TRIED = 12  # controls of each widget; a board has dozens that are alike


def timed(work, *given):
    start = time.perf_counter()
    work(*given)
    return time.perf_counter() - start


def cell_times(notebook):
    notebook.outputs_of("import gtlib")  # starting Python is timed by the other benchmark
    sources = ["".join(cell["source"]) for cell in notebook.cells() if cell["cell_type"] == "code"]
    return [timed(notebook.outputs_of, source) for source in sources]


def use(page, control):
    control.evaluate(
        """control => {
          if (control.options) control.selectedIndex = (control.selectedIndex + 1) % control.length;
          const click = new MouseEvent("click", {bubbles: true});
          control.dispatchEvent(control.options ? new Event("change") : click);
        }"""
    )
    page.wait_for_function("!python.waiting.length")


def wait_for_widget(page, cell):
    ended = f"cell => cell.querySelector('{LIVE}, .offer button:enabled')"
    page.wait_for_function(ended, arg=cell, polling=POLL)


def widget_times(page):
    page.evaluate("(python = new Python()).ask('run', '[\"import gtlib\"]')")
    starts, controls = [], []
    for cell in page.locator("[data-program]").all():
        cell.get_by_role("button", name="Make it live").click()
        starts.append(timed(wait_for_widget, page, cell.element_handle()))
        for number in range(TRIED):
            if number < cell.locator(CONTROLS).count():
                controls.append(timed(use, page, cell.locator(CONTROLS).nth(number)))
    return starts, controls


def rows():
    with (
        TemporaryDirectory() as scratch,
        served(our_site(Path(scratch, "site"))) as address,
        sync_playwright() as playwright,
        playwright.chromium.launch(**LAUNCH) as browser,
    ):
        for lesson in this_course().lessons:
            with browser.new_page() as page:
                page.set_default_timeout(PATIENCE)
                cells = cell_times(LiveNotebook(page, address, f"{lesson}.ipynb"))
                page.goto(f"{address}{lesson}.html")
                slowest = [max(times, default=0) for times in (cells, *widget_times(page))]
            yield lesson, duration(sum(cells)), *(duration(t) if t else "" for t in slowest)
