"""How forgiving a jump is, as a number: the frames in which a press clears a gap."""

import math
from typing import NamedTuple

from lessons_lib.games.platformer.physics import Body, Input, Physics, as_physics, fall, step
from lessons_lib.games.platformer.steppers import Stepper, as_stepper
from lessons_lib.games.platformer.tiles import HALF_HEIGHT, HALF_WIDTH, TILE, WIDTH
from lessons_lib.levels import Level
from lessons_lib.validation import finite, whole

RUN, LEAP = Input(right=True), Input(right=True, jump=True)
LONGEST_FLIGHT = 10  # seconds
LANDING_TO_EDGE = 0.1  # seconds of running


class Gap(NamedTuple):
    """A pit that begins at x = `edge`, and a body that is on its way there at full speed."""

    level: Level
    start: Body
    edge: float
    physics: Physics
    last_frame: int  # the last frame that begins on the ground, if jump is never pressed


class Attempt(NamedTuple):
    bodies: list[Body]
    cleared: bool


def gap_of(tiles: int, physics: Physics, *, rise: int = 0, landing: bool = False) -> Gap:
    """The far side is `rise` tiles higher. With `landing`, the body drops in just before the edge."""
    tiles, rise, physics = whole("tiles", tiles, least=1), whole("rise", rise), as_physics(physics)
    stride = physics.run_speed / physics.rate
    flight = air_time(physics.jump_speed, physics.gravity, physics.fall_speed, 0) or 0.0
    frames = math.ceil(max(flight, 1) * physics.rate)
    bank = math.ceil(frames * stride / TILE) + 1
    floor = math.ceil(physics.jump_height / TILE) + max(rise, 0) + 5
    rows = (
        ".#"[row >= floor] * bank + "." * tiles + ".#"[row >= floor - rise] * (bank + 1)
        for row in range(floor + max(-rise, 0) + 1)
    )
    # Half a stride from the edge, so that rounding never decides which frame is the last.
    x, y = bank * TILE + HALF_WIDTH - stride / 2, floor * TILE - HALF_HEIGHT
    if landing:
        falling, running = round(0.4 * physics.rate), max(1, round(LANDING_TO_EDGE * physics.rate))
        frames = falling + running - 1
        drop, _ = fall(0.0, physics.gravity, physics.fall_speed, (falling - 0.5) / physics.rate)
        y -= min(drop, y - HALF_HEIGHT)
    start = Body(x - frames * stride, y, physics.run_speed, on_ground=not landing)
    return Gap(Level(tuple(rows)), start, bank * TILE, physics, frames)


def run_up(gap: Gap, frames: int, stepper: Stepper = step) -> list[Body]:
    """The body at the start of each frame, with right held and no jump."""
    bodies = [gap.start]
    for _ in range(frames):
        bodies.append(stepper(gap.level, bodies[-1], RUN, gap.physics))
    return bodies


def attempt(gap: Gap, body: Body, stepper: Stepper = step) -> Attempt:
    """Press jump now and hold it. The attempt ends on the far side, in the pit, or back on the near side."""
    bodies, jumped = [body], False
    for _ in range(math.ceil(LONGEST_FLIGHT * gap.physics.rate)):
        bodies.append(body := stepper(gap.level, body, LEAP, gap.physics))
        jumped = jumped or body.vy < 0
        if body.on_ground and body.x - HALF_WIDTH > gap.edge:
            return Attempt(bodies, True)
        if (body.on_ground and jumped) or body.y > gap.level.height * TILE:
            break
    return Attempt(bodies, False)


def press_window(
    tiles: int, physics: Physics, *, rise: int = 0, landing: bool = False, stepper: Stepper = step
) -> list[int]:
    """The frames in which a press clears the gap, found by trying each. 0 is the last frame on the ground.

    The last frame that is tried is just too late to jump. If it is in the list, the gap needs no jump.
    """
    gap = gap_of(tiles, physics, rise=rise, landing=landing)
    stepper, latest = as_stepper(stepper), math.ceil(physics.coyote_time * physics.rate) + 1
    bodies = run_up(gap, gap.last_frame + latest, stepper)
    return [
        frame - gap.last_frame for frame, body in enumerate(bodies) if attempt(gap, body, stepper).cleared
    ]


def widest_gap(physics: Physics, rise: float = 0) -> float:
    """In pixels, for a perfect jump with no assists, to a ledge `rise` pixels higher. 0 if too high."""
    physics, rise = as_physics(physics), finite("rise", rise)
    return reach(physics.run_speed, air_time(physics.jump_speed, physics.gravity, physics.fall_speed, rise))


def reach(run_speed: float, seconds: float | None) -> float:
    return 0.0 if seconds is None else run_speed * seconds + WIDTH  # from the heel to the toe


def air_time(jump_speed: float, gravity: float, limit: float, rise: float) -> float | None:
    """Until a jump comes down to `rise`, falling no faster than `limit`. None if it never gets that high."""
    drop = jump_speed**2 / (2 * gravity) - rise
    if drop < 0:
        return None
    speeding_up = min(drop, limit**2 / (2 * gravity))
    return jump_speed / gravity + math.sqrt(2 * speeding_up / gravity) + (drop - speeding_up) / limit
