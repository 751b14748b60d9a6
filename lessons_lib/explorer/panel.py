"""A rectangle of the picture that shows a part of the world, with its ticks and titles."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np

from lessons_lib.explorer.lettering import text_width, wrapped
from lessons_lib.explorer.outlines import Points, rectangles
from lessons_lib.explorer.sheet import Rect, Sheet
from lessons_lib.explorer.theme import FAINT, GREY, SMALL_TEXT, Style

# True picks round numbers; a mapping gives each tick its own words.
Ticks = bool | Iterable[float] | Mapping[float, str]
TickWords = tuple[tuple[float, str], ...]
TITLE_SIZE, TITLE_LINE = 13, 16


@dataclass(frozen=True)
class Panel:
    place: Rect  # in picture pixels
    world: Rect  # what shows at its edges; in a chart, `top` is the larger y
    is_scene: bool = False  # as against a chart
    is_grid: bool = False  # a scene that is measured in cells

    @property
    def scale(self) -> tuple[float, float]:
        return self.place.width / self.world.width, self.place.height / self.world.height

    def to_pixels(self, points: Any) -> Points:
        offsets = np.asarray(points, dtype=float) - self.world[:2]
        return np.asarray(offsets * self.scale + self.place[:2])

    def to_world(self, pixel: Iterable[float]) -> tuple[float, float]:
        x, y = (np.subtract(tuple(pixel), self.place[:2]) / self.scale + self.world[:2]).tolist()
        return x, y


def widened(place: Rect, world: Rect) -> Panel:
    """Show more of the world along one axis, so that circles stay round."""
    scale = min(place.width / world.width, place.height / world.height)
    return Panel(place, _resized(world, place.width / scale, place.height / scale), is_scene=True)


def narrowed(place: Rect, world: Rect) -> Panel:
    """Use less of the picture along one axis, so that cells stay square."""
    scale = min(place.width / world.width, place.height / world.height)
    return Panel(
        _resized(place, world.width * scale, world.height * scale), world, is_scene=True, is_grid=True
    )


def _resized(rect: Rect, width: float, height: float) -> Rect:
    across, down = (width - rect.width) / 2, (height - rect.height) / 2
    return Rect(rect.left - across, rect.top - down, rect.right + across, rect.bottom + down)


def round_step(least: float) -> float:
    """The smallest of 1, 2, 5, 10, 20 and so on, or their tenths, that is at least `least`."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least * 0.999)


def as_ticks(ticks: Ticks) -> Ticks:
    """In a form that can be read twice, and that is false if there are none."""
    if ticks is None or isinstance(ticks, bool | np.bool_):
        return bool(ticks)
    if isinstance(ticks, Mapping):
        return {float(tick): str(word) for tick, word in ticks.items()}
    return [float(tick) for tick in ticks]


def tick_words(ticks: Ticks, one_end: float, other_end: float, least_gap: float) -> dict[float, str]:
    low, high = sorted((one_end, other_end))
    if isinstance(ticks, bool):
        step = round_step(least_gap)
        numbers = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
        return {step * n: _written(step * n) for n in numbers} if ticks else {}
    words = ticks if isinstance(ticks, Mapping) else {tick: _written(tick) for tick in ticks}
    return {tick: word for tick, word in words.items() if low <= tick <= high}


def _written(number: float) -> str:
    return f"{number:z.10g}".replace("-", "−")


@dataclass(frozen=True)
class TitleAndAxes:
    """What surrounds a panel: its title, the names of its axes and their ticks."""

    title: str
    x: str
    y: str
    x_ticks: Ticks
    y_ticks: Ticks
    grid: bool = True
    y_margin: float = 34  # room for the words at the y ticks

    def __post_init__(self) -> None:
        for name in "x_ticks", "y_ticks":
            object.__setattr__(self, name, as_ticks(getattr(self, name)))

    def inside(self, slot: Rect) -> Rect:
        """What is left of `slot` for the panel itself."""
        return Rect(
            round(slot.left + self._left_margin),
            round(slot.top + self.title_height(slot.width)),
            round(slot.right - 12),
            round(slot.bottom - 3 - (15 if self.x_ticks else 0) - (14 if self.x else 0)),
        )

    def title_height(self, slot_width: float) -> int:
        lines = self.title_lines(slot_width - self._left_margin - 12)
        return 8 + TITLE_LINE * len(lines) if lines else 7

    def title_lines(self, room_width: float) -> list[str]:
        return wrapped(self.title, TITLE_SIZE, room_width + 10, bold=True)

    @property
    def _left_margin(self) -> float:
        return 6 + (self.y_margin if self.y_ticks else 0) + (16 if self.y else 0)

    def draw(self, sheet: Sheet, panel: Panel, room: Rect) -> None:
        world, (x_scale, y_scale) = panel.world, panel.scale
        # A scene has the same step on both axes, so that its grid is square.
        x_gap = 55 if not math.isclose(x_scale, y_scale) else 33 if world.width < 200 else 42
        across = tick_words(self.x_ticks, world.left, world.right, x_gap / abs(x_scale))
        down = tick_words(self.y_ticks, world.top, world.bottom, 33 / abs(y_scale))
        bare = replace(self, x_ticks=bool(self.x_ticks), y_ticks=bool(self.y_ticks))
        sheet.backdrop += (
            _dressed(bare, panel, room, sheet.width, tuple(across.items()), tuple(down.items())),
        )


@lru_cache(maxsize=64)
def _dressed(
    title_and_axes: TitleAndAxes, panel: Panel, room: Rect, width: int, across: TickWords, down: TickWords
) -> Sheet:
    sheet, place = Sheet(0, width), panel.place
    lines = _draw_ticks(sheet, panel, across, down)
    if title_and_axes.grid:
        sheet.shapes(np.array(lines), Style(FAINT, width=1.0), closed=False)
    sheet.shapes(rectangles(place), Style(GREY, width=1.0, opacity=0.5))
    for above, line in enumerate(reversed(title_and_axes.title_lines(room.width))):
        left = max(room.left, min(place.left, room.right + 10 - text_width(line, TITLE_SIZE, bold=True)))
        sheet.text(left, place.top - 11 - above * TITLE_LINE, line, size=TITLE_SIZE, bold=True)
    x, y = (place.left + place.right) / 2, place.bottom + (24 if title_and_axes.x_ticks else 10)
    sheet.text(x, y, title_and_axes.x, align=0.5, size=SMALL_TEXT, color=GREY)
    x, y = (
        place.left - 9 - (title_and_axes.y_margin if title_and_axes.y_ticks else 0),
        (place.top + place.bottom) / 2,
    )
    sheet.text(x, y, title_and_axes.y, align=0.5, size=SMALL_TEXT, color=GREY, upright=False)
    return sheet


def _draw_ticks(
    sheet: Sheet, panel: Panel, across: TickWords, down: TickWords
) -> list[list[tuple[float, float]]]:
    """Write the ticks that have room, and return the grid lines of them all."""
    place, world, (x_scale, y_scale) = panel.place, panel.world, panel.scale
    xs = sorted((place.left + (tick - world.left) * x_scale, word) for tick, word in across)
    ys = sorted((place.top + (tick - world.top) * y_scale, word) for tick, word in down)
    widest = max((text_width(word, SMALL_TEXT) for _, word in xs), default=0)
    for x, word in _thinned(xs, widest + 3):
        half = text_width(word, SMALL_TEXT) / 2 + 1
        inside = min(max(x, half), sheet.width - half)
        sheet.text(inside, place.bottom + 10, word, align=0.5, size=SMALL_TEXT, color=GREY)
    for y, word in _thinned(ys, SMALL_TEXT):
        sheet.text(place.left - 5, y, word, align=1, size=SMALL_TEXT, color=GREY)
    upright = [[(x, place.top), (x, place.bottom)] for x, _ in xs]
    return upright + [[(place.left, y), (place.right, y)] for y, _ in ys]


def _thinned(ticks: list[tuple[float, str]], gap: float) -> Iterator[tuple[float, str]]:
    last = -math.inf
    for pixel, word in ticks:
        if pixel - last >= gap:
            last = pixel
            yield pixel, word
