"""The things that a reader can move. A control only describes: its value lives in the explorer."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np

from lessons_lib.collision.box import Box
from lessons_lib.collision.vector import Vec, as_vec
from lessons_lib.levels.level import TILES, Cell, Level
from lessons_lib.validation import finite, pair, positive, whole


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
        return isinstance(self.low, int) and isinstance(self.step, int)

    def accept(self, name: str, value: Any) -> float:
        number = round(finite(name, value), 12)  # a browser's slider may send 0.30000000000000004
        if not self.low <= number <= self.high:
            raise ValueError(f"{name} must be from {self.low} to {self.high}, not {value}")
        return whole(name, number) if self.counts else number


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

    def accept(self, name: str, value: Any) -> Any:
        if value not in self.options:
            raise ValueError(f"{name} must be one of {', '.join(map(repr, self.options))}, not {value!r}")
        return self.options[self.options.index(value)]


@dataclass(frozen=True)
class Toggle(Control):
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

    @property
    def snaps(self) -> tuple[float, float]:
        return self.snap if isinstance(self.snap, tuple) else (self.snap, self.snap)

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
