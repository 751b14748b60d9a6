"""The things that a reader can move. A control only describes: its value lives in the explorer."""

import reprlib
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from decimal import Decimal
from functools import cached_property
from numbers import Integral
from typing import Any

import numpy as np

from lessons_lib.collision.box import Box, as_box
from lessons_lib.collision.vector import Vec, as_vec
from lessons_lib.levels.level import TILES, Cell, Level
from lessons_lib.validation import finite, pair, positive, whole

BRUSH_NAMES = {"#": "Wall", "~": "Mud", ".": "Erase", "$": "Coin", "E": "Enemy", "P": "Start", "G": "Goal"}
BRUSH_NAMES |= {"^": "One-way", "/": "Slope /", "\\": "Slope \\"}


class Control(ABC):
    label: str
    default: Any

    @abstractmethod
    def accept(self, name: str, value: Any) -> Any:
        """`value` in this control's own type, or a ValueError that calls it `name`."""


@dataclass(frozen=True)
class Slider(Control):
    """A number from `low` to `high`. It is an `int` if `low` and `step` are."""

    label: str
    default: float
    low: float
    high: float
    step: float = 1
    _: KW_ONLY
    unit: str = ""

    def __post_init__(self) -> None:
        positive(f"The step of {self.label!r}", self.step)
        if finite("low", self.low) >= finite("high", self.high):
            raise ValueError(f"{self.label!r} needs low ({self.low}) to be less than high ({self.high})")

    @property
    def counts(self) -> bool:
        return isinstance(self.low, Integral) and isinstance(self.step, Integral)

    @property
    def decimals(self) -> int:
        """How many to show: enough for three digits of the step."""
        return len(np.format_float_positional(self.step, 3, fractional=False, trim="-").partition(".")[2])

    def accept(self, name: str, value: Any) -> float:
        number = self._without_rounding_error(finite(name, value))
        if not self.low <= number <= self.high:
            raise ValueError(f"{name} must be from {self.low} to {self.high}, not {value}")
        return whole(name, number) if self.counts else number

    def _without_rounding_error(self, number: float) -> float:
        """A browser's slider may send 0.30000000000000004, or 3.1415927 for pi."""
        low, step = (Decimal(repr(float(it))) for it in (self.low, self.step))
        notch = float(low + step * round((Decimal(number) - low) / step))
        exact = (float(it) for it in (self.low, self.high, notch) if abs(number - it) <= self.step * 1e-6)
        return next(exact, number)


@dataclass(frozen=True)
class Choice(Control):
    """One of a few options: by default, the first."""

    label: str
    options: Sequence[Any]
    default: Any = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "options", tuple(self.options))
        if not self.options:
            raise ValueError(f"{self.label!r} needs at least one option")
        if self.default is None:
            object.__setattr__(self, "default", self.options[0])

    @cached_property
    def names(self) -> tuple[str, ...]:
        """What the reader sees for each option. No two are the same."""
        names, seen = {}, Counter[str]()
        # A string keeps its own name, because `index` would take that name to mean the string.
        for index, option in sorted(enumerate(self.options), key=lambda it: not isinstance(it[1], str)):
            seen[name := name_of(option)] += 1
            names[index] = f"{name} ({seen[name]})" if seen[name] > 1 else name
        return tuple(names[index] for index in sorted(names))

    def index(self, value: Any) -> int | None:
        """Of the option that is `value`, or else of the one that has that name."""
        for choices in self.options, self.names:
            for index, choice in enumerate(choices):
                if equal(choice, value):
                    return index
        return None

    def accept(self, name: str, value: Any) -> Any:
        if (index := self.index(value)) is None:
            options = (repr(it) if isinstance(it, str) else name_of(it) for it in self.options)
            raise ValueError(f"{name} must be one of {', '.join(options)}, not {reprlib.repr(value)}")
        return self.options[index]


def name_of(option: Any) -> str:
    """Words for a value, with no address in them."""
    if callable(option) and (name := getattr(getattr(option, "func", option), "__name__", "")):
        return "function" if name == "<lambda>" else name
    return type(option).__name__ if " at 0x" in str(option) else str(option)


def equal(one: Any, other: Any) -> bool:
    """`==`, but also for an option that is an array."""
    arrays = any(isinstance(it, np.ndarray | np.generic) for it in (one, other))
    return one is other or (np.array_equal(one, other) if arrays else bool(one == other))


@dataclass(frozen=True)
class Toggle(Control):
    """A switch that is on or off."""

    label: str
    default: bool = False

    def accept(self, name: str, value: Any) -> bool:
        if not isinstance(value, bool | np.bool_):
            raise ValueError(f"{name} must be True or False, not {value!r}")
        return bool(value)


@dataclass(frozen=True)
class Point(Control):
    """A handle to drag. It snaps to multiples of `snap`, and stays in its panel and `within`."""

    label: str
    default: tuple[float, float]
    snap: float | tuple[float, float] = 1
    within: Box | None = None

    def __post_init__(self) -> None:
        for snap in self.snaps:
            positive(f"The snap of {self.label!r}", snap)
        if self.within is not None:
            object.__setattr__(self, "within", as_box(f"The `within` of {self.label!r}", self.within))

    @property
    def snaps(self) -> tuple[float, float]:
        both = self.snap if isinstance(self.snap, Iterable) else (self.snap, self.snap)
        return pair(f"The snap of {self.label!r}", both)

    def accept(self, name: str, value: Any) -> Vec:
        return as_vec(name, value)


@dataclass(frozen=True)
class Pin(Control):
    """A handle on a cell of a grid. It keeps out of the walls of the explorer's `Paint`."""

    label: str
    default: Cell

    def accept(self, name: str, value: Any) -> Cell:
        column, row = pair(name, value)
        return whole(name, column), whole(name, row)


@dataclass(frozen=True)
class Paint(Control):
    """A level to paint on, with these tiles as brushes. With no brushes, only presets change it."""

    default: Level
    brushes: str = "#~."
    label: str = "Paint"

    def __post_init__(self) -> None:
        if not set(self.brushes) <= set(TILES):
            raise ValueError(f"Brushes must be tiles from {TILES!r}, not {self.brushes!r}")

    def accept(self, name: str, value: Any) -> Level:
        if not isinstance(value, Level):
            raise ValueError(f"{name} must be a Level, as parse_level makes, not a {type(value).__name__}")
        return value


@dataclass(frozen=True)
class Steps(Control):
    """Play, step or scrub through a process. None means its last step: see `Pen.step`."""

    label: str = "Step"
    default: int | None = None
    per_second: float = 8

    def __post_init__(self) -> None:
        positive("per_second", self.per_second)

    def accept(self, name: str, value: Any) -> int | None:
        return None if value is None else whole(name, value, least=0)
