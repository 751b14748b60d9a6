import math

import pytest

from lessons_lib import Ball
from lessons_lib.collision import Vec
from tests.answers.usual import AnswerTests


def overlapping(random, most=1):
    """Two balls, whose distance is up to `most` times the sum of their radii."""
    radii, angle = (random.uniform(1, 30), random.uniform(1, 30)), random.uniform(0, math.tau)
    offset = Vec(math.cos(angle), math.sin(angle)) * sum(radii) * random.uniform(0.1, most)
    return [
        Ball(
            center + (7, -3), (random.gauss(0, 50), random.gauss(0, 50)), radius, 10 ** random.uniform(-1, 2)
        )
        for center, radius in zip((Vec(0, 0), offset), radii, strict=True)
    ]


def lump_keeps_the_momentum(solution, random):
    a, b = overlapping(random)
    assert solution(a, b) * (a.mass + b.mass) == pytest.approx(a.momentum + b.momentum)


def pair_parts_as_fast_as_it_closed(solution, random):
    a, b = overlapping(random)
    (one, other), line = solution(a, b), b.center - a.center
    assert one * a.mass + other * b.mass == pytest.approx(a.momentum + b.momentum)
    assert (other - one).dot(line) == pytest.approx(abs((b.velocity - a.velocity).dot(line)))
    assert one.cross(line) == pytest.approx(a.velocity.cross(line))


def balls_part_about_their_center_of_mass(solution, random):
    a, b = overlapping(random, 1.5)
    (one, other), line = solution(a, b), b.center - a.center
    assert other - one == pytest.approx(line * max((a.radius + b.radius) / line.length, 1))
    assert one * a.mass + other * b.mass == pytest.approx(a.center * a.mass + b.center * b.mass)


class TestImpulses(AnswerTests):
    stem = "22_impulses"
    right = {
        "stuck_together": [
            """
            def stuck_together(a, b):
                return a.velocity + (b.velocity - a.velocity) * (b.mass / (a.mass + b.mass))
            """,
        ],
        "bounce_pair": [
            """
            def bounce_pair(a, b):
                line = a.center - b.center
                push = line * (2 * min((a.velocity - b.velocity).dot(line), 0) / line.dot(line))
                total = a.mass + b.mass
                return a.velocity - push * (b.mass / total), b.velocity + push * (a.mass / total)
            """,
        ],
        "part_balls": [
            """
            def part_balls(a, b):
                depth = a.radius + b.radius - math.dist(a.center, b.center)
                if depth <= 0:
                    return a.center, b.center
                angle = math.atan2(b.center.y - a.center.y, b.center.x - a.center.x)
                x, y = (way(angle) * depth / (a.mass + b.mass) for way in (math.cos, math.sin))
                return a.center - (x * b.mass, y * b.mass), b.center + (x * a.mass, y * a.mass)
            """,
        ],
    }
    wrong = {
        "stuck_together": [
            (
                """
                def stuck_together(a, b):
                    return collide(a, b, 0)[0]
                """,
                "normal plays no part",
            ),
            (
                """
                def stuck_together(a, b):
                    speed = math.sqrt(2 * (a.energy + b.energy) / (a.mass + b.mass))
                    return (a.momentum + b.momentum).unit() * speed
                """,
                "a mass of 2 carries it",
            ),
        ],
        "bounce_pair": [
            (
                """
                def bounce_pair(a, b):
                    normal = (b.center - a.center).unit()
                    if a.velocity.dot(normal) <= 0:
                        return a.velocity, b.velocity
                    push = normal * (2 * (a.velocity - b.velocity).dot(normal) / (1 / a.mass + 1 / b.mass))
                    return a.velocity - push / a.mass, b.velocity + push / b.mass
                """,
                "both velocities",
            ),
            (
                """
                def bounce_pair(a, b):
                    normal = (b.center - a.center).unit()
                    if a.velocity.dot(normal) <= 0 and b.velocity.dot(normal) >= 0:
                        return a.velocity, b.velocity
                    push = normal * (2 * (a.velocity - b.velocity).dot(normal) / (1 / a.mass + 1 / b.mass))
                    return a.velocity - push / a.mass, b.velocity + push / b.mass
                """,
                "both velocities",
            ),
            (
                """
                def bounce_pair(a, b):
                    normal = (b.center - a.center) / (a.radius + b.radius)
                    closing = max((a.velocity - b.velocity).dot(normal), 0)
                    push = normal * (2 * closing / (1 / a.mass + 1 / b.mass))
                    return a.velocity - push / a.mass, b.velocity + push / b.mass
                """,
                "1 long",
            ),
        ],
        "part_balls": [
            (
                """
                def part_balls(a, b):
                    line = b.center - a.center
                    move = line.unit() * (max(20 - line.length, 0) / (a.mass + b.mass))
                    return a.center - move * b.mass, b.center + move * a.mass
                """,
                "own radius",
            ),
            (
                """
                def part_balls(a, b):
                    line = b.center - a.center
                    return a.center, a.center + line.unit() * max(a.radius + b.radius, line.length)
                """,
                "Each moves 4",
            ),
        ],
    }
    oracles = {
        "stuck_together": lump_keeps_the_momentum,
        "bounce_pair": pair_parts_as_fast_as_it_closed,
        "part_balls": balls_part_about_their_center_of_mass,
    }
