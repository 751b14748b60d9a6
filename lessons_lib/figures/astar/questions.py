"""Lesson 11's quiz question: the order in which A* expands cells."""

from random import Random

from lessons_lib.explorer import Pen
from lessons_lib.figures.shared.question import Question, Table, some_cells
from lessons_lib.figures.shared.searching import draw_ends, draw_route
from lessons_lib.figures.shared.words import num, nums
from lessons_lib.levels.level import EMPTY, MUD_COST, Level
from lessons_lib.search import grid_steps, manhattan

WIDTH, HEIGHT = 5, 4
MOST_STEPS = 9


def question(rng: Random) -> Question | None:
    start, goal = some_cells(rng, WIDTH, HEIGHT, 2)
    rows = tuple("".join(rng.choices(".#~", (13, 4, 3), k=WIDTH)) for _ in range(HEIGHT))
    level = Level(rows).painted({start: EMPTY, goal: EMPTY})
    if manhattan(start, goal) < 3:
        return None
    steps = list(grid_steps(level, start, goal))
    path = steps[-1].path
    meets_mud = any(level.cost[entry.node[::-1]] > 1 for step in steps for entry in step.opened)
    if not (path and meets_mud and max(len(path), 6) < len(steps) <= MOST_STEPS):  # it must try a wrong way
        return None
    opened = [entry.node for step in steps for entry in step.opened]
    if len(set(opened)) < len(opened):  # with a cell opened twice, "found first" would have two meanings
        return None
    table = [
        [
            str(number),
            nums(step.current.node),
            "; ".join(
                f"{nums(it.node)}: {num(it.g)} + {num(it.h)} = {num(it.g + it.h)}" for it in step.opened
            )
            or ("the goal: stop" if step.path else "nothing"),
        ]
        for number, step in enumerate(steps, 1)
    ]
    expanded = [step.current.node for step in steps]

    def draw_given(pen: Pen) -> None:
        pen.view_level(level)
        pen.level(level)
        draw_ends(pen, start, goal)

    def draw_answer(pen: Pen) -> None:
        pen.cells(expanded, "closed")
        draw_route(pen, path)
        pen.write_all([(x + 0.2, y + 0.22) for x, y in expanded], [row[0] for row in table], size=14)

    return Question(
        f"Run A* from {nums(start)} until it expands the goal, {nums(goal)}. A move costs 1, or "
        f"{num(MUD_COST)} into mud, and h is the Manhattan distance. Open new neighbours in the order right, "
        "down, left, up. Expand the lowest f; in a tie, the lowest h; then the cell found first.",
        (level, start, goal),
        draw_given,
        draw_answer,
        Table(["Step", "Expands", "Opens, with g + h = f"], table),
        {
            "The number of cells expanded (with start and goal), and the path's cost": nums(
                (len(steps), steps[-1].current.g)
            )
        },
        [
            f"As (column, row), the path is {', '.join(map(nums, path))}. "
            f"It costs {num(steps[-1].current.g)}.",
            f"A* expands {len(steps)} cells, and the picture numbers them in order.",
        ],
    )
