"""Shapes, and the layout of trees: every gate has its look, and nothing covers anything."""

import random
from itertools import combinations

import pytest

import gtlib as gt
from gtlib.views.pictures import (
    Box,
    Ellipse,
    Group,
    Line,
    Mark,
    Picture,
    Polygon,
    Text,
    grid,
    scene_of,
    tree_picture,
    words,
)
from gtlib.views.pictures.layout import Layout, Options
from gtlib.views.pictures.scenes import around
from gtlib.views.pictures.shapes import flattened
from gtlib.views.pictures.trees import render

RAGGED = "[[[[5,6],[7,4,5]],[[3]]],[[[6],[6,9]],[[7]]],[[[5]],[[9,8],[6]]]]"
NOTES = ["", "", "α=−∞ β=∞", "α=−12 β=100", "3/7", "W" * 40]


def texts(picture, style=""):
    found = (p.shape for p in flattened(picture.shapes) if isinstance(p.shape, Text))
    return [text.text for text in found if text.text and style in text.style]


def random_expression(dice, depth):
    if depth == 0 or dice.random() < 0.2:
        return str(dice.choice([0, 7, -12, 1000, 0.25]))
    children = (random_expression(dice, depth - 1) for _ in range(dice.randint(1, 3)))
    return f"{dice.choice(['min', 'max', 'chance'])}({', '.join(children)})"


def random_named(dice, depth, as_moves):
    name = "".join(dice.choices("aWmi_", k=dice.randint(1, 6))) + f"{dice.getrandbits(16):x}"
    if depth == 0 or dice.random() < 0.2:
        return dice.randint(-20, 20) if as_moves else (name, dice.randint(-20, 20))
    children = [random_named(dice, depth - 1, as_moves) for _ in range(dice.randint(1, 3))]
    return {f"{name[i:]}{i}": c for i, c in enumerate(children)} if as_moves else [name, *children]


def random_picture(seed):
    """Every third is folded around one leaf, as the stepper shows a large tree."""
    dice = random.Random(seed)
    t = dice.choice(
        [
            lambda: gt.tree(f"max({random_expression(dice, 3)}, {random_expression(dice, 3)})"),
            lambda: gt.tree({"l": random_named(dice, 3, True), "r": 1}, "MIN"),
            lambda: gt.tree(["top", *(random_named(dice, 3, False) for _ in "lr")], "MAX"),
            lambda: gt.game_tree(
                gt.TicTacToe(dice.choice(["XO./XX./O.O", "X...O..X.", "XO.XO...."]))
            ),
        ]
    )()
    scene = scene_of(t)
    if seed % 3 == 0:
        path, u = (), t
        while not u.leaf:
            path += (dice.randrange(len(u.children)),)
            u = u.children[path[-1]]
        scene = around(t, path, columns=3, rows=2, above=3, may_open=lambda _: True)
    marks = {
        spot.path: Mark("", dice.choice([None, "≥−3", "1…12"]), dice.choice(NOTES))
        for spot in scene
    }
    return render(scene, Layout([scene], [marks], Options(triangles=seed % 5 == 0)), marks, "")


def meet(a, b):
    return min(a[2], b[2]) > max(a[0], b[0]) and min(a[3], b[3]) > max(a[1], b[1])


def clashes(picture):
    """Outlines, boards and labels that overlap or leave the paper. A value lies in its outline."""
    things = [
        placed
        for placed in flattened(picture.shapes)
        if placed.shape.style in ("shape", "board")
        or (isinstance(placed.shape, Text) and placed.shape.text and placed.shape.style != "value")
    ]
    boxes = [(placed.bounds, placed.shape) for placed in things]
    outside = [
        shape
        for box, shape in boxes
        if min(box) < 0 or box.right > picture.width or box.bottom > picture.height
    ]
    return outside + [(a, b) for (p, a), (q, b) in combinations(boxes, 2) if meet(p, q)]


def test_nothing_overlaps_on_random_trees():
    for seed in range(300):
        assert not clashes(random_picture(seed)), seed


def test_the_ragged_example_has_room_for_every_window():
    t = gt.tree(RAGGED, "MAX")
    marks = {spot.path: Mark("done", "≤5", "α=−∞ β=∞") for spot in scene_of(t) if spot.gate}
    picture = tree_picture(t, marks)
    assert not clashes(picture)
    assert picture.width < 900
    assert picture.height < 380


@pytest.mark.browser
def test_a_browser_sets_no_text_wider_than_estimated(chromium):
    page = chromium.new_page()
    for seed in range(20):
        picture = random_picture(seed)
        page.set_content(picture.svg)
        measured = page.eval_on_selector_all("text", "all => all.map(t => t.getBBox().width)")
        estimated = [p.bounds for p in flattened(picture.shapes) if isinstance(p.shape, Text)]
        for width, box in zip(measured, estimated, strict=True):
            assert width <= box.right - box.left + 2, seed
    page.close()


def outline_of(t, **options):
    """The root's outline, wherever it stands."""
    *_, root = (p for p in flattened(gt.draw(t, **options).shapes) if p.shape.style == "shape")
    if isinstance(root.shape, Polygon):
        return tuple(
            (round(x - root.bounds.left), y - root.bounds.top) for x, y in root.shape.points
        )
    return type(root.shape)


@pytest.mark.parametrize("triangles", [False, True])
def test_each_gate_has_a_shape_of_its_own(triangles):
    gates = ["min", "max", "nand", "nor", "maj", "chance"]
    shapes = [outline_of(gt.tree(f"{gate}(1, 0, 1)"), triangles=triangles) for gate in gates]
    folded = outline_of(gt.tree("max(1, 0)"), depth=0, triangles=triangles)
    assert len({*shapes, folded, Box}) == len(gates) + 2
    if triangles:
        tops = [sum(y == 0 for _, y in shape) for shape in shapes[:2]]
        assert ([len(shape) for shape in shapes[:2]], tops, shapes[-1]) == ([3, 3], [2, 1], Ellipse)


def test_layers_are_named_and_a_mixed_one_names_each_node():
    assert texts(gt.draw(gt.uniform_tree("0110", root="NAND")), "layer") == [
        "NAND",
        "NAND",
        "leaves",
    ]
    mixed = gt.draw(gt.tree("or(nor(0, 0), maj(1, 0, 0))"))
    assert texts(mixed, "layer") == ["MAX", "(OR)", "mixed", "leaves"]
    assert texts(mixed, "name") == ["NOR", "MAJ"]


def test_a_chance_node_shows_its_probabilities_and_its_exact_value():
    picture = gt.draw(gt.tree("max(chance(1/3: 3, 2/3: 8), chance(2, 4))"), values=True)
    assert texts(picture, "move") == ["1/3", "2/3", "1/2", "1/2"]
    assert texts(picture, "value") == ["3", "8", "19/3", "2", "4", "3", "19/3"]


def test_names_stand_beside_nodes_and_not_on_edges_too():
    picture = gt.draw(gt.tree(["A", ["B", ("D", 3), ("E", 5)], ("C", 6)], "MAX"))
    assert (sorted(texts(picture, "name")), texts(picture, "move")) == (list("ABCDE"), [])


def test_a_picture_sizes_itself_around_free_shapes():
    line = Group([Line([(-50, -20), (50, 10)])], x=500, scale=2)
    picture = grid([Picture.around([line], "A line."), words("a\nb")], 2).titled("Title")
    assert picture.description == "Title. A line. a b"
    left, top, right, bottom = next(
        p for p in flattened(picture.shapes) if p.shape in line.shapes
    ).bounds
    assert (left, right - left, bottom - top) == (8, 200, 60)
    assert not clashes(picture)


@pytest.mark.parametrize(
    ("shape", "message"),
    [
        (Box(0, 0, 1, 1, "purpel"), "no style"),
        (Group([], state="raed"), "no state"),
        (7, "not a shape"),
    ],
)
def test_a_slip_in_a_drawing_is_named(shape, message):
    with pytest.raises(gt.GameTreeError, match=message):
        Picture([shape], 1, 1, "").inline()


@pytest.mark.parametrize("note", ["340/727", "12,345/67,890", "α=−120 β=1,000", "seen it before"])
def test_a_note_on_a_folded_subtree_is_always_shown(note):
    t = gt.game_tree(gt.TicTacToe("X../.O./..X"))
    picture = tree_picture(t, {(child,): Mark(note=note) for child in range(6)}, depth=1)
    assert " ".join(texts(picture, "note")).split() == note.split() * 6


def test_values_alone_thicken_no_edge():
    picture = gt.draw(gt.game_tree(gt.TicTacToe("XOX/O.O/.X.")), values=True)
    lines = [p for p in flattened(picture.shapes) if isinstance(p.shape, Line)]
    assert len({p.look.width for p in lines if p.shape.style == "edge"}) == 1


@pytest.mark.parametrize("text", ["(1, 2)", "I", "α=3 β=2"])
def test_no_edge_shows_through_a_move_or_a_note(text):
    t = gt.tree({"(1, 2)": 0, "I": [1, 2]}, "MAX")
    placed = list(flattened(tree_picture(t, {(1,): Mark(note="α=3 β=2")}).shapes))
    index = next(i for i, p in enumerate(placed) if getattr(p.shape, "text", "") == text)
    backing, label = placed[index - 1 : index + 1]
    assert isinstance(backing.shape, Box) and backing.shape.style == "white"
    assert backing.bounds.left <= label.bounds.left < label.bounds.right <= backing.bounds.right


def test_a_note_keeps_half_a_line_away_from_the_move_above_it():
    t = gt.tree({"a": [1, 2], "b": 0}, "MAX")
    shapes = flattened(tree_picture(t, {(0,): Mark(note="3 to 3")}).shapes)
    bounds = {p.shape.text: p.bounds for p in shapes if isinstance(p.shape, Text)}
    assert bounds["3 to 3"].top - bounds["a"].bottom >= 8
