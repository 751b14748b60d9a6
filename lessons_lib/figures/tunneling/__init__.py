"""Lesson 02: a ball fired at a brick, seen frame by frame."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lessons_lib.collision import Box, Vec, circle_overlaps, detect_discrete, detect_substeps, sweep_circle
from lessons_lib.exercises.learner import expecting_a_time
from lessons_lib.explorer import Choice, Explorer, Pen, Point, Slider, explore
from lessons_lib.figures.shared.scenery import BRICK, RADIUS, draw_measure, draw_step
from lessons_lib.figures.shared.verdicts import fault_in_words
from lessons_lib.figures.shared.words import count, num, nums, same_time

Detect = Callable[[Vec, Vec, float, Box], float | None]
Substeps = Callable[[Vec, Vec, float, Box, int], float | None]

REACH = 110  # about how much of a lane shows, on each side of the brick's left face
IN_VIEW = 190  # no lane shows more than this
THIN_BRICK = Box(0, 0, 10, 40)
SPEED = Slider("Speed", 3000, 300, 6000, 60, unit="px/s")
RATE = Choice("Frames a second", [15, 30, 60, 120, 240], 60)
THICKNESS = Slider("Thickness", 20, 1, 60, unit="px")
BALL_RADIUS = Slider("Radius", RADIUS, 0, 12, unit="px")


@dataclass(frozen=True)
class Shot:
    """A ball flying right along y = 0. Its last frame before the brick is `phase` steps short of touching."""

    step: float
    phase: float
    thickness: float
    radius: float
    start: float = -math.inf

    @property
    def brick(self) -> Box:
        return Box(0, -14, self.thickness, 14)

    @property
    def frames(self) -> list[float]:
        """The center's x at each frame, from before the lane's left end to past its right end."""
        last_clear, reach = -self.radius - self.phase * self.step, math.ceil(IN_VIEW / self.step) + 1
        frames = (last_clear + frame * self.step for frame in range(-reach, reach + 1))
        return [x for x in frames if x > self.start - self.step / 2]

    def first_report(self, detect: Detect) -> tuple[float, float] | None:
        """The center's x at the start of the first step in which `detect` reports the brick, and its t."""
        brick = self.brick
        for x in self.frames:
            near = -self.radius - 2 * self.step <= x <= self.thickness + self.radius
            if near and (t := detect(Vec(x, 0), Vec(self.step, 0), self.radius, brick)) is not None:
                return x, t
        return None

    def caught_at(self, detect: Detect) -> float | None:
        """The center's x when `detect` first reports the brick."""
        report = self.first_report(detect)
        return None if report is None else report[0] + report[1] * self.step

    def outcome(self, caught: float | None) -> str:
        if caught is None:
            return "missed"
        late = caught + self.radius
        if abs(late) < 1e-9:
            return "caught on contact"
        return f"caught {num(abs(late), 1)} px {'late' if late > 0 else 'early'}"

    def fault(self, detect: Detect, truth: Detect) -> str:
        """How `detect` differs from the right test on this shot, in words, or nothing."""
        report, right = self.first_report(detect), self.caught_at(truth)
        if report and not 0 <= round(report[1], 9) <= 1:
            return f"it gave t = {num(report[1])}, but a frame runs from 0 to 1"
        # Compare places, because t = 1 in one frame and t = 0 in the next may differ only by rounding.
        return "" if same_time(self.caught_at(detect), right) else f"the ball should be {self.outcome(right)}"


def swept(center: Vec, motion: Vec, radius: float, box: Box) -> float | None:
    hit = sweep_circle(center, motion, radius, box)
    return hit.t if hit else None


def draw_lane(pen: Pen, shot: Shot, caught: float | None, y: float = 0, substeps: int = 1) -> str:
    """Returns the outcome in words."""
    stop = math.inf if caught is None else caught
    pen.path([(max(shot.start, -2 * REACH), y), (min(stop, 2 * REACH), y)], "guide")
    pen.brick(shot.brick.moved((0, y)), key="brick")
    frames = [(x, y) for x in shot.frames if x < stop and abs(x) < IN_VIEW]
    pen.balls(frames, shot.radius, fill=0.12, width=1.2, key="the ball at each frame")
    if substeps > 1:
        between = np.add.outer(shot.frames, np.arange(1, substeps) * shot.step / substeps).ravel()
        pen.dots(
            [(x, y) for x in between if x < stop and abs(x) < IN_VIEW],
            "mover",
            size=2.2,
            key="an extra test",
        )
    if caught is not None:
        pen.ball((caught, y), shot.radius, fill=0.8, key="where it is caught")
    return shot.outcome(caught)


def one_lane() -> Explorer:
    def draw(pen: Pen, speed: int, start: int, thickness: int, radius: int, rate: int) -> None:
        pen.view((-185, -30, 95, 30), y="", y_ticks=False)
        step = speed / rate
        shot = Shot(step, (-radius - start) % step / step, thickness, radius, start)
        pen.band("x", -radius, thickness + radius, "grown", width=1, key="danger zone")
        outcome = draw_lane(pen, shot, shot.caught_at(detect_discrete))
        draw_measure(pen, (-radius, -21), (thickness + radius, -21), f"{thickness + 2 * radius} px", "grown")
        draw_measure(pen, (start, 15), (start + step, 15), f"step: {num(step, 1)} px", "motion", "below")
        pen.caption(f"{speed} px/s at {rate} frames a second is a step of {num(step, 1)} px.")
        if outcome == "missed":
            pen.caption("No frame lands in the danger zone, so the ball goes through the brick.")
        else:
            pen.caption(f"A frame lands in the danger zone, so the ball is {outcome}.")

    controls = {
        "speed": replace(SPEED, default=1200),
        "start": Slider("Start at x", -170, -175, -75, unit="px"),
        "thickness": THICKNESS,
        "radius": BALL_RADIUS,
        "rate": RATE,
    }
    presets = {
        "Twice as fast": {"speed": 2400},
        "Faster still": {"speed": 3600},
        "A slow computer": {"rate": 15},
    }
    return explore(draw, controls, presets=presets, height=250)


def phases() -> Explorer:
    thickness, zone = 20, 20 + 2 * RADIUS

    def draw(pen: Pen, phase: float, step: int) -> None:
        pen.view((-105, -30, 95, 30), at=(0, 0, 1, 0.68), y="", y_ticks=False)
        shot, gap = Shot(step, phase, thickness, RADIUS), phase * step
        last = -RADIUS - gap
        pen.band("x", -RADIUS, thickness + RADIUS, "grown", width=1, key="danger zone")
        outcome = draw_lane(pen, shot, shot.caught_at(detect_discrete))
        pen.path([(last, -19), (last, 19)], "guide")
        draw_measure(pen, (last, -19), (-RADIUS, -19), f"gap: {num(gap, 1)} px", "ink")
        draw_measure(pen, (last, 19), (last + step, 19), f"step: {step} px", "motion", "below")

        pen.chart((0, 1), (0, 1), at=(0, 0.68, 1, 1), x="phase = gap / step", y_ticks=False, grid=False)
        least_caught = max(1 - zone / step, 0)
        pen.band("x", 0, least_caught, "wrong", fill=0.15, width=0, key="phases that miss")
        pen.band("x", least_caught, 1, "right", fill=0.3, width=0, key="phases that are caught")
        pen.rule("x", phase, "ink")
        pen.dot((phase, 0.5), "ink", size=5)
        pen.caption(f"The phase is {num(gap, 1)} / {step} = {num(phase)}, and the ball is {outcome}.")

    controls = {
        "phase": Slider("Phase", 0.75, 0, 0.95, 0.05),
        "step": Slider("Step length", 60, 20, 90, 5, unit="px"),
    }
    return explore(draw, controls, height=340)


def one_step() -> Explorer:
    def draw(pen: Pen, start: Vec, end: Vec, t: float) -> None:
        pen.view((-55, -6, 55, 46))
        motion, center = end - start, start + (end - start) * t
        pen.brick(THIN_BRICK, key="brick")
        pen.capsule(start, end, RADIUS, key="capsule")
        draw_step(pen, start, end, RADIUS)
        pen.ball(center, RADIUS, "ink", fill=0.15, key="the ball at time t")
        pen.label(center, f"t = {num(t)}", side="below", gap=30, bold=True)
        gap = (center - THIN_BRICK.nearest_point(center)).length - RADIUS
        state = "just touches" if abs(gap) < 1e-9 else "overlaps" if gap < 0 else "is clear of"
        pen.caption(
            f"{nums(start)} + {num(t)} × {nums(motion)} = {nums(center)}. The ball {state} the brick."
        )

    controls = {
        "start": Point("Start", (-25, 20)),
        "end": Point("End", (25, 20)),
        "t": Slider("Time t", 0.25, 0, 1, 0.01),
    }
    presets = {"First contact": {"t": 0.4}, "End of the step": {"t": 1}}
    return explore(draw, controls, presets=presets, height=320)


def three_lanes(substep_test: Substeps = detect_substeps, continuous_test: Detect = swept) -> Explorer:
    substep_test, continuous_test = expecting_a_time(substep_test), expecting_a_time(continuous_test)

    def draw(
        pen: Pen, speed: int, phase: float, thickness: int, radius: int, substeps: int, rate: int
    ) -> None:
        pen.view((-REACH - 20, -20, REACH + 20, 84), y="", y_ticks=False)
        shot = Shot(speed / rate, phase, thickness, radius)
        lanes: list[tuple[str, Detect, Detect, int]] = [
            ("Discrete", detect_discrete, detect_discrete, 1),
            (
                count(substeps, "substep"),
                lambda at, by, r, box: substep_test(at, by, r, box, substeps),
                partial(detect_substeps, substeps=substeps),
                substeps,
            ),
            ("Continuous", continuous_test, swept, 1),
        ]
        world = pen.panel.world
        for lane, (name, detect, truth, tests) in enumerate(lanes):
            outcome = draw_lane(pen, shot, shot.caught_at(detect), 33 * lane, tests)
            fault = shot.fault(detect, truth)
            pen.label((world.left, 33 * lane - 12), name, side="right", bold=True)
            mark, role = ("✗", "wrong") if fault or outcome == "missed" else ("✓", "right")
            verdict = "your code is wrong" if fault else outcome
            pen.label((world.right, 33 * lane - 12), f"{mark} {verdict}", role, "left", bold=True)
            pen.caption(f"{name}: {outcome}.")
            if fault:
                pen.caption(fault_in_words(fault, "Your code"))

    controls = {
        "speed": SPEED,
        "phase": Slider("Phase", 0.2, 0, 0.95, 0.05),
        "thickness": THICKNESS,
        "radius": BALL_RADIUS,
        "substeps": Slider("Substeps", 3, 1, 16),
        "rate": RATE,
    }
    presets = {
        "Slow ball": {"speed": 600},
        "Bullet and glass": {"speed": 6000, "thickness": 2, "radius": 2},
        "An unlucky phase": {"speed": 6000, "thickness": 2, "radius": 2, "substeps": 16, "phase": 0.25},
    }
    return explore(draw, controls, presets=presets)


def simulate_misses(steps: Any, phases: Any, thickness: float, radius: float) -> NDArray[np.bool_]:
    """Fire a shot for every [phase, step], all at once, and say which of them no frame catches."""
    x = -radius - np.outer(phases, steps)
    missed = np.ones(x.shape, dtype=bool)
    while (x[missed] < thickness + radius).any():
        missed &= ~((-radius < x) & (x < thickness + radius))
        x += steps
    return missed


def miss_map() -> Explorer:
    speeds, phases = np.arange(20, 6000, 40), np.arange(0.005, 1, 0.01)

    def draw(pen: Pen, shot: Vec, thickness: int, radius: int) -> None:
        missed = simulate_misses(speeds / 60, phases, thickness, radius)
        formula = np.column_stack([speeds, np.maximum(0, 1 - (thickness + 2 * radius) / (speeds / 60))])
        pen.chart((0, 6000), (0, 1), at=(0, 0, 1, 0.78), x="speed (px/s), at 60 frames a second", y="phase")
        misses = f"misses among {missed.size:,} shots"
        pen.mask(missed[::-1], (0, 1, 6000, 0), "wrong", fill=0.31, width=0, key=misses)
        pen.path(formula, "ink", key="the formula")
        pen.label((5200, 0.05), "missed", "wrong", bold=True)
        pen.label((500, 0.85), "caught", bold=True)
        pen.view(
            (-REACH - 40, -15, REACH + 40, 15), at=(0, 0.78, 1, 1), x="", y="", x_ticks=False, y_ticks=False
        )
        lane = Shot(shot.x / 60, shot.y, thickness, radius)
        outcome = draw_lane(pen, lane, lane.caught_at(detect_discrete))
        share = simulate_misses([lane.step], phases, thickness, radius).mean()
        chance = max(0, 1 - (thickness + 2 * radius) / lane.step)
        pen.caption(
            f"This shot is {outcome}. At {num(shot.x)} px/s, {share:.0%} of the simulated phases miss,"
        )
        pen.caption(f"and the formula says {chance:.0%}.")

    shot = Point("Shot", (3600, 0.3), snap=(60, 0.01), within=Box(120, 0, 6000, 0.99))
    return explore(draw, {"shot": shot, "thickness": THICKNESS, "radius": BALL_RADIUS}, height=400)


def clipped_corner() -> Explorer:
    def draw(pen: Pen, start: Vec, end: Vec, substeps: int) -> None:
        pen.view((-22, -18, 16, 9), at=(0, 0, 0.6, 1))
        motion = end - start
        pen.brick(BRICK, key="brick")
        pen.capsule(start, end, RADIUS, key="capsule")
        draw_step(pen, start, end, RADIUS, labels=False)
        for point, name, side in (start, "start", "left"), (end, "end", "above"):
            pen.label(point, name, "motion", side, gap=RADIUS * pen.panel.scale[0] + 3)
        tested = [start + motion * (substep / substeps) for substep in range(1, substeps + 1)]
        pen.balls(tested[:-1], RADIUS, "ghost", fill=0, key="a test")
        seen = sum(circle_overlaps(center, RADIUS, BRICK) for center in tested)
        pen.caption(
            f"The step is {num(motion.length, 1)} px long. Tests that found an overlap: {seen} of {substeps}."
        )
        if hit := sweep_circle(start, motion, RADIUS, BRICK):
            pen.ball(start + motion * hit.t, RADIUS, "right", fill=0, key="first contact")
        pen.view((-0.15, -0.15, 0.15, 0.15), at=(0.6, 0, 1, 1), title="The corner, magnified")
        pen.brick(BRICK)
        pen.capsule(start, end, RADIUS, fill=0.25, width=1.5)
        pen.caption(
            f"The sweep finds contact at t = {num(hit.t, 3)}." if hit else "The sweep finds no contact."
        )

    controls = {
        "start": Point("Start", (-7, 0), 0.5),
        "end": Point("End", (0, -7), 0.5),
        "substeps": Slider("Substeps", 1, 1, 8),
    }
    presets = {"A longer step": {"start": (-10, 3), "end": (5, -12), "substeps": 5}}
    return explore(draw, controls, presets=presets)
