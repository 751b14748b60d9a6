"""Lesson 01: shadows on two axes, the way out of a brick, and a ball against a box."""

from collections.abc import Callable

from lessons_lib.collision import Box, Vec, boxes_overlap, circle_overlaps, corner_inside_shortcut, push_out
from lessons_lib.collision.vector import Pair
from lessons_lib.exercises.learner import expecting
from lessons_lib.explorer import Explorer, Pen, Point, Slider, explore
from lessons_lib.figures.shared.scenery import BRICK
from lessons_lib.figures.shared.verdicts import compare, draw_overlap_verdict, report_fault
from lessons_lib.figures.shared.words import num, nums

VIEW = (-50, -20, 85, 46)
SIZES = {
    "width": Slider("Width", 20, 2, 70, 2, unit="px"),
    "height": Slider("Height", 16, 2, 50, 2, unit="px"),
}
CROSS = {"center": (20, 10), "width": 10, "height": 40}
BoxTest = Callable[[Box, Box], bool]


def shadows(overlap: BoxTest | None = None) -> Explorer:
    """With a test of the reader's own, the caption also judges what it says."""
    overlap = expecting(overlap, "True or False", True) if overlap else None

    def draw(pen: Pen, center: Vec, width: int, height: int) -> None:
        pen.view(VIEW)
        player = Box.around(center, width, height)
        pen.brick(BRICK, key="brick")
        pen.box(player, key="player")
        across, down = draw_shadows(pen, player, BRICK)
        truth = boxes_overlap(player, BRICK)
        pen.caption(f"The x shadows {_overlap_in_words(across)}. The y shadows {_overlap_in_words(down)}.")
        if overlap is None:
            pen.caption("So the boxes overlap." if truth else "So the boxes do not overlap.")
        else:
            says = overlap(player, BRICK)
            draw_overlap_verdict(pen, "Your code", says, truth)

    presets = {
        "Above the brick": {"center": (20, -11)},
        "Beside it": {"center": (62, 12)},
        "Just touching": {"center": (20, -8)},
    }
    controls = {"center": Point("Player", (44, 23)), **SIZES}
    return explore(draw, controls, presets=presets | ({"A cross": CROSS} if overlap else {}))


def draw_shadows(pen: Pen, player: Box, brick: Box) -> tuple[float, float]:
    """Both boxes' shadows on both axes. Returns how much they share on each; a gap is negative."""
    world, pixel = pen.panel.world, 1 / pen.panel.scale[0]
    floor, wall = world.bottom - 7 * pixel, world.left + 7 * pixel
    for box, role, inward in (brick, "brick", 0.0), (player, "mover", 11 * pixel):
        pen.lines([((x, box.bottom), (x, floor - inward)) for x in (box.left, box.right)])
        pen.lines([((box.left, y), (wall + inward, y)) for y in (box.top, box.bottom)])
        pen.interval("x", box.left, box.right, floor - inward, role, thick=8, width=1)
        pen.interval("y", box.top, box.bottom, wall + inward, role, thick=8, width=1)
    left, right = max(player.left, brick.left), min(player.right, brick.right)
    top, bottom = max(player.top, brick.top), min(player.bottom, brick.bottom)
    if left < right:
        pen.band("x", left, right, key="x shadows overlap")
    if top < bottom:
        pen.band("y", top, bottom, key="y shadows overlap")
    return right - left, bottom - top


def _overlap_in_words(shared: float) -> str:
    if shared == 0:
        return "just touch"
    return f"overlap by {num(shared)} px" if shared > 0 else f"are {num(-shared)} px apart"


def corner_shortcut() -> Explorer:
    def draw(pen: Pen, center: Vec, width: int, height: int) -> None:
        pen.view((-50, -22, 85, 42))
        player = Box.around(center, width, height)
        pen.brick(BRICK, key="brick")
        pen.box(player, key="player")
        corners = [(corner, BRICK) for corner in player.corners] + [
            (corner, player) for corner in BRICK.corners
        ]
        inside = [at for at, box in corners if box.left < at.x < box.right and box.top < at.y < box.bottom]
        pen.dots([at for at, _ in corners], "guide", size=3, key="corner")
        pen.dots(inside, "contact", "diamond", 5, key="corner inside the other box")
        for box, role in (player, "mover"), (BRICK, "brick"):
            pen.label(box.corners[0], f"left {num(box.left)}, top {num(box.top)}", role, "above left")
            pen.label(
                box.corners[2], f"right {num(box.right)}, bottom {num(box.bottom)}", role, "below right"
            )
        says, truth = corner_inside_shortcut(player, BRICK), boxes_overlap(player, BRICK)
        pen.caption(f"Corners inside the other box: {len(inside)}.")
        draw_overlap_verdict(pen, "The shortcut", says, truth)

    presets = {"Swallowed": {"center": (20, 10), "width": 10, "height": 10}, "A cross": CROSS}
    return explore(draw, {"center": Point("Player", (44, -3)), **SIZES}, presets=presets, height=320)


def way_out(push: Callable[[Box, Box], Pair]) -> Explorer:
    push = expecting(push, "a pair (dx, dy)", (0, 0))

    def draw(pen: Pen, center: Vec, width: int) -> None:
        pen.view((-30, -20, 70, 40), at=(0, 0, 0.68, 1))
        player = Box.around(center, width, 16)
        pen.brick(BRICK, key="brick")
        pen.box(player, key="player")
        move, shortest = Vec(*push(player, BRICK)), push_out(player, BRICK)
        if move.length:
            pen.box(player.moved(move), "ghost", key="after your push")
            pen.arrow(center, center + move, "ink")
        stuck, too_far = boxes_overlap(player.moved(move), BRICK), move.length > shortest.length + 1e-9
        depths = {
            "left": player.right - BRICK.left,
            "right": BRICK.right - player.left,
            "up": player.bottom - BRICK.top,
            "down": BRICK.bottom - player.top,
        }
        ticks = dict(enumerate(depths))
        pen.chart(
            (0, 75), (3.6, -0.6), at=(0.68, 0, 1, 1), title="Four ways out", x="depth (px)", y_ticks=ticks
        )
        for row, depth in enumerate(depths.values()):
            least = depth == min(depths.values())
            pen.interval(
                "x", 0, max(depth, 0), row, "right" if least else "guide", 22, fill=0.3, dash=None, width=1
            )
            pen.label((max(depth, 0), row), num(depth), side="right", gap=3, bold=least)
        pen.caption(f"Your code pushes the player by {nums(move)}.")
        if stuck:
            report_fault(pen, "it leaves the player in the brick")
        elif too_far:
            report_fault(pen, f"{nums(shortest)} would have been enough")
        else:
            pen.caption("That is the shortest way out." if move.length else "It is out already.")

    presets = {
        "A tie": {"center": (-4, -2)},
        "Past the middle": {"center": (20, 12)},
        "Clear": {"center": (-18, 0)},
    }
    return explore(draw, {"center": Point("Player", (8, -2)), "width": SIZES["width"]}, presets=presets)


def ball_and_box(overlaps: Callable[[Vec, float, Box], bool]) -> Explorer:
    overlaps = expecting(overlaps, "True or False", True)

    def draw(pen: Pen, center: Vec, radius: int) -> None:
        pen.view((-35, -28, 75, 30))
        nearest = draw_nearest(pen, center, radius, BRICK)
        says, truth = overlaps(center, radius, BRICK), circle_overlaps(center, radius, BRICK)
        distance = num((center - nearest).length)
        pen.caption(f"The nearest point, {nums(nearest)}, is {distance} px away, and the radius is {radius}.")
        if radius == 0 and distance == "0":
            pen.caption("A ball with no size is a point. Whether that overlaps is up to the game.")
        else:
            draw_overlap_verdict(pen, "Your code", says, truth)

    presets = {
        "Over a face": {"center": (22, -7)},
        "Touching a corner": {"center": (-6, -8)},
        "Center inside": {"center": (14, 9)},
    }
    controls = {"center": Point("Ball", (-9, -9)), "radius": Slider("Radius", 10, 0, 20, unit="px")}
    return explore(draw, controls, presets=presets)


def draw_nearest(pen: Pen, center: Vec, radius: float, box: Box) -> Vec:
    nearest = box.nearest_point(center)
    pen.brick(box, key="brick")
    pen.ball(center, radius, fill=0.25, key="ball")
    pen.path([center, (nearest.x, center.y), nearest], "guide")
    pen.path([center, nearest], "ink", key="distance")
    pen.dot(nearest, key="nearest point of the brick")
    return nearest


def push_ball_out(center: Vec, radius: float, box: Box) -> Vec:
    """The center must be outside the box."""
    away = center - box.nearest_point(center)
    return away.unit() * max(0, radius - away.length)


def ball_way_out(push: Callable[[Vec, float, Box], Pair]) -> Explorer:
    push = expecting(push, "a pair (dx, dy)", (0, 0))

    def draw(pen: Pen, center: Vec, radius: int) -> None:
        pen.view((-35, -22, 75, 32))
        if draw_nearest(pen, center, radius, BRICK) == center:
            pen.caption("The center is in the brick, and this exercise does not cover that. Drag it out.")
            return
        move, shortest = Vec(*push(center, radius, BRICK)), push_ball_out(center, radius, BRICK)
        pen.ball(center + move, radius, "ghost", key="after your push")
        pen.caption(f"Your code pushes the ball by {nums(move)}.")
        if compare(pen, move, shortest, f"the shortest way out is {nums(shortest)}"):
            pen.caption("Drag it around a corner.")

    return explore(
        draw, {"center": Point("Ball", (-3, -4)), "radius": Slider("Radius", 10, 1, 20, unit="px")}
    )
