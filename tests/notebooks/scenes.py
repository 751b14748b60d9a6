"""Seeded scenes for holding a lesson's cells to the library."""

from random import Random

from lessons_lib.collision import Vec
from lessons_lib.figures.shared.sampling import random_aim, random_box, random_point


def shots(count=1500, jitter=0.0):
    """(start, motion, radius, box). In whole numbers, ties are common; `jitter` makes them rare."""
    random = Random(0)
    for _ in range(count):
        box = random_box(random, 10)
        start = random_point(random) + (random.uniform(-jitter, jitter), random.uniform(-jitter, jitter))
        x, y = random_aim(random, start, box.center)
        yield start, random.choice([Vec(x, y), Vec(x, y), Vec(x, 0), Vec(0, y)]), random.randint(1, 8), box
