"""Lesson 12, further: jump point search beside A*, and a search too big to watch cell by cell."""

from functools import lru_cache

import numpy as np

from lessons_lib import search
from lessons_lib.explorer import Choice, Explorer, Pen, Steps, explore, slow
from lessons_lib.figures.shared.map_limits import BIG_MAP_SIDE, PATIENT_SECONDS, for_maps_up_to
from lessons_lib.figures.shared.searching import (
    HURDLES,
    MEADOW,
    draw_ends,
    draw_route,
    draw_search,
    ending,
    map_controls,
    scene_of,
)
from lessons_lib.figures.shared.words import num
from lessons_lib.levels import Cell, Level, make_rooms

METHODS = ["Jump points", "A*", "Dijkstra"]
NO_MUD = "Jump point search needs every cell to cost the same, and this level has mud."


def _record(level: Level, start: Cell, goal: Cell, method: str) -> search.Recording:
    if method == "Jump points":
        return search.record(level, search.jump_steps(level, start, goal))
    priority = search.a_star if method == "A*" else search.dijkstra
    return search.record(level, search.grid_steps(level, start, goal, priority, diagonal=True))


def jumps(level: Level = HURDLES) -> Explorer:
    recorded = lru_cache(maxsize=2)(_record)

    @for_maps_up_to(512)
    def draw(pen: Pen, level: Level, start: Cell, goal: Cell, step: int | None) -> None:
        pen.view_level(level)
        if level.muddy:
            pen.level(level)
            return pen.caption(NO_MUD)
        plain, jumping = (recorded(level, start, goal, method) for method in ("A*", "Jump points"))
        pen.cells(plain.at(plain.expansions).closed, "guide", fill=0.13, width=0, key="A* expands")
        time = pen.step(step, jumping.expansions)
        now = jumping.at(time)
        pen.cells(now.open, "open", key="open")
        pen.cells(now.closed, "closed", fill=0.5, key="closed")
        pen.level(level)
        reached = np.argwhere(now.came_from[..., 0] >= 0)
        leaps = np.stack([now.came_from[tuple(reached.T)], reached[:, ::-1]], axis=1) + 0.5
        if time == jumping.expansions and jumping.path:
            draw_route(pen, jumping.path.cells)
        pen.arrows(leaps, "ink", width=1.2, key="a jump")
        draw_ends(pen, start, goal)
        cost = f", for a cost of {num(plain.path.cost)}" if plain.path else ""
        return pen.caption(
            f"Step {time}. Jump points: {ending(jumping)}. A* expands {plain.expansions:,}{cost}."
        )

    controls = {**map_controls(level, "#."), "step": Steps(per_second=2)}
    return explore(
        draw, controls, presets={"Open ground": scene_of(MEADOW)}, height=380, seconds=PATIENT_SECONDS
    )


def big_map(level: Level | None = None) -> Explorer:
    recorded = slow(_record, keep=len(METHODS))

    @for_maps_up_to(BIG_MAP_SIDE)
    def draw(pen: Pen, level: Level, start: Cell, goal: Cell, method: str, step: int | None) -> None:
        pen.view_level(level, ticks=False)
        if level.muddy and method == "Jump points":
            pen.level(level)
            return pen.caption(NO_MUD)
        if (recording := recorded(level, start, goal, method)) is None:
            pen.level(level)
            return draw_ends(pen, start, goal)
        time = pen.step(step, recording.expansions)
        draw_search(pen, recording, time, start, goal)
        if method == "Jump points":  # one cell is too small to see
            pen.dots(recording.expanded[:time] + 0.5, "mover", "square", 1.5, key="jump point")
        size = f"{level.width * level.height:,} cells"
        return pen.caption(f"Step {time:,}, on a map of {size}. In the end: {ending(recording)}.")

    level = level or make_rooms(600, 240, seed=1, room=23)
    controls = {"method": Choice("Method", METHODS), **map_controls(level, ""), "step": Steps(per_second=20)}
    return explore(draw, controls, height=350, seconds=PATIENT_SECONDS)
