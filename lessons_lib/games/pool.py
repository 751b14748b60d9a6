"""A pool table with six sides. Ball 0 is the cue ball, and the aim is to pocket the rest in few shots."""

import math
from dataclasses import dataclass, replace
from itertools import count, repeat

from lessons_lib.collision.balls import Ball, advance_balls
from lessons_lib.collision.polygon import Polygon, neighbours
from lessons_lib.collision.vector import Vec

CLOTH = Polygon([(0, 110), (70, 0), (330, 0), (400, 110), (330, 220), (70, 220)])
CUSHIONS = tuple(Polygon(ends) for ends in neighbours(CLOTH.points))
RADIUS, POCKET_RADIUS, CUE_SPOT = 10, 21, Vec(90, 110)
MOST_CONTACTS = 40  # in one step, so that a cluster of soft balls cannot slow the game down


@dataclass(frozen=True)
class Table:
    balls: tuple[Ball, ...]
    numbers: tuple[int, ...]  # of the balls that are left
    after_shot: tuple[Ball, ...] = ()  # the balls as the last shot began
    shots: int = 0
    contacts: int = 0
    capped: int = 0  # steps in which balls were stuck together


def rack(cue_mass: float = 1) -> Table:
    gap = 2.4 * RADIUS
    places = [
        (205 + row * gap * math.sqrt(0.75), 110 + (seat - row / 2) * gap)
        for row in range(4)
        for seat in range(row + 1)
    ]
    balls = Ball(CUE_SPOT, (0, 0), RADIUS, cue_mass), *(Ball(place, (0, 0), RADIUS) for place in places)
    return Table(balls, tuple(range(len(balls))))


def strike(table: Table, aim: Vec, speed: float) -> Table:
    """Send the cue ball towards the point `aim`."""
    cue, *others = table.balls
    if aim == cue.center:
        return table
    balls = cue.with_velocity((aim - cue.center).unit() * speed), *others
    return replace(table, balls=balls, after_shot=balls, shots=table.shots + 1)


def advance_table(table: Table, dt: float, restitution: float, friction: float, pockets: bool) -> Table:
    """`friction` is the speed that the cloth takes from each ball in a second."""
    step = advance_balls(table.balls, CUSHIONS, dt, restitution=restitution, max_contacts=MOST_CONTACTS)
    left = {
        number: _slowed(ball, friction * dt)
        for number, ball in zip(table.numbers, step.balls, strict=True)
        if not (pockets and min(map(math.dist, repeat(ball.center), CLOTH.points)) < POCKET_RADIUS)
    }
    if 0 not in left:  # the cue ball comes back, on the first free spot
        spots = (CUE_SPOT + (n % 10 * 2 * RADIUS, n // 10 * 2 * RADIUS) for n in count())
        spot = next(at for at in spots if all(math.dist(at, it.center) > 2 * RADIUS for it in left.values()))
        left = {0: Ball(spot, (0, 0), RADIUS, table.balls[0].mass)} | left
    contacts, capped = table.contacts + step.contacts, table.capped + step.capped
    return replace(table, balls=tuple(left.values()), numbers=tuple(left), contacts=contacts, capped=capped)


def _slowed(ball: Ball, loss: float) -> Ball:
    speed = ball.velocity.length
    return ball.with_velocity(ball.velocity * max(1 - loss / speed, 0)) if speed and loss else ball
