"""Seeded closed arenas, and a ball that is watched in them step after step."""

import math
from random import Random

from lessons_lib.collision import Box, Vec
from lessons_lib.collision.bounces import advance_ball

WIDTH, HEIGHT, BRICK_WIDTH = 400, 300, 40
WALLS = [Box(-1, -1, 0, 301), Box(400, -1, 401, 301), Box(0, -1, 400, 0), Box(0, 300, 400, 301)]
STEPS_AN_ARENA = 100


def soak(steps, seed=0):
    """Assert that no step goes wrong, at up to 100 brick widths a frame. Returns the number of contacts."""
    random, contacts = Random(seed), 0
    for _ in range(steps // STEPS_AN_ARENA):
        cells = random.sample([(x, y) for x in range(10) for y in range(8)], 20)
        boxes = WALLS + [Box(40 * x, 20 * y, 40 * x + 40, 20 * y + 20) for x, y in cells]
        radius, speed = random.choice([1, 5, 8]), BRICK_WIDTH * min(100, 10 ** random.uniform(-1, 2.3))
        # Round starts and diagonals meet seams and corners in exact ties.
        center = Vec(10 * random.randint(1, 39), 10 * random.randint(18, 28))
        velocity = random.choice([Vec(1, -1), Vec(2, -1), Vec(random.uniform(-3, 3), -1)]).unit() * speed
        for _ in range(STEPS_AN_ARENA):
            flight = advance_ball(center, velocity, radius, boxes, 1)
            scene = center, velocity, radius, cells
            path = [center, *(contact.center for contact in flight.contacts), flight.center]
            center, velocity, contacts = flight.center, flight.velocity, contacts + len(flight.contacts)
            assert 0 < center.x < WIDTH and 0 < center.y < HEIGHT, ("escaped", scene)
            assert min(_gap(center, box) for box in boxes) > radius - 1e-7, ("inside", scene)
            assert math.isclose(sum(map(math.dist, path, path[1:])), speed), ("stuck", scene)
            assert math.isclose(velocity.length, speed), ("changed speed", scene)
    return contacts


def _gap(point, box):
    x, y = point
    return math.hypot(max(box.left - x, 0, x - box.right), max(box.top - y, 0, y - box.bottom))
