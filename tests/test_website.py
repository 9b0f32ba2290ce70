"""The website: its reading pages on a phone, and the course live in the browser."""

import io
import json
import os
import re
import shutil
import zipfile
from contextlib import chdir
from copy import deepcopy
from urllib.parse import unquote

import nbformat
import own_course
import pyodide_copy
import pytest
from browser import says, serious_findings
from own_course import SECRET, UNRELEASED, edit, put
from playwright.sync_api import expect
from project import ROOT
from small_course import needs_bubblewrap, rows_of, run_grade
from submissions import secrets_in
from website import LAUNCH, PATIENCE, PHONE, LiveNotebook, answer_the_cdn, served

from gtcourse.cli import main
from gtcourse.course import read_course
from gtcourse.editions.files import matching, read_files
from gtcourse.editions.programs import program_for
from gtcourse.editions.qr import qr_code
from gtcourse.homework.sets import sets_of
from tools.rebuild_lectures import executed

COURSE = read_course(ROOT)
SETS = {homework.name: homework for homework in sets_of(COURSE)}
TYPESET = "new Promise(done => window.MathJax ? MathJax.Hub.Queue(done) : done())"
UNFOLD = """Promise.all([...document.querySelectorAll("main details")].map((folded) =>
  new Promise((done) => Object.assign(folded, { ontoggle: done, open: true }))))"""
CHART = re.compile(r'alt=.{1,2}[^"]*(Chart of|heat map)')
SMALLEST_TARGET = 20  # pixels; 16 leaves on a phone have 24 each


def in_ci(names, anyway):
    """Python takes seconds to start in a browser, so elsewhere only one of `names` is tried."""
    slow = pytest.mark.skipif(not os.environ.get("CI"), reason="set CI=true to run it")
    return [pytest.param(name, marks=[] if name == anyway else slow) for name in names]


def build(root, folder):
    with chdir(root):
        assert main(["site", str(folder)]) == 0
    return folder


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build(ROOT, tmp_path_factory.mktemp("host") / "trees")


@pytest.fixture(scope="module")
def address(site):
    with served(site) as url:
        yield url


@pytest.fixture(scope="module")
def pyodide():
    if not shutil.which("npm"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("npm is not on the PATH")
    return pyodide_copy.distribution()


@pytest.fixture
def browser(chromium, pyodide):
    with chromium.browser_type.launch(**LAUNCH) as launched:
        yield launched


def test_a_widgets_program_holds_what_it_needs_and_no_more():
    earlier = [
        "import gtlib as gt\nimport networkx",
        "t = 1\n%time slow = gt.simulate()",
        "@gt.wrap\ndef f(u):\n    return g(u)",
        "t = [0]\nt.append(1)\nu = gt.plot_costs(f)\ngt.draw(t)",
        "def g(u):\n    return u",
        "this is no Python",
    ]
    assert program_for("gt.step(f, t)", earlier) == [
        "import gtlib as gt",
        earlier[2],
        "t = [0]",
        "t.append(1)",
        earlier[4],
        "gt.step(f, t)",
    ]


def test_a_qr_code_waits_for_the_sites_address(tmp_path, monkeypatch):
    monkeypatch.chdir(own_course.make(tmp_path))
    assert qr_code("adversary") is None
    put(tmp_path / "course.toml", 'site = "uni.edu/~me/index.html"' + own_course.SETTINGS)
    assert qr_code("adversary").description == "https://uni.edu/~me/activities/adversary.html"
    assert qr_code("chess") is None  # its lesson is not in this course


def unpacked(folder):
    files = read_files(folder, matching(folder, "**/*"))
    with zipfile.ZipFile(folder / "live/python/course.zip") as archive:
        return files | {name: archive.read(name) for name in archive.namelist()}


def dead_links(folder):
    for name in matching(folder, "*.html", "homework/*.html", "activities/*.html"):
        text = (folder / name).read_text(encoding="utf-8")
        for link in re.findall(r'<(?:a|img|script|link)\b[^>]*? (?:href|src)="([^":]+)"', text):
            path, _, anchor = link.partition("#")
            path = re.sub(r"lab/index.html\?path=", "files/", path)
            target = (folder / name).parent / unquote(path) if path else folder / name
            if not target.is_file() or (
                anchor and f'id="{anchor}"' not in target.read_text("utf-8")
            ):
                yield name, link


def test_the_site_has_no_solution_no_dead_link_and_no_page_that_runs_a_links_code(site):
    files = unpacked(site)
    ours = (
        data for name, data in files.items() if not name.startswith(("mathjax/", "live/build/"))
    )
    text = "".join(data.decode(errors="replace") for data in ours)
    assert secrets_in(re.sub(r"</?span[^>]*>", "", text)) == []
    assert list(dead_links(site)) == []
    # doc/ only redirects to lab/. The REPL, which runs a link's code, would be a third.
    assert matching(site, "live/*/index.html") == ["live/doc/index.html", "live/lab/index.html"]
    settings = json.loads(files["live/jupyter-lite.json"])["jupyter-config-data"]
    assert len(settings["federated_extensions"]) == 3


OFF_SCREEN = """
[...document.querySelectorAll(".MathJax_SVG > svg, .gt-svg, img, .controls *")]
  .filter((shown) => shown.getBoundingClientRect().right > 390.5)
  .map((shown) => shown.outerHTML.slice(0, 200))
"""


@pytest.mark.browser
def test_the_pages_work_offline_from_a_folder_on_a_phone(chromium, site):
    page = chromium.new_context(**PHONE, offline=True).new_page()
    faults = []
    page.on("requestfailed", lambda request: faults.append((request.url, request.failure)))
    page.on("pageerror", lambda error: faults.append(str(error)))
    for name in matching(site, "[0-9]*.html", "homework/*.html"):
        page.goto((site / name).as_uri())
        page.evaluate(TYPESET)
        assert (
            page.locator("details > :not(summary) .MathJax_SVG").count() == 0
        )  # it crashes WebKit
        page.evaluate(UNFOLD)
        page.evaluate(TYPESET)
        assert "$" not in "".join(page.locator(".text_cell").all_inner_texts()), name
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, name
        assert page.evaluate(OFF_SCREEN) == [], name
        if name in ("00-start.html", "05-the-proof.html", "homework/set-1.html"):  # axe is slow
            assert serious_findings(page, "body") == [], name
    with page.expect_download() as download:
        page.get_by_role("link", name="download its notebook").tap()
    handout = site / "live/files/homework" / download.value.suggested_filename
    assert download.value.path().read_bytes() == handout.read_bytes()

    page.goto((site / "index.html").as_uri())
    page.evaluate(TYPESET)
    page.get_by_role("button", name="Last").tap()
    expect(page.locator(".gt-count")).to_have_text("Leaves read: 6 of 16")
    page.get_by_text(": contents").tap()
    page.get_by_role("navigation").get_by_role("link", name="5. The proof").tap()
    page.wait_for_url("**/05-the-proof.html")
    page.evaluate(TYPESET)
    expect(page.get_by_role("button", name="Green").first).to_be_visible()
    page.emulate_media(media="print")
    expect(page.locator(":is(button, select, input, nav):visible")).to_have_count(0)
    expect(page.locator(".gt-svg").first).to_be_visible()
    page.close()
    assert faults == []


def phone(browser):
    context = browser.new_context(**PHONE)
    return context.new_page(), answer_the_cdn(context)


@pytest.mark.browser
def test_the_adversarys_page_is_played_by_touch(browser, address):
    page, asked = phone(browser)
    page.goto(f"{address}activities/adversary.html")
    leaves = page.locator(".gt-live [data-click]:visible")
    expect(leaves).to_have_count(16, timeout=PATIENCE)
    assert page.evaluate(OFF_SCREEN) == []
    expect(leaves.last).to_be_in_viewport(ratio=1)
    for turned, leaf in enumerate(leaves.all(), 1):
        assert leaf.bounding_box()["width"] >= SMALLEST_TARGET
        leaf.tap()
        says(page, f"{turned} of 16")
    says(page, "you needed every leaf")
    page.get_by_role("button", name="Start again").tap()
    says(page, "0 of 16")
    assert serious_findings(page, "body") == []
    assert [name for name in asked if re.match("matplotlib|ipython|networkx", name)] == []


@pytest.mark.browser
def test_sixteen_leaves_in_a_row_can_be_hit_at_their_edges(browser, address):
    page, _ = phone(browser)
    page.goto(f"{address}activities/alpha-beta-practice.html")
    page.get_by_label("Layers").select_option(label="4")
    leaves = page.get_by_role("button", name="Leaf")
    expect(leaves).to_have_count(16)
    assert page.evaluate(OFF_SCREEN) == []
    for place, leaf in enumerate(leaves.all()):
        box = leaf.bounding_box()
        assert min(box["width"], box["height"]) >= SMALLEST_TARGET
        leaf.tap(position={"x": box["width"] - 2 if place % 2 else 2, "y": box["height"] - 2})
        expect(leaf).to_have_accessible_name(re.compile("marked skipped"))
    page.get_by_label("A", exact=True).fill("<= 3")
    page.get_by_role("button", name="Check").tap()
    says(page, "Pruned too much")

    page.goto(f"{address}{COURSE.lessons[0]}.html")
    page.get_by_role("button", name="Make it live").first.tap()
    leaves = page.get_by_role("button", name="Flip leaf")
    expect(leaves).to_have_count(16)
    assert min(leaf.bounding_box()["width"] for leaf in leaves.all()) >= SMALLEST_TARGET
    before = leaves.last.get_attribute("aria-label")
    leaves.last.tap()
    expect(leaves.last).not_to_have_attribute("aria-label", before)


@pytest.mark.browser
@pytest.mark.parametrize("lesson", in_ci(COURSE.lessons, "08-alpha-beta"))
def test_each_widget_of_a_page_becomes_live_as_it_was_pictured(lesson, browser, address):
    page, _ = phone(browser)
    page.goto(f"{address}{lesson}.html")
    page.evaluate(TYPESET)
    for cell in page.locator("[data-program]").all():
        if CHART.search(cell.inner_html()):
            continue
        said = cell.locator(".gt-still > p:not(:last-child)").all_inner_texts()
        cell.get_by_role("button", name="Make it live").tap()
        cell.locator(".gt-live[data-ready], .offer button:enabled").first.wait_for()
        assert cell.locator(".offer").all_inner_texts() == []
        for text in said:
            expect(cell).to_contain_text(text)
        assert page.evaluate(OFF_SCREEN) == []
        for menu in cell.locator(".controls select:visible").all()[:1]:
            before = cell.locator(".gt").first.inner_html()
            options = menu.locator("option").count()
            menu.select_option(index=(menu.evaluate("menu => menu.selectedIndex") - 1) % options)
            page.wait_for_selector("body:not(.working)")
            assert cell.locator(".gt").first.inner_html() != before


def shown(outputs):
    """The text of some outputs, without progress bars and without the live half of a widget."""
    texts = (
        o.get("text") or o.get("evalue") or o.get("data", {}).get("text/plain", "") for o in outputs
    )
    return "".join(text for text in texts if "\r" not in text)


def numbers_in(outputs):
    return [float(n.replace(",", "")) for n in re.findall(r"\b\d[\d,]*(?:\.\d+)?", shown(outputs))]


@pytest.mark.browser
@pytest.mark.parametrize("name", in_ci([*COURSE.lessons, *SETS], "05-the-proof"))
def test_the_browser_gives_the_numbers_that_cpython_gives(name, browser, address, tmp_path):
    """A lesson's stored outputs are CPython's, as test_lessons.py checks."""
    if name in SETS:
        path, native = f"homework/{name}.ipynb", executed(SETS[name].solved("ada"), tmp_path)
    else:
        path, native = f"{name}.ipynb", nbformat.read(ROOT / f"notebooks/{name}.ipynb", 4)
    context = browser.new_context()
    answer_the_cdn(context)
    notebook = LiveNotebook(context.new_page(), address, path)
    charts = {
        cell.id.partition("-")[0]
        for cell in native.cells
        if name in SETS and "import matplotlib" in cell.source
    }
    differences = []
    for cell in (cell for cell in native.cells if cell.cell_type == "code"):
        outputs = notebook.outputs_of(cell.source)
        if CHART.search(str(cell.outputs)) or cell.id.partition("-")[0] in charts:
            continue  # the copy of Pyodide has no matplotlib
        if "gt.simulate(" in cell.source:  # numpy's samplers change between its versions
            assert numbers_in(outputs) == pytest.approx(numbers_in(cell.outputs), rel=0.02)
        elif cell.id == "start-setup":
            assert "in this browser" in shown(outputs)
        elif shown(outputs) != shown(cell.outputs) and not (charts and cell.id == "end-summary"):
            differences.append((cell.source, shown(outputs), shown(cell.outputs)))
    assert differences == []


@pytest.mark.browser
def test_the_kernel_that_starts_early_is_a_whole_ipython(browser, address):
    """It is made before JupyterLite's drive exists, and some of its modules have not run yet."""
    context = browser.new_context()
    asked = answer_the_cdn(context)
    notebook = LiveNotebook(context.new_page(), address, COURSE.start)

    def printed(code):
        return shown(notebook.outputs_of(code))

    assert printed(f"import os\nprint({COURSE.start!r} in os.listdir())") == "True\n"
    assert asked.count("pyodide.asm.wasm") == 1  # the kernel is that one, and no second was made
    assert (
        printed("import sys\nprint({'micropip', 'prompt_toolkit'} & {*sys.modules})") == "set()\n"
    )
    (error,) = notebook.outputs_of("def halve(n):\n    return n / 0  # oh\nhalve(1)")
    assert "# oh" in "".join(error["traceback"])
    assert "Return the number of items" in printed("help(len)")
    assert "function calls" in printed(
        "%prun -q -T profile.txt 1\nprint(open('profile.txt').read())"
    )
    assert printed("%pip install widgetsnbextension\nimport widgetsnbextension\nprint(1)") == "1\n"
    notebook.editor("import gtlib").fill("import gtlib as gt")
    notebook.command("notebook:run-cell")
    notebook.editor("import gtlib").fill("gt.worst_case_e")
    notebook.page.keyboard.press("Tab")
    expect(notebook.page.locator(".jp-Completer")).to_contain_text("worst_case_exponent")


@pytest.mark.browser
def test_running_a_cell_again_closes_its_old_widget_and_no_other(browser, address):
    context = browser.new_context()
    answer_the_cdn(context)
    notebook = LiveNotebook(context.new_page(), address, "03-the-adversary.ipynb")
    count, counts = "import ipywidgets\nprint(len(ipywidgets.widgets.widget._instances))", []
    other, repeated = "gt.be_adversary(", "gt.play_adversary("
    for code in ("import gtlib", other, repeated, repeated, repeated):
        notebook.editor(code).press("Control+Enter")
        counts.append(int(shown(notebook.outputs_of(count))))
    assert counts[0] < counts[1] < counts[2] == counts[3] == counts[4]
    for code in (repeated, other):
        notebook.editor(code)
        picture = notebook.page.locator(".jp-Cell.jp-mod-active .gt-live svg:visible")
        before = picture.text_content()
        picture.locator("[data-click]").first.click()
        expect(picture).not_to_have_text(before)


def wheel(**modules):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, source in modules.items():
            archive.writestr(f"{name}/__init__.py", source)
    return buffer.getvalue()


@pytest.mark.browser
def test_a_chart_asks_pyodide_for_matplotlib_and_nothing_else_does(browser, address):
    """matplotlib is a stand-in here. contourpy, which it needs, is real and is compiled code."""
    packages = pyodide_copy.packages()
    needed = {
        name: packages[name]["file_name"]
        for name in ("matplotlib", *packages["matplotlib"]["depends"])
        if name != "numpy"
    }
    stand_ins = {file: wheel() for name, file in needed.items() if name != "contourpy"}
    stand_ins[needed["matplotlib"]] = wheel(
        matplotlib="import contourpy\n"
        "lines = contourpy.contour_generator(z=[[0, 1], [0, 1]]).lines(0.25)\n"
        "raise RuntimeError(f'a line at {lines[0][0][0]}')"
    )
    context = browser.new_context()
    asked = answer_the_cdn(context, stand_ins)
    notebook = LiveNotebook(context.new_page(), address, COURSE.start)
    loaded = "print(sorted({'chess', 'networkx'} & {*os.listdir(site.getsitepackages()[0])}))"
    notebook.outputs_of("import os, site")
    assert (
        shown(notebook.outputs_of(f"import gtlib as gt\ngt.proof_case(value=0)\n{loaded}"))
        == "[]\n"
    )
    used = notebook.outputs_of(f"import networkx\ngt.Chess()\n{loaded}")
    assert shown(used) == "['chess', 'networkx']\n"
    assert not set(needed.values()) & set(asked)
    assert shown(notebook.outputs_of("gt.plot_costs(gt.randomized)")) == "a line at 0.25"
    assert set(needed.values()) <= set(asked)


@pytest.mark.parametrize("lesson", in_ci(COURSE.lessons, "04-flipping-coins"))
def test_the_charts_run_natively_on_the_versions_that_pyodide_ships(
    lesson, pyodide, tmp_path, monkeypatch
):
    cells = [
        c
        for c in nbformat.read(ROOT / f"notebooks/{lesson}.ipynb", 4).cells
        if c.cell_type == "code"
    ]
    places = [place for place, cell in enumerate(cells) if CHART.search(str(cell.outputs))]
    if not places:
        pytest.skip("this lesson has no chart")
    versions = nbformat.v4.new_code_cell(
        "import matplotlib, numpy\nprint(matplotlib.__version__, numpy.__version__)"
    )
    monkeypatch.setenv("PYTHONPATH", str(pyodide_copy.native_libraries()))
    run = executed(
        nbformat.v4.new_notebook(cells=[*deepcopy(cells[: places[-1] + 1]), versions]), tmp_path
    )
    shipped = [pyodide_copy.packages()[name]["version"] for name in ("matplotlib", "numpy")]
    assert shown(run.cells[-1].outputs).split() == shipped
    for place in places:
        assert CHART.search(str(run.cells[place].outputs))
        assert shown(run.cells[place].outputs) == shown(cells[place].outputs)


KEEPS_OURS = """caches.match("../python/bytecode").then(async (kept) =>
  kept && (await kept.text()).includes("gtlib/ours.py"))"""


@pytest.mark.browser
@needs_bubblewrap
def test_a_term_in_one_browser(chromium, pyodide, tmp_path):
    """Work survives an endless loop, a restart and a new edition, and is graded. No CDN is used."""
    course, site = own_course.make(tmp_path / "course"), tmp_path / "host/site"
    settings = f"pyodide = {json.dumps(str(pyodide))}{own_course.SETTINGS}"
    settings = settings.replace('"syllabus.txt"', '"syllabus.txt", "gtlib/ours.py"')
    put(course / "course.toml", settings)
    put(course / "gtlib/ours.py", "NEWS = 'old'")
    build(course, site)
    assert list(dead_links(site)) == []
    for word in (SECRET, UNRELEASED):
        assert [name for name, data in unpacked(site).items() if word.encode() in data] == []

    def visit():
        context = chromium.browser_type.launch_persistent_context(tmp_path / "profile", **LAUNCH)
        context.set_default_timeout(PATIENCE)
        return context

    with served(site) as address:
        with visit() as context:
            page = context.new_page()
            lesson = LiveNotebook(page, address, "my lesson.ipynb")
            page.wait_for_function("document.querySelector('.jp-Cell img')?.naturalWidth === 40")
            lesson.command("docmanager:save")  # as autosave does, with no edit
            work = LiveNotebook(page, address, "homework/first.ipynb")
            expect(page.locator(".jp-NotebookPanel")).to_have_count(1)
            work.editor("def double").fill(
                "def double(n):\n    return n + n\n\nprint('looping')\nwhile True:\n    pass"
            )
            work.start("notebook:run-all-below")
            page.get_by_text("looping", exact=True).wait_for()
            page.get_by_role("button", name="Interrupt the kernel").click()
            page.get_by_role("dialog").get_by_role("button", name="Confirm Kernel Restart").click()
            work.editor("while True").fill("def double(n):\n    return n + n  # mine")
            work.wait_for_autosave("# mine")
            work.command("notebook:run-all-cells")
            work.wait_for_autosave("4 of 4")
            assert shown(work.outputs_of("from gtlib.ours import NEWS\nNEWS")) == "'old'"
            work.wait_until(KEEPS_OURS)

        edit(course / "notebooks/my lesson.ipynb", "A correction.")
        put(course / "course.toml", settings.replace("Doubling", "Corrected"))
        put(course / "gtlib/ours.py", "NEWS = 'new'")
        build(course, site)
        with visit() as context:
            page = context.new_page()
            assert "A correction." in str(LiveNotebook(page, address, "my lesson.ipynb").cells())
            expect(page.get_by_text("beside it, as homework/first-updated.ipynb")).to_be_visible()
            assert "Corrected" in str(
                LiveNotebook(page, address, "homework/first-updated.ipynb").cells()
            )
            work = LiveNotebook(page, address, "homework/first.ipynb")
            assert "# mine" in str(work.cells())
            compiled = "from sitecustomize import compiled\n'/ours.py' in str([*compiled.by_path])"
            assert shown(work.outputs_of(compiled)) == "True"  # by the first visit
            assert shown(work.outputs_of("from gtlib.ours import NEWS\nNEWS")) == "'new'"
            page.get_by_role("menuitem", name="File").click()
            with page.expect_download() as download:
                page.get_by_role("menuitem", name="Download").click()
            download.value.save_as(tmp_path / "handed-in/ada.ipynb")
    (row,) = rows_of(run_grade(tmp_path / "handed-in", cwd=course)).values()
    assert row["total"] == "4"
