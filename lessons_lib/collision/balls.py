"""Balls that hit one another: go to the earliest contact, apply an impulse, and spend the time that is left.

Nothing spins and nothing rubs. A pile that rests under a force needs a solver, as Box2D and pymunk have.
"""

import math
import reprlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from lessons_lib.collision.bounces import MAX_CONTACTS, next_leg
from lessons_lib.collision.polygon import Shape, as_shape
from lessons_lib.collision.tolerance import slack_for
from lessons_lib.collision.vector import Pair, Vec, as_vec
from lessons_lib.validation import finite, not_negative, positive, whole


@dataclass(frozen=True, slots=True, init=False, order=True)
class Ball:
    """A moving ball with a mass, for `advance_balls`."""

    center: Vec
    velocity: Vec
    radius: float
    mass: float

    def __init__(self, center: Pair, velocity: Pair, radius: float, mass: float = 1) -> None:
        object.__setattr__(self, "center", as_vec("center", center))
        object.__setattr__(self, "velocity", as_vec("velocity", velocity))
        object.__setattr__(self, "radius", not_negative("radius", radius))
        object.__setattr__(self, "mass", positive("mass", mass))

    @property
    def momentum(self) -> Vec:
        return self.velocity * self.mass

    @property
    def energy(self) -> float:
        return self.mass * self.velocity.dot(self.velocity) / 2

    def after(self, time: float) -> "Ball":
        """The same ball this much later, if it meets nothing."""
        if not time or self.velocity == (0, 0):
            return self
        return Ball(self.center + self.velocity * time, self.velocity, self.radius, self.mass)

    def with_velocity(self, velocity: Pair) -> "Ball":
        return Ball(self.center, velocity, self.radius, self.mass)


@dataclass(frozen=True, slots=True)
class BallsStep:
    """The balls in the order given, and how many contacts they made. If `capped`, some stuck together."""

    balls: tuple[Ball, ...]
    contacts: int
    capped: bool


def collide(a: Ball, b: Ball, restitution: float = 1) -> tuple[Vec, Vec]:
    """The velocities of two touching balls after the impulse between them."""
    restitution = as_restitution(restitution)
    if a.center == b.center:
        return a.velocity, b.velocity  # there is no line between them to push along
    normal = (b.center - a.center).unit()
    closing = (a.velocity - b.velocity).dot(normal)
    if closing <= 0:
        return a.velocity, b.velocity
    impulse = (1 + restitution) * closing / (1 / a.mass + 1 / b.mass)
    return a.velocity - normal * (impulse / a.mass), b.velocity + normal * (impulse / b.mass)


def time_to_meet(a: Ball, b: Ball, dt: float) -> float:
    """When two balls run into each other, or inf if they do not within `dt`. Grazing is a miss.

    Seen from `b`, this is a ray against a circle of both radii.
    """
    (ax, ay), (bx, by), reach = a.center, b.center, a.radius + b.radius
    x, y, dx, dy = bx - ax, by - ay, (a.velocity.x - b.velocity.x) * dt, (a.velocity.y - b.velocity.y) * dt
    distance, travel = math.hypot(x, y), math.hypot(dx, dy)
    if not distance or not travel or distance > 2 * (reach + travel):
        return math.inf
    slack, x, y = slack_for(ax, ay, bx, by, travel, reach), x / distance, y / distance
    closing = x * dx + y * dy
    if closing <= slack:
        return math.inf
    if distance <= reach + slack:
        return 0.0
    along, aside = distance * (closing / travel), distance * (abs(x * dy - y * dx) / travel)
    if aside >= reach - slack:
        return math.inf
    before_contact = along - math.sqrt(reach - aside) * math.sqrt(reach + aside)
    return dt * min(max(before_contact / travel, 0), 1) if before_contact <= travel + slack else math.inf


def advance_balls(
    balls: Iterable[Ball],
    obstacles: Iterable[Shape],
    dt: float,
    *,
    restitution: float = 1,
    max_contacts: int = MAX_CONTACTS,
) -> BallsStep:
    """Move balls among still obstacles for a time `dt`, taking their contacts in order of time.

    `restitution` is for obstacles too. If it is low, a cluster can make endlessly many contacts. So after
    `max_contacts`, a ball that has bounced already sticks to what it hits, and the time is always spent.
    Balls that start overlapping go no deeper, but are not pushed apart.
    """
    for name, value in ("balls", balls), ("obstacles", obstacles):
        if not isinstance(value, Iterable):
            raise ValueError(f"{name} must be a list, not {reprlib.repr(value)}")
    given, walls = [as_ball(ball) for ball in balls], [as_shape("Each of obstacles", it) for it in obstacles]
    dt, restitution = not_negative("dt", dt), as_restitution(restitution)
    max_contacts = whole("max_contacts", max_contacts, least=1)
    for ball in given:
        as_vec("velocity * dt", ball.velocity * dt)

    # Contacts that tie are taken by the balls' places, so the order of the list never matters.
    order = sorted(range(len(given)), key=given.__getitem__)
    moving = [given[index] for index in order]
    due: dict[tuple[int, int], float] = {}  # when each pair will meet; (i, i) is a ball and the walls
    mirrored: dict[int, Vec] = {}  # each ball's velocity after a perfect bounce off the wall that is due
    bounced: set[int] = set()
    lumps = _Lumps()
    now, contacts, capped = 0.0, 0, False

    def predict(i: int, others: Iterable[int]) -> None:
        ball = moving[i]
        leg = next_leg(ball.center, ball.velocity, ball.radius, walls, range(len(walls)), dt - now)
        if leg.contacts:
            due[i, i], mirrored[i] = now + leg.time, leg.velocity
        for j in others:
            if (time := time_to_meet(ball, moving[j], dt - now)) < math.inf:
                due[min(i, j), max(i, j)] = now + time

    for i in range(len(moving)):
        predict(i, range(i))
    while due:
        time, (i, j) = min((min(time, dt), pair) for pair, time in due.items())
        moving, now, contacts = [ball.after(time - now) for ball in moving], time, contacts + 1
        if contacts > max_contacts and bounced & {i, j}:
            capped = True
            changed = (
                lumps.slide(i, _off_wall(moving[i], mirrored[i], 0)) if i == j else lumps.join(i, j, moving)
            )
        elif i == j:
            changed = {i: _off_wall(moving[i], mirrored[i], restitution)}
        else:
            changed = dict(zip((i, j), collide(moving[i], moving[j], restitution), strict=True))
        bounced.update(changed)
        for index, velocity in changed.items():
            moving[index] = moving[index].with_velocity(velocity)
        # Only these balls have changed course, so every other prediction still holds.
        due = {pair: time for pair, time in due.items() if changed.keys().isdisjoint(pair)}
        for index in changed:
            predict(index, (it for it in range(len(moving)) if it not in changed))
    for index, ball in zip(order, moving, strict=True):
        given[index] = ball.after(dt - now)
    return BallsStep(tuple(given), contacts, capped)


def _off_wall(ball: Ball, mirrored: Vec, restitution: float) -> Vec:
    return mirrored * ((1 + restitution) / 2) + ball.velocity * ((1 - restitution) / 2)


class _Lumps:
    """Balls that move as one for the rest of a step. Each method gives the new velocities, by index.

    Lumps only grow, and each meets the walls at most twice, so the contacts must come to an end.
    """

    def __init__(self) -> None:
        self._lumps: dict[int, frozenset[int]] = {}
        self._sliding: set[frozenset[int]] = set()

    def _of(self, index: int) -> frozenset[int]:
        return self._lumps.get(index, frozenset([index]))

    def join(self, i: int, j: int, balls: Sequence[Ball]) -> dict[int, Vec]:
        """The velocity of their center of mass keeps the momentum."""
        lump = self._of(i) | self._of(j)
        self._lumps |= dict.fromkeys(lump, lump)
        momentum = sum((balls[it].momentum for it in lump), Vec(0, 0))
        return dict.fromkeys(lump, momentum / sum(balls[it].mass for it in lump))

    def slide(self, index: int, along_wall: Vec) -> dict[int, Vec]:
        """A lump slides along the first wall that it meets, and stops at the second."""
        lump = self._of(index)
        velocity = Vec(0.0, 0.0) if lump in self._sliding else along_wall
        self._sliding.add(lump)
        return dict.fromkeys(lump, velocity)


def as_ball(value: Ball) -> Ball:
    if not isinstance(value, Ball):
        raise ValueError(f"Each of balls must be a Ball(center, velocity, radius), not {reprlib.repr(value)}")
    return value


def as_restitution(value: float) -> float:
    if not 0 <= (restitution := finite("restitution", value)) <= 1:
        raise ValueError(f"restitution must be from 0 to 1, not {value}")
    return restitution
