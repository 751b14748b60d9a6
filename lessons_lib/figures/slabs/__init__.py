"""Lesson 04: a ray in a scene, beside the times that it spends in each slab."""

from collections.abc import Callable

from lessons_lib.collision import Box, Vec, detect_discrete, slab_interval, sweep_box
from lessons_lib.collision.slabs import Interval, Slabs
from lessons_lib.exercises.learner import expecting, expecting_a_time
from lessons_lib.explorer import Explorer, Pen, Point, Slider, explore
from lessons_lib.explorer.controls import Control
from lessons_lib.figures.shared.scenery import BRICK
from lessons_lib.figures.shared.slab_times import draw_slabs, draw_timeline, in_words
from lessons_lib.figures.shared.verdicts import compare
from lessons_lib.figures.shared.words import hit_or_miss, num, same_time

Slab = Callable[[float, float, float, float], tuple[float, float]]
FirstHit = Callable[[Vec, Vec, Box], float | None]
SweptBox = Callable[[Box, Vec, Box], float | None]

SCENE = -32, -32, 88, 48
RAY_CONTROLS: dict[str, Control] = {
    "start": Point("Start", (-20, -20)),
    "end": Point("End", (80, 30)),
    "t": Slider("Time t", 0.1, 0, 1, 0.01),
}
RAYS = {
    "Past the corner": {"start": (-25, 15), "end": (25, -25)},
    "Falls short": {"start": (-30, -30), "end": (20, -3)},
    "Behind": {"start": (44, 22), "end": (84, 46)},
    "Level": {"start": (-20, 10), "end": (80, 10)},
    "Level, too high": {"start": (-20, -10), "end": (80, -10)},
    "Inside": {"start": (20, 10)},
}


def slabs_by(slab: Slab, start: Vec, motion: Vec, box: Box) -> Slabs:
    across, down = slab(start.x, motion.x, box.left, box.right), slab(start.y, motion.y, box.top, box.bottom)
    return Slabs(Interval(*across), Interval(*down))


def outcome(slabs: Slabs) -> tuple[float | None, str]:
    """The time of the hit, and the reason for it or for the miss."""
    both = slabs.both
    if both.empty:
        return None, "it is never in both at once"
    if both.enter > 1:
        return None, "it would be in both only after this frame"
    if both.leave <= 0:
        return None, "it was in both only before this frame"
    return (0.0, "it starts inside") if both.enter < 0 else (both.enter, "the later entry")


def _same_times(one: Interval, other: Interval) -> bool:
    return (one.empty and other.empty) or all(map(same_time, one, other))


def _draw_ray(pen: Pen, start: Vec, end: Vec, t: float, slabs: Slabs, hit: float | None) -> None:
    motion = end - start
    pen.brick(BRICK, key="brick")
    draw_slabs(pen, start, motion, BRICK, slabs)
    pen.brick(BRICK, fill=0, width=2.5)
    pen.arrow(start, end, key="ray")
    pen.label(start, "start", "motion", gap=15)
    pen.label(end, "end", "motion", gap=15)
    if hit is not None:
        pen.dot(start + motion * hit, "contact", "star", 7, key="hit")
    pen.dot(start + motion * t, "mover", size=5.5, key="the point at time t")


def two_slabs() -> Explorer:
    def draw(pen: Pen, start: Vec, end: Vec, t: float) -> None:
        pen.view(SCENE)
        slabs = slabs_by(slab_interval, start, end - start, BRICK)
        hit, reason = outcome(slabs)
        _draw_ray(pen, start, end, t, slabs, hit)
        in_x, in_y = (span.enter < t < span.leave for span in slabs)
        places = ("neither slab", "the y slab only"), ("the x slab only", "both slabs, and so in the brick")
        pen.caption(f"At t = {num(t)}, the point is in {places[in_x][in_y]}.")
        pen.caption(f"The ray misses: {reason}." if hit is None else "The ray hits the brick.")

    return explore(draw, RAY_CONTROLS, presets={"Past the corner": RAYS["Past the corner"]})


def ray_and_timeline(slab: Slab = slab_interval, first_hit: FirstHit | None = None) -> Explorer:
    slab = expecting(slab, "a pair of times (enter, leave)", (0, 1))
    first_hit = expecting_a_time(first_hit) if first_hit else None

    def draw(pen: Pen, start: Vec, end: Vec, t: float) -> None:
        pen.view(SCENE, at=(0, 0, 0.56, 1), title="Where is the point?")
        motion = end - start
        slabs = slabs_by(slab, start, motion, BRICK)
        right_slabs = slabs_by(slab_interval, start, motion, BRICK)
        truth, reason = outcome(right_slabs)
        hit = first_hit(start, motion, BRICK) if first_hit else truth
        _draw_ray(pen, start, end, t, slabs, hit)
        draw_timeline(pen, slabs, hit, (0.56, 0, 1, 1))
        pen.rule("x", t, "motion")
        pen.dots(
            [(t, row) for row, span in enumerate((*slabs, slabs.both)) if span.enter < t < span.leave],
            "mover",
        )
        pen.caption(f"In the x slab: {in_words(slabs.x)}. In the y slab: {in_words(slabs.y)}.")
        for axis, yours, right in zip("xy", slabs, right_slabs, strict=True):
            compare(pen, yours, right, f"it should be {in_words(right)}", f"Your {axis} slab", _same_times)
        fault = f"it finds {hit_or_miss(hit)}, but this is {hit_or_miss(truth)}"
        if compare(pen, hit, truth, fault, "Your code", same_time):
            pen.caption(f"{'Your code finds' if first_hit else 'That is'} {hit_or_miss(hit)}: {reason}.")

    return explore(draw, RAY_CONTROLS, presets=RAYS, height=370)


def one_axis() -> Explorer:
    def draw(pen: Pen, start: Vec, end: Vec, t: float) -> None:
        pen.chart((-50, 100), (-1, 1), x="x (px)", y_ticks=False, grid=False)
        low, high, motion = BRICK.left, BRICK.right, end.x - start.x
        times = slab_interval(start.x, motion, low, high)
        pen.band("x", low, high, fill=0.05, key="slab")
        pen.label((low, 0.85), f"low = {num(low)}", "x", "left")
        pen.label((high, 0.85), f"high = {num(high)}", "x", "right")
        pen.arrow(start, end, key="the step")
        pen.label(start, "start: t = 0", "motion", "below", gap=16)
        pen.label(end, "end: t = 1", "motion", "below", gap=16)
        pen.dot((start.x + motion * t, 0), "mover", size=7, key="the point at time t")
        pen.caption(
            f"At t = {num(t)}, it is {'in' if times.enter < t < times.leave else 'outside'} the slab."
        )
        if motion == 0:
            pen.caption(f"With no motion there is nothing to divide by. It is {in_words(times)} in the slab.")
            return
        pen.path([(start.x + motion * it, 0) for it in times], "x", width=4, fill=0)
        for name, time in zip(("enter", "leave"), times, strict=True):
            x = round(start.x + motion * time)
            pen.dot((x, 0), marker="diamond", size=5)
            side = "above left" if x == low else "above right"
            pen.label((x, 0), f"{name}: t = {num(time)}", "x", side, gap=12, bold=True)
            distance = f"It must go {num(x - start.x)} px to {name}, and"
            pen.caption(f"{distance} {num(x - start.x)} / {num(motion)} = {num(time)}.")

    line = Box(-45, 0, 95, 0)
    controls = {
        "start": Point("Start", (-20, 0), within=line),
        "end": Point("End", (80, 0), within=line),
        "t": RAY_CONTROLS["t"],
    }
    presets = {
        "Backward": {"start": (60, 0), "end": (-20, 0)},
        "Still, inside": {"start": (20, 0), "end": (20, 0)},
        "Still, outside": {"end": (-20, 0)},
    }
    return explore(draw, controls, presets=presets, height=230)


def swept_box(swept_aabb: SweptBox, *, start_apart: bool = False) -> Explorer:
    """`start_apart` is for a function that need not handle boxes that begin in contact."""
    swept_aabb = expecting_a_time(swept_aabb)

    def draw(pen: Pen, start: Vec, end: Vec, size: int, thickness: int) -> None:
        pen.view((-40, -18, 50, 52), at=(0, 0, 0.56, 1), title="A box against a brick")
        brick, mover, motion = Box(0, 0, thickness, 40), Box.around(start, size, size), end - start
        grown = brick.grown(size / 2)
        slabs = slabs_by(slab_interval, start, motion, grown)
        pen.brick(brick, key="brick")
        draw_slabs(pen, start, motion, grown, slabs)
        pen.box(grown, "grown", width=2.5, key="grown brick")
        pen.box(mover, key="mover")
        pen.box(mover.moved(motion), "ghost")
        pen.arrow(start, end)
        if start_apart and grown.nearest_point(start) == start:
            draw_timeline(pen, slabs, None, (0.56, 0, 1, 1))
            pen.caption("The exercise does not cover boxes that start in contact. Drag the start.")
            return
        hit, truth = swept_aabb(mover, motion, brick), outcome(slabs)[0]
        if hit is not None:
            pen.box(mover.moved(motion * hit), "ink", fill=0.2, key="where your code stops it")
        draw_timeline(pen, slabs, hit, (0.56, 0, 1, 1))
        pen.caption(f"Your code finds {hit_or_miss(hit)}.")
        agrees = compare(pen, hit, truth, f"it is {hit_or_miss(truth)}", same=same_time)
        if agrees and sweep_box(mover, motion, brick) and detect_discrete(start, motion, 0, grown) is None:
            pen.caption("The end of the step is clear, so a discrete test would have missed it.")

    controls = {
        "start": Point("Start", (-25, 20)),
        "end": Point("End", (25, 20)),
        "size": Slider("Mover's size", 10, 0, 24, 2, unit="px"),
        "thickness": Slider("Thickness", 10, 1, 30, unit="px"),
    }
    presets = {
        "Bullet and glass": {"start": (-38, 5), "end": (48, 35), "size": 2, "thickness": 1},
        "Sliding along the top": {"start": (-25, -5), "end": (35, -5)},
    }
    if not start_apart:
        presets["Leaving"] = {"start": (-5, 20), "end": (-35, 10)}
    return explore(draw, controls, presets=presets, height=370)
