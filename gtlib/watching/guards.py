"""What ends a run that cannot succeed, and turns the usual slips into advice."""

import random
import re
import reprlib
import sys
from collections.abc import Hashable
from numbers import Real
from types import CodeType, FrameType
from typing import Any

import numpy as np

from gtlib.errors import EvaluatorError
from gtlib.watching.searches import Evaluator, name_of
from gtlib.watching.variables import reachable

SLIPS = {
    "'(bool|int|float|str|tuple)' object is not callable": (
        "check that .leaf, .win, .value, .op and .children have no parentheses, "
        "and that no variable has a function's name"
    ),
    "'tuple' object.*(assignment|'(sort|reverse|pop|remove)')": (
        "u.children cannot be changed; use random_order(u.children) or list(u.children)"
    ),
    "'Watched'": "a node has only .leaf, .children, .op and .player, and a leaf .win and .value",
    "'NoneType'": "some call returned None, so look for a missing return, or a shuffle's result",
}


class Stopped(BaseException):
    """Unwinds an evaluator. It is no Exception, so that `except Exception` cannot hide it."""


class LoopDetector:
    """Tells an endless loop from a search that samples the same nodes many times.

    It is asked now and then, while a run finds nothing new. A sampling search counts its samples
    or flips coins, so it is never in the same state twice.
    """

    def __init__(self, outermost: CodeType) -> None:
        self.outermost = outermost
        self.frames = set(self._calls())  # calls that start later come and go inside the loop
        self.states: set[object] = set()

    def _calls(self) -> list[FrameType]:
        frames, frame = [], sys._getframe(1)
        while frame.f_back and frame.f_code is not self.outermost:
            if not str(frame.f_globals.get("__name__")).startswith("gtlib.watching"):
                frames.append(frame)
            frame = frame.f_back
        return frames

    def repeats(self, flips: int) -> bool:
        counters = tuple(
            value
            for frame in self._calls()
            if frame in self.frames
            for value in frame.f_locals.values()
            if isinstance(value, int | float)
        )
        state = counters, flips, hash(random.getstate())
        seen = state in self.states
        self.states.add(state)
        return seen


def explained(error: Exception, name: str) -> Exception:
    """The error with advice, if it comes from a usual slip. `name` is the evaluator's."""
    if isinstance(error, RecursionError):
        return EvaluatorError(
            f"The recursion in {name} never ends; "
            "return at a leaf, and call it on each child rather than on u itself."
        )
    if isinstance(error, TypeError | AttributeError):
        for sign, advice in SLIPS.items():
            if re.search(sign, str(error)):
                cause = str(error).replace("'Watched'", "node")
                return EvaluatorError(f"{name} failed ({cause}): {advice}.")
    return error


def check_result(value: Any, name: str) -> None:
    if value is None:
        raise EvaluatorError(f"{name} returned None; look for a missing return.")
    if not isinstance(value, int | Real | np.bool_):
        raise EvaluatorError(
            f"{name} returned {reprlib.repr(value)}; return True, False or a number."
        )


def refuse_old_answer(f: Evaluator, *keys: object) -> None:
    """Under these keys, a memo that outlives a run takes new nodes for old ones."""
    keys = tuple(key for key in keys if key is not None and isinstance(key, Hashable))
    if any(key in memo for memo in reachable(f) if isinstance(memo, dict) for key in keys):
        raise EvaluatorError(
            f"{name_of(f)} holds answers for this tree in the memo of an earlier run; "
            "make a new memo in each run, or use the node itself as the key."
        )
