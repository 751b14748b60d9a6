"""The axis-aligned box: the shape of every brick, tile and player."""

import math
import reprlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, overload

from lessons_lib.collision.vector import Pair, Vec, as_vec
from lessons_lib.validation import finite, not_negative

SIDE_NAMES = [(side, f"A box's {side}") for side in ("left", "top", "right", "bottom")]


@dataclass(frozen=True, slots=True)
class Box:
    """An axis-aligned rectangle. y points down, so `top` is the smaller y.

    Its last two numbers are sides, where pygame's are a size. So write `pygame.FRect(box.xywh)`. The other
    way needs nothing: whatever takes a Box also takes a pygame rectangle.
    """

    left: float
    top: float
    right: float
    bottom: float

    def __post_init__(self) -> None:
        left, top, right, bottom = self.left, self.top, self.right, self.bottom
        floats = type(left) is type(top) is type(right) is type(bottom) is float
        if floats and 0 <= right - left < math.inf and 0 <= bottom - top < math.inf:
            return  # a fast path: games make thousands of boxes, and nearly all need no conversion
        for side, name in SIDE_NAMES:
            object.__setattr__(self, side, finite(name, getattr(self, side)))
        if self.left > self.right:
            raise ValueError(f"{self} is inside out: left ({self.left:g}) is past right ({self.right:g})")
        if self.top > self.bottom:
            raise ValueError(
                f"{self} is inside out: top ({self.top:g}) is past bottom ({self.bottom:g}). "
                "y points down, so top is the smaller number"
            )

    @classmethod
    def around(cls, center: Pair, width: float, height: float) -> "Box":
        x, y = as_vec("center", center)
        across, down = not_negative("width", width) / 2, not_negative("height", height) / 2
        return cls(x - across, y - down, x + across, y + down)

    def __iter__(self) -> Iterator[float]:
        return iter((self.left, self.top, self.right, self.bottom))

    def __len__(self) -> int:
        return 4

    @overload
    def __getitem__(self, index: int) -> float: ...

    @overload
    def __getitem__(self, index: slice) -> tuple[float, ...]: ...

    def __getitem__(self, index: int | slice) -> float | tuple[float, ...]:
        try:
            return (self.left, self.top, self.right, self.bottom)[index]
        except (IndexError, TypeError) as error:
            raise type(error)(f"A box has no [{index!r}]: [0] to [3] are left, top, right, bottom") from None

    def __repr__(self) -> str:
        return f"Box({', '.join(f'{side:z.12g}' for side in self)})"

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def xywh(self) -> tuple[float, float, float, float]:
        """Left, top, width and height, as pygame takes a rectangle."""
        return self.left, self.top, self.width, self.height

    @property
    def center(self) -> Vec:
        return Vec((self.left + self.right) / 2, (self.top + self.bottom) / 2)

    @property
    def corners(self) -> tuple[Vec, Vec, Vec, Vec]:
        """Clockwise from the top left."""
        left, top, right, bottom = self.left, self.top, self.right, self.bottom
        return Vec(left, top), Vec(right, top), Vec(right, bottom), Vec(left, bottom)

    def moved(self, motion: Pair) -> "Box":
        dx, dy = as_vec("motion", motion)
        return Box(self.left + dx, self.top + dy, self.right + dx, self.bottom + dy)

    def grown(self, across: float, down: float | None = None) -> "Box":
        """Every side pushed outward: left and right by `across`, top and bottom by `down` (or the same)."""
        across = finite("across", across)
        down = across if down is None else finite("down", down)
        return Box(self.left - across, self.top - down, self.right + across, self.bottom + down)

    def nearest_point(self, point: Pair) -> Vec:
        x, y = as_vec("point", point)
        return Vec(min(max(x, self.left), self.right), min(max(y, self.top), self.bottom))


def names_its_sides(value: Any) -> bool:
    return hasattr(value, "left") and all(hasattr(value, side) for side in ("top", "right", "bottom"))


def sides_of(box: Any) -> tuple[float, ...]:
    """Left, top, right and bottom. Names win over order, as pygame's Rect iterates as x, y, width, height."""
    if type(box) is Box or names_its_sides(box):
        return box.left, box.top, box.right, box.bottom
    return tuple(box)


def as_box(name: str, value: Iterable[float]) -> Box:
    if isinstance(value, Box):
        return value
    try:
        return Box(*sides_of(value))
    except TypeError:
        raise ValueError(
            f"{name} must be a Box(left, top, right, bottom), not {reprlib.repr(value)}"
        ) from None
