"""The algorithms of a lesson, taken from its own cells, for tests and benchmarks."""

import ast
import re
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import nbformat

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"


def cells(lesson, kind):
    """The sources of the code cells or the markdown cells, in the lesson with this number."""
    (path,) = NOTEBOOKS.glob(f"{lesson:02}-*.ipynb")
    return [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == kind]


@cache
def taught(lesson, answers=False):
    """Its functions and classes, without running the rest. `answers` adds its exercises' own."""
    prose = "\n".join(cells(lesson, "markdown")) if answers else ""
    sources = [*cells(lesson, "code"), *re.findall(r"```python\n(.*?)```", prose, re.S)]
    module = ast.parse("\n".join(sources))
    kinds = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)
    module.body = [statement for statement in module.body if isinstance(statement, kinds)]
    names = {"__name__": __name__}
    exec(compile(module, f"lesson {lesson}", "exec"), names)
    return SimpleNamespace(**names)
