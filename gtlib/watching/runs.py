"""Watching an evaluator. It is handed a tree that notes which leaves are read."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import count, groupby
from typing import Any, NoReturn

from gtlib.errors import EvaluatorError, GameTreeError
from gtlib.evaluators import Shuffle, coins
from gtlib.support.limits import (
    MAX_IDLE_LOOKS,
    MAX_READS,
    MAX_WATCHED_LEAVES,
    MAX_WATCHED_NODES,
    past,
)
from gtlib.support.progress import nodes_made, searching
from gtlib.trees.node import Node, Route, Wrapper
from gtlib.watching.coins import seeded
from gtlib.watching.guards import LoopDetector, Stopped, check_result, explained, refuse_old_answer
from gtlib.watching.searches import Evaluator, check_evaluator, name_of, refuse_hopeless
from gtlib.watching.variables import uses_addresses

QUIET_LOOKS = 200_000  # after so many looks that find nothing new, suspect an endless loop
LOOKS_A_NODE = 100  # and after this many more for each node, as some go over all between reads
FORECAST_NODES = 100_000  # a run that has come this far is asked whether it can finish
ESTIMATE_MARGIN = 10  # a game's size may be estimated too high by this factor

_run_numbers = count(1)


class Watched(Wrapper):
    """One object for each route, however often the evaluator asks for it."""

    __slots__ = ("_below", "_index", "_parent", "_watch")

    def __init__(self, node: Node, watch: "Watch", parent: "Watched | None", index: int) -> None:
        self._node, self._watch, self._parent, self._index = node, watch, parent, index
        self._below: tuple[Watched, ...] | None = None

    @property
    def leaf(self) -> bool:
        self._watch.look(self)
        return self._node.leaf

    @property
    def player(self) -> str:
        self._watch.look(self)
        return self._node.player

    @property
    def children(self) -> tuple["Watched", ...]:
        self._watch.look(self)
        return self._below or self._watch.unfold(self)

    @property
    def position(self) -> Any:
        return self._watch.show_position(self)

    def _number(self) -> Any:
        value = self._watch.read(self)
        return self._watch.ask(self._node._number) if value is None else value

    def _preference(self) -> Any:
        return self._watch.consult_oracle(self)

    __hash__ = object.__hash__

    def __reduce__(self) -> NoReturn:
        self._watch.stop(
            EvaluatorError("A node cannot be pickled; use the node itself as a dict's key.")
        )

    def __repr__(self) -> str:
        # Printing must give no leaf away, and a memo kept under this text must not outlive the run.
        kind = "leaf" if self._node.leaf else f"{self._node.player} node"
        return f"<{kind} at {route_of(self)} in run {self._watch.number}>"

    __str__ = _repr_html_ = __repr__


# For gtlib's own tools. None of these five counts as a look.


def unwatched(u: Watched) -> Node:
    return u._node


def parent_of(u: Watched) -> Watched | None:
    return u._parent


def ancestors(u: Watched) -> Iterator[Watched]:
    while u._parent is not None:
        u = u._parent
        yield u


def children_of(u: Watched) -> tuple[Watched, ...]:
    if u._below is None:
        u._below = tuple([Watched(c, u._watch, u, i) for i, c in enumerate(u._node.children)])
    return u._below


def route_of(u: Watched) -> Route:
    indices = []
    while u._parent is not None:
        indices.append(u._index)
        u = u._parent
    return tuple(reversed(indices))


class Watch:
    """One run of an evaluator on a tree, with coins from `shuffle`."""

    max_idle_looks = MAX_IDLE_LOOKS

    def __init__(self, t: Node, shuffle: Shuffle, max_reads: float = math.inf) -> None:
        self.root, self.number = Watched(t, self, None, 0), next(_run_numbers)
        self.shuffle, self.max_reads = shuffle, max_reads
        # In the order of reading. None stands for a game that is cut here, and has no score.
        self.reads: dict[Watched, Any] = {}
        self.positions: set[Watched] = set()  # the nodes whose position was looked at
        self.flips = 0
        self.stopped: Exception | None = None
        self._reread = False
        self.nodes = 1  # handed out so far
        self._next_size_check = min(FORECAST_NODES, max_reads)
        self._patience = QUIET_LOOKS
        self._idle_looks, self._idle_at = 0, (0, 0)
        self._loop: LoopDetector | None = None

    @property
    def flipped(self) -> bool:
        return self.flips > 0

    @property
    def sampled(self) -> bool:
        """Whether it looked at positions, or came back to a part of the tree that it had left."""
        visits = [child for child, _ in groupby(route_of(leaf)[:1] for leaf in self.reads)]
        return bool(self.positions) or self._reread or len(visits) > len(set(visits))

    def look(self, u: Watched) -> None:
        self._patience -= 1
        if self._patience < 0:
            self._check_progress()

    def unfold(self, u: Watched) -> tuple[Watched, ...]:
        try:
            children = children_of(u)
        except GameTreeError as error:
            self.stop(error)
        self.nodes += len(children)
        if self.nodes > self._next_size_check:
            self._check_size()
        return children

    def read(self, u: Watched) -> Any:
        if u not in self.reads:
            try:
                self.reads[u] = u._node._number()
            except GameTreeError as error:
                if u._node._has_number():
                    self.stop(error)
                self.reads[u] = None
        elif not self._reread:
            self._reread = u is not next(reversed(self.reads))
        return self.reads[u]

    def show_position(self, u: Watched) -> Any:
        """A leaf's position gives its value away, so that counts as reading the leaf."""
        self.look(u)
        position = u._node.position
        self.positions.add(u)
        if u._node.leaf:
            self.read(u)
        return position

    def consult_oracle(self, u: Watched) -> Any:
        return self.ask(u._node._preference)

    def note(self, u: Watched, text: object) -> None:
        """Only the stepper has a use for notes."""

    def flip(self, order: list[Any]) -> None:
        self.flips += len(order) > 1
        try:
            self.shuffle(order)
        except GameTreeError as error:
            self.stop(error)

    def ask(self, question: Any) -> Any:
        """If the tree itself cannot answer, the run is over, whatever the evaluator catches."""
        try:
            return question()
        except GameTreeError as error:
            self.stop(error)

    def stop(self, error: Exception) -> NoReturn:
        """End the run with `error`. If the evaluator goes on, its next look stops it again."""
        self.stopped, self._patience = self.stopped or error, -1
        raise Stopped

    def _check_progress(self) -> None:
        if self.stopped:
            raise Stopped
        found = self.nodes, len(self.reads)
        if found != self._idle_at:
            self._idle_looks, self._idle_at, self._loop = 0, found, None
        else:
            self._loop = self._loop or LoopDetector(Watch.evaluate.__code__)
            if self._loop.repeats(self.flips) or self._idle_looks > self.max_idle_looks:
                self.stop(
                    EvaluatorError(
                        "The evaluator keeps looking at the same nodes and never ends; check that "
                        "each loop moves on, or if it samples, take fewer samples."
                    )
                )
            nodes_made(0)  # a long search gets its progress bar, although it makes no nodes
        self._patience = QUIET_LOOKS + LOOKS_A_NODE * self.nodes
        self._idle_looks += self._patience

    def _check_size(self) -> None:
        if len(self.reads) > self.max_reads:
            self.stop(past(MAX_READS, "leaf reads in Python", "ask for fewer runs"))
        if self.nodes > FORECAST_NODES and self._forecast() > MAX_WATCHED_NODES:
            self.stop(past(MAX_WATCHED_NODES, "nodes in a watched run", "use a smaller tree"))
        self._next_size_check = min(2 * self.nodes, MAX_WATCHED_NODES)

    def _forecast(self) -> float:
        """A run that is still inside one small subtree has the rest of the tree before it."""
        u = self.root
        while len(entered := [child for child in children_of(u) if child._below]) == 1:
            u = entered[0]
        whole, part = self.root._size(), u._size()
        # With the best of luck, the work grows as the square root of the size.
        growth = math.sqrt(min(whole.leaves, 1e300) / min(part.leaves, 1e300))
        return self.nodes * max(1, growth / (1 if whole.exact else ESTIMATE_MARGIN))

    def evaluate(self, f: Evaluator) -> Any:
        """Call `f`, and turn the usual slips into errors that say what to do."""
        token = coins.set(self.flip)
        try:
            value = f(self.root)
        except Stopped:
            if not self.stopped:  # this run is part of another, which was stopped
                raise
        except Exception as error:
            if not self.stopped:
                advice = explained(error, name_of(f))
                if advice is error:
                    raise
                raise advice from None if isinstance(error, RecursionError) else error
        finally:
            coins.reset(token)
        if self.stopped:
            raise self.stopped
        if type(value) is not bool:
            check_result(value, name_of(f))
        if not self.reads:
            refuse_old_answer(f, id(self.root), hash(self.root), (), "", self.root.name)
        if uses_addresses(f):  # Python gives the addresses of an earlier run's nodes to new ones
            unseen = list(self._unseen(self.root))
            refuse_old_answer(f, *map(id, unseen), *map(hash, unseen))
        return value

    def _unseen(self, u: Watched) -> Iterator[Watched]:
        for child in u._below or ():
            yield from self._unseen(child)
        if not u._below and u not in self.reads:
            yield u


def note(u: Node, text: object) -> None:
    """Write `text` at the node `u` in the stepper. Anywhere else this does nothing."""
    if isinstance(u, Watched):
        u._watch.note(u, text)
    elif not isinstance(u, Node):
        raise EvaluatorError('A note belongs to a node, which comes first: gt.note(u, "3/7").')


@dataclass(frozen=True, eq=False)
class Run:
    """What an evaluator returned, and what it read on the way."""

    value: Any
    cost: int  # the number of different leaves read
    positions: int = field(repr=False)  # the number of different nodes whose position it looked at
    nodes: int = field(repr=False)  # the number of nodes that it was handed
    _leaves: list[Watched] = field(repr=False)

    @cached_property
    def reads(self) -> list[Route]:
        """The leaves in the order of reading, each as its path of child indices."""
        return [route_of(leaf) for leaf in self._leaves]


def prepared(f: Evaluator, t: Node, options: dict[str, Any]) -> Evaluator:
    """`f` with its options filled in, once it is clear that it can be watched on `t`."""
    check_evaluator(f, options)
    refuse_hopeless(f, t, MAX_WATCHED_LEAVES)
    return partial(f, **options) if options else f


def run(f: Evaluator, t: Node, seed: int | None = None, **options: Any) -> Run:
    """Call `f(t, **options)` and count what it reads. The same seed gives the same coins."""
    f = prepared(f, t, options)
    with seeded(f, seed, notice_own=False) as dealt, searching():
        watch = Watch(t, dealt.shuffle)
        value = watch.evaluate(f)
        dealt.check_repeatable()
    return Run(value, len(watch.reads), len(watch.positions), watch.nodes, list(watch.reads))
