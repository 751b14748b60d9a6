"""As much of pygame's FRect and Vector2 as the cures use, since a web page has no pygame."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from lessons_lib.collision import Box


@dataclass(slots=True)
class Vector2:
    x: float
    y: float

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y))


def _place(start: str, size: str, share: float) -> Any:
    """A side or a middle. Setting it moves the rectangle."""
    return property(
        lambda rect: getattr(rect, start) + getattr(rect, size) * share,
        lambda rect, value: setattr(rect, start, value - getattr(rect, size) * share),
    )


@dataclass(slots=True)
class Rect:
    x: float
    y: float
    width: float
    height: float

    left, centerx, right = (_place("x", "width", share) for share in (0, 0.5, 1))
    top, centery, bottom = (_place("y", "height", share) for share in (0, 0.5, 1))

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y, self.width, self.height))

    def colliderect(self, other: "Rect") -> bool:
        across = self.x < other.x + other.width and other.x < self.x + self.width
        return across and self.y < other.y + other.height and other.y < self.y + self.height


def box_of(rect: Rect) -> Box:
    """Where it is now."""
    return Box(rect.x, rect.y, rect.x + rect.width, rect.y + rect.height)
