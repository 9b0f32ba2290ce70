"""Run the lectures and store their outputs, in a form that only changes when they do.

Usage: python tools/rebuild_lectures.py [NOTEBOOK ...]
"""

import sys
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

LECTURES = sorted((Path(__file__).parent.parent / "notebooks").glob("*.ipynb"))
WIDGET = "application/vnd.jupyter.widget-view+json"
# jupyterlab-deck applies these while it presents. They enlarge the text for a hall, and remove
# JupyterLab's blank space below the last cell, which would let a slide scroll out of view.
SLIDE_STYLES = {
    "&.jp-Deck": {"--jp-content-font-size1": "18px", "--jp-code-font-size": "16px"},
    "&.jp-Deck .jp-WindowedPanel-outer::after": {"display": "none !important"},
    "&.jp-Deck .jp-Cell": {"content-visibility": "visible !important"},
    "&.jp-Deck .jp-RenderedMarkdown table": {"font-size": "17px"},
    "&.jp-Deck .jp-OutputArea-promptOverlay": {"display": "none"},
}
METADATA = {
    "@deathbeds/jupyterlab-fonts": {"styles": {":root": SLIDE_STYLES}},
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def is_lasting(output):
    """A live widget dies with its kernel, and a progress bar depends on the machine's speed."""
    return WIDGET not in output.get("data", {}) and "\r" not in output.get("text", "")


def executed(notebook, folder):
    client = NotebookClient(notebook, timeout=120, record_timing=False, store_widget_state=False)
    client.execute(cwd=str(folder))
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        cell.metadata = {
            key: cell.metadata[key] for key in cell.metadata.keys() & {"slideshow", "tags"}
        }
        if cell.cell_type == "code":
            outputs, cell.outputs = filter(is_lasting, cell.outputs), []
            for output in outputs:
                # The kernel cuts printed text into pieces wherever its timer happens to fire.
                if "text" in output and cell.outputs and "text" in cell.outputs[-1]:
                    cell.outputs[-1].text += output.text
                else:
                    cell.outputs.append(output)
    return notebook


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:] or LECTURES):
        start = time.perf_counter()
        nbformat.write(executed(nbformat.read(path, 4), path.parent), path)
        print(f"{path.name:30}{time.perf_counter() - start:5.1f} s")
