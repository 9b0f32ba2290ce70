"""A traced run, told as steps: one sentence each, and the nodes whose look changes."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from gtlib.support.formatting import number
from gtlib.support.limits import MAX_SIBLINGS, within
from gtlib.trees.facts import gate_of, gates_in, has_bit_leaves, has_number, size_of
from gtlib.trees.gates import GATES
from gtlib.trees.node import Node, Route
from gtlib.views.pictures.marks import UNMARKED, Mark, shortened
from gtlib.views.pictures.scenes import Spot, unfold
from gtlib.views.playback.wording import ending, knowledge, place, rest_skipped, result_text
from gtlib.watching.bounds import Bounds
from gtlib.watching.results import Results, as_number, same
from gtlib.watching.runs import Watched, ancestors, children_of, parent_of, route_of, unwatched
from gtlib.watching.searches import Evaluator, name_of
from gtlib.watching.tracing import Call, Event, Trace, Window

LONGEST_RESULT = 9  # letters that fit in a node
SMALL_GAME_LEAVES, SMALL_GAME_ROWS = 12, 5
UNTOLD_IN_SAMPLING = ("coin", "window", "return")  # these would be about one sample only


@dataclass(kw_only=True)
class Step:
    sentence: str
    event: Event | None = None  # None at the start and the end
    route: Route | None = None
    reads: int
    changes: dict[Route, Mark]


def _is_small_game(t: Node) -> bool:
    """Whether all of it can be drawn, with a number on each leaf."""
    scene = Spot(t, ())
    fits = unfold(scene, SMALL_GAME_LEAVES, SMALL_GAME_ROWS)
    return fits and all(spot.gate or has_number(spot.node) for spot in scene)


class Story:
    """A node shows what the reads prove until its call returns, and then what came back.

    A bound is never shown as a value.
    """

    def __init__(self, f: Evaluator, t: Node, seed: int | None) -> None:
        self.name, self.trace = name_of(f), Trace(f, t, seed)
        trace = self.trace
        widest = max((len(children_of(u)) for u in trace.unfolded), default=0)
        within(widest, MAX_SIBLINGS, "children of a node in the stepper", "use gt.run instead")
        self.results = Results(trace)
        size = size_of(t)
        self.growing = self.results.sampling and not size.exact  # nodes appear when reached
        # Drawing only where the run goes would give away what it skips.
        self.drawn_whole = size.exact or (
            not self.growing and size.leaves <= SMALL_GAME_LEAVES and _is_small_game(t)
        )
        self.binary = (
            has_bit_leaves(t)
            and all(GATES[name].on_bits for name in gates_in(t))
            and not any(event.window for event in trace.events)
        )
        self.bounds, self.marks = Bounds(self.binary), dict[Watched, Mark]()
        self._read_so_far: set[Watched] = set()
        self._windows: dict[Watched, Window] = {}
        self._trusted = not self.results.sampling  # whether the function knows what the reads prove
        self._changes: dict[Route, Mark] = {}
        self._route_of = cache(route_of)
        self.steps: list[Step] = []

        events = list(self._with_comebacks(self._events()))
        # A sampling search is drawn only where it has been.
        reached = {parent_of(event.node) for event in events} if self.growing else trace.unfolded
        self.unfolded = [u for u in trace.entered if u in reached]
        for u in self.unfolded if self.growing else ():
            for child in children_of(u):
                self._mark(child, state="skipped")
        start = f"Nothing is read yet. {self.name} starts at the root."
        if seed is not None and not trace.repeatable:
            start += " It makes a new generator as it runs, so no seed can repeat this run."
        self._add(start)
        tell = {
            "enter": self._tell_enter,
            "coin": self._tell_coin,
            "read": self._tell_read,
            "note": self._tell_note,
            "window": self._tell_window,
            "return": self._tell_return,
        }
        for event in events:
            self._add(tell[event.kind](event), event)
        omitted = "" if trace.complete else "The remaining steps are too many to show. "
        self._read_so_far = set(trace.reads)
        self._add(omitted + ending(self.name, self.results))

    def _add(self, sentence: str, event: Event | None = None) -> None:
        route = None if event is None else self._route_of(event.node)
        reads, changes, self._changes = len(self._read_so_far), self._changes, {}
        self.steps.append(
            Step(sentence=sentence, event=event, route=route, reads=reads, changes=changes)
        )

    def _events(self) -> Iterator[Event]:
        """Without mere glances, and with each node left, even if the evaluator is not recursive."""
        trace, sampling = self.trace, self.results.sampling
        events = [e for e in trace.events if not (sampling and e.kind in UNTOLD_IN_SAMPLING)]
        finished = trace.error is None and trace.complete
        last_below: dict[Watched, Event] = {}
        for event in reversed(events):
            u = None if event.kind in ("enter", "coin") else event.node
            while u is not None and u not in last_below:
                last_below[u], u = event, parent_of(u)
        returning = {event.node for event in events if event.kind == "return"}
        for event in events:
            if event.node in last_below or not finished:
                yield event
            if finished and not sampling and event.kind in ("read", "return"):
                for above in ancestors(event.node):
                    if last_below[above] is not event:
                        break
                    if above not in returning:
                        yield event._replace(kind="return", node=above, window=None, call=None)

    @staticmethod
    def _with_comebacks(events: Iterator[Event]) -> Iterator[Event]:
        """Each way down to an event is told, also if the evaluator has been there before."""
        inside: dict[Watched, None] = {}  # the way from the root to where it is
        for event in events:
            u, way_down = event.node, []
            for above in ancestors(u):
                if above in inside:
                    break
                way_down.append(above)
            while inside and next(reversed(inside)) is not parent_of((u, *way_down)[-1]):
                inside.popitem()
            for above in reversed(way_down):
                if inside:
                    yield event._replace(kind="enter", node=above, window=None, call=None)
                inside[above] = None
            yield event
            if event.kind != "return":
                inside[u] = None

    def _mark(self, u: Watched, **parts: Any) -> None:
        mark = self.marks.get(u, UNMARKED)._replace(**parts)
        if mark != self.marks.get(u):
            self.marks[u] = self._changes[self._route_of(u)] = mark

    def _state(self, u: Watched) -> str:
        return self.marks.get(u, UNMARKED).state

    def _show_proved(self, u: Watched | None) -> None:
        if u is not None and self._trusted:
            self._mark(u, value=knowledge(self.bounds[u], self.bounds.unknown).label)

    def _show_window(self, u: Watched, window: Window | None) -> None:
        if window is not None:
            self._windows[u] = window
            self._mark(u, note=f"α={number(window.alpha)} β={number(window.beta)}")

    def _tell_enter(self, event: Event) -> str:
        u, gate = event.node, gate_of(event.node)
        before = self._state(u)
        if before != "wrong":
            self._mark(u, state="open")
        self._show_window(u, event.window)
        if before not in ("", "skipped"):
            return f"Come back to {place(u)}."
        where = f"{'Look at' if parent_of(u) is None else 'Go to'} {place(u)}, a {gate.name} node"
        if self.results.sampling:
            return f"{where}, for the first time."
        if self.binary and gate.decider is not None:
            return f"{where}: one child worth {gate.decider} decides it."
        return f"{where}: it {gate.rule}."

    def _tell_coin(self, event: Event) -> str:
        coins = "The coin chooses" if len(children_of(event.node)) == 2 else "The coins choose"
        return f"{coins} {place(event.detail)} first."

    def _tell_read(self, event: Event) -> str:
        u, where = event.node, place(event.node, "leaf")
        if u in self._read_so_far:
            return f"Read {where} again, which costs nothing more."
        needless = self._trusted and self.bounds.needless(u)
        self._read_so_far.add(u)
        self.bounds.learn(u, event.detail)
        self._mark(u, state="read")
        self._show_proved(parent_of(u))
        if event.detail is None:
            return f"Look at the position of {where}, where the game is cut off."
        remark = ", but that can no longer matter" if needless else ""
        return f"Read {where}: it says {number(event.detail)}{remark}."

    def _tell_note(self, event: Event) -> str:
        u = event.node
        self._mark(u, note=shortened(event.detail))
        if self._state(u) in ("", "skipped"):
            self._mark(u, state="open")
        return f"{self.name} notes “{event.detail:.200}” at {place(u)}."

    def _tell_window(self, event: Event) -> str:
        u, before, now = event.node, self._windows.get(event.node), event.window
        assert now is not None
        self._show_window(u, now)
        if before is None:
            return f"Now α = {number(now.alpha)} and β = {number(now.beta)}."
        moves = [
            f"{name} {'rises' if new > old else 'falls'} from {number(old)} to {number(new)}"
            for name, old, new in zip("αβ", before, now, strict=True)
            if new != old
        ]
        return f"At this {unwatched(u).player} node, {' and '.join(moves) or 'α and β stay'}."

    def _tell_return(self, event: Event) -> str:
        u = event.node
        if event is self.results.first_wrong:
            return self._tell_wrong_return(event)
        sentence = "" if unwatched(u).leaf else self._leave(u, event.window)
        if event.call is not None:
            if not unwatched(u).leaf:
                self._mark(u, value=self._result_label(event.call, event.detail))
            there = "" if sentence else f" for {place(u, 'leaf')}"
            sentence += f" {self._caller(event)} returns {result_text(event.detail)}{there}."
        return sentence.strip()

    def _tell_wrong_return(self, event: Event) -> str:
        u, result, truth = event.node, result_text(event.detail), self.results.truth_at(event.node)
        self._trusted = False
        if unwatched(u).leaf:
            self._mark(u, note=f"→ {result}")
        else:
            self._leave(u, event.window)
            self._mark(u, value=result)
        self._mark(u, state="wrong")
        node = "leaf" if unwatched(u).leaf else f"{gate_of(u).name} node"
        worth = "" if truth is None else f", which is worth {number(truth)}"
        advice = " Look for a missing return." if event.detail is None else ""
        return (
            f"The first wrong return: {self._caller(event)} returns {result} for this "
            f"{node}{worth}.{advice}"
        )

    def _caller(self, event: Event) -> str:
        name = event.code.co_name if event.code else "<"
        return self.name if name.startswith(("<", "__")) else name

    def _result_label(self, call: Call, result: Any) -> str:
        """The result, with ≤ or ≥ where the call's window makes it a bound."""
        u, x, text = call.node, as_number(result), result_text(result)
        low, high = self.bounds[u]
        if x is None and result is not None and len(text) > LONGEST_RESULT:
            return knowledge((low, high), self.bounds.unknown).label
        if x is None or not self._trusted or (same(x, low) and same(x, high)):
            return text
        if call.given is not None:
            at_most, at_least = x <= call.given.alpha, x >= call.given.beta
        else:  # its other arguments may be a window under other names
            windowed = bool(call.numbers) and parent_of(u) is not None and not self.binary
            at_most, at_least = windowed and same(x, high), windowed and same(x, low)
        return f"≤{text}" if at_most else f"≥{text}" if at_least else text

    def _leave(self, u: Watched, window: Window | None) -> str:
        gate, (low, high) = gate_of(u), self.bounds[u]
        children = children_of(u) if self.drawn_whole or u in self.trace.unfolded else ()
        skipped = [child for child in children if self._state(child) in ("", "skipped")]
        if self._state(u) != "wrong":
            self._mark(u, state="done")
        self._show_proved(u)
        self._show_proved(parent_of(u))
        for child in skipped:
            self._mark(child, state="skipped")

        node, worth = f"{gate.name} node", knowledge((low, high), self.bounds.unknown).phrase
        if len(skipped) == len(children):
            return f"Nothing below this {node} is searched."
        therefore = f", so {rest_skipped(len(skipped))}." if skipped else "."
        if self.binary and low == high and gate.decider is not None:
            if any(self.bounds[child] == (gate.decider, gate.decider) for child in children):
                return f"A child worth {gate.decider} makes this {node} {worth}{therefore}"
            return f"No child is worth {gate.decider}, so this {node} is {worth}."
        if low == high and gate.decider is None:
            return f"This {node} {gate.rule}: it is {worth}{therefore}"
        if skipped and window is not None and (low >= window.beta or high <= window.alpha):
            enough = f"MIN is sure of β = {number(window.beta)}"
            too_little = f"MAX is sure of α = {number(window.alpha)}"
            sure = enough if low >= window.beta else too_little
            return f"This {node} is {worth}, and {sure} elsewhere{therefore}"
        besides = f", and {rest_skipped(len(skipped))}." if skipped else "."
        return f"This {node} is {worth}{besides}"
