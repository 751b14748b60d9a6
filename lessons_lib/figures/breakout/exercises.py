"""Lesson 08's exercises."""

from random import Random

from lessons_lib.collision import Box, Vec, circle_overlaps, reflect
from lessons_lib.collision.bounces import advance_ball
from lessons_lib.exercises.exercise import Case, Exercise, Function
from lessons_lib.exercises.learner import expecting
from lessons_lib.explorer import Explorer, Pen
from lessons_lib.explorer.explaining import UnusableAnswer
from lessons_lib.figures.breakout import game
from lessons_lib.figures.shared.failing_cases import draw_both, draw_both_arrows, say_both, view_around
from lessons_lib.figures.shared.sampling import random_box, random_point
from lessons_lib.figures.shared.scenery import BRICK, RADIUS
from lessons_lib.figures.shared.sizes import at_any_size
from lessons_lib.figures.shared.words import num, nums
from lessons_lib.games.breakout import Breakout
from lessons_lib.games.breakout.paddle import MAX_ANGLE, paddle_bounce


def paddle_for(ball_x: float, angle: float, width: float) -> float:
    return ball_x - angle / MAX_ANGLE * width / 2


def random_target_angle(random: Random) -> tuple[int, int, int]:
    return random.randint(0, 300), random.randint(-MAX_ANGLE, MAX_ANGLE), 20 * random.randint(2, 6)


def draw_paddles(pen: Pen, yours: float, right: float, ball_x: float, angle: float, width: float) -> None:
    view_around(pen, (yours - width, -70), (yours + width, 10), (right - width, 0), (right + width, 0))
    ball = Vec(ball_x, -RADIUS)

    def paddle(x: float, role: str, key: str) -> None:
        pen.box((x - width / 2, 0, x + width / 2, 6), role, key=key)
        if abs(offset := (ball_x - x) / (width / 2)) <= 1 + 1e-9:
            pen.arrow(ball, ball + paddle_bounce(offset, 50), role)

    draw_both(yours, right, paddle)
    pen.ball(ball, RADIUS, key="ball")
    say_both(pen, f"x = {num(yours)}", f"x = {num(right)}")


def overlap_bounce(center: Vec, velocity: Vec, radius: float, brick: Box) -> Vec:
    away = center - brick.nearest_point(center)
    return (
        reflect(velocity, away)
        if circle_overlaps(center, radius, brick) and velocity.dot(away) < 0
        else velocity
    )


def random_overlap(random: Random) -> tuple[Vec, Vec, int, Box]:
    while True:
        brick, radius = random_box(random), random.randint(2, 10)
        center = brick.nearest_point(random_point(random, 40)) + random_point(random, radius)
        if brick.nearest_point(center) != center:
            return center, random_point(random, 12), radius, brick


def draw_overlap(
    pen: Pen, yours: Vec, right: Vec, center: Vec, velocity: Vec, radius: float, brick: Box
) -> None:
    view_around(pen, center, brick, margin=18)
    pen.brick(brick, key="brick")
    pen.ball(center, radius, key="ball")
    aside = center + Vec(-velocity.y, velocity.x) * (1.6 * radius / (velocity.length or 1))
    pen.arrow(aside, aside + velocity, key="velocity before")  # drawn aside, or an answer would cover it
    draw_both_arrows(pen, center, yours, right)
    say_both(pen, nums(yours), nums(right))


def _fall(center: Vec, velocity: Vec, room: Box) -> list[Vec]:
    """The path to the bottom of the room, by bouncing a ball of radius 1 off real walls."""
    left, top, right, bottom = room.grown(1)
    walls = [
        (left - 9, top - 9, left, bottom + 9),
        (right, top - 9, right + 9, bottom + 9),
        (left, top - 9, right, top),
    ]
    drop = room.bottom - center.y if velocity.y > 0 else center.y - room.top + room.height
    flight = advance_ball(center, velocity, 1, [Box(*wall) for wall in walls], drop / abs(velocity.y))
    return [center, *(contact.center for contact in flight.contacts), flight.center]


def landing_x(center: Vec, velocity: Vec, room: Box) -> float:
    return _fall(center, velocity, room)[-1].x


def random_fall(random: Random) -> tuple[Vec, Vec, Box]:
    left, top = random_point(random, 10)
    room = Box(left, top, left + random.randint(40, 120), top + random.randint(40, 80))
    velocity = Vec(random.randint(-15, 15), random.choice([-1, 1]) * random.randint(2, 9))
    return room.center + random_point(random, 18), velocity, room


def draw_fall(pen: Pen, yours: float, right: float, center: Vec, velocity: Vec, room: Box) -> None:
    view_around(pen, room, (yours, room.bottom))
    pen.box(room, "ink", key="room")
    pen.path(_fall(center, velocity, room), key="path of the center")
    pen.dot(center, "mover")
    draw_both(yours, right, lambda x, role, key: pen.dot((x, room.bottom), role, "diamond", 7, key=key))
    say_both(pen, f"x = {num(yours)}", f"x = {num(right)}")


def piloted_by(forecast: Function) -> Explorer:
    checked = expecting(forecast, "a number", 0.5)

    def pilot(now: Breakout) -> float:
        room = Box(RADIUS, RADIUS, now.layout.width - RADIUS, now.paddle.top - RADIUS)
        if now.ball.y > room.bottom or abs(now.direction.y) < 0.01:  # not covered by the task
            return now.ball.x
        yours, right = (float(each(now.ball, now.direction, room)) for each in (checked, landing_x))
        if abs(yours - right) > 0.01:
            ball = f"a ball at {nums(now.ball)} with velocity {nums(now.direction)}"
            raise UnusableAnswer(f"For {ball}, it gave {num(yours)}. It lands at {num(right)}.", forecast)
        # Off center, and differently each time, or the ball would go straight up and down.
        return yours + (now.returns * 23 + 10) % 61 - 30

    return game(pilot=pilot)


ROOM = Box(0, 0, 100, 60)

# fmt: off
EXERCISES = [
    Exercise.of(paddle_for, [
        Case("straight up", (100, 0, 80), "To go straight up, the ball must hit the paddle's center."),
        Case("30 degrees to the right", (100, 30, 80),
             "30 of 60 degrees is an offset of 0.5. How many pixels is that?"),
        Case("far to the left, with a small paddle", (100, -60, 40),
             "The ball must hit the very left end, and this paddle is only 40 px wide."),
        Case("an odd width", (100.5, 30, 45), "Half of this paddle is 22.5 px, and the offset is 0.5."),
    ],
        mistakes={
            lambda ball_x, angle, width: paddle_for(ball_x, -angle, width): (
                "To go right, the ball must hit the right half. So the paddle's center is to its left."
            ),
            lambda ball_x, angle, width: paddle_for(ball_x, angle, 2 * width): (
                "An offset of 1 is half of the paddle's width, not all of it."
            ),
        },
        returns="a number",
        random_case=at_any_size(random_target_angle, keeping=[1]),
        draw=draw_paddles,
    ),
    Exercise.of(overlap_bounce, [
        Case("overlapping, but leaving", (Vec(-4, 10), Vec(-10, 0), RADIUS, BRICK),
             "This ball has bounced already, and is on its way out. A second bounce turns it back in."),
        Case("overlapping, and moving in", (Vec(-4, 10), Vec(10, 0), RADIUS, BRICK),
             "This ball is moving into the brick, so it must bounce."),
        Case("leaving by the top", (Vec(20, -4), Vec(3, -10), RADIUS, BRICK),
             "This ball is on its way out too. The normal shows which way is out, on every side."),
        Case("near, but clear", (Vec(-7, 10), Vec(10, 0), RADIUS, BRICK),
             "With no overlap, nothing changes."),
        Case("just touching", (Vec(-5, 10), Vec(10, 0), RADIUS, BRICK),
             "Touching is not overlapping, so a discrete game does not bounce this ball yet."),
        Case("moving in slowly", (Vec(-0.5, 10), Vec(0.25, 3), RADIUS, BRICK),
             "This ball moves into the brick only slowly, but it must still bounce."),
        Case("moving out slowly", (Vec(-0.5, 10), Vec(-0.25, 3), RADIUS, BRICK),
             "This ball moves out of the brick only slowly, but it is still leaving."),
        Case("near the end of a face", (Vec(36, -4), Vec(10, 1), RADIUS, BRICK),
             "This ball moves away from the middle of the brick, but into its top. Use the normal."),
        Case("leaving a corner", (Vec(-2, -3), Vec(2, -10), RADIUS, BRICK),
             "It drifts right, but it rises much faster, so it is leaving. Judge x and y together."),
        Case("a larger ball", (Vec(47, 10), Vec(-10, 0), 10, BRICK),
             "The center is 7 px from the brick, and this radius is 10."),
    ],
        returns="a velocity (x, y)",
        random_case=at_any_size(random_overlap),
        draw=draw_overlap,
    ),
    Exercise.of(landing_x, [
        Case("a plain fall", (Vec(20, 30), Vec(5, 3), ROOM),
             "It has 30 px to fall, at 3 px a frame. How far across does it go meanwhile?"),
        Case("off one wall", (Vec(70, 30), Vec(5, 3), ROOM),
             "It would land at 120, but the wall at 100 mirrors the rest of its path."),
        Case("by the ceiling", (Vec(10, 30), Vec(2, -3), ROOM),
             "A rising ball goes up to the ceiling first, and then down the whole room."),
        Case("off three walls", (Vec(20, 30), Vec(30, 3), ROOM),
             "One mirror is not enough here. It goes 300 px sideways, in a room that is 100 px wide."),
        Case("straight down", (Vec(20, 30), Vec(0, 3), ROOM), "With no sideways speed, x never changes."),
        Case("a slow fall", (Vec(20, 52), Vec(1, 0.25), ROOM),
             "It is falling, though slowly. The last 8 px take 32 frames."),
        Case("a slow rise", (Vec(20, 10), Vec(0.25, -0.5), ROOM),
             "It is rising, though slowly. It goes 10 px up and 60 px down, which takes 140 frames."),
        Case("into the right corner", (Vec(60, 20), Vec(4, 4), ROOM), "It lands just as it meets the wall."),
        Case("into the left corner", (Vec(40, 20), Vec(-4, 4), ROOM), "It lands just as it meets the wall."),
        Case("two and a half frames", (Vec(20, 50), Vec(6, 4), ROOM),
             "It reaches the bottom in the middle of a frame. Where is it at that very moment?"),
        Case("a room somewhere else", (Vec(30, 20), Vec(-3, -5), ROOM.moved((10, 10))),
             "This room does not begin at 0. Its left wall and its ceiling are both at 10."),
    ],
        returns="a number",
        random_case=at_any_size(random_fall),
        draw=draw_fall,
        reward=piloted_by,
    ),
]
# fmt: on
