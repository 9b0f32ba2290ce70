"""Stories as the browser plays them: scenes drawn once, and a list of changes for each step."""

import json
import textwrap
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import count
from numbers import Integral
from pathlib import Path
from typing import Any

from gtlib.errors import GameTreeError
from gtlib.support.formatting import number
from gtlib.support.limits import MAX_FRAMES, MAX_STEPPED_LEAVES, within
from gtlib.trees.derived import kept
from gtlib.trees.facts import size_of
from gtlib.trees.node import Node, Route
from gtlib.views.pictures.layout import EDGE, Layout, Options
from gtlib.views.pictures.marks import Mark, key_of
from gtlib.views.pictures.picture import Picture, column, grid, on_equal_paper, safe, words
from gtlib.views.pictures.scenes import Spot, around, has_board, unfold
from gtlib.views.pictures.shapes import Box, Group, Shape, Text
from gtlib.views.pictures.trees import describe, render
from gtlib.views.playback.listing import Listing
from gtlib.views.playback.story import Step, Story
from gtlib.watching.runs import route_of
from gtlib.watching.searches import Evaluator

LEAVES_IN_A_STRIP = 1024
BUTTONS = ("First", "Previous", "Play", "Next", "Last")
# How much of a tree is drawn at once, without boards and with them.
WHOLE = {False: {"columns": 27, "rows": 8}, True: {"columns": 12, "rows": 5}}
PART = {False: {"columns": 16, "rows": 5, "above": 4}, True: {"columns": 9, "rows": 3, "above": 1}}
DESCRIBED_LEAVES = 32
WIDEST_BESIDE = 520  # pixels; wider stills of two runs stand one above the other
WIDEST_SHRUNK = 1200  # pixels; a wider tree scrolls
NARROWEST_CAPTION, CAPTION_LETTER = 440, 8.6  # pixels


# The run, the scenes and the strip each walk the tree, and new coins play the same tree again.
_kept = lru_cache(maxsize=1)(kept)


@lru_cache(maxsize=2)
def _all_leaves(t: Node, left: float, width: float) -> str:
    """All leaves in one thin row, so that a folded tree can still be seen whole."""
    pitch, places = (width - left - EDGE) / size_of(t).leaves, count()

    def group(u: Node, path: Route) -> Group:
        if u.leaf:
            tick = Box(x=left + next(places) * pitch, y=3, width=pitch, height=18, style="tick")
            return Group([tick], node=key_of(path))
        below = [group(child, (*path, i)) for i, child in enumerate(u.children)]
        return Group(below, node=key_of(path))

    shapes: list[Shape] = [Text(EDGE, 12, "all", "layer start"), group(t, ())]
    return Picture(shapes, width, 24, "All leaves, from left to right.").inline()


class Pane:
    """One evaluator's run. A big tree is shown as scenes, each unfolded around one subtree."""

    def __init__(self, f: Evaluator, t: Node, seed: int | None, triangles: bool = False) -> None:
        size = size_of(t)  # of a game, this plays it several times
        self.size, self.size_is_exact = int(size.leaves), size.exact
        self.given, self.t = t, _kept(t) if size.exact else t
        self.story = Story(f, self.t, seed)
        self.steps = self.story.steps
        self.listing = Listing(f, self.story.trace.codes)
        self._unfolded = set(map(route_of, self.story.unfolded))
        self.boards = has_board(t)
        self.scenes: list[Spot] = []
        self.scene_at: list[int] = []
        self._choose_scenes()
        options = Options(triangles=triangles, boards=self.boards, even=True)
        self.layout = Layout(self.scenes, (step.changes for step in self.steps), options)

    def _may_open(self, route: Route) -> bool:
        """A large game is drawn only where the evaluator has been."""
        return self.story.drawn_whole or route in self._unfolded

    def _choose_scenes(self) -> None:
        # A growing tree is worth seeing whole, even at the price of its boards.
        for boards in (self.boards, False) if self.story.growing else (self.boards,):
            whole = Spot(self.t, ())
            if unfold(whole, **WHOLE[boards], may_open=self._may_open):
                self.boards, self.scenes, self.scene_at = boards, [whole], [0] * len(self.steps)
                return
        known: dict[tuple[Route, ...], int] = {}  # a run comes back to the same scenes

        @cache
        def scene_around(anchor: Route) -> tuple[int, set[Route]]:
            scene = around(self.t, anchor, **PART[self.boards], may_open=self._may_open)
            spots = list(scene)
            index = known.setdefault(tuple(spot.path for spot in spots), len(self.scenes))
            if index == len(self.scenes):
                self.scenes.append(scene)
            return index, {spot.path for spot in spots if self._is_whole(spot)}

        current, shown = scene_around(self._heading_for(0))
        for index, step in enumerate(self.steps):
            if step.route is not None and step.route not in shown:
                current, shown = scene_around(self._heading_for(index))
                if step.route not in shown:
                    current, shown = scene_around(step.route)
            self.scene_at.append(current)

    def _is_whole(self, spot: Spot) -> bool:
        return not (spot.folded and self._may_open(spot.path))

    def _heading_for(self, index: int) -> Route:
        """The next leaf or so, so that a scene lasts all the way down to it."""
        target = self.steps[index].route or ()
        for step in self.steps[index:]:
            if step.route is not None and step.route[: len(target)] == target:
                target = step.route
            if step.event and step.event.kind in ("read", "return", "note"):
                break
        return target

    def _count(self, reads: int) -> str:
        total = f" of {self.size:,}" if self.size_is_exact else ""
        return f"Leaves read: {reads:,}{total}"

    def _strip(self) -> str:
        if len(self.scenes) == 1 or not self.size_is_exact or self.size > LEAVES_IN_A_STRIP:
            return ""
        return _all_leaves(self.t, self.layout.margin, self.layout.width)

    def data(self, flippable: bool) -> dict[str, Any]:
        def buttons(scene: Spot) -> dict[Route, str]:
            return {
                spot.path: f"Flip leaf {key_of(spot.path)}, now {number(spot.node.value)}"
                for spot in scene
                if flippable and spot.node.leaf
            }

        description = "The part of the tree being read."
        if self.size <= DESCRIBED_LEAVES:
            description = describe(self.given)
        scenes = {
            index: render(scene, self.layout, None, description, buttons=buttons(scene)).inline()
            for index in dict.fromkeys(self.scene_at)
            for scene in [self.scenes[index]]
        }
        return {"scenes": scenes, "steps": list(map(self._record, self.steps, self.scene_at))}

    def _record(self, step: Step, scene: int) -> dict[str, Any]:
        return {
            "sentence": step.sentence,
            "count": self._count(step.reads),
            "scene": scene,
            "current": None if step.route is None else key_of(step.route),
            "line": step.event and self.listing.line_of(step.event.code, step.event.line),
            "marks": {key_of(route): mark._asdict() for route, mark in step.changes.items()},
        }

    def markup(self) -> str:
        source = "".join(f"<span>{safe(line)}\n</span>" for line in self.listing.lines)
        classes = ["gt-pane"]
        if self.story.growing:
            classes.append("gt-growing")
        if self.layout.width > WIDEST_SHRUNK:
            classes.append("gt-wide")
        return (
            f"<div class='{' '.join(classes)}' style='--natural:{self.layout.width:.0f}px'>"
            f"<div class='gt-head'><b>{safe(self.story.name)}</b><b class='gt-count'></b></div>"
            "<p class='gt-say' role='status'></p><div class='gt-work'>"
            f"<div class='gt-stage'><div class='gt-scene' tabindex='0'></div>{self._strip()}</div>"
            f"<pre class='gt-source' tabindex='0'>{source}</pre></div></div>"
        )

    def picture(self, index: int) -> Picture:
        index = min(index, len(self.steps) - 1)
        marks: dict[Route, Mark] = {}
        for earlier in self.steps[: index + 1]:
            marks |= earlier.changes
        now, scene = self.steps[index], self.scenes[self.scene_at[index]]
        tree = render(scene, self.layout, marks, now.sentence, current=now.route)
        return tree.titled(f"{self.story.name}. {self._count(now.reads)}")

    def frames(self) -> list[Picture]:
        """Each step with its sentence, all of one size."""
        width = max(self.layout.width, NARROWEST_CAPTION)
        captions = [
            words(textwrap.fill(step.sentence, int(width / CAPTION_LETTER))) for step in self.steps
        ]
        return on_equal_paper(
            [column(self.picture(i), caption, gap=0) for i, caption in enumerate(captions)]
        )


class Film:
    """One or two panes under one set of buttons. It needs no kernel once it is made."""

    def __init__(
        self,
        evaluators: list[Evaluator],
        t: Node,
        seed: int | None,
        *,
        flippable: bool = False,
        triangles: bool = False,
        step: int | None = None,
    ) -> None:
        """It opens at `step`. Without one it opens at the start, and its still shows the end."""
        if (size := size_of(t)).exact:
            within(size.leaves, MAX_STEPPED_LEAVES, "leaves in the stepper", "use gt.run instead")
        self.panes, self.flippable = [Pane(f, t, seed, triangles) for f in evaluators], flippable
        self.last = max(len(pane.steps) for pane in self.panes) - 1
        self.opening = None if step is None else self._index(step)

    def _index(self, step: int | None) -> int:
        if step is None:
            return self.last if self.opening is None else self.opening
        if isinstance(step, bool) or not isinstance(step, Integral):
            raise GameTreeError(f"step must be a whole number, such as 0 or -1, not {step!r:.40}.")
        return min(step, self.last) if step >= 0 else max(self.last + 1 + step, 0)

    def _joined(self, pictures: Sequence[Picture]) -> Picture:
        return grid(pictures, len(pictures) if pictures[0].width < WIDEST_BESIDE else 1)

    def picture(self, step: int | None = None) -> Picture:
        """Steps count from 0, or back from −1. One past either end gives that end."""
        return self._joined([pane.picture(self._index(step)) for pane in self.panes])

    def frames(self) -> list[Picture]:
        runs = [pane.frames() for pane in self.panes]
        return [
            self._joined([run[min(index, len(run) - 1)] for run in runs])
            for index in range(self.last + 1)
        ]

    def save(self, path: str | Path, step: int | None = None, seconds: float = 1.5) -> None:
        """Save one step as a picture, or as a .gif the run from that step on."""
        if Path(path).suffix.lower() != ".gif":
            return self.picture(step).save(path)
        from gtlib.views.pictures.files import save_animation

        within(self.last + 1, MAX_FRAMES, "frames in an animation", "use a smaller tree")
        return save_animation(self.frames()[self._index(step or 0) :], path, seconds)

    def markup(self, live: bool) -> str:
        data = [pane.data(self.flippable and live) for pane in self.panes]
        buttons = "".join(f"<button type='button' data-go='{b}'>{b}</button>" for b in BUTTONS)
        slider = f"aria-label='Step' min='0' max='{self.last}' value='{self.opening or 0}'"
        return (
            "<div class='gt-stepper' tabindex='0' role='group' "
            "aria-label='Stepper. The left and right arrow keys take a step.'>"
            f"<div class='gt-bar'>{buttons}<input type='range' {slider}>"
            "<span class='gt-where'></span></div>"
            f"<div class='gt-panes'>{''.join(pane.markup() for pane in self.panes)}</div>"
            f"{json_script(data)}</div>"
        )


def json_script(data: object) -> str:
    text = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    return f"<script type='application/json'>{text}</script>"
