"""Tables, code and charts as pictures, so that a slide can scale and print them."""

import inspect
import textwrap
from itertools import accumulate
from typing import Any

from gtlib.views.pictures import Line, Picture, Shape, Text
from gtlib.views.pictures.drawing import draw
from gtlib.views.pictures.shapes import text_width
from gtlib.views.playback.outputs import Table
from gtlib.watching.searches import plain

CODE_ROW, TABLE_ROW, COLUMN_GAP = 24, 32, 32  # pixels


def _table(table: Table) -> Picture:
    columns = zip(*table.lines, strict=True)
    widths = [max(text_width(text) for text in column) + COLUMN_GAP for column in columns]
    rights = list(accumulate(widths))
    shapes: list[Shape] = [Line([(COLUMN_GAP / 2, TABLE_ROW / 2), (rights[-1], TABLE_ROW / 2)])]
    for row, line in enumerate(table.lines):
        style = "end" if row else "end title"
        for x, text in zip(rights, line, strict=True):
            shapes.append(Text(x, row * TABLE_ROW, text, style))
    return Picture.around(shapes, table.text)


def _code(f: Any) -> Picture:
    source = textwrap.dedent(inspect.getsource(plain(f)))
    shapes: list[Shape] = []
    for row, line in enumerate(source.splitlines()):
        indent = text_width("0", "code") * (len(line) - len(line.lstrip()))
        shapes.append(Text(indent, row * CODE_ROW, line.strip(), "code"))
    return Picture.around(shapes, source)


def as_picture(thing: Any) -> Picture:
    """A picture, a table, a function, a chart, a tree or a position."""
    if isinstance(thing, Picture):
        return thing
    if isinstance(thing, Table):
        return _table(thing)
    if inspect.isfunction(thing):
        return _code(thing)
    if hasattr(thing, "get_figure"):
        from gtlib.views.charts.axes import picture_of

        return picture_of(thing)
    return draw(thing)
