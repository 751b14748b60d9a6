"""Lesson 06: what square corners cost, a line against a circle, and a gallery of awkward cases."""

import math
from collections.abc import Callable
from typing import Any

from lessons_lib.collision import (
    Box,
    Hit,
    Vec,
    flip_axes_shortcut,
    reflect,
    square_corner_shortcut,
    sweep_circle,
)
from lessons_lib.exercises.learner import expecting, expecting_a_time
from lessons_lib.explorer import Choice, Explorer, Pen, Point, Slider, explore
from lessons_lib.figures.shared.scenery import BRICK, LEFT_HALF, RADIUS, RIGHT_HALF, draw_step
from lessons_lib.figures.shared.verdicts import draw_verdict, report_fault
from lessons_lib.figures.shared.words import hit_or_miss, num, nums, same_time

Sweep = Callable[[Vec, Vec, float, Box], Hit | None]
Bounce = Callable[[Vec, Vec], Vec]
CORNER = Vec(0, 0)
FAN = 15
SHORTCUTS: dict[str, tuple[Sweep, Bounce]] = {
    "square corners": (square_corner_shortcut, reflect),
    "flip both axes": (sweep_circle, flip_axes_shortcut),
}


def _draw_target(pen: Pen, radius: float, square: bool) -> None:
    if square:
        pen.box(BRICK.grown(radius), "wrong", fill=0.07, width=1.5, key="square corner")
    pen.rounded(BRICK, radius, fill=0 if square else 0.1, width=1 if square else 2, key="true corner")
    pen.brick(BRICK, key="brick")


def fan() -> Explorer:
    def draw(pen: Pen, angle: int, radius: int, shortcut: str) -> None:
        heading = Vec(math.cos(math.radians(angle)), math.sin(math.radians(angle)))
        sideways = Vec(-heading.y, heading.x)
        starts = [heading * -24 + sideways * (1.2 * (ball - FAN // 2) + 0.1) for ball in range(FAN)]
        sides = (
            (LEFT_HALF, f"Shortcut: {shortcut}", SHORTCUTS[shortcut]),
            (RIGHT_HALF, "Exact", (sweep_circle, reflect)),
        )
        ways = []
        for place, title, (sweep, bounce) in sides:
            pen.view((-30, -30, 14, 12), at=place, title=title)
            _draw_target(pen, radius, sweep is square_corner_shortcut)
            hits = [sweep(start, heading * 60, radius, BRICK) for start in starts]
            ends = [
                start + heading * 60 * (hit.t if hit else 1) for start, hit in zip(starts, hits, strict=True)
            ]
            leaving = [(end, bounce(heading, hit.normal)) for end, hit in zip(ends, hits, strict=True) if hit]
            pen.lines(zip(starts, ends, strict=True), "motion", width=1, opacity=0.55, key="a ball's center")
            role, key = ("right", "exact bounce") if title == "Exact" else ("wrong", "by shortcut")
            pen.arrows([(end, end + way * 13) for end, way in leaving], role, width=1.6, dash=None, key=key)
            pen.dots(starts, "mover", size=2.5)
            ways.append(len({nums(way, 6) for _, way in leaving}))
        pen.caption(
            f"{FAN} balls come in side by side. Different bounce directions: {ways[0]} by the shortcut,"
        )
        pen.caption(f"and {ways[1]} by the exact sweep.")

    controls = {
        "angle": Slider("Heading", 30, 0, 90, unit="degrees"),
        "radius": Slider("Radius", 10, 1, 14, unit="px"),
        "shortcut": Choice("Shortcut", list(SHORTCUTS)),
    }
    presets = {"A tiny ball": {"radius": 1}, "Flip both axes": {"shortcut": "flip both axes"}}
    return explore(draw, controls, presets=presets, height=380)


def draw_bounce(pen: Pen, start: Vec, motion: Vec, radius: float, t: float, normal: Vec, role: str) -> Vec:
    """The ball at its contact, and where it heads next. Returns the reflected motion."""
    center, after = start + motion * t, reflect(motion, normal)
    pen.ball(center, radius, role, fill=0.1, width=1.6, key="at contact" if role == "right" else None)
    pen.arrow(center, center + after * min(1, 14 / (after.length or 1)), role, dash=None)
    pen.dot(center, role, size=3)
    return after


def one_ball() -> Explorer:
    def draw(pen: Pen, start: Vec, end: Vec, radius: int) -> None:
        motion = end - start
        for place, title, sweep in (
            (LEFT_HALF, "Shortcut", square_corner_shortcut),
            (RIGHT_HALF, "Exact", sweep_circle),
        ):
            pen.view((-18, -16, 10, 10), at=place, title=title)
            _draw_target(pen, radius, title == "Shortcut")
            pen.arrow(start, end, key="motion")
            hit = sweep(start, motion, radius, BRICK)
            said = f"{title}: {hit_or_miss(hit.t if hit else None)}"
            if hit:
                after = draw_bounce(
                    pen, start, motion, radius, hit.t, hit.normal, "right" if title == "Exact" else "wrong"
                )
                said += f", new velocity {nums(after)}"
            pen.caption(said + ".")
        if BRICK.grown(radius - 1e-9).nearest_point(start) == start:
            pen.caption("It starts inside the square, so the shortcut counts it as overlapping already.")

    controls = {
        "start": Point("Start", (-13, 9)),
        "end": Point("End", (-1, 3)),
        "radius": Slider("Radius", RADIUS, 0, 8, unit="px"),
    }
    presets = {
        "Skimming past": {"start": (-9, 1), "end": (1, -9)},
        "Dead on": {"start": (-10, -10), "end": (0, 0)},
        "A glancing blow": {"start": (-10, -3), "end": (0, -3)},
    }
    return explore(draw, controls, presets=presets, height=370)


def _draw_triangle(pen: Pen, start: Vec, motion: Vec, radius: float) -> float | None:
    """The right triangle that finds the contact. Returns its t, even if that is outside the step."""
    pen.brick(BRICK, key="brick")
    pen.ball(CORNER, radius, "grown", key="corner circle")
    pen.label(start, "start", "motion", gap=15)
    if not motion.length:
        return None
    heading = motion.unit()
    along = (CORNER - start).dot(heading)
    nearest = start + heading * along
    pen.path([start - heading * 99, start + heading * 99], "guide")
    pen.arrow(start, start + motion, key="motion")
    pen.path([nearest, CORNER], "ink")
    outward = nearest.unit() if nearest.length > 1e-9 else Vec(heading.y, -heading.x)
    lift = outward * (max(radius - nearest.length, 0) + 1.2)
    pen.lines([(start, start + lift), (nearest, nearest + lift)])
    middle = (start + nearest) / 2 + lift
    pen.arrows([(middle, start + lift), (middle, nearest + lift)], "ink", width=1.2)
    pen.label(middle, f"along = {num(along)}", gap=9)
    pen.label(nearest / 2, f"aside = {num(nearest.length)}", side="right", gap=5)
    if nearest.length >= radius - 1e-9:
        return None
    back = math.sqrt(radius**2 - nearest.length**2)
    contact = nearest - heading * back
    pen.polygon([contact, nearest, CORNER], "ink", fill=0.08, width=1.8)
    pen.label((contact + nearest) / 2, f"back = {num(back)}", gap=8)
    pen.label(contact / 2, f"radius = {num(radius)}", "grown", "below left", gap=4)
    return (along - back) / motion.length


def triangle_by_hand() -> Explorer:
    def draw(pen: Pen) -> None:
        pen.view((-13, -8, 9, 2))
        start, motion = Vec(-10, -3), Vec(12, 0)
        t = _draw_triangle(pen, start, motion, RADIUS) or 0
        pen.dot(start, "mover")
        pen.dot(start + motion * t, "contact", "star", 7, key="contact")
        pen.caption(
            f"The center goes {num(t * motion.length)} px of its {num(motion.length)}, so t = {num(t)}."
        )

    return explore(draw, height=320)


def line_and_circle(hit_circle: Callable[[Vec, Vec, Vec, float], float | None]) -> Explorer:
    hit_circle = expecting_a_time(hit_circle)

    def draw(pen: Pen, start: Vec, end: Vec, radius: int) -> None:
        pen.view((-16, -11, 12, 4))
        motion = end - start
        entry = _draw_triangle(pen, start, motion, radius)
        if start.length <= radius:
            pen.caption("The start must be outside the circle. Drag it out.")
            return
        truth = entry if entry is not None and -1e-9 <= entry <= 1 + 1e-9 else None
        t = hit_circle(start, motion, CORNER, radius)
        if t is not None:
            pen.dot(start + motion * t, "contact", "star", 7, key="your contact")
        pen.caption(f"Your code finds {hit_or_miss(t)}.")
        if same_time(t, truth):
            return
        only_touches = motion.length and math.isclose(abs(motion.unit().cross(start)), radius)
        if (only_touches or same_time(entry, 1)) and None in (t, truth):
            pen.caption(
                f"It should be {hit_or_miss(truth)}, but this is an exact tie, so rounding errors decide."
            )
        else:
            report_fault(pen, f"it is {hit_or_miss(truth)}")

    controls = {
        "start": Point("Start", (-13, -1)),
        "end": Point("End", (6, -6)),
        "radius": Slider("Radius", 6, 1, 9, unit="px"),
    }
    presets = {"Passing wide": {"start": (-13, -6), "end": (6, -9)}, "Falls short": {"end": (-8, -2)}}
    return explore(draw, controls, presets=presets)


GALLERY = {
    "A tie": ((-10, -15), (10, 5)),
    "Graze": ((-14, -5), (14, -5)),
    "Nearly parallel": ((-20, -5.5), (40, -4.5)),
    "Touching, leaving": ((-5, 8), (-18, 2)),
    "Touching, pushing": ((-5, 8), (6, 2)),
    "Inside, leaving": ((-4, 8), (-18, 2)),
    "Standing still": ((-5, 8), (-5, 8)),
}


def gallery(sweep_ball: Callable[[Vec, Vec, float, Box], Any]) -> Explorer:
    sweep_ball = expecting(sweep_ball, "a pair (t, normal), or None for a miss", (0.5, (0.0, 1.0)), None)

    def draw(pen: Pen, start: Vec, end: Vec, radius: int) -> None:
        pen.view((-32, -24, 56, 14))
        motion = end - start
        _draw_target(pen, radius, square=False)
        draw_step(pen, start, end, radius, labels=False)
        if BRICK.nearest_point(start) == start:
            return pen.caption("The center starts inside the brick. This short version does not cover that.")
        hit, truth = sweep_ball(start, motion, radius, BRICK), sweep_circle(start, motion, radius, BRICK)
        t, normal = (hit[0], Vec(*hit[1])) if hit else (None, CORNER)
        agrees = same_time(t, truth.t if truth else None) and (
            not truth or math.dist(normal, truth.normal) < 1e-6
        )
        draw_verdict(pen, hit_or_miss(t), agrees)
        said = f"Your code finds {hit_or_miss(t)}"
        if t is not None:
            after = draw_bounce(pen, start, motion, radius, t, normal, "right" if agrees else "wrong")
            pen.normal(start + motion * t, normal, key="normal")
            said += f", with normal {nums(normal)}, new velocity {nums(after)}"
        library = hit_or_miss(truth.t if truth else None) + (
            f", with normal {nums(truth.normal)}" if truth else ""
        )
        return pen.caption(
            f"{said}. " + ("The library agrees." if agrees else f"The library DISAGREES: it finds {library}.")
        )

    controls = {
        "start": Point("Start", (-25, -15), 0.5),
        "end": Point("End", (5, 0), 0.5),
        "radius": Slider("Radius", RADIUS, 1, 10, unit="px"),
    }
    presets = {name: {"start": start, "end": end} for name, (start, end) in GALLERY.items()}
    return explore(draw, controls, presets=presets)
