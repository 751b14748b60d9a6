"""Random arguments in round numbers, so that a failing case can be worked on paper."""

from random import Random

from lessons_lib.collision import Box, Vec
from lessons_lib.figures.shared.polygon_scenery import hull
from lessons_lib.levels.level import GOAL, START, Cell, Level


def random_point(random: Random, reach: int = 30) -> Vec:
    return Vec(random.randint(-reach, reach), random.randint(-reach, reach))


def random_box(random: Random, reach: int = 20, largest: int = 30) -> Box:
    left, top = random_point(random, reach)
    return Box(
        left, top, left + 2 * random.randint(1, largest // 2), top + 2 * random.randint(1, largest // 2)
    )


def random_shape(random: Random, reach: int = 20) -> list[Vec]:
    """The corners of a convex polygon, from any corner and in either winding."""
    center = random_point(random, reach)
    while len(corners := hull(center + random_point(random, 15) for _ in range(random.randint(3, 7)))) < 3:
        pass
    first = random.randrange(len(corners))
    return (corners[first:] + corners[:first])[:: random.choice([1, -1])]


def random_aim(random: Random, start: Vec, target: Vec, scatter: int = 15) -> Vec:
    """A motion that heads roughly for `target`, and may fall short of it or pass it."""
    x, y = (target - start) * random.uniform(0.3, 2) + random_point(random, scatter)
    return Vec(round(x), round(y))


def random_level(random: Random, width: int, height: int, tiles: str = ".......##~") -> Level:
    """Each cell is one of `tiles`, picked at random. It has a start and a goal, which may be cut off."""
    cells = random.choices(tiles, k=width * height)
    start, goal = random.sample(range(len(cells)), 2)
    cells[start], cells[goal] = START, GOAL
    return Level(tuple("".join(cells[row * width : (row + 1) * width]) for row in range(height)))


def trip(*rows: str) -> tuple[Level, Cell | None, Cell | None]:
    """The arguments (level, start, goal) for a level with a P and a G."""
    level = Level(rows)
    return level, level.start, level.goal
