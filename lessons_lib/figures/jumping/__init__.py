"""Lesson 10: one jump at four frame rates, and distance as the area under a speed."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from lessons_lib.exercises.learner import expecting
from lessons_lib.explorer import Explorer, Pen, Slider, Toggle, explore, slow
from lessons_lib.explorer.theme import AMBER, BLUE, INK, TEAL
from lessons_lib.figures.shared.platforming import draw_level, draw_trail, playable, view_whole
from lessons_lib.figures.shared.verdicts import report_fault
from lessons_lib.figures.shared.words import count, num
from lessons_lib.games.platformer import TILE, Body, Input, Physics, classic_step, standing_in
from lessons_lib.games.platformer.classic import GAP
from lessons_lib.games.platformer.game import Stepper
from lessons_lib.games.platformer.tiles import sweep_y
from lessons_lib.levels import Level

__all__ = ["area_under_speed", "bouncing_ball", "designed_jump", "four_rates", "playable"]

Law = Callable[[float, float, float], tuple[float, float]]  # (speed, strength, dt) to (distance, new speed)
Design = Callable[[float, float], tuple[float, float]]
Landings = Callable[[float, float], Sequence[float]]  # (bounciness, cut-off) to the time of each landing

FIELD = Level(("." * 16,) * 7 + ("#" * 16,))
STANDING = standing_in(FIELD, (0, 6))
# Each rate has a colour and a marker of its own.
RATES = {30: (AMBER, "diamond"), 60: (BLUE, "o"), 120: (TEAL, "star"), 240: (INK, "o")}
SECONDS, STANDING_SHOWN = 1.5, 0.1


def _stepper_from(under_gravity: Law, coast: Law) -> Stepper:
    returns = "a pair (distance, new speed)"
    under_gravity, coast = (expecting(law, returns, (0.0, 0.0)) for law in (under_gravity, coast))

    def step(level: Level, body: Body, keys: Input, physics: Physics) -> Body:
        dt, friction = (
            1 / physics.rate,
            physics.friction if body.on_ground and not keys.jump else physics.drag,
        )
        dx, vx = coast(body.vx, friction, dt)
        dy, vy = under_gravity(-physics.jump_speed if keys.jump else body.vy, physics.gravity, dt)
        y, hit = sweep_y(level, body.x, body.y, dy)
        return Body(body.x + dx, y, vx, 0.0 if hit else vy, hit and dy > 0)

    return step


def four_rates(under_gravity: Law | None = None, coast: Law | None = None) -> Explorer:
    """The classic stepper, or one that is made of a lesson's two laws of motion."""
    stepper = _stepper_from(under_gravity, coast) if under_gravity and coast else classic_step
    standing = STANDING._replace(y=STANDING.y - GAP) if stepper is classic_step else STANDING

    def jump(rate: int, jump_speed: int, speed: int) -> list[Body]:
        physics, bodies = Physics(rate=rate, jump_speed=jump_speed), [standing._replace(vx=speed)]
        for frame in range(round(SECONDS * rate)):
            bodies.append(stepper(FIELD, bodies[-1], Input(jump=frame == 0), physics))
        return bodies

    @slow
    def at_every_rate(jump_speed: int, speed: int) -> dict[int, list[Body]]:
        return {rate: jump(rate, jump_speed, speed) for rate in RATES}

    def draw(pen: Pen, jump_speed: int, speed: int, every_rate: bool) -> None:
        runs = (every_rate and at_every_rate(jump_speed, speed)) or {60: jump(60, jump_speed, speed)}
        formula = Physics(jump_speed=jump_speed).jump_height
        top = 1.25 * formula
        pen.chart(
            (-5, 190),
            (-top / 20, top),
            at=(0, 0, 0.62, 1),
            title="One jump",
            x="across (px)",
            y="height (px)",
        )
        pen.band("y", -50, 0, "brick")
        pen.rule("y", formula, "right", width=1.4)
        pen.label((190, formula), f"the formula: {num(formula)} px", "right", "above left", gap=4)
        heights, lengths, errors = [], [], []
        drag, seconds = Physics().drag, 2 * jump_speed / Physics().gravity
        length = speed * (1 - math.exp(-drag * seconds)) / drag
        for rate, bodies in runs.items():
            landing = next((n for n, body in enumerate(bodies) if n and body.on_ground), len(bodies) - 1)
            arc = np.array([(body.x - standing.x, standing.y - body.y) for body in bodies[: landing + 1]])
            color, marker = RATES[rate]
            pen.path(arc, color=color, width=1.2)
            size = 6.5 - 1.4 * list(RATES).index(rate) if every_rate else 3
            pen.dots(arc[:: rate // 15], marker=marker, size=size, color=color, key=f"{rate} Hz")
            heights.append(num(arc[:, 1].max(), 1))
            lengths.append(num(arc[-1, 0], 1))
            errors += [arc[:, 1].max() - formula, arc[-1, 0] - length]
        _draw_standing(pen, runs)
        pen.caption(f"At {', '.join(map(str, runs))} Hz it rises {', '.join(heights)} px")
        pen.caption(f"and lands {', '.join(lengths)} px away.")
        if len(runs) > 1:
            pen.caption(
                "The rates agree." if len({*heights}) == len({*lengths}) == 1 else "The rates DISAGREE."
            )
        if stepper is not classic_step and not np.allclose(errors, 0, atol=0.01):
            report_fault(pen, f"it should rise {num(formula, 1)} px and land {num(length, 1)} px away")

    controls = {
        # In steps of 80, the top of the jump and the landing fall on a frame at every rate.
        "jump_speed": Slider("Jump speed", 400, 160, 480, 80, unit="px/s"),
        "speed": Slider("Sideways speed", 200, 0, 200, 20, unit="px/s"),
        "every_rate": Toggle("Show every rate", stepper is not classic_step),
    }
    presets: dict[str, dict[str, float]] = (
        {"All four rates": {"every_rate": True}} if stepper is classic_step else {}
    )
    presets["A low hop"] = {"every_rate": True, "jump_speed": 160}
    return explore(draw, controls, presets=presets)


def _draw_standing(pen: Pen, runs: dict[int, list[Body]]) -> None:
    rows = {row: f"{rate} Hz" for row, rate in enumerate(RATES)}
    title, ticks = "Standing still afterward", [0, 0.05, 0.1]
    at = 0.62, 0, 1, 1
    pen.chart((0, STANDING_SHOWN), (3.6, -0.6), at=at, title=title, x="time (s)", x_ticks=ticks, y_ticks=rows)
    for row, rate in enumerate(RATES):
        last = runs.get(rate, [])[-round(STANDING_SHOWN * rate) :]
        for truth, role, key in (True, "right", "on the ground"), (False, "wrong", '"in the air"'):
            frames = [n for n, body in enumerate(last) if body.on_ground == truth]
            if boxes := [(n / rate, row - 0.25, (n + 1) / rate, row + 0.25) for n in frames]:
                pen.boxes(boxes, role, width=1.0, fill=0.5 if truth else 0.08, key=key)


def area_under_speed() -> Explorer:
    def draw(pen: Pen, frames: int) -> None:
        title = "On the way up, distance is the area under the speed"
        pen.chart((0, 0.52), (0, 430), title=title, x="time since take-off (s)", y="upward speed (px/s)")
        dt = 0.5 / frames
        speeds = [400 - 800 * dt * (n + 1) for n in range(frames)]
        pen.polygon([(0, 0), (0, 400), (0.5, 0)], "right", fill=0)
        for n, speed in enumerate(speeds):
            missed = [(n * dt, speed), (n * dt, speed + 800 * dt), ((n + 1) * dt, speed)]
            pen.polygon(missed, "right", fill=0.4, width=0, key="what the bars miss")
        bars = [(n * dt, speed, (n + 1) * dt, 0) for n, speed in enumerate(speeds)]
        pen.boxes(bars, "wrong", width=1.3, key="semi-implicit Euler's steps")
        if frames <= 10:
            middles = [((n + 0.5) * dt, speed / 2) for n, speed in enumerate(speeds[:-1])]
            pen.write_all(middles, [f"{num(speed * dt, 1)} px" for speed in speeds[:-1]], size=13)
        height = sum(speeds) * dt
        pen.caption(f"At {2 * frames} Hz the bars add up to {num(height)} px. The whole triangle is 100 px,")
        pen.caption(f"so semi-implicit Euler loses {num(100 - height)} px.")

    controls = {"frames": Slider("Frames to the top", 5, 1, 60)}
    return explore(draw, controls, presets={"30 Hz": {"frames": 15}, "60 Hz": {"frames": 30}}, height=300)


def flight(jump_speed: float, gravity: float, run_speed: float, seconds: float) -> np.ndarray:
    """Points (across, height) on the arc of a running jump."""
    t = np.linspace(0, seconds, 41)
    return np.column_stack([run_speed * t, jump_speed * t - gravity * t**2 / 2])


def designed_jump(design_jump: Design) -> Explorer:
    design_jump = expecting(design_jump, "a pair (jump_speed, gravity)", (400.0, 800.0))

    def draw(pen: Pen, tiles: float, air_time: float) -> None:
        jump_speed, gravity = design_jump(tiles, air_time)
        view_whole(pen, FIELD)
        draw_level(pen, FIELD, flag=False)
        arc = flight(jump_speed, gravity, 200, air_time)
        pen.rule("y", (7 - tiles) * TILE, "right", key="the height that you asked for")
        draw_trail(pen, [Body(TILE + x, 7 * TILE - up) for x, up in arc], key="the player's feet")
        pen.caption(f"Physics(jump_speed={jump_speed:.0f}, gravity={gravity:.0f})")
        pen.caption(f"rises {num(arc[:, 1].max() / TILE)} tiles.")
        if not np.allclose(arc[[len(arc) // 2, -1], 1], [tiles * TILE, 0], atol=0.01):
            report_fault(pen, f"it should rise {num(tiles)} tiles, and land after {num(air_time)} s")

    controls = {
        "tiles": Slider("Height", 3.5, 1, 6, 0.5, unit="tiles"),
        "air_time": Slider("Time in the air", 0.8, 0.4, 2, 0.1, unit="s"),
    }
    return explore(draw, controls)


def _landings_fault(times: Sequence[float], bounciness: float, cut_off: float) -> str:
    """Stopping early is no fault here: that is what a cap does."""
    now, speed = 1.0, 800.0
    for number, time in enumerate(times, 1):
        if speed < cut_off - 1e-9:
            return f"it should rest after {count(number - 1, 'landing')}"
        if abs(time - now) > 1e-6:
            return f"landing {number} should be at {num(now, 3)} s, not {num(time, 3)} s"
        speed *= bounciness
        now += 2 * speed / 800
    return "" if times else "it should first land at 1 s"


def bouncing_ball(landings: Landings) -> Explorer:
    """A ball dropped from 400 px, which first lands after 1 s at 800 px/s."""
    landings = expecting(landings, "a list of times", [1.0])

    def draw(pen: Pen, bounciness: float, cut_off: int) -> None:
        times = list(landings(bounciness, cut_off))
        limit = (1 + bounciness) / (1 - bounciness)
        capped = 800 * bounciness ** len(times) >= cut_off
        fault = _landings_fault(times, bounciness, cut_off)
        role = "wrong" if capped or fault else "motion"
        pen.chart((0, 6), (-20, 420), at=(0, 0, 0.6, 1), title="The ball", x="time (s)", y="height (px)")
        pen.band("y", -20, 0, "brick")
        if capped:
            pen.rule("x", limit, "right", width=1.4, key="the moment that it never passes")
        # The drop is the second half of a hop that began 1 s earlier.
        hops = [
            flight(400 * (end - start), 800, 1, end - start) + (start, 0)
            for start, end in pairwise([-1.0, *times[:30]])
        ]
        pen.path([point for hop in hops for point in hop])
        pen.dots([(time, 0) for time in times[:30]], size=2.5, key="landing")
        pen.chart((0, 6), (0, 104), at=(0.6, 0, 1, 1), title="Landings so far", x="time (s)")
        counted = [(time, done + more) for done, time in enumerate(times) for more in (0, 1)]
        pen.path([(0, 0), *counted, *([] if capped else [(6, len(times))])], role, dash=None)
        so_far = f"{count(len(times), 'landing')}, at {num(max(times, default=0), 3)} s"
        pen.caption(f"CAPPED after {so_far}, and still bouncing." if capped else f"At rest after {so_far}.")
        pen.caption(f"The cut-off is {cut_off} px/s.")
        if fault:
            report_fault(pen, fault)

    controls = {
        "bounciness": Slider("Bounciness", 0.5, 0.1, 0.7, 0.05),
        "cut_off": Slider("Cut-off", 20, 0, 200, 5, unit="px/s"),
    }
    presets: dict[str, dict[str, float]] = {
        "No cut-off": {"cut_off": 0},
        "Rubber, no cut-off": {"bounciness": 0.7, "cut_off": 0},
    }
    return explore(draw, controls, presets=presets, height=300)
