"""Lesson 01's exercises."""

import math
from collections.abc import Callable
from operator import le, lt
from random import Random
from typing import Any

from lessons_lib.collision import Box, Vec, boxes_overlap
from lessons_lib.exercises.exercise import Case, Exercise, Function
from lessons_lib.explorer import Pen
from lessons_lib.figures.overlap import ball_way_out, draw_nearest, push_ball_out
from lessons_lib.figures.shared.failing_cases import RIGHT, YOURS, draw_both, say_both, view_around
from lessons_lib.figures.shared.sampling import random_box, random_point
from lessons_lib.figures.shared.scenery import BRICK
from lessons_lib.figures.shared.sizes import at_any_size
from lessons_lib.figures.shared.words import num, nums


def overlap_area(a: Box, b: Box) -> float:
    return math.prod(max(0, side) for side in shared_sides(a, b))


def shared_sides(a: Box, b: Box) -> tuple[float, float]:
    """A gap is negative."""
    return min(a.right, b.right) - max(a.left, b.left), min(a.bottom, b.bottom) - max(a.top, b.top)


def draw_area(pen: Pen, yours: float, right: float, a: Box, b: Box) -> None:
    view_around(pen, a, b)
    pen.brick(b, key="b")
    pen.box(a, fill=0.25, key="a")
    left, top = max(a.left, b.left), max(a.top, b.top)
    if right:
        pen.box((left, top, min(a.right, b.right), min(a.bottom, b.bottom)), "right", key=RIGHT)
    if yours > 0:
        side = math.sqrt(yours)
        pen.box((left, top, left + side, top + side), "wrong", key=f"{YOURS}, as a square")
    say_both(pen, f"area {num(yours)}", f"area {num(right)}")


def sprites_overlap(center_a: Vec, size_a: Vec, center_b: Vec, size_b: Vec) -> bool:
    return boxes_overlap(Box.around(center_a, *size_a), Box.around(center_b, *size_b))


def comparing(across: Callable[[float, float], bool], down: Callable[[float, float], bool]) -> Function:
    """A test of sprites that uses these to compare each axis's distance with its limit."""

    def overlap(center_a: Vec, size_a: Vec, center_b: Vec, size_b: Vec) -> bool:
        apart, limit = center_a - center_b, (size_a + size_b) / 2
        return across(abs(apart.x), limit.x) and down(abs(apart.y), limit.y)

    return overlap


def random_sprites(random: Random) -> tuple[Vec, ...]:
    a, b = random_box(random, 10), random_box(random, 10)
    return a.center, Vec(a.width, a.height), b.center, Vec(b.width, b.height)


def draw_sprites(
    pen: Pen, yours: bool, right: bool, center_a: Vec, size_a: Vec, center_b: Vec, size_b: Vec
) -> None:
    a, b = Box.around(center_a, *size_a), Box.around(center_b, *size_b)
    view_around(pen, a, b)
    pen.brick(b, key="b")
    pen.box(a, key="a")
    pen.dots([center_a, center_b], key="centers")
    say_both(pen, *("overlap" if answer else "no overlap" for answer in (yours, right)))


def unscaled_push(center: Vec, radius: float, box: Box) -> Vec:
    return push_ball_out(center, radius, box) * math.dist(center, box.nearest_point(center))


def push_or_pull(center: Vec, radius: float, box: Box) -> Vec:
    away = center - box.nearest_point(center)
    return away.unit() * (radius - away.length)


def random_ball(random: Random) -> tuple[Vec, int, Box]:
    box = random_box(random, 10)
    while box.nearest_point(center := random_point(random)) == center:
        pass
    return center, random.randint(1, 20), box


def draw_push(pen: Pen, yours: Any, right: Vec, center: Vec, radius: float, box: Box) -> None:
    view_around(pen, box, Box.around(center + right, 2 * radius, 2 * radius))
    draw_nearest(pen, center, radius, box)
    draw_both(yours, right, lambda push, role, key: pen.ball(center + push, radius, role, fill=0, key=key))
    say_both(pen, f"push by {nums(yours)}", f"push by {nums(right)}")


FLOOR = Vec(20, 10), Vec(40, 20)
EVERY_SIDE = "The player is only touching, and the rule is the same on every side."
NO_MARGIN = "The thinnest overlap still counts. Choose the right comparison, and you need no margin."

# fmt: off
EXERCISES = [
    Exercise.of(overlap_area, [
        Case("one corner is inside", (Box(-10, -10, 10, 5), BRICK),
             "The shared part is a box too. Its width is where the x shadows overlap: which left edge "
             "starts it?"),
        Case("one box inside the other", (Box(10, 5, 20, 15), BRICK),
             "The shared part stops at whichever right edge comes first. That may belong to either box."),
        Case("the same boxes, swapped", (BRICK, Box(10, 5, 20, 15)),
             "The shared part stops at whichever right edge comes first, and either box may be the smaller."),
        Case("side by side, with a gap", (Box(50, 0, 60, 10), BRICK),
             "There is a gap between the x shadows, so these boxes share nothing."),
        Case("apart on both axes", (Box(50, 30, 60, 40), BRICK),
             "There is a gap on both axes, so these boxes share nothing."),
        Case("sides between pixels", (Box(-5, -5, 2.5, 1.5), BRICK),
             "The shared part is 2.5 px wide and 1.5 px high. Parts of a pixel count too."),
        Case("less than one pixel", (Box(-5, -5, 0.5, 0.5), BRICK),
             "The shared part is half a pixel each way. That is small, but it is not nothing."),
        Case("a cross", (Box(15, -10, 25, 30), BRICK),
             "No corner is inside the other box, but they share a part 10 px wide and 20 px high."),
    ],
        returns="a number, the shared area",
        random_case=at_any_size(lambda random: (random_box(random, 10), random_box(random, 10))),
        draw=draw_area,
        mistakes={
            lambda a, b: math.prod(shared_sides(a, b)): "Where there is a gap, your shared width or height "
            "comes out negative. A gap has no area.",
            lambda a, b: max(0, math.prod(shared_sides(a, b))): "Two gaps are two negative numbers, and "
            "their product is positive. Deal with each before you multiply.",
            lambda a, b: sum(max(0, side) for side in shared_sides(a, b)): "You added the shared width "
            "and height. An area multiplies them.",
        },
    ),
    Exercise.of(sprites_overlap, [
        Case("standing on the floor", (Vec(20, -5), Vec(10, 10), *FLOOR),
             "The player is only touching the floor. When is the distance between the centers exactly the "
             "limit?"),
        Case("leaning on a wall", (Vec(-5, 10), Vec(10, 10), *FLOOR),
             "The player is only touching the wall, and touching is not overlapping on either axis."),
        Case("half a pixel deep", (Vec(20, -4.5), Vec(10, 10), *FLOOR),
             "This is a real overlap, though a thin one. The centers are 14.5 px apart: what is the limit?"),
        Case("high above the floor", (Vec(20, -20), Vec(10, 10), *FLOOR),
             "Only the x shadows overlap here. One axis is not enough, and a distance is never negative."),
        Case("odd sizes", (Vec(-4.25, -2.25), Vec(9, 5), *FLOOR),
             "The corners overlap by a quarter of a pixel each way. Half of an odd size is not a whole "
             "number."),
        Case("odd sizes, only touching", (Vec(20, -3.5), Vec(9, 7), *FLOOR),
             "The centers are 13.5 px apart, and that is exactly half of the two heights together."),
        Case("touching the far wall", (Vec(45, 10), Vec(10, 10), *FLOOR), EVERY_SIDE),
        Case("touching the ceiling", (Vec(20, 25), Vec(10, 10), *FLOOR), EVERY_SIDE),
        Case("only just in the floor", (Vec(20, -4.99999), Vec(10, 10), *FLOOR), NO_MARGIN),
        Case("only just in the wall", (Vec(-4.99999, 10), Vec(10, 10), *FLOOR), NO_MARGIN),
    ],
        returns="True or False",
        random_case=at_any_size(random_sprites),
        draw=draw_sprites,
        mistakes={
            comparing(le, le): "Your test counts touching as overlapping. "
            "What does it say when the distance between the centers is exactly the limit?",
            comparing(
                le, lt
            ): "The floor is fixed, but touching a side still counts. Both axes need the same rule.",
            comparing(
                lt, le
            ): "The sides are fixed, but touching the floor still counts. Both axes need the same rule.",
        },
    ),
    Exercise.of(push_ball_out, [
        Case("sunk into the top face", (Vec(20, -3), 5, BRICK),
             "The center is 3 px from the brick, and must end up 5 px from it. How far is that, and which "
             "way?",
             {(0, 2): "Right length, wrong way. Push from the nearest point toward the center.",
              (20, -5): "That is where the ball ends up. Return the move that takes it there."}),
        Case("clear of the brick", (Vec(20, -9), 5, BRICK),
             "This ball does not overlap, so the push is (0, 0)."),
        Case("near the end of a face", (Vec(43, 4), 5, BRICK),
             "Push straight away from the nearest point, and not from the middle of the brick."),
        Case("sunk into a corner", (Vec(-3, -4), 10, BRICK),
             "At a corner the shortest way out is diagonal: straight away from the nearest point."),
        Case("just touching", (Vec(45, 10), 5, BRICK), "Touching is not overlapping, so the push is (0, 0)."),
        Case("a tiny ball", (Vec(20, 20.25), 0.75, BRICK),
             "The center is 0.25 px below the brick, and must end up 0.75 px below it."),
    ],
        returns="a pair (dx, dy)",
        random_case=at_any_size(random_ball),
        draw=draw_push,
        reward=ball_way_out,
        mistakes={
            unscaled_push: "Your arrow from the nearest point is not 1 long. "
            "Divide it by its length before you scale it.",
            push_or_pull: "A ball that is clear has a negative depth, and your push would pull it in.",
        },
    ),
]
# fmt: on
