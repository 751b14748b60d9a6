"""Lesson 07: one frame, contact by contact, with its budget of time."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

from lessons_lib.collision import Box, Vec, circle_overlaps, reflect, sweep_circle
from lessons_lib.collision.bounce_shortcuts import (
    flip_for_each_shortcut,
    one_bounce_shortcut,
    touching_hits_shortcut,
)
from lessons_lib.collision.bounces import Flight, advance_ball, next_leg, rebound
from lessons_lib.collision.vector import Pair, as_vec
from lessons_lib.exercises.learner import expecting
from lessons_lib.explorer import Choice, Explorer, Pen, Point, Slider, Steps, explore
from lessons_lib.explorer.explaining import UnusableAnswer
from lessons_lib.figures.shared.scenery import BRICK, LEFT_HALF, RADIUS, RIGHT_HALF
from lessons_lib.figures.shared.verdicts import draw_verdict, report_fault, which_is
from lessons_lib.figures.shared.words import count, num, nums

Stops = Sequence[tuple[float, Vec]]  # (time, center) at the start, at each bounce and at the end
Fly = Callable[[Vec, Vec, float, Sequence[Box]], Stops]
Bounce = Callable[[Vec, list[Vec]], Pair]

INSIDE = Box(0, 0, 100, 60)
ROOM = (
    Box(10, 10, 30, 30),
    Box(-4, -4, 0, 64),
    Box(100, -4, 104, 64),
    Box(0, -4, 100, 0),
    Box(0, 60, 100, 64),
)
NAMES = ("the brick", "the left wall", "the right wall", "the ceiling", "the floor")
EVERY_BOUNCE, ONE_BOUNCE = "Every bounce", "Only the first"
MOST_NUMBERED = 6  # with more bounces than this, only the latest has its number


def stops_of(start: Vec, flight: Flight) -> Stops:
    bounces = dict.fromkeys((contact.time, contact.center) for contact in flight.contacts)
    return [(0.0, start), *bounces, *([] if flight.capped else [(1.0, flight.center)])]


def _same_stops(one: Stops, other: Stops) -> bool:
    """Two contacts at one moment may be listed as one stop, or as two."""

    def among(stop: tuple[float, Vec], stops: Stops) -> bool:
        return any(abs(stop[0] - time) + math.dist(stop[1], at) < 1e-6 for time, at in stops)

    return all(among(stop, other) for stop in one) and all(among(stop, one) for stop in other)


def _checked_stops(fly: Fly, start: Vec, velocity: Vec) -> Stops:
    checked = expecting(fly, "a list of pairs (time, center)", [(0.0, (0.0, 0.0))])
    if not (stops := checked(start, velocity, RADIUS, ROOM)):
        raise UnusableAnswer("It returned an empty list. The first stop should be (0, center).", fly)
    return [(time, as_vec("center", at)) for time, at in stops]


def draw_flight(pen: Pen, stops: Stops, radius: float, role: str = "motion") -> None:
    points = [center for _, center in stops]
    pen.ball(points[0], radius, "ghost", key="start")
    pen.path(points, role, key="path of the center")
    pen.dots(points[1:-1], key="contact", size=3)
    pen.ball(points[-1], radius, "mover" if role == "motion" else role, key="ball")


def _draw_budget(pen: Pen, stops: Stops) -> None:
    pen.chart(
        (0, 1), (1, 0), at=(0.77, 0, 1, 0.96), title="The frame's time", y="t", x_ticks=False, grid=False
    )
    for number, ((began, _), (ended, _)) in enumerate(pairwise(stops)):
        pen.box((0, began, 1, ended), fill=0.2 if number % 2 else 0.4, width=1)
        if ended - began > 0.055:
            pen.write((0.5, (began + ended) / 2), f"leg {number + 1}: {num(ended - began)}")
    if (now := stops[-1][0]) < 0.9:
        pen.write((0.5, (now + 1) / 2), f"{num(1 - now)} left", bold=True)


def one_frame(fly: Fly | None = None) -> Explorer:
    def draw(
        pen: Pen, start: Vec, aim: Vec, speed: float, step: int | None, method: str = EVERY_BOUNCE
    ) -> None:
        pen.view((-12, -22, 112, 67), at=(0, 0, 0.77, 1))
        velocity = (aim - start) * (4 * speed)
        truth = advance_ball(start, velocity, RADIUS, ROOM, 1)
        flight = one_bounce_shortcut(start, velocity, RADIUS, ROOM, 1) if method == ONE_BOUNCE else truth
        stops = _checked_stops(fly, start, velocity) if fly else stops_of(start, flight)
        ends_right = math.dist(stops[-1][1], truth.center) < 1e-6
        right = ends_right and _same_stops(stops, stops_of(start, truth))
        shown = stops[: pen.step(step, len(stops) - 1) + 1]
        now, ball = shown[-1]
        pen.boxes(ROOM[1:], "wall", key="wall")
        pen.brick(ROOM[0], key="brick")
        if not right:
            pen.path([at for _, at in stops_of(start, truth)], "right", width=1.5, key="the right path")
        draw_flight(pen, shown, RADIUS, "motion" if right else "wrong")
        if len(shown) < len(stops):
            ahead, then = stops[len(shown)]
            if ahead > now:
                pen.path(
                    [ball, ball + (then - ball) * ((1 - now) / (ahead - now))], "guide", key="motion left"
                )
        pen.arrow(start, aim, "ink", width=1.2, key="aim")
        capped = stops[-1][0] != 1
        bounces = stops[1:] if capped else stops[1:-1]
        numbered = list(enumerate(bounces[: len(shown) - 1], 1))
        for number, (_, at) in numbered if len(numbered) <= MOST_NUMBERED else numbered[-1:]:
            pen.label(at, str(number), side="below", bold=True)
        _draw_budget(pen, shown)

        pen.caption(f"The velocity is {nums(velocity)} px a frame.")
        if len(shown) == len(stops):
            pen.caption(
                f"After {count(len(bounces), 'bounce')}, the ball {'is stopped' if capped else 'ends'} at "
                f"{nums(ball)}."
            )
        elif len(shown) > 1:
            met = " and ".join(NAMES[it.index] for it in flight.contacts if math.dist(it.center, ball) < 1e-6)
            pen.caption(
                f"Bounce {len(shown) - 1} is off {met or 'empty space'}, at {nums(ball)} and t = {num(now)}."
            )
            pen.caption(f"That leaves {num(1 - now)} of the frame.")
        if not ends_right:
            place = _impossible_place(ball) if len(shown) == len(stops) else ""
            report_fault(pen, f"{place}it should end at {nums(truth.center)}", "This flight")
        elif not right:
            report_fault(pen, "only the end is right", "A time or a stop on the way")

    controls = {
        "start": Point("Start", (65, 25), within=Box(35, 5, 95, 55)),
        "aim": Point("Aim", (90, 15), within=INSIDE),
        "speed": Slider("Speed", 1.0, 0.1, 5.0, 0.1, unit="times"),
        "step": Steps("Leg", per_second=1.5),
    }
    presets: dict[str, dict[str, object]] = {
        "Very fast": {"speed": 5.0},
        "Under the brick": {"aim": (40, 45), "speed": 2.0},
    }
    if fly is None:
        presets = {"The shortcut": {"method": ONE_BOUNCE}, "Slow": {"speed": 0.4}, **presets}
        return explore(
            draw,
            controls | {"method": Choice("Look for", [EVERY_BOUNCE, ONE_BOUNCE])},
            presets=presets,
            height=390,
        )
    return explore(draw, controls, presets=presets, height=390)


def _impossible_place(ball: Vec) -> str:
    if INSIDE.nearest_point(ball) != ball:
        return "the ball is outside the room, and "
    is_buried = any(circle_overlaps(ball, RADIUS, box) for box in ROOM)
    return "the ball is inside something solid, and " if is_buried else ""


SIDE_BY_SIDE, INNER_CORNER = "Side by side", "An inner corner"
PAIRS = {SIDE_BY_SIDE: (BRICK, Box(40, 0, 80, 20)), INNER_CORNER: (Box(0, 20, 20, 60), Box(20, 0, 60, 20))}


def two_at_once(bounce: Bounce) -> Explorer:
    bounce = expecting(bounce, "a velocity (x, y)", (0.0, 0.0))

    def draw(pen: Pen, start: Vec, end: Vec, radius: int, bricks: str) -> None:
        boxes, motion = PAIRS[bricks], end - start
        leg = next_leg(start, motion, radius, boxes, range(2), 1)
        struck, normals = [it.index for it in leg.contacts], [it.normal for it in leg.contacts]
        pen.caption(f"The ball hits {['no brick', 'one brick', 'both bricks'][len(struck)]}")
        pen.caption(f"at t = {num(leg.time)}." if struck else "in this frame.")
        sides = (
            (LEFT_HALF, "Reflecting for each brick", flip_for_each_shortcut),
            (RIGHT_HALF, "Your bounce", bounce),
        )
        for at, title, respond in sides:
            pen.view((-4, -14, 84, 64), at=at, title=title)
            pen.boxes(boxes, key="brick, and its hit points (3 before)")
            for index, box in enumerate(boxes):
                pen.write(box.center, str(3 - (index in struck)), size=15, bold=index in struck)
            pen.ball(start, radius, "ghost")
            pen.path([start, leg.center], key="coming in")
            pen.ball(leg.center, radius)
            if struck:
                after = as_vec("The new velocity", respond(motion, list(normals)))
                right = math.dist(after, rebound(motion, normals)) < 1e-6
                pen.arrow(leg.center, leg.center + after * 0.7, "right" if right else "wrong")
                draw_verdict(pen, f"new velocity {nums(after)}", right)
                pen.caption(f"{title} gives {nums(after)}" + ("." if right else f", {which_is(right)}."))

    controls = {
        "start": Point("Start", (25, 45), within=Box(0, 25, 80, 60)),
        "end": Point("End", (55, 5)),
        "radius": Slider("Radius", 5, 1, 10, unit="px"),
        "bricks": Choice("Bricks", list(PAIRS)),
    }
    presets = {
        "Beside the seam": {"start": (44, 45), "end": (44, 5)},
        "Straight at the seam": {"start": (40, 45), "end": (40, 5)},
        "Into the corner": {"bricks": INNER_CORNER, "start": (55, 40), "end": (5, 15)},
    }
    return explore(draw, controls, presets=presets)


RULES = ("A miss, if leaving", "A hit", "A hit, with a nudge")
NUDGE = 1e-6


def corridor() -> Explorer:
    def draw(pen: Pen, gap: float, cap: int, rule: str) -> None:
        pen.view((-2, -6.8, 22, 5.5))
        walls = Box(-2, -gap / 2 - 1, 22, -gap / 2), Box(-2, gap / 2, 22, gap / 2 + 1)
        start, velocity = Vec(0, 0), Vec(20, 40)
        if rule == RULES[0]:
            flight = advance_ball(start, velocity, 1, walls, 1, max_contacts=cap)
        else:
            flight = touching_hits_shortcut(start, velocity, 1, walls, 1, cap, NUDGE * (rule == RULES[2]))
        pen.boxes(walls, "wall", key="wall")
        stops = stops_of(start, flight)
        draw_flight(pen, [*stops, stops[-1]], 1, "wrong" if flight.capped else "motion")
        contacts = count(len(flight.contacts), "contact")
        draw_verdict(pen, "capped" if flight.capped else "the whole frame was used", not flight.capped)
        if flight.capped:
            pen.caption(f"CAPPED after {contacts}, at x = {num(flight.center.x)},")
            spent = flight.contacts[-1].time
            pen.caption(f"with {num(1 - spent, 3) if spent else 'all'} of the frame's time left.")
        else:
            pen.caption(f"The ball makes {contacts}, and ends at {nums(flight.center)}.")
        if rule == RULES[2]:
            pen.caption("Each contact is followed by a nudge, too small to see.")

    controls = {
        "gap": Slider("Gap", 4.0, 2.0, 8.0, 0.1, unit="px"),
        "cap": Slider("Cap", 50, 1, 100, unit="contacts"),
        "rule": Choice("Touching is", RULES),
    }
    presets: dict[str, dict[str, object]] = {
        "The trap": {"rule": RULES[1]},
        "The nudge": {"rule": RULES[2]},
        "A cap of 8": {"cap": 8},
        "No room": {"gap": 2.0},
    }
    return explore(draw, controls, presets=presets, height=290)


def moving_paddle() -> Explorer:
    def draw(pen: Pen, ball: Vec, slide: int, fall: int) -> None:
        paddle, carry, velocity = Box(0, -1, 4, 1), Vec(slide, 0), Vec(0, fall)
        hit = sweep_circle(ball, velocity - carry, 1, paddle)
        t = hit.t if hit else 1.0
        for at, title, seen_from in (
            (LEFT_HALF, "Seen from the room", Vec(0, 0)),
            (RIGHT_HALF, "Seen from the paddle", carry),
        ):
            pen.view((-11, -9, 23, 7), at=at, title=title)
            paddle_moves, ball_moves = carry - seen_from, velocity - seen_from
            pen.box(paddle, "guide", key="at t = 0")
            pen.ball(ball, 1, "guide")
            pen.brick(paddle.moved(paddle_moves * t), key="paddle")
            pen.ball(ball + ball_moves * t, 1, key="ball")
            pen.arrow((2, 2.5), paddle_moves + (2, 2.5), "brick", key="paddle's motion")
            pen.arrow(ball, ball + ball_moves, key="ball's motion")
            if hit:
                pen.normal(ball + ball_moves * t, hit.normal, key="normal")
        pen.caption(f"The relative motion is {nums(velocity - carry)}.")
        if hit:
            after = reflect(velocity - carry, hit.normal) + carry
            pen.caption(f"They meet at t = {num(t)}, with normal {nums(hit.normal)}.")
            pen.caption(f"The ball's new velocity is {nums(after)}.")
        else:
            pen.caption("They do not meet.")

    controls = {
        "ball": Point("Ball", (10, 0)),
        "slide": Slider("Paddle's motion", 20, -10, 20, unit="px"),
        "fall": Slider("Ball's fall", 0, 0, 12, unit="px"),
    }
    return explore(draw, controls, presets={"A catch": {"ball": (12, -7), "fall": 10}}, height=270)
