"""Call a drawing function once, and keep all that came of it."""

import os
import reprlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lessons_lib.explorer.controls import Control
from lessons_lib.explorer.explaining import explain
from lessons_lib.explorer.gestures import HANDLE_RADIUS, Handle, handles
from lessons_lib.explorer.guard import TookTooLong, run_guarded
from lessons_lib.explorer.lettering import wrapped
from lessons_lib.explorer.outlines import UNIT_CIRCLE
from lessons_lib.explorer.panel import Panel
from lessons_lib.explorer.pen import Pen
from lessons_lib.explorer.render import to_pixels
from lessons_lib.explorer.sheet import WIDTH, Rect, Sheet
from lessons_lib.explorer.theme import GREY, INK, RED, SMALL_TEXT, TEXT_SIZE, Style
from lessons_lib.levels.level import Level

Draw = Callable[..., object]
LINE_HEIGHT = 19


@dataclass(frozen=True)
class Frame:
    sheet: Sheet
    caption: str
    error: str
    printed: str
    panel: Panel | None  # the one that holds the handles
    handles: list[Handle]
    last_step: int | None
    pixels: NDArray[np.uint8] = field(repr=False, compare=False)

    @property
    def text(self) -> str:
        return self.error or self.caption

    def still(self, note: str = "") -> Sheet:
        """The picture with its words and handles drawn in, to stand on its own."""
        lines = wrapped(self.text, TEXT_SIZE, WIDTH - 24)
        sheet = self.sheet.taller(LINE_HEIGHT * (len(lines) + bool(note)) + 8)
        y = self.sheet.height + 12
        for number, line in enumerate(lines):
            sheet.text(12, y + number * LINE_HEIGHT, line, color=RED if self.error else INK)
        sheet.text(WIDTH - 12, y + len(lines) * LINE_HEIGHT, note, align=1, size=SMALL_TEXT, color=GREY)
        for handle in self.handles if note else []:
            sheet.shapes(UNIT_CIRCLE[None] * HANDLE_RADIUS + (handle.x, handle.y), Style(INK, width=1.5))
        return sheet


def draw_frame(
    draw: Draw,
    controls: Mapping[str, Control],
    values: Mapping[str, Any],
    height: int,
    seconds: float,
    previous: Frame | None = None,
) -> Frame:
    """An error becomes the frame's text, unless LESSONS_STRICT is set, as it is in the tests."""
    pen = Pen(height)
    outcome = run_guarded(lambda: draw(pen, **values), seconds)
    error = _described(outcome.error, values) if outcome.error is not None else ""
    # A drawing that failed before it had a panel keeps the old one, so its handles can still be moved.
    panel = pen.panels[0] if pen.panels else previous.panel if previous else None
    grips = handles(controls, values, panel) if panel else []
    reach = HANDLE_RADIUS + 3
    try:
        sheet = pen.finish(Rect(x - reach, y - reach, x + reach, y + reach) for _, _, x, y in grips)
        pixels = to_pixels(sheet)
    except Exception as late:  # matplotlib objects to some things, such as a colour's name, only now
        error, sheet = error or _described(late, values), Sheet(height)
        pixels = to_pixels(sheet)
    return Frame(sheet, " ".join(pen.said), error, outcome.printed, panel, grips, pen.last_step, pixels)


def _described(error: BaseException, values: Mapping[str, Any]) -> str:
    text = explain(error) + (f"\nThe values were: {_listed(values)}" if values else "")
    if os.environ.get("LESSONS_STRICT"):
        raise (TimeoutError(text) if isinstance(error, TookTooLong) else error)
    return text


def _listed(values: Mapping[str, Any]) -> str:
    def short(value: Any) -> str:
        if isinstance(value, Level):
            return f"a level of {value.width} x {value.height}"
        return repr(value) if isinstance(value, tuple) else reprlib.repr(value)

    return ", ".join(f"{name} = {short(value)}" for name, value in values.items())
