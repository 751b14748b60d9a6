"""Random arguments in round numbers, so that a failing case can be worked on paper."""

from random import Random

from lessons_lib.collision import Box, Vec


def random_point(random: Random, reach: int = 30) -> Vec:
    return Vec(random.randint(-reach, reach), random.randint(-reach, reach))


def random_box(random: Random, reach: int = 20, largest: int = 30) -> Box:
    left, top = random_point(random, reach)
    return Box(
        left, top, left + 2 * random.randint(1, largest // 2), top + 2 * random.randint(1, largest // 2)
    )


def random_aim(random: Random, start: Vec, target: Vec, scatter: int = 15) -> Vec:
    """A motion that heads roughly for `target`, and may fall short of it or pass it."""
    x, y = (target - start) * random.uniform(0.3, 2) + random_point(random, scatter)
    return Vec(round(x), round(y))
