"""Lesson 03's exercises."""

import math
from functools import partial
from itertools import product
from random import Random
from typing import Any

from lessons_lib.collision import Box, Vec
from lessons_lib.exercises.exercise import Case, Exercise
from lessons_lib.explorer import Pen
from lessons_lib.figures.minkowski import grown_box
from lessons_lib.figures.shared.failing_cases import RIGHT, YOURS, draw_both, say_both, view_around
from lessons_lib.figures.shared.sampling import random_box
from lessons_lib.figures.shared.scenery import BRICK, draw_measure
from lessons_lib.figures.shared.sizes import at_any_size
from lessons_lib.figures.shared.words import num, nums


def grow_for_corner(box: Box, width: float, height: float) -> Box:
    return box.grown(width / 2, height / 2).moved((-width / 2, -height / 2))


def random_player(random: Random) -> tuple[Box, int, int]:
    return random_box(random), random.randint(1, 20), random.randint(1, 20)


def draw_grown(pen: Pen, yours: Any, right: Box, box: Box, width: float, height: float) -> None:
    view_around(pen, box.grown(width, height), margin=6)
    pen.brick(box, key="brick")
    for x, y in (right.left, right.top), (right.right, right.bottom):
        pen.box((x, y, x + width, y + height), fill=0.2, key="player, just touching")
        pen.dot((x, y), key="its top left corner")
    draw_both(yours, right, lambda grown, role, key: pen.box(grown, role, fill=0, key=key))
    say_both(pen, nums(yours), nums(right))


def narrowest(a: Box, b: Box) -> tuple[Vec, Vec]:
    """The point of each box that is nearest to the other."""
    on_b = b.nearest_point(a.nearest_point(b.center))
    return a.nearest_point(on_b), on_b


def fits_between(a: Box, b: Box, radius: float) -> bool:
    return math.dist(*narrowest(a, b)) >= 2 * radius


def random_gap(random: Random) -> tuple[Box, Box, float]:
    """The ball is about as wide as the gap, since other sizes are easy to judge."""
    a, b = random_box(random, 25, 20), random_box(random, 25, 20)
    return a, b, max(1, round(math.dist(*narrowest(a, b))) + random.randint(-2, 2)) / 2


def shadow_gaps(a: Box, b: Box) -> tuple[float, float]:
    """Across and down. Shadows that overlap have a negative gap."""
    return max(a.left - b.right, b.left - a.right), max(a.top - b.bottom, b.top - a.bottom)


def draw_gap(pen: Pen, yours: bool, right: bool, a: Box, b: Box, radius: float) -> None:
    on_a, on_b = narrowest(a, b)
    view_around(pen, on_a, on_b, margin=radius + 2)
    for box in a, b:
        pen.box(box.grown(radius), "wrong", fill=0, width=1.2, key="grown, with square corners")
        pen.rounded(box, radius, key="truly grown")
        pen.brick(box, key="brick")
    pen.ball((on_a + on_b) / 2, radius, fill=0.25, key="ball")
    draw_measure(pen, on_a, on_b, num(math.dist(on_a, on_b)), side="above right")
    say_both(pen, *("it fits" if answer else "it does not fit" for answer in (yours, right)))


def grow_by_diamond(box: Box, reach: float) -> set[Vec]:
    sums = {at + tip for at, tip in product(box.corners, [(reach, 0), (-reach, 0), (0, reach), (0, -reach)])}
    return {at for at in sums if (at - box.nearest_point(at)).length == reach}


def draw_octagon(pen: Pen, yours: Any, right: set[Vec], box: Box, reach: float) -> None:
    view_around(pen, box.grown(2 * reach), margin=3)
    x, y = box.center
    pen.polygon(sorted(right, key=lambda at: math.atan2(at.y - y, at.x - x)), "grown")
    pen.brick(box, key="brick")
    center = box.corners[1] + (reach / 2, -reach / 2)
    pen.polygon(
        [center + tip for tip in ((reach, 0), (0, reach), (-reach, 0), (0, -reach))], "mover", key="diamond"
    )
    pen.dots(right, "right", size=6, key=RIGHT)
    pen.dots(yours, "wrong", "x", 5, key=YOURS)


# fmt: off
EXERCISES = [
    Exercise.of(grow_for_corner, [
        Case("a square player", (BRICK, 10, 10),
             "Slide the player up to each side of the brick. Where is its top left corner when they touch?",
             {(-5, -5, 45, 25): "That is the box for the player's center. Its top left corner is somewhere "
                                "else.",
              (0, 0, 50, 30): "That box grows on the wrong two sides. The player's body is right of its "
                              "corner, and below.",
              (-10, 0, 40, 30): "Your x is right. But y points down, so the player's body is below its "
                                "corner, and the brick grows upward.",
              (-10, -10, 50, 30): "Coming from the right, the corner itself touches first: no growth is "
                                  "needed there."}),
        Case("a wide player", (BRICK, 12, 4), "The width changes the left side, and the height the top."),
        Case("sizes that are not whole", (Box(10.5, 5, 30, 25.5), 7.5, 2.25),
             "The player is 7.5 px wide and 2.25 px high. Parts of a pixel count too."),
    ],
        returns="a Box(left, top, right, bottom)",
        random_case=at_any_size(random_player),
        draw=draw_grown,
        reward=partial(grown_box, anchor="top left corner"),
    ),
    Exercise.of(fits_between, [
        Case("a diagonal gap", (BRICK, Box(48, 28, 68, 48), 5),
             "The gap is narrowest from corner to corner. How long is that line, and how wide is the ball?"),
        Case("a diagonal gap that is too tight", (BRICK, Box(46, 26, 66, 46), 5),
             "The ball needs its whole width, two radii, along the straight line from corner to corner."),
        Case("side by side, too tight", (BRICK, Box(48, 0, 68, 20), 5),
             "The y shadows overlap, so the only gap is the 8 px across. The ball is 10 px wide."),
        Case("exactly wide enough", (BRICK, Box(46, 28, 66, 48), 5),
             "The ball touches both bricks and overlaps neither, so it fits."),
        Case("a thin crack between two columns", (BRICK, Box(40.75, 0, 80, 20), 0.5),
             "The crack is 0.75 px wide, and the ball is 1 px wide."),
        Case("a thin crack between two rows", (BRICK, Box(0, 20.75, 40, 40), 0.5),
             "The crack is 0.75 px high, and the ball is 1 px high."),
        Case("b is above and to the left", (Box(48, 28, 68, 48), BRICK, 5),
             "Either brick may be the one on the left, and either may be the higher."),
        Case("rows that do not line up", (BRICK, Box(20, 28, 60, 48), 5),
             "No two corners are close, but two faces are only 8 px apart."),
    ],
        returns="True or False",
        random_case=at_any_size(random_gap),
        draw=draw_gap,
        mistakes={
            lambda a, b, radius: max(shadow_gaps(a, b)) >= 2 * radius: "Your answers are those for grown "
            "bricks with square corners, which close this gap. What shape are those corners really?",
            lambda a, b, radius: math.hypot(*shadow_gaps(a, b)) >= 2 * radius: "Where two shadows overlap, "
            "your gap on that axis is negative. That is no gap at all: count it as 0.",
        },
    ),
    Exercise.of(grow_by_diamond, [
        Case("the usual brick", (BRICK, 5),
             "Each side moves straight out by `reach` and keeps its length. Its two ends are two of the "
             "eight corners."),
        Case("a brick somewhere else", (Box(10, 20, 30, 50), 4),
             "Each side of this box moves out by 4. Every corner depends on the box's own sides and "
             "`reach`."),
        Case("a reach that is not whole", (BRICK, 2.5), "Each side moves out by exactly 2.5 px."),
    ],
        returns="a list of eight points (x, y)",
        random_case=at_any_size(lambda random: (random_box(random), random.randint(1, 10))),
        draw=draw_octagon,
    ),
]
# fmt: on
