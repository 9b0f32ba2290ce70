"""The notebook that students get for a set."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import nbformat
from nbformat import NotebookNode

from gtcourse.homework.bank import IMPORTS, STATEMENT, TEXT_STUB, Problem, pasted_pictures
from gtcourse.homework.markers import with_solutions, without_solutions

if TYPE_CHECKING:
    from gtcourse.homework.sets import HomeworkSet

SETUP = f"""\
{IMPORTS}
from gtlib.course.checks import check, deal, load_check, summary
from gtlib.course.keeping import keep_your_work

keep_your_work()"""
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}


def cell_name(cell: NotebookNode) -> str:
    """Such as "nim-answer", in a handout of either format."""
    name = cell.metadata.get("gtlib", {}).get("name")
    return str(name or cell.metadata.get("nbgrader", {}).get("grade_id", ""))


def _cell(kind: str, name: str, text: str, editable: bool = False) -> NotebookNode:
    new: Any = nbformat.v4.new_code_cell if kind == "code" else nbformat.v4.new_markdown_cell
    metadata = {"deletable": False, "editable": editable, "gtlib": {"name": name}}
    cell: NotebookNode = new(text, id=name, metadata=nbformat.from_dict(metadata))
    return cell


def _counted(number: float, noun: str) -> str:
    return f"{number:g} {noun}" if number == 1 else f"{number:g} {noun}s"


def _introduction(homework: "HomeworkSet") -> str:
    size = f"{_counted(len(homework.problems), 'problem')} and {_counted(homework.points, 'point')}"
    sentences = [f"This set has {size}."]
    if homework.after:
        number = re.match(r"\d+", homework.after)
        lesson = f"lesson {int(number[0])}" if number else homework.after
        sentences.append(f"It follows [{lesson}](../{homework.after}.ipynb).")
    if due := homework.due:
        time = f"{due:%H:%M %Z}".rstrip()
        sentences.append(f"**It is due on {due:%A}, {due.day} {due:%B %Y}, {time}.**")
    term = f"*{homework.term}*\n\n" if homework.term else ""
    return f"# {homework.title}\n\n{term}{' '.join(sentences)}"


def _quoted(text: str) -> str:
    """A Python literal that a student can still read."""
    if "\n" not in text:
        return repr(text) if set(text) & set('"\\') else f'"{text}"'
    quotes = next((marks for marks in ('"""', "'''") if marks not in text), None)
    return f"r{quotes}\n{text}\n{quotes}" if quotes else repr(text)


def _checks(homework: "HomeworkSet") -> NotebookNode:
    calls = ["# The checks. Run this cell; you need not unfold it."]
    for number, problem in enumerate(homework.problems, 1):
        if not problem.written:
            arguments = {
                "problem": problem.id,
                "title": f"{number}. {problem.title}",
                "term": homework.term,
                "source": problem.self_check,
            }
            lines = "".join(f"    {name}={_quoted(text)},\n" for name, text in arguments.items())
            calls.append(f"load_check(\n{lines})")
    cell = _cell("code", "start-checks", "\n".join(calls))
    cell.metadata["jupyter"] = {"source_hidden": True}
    return cell


def _hints(hints: list[str]) -> str:
    """Each hint is folded inside the one before it."""
    opened = (
        f"<details><summary><b>Hint {number} of {len(hints)}</b></summary>\n\n{hint}\n\n"
        for number, hint in enumerate(hints, 1)
    )
    return "".join(opened) + "</details>" * len(hints)


def _problem_cells(number: int, problem: Problem, solved: bool) -> Iterator[NotebookNode]:
    seen: Counter[str] = Counter()

    def cell(kind: str, role: str, text: str) -> NotebookNode:
        seen[role] += 1
        name = f"{problem.id}-{role}{seen[role] if seen[role] > 1 else ''}"
        return _cell(kind, name, text, editable=role == "answer")

    notes = [_counted(problem.points, "point")]
    notes += ["marked by hand"] if problem.written else ["dealt to you"] if problem.dealt else []
    heading = f"## {number}. {problem.title} ({', '.join(notes)})"
    statement = problem.sections[STATEMENT]
    if not statement or statement[0].cell_type == "code":
        yield cell("markdown", "text", heading)
    for source in statement:
        if source.cell_type == "markdown":
            text = source.source if seen["text"] else f"{heading}\n\n{source.source}"
            made = cell("markdown", "text", text)
            if pasted := pasted_pictures(source):
                made["attachments"] = pasted
            yield made
        elif source in problem.answer_cells:
            code = source.source
            code = with_solutions(code) if solved else without_solutions(code, problem.place)
            yield cell("code", "answer", code)
        else:
            yield cell("code", "given", source.source)
    if problem.written:
        yield cell("markdown", "rubric", problem.rubric)
        yield cell("markdown", "answer", problem.model if solved else TEXT_STUB)
    else:
        yield cell("code", "check", f'check("{problem.id}")')
    if problem.hints:
        yield cell("markdown", "hints", _hints(problem.hints))


def _call(function: str, ids: list[str]) -> str:
    return f"{function}(\n" + "".join(f'    "{id_}",\n' for id_ in ids) + ")"


def notebook_of(homework: "HomeworkSet", student: str | None) -> NotebookNode:
    """The handout, or with a student's id, the solved handout."""
    cells = [
        _cell("markdown", "start-title", _introduction(homework)),
        _cell("markdown", "start-keep", homework.advice),
        _cell("code", "start-setup", SETUP, editable=True),
        _checks(homework),
        _cell(
            "code",
            "start-id",
            f"student_id = {_quoted(student or '')}  # type your student id between the quotes",
            editable=True,
        ),
    ]
    for number, problem in enumerate(homework.problems, 1):
        cells += _problem_cells(number, problem, solved=student is not None)
    ending = (
        "## Your progress\n\nBefore you hand in, choose **Kernel ▸ Restart Kernel and Run All "
        "Cells**, and read the table below. It leaves out what is marked by hand."
    )
    checked = [problem.id for problem in homework.problems if not problem.written]
    cells.append(_cell("markdown", "end-text", ending))
    if checked:
        cells.append(_cell("code", "end-summary", _call("summary", checked)))
    ours = {
        "set": homework.name,
        "format": 2,
        "term": homework.term,
        "problems": [problem.id for problem in homework.problems],
    }
    metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}, "gtlib": ours}
    notebook: NotebookNode = nbformat.v4.new_notebook(
        cells=cells, metadata=nbformat.from_dict(metadata)
    )
    return notebook
