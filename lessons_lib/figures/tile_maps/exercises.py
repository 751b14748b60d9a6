"""Lesson 09's exercises."""

import math
from collections.abc import Callable
from functools import partial
from random import Random

from lessons_lib.collision import Box, boxes_overlap, sweep_box
from lessons_lib.exercises.exercise import Case, Exercise
from lessons_lib.explorer import Pen
from lessons_lib.figures.shared.failing_cases import draw_both, say_both, view_around
from lessons_lib.figures.shared.platforming import draw_level
from lessons_lib.figures.shared.sampling import random_level
from lessons_lib.figures.shared.words import count, num
from lessons_lib.games.platformer.tiles import TILE, tile_box
from lessons_lib.levels import Cell, Level


def _draw_map(pen: Pen, level: Level) -> None:
    view_around(pen, (-4 * TILE, -TILE), ((level.width + 1) * TILE, (level.height + 1) * TILE))
    draw_level(pen, level, flag=False)


def random_unit(random: Random) -> float:
    """Steps of 8 px often touch exactly. Quarters seldom do, and are added with no rounding."""
    return random.choice([8, 0.25])


def coins_touched(level: Level, box: Box) -> set[Cell]:
    return {coin for coin in level.coins if boxes_overlap(box, tile_box(coin))}


def random_visit(random: Random) -> tuple[Level, Box]:
    level, unit = (
        random_level(random, random.randint(2, 6), random.randint(2, 5), ".$$#E"),
        random_unit(random),
    )
    left, top = (unit * random.randint(int(-48 / unit), int(140 / unit)) for _ in range(2))
    return level, Box(left, top, left + random.choice([6, 24, 72]), top + random.choice([6, 28, 68]))


def draw_coins(pen: Pen, yours: set[Cell], right: set[Cell], level: Level, box: Box) -> None:
    _draw_map(pen, level)
    pen.box(box, key="player")
    draw_both(yours, right, lambda cells, role, key: pen.boxes(map(tile_box, cells), role, key=key))
    say_both(pen, count(len(yours), "coin"), count(len(right), "coin"))


def wall_at(level: Level, x: float, y: float) -> bool:
    if x < 0 or y < 0 or x >= level.width * TILE:
        return True
    tiles = [tile_box((column, row)) for row, column in zip(*level.solid.nonzero(), strict=True)]
    return any(tile.left <= x < tile.right and tile.top <= y < tile.bottom for tile in tiles)


def wall_by_index(to_tile: Callable[[float], int], level: Level, x: float, y: float, *, wraps: bool) -> bool:
    """The bug hunt's function, with one or both of its bugs."""
    column, row = to_tile(x / TILE), to_tile(y / TILE)
    if column >= level.width or (min(column, row) < 0 and not wraps):
        return True
    return row < level.height and level.rows[row][column] == "#"


def random_pixel(random: Random) -> tuple[Level, float, float]:
    level, unit = (
        random_level(random, random.randint(3, 6), random.randint(3, 5), "..E$##"),
        random_unit(random),
    )
    x, y = (unit * random.randint(int(-70 / unit), int(200 / unit)) for _ in range(2))
    return level, x, y


def draw_pixel(pen: Pen, yours: bool, right: bool, level: Level, x: float, y: float) -> None:
    _draw_map(pen, level)
    pen.dot((x, y), key="the point")
    say_both(pen, *("a wall" if answer else "no wall" for answer in (yours, right)))


def fall_on_shelf(box: Box, dy: float, shelf: Box) -> float:
    hit = sweep_box(box, (0, dy), Box(shelf.left, shelf.top, shelf.right, shelf.top + 1000))
    return dy * hit.t if hit and dy > 0 and box.bottom <= shelf.top else dy


def random_fall(random: Random) -> tuple[Box, float, Box]:
    unit = random_unit(random)
    left, top, x, y, dy = (unit * random.randint(int(-40 / unit), int(60 / unit)) for _ in range(5))
    box = Box(left, top - 48, left + random.choice([8, 24, 80]), top)
    return (
        box,
        dy * random.choice([1, 1, 8]),
        Box(x, y, x + random.choice([8, 64]), y + random.choice([1, 32])),
    )


def draw_fall(pen: Pen, yours: float, right: float, box: Box, dy: float, shelf: Box) -> None:
    view_around(pen, box, box.moved((0, dy)), shelf, shelf.moved((0, -box.height)))
    pen.brick(shelf, key="shelf")
    pen.box(box, key="player")
    pen.arrow(box.center, box.center + (0, dy))
    draw_both(yours, right, lambda way, role, key: pen.box(box.moved((0, way)), role, key=key))
    say_both(pen, f"it moves {num(yours)} px", f"it moves {num(right)} px")


PURSE = Level(("$.$$", ".$.$", "#.##"))
YARD = Level(("....", ".#..", "#.#."))
SHELF = Box(0, 64, 64, 72)

# fmt: off
EXERCISES = [
    Exercise.of(coins_touched, [
        Case("in the middle of a coin", (PURSE, Box(68, 2, 92, 30)),
             "A cell is (column, row), but the text is looked up row first: level.rows[row][column]."),
        Case("across two coins", (PURSE, Box(84, 2, 108, 30)),
             "The player can overlap several tiles at once. Look at them all."),
        Case("only touching", (PURSE, Box(36, 4, 60, 32)),
             "Touching a tile is not overlapping it.",
             {frozenset({(1, 0)}): 'The box is in this tile, but there is no coin here. Keep only the "$" '
                                   "tiles."}),
        Case("half off the left", (PURSE, Box(-10, 2, 14, 30)),
             "Column -1 is off the map. As an index, -1 means the last column."),
        Case("down the pit", (PURSE, Box(36, 80, 60, 108)), "Below the last row there are no tiles."),
        Case("by half a pixel", (PURSE, Box(40.5, 2, 64.5, 30)),
             "The box reaches half a pixel into column 2. That is an overlap."),
        Case("a wide box", (PURSE, Box(4, 2, 124, 30)),
             "This box covers four columns. Two of them hold none of its corners."),
        Case("a tall box", (PURSE, Box(100, -4, 124, 68)),
             "This box covers three rows of the map. Its corners are not in the rows with the coins."),
        Case("down by half a pixel", (PURSE, Box(36, 4.5, 60, 32.5)),
             "The box reaches half a pixel into row 1. That is an overlap."),
        Case("touching on every side", (Level((".$.", "$.$", ".$.")), Box(32, 32, 64, 64)),
             "Touching a tile is not overlapping it, on any of the four sides."),
    ],
        returns="a set of cells (column, row)",
        random_case=random_visit,
        draw=draw_coins,
    ),
    Exercise.of(wall_at, [
        Case("far past the left edge", (YARD, -40, 10),
             "x = -40 is in column -2. Everything to the left of the map is a wall."),
        Case("just past the left edge", (YARD, -1, 10), "x = -1 is in column -1, which is a wall."),
        Case("just above the top", (YARD, 40, -1), "The top is a wall too, and row -1 is above it."),
        Case("in a wall", (YARD, 40, 40), "This is column 1 and row 1, which is solid."),
        Case("in the air", (YARD, 0, 0), "x = 0 and y = 0 are on the map, in column 0 and row 0."),
        Case("past the right edge", (YARD, 128, 10), "The right edge is a wall."),
        Case("down the pit", (YARD, 40, 100), "Below the map there is a pit, not a wall."),
        Case("half a pixel out", (YARD, -0.5, 10), "Even x = -0.5 is in column -1, which is a wall."),
        Case("nearly in a wall", (YARD, 31.75, 40), "x = 31.75 is still in column 0. The wall begins at 32."),
        Case("half a pixel above", (YARD, 40, -0.5), "Even y = -0.5 is in row -1, which is a wall."),
        Case("beside the pit", (YARD, -10, 100), "The side walls go on down, past the bottom of the map."),
    ],
        mistakes={
            partial(wall_by_index, int, wraps=True): (
                "This column is negative, so it is a wall. But a negative index counts from the other end."
            ),
            partial(wall_by_index, math.floor, wraps=True): (
                "Your columns and rows are right now. But a negative index counts from the other end."
            ),
            partial(wall_by_index, int, wraps=False): (
                "Only the first 32 px past the edge are still wrong. "
                "x = -1 is in column -1: what is int(-1 / 32)?"
            ),
        },
        returns="True or False",
        without=["is_solid"],
        random_case=random_pixel,
        draw=draw_pixel,
    ),
    Exercise.of(fall_on_shelf, [
        Case("landing", (Box(20, 26, 44, 54), 14, SHELF), "Its feet are 10 px up, so it falls 10 px."),
        Case("still above", (Box(20, 6, 44, 34), 14, SHELF), "It does not reach the shelf in this move."),
        Case("jumping up through", (Box(20, 76, 44, 104), -50, SHELF), "A shelf never stops a rise."),
        Case("falling back, half-way through", (Box(20, 50, 44, 78), 6, SHELF),
             "Its feet were never above the shelf, so it must not be lifted on to it.",
             {0: "Its feet are already below the top of the shelf, so nothing stops the fall."}),
        Case("standing", (Box(20, 36, 44, 64), 4, SHELF), "Feet exactly on the top count as above it."),
        Case("a fast fall", (Box(20, 0, 44, 28), 90, SHELF),
             "It would end below the shelf. Ask whether the feet cross the top, not where they end."),
        Case("beside it", (Box(64, 26, 88, 54), 14, SHELF),
             "To land, it must overlap the shelf in x. This box only touches its end."),
        Case("feet just below the top", (Box(20, 36.5, 44, 64.5), 4, SHELF),
             "Its feet start half a pixel below the top, so the shelf does not stop it."),
        Case("not moving", (Box(20, 26, 44, 54), 0, SHELF), "With a dy of 0, it stays where it is."),
        Case("a narrow shelf", (Box(20, 26, 44, 54), 14, Box(28, 60.5, 36, 70)),
             "The shelf is narrower than the box, and under its middle. Its top is 6.5 px below the feet."),
        Case("beside its other end", (Box(-24, 26, 0, 54), 14, SHELF),
             "This box only touches the shelf's left end, so it falls past."),
        Case("by a toe", (Box(63.5, 26, 87.5, 54), 14, SHELF),
             "Only half a pixel of the box is over the shelf, but any overlap in x is enough."),
        Case("a very fast fall", (Box(20, 0, 44, 28), 400, SHELF), "The shelf stops a fall at any speed."),
    ],
        returns="a number of pixels",
        random_case=random_fall,
        draw=draw_fall,
    ),
]
# fmt: on
