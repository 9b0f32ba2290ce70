"""Where the nodes of a scene stand, so that nothing covers anything else.

From the top down, a node has the label of its edge, its board, its note and its outline, with its
name on the left. A leaf has its name and its note below. Each subtree gets a strip of its own.
Where there are few boards, each has its outline on the right, which makes the tree less tall.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from gtlib.support.formatting import number
from gtlib.trees.facts import has_bit_leaves
from gtlib.trees.node import Route
from gtlib.views.pictures.marks import Marks, in_two_lines, shortened
from gtlib.views.pictures.outlines import TEXTBOOK, Outline, outline
from gtlib.views.pictures.scenes import Spot, has_board
from gtlib.views.pictures.shapes import Bounds, text_width

# All in pixels.
BOARD = 52
LINE = 17  # the height of a label
GAP = 5  # between neighbours
HALO = 4  # around a note
EDGE = 8  # of the paper
HALF_NODE = 21
ROOMY_WIDTH, ROOMY_COLUMN = 560, 64  # a small tree is spread out up to these
ROOMY_ROWS, ROOMY_ROW, TIGHT_ROW = 5, 58, 46
FEW_BOARDS = 9  # across
WIDEST_FOLDED_NOTE = 64  # folded subtrees stand close together, so a wider note takes two lines


@dataclass(frozen=True, kw_only=True)
class Options:
    layers: bool = True  # name the gate of each row, in the margin
    triangles: bool = False  # MAX as △, MIN as ▽ and chance as ○
    alike: bool = False  # every inner node as a circle, whatever its gate
    subtrees: bool = False  # each leaf stands for a whole subtree
    boards: bool = True  # in a game that draws its positions
    names: Mapping[Route, str] = field(default_factory=dict)  # in place of the nodes' own
    even: bool = False  # inner nodes of one layer alike, so that no width hints at a later value
    column: float | None = None  # the least distance between leaves
    row: float | None = None  # the distance between rows, before labels are added


class Room(NamedTuple):
    """What a node takes up, around its centre."""

    outline: Outline
    name: str
    note: float  # the width that is kept for a note
    lines_below: int
    shift: float  # of its outline to the right, where that stands beside a board
    body: Bounds  # of what its name and its note must keep clear of
    left: float  # how far it reaches on each side, with its labels
    right: float


@dataclass(slots=True)
class Place:
    room: Room
    text: str  # a leaf's own number
    wrapped: bool  # whether its note takes two lines
    x: float = 0


def left_out_text(count: int) -> str:
    return f"and {count:,} more children"


def _label_width(label: str) -> float:
    return text_width(shortened(label), "move") + GAP if label else 0


def _widest(notes: Iterable[str]) -> float:
    return max((text_width(note, "note") for note in notes), default=0)


@lru_cache(maxsize=4096)  # most nodes of a tree are alike
def _room(
    kind: str,
    value: float,
    note: float,
    name: str,
    label: str,
    left_out: int,
    least: float,
    board: Literal["", "above", "beside"],
) -> Room:
    """`value` and `note` are the widths of those texts, and `least` is the least width in all."""
    shape, name, is_leaf = outline(kind, value), shortened(name), kind in ("leaf", "subtree")
    if board == "beside":
        shift, half = BOARD / 2 + GAP + shape.half, BOARD / 2
        body = Bounds(left=-half, top=-half, right=shift + shape.half, bottom=half)
    else:
        shift, half = 0, max(shape.half, BOARD / 2 if board else 0)
        body = Bounds(-shape.half, -shape.kind.top, shape.half, shape.kind.bottom)
    middle = (body.left + body.right) / 2  # of its note, and of a leaf's name
    widest = max(note + HALO, text_width(name, "name") if is_leaf else 0) / 2
    left = max(half, _label_width(label) / 2, widest - middle)
    right = max(half, _label_width(label) / 2, widest + middle, body.right)
    if name and not is_leaf:
        apart = 3 * GAP if board == "beside" else 0  # from the outline of its left neighbour
        left = max(left, apart + GAP + text_width(name, "name") - body.left)
    if left_out:
        right = max(right, body.right + 2 * GAP + text_width(left_out_text(left_out), "move"))
    return Room(
        outline=shape,
        name=name,
        note=note,
        lines_below=bool(name) + (note > 0) if is_leaf else 0,
        shift=shift,
        body=body,
        left=max(left + GAP / 2, least / 2),
        right=max(right + GAP / 2, least / 2),
    )


def _columns(spots: list[Spot]) -> int:
    """How many nodes stand side by side."""
    in_spread_rows = [len(spot.below) for spot in spots if spot.spread]
    tips = sum(not child.below for spot in spots if not spot.spread for child in spot.below)
    return max([1, tips, *in_spread_rows])


class Layout:
    """One size of paper for all `scenes`, with room for every mark that a node will ever have."""

    def __init__(
        self, scenes: Sequence[Spot], marks: Iterable[Marks] = (), options: Options | None = None
    ) -> None:
        self.options = options or Options()
        self.boards = self.options.boards and has_board(scenes[0].node)
        self._measure(marks)
        self.places: dict[Spot, Place] = {}
        self.layers: dict[Spot, dict[int, list[str]]] = {}
        listed = [list(scene) for scene in scenes]
        columns = max(map(_columns, listed))
        self.beside = self.boards and columns <= FEW_BOARDS
        self._board = "beside" if self.beside else "above" if self.boards else ""
        self._column = self.options.column or min(ROOMY_COLUMN, ROOMY_WIDTH / columns)
        for spots in listed:
            self._size(spots)

        lines = [line for rows in self.layers.values() for row in rows.values() for line in row]
        self.margin = EDGE + max((text_width(line, "layer") + GAP for line in lines), default=0)
        strips = [strip for spots in listed for strip in self._strips(spots)]
        across = max(width for _, width in strips)
        for places, width in strips:
            for place in places:
                place.x = round(self.margin + place.x * across / width)
        self.width = self.margin + across + EDGE
        self._stack_rows(any(scene.path for scene in scenes))

    def _measure(self, marks: Iterable[Marks]) -> None:
        self._values: dict[Route, float] = {}
        self._notes: dict[Route, set[str]] = {}
        for some in marks:
            for path, mark in some.items():
                if mark.value:
                    width = text_width(mark.value, "value")
                    self._values[path] = max(width, self._values.get(path, 0))
                if mark.note:
                    self._notes.setdefault(path, set()).add(shortened(mark.note))
        self._widest_at: dict[int, float] = {}  # by depth
        for path, width in self._values.items() if self.options.even else ():
            self._widest_at[len(path)] = max(width, self._widest_at.get(len(path), 0))

    def _size(self, spots: list[Spot]) -> None:
        gates: dict[int, dict[str, str]] = {}
        for spot in spots:
            in_row = gates.setdefault(spot.row, {})
            if spot.gate:
                in_row[spot.gate.name] = spot.gate.op
        labelled = self.options.layers
        for spot in spots:
            self.places[spot] = self._place(spot, labelled and len(gates[spot.row]) > 1)
        bits = labelled and has_bit_leaves(spots[0].node)
        self.layers[spots[0]] = {
            row: self._layer_name(in_row, bits) for row, in_row in gates.items() if labelled
        }

    def _layer_name(self, gates: dict[str, str], bits: bool) -> list[str]:
        if not gates:
            return [] if self.options.subtrees else ["leaves"]
        if len(gates) > 1:
            return ["mixed"]
        ((name, op),) = gates.items()
        return [name, f"({op})"] if bits and op != name else [name]

    def _place(self, spot: Spot, mixed_row: bool) -> Place:
        options, gate = self.options, spot.gate
        name = options.names.get(spot.path, spot.node.name or "")
        notes = self._notes.get(spot.path, set())
        note = _widest(notes)
        wrapped = spot.folded and note > WIDEST_FOLDED_NOTE and any(" " in text for text in notes)
        if wrapped:
            note = _widest(line for text in notes for line in in_two_lines(text))
        if gate is None:
            kind, text = "subtree" if options.subtrees else "leaf", number(spot.node.value)
        else:
            kind, text = (
                "folded" if not spot.below else "circle" if options.alike else gate.shape,
                "",
            )
            if mixed_row:
                name = f"{name} ({gate.name})" if name else gate.name
        if options.triangles:
            kind = TEXTBOOK.get(kind, kind)
        value = max(text_width(text, "value"), self._values.get(spot.path, 0))
        if spot.below:
            value = self._widest_at.get(len(spot.path), value)
        least = 0 if spot.below else self._column
        room = _room(kind, value, note, str(name), spot.label, spot.left_out, least, self._board)
        return Place(room, text, wrapped)

    def _strips(self, spots: list[Spot]) -> list[tuple[list[Place], float]]:
        """Groups of places that are each stretched over the whole width, and what they need."""
        spread = [spot for spot in spots if spot.spread]
        if not spread:
            return [self._packed([spots[0]])]
        strips = [self._in_line([spots[0]]), *(self._in_line(spot.below) for spot in spread)]
        return strips + [self._packed(spot.below) for spot in spread[-1].below if spot.below]

    def _in_line(self, spots: list[Spot]) -> tuple[list[Place], float]:
        places, x = [self.places[spot] for spot in spots], 0.0
        for place in places:
            place.x = x + place.room.left
            x = place.x + place.room.right
        return places, x

    def _packed(self, tops: list[Spot]) -> tuple[list[Place], float]:
        """Whole subtrees side by side, each parent midway over its children."""
        places: list[Place] = []

        def pack(spot: Spot, start: float) -> float:
            place, first, end = self.places[spot], len(places), start
            for child in spot.below:
                end = pack(child, end)
            if spot.below:
                place.x = (self.places[spot.below[0]].x + self.places[spot.below[-1]].x) / 2
            else:
                place.x = start + place.room.left
            places.append(place)
            if (overhang := start - (place.x - place.room.left)) > 0:
                for moved in places[first:]:
                    moved.x += overhang
                end += overhang
            return max(end, place.x + place.room.right)

        width = 0.0
        for top in tops:
            width = pack(top, width)
        return places, width

    def _stack_rows(self, cut_at_top: bool) -> None:
        rows = max(spot.row for spot in self.places) + 1
        self.noted_rows = {s.row for s, place in self.places.items() if s.gate and place.room.note}
        self._wrapped_rows = {spot.row for spot, place in self.places.items() if place.wrapped}
        labelled = {spot.row for spot in self.places if spot.label}
        pitch = self.options.row or (ROOMY_ROW if rows <= ROOMY_ROWS else TIGHT_ROW)
        # What hangs below a leaf must not meet the edges that spread out from its sibling.
        hanging = [0] * (rows + 1)
        for spot in self.places:
            if spot.spread:
                lines = (self.places[child].room.lines_below for child in spot.below)
                hanging[spot.row + 2] = max(hanging[spot.row + 2], *lines)
        self.ys = [EDGE + (LINE if cut_at_top else 0) + self.headroom(0)]
        for row in range(1, rows):
            step = pitch - HALF_NODE + self.headroom(row) + hanging[row] * LINE
            labels = LINE + GAP + self.below_labels(row) if row in labelled else 0
            self.ys.append(self.ys[-1] + step + labels)
        self.height = (
            EDGE
            + GAP
            + max(
                self.ys[spot.row] + place.room.body.bottom + place.room.lines_below * LINE
                for spot, place in self.places.items()
            )
        )

    def headroom(self, row: int) -> float:
        """From the centre of a node up to the top of its board or its note."""
        note = 2 * LINE if row in self._wrapped_rows else LINE if row in self.noted_rows else 0
        if self.beside:
            return BOARD / 2 + note
        return HALF_NODE + note + (BOARD if self.boards else 0)

    def below_labels(self, row: int) -> float:
        """The space that keeps the labels of a row's edges apart from its notes."""
        return 2 * GAP if row in self.noted_rows else 0

    def labels_fit(self, parent: Spot, share: float) -> bool:
        """Whether the labels of its edges keep apart, this share of the way to its children."""
        return all(
            (_label_width(a.label) + _label_width(b.label)) / 2
            <= share * (self.places[b].x - self.places[a].x)
            for a, b in pairwise(parent.below)
        )
