"""The course's stepper: exact formulas for one frame's motion, then a sweep in x and a sweep in y."""

import math
import reprlib
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

from lessons_lib.collision import Box
from lessons_lib.games.platformer.tiles import (
    HALF_HEIGHT,
    HEIGHT,
    TILE,
    WIDTH,
    cell_at,
    is_solid,
    sweep_x,
    sweep_y,
)
from lessons_lib.levels import Cell, Level
from lessons_lib.search.grid import open_cell
from lessons_lib.validation import not_negative, positive


@dataclass(frozen=True, kw_only=True)
class Physics:
    """In pixels and seconds. Coasting for t seconds multiplies the speed by exp(-friction * t)."""

    jump_speed: float = 400
    rate: float = 60  # frames a second
    gravity: float = 800
    run_speed: float = 200  # the limit sideways
    fall_speed: float = 600  # the limit downward
    acceleration: float = 3600  # while left or right is held
    friction: float = -60 * math.log(0.85)  # on the ground: 85% is left after 1/60 s
    drag: float = -60 * math.log(0.98)  # in the air

    def __post_init__(self) -> None:
        for name in (field.name for field in fields(self)):
            checked = not_negative if name in ("jump_speed", "friction", "drag") else positive
            object.__setattr__(self, name, checked(name, getattr(self, name)))
        if self.rate % 1 == 0:  # so that range(physics.rate) is one second
            object.__setattr__(self, "rate", int(self.rate))

    def __repr__(self) -> str:
        changed = [field.name for field in fields(self) if getattr(self, field.name) != field.default]
        return f"Physics({', '.join(f'{name}={getattr(self, name):.12g}' for name in changed)})"

    @property
    def jump_height(self) -> float:
        return self.jump_speed**2 / (2 * self.gravity)


class Input(NamedTuple):
    """The keys that are held during one frame."""

    left: bool = False
    right: bool = False
    jump: bool = False


class Body(NamedTuple):
    """A player or an enemy. (x, y) is its center, and `facing` is 1 for right or -1 for left."""

    x: float
    y: float
    vx: float = 0.0
    vy: float = 0.0
    on_ground: bool = False
    facing: int = 1

    @property
    def box(self) -> Box:
        return Box.around((self.x, self.y), WIDTH, HEIGHT)

    @property
    def cell(self) -> Cell:
        return cell_at(self.x, self.y)


def as_physics(value: Any) -> Physics:
    if not isinstance(value, Physics):
        raise ValueError(f"physics must be a Physics, such as Physics(rate=60), not {reprlib.repr(value)}")
    return value


def standing_in(level: Level, cell: Cell) -> Body:
    """A body at rest, with its feet on the bottom of a cell."""
    column, row = open_cell(level, "cell", cell)
    on_ground = is_solid(level, column, row + 1)
    return Body((column + 0.5) * TILE, (row + 1) * TILE - HALF_HEIGHT, on_ground=on_ground)


def in_pit(level: Level, body: Body) -> bool:
    return body.y - HALF_HEIGHT >= level.height * TILE


def step(level: Level, body: Body, keys: Input, physics: Physics) -> Body:
    """One body, one frame later. Planners call this millions of times, so it does not check its arguments."""
    x, y, vx, vy, on_ground, facing = body
    left, right, jump = keys
    dt, direction = 1 / physics.rate, right - left
    if jump and on_ground and physics.jump_speed:
        vy, on_ground = -physics.jump_speed, False
    friction = physics.friction if on_ground else physics.drag
    dx, vx = run(vx, direction * physics.acceleration, friction, physics.run_speed, dt)
    dy, vy = fall(vy, physics.gravity, physics.fall_speed, dt)
    x, hit_x = sweep_x(level, x, y, dx)
    y, hit_y = sweep_y(level, x, y, dy)
    return Body(x, y, 0.0 if hit_x else vx, 0.0 if hit_y else vy, hit_y and dy > 0, direction or facing)


def fall(speed: float, gravity: float, limit: float, dt: float) -> tuple[float, float]:
    """The distance covered in `dt` and the speed at its end, for a steady pull toward a speed limit."""
    new_speed = speed + gravity * dt
    if new_speed <= limit:
        return (speed + new_speed) / 2 * dt, new_speed
    speeding_up = max(0.0, (limit - speed) / gravity)
    return (speed + limit) / 2 * speeding_up + limit * (dt - speeding_up), limit


def run(speed: float, push: float, friction: float, limit: float, dt: float) -> tuple[float, float]:
    """Likewise, for a speed that changes by `push - friction * speed` a second."""
    if push < 0:
        distance, speed = run(-speed, -push, friction, limit, dt)
        return -distance, -speed
    if speed >= limit and push >= friction * limit:
        return limit * dt, limit
    if not -limit <= speed <= limit:
        speed = math.copysign(limit, speed)
    if friction * dt < 1e-9:  # too little to matter, and the formulas below divide by it
        return fall(speed, push, limit, dt)
    # The speed closes in on `settled`, where push and friction balance, unless the limit comes first.
    settled, free = push / friction, dt
    if settled > limit:
        free = min(dt, math.log1p((limit - speed) / (settled - limit)) / friction)
    gained = (speed - settled) * math.expm1(-friction * free)
    return settled * free - gained / friction + limit * (dt - free), (speed + gained if free == dt else limit)
