"""`gtlib slides`: run decks, and print each as a PDF with a page for each click."""

import argparse
from pathlib import Path

from gtcourse.commands import Commands, add_command, path
from gtlib.errors import GameTreeError

CELL_SECONDS = 300
# Appended to the deck. IPython keeps the result of each cell in Out.
PRINTING = """
from gtlib.views.slides.slide import print_slides
print_slides(Out.values(), {pdf!r})
"""


def export_deck(deck: Path, folder: Path) -> Path:
    import nbformat
    from jupyter_client.kernelspec import KernelSpecManager
    from jupyter_client.manager import AsyncKernelManager
    from nbclient import NotebookClient
    from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

    from gtcourse.editions.notebooks import parsed

    notebook = parsed(str(deck), deck.read_bytes())
    folder.mkdir(parents=True, exist_ok=True)
    pdf = folder / f"{deck.stem}.pdf"
    notebook.cells.append(nbformat.v4.new_code_cell(PRINTING.format(pdf=str(pdf.resolve()))))
    # With no folders to look in, the kernel is this Python, which is sure to have gtlib.
    kernels = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(notebook, kernels, timeout=CELL_SECONDS, store_widget_state=False)
    client.extra_arguments = ["--IPKernelApp.log_level=ERROR"]
    try:
        client.execute(cwd=str(deck.parent), cleanup_kc=True)
    except CellExecutionError as error:
        cause = f"{error.ename}: {error.evalue}"
        raise GameTreeError(f"{deck.name} fails when it is run. {cause}") from None
    except (CellTimeoutError, DeadKernelError):
        raise GameTreeError(f"{deck.name} has a cell that never ends or kills Python.") from None
    return pdf


def _run(arguments: argparse.Namespace) -> None:
    from gtcourse.course import this_course

    decks = arguments.decks
    if not decks:
        course = this_course()
        decks = [course.root / "notebooks" / "lectures" / f"{name}.ipynb" for name in course.decks]
    for deck in decks:
        print(f"Running {deck.name}", flush=True)
        print(f"Wrote {export_deck(deck, arguments.out)}")


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "slides", "print the lecture decks as PDF files", _run)
    parser.add_argument(
        "decks", nargs="*", type=path, metavar="DECK", help="default: all decks in course.toml"
    )
    parser.add_argument("--out", type=path, default=Path("slides"), help="default: slides")
