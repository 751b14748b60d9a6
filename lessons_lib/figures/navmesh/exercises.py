"""Lesson 16's exercises."""

from collections.abc import Iterable
from itertools import accumulate, groupby, pairwise
from random import Random

import numpy as np

from lessons_lib.collision import Box, Vec
from lessons_lib.exercises.exercise import Case, Exercise
from lessons_lib.explorer import Pen
from lessons_lib.figures.navmesh import covers_each_free_tile_once, zigzag
from lessons_lib.figures.shared.failing_cases import (
    BESIDE_THE_VERDICTS,
    draw_both,
    say_both,
    say_both_beside,
    view_around,
)
from lessons_lib.figures.shared.sampling import random_level, random_point
from lessons_lib.figures.shared.words import count, nums
from lessons_lib.levels import Level, parse_level
from lessons_lib.search.regions import shared_edges

Rectangle = tuple[int, int, int, int]


def point_along(path: list[Vec], distance: float) -> Vec:
    reached = [0.0, *accumulate((after - before).length for before, after in pairwise(path))]
    return Vec(*(float(np.interp(distance, reached, axis)) for axis in zip(*path, strict=True)))


def random_walk(random: Random) -> tuple[list[Vec], float]:
    reach = random.choice([1, 8, 40])
    points = [point for point, _ in groupby(random_point(random, reach) for _ in range(random.randint(2, 9)))]
    return points, random.randint(0, 60 * reach) / 10


def draw_point(pen: Pen, yours: Vec, right: Vec, path: list[Vec], distance: float) -> None:
    view_around(pen, *path, margin=3)
    pen.path(path, "route", key="path")
    pen.label(path[0], "start", "motion")
    draw_both(yours, right, lambda point, role, key: pen.dot(point, role, "diamond", 6, key=key))
    say_both(pen, nums(yours), nums(right))


def shared_portal(a: Box, b: Box) -> Box | None:
    return next((edge for _, _, edge in shared_edges([a, b])), None)


def random_neighbours(random: Random) -> tuple[Box, Box]:
    """Two rectangles that share a side, a part of one, a corner or nothing."""
    a, b = (Box(0, 0, random.randint(1, 4), random.randint(1, 4)) for _ in range(2))
    gap, slide = random.choice([0, 0, 0, 1]), random.randint(-4, 4)
    beside = [
        (a.right + gap, slide),
        (-b.right - gap, slide),
        (slide, a.bottom + gap),
        (slide, -b.bottom - gap),
    ]
    corner = random_point(random, 6)
    return a.moved(corner), b.moved(corner + random.choice(beside))


def draw_portal(pen: Pen, yours: Box | None, right: Box | None, a: Box, b: Box) -> None:
    corners = np.array([*a.corners, *b.corners])
    pen.view((*(corners.min(axis=0) - 1), *(corners.max(axis=0) + 1)), x="x (tiles)", y="y (tiles)")
    pen.boxes([a, b], "closed", width=1, key="region")

    def edge(sides: Iterable[float], role: str, key: str) -> None:
        pen.path(ends := np.reshape(tuple(sides), (2, 2)), role, width=4, key=key)
        pen.dots(ends, role, size=6)

    draw_both(yours, right, edge)
    say_both(pen, *(nums(answer) if answer else "no portal" for answer in (yours, right)))


def merge_tiles(level: Level) -> list[Rectangle]:
    rows_of: dict[tuple[int, int], list[int]] = {}
    for row, walls in enumerate(level.solid):
        for left, right in np.flatnonzero(np.diff(walls, prepend=True, append=True)).reshape(-1, 2).tolist():
            rows_of.setdefault((left, right), []).append(row)
    rectangles = []
    for (left, right), rows in rows_of.items():
        for _, group in groupby(enumerate(rows), lambda numbered: numbered[1] - numbered[0]):
            stack = [row for _, row in group]
            rectangles.append((left, stack[0], right, stack[-1] + 1))
    return rectangles


def random_room(random: Random) -> tuple[Level]:
    tiles = random.choice([".#", "...~#", "..........~#"])
    return (random_level(random, random.randint(2, 12), random.randint(1, 9), tiles),)


def covers_as_well(yours: list[Rectangle], right: list[Rectangle], level: Level) -> bool:
    return len(yours) <= len(right) and covers_each_free_tile_once(yours, level)


def draw_cover(pen: Pen, yours: list[Rectangle], right: list[Rectangle], level: Level) -> None:
    pen.view_level(level, at=BESIDE_THE_VERDICTS)
    pen.level(level)
    inset = np.array([0.06, 0.06, -0.06, -0.06])
    draw_both(
        yours,
        right,
        lambda boxes, role, key: pen.boxes(
            np.reshape(boxes, (-1, 4)) + inset * (2 if role == "wrong" else 1), role, key=key
        ),
    )
    say_both_beside(pen, count(len(yours), "region"), count(len(right), "region"))


BENT, ROOM = [Vec(0, 0), Vec(3, 4), Vec(9, 4)], Box(0, 0, 2, 2)

# fmt: off
EXERCISES = [
    Exercise.of(point_along, [
        Case("on the first leg", (BENT, 2.5), "This leg is 5 long, so 2.5 is half of the way along it."),
        Case("round the bend", (BENT, 7), "The first leg uses 5 of the 7, which leaves 2 for the second."),
        Case("not yet moved", (BENT, 0), "With no distance, the agent is at the start."),
        Case("exactly at the bend", (BENT, 5), "The first leg is exactly 5 long."),
        Case("a short leg", ([Vec(1, 2), Vec(1, 2.5)], 0.125),
             "This leg is 0.5 long, so 0.125 is a quarter of it."),
        Case("past the goal", (BENT, 20),
             "The distance is longer than the whole path, so the agent stops at the goal."),
        Case("already there", ([Vec(2, 2)], 1), "A path of one point has no legs: stay on that point."),
        Case("there and back", ([Vec(0, 0), Vec(4, 0), Vec(0, 0)], 5),
             "A path may visit the same point twice. After 4 out, the agent has come 1 back."),
    ],
        returns="a point (x, y)",
        random_case=random_walk,
        draw=draw_point,
    ),
    Exercise.of(shared_portal, [
        Case("only a corner", (ROOM, Box(2, 2, 4, 4)),
             "These two meet at a single point, and nobody fits through that."),
        Case("side by side", (ROOM, Box(2, 1, 4, 3)),
             "A real portal is flat: here its left equals its right. It needs length one way only."),
        Case("one above the other", (ROOM, Box(1, 2, 3, 4)), "A portal may also be horizontal."),
        Case("b on the left", (ROOM, Box(-2, 1, 0, 3)), "The two regions may come in either order."),
        Case("b on top", (ROOM, Box(1, -2, 3, 0)), "The two regions may come in either order."),
        Case("a narrow horizontal portal", (ROOM, Box(1.75, 2, 3, 4)),
             "These share only 0.25 of a side, but any length will do."),
        Case("a narrow portal", (ROOM, Box(2, 1.75, 4, 3)),
             "These share only 0.25 of a side, but any length will do."),
        Case("apart", (ROOM, Box(3, 0, 5, 2)), "There is a gap between these two."),
    ],
        returns="a Box, or None",
        random_case=random_neighbours,
        draw=draw_portal,
    ),
    Exercise.of(merge_tiles, [
        Case("one row", (parse_level("..#..."),),
             "A run ends at a wall, or at the end of the row. Measure in tiles: tile 5's right side is at "
             "x = 6."),
        Case("one room", (parse_level("...\n...\n..."),), "Equal runs in rows that touch are one region."),
        Case("a wall between two floors", (parse_level("...\n###\n..."),),
             "These two runs are equal, but their rows do not touch, so they are two regions."),
        Case("a pillar", (parse_level("...\n.#.\n.#."),),
             "Three regions can cover every free tile once, and no wall."),
        Case("a start and a goal", (parse_level("P..G"),), "Every tile but `#` is free, P and G too."),
        Case("mud", (parse_level(".~~."),), "Every tile but `#` is free, and so is mud."),
    ],
        returns="a list of boxes (left, top, right, bottom)",
        random_case=random_room,
        agrees=covers_as_well,
        draw=draw_cover,
        reward=zigzag,
    ),
]
# fmt: on
