"""Lesson 23's quiz question: a flow field for three agents."""

import math
from random import Random

from lessons_lib.explorer import Pen
from lessons_lib.explorer.theme import PAPER
from lessons_lib.figures.shared.question import NOT_ASKED, Question, Table, some_cells, some_level
from lessons_lib.figures.shared.words import num, nums
from lessons_lib.levels.level import EMPTY, MUD, MUD_COST
from lessons_lib.search import flow_field, manhattan

WIDTH, HEIGHT = 5, 3


def question(rng: Random) -> Question | None:
    goal, *agents = some_cells(rng, WIDTH, HEIGHT, 4)
    if min(manhattan(goal, agent) for agent in agents) < 2:
        return None
    tiles = dict(zip((goal, *agents), (EMPTY, *rng.sample((EMPTY, EMPTY, MUD), 3)), strict=True))
    level = some_level(rng, WIDTH, HEIGHT, ".....~~#").painted(tiles)
    field = flow_field(level, goal)
    costs = {(x, y): field.cost[y, x] for y in range(HEIGHT) for x in range(WIDTH) if not level.solid[y, x]}
    if math.inf in costs.values() or sum(costs[it] > manhattan(goal, it) for it in agents) < 2:
        return None
    steps = [
        "Work outward from the goal, cheapest cell first. An agent pays for the cell that it steps into."
    ]
    for name, agent in zip("ABC", agents, strict=True):
        near = field.next_cell(agent) or goal
        steps.append(
            f"{name} pays {num(costs[agent] - costs[near])} to step into {nums(near)}, which has "
            f"{num(costs[near])} still to go." + " Leaving mud costs nothing extra." * (tiles[agent] == MUD)
        )

    def draw_given(pen: Pen) -> None:
        pen.view_level(level)
        pen.level(level)
        pen.dot((goal[0] + 0.5, goal[1] + 0.5), "right", "star", 10, key="goal")
        pen.dots(centers := [(x + 0.5, y + 0.5) for x, y in agents], "mover", size=11, color=PAPER)
        pen.dots(centers, "mover", size=11, fill=0.2, width=1.5)
        pen.write_all(centers, "ABC", size=13)

    def draw_answer(pen: Pen) -> None:
        pen.write_all([(x + 0.2, y + 0.18) for x, y in costs], map(num, costs.values()), size=13)

    return Question(
        f"Make the flow field for the goal at {nums(goal)}, as (column, row). Agents step up, down, left or "
        f"right. A step costs 1, but a step into mud costs {num(MUD_COST)}. Agents A, B and C stand at "
        f"{nums(agents[0])}, {nums(agents[1])} and {nums(agents[2])}.",
        (level, goal, *agents),
        draw_given,
        draw_answer,
        Table(
            ["Cost to the goal", *(f"Column {x}" for x in range(WIDTH))],
            [
                [f"Row {y}", *(num(costs[x, y]) if (x, y) in costs else NOT_ASKED for x in range(WIDTH))]
                for y in range(HEIGHT)
            ],
        ),
        {"The field's costs under A, B and C": nums(costs[it] for it in agents)},
        steps,
    )
