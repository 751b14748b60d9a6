"""Lesson 21: the difference of two polygons, GJK round by round, and a bar that turns."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import wraps
from itertools import islice, pairwise
from typing import Any

from lessons_lib.collision import Box, Polygon, Vec, push_apart, sweep_polygon, time_of_impact
from lessons_lib.collision.gjk import ORIGIN, gjk, support
from lessons_lib.collision.polygon import nearest_on_segment, neighbours, turned_about
from lessons_lib.exercises.learner import expecting
from lessons_lib.explorer import Explorer, Pen, Point, Slider, Steps, Toggle, explore, slow
from lessons_lib.explorer.controls import Control
from lessons_lib.figures.shared.polygon_scenery import (
    CHART,
    ROUNDING,
    SCENE,
    Corners,
    corners_at,
    differences,
    draw_divider,
    draw_line_across,
    draw_pair,
    gap_on,
    heading,
    hull,
    numbered_axes,
)
from lessons_lib.figures.shared.scenery import LEFT_HALF, RIGHT_HALF
from lessons_lib.figures.shared.verdicts import draw_verdict, report_fault
from lessons_lib.figures.shared.words import count, hit_or_miss, num, nums, same_time

HOME = Vec(-23, -5)
SHIP = corners_at((-35, -15), (-5, -10), (-30, 10))
ROCK = corners_at((-5, 15), (25, -25), (40, 0), (20, 20))
BAR = Polygon(Box(-40, -2, 40, 2).corners)
POST = 12  # px wide, so that its handle does not hide it
MOST_ROUNDS, MOST_STEPS = 30, 400
NEAR_ENOUGH = 0.1  # px: a stop this close to the post counts as a hit

PAIR_CONTROLS: dict[str, Control] = {
    "center": Point("Shape a", HOME, within=Box(-45, -30, 30, 30)),
    "tilt": Slider("Tilt of shape a", 0, -180, 180, 5, unit="°"),
}
CORNER_TO_CORNER, OVERLAPPING = {"center": (-42, 5), "tilt": 50}, {"center": (7, 2)}


def ship_at(center: Vec, tilt: float) -> Corners:
    return [corner + center for corner in turned_about(ORIGIN, (it - HOME for it in SHIP), tilt)]


def shortest_arrow(a: Sequence[Vec], b: Sequence[Vec]) -> Vec:
    *_, last = gjk(a, b, ROUNDING)
    return last.nearest if last.nearest.length > ROUNDING else ORIGIN


def nearest_points(a: Sequence[Vec], b: Sequence[Vec]) -> tuple[Vec, Vec]:
    """A point of a and a point of b, for shapes that are apart."""
    pairs = [(corner, nearest_on_segment(corner, *edge)) for corner in a for edge in neighbours(b)]
    pairs += [(nearest_on_segment(corner, *edge), corner) for corner in b for edge in neighbours(a)]
    return min(pairs, key=lambda pair: math.dist(*pair))


def _draw_shapes(pen: Pen, a: Corners) -> None:
    pen.view((-65, -46, 55, 46), at=LEFT_HALF, title="Two shapes")
    draw_pair(pen, a, ROCK)


def _draw_difference(pen: Pen, a: Corners, *, faint: bool = False) -> None:
    outline = hull(differences(a, ROCK))
    # The view only grows, so that it stays still unless the difference would leave it.
    xs, ys = zip(*outline, (-29, -41), (81, 41), strict=True)
    view = Box(min(xs), min(ys), max(xs), max(ys)).grown(5)
    pen.view(view, at=RIGHT_HALF, title="Their difference, b − a")
    pen.polygon(outline, "grown", fill=0.04 if faint else 0.1, width=1 if faint else 2, key="the difference")
    pen.dot(ORIGIN, "ink", "x", 5)
    pen.label(ORIGIN, "origin", side="left")


def difference() -> Explorer:
    def draw(pen: Pen, center: Vec, tilt: int, shortcut: bool) -> None:
        a = ship_at(center, tilt)
        arrow = shortest_arrow(a, ROCK)
        _draw_shapes(pen, a)
        if arrow.length:
            pen.arrow(*nearest_points(a, ROCK), "ink", width=2.2, key="the shortest arrow")
            pen.caption(f"The shapes are {num(arrow.length, 1)} px apart.")
            pen.caption(f"The nearest point of the difference is {nums(arrow, 1)}.")
        else:
            pen.caption("The shapes meet, and the difference holds the origin. The distance is 0.")
        if shortcut:
            gap, axis = max((gap_on(axis, a, ROCK), axis) for axis in numbered_axes(a, ROCK))
            gap, right = max(gap, 0), math.isclose(max(gap, 0), arrow.length, abs_tol=0.05)
            if gap:
                draw_divider(pen, axis, a, ROCK)
            draw_verdict(pen, f"The shortcut: {num(gap, 1)} px", right)
            pen.caption(f"The widest gap is {num(gap, 1)} px, which is {'right' if right else 'too small'}.")
        _draw_difference(pen, a)
        pen.dots(differences(a, ROCK), "grown", size=3, key="a corner of b − a corner of a")
        pen.arrow(ORIGIN, arrow, "ink", width=2.2)

    presets = {
        "Overlapping": OVERLAPPING,
        "Corner to edge": {"shortcut": True},
        "Corner to corner": CORNER_TO_CORNER | {"shortcut": True},
    }
    controls = PAIR_CONTROLS | {"shortcut": Toggle("Shortcut: the widest gap")}
    return explore(draw, controls, presets=presets, height=350)


def support_points() -> Explorer:
    def mark(pen: Pen, corner: Vec, way: Vec, role: str) -> None:
        draw_line_across(pen, way, corner.dot(way), role, fill=0, width=1.2, dash=(5, 3.5))
        pen.normal(corner, way, role, fill=0)
        pen.dot(corner, role, size=6)

    def draw(pen: Pen, center: Vec, tilt: int, angle: int, trace: int) -> None:
        a, way = ship_at(center, tilt), heading(angle)
        of_a, of_b = support(a, -way), support(ROCK, way)
        _draw_shapes(pen, a)
        mark(pen, of_a, -way, "mover")
        mark(pen, of_b, way, "brick")
        _draw_difference(pen, a)
        if trace:
            found = list(gjk(a, ROCK, ROUNDING))
            before, _ = found[min(trace, len(found)) - 1]
            pen.path(before, "guide", width=2, key="the simplex before")
            pen.dots(before, "guide")
            simplex, nearest = found[min(trace, len(found) - 1)]
            pen.polygon(simplex, "open", width=3, key="the new simplex")
            pen.dots(simplex, "open", size=5)
            pen.arrow(ORIGIN, nearest, "ink", width=2.2, key="to its nearest point")
            for corner in simplex:
                pen.label(corner, nums(corner, 0), side="right" if corner.x > 0 else "below", size=12)
            pen.caption(f"After round {trace}, the nearest point is {nums(nearest, 1)}.")
        mark(pen, of_b - of_a, way, "grown")
        pen.caption(f"The support point is {nums(of_b, 1)} − {nums(of_a, 1)} = {nums(of_b - of_a, 1)}.")

    controls = PAIR_CONTROLS | {
        "angle": Slider("Direction", 160, 0, 360, 5, unit="°"),
        "trace": Slider("GJK's round", 0, 0, 2),
    }
    presets = {"Round 1": {"angle": 225, "trace": 1}, "Round 2": {"angle": 180, "trace": 2}}
    return explore(draw, controls, presets=presets, height=350)


def _at_most(function: Callable[..., Any], items: int) -> Callable[..., Any]:
    """So that a generator that never ends can still be drawn."""

    @wraps(function)
    def cut_short(*arguments: Any) -> Any:
        answer = function(*arguments)
        return islice(answer, items) if isinstance(answer, Iterator) else answer

    return cut_short


def rounds(your_gjk: Callable[..., Any]) -> Explorer:
    example = [([(0.5, 0.5)], (0.5, 0.5))]
    your_gjk = expecting(_at_most(your_gjk, MOST_ROUNDS), "a pair (simplex, nearest) by `yield`", example)

    def draw(pen: Pen, center: Vec, tilt: int, step: int | None) -> None:
        a = ship_at(center, tilt)
        found = [(corners_at(*simplex), Vec(*nearest)) for simplex, nearest in your_gjk(a[:], ROCK[:])]
        truth = shortest_arrow(a, ROCK).length
        _draw_shapes(pen, a)
        if not found:
            report_fault(pen, "it yields nothing, and should yield once in each round", "Your code")
            return
        now, answer = pen.step(step, len(found) - 1), found[-1][1].length
        simplex, nearest = found[now]
        for corner in simplex:
            for of_a, of_b in [(p, q) for p in a for q in ROCK if math.dist(q - p, corner) < ROUNDING][:1]:
                pen.arrow(of_a, of_b, "open", fill=0, width=1.8)

        _draw_difference(pen, a, faint=True)
        for earlier, _ in found[:now]:
            pen.path(earlier, "guide")
        pen.polygon(simplex, "open", width=3, key="the simplex")
        pen.dots(simplex, "open", size=5)
        pen.arrow(ORIGIN, nearest, "ink", width=2.2, key="to its nearest point")
        pen.caption(f"Round {now}: the simplex is {', '.join(nums(corner, 1) for corner in simplex)}.")
        if len(simplex) == 3 and not nearest.length:
            pen.caption("It surrounds the origin.")
        else:
            pen.caption(f"Its nearest point is {nums(nearest, 1)}, at {num(nearest.length, 1)} px.")
        if len(found) == MOST_ROUNDS:
            report_fault(pen, f"it has not stopped after {MOST_ROUNDS} rounds", "Your code")
        elif not math.isclose(answer, truth, abs_tol=0.01):
            report_fault(pen, f"it ends on {num(answer)} px, not {num(truth)} px", "Your code")
        elif now == len(found) - 1:
            pen.caption(f"Your code stops here, with a distance of {num(answer, 1)} px.")

    controls = PAIR_CONTROLS | {"step": Steps("Round", per_second=1)}
    presets = {"Overlapping": OVERLAPPING, "Corner to corner": CORNER_TO_CORNER}
    return explore(draw, controls, presets=presets, height=350)


def bar_at(t: float, motion: Vec, turn: float) -> Corners:
    return [corner + motion * t for corner in turned_about(ORIGIN, BAR.corners, turn * t)]


def _gap_at(t: float, motion: Vec, turn: float, post: Box) -> float:
    return shortest_arrow(bar_at(t, motion, turn), post.corners).length


def _draw_bar_scene(pen: Pen, motion: Vec, turn: float, post: Box) -> None:
    pen.view((-54, -46, 62, 55), at=SCENE, title="A bar that turns")
    tip = [motion * (n / 60) + heading(turn * n / 60) * 44 for n in range(61)]
    if turn:
        pen.path(tip, "guide", key="the way it turns")
        pen.arrow(tip[-3], tip[-1], "guide", dash=None, width=2)
    pen.arrow(ORIGIN, motion)
    pen.brick(post, key="post")


def _gap_curve(motion: Vec, turn: float, post: Box, pieces: int) -> list[tuple[float, float]]:
    return [(n / pieces, _gap_at(n / pieces, motion, turn, post)) for n in range(pieces + 1)]


_smooth_gap_curve = slow(_gap_curve)


def _draw_gap_chart(pen: Pen, motion: Vec, turn: float, post: Box) -> None:
    curve = _smooth_gap_curve(motion, turn, post, 80) or _gap_curve(motion, turn, post, 20)
    top = max(10, *(gap for _, gap in curve)) * 1.08
    pen.chart((0, 1), (-top / 25, top), at=CHART, title="Distance to the post", x="time t", y="distance (px)")
    pen.path(curve, "ink")


BAR_CONTROLS: dict[str, Control] = {
    "post": Point("Post", (0, 34)),
    "motion": Point("Where the bar's center ends", (0, 0), within=Box(-20, -20, 20, 20)),
    "turn": Slider("Turn in one frame", 180, -360, 360, 10, unit="°"),
}


def spinning_bar() -> Explorer:
    def draw(pen: Pen, post: Vec, motion: Vec, turn: int, t: float) -> None:
        box = Box.around(post, POST, POST)
        truth, swept = time_of_impact(BAR, motion, turn, box), sweep_polygon(BAR, motion, box)
        guess = 0.0 if push_apart(BAR, box) else swept.t if swept else None
        _draw_bar_scene(pen, motion, turn, box)
        pen.polygon(BAR.corners, "ghost", key="at the start and the end")
        pen.polygon(bar_at(1, motion, turn), "ghost")
        pen.polygon(bar_at(t, motion, turn), "mover", key="at time t")
        draw_verdict(pen, f"Straight sweep: {hit_or_miss(guess)}", same_time(guess, truth))
        _draw_gap_chart(pen, motion, turn, box)
        pen.rule("x", t, "motion")
        pen.dot((t, _gap_at(t, motion, turn, box)), "mover", size=5)
        if truth is not None:
            pen.dot((truth, 0), "contact", "star", 7, key="the hit")
        pen.caption(f"The straight sweep finds {hit_or_miss(guess)}.")
        pen.caption("That is right." if same_time(guess, truth) else f"Really it is {hit_or_miss(truth)}.")

    controls = BAR_CONTROLS | {"t": Slider("Time t", 0.25, 0, 1, 0.01)}
    presets = {"No turn": {"post": (25, 18), "motion": (0, 20), "turn": 0}}
    return explore(draw, controls, presets=presets, height=370)


def _judged(times: Sequence[float], motion: Vec, turn: float, post: Box) -> tuple[str, str]:
    """What the code found, and its fault."""
    truth, last, steps = time_of_impact(BAR, motion, turn, post), times[-1], count(len(times) - 1, "step")
    found = f"After {steps}, your code finds {hit_or_miss(last if last <= 1 else None)}."
    if truth is not None and last > truth + ROUNDING:
        return found, f"it stepped past {hit_or_miss(truth)}"
    if len(times) == MOST_STEPS:
        return f"After {steps}, your code has only reached t = {num(last, 3)}. The figure stops here.", ""
    if last <= 1 and (gap := _gap_at(last, motion, turn, post)) > NEAR_ENOUGH:
        return found, f"the bar is still {num(gap)} px from the post"
    return found, ""


def safe_steps(advance: Callable[..., Any]) -> Explorer:
    advance = expecting(_at_most(advance, MOST_STEPS), "each time t by `yield`", [0.5])

    def draw(pen: Pen, post: Vec, motion: Vec, turn: int, step: int | None) -> None:
        box = Box.around(post, POST, POST)
        times = advance(BAR, motion, turn, Polygon(box.corners))
        _draw_bar_scene(pen, motion, turn, box)
        if not times:
            report_fault(pen, "it yields nothing, and should yield each safe time", "Your code")
            return
        found, fault = _judged(times, motion, turn, box)
        shown = times[: pen.step(step, len(times) - 1) + 1]
        *earlier, now = (bar_at(min(max(t, 0), 1), motion, turn) for t in shown)
        for pose in earlier:
            pen.polygon(pose, "ghost", dash=None, width=0.8, key="earlier steps")
        pen.polygon(now, "mover", key="bar")
        _draw_gap_chart(pen, motion, turn, box)
        marks = [(t, _gap_at(t, motion, turn, box)) for t in shown if 0 <= t <= 1]
        stairs = [point for mark, t in zip(marks, shown[1:], strict=False) for point in (mark, (t, 0))]
        pen.lines(
            pairwise([it for it in stairs if it[0] < math.inf]), "motion", width=1.2, key="at top speed"
        )
        pen.dots(marks, "mover", size=3.5)
        if len(shown) < len(times):
            pen.caption(f"Step {len(shown) - 1}: t = {num(shown[-1], 3)}.")
        pen.caption(found)
        if fault:
            report_fault(pen, fault)

    presets = {
        "Thrown": {"post": (50, 20), "motion": (20, 10), "turn": -200},
        "A near miss": {"post": (0, 47)},
    }
    return explore(draw, BAR_CONTROLS | {"step": Steps(per_second=2)}, presets=presets, height=370)
