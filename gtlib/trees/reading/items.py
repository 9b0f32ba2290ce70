"""What every source is turned into on its way to a stored tree: numbers, lists and Branches."""

import math
import re
import reprlib
from collections.abc import Hashable, Iterable
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from typing import Any, NamedTuple
from unicodedata import normalize

import numpy as np

from gtlib.errors import GameTreeError
from gtlib.trees.gates import Gate

# One character for one, so that an error's column is the column that the user sees.
PLAIN = str.maketrans(
    "\u2212\u2010\u2011\u2012\u2013\u2014\u201c\u201d\u2018\u2019\ufeff\u200b\u2060\u200e",
    "------\"\"''    ",
)
# Full-width characters, and the italics of a PDF's formulas.
PLAIN |= {
    code: ord(normalize("NFKC", chr(code)))
    for code in (*range(0xFF01, 0xFF5F), *range(0x1D400, 0x1D6A4))
}
NUMBER = re.compile(r"[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?", re.I | re.A)
WORDS = {"true": 1, "false": 0, "inf": math.inf, "infinity": math.inf, "∞": math.inf}
LONGEST_NUMBER = 400  # characters


class Branch(list[Any]):
    """The children of a node that may name its gate, its moves and itself."""

    __slots__ = ("gate", "moves", "name")

    def __init__(
        self,
        children: Iterable[Any],
        gate: Gate | None = None,
        moves: tuple[Hashable, ...] = (),
        name: str | None = None,
    ) -> None:
        super().__init__(children)
        self.gate, self.moves, self.name = gate, moves, name


class NamedLeaf(NamedTuple):
    name: str | None
    value: Any


class Word(str):
    """A word in typed text. It may prove to be a name; if not, `error` says where it stands."""

    error: Any


def read_number(word: str) -> float | None:
    word = word.translate(PLAIN).strip().strip("\"'").lower()
    word = re.sub(r"^([+-]?)\s*(?:(?:np|numpy|math)\.)?", r"\1", word).rstrip("_")
    if len(word) > LONGEST_NUMBER or re.match(r"[+-]?0\d", word):  # 0110 may be a row of bits
        return None
    if re.fullmatch(r"[+-]?\d+/[1-9]\d*", word, re.A):
        return Fraction(word)  # type: ignore[return-value]
    if NUMBER.fullmatch(word):
        return int(word) if word.lstrip("+-").isdigit() else float(word)
    sign, name = (-1, word[1:]) if word.startswith("-") else (1, word.removeprefix("+"))
    return sign * WORDS[name] if name in WORDS else None


def leaf_number(item: object) -> float | None:
    """A leaf as a plain Python number, or None if it is no number."""
    if isinstance(item, np.generic):
        item = item.item()
    if isinstance(item, str | Decimal):
        return read_number(str(item))
    if isinstance(item, bool):
        return int(item)
    return item if isinstance(item, Real) and item == item else None  # type: ignore[return-value]


def not_a_number(item: object, place: str) -> GameTreeError:
    if isinstance(item, Word):
        return item.error(f"{item[:20]!r} is not a number; put a number there")  # type: ignore[no-any-return]
    return GameTreeError(f"{place} is {reprlib.repr(item)}; put a number there.")
