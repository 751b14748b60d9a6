"""How any figure draws a search on a grid."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from lessons_lib.explorer import Paint, Pen, Pin
from lessons_lib.explorer.controls import Control
from lessons_lib.figures.shared.words import count, num
from lessons_lib.levels import Cell, Level, parse_level
from lessons_lib.levels.level import EMPTY
from lessons_lib.search import Recording, Snapshot

ROOM_FOR_A_NUMBER, ROOM_FOR_NUMBERS = 16, 20  # the smallest cell, in pixels, for one line and for two
HURDLES = parse_level("""
..........#.......#......
..........#.......#....G.
..........#.......#......
..........#.......#......
......#...#.......#......
......#...#..............
......#.....######.#.....
......#.....#......#.....
......#........#...#.....
.P.............#...#.....
........###....#...#.....
""")
MEADOW = Level(("." * 25,) * 11).painted({(1, 9): "P", (23, 1): "G"})


def scene_of(level: Level) -> dict[str, Any]:
    """A level as the values of `map_controls`. Without a P or a G, its first or last free cell stands in."""
    free = np.argwhere(~level.solid)
    if not len(free):
        raise ValueError("Every cell of this level is a wall, so a search has nowhere to start")
    (top, left), (bottom, right) = free[0].tolist(), free[-1].tolist()
    bare = level.painted({mark: EMPTY for mark in (level.start, level.goal) if mark})
    return {"level": bare, "start": level.start or (left, top), "goal": level.goal or (right, bottom)}


def map_controls(level: Level, brushes: str = "#~.") -> dict[str, Control]:
    scene = scene_of(level)
    return {
        "level": Paint(scene["level"], brushes),
        "start": Pin("Start", scene["start"]),
        "goal": Pin("Goal", scene["goal"]),
    }


def draw_route(pen: Pen, cells: Iterable[Cell], role: str = "route", key: str = "path") -> None:
    centers = np.reshape(list(cells), (-1, 2)) + 0.5
    pen.path(centers, role, width=min(3.5, max(1.8, pen.panel.scale[0] / 4)), key=key)


def draw_ends(pen: Pen, start: Cell, goal: Cell) -> None:
    size = min(8.0, max(5.0, pen.panel.scale[0] * 0.3))
    pen.dot(np.add(start, 0.5), "mover", size=size, key="start")
    pen.dot(np.add(goal, 0.5), "right", "star", size * 1.35, key="goal")


def draw_search(
    pen: Pen, recording: Recording, time: int, start: Cell, goal: Cell, numbers: str = ""
) -> Snapshot:
    """The search after `time` expansions, in the current panel. `numbers` is "g", "h" or "f"."""
    now = recording.at(time)
    pen.cells(now.closed, "closed", key="closed")
    pen.cells(now.open, "open", key="open")
    pen.level(recording.level)
    ended = time >= recording.expansions
    if ended and recording.path:
        draw_route(pen, recording.path.cells)
    elif now.current and not ended:
        pen.path(np.add(now.path_to(now.current), 0.5), "route", width=1.5, dash=(4, 3))
        pen.cells([now.current], "ink", width=2.5, key="just expanded")
    draw_ends(pen, start, goal)
    if numbers and pen.panel.scale[0] >= ROOM_FOR_A_NUMBER:
        values = getattr(now, numbers)
        seen = np.argwhere(~np.isnan(values))
        words = [num(value, 1) for value in values[tuple(seen.T)].tolist()]
        places = pen.panel.to_pixels(seen[:, ::-1] + (0.08, 0.24))
        pen.sheet.texts(places, words, size=10.5, halo=pen.panel.scale[0] < 26)  # small cells are crowded
    return now


def ending(recording: Recording) -> str:
    expanded = f"{count(recording.expansions, 'cell')} expanded"
    if recording.path is None:
        return f"no path, with {expanded}"
    return (
        f"{count(len(recording.path.cells) - 1, 'move')} costing {num(recording.path.cost)}, with {expanded}"
    )


def draw_race(
    pen: Pen, recordings: Mapping[str, Recording], step: int | None, start: Cell, goal: Cell
) -> None:
    """Searches side by side, two to a row, each after the same number of expansions."""
    rows = (len(recordings) + 1) // 2
    step = pen.step(step, max(recording.expansions for recording in recordings.values()))
    for number, (name, recording) in enumerate(recordings.items()):
        row, column = divmod(number, 2)
        time = min(step, recording.expansions)
        cost = f"cost {num(recording.path.cost)}" if recording.path else "no path"
        title = f"{name}: {time:,} expanded" + (f", {cost}" if time == recording.expansions else "")
        place = column / 2, row / rows, (column + 1) / 2, (row + 1) / rows
        pen.view_level(recording.level, at=place, title=title, ticks=False)
        draw_search(pen, recording, time, start, goal)
    costs = (f"{name} {num(it.path.cost) if it.path else 'none'}" for name, it in recordings.items())
    work = (f"{name} {it.expansions:,}" for name, it in recordings.items())
    pen.caption(f"Cost of the path: {', '.join(costs)}. Cells expanded in all: {', '.join(work)}.")
