"""Lesson 13's exercises."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from random import Random
from typing import Any

import numpy as np

from lessons_lib.exercises.answers import plain
from lessons_lib.exercises.exercise import Case, Exercise
from lessons_lib.explorer import Pen
from lessons_lib.figures.astar_that_jumps import expansion_with
from lessons_lib.figures.shared.failing_cases import RIGHT, YOURS, draw_both, say_both, view_around
from lessons_lib.figures.shared.platforming import draw_body
from lessons_lib.figures.shared.words import num
from lessons_lib.games.platformer import TILE, Body, Physics, classic_step, step
from lessons_lib.games.platformer.game import Stepper
from lessons_lib.games.platformer.planning import Resolution
from lessons_lib.games.platformer.tiles import HALF_HEIGHT, HALF_WIDTH, tile_box
from lessons_lib.levels import Cell


def _bucket(body: Body, pixels: float, speed: float) -> Hashable:
    return Resolution(pixels, speed).bucket(body)


def _first_of_each(
    label: Callable[[Body, float, float], Hashable], bodies: list[Body], pixels: float, speed: float
) -> list[Body]:
    labels = [label(body, pixels, speed) for body in bodies]
    return [body for number, body in enumerate(bodies) if labels.index(labels[number]) == number]


def one_per_bucket(bodies: list[Body], pixels: float, speed: float) -> list[Body]:
    return _first_of_each(_bucket, bodies, pixels, speed)


def _same_states(yours: Sequence[Any], right: list[Body], *_: Any) -> bool:
    return len(yours) == len(right) and set(yours) == set(plain(right))


def _rounding_the_states(bodies: list[Body], pixels: float, speed: float) -> list[Body]:
    kept = one_per_bucket(bodies, pixels, speed)
    return [body._replace(x=body.x // pixels * pixels, y=body.y // pixels * pixels) for body in kept]


def random_states(random: Random) -> tuple[list[Body], float, float]:
    """No speed is exactly halfway between two buckets."""
    speeds = random.sample([-260, -70, -20, 10, 40, 90, 170], 2)  # few, so that states share buckets
    bodies = []
    for _ in range(random.randint(1, 10)):
        x, y, (vx, vy) = random.randrange(48) / 4, random.randrange(48) / 4, random.choices(speeds, k=2)
        bodies.append(Body(x, y, vx, vy, random.random() < 0.2, random.choice([1, -1])))
    return bodies, random.choice([4, 6, 8, 16]), random.choice([50, 75, 100, 200])


def draw_states(
    pen: Pen, yours: Sequence[Any], right: list[Body], bodies: list[Body], pixels: float, speed: float
) -> None:
    """Each state as a dot with its velocity, over the buckets' squares. A ring marks one that is kept."""
    view_around(pen, (0, 0), *((body.x, body.y) for body in bodies), margin=6)
    corners = {(body.x // pixels * pixels, body.y // pixels * pixels) for body in bodies}
    pen.boxes([(x, y, x + pixels, y + pixels) for x, y in sorted(corners)], "guide", key="bucket")
    for body in bodies:
        if body.vx or body.vy:
            pen.arrow((body.x, body.y), (body.x + body.vx / 80, body.y + body.vy / 80), key="velocity")
    pen.dots([(body.x, body.y) for body in bodies], "mover", size=3.5, key="state")
    for states, radius, role, key in (right, 1.1, "right", RIGHT), (yours, 0.7, "wrong", YOURS):
        for x, y, *_ in states:
            pen.ball((x, y), radius, role, fill=0, key=key)
    say_both(pen, *(f"keeps {len(states)}" for states in (yours, right)))


def _heights(stepper: Stepper, physics: Physics) -> np.ndarray:
    """A jump, frame by frame, by formula. Semi-implicit Euler loses half a frame of the speed lost so far."""
    t = np.arange(round(2 * physics.rate * physics.jump_speed / physics.gravity) + 1) / physics.rate
    lag = 1 / physics.rate if stepper is classic_step else 0
    return np.column_stack([t, physics.jump_speed * t - physics.gravity * t * (t + lag) / 2])


def clears_wall(stepper: Stepper, physics: Physics, height: float) -> bool:
    return bool(_heights(stepper, physics)[:, 1].max() >= height)


def random_wall(random: Random) -> tuple[Stepper, Physics, float]:
    """The wall is a little above or below the jump's top, and never so near that rounding would decide."""
    jump_speed, gravity = 10 * random.randint(20, 52), 100 * random.randint(6, 16)
    physics = Physics(jump_speed=jump_speed, gravity=gravity, rate=random.choice([24, 30, 50, 60, 144]))
    stepper = random.choice([classic_step, step])
    top = float(_heights(stepper, physics)[:, 1].max())
    return stepper, physics, round(top + random.choice([-5, -1, -0.1, 0.1, 1, 5]), 1)


def draw_wall(pen: Pen, yours: bool, right: bool, stepper: Stepper, physics: Physics, height: float) -> None:
    heights = _heights(stepper, physics)
    pen.chart((0, heights[-1, 0]), (0, 1.3 * max(height, physics.jump_height)), x="time (s)", y="height (px)")
    pen.band("y", -10, height, "brick", fill=0.15, key="height of the wall")
    pen.rule("y", physics.jump_height, key="the formula's top")
    pen.dots(heights, "mover", size=2.5, key="the stepper's frames")
    say_both(pen, *("clears it" if answer else "falls short" for answer in (yours, right)))


def time_bound(body: Body, goal: Cell, physics: Physics) -> float:
    target = tile_box(goal).grown(HALF_WIDTH, HALF_HEIGHT)
    across, down = target.nearest_point((body.x, body.y)) - (body.x, body.y)
    return max(abs(across) / physics.run_speed, -down / physics.jump_speed, down / physics.fall_speed)


def random_trip(random: Random) -> tuple[Body, Cell, Physics]:
    body = Body(4 * random.randint(0, 60), 4 * random.randint(0, 100))
    up, across, down = (10 * random.randint(10, 70) for _ in range(3))
    physics = Physics(jump_speed=up, run_speed=across, fall_speed=down)
    return body, (random.randint(0, 7), random.randint(0, 12)), physics


def draw_bound(pen: Pen, yours: float, right: float, body: Body, goal: Cell, physics: Physics) -> None:
    def reach(seconds: float) -> tuple[float, ...]:
        left, top, right, bottom = body.box
        across, up, down = (seconds * v for v in (physics.run_speed, physics.jump_speed, physics.fall_speed))
        return left - across, top - up, right + across, bottom + down

    view_around(pen, reach(right), reach(min(max(0, yours), 2 * right)), tile_box(goal), margin=TILE)
    draw_both(
        yours, right, lambda t, role, key: pen.box(reach(t), role, fill=0.05, key=f"in reach, by {key}")
    )
    pen.box(tile_box(goal), "ink", fill=0.4, key="goal")
    draw_body(pen, body)
    say_both(pen, f"{num(yours, 3)} s", f"{num(right, 3)} s")


def _body(left: float, top: float) -> Body:
    return Body(round(left + HALF_WIDTH, 1), round(top + HALF_HEIGHT, 1))


# fmt: off
EXERCISES = [
    Exercise.of(one_per_bucket, [
        Case("two in one bucket", ([Body(1, 2), Body(6, 5), Body(11, 2)], 8, 100),
             "The first two states share a bucket, and the third has its own. Keep the first from each, "
             "exactly as it is."),
        Case("rising and falling", ([Body(2, 4, 0, -300), Body(5, 4, 0, 300)], 8, 100),
             "These are in nearly the same place, but one is rising and the other is falling."),
        Case("running each way", ([Body(4, 2, -200, 0), Body(4, 5, 200, 0)], 8, 100),
             "These are in nearly the same place, but they run in opposite directions."),
        Case("standing, and at the top of a jump", ([Body(2, 4, on_ground=True), Body(5, 4)], 8, 100),
             "Neither is moving. But only the one on the ground can jump, so they have different futures."),
        Case("nearly still", ([Body(2, 4, 30, -20), Body(5, 4, -30, 20)], 8, 100),
             "Speeds are rounded to the nearest 100 here, so 30 and −30 both count as 0."),
        Case("back in an earlier bucket", ([Body(1, 2), Body(1, 10), Body(5, 3)], 8, 100),
             "The third state is in the first one's bucket, though another state came between them."),
        Case("facing each way", ([Body(2, 4, facing=1), Body(5, 4, facing=-1)], 8, 100),
             "The way that a body faces does not change where it can go, so it is not part of the bucket."),
        Case("at a bucket's edge", ([Body(1, 1), Body(7.75, 7.75), Body(8, 1)], 8, 100),
             "Positions are rounded down. So 7.75 is in the first bucket, and 8 is in the next."),
        Case("finer buckets",
             ([Body(1, 1), Body(6, 1), Body(1, 6), Body(2, 2, 40, 0), Body(3, 3, 0, 40)], 4, 50),
             "With buckets of 4 px and 50 px/s, no two of these states share one."),
    ],
        returns="a list of the bodies themselves, not of their buckets",
        random_case=random_states,
        agrees=_same_states,
        mistakes={
            partial(_first_of_each, lambda body, pixels, _: (body.x // pixels, body.y // pixels)): (
                "It merges states by their position alone. Their speeds, and being on the ground, count too."
            ),
            lambda bodies, pixels, speed: one_per_bucket(bodies[::-1], pixels, speed): (
                "It keeps the last state in each bucket. Keep the first, which the search found sooner."
            ),
            _rounding_the_states: (
                "It rounds the states themselves, and the game never reaches those. A bucket is only a label."
            ),
        },
        draw=draw_states,
    ),
    Exercise.of(clears_wall, [
        Case("three tiles, classic, 30 Hz", (classic_step, Physics(rate=30), 96),
             "The formula says 100 px, but this jump rises 93.3 px. Only the stepper can tell you that."),
        Case("three tiles, classic, 60 Hz", (classic_step, Physics(), 96),
             "At this rate it rises 96.7 px, but only if it is followed all the way to its top."),
        Case("three tiles, the course's stepper, 30 Hz", (step, Physics(rate=30), 96),
             "This stepper does rise 100 px, where the classic one falls short."),
        Case("99 px, classic, 240 Hz", (classic_step, Physics(rate=240), 99),
             "At this rate it rises 99.2 px, and the way up takes 120 frames."),
        Case("just past the top", (classic_step, Physics(jump_speed=410, rate=30), 98),
             "This jump rises 98.3 px. On the first frame that is not rising, it is already down to 97.8 "
             "px. The top is the smallest y of all the frames."),
        Case("four tiles", (step, Physics(), 128),
             "This jump rises 100 px. y points down, so the rise is the first y minus the smallest y."),
        Case(
            "exactly high enough",
            (
                step,
                Physics(gravity=16, jump_speed=32, rate=32),
                32,
            ),  # powers of two, so nothing is rounded
            "This slow jump rises exactly 32 px, at its very top. That is enough.",
        ),
    ],
        returns="True or False",
        random_case=random_wall,
        draw=draw_wall,
    ),
    Exercise.of(time_bound, [
        Case("100 px to the left", (_body(132, 0), (0, 0), Physics()),
             "The gap is 100 px, at 200 px/s. Each gap gives a time, and the slowest one decides.",
             {5: "It takes 5 actions, but the task asks for seconds, without rounding.",
              0.644: "That is from center to center. The gap is between the two boxes' nearest sides."}),
        Case("100 px up", (_body(0, 132), (0, 0), Physics()), "Nothing rises faster than jump_speed."),
        Case("300 px down", (_body(0, -8.8), (0, 10), Physics()), "Downward, the limit is fall_speed."),
        Case("a slow fall", (_body(0, -8.8), (0, 10), Physics(fall_speed=150)),
             "This game's fall_speed is 150. Take all three limits from `physics`."),
        Case("100 px to the right", (_body(2.4, 0), (4, 0), Physics()), "The goal may be on either side."),
        Case("left and up", (_body(132, 132), (0, 0), Physics()),
             "It needs 0.5 s across and 0.25 s up.",
             {0.75: "It runs and rises at the same time, so adding the two times guesses too high."}),
        Case("already there", (_body(3, 2), (0, 0), Physics()), "With no gap left, the time is 0."),
    ],
        returns="a number of seconds",
        random_case=random_trip,
        draw=draw_bound,
        reward=expansion_with,
    ),
]
# fmt: on
