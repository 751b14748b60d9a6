"""Lesson 11: a search spreading over a grid, with its numbers and its queue in view."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import Any

import numpy as np

from lessons_lib.exercises.learner import expecting
from lessons_lib.explorer import Choice, Explorer, Pen, Slider, Steps, explore
from lessons_lib.explorer.explaining import UnusableAnswer
from lessons_lib.figures.astar.graph import waypoints as waypoints
from lessons_lib.figures.shared.map_limits import PATIENT_SECONDS, for_maps_up_to
from lessons_lib.figures.shared.search_faults import path_fault, search_fault, try_priority
from lessons_lib.figures.shared.searching import (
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
from lessons_lib.levels import parse_level
from lessons_lib.levels.level import Cell, Level
from lessons_lib.search import (
    GridPath,
    Recording,
    Snapshot,
    a_star,
    best_first,
    breadth_first,
    find_path,
    grid_neighbours,
    grid_steps,
    manhattan,
    record,
)
from lessons_lib.search.priorities import Priority

Search = Callable[[Level, Cell, Cell, Priority], Iterable[Any]]
QUEUE_ROWS = 11

WALLS = parse_level("""
...............
......#........
......#....#...
......#....#...
..P...#....#.G.
......#....#...
...####....#...
...........#...
...............
""")
SWAMP = parse_level("""
...............
.....~~~~~.....
.....~~~~~.....
.....~~~~~.....
..P..~~~~~..G..
.....~~~~~.....
.....~~~~~.....
.....~~~~~.....
.....~~~~~.....
""")
TRAP = parse_level("""
...............
..###########..
..#.....#...#..
..#..#..#.#.#..
P....#..#.#.#.G
..#..#....#....
..###########..
...............
...............
""")
OPEN_GROUND = parse_level("""
...............
...............
............G..
...............
...............
...............
..P............
...............
...............
""")
ISLAND = parse_level("""
...............
...............
..........###..
.........#...#.
..P......#.G.#.
.........#...#.
..........###..
...............
...............
""")
FORD = parse_level("""
......~~.......
..##..~~..####.
...#..~~.....#.
...#..~~..#..#.
.P.#..~...#.G#.
...#..~~..####.
......~~.......
..##..~~..~~...
......~~..~~...
""")
TINY = parse_level("""
....
P~.G
.#..
""")
MAPS = {"Walls": WALLS, "A swamp": SWAMP, "A trap": TRAP, "Open ground": OPEN_GROUND, "No way in": ISLAND}


def _presets(*names: str) -> dict[str, dict[str, Any]]:
    return {name: scene_of(MAPS[name]) for name in names}


def _recorder() -> Callable[[Level, Cell, Cell, Priority], Recording]:
    """Scrubbing shows one search many times, so each figure remembers its last few."""

    @lru_cache(maxsize=8)
    def recorded(level: Level, start: Cell, goal: Cell, priority: Priority) -> Recording:
        try_priority(priority, 1, 2)
        return record(level, grid_steps(level, start, goal, priority))

    return recorded


def _progress(recording: Recording, now: Snapshot, time: int) -> str:
    if time >= recording.expansions:
        return f"Finished: {ending(recording)}."
    if now.current is None:
        return "Only the start is open."
    return f"Step {time} expands {now.current}. Now {count(len(now.queue), 'cell is', 'cells are')} open."


def _cheaper_path_remark(recording: Recording, start: Cell, goal: Cell) -> str:
    """What the search should have found, if it did not."""
    best = find_path(recording.level, start, goal)
    if best and (recording.path is None or recording.path.cost > best.cost):
        return f"But there is a path that costs {num(best.cost)}."
    return ""


def flood(level: Level = WALLS) -> Explorer:
    recorded, cheaper_path_remark = _recorder(), lru_cache(maxsize=1)(_cheaper_path_remark)

    @for_maps_up_to(512)
    def draw(pen: Pen, level: Level, start: Cell, goal: Cell, step: int | None) -> None:
        pen.view_level(level)
        recording = recorded(level, start, goal, breadth_first)
        time = pen.step(step, recording.expansions)
        pen.caption(_progress(recording, draw_search(pen, recording, time, start, goal, "g"), time))
        if time == recording.expansions:
            pen.caption(cheaper_path_remark(recording, start, goal))

    controls = {**map_controls(level), "step": Steps(default=27, per_second=15)}
    presets = {
        name: scene | {"step": None} for name, scene in _presets("Walls", "No way in", "A swamp").items()
    }
    return explore(draw, controls, presets=presets, height=380, seconds=PATIENT_SECONDS)


def side_by_side(methods: Mapping[str, Priority], level: Level = SWAMP) -> Explorer:
    recorded = _recorder()

    @for_maps_up_to(128)
    def draw(pen: Pen, level: Level, start: Cell, goal: Cell, step: int | None) -> None:
        recordings = {name: recorded(level, start, goal, priority) for name, priority in methods.items()}
        draw_race(pen, recordings, step, start, goal)
        cheapest = min(recordings.values(), key=lambda it: it.path.cost if it.path else 0)
        if missed := _cheaper_path_remark(cheapest, start, goal):
            pen.caption(missed)

    controls = {**map_controls(level), "step": Steps(per_second=15)}
    return explore(draw, controls, presets=_presets("Open ground", "A trap"), height=410)


def draw_queue(pen: Pen, now: Snapshot, at: tuple[float, ...]) -> None:
    pen.chart((0, 1), (QUEUE_ROWS + 1.6, -0.7), at=at, title="The queue", x_ticks=False, y_ticks=False)
    shown = now.queue[:QUEUE_ROWS].tolist()
    table = [("cell", "g", "h", "priority")]
    table += [
        (f"({x}, {y})", num(now.g[y, x], 1), num(now.h[y, x], 1), num(now.f[y, x], 1)) for x, y in shown
    ]
    pen.boxes([(0.02, 0.52, 0.98, 1.48)] if shown else [], "open")
    places = [(x, row) for row in range(len(table)) for x in (0.19, 0.44, 0.6, 0.83)]
    pen.write_all(places, [word for row in table for word in row], size=12.5)
    more = len(now.queue) - len(shown)
    pen.write((0.5, len(table)), f"and {more:,} more" if more else "" if shown else "empty", "guide")


def by_hand() -> Explorer:
    recorded = _recorder()

    def draw(pen: Pen, step: int | None) -> None:
        scene = scene_of(TINY)
        pen.view_level(scene["level"], at=(0, 0, 0.68, 1))
        recording = recorded(scene["level"], scene["start"], scene["goal"], a_star)
        time = pen.step(step, recording.expansions)
        now = draw_search(pen, recording, time, scene["start"], scene["goal"])
        for y, x in np.argwhere(~np.isnan(now.g)).tolist():
            total = f"{num(now.g[y, x])} + {num(now.h[y, x])} = {num(now.f[y, x])}"
            total = total if pen.panel.scale[0] > 85 else total.replace(" ", "")  # to fit a small cell
            pen.label((x + 0.5, y + 0.2), total, side="on", size=14)
        draw_queue(pen, now, (0.68, 0, 1, 1))
        pen.caption(_progress(recording, now, time) + " Each cell shows g + h = f.")

    return explore(draw, {"step": Steps(default=1, per_second=1)})


def your_path(a_star: Callable[[Level, Cell, Cell], Sequence[Cell] | None]) -> Explorer:
    """The path that `a_star` returns, with the cost so far in each of its cells."""
    theirs = expecting(a_star, "a list of cells (column, row), or None if there is no path", [(0, 0)], None)

    @for_maps_up_to(64)
    def draw(pen: Pen, level: Level, start: Cell, goal: Cell) -> None:
        pen.view_level(level)
        pen.level(level)
        cells, best = theirs(level, start, goal), find_path(level, start, goal)
        if cells is None:
            pen.caption("Your code finds no path.")
        elif fault := path_fault(level, start, goal, cells):
            report_fault(pen, fault, "Your search")
        else:
            costs = [GridPath.through(level, cells[:end]).cost for end in range(1, len(cells) + 1)]
            draw_route(pen, cells, key="your path")
            places = pen.panel.to_pixels(np.add(cells, (0.05, 0.2)))
            pen.sheet.texts(places, [num(cost) for cost in costs], size=10.5, halo=True)
            pen.caption(f"Your path has {count(len(cells) - 1, 'move')}, and costs {num(costs[-1])}.")
            if best and best.cost < costs[-1]:
                draw_route(pen, best.cells, "right", "a cheapest path")
                pen.caption(f"But there is a path that costs {num(best.cost)}.")
        if cells is None and best:
            report_fault(pen, f"there is a path that costs {num(best.cost)}")
        draw_ends(pen, start, goal)

    return explore(draw, map_controls(FORD), presets=_presets("A swamp", "No way in"), height=340)


def _checked(
    search: Search, level: Level, start: Cell, goal: Cell, priority: Priority
) -> tuple[Recording, str, str]:
    """A learner's search, its fault, and a remark. Another heuristic is described, but is no fault."""
    try_priority(priority, 1, 2)
    if (given := search(level, start, goal, priority)) is None:
        raise UnusableAnswer("It returned nothing. It should `yield` each of its steps.", search)
    steps = list(given)
    recording = record(level, steps)
    if fault := search_fault(level, start, goal, steps):
        return recording, fault, ""
    for _, opened, *_ in steps:
        for _, _, cell, _, h in opened:
            if h != (usual := manhattan(cell, goal)):
                return (
                    recording,
                    "",
                    f"Your h is not the Manhattan distance: at {cell} it is {num(h)}, not {num(usual)}.",
                )
    ours = record(level, grid_steps(level, start, goal, priority))
    if ending(ours) != ending(recording):
        return recording, "", f"With this priority, the library's search gives {ending(ours)}."
    return recording, "", ""


def expansion(search: Search, methods: Mapping[str, Priority], level: Level = WALLS) -> Explorer:
    checked, cheaper_path_remark = lru_cache(maxsize=8)(_checked), lru_cache(maxsize=1)(_cheaper_path_remark)

    @for_maps_up_to(128)
    def draw(
        pen: Pen, level: Level, start: Cell, goal: Cell, method: str, numbers: str, step: int | None
    ) -> None:
        pen.view_level(level, at=(0, 0, 0.7, 1))
        recording, fault, remark = checked(search, level, start, goal, methods[method])
        time = pen.step(step, recording.expansions)
        now = draw_search(pen, recording, time, start, goal, "f" if numbers == "priority" else numbers)
        draw_queue(pen, now, (0.7, 0, 1, 1))
        pen.caption(_progress(recording, now, time))
        if time == recording.expansions:
            pen.caption(cheaper_path_remark(recording, start, goal))
        if fault:
            report_fault(pen, fault, "Your search")
        elif remark:
            pen.caption(remark)

    controls = {
        "method": Choice("Method", list(methods), "A*" if "A*" in methods else None),
        "numbers": Choice("Show", ["g", "h", "priority"], "priority"),
        **map_controls(level),
        "step": Steps(),
    }
    presets = _presets("A swamp", "A trap", "Open ground", "No way in")
    return explore(draw, controls, presets=presets, height=370)


def movement_range(cells_in_range: Callable[[Level, Cell, int], Iterable[Cell]]) -> Explorer:
    theirs = expecting(cells_in_range, "a set or list of cells (column, row)", {(0, 0)})

    def draw(pen: Pen, level: Level, start: Cell, budget: int) -> None:
        pen.view_level(level)
        cells = set(theirs(level, start, budget))
        pen.cells(cells, "closed", key="in range")
        pen.level(level)
        pen.dot(np.add(start, 0.5), "mover", size=8, key="start")
        pen.caption(f"With a budget of {budget}, your code reaches {count(len(cells), 'cell')}.")
        nearest_first = (step.current for step in best_first(start, lambda _: False, grid_neighbours(level)))
        truth = {entry.node for entry in takewhile(lambda entry: entry.g <= budget, nearest_first)}
        if wrong := cells ^ truth:
            report_fault(pen, f"{min(wrong)} is {'in' if min(wrong) in truth else 'out of'} range")

    controls = map_controls(SWAMP)
    del controls["goal"]
    return explore(draw, {**controls, "budget": Slider("Budget", 9, 0, 20)})
