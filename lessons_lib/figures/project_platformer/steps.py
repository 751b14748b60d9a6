"""The right answer to each step of the platformer project."""

import math

Box = tuple[float, float, float, float]
Cell = tuple[int, int]

TILE = 32
EPSILON = 1e-7
GRAVITY = 800
FALL_LIMIT = 600
JUMP_SPEED = 400
RUN_SPEED = 200
LEVEL = """
.........................
.........................
.........................
.P.......$......$........
.........................
.......#.................
....$..#.............$.G.
##############.....######
##############.....######
"""


def cells_under(box: Box) -> set[Cell]:
    left, top, right, bottom = box
    first_column = math.floor((left + EPSILON) / TILE)
    last_column = math.floor((right - EPSILON) / TILE)
    first_row = math.floor((top + EPSILON) / TILE)
    last_row = math.floor((bottom - EPSILON) / TILE)
    columns = range(first_column, last_column + 1)
    rows = range(first_row, last_row + 1)
    return {(column, row) for row in rows for column in columns}


def solid_cells(rows: list[str], box: Box) -> set[Cell]:
    solid = set()
    for column, row in cells_under(box):
        outside = column < 0 or column >= len(rows[0]) or row < 0
        if outside or (row < len(rows) and rows[row][column] == "#"):
            solid.add((column, row))
    return solid


def move_y(rows: list[str], box: Box, dy: float) -> float:
    left, top, right, bottom = box
    whole_way = (left, min(top, top + dy), right, max(bottom, bottom + dy))
    in_the_way = [row for _, row in solid_cells(rows, whole_way)]
    if not in_the_way:
        return dy
    if dy > 0:
        return min(in_the_way) * TILE - bottom
    return (max(in_the_way) + 1) * TILE - top


def move_x(rows: list[str], box: Box, dx: float) -> float:
    left, top, right, bottom = box
    whole_way = (min(left, left + dx), top, max(right, right + dx), bottom)
    in_the_way = [column for column, _ in solid_cells(rows, whole_way)]
    if not in_the_way:
        return dx
    if dx > 0:
        return min(in_the_way) * TILE - right
    return (max(in_the_way) + 1) * TILE - left


def apply_gravity(vy: float, dt: float) -> tuple[float, float]:
    new_vy = min(vy + GRAVITY * dt, FALL_LIMIT)
    return (vy + new_vy) / 2 * dt, new_vy


def take_off(rows: list[str], box: Box, vy: float, pressed: bool) -> float:
    on_ground = vy >= 0 and move_y(rows, box, 1) < EPSILON
    if pressed and on_ground:
        return -JUMP_SPEED
    return vy


def run_sideways(vx: float, direction: int, friction: float, dt: float) -> tuple[float, float]:
    target = direction * RUN_SPEED
    new_vx = target + (vx - target) * math.exp(-friction * dt)
    return target * dt + (vx - new_vx) / friction, new_vx


def touch_triggers(rows: list[str], box: Box) -> tuple[set[Cell], bool]:
    coins, at_goal = set(), False
    for column, row in cells_under(box):
        if 0 <= row < len(rows) and 0 <= column < len(rows[0]):
            if rows[row][column] == "$":
                coins.add((column, row))
            if rows[row][column] == "G":
                at_goal = True
    return coins, at_goal
