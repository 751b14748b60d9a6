"""A ray's time in each slab, in its scene and on a timeline."""

from lessons_lib.collision import Box, Vec
from lessons_lib.collision.slabs import ALWAYS, Interval, Slabs
from lessons_lib.explorer import Pen
from lessons_lib.figures.shared.words import num

EARLIEST, LATEST = -0.5, 1.5


def in_words(interval: Interval) -> str:
    if interval.empty:
        return "never"
    return "always" if interval == ALWAYS else f"{num(interval.enter)} to {num(interval.leave)}"


def draw_slabs(pen: Pen, start: Vec, motion: Vec, box: Box, slabs: Slabs) -> None:
    """The two slabs, and a stripe beside the ray for as long as it is in each."""
    pen.band("x", box.left, box.right, fill=0.05, key="x slab")
    pen.band("y", box.top, box.bottom, fill=0.05, key="y slab")
    pen.path([start + motion * EARLIEST, start + motion * LATEST], "guide")
    if motion.length:
        aside = Vec(motion.y, -motion.x).unit() * (4 / pen.panel.scale[0])
        for interval, role, offset in (slabs.x, "x", aside), (slabs.y, "y", -aside):
            enter, leave = max(interval.enter, 0), min(interval.leave, 1)
            if enter < leave:
                pen.path([start + motion * t + offset for t in (enter, leave)], role, width=4)


def draw_timeline(pen: Pen, slabs: Slabs, hit: float | None, at: tuple[float, ...]) -> None:
    rows = {0: "x slab", 1: "y slab", 2: "both"}
    pen.chart((EARLIEST, LATEST), (2.6, -0.8), at=at, title="When is it in each?", x="time t", y_ticks=rows)
    pen.band("x", 0, 1, "swept")
    pen.write((0.5, -0.62), "this frame", "motion")
    for row, (interval, role) in enumerate([(slabs.x, "x"), (slabs.y, "y"), (slabs.both, "brick")]):
        if not interval.empty:
            pen.interval("x", interval.enter, interval.leave, row, role, 24, fill=0.35)
        middle = 0.5 if interval.empty else (max(interval.enter, EARLIEST) + min(interval.leave, LATEST)) / 2
        pen.label(
            (min(max(middle, EARLIEST), LATEST), row),
            in_words(interval),
            role,
            "below",
            gap=14,
            size=12.5,
        )
    if hit is not None:
        pen.dot((hit, 2), "contact", "star", 6)
