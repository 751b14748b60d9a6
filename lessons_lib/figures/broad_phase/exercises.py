"""Lesson 15's exercises."""

import itertools
import math
from collections.abc import Iterable
from random import Random

from lessons_lib.collision import Box, UniformGrid, Vec
from lessons_lib.collision.uniform_grid import GridCell
from lessons_lib.exercises.exercise import Case, Exercise
from lessons_lib.explorer import Pen
from lessons_lib.figures.broad_phase import cells_crossed, walking
from lessons_lib.figures.broad_phase.scenery import draw_cells, draw_grid
from lessons_lib.figures.shared.failing_cases import RIGHT, YOURS, draw_both, say_both, view_around
from lessons_lib.figures.shared.sampling import random_box, random_point
from lessons_lib.figures.shared.words import count, num

Pairs = set[tuple[int, int]]
ROOT = Box(0, 0, 64, 64)


def pairs_to_test(boxes: list[Box], size: int) -> Pairs:
    grid = UniformGrid(boxes, size)
    return {(i, j) for i, j in itertools.combinations(range(len(boxes)), 2) if j in grid.near(boxes[i])}


def random_crowd(random: Random) -> tuple[list[Box], int]:
    """The largest boxes cover several cells, and never so many that the library's grid sets them aside."""
    largest = random.choice([6, 10, 40])
    return [random_box(random, 30, largest) for _ in range(random.randint(1, 14))], random.randint(5, 25)


def draw_pairs(pen: Pen, yours: Pairs, right: Pairs, boxes: list[Box], size: int) -> None:
    view_around(pen, *boxes)
    draw_grid(pen, size)
    pen.boxes(boxes)
    for number, box in enumerate(boxes):
        pen.label(box.corners[0], str(number), side="below right", gap=3, bold=True)

    def join(pairs: Pairs, role: str, key: str) -> None:
        known = [pair for pair in pairs if set(pair) <= set(range(len(boxes)))]
        pen.lines([(boxes[int(i)].center, boxes[int(j)].center) for i, j in known], role, key=key)

    draw_both(yours, right, join)
    say_both(pen, count(len(yours), "pair"), count(len(right), "pair"))


def leaf_depth(spot: Vec, points: list[Vec], capacity: int) -> int:
    for depth in itertools.count():
        size = ROOT.width / 2**depth
        inside = [p for p in points if (p.x // size, p.y // size) == (spot.x // size, spot.y // size)]
        if len(inside) <= capacity or len(set(inside)) == 1:
            break
    return depth


def random_points(random: Random) -> tuple[Vec, list[Vec], int]:
    spread = random.choice([1, 4, 16, 64])
    corner = Vec(random.randrange(0, 64, spread), random.randrange(0, 64, spread))
    spots = [corner + Vec(random.randrange(8), random.randrange(8)) * spread / 8 for _ in range(4)]
    return spots[0], random.choices(spots, k=random.randint(1, 12)), random.randint(1, 5)


def draw_depth(pen: Pen, yours: float, right: int, spot: Vec, points: list[Vec], capacity: int) -> None:
    view_around(pen, ROOT)
    pen.box(ROOT, "ink")

    def leaf(depth: float, role: str, key: str) -> None:
        size = ROOT.width / 2 ** min(max(depth, 0), 6)
        draw_cells(pen, [(int(spot.x // size), int(spot.y // size))], size, role, key)

    draw_both(yours, right, leaf)
    pen.dots(points, "brick", size=3)
    for point in sorted(set(points)):
        pen.label(point, count(points.count(point), "point"), side="right")
    say_both(pen, f"depth {num(yours)}", f"depth {right}")


def cells_on_ray(start: Vec, end: Vec, size: int) -> list[GridCell]:
    return cells_crossed(start, end, size)


def _rounded_toward_zero(start: Vec, end: Vec, size: int) -> list[GridCell]:
    return [(x + (x < 0), y + (y < 0)) for x, y in cells_crossed(start, end, size)]


def random_ray(random: Random) -> tuple[Vec, Vec, int]:
    """Never with an end on a border. Never through a corner, where rounding would decide."""
    size = random.choice([4, 7, 10, 16, 32])
    while True:
        start, end = (random_point(random, 4 * size) + (0.5, 0.5) for _ in range(2))
        if all(math.dist(*pair) == 1 for pair in itertools.pairwise(cells_crossed(start, end, size))):
            return start, end, size


def draw_walk(
    pen: Pen, yours: Iterable[GridCell], right: list[GridCell], start: Vec, end: Vec, size: int
) -> None:
    view_around(pen, start, end, margin=1.5 * size)
    draw_grid(pen, size)
    draw_cells(pen, right, size, "right", RIGHT)
    draw_cells(pen, yours := list(yours), size, "wrong", YOURS)
    pen.write_all([(Vec(*cell) + (0.2, 0.2)) * size for cell in yours], map(str, range(1, len(yours) + 1)))
    pen.arrow(start, end)
    say_both(pen, count(len(yours), "cell"), count(len(right), "cell"))


STACK = [Vec(21, 43)] * 5
AT_A_CORNER = "Two borders are crossed at the same time, which leads into only one new cell."
FOR_A_MOMENT = (
    "The ray is in cell (1, 0) only for a moment. Small steps can skip such a moment, but the times at which "
    "it crosses each border cannot."
)

# fmt: off
EXERCISES = [
    Exercise.of(pairs_to_test, [
        Case("two in one cell, and one far away", ([Box(1, 1, 4, 4), Box(5, 5, 8, 8), Box(31, 1, 34, 4)], 10),
             "Boxes 0 and 1 share a cell, and whether they overlap is the narrow phase's job. A pair is "
             "two different boxes, with the smaller index first."),
        Case("three in one cell", ([Box(1, 1, 3, 3), Box(6, 1, 8, 3), Box(3, 6, 5, 8)], 10),
             "Three boxes make three pairs: each goes with every later one, not only with the next."),
        Case("two that share two cells", ([Box(6, 1, 14, 4), Box(7, 5, 16, 8)], 10),
             "They meet in two cells, but need only one test."),
        Case("just touching a border", ([Box(5, 1, 10, 4), Box(15, 1, 18, 4)], 10),
             "Box 0 ends at x = 10, so `build_grid` stores it in column 1 too."),
        Case("larger cells", ([Box(1, 1, 4, 4), Box(17, 17, 22, 22), Box(-4, 1, -1, 4)], 25),
             "These cells are 25 px wide. Boxes 0 and 1 are in cell (0, 0), and box 2 is in (-1, 0)."),
        Case("a large box", ([Box(1, 1, 29, 29), Box(13, 13, 17, 17)], 10),
             "Box 0 is in nine cells: those in the middle count as well as those of its corners."),
        Case("nine boxes", ([Box(x, 1, x + 3, 4) for x in (1, 11, 21, 31, 41, 51, 61, 71, 15)], 10),
             "Only boxes 1 and 8 share a cell. Put the smaller index first: a set keeps no order."),
    ],
        returns="a set of pairs (i, j)",
        random_case=random_crowd,
        draw=draw_pairs,
    ),
    Exercise.of(leaf_depth, [
        Case("five on one spot", (STACK[0], STACK, 4),
             "No split can separate these points, so the first square should not split at all."),
        Case("five on one spot, and one far away", (STACK[0], [*STACK, Vec(50, 10)], 4),
             "Each of the five still counts, so six points are too many. One split leaves only the five "
             "that are on one spot."),
        Case("exactly full", (Vec(5, 5), [Vec(5, 5), Vec(20, 9)], 2),
             "A square splits only when it holds more than its capacity."),
        Case("close, but not the same", (Vec(4, 4), [Vec(4, 4), Vec(5, 4)], 1),
             "These two can be separated, though it takes a square 1 px wide."),
        Case("a tiny distance apart", (Vec(4, 20), [Vec(4, 20), Vec(4, 20 + 1 / 64)], 1),
             "These two are 1/64 px apart. There is no depth limit, so they are separated in the end."),
        Case("a spot that is somewhere else", (Vec(5, 5), STACK, 4),
             "`spot` is not one of the points. They are still all on one spot, so nothing splits."),
    ],
        returns="a whole number",
        random_case=random_points,
        draw=draw_depth,
    ),
    Exercise.of(cells_on_ray, [
        Case("down a slope", (Vec(5, 3), Vec(35, 19), 10),
             "Each border that the ray crosses, across or down, leads into one new cell."),
        Case("backward", (Vec(25, 5), Vec(5, 5), 10), "List the cells in the order that the ray meets them."),
        Case("left of zero", (Vec(-15, 5), Vec(5, 5), 10),
             "x = −5 is in column −1, and x = −15 is in column −2."),
        Case("exactly through a corner", (Vec(5, 5), Vec(15, 15), 10), AT_A_CORNER),
        Case("up through a corner", (Vec(5, 15), Vec(15, 5), 10),
             "The corner (10, 10) rounds down to cell (1, 1), but the ray only touches that cell."),
        Case("back through a corner", (Vec(15, 15), Vec(5, 5), 10), AT_A_CORNER),
        Case("down and left through a corner", (Vec(15, 5), Vec(5, 15), 10), AT_A_CORNER),
        Case("just inside a cell's corner", (Vec(1, 1), Vec(19, 18.9), 10), FOR_A_MOMENT),
        Case("barely inside a cell's corner", (Vec(1, 1), Vec(18, 17.9999), 10), FOR_A_MOMENT),
        Case("standing still", (Vec(5, 5), Vec(5, 5), 10), "With no motion, it is in one cell."),
        Case("straight up, in odd cells", (Vec(3.5, 17.5), Vec(3.5, 0.5), 7),
             "These cells are 7 px wide, and x never changes."),
    ],
        returns="a list of cells (column, row)",
        random_case=random_ray,
        mistakes={
            _rounded_toward_zero: (
                "x = −5 is in column −1. `int` rounds toward zero: use `//` or `math.floor`."
            )
        },
        draw=draw_walk,
        reward=walking,
    ),
]
# fmt: on
