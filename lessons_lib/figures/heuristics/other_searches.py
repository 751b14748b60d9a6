"""A search that takes several frames, and a search that goes deep first."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from operator import length_hint

from lessons_lib import search
from lessons_lib.exercises.learner import expecting
from lessons_lib.explorer import Explorer, Pen, Slider, Steps, explore
from lessons_lib.explorer.explaining import UnusableAnswer
from lessons_lib.figures.shared.map_limits import for_maps_up_to
from lessons_lib.figures.shared.search_faults import path_fault
from lessons_lib.figures.shared.searching import (
    HURDLES,
    MEADOW,
    draw_ends,
    draw_route,
    draw_search,
    map_controls,
    scene_of,
)
from lessons_lib.figures.shared.verdicts import report_fault
from lessons_lib.figures.shared.words import count
from lessons_lib.levels import Cell, Level
from lessons_lib.search.loop import Step

WALLED_OFF = HURDLES.painted({(21, row): "#" for row in range(HURDLES.height)})


def over_frames(think: Callable[[Iterator[Step[Cell]], int], str]) -> Explorer:
    """One search, of which `think(steps, budget)` does a share in each frame."""
    theirs = expecting(think, '"found", "no path" or "thinking"', "found")

    @lru_cache(maxsize=1)
    def searched(level: Level, start: Cell, goal: Cell) -> tuple[list[Step[Cell]], search.Recording]:
        steps = list(search.grid_steps(level, start, goal, heuristic=search.octile, diagonal=True))
        return steps, search.record(level, steps)

    @for_maps_up_to(64)
    def draw(pen: Pen, level: Level, start: Cell, goal: Cell, budget: int, step: int | None) -> None:
        steps, recording = searched(level, start, goal)
        waiting, said = iter(steps), ["thinking"]
        work: list[int] = []
        while said[-1] == "thinking" and len(work) <= len(steps):
            before = length_hint(waiting)
            said.append(theirs(waiting, budget))
            work.append(before - length_hint(waiting))
        frame = pen.step(step, len(work))
        pen.view_level(level, at=(0, 0, 0.68, 1), title=f"After frame {frame}", ticks=False)
        draw_search(pen, recording, sum(work[:frame]), start, goal)
        top = 1.1 * max(len(steps), budget)
        pen.chart((0.3, max(len(work), 5) + 0.7), (0, top), at=(0.68, 0, 1, 1), x="frame", y="cells expanded")
        pen.boxes([(n - 0.4, 0, n + 0.4, cells) for n, cells in enumerate(work[:frame], 1)], "mover")
        pen.rule("y", len(steps), key="the whole search")
        pen.caption(f"After frame {frame}, your code says: {said[frame]}.")
        pen.caption(f"It expands {count(sum(work), 'cell')} in {count(len(work), 'frame')}.")
        if max(work) > budget:
            report_fault(pen, f"it expands {max(work)} cells in one frame", "Your code")
        elif said[-1] != (right := "found" if recording.path else "no path"):
            report_fault(pen, f"it should end by saying {right}", "Your code")

    controls = {
        **map_controls(HURDLES),
        "budget": Slider("Budget", 10, 5, 200, 5, unit="cells a frame"),
        "step": Steps("Frame", 4, per_second=4),
    }
    presets = {"No way in": scene_of(WALLED_OFF) | {"step": None}}
    return explore(draw, controls, presets=presets, height=290)


def going_deep(depth_first: Callable[[Level, Cell, Cell], Iterable[Sequence[Cell]]]) -> Explorer:
    """The paths that `depth_first(level, start, goal)` yields, beside a shortest one."""

    @lru_cache(maxsize=1)
    def searched(level: Level, start: Cell, goal: Cell) -> tuple[list[Sequence[Cell]], Sequence[Cell]]:
        paths = list(islice(depth_first(level, start, goal) or (), 4 * level.solid.size))
        if not paths or not all(isinstance(path, list) and path for path in paths):
            raise UnusableAnswer("It should `yield` each path that it tries, as a list.", depth_first)
        fewest = search.solve(search.grid_steps(level, start, goal, search.breadth_first))
        return paths, fewest.path if fewest else ()

    @for_maps_up_to(64)
    def draw(pen: Pen, level: Level, start: Cell, goal: Cell, step: int | None) -> None:
        paths, fewest = searched(level, start, goal)
        now, last = pen.step(step, len(paths) - 1), paths[-1]
        pen.view_level(level)
        pen.cells({path[-1] for path in paths[: now + 1]}, "closed", key="expanded")
        pen.level(level)
        draw_route(pen, fewest, "guide", "the fewest moves")
        draw_route(pen, paths[now], key="your path")
        draw_ends(pen, start, goal)
        if last[-1] != goal:
            pen.caption("Your search finds no path.")
            fault = "there is a path" if fewest else ""
        else:
            pen.caption(f"Your path has {count(len(last) - 1, 'move')}.")
            if not (fault := path_fault(level, start, goal, last)):
                pen.caption(f"The shortest has {len(fewest) - 1}.")
        if fault:
            report_fault(pen, fault, "Your search")

    controls = {**map_controls(HURDLES, "#."), "step": Steps(per_second=15)}
    near = scene_of(MEADOW) | {"start": (12, 5), "goal": (14, 5)}
    return explore(draw, controls, presets={"Two cells away": near})
