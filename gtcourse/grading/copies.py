"""Notebooks whose functions are the same, apart from names, comments and layout."""

import ast
import hashlib
from collections.abc import Iterable, Iterator
from contextlib import suppress

from gtcourse.grading.submissions import is_comment, python_of
from gtcourse.homework.sets import HomeworkSet

Shapes = dict[bytes, int]  # a digest of each definition, and its number of syntax nodes
NAME_FIELDS = ("id", "arg", "name")
# Honest students write the same short answer, so it takes this many nodes to mean anything.
LEAST_SIZE = 150
NEARLY = 0.8


def _shape(definition: ast.AST) -> tuple[bytes, int]:
    names: dict[str, str] = {}
    for node in ast.walk(definition):
        if isinstance(body := getattr(node, "body", None), list):
            body[:] = [statement for statement in body if not is_comment(statement)]
        for field, value in ast.iter_fields(node):
            if field in NAME_FIELDS and isinstance(value, str):
                setattr(node, field, names.setdefault(value, str(len(names))))
            elif field in ("annotation", "returns"):
                setattr(node, field, None)
    size = sum(1 for _ in ast.walk(definition))
    return hashlib.sha256(ast.dump(definition).encode(errors="replace")).digest(), size


def _definitions(texts: Iterable[str]) -> Iterator[ast.FunctionDef | ast.ClassDef]:
    for code in filter(None, map(python_of, texts)):
        yield from (node for node in code.body if isinstance(node, ast.FunctionDef | ast.ClassDef))


class Comparison:
    """For one set. What the handout gives is left out, and so are answers to dealt problems."""

    def __init__(self, homework: HomeworkSet) -> None:
        dealt = _definitions(problem.stub for problem in homework.problems if problem.dealt)
        self.dealt = {definition.name for definition in dealt}
        self.given: Shapes = {}
        self.given = self.shapes(
            c.source for c in homework.handout().cells if c.cell_type == "code"
        )
        self.ours = self.shapes(p.model for p in homework.problems if not p.written)

    def shapes(self, texts: Iterable[str]) -> Shapes:
        found = {}
        for definition in _definitions(texts):
            if definition.name not in self.dealt:
                with suppress(RecursionError, ValueError):
                    digest, size = _shape(definition)
                    found[digest] = size
        return {digest: size for digest, size in found.items() if digest not in self.given}


def sameness(one: Shapes, other: Shapes) -> str:
    """Either "the same", or "nearly the same", or empty."""
    shared = sum(one[digest] for digest in one.keys() & other.keys())
    if shared < LEAST_SIZE or shared < NEARLY * max(sum(one.values()), sum(other.values())):
        return ""
    return "the same" if one == other else "nearly the same"
