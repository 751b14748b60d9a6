"""The course's stepper: exact formulas for one frame's motion, then a sweep in x and a sweep in y.

Lifts move before all that. Jump assists are settings of `Physics`, and are off unless they are asked for.
"""

import math
import reprlib
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

from lessons_lib.games.platformer.lifts import blocks_and_lifts, lifts_of, moved_by_lifts, obstacles_among
from lessons_lib.games.platformer.state import BLANK, Memory
from lessons_lib.games.platformer.state import Body as Body
from lessons_lib.games.platformer.state import Input as Input
from lessons_lib.games.platformer.terrain import SLOPES, move_x, move_y, round_corner, walk
from lessons_lib.games.platformer.tiles import HALF_HEIGHT, SLACK, TILE, sweep_x, sweep_y
from lessons_lib.levels import Cell, Level
from lessons_lib.search.grid import open_cell
from lessons_lib.validation import not_negative, positive

INSTANT = 1e-9  # seconds; six sixtieths must count as a tenth, however they are rounded
ABOVE_ZERO = "rate", "gravity", "run_speed", "fall_speed", "acceleration"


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
    snapping: bool = True  # keep the feet on a slope that falls away
    coyote_time: float = 0  # for this long after leaving the ground, a jump still works
    jump_buffer: float = 0  # a press this long before landing is kept for the landing
    jump_cut: float = 1  # the share of the upward speed that is left when jump is let go
    corner_correction: float = 0  # a head that clips a corner by this much is moved round it
    repeat_jump: bool = True  # holding jump jumps again at each landing

    def __post_init__(self) -> None:
        for field in fields(self):
            name, value = field.name, getattr(self, field.name)
            if field.type is not bool:
                object.__setattr__(
                    self, name, (positive if name in ABOVE_ZERO else not_negative)(name, value)
                )
            elif value not in (True, False):
                raise ValueError(f"{name} must be True or False, not {reprlib.repr(value)}")
        if self.jump_cut > 1:
            raise ValueError(f"jump_cut must be from 0 to 1, not {self.jump_cut:g}")
        if self.rate % 1 == 0:  # so that range(physics.rate) is one second
            object.__setattr__(self, "rate", int(self.rate))

    def __repr__(self) -> str:
        changed = [
            (it, getattr(self, it.name)) for it in fields(self) if getattr(self, it.name) != it.default
        ]
        words = (f"{it.name}={bool(value) if it.type is bool else f'{value:.12g}'}" for it, value in changed)
        return f"Physics({', '.join(words)})"

    @cached_property
    def remembers_jumps(self) -> bool:
        """Whether a jump depends on earlier frames."""
        return bool(self.coyote_time or self.jump_buffer or self.jump_cut < 1 or not self.repeat_jump)

    @property
    def jump_height(self) -> float:
        return self.jump_speed**2 / (2 * self.gravity)


def as_physics(value: Any) -> Physics:
    if not isinstance(value, Physics):
        raise ValueError(f"physics must be a Physics, such as Physics(rate=60), not {reprlib.repr(value)}")
    return value


def standing_in(level: Level, cell: Cell) -> Body:
    """A body at rest, with its feet on the bottom of a cell, or on a slope that is in it or just under it."""
    column, row = open_cell(level, "cell", cell)
    x, y = (column + 0.5) * TILE, (row + 1) * TILE - HALF_HEIGHT
    blocks = blocks_and_lifts(level, Body(x, y), 0, TILE)
    if level.rows[row][column] in SLOPES:
        y -= TILE
    lower, on_ground = move_y(blocks, x, y, TILE - HALF_HEIGHT)
    return Body(x, lower if on_ground else y, on_ground=on_ground)


def in_pit(level: Level, body: Body) -> bool:
    return body.y - HALF_HEIGHT >= level.height * TILE


def is_lost(level: Level, body: Body) -> bool:
    return body.memory.crushed or in_pit(level, body)


def step(level: Level, body: Body, keys: Input, physics: Physics) -> Body:
    """One body, one frame later. Planners call this millions of times, so it does not check its arguments."""
    left, right, jump, down = keys
    dt, direction, memory = 1 / physics.rate, right - left, BLANK
    if lifts := lifts_of(level):
        if not body.memory.crushed:
            body = moved_by_lifts(level, body, dt, down)
        if (memory := body.memory).crushed:
            return body
    x, y, vx, vy, on_ground, facing = body
    jumps, cut = jump and on_ground, False
    if physics.remembers_jumps:
        jumps, cut, memory = assisted_jump(body, jump, physics)
    if jumps and physics.jump_speed:
        vy, on_ground = -physics.jump_speed, False
    if cut:
        vy *= physics.jump_cut
    friction = physics.friction if on_ground else physics.drag
    dx, vx = run(vx, direction * physics.acceleration, friction, physics.run_speed, dt)
    dy, vy = fall(vy, physics.gravity, physics.fall_speed, dt)
    if lifts or level.has_platform_tiles or (physics.corner_correction and dy < 0):
        x, y, hit_x, hit_y, on_ground = _moved(level, body, keys, physics, dx, dy, on_ground)
    else:  # only solid tiles, as in lesson 10
        x, hit_x = sweep_x(level, x, y, dx)
        y, hit_y = sweep_y(level, x, y, dy)
        on_ground = hit_y and dy > 0
    return Body(x, y, 0.0 if hit_x else vx, 0.0 if hit_y else vy, on_ground, direction or facing, memory)


def assisted_jump(body: Body, held: bool, physics: Physics) -> tuple[bool, bool, Memory]:
    """Whether a jump starts in this frame, whether one is cut short, and what to remember."""
    clock, crushed, since_ground, since_press, was_held, rising = body.memory
    dt = 1 / physics.rate
    since_ground = 0.0 if body.on_ground else since_ground + dt
    since_press = 0.0 if held and not was_held else since_press + dt
    if since_ground > physics.coyote_time + INSTANT:
        since_ground = math.inf
    if since_press > physics.jump_buffer + INSTANT:
        since_press = math.inf
    jumps = since_ground < math.inf and (since_press < math.inf or (held and physics.repeat_jump))
    if jumps:
        since_ground = since_press = math.inf  # both are used up, or they would give a second jump
    rising = physics.jump_cut < 1 and (jumps or (rising and body.vy < 0))
    return (
        jumps,
        rising and not held,
        Memory(clock, crushed, since_ground, since_press, held, rising and held),
    )


def _moved(
    level: Level, body: Body, keys: Input, physics: Physics, dx: float, dy: float, walking: bool
) -> tuple[float, float, bool, bool, bool]:
    """x and y after a move among any blocks, whether each was stopped, and whether it is on the ground."""
    near = blocks_and_lifts(level, body, abs(dx) + physics.corner_correction, abs(dx) + abs(dy))
    if not near and not walking:
        return body.x + dx, body.y + dy, False, False, False  # in open air, as most of a planner's states are
    blocks = obstacles_among(near, keys.down)
    x, y, hit_x = (walk if walking and dy > 0 and physics.snapping else move_x)(blocks, body.x, body.y, dx)
    if dy < 0 and y < body.y:  # a slope has done some of the rising, or all of it
        dy += body.y - y
        if dy >= 0:
            dy = max(dy, SLACK)
    if dy < 0 and physics.corner_correction and move_y(blocks, x, y, dy)[1]:
        x = round_corner(blocks, x, y, dy, physics.corner_correction, keys.right - keys.left)
    y, hit_y = move_y(blocks, x, y, dy)
    return x, y, hit_x, hit_y, hit_y and dy > 0


def fall(speed: float, gravity: float, limit: float, dt: float) -> tuple[float, float]:
    """The distance covered in `dt` and the speed at its end, for a steady pull toward a speed limit."""
    new_speed = speed + gravity * dt
    if new_speed <= limit:
        return (speed + new_speed) / 2 * dt, new_speed
    speeding_up = max(0.0, (limit - speed) / gravity)
    return (speed + limit) / 2 * speeding_up + limit * (dt - speeding_up), limit


def run(speed: float, push: float, friction: float, limit: float, dt: float) -> tuple[float, float]:
    """The same, for a speed that changes by `push - friction * speed` a second."""
    if push < 0:
        distance, speed = run(-speed, -push, friction, limit, dt)
        return -distance, -speed
    if speed >= limit and push >= friction * limit:
        return limit * dt, limit
    if not -limit <= speed <= limit:
        speed = math.copysign(limit, speed)
    if friction * dt < 1e-9:  # too little to matter, and the formulas below divide by it
        return fall(speed, push, limit, dt)
    # The speed approaches `settled`, where push and friction balance, unless the limit comes first.
    settled, free = push / friction, dt
    if settled > limit:
        free = min(dt, math.log1p((limit - speed) / (settled - limit)) / friction)
    gained = (speed - settled) * math.expm1(-friction * free)
    return settled * free - gained / friction + limit * (dt - free), (speed + gained if free == dt else limit)
