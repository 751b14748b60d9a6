"""Many bounces in one step: go to the earliest contact, bounce, and spend the time that is left."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from lessons_lib.collision.polygon import Polygon, Shape, as_shapes
from lessons_lib.collision.sweeps import Hit, sweep_circle
from lessons_lib.collision.tolerance import slack_for
from lessons_lib.collision.vector import Pair, Vec, as_vec, reflect
from lessons_lib.validation import not_negative, whole

MAX_CONTACTS = 1000
CULLING_MARGIN = 1000  # times the slack: the quick test must never drop a box that a sweep would hit


@dataclass(frozen=True, slots=True)
class Contact:
    """The ball met `boxes[index]`, this long after the step began. `normal` points out of the box.

    `center` is where the ball was.
    """

    index: int
    time: float
    normal: Vec
    center: Vec


@dataclass(frozen=True, slots=True)
class Flight:
    """How a step ended. If `capped`, the ball stopped at its last contact, with time left."""

    center: Vec
    velocity: Vec
    contacts: tuple[Contact, ...]
    capped: bool


class Leg(NamedTuple):
    """One straight piece of a flight, and the bounce at its end. With no contacts, it used all the time."""

    center: Vec
    velocity: Vec
    time: float
    contacts: tuple[Contact, ...]


def advance_ball(
    center: Pair,
    velocity: Pair,
    radius: float,
    boxes: Iterable[Shape],
    dt: float,
    *,
    max_contacts: int = MAX_CONTACTS,
) -> Flight:
    """Move a ball among still boxes and polygons for a time `dt`, bouncing as often as it needs to.

    A ball with no room would bounce for ever, so it stops once it has made `max_contacts` (those made
    together are never split). A ball of radius 0 has no width, and can pass into the crack between two boxes.
    """
    center, velocity = as_vec("center", center), as_vec("velocity", velocity)
    radius, dt = not_negative("radius", radius), not_negative("dt", dt)
    max_contacts = whole("max_contacts", max_contacts, least=1)
    as_vec("velocity * dt", velocity * dt)
    boxes = as_shapes("boxes", boxes)
    contacts: list[Contact] = []
    now = 0.0
    while True:
        leg = next_leg(center, velocity, radius, boxes, range(len(boxes)), dt - now)
        if not leg.contacts:
            return Flight(leg.center, velocity, tuple(contacts), capped=False)
        if len(contacts) >= max_contacts:
            return Flight(center, velocity, tuple(contacts), capped=True)
        center, velocity, now = leg.center, leg.velocity, min(now + leg.time, dt)
        contacts += [Contact(contact.index, now, contact.normal, center) for contact in leg.contacts]


def next_leg(
    center: Vec, velocity: Vec, radius: float, boxes: Sequence[Shape], candidates: Iterable[int], dt: float
) -> Leg:
    """Go to the earliest contact with the boxes numbered in `candidates`, and bounce off all that tie."""
    motion = velocity * dt
    if motion.length == 0:
        return Leg(center, velocity, dt, ())
    hits = _earliest_hits(center, motion, radius, boxes, candidates)
    if not hits:
        return Leg(center + motion, velocity, dt, ())
    t = min(hit.t for hit in hits.values())
    time, center = t * dt, center + motion * t
    contacts = tuple(Contact(index, time, hits[index].normal, center) for index in sorted(hits))
    return Leg(center, rebound(velocity, [it.normal for it in contacts]), time, contacts)


def rebound(velocity: Vec, normals: Sequence[Vec]) -> Vec:
    """One bounce off several surfaces at once, whatever their order. The speed is kept.

    A ball caught between them, as in an inner corner, goes straight back. Otherwise it is mirrored in the one
    that it meets most directly, so two bricks of one flat wall act as one.
    """
    sides = [velocity.cross(normal) for normal in normals]
    if min(sides) < 0 < max(sides):
        return -velocity
    return reflect(velocity, min(normals, key=lambda normal: (velocity.dot(normal), normal)))


# The rest is a fast path. Lesson 07 sweeps against every box, but most boxes are far from the ball.


def _earliest_hits(
    center: Vec, motion: Vec, radius: float, boxes: Sequence[Shape], candidates: Iterable[int]
) -> dict[int, Hit]:
    """The earliest hit and all that tie with it, by index. The same as sweeping against every candidate."""
    tie = slack_for(*center, *motion, radius) / motion.length
    earliest, hits = math.inf, {}
    for entry, index in boxes_along(center, motion, radius, boxes, candidates):
        if entry > earliest + tie:
            break  # this box, and all after it, are reached too late
        if hit := sweep_circle(center, motion, radius, boxes[index]):
            earliest = min(earliest, hit.t)
            hits[index] = hit
    return {index: hit for index, hit in hits.items() if hit.t <= earliest + tie}


def boxes_along(
    center: Vec, motion: Vec, radius: float, boxes: Sequence[Shape], candidates: Iterable[int]
) -> list[tuple[float, int]]:
    """(t, index) for each box that the ball might hit, soonest first. It cannot hit that box before t.

    This is the slab test with square corners. It makes no calls, because a game spends most of its time here.
    """
    (x, y), (dx, dy) = center, motion
    reach = radius + CULLING_MARGIN * slack_for(x, y, dx, dy, radius)
    left, right = min(x, x + dx) - reach, max(x, x + dx) + reach
    top, bottom = min(y, y + dy) - reach, max(y, y + dy) + reach
    found = []
    for index in candidates:
        box = boxes[index]
        if isinstance(box, Polygon):
            box = box.bounds
        if box.top > bottom or box.bottom < top or box.left > right or box.right < left:
            continue
        enter, leave = 0.0, 1.0
        for start, step, low, high in (x, dx, box.left, box.right), (y, dy, box.top, box.bottom):
            if step:
                near, far = (low - reach - start) / step, (high + reach - start) / step
                if step < 0:
                    near, far = far, near
                enter, leave = near if near > enter else enter, far if far < leave else leave
        if enter <= leave:
            found.append((enter, index))
    found.sort()
    return found
