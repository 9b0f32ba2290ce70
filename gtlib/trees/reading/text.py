"""From typed or pasted text to nested lists.

No library reads all of "[[3, 12], [2]]", "((3 12) (2))", "max(min(3, 12), 2)" and a printed
array, or can say where such text went wrong, so this is a small parser of our own.
"""

import ast
import json
import re
from collections import Counter
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any
from unicodedata import normalize

from gtlib.errors import GameTreeError
from gtlib.support.limits import MAX_DEPTH, MAX_TEXT, within
from gtlib.support.progress import Progress
from gtlib.trees.gates import CHANCE, GATES, Gate, chance
from gtlib.trees.reading.formulas import formula
from gtlib.trees.reading.items import PLAIN, Branch, Word, read_number

THREE_DIGITS = re.compile(r"\d{3}(?!\d)")
NOT_FOR_JSON = r"\d,\d{3}|\d,\d+,\s+-?\d|\[\s*\]"  # commas that may be in a number; an empty node
CLOSER = {"[": "]", "(": ")", "{": "}"}
TOKEN = re.compile(
    r"""(?P<gap>[\s,;]*)(?:
        (?P<open>[\[({]) | (?P<close>[\])}]) | (?P<end>\.?\s*\Z)
      | (?P<key>"[^"\n]*"|'[^'\n]*'|[\w./%-]+(?:[ ]/[ ]\d+|[ ]%)?)\s*:
      | (?P<call>[a-z][\w.]*)\s*[\[({]
      | (?P<note>dtype\s*=\s*[\w.]+ | shape\s*=\s*\([\d,\s]*\))
      | (?P<leaf>"[^"\n]*"|'[^'\n]*'|(?:[+-][ \u00a0\u2009]+)?[^\s,;\[\](){}]+?(?=\.\s*\Z)
                |(?:[+-][ \u00a0\u2009]+)?[^\s,;\[\](){}]+)
    )""",
    re.X | re.I,
)
# What comes along with a tree that is copied out of a program: its name, and quotes around it.
SURROUNDINGS = re.compile(
    r"""\A\s*(?:\w+ *=)? *["']*(?=\s*[a-zA-Z]*[\[({])|(?<=[\])}])["']+\s*\Z"""
)
# A spreadsheet's #N/A, #DIV/0! or #### is no comment: it stands where a leaf should.
ASIDES = re.compile(
    r"""(?P<quoted>"[^"\n]*"|'[^'\n]*') | (?:```|~~~)(?:[a-z0-9]*(?=[ \t]*[\r\n]))? | `
      | (?: (?<!\#)\#(?=\s|$|[A-Z]?[a-z]) | //(?=\s*[A-Za-z]) ) [^\r\n]*""",
    re.X,
)
WRAPPER = re.compile(r"(np\.|numpy\.)?(array|u?int\d*|float\d*|bool_?)", re.I)


def cleaned(text: str) -> str:
    """Plain characters, with comments and Markdown fences blanked, so that all else stays put."""
    text = text.translate(PLAIN)
    if any(sign in text for sign in ("#", "//", "`", "~~~")):
        text = ASIDES.sub(lambda found: found["quoted"] or " " * len(found[0]), text)
    return text


@lru_cache  # a large tree rolls the same few dice again and again
def _dice(*odds: str) -> Gate:
    """Exact, so that 0.1, 0.2 and 0.7 add up to 1."""
    return chance([Fraction(p[:-1]) / 100 if p.endswith("%") else Fraction(p) for p in odds])


@dataclass(slots=True)
class _Bracket:
    """A bracket that is still open."""

    at: int
    closer: str
    word: str = ""
    word_touches_bracket: bool = False  # whether the first item is a word with a bracket after it
    items: list[Any] = field(default_factory=list)
    keys: list[Hashable] = field(default_factory=list)  # names of moves, or probabilities
    gaps: dict[str, int] = field(default_factory=dict)  # where each style of separator is first


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.open = [_Bracket(0, "")]
        self.has_no_commas = "," not in text

    def error(self, at: int, problem: str) -> GameTreeError:
        lines = (self.text[:at] + "^").splitlines()
        return GameTreeError(f"Line {len(lines)}, column {len(lines[-1])}: {problem}.")

    def parse(self) -> list[Any]:
        with Progress("Reading", len(self.text), "characters") as bar:
            for token in TOKEN.finditer(self.text):
                kind = token.lastgroup or ""
                gap, at = token["gap"], token.end("gap")
                if at - bar.done > 10_000:
                    bar.advance(at - bar.done)
                if kind == "close":
                    self.close(token[kind], at)
                elif kind == "leaf":
                    self.separate(gap, at)
                    self.add(self.leaf(token[kind], gap, at), at)
                elif kind == "key":
                    self.name_move(token[kind], at)
                elif kind in ("open", "call"):
                    self.separate(gap, at)
                    self.begin(token[0][-1], token["call"] or "", gap, at)
        if len(self.open) > 1:
            last = self.open[-1]
            raise self.error(last.at, f"this bracket is never closed; add a {last.closer}")
        self.check_separators(self.open[0], len(self.text))
        return self.open[0].items

    def separate(self, gap: str, at: int) -> None:
        top = self.open[-1]
        marks = gap.count(",") + gap.count(";")
        empty_cell = top.items and "\t\t" in gap and not gap.strip("\t")
        if empty_cell or (marks > bool(top.items) and (top.closer or top.items)):
            raise self.error(at, "a value is missing between two separators before this; add it")
        if top.items and not top.keys:
            style = ";" if ";" in gap else ", " if marks else " "
            if len(gap) == 1 and self.text[at - 2].isdigit() and self.text[at].isdigit():
                thousands = THREE_DIGITS.match(self.text, at)
                if gap == "," or (thousands and gap in "\u00a0\u2009\u202f"):
                    style = "1,000" if thousands else "1,5"
                elif thousands and gap == " ":
                    top.gaps.setdefault("1 000", at)
            top.gaps.setdefault(style, at)

    def check_separators(self, bracket: _Bracket, end: int) -> None:
        """A mark between digits may belong to a number, if other marks part the leaves."""
        gaps = bracket.gaps
        if len(gaps) < 2:
            return
        tight, inside = gaps.get("1,5") or gaps.get("1,000"), self.text[bracket.at : end]
        doubtful = (
            (tight and gaps.keys() & {" ", ";"} and not re.search(r"\d,\d\d?,\d", inside))
            or gaps.keys() == {"1,000", ", "}
            or ("1 000" in gaps and ", " in gaps)
            or re.fullmatch(r"\W*\d+,\d+(,\s+-?\d+,\d+)+\s*", inside)
        )
        if doubtful:
            raise self.error(
                (tight or gaps.get("1 000", 1)) - 1,
                "this mark may part two leaves, or belong to one number as in 1,5 or 1 000; "
                "put a comma and a space between all leaves, and write 1.5 and 1000",
            )
        if ";" in gaps:
            raise self.error(
                gaps[";"],
                "the semicolon before this may part two leaves or two groups; "
                "use one kind of separator, and brackets for groups",
            )

    def leaf(self, word: str, gap: str, at: int) -> float | Word:
        if word.isascii() and word.isdigit() and len(word) < 19 and (word[0] != "0" or word == "0"):
            return int(word)
        if re.match(r"[+-]?0\d", word):
            raise self.error(
                at,
                f"{word[:20]} may be a row of bits, or the end of a number such as 1,000; "
                "put spaces between bits, and write numbers without separators",
            )
        if re.match(r"[+-]\s", word) and self.open[-1].items and not gap.strip():
            raise self.error(at, "this dash may be a minus or a separator; write -2, or use commas")
        if word.startswith(("..", "…")):
            raise self.error(at, "leaves were left out at these dots; paste all of them")
        number = read_number(word)
        return self.word(word.strip("\"'"), at) if number is None else number

    def word(self, text: str, at: int) -> Word:
        word = Word(text)
        word.error = partial(self.error, at)
        return word

    def name_move(self, key: str, at: int) -> None:
        top = self.open[-1]
        is_chance = top.word.upper() == CHANCE.name
        if (top.closer != "}" and not is_chance) or len(top.keys) != len(top.items):
            raise self.error(
                at, f"{key[:20]}: only fits in {{name: node}}, or in chance(1/3: 3, 2/3: 9)"
            )
        name = key[1:-1] if key[0] in "\"'" else int(key) if re.fullmatch(r"\d{1,9}", key) else key
        top.keys.append(self.probability(key, at) if is_chance else name)

    def probability(self, key: str, at: int) -> str:
        key = normalize("NFKC", key).replace("\N{FRACTION SLASH}", "/").replace(" ", "")
        if not re.fullmatch(r"\d{1,99}/[1-9]\d{0,99}|\d{0,9}\.?\d{1,99}(e-\d\d?|%)?", key, re.A):
            raise self.error(at, f"{key[:20]} is no probability; write 1/3, 0.25 or 25%")
        return key

    def begin(self, bracket: str, word: str, gap: str, at: int) -> None:
        top = self.open[-1]
        if word:
            spaced = self.text[at + len(word)].isspace()
            bare = not (top.word or top.keys) and top.closer != "}"
            if bare and top.closer and not top.items and (spaced or self.has_no_commas):
                # As in [MAX [3 12] [2 4]] and (A (B 3) (C 6)): the word is the outer bracket's.
                if spaced or bracket == "[":
                    self.add(self.word(word, at), at)
                    top.word_touches_bracket = True
                    word, at = "", self.text.index(bracket, at)
            elif top.items and not gap.strip() and (bare or spaced):
                before = top.items[-1]
                if word.upper() in GATES and not isinstance(before, Branch):
                    raise self.error(
                        at,
                        f"{word} may join the things on both sides, or start a node of its own; "
                        f"write {word}(1, 0), with a comma before it",
                    )
        if word and word.upper() not in GATES and not WRAPPER.fullmatch(word):
            raise self.error(
                at, f"{word[:20]!r} is unknown; write MIN, MAX, AND, OR, NAND, NOR, MAJ or CHANCE"
            )
        within(len(self.open), MAX_DEPTH, "levels in a tree", "use a shallower one")
        self.open.append(_Bracket(at, CLOSER[bracket], word))

    def close(self, closer: str, at: int) -> None:
        top = self.open.pop()
        if closer != top.closer:
            remedy = f"{top.closer} is due here" if top.closer else "remove it, or open it"
            raise self.error(at, f"this {closer} matches no open bracket; {remedy}")
        if not top.items:
            raise self.error(top.at, "this node is empty; give it a child, or a number")
        if top.keys and len(top.keys) != len(top.items):
            raise self.error(top.at, "each child of this node needs one label before a colon")
        self.check_separators(top, at)
        gate = GATES.get(top.word.upper())
        node: Any = top.items
        if top.keys and gate is CHANCE:
            node = Branch(node, self.dice(top))
        elif gate is CHANCE and (top.gaps.keys() > {" "} or isinstance(node[0], dict)):
            raise self.error(top.at, "write probabilities as in chance(1/3: 3, 2/3: 9)")
        elif top.keys:
            node = self.moves(top) if gate is None else self.under(gate, self.moves(top))
        elif gate is not None:
            # As in max([1, 2]) and max({a: 1, b: 2}), where the inner brackets are no node.
            node = self.under(gate, node[0] if self.holds_one_group(node) else node)
        elif top.word and len(node) == 1:
            node = node[0]  # as in array([1, 2]) and np.int64(1)
        elif top.word_touches_bracket and self.may_be_a_call(top):
            raise node[0].error(
                f"{node[0][:20]} may apply to the bracket before or after it; write max(1, 2)"
            )
        self.add(node, top.at)

    @staticmethod
    def may_be_a_call(bracket: _Bracket) -> bool:
        """In [max (1, 2), 3] or [max (1 2) min(3 4)], the first word may be a child's gate."""
        return ", " in bracket.gaps or any(isinstance(item, Branch) for item in bracket.items)

    @staticmethod
    def holds_one_group(items: list[Any]) -> bool:
        return len(items) == 1 and type(items[0]) in (list, dict)

    @staticmethod
    def under(gate: Gate, group: Any) -> Branch:
        if isinstance(group, dict):
            return Branch(group.values(), gate, tuple(group))
        return Branch(group, gate)

    def moves(self, bracket: _Bracket) -> dict[Hashable, Any]:
        [(name, times)] = Counter(bracket.keys).most_common(1)
        if times > 1:
            raise self.error(bracket.at, f"two moves are called {str(name)[:20]}; rename one")
        return dict(zip(bracket.keys, bracket.items, strict=True))

    def dice(self, bracket: _Bracket) -> Gate:
        try:
            return _dice(*bracket.keys)
        except GameTreeError as error:
            raise self.error(bracket.at, f"t{str(error)[1:-1]}") from None

    def add(self, node: object, at: int) -> None:
        top = self.open[-1]
        if top.keys and len(top.keys) != len(top.items) + 1:
            raise self.error(at, "this child has no label before a colon, as the others have")
        top.items.append(node)


def parse(text: str) -> list[Any]:
    """The items at the top level of the text: numbers, words, lists, dicts and Branches."""
    within(len(text), MAX_TEXT, "characters", "pass a list or an array instead")
    text = cleaned(text)
    # json is ten times as fast on the plain lists and rows that programs print.
    is_row = re.fullmatch(r"[\d\s.-]+", text, re.A) and "\t\t" not in text
    is_list = re.fullmatch(r"[\d\s,.\[\]-]+", text) and not re.search(NOT_FOR_JSON, text)
    if is_row or is_list:
        with suppress(ValueError, RecursionError):
            if items := list(json.loads(f"[{','.join(text.split()) if is_row else text}]")):
                return items
    text = SURROUNDINGS.sub(lambda found: re.sub(r"\S", " ", found[0]), text)
    if boolean := formula(text):
        return [boolean]
    if re.search(r"""["'](children|nodes)["']\s*:""", text):  # these hold null, and empty lists
        for read in (json.loads, ast.literal_eval):
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                return [read(text.strip())]
    items = _Parser(text).parse()
    if not items:
        raise GameTreeError("The text is empty; type a tree such as [[3, 12], [2, 4]].")
    return items
