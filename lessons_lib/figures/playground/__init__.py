"""The playground's two sandboxes."""

from functools import lru_cache
from itertools import pairwise

from lessons_lib import search
from lessons_lib.collision import (
    Box,
    Hit,
    Polygon,
    Vec,
    detect_substeps,
    flip_axes_shortcut,
    reflect,
    sweep_circle,
)
from lessons_lib.collision.overlap import separation
from lessons_lib.collision.polygon import Shape, polygon_separation
from lessons_lib.explorer import Choice, Explorer, Pen, Point, Slider, Steps, Toggle, explore
from lessons_lib.figures.shared.map_limits import PATIENT_SECONDS, for_maps_up_to
from lessons_lib.figures.shared.polygon_scenery import draw_grown
from lessons_lib.figures.shared.searching import draw_search, ending, map_controls, scene_of
from lessons_lib.figures.shared.words import hit_or_miss, num, nums
from lessons_lib.levels import make_caves, make_maze, make_rooms
from lessons_lib.levels.level import Cell, Level

METHODS = ["exact sweep", "square corners", "substeps", "discrete"]
BOUNCES = {"reflect": reflect, "flip axes": flip_axes_shortcut}
OUTLINES: dict[str, list[tuple[float, float]]] = {  # in a box that runs from -1 to 1 each way
    "box": [(-1, -1), (1, -1), (1, 1), (-1, 1)],
    "triangle": [(0, -1), (1, 1), (-1, 1)],
    "hexagon": [(-0.5, -1), (0.5, -1), (1, 0), (0.5, 1), (-0.5, 1), (-1, 0)],
}
HEURISTICS = {
    "Manhattan": search.manhattan,
    "octile": search.octile,
    "Euclidean": search.euclidean,
}
PRIORITIES = {"breadth-first": search.breadth_first, "Dijkstra": search.dijkstra, "greedy": search.greedy}


def _brick(shape: str, width: int, height: int, tilt: int) -> Shape:
    if shape == "box" and tilt == 0:
        return Box.around((0, 0), width, height)
    return Polygon((x * width / 2, y * height / 2) for x, y in OUTLINES[shape]).turned(tilt)


def _with_sharp_corners(brick: Shape, radius: float) -> Shape:
    """Every edge moved out by the radius, and made longer until it meets the next."""
    if isinstance(brick, Box):
        return brick.grown(radius)
    return Polygon(
        edge.start + (before.normal + edge.normal) * (radius / (1 + before.normal.dot(edge.normal)))
        for before, edge in pairwise([brick.edges[-1], *brick.edges])
    )


def _sampled_hit(start: Vec, motion: Vec, radius: float, brick: Shape, substeps: int) -> Hit | None:
    """A discrete test finds only an overlap, so the normal is a guess: the shortest way out."""
    t = detect_substeps(start, motion, radius, brick, substeps)
    if t is None:
        return None
    at = start + motion * t
    _, normals = separation(at, brick, 0.0) if isinstance(brick, Box) else polygon_separation(at, brick, 0.0)
    return Hit(t, normals[0])


def collision_sandbox() -> Explorer:
    def draw(
        pen: Pen,
        start: Vec,
        end: Vec,
        method: str,
        bounce: str,
        radius: int,
        substeps: int,
        width: int,
        height: int,
        shape: str,
        tilt: int,
    ) -> None:
        pen.view((-70, -34, 70, 34))
        brick, motion = _brick(shape, width, height, tilt), end - start
        sharp = _with_sharp_corners(brick, radius)
        hits = {
            "exact sweep": sweep_circle(start, motion, radius, brick),
            "square corners": sweep_circle(start, motion, 0, sharp),
            "substeps": _sampled_hit(start, motion, radius, brick, substeps),
            "discrete": _sampled_hit(start, motion, radius, brick, 1),
        }
        draw_grown(pen, Polygon(brick.corners), radius, width=1, key="grown brick")
        if method == "square corners":
            pen.polygon(sharp.corners, "wrong", fill=0, width=1.2)
        pen.polygon(brick.corners, "brick", key="brick")
        pen.capsule(start, end, radius)
        looks = substeps if method == "substeps" else 1
        pen.balls([start + motion * (look / looks) for look in range(1, looks + 1)], radius, "ghost")
        pen.ball(start, radius, key="ball")
        pen.arrow(start, end, key="motion")
        hit = hits[method]
        pen.caption(f"{method.capitalize()}: {hit_or_miss(hit.t if hit else None)}.")
        if hit:
            center, after = start + motion * hit.t, BOUNCES[bounce](motion, hit.normal)
            pen.ball(center, radius, "ink", fill=0.15, key="where it hits")
            pen.normal(center, after, "right", key="the way it bounces")
            pen.caption(f"Its new velocity is {nums(after, 1)}.")
        times = (f"{name} {num(each.t, 3) if each else 'miss'}" for name, each in hits.items())
        pen.caption(f"All four: {', '.join(times)}.")

    controls = {
        "start": Point("Start", (-60, -26)),
        "end": Point("End", (50, 16)),
        "radius": Slider("Radius", 6, 0, 15, unit="px"),
        "substeps": Slider("Substeps", 4, 1, 20),
        "width": Slider("Brick width", 30, 2, 80, 2, unit="px"),
        "height": Slider("Brick height", 16, 2, 50, 2, unit="px"),
        "method": Choice("Method", METHODS),
        "bounce": Choice("Bounce", list(BOUNCES)),
        "shape": Choice("Brick shape", list(OUTLINES)),
        "tilt": Slider("Brick tilt", 0, -180, 180, 5, unit="°"),
    }
    presets = {
        "Tunneling": {"method": "substeps", "width": 2, "height": 50, "radius": 2},
        "A false hit": {"method": "square corners", "radius": 12, "start": (-44, 4), "end": (-8, -32)},
        "A late bounce": {"method": "discrete", "end": (6, 5)},
        "A tilted wall": {"width": 60, "height": 4, "tilt": -35},
        "A sharp tip": {
            "method": "square corners",
            "shape": "triangle",
            "width": 44,
            "start": (-44, -24),
            "end": (-34, 26),
        },
    }
    return explore(draw, controls, presets=presets)


def search_sandbox(level: Level | None = None) -> Explorer:
    @lru_cache(maxsize=4)
    def recorded(
        level: Level, start: Cell, goal: Cell, method: str, heuristic: str, weight: float, diagonal: bool
    ) -> search.Recording:
        priority = PRIORITIES.get(method) or search.weighted_a_star(weight)
        steps = search.grid_steps(
            level, start, goal, priority, HEURISTICS[heuristic], diagonal=diagonal, reopen=False
        )
        return search.record(level, steps)

    cheapest = lru_cache(maxsize=4)(search.find_path)

    @for_maps_up_to(512)
    def draw(
        pen: Pen,
        level: Level,
        start: Cell,
        goal: Cell,
        method: str,
        heuristic: str,
        weight: float,
        diagonal: bool,
        step: int | None,
    ) -> None:
        pen.view_level(level, ticks=False)
        recording = recorded(level, start, goal, method, heuristic, weight, diagonal)
        time = pen.step(step, recording.expansions)
        draw_search(pen, recording, time, start, goal)
        pen.caption(f"Step {time:,}. In the end: {ending(recording)}.")
        if best := cheapest(level, start, goal, diagonal=diagonal):
            pen.caption(f"The cheapest path costs {num(best.cost)}.")

    maps = {
        "Rooms": make_rooms(51, 21, seed=1),
        "A maze": make_maze(51, 21, seed=1),
        "Caves": make_caves(51, 21, seed=10),
    }
    controls = {
        "method": Choice("Method", [*PRIORITIES, "A*"], "A*"),
        "heuristic": Choice("h", list(HEURISTICS)),
        "weight": Slider("A*'s weight on h", 1, 0, 5, 0.1),
        "diagonal": Toggle("Diagonal moves"),
        **map_controls(level or maps["Caves"]),
        "step": Steps(per_second=20),
    }
    presets = {name: scene_of(level) for name, level in maps.items()}
    return explore(draw, controls, presets=presets, height=330, seconds=PATIENT_SECONDS)
