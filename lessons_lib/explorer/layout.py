"""Where panels go: side by side as the drawing asks, or one under another on a narrow screen."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from lessons_lib.collision.box import sides_of
from lessons_lib.explorer.legend import LEGEND_HEIGHT
from lessons_lib.explorer.panel import TitleAndAxes
from lessons_lib.explorer.sheet import Rect

STACK_BELOW = 620  # pixels of width
NARROWEST = 240
LOWEST_PANEL, LOWEST_MAP = 190, 100  # with a title and ticks
OUT_OF_SIGHT = 10_000


class Fit(NamedTuple):
    """How a stack is kept within the height that a small screen has for it."""

    panel_height: int
    only: int | None  # the one panel that is in sight, if they cannot all be
    columns: int = 1

    @classmethod
    def within(cls, height: int, layout: "Layout") -> "Fit":
        """Maps can be small, and they are usually there to be compared, so they go two by two."""
        count = layout.stacked
        columns = 2 if layout.has_only_maps and count > 2 else 1
        each = height // math.ceil(count / columns)
        if each >= (LOWEST_MAP if layout.has_only_maps else LOWEST_PANEL):
            return cls(each, None, columns)
        return cls(max(height, LOWEST_PANEL), 0 if count > 1 else None)


@dataclass
class Layout:
    width: int
    height: int  # as the figure asks, with one row of legend
    fit: Fit | None = None
    has_only_maps: bool = True
    _stack: dict[tuple[float, ...], Rect] = field(default_factory=dict)
    _taken: list[tuple[tuple[float, ...], TitleAndAxes, float, float]] = field(default_factory=list)

    @property
    def bottom(self) -> int:
        """Where the panels end, and the legend begins."""
        bottoms = [slot.bottom for slot in self._stack.values() if slot.top < OUT_OF_SIGHT]
        return round(max(bottoms, default=self.height - LEGEND_HEIGHT))

    @property
    def stacked(self) -> int:
        """How many panels are one under another."""
        return len(self._stack)

    def take(self, at: Iterable[float], title_and_axes: TitleAndAxes, aspect: float, least: float) -> Rect:
        """The room inside a panel's titles and ticks. In a stack, its height is by `aspect`, or `least`."""
        shares = sides_of(at)
        self._taken.append((shares, title_and_axes, aspect, least))
        slot = self._slot(shares, title_and_axes)
        if self.width < STACK_BELOW and shares not in self._stack:
            room = title_and_axes.inside(slot)
            spare = max(0, round(room.height - max(room.width * aspect, least)))
            slot = self._stack[shares] = slot._replace(bottom=slot.bottom - spare)
        return title_and_axes.inside(slot)

    def at_width(self, width: int) -> "Layout":
        """The same panels in a picture of another width."""
        other = Layout(width, self.height)
        for panel in self._taken:
            other.take(*panel)
        return other

    def _slot(self, shares: tuple[float, ...], title_and_axes: TitleAndAxes) -> Rect:
        left, top, right, bottom = shares
        height: float = self.height - LEGEND_HEIGHT
        if self.width >= STACK_BELOW:
            return Rect(left * self.width, top * height, right * self.width, bottom * height)
        begins = self.bottom if self._stack else 0
        more = title_and_axes.title_height(self.width) - title_and_axes.title_height(float("inf"))
        height = (bottom - top) * height + more
        if self.fit and self.fit.only is not None:
            begins, height = 0 if self.stacked == self.fit.only else OUT_OF_SIGHT, self.fit.panel_height
        elif self.fit and self.fit.columns > 1:
            (row, column), across = divmod(self.stacked, self.fit.columns), self.width / self.fit.columns
            down = self.fit.panel_height
            slot = Rect(column * across, row * down, (column + 1) * across, (row + 1) * down)
            return self._stack.get(shares) or slot
        elif self.fit:
            height = min(height, self.fit.panel_height)
        return self._stack.get(shares) or Rect(0, begins, self.width, begins + height)
