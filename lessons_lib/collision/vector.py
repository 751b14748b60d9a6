"""Points and vectors, in screen coordinates: x to the right, y down."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from lessons_lib.validation import pair

Pair = Iterable[float]
_new = tuple.__new__  # `_new(Vec, (x, y))` is `Vec(x, y)` in half the time


class Vec(NamedTuple):
    """An (x, y) tuple that adds, subtracts and scales as an arrow does."""

    x: float
    y: float

    def __add__(self, other: Pair) -> "Vec":  # type: ignore[override]
        x, y = other
        return _new(Vec, (self.x + x, self.y + y))

    def __radd__(self, other: Pair) -> "Vec":
        return self + other

    def __sub__(self, other: Pair) -> "Vec":
        x, y = other
        return _new(Vec, (self.x - x, self.y - y))

    def __rsub__(self, other: Pair) -> "Vec":
        return -self + other

    def __mul__(self, factor: float) -> "Vec":  # type: ignore[override]
        return _new(Vec, (self.x * factor, self.y * factor))

    def __rmul__(self, factor: float) -> "Vec":  # type: ignore[override]
        return self * factor

    def __truediv__(self, divisor: float) -> "Vec":
        return _new(Vec, (self.x / divisor, self.y / divisor))

    def __neg__(self) -> "Vec":
        return Vec(0.0 - self.x, 0.0 - self.y)

    def __repr__(self) -> str:
        return f"({self.x}, {self.y})"

    @property
    def length(self) -> float:
        return math.hypot(self.x, self.y)

    def unit(self) -> "Vec":
        """The same direction, with length 1."""
        return self / self.length

    def dot(self, other: Pair) -> float:
        x, y = other
        return self.x * x + self.y * y

    def cross(self, other: Pair) -> float:
        """Positive when `other` points clockwise of this vector on the screen."""
        x, y = other
        return self.x * y - self.y * x


def as_vec(name: str, value: Pair) -> Vec:
    if type(value) is Vec and type(value.x) is type(value.y) is float and math.isfinite(value.x + value.y):
        return value  # games pass vectors by the thousand, and nearly all are like this
    return Vec(*pair(name, value))


def reflect(velocity: Pair, normal: Pair) -> Vec:
    """The mirror image of `velocity` in a surface that faces along `normal`, which may have any length."""
    velocity, normal = as_vec("velocity", velocity), as_vec("normal", normal)
    if normal.length == 0:
        raise ValueError(f"normal must point somewhere, but it is {normal}")
    normal = normal.unit()
    return velocity - normal * (2 * velocity.dot(normal))
