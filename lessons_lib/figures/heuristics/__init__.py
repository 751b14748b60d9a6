"""Lesson 12: guesses racing on one map, diagonal moves, an audit of a guess, and the price of a weight."""

import math
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any

import numpy as np

from lessons_lib import search
from lessons_lib.exercises.learner import expecting
from lessons_lib.explorer import Choice, Explorer, Pen, Slider, Steps, explore
from lessons_lib.explorer.layout import STACK_BELOW
from lessons_lib.explorer.theme import SMALL_TEXT
from lessons_lib.figures.heuristics.other_searches import going_deep as going_deep
from lessons_lib.figures.heuristics.other_searches import over_frames as over_frames
from lessons_lib.figures.shared.map_limits import PATIENT_SECONDS, for_maps_up_to
from lessons_lib.figures.shared.search_faults import ROUNDING, missed_move, move_fault, try_priority
from lessons_lib.figures.shared.searching import (
    HURDLES,
    MEADOW,
    ROOM_FOR_NUMBERS,
    draw_ends,
    draw_race,
    draw_route,
    draw_search,
    ending,
    map_controls,
    scene_of,
)
from lessons_lib.figures.shared.verdicts import report_fault
from lessons_lib.figures.shared.words import count, num
from lessons_lib.levels import Cell, Level, parse_level
from lessons_lib.search.heuristics import Heuristic

Moves = Callable[[Level, Cell], Iterable[tuple[Cell, float]]]
WEIGHTS = [quarter / 4 for quarter in range(13)]
GUESSES = {
    "Zero": search.zero,
    "Euclidean": search.euclidean,
    "Octile": search.octile,
    "Manhattan": search.manhattan,
}

FENCES = parse_level("""
.........................
.......................G.
.........................
..........###..#####.....
................#........
................#........
....###...........###....
..................#......
..................#......
.P................#......
......#...........#####..
""")
ROCKS = parse_level("""
.........................
.......####...###.#....G.
..........#.......#......
..........#..............
.....###..#..............
.......#..#..............
......##.................
......###................
.......#.................
.P.................#.....
...................#.....
""")
PILLAR = parse_level("""
.........
.........
...P#....
....#..G.
.........
""")
CRACK = parse_level("""
......#..
.....#...
...P#....
...#...G.
..#......
""")
SMALL = parse_level("""
P..#.
.#...
.....
....G
""")
YARD = parse_level("""
..............
.....#........
.P...#........
.....#.....G..
...###........
..............
""")


def race(level: Level = FENCES) -> Explorer:
    @lru_cache(maxsize=1)
    def recorded(level: Level, start: Cell, goal: Cell) -> dict[str, search.Recording]:
        return {
            name: search.record(level, search.grid_steps(level, start, goal, heuristic=guess, diagonal=True))
            for name, guess in GUESSES.items()
        }

    @for_maps_up_to(256)
    def draw(pen: Pen, level: Level, start: Cell, goal: Cell, step: int | None) -> None:
        draw_race(pen, recorded(level, start, goal), step, start, goal)

    controls = {**map_controls(level), "step": Steps(per_second=20)}
    return explore(
        draw,
        controls,
        presets={"Open ground": scene_of(MEADOW), "Rocks": scene_of(ROCKS)},
        height=410,
        seconds=PATIENT_SECONDS,
    )


def diagonal_moves(moves: Moves) -> Explorer:
    theirs = expecting(moves, "a list of pairs (cell, cost)", [((0, 0), 1.0)])

    @for_maps_up_to(128)
    def draw(pen: Pen, level: Level, start: Cell, goal: Cell) -> None:
        pen.view_level(level)
        pen.level(level)
        neighbours = search.grid_neighbours(level, diagonal=True)
        faults: list[str] = []

        def checked_moves(cell: Cell) -> list[tuple[Cell, float]]:
            given, right = dict(moves(level, cell)), dict(neighbours(cell))
            faults.extend(move_fault(level, cell, near, cost, right) for near, cost in given.items())
            faults.append(missed_move(cell, right, given))
            return [(near, cost) for near, cost in given.items() if level.contains(near)]

        allowed, offered = dict(neighbours(start)), dict(theirs(level, start))
        checked_moves(start)  # a search that starts at the goal asks for no moves
        found = search.solve(search.best_first(start, goal.__eq__, checked_moves))
        if found:
            pen.path(np.add(found.path, 0.5), "route", width=7, opacity=0.3, key="cheapest path")
        for cell, cost in offered.items():
            role, key = ("ink", "a move") if cell in allowed else ("wrong", "not allowed")
            pen.arrow(np.add(start, 0.5), np.add(start, 0.5) + np.subtract(cell, start) * 0.72, role, key=key)
            pen.label(np.add(cell, 0.5), num(cost), role, "on")
        draw_ends(pen, start, goal)
        pen.caption(f"Your code offers {count(len(offered), 'move')} from the start.")
        pen.caption(f"The cheapest path costs {num(found.cost)}." if found else "There is no path.")
        if fault := next(filter(None, faults), ""):
            report_fault(pen, fault, "Your code")

    return explore(draw, map_controls(PILLAR, "#."), presets={"A crack": scene_of(CRACK)})


def three_guesses() -> Explorer:
    def draw(pen: Pen) -> None:
        routes = {
            "Euclidean": [(0, 0), (4, 3)],
            "Octile": [(0, 0), (3, 3), (4, 3)],
            "Manhattan": [(0, 0), (4, 0), (4, 3)],
        }
        for column, (name, route) in enumerate(routes.items()):
            guess = GUESSES[name]((0, 0), (4, 3))
            _draw_small(pen, column, f"{name}: {num(guess)}")
            pen.path(np.add(route, 0.5), "ink", width=2.5, dash=(5, 3), key="the trip that a guess imagines")
        best = search.find_path(SMALL, (0, 0), (4, 3), diagonal=True)
        if best:
            _draw_small(pen, 3, f"The truth: {num(best.cost)}")
            draw_route(pen, best.cells, key="cheapest path")
            pen.caption(
                "A guess ignores the walls. "
                f"The goal is 4 columns and 3 rows away, at a cost of {num(best.cost)}."
            )

    return explore(draw, height=205)


def _draw_small(pen: Pen, column: int, title: str) -> None:
    pen.view_level(SMALL, at=(column / 4, 0, (column + 1) / 4, 1), title=title, ticks=False)
    pen.level(SMALL)
    draw_ends(pen, (0, 0), (4, 3))


def true_costs(level: Level, goal: Cell) -> dict[Cell, float]:
    """The cost to `goal` from every cell that can reach it, with diagonal moves: Dijkstra, run backward."""
    neighbours = search.grid_neighbours(level, diagonal=True)

    def backward(cell: Cell) -> Iterable[tuple[Cell, float]]:
        return [(near, math.dist(near, cell) * level.cost[cell[1], cell[0]]) for near, _ in neighbours(cell)]

    return {step.current.node: step.current.g for step in search.best_first(goal, lambda _: False, backward)}


def audit(guesses: Mapping[str, Heuristic]) -> Explorer:
    truths = lru_cache(maxsize=1)(true_costs)

    @for_maps_up_to(128)
    def draw(pen: Pen, level: Level, goal: Cell, guess: str) -> None:
        roomy = pen.sheet.width >= STACK_BELOW  # on a phone, the numbers need the room that ticks would take
        pen.view_level(level, title="Each cell shows the guess, over the true cost to the goal", ticks=roomy)
        truth, neighbours = truths(level, goal), search.grid_neighbours(level, diagonal=True)
        theirs = expecting(guesses[guess], "a number", 0.0)
        h = {cell: theirs(cell, goal) for cell in truth}
        too_high = [cell for cell in truth if h[cell] > truth[cell] + ROUNDING]
        drops = [
            cell
            for cell in truth
            if any(h[cell] > cost + h[near] + ROUNDING for near, cost in neighbours(cell))
        ]
        too_low = [cell for cell in truth if h[cell] < truth[cell] - ROUNDING]
        pen.cells(too_low, "guide", fill=0.14, width=0, key="guess too low")
        pen.cells(too_high, "wrong", width=1.3, key="guess too high")
        pen.dots(np.reshape(drops, (-1, 2)) + (0.86, 0.5), "ink", "diamond", 2.5, key="drops too fast")
        pen.level(level)
        cells = [cell for cell in truth if cell != goal]
        if pen.panel.scale[0] >= ROOM_FOR_NUMBERS:
            places, size = np.reshape(cells, (-1, 2)), min(13, pen.panel.scale[0] * 0.4)
            pen.write_all(places + (0.5, 0.3), [num(h[cell], 1) for cell in cells], size=size)
            costs = [num(truth[cell], 1) for cell in cells]
            pen.write_all(places + (0.5, 0.72), costs, "guide", size=min(size, SMALL_TEXT))
        pen.dot(np.add(goal, 0.5), "right", "star", 8, key="goal")
        pen.caption(f"Too high in {count(len(too_high), 'cell')}: {'NOT ' if too_high else ''}admissible.")
        if abs(h[goal]) > ROUNDING:
            pen.caption(f"It is {num(h[goal])} at the goal, where it must be 0: NOT consistent.")
        else:
            pen.caption(
                f"Drops too fast in {count(len(drops), 'cell')}: {'NOT ' if drops else ''}consistent."
            )

    controls = {"guess": Choice("Guess", list(guesses)), **map_controls(YARD)}
    del controls["start"]
    return explore(draw, controls, height=370)


def weights(priority: Callable[[float, float, float], Any], level: Level = HURDLES) -> Explorer:
    @lru_cache(maxsize=2 * len(WEIGHTS))
    def recorded(level: Level, start: Cell, goal: Cell, weight: float) -> search.Recording:
        try_priority(priority, 1, 2, weight)
        steps = search.grid_steps(
            level, start, goal, lambda g, h: priority(g, h, weight), diagonal=True, reopen=False
        )
        return search.record(level, steps)

    @for_maps_up_to(48)
    def draw(pen: Pen, level: Level, start: Cell, goal: Cell, weight: float) -> None:
        pen.view_level(level, at=(0, 0, 0.6, 1), ticks=False)
        chosen = recorded(level, start, goal, weight)
        draw_search(pen, chosen, chosen.expansions, start, goal)
        pen.caption(f"Weight {num(weight)}: {ending(chosen)}.")
        runs = {each: recorded(level, start, goal, each) for each in sorted({*WEIGHTS, weight})}
        points = {each: (run.expansions, run.path.cost) for each, run in runs.items() if run.path}
        if weight not in points:
            return
        work, costs = np.array(list(points.values())).T
        spare = max(np.ptp(costs) * 0.15, 1)
        cost_range = costs.min() - spare, costs.max() + spare
        pen.chart(
            (0, work.max() * 1.15),
            cost_range,
            at=(0.6, 0, 1, 1),
            title="Every weight",
            x="cells expanded",
            y="cost of the path",
        )
        pen.path(points.values(), "guide")
        pen.dots(points.values(), "guide", size=3)
        pen.dot(points[weight], "mover", size=6)
        for each in dict.fromkeys([weight, 0, 1, 2, 3]):
            pen.label(
                points[each],
                num(each),
                "motion" if each == weight else "guide",
                "above right",
                bold=each == weight,
            )
        if (best := search.find_path(level, start, goal, diagonal=True)) and best.cost:
            pen.caption(f"That is {points[weight][1] / best.cost - 1:z.0%} above the cheapest.")
            broken = [
                each for each, (_, cost) in points.items() if cost > max(each, 1) * best.cost + ROUNDING
            ]
            if broken:
                pen.caption(
                    f"At weight {num(broken[0])}, your priority breaks the promise that g + weight × h keeps."
                )

    controls = {"weight": Slider("Weight", 1, 0, 3, 0.25), **map_controls(level)}
    return explore(
        draw, controls, presets={"Fences": scene_of(FENCES), "Open ground": scene_of(MEADOW)}, height=300
    )


def portal_race(guess: Callable[[Cell, Cell, Cell, Cell], float]) -> Explorer:
    a, b = (3, 1), (21, 9)
    walk, theirs = search.grid_neighbours(MEADOW), expecting(guess, "a number, the cost", 0.0)

    def moves(cell: Cell) -> list[tuple[Cell, float]]:
        return [*walk(cell), *([(b, 1.0)] if cell == a else [(a, 1.0)] if cell == b else [])]

    def draw(pen: Pen, start: Cell, goal: Cell) -> None:
        pen.view_level(MEADOW)
        pen.dots(np.add([a, b], 0.5), "ink", "diamond", 8, key="portal")
        guesses: list[tuple[str, str, Callable[[Cell], float]]] = [
            ("Manhattan", "wrong", lambda cell: search.manhattan(cell, goal)),
            ("Your guess", "right", lambda cell: theirs(cell, goal, a, b)),
        ]
        for name, role, h in guesses:
            if found := search.solve(search.best_first(start, goal.__eq__, moves, h)):
                draw_route(pen, found.path, role, name)
                pen.caption(f"{name} leads to a path that costs {num(found.cost)}.")
        best, guessed = search.solve(search.best_first(start, goal.__eq__, moves)), theirs(start, goal, a, b)
        if best and found and max(abs(guessed - best.cost), found.cost - best.cost) > ROUNDING:
            report_fault(pen, f"the true cost is {num(best.cost)}, and you guess {num(guessed)}")
        draw_ends(pen, start, goal)

    controls = map_controls(MEADOW.painted({(5, 4): "P", (19, 7): "G"}))
    del controls["level"]
    return explore(draw, controls)
