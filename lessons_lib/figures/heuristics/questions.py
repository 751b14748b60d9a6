"""Lesson 12's quiz question: two guesses, and the true cost."""

from itertools import pairwise
from random import Random

from lessons_lib.explorer import Pen
from lessons_lib.figures.shared.question import Question, Table, some_cells, some_level
from lessons_lib.figures.shared.searching import draw_ends, draw_route
from lessons_lib.figures.shared.words import count, num, nums
from lessons_lib.levels.level import EMPTY
from lessons_lib.search import manhattan, plain_a_star

WIDTH, HEIGHT = 8, 6
DIAGONAL = 1.4  # for √2, so that the sums are easy on paper


def question(rng: Random) -> Question | None:
    start, goal = some_cells(rng, WIDTH, HEIGHT, 2)
    across, down = abs(start[0] - goal[0]), abs(start[1] - goal[1])
    short, long = sorted((across, down))
    if short < 2 or long < 4:
        return None
    level = some_level(rng, WIDTH, HEIGHT, "......#").painted({start: EMPTY, goal: EMPTY})
    path = plain_a_star(level, start, goal, diagonal=True) or ()
    lengths = [manhattan(*move) for move in pairwise(path)]
    straight, diagonal, guess = lengths.count(1), lengths.count(2), manhattan(start, goal)
    cost, octile = straight + DIAGONAL * diagonal, long - short + DIAGONAL * short
    if not diagonal or not octile < cost < guess + 3:  # the walls must matter, but not make a maze
        return None

    def draw_given(pen: Pen) -> None:
        pen.view_level(level)
        pen.level(level)
        draw_ends(pen, start, goal)

    def draw_answer(pen: Pen) -> None:
        draw_route(pen, path)

    return Question(
        f"A* must go from {nums(start)} to {nums(goal)}, as (column, row). A straight step costs 1. Count a "
        f"diagonal step as {DIAGONAL}, and do not let it cut a wall's corner. Compare two guesses at the "
        "start with the true cost of the cheapest path.",
        (level, start, goal),
        draw_given,
        draw_answer,
        Table(
            [f"From {nums(start)} to {nums(goal)}", "Straight steps", "Diagonal steps"],
            [
                ["Manhattan", num(guess), "0"],
                ["Octile", str(long - short), str(short)],
                ["The cheapest path", str(straight), str(diagonal)],
            ],
        ),
        {"The Manhattan guess, the octile guess and the true cost": nums((guess, octile, cost))},
        [
            f"Manhattan ignores the walls, and forbids diagonals: {across} + {down} = {num(guess)}.",
            f"Octile ignores only the walls: {long - short} + {short} × {DIAGONAL} = {num(octile)}.",
            f"The cheapest path has {count(diagonal, 'diagonal step')}: "
            f"{straight} + {diagonal} × {DIAGONAL} = {num(cost)}.",
            "Octile is never too high, so it is admissible. With diagonal steps, Manhattan can be too high"
            + (", as it is here." if guess > cost else ", though here it is not."),
        ],
    )
