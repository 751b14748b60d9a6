"""One frame as a list of marks, in picture pixels with y down. It can be rendered at any sharpness."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from matplotlib.path import Path
from numpy.typing import NDArray

from lessons_lib.explorer.lettering import shaped
from lessons_lib.explorer.outlines import Points, compound
from lessons_lib.explorer.theme import INK, PAPER, TEXT_SIZE, Style

if TYPE_CHECKING:
    from matplotlib.figure import Figure

WIDTH = 800
FAR = 20_000  # Agg is slow with, or refuses, points much further off the picture than this


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def shared_area(self, other: "Rect") -> float:
        across = min(self.right, other.right) - max(self.left, other.left)
        down = min(self.bottom, other.bottom) - max(self.top, other.top)
        return max(across, 0) * max(down, 0)


class Shape(NamedTuple):
    path: Path
    style: Style
    clip: Rect | None = None
    lettering: bool = False  # never snapped to whole pixels, which would bend the letters


class Raster(NamedTuple):
    rgba: NDArray[np.uint8]
    place: Rect
    clip: Rect


@dataclass(eq=False)
class Sheet:
    height: int
    marks: list[Shape | Raster] = field(default_factory=list)
    figure: "Figure | None" = None  # holds any Axes that the drawing asked for
    # Ticks and legends, which lie under the marks. Frames share them, so their pixels can be kept.
    backdrop: tuple["Sheet", ...] = ()

    def taller(self, extra: int) -> "Sheet":
        """A copy with room underneath."""
        return replace(self, height=self.height + extra, marks=list(self.marks))

    def shapes(self, shapes: Points, style: Style, clip: Rect | None = None, closed: bool = True) -> None:
        """`shapes` is an array of (shapes, points, 2). An open line is never filled."""
        if shapes.size:
            style = style if closed else replace(style, fill=0.0, hatch=None)
            self.marks.append(Shape(compound(np.clip(shapes, -FAR, FAR), closed), style, clip))

    def texts(self, places: Points, words: Sequence[str], size: float, color: str, align: float) -> None:
        """Many short words as one mark, which is far quicker to draw than one each."""
        outlines = [shaped(word) for word in words]
        if outlines:
            counts = [len(outline) for outline, _ in outlines]
            starts = places - [(align * width * size, 0) for _, width in outlines]
            points = np.concatenate([np.asarray(outline.vertices) for outline, _ in outlines]) * size
            codes = np.concatenate([np.asarray(outline.codes) for outline, _ in outlines])
            path = Path(points + np.repeat(starts, counts, axis=0), codes)
            self.marks.append(Shape(path, Style(color, fill=1.0, width=0.0), lettering=True))

    def text(
        self,
        x: float,
        y: float,
        text: str,
        *,
        align: float = 0.0,
        size: float = TEXT_SIZE,
        color: str = INK,
        bold: bool = False,
        halo: bool = False,
        upright: bool = True,
    ) -> None:
        """`align` is the share of the text that lies before `x`: 0.5 centres it. `y` is its middle."""
        if not text.strip():
            return
        outline, width = shaped(text, bold)
        points = np.subtract(outline.vertices, (align * width, 0)) * size
        if not upright:
            points = points[:, ::-1] * (1, -1)
        path = Path(points + (x, y), outline.codes)
        if halo:
            self.marks.append(Shape(path, Style(PAPER, width=3.5, opacity=0.85), lettering=True))
        self.marks.append(Shape(path, Style(color, fill=1.0, width=0.0), lettering=True))
