"""Levels and inputs for the platformer's tests and benchmarks."""

from random import Random

from lessons_lib.games.platformer import Input, course_level
from lessons_lib.levels import Level

FIRST = course_level("first")
RATES = 30, 60, 120, 240
LEFT, RIGHT, JUMP, IDLE = Input(left=True), Input(right=True), Input(jump=True), Input()


def flat(width=40, wall=0):
    """A floor with P and G at its ends, and half-way along it a wall of this many tiles."""
    level = Level(("." * width,) * 8 + ("#" * width,))
    bricks = {(width // 2, 7 - up): "#" for up in range(wall)}
    return level.painted(bricks | {(1, 7): "P", (width - 2, 7): "G"})


def hills(seed, width=20):
    """Steps of up to two tiles, pits of up to three, and a few floating tiles."""
    random, heights = Random(seed), [2, 2]
    while len(heights) < width:
        height = min(5, max(1, heights[-1] + random.randint(-2, 2)))
        heights += [0] * random.choice([0, 0, 1, 2, 3]) + [height] * random.randint(1, 3)
    rows = tuple("".join("#" if 10 - row <= height else "." for height in heights) for row in range(10))
    floating = {(random.randrange(2, width - 2), random.randrange(1, 7)): "#" for _ in range(4)}
    return Level(rows).painted(floating)


def rubble(random):
    """Tiles scattered anyhow, with a start and a goal."""
    width, height = random.randint(2, 12), random.randint(2, 10)
    tiles = random.choices("......##$", k=width * height)
    for mark, index in zip("PG", random.sample(range(len(tiles)), 2), strict=True):
        tiles[index] = mark
    return Level(tuple("".join(tiles[row * width : (row + 1) * width]) for row in range(height)))


def mashing(random, presses=20):
    keys = [Input(*(random.random() < chance for chance in (0.4, 0.5, 0.5))) for _ in range(presses)]
    return [held for held in keys for _ in range(random.randint(1, 15))]
