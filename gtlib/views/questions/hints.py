"""A student's answers to a minimax or alpha-beta question, and the mistakes behind them."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from gtlib.errors import GameTreeError
from gtlib.evaluators import minimax
from gtlib.support.formatting import number
from gtlib.trees.node import Node, Route
from gtlib.trees.reading.items import read_number
from gtlib.views.questions.working import Limit, Names, Visit, Working, pruner

RELATIONS = {
    "≤": r"<\s*=|=<|≤|⩽|≦|at most",
    "≥": r">\s*=|=>|≥|⩾|≧|at least",
    "<": "<|less than",
    ">": ">|more than",
    "": "=?",
}
INFINITY = re.compile(r"(?<![a-z])(?:oo|\\?infty)\b", re.I)
PICKS = {"MAX": "largest", "MIN": "smallest"}
SETTERS = {"α": "MAX", "β": "MIN"}


class Claim(NamedTuple):
    relation: str
    value: float

    def __str__(self) -> str:
        return self.relation + number(self.value)


def _plain(text: str) -> str:
    """East Asian keyboards type wide forms of <, = and the digits."""
    return INFINITY.sub("inf", unicodedata.normalize("NFKC", text))


def read_claim(box: str, text: str) -> Claim:
    """A value or a bound as a student types it: "3", "<= 2", "≥5"."""
    for relation, pattern in RELATIONS.items():
        match = re.fullmatch(rf"\s*(?:{pattern})(.*)", _plain(text), re.I | re.S)
        value = read_number(match[1]) if match else None
        if value is not None:
            return Claim(relation, value)
    raise GameTreeError(f"Box {box} holds {text[:20]!r}; write a value such as 3, or <=2 or >=5.")


def read_limit(box: str, text: str) -> float:
    value = read_number(_plain(text))
    if value is None:
        raise GameTreeError(f"Box {box} holds {text[:20]!r}; write a number, or inf or -inf.")
    return value


@dataclass
class Answers:
    skipped: set[Route] = field(default_factory=set)
    values: dict[Route, Claim] = field(default_factory=dict)
    limits: dict[tuple[Route, str], float] = field(default_factory=dict)  # under "α" and "β"


class Hint(NamedTuple):
    text: str
    wrong: list[Route]
    look_at: list[Route]


class Marker:
    """Knows the right answers on one tree."""

    def __init__(self, t: Node, pruning: bool, prune_ties: bool = True) -> None:
        self.names = Names(t)
        self.evaluator = pruner(prune_ties) if pruning else minimax
        self.working = Working(self.evaluator, t)

    def hints(self, answers: Answers) -> Iterator[Hint]:
        """In the order of the run, since a later mistake may only follow from an earlier one."""
        return self._below(self.working.root, answers)

    def _below(self, visit: Visit, answers: Answers) -> Iterator[Hint]:
        for sign, right in zip("αβ", visit.window, strict=True):
            given = answers.limits.get((visit.path, sign), right.value)
            if given != right.value:
                yield self._limit_hint(visit, sign, given, right)
        for child in visit.seen:
            if answers.skipped.issuperset(self.names.leaves_below(child.path)):
                yield self._pruned_too_much(visit, child)
            elif child.player:
                yield from self._below(child, answers)
        if unmarked := sorted(set(self.names.leaves_below(*visit.skipped)) - answers.skipped):
            yield self._pruned_too_little(visit, unmarked)
        filled = answers.values.keys() | {path for path, _ in answers.limits}
        for path in sorted(filled):
            if path[: len(visit.path) + 1] in visit.skipped:
                text = f"{self.names[path]} is never visited, since {self.names[visit.path]} is"
                yield Hint(f"{text} cut off before it. Leave it empty.", [path], [visit.path])
        claim = answers.values.get(visit.path)
        if claim is not None and claim != (visit.relation, visit.returned):
            text, look_at = self._value_hint(visit, claim, answers.values)
            yield Hint(text, [visit.path], look_at)

    def _leaves(self, paths: list[Route]) -> str:
        return f"{'leaves' if len(paths) > 1 else 'leaf'} {self.names.listed(paths)}"

    def _pruned_too_much(self, parent: Visit, child: Visit) -> Hint:
        name, window = self.names[parent.path], child.window
        earlier = [visit.path for visit in parent.seen[: child.path[-1]]]
        read = [leaf for leaf in self.names.leaves_below(child.path) if leaf in self.working.visits]
        if not earlier:
            why = f"{name} knows nothing before its first child, so it never skips that one."
        elif window.tied:
            why = (
                f"After {self.names.listed(earlier)}, α = β at {name}. This rule goes on at a tie."
            )
        else:
            sign = "α" if parent.player == "MIN" else "β"
            why = (
                f"After {self.names.listed(earlier)}, α is still below β at {name}. "
                f"Only a {SETTERS[sign]} node above {name} can set its {sign}."
            )
        text = f"Pruned too much: alpha-beta must read {self._leaves(read)}. {why}"
        return Hint(text, read, earlier)

    def _pruned_too_little(self, cut: Visit, unmarked: list[Route]) -> Hint:
        name, last, source = self.names[cut.path], cut.seen[-1].path, cut.limit.source
        sign = "α" if cut.player == "MIN" else "β"
        why = f"At {name}, compare {self.names[last]} with {sign}"
        if source is not None:
            why += f", which {self.names[source[:-1]]} got from {self.names[source]}"
        if cut.returned == cut.limit.value:
            why += ". This rule also cuts off at a tie"
        elif cut.deep:
            why += f". {sign} is handed down through every layer: this is a deep cut-off"
        text = f"Pruned too little: alpha-beta skips {self._leaves(unmarked)}. {why}."
        return Hint(text, unmarked, [last] if source is None else [last, source])

    def _limit_hint(self, visit: Visit, sign: str, given: float, right: Limit) -> Hint:
        name, side = self.names[visit.path], "αβ".index(sign)
        look_at = [] if right.source is None else [right.source]
        if given == visit.last_window[side].value:
            why = f"It only becomes that later, from a child of {name}. Give {sign} on arrival."
            look_at = [child.path for child in visit.seen if child.returned == given]
        elif given == visit.window[1 - side].value:
            why = f"That is {'βα'[side]}. MAX nodes raise α from −∞, and MIN nodes lower β from ∞."
        elif right.source is None:
            why = (
                f"No {SETTERS[sign]} node above {name} has a value yet, "
                f"so {sign} is as at the start."
            )
        else:
            setter, source = self.names[right.source[:-1]], self.names[right.source]
            why = f"{setter} has already seen {source}, and hands its {sign} down to all below it."
        return Hint(f"{sign} is not {number(given)} at {name}. {why}", [visit.path], look_at)

    def _value_hint(
        self, visit: Visit, claim: Claim, claims: Mapping[Route, Claim]
    ) -> tuple[str, list[Route]]:
        names, name = self.names, self.names[visit.path]
        children = [child.path for child in visit.seen]
        if claim.value == visit.returned:
            return self._relation_hint(visit, claim)

        below = names.leaves_below(visit.path)
        holders = [leaf for leaf in below if names.nodes[leaf].value == claim.value]
        unread = [leaf for leaf in holders if leaf not in self.working.visits]
        if unread and (unread == holders or claim.value == minimax(names.nodes[visit.path])):
            return (
                f"{name}: {number(claim.value)} comes from {self._leaves(unread)}, which "
                f"alpha-beta never reads. It knows {name} only from {names.listed(children)}."
            ), unread

        low, high = visit.proved
        true_bound = {"≤": high <= claim.value, "≥": low >= claim.value}.get(claim.relation)
        if true_bound and (claim.relation == visit.relation or not visit.relation):
            more = f"{name}: {claim} is true, but {names.listed(children)} can tell you more."
            return more, children
        if true_bound:
            return (
                f"{name}: {claim} is true, but alpha-beta passes up the bound on the other side: "
                f"the {PICKS[visit.player]} number among {names.listed(children)}."
            ), children

        own, other = (max, min) if visit.player == "MAX" else (min, max)
        typed = [claims[c.path].value if c.path in claims else c.returned for c in visit.seen]
        if claim.value == own(typed):
            slips = [c.path for c, x in zip(visit.seen, typed, strict=True) if x != c.returned]
            return f"{name} follows from your {names.listed(slips)}; correct that first.", slips
        if claim.value == other(typed):
            return (
                f"{name} is a {visit.player} node, so it takes the {PICKS[visit.player]} of "
                f"{names.listed(children)}. You chose for the other player."
            ), children
        if not holders:
            return (
                f"{name}: no leaf below it holds {number(claim.value)}. A node takes its number "
                f"from its own children: look at {names.listed(children)}."
            ), children
        return f"{name} is not {claim}: compare {names.listed(children)} again.", children

    def _relation_hint(self, visit: Visit, claim: Claim) -> tuple[str, list[Route]]:
        """The number is right, and the sign before it is not."""
        names, name, value = self.names, self.names[visit.path], number(claim.value)
        children = [child.path for child in visit.seen]
        if not visit.relation:
            verdict = f"{claim} is false" if claim.relation in "<>" else "it needs no ≤ or ≥"
            return (
                f"{name} is known exactly, from {names.listed(children)}, so {verdict}.",
                children,
            )
        if claim.relation == {"≤": "<", "≥": ">"}[visit.relation]:
            return f"{name} may be exactly {value}, so {claim} claims too much.", children
        unsure = [
            child.path
            for child in visit.seen
            if child.relation and child.returned == visit.returned
        ]
        cause = f"{names.listed(unsure)} gives only a bound" if unsure else ""
        if not unsure:
            unsure = visit.skipped or [child.path for child in visit.seen if child.relation]
            cause = f"it never learns the value of {names.listed(unsure)}"
        if not claim.relation:
            return f"{name} is not known exactly, since {cause}. Write {value} as a bound.", unsure
        return (
            f"{name}: the bound points the wrong way. Since {cause}, ask yourself: "
            f"could {name} be higher than {value}, or lower?"
        ), unsure
