"""A slide is the output of one cell: a title, a figure, and lines that appear click by click."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from IPython.display import display

from gtlib.errors import GameTreeError
from gtlib.views.pictures.files import save_pages
from gtlib.views.pictures.picture import AS_TEXT, Picture, asset, on_equal_paper, safe
from gtlib.views.slides.figures import as_picture
from gtlib.views.slides.page import LARGEST_ZOOM, Page, as_html, is_question

CONTROLS_HEIGHT = 90  # pixels that a widget needs besides its picture, roughly
CODE_WIDTH = 400


class Slide:
    def __init__(
        self,
        title: str,
        figure: Any,
        lines: Sequence[str],
        *,
        notes: str,
        minutes: float,
        code: bool,
        corner: Picture | None,
    ) -> None:
        self.title, self.lines, self.corner = title, lines, corner
        self.notes, self.minutes, self.code = " ".join(notes.split()), minutes, code
        self.widget = figure if hasattr(figure, "pages") else None
        self.frames: list[Picture] = []
        size = None
        if self.widget is not None:
            still = figure.picture() if hasattr(figure, "picture") else figure.still
            size = still.width + (CODE_WIDTH if code else 0), still.height + CONTROLS_HEIGHT
        elif figure is not None:
            things = figure if isinstance(figure, list | tuple) and figure else [figure]
            self.frames = list(map(as_picture, things))
            size = max(p.width for p in self.frames), max(p.height for p in self.frames)
        self.page = Page(title, size, lines, corner is not None)
        if self.frames:
            box = self.page.figure
            least = box.width / LARGEST_ZOOM, box.height / LARGEST_ZOOM
            self.frames = on_equal_paper(self.frames, least)

    def pages(self) -> list[Picture]:
        """One for each click."""
        figures: list[Picture | None] = [*self.frames] or [None]
        clicks: list[tuple[Picture | None, int]] = []
        if self.widget is not None:
            *steps, last = on_equal_paper(self.widget.pages())
            clicks, figures = [(step, 1) for step in steps], [last]
        for build in range(max(len(figures), len(self.lines))):
            clicks.append((figures[min(build, len(figures) - 1)], build + 1))
        return [self.page.printed(figure, lines, self.corner) for figure, lines in clicks]

    def _head(self) -> str:
        classes = "gt-slide-head gt-with-code" if self.code else "gt-slide-head"
        return (
            f"<style>{asset('slides/show.css')}</style><div class='{classes} {AS_TEXT}'>"
            f"<div class='gt-slide-title' role='heading' aria-level='2'>"
            f"{as_html(self.title)}</div></div>"
        )

    def _frames(self) -> str:
        """In the notebook only the last is in view."""
        hidden = [" style='display:none'"] * (len(self.frames) - 1) + [""]
        return "".join(
            f"<div class='gt-slide-frame'{style}>{frame._repr_html_()}</div>"
            for frame, style in zip(self.frames, hidden, strict=True)
        )

    def _foot(self) -> str:
        lines = ""
        for rows in self.page.words.lines:
            classes = "gt-slide-line gt-question" if is_question(rows[-1]) else "gt-slide-line"
            lines += f"<p class='{classes}'>" + "\n".join(map(as_html, rows)) + "</p>"
        parts = [f"<div class='gt-slide-words'>{lines}</div>"]
        if self.corner is not None:
            parts.append(f"<div class='gt-slide-corner'>{self.corner._repr_html_()}</div>")
        if self.notes or self.minutes:
            timing = f"<b>{self.minutes:g} min.</b> " if self.minutes else ""
            parts.append(f"<p class='gt-slide-notes'>{timing}{safe(self.notes)}</p>")
        parts.append("<div class='gt-slide-start'></div><div class='gt-slide-turn'></div>")
        data = f"data-minutes='{self.minutes:g}' data-layout='{json.dumps(self.page.measures())}'"
        # All slides of a page share one show, which the first of them sets up.
        script = (
            f"window.gtSlideShow ??= (() => {{{asset('slides/show.js')}}})();"
            "gtSlideShow(document.currentScript.previousElementSibling);"
        )
        foot = f"<div class='gt-slide-foot {AS_TEXT}' {data}>{''.join(parts)}</div>"
        return f"{foot}<script>{script}</script>"

    def _ipython_display_(self) -> None:
        display({"text/html": self._head(), "text/plain": self.title}, raw=True)
        if self.widget is not None:
            display(self.widget)
        elif self.frames:
            text = self.frames[-1].description
            display({"text/html": self._frames(), "text/plain": text}, raw=True)
        display({"text/html": self._foot(), "text/plain": "\n".join(self.lines)}, raw=True)

    def __repr__(self) -> str:
        return "\n".join((self.title, *self.lines))


def slide(
    title: str,
    *content: Any,
    notes: str = "",
    minutes: float = 0,
    code: bool = False,
    corner: Picture | None = None,
) -> Slide:
    """A slide of one figure and any lines of text. Make it the last expression of a cell.

    The figure is a widget, a picture, a tree, a position, a table, a chart or a function, whose
    code is shown. Clicks go through a widget's steps, and then bring each line after the first.
    A list of figures changes together with the lines. `code` shows a stepper's source.
    In text, n^{2} is an exponent.
    """
    lines = [part.strip() for part in content if isinstance(part, str)]
    figures = [part for part in content if not isinstance(part, str)]
    if not isinstance(title, str) or len(figures) > 1:
        raise GameTreeError(
            "A slide takes its title, one figure and lines of text; put figures that follow each "
            "other in a list, or join them with gt.side_by_side."
        )
    if not isinstance(minutes, int | float) or minutes < 0:
        raise GameTreeError(f"minutes must be a number, such as 2 or 0.5, not {minutes!r}.")
    figure = figures[0] if figures else None
    return Slide(title, figure, lines, notes=notes, minutes=minutes, code=code, corner=corner)


def print_slides(results: Iterable[object], path: str) -> None:
    """One PDF of the slides among a notebook's results. It has no speaker notes."""
    pages = [page for result in results if isinstance(result, Slide) for page in result.pages()]
    if not pages:
        raise GameTreeError("No cell ends with gt.slide(...), so there is nothing to print.")
    save_pages(pages, path)
