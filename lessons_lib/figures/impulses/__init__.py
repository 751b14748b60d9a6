"""Lesson 22: balls that hit one another, beside bars of their momentum and energy."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from itertools import combinations
from typing import Any

import numpy as np

from lessons_lib.collision import Box, Vec, reflect
from lessons_lib.collision.balls import Ball, advance_balls, collide, time_to_meet
from lessons_lib.exercises.answers import close
from lessons_lib.exercises.learner import expecting
from lessons_lib.explorer import Choice, Explorer, Pen, Point, Slider, Steps, Toggle, explore, slow
from lessons_lib.explorer.explaining import UnusableAnswer
from lessons_lib.explorer.pen import WHOLE
from lessons_lib.explorer.playing import Game, Pad, play
from lessons_lib.explorer.theme import AMBER, BLUE, BROWN, GREEN, PAPER, PURPLE, RED, SLATE, TEAL
from lessons_lib.figures.shared.verdicts import compare
from lessons_lib.figures.shared.words import count, num, nums
from lessons_lib.games import pool
from lessons_lib.games.pool import Table

Rule = Callable[[Ball, Ball], Any]

RATE = 60
SCENE, BARS = (0, 0, 0.66, 1), (0.66, 0, 1, 1)
BARE: dict[str, Any] = {"x": "", "y": "", "x_ticks": False, "y_ticks": False}
RESTITUTION = Slider("Restitution", 1, 0, 1, 0.05)
BREAK_AIM, BREAK_SPEED, BREAK_STEPS = Vec(205, 118), 600, 20
# The middle of a rail that is 6 px thick, round the cloth.
RAIL = [(-3.6, 110), (68.4, -3), (331.6, -3), (403.6, 110), (331.6, 223), (68.4, 223)]
ROW_SECONDS, ROW_FRAMES = 2.0, 60


def amounts(balls: Sequence[Ball]) -> tuple[float, float, float]:
    """The momentum in x and in y, and the energy."""
    return (
        sum([it.mass * it.velocity.x for it in balls]),
        sum([it.mass * it.velocity.y for it in balls]),
        sum([it.energy for it in balls]),
    )


def draw_bars(pen: Pen, before: Sequence[Ball], now: Sequence[Ball], then: str) -> None:
    """The first ball's share of each total, with the others' share added on to its end."""
    old, first, total = amounts(before), amounts(now[:1]), amounts(now)
    momentum = max(1.3 * math.hypot(*old[:2]), *map(abs, first[:2] + total[:2]), 1)
    energy = max(old[2], total[2], 1)
    pen.chart((-1.1, 1.1), (3, -0.05), at=BARS, x_ticks=False, y_ticks=False, grid=False)
    rulers = (0, 1 / momentum), (0, 1 / momentum), (-1, 1.9 / energy)  # where 0 is, and the width of 1
    rows = [
        (y, zero, zero + unit * first[y], zero + unit * total[y], zero + unit * old[y])
        for y, (zero, unit) in enumerate(rulers)
    ]
    pen.lines([[(zero, y + 0.33), (zero, y + 0.9)] for y, zero, *_ in rows], "guide", dash=None)
    pen.boxes([(zero, y + 0.4, mid, y + 0.6) for y, zero, mid, *_ in rows], color=BLUE, fill=0.7, width=0)
    pen.boxes([(mid, y + 0.6, end, y + 0.8) for y, _, mid, end, _ in rows], color=AMBER, fill=0.7, width=0)
    marks = [[(was, y + 0.33), (was, y + 0.9)] for y, *_, was in rows]
    pen.lines(marks, "wrong", color=PURPLE, fill=0, key=f"total {then}")
    pen.dots([(end, y + 0.7) for y, *_, end, _ in rows], "ink", key="total now")
    names = "Momentum in x", "Momentum in y", "Energy"
    words = [f"{name}: {value:z,.0f}".replace("-", "−") for name, value in zip(names, total, strict=True)]
    pen.write_all([(-1, row + 0.17) for row in range(3)], words, align=0, size=13)


def table() -> Game:
    """A game of pool, which begins just after the first shot."""

    @lru_cache(maxsize=16)
    def after_the_break(mass: int, restitution: float, friction: int) -> Table:
        now = pool.strike(pool.rack(mass), BREAK_AIM, BREAK_SPEED)
        for _ in range(BREAK_STEPS):
            now = pool.advance_table(now, 1 / RATE, restitution, friction, pockets=False)
        return now

    def start(mass: int, restitution: float, friction: int, **_: Any) -> tuple[Table, bool]:
        return after_the_break(mass, restitution, friction), False

    def tick(
        state: tuple[Table, bool], pad: Pad, aim: Vec, speed: int, mass: int, totals: bool, **rules: Any
    ) -> tuple[Table, bool]:
        now, held = state
        if pad.space and (not held or now.balls[0].velocity == (0, 0)):
            now = pool.strike(now, aim, speed)
        return pool.advance_table(now, 1 / RATE, **rules), pad.space

    def draw(
        pen: Pen, state: tuple[Table, bool], aim: Vec, speed: int, pockets: bool, totals: bool, **_: Any
    ) -> None:
        now, (cue, *others) = state[0], state[0].balls
        pen.view((-22, -22, 422, 242), at=SCENE if totals else WHOLE, **BARE)
        pen.polygon(pool.CLOTH.points, color=GREEN, fill=0.16, width=0)
        pen.polygon(RAIL, color=BROWN, width=6 * pen.panel.scale[0])
        if pockets:
            pen.balls(pool.CLOTH.points, pool.POCKET_RADIUS - 3, color=SLATE, fill=1, width=0)
        places, velocities = np.hsplit(np.array([(*it.center, *it.velocity) for it in now.balls]), 2)
        pen.lines(np.hstack([places, places - velocities * 0.08]), "guide", dash=None)
        _draw_aim(pen, cue, others, aim)
        pen.balls(places, pool.RADIUS, color=PAPER, fill=1, width=0)
        pen.balls(places[1:], pool.RADIUS, color=AMBER, fill=0.3, width=1.5, key="other balls")
        pen.write_all(places[1:], map(str, now.numbers[1:]), size=10)
        pen.ball(cue.center, pool.RADIUS, fill=0.8, key="cue ball")
        if totals:
            draw_bars(pen, now.after_shot, now.balls, "at the shot")
        if not others:
            pen.caption(f"You cleared the table in {count(now.shots, 'shot')}!")
            return
        share = amounts(now.balls)[2] / amounts(now.after_shot)[2]
        pen.caption(f"{count(len(others), 'ball')} left after {count(now.shots, 'shot')}.")
        pen.caption(f"Contacts: {now.contacts}. Energy left: {share:.0%}. Next shot: {speed} px/s.")
        if now.capped:
            pen.caption(f"Steps in which the cap stuck balls together: {now.capped}.")

    controls = {
        "aim": Point("Aim", (325, 150), 1, pool.CLOTH.bounds),
        "speed": Slider("Shot", 500, 100, 800, 50, unit="px/s"),
        "restitution": Slider("Restitution", 0.95, 0.3, 1, 0.05),
        "friction": Slider("Friction", 50, 0, 150, 10, unit="px/s²"),
        "mass": Choice("Cue ball's mass", [1, 5]),
        "pockets": Toggle("Pockets", True),
        "totals": Toggle("Show the totals"),
    }
    presets = {
        "No losses": {"restitution": 1, "friction": 0, "pockets": False, "totals": True},
        "Clay": {"restitution": 0.3, "totals": True},
        "Heavy cue ball": {"mass": 5, "totals": True},
    }
    return play(
        start,
        tick,
        draw,
        controls,
        presets=presets,
        over=lambda state: len(state[0].balls) == 1,
        restart_on=["mass"],
        buttons={"space": "Shoot"},
        hint="Drag the ring to aim. Then press Shoot, or space.",
        catch_up=0.1,
    )


def _draw_aim(pen: Pen, cue: Ball, others: Iterable[Ball], aim: Vec) -> None:
    """The line of the next shot, as far as its first contact."""
    if aim == cue.center:
        return
    (x, y), way, reach = cue.center, (aim - cue.center).unit(), 2 * pool.RADIUS
    # This runs on every frame, and inside a convex table each wall may as well be an endless line.
    lengths = [
        (edge.normal.dot(edge.start - cue.center) - pool.RADIUS) / closing
        for edge in pool.CLOTH.edges
        if (closing := edge.normal.dot(way)) > 0
    ]
    for ball in others:
        offset = ball.center.x - x, ball.center.y - y
        if (aside := abs(way.cross(offset))) < reach and (along := way.dot(offset)) > 0:
            lengths.append(along - math.sqrt(reach**2 - aside**2))
    end = cue.center + way * min(lengths)
    pen.path([cue.center, end], "ghost", fill=0, key="aim")
    pen.ball(end, cue.radius, "ghost")


def swap_shortcut(a: Ball, b: Ball) -> tuple[Vec, Vec]:
    return b.velocity, a.velocity


def paddle_shortcut(a: Ball, b: Ball) -> tuple[Vec, Vec]:
    """Each ball bounces off the other as off lesson 07's paddle."""
    normal, relative = b.center - a.center, a.velocity - b.velocity
    return b.velocity + reflect(relative, normal), a.velocity + reflect(-relative, normal)


def _draw_hit(pen: Pen, rule: Rule, restitution: float, place: Vec, mass: float) -> None:
    """A comes along y = 0 at 100, and meets B, which stands at `place`."""
    b = Ball((0, min(max(place.y, -19), 19)), (0, 0), 10, mass)
    a = Ball((-math.sqrt(20**2 - b.center.y**2), 0), (100, 0), 10)
    velocities, right = [Vec(*it) for it in rule(a, b)], collide(a, b, restitution)
    after = [ball.with_velocity(velocity) for ball, velocity in zip((a, b), velocities, strict=True)]
    pen.view((-88, -36, 72, 36), at=SCENE)
    normal = (b.center - a.center).unit()
    pen.path([a.center - normal * 200, b.center + normal * 200], "guide", key="line of centers")
    earlier = Vec(-74, 0)
    pen.ball(earlier, a.radius, "ghost", key="A, earlier")
    pen.arrow(earlier + (-10, 15), earlier + (20, 15), "guide", dash=None)
    pen.label(earlier + (5, 15), "100", "guide", "below")
    for ball, name, color in zip(after, "AB", (BLUE, AMBER), strict=True):
        pen.ball(ball.center, ball.radius, color=color, fill=0.25, key=f"{name}, mass {num(ball.mass)}")
        pen.write(ball.center - (0, 5.5), name, size=13, bold=True)
    for ball, color in zip(after, (BLUE, AMBER), strict=True):
        if speed := round(ball.velocity.length, 6):
            rim = ball.center + ball.velocity * (ball.radius / speed)
            pen.arrow(rim, rim + ball.velocity * 0.3, color=color, width=3)
    draw_bars(pen, [a, b], after, "before")
    pen.caption(f"A leaves at {nums(velocities[0], 1)}, and B at {nums(velocities[1], 1)}.")
    old, new = amounts([a, b]), amounts(after)
    pen.caption(f"Momentum: {'kept' if close(new[:2], old[:2]) else 'CHANGED'}.")
    pen.caption(f"Energy: {new[2] / old[2]:.0%}.")
    compare(pen, velocities, right, f"they should leave at {nums(right[0], 1)} and {nums(right[1], 1)}")


def _hit_controls(height: float, mass: float) -> dict[str, Any]:
    return {
        "place": Point("B", (0, height), 1, Box(0, -19, 0, 19)),
        "mass": Slider("B's mass", mass, 0.5, 10, 0.5),
    }


def shortcuts() -> Explorer:
    rules = {"swap the velocities": swap_shortcut, "bounce as off a paddle": paddle_shortcut}

    def draw(pen: Pen, rule: str, place: Vec, mass: float) -> None:
        _draw_hit(pen, rules[rule], 1, place, mass)

    presets = {
        "A heavy ball": {"mass": 3},
        "A glancing hit": {"place": (0, 12)},
        "Paddles": {"rule": "bounce as off a paddle"},
    }
    controls = {"rule": Choice("Shortcut", list(rules))} | _hit_controls(0, 1)
    return explore(draw, controls, presets=presets, height=300)


def two_balls(collide: Callable[..., Any]) -> Explorer:
    """One hit, settled by `collide(a, b, restitution)`."""
    collide = expecting(collide, "two velocities, ((vx, vy), (vx, vy))", ((0.0, 0.0), (0.0, 0.0)))

    def draw(pen: Pen, place: Vec, mass: float, restitution: float) -> None:
        _draw_hit(pen, lambda a, b: collide(a, b, restitution), restitution, place, mass)

    presets = {
        "By hand": {"place": (0, 0), "mass": 3},
        "Half a bounce": {"place": (0, 0), "restitution": 0.5},
    }
    return explore(draw, _hit_controls(12, 1) | {"restitution": RESTITUTION}, presets=presets, height=300)


ROWS = {  # each ball's x, speed and mass
    "with gaps": [(-80, 100, 1), (-30, 0, 1), (0, 0, 1), (30, 0, 1), (60, 0, 1)],
    "touching": [(-80, 100, 1), (0, 0, 1), (20, 0, 1), (40, 0, 1), (60, 0, 1)],
    "two moving": [(-100, 100, 1), (-80, 100, 1), (20, 0, 1), (40, 0, 1), (60, 0, 1)],
    "heavy ends": [(-90, 70, 100), (-55, 0, 1), (190, -70, 100)],
}


def row_of_balls(contacts: Callable[..., Any]) -> Explorer:
    """Balls on a line, moved by `contacts(balls, dt, restitution)`, which yields (time, balls) at each."""

    @lru_cache(maxsize=8)
    def story(first: tuple[Ball, ...], restitution: float) -> list[tuple[float, list[Ball]]]:
        if not isinstance(made := contacts(list(first), ROW_SECONDS, restitution), Iterable):
            raise UnusableAnswer("It should `yield` the time and the balls at each contact.", contacts)
        return [(0.0, list(first)), *((time, list(balls)) for time, balls in made)]

    def draw(pen: Pen, row: str, restitution: float, step: int | None) -> None:
        first = tuple(Ball((x, 0), (speed, 0), 10, mass) for x, speed, mass in ROWS[row])
        events = story(first, restitution)
        (ended, last), made = events[-1], len(events) - 1
        capped = any(time_to_meet(a, b, ROW_SECONDS - ended) < math.inf for a, b in combinations(last, 2))
        if not capped:
            events = [*events, (ROW_SECONDS, [ball.after(ROW_SECONDS - ended) for ball in last])]
        now = min(pen.step(step, ROW_FRAMES) * ROW_SECONDS / ROW_FRAMES, events[-1][0])
        since, balls = next((event for event in reversed(events) if event[0] <= now), events[0])
        colors = BLUE, AMBER, TEAL, PURPLE, BROWN
        pen.view((-120, -14, 220, 14), at=(0, 0, 1, 0.27), **BARE)
        for ball, color in zip(balls, colors, strict=False):
            pen.ball(
                center := ball.after(now - since).center, 10, color=color, fill=0.2 + 0.3 * (ball.mass > 1)
            )
            pen.write(center, num(ball.velocity.x, 0), size=10 + pen.panel.scale[0])
        pen.chart((0, ROW_SECONDS), (-120, 220), at=(0, 0.27, 1, 1), x="time (s)", y="x (px)")
        for index, color in enumerate(colors[: len(last)]):
            pen.path([(time, balls[index].center.x) for time, balls in events], color=color)
        pen.rule("x", now, key="now")
        if capped:
            pen.rule("x", ended, "wrong", fill=0, key="the cap")
            pen.caption(f"It stopped after {count(made, 'contact')}, at {num(ended)} s, with more to come.")
        else:
            speeds = ", ".join(num(ball.velocity.x, 0) for ball in last)
            pen.caption(f"After {count(made, 'contact')}, the velocities are {speeds}.")
        right = advance_balls(first, [], ROW_SECONDS, restitution=restitution, max_contacts=max(made, 1))
        if right.contacts > made > 0:  # it was right to have more to come, so compare as far as it went
            right = advance_balls(first, [], events[-1][0], restitution=restitution)
        places = [it.center for it in events[-1][1]], [it.center for it in right.balls]
        compare(pen, *places, "the balls are not where they should be", same=partial(close, within=1e-4))

    controls = {
        "row": Choice("The row", list(ROWS)),
        "restitution": RESTITUTION,
        "step": Steps("Frame", 6, per_second=30),
    }
    presets = {
        "Touching": {"row": "touching"},
        "Two at once": {"row": "two moving"},
        "A squeeze": {"row": "heavy ends", "restitution": 0.7, "step": 30},
    }
    return explore(draw, controls, presets=presets, height=380)


def spring(methods: Mapping[str, Callable[..., Any]], stiffness: float = 100) -> Explorer:
    """Ten seconds of a mass on a spring, by each `method(x, speed, dt)`."""
    steppers = {name: expecting(it, "a pair, (x, speed)", (0.0, 0.0)) for name, it in methods.items()}
    looks = [(RED, (5, 3)), (AMBER, (1.5, 3)), (BLUE, None), (TEAL, (8, 3))]

    @slow
    def runs_at(rate: int) -> dict[str, Any]:
        runs = {name: [(1.0, 0.0)] for name in steppers}
        for name, states in runs.items():
            for _ in range(10 * rate):
                states.append(steppers[name](*states[-1], 1 / rate))
        return {name: np.array(states).T for name, states in runs.items()}

    def draw(pen: Pen, shown: str, rate: int) -> None:
        times, runs = np.arange(10 * rate + 1) / rate, runs_at(rate)
        pen.chart((0, 4), (-6, 6), at=(0, 0, 0.5, 1), title=shown, x="time (s)", y="x")
        pen.band("y", -1, 1, "right", width=0, fill=0.14, key="the true swing")
        color = looks[list(steppers).index(shown) % len(looks)][0]
        if runs:
            pen.path(np.column_stack([times, runs[shown][0]])[: 4 * rate + 1], color=color)
        ticks = {0: "1", 2: "100", 4: "10,000", 6: "1,000,000"}
        pen.chart(
            (0, 10),
            (-1, 8),
            at=(0.5, 0, 1, 1),
            title="Energy ÷ the true energy",
            x="time (s)",
            y_ticks=ticks,
        )
        if not runs:
            return
        ends = []
        for number, name in enumerate(steppers):
            (x, speed), (color, dash) = runs[name], looks[number % len(looks)]
            energy = x**2 + speed**2 / stiffness
            pen.path(np.column_stack([times, np.log10(energy)]), color=color, dash=dash, key=name)
            ends.append(f"{name} {energy[-1]:,.{2 if energy[-1] < 100 else 0}f}")
        pen.caption(f"After 10 s, the energy has been multiplied by: {'; '.join(ends)}.")

    controls = {"shown": Choice("Show", list(steppers)), "rate": Choice("Steps a second", [60, 120, 240])}
    return explore(draw, controls, height=300)
