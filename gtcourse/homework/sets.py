"""A homework set is a list of problems. Its numbers, totals and handout follow from that list."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from gtcourse.course import Course, ProblemSet
from gtcourse.homework import format1
from gtcourse.homework.bank import BANK, Problem, read_problem
from gtcourse.homework.handouts import notebook_of
from gtlib.errors import GameTreeError


@dataclass
class HomeworkSet:
    name: str
    title: str
    problems: list[Problem]
    term: str = ""
    due: datetime | None = None
    after: str | None = None  # the lesson that it follows
    advice: str = ""  # Markdown that stands before the first problem

    @property
    def points(self) -> float:
        return sum(problem.points for problem in self.problems)

    def handout(self) -> NotebookNode:
        return notebook_of(self, student=None)

    def solved(self, student_id: str) -> NotebookNode:
        """The handout, as this student would hand it in with our solutions."""
        return notebook_of(self, student_id)


@dataclass(kw_only=True)
class Format1Set(HomeworkSet):
    source: NotebookNode

    def handout(self) -> NotebookNode:
        return format1.notebook_of(self.name, self.source, solved=False)

    def solved(self, student_id: str) -> NotebookNode:
        return format1.notebook_of(self.name, self.source, solved=True)


def make_set(
    root: Path,
    name: str,
    title: str,
    problems: Sequence[str],
    term: str,
    due: datetime | None = None,
    after: str | None = None,
) -> HomeworkSet:
    if not problems or len(set(problems)) < len(problems):
        raise GameTreeError(f"List the problems of {name}, each of them once.")
    number = name.removeprefix("set-")
    heading = f"Homework {number}: {title}" if number.isdecimal() else title
    read = [read_problem(root / BANK / f"{problem}.ipynb") for problem in problems]
    path = root / BANK / "before-you-start.md"
    advice = path.read_text(encoding="utf-8-sig").strip() if path.exists() else ""
    return HomeworkSet(name, heading, read, term, due=due, after=after, advice=advice)


def format_1_sets(root: Path) -> list[HomeworkSet]:
    return [
        Format1Set(name, format1.title_of(source), format1.problems_of(source), source=source)
        for name, source in format1.sources(root).items()
    ]


def _made(course: Course, listed: ProblemSet) -> HomeworkSet:
    return make_set(
        course.root,
        listed.name,
        listed.title,
        listed.problems,
        course.term,
        due=listed.due,
        after=listed.after,
    )


def sets_of(course: Course) -> list[HomeworkSet]:
    """All sets of the course, released or not."""
    return [_made(course, listed) for listed in course.sets]


def handouts(course: Course) -> dict[str, bytes]:
    """The files of the released sets, by their place in notebooks/."""
    made = (_made(course, listed) for listed in course.released_sets)
    return {f"homework/{s.name}.ipynb": f"{nbformat.writes(s.handout())}\n".encode() for s in made}
