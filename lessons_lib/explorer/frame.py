"""Call a drawing function once, and keep all that came of it."""

import os
import reprlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from lessons_lib.explorer.controls import Control, name_of
from lessons_lib.explorer.explaining import explain
from lessons_lib.explorer.gestures import HANDLE_RADIUS, Handle, handles
from lessons_lib.explorer.hurry import drawing
from lessons_lib.explorer.layout import Layout
from lessons_lib.explorer.lettering import wrapped
from lessons_lib.explorer.packing import both_themes, pack, pack_backdrop
from lessons_lib.explorer.panel import Panel
from lessons_lib.explorer.pen import Pen
from lessons_lib.explorer.sheet import Mark, Raster, Rect, Sheet
from lessons_lib.explorer.theme import GREY, INK, PAPER, RED, SMALL_TEXT, TEXT_SIZE, Style
from lessons_lib.explorer.watchdog import TookTooLong, run_guarded
from lessons_lib.levels.level import Level

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Draw = Callable[..., object]
LINE_HEIGHT = 19
AXES_SCALE = 2.0  # how sharp a live picture of `pen.axes` is


@dataclass(frozen=True, eq=False)
class Frame:
    sheet: Sheet
    caption: str
    error: str
    printed: str
    panel: Panel | None  # the one that holds the handles
    handles: list[Handle]
    last_step: int | None
    layout: Layout
    height_at: Callable[[int], int]  # how high the picture would be at another width
    figure: "Figure | None" = None  # what was drawn on `pen.axes`, for files
    overlay: tuple[Mark, ...] = ()  # the same as an image, for the browser
    is_unfinished: bool = False  # it was drawn in a hurry, and some long work was put off

    @property
    def text(self) -> str:
        return self.error or self.caption

    def still(self, note: str = "") -> Sheet:
        """The picture with its words and handles drawn in, to stand on its own."""
        width = self.sheet.width
        lines = wrapped(self.text, TEXT_SIZE, width - 24)
        sheet = self.sheet.taller(LINE_HEIGHT * (len(lines) + bool(note)) + 8)
        y = self.sheet.height + 12
        for number, line in enumerate(lines):
            sheet.text(12, y + number * LINE_HEIGHT, line, color=RED if self.error else INK)
        sheet.text(width - 12, y + len(lines) * LINE_HEIGHT, note, align=1, size=SMALL_TEXT, color=GREY)
        rings = np.reshape([(handle.x, handle.y) for handle in self.handles if note], (-1, 2))
        sheet.discs(rings, (HANDLE_RADIUS, HANDLE_RADIUS), Style(INK, width=1.5))
        return sheet

    def packed(self) -> dict[str, Any]:
        """All that browser/figure.js needs to show this frame."""
        only, count = self.layout.fit and self.layout.fit.only, self.layout.stacked
        return {
            "size": [self.sheet.width, self.sheet.height],
            # matplotlib's black lines and words would be lost on dark paper.
            "paper": [PAPER] if self.overlay else both_themes(PAPER),
            "backdrop": pack_backdrop(self.sheet.backdrop),
            "picture": pack([*self.sheet.marks, *self.overlay]),
            "caption": self.caption,
            "error": self.error,
            "printed": self.printed,
            "unfinished": self.is_unfinished,
            "panels": [only, count] if only is not None and count > 1 else None,
        } | self.grips()

    def grips(self) -> dict[str, Any]:
        """Where the reader can drag and paint, in the picture's pixels."""
        return {
            "handles": [handle._asdict() | {"limits": list(handle.limits)} for handle in self.handles],
            "area": list(self.panel.place) if self.panel else None,
            "cell": abs(self.panel.scale[0]) if self.panel else 1,
        }


def draw_frame(
    draw: Draw,
    controls: Mapping[str, Control],
    values: Mapping[str, Any],
    pen: Pen,
    seconds: float,
    previous: Frame | None = None,
    *,
    hurried: bool = False,
) -> Frame:
    """An error becomes the frame's text, unless LESSONS_STRICT is set, as it is in the tests."""
    # The pen copes with NaN, and numpy's warning would blame the learner.
    with np.errstate(all="ignore"), drawing(hurried=hurried) as hurry:
        outcome = run_guarded(lambda: draw(pen, **values), seconds)
    error = _described(outcome.error, values) if outcome.error is not None else ""
    # A drawing that failed before it had a panel keeps the old one, so its handles can still be moved.
    panel = pen.panels[0] if pen.panels else previous.panel if previous else None
    grips = handles(controls, values, panel) if panel else []
    reach = HANDLE_RADIUS + 3
    try:
        sheet = pen.finish(Rect(it.x - reach, it.y - reach, it.x + reach, it.y + reach) for it in grips)
        figure, overlay = pen.figure, _overlay(pen.figure, sheet)
    except Exception as late:  # matplotlib objects to some things, such as bad maths, only now
        error, sheet, figure, overlay = error or _described(late, values), pen.sheet, None, ()
    caption, last_step = " ".join(pen.said), pen.last_step
    if hurry.has_put_off and last_step is None and previous:
        last_step = previous.last_step  # or the step slider would jump to its start and back
    return Frame(
        sheet,
        caption,
        error,
        outcome.printed,
        panel,
        grips,
        last_step,
        pen.layout,
        pen._height_at,
        figure,
        overlay,
        hurry.has_put_off,
    )


def _overlay(figure: "Figure | None", sheet: Sheet) -> tuple[Mark, ...]:
    if figure is None:
        return ()
    from lessons_lib.explorer.render import figure_pixels

    whole = Rect(0, 0, sheet.width, sheet.height)
    return (Raster(figure_pixels(figure, sheet, AXES_SCALE), whole, None, whole),)


def _described(error: BaseException, values: Mapping[str, Any]) -> str:
    text = explain(error) + (f"\nThe figure's controls were: {_listed(values)}" if values else "")
    if os.environ.get("LESSONS_STRICT"):
        if isinstance(error, Exception):
            raise error
        raise (TimeoutError if isinstance(error, TookTooLong) else RuntimeError)(text)
    return text


def _listed(values: Mapping[str, Any]) -> str:
    def short(value: Any) -> str:
        if isinstance(value, Level):
            return f"a level of {value.width} x {value.height}"
        if callable(value):
            return name_of(value)
        return repr(value) if isinstance(value, tuple) else reprlib.repr(value)

    return ", ".join(f"{name} = {short(value)}" for name, value in values.items())
