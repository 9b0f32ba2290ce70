"""In JupyterLab, from a click to the next painted frame (median)."""

import tempfile
from pathlib import Path
from statistics import median

import nbformat
from playwright.sync_api import sync_playwright

from benchmarks.timing import COLUMNS as COLUMNS
from benchmarks.timing import compared, duration
from tests.browser import CHROMIUM, Server, opened

REDRAWN = """
import ipywidgets, matplotlib.pyplot as plt, networkx as nx
graph, reads = gt.to_networkx(t), iter(gt.run(gt.randomized, t, 1).reads)
places = {u: (sum((i - 0.5) / 2**j for j, i in enumerate(u)), -len(u)) for u in graph}
labels = {u: data.get("value", data.get("player")) for u, data in graph.nodes.items()}
button, output, seen = ipywidgets.Button(description="Next"), ipywidgets.Output(), set()

@button.on_click
def redraw(_):
    seen.add(next(reads))
    with output:
        output.clear_output(wait=True)
        plt.figure(figsize=(9, 4))
        colours = ["orange" if u in seen else "white" for u in graph]
        nx.draw(graph, places, labels=labels, node_color=colours, node_size=40, arrows=False)
        plt.show()

ipywidgets.VBox([button, output])
"""
# The cell, what is clicked (for a menu, its next option is chosen), and how many times.
CONTROLS = {
    "New coins, 256 leaves": ("gt.step(gt.randomized, t, 2)", "button:text('New coins')", 9),
    "flip a leaf, 256 leaves": ("gt.step(gt.randomized, t, 3)", "[data-click]", 9),
    "the adversary's game": ("gt.play_adversary()", "[data-state=hidden] > [data-click]", 9),
    "a tic-tac-toe move and the reply": ("gt.play_tictactoe(values=True)", "[data-click]", 3),
    "Flip 1,000 times": ("gt.flip_coins()", "button:text('1,000')", 9),
    "the bias explorer, k from 1 to 6": ("gt.explore_bias(1)", "select", 5),
    "the hunt for a distribution": ("gt.hunt_distribution()", "select", 9),
    "a new practice tree": ("gt.practice()", "button:text('New tree')", 9),
    "pick up a chess piece": ("gt.play_chess()", "[data-click]", 9),
}
CLICK_TO_PAINT = """(control, [changed]) => new Promise(done => {
  const area = control.closest('.jp-OutputArea-child'), start = performance.now();
  const watcher = new MutationObserver(changes => {
    const added = changes.flatMap(change => [...change.addedNodes]);
    if (changed && !added.some(n => n.matches?.(changed) || n.querySelector?.(changed))) return;
    watcher.disconnect();
    requestAnimationFrame(() => setTimeout(() => done((performance.now() - start) / 1000)));
  });
  watcher.observe(area, {childList: true, subtree: true});
  if (control.options) control.selectedIndex = (control.selectedIndex + 1) % control.length;
  control.dispatchEvent(new MouseEvent(control.options ? 'change' : 'click', {bubbles: true}));
})"""


def latency(notebook, code, control, clicks, changed="svg"):
    output, times = notebook.output(code), []
    output.scroll_into_view_if_needed()
    for _ in range(clicks):
        notebook.settle()
        times.append(output.locator(control).first.evaluate(CLICK_TO_PAINT, [changed]))
    return median(times)


def rows():
    stepper = "gt.step(gt.randomized, t, 1)"
    cells = ["import gtlib as gt\nt = gt.hard_tree(4, seed=1)", stepper, REDRAWN]
    cells += [code for code, _, _ in CONTROLS.values()]
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder, chromium = Path(name), playwright.chromium.launch(executable_path=CHROMIUM)
        page = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
        page.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(page, folder / "bench.ipynb")
        with Server(folder, folder) as server, opened(chromium, server, "bench.ipynb") as notebook:
            notebook.run_all()
            ours = latency(notebook, stepper, "button:text('Next')", 101, None)
            theirs = latency(notebook, "def redraw", "button:text('Next')", 11, "img")
            yield compared("one step, 256 leaves", ours, "networkx, redrawn in an `Output`", theirs)
            for name, control in CONTROLS.items():
                yield name, duration(latency(notebook, *control)), "", "", ""
