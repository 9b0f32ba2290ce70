"""Pictures as files. Typst makes PDF and PNG from their SVG, and Pillow joins PNGs into a GIF."""

import io
import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from gtlib.errors import GameTreeError
from gtlib.support.limits import MAX_FRAMES, within
from gtlib.support.progress import Progress
from gtlib.views.pictures.picture import Picture, on_equal_paper
from gtlib.views.pictures.shapes import Box, Group, Shape, Svg, Text, flattened
from gtlib.views.pictures.tikz import tikz

if TYPE_CHECKING:
    from PIL.Image import Image

FRAMES_AT_ONCE = 10
SCREEN_PPI = 96  # at which a pixel of the picture is a pixel of the file
PNG_ZOOM = 3
GIF_SIDES = 1600, 900  # a frame is as large as fits in these
LAST_FRAME_STAYS = 4  # times as long as the others
# Each SVG on a page of its own size. They come in as data, so nothing in them is read as Typst.
PAGES = """
#set page(width: auto, height: auto, margin: 0pt)
#for svg in json(bytes(sys.inputs.data)) {
  pagebreak(weak: true)
  image(bytes(svg), format: "svg")
}
"""


def typeset(source: str, data: object, form: Literal["pdf", "png"], zoom: float = 1) -> Any:
    """A Typst document, which finds `data` as JSON in sys.inputs.data."""
    if find_spec("typst") is None:  # as in the browser edition
        raise GameTreeError("PDF, PNG and GIF need the package typst; here, save as .svg or .tex.")
    import typst

    inputs = {"data": json.dumps(data)}
    return typst.compile(
        source.encode(), format=form, ppi=SCREEN_PPI * zoom, sys_inputs=inputs, timestamp=0
    )


def printable(picture: Picture) -> str:
    """SVG with a white box for each halo. In a PDF, a letter's halo would cover its neighbour."""
    shapes: list[Shape] = []
    for placed in flattened(picture.shapes):
        shape, look = placed.shape, placed.look
        if look.halo and isinstance(shape, Text) and shape.text.strip():
            left, top, right, bottom = placed.bounds
            shapes.append(Box(left - 2, top, right - left + 4, bottom - top, "white", rounding=4))
        if not isinstance(shape, Svg):
            shape = replace(shape, style=replace(look, halo=None))
        shapes.append(Group([shape], x=placed.x, y=placed.y, scale=placed.scale))
    return replace(picture, shapes=shapes).svg


def _write(path: str | Path, content: bytes) -> None:
    try:
        Path(path).expanduser().write_bytes(content)
    except OSError as error:
        raise GameTreeError(f"Cannot write {str(path)!r}: {error.strerror}.") from error


def _ending(path: str | Path, allowed: Sequence[str], what: str) -> str:
    ending = Path(path).suffix.lower()
    if ending not in allowed:
        raise GameTreeError(
            f"To save {what}, end the name {str(path)!r} in {' or '.join(allowed)}."
        )
    return ending


def save_picture(picture: Picture, path: str | Path) -> None:
    match _ending(path, (".svg", ".pdf", ".png", ".tex"), "a picture"):
        case ".svg":
            _write(path, picture.svg.encode())
        case ".pdf":
            save_pages([picture], path)
        case ".png":
            _write(path, typeset(PAGES, [picture.svg], "png", PNG_ZOOM))
        case ".tex":
            _write(path, tikz(picture.shapes, picture.width, picture.height).encode())


def save_pages(pictures: Sequence[Picture], path: str | Path) -> None:
    """One PDF, with a page for each picture."""
    _ending(path, [".pdf"], "pages")
    _write(path, typeset(PAGES, [printable(picture) for picture in pictures], "pdf"))


def _frames(pictures: Sequence[Picture]) -> Iterator["Image"]:
    from PIL import Image

    pictures = on_equal_paper(pictures)
    zoom = min(PNG_ZOOM, GIF_SIDES[0] / pictures[0].width, GIF_SIDES[1] / pictures[0].height)
    with Progress("Drawing", len(pictures), "frames") as bar:
        for start in range(0, len(pictures), FRAMES_AT_ONCE):
            svgs = [picture.svg for picture in pictures[start : start + FRAMES_AT_ONCE]]
            pages = typeset(PAGES, svgs, "png", zoom)
            for page in pages if len(svgs) > 1 else [pages]:
                frame = Image.open(io.BytesIO(page)).convert("RGB")
                yield frame.quantize(method=Image.Quantize.FASTOCTREE)
            bar.advance(len(svgs))


def save_animation(pictures: Sequence[Picture], path: str | Path, seconds: float = 1.5) -> None:
    """A GIF that shows each picture for `seconds`, rests on the last, and starts again."""
    _ending(path, [".gif"], "an animation")
    within(len(pictures), MAX_FRAMES, "frames in an animation", "use a smaller tree")
    if not pictures:
        raise GameTreeError("An animation needs at least one picture.")
    if not isinstance(seconds, int | float) or not 0.02 <= seconds <= 60:
        raise GameTreeError(f"seconds must be a number from 0.02 to 60, not {seconds!r}.")
    milliseconds = [round(1000 * seconds)] * len(pictures)
    milliseconds[-1] *= LAST_FRAME_STAYS
    frames, file = _frames(pictures), io.BytesIO()
    next(frames).save(
        file, "GIF", save_all=True, append_images=frames, duration=milliseconds, loop=0
    )
    _write(path, file.getvalue())
