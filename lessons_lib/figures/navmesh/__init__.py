"""Lesson 16: regions, portals, and a path pulled tight through them."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np

from lessons_lib.collision import Box, Vec
from lessons_lib.exercises.learner import expecting
from lessons_lib.explorer import Explorer, Pen, Point, Slider, Steps, explore
from lessons_lib.figures.shared.map_limits import BIG_MAP_SIDE, PATIENT_SECONDS, for_maps_up_to
from lessons_lib.figures.shared.scenery import LEFT_HALF, RIGHT_HALF
from lessons_lib.figures.shared.searching import draw_ends, draw_route, map_controls, scene_of
from lessons_lib.figures.shared.verdicts import report_fault
from lessons_lib.figures.shared.words import count, num, nums
from lessons_lib.levels import Cell, Level, make_caves, make_rooms, parse_level
from lessons_lib.search import NavMesh, find_path, path_length, shortest_path
from lessons_lib.search.funnel import funnel_steps, pull_tight
from lessons_lib.search.navmesh import Mesh, centers_shortcut

MOST_CORNERS = 10_000

HOUSE = parse_level("""
......##........##....
.P....##........##....
......##..............
......##...###..##....
...........###..##....
...........###..######
...........###........
###..####..###......G.
...........###........
......................
""")
STAIRS = parse_level("""
...####.........
...####.........
.......###......
.......###..####
####........####
####........####
""")


def center_of(cell: Cell) -> Vec:
    return Vec(cell[0] + 0.5, cell[1] + 0.5)


def draw_mesh(pen: Pen, mesh: Mesh, corridor: Iterable[int] = ()) -> None:
    pen.boxes([mesh.regions[n] for n in corridor], "closed", key="corridor" if corridor else None)
    edges = [tuple(door) for n, doors in enumerate(mesh.doors) for other, door in doors.items() if n < other]
    pen.lines(np.array(edges), "guide", width=1.6, key="portal")


def _draw_path(pen: Pen, path: Sequence[Vec], key: str = "navmesh path", role: str = "route") -> None:
    pen.path(path, role, fill=0, key=key)
    pen.dots(path[1:-1], role, size=3.5)


def _bends(path: Sequence[Any]) -> int:
    moves = [Vec(*after) - before for before, after in zip(path, path[1:], strict=False)]
    return sum(one.cross(other) != 0 for one, other in zip(moves, moves[1:], strict=False))


def _length_and_bends(path: Sequence[Any]) -> str:
    return f"{num(path_length(path))} tiles long, with {count(_bends(path), 'bend')}"


def covers_each_free_tile_once(boxes: Iterable[Iterable[float]], level: Level) -> bool:
    covered = np.zeros(level.solid.shape, int)
    for sides in map(tuple, boxes):
        left, top, right, bottom = whole = tuple(map(int, sides))
        if whole != sides or not (0 <= left < right <= level.width and 0 <= top < bottom <= level.height):
            return False
        covered[top:bottom, left:right] += 1
    return bool((covered == ~level.solid).all())


def zigzag(merge: Callable[[Level], Iterable[Iterable[float]]] | None = None) -> Explorer:
    theirs = merge and expecting(merge, "a list of boxes (left, top, right, bottom)", [(0, 0, 1, 1)])
    mesh_of = lru_cache(maxsize=2)(lambda level: Mesh(theirs(level)) if theirs else NavMesh(level))

    # A reader's own merge may be slow, and may make a region of every tile.
    @for_maps_up_to(48 if merge else BIG_MAP_SIDE, corners=MOST_CORNERS)
    def draw(pen: Pen, level: Level, start: Cell, goal: Cell) -> None:
        mesh = mesh_of(level)
        pen.view_level(level)
        pen.level(level)
        draw_mesh(pen, mesh)
        on_grid = find_path(level, start, goal, diagonal=True)
        path = mesh.path(center_of(start), center_of(goal))
        if on_grid and path:
            draw_route(pen, on_grid.cells, "wrong", "grid path")
            _draw_path(pen, path)
            pen.caption(f"Grid: {_length_and_bends(on_grid.cells)}. Navmesh: {_length_and_bends(path)}.")
        else:
            pen.caption("There is no path.")
        draw_ends(pen, start, goal)
        pen.caption(
            f"{count(int((~level.solid).sum()), 'free tile')} in {count(len(mesh.regions), 'region')}."
        )
        if theirs and not covers_each_free_tile_once(mesh.regions, level):
            report_fault(pen, "it must cover each free tile once, and no wall", "Your mesh")

    field = Level(("." * HOUSE.width,) * HOUSE.height).painted({(1, 1): "P", (20, 8): "G"})
    presets, seconds = {"Open field": scene_of(field)}, 3 if merge else PATIENT_SECONDS
    return explore(draw, map_controls(HOUSE, "#."), presets=presets, height=390, seconds=seconds)


def _corridor_fault(mesh: Mesh, corridor: Sequence[int], start: Vec, goal: Vec) -> str:
    if not corridor:
        return "it finds no corridor, but there is one"
    if corridor[0] not in mesh.regions_at(start) or corridor[-1] not in mesh.regions_at(goal):
        return "its corridor does not run from the start's region to the goal's"
    apart = (pair for pair in pairwise(corridor) if pair[1] not in mesh.doors[pair[0]])
    return next((f"regions {one} and {other} share no portal" for one, other in apart), "")


def corridors(find_corridor: Callable[..., Sequence[int] | None]) -> Explorer:
    theirs = expecting(find_corridor, "a list of region numbers, or None", [0], None)

    def draw(pen: Pen, start: Vec, goal: Vec, hall: int) -> None:
        mesh = Mesh([(4, 0, 8, 2), (4, 8, 8, 10), (0, 0, 4, 10), (8, 0, 8 + hall, 10)])
        for name, find, at in (
            ("Your search", theirs, LEFT_HALF),
            ("By centers", centers_shortcut, RIGHT_HALF),
        ):
            pen.view((-0.5, -0.5, 18.5, 10.5), at=at, title=name, x="", y="", x_ticks=False, y_ticks=False)
            corridor = find(mesh, start, goal) or []
            fault = _corridor_fault(mesh, corridor, start, goal)
            pen.box((4, 2, 8, 8), "wall")
            draw_mesh(pen, mesh, () if fault else corridor)
            pen.box((0, 0, 8 + hall, 10), "ink")
            if fault:
                report_fault(pen, fault, name, pen.panel)
                continue
            if find is centers_shortcut:
                for hall_region in 2, 3:
                    centers = [mesh.regions[n].center for n in (0, hall_region, 1)]
                    pen.path(centers, "wrong", fill=0, key="what the shortcut measures")
                    pen.dots(centers, "wrong")
                    side = "left" if hall_region == 2 else "right"
                    pen.label(centers[1], num(path_length(centers), 1), "wrong", side, gap=5)
            _draw_path(pen, path := pull_tight(start, mesh.portals(corridor), goal), "path")
            pen.dot(start, "mover", size=5)
            pen.dot(goal, "right", "star", 8)
            pen.caption(f"{name}: a path {num(path_length(path))} long.")
            least = min(path_length(pull_tight(start, mesh.portals([0, n, 1]), goal)) for n in (2, 3))
            if find is theirs and path_length(path) > least + 1e-9:
                pen.caption(f"But another corridor has one of {num(least)}.")

    controls = {
        "start": Point("Start", (7, 1), 0.5, Box(4.5, 0.5, 7.5, 1.5)),
        "goal": Point("Goal", (7, 9), 0.5, Box(4.5, 8.5, 7.5, 9.5)),
        "hall": Slider("Right hall's width", 2, 1, 10, unit="tiles"),
    }
    return explore(draw, controls, presets={"A wide hall": {"hall": 10}}, height=320)


def _free_side_for_label(point: Vec) -> str:
    """The side of a point in `STAIRS` where a label lies on a free tile."""
    sides = {"above right": (0.4, -0.4), "below right": (0.4, 0.4), "below left": (-0.4, 0.4)}
    for side, offset in sides.items():
        x, y = map(int, point + offset)
        if x < STAIRS.width and y < STAIRS.height and not STAIRS.solid[y, x]:
            return side
    return "above left"


def funnel(steps_of: Callable[..., Iterable[tuple[Sequence[Vec], Vec, Vec, int]]]) -> Explorer:
    mesh, point = NavMesh(STAIRS), (0, 0)
    theirs = expecting(steps_of, "steps (path, left, right, portal number)", [([point], point, point, 0)])

    def draw(pen: Pen, start: Vec, goal: Vec, step: int | None) -> None:
        corridor = mesh.corridor(start, goal) or []
        portals = mesh.portals(corridor)
        steps = [
            ([Vec(*bend) for bend in path], Vec(*left), Vec(*right), at)
            for path, left, right, at in theirs(start, portals, goal)
        ]
        whole, tight = [*(steps[-1][0] if steps else [start]), goal], pull_tight(start, portals, goal)
        is_tight = whole[0] == start and abs(path_length(whole) - path_length(tight)) < 1e-9
        shown = pen.step(step, len(steps))
        path, left, right, at = steps[shown - 1] if shown else ([start], start, start, -1)
        pen.view_level(STAIRS, ticks=False)
        pen.level(STAIRS)
        pen.lines(portals, "guide", width=1.6, key="portal")
        for number, (one, other) in enumerate(portals, 1):
            pen.label((one + other) / 2, str(number), side="below right", gap=3, bold=True)
        if shown == len(steps):
            _draw_path(pen, path := [*path, goal], "path")
            pen.caption(f"Done: your path is {_length_and_bends(path)}.")
            if not is_tight:
                report_fault(pen, "it is not the tight path through these portals")
        elif shown:
            apex, what = Vec(*path[-1]), f"Portal {at + 1}" if at < len(portals) else "The goal"
            pen.lines(portals[at : at + 1], "ink", width=4, key="portal looked at")
            pen.polygon([apex, left, right], "swept", fill=0.2, key="funnel")
            for end, role, name in (left, "x", "left edge"), (right, "y", "right edge"):
                pen.arrow(apex, end, role, width=2.5, key=name)
            _draw_path(pen, path, "path")
            pen.label(apex, f"apex {nums(apex)}", "motion", _free_side_for_label(apex))
            for end in sorted({left, right, *(portals[at] if at < len(portals) else ())} - {apex}):
                pen.dot(end, "ink", size=3)
                pen.label(end, nums(end), side=_free_side_for_label(end))
            if shown > 1 and len(path) > len(steps[shown - 2][0]):
                pen.caption(f"{what} is completely outside the funnel, so the path bends at {nums(apex)}.")
            else:
                pen.caption(
                    f"{what}: the left edge now runs to {nums(left)}, and the right to {nums(right)}."
                )
        else:
            pen.caption(f"The corridor has {count(len(portals), 'portal')}. Step forward to look at them.")
        if shown < len(steps) and not is_tight:
            report_fault(pen, "step forward to see where", "This code's final path")
        elif is_tight and steps != list(funnel_steps(start, portals, goal)):
            pen.caption("Your path is right on this trip, but your funnel's steps differ from the lesson's.")
        pen.dot(start, "mover", size=6)
        pen.dot(goal, "right", "star", 9)

    controls = {
        "start": Point("Start", (1, 1), 0.5, Box(0.5, 0.5, 2.5, 3.5)),
        "goal": Point("Goal", (15, 1), 0.5, Box(7.5, 0.5, 15.5, 1.5)),
        "step": Steps("Look", 2, per_second=1),
    }
    presets = {"The whole path": {"step": None}, "Doubling back": {"goal": (7.5, 0.5), "step": None}}
    return explore(draw, controls, presets=presets, height=370)


def trials() -> list[tuple[Level, Vec, Vec]]:
    """Eight trips on each of ten seeded maps, between free tiles taken at even steps in reading order."""
    found = []
    for level in (make(33, 21, seed=seed) for make in (make_rooms, make_caves) for seed in range(5)):
        free = [center_of((x, y)) for y, x in np.argwhere(~level.solid).tolist()]
        ends = free[:: len(free) // 16][:16]
        found += [(level, start, goal) for start, goal in zip(ends[:8], ends[8:], strict=True)]
    return found


def gaps(ranked: Sequence[tuple[Level, Vec, Vec]]) -> Explorer:
    """Trips beside their true shortest paths. The first in `ranked` is shown first."""

    def draw(pen: Pen, rank: int) -> None:
        level, start, goal = ranked[rank - 1]
        mesh = NavMesh(level)
        path, best = mesh.path(start, goal) or [], shortest_path(level, start, goal) or []
        pen.view_level(level, ticks=False)
        draw_mesh(pen, mesh, mesh.corridor(start, goal) or [])
        pen.level(level)
        _draw_path(pen, path)
        _draw_path(pen, best, "true shortest path", "right")
        pen.dot(start, "mover", size=6)
        pen.dot(goal, "right", "star", 9)
        ours, least = path_length(path), path_length(best)
        pen.caption(f"Navmesh: {num(ours)}. Shortest: {num(least)}. That is {ours / least - 1:z.1%} longer.")

    return explore(draw, {"rank": Slider("Trip, worst first", 1, 1, len(ranked))}, height=400)


def wide_agent() -> Explorer:
    mesh_of = lru_cache(maxsize=4)(lambda level, radius: NavMesh(level, radius=radius))

    @for_maps_up_to(BIG_MAP_SIDE, corners=MOST_CORNERS)
    def draw(pen: Pen, level: Level, start: Cell, goal: Cell, radius: float) -> None:
        mesh = mesh_of(level, radius)
        pen.view_level(level)
        pen.box((0, 0, level.width, level.height), "grown", fill=0.3, width=0, key="grown walls")
        pen.boxes(mesh.regions, "ink", color="white", fill=1, width=0.6)
        pen.level(level)
        draw_mesh(pen, mesh)
        if path := mesh.path(center_of(start), center_of(goal)):
            pen.balls(path, radius, "ghost", key="agent")
            _draw_path(pen, path)
        draw_ends(pen, start, goal)
        pen.caption(
            f"With radius {num(radius)}, "
            + (f"the path is {_length_and_bends(path)}." if path else "there is no path.")
        )

    controls = map_controls(HOUSE, "#.") | {"radius": Slider("Radius", 0.4, 0, 1.2, 0.05, unit="tiles")}
    return explore(
        draw,
        controls,
        presets={"Too wide for the doors": {"radius": 0.6}},
        height=390,
        seconds=PATIENT_SECONDS,
    )
