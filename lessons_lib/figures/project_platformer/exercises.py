"""The platformer project's steps."""

import math
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from lessons_lib.exercises.answers import close
from lessons_lib.exercises.exercise import Case, Exercise, Function
from lessons_lib.exercises.project import Blueprint
from lessons_lib.explorer import Pen
from lessons_lib.figures.project_platformer import figure, read_level, steps
from lessons_lib.figures.project_platformer.steps import (
    EPSILON,
    FALL_LIMIT,
    GRAVITY,
    JUMP_SPEED,
    TILE,
    Box,
    Cell,
)
from lessons_lib.figures.shared.failing_cases import draw_both, say_both, view_around
from lessons_lib.figures.shared.platforming import draw_level
from lessons_lib.figures.shared.sampling import random_level
from lessons_lib.figures.shared.words import count, num
from lessons_lib.games.platformer.physics import fall
from lessons_lib.games.platformer.tiles import tile_box
from lessons_lib.levels import Level

Rows = list[str]
Move = tuple[float, float]  # a distance, and the speed at its end

TILE_TOOLS = "tiles_under", "span", "entered", "sweep_x", "sweep_y", "crosses", "Level", "parse_level"
MOTION_TOOLS = "fall", "run", "classic_step"
ROUNDING = 1e-11
RANDOM_CASES = 60  # few, because every step is checked again each time that the game is shown

# What the game does without each step.


def no_cells(box: Box) -> list[Cell]:
    return []


def nothing_is_solid(rows: Rows, box: Box) -> list[Cell]:
    return []


def no_floors(rows: Rows, box: Box, dy: float) -> float:
    return dy


def no_walls(rows: Rows, box: Box, dx: float) -> float:
    return dx


def no_gravity(vy: float, dt: float) -> Move:
    return 1.5, 0.0


def no_jump(rows: Rows, box: Box, vy: float, pressed: bool) -> float:
    return vy


def fixed_steps(vx: float, direction: int, friction: float, dt: float) -> Move:
    return 2 * direction, 0.0


def no_triggers(rows: Rows, box: Box) -> tuple[list[Cell], bool]:
    return [], False


# Usual mistakes.


def cells_by(to_tile: Callable[[float], int], hair: float, box: Box) -> list[Cell]:
    left, top, right, bottom = box
    columns = range(to_tile((left + hair) / TILE), to_tile((right - hair) / TILE) + 1)
    rows = range(to_tile((top + hair) / TILE), to_tile((bottom - hair) / TILE) + 1)
    return [(column, row) for row in rows for column in columns]


def row_first(box: Box) -> list[Cell]:
    return [(row, column) for column, row in steps.cells_under(box)]


def solid_on_the_map(rows: Rows, box: Box) -> list[Cell]:
    return list(filter(Level(tuple(rows)).contains, steps.solid_cells(rows, box)))


def moved(box: Box, dx: float, dy: float) -> Box:
    return box[0] + dx, box[1] + dy, box[2] + dx, box[3] + dy


def y_by_its_end(rows: Rows, box: Box, dy: float) -> float:
    end = moved(box, 0, dy)
    return _pushed_back(dy, [row for _, row in steps.solid_cells(rows, end)], box[1], box[3])


def x_by_its_end(rows: Rows, box: Box, dx: float) -> float:
    end = moved(box, dx, 0)
    return _pushed_back(dx, [column for column, _ in steps.solid_cells(rows, end)], box[0], box[2])


def _pushed_back(motion: float, tiles: list[int], low: float, high: float) -> float:
    if not tiles:
        return motion
    return min(tiles) * TILE - high if motion > 0 else (max(tiles) + 1) * TILE - low


def y_all_or_nothing(rows: Rows, box: Box, dy: float) -> float:
    return dy if steps.move_y(rows, box, dy) == dy else 0


def x_all_or_nothing(rows: Rows, box: Box, dx: float) -> float:
    return dx if steps.move_x(rows, box, dx) == dx else 0


def at_the_new_speed(vy: float, dt: float) -> Move:
    new_vy = steps.apply_gravity(vy, dt)[1]
    return new_vy * dt, new_vy


def at_the_old_speed(vy: float, dt: float) -> Move:
    return vy * dt, steps.apply_gravity(vy, dt)[1]


def jumps_anywhere(rows: Rows, box: Box, vy: float, pressed: bool) -> float:
    return -JUMP_SPEED if pressed else vy


def jumps_when_still(rows: Rows, box: Box, vy: float, pressed: bool) -> float:
    return -JUMP_SPEED if pressed and vy == 0 else vy


def runs_at_the_average(vx: float, direction: int, friction: float, dt: float) -> Move:
    new_vx = steps.run_sideways(vx, direction, friction, dt)[1]
    return (vx + new_vx) / 2 * dt, new_vx


def runs_at_the_new_speed(vx: float, direction: int, friction: float, dt: float) -> Move:
    new_vx = steps.run_sideways(vx, direction, friction, dt)[1]
    return new_vx * dt, new_vx


# An answer that is right too.


def is_exact_at_the_limit(yours: Move, right: Move, vy: float, dt: float) -> bool:
    return close(yours, fall(vy, GRAVITY, FALL_LIMIT, dt))


# Random cases.


def random_box(random: Random) -> Box:
    """Steps of 4 px often touch exactly. Quarters seldom do, and are added with no rounding."""
    left, top = (4 * random.randint(-12, 40) + random.choice([0, 0, 0.25, 3.5]) for _ in range(2))
    return left, top, left + random.choice([8, 24, 24, 72]), top + random.choice([8, 28, 28, 68])


def random_visit(random: Random) -> tuple[Rows, Box]:
    level = random_level(random, random.randint(3, 6), random.randint(3, 6), "..$$##")
    return list(level.rows), random_box(random)


def random_place(random: Random) -> tuple[Rows, Box]:
    """A map, and a box that is clear of its walls."""
    while True:
        rows = list(random_level(random, random.randint(4, 7), random.randint(4, 7), ".....$##").rows)
        if not steps.solid_cells(rows, box := random_box(random)):
            return rows, box


def random_move(random: Random) -> tuple[Rows, Box, float]:
    return *random_place(random), random.randint(-90, 90) * random.choice([0.125, 1, 1, 3])


def random_jump(random: Random) -> tuple[Rows, Box, int, bool]:
    rows, box = random_place(random)
    drop = random.choice([0, steps.move_y(rows, box, 64)])
    return rows, moved(box, 0, drop), random.choice([-100, 0, 0, 100]), random.random() < 0.8


def random_dt(random: Random) -> float:
    return random.choice([0.01, 0.1, 0.25, 1 / 30, 1 / 144])


# Drawings.


def _draw_map(pen: Pen, rows: Rows, box: Box, *more: Box) -> None:
    level = Level(tuple(rows))
    view_around(pen, (-5 * TILE, -TILE, (level.width + 1) * TILE, (level.height + 1) * TILE), box, *more)
    draw_level(pen, level, flag=level.goal is not None)
    pen.box(box, key="the box")


def _mark_cells(pen: Pen, yours: list[Cell], right: list[Cell]) -> None:
    pen.boxes([tile_box(cell) for cell in right], "right", key="the right answer")
    pen.boxes([tile_box(cell).grown(-4) for cell in yours], "wrong", key="your answer")


def draw_cells(pen: Pen, yours: list[Cell], right: list[Cell], box: Box) -> None:
    view_around(pen, moved(box, -4 * TILE, 0), box, *map(tile_box, [*yours, *right]), margin=TILE)
    pen.box(box, key="the box")
    _mark_cells(pen, yours, right)
    say_both(pen, count(len(yours), "cell"), count(len(right), "cell"))


def draw_solid(pen: Pen, yours: list[Cell], right: list[Cell], rows: Rows, box: Box) -> None:
    _draw_map(pen, rows, box)
    _mark_cells(pen, yours, right)
    say_both(pen, count(len(yours), "cell"), count(len(right), "cell"))


def draw_move(axis: Cell, pen: Pen, yours: float, right: float, rows: Rows, box: Box, motion: float) -> None:
    def after(distance: float) -> Box:
        return moved(box, axis[0] * distance, axis[1] * distance)

    _draw_map(pen, rows, box, after(motion))
    pen.box(after(motion), "ghost", key="where it aims")
    draw_both(yours, right, lambda distance, role, key: pen.box(after(distance), role, key=key))
    say_both(pen, f"it moves {num(yours)} px", f"it moves {num(right)} px")


def draw_speeds(pen: Pen, yours: Move, right: Move, speed: float, *_: float) -> None:
    """Each answer as a point, so that it is plain which of its two numbers is wrong."""
    distances, speeds = zip((0, speed), yours, right, strict=True)
    across, up = max(distances) - min(distances) or 1, max(speeds) - min(speeds) or 10
    x_range = min(distances) - across / 4, max(distances) + across / 4
    pen.chart(x_range, (min(speeds) - up / 4, max(speeds) + up), x="distance moved (px)", y="speed (px/s)")
    pen.dot((0, speed), key="before the frame")
    draw_both(yours, right, lambda end, role, key: pen.arrow((0, speed), end, role, key=key))
    say_both(pen, *(f"{num(distance, 3)} px, then {num(end)} px/s" for distance, end in (yours, right)))


def draw_jump(pen: Pen, yours: float, right: float, rows: Rows, box: Box, *_: Any) -> None:
    def arrow(vy: float, role: str, key: str) -> None:
        x, y = box[2] if role == "right" else box[0], (box[1] + box[3]) / 2
        pen.arrow((x, y), (x, y + vy / 8), role, key=key)

    _draw_map(pen, rows, box)
    draw_both(yours, right, arrow)
    say_both(pen, f"vy = {num(yours)}", f"vy = {num(right)}")


def draw_triggers(pen: Pen, yours: Any, right: Any, rows: Rows, box: Box) -> None:
    _draw_map(pen, rows, box)
    _mark_cells(pen, yours[0], right[0])
    said = (
        f"{count(len(coins), 'coin')}, {'at' if won else 'not at'} the goal" for coins, won in (yours, right)
    )
    say_both(pen, *said)


YARD = ["....", ".$.#", "##.#"]
SHAFT = ["#.", "#.", "..", "..", "#.", "#.", ".."]
HALL = ["##..##.", "......."]
PURSE = ["$$.G", "...$", "#$.$"]
STANDING = 4, 36, 28, 64
TUNNELS = "It tests only where the move ends, so it can pass through a tile. Test the whole way."
STOPS_SHORT = "When something is in the way, it does not move at all. It should go on until it touches."
ROUNDING_HINT = (
    "The box is in the next tile only by a tiny rounding error. Shrink it by EPSILON on every side."
)

# fmt: off
EXERCISES = [
    Exercise.of(steps.cells_under, [
        Case("a box inside one tile", ((68, 34, 92, 62),), "Divide by TILE, and round down. Column first."),
        Case("a box across a seam", ((20, 2, 44, 30),), "Its two sides are in different columns."),
        Case("a box on four tiles", ((52, 20, 76, 48),), "It needs every column with every row."),
        Case("a wide box", ((4, 2, 100, 30),), "Some of its tiles hold none of its corners."),
        Case("a box that fills a tile", ((32, 64, 64, 96),), "It only touches the tiles around it."),
        Case("a box off the map", ((-10, -10, 14, 18),), "x = -10 is in column -1, and y = -10 in row -1."),
        Case("a box that is only just across", ((31.99, 31.99, 64.01, 64.01),), "0.01 px is a real overlap."),
        Case("a rounding error", ((32 - ROUNDING,) * 2 + (64 + ROUNDING,) * 2,), ROUNDING_HINT),
        Case("a very small overlap", ((4, 2, 32.00001, 30),), "0.00001 px is more than EPSILON."),
    ],
        returns="a set of cells (column, row)",
        without_library=TILE_TOOLS,
        random_case=lambda random: (random_box(random),),
        random_cases=RANDOM_CASES,
        draw=draw_cells,
        mistakes={
            row_first: "Your cells are (row, column). A cell is (column, row): x comes first.",
            partial(
                cells_by, int, EPSILON
            ): "`int` rounds toward zero. `math.floor` rounds down, below 0 too.",
            partial(
                cells_by, math.floor, 0
            ): "It counts tiles that the box only touches. Shrink it by EPSILON.",
        },
    ),
    Exercise.of(steps.solid_cells, [
        Case("feet in the floor", (YARD, (4, 44, 28, 72)), "Look a cell up row first: rows[row][column]."),
        Case("two solid tiles", (YARD, (20, 44, 44, 72)), "Both floor tiles count. A coin is not solid."),
        Case("standing on the floor", (YARD, STANDING), "It only touches the floor, so there are none."),
        Case("a box off the left edge", (YARD, (-10, 2, 14, 30)), "Every column below 0 is a wall."),
        Case("a box off the right edge", (YARD, (110, 2, 134, 30)), "Every column past the last is a wall."),
        Case("a box off the top", (YARD, (68, -10, 92, 18)), "Every row below 0 is a ceiling."),
        Case("a box down the pit", (YARD, (68, 90, 92, 118)), "Under the map, nothing is solid."),
        Case("a corner of the pit", (YARD, (-10, 98, 14, 126)), "The side walls go on down, past the map."),
    ],
        returns="a set of cells (column, row)",
        without_library=TILE_TOOLS,
        random_case=random_visit,
        random_cases=RANDOM_CASES,
        draw=draw_solid,
        mistakes={solid_on_the_map: "It finds no walls off the map. They are at the left, right and top."},
    ),
    Exercise.of(steps.move_y, [
        Case("a free fall", (SHAFT, (4, 66, 28, 94), 10), "Nothing is in the way, so it moves all of dy."),
        Case("a landing", (SHAFT, (4, 90, 28, 118), 15), "The feet are at y = 118, and the floor at 128."),
        Case("standing", (SHAFT, (4, 100, 28, 128), 0.1), "It is on the floor already."),
        Case("leaving the floor", (SHAFT, (4, 100, 28, 128), -6), "A floor does not stop a move up."),
        Case("a ceiling", (SHAFT, (4, 70, 28, 98), -10), "The head is at y = 70. Row 1 ends at y = 64."),
        Case("a fall beside a wall", (SHAFT, (32, 100, 56, 128), 20), "It only touches the wall."),
        Case("a very fast fall", (SHAFT, (4, 90, 28, 118), 105), "The first floor on the way stops it."),
        Case("a very fast rise", (SHAFT, (4, 70, 28, 98), -60), "The first ceiling on the way stops it."),
        Case("no move", (SHAFT, (4, 90, 28, 118), 0), "With dy = 0, it stays where it is."),
        Case("a tiny move", (SHAFT, (4, 99.75, 28, 127.75), 0.5), "The floor is 0.25 px away."),
        Case("a tiny rise", (SHAFT, (4, 64.25, 28, 92.25), -0.5), "The ceiling is 0.25 px away."),
        Case("a wide box", (["...", "...", ".#."], (12, 30, 84, 58), 10),
             "The tile is under its middle, and under neither of its corners."),
        Case("a huge fall", (SHAFT[2:5], (4, 2, 28, 30), 1000), "One tile must stop it, at any speed."),
    ],
        returns="a number: how far the box really moves",
        without_library=TILE_TOOLS,
        random_case=random_move,
        random_cases=RANDOM_CASES,
        draw=partial(draw_move, (0, 1)),
        mistakes={y_by_its_end: TUNNELS, y_all_or_nothing: STOPS_SHORT},
    ),
    Exercise.of(steps.move_x, [
        Case("a free move", (HALL, (68, 2, 92, 30), 10), "Nothing is in the way, so it moves all of dx."),
        Case("a wall on the right", (HALL, (94, 2, 118, 30), 15), "Its side is at x = 118, the wall at 128."),
        Case("a wall on the left", (HALL, (70, 2, 94, 30), -10), "Its side is at x = 70, the wall at 64."),
        Case("leaving a wall", (HALL, (64, 2, 88, 30), 5), "A wall behind it does not stop it."),
        Case("a move along the floor", (YARD, STANDING, 20), "It only touches the floor."),
        Case("a fast move to the right", (HALL, (94, 2, 118, 30), 102),
             "The first wall on the way stops it."),
        Case("a fast move to the left", (HALL, (70, 2, 94, 30), -60), "The first wall on the way stops it."),
        Case("the edge of the map", (YARD, STANDING, -10), "The map has a wall at x = 0."),
        Case("no move", (HALL, (68, 2, 92, 30), 0), "With dx = 0, it stays where it is."),
        Case("a tiny move", (HALL, (103.75, 2, 127.75, 30), 0.5), "The wall is 0.25 px away."),
        Case("a tiny move left", (HALL, (64.25, 2, 88.25, 30), -0.5), "The wall is 0.25 px away."),
        Case("a tall box", (["...", "..#", "..."], (34, 12, 58, 84), 10),
             "The tile is level with its middle, and with neither of its corners."),
        Case("a huge move", (["..#....."], (4, 2, 28, 30), 1000), "One tile must stop it, at any speed."),
    ],
        returns="a number: how far the box really moves",
        without_library=TILE_TOOLS,
        random_case=random_move,
        random_cases=RANDOM_CASES,
        draw=partial(draw_move, (1, 0)),
        mistakes={x_by_its_end: TUNNELS, x_all_or_nothing: STOPS_SHORT},
    ),
    Exercise.of(steps.apply_gravity, [
        Case("falling from rest", (0, 0.1), "The speed goes from 0 to 80. The distance comes first."),
        Case("a rising player", (-400, 0.1), "y points down, so gravity adds to vy: -400 becomes -320."),
        Case("a short frame", (100, 0.01), "Both the new speed and the distance depend on dt."),
        Case("one frame at 60 Hz", (0, 1 / 60), "Speeds and distances need not be whole numbers."),
        Case("a fall at the limit", (600, 0.1), "It is falling at FALL_LIMIT already, and gets no faster."),
        Case("reaching the limit", (560, 0.1), "Limit the new speed first, and then take the average."),
        Case("shooting upward", (-900, 0.1), "The limit is only for falling."),
    ],
        returns="a pair (dy, new_vy)",
        without_library=MOTION_TOOLS,
        random_case=lambda random: (random.randint(-900, FALL_LIMIT), random_dt(random)),
        agrees=is_exact_at_the_limit,
        random_cases=RANDOM_CASES,
        draw=draw_speeds,
        mistakes={
            at_the_new_speed: "It moves at the new speed, so jumps fall short. Use the average speed.",
            at_the_old_speed: "It moves at the old speed, so jumps go too high. Use the average speed.",
        },
    ),
    Exercise.of(steps.take_off, [
        Case("a jump", (YARD, STANDING, 0, True), "It is on the ground, so it goes up at JUMP_SPEED.",
             {JUMP_SPEED: "Up is negative, as y points down.",
              0: "It does not jump, so perhaps it does not find the ground. Ask `move_y` about a drop "
                 "that is well above EPSILON, such as 1 px."}),
        Case("no key", (YARD, STANDING, 0, False), "Jump is not pressed, so vy stays as it is."),
        Case("falling", (YARD, (4, 10, 28, 38), 100, True), "It is in the air, so vy stays as it is."),
        Case("the top of a jump", (YARD, (4, 10, 28, 38), 0, True), "vy is 0, but it is in the air."),
        Case("the moment before landing", (YARD, (4, 35.9, 28, 63.9), 100, True), "It is still 0.1 px up."),
        Case("a player who has just landed", (YARD, STANDING, 100, True),
             "Its feet are on the floor, and it is not rising."),
        Case("standing on the very edge", (YARD, (62, 36, 86, 64), 0, True), "2 px of floor are enough."),
        Case("standing on the other edge", (["..", "..", ".#"], (10, 36, 34, 64), 0, True),
             "Floor under either foot is enough."),
        Case("a player under a ceiling", (YARD, (4, 0, 28, 28), 0, True), "A ceiling is not the ground."),
        Case("rising past a ledge", (YARD, STANDING, -0.5, True), "It is on its way up, so it cannot jump."),
        Case("a rounding error", (YARD, (4, 36, 28, 64 - ROUNDING), 0, True),
             "The gap under its feet is only a tiny rounding error. Compare it with EPSILON, not with 0."),
    ],
        returns="a number: the new vy",
        without_library=TILE_TOOLS,
        random_case=random_jump,
        random_cases=RANDOM_CASES,
        draw=draw_jump,
        mistakes={
            jumps_anywhere: "It jumps in the air too. Ask `move_y` about the floor.",
            jumps_when_still: "It takes vy = 0 to mean the ground, but vy is 0 at the top of a jump too.",
        },
    ),
    Exercise.of(steps.run_sideways, [
        Case("running at full speed", (200, 1, 10, 0.1),
             "It is at its target speed already, and stays at it."),
        Case("letting go", (200, 0, 10, 0.1), "The target is 0, so this is lesson 10's `coast`."),
        Case("setting off", (0, 1, 10, 0.1), "The gap from the target starts at -200 px/s, and shrinks."),
        Case("starting to run left", (0, -1, 10, 0.1), "The target is -200 px/s."),
        Case("turning around in the air", (200, -1, 4, 0.05), "The gap from the target starts at 400 px/s."),
        Case("a very slow frame", (200, 0, 10, 0.5), "However long the frame, it never slides backward."),
        Case("faster than running", (300, 1, 4, 0.1), "There is no speed limit. The gap just shrinks."),
        Case("nearly still", (0.5, 0, 10, 0.1), "The gap keeps shrinking, but never quite reaches 0."),
    ],
        returns="a pair (dx, new_vx)",
        without_library=MOTION_TOOLS,
        random_case=lambda random: (
            random.randint(-300, 300),
            random.randint(-1, 1),
            random.choice([0.5, 4, 9.75, 25]),
            random_dt(random),
        ),
        random_cases=RANDOM_CASES,
        draw=draw_speeds,
        mistakes={
            runs_at_the_average: "The speed is right. But the average is exact only for a constant force.",
            runs_at_the_new_speed: "The speed is right, but new_vx * dt is too far or too short.",
        },
    ),
    Exercise.of(steps.touch_triggers, [
        Case("one coin", (PURSE, (36, 2, 60, 30)),
             "A cell is (column, row), but its tile is rows[row][column]."),
        Case("an empty place", (PURSE, (68, 34, 92, 62)), "There is no coin and no goal here."),
        Case("two coins", (PURSE, (20, 2, 44, 30)), "The box overlaps both."),
        Case("the goal", (PURSE, (80, 2, 104, 30)), "Any overlap with the G counts."),
        Case("the goal and a coin", (PURSE, (100, 20, 124, 48)), "It overlaps the G, and the cell under it."),
        Case("a box that only touches", (PURSE, (72, 2, 96, 30)), "Touching is not overlapping."),
        Case("a box off the left edge", (PURSE, (-10, 34, 14, 62)),
             "An index of -1 reads the far end of a row."),
        Case("a box off the top", (PURSE, (100, -30, 124, -2)), "An index of -1 reads the last row."),
        Case("a box down the pit", (PURSE, (36, 90, 60, 118)), "Row 3 is off the map, so skip it."),
    ],
        returns="a pair: a set of cells (column, row), and True or False",
        without_library=(*TILE_TOOLS, "coins_touched"),
        random_case=random_visit,
        random_cases=RANDOM_CASES,
        draw=draw_triggers,
    ),
]
# fmt: on

UNWRITTEN: list[Function] = [
    no_cells,
    nothing_is_solid,
    no_floors,
    no_walls,
    no_gravity,
    no_jump,
    fixed_steps,
    no_triggers,
]


def play_a_moment(rules: Any) -> None:
    game = rules.new_game(rows := rules.LEVEL.split())
    for frame in range(200):  # enough for a jump to land
        game = rules.next_frame(rows, game, 1, frame % 60 == 30, 1 / 60)


BLUEPRINT = Blueprint(
    "My platformer",
    EXERCISES,
    {step.name: stand_in for step, stand_in in zip(EXERCISES, UNWRITTEN, strict=True)},
    figure,
    steps.LEVEL,
    read_level=read_level,
    play=play_a_moment,
)
