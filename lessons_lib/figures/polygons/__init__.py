"""Lesson 20: shadows on any axis, the shortest push, more slabs, and a tilted wall."""

import math
from collections.abc import Callable, Sequence

from lessons_lib.collision import Box, Polygon, Vec, advance_ball, push_apart, slab_interval
from lessons_lib.collision.separating_axes import Slab, shadow, slab_on
from lessons_lib.collision.slabs import Interval
from lessons_lib.exercises.learner import expecting, expecting_a_time
from lessons_lib.explorer import Explorer, Pen, Point, Slider, Toggle, explore
from lessons_lib.figures.shared.polygon_scenery import (
    CHART,
    ROUNDING,
    SCENE,
    Axes,
    Corners,
    corners_at,
    differences,
    draw_divider,
    draw_grown,
    draw_line_across,
    draw_pair,
    gap_on,
    heading,
    hull,
    numbered_axes,
    polygon_or_dent,
    tilted_box,
)
from lessons_lib.figures.shared.slab_times import EARLIEST, LATEST
from lessons_lib.figures.shared.verdicts import draw_overlap_verdict, draw_verdict, report_fault, which_is
from lessons_lib.figures.shared.words import hit_or_miss, num, nums

PushApart = Callable[[Corners, Corners], Vec | None]
Sweep = Callable[[Corners, Vec, Corners], float | None]

RAMP = corners_at((12, 31), (32, 16), (32, 31))


def draw_edge_numbers(pen: Pen, axes: Axes) -> None:
    for number, (place, aside) in enumerate(axes.values(), 1):
        pen.write(place + aside * (9 / pen.panel.scale[0]), str(number), bold=True, size=12.5)


def draw_shadow_rows(pen: Pen, a: Corners, b: Corners, axes: Sequence[Vec], span: tuple[int, int]) -> None:
    rows = {row: f"{row + 1}: {nums(axis, 1)}" for row, axis in enumerate(axes)}
    title, x = "The shadows on each axis", "reading (px)"
    pen.chart(span, (len(axes) - 0.4, -0.6), at=CHART, title=title, x=x, y_ticks=rows)
    gaps, nudge = [gap_on(axis, a, b) for axis in axes], 5 / abs(pen.panel.scale[1])
    for row, (axis, gap) in enumerate(zip(axes, gaps, strict=True)):
        pen.interval("x", *shadow(a, axis), row - nudge, "mover", 9, width=1)
        pen.interval("x", *shadow(b, axis), row + nudge, "brick", 9, width=1)
        words = f"gap {num(gap, 1)}" if gap > -ROUNDING else f"push {num(-gap, 1)}"
        role = "right" if gap > -ROUNDING else "ink"
        pen.write((span[1], row), words + " ", role, align=1, bold=gap == max(gaps))


def turn_the_axis() -> Explorer:
    b = corners_at((-9, 18), (19, -6), (24, 14), (8, 30))

    def draw(pen: Pen, center: Vec, angle: int, tilt: int, chart: bool) -> None:
        pen.view(
            (-54, -54, 54, 54), at=SCENE if chart else (0, 0, 1, 1), title="Two shapes and their shadows"
        )
        a, axis, light = list(tilted_box(center, 38, 13, tilt).corners), heading(angle), heading(angle + 90)
        for shape, role, distance in (b, "brick", 44), (a, "mover", 41):
            ends = [axis * reading + light * distance for reading in shadow(shape, axis)]
            pen.polygon(hull([*shape, *ends]), role, fill=0.09, width=0)
            pen.path(ends, role, width=7)
        pen.arrow(light * 42.5 - axis * 40, light * 42.5 + axis * 40, "ink", width=1.2, key="axis")
        draw_pair(pen, a, b)
        gap = gap_on(axis, a, b)
        if gap > -ROUNDING:
            draw_divider(pen, axis, a, b)
            pen.caption(f"At {angle}° the shadows have a gap of {num(gap, 1)} px. So the shapes are apart.")
        else:
            pen.caption(f"At {angle}° the shadows overlap by {num(-gap, 1)} px. That proves nothing yet.")
        if not chart:
            return

        title, ticks = "The gap at every angle", [0, 45, 90, 135, 180]
        pen.chart((0, 180), (-45, 30), at=CHART, title=title, x="angle (°)", y="gap (px)", x_ticks=ticks)
        pen.band("y", 0, math.inf, "right", fill=0.08, width=0)
        pen.write((176, 25), "shadows apart", align=1)
        pen.write((176, -41), "shadows overlap", align=1)
        pen.path([(each, gap_on(heading(each), a, b)) for each in range(0, 181, 2)], "ink")
        marks = [(math.degrees(math.atan2(n.y, n.x)) % 180, gap_on(n, a, b)) for n in numbered_axes(a, b)]
        pen.dots(marks, "grown", "diamond", key="the normal of an edge")
        pen.rule("x", angle)
        pen.dot((angle, gap), "ink", size=5)

    controls = {
        "center": Point("Shape a", (-7, -6), within=Box(-20, -20, 20, 20)),
        "angle": Slider("Angle of the axis", 15, 0, 180, unit="°"),
        "tilt": Slider("Tilt of shape a", -25, -90, 90, 5, unit="°"),
        "chart": Toggle("Chart every angle"),
    }
    presets = {
        "Along x": {"angle": 0},
        "Along y": {"angle": 90},
        "Overlapping": {"center": (2, 5), "chart": True},
    }
    return explore(draw, controls, presets=presets, height=420)


def every_axis() -> Explorer:
    def draw(pen: Pen, center: Vec, tilt: int, shortcut: bool) -> None:
        pen.view((-6, -7, 58, 42), at=SCENE, title="Each numbered edge gives an axis")
        a = list(tilted_box(center, 20, 20, tilt).corners)
        a = [*a[1:], a[0]]  # so that the first axis is x
        axes = numbered_axes(a) if shortcut else numbered_axes(a, RAMP)
        draw_pair(pen, a, RAMP)
        draw_edge_numbers(pen, axes)
        gap, best = max((gap_on(axis, a, RAMP), axis) for axis in axes)
        number = list(axes).index(best) + 1
        if gap > -ROUNDING:
            draw_divider(pen, best, a, RAMP)
            pen.caption(f"Axis {number} has a gap of {num(gap, 1)} px, so the shapes are apart.")
        else:
            pen.caption(f"None of these {len(axes)} axes has a gap.")
        push = push_apart(Polygon(a), Polygon(RAMP))
        if shortcut:
            draw_overlap_verdict(pen, "The shortcut", gap <= -ROUNDING, push is not None)
        elif push:
            pen.polygon([corner + push for corner in a], "ghost", key="a, after the shortest push")
            pen.caption(f"The shortest push is {num(push.length, 1)} px, on axis {number}: {nums(push, 1)}.")
        draw_shadow_rows(pen, a, RAMP, list(axes), (-10 if tilt == 0 else -35, 85))

    controls = {
        "center": Point("Shape a", (15, 15), within=Box(5, 5, 46, 32)),
        "tilt": Slider("Tilt of shape a", 0, -45, 45, 5, unit="°"),
        "shortcut": Toggle("Shortcut: only a's edges"),
    }
    presets = {
        "Shortcut at a side": {"center": (46, 22), "shortcut": True},
        "Shortcut at the slope": {"center": (10, 10), "shortcut": True},
        "Just apart": {"center": (10, 10)},
    }
    return explore(draw, controls, presets=presets, height=340)


def is_shortest_push(push: Vec | None, a: Polygon, b: Polygon) -> bool:
    """Pushes may tie, and a touch may round to a tiny one."""
    push, right = Vec(*push or (0, 0)), push_apart(a, b) or Vec(0, 0)
    if not math.isclose(push.length, right.length, abs_tol=ROUNDING * 10):
        return False
    return (push_apart(a.moved(push), b) or Vec(0, 0)).length < ROUNDING * 10


def _push_or_none(push: Vec | None) -> str:
    return f"a push of {nums(push, 1)}" if push else "no overlap"


def pushed_out(your_push: PushApart) -> Explorer:
    your_push = expecting(your_push, "a push (x, y), or None if there is no overlap", (0.5, 0.5), None)

    def draw(pen: Pen, center: Vec, corner: Vec, tilt: int, size: int) -> None:
        pen.view((-46, -34, 44, 34), at=SCENE, title="Push a out of b")
        mover = tilted_box(center, size, size * 0.6, tilt)
        a, b = list(mover.corners), corners_at((-20, -14), corner, (28, -12), (22, 18), (-12, 20))
        rock, axes = polygon_or_dent(pen, b), numbered_axes(a, b)
        draw_pair(pen, a, b)
        draw_edge_numbers(pen, axes)
        if push := your_push(list(a), list(b)):
            pen.polygon([point + push for point in a], "ghost", width=2, key="a, after your push")
            pen.arrow(center, center + push, "ink", key="your push")
        pen.caption(f"Your code finds {_push_or_none(push)}.")
        if rock is None:
            draw_verdict(pen, "Shape b has a dent", False)
            pen.caption("With a dent, that cannot be trusted.")
        elif not is_shortest_push(push, mover, rock):
            report_fault(pen, f"it should find {_push_or_none(push_apart(mover, rock))}")
        draw_shadow_rows(pen, a, b, list(axes), (-50, 85))

    controls = {
        "center": Point("Shape a", (-16, 13), within=Box(-36, -28, 36, 24)),
        "corner": Point("A corner of b", (4, -24), within=Box(-15, -32, 22, 12)),
        "tilt": Slider("Tilt of shape a", -50, -90, 90, 5, unit="°"),
        "size": Slider("Size of shape a", 24, 6, 36, 2, unit="px"),
    }
    presets = {
        "Apart": {"center": (-32, 10), "tilt": 60},
        "Deep inside": {"center": (12, 0), "size": 10},
        "A dent": {"center": (4, -9), "corner": (4, 8), "size": 12},
    }
    return explore(draw, controls, presets=presets, height=370)


def _first_time(slabs: Sequence[Slab], motion: Vec, grown: float) -> float | None:
    times = [slab_interval(0, motion.dot(axis), low - grown, high + grown) for axis, low, high in slabs]
    enter, leave = max(0, *(it.enter for it in times)), min(1, *(it.leave for it in times))
    return enter if enter < leave else None


def _is_first_time(t: float | None, slabs: Sequence[Slab], motion: Vec) -> bool:
    """At a graze, rounding decides. So allow any answer that slightly wider or thinner slabs would give."""
    early, late = _first_time(slabs, motion, ROUNDING), _first_time(slabs, motion, -ROUNDING)
    if t is None:
        return late is None
    return early is not None and early - ROUNDING <= t <= (1 if late is None else late) + ROUNDING


def more_slabs(sweep: Sweep) -> Explorer:
    sweep = expecting_a_time(sweep)
    b = corners_at((-12, -9), (14, -19), (23, -2), (10, 15))

    def draw(pen: Pen, start: Vec, end: Vec, tilt: int) -> None:
        pen.view((-56, -40, 54, 40), at=SCENE, title="Where does it hit?")
        ship = Polygon([(12, 0), (-6, 8), (-6, -8)]).turned(tilt)
        a, motion = [corner + start for corner in ship.corners], end - start
        axes = numbered_axes(a, b)
        slabs, t = [slab_on(axis, a, b) for axis in axes], sweep(list(a), motion, list(b))
        pen.polygon(hull(differences(ship.corners, b)), "grown", width=1.3, key="b, grown by a")
        draw_pair(pen, a, b)
        pen.polygon([corner + motion for corner in a], "ghost")
        pen.arrow(start, end)
        if t is not None:
            stopped = [corner + motion * t for corner in a]
            pen.polygon(stopped, "ink", fill=0.2, key="where your code stops it")
            pen.dot(start + motion * t, "contact", "star", 6)
        draw_edge_numbers(pen, axes)
        times = [slab_interval(0, motion.dot(axis), low, high) for axis, low, high in slabs]
        pen.caption(f"Your code finds {hit_or_miss(t)}.")
        if not _is_first_time(t, slabs, motion):
            report_fault(pen, f"it is {hit_or_miss(_first_time(slabs, motion, -ROUNDING))}")
        elif t:
            pen.caption(f"Axis {times.index(max(times)) + 1} is the last on which the shadows meet.")

        times.append(Interval(max(it.enter for it in times), min(it.leave for it in times)))
        rows = {row: f"axis {row + 1}" for row in range(len(axes))} | {len(axes): "all"}
        title, span = "When do the shadows overlap?", (len(axes) + 0.6, -1.3)
        pen.chart((EARLIEST, LATEST), span, at=CHART, title=title, x="time t", y_ticks=rows)
        pen.band("x", 0, 1, "swept")
        pen.write((0.5, -0.85), "this frame", "motion")
        for row, during in enumerate(times):
            if not during.empty:
                pen.interval(
                    "x", *during, row, "grown" if row < len(axes) else "brick", 14, fill=0.35, width=1
                )
        if t is not None:
            pen.path([(t, -0.4), (t, len(axes))], "guide")
            pen.dot((t, len(axes)), "contact", "star", 6)

    controls = {
        "start": Point("Start", (-44, 18)),
        "end": Point("End", (42, -26)),
        "tilt": Slider("Tilt of shape a", -50, -180, 180, 5, unit="°"),
    }
    presets = {
        "Past the corner": {"start": (-36, 26), "end": (40, 26)},
        "Falls short": {"end": (-22, 6)},
    }
    return explore(draw, controls, presets=presets, height=370)


def endless_line_shortcut(start: Vec, motion: Vec, radius: float, wall: Polygon) -> float | None:
    """When the ball comes within its radius of the wall's line, as if the wall had no ends."""
    edge = max(wall.edges, key=lambda edge: edge.normal.dot(start - edge.start))
    gap, closing = edge.normal.dot(start - edge.start) - radius, -edge.normal.dot(motion)
    return max(gap / closing, 0) if closing > 0 and gap <= closing else None


def tilted_wall() -> Explorer:
    def draw(pen: Pen, start: Vec, end: Vec, one: Vec, other: Vec, radius: int, shortcut: bool) -> None:
        pen.view((-55, -30, 65, 40))
        if one == other:
            pen.caption("A wall needs two different ends. Drag one of them away.")
            return
        wall, motion = Polygon([one, other]), end - start
        draw_grown(pen, wall, radius, width=1.3, key="wall, grown by the radius")
        pen.path(wall.corners, "brick", width=4, key="wall")
        pen.ball(start, radius, key="ball")
        pen.path([start, end], "guide")
        flight = advance_ball(start, motion, radius, [wall], 1)
        path = [start, *(contact.center for contact in flight.contacts), flight.center]
        pen.arrows(zip(path, path[1:], strict=False), key="its path")
        pen.ball(flight.center, radius, "ghost")
        t = flight.contacts[0].time if flight.contacts else None
        pen.caption(f"The sweep finds {hit_or_miss(t)}.")
        for contact in flight.contacts[:1]:
            pen.ball(contact.center, radius, "ink", fill=0.15)
            pen.normal(contact.center, contact.normal, key="normal")
            where = "its flat side" if abs(contact.normal.dot(wall.edges[0].along)) < ROUNDING else "an end"
            pen.caption(f"The ball meets the wall on {where}, and the normal is {nums(contact.normal)}.")
        if shortcut:
            normal, guess = wall.edges[0].normal, endless_line_shortcut(start, motion, radius, wall)
            draw_line_across(pen, normal, normal.dot(one), "wrong", width=1.2, key="the endless line")
            right = hit_or_miss(guess) == hit_or_miss(t)
            if guess is not None and not right:
                pen.ball(start + motion * guess, radius, "wrong")
            draw_verdict(pen, f"The shortcut: {hit_or_miss(guess)}", right)
            pen.caption(f"The shortcut finds {hit_or_miss(guess)}, {which_is(right)}.")

    controls = {
        "start": Point("Start", (-45, -14)),
        "end": Point("End", (48, 15)),
        "one": Point("One end of the wall", (10, 22)),
        "other": Point("Its other end", (40, -18)),
        "radius": Slider("Radius", 5, 1, 10, unit="px"),
        "shortcut": Toggle("Shortcut: an endless line"),
    }
    presets = {
        "On the end": {"start": (-45, 23), "end": (30, 23)},
        "Past the end": {"start": (-45, 24), "end": (40, 34), "shortcut": True},
    }
    return explore(draw, controls, presets=presets, height=380)
