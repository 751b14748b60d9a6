"""Lesson 23's exercises."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

import numpy as np

from lessons_lib.exercises.answers import close
from lessons_lib.exercises.exercise import Case, Exercise, Function, Review
from lessons_lib.explorer import Pen
from lessons_lib.figures.crowds import costs_of, draw_arrows, draw_costs, draw_goal
from lessons_lib.figures.shared.failing_cases import BESIDE_THE_VERDICTS, draw_both, say_both_beside
from lessons_lib.figures.shared.sampling import random_level
from lessons_lib.figures.shared.words import count, nums
from lessons_lib.levels import Cell, Level
from lessons_lib.search import flow_field, grid_neighbours

Arrows = Mapping[Cell, Cell]
Costs = Mapping[Cell, float]


def follow_arrows(towards: Arrows, start: Cell, goal: Cell) -> list[Cell] | None:
    route = [start]
    while route[-1] in towards:
        route.append(towards[route[-1]])
    return route if route[-1] == goal else None


def follow_backwards(towards: Arrows, start: Cell, goal: Cell) -> list[Cell] | None:
    route = follow_arrows(towards, start, goal)
    return route and route[::-1]


def random_town(random: Random) -> Level:
    tiles = random.choice([".......##~", ".....#~~", "..~~"])
    return random_level(random, random.randint(2, 8), random.randint(1, 6), tiles)


def arrows_of(*rows: str) -> tuple[Arrows, Cell, Cell]:
    """With no P, the agent starts on the goal."""
    (goal,) = Level(rows).cells("G")
    field = flow_field(level := Level(rows), goal)
    towards = {cell: onward for cell in costs_of(level, goal) if (onward := field.next_cell(cell))}
    return towards, level.start or goal, goal


def draw_routes(pen: Pen, yours: Any, right: Any, towards: Arrows, start: Cell, goal: Cell) -> None:
    width, height = np.max([*towards, start, goal], axis=0) + 1
    pen.view_level(Level(("." * width,) * height), at=BESIDE_THE_VERDICTS)
    draw_arrows(pen, towards, "guide", dash=None)
    draw_both(yours, right, lambda cells, role, key: pen.cells(cells, role, key=key))
    pen.dot(np.add(start, 0.5), "mover", size=7, key="start")
    draw_goal(pen, goal)
    said = (f"{count(len(it), 'cell')}, from {nums(it[0])}" if it else str(it) for it in (yours, right))
    say_both_beside(pen, *said)


def totals(level: Level, cost: Costs, cell: Cell) -> dict[Cell, float]:
    return {near: move + cost[near] for near, move in grid_neighbours(level, diagonal=True)(cell)}


def best_step(level: Level, cost: Costs, cell: Cell) -> Cell:
    through = totals(level, cost, cell)
    return min(through, key=through.__getitem__)


def lowest_neighbour(level: Level, cost: Costs, cell: Cell) -> Cell:
    return min(totals(level, cost, cell), key=cost.__getitem__)


def cheapest_move(level: Level, cost: Costs, cell: Cell) -> Cell:
    return min(grid_neighbours(level, diagonal=True)(cell), key=lambda move: move[1])[0]


def any_best_step(yours: Any, right: Cell, level: Level, cost: Costs, cell: Cell) -> bool:
    return close(totals(level, cost, cell).get(yours), cost[cell])


def standing_in(*rows: str) -> tuple[Level, Costs, Cell]:
    (start,), (goal,) = map(Level(rows).cells, "PG")
    return Level(rows), costs_of(Level(rows), goal, diagonal=True), start


def random_standing(random: Random) -> tuple[Level, Costs, Cell]:
    while True:
        level, cost, cell = standing_in(*random_town(random).rows)
        if cell in cost:
            return level, cost, cell


def draw_steps(pen: Pen, yours: Any, right: Cell, level: Level, cost: Costs, cell: Cell) -> None:
    pen.view_level(level, at=BESIDE_THE_VERDICTS)
    pen.level(level)
    draw_costs(pen, cost)
    pen.cells([cell], "mover", fill=0.15, key="the agent")
    draw_both(yours, right, lambda near, role, key: draw_arrows(pen, {cell: near}, role, key=key))
    say_both_beside(pen, nums(yours), nums(right))


def exit_costs(level: Level, exits: Sequence[Cell]) -> Costs:
    fields = [costs_of(level, cell) for cell in exits]
    return {cell: min(it[cell] for it in fields if cell in it) for field in fields for cell in field}


def costs_from_the_exits(level: Level, exits: Sequence[Cell]) -> Costs:
    """Walking outward pays for the cell at the far end, and not for the exit."""
    fields = [(costs_of(level, (x, y)), level.cost[y, x]) for x, y in exits]
    return {
        (x, y): min(it[x, y] - paid for it, paid in fields if (x, y) in it) + level.cost[y, x]
        for x, y in exit_costs(level, exits)
    }


def with_exits(*rows: str) -> tuple[Level, list[Cell]]:
    return Level(tuple(row.replace("G", ".") for row in rows)), list(Level(rows).cells("G"))


def random_exits(random: Random) -> tuple[Level, list[Cell]]:
    level = random_town(random)
    free = [(x, y) for y, x in np.argwhere(~level.solid).tolist()]
    return level, random.sample(free, min(len(free), random.randint(1, 5)))


class CountedRows(tuple[str, ...]):
    """A level's rows, which count how often they are read."""

    reads = 0

    def __getitem__(self, index: Any) -> Any:
        self.reads += 1
        return super().__getitem__(index)


def searches_once(function: Function) -> Review:
    """One search reads a corridor about as often for twenty exits as for one."""

    def reads(exits: int) -> int:
        level = Level(("." * 60,))
        object.__setattr__(level, "rows", rows := CountedRows(level.rows))
        function(level, [(3 * number, 0) for number in range(exits)])
        return max(rows.reads, level.width)

    if (times := reads(20) / reads(1)) < 4:
        return Review(True, "More exits make little more work.")
    return Review(
        False,
        f"Your costs are right, but 20 exits make {times:.0f} times the work of one. That looks like "
        "one search for each exit. Put them all in the frontier before the loop starts.",
    )


def draw_exits(pen: Pen, yours: Any, right: Costs, level: Level, exits: Sequence[Cell]) -> None:
    cells = [(x, y) for x in range(level.width) for y in range(level.height)]
    wrong = [cell for cell in cells if not close(yours.get(cell), right.get(cell))]
    for left, title, cost, role in (0.0, "Yours", yours, "wrong"), (0.5, "Right", right, "right"):
        pen.view_level(level, at=(left, 0, left + 0.5, 1), title=title)
        pen.level(level)
        pen.cells(exits, "closed", key="exit")
        pen.cells(wrong, role, fill=0.1)
        draw_costs(pen, {cell: cost[cell] for cell in cells if isinstance(cost.get(cell), int | float)})


WINDING = "#" * 19 + ".", "." * 20, "." + "#" * 19, "." * 20

# fmt: off
EXERCISES = [
    Exercise.of(follow_arrows, [
        Case("a short corridor", arrows_of("P..G"),
             "The route has four cells. It begins with the start, and ends with the goal."),
        Case("a way round a wall", arrows_of("P#G", ".#.", "..."),
             "The arrows lead away from the goal at first."),
        Case("a start on the goal", arrows_of("..G"),
             "The start is the goal, so the route is that one cell."),
        Case("a start that is cut off", arrows_of("P#.G"), "The start has no arrow, and it is not the goal."),
        Case("a long way", arrows_of("P" + "." * 19, *WINDING * 3, "#" * 19 + ".", "G" + "." * 19),
             "A route may have any length, so go on until the arrows end."),
    ],
        returns="a list of cells, or None",
        random_case=lambda random: arrows_of(*random_town(random).rows),
        draw=draw_routes,
        mistakes={
            follow_backwards: "Your route is backwards. "
            "The arrows already point the way that the agent walks.",
            lambda towards, start, goal: (
                follow_arrows(towards, start, goal) or [start]
            ): "A start that is cut off has no route. Check that the last cell is the goal.",
        },
    ),
    Exercise.of(best_step, [
        Case("mud in the way", standing_in("P~G", "..."),
             "From the mud, only 1 is left to pay. But stepping into it costs 5."),
        Case("open ground", standing_in("G.P.."), "Both steps cost 1. One leaves less to pay afterwards."),
        Case("mud that is worth it", standing_in("G~P.", "###.", "...."),
             "Mud is expensive, but here it is the only way to the goal."),
        Case("a diagonal", standing_in("G..", "...", "..P"),
             "One diagonal step costs less than two straight."),
        Case("a diagonal into mud", standing_in("P~.", ".~G"),
             "A diagonal step costs √2 times as much: 7.07 into mud, and not 5. Use the costs in `moves`."),
        Case("a wall's corner", standing_in("P#.", "..G"),
             "A diagonal step may not cut the corner of a wall. Choose only from `moves`."),
    ],
        returns="a cell, (column, row)",
        without=["flow_field", "find_path"],
        random_case=random_standing,
        agrees=any_best_step,
        draw=draw_steps,
        mistakes={
            lowest_neighbour: "You pick the neighbour with the least left to pay. "
            "The step itself has a cost too.",
            cheapest_move: "You pick the cheapest step. What is left to pay after it counts too.",
        },
    ),
    Exercise.of(exit_costs, [
        Case("one exit", with_exits("G..", "..."), "The exit costs 0, and each step away from it adds 1."),
        Case("an exit at each end", with_exits("G....G"), "Both exits cost 0. A cell takes the nearer one."),
        Case("mud before an exit", with_exits("G~....G"),
             "A step into the mud costs 5, and a step out of it costs 1. The nearest exit may not be the "
             "cheapest."),
        Case("a cheaper way that is found later", with_exits("G~...G"),
             "The first way that reaches a cell may not be the cheapest. Take cells in order of their cost."),
        Case("three rooms", with_exits("G.#.#.G", "..#.#.."),
             "Two rooms have an exit. The middle one has none, so leave its cells out."),
    ],
        returns="a dictionary from each cell to its cost",
        without=["flow_field", "flood", "find_path"],
        random_case=random_exits,
        random_cases=60,
        review=searches_once,
        draw=draw_exits,
        mistakes={
            lambda level, exits: exit_costs(level, exits[:1]): "You search from only the first exit. "
            "Put them all in the frontier before the loop starts.",
            costs_from_the_exits: "You charge for the wrong cell. The agent walks towards the exit, "
            "so it pays to enter the cell that the search came from.",
        },
    ),
]
# fmt: on
