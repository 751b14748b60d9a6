import math

from pytest import approx

from lessons_lib.collision import Vec
from tests.answers import exact_sweeps as exact
from tests.answers.usual import AnswerTests


def impact(random):
    angle = random.uniform(0, math.tau)
    return exact.point(random, 50), Vec(math.cos(angle), math.sin(angle))


def only_the_part_along_is_left(slide, random):
    velocity, normal = impact(random)
    after = Vec(*slide(velocity, normal))
    assert (after.dot(normal), after.cross(normal)) == approx((0, velocity.cross(normal)), abs=1e-9)


def no_face_is_nearer(face_normal, random):
    box = exact.box(random)
    point = box.corners[0] + Vec(box.width * random.randint(1, 7), box.height * random.randint(1, 7)) / 8

    def depth(normal):
        return max((corner - point).dot(Vec(*normal)) for corner in box.corners)

    assert depth(face_normal(point, box)) == min(map(depth, [(1, 0), (-1, 0), (0, 1), (0, -1)]))


def parts_follow_the_rules(soft_bounce, random):
    (velocity, normal), bounciness = impact(random), random.choice([0, 1, random.random()])
    after, into = (
        Vec(*soft_bounce(velocity, normal * random.uniform(0.01, 50), bounciness)),
        velocity.dot(normal),
    )
    expected = into if into > 0 else -into * bounciness, velocity.cross(normal)
    assert (after.dot(normal), after.cross(normal)) == approx(expected, abs=1e-9)


BY_ANGLES = """
def slide(velocity, normal):
    wall = math.atan2(normal[1], normal[0]) + math.pi / 2
    speed = math.hypot(*velocity)
    return arrow(wall, speed * dot(arrow(wall), velocity / speed))
"""
ONE_AXIS = "def slide(v, n): return (0, v[1]) if abs(n[0]) > abs(n[1]) else (v[0], 0)"
FROM_THE_CENTER = """
def face_normal(point, box):
    dx, dy = point - box.center
    if {}:
        return math.copysign(1, dx), 0
    return 0, math.copysign(1, dy)
"""
IN_TWO_PARTS = """
def soft_bounce(velocity, normal, bounciness):
    if dot(velocity, normal) > 0:
        return velocity
    into = normal * (dot(velocity, normal) / dot(normal, normal))
    return (velocity - into) - into * bounciness
"""


class TestReflection(AnswerTests):
    stem = "05_reflection"
    oracles = {
        "slide": only_the_part_along_is_left,
        "face_normal": no_face_is_nearer,
        "soft_bounce": parts_follow_the_rules,
    }
    right = {
        "slide": [BY_ANGLES, "def slide(v, n): return (v + reflect(v, n)) / 2"],
        "face_normal": [FROM_THE_CENTER.format("box.width / 2 - abs(dx) < box.height / 2 - abs(dy)")],
        "soft_bounce": [IN_TWO_PARTS],
    }
    wrong = {
        "slide": [
            (ONE_AXIS, "On a slope"),
            ("def slide(v, n): return v[0] * abs(n[1]), v[1] * abs(n[0])", "On a slope"),
        ],
        "face_normal": [
            (FROM_THE_CENTER.format("abs(dx) > abs(dy)"), "only for a square"),
            (FROM_THE_CENTER.format("abs(dx) / box.width > abs(dy) / box.height"), "only for a square"),
        ],
        "soft_bounce": [
            (IN_TWO_PARTS.replace("dot(velocity, normal) > 0", "velocity[1] < 0"), "ceiling"),
            (IN_TWO_PARTS.replace("dot(normal, normal)", "normal.length"), "2 long"),
        ],
    }
