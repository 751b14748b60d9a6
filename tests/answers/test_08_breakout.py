from fractions import Fraction

from pytest import approx

from lessons_lib.collision import Vec
from tests.answers import exact_sweeps as exact
from tests.answers.usual import AnswerTests


def it_leaves_at_that_angle(paddle_for, random):
    ball_x, angle, width = random.uniform(-500, 500), random.uniform(-60, 60), random.uniform(1, 300)
    assert (ball_x - paddle_for(ball_x, angle, width)) / (width / 2) * 60 == approx(angle)


def only_a_ball_going_deeper_bounces(overlap_bounce, random):
    brick, radius, velocity = exact.box(random), exact.number(random, 1, 15), exact.point(random)
    center = exact.outside(random, brick)
    away, soon = (exact.away_from(brick, center + velocity * t) for t in (0, 2**-30))
    bounces = exact.squared(soon) < exact.squared(away) < radius**2
    expected = exact.mirrored(velocity, away) if bounces else velocity
    assert tuple(overlap_bounce(center, velocity, radius, brick)) == approx(tuple(expected), abs=1e-9)


def it_lands_there(landing_x, random):
    room = exact.box(random).grown(2)
    center = room.center + exact.point(random, 2)
    velocity = Vec(exact.number(random, -9, 9), random.choice([-1, 1]) * exact.number(random, 1, 9))
    floor = room.bottom if velocity.y > 0 else 2 * room.top - room.bottom  # its image in the ceiling
    across = Fraction(floor - center.y) / Fraction(velocity.y) * Fraction(velocity.x)
    assert landing_x(center, velocity, room) == approx(exact.folded(center.x, across, room.left, room.right))


PADDLE = "def paddle_for(x, angle, width): return "
BOUNCE = """
def overlap_bounce(center, velocity, radius, brick):
    away = center - brick.nearest_point(center)
    if away.length < radius and {}:
        return reflect(velocity, away)
    return velocity
"""
WALL_BY_WALL = """
def landing_x(center, velocity, room):
    (x, y), (vx, vy) = center, velocity
    while True:
        to_wall = ((room.right if vx > 0 else room.left) - x) / vx if vx else math.inf
        to_end = ((room.bottom if vy > 0 else room.top) - y) / vy
        x, y = x + vx * min(to_wall, to_end), y + vy * min(to_wall, to_end)
        if to_wall < to_end:
            vx = -vx
        elif vy > 0:
            return x
        else:
            vy = -vy
"""
FRAME_BY_FRAME = """
def landing_x(center, velocity, room):
    (x, y), (vx, vy) = center, velocity
    while y < room.bottom:
        x, y = x + vx, y + vy
        if not room.left <= x <= room.right:
            x, vx = 2 * (room.right if vx > 0 else room.left) - x, -vx
        if y < room.top:
            y, vy = 2 * room.top - y, -vy
    return x
"""


class TestBreakout(AnswerTests):
    stem = "08_breakout"
    oracles = {
        "paddle_for": it_leaves_at_that_angle,
        "overlap_bounce": only_a_ball_going_deeper_bounces,
        "landing_x": it_lands_there,
    }
    right = {
        "paddle_for": [PADDLE + "x - (angle + 60) / 120 * width + width / 2"],
        "overlap_bounce": [BOUNCE.format("reflect(velocity, away).dot(away) > 0")],
        "landing_x": [WALL_BY_WALL],
    }
    wrong = {
        "paddle_for": [
            (PADDLE + "x - math.sin(math.radians(angle)) * width / 2", "very left end"),
            (PADDLE + "x - (angle + 60) / 120 * width", "paddle's center"),
        ],
        "overlap_bounce": [
            (BOUNCE.format("velocity.dot(center - brick.center) < 0"), "middle of the brick"),
            (BOUNCE.format("(velocity.x * away.x < 0 or velocity.y * away.y < 0)"), "x and y together"),
            (BOUNCE.format("velocity.dot(away) < 0").replace("< radius", "< 5"), "radius is 10"),
        ],
        "landing_x": [
            (FRAME_BY_FRAME, "middle of a frame"),
            (WALL_BY_WALL.replace("room.left", "0").replace("room.top", "0"), "does not begin at 0"),
        ],
    }
