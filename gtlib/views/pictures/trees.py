"""The one visual language for trees: a leaf is a square, and each gate has a shape of its own."""

from collections.abc import Iterator, Mapping
from typing import Any

from gtlib.trees.facts import position_of
from gtlib.trees.node import Node, Route
from gtlib.views.pictures.layout import (
    BOARD,
    EDGE,
    GAP,
    LINE,
    Layout,
    Options,
    Place,
    left_out_text,
)
from gtlib.views.pictures.marks import UNMARKED, Marks, in_two_lines, key_of, shortened
from gtlib.views.pictures.picture import Picture
from gtlib.views.pictures.scenes import Spot, scene_of
from gtlib.views.pictures.shapes import Box, Button, Group, Line, Shape, Svg, Text, text_width

BOARD_UNITS = 100  # a position draws itself in a square of this side
NARROW_FAN = 3  # with more children, a label on a straight edge stands over the wrong one
FRAME = Box(0, 0, BOARD_UNITS, BOARD_UNITS, "board")


def describe(t: Node) -> str:
    return f"Tree: {repr(t).strip('<>')}."


def board_shapes(position: Any) -> list[Shape]:
    """What a position's `picture()` gives, which is shapes or SVG text."""
    drawn = position.picture()
    return [Svg(drawn, BOARD_UNITS, BOARD_UNITS)] if isinstance(drawn, str) else list(drawn)


def _edges(parent: Spot, layout: Layout) -> list[tuple[Line, Text | None]]:
    """The edge to each child, and its label. Edges bend where labels would crowd each other."""
    start_x, start_y = layout.places[parent].x, layout.ys[parent.row]
    end_y = layout.ys[parent.row + 1]
    top = end_y - layout.headroom(parent.row + 1)
    if layout.beside:
        start_y, end_y = start_y + BOARD / 2, end_y - BOARD / 2
    elif layout.boards:
        end_y = top
    start = start_x, start_y
    xs = [layout.places[child].x for child in parent.below]
    if not any(child.label for child in parent.below):
        return [(Line((start, (x, end_y))), None) for x in xs]
    label_y = top - LINE / 2 - 2 - layout.below_labels(parent.row + 1)
    share = (label_y - start_y) / (end_y - start_y)
    straight = len(xs) <= NARROW_FAN and layout.labels_fit(parent, share)
    edges: list[tuple[Line, Text | None]] = []
    for child, x in zip(parent.below, xs, strict=True):
        if straight:
            label_x, line = start_x + (x - start_x) * share, Line((start, (x, end_y)))
        else:
            label_x, line = x, Line((start, (x, label_y - LINE / 2), (x, end_y)))
        edges.append((line, Text(label_x, label_y, shortened(child.label), "move")))
    return edges


def _backed(label: Text, width: float = 0) -> list[Shape]:
    """A halo follows the letters, so an edge would show between two words, and beside an I."""
    width = (width or text_width(label.text, label.style)) + GAP
    return [Box(label.x - width / 2, label.y - LINE / 2, width, LINE, "white"), label]


def _labels(
    spot: Spot, place: Place, y: float, note: str | None, edge: Line | None
) -> Iterator[Shape]:
    """A note of None is one that the player will write."""
    x, room, body = place.x, place.room, place.room.body
    middle = x + (body.left + body.right) / 2
    note_y = y + body.top - LINE / 2 - 3 if spot.gate else y + body.bottom + LINE / 2 + 3
    if room.name and spot.gate:
        from_left = edge is not None and edge.points[0][0] < x  # then the name ducks under it
        yield Text(x + body.left - GAP, y + (GAP if from_left else -GAP), room.name, "name end")
    elif room.name:
        yield Text(middle, note_y, room.name, "name")
        note_y += LINE
    if room.note:
        text = shortened(note or "")
        lines = in_two_lines(text) if place.wrapped else [text]
        for index, line in enumerate(lines):
            label = Text(middle, note_y - (len(lines) - 1 - index) * LINE, line, "note")
            if edge and spot.gate and (note is None or line.strip()):
                yield from _backed(label, room.note if note is None else 0)
            else:
                yield label
    if spot.left_out:
        yield Text(x + body.right + 2 * GAP, y - GAP, left_out_text(spot.left_out), "move start")


def _target(place: Place, y: float, button: Button) -> Box:
    """A leaf is small for a finger, so its whole column and its labels can be clicked too."""
    room = place.room
    top, bottom = room.body.top - 2 * GAP, room.body.bottom + room.lines_below * LINE + 2 * GAP
    width = room.left + room.right
    return Box(place.x - room.left, y + top, width, bottom - top, "hit", rounding=5, button=button)


def _margin(scene: Spot, layout: Layout) -> list[Shape]:
    shapes: list[Shape] = [
        Text(
            EDGE,
            layout.ys[row] + LINE * (index - (len(lines) - 1) / 2),
            line,
            "layer start small" if index else "layer start",
        )
        for row, lines in layout.layers[scene].items()
        for index, line in enumerate(lines)
    ]
    if scene.path:
        shapes.append(Text(EDGE, EDGE + GAP, f"{len(scene.path)} more levels above", "small start"))
    return shapes


def render(
    scene: Spot,
    layout: Layout,
    marks: Marks | None,
    description: str,
    *,
    buttons: Mapping[Route, str] | None = None,
    current: Route | None = None,
) -> Picture:
    """One scene of a layout. Subtrees nest, so that a state can fade them.

    Without `marks` it is for the player, which puts them in.
    """

    def group(spot: Spot, key: str, edge: Line | None = None, label: Text | None = None) -> Group:
        place, mark = layout.places[spot], (marks or {}).get(spot.path, UNMARKED)
        room, x, y = place.room, place.x, layout.ys[spot.row]
        shapes: list[Shape] = [edge] if edge else []
        if spot.below:
            prefix = f"{key}." if key else ""
            for index, way_in in enumerate(_edges(spot, layout)):
                shapes.append(group(spot.below[index], f"{prefix}{index}", *way_in))
        if layout.boards:
            board = [FRAME, *board_shapes(position_of(spot.node))]
            top = y - (BOARD / 2 if layout.beside else layout.headroom(spot.row))
            shapes.append(Group(board, x=x - BOARD / 2, y=top, scale=BOARD / BOARD_UNITS))
        button = Button(key, buttons[spot.path]) if buttons and spot.path in buttons else None
        value = place.text if mark.value is None else mark.value
        shapes.append(room.outline.at(x + room.shift, y, button if spot.gate else None))
        shapes.append(Text(x + room.shift, y + room.outline.kind.text_drop, value, "value"))
        if room.name or room.note or spot.left_out:
            shapes += _labels(spot, place, y, None if marks is None else mark.note, edge)
        if label:
            shapes += _backed(label)
        if button and not spot.gate:
            shapes.append(_target(place, y, button))
        return Group(shapes, node=key, state=mark.state, current=spot.path == current)

    return Picture(
        [*_margin(scene, layout), group(scene, key_of(scene.path))],
        layout.width,
        layout.height,
        description,
    )


def tree_picture(
    t: Node,
    marks: Marks | None = None,
    *,
    depth: int | None = None,
    buttons: Mapping[Route, str] | None = None,
    current: Route | None = None,
    description: str | None = None,
    **options: Any,
) -> Picture:
    """A tree with a Mark for any of its nodes, each named by the child indices that lead to it.

    `buttons` makes nodes clickable, and says what a click does. `options` are those of Options.
    """
    scene, marks = scene_of(t, depth), marks or {}
    layout = Layout([scene], [marks], Options(**options))
    said = describe(t) if description is None else description
    return render(scene, layout, marks, said, buttons=buttons, current=current)
