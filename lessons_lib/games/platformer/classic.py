"""The classic stepper of many tutorials, with its faults kept in. Lesson 10 shows them."""

import math

from lessons_lib.games.platformer.physics import Body, Input, Physics
from lessons_lib.games.platformer.tiles import HALF_HEIGHT, HALF_WIDTH, SLACK, TILE
from lessons_lib.levels.level import GOAL, SOLID, Cell, Level

GAP = 0.1
TUNED_AT = 60  # its push and friction are amounts a frame, which are right at this rate only


def classic_step(level: Level, body: Body, keys: Input, physics: Physics) -> Body:
    """Change the speed, move by it, and push out of whatever the move ended in: first in x, then in y."""
    if level.has_platform_tiles:
        raise ValueError("The classic stepper knows no slopes or one-way platforms (^ / \\): use `step`")
    x, y, vx, vy, on_ground, facing = body
    left, right, jump, _ = keys
    dt, direction = 1 / physics.rate, right - left
    vx = max(-physics.run_speed, min(vx + direction * physics.acceleration / TUNED_AT, physics.run_speed))
    if jump and on_ground:
        vy, on_ground = -physics.jump_speed, False
    vy = min(vy + physics.gravity * dt, physics.fall_speed)
    vx *= math.exp(-(physics.friction if on_ground else physics.drag) / TUNED_AT)

    x += vx * dt
    if vx and (tile := _first_under(level, x, y, SOLID)):
        x = tile[0] * TILE - HALF_WIDTH - GAP if vx > 0 else (tile[0] + 1) * TILE + HALF_WIDTH + GAP
        vx = 0.0

    y, on_ground = y + vy * dt, False
    if vy and (tile := _first_under(level, x, y, SOLID + GOAL)):
        y = tile[1] * TILE - HALF_HEIGHT - GAP if vy > 0 else (tile[1] + 1) * TILE + HALF_HEIGHT + GAP
        vy, on_ground = 0.0, vy > 0
    return Body(x, y, vx, vy, on_ground, direction or facing)


def _first_under(level: Level, x: float, y: float, kinds: str) -> Cell | None:
    """`int` rounds toward zero, so x = -1 is in column 0. Off the map there are no walls."""
    for row in range(int((y - HALF_HEIGHT) / TILE), int((y + HALF_HEIGHT - SLACK) / TILE) + 1):
        for column in range(int((x - HALF_WIDTH) / TILE), int((x + HALF_WIDTH - SLACK) / TILE) + 1):
            if level.contains((column, row)) and level.rows[row][column] in kinds:
                return column, row
    return None
