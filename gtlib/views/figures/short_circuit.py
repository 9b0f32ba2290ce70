"""Lesson 2: which children decide their parents, and how many nodes a run visits on each layer."""

from collections import Counter

from gtlib.trees.facts import size_of
from gtlib.trees.node import Node
from gtlib.views.figures.parts import deciding_children, values_of, with_row_labels
from gtlib.views.pictures import Picture, read_marks, scene_of, tree_picture
from gtlib.watching.runs import run
from gtlib.watching.searches import Evaluator

LEAVES_WITH_ROOM_FOR_WORDS = 9
KEY = "D (purple): decides its parent.   H: harmless."


def roles(t: Node) -> Picture:
    """A 0/1 tree in which each child is labelled as deciding its parent, or as harmless."""
    marks, deciding = values_of(t), deciding_children(t)
    in_words = size_of(t).leaves <= LEAVES_WITH_ROOM_FOR_WORDS
    for path, mark in marks.items():
        if path in deciding:
            marks[path] = mark._replace(state="chosen", note="decides" if in_words else "D")
        elif path:
            marks[path] = mark._replace(note="harmless" if in_words else "H")
    if in_words:
        return tree_picture(t, marks, column=112, row=44)
    return tree_picture(t, marks, column=42).captioned(KEY)


def visits(f: Evaluator, t: Node) -> Picture:
    """One run of `f`, with the number of nodes that it visits on each layer."""
    marks = read_marks(scene_of(t), run(f, t).reads)
    present = Counter(len(path) for path in marks)
    visited = Counter(len(path) for path, mark in marks.items() if mark.state != "skipped")
    labels = [f"{visited[depth]} of {count} visited" for depth, count in sorted(present.items())]
    return with_row_labels(t, marks, labels)
