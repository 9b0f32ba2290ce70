"""Reading a submitted notebook: which set it is, and what was written under each problem.

Nothing here decides which code runs. All code cells do, in their order.
"""

import ast
import hashlib
import json
import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from gtcourse.homework.bank import TEXT_STUB
from gtcourse.homework.handouts import cell_name
from gtcourse.homework.sets import HomeworkSet
from gtlib.errors import GameTreeError

MAX_CELLS = 1000
LIKENESS = 0.7  # the share of words by which a cell without an id is known as one of the handout's
FRAME = ("start", "end")  # the handout's cells that belong to no problem


@dataclass(frozen=True)
class Cell:
    kind: str
    text: str
    name: str = ""  # in the handout, such as "nim-check"
    problem: str = ""  # the one that it stands under
    answer: str = ""  # as much of the text as is the student's answer to that problem
    pictures: dict[str, str] = field(default_factory=dict)  # pasted ones, as data: addresses

    @cached_property
    def words(self) -> frozenset[str]:
        return _words(self.text)


@dataclass(frozen=True)
class Notebook:
    cells: list[Cell]
    set_name: str = ""
    term: str = ""


def _text(lines: Any) -> str:
    text = lines if isinstance(lines, str) else "".join(lines)
    return text.replace("\r\n", "\n").encode(errors="replace").decode()


def _cell(stored: dict[str, Any]) -> Cell:
    metadata = stored.get("metadata") or {}
    name = metadata.get("gtlib", {}).get("name") or metadata.get("nbgrader", {}).get("grade_id")
    text, bundles = _text(stored["source"]), dict(stored.get("attachments") or {})
    if re.search(r"\bImage\b", text):  # a photo that code displays, from a file that we do not get
        outputs = enumerate(stored.get("outputs", []))
        bundles |= {f"output {number}": output.get("data", {}) for number, output in outputs}
    pictures = {
        _text(file): _text([f"data:{kind};base64,", _text(data)])
        for file, forms in bundles.items()
        for kind, data in forms.items()
        if kind.startswith("image/")
    }
    name = _text(str(name or stored.get("id", "")))
    return Cell(_text(stored["cell_type"]), text, name, pictures=pictures)


def read_notebook(data: bytes) -> Notebook:
    """No metadata is needed, and stored results count for nothing."""
    try:
        stored = json.loads(data)
        ours = (stored.get("metadata") or {}).get("gtlib", {})
        cells = [_cell(cell) for cell in stored["cells"]]
        notebook = Notebook(cells, _text(ours.get("set", "")), _text(ours.get("term", "")))
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise GameTreeError("the file is damaged, or is not a notebook") from None
    if len(cells) > MAX_CELLS:
        raise GameTreeError(f"the notebook has over {MAX_CELLS:,} cells")
    return notebook


def python_of(text: str) -> ast.Module | None:
    """The code of a cell without its magics, or None if it does not parse."""
    try:
        return ast.parse(re.sub(r"^(\s*)[%!].*", r"\1pass", text, flags=re.M))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def is_comment(statement: ast.AST) -> bool:
    """As text between quotes is, when it stands alone."""
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def _is_working_code(text: str) -> bool:
    code = python_of(text)
    return code is not None and not all(map(is_comment, code.body))


def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", text))


def _likeness(one: frozenset[str], other: frozenset[str]) -> float:
    shared = len(one & other)
    return shared / (len(one) + len(other) - shared)


def _owner(name: str) -> str:
    return name.partition("-")[0]


def _is_answer(name: str) -> bool:
    return name.partition("-")[2].startswith("answer")


class Handout:
    """A set's cells, by which a submission is recognised even after an editor drops their ids."""

    def __init__(self, homework: HomeworkSet) -> None:
        self.homework = homework
        self.cells = {cell_name(cell): cell for cell in homework.handout().cells}
        fixed = {n: _words(c.source) for n, c in self.cells.items() if not _is_answer(n)}
        self.words = {name: words for name, words in fixed.items() if words}
        self.written = {problem.id for problem in homework.problems if problem.written}

    def _match(self, cell: Cell) -> tuple[float, str]:
        """How like one of the handout's cells this is, from 0 to 1, and that cell's name."""
        if cell.name in self.cells:
            return 1, cell.name
        likeness, name = max((_likeness(cell.words, ours), n) for n, ours in self.words.items())
        if likeness >= LIKENESS:
            return likeness, name
        text = cell.text.strip()
        extended = (name for name in self.words if text.startswith(self.cells[name].source))
        return next(((LIKENESS, name) for name in extended), (0, ""))

    def resemblance(self, notebook: Notebook) -> tuple[float, bool]:
        found = {name: likeness for likeness, name in sorted(map(self._match, notebook.cells))}
        likeness = sum(each for name, each in found.items() if _owner(name) not in FRAME)
        return likeness, notebook.set_name == self.homework.name

    def _answer(self, cell: Cell) -> str:
        """What the student added to the handout. Under a proof, working code is scratch work."""
        text = cell.text.strip()
        if cell.name and not _is_answer(cell.name):
            ours = self.cells[cell.name].source
            return text.removeprefix(ours).strip() if text.startswith(ours) else ""
        is_text = cell.kind == "markdown" or cell.pictures or _owner(cell.name) == cell.problem
        if cell.problem in self.written and not is_text and _is_working_code(text):
            return ""
        return text.replace(TEXT_STUB, "").strip()

    def placed(self, notebook: Notebook) -> list[Cell]:
        """The same cells, each with its problem. An answer's id travels with any copy of it."""
        cells, problem = [], ""
        for cell in notebook.cells:
            _, name = self._match(cell)
            is_scratch = cell.kind == "code" and problem in self.written  # such as a copied check
            if name and not _is_answer(name) and _owner(name) not in FRAME and not is_scratch:
                problem = _owner(name)
            is_stray_proof = _owner(name) in self.written and problem not in self.written
            cell = replace(cell, name=name, problem=_owner(name) if is_stray_proof else problem)
            cells.append(replace(cell, answer=self._answer(cell)))
        return cells


def answer_to(problem: str, cells: list[Cell]) -> list[Cell]:
    return [cell for cell in cells if cell.problem == problem and cell.answer]


def recognised(notebook: Notebook, handouts: list[Handout]) -> Handout:
    scores = [handout.resemblance(notebook) for handout in handouts]
    likeness, _ = best = max(scores)
    if not likeness:
        raise GameTreeError("this notebook is none of the homework sets")
    return handouts[scores.index(best)]


def wording(answer: list[Cell]) -> str:
    """Tells whether a written answer has changed. Spacing and repeated cells do not count."""
    if not answer:
        return ""
    texts = dict.fromkeys("".join(cell.answer.split()) for cell in answer)
    pictures = dict.fromkeys(picture for cell in answer for picture in cell.pictures.values())
    return hashlib.sha256("".join([*texts, *pictures]).encode()).hexdigest()
