"""What a stepper is given: the keys, and a body with its memory.

Lesson 10 unpacks a `Body` into six names. So `body.memory` is read by name only, and a stepper that knows
nothing of it still works.
"""

import math
from typing import Any, NamedTuple, Self

from lessons_lib.collision import Box
from lessons_lib.games.platformer.tiles import HALF_HEIGHT, HALF_WIDTH, cell_at
from lessons_lib.levels import Cell


class Memory(NamedTuple):
    """What lifts and jump assists need from earlier frames. Times are in seconds."""

    clock: float = 0.0  # says where the lifts are; it runs only in a level that has some
    crushed: bool = False
    since_ground: float = math.inf  # inf once it is too late to matter, or a jump has used it
    since_press: float = math.inf
    held: bool = False  # whether jump was held in the frame before
    rising: bool = False  # in a jump that letting go would cut short


BLANK = Memory()


class Input(NamedTuple):
    """The keys that are held during one frame. `down` drops through one-way platforms."""

    left: bool = False
    right: bool = False
    jump: bool = False
    down: bool = False


class _Motion(NamedTuple):
    x: float
    y: float
    vx: float
    vy: float
    on_ground: bool
    facing: int


class Body(_Motion):
    """A player or an enemy. (x, y) is its center, and `facing` is 1 for right or -1 for left."""

    memory = BLANK

    def __new__(
        cls,
        x: float,
        y: float,
        vx: float = 0.0,
        vy: float = 0.0,
        on_ground: bool = False,
        facing: int = 1,
        memory: Memory = BLANK,
    ) -> Self:
        body = tuple.__new__(cls, (x, y, vx, vy, on_ground, facing))
        if memory is not BLANK and memory != BLANK:
            vars(body)["memory"] = memory
        return body

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, tuple):
            return NotImplemented
        return tuple.__eq__(self, other) and self.memory == getattr(other, "memory", BLANK)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = tuple.__hash__

    def __repr__(self) -> str:
        return f"Body({', '.join(f'{name}={it!r}' for name, it in self._asdict().items())})"

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"Body cannot be changed. Use ._replace({name}=...) for a copy")

    def _asdict(self) -> dict[str, Any]:
        return super()._asdict() | vars(self)

    def _replace(self, **changes: Any) -> Self:
        return type(self)(**self._asdict() | changes)

    @property
    def box(self) -> Box:
        return Box(self.x - HALF_WIDTH, self.y - HALF_HEIGHT, self.x + HALF_WIDTH, self.y + HALF_HEIGHT)

    @property
    def cell(self) -> Cell:
        return cell_at(self.x, self.y)
