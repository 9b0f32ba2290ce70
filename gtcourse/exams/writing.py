"""An exam's four files. The keys stand apart, so that none is handed out by mistake."""

from itertools import islice
from pathlib import Path

from gtcourse.editions.files import write_whole
from gtcourse.exams.pages import Page, as_latex, as_pdf
from gtcourse.exams.sheets import SHEETS, Setting
from gtlib.errors import GameTreeError
from gtlib.support.arguments import whole
from gtlib.support.progress import Progress
from gtlib.views.questions.dealing import Recipe, deal

MAX_VARIANTS = 500


def exam_pages(
    recipe: Recipe, seed: int, variants: int, triangles: bool = False
) -> dict[str, list[Page]]:
    """The pages of the "questions" and of the "key"."""
    whole(variants, "--variants", least=1, most=MAX_VARIANTS)
    pages: dict[str, list[Page]] = {"questions": [], "key": []}
    with Progress("Dealing", variants, "variants") as bar:
        for number, t in enumerate(islice(deal(recipe, whole(seed, "--seed")), variants), 1):
            sheet = SHEETS[recipe.kind](Setting(t, recipe, triangles))
            title = f"{sheet.title}, variant {number}"
            pages["questions"].append(Page(title, sheet.question))
            origin = f"Seed {seed}. For gt.tree: {t}"
            pages["key"].append(Page(f"Key: {title}", [*sheet.key, origin]))
            bar.advance()
    return pages


def write_exam(
    recipe: Recipe, seed: int, variants: int, out: Path, triangles: bool = False, paper: str = "a4"
) -> list[Path]:
    folder = out / f"{recipe.kind}-{seed}"
    files = {
        folder / f"{name}.{ending}": form(pages, paper)
        for name, pages in exam_pages(recipe, seed, variants, triangles).items()
        for ending, form in (("pdf", as_pdf), ("tex", as_latex))
    }
    # What is there may be edited, or be the only key to questions that are already printed.
    for file, content in files.items():
        if file.exists() and file.read_bytes() != content:
            raise GameTreeError(
                f"{file} exists and differs from what this would write, so nothing was written; "
                "move its folder, or choose another --out or --seed."
            )
    write_whole(folder / ".gitignore", b"# An exam must not reach a public repository.\n*\n")
    for file, content in files.items():
        write_whole(file, content)
    return list(files)
