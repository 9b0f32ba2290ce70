"""The stepper and what all live widgets share, with real keys and clicks in JupyterLab."""

import os
import sys

import nbformat
import pytest
from browser import PANEL, Server, choose, opened, press, says, scratch
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

SET_UP = """
import gtlib as gt
t = gt.uniform_tree("1000 0110 0001 1010", root="MIN")

def fragile(u):
    return u.win if u.leaf else fragile(u.children[0])

def counting(root):
    for child in gt.random_order(root.children):
        gt.note(child, child.position.outcome())
    return 0.5
"""
CELLS = {
    "one": "gt.step(gt.short_circuit, t)",
    "pair": "gt.step([gt.minimax, gt.randomized], gt.hard_tree(1, seed=1), 1)",
    "paste": 'gt.paste_tree("[[3, 12], [2, 4]]", "MAX")',
    "ragged": "gt.step(gt.alpha_beta, gt.tree("
    '[[[[5,6],[7,4,5]],[[3]]],[[[6],[6,9]],[[7]]],[[[5]],[[9,8],[6]]]], "MAX"), step=-1)',
    "game": 'gt.step(gt.alpha_beta, gt.game_tree(gt.TicTacToe("XO./XX./O.O")), step=-1)',
    "large": "gt.step(gt.randomized, gt.hard_tree(4, seed=1), 1, step=40)",
    "growing": 'gt.step(counting, gt.game_tree(gt.TicTacToe("XO./XO./...")), 1, controls=False)',
}
FAILING = "gt.be_adversary(lambda u: 1 / (1 - fragile(u)), 1)"
HUNT, BIAS = "gt.hunt_distribution()", "gt.explore_bias(2, seed=1)"


@pytest.fixture(scope="module")
def steppers(chromium, lab):
    with scratch(chromium, lab, SET_UP, *CELLS.values(), FAILING, HUNT, BIAS) as notebook:
        yield notebook


def menu(widget, name):
    return widget.get_by_role("combobox", name=name, exact=True)


def test_the_stepper(steppers):
    widget, keyboard = steppers.output(CELLS["one"]), steppers.page.keyboard
    press(widget, "Next", "Next", "Previous")
    says(widget, "Look at the root", ".gt-say")
    says(widget, "if u.leaf:", ".gt-now")
    keyboard.press("ArrowRight")
    says(widget, "Step 2 of", ".gt-where")
    press(widget, "First", "Play")
    expect(widget.locator(".gt-count")).not_to_contain_text("read: 0 of")
    widget.get_by_role("slider", name="Step").fill("5")
    says(widget, "it says 1", ".gt-say")

    press(widget, "Flip leaf 0.0.0.0, now 1")
    says(widget, "it says 0", ".gt-say")
    says(widget, "Step 5 of", ".gt-where")
    expect(menu(widget, "Input")).to_have_value("flipped by you")
    keyboard.press("Enter")
    says(widget, "it says 1", ".gt-say")

    press(widget, "Last")
    read = widget.locator("[data-state=read]").count()
    says(widget, f"after reading {read} leaves. That is the true value.", ".gt-say")
    choose(widget, "Input", "worst for left to right")
    says(widget, "16 of 16", ".gt-count")
    choose(widget, "k", "4")
    says(widget, "256 of 256", ".gt-count")
    choose(widget, "Input", "as given")
    says(widget, f"{read} of 16", ".gt-count")
    expect(menu(widget, "k")).to_have_value("2")


def test_keys_stay_inside_a_widget(steppers):
    widget, keyboard = steppers.output(CELLS["pair"]), steppers.page.keyboard
    cells = f"{PANEL}.content.widgets.map(cell => cell.model.type)"
    before = steppers.page.evaluate(cells)
    menu(widget, "Evaluator").focus()
    keyboard.press("ArrowDown")
    says(widget, "short_circuit", ".gt-head")
    keyboard.press("r")
    says(widget, "randomized", ".gt-head")
    expect(menu(widget, "Evaluator")).to_be_focused()
    for control in ("select", "button:text('New coins')", "button:text('Next')", "[data-click]"):
        widget.locator(control).first.focus()
        keyboard.type("mxbadd")
    steppers.settle()
    assert steppers.page.evaluate(cells) == before


def test_the_paste_box(steppers):
    widget = steppers.output(CELLS["paste"])
    box = widget.get_by_role("textbox", name="Tree")

    def paste(text):
        box.fill(text)
        press(widget, "Draw")

    press(widget, "Last")
    paste("(\n(1 1)\n(5 3)\n(4 3 −2)\n)")
    says(widget, "6 of 7", ".gt-count")
    assert box.evaluate("box => box.scrollHeight <= box.clientHeight")
    says(widget, "≤3", "[data-node='2'] > .value")
    choose(widget, "Ties", "cut off on α > β")
    says(widget, "7 of 7", ".gt-count")
    choose(widget, "Root", "MIN")
    says(widget, "returns 1", ".gt-say")
    paste("[[1, <b>$x$</b>]]")
    says(widget, "'<b>$x$</b>' is not a number")
    expect(box).to_have_value("[[1, <b>$x$</b>]]")
    paste("7\t8\t9")
    says(widget, "choose “a row of leaves”")
    choose(widget, "Written as", "a row of leaves, d = 3")
    says(widget, "returns 7", ".gt-say")


@pytest.mark.parametrize("name", CELLS)
def test_tree_and_buttons_fit_one_window(steppers, name):
    widget = steppers.output(CELLS[name])
    widget.evaluate("output => output.scrollIntoView()")
    for part in (".gt-bar", ".gt-say", ".gt-stage"):
        expect(widget.locator(part).last).to_be_in_viewport(ratio=0.99)
    if folder := os.environ.get("SCREENSHOTS"):
        steppers.page.screenshot(path=f"{folder}/stepper-{name}.png")


def test_a_sampled_tree_grows(steppers):
    widget = steppers.output(CELLS["growing"])
    shown = widget.locator(".board:visible")
    expect(shown).to_have_count(1)
    press(widget, "Last")
    expect(shown).to_have_count(6)
    expect(widget.locator("[data-node='2'] > .note")).to_have_text("1")


def test_sliders_have_names_and_keep_their_keys(steppers):
    hunt, bias = steppers.output(HUNT), steppers.output(BIAS)
    hunt.get_by_role("slider", name="Bias p").press("Home")
    says(hunt, "2.000 leaves on average: 1.000 below 3")
    hunt.get_by_role("slider", name="Share of hard inputs").press("End")
    says(hunt, "the two bounds meet")
    bias.get_by_role("slider", name="Bias p").press("ArrowDown")
    says(bias, "At p = 0.49")


def test_an_exception_shows_in_the_widget(steppers):
    widget = steppers.output(FAILING)
    widget.locator("[data-click]").first.click()
    says(widget, "ZeroDivisionError: division by zero")


def test_a_widget_without_its_kernel_shows_its_still(chromium, tmp_path):
    count = "import ipywidgets\nprint(len(ipywidgets.widgets.widget._instances))"
    with (
        Server(tmp_path, tmp_path) as server,
        scratch(chromium, server, SET_UP, CELLS["one"], count) as notebook,
    ):
        page, widget = notebook.page, notebook.output(CELLS["one"])

        def is_still():
            expect(widget).to_contain_text("Run ▸ Run All Cells")
            expect(page.locator("select:visible", has_text="minimax")).to_have_count(0)

        def comes_back():
            notebook.run_all()
            choose(widget, "Evaluator", "minimax")
            says(widget, "minimax", ".gt-head")

        open_widgets = notebook.output(count).locator("pre").inner_text()
        comes_back()
        expect(notebook.output(count).locator("pre")).to_have_text(open_widgets)

        page.get_by_role("menuitem", name="Kernel").click()
        page.locator(".lm-Menu [data-command='kernelmenu:restart']").click()
        page.locator(".jp-Dialog .jp-mod-accept").click()
        is_still()
        press(widget, "Next")
        says(widget, "Look at the root", ".gt-say")
        notebook.wait_for_kernel()
        comes_back()

        server.api(f"kernels/{server.api('kernels')[0]['id']}/restart", "POST")  # from another tab
        is_still()
        notebook.wait_for_kernel()
        comes_back()

        page.evaluate(f"{PANEL}.context.save()")
        server.stop()
        is_still()
        server.start()
        page.wait_for_function(f"{PANEL}.sessionContext.session === null")
        is_still()

        assert "widget-view" in nbformat.writes(nbformat.read(tmp_path / notebook.name, 4))
        with opened(chromium, server, notebook.name) as tomorrow:
            expect(tomorrow.output(CELLS["one"])).to_contain_text("Run ▸ Run All Cells")
            missing = tomorrow.page.get_by_text("model not found")
            expect(missing.filter(visible=True)).to_have_count(0)


def test_notebook_7_and_a_widget_that_is_shown_again(chromium, tmp_path):
    """The second cell's first run shows the widget. Its later runs do not, which closes it."""
    cells = (
        f"{SET_UP}\nruns = globals().get('runs', 0) + 1",
        f"if runs == 1:\n    kept = {CELLS['one']}\n    display(kept)",
        "kept if runs > 1 else None",
    )
    with (
        Server(tmp_path, tmp_path, (sys.executable, "-m", "notebook")) as server,
        scratch(chromium, server, *cells, app="notebook") as notebook,
    ):
        notebook.run_all()
        widget = notebook.output(cells[-1])
        press(widget, "Last")
        choose(widget, "Evaluator", "minimax")
        says(widget, "16 of 16", ".gt-count")
