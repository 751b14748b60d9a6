from fractions import Fraction

from pytest import approx

from tests.answers import exact_sweeps as exact
from tests.answers.usual import AnswerTests


def they_meet_then(balls_meet, random):
    b, radius_a, radius_b = exact.point(random), exact.number(random, 1, 4), exact.number(random, 1, 4)
    a = exact.outside(random, (*b, *b), radius_a + radius_b)
    motion, reach = b - a + exact.point(random), radius_a + radius_b
    ends_in_contact = exact.squared(a + motion - b) == reach**2
    grazes = motion.cross(b - a) ** 2 == reach**2 * exact.squared(motion)
    rounding_decides = all(motion) and (ends_in_contact or grazes)  # as the solution says
    if motion.length and not rounding_decides:
        t = exact.circle_time(a, motion, b, reach)
        assert balls_meet(a, radius_a, motion, b, radius_b) == approx(t)


def bounce_is_a_mirror_image(corner_bounce, random):
    corner, velocity = exact.point(random), exact.point(random, 30)
    center = exact.outside(random, (*corner, *corner))
    after = corner_bounce(center, velocity, corner)
    assert tuple(after) == approx(tuple(exact.mirrored(velocity, center - corner)), abs=1e-9)


def no_larger_ball_passes(largest_ball, random):
    box, motion = exact.box(random), exact.step(random)
    start = exact.outside(random, box)
    if motion.length and exact.ball_contact(start, motion, Fraction(1, 1024), box) is None:
        radius = largest_ball(start, motion, box)
        assert exact.away_from(box, start).length > radius - 1e-9
        assert exact.ball_contact(start, motion, radius - 1e-9, box) is None
        at_the_start = exact.away_from(box, start).length < radius + 1e-9
        assert at_the_start or exact.ball_contact(start, motion, radius + 1e-9, box)


QUADRATIC = """
def balls_meet(a, radius_a, motion, b, radius_b):
    p, q, r = motion.dot(motion), 2 * motion.dot(a - b), (a - b).dot(a - b) - (radius_a + radius_b) ** 2
    if q * q - 4 * p * r <= 0:
        return None
    t = (-q - math.sqrt(q * q - 4 * p * r)) / (2 * p)
    return t if 0 <= t <= 1 else None
"""
BACK_FROM_THE_NEAREST = """
def balls_meet(a, radius_a, motion, b, radius_b):
    t, reach = max(0, min(1, (b - a).dot(motion) / motion.dot(motion))), radius_a + radius_b
    gap = (a + motion * t - b).length
    if gap < reach or (gap == reach and t == 1):
        return t - math.sqrt(reach**2 - gap**2) / motion.length
"""
BY_ANGLES = """
def corner_bounce(center, velocity, corner):
    away = center - corner
    angle = 2 * math.atan2(away.y, away.x) - math.atan2(velocity.y, velocity.x) + math.pi
    return Vec(math.cos(angle), math.sin(angle)) * velocity.length
"""
DIAGONAL = BY_ANGLES.replace("away.y, away.x", "math.copysign(1, away.y), math.copysign(1, away.x)")
STRAIGHT_OUT = "def corner_bounce(center, v, corner): return (center - corner).unit() * v.length"
SEGMENTS = """
def largest_ball(start, motion, box):
    def gap(point, a, b):
        t = max(0, min(1, (point - a).dot(b - a) / (b - a).dot(b - a)))
        return (a + (b - a) * t - point).length

    corners, end = list(box.corners), start + motion
    sides = list(zip(corners, corners[1:] + corners[:1]))
    to_ends = [gap(point, *side) for point in (start, end) for side in sides]
    return min([gap(corner, start, end) for corner in corners] + to_ends)
"""
NEAREST_THE_MIDDLE = """
def largest_ball(start, motion, box):
    point = start + motion * max(0, min(1, (box.center - start).dot(motion) / motion.dot(motion)))
    return (point - box.nearest_point(point)).length
"""


class TestCorners(AnswerTests):
    stem = "06_corners"
    oracles = {
        "balls_meet": they_meet_then,
        "corner_bounce": bounce_is_a_mirror_image,
        "largest_ball": no_larger_ball_passes,
    }
    right = {"balls_meet": [QUADRATIC], "corner_bounce": [BY_ANGLES], "largest_ball": [SEGMENTS]}
    wrong = {
        "balls_meet": [
            (BACK_FROM_THE_NEAREST, "whole line"),
            (QUADRATIC.replace("r <= 0", "r < 0"), "a miss"),
        ],
        "corner_bounce": [(DIAGONAL, "corner to the center"), (STRAIGHT_OUT, "Reflect the velocity")],
        "largest_ball": [(NEAREST_THE_MIDDLE, "at a corner"), (SEGMENTS.replace(" + to_ends", ""), "a face")],
    }
