"""The part of a notebook that one of its cells needs, so that a widget starts without the rest."""

import ast
import symtable
from dataclasses import dataclass
from functools import cache

from IPython.core.inputtransformer2 import TransformerManager


@dataclass(frozen=True)
class Statement:
    source: str
    imports: frozenset[str]
    binds: frozenset[str]
    changes: frozenset[str]  # as `row` in `row.append(1)` and in `row[0] = 1`
    uses: frozenset[str]
    uses_when_called: frozenset[str]


def _globals_inside(table: symtable.SymbolTable) -> set[str]:
    names = set()
    for inner in table.get_children():
        names |= {s.get_name() for s in inner.get_symbols() if s.is_global()}
        names |= _globals_inside(inner)
    return names


def _changed(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return set()
    targets = []
    for node in ast.walk(statement):
        if isinstance(node, ast.Attribute | ast.Subscript) and isinstance(node.ctx, ast.Store):
            targets.append(node.value)
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            targets += [node.value.func] if isinstance(node.value.func, ast.Attribute) else []
    return {n.id for target in targets for n in ast.walk(target) if isinstance(n, ast.Name)}


@cache
def _statements(cell: str) -> list[Statement]:
    """The statements of a cell, but for IPython's own commands, such as %time."""
    text = TransformerManager().transform_cell(cell)
    try:
        tree = ast.parse(text)
    except SyntaxError:  # a lesson may show a mistake
        return []
    found = []
    for node in tree.body:
        first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
        source = "\n".join(text.splitlines()[first - 1 : node.end_lineno])
        table = symtable.symtable(source, "cell", "exec")
        symbols, later = table.get_symbols(), _globals_inside(table)
        uses = {s.get_name() for s in symbols if s.is_referenced()} | later
        if isinstance(node, ast.AugAssign):
            uses |= set(table.get_identifiers())
        if "get_ipython" not in uses:
            statement = Statement(
                source=source,
                imports=frozenset(s.get_name() for s in symbols if s.is_imported()),
                binds=frozenset(
                    s.get_name() for s in symbols if s.is_assigned() or s.is_imported()
                ),
                changes=frozenset(_changed(node)),
                uses=frozenset(uses),
                uses_when_called=frozenset(later),
            )
            found.append(statement)
    return found


def program_for(cell: str, earlier: list[str]) -> list[str]:
    """The statements of the `earlier` cells that `cell` depends on, and then its own."""
    before = [statement for source in earlier for statement in _statements(source)]
    statements = before + _statements(cell)
    modules = {name for statement in statements for name in statement.imports}
    needed = set(range(len(before), len(statements)))
    asked = [(name, place) for place in needed for name in statements[place].uses]
    for name, place in asked:  # the list grows as we go
        for index in reversed(range(place)):
            statement = statements[index]
            if name in statement.binds or name in statement.changes - modules:
                needed.add(index)
                # A function looks its names up when it is called, and not when it is defined.
                further = {(used, index) for used in statement.uses}
                further |= {(used, place) for used in statement.uses_when_called}
                asked += further.difference(asked)
            if name in statement.binds:
                break
    return [statements[index].source for index in sorted(needed)]
