"""The bank of problems: one notebook each, in instructor/problems/, divided by its headings.

Only the statement, the hints, the rubric, the check and the public cases reach students.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from io import StringIO
from itertools import pairwise
from math import inf
from pathlib import Path
from pprint import pformat
from typing import Any
from urllib.parse import unquote

import nbformat
from nbformat import NotebookNode

from gtcourse.homework.judging import Tests
from gtcourse.homework.markers import (
    SOLUTION,
    refuse_markers,
    with_solutions,
    without_solutions,
)
from gtlib.course.checks.format1 import format_1_checks
from gtlib.course.checks.problems import Check
from gtlib.errors import GameTreeError

BANK = Path("instructor", "problems")
TEXT_STUB = "YOUR ANSWER HERE"
IMPORTS = "from fractions import Fraction\nfrom math import inf\n\nimport gtlib as gt"
SECTIONS = (
    "Hints",
    "Check",
    "Cases",
    "Hidden cases",
    "Wrong answer",
    "Rubric",
    "Model answer",
    "Try it",
)
STATEMENT, ABOVE_TITLE = "statement", "above the title"
RESERVED_IDS = ("start", "end", "lucky_proof", "majority_proof", "scale_proof")

Sections = dict[str, list[NotebookNode]]


def pasted_pictures(cell: NotebookNode) -> dict[str, dict[str, str]]:
    """Those that its text shows. It may have been cut from a cell that held the answer's too."""
    text = unquote(cell.source)
    return {k: v for k, v in cell.get("attachments", {}).items() if f"attachment:{k}" in text}


def _self_contained(cell: NotebookNode) -> str:
    """Its text, with its pictures as data: addresses, so that they are shown outside the cell."""
    text = re.sub(r"attachment:\S+", lambda found: unquote(found[0]), cell.source)
    for name, forms in pasted_pictures(cell).items():
        for kind, data in forms.items():
            text = text.replace(f"attachment:{name}", f"data:{kind};base64,{''.join(data.split())}")
    return text


@dataclass
class Problem:
    id: str
    title: str
    sections: Sections

    @property
    def place(self) -> str:
        return f"{self.id}.ipynb"

    def _text(self, section: str, kind: str) -> str:
        cells = self.sections.get(section, [])
        return "\n\n".join(_self_contained(cell) for cell in cells if cell.cell_type == kind)

    @property
    def written(self) -> bool:
        """Whether it is marked by hand."""
        return "Model answer" in self.sections

    @property
    def dealt(self) -> bool:
        return not self.written and self._bare_check.dealer is not None

    @property
    def statement(self) -> str:
        return self._text(STATEMENT, "markdown")

    @property
    def rubric(self) -> str:
        return self._text("Rubric", "markdown")

    @property
    def hints(self) -> list[str]:
        items = re.split(r"^(?:\d+\.|[-*]) +", self._text("Hints", "markdown"), flags=re.M)
        return [item.strip() for item in items if item.strip()]

    @property
    def answer_cells(self) -> list[NotebookNode]:
        return [cell for cell in self.sections[STATEMENT] if SOLUTION.search(cell.source)]

    @property
    def model(self) -> str:
        """Our proof, or our code."""
        if self.written:
            return self._text("Model answer", "markdown")
        return "\n\n".join(with_solutions(cell.source) for cell in self.answer_cells)

    @property
    def stub(self) -> str:
        """The answer, before a student has touched it."""
        stubs = (without_solutions(cell.source, self.place) for cell in self.answer_cells)
        return TEXT_STUB if self.written else "\n\n".join(stubs)

    @property
    def check_code(self) -> str:
        return self._text("Check", "code")

    @property
    def wrong(self) -> str:
        return self._text("Wrong answer", "code")

    @property
    def parts(self) -> dict[str, float]:
        """The points for each part that is checked automatically."""
        return {} if self.written else {p.name: p.points for p in self._bare_check.parts}

    @property
    def points(self) -> float:
        rows = re.findall(r"^\|? *(\d+(?:\.\d+)?) *\|", self.rubric, re.M)
        return sum(map(float, rows) if self.written else self.parts.values())

    @contextmanager
    def _running(self, section: str) -> Iterator[None]:
        try:
            with redirect_stdout(StringIO()):
                yield
        except Exception as error:
            raise GameTreeError(
                f"In {self.place}, the code of the {section} raised {type(error).__name__}: {error}"
            ) from error

    @cached_property
    def _bare_check(self) -> Check:
        with self._running("check"):
            return Check.from_source(self.id, "", self.check_code)

    def variables(self, student: str, term: str = "", code: str | None = None) -> dict[str, Any]:
        """What a notebook holds once our solution, or `code` in its place, has run."""
        check = Check.from_source(self.id, term, self.check_code)
        names = {"student_id": student, "deal": lambda _: check.dealt_to(student)}
        with self._running("statement"):
            exec(IMPORTS, names)
            exec(with_solutions(self._text(STATEMENT, "code")) if code is None else code, names)
        return names

    def _cases(self, section: str, variable: str) -> dict[str, list[Any]]:
        """They are computed with our solution, and go on as plain data, without it."""
        if section not in self.sections:
            return {}
        # Making a handout must not need matplotlib, so a cell that shows a chart is left out.
        given = (cell for cell in self.sections[STATEMENT] if cell.cell_type == "code")
        code = [c.source for c in given if c in self.answer_cells or "matplotlib" not in c.source]
        names = self.variables("lecturer", code=with_solutions("\n".join(code)))
        with self._running(section.lower()):
            exec(self.check_code, names)
            for name in dict.fromkeys(["Cases", section]):  # hidden cases may use the same helpers
                exec(self._text(name, "code"), names)
            cases = {name: list(each) for name, each in names[variable].items()}
        try:
            is_plain = eval(repr(cases), {"Fraction": Fraction, "inf": inf}) == cases
        except (NameError, SyntaxError):
            is_plain = False
        takers = {part.name for part in self._bare_check.parts if "case" in part.parameters}
        if not is_plain or not cases.keys() <= takers:
            raise GameTreeError(
                f"In {self.place}, {variable} must map the names of parts that take a case to "
                "lists of plain data: numbers, Fractions, text, tuples, lists and dicts."
            )
        return cases

    @cached_property
    def _public_cases(self) -> dict[str, list[Any]]:
        cases = self._cases("Cases", "cases")
        for part in self._bare_check.parts:
            if "case" in part.parameters and not cases.get(part.name):
                raise GameTreeError(f"In {self.place}, {part.name!r} needs ## Cases.")
        return cases

    def _check_with(self, cases: dict[str, list[Any]]) -> str:
        data = pformat(cases, width=96, compact=True, sort_dicts=False)
        return self.check_code + (f"\n\n\ncases = (\n{data}\n)" if cases else "")

    @property
    def self_check(self) -> str:
        """The code that students get."""
        return self._check_with(self._public_cases)

    def tests(self, term: str) -> Tests:
        """The same code, with the hidden cases after the public ones."""
        hidden = self._cases("Hidden cases", "hidden")
        cases = {name: each + hidden.get(name, []) for name, each in self._public_cases.items()}
        return Tests(id=self.id, term=term, source=self._check_with(cases), wrong=self.wrong)


def _cut_before_headings(text: str) -> list[str]:
    """In a block of code, a line with one # is a comment."""
    starts = [
        found.start()
        for found in re.finditer(r"^ {0,3}(#+) ", text, re.M)
        if found[1] != "#" or text.count("```", 0, found.start()) % 2 == 0
    ]
    return [text[start:end] for start, end in pairwise([0, *starts, len(text)])]


def _pieces(notebook: NotebookNode) -> Iterator[NotebookNode]:
    """The cells, with Markdown split before each heading, wherever in a cell that was typed."""
    for cell in notebook.cells:
        is_text = cell.cell_type == "markdown"
        for text in _cut_before_headings(cell.source) if is_text else [cell.source]:
            if text.strip() and cell.cell_type != "raw":
                yield nbformat.from_dict(cell | {"source": text.strip("\n")})


def _divided(notebook: NotebookNode, place: str) -> tuple[str, Sections]:
    title, section = "", ABOVE_TITLE
    sections: Sections = {section: []}
    for cell in _pieces(notebook):
        heading = re.match(r" {0,3}(#+) +(.*)", cell.source)
        if heading and cell.cell_type == "markdown":
            name = heading[2].strip(" :").capitalize()
            if not title and heading[1] == "#":
                title, section = heading[2].strip(), STATEMENT
            elif name in SECTIONS:
                section = name
            elif section != "Model answer":
                raise GameTreeError(
                    f"{place} has the heading {heading[0]!r}. After the title, a problem's "
                    f"headings are {', '.join(SECTIONS)}; use bold text for any other."
                )
            if section != "Model answer" or name == section:
                cell.source = cell.source[heading.end() :].strip("\n")
        sections.setdefault(section, []).extend([cell] if cell.source else [])
    if not title:
        raise GameTreeError(f"{place} needs a Markdown cell that starts with # and its title.")
    return title, sections


def _refuse_leaks(problem: Problem) -> None:
    for section in (STATEMENT, "Hints", "Rubric", "Check"):
        for cell in problem.sections.get(section, []):
            in_code = cell.cell_type == "code"
            text = with_solutions(cell.source) if in_code and section == STATEMENT else cell.source
            refuse_markers(text, problem.place, in_code)


def _refuse_gaps(problem: Problem) -> None:
    if problem.written:
        needs = {"a table of points under ## Rubric": problem.points}
    else:
        code = "\n".join(cell.source for cell in problem.sections[STATEMENT])
        dealt_ids = set(re.findall(r"""\bdeal\(["'](\w*)""", code))
        needs = {
            "a solution under ### BEGIN SOLUTION, or a ## Model answer": len(problem.answer_cells),
            "a function under ## Check that has @part(name, points) above it": problem.points,
            f'its own id in deal("{problem.id}")': dealt_ids <= {problem.id},
            "code under ## Wrong answer": len(problem.wrong),
            "a different name for each part": len(problem.parts) == len(problem._bare_check.parts),
        }
    for what, present in needs.items():
        if not present:
            raise GameTreeError(f"{problem.place} needs {what}.")


def read_problem(path: Path) -> Problem:
    if not re.fullmatch(r"[A-Za-z]\w{0,39}", path.stem, re.A):
        raise GameTreeError(
            f"The name of {path.name} is its problem's id: use up to 40 letters, digits and _."
        )
    if path.stem in RESERVED_IDS or path.stem in format_1_checks():
        raise GameTreeError(f"The id {path.stem!r} has had another meaning; rename {path.name}.")
    try:
        notebook = nbformat.read(path, 4)
    except FileNotFoundError:
        known = ", ".join(sorted(each.stem for each in path.parent.glob("*.ipynb")))
        raise GameTreeError(f"There is no problem {path.stem!r}; the bank has {known}.") from None
    except (ValueError, AttributeError, AssertionError, nbformat.ValidationError):
        raise GameTreeError(f"{path} is damaged, or is not a notebook.") from None
    problem = Problem(path.stem, *_divided(notebook, path.name))
    _refuse_leaks(problem)
    _refuse_gaps(problem)
    return problem
