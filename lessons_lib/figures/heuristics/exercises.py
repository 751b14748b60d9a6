"""Lesson 12's exercises."""

from random import Random

import numpy as np

from lessons_lib.exercises.exercise import Case, Exercise, Function
from lessons_lib.explorer import Explorer, Pen
from lessons_lib.figures.heuristics import diagonal_moves, portal_race
from lessons_lib.figures.shared.failing_cases import BESIDE_THE_VERDICTS, say_both_beside
from lessons_lib.figures.shared.sampling import random_level
from lessons_lib.figures.shared.searching import draw_ends, draw_route
from lessons_lib.figures.shared.words import num
from lessons_lib.levels import Cell, Level
from lessons_lib.search import Solution, best_first, cut_corners_shortcut, grid_neighbours, solve

FIELD = Level(("." * 10,) * 5)


def _random_cells(random: Random, count: int) -> tuple[Cell, ...]:
    return tuple(random.sample([(x, y) for x in range(FIELD.width) for y in range(FIELD.height)], count))


def _draw_trip(pen: Pen, yours: float, trip: Solution[Cell]) -> None:
    draw_route(pen, trip.path, "right", "a cheapest way")
    draw_ends(pen, trip.path[0], trip.path[-1])
    say_both_beside(pen, num(yours), num(trip.cost))


def _king_trip(cell: Cell, goal: Cell) -> Solution[Cell]:
    moves = grid_neighbours(FIELD, diagonal=True)
    trip = solve(best_first(cell, goal.__eq__, lambda at: [(near, 1.0) for near, _ in moves(at)]))
    assert trip, "every cell of an empty field can be reached"
    return trip


def king_distance(cell: Cell, goal: Cell) -> float:
    return _king_trip(cell, goal).cost


def draw_king(pen: Pen, yours: float, right: float, cell: Cell, goal: Cell) -> None:
    pen.view_level(FIELD, at=BESIDE_THE_VERDICTS)
    _draw_trip(pen, yours, _king_trip(cell, goal))


def can_step(level: Level, cell: Cell, near: Cell) -> bool:
    return near in dict(grid_neighbours(level, diagonal=True)(cell))


def random_step(random: Random) -> tuple[Level, Cell, Cell]:
    level = random_level(random, 4, 3, "...##~$")
    x, y = cell = level.start or (0, 0)
    around = [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
    return level, cell, random.choice([near for near in around if level.contains(near)])


def draw_step(pen: Pen, yours: bool, right: bool, level: Level, cell: Cell, near: Cell) -> None:
    pen.view_level(level, at=BESIDE_THE_VERDICTS)
    pen.level(level)
    start, end = np.add(cell, 0.5), np.add(near, 0.5)
    pen.capsule(start, end, 0.3, fill=0.35, key="a body on its way")
    pen.arrow(start, end, key="the step")
    say_both_beside(pen, *("allowed" if answer else "not allowed" for answer in (yours, right)))


def moves_with(can_step: Function) -> Explorer:
    def moves(level: Level, cell: Cell) -> list[tuple[Cell, float]]:
        return [
            (near, cost) for near, cost in cut_corners_shortcut(level)(cell) if can_step(level, cell, near)
        ]

    return diagonal_moves(moves)


def _portal_trip(cell: Cell, goal: Cell, a: Cell, b: Cell) -> Solution[Cell]:
    walk, hops = grid_neighbours(FIELD), {a: [(b, 1.0)], b: [(a, 1.0)]}
    trip = solve(best_first(cell, goal.__eq__, lambda at: [*walk(at), *hops.get(at, [])]))
    assert trip, "every cell of an empty field can be reached"
    return trip


def portal_guess(cell: Cell, goal: Cell, a: Cell, b: Cell) -> float:
    return _portal_trip(cell, goal, a, b).cost


def draw_portals(pen: Pen, yours: float, right: float, cell: Cell, goal: Cell, a: Cell, b: Cell) -> None:
    pen.view_level(FIELD, at=BESIDE_THE_VERDICTS)
    for name, portal in ("a", a), ("b", b):
        pen.dot(np.add(portal, 0.5), "ink", "diamond", 7, key="portal")
        pen.label(np.add(portal, 0.5), name, gap=11)
    _draw_trip(pen, yours, _portal_trip(cell, goal, a, b))


# fmt: off
EXERCISES = [
    Exercise.of(king_distance, [
        Case("5 columns and 2 rows", ((1, 1), (6, 3)),
             "Count the moves in the drawing. A diagonal move crosses a column and a row at once.",
             {7: "That is Manhattan distance. It is too high here, as one diagonal move does the work of "
                 "two.",
              2: "The diagonal moves use up the rows, but there are still columns to go.",
              3 + 2 * 2**0.5: "That is octile distance. Here a diagonal move costs 1, not √2."}),
        Case("more rows than columns", ((2, 0), (3, 4)), "Either the columns or the rows may be the larger."),
        Case("up and to the left", ((8, 4), (2, 1)),
             "The goal is 6 columns to the left and 3 rows up. A distance is never negative."),
        Case("mostly up", ((2, 4), (3, 0)), "The goal is 4 rows up. Count the rows as positive too."),
        Case("along a diagonal", ((0, 0), (4, 4)), "The moves cost 4, less than the straight line."),
        Case("already there", ((3, 2), (3, 2)), "The cell is the goal, so it takes no moves."),
    ],
        returns="a number of moves",
        random_case=lambda random: _random_cells(random, 2),
        random_cases=100,
        draw=draw_king,
    ),
    Exercise.of(can_step, [
        Case("past one corner", (Level((".#", "..")), (0, 0), (1, 1)),
             "A body has a width, and this step takes it through the wall's corner. How many walls does it "
             "take to block it?"),
        Case("past the other corner", (Level(("..", "#.")), (0, 0), (1, 1)),
             "A diagonal step passes between two cells. Both must be free."),
        Case("into a wall", (Level(("..", ".#")), (0, 0), (1, 1)),
             "The cell that it ends in must be free, too."),
        Case("straight along a wall", (Level(("..", "##")), (0, 0), (1, 0)),
             "A wall beside a straight step is not in its way."),
        Case("past a corner, farther along", (Level(("....", "..#.")), (2, 0), (3, 1)),
             "This step passes between (3, 0) and (2, 1). A cell is (column, row)."),
        Case("up and to the right", (Level(("#.", "..")), (0, 1), (1, 0)),
             "The rule is the same on all four diagonals. This step passes between (0, 0) and (1, 1)."),
        Case("through mud", (Level((".~", "~~")), (0, 0), (1, 1)),
             "Mud is slow, but only a wall blocks a step."),
    ],
        returns="True or False",
        without=["moves"],
        random_case=random_step,
        draw=draw_step,
        reward=moves_with,
    ),
    Exercise.of(portal_guess, [
        Case("in at a, out at b", ((0, 0), (9, 4), (1, 1), (8, 3)),
             "Add up three legs: the walk to a portal, the hop, and the walk from the other portal.",
             {13: "That is the walk with no portal. It is higher than the true cost, so it is not "
                  "admissible.",
              4: "The hop itself costs 1."}),
        Case("in at b, out at a", ((9, 4), (0, 0), (1, 1), (8, 3)), "The portals work in both directions."),
        Case("quicker to walk", ((4, 0), (6, 0), (1, 1), (8, 3)),
             "Nobody has to use the portals. Walking is a third choice."),
        Case("a portal that leads away", ((2, 1), (5, 0), (1, 1), (8, 3)),
             "A portal is nearer than the goal, but it does not help. Compare the cost of each whole trip."),
        Case("from portal to portal", ((1, 1), (8, 3), (1, 1), (8, 3)), "There is no walking, only the hop."),
        Case("already there", ((1, 1), (1, 1), (1, 1), (8, 3)), "The cell is the goal, so it costs 0."),
    ],
        returns="a number, the cost",
        random_case=lambda random: _random_cells(random, 4),
        random_cases=100,
        draw=draw_portals,
        reward=portal_race,
    ),
]
# fmt: on
