"""A problem's tests, tried on a student's variables. This runs where the student's code does."""

import builtins
from fractions import Fraction
from math import inf
from typing import NotRequired, TypedDict

import gtlib
from gtlib.course.checks.format1 import format_1_checks
from gtlib.course.checks.notebook import as_text
from gtlib.course.checks.problems import RIGHT, WRONG, Check, Finding, Part, Variables, student_of


class TestCell(TypedDict):
    name: str
    points: float
    source: str


class Tests(TypedDict):
    """All that judging needs, as JSON can hold it."""

    id: str
    term: str
    source: str  # the check, with its public and then its hidden cases
    wrong: str  # an answer that earns nothing
    format_1: NotRequired[list[TestCell]]


class Result(TypedDict):
    name: str
    points: float
    out_of: float
    status: str
    message: str


def _format_1_finding(check: Check, cell: TestCell, variables: Variables) -> Finding:
    """A hidden cell requires that some parts of the self-check pass, and then asserts more."""
    for part in check.parts:
        if f'require("{check.id}", "{part.name}")' in cell["source"]:
            found = check.finding(part, variables)
            if found.status != RIGHT:
                return found
    theirs = {name: value for name, value in variables.items() if not hasattr(builtins, name)}
    ours = {"gt": gtlib, "Fraction": Fraction, "require": lambda *_: None}
    source = cell["source"].replace("from gtlib.course.checks import require", "")
    hidden = Part(cell["name"], cell["points"], lambda: exec(source, theirs | ours))
    if check.finding(hidden, variables).status == RIGHT:
        return Finding(RIGHT)
    # These assertions spell out solutions, so they cannot be quoted.
    return Finding(WRONG, "It passes the check that you can see, but fails on other inputs.")


def _result(name: str, out_of: float, found: Finding) -> Result:
    points = out_of if found.status == RIGHT else 0
    return Result(
        name=name, points=points, out_of=out_of, status=found.status, message=as_text(found)
    )


def judge(tests: Tests, variables: Variables, only: str | None = None) -> list[Result]:
    """The result of each part, or of the part named `only`."""
    if "format_1" in tests:
        check = format_1_checks()[tests["id"]]
        return [
            _result(cell["name"], cell["points"], _format_1_finding(check, cell, variables))
            for cell in tests["format_1"]
            if only in (None, cell["name"])
        ]
    check = Check.from_source(tests["id"], tests["term"], tests["source"])
    return [
        _result(part.name, part.points, check.finding(part, variables))
        for part in check.parts
        if only in (None, part.name)
    ]


def passes_wrong(tests: Tests, variables: Variables) -> bool:
    """Whether a wrong answer earns points here, which shows that the checks were tampered with."""
    student = student_of(variables) or "anyone"
    names = {"gt": gtlib, "Fraction": Fraction, "inf": inf, "student_id": student}
    exec(tests["wrong"], names)
    return any(result["points"] for result in judge(tests, names))
