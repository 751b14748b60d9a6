"""Lesson 18: running over slopes, the foot point, and one frame on a lift."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from lessons_lib.collision import Box, Vec, boxes_overlap
from lessons_lib.exercises.learner import expecting
from lessons_lib.explorer import Choice, Explorer, Pen, Slider, Steps, Toggle, explore
from lessons_lib.explorer.controls import Control
from lessons_lib.figures.shared.platforming import draw_body, draw_level, playable, view_whole
from lessons_lib.figures.shared.scenery import draw_measure
from lessons_lib.figures.shared.verdicts import draw_verdict, report_fault
from lessons_lib.figures.shared.words import num, nums
from lessons_lib.games.platformer import TILE, Body, Input, Lift, Physics, standing_in, step, with_lifts
from lessons_lib.games.platformer.physics import fall
from lessons_lib.games.platformer.terrain import Block, blocks_near, move_y
from lessons_lib.games.platformer.tiles import HALF_HEIGHT, HALF_WIDTH, span, sweep_x, sweep_y, tile_box
from lessons_lib.levels.level import EMPTY, SLOPE_DOWN, SLOPE_UP, SOLID, Level

__all__ = ["FAIRGROUND", "foot_point", "one_frame_on_a_lift", "playable", "ramps"]

Surface = Callable[[str, Box, Box], float]
Settle = Callable[[float, float, float, float, bool], tuple[float, bool]]
Ride = Callable[[Box, Box, float, float], tuple[float, float]]

FAIRGROUND = with_lifts(
    Level(
        (
            r"......................................####..........",
            r"......................................####..........",
            r"..............................$.......####....$.....",
            r"..........$..................######\..####...#^^####",
            r".........^^^.....$...........#######\........#..####",
            r".....$.......................########\.....$/#^^####",
            r"..../#\......................#################......",
            r".P./###\.../#............$...#################....G.",
            r"#############..........###...#######################",
            r"#############..........###...#######################",
        )
    ),
    [
        Lift(Box(13 * TILE, 7 * TILE, 15 * TILE, 7.4 * TILE), (7 * TILE, 0), 2.5),
        Lift(Box(26.5 * TILE, 8 * TILE, 28.5 * TILE, 8.3 * TILE), (0, -5 * TILE), 2, one_way=True),
        Lift(Box(39 * TILE, 2 * TILE, 41 * TILE, 4 * TILE), (0, 2 * TILE), 1),
    ],
)


def _ground(profile: str, height: int) -> Level:
    """A column for each tile of `profile`, which is the top tile. The first is `height` tiles high."""
    columns = []
    for tile in profile:
        height -= tile == SLOPE_DOWN
        columns.append((SOLID * height + tile.strip(SOLID)).ljust(7, EMPTY)[::-1])
        height += tile == SLOPE_UP
    return Level(tuple(map("".join, zip(*columns, strict=True))))


GROUNDS = {
    "uphill": _ground("#######////#########", 1),
    "downhill": _ground("#######" + SLOPE_DOWN * 4 + "#########", 5),
    "hills": _ground(r"##///#\\//\\\\#//\##", 2),
}


def _start(level: Level) -> Body:
    return standing_in(level, (0, [row[0] for row in level.rows].index(SOLID) - 1))


def _stepped_by(surface: Surface, settle: Settle, level: Level, body: Body, physics: Physics) -> Body:
    dx = physics.run_speed / physics.rate
    dy, vy = fall(body.vy, physics.gravity, physics.fall_speed, 1 / physics.rate)
    box = body.box.moved(Vec(dx, 0.0))
    tops = [
        next((column, row) for row in range(level.height) if level.rows[row][column] != EMPTY)
        for column in span(box.left, box.right)
    ]
    floor = min(surface(level.rows[y][x], tile_box((x, y)), box) for x, y in tops)
    feet, on_ground = settle(box.bottom, floor, dx, dy, body.on_ground)
    return Body(body.x + dx, feet - HALF_HEIGHT, body.vx, 0.0 if on_ground else vy, bool(on_ground))


def ramps(surface: Surface | None = None, settle: Settle | None = None) -> Explorer:
    """A run at full speed, by the course's stepper or by a lesson's two rules."""
    rules = None
    if surface and settle:
        pair = "a pair (feet, on_ground)"
        rules = expecting(surface, "the y of the feet", 0.0), expecting(settle, pair, (0.0, True))

    def draw(pen: Pen, ground: str, speed: int, snapping: bool = True) -> None:
        level, physics = GROUNDS[ground], Physics(run_speed=speed, snapping=snapping)
        truth = [_start(level)._replace(vx=speed)]
        bodies = truth.copy()
        for _ in range(int((level.width - 1.1) * TILE / speed * physics.rate)):
            truth.append(step(level, truth[-1], Input(right=True), physics))
            bodies.append(_stepped_by(*rules, level, bodies[-1], physics) if rules else truth[-1])
        view_whole(pen, level)
        draw_level(pen, level, flag=False, keys=False)
        _draw_run(pen, bodies)
        flying = sum(not body.on_ground for body in bodies[1:])
        pen.caption(f"At {speed} px/s, the player is in the air for {flying} of {len(bodies) - 1} frames.")
        errors = [yours.y - right.y for yours, right in zip(bodies, truth, strict=True)]
        if abs(worst := max(errors, key=abs)) > 1e-4:
            where = "into" if worst > 0 else "above"
            report_fault(pen, f"the feet go as much as {num(abs(worst), 1)} px {where} the ground")
        elif rules and flying:
            report_fault(pen, "the feet are on the ground in every frame")

    controls: dict[str, Control] = {
        "ground": Choice("Ground", list(GROUNDS), "hills" if rules else "uphill"),
        "speed": Slider("Speed", 200, 60, 360, 20, unit="px/s"),
    }
    presets: dict[str, dict[str, object]] = {"Downhill": {"ground": "downhill"}}
    presets["Fast, over hills"] = {"ground": "hills", "speed": 360}
    if not rules:
        controls["snapping"] = Toggle("Snap to the ground")
    return explore(draw, controls, presets=presets, height=290)


def _draw_run(pen: Pen, bodies: Sequence[Body]) -> None:
    gap = max(1, round(56 / (bodies[1].x - bodies[0].x)))
    for body in bodies[: -gap // 2 : gap]:
        pen.box(body.box, "ghost" if body.on_ground else "wrong")
    draw_body(pen, bodies[-1], key=None)
    kinds = (True, "right", "o", "a frame on the ground"), (False, "wrong", "diamond", "a frame in the air")
    for on_ground, role, marker, key in kinds:
        centers = [body[:2] for body in bodies if body.on_ground == on_ground]
        pen.dots(centers, role, marker, 1.7 if on_ground else 2.8, key=key)


def foot_point() -> Explorer:
    level = Level((".......", "../####", "#######"))
    slope = Block(2 * TILE, TILE, 3 * TILE, 2 * TILE, SLOPE_UP)

    def draw(pen: Pen, right: int, middle: bool) -> None:
        pen.view((24, -2, 144, 78), x_ticks=range(0, 193, TILE), y_ticks=range(0, 65, TILE))
        draw_level(pen, level, flag=False, keys=False)
        x = right - HALF_WIDTH * middle
        feet = min(slope.surface(x, x), slope.bottom)
        body = Body(right - HALF_WIDTH, feet - HALF_HEIGHT)
        pen.box(slope[:4], "guide", key="the slope's tile")
        pen.box(body.box, key="player")
        pen.dot((x, feet), size=6, key="foot point")
        across, up = max(x - slope.left, 0), slope.bottom - feet
        if across:
            draw_measure(
                pen,
                (slope.left, slope.bottom + 3),
                (x, slope.bottom + 3),
                f"{num(across)} across",
                "x",
                "below",
            )
            draw_measure(pen, (x, slope.bottom), (x, feet), f"{num(up)} up", "y", "right")
        pen.caption(
            f"The foot point is {num(across)} px past the slope's start, so the feet are at y = {num(feet)}."
        )
        if sunk := feet - min(slope.surface(right, right), slope.bottom):
            pen.caption(f"The corner is {num(sunk)} px into the ground.")
            if right > slope.right:
                draw_verdict(pen, "inside the solid tile", False)
                pen.caption("The box overlaps the solid tile, which would stop it like a wall.")

    controls = {
        "right": Slider("The box's right side", 84, 56, 120, unit="px"),
        "middle": Toggle("Stand on the middle"),
    }
    presets: dict[str, dict[str, float]] = {
        "At the top": {"right": 102},
        "The middle snags": {"right": 98, "middle": True},
    }
    return explore(draw, controls, presets=presets, height=320)


class Trip(NamedTuple):
    """A lift, how far it goes in each frame, and the middle of the player's feet."""

    lift: Box
    motion: tuple[float, float]
    feet: tuple[float, float]


class Moment(NamedTuple):
    body: Body
    lift: Box
    event: str
    crushed: bool = False


ROOM = Level(("#" * 12, *("#..........#",) * 3, "#" * 12))
SLOW, FRAMES = Physics(rate=10), 4
TRIPS = {
    "rising": Trip(Box(150, 116, 234, 126), (0, -12), (192, 116)),
    "sinking": Trip(Box(150, 66, 234, 76), (0, 12), (192, 66)),
    "sideways": Trip(Box(120, 80, 184, 90), (24, 0), (152, 80)),
    "pushing": Trip(Box(90, 84, 138, 128), (24, 0), (160, 128)),
    "crushing": Trip(Box(150, 96, 234, 106), (0, -12), (192, 96)),
}
STAGES = "The lift moves", "The lift moves the player", "The player moves"


def _moments(ride: Ride | None, trip: Trip) -> Iterator[Moment]:
    """The start, and then each stage of each frame."""
    lift, (dx, dy), (x, feet) = trip
    body = Body(x, feet - HALF_HEIGHT, on_ground=True)
    yield Moment(body, lift, "")
    for _ in range(FRAMES):
        shift = ride(body.box, lift, dx, dy) if ride else (0.0, 0.0)
        lift = lift.moved((dx, dy))
        yield Moment(body, lift, f"by {nums((dx, dy))}")
        x, hit_x = sweep_x(ROOM, body.x, body.y, shift[0])
        y, hit_y = sweep_y(ROOM, x, body.y, shift[1])
        event, body = f"by {nums((x - body.x, y - body.y))}", body._replace(x=x, y=y)
        if (hit_x or hit_y) and boxes_overlap(body.box.grown(-1e-6), lift):
            yield Moment(body, lift, event, crushed=True)
            return
        yield Moment(body, lift, event)
        drop, vy = fall(body.vy, SLOW.gravity, SLOW.fall_speed, 1 / SLOW.rate)
        blocks = [*blocks_near(ROOM, x, y, 0, drop), Block(lift.left, lift.top, lift.right, lift.bottom)]
        lower, landed = move_y(blocks, x, y, drop)
        body = Body(x, lower, 0.0, 0.0 if landed else vy, landed)
        where = "on the ground" if landed else "in the air"
        yield Moment(body, lift, f"by {nums((0, lower - y))}, and is {where}")


def _first_wrong_frame(moments: Sequence[Moment], trip: Trip) -> str:
    seconds = FRAMES / SLOW.rate
    level = with_lifts(ROOM, [Lift(trip.lift, (trip.motion[0] * FRAMES, trip.motion[1] * FRAMES), seconds)])
    body = moments[0].body
    for frame in range(1, FRAMES + 1):
        body, yours = step(level, body, Input(), SLOW), moments[min(3 * frame, len(moments) - 1)].body
        if math.dist(body[:2], yours[:2]) > 1e-4:
            return f"after frame {frame}, the player is {num(math.dist(body[:2], yours[:2]))} px out of place"
    return ""


def one_frame_on_a_lift(moved_by_lift: Ride) -> Explorer:
    """A very slow game, so that each stage of a frame can be seen."""
    ride = expecting(moved_by_lift, "a pair (dx, dy)", (0.0, 0.0))

    def draw(pen: Pen, lift: str, carrying: bool, stage: int | None) -> None:
        moments = list(_moments(ride if carrying else None, TRIPS[lift]))
        now = pen.step(stage, len(moments) - 1)
        moment, before = moments[now], moments[max(now - 1, 0)]
        frame, part = divmod(now + 2, 3)
        doing = f"Frame {frame}, stage {part + 1}. {STAGES[part]}" if now else "Before the first frame"
        view_whole(pen, ROOM, title=doing)
        draw_level(pen, ROOM, flag=False, keys=False)
        pen.box(before.lift, "ghost")
        pen.box(before.body.box, "ghost", key="before this stage")
        pen.box(moment.lift, "grown", fill=0.6, key="lift")
        pen.path([it.body[:2] for it in moments[: now + 1]], "guide")
        draw_body(pen, moment.body, "wrong" if moment.crushed else "mover")
        pen.arrow(before.lift.center, moment.lift.center, "ink")
        pen.caption(f"{doing} {moment.event}".strip() + ".")
        if moments[-1].crushed:
            pen.caption(f"In frame {len(moments) // 3} there is no room, and the player is CRUSHED.")
        if fault := _first_wrong_frame(moments, TRIPS[lift]):
            report_fault(pen, fault, "This ride")

    controls = {
        "lift": Choice("The lift is", list(TRIPS)),
        "carrying": Toggle("Use moved_by_lift", True),
        "stage": Steps("Step", 1, per_second=2),
    }
    presets: dict[str, dict[str, object]] = {
        "Only gravity": {"carrying": False, "stage": None},
        "Left behind": {"lift": "sideways", "carrying": False, "stage": None},
        "No room": {"lift": "crushing", "stage": None},
    }
    return explore(draw, controls, presets=presets, height=330)
