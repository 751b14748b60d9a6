"""Lesson 03: shrink the mover to a point, and grow the brick by as much."""

import math
from collections.abc import Callable
from itertools import product
from typing import Any

import numpy as np

from lessons_lib.collision import Box, Vec, boxes_overlap, circle_overlaps
from lessons_lib.exercises.learner import expecting
from lessons_lib.explorer import Choice, Explorer, Pen, Point, Slider, Steps, Toggle, explore, put_off
from lessons_lib.explorer.outlines import Points, rectangles, rounded
from lessons_lib.figures.shared.scenery import BRICK, LEFT_HALF, RIGHT_HALF, draw_measure
from lessons_lib.figures.shared.verdicts import compare, draw_overlap_verdict, report_fault
from lessons_lib.figures.shared.words import count, num, nums

VIEW = (-40, -21, 80, 41)
LAP = 100
SHAPE = Choice("Mover", ["ball", "box"])
Grow = Callable[[Box, float, float], Any]


def draw_mover(
    pen: Pen, shape: str, center: Vec, reach: float, role: str = "mover", key: str | None = None
) -> None:
    if shape == "ball":
        pen.ball(center, reach, role, key=key)
    else:
        pen.box(Box.around(center, 2 * reach, 2 * reach), role, key=key)


def _points_along(outline: Points, shares: Any) -> Points:
    """The points that lie these shares of the way around a closed outline."""
    loop = np.vstack([outline, outline[:1]])
    gone = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(loop, axis=0).T))])
    return np.column_stack([np.interp(np.multiply(shares, gone[-1]), gone, loop[:, axis]) for axis in (0, 1)])


def roll() -> Explorer:
    def draw(pen: Pen, size: int, shape: str, step: int | None) -> None:
        pen.view(VIEW)
        share = pen.step(step, LAP) / LAP
        outline = rounded(BRICK, size) if shape == "ball" else rectangles(tuple(BRICK.grown(size)))[0]
        if share == 1:
            pen.polygon(outline, "grown", width=0)
        pen.brick(BRICK, key="brick")
        for earlier in _points_along(outline, np.arange(0, share, 0.08)):
            draw_mover(pen, shape, Vec(*earlier), size, "ghost")
        trail = _points_along(outline, np.linspace(0, share, 300))
        center = Vec(*trail[-1])
        draw_mover(pen, shape, center, size, key=shape)
        pen.path(trail, "grown", width=3, key="the trail of its center")
        pen.dot(center)
        pen.caption(f"The {shape} is {share:.0%} of the way around, with its center at {nums(center, 1)}.")
        if share == 1:
            corners = "round" if shape == "ball" else "square"
            pen.caption(f"The trail is the brick, grown by {size} px, with {corners} corners.")

    controls = {
        "size": Slider("Center to edge", 8, 1, 12, unit="px"),
        "shape": SHAPE,
        "step": Steps("Roll (%)", 62, per_second=20),
    }
    presets = {
        "A full lap": {"step": None},
        "A box instead": {"step": None, "shape": "box"},
    }
    return explore(draw, controls, presets=presets)


def hand_over() -> Explorer:
    radius = 10

    def draw(pen: Pen, center: Vec, given: float, square: bool) -> None:
        pen.view((-40, -21, 70, 33))
        if square:
            pen.box(BRICK.grown(given), "wrong", key="grown, with square corners")
        else:
            pen.rounded(BRICK, given, key="grown brick")
        pen.brick(BRICK, key="brick")
        pen.ball(center, radius, "ghost", key="the real ball")
        pen.ball(center, radius - given, key="shrunken ball")
        pen.dot(center, size=3)
        truth = circle_overlaps(center, radius, BRICK)
        says = circle_overlaps(center, radius - given, BRICK.grown(given)) if square else truth
        gap = (center - BRICK.nearest_point(center)).length - radius
        state = "just touches" if gap == 0 else "overlaps" if truth else f"is {num(gap, 1)} px clear of"
        pen.caption(f"The ball keeps {num(radius - given)} px and the brick gains {num(given)}.")
        pen.caption(f"The real ball {state} the brick.")
        if square:
            draw_overlap_verdict(pen, "The shortcut", says, truth)

    controls = {
        "center": Point("Ball", (-13, 10)),
        "given": Slider("Handed over", 4, 0, radius, 0.5, unit="px"),
        "square": Toggle("Shortcut: keep the corners square"),
    }
    presets = {
        "Only a point left": {"given": radius},
        "Shortcut at a face": {"given": radius, "square": True},
        "Shortcut at a corner": {"given": radius, "square": True, "center": (-9, -9)},
    }
    return explore(draw, controls, presets=presets)


def by_hand() -> Explorer:
    def draw(pen: Pen) -> None:
        pen.view((-16, -14, 16, 12), at=LEFT_HALF, title="A 12 × 8 box")
        pen.box(BRICK.grown(6, 4), "grown", key="grown brick")
        pen.brick(BRICK, key="brick")
        pen.box(Box.around((-6, -4), 12, 8), fill=0.2, key="mover")
        pen.dot((-6, -4), key="its center")
        pen.label((-6, -4), "(−6, −4)", side="above")
        draw_measure(pen, (-6, 7), (0, 7), "12 / 2", "grown")
        draw_measure(pen, (8, -4), (8, 0), "8 / 2", "grown", "right")
        pen.view((-11, -10, 9, 6), at=RIGHT_HALF, title="A ball of radius 5")
        pen.box(BRICK.grown(5), "wrong", fill=0, width=1.5, key="the shortcut")
        pen.rounded(BRICK, 5)
        pen.brick(BRICK)
        pen.ball((-4, -4), 5, fill=0.12)
        pen.path([(-4, -4), (0, 0)], "ink")
        pen.dot((-4, -4))
        pen.label((-4, -4), "(−4, −4)", side="above left", gap=14)
        pen.label((-2, -2), num(math.hypot(4, 4)), side="above right", gap=3)
        draw_measure(pen, (6, -5), (6, 0), "5", "grown", "right")
        pen.caption("Close-ups of the brick's top left corner. The box touches it. The ball does not.")

    return explore(draw, height=300)


def grown_box(grow: Grow, anchor: str = "center") -> Explorer:
    """`anchor` is the point that stands for the player: its "center" or its "top left corner"."""
    grow = expecting(grow, "a Box(left, top, right, bottom)", BRICK)

    def draw(pen: Pen, point: Vec, width: int, height: int) -> None:
        pen.view(VIEW)
        player = Box.around(point if anchor == "center" else point + (width / 2, height / 2), width, height)
        grown = Box(*grow(BRICK, width, height))
        pen.box(grown, "grown", key="the brick, as your code grows it")
        pen.brick(BRICK, key="brick")
        pen.box(player, fill=0.25, key="player")
        pen.dot(point, key=f"its {anchor}")
        says = grown.left < point.x < grown.right and grown.top < point.y < grown.bottom
        truth = boxes_overlap(player, BRICK)
        pen.caption(f"The point {nums(point)} is {'inside' if says else 'not inside'} the box {nums(grown)}.")
        right = BRICK.grown(width / 2, height / 2).moved(point - player.center)
        if compare(pen, grown, right, f"it should be {nums(right)}", "That box"):
            draw_overlap_verdict(pen, "Your code", says, truth)
        else:  # even if it happens to judge this one point rightly
            pen.box(right, "right", fill=0, key="the right box")

    controls = {
        "point": Point("Player", (-10, -7)),
        "width": Slider("Width", 12, 2, 40, 2, unit="px"),
        "height": Slider("Height", 8, 2, 30, 2, unit="px"),
    }
    presets = {
        "Just in": {"point": (-5, -3)},
        "Tall and thin": {"point": (-12, 2), "width": 4, "height": 30},
    }
    return explore(draw, controls, presets=presets)


def rounded_pieces(inside: Callable[[Vec, Box, float], bool]) -> Explorer:
    inside = expecting(inside, "True or False", True)
    probes = [Vec(x, y) for x, y in product(range(-15, 56, 2), range(-15, 36, 2))]
    points = np.array(probes)

    def draw(pen: Pen, radius: int) -> None:
        pen.view((-17, -17, 57, 37), at=LEFT_HALF, title="Six pieces")
        pen.box(BRICK.grown(radius, 0), "x", key="wide box")
        pen.box(BRICK.grown(0, radius), "y", key="tall box")
        pen.balls(BRICK.corners, radius, "grown", key="corner circle")
        pen.view((-17, -17, 57, 37), at=RIGHT_HALF, title="What your code says")
        pen.rounded(BRICK, radius, fill=0)
        pen.brick(BRICK, fill=0.2)
        if put_off():
            return
        says = np.array([bool(inside(probe, BRICK, radius)) for probe in probes])
        truth = np.hypot(*(points - points.clip((0, 0), (BRICK.right, BRICK.bottom))).T) < radius
        pen.dots(points[says & truth], "ink", "square", 1.5, key="inside")
        pen.dots(points[says != truth], "wrong", "x", 4, key="a mistake")
        mistakes = count(int((says != truth).sum()), "mistake")
        pen.caption(
            f"Your code was asked about {len(probes)} points, put {says.sum()} inside, and made {mistakes}."
        )
        if (says != truth).any():
            report_fault(pen, "the crosses show where", "Your code")

    return explore(draw, {"radius": Slider("Radius", 10, 1, 15, unit="px")})


def difference() -> Explorer:
    def draw(pen: Pen, center: Vec, width: int) -> None:
        player = Box.around(center, width, 16)
        pen.view((-35, -25, 65, 45), at=LEFT_HALF, title="The two boxes")
        pen.brick(BRICK, key="brick")
        pen.box(player, key="player")
        pen.view((-50, -35, 70, 45), at=RIGHT_HALF, title="Brick minus player")
        gaps = BRICK.grown(width / 2, 8).moved(-center)
        pen.box(gaps, "grown", key="the difference")
        pen.dot((0, 0), key="the origin, (0, 0)")
        if boxes_overlap(player, BRICK):
            exits = Vec(gaps.left, 0), Vec(gaps.right, 0), Vec(0, gaps.top), Vec(0, gaps.bottom)
            way = min(exits, key=lambda way: way.length)
            pen.arrow((0, 0), way, "ink")
            pen.caption(f"The difference {nums(gaps)} contains the origin, so the boxes overlap.")
            pen.caption(f"Its nearest edge is at {nums(way)}: the push-out.")
        else:
            pen.caption(f"The origin is not inside the difference {nums(gaps)}, so the boxes do not overlap.")

    controls = {"center": Point("Player", (2, 1)), "width": Slider("Width", 20, 2, 40, 2, unit="px")}
    return explore(draw, controls, presets={"Apart": {"center": (-20, -12)}}, height=320)
