"""A picture is a list of shapes. It shows in any notebook, run or not, trusted or not."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from importlib.resources import files
from pathlib import Path

from gtlib.views.pictures.shapes import Group, Shape, Text, flattened, text_width
from gtlib.views.pictures.styles import STATES
from gtlib.views.pictures.svg import css, elements
from gtlib.views.pictures.svg import safe as safe

# The class keeps MathJax from reading a user's dollar signs as mathematics.
AS_TEXT = "mathjax_ignore tex2jax_ignore"
PADDING = 8
LINE_HEIGHT = 24
WIDEST_SHRUNK = 1400  # a wider picture scrolls, since it would shrink to nothing


@cache
def asset(name: str) -> str:
    return (files("gtlib.views") / name).read_text(encoding="utf-8")


@dataclass(frozen=True, repr=False)
class Picture:
    """Shapes on white paper. The description is for those who cannot see it."""

    shapes: Sequence[Shape]
    width: float
    height: float
    description: str

    @classmethod
    def around(cls, shapes: Sequence[Shape], description: str) -> "Picture":
        """A picture just large enough for the shapes, wherever they lie."""
        lefts, tops, rights, bottoms = zip(*(s.bounds for s in flattened(shapes)), strict=True)
        x, y = PADDING - min(lefts), PADDING - min(tops)
        width, height = x + max(rights) + PADDING, y + max(bottoms) + PADDING
        return cls([Group(shapes, x=x, y=y)], width, height, description)

    def at(self, x: float, y: float) -> Group:
        """This picture as one shape of another, with its top left corner at (x, y)."""
        return Group(self.shapes, x=x, y=y)

    def plus(self, *shapes: Shape) -> "Picture":
        """With more shapes on top."""
        return replace(self, shapes=[*self.shapes, *shapes])

    def on_paper(self, width: float, height: float, top: float = 0) -> "Picture":
        """On larger paper, midway between its sides."""
        return Picture([self.at((width - self.width) / 2, top)], width, height, self.description)

    def scaled(self, factor: float) -> "Picture":
        shapes = [Group(self.shapes, scale=factor)]
        return Picture(shapes, self.width * factor, self.height * factor, self.description)

    def described(self, description: str) -> "Picture":
        return replace(self, description=description)

    def titled(self, title: str, style: str = "title") -> "Picture":
        """With lines of text above it."""
        if not title:
            return self
        whole = column(words(title, style), self, gap=0)
        return whole.described(f"{str(title).rstrip('.')}. {self.description}")

    def captioned(self, caption: str, style: str = "") -> "Picture":
        """With lines of text below it."""
        return column(self, words(caption, style), gap=0) if caption else self

    @cached_property
    def _elements(self) -> str:
        return elements(self.shapes)

    def inline(self, style: str = "") -> str:
        """An <svg> element, on its own white paper so that it reads the same in a dark theme."""
        role = "group" if "data-click=" in self._elements else "img"
        return (
            f"<svg xmlns='http://www.w3.org/2000/svg' class='gt-svg' role='{role}' "
            f"aria-label='{safe(self.description)}' width='{self.width:.0f}' "
            f"height='{self.height:.0f}' viewBox='0 0 {self.width:.0f} {self.height:.0f}'>"
            f"{style}<rect width='100%' height='100%' rx='6' fill='#fff'/>{self._elements}</svg>"
        )

    @property
    def svg(self) -> str:
        """A whole SVG file."""
        used = frozenset(state for state in STATES if f"'{state}'" in self._elements)
        return self.inline(f"<style>{css(used)}</style>")

    def save(self, path: str | Path) -> None:
        """Write a file. Its ending says which kind: .svg, .pdf, .png, or .tex for TikZ."""
        from gtlib.views.pictures.files import save_picture

        save_picture(self, path)

    def _repr_html_(self) -> str:
        # An untrusted notebook drops <svg> and SVG outputs, but keeps an <img>.
        data = base64.b64encode(self.svg.encode()).decode()
        limit = "none" if self.width > WIDEST_SHRUNK else "100%"
        return (
            f'<img class="gt-picture" src="data:image/svg+xml;base64,{data}" '
            f'alt="{safe(self.description)}" style="max-width:{limit}">'
        )

    def __repr__(self) -> str:
        return self.description


def words(text: str, style: str = "") -> Picture:
    """Centred lines of text, as a picture that can stand in a row or a column."""
    lines = str(text).splitlines() or [""]
    width = max(text_width(line, style) for line in lines) + 2 * PADDING
    pitch = LINE_HEIGHT * text_width("0", style) / text_width("0")
    shapes = [
        Text(width / 2, PADDING / 2 + (index + 0.5) * pitch, line, style)
        for index, line in enumerate(lines)
    ]
    return Picture(shapes, width, len(lines) * pitch + PADDING, " ".join(lines))


def _joined(pictures: Sequence[Picture]) -> str:
    return " ".join(picture.description for picture in pictures if picture.description)


def row(*pictures: Picture, gap: float = 16, centred: bool = False) -> Picture:
    """Pictures from left to right, level at the top unless they are `centred`."""
    shapes, x, height = [], 0.0, max(picture.height for picture in pictures)
    for picture in pictures:
        shapes.append(picture.at(x, (height - picture.height) / 2 if centred else 0))
        x += picture.width + gap
    return Picture(shapes, x - gap, height, _joined(pictures))


def column(*pictures: Picture, gap: float = 16, centred: bool = True) -> Picture:
    """Pictures from top to bottom."""
    shapes, y, width = [], 0.0, max(picture.width for picture in pictures)
    for picture in pictures:
        shapes.append(picture.at((width - picture.width) / 2 if centred else 0, y))
        y += picture.height + gap
    return Picture(shapes, width, y - gap, _joined(pictures))


def grid(pictures: Sequence[Picture], columns: int, gap: float = 16) -> Picture:
    """Pictures in rows of `columns`, each column as wide as its widest picture."""
    widths = [max((p.width for p in pictures[i::columns]), default=0) for i in range(columns)]
    cells = [p.on_paper(widths[index % columns], p.height) for index, p in enumerate(pictures)]
    rows = (row(*cells[i : i + columns], gap=gap) for i in range(0, len(cells), columns))
    return column(*rows, gap=gap, centred=False)


def on_equal_paper(
    pictures: Sequence[Picture], least: tuple[float, float] = (0, 0)
) -> list[Picture]:
    """So that one zoom fits them all, and nothing jumps from one to the next."""
    widest, highest = max(p.width for p in pictures), max(p.height for p in pictures)
    width, height = max(widest, least[0]), max(highest, least[1])
    return [p.on_paper(width, height, top=(height - highest) / 2) for p in pictures]
