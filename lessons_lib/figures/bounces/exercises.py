"""Lesson 07's exercises."""

from random import Random

from lessons_lib.collision import Box, Vec, circle_overlaps
from lessons_lib.collision.bounces import advance_ball, next_leg
from lessons_lib.exercises.exercise import Case, Exercise
from lessons_lib.explorer import Pen
from lessons_lib.figures.shared.failing_cases import draw_both, say_both, view_around
from lessons_lib.figures.shared.sampling import random_aim, random_point
from lessons_lib.figures.shared.scenery import BRICK, RADIUS
from lessons_lib.figures.shared.sizes import at_any_size
from lessons_lib.figures.shared.words import num

NEXT_BRICK, BELOW = Box(40, 0, 80, 20), Box(0, 50, 40, 70)
LONG_BRICK, UNDER_IT = Box(0, 0, 120, 20), Box(60, 20, 100, 40)
SIDE = Box(0, 20, 20, 60)  # it makes an inner corner with BRICK


def between_walls(x: float, motion: float, low: float, high: float) -> float:
    """No loop: unfold the bounces into a straight line, and fold its end back."""
    room = high - low
    return high - abs((x + motion - low) % (2 * room) - room)


def random_corridor(random: Random) -> tuple[int, int, int, int]:
    low = random.randint(-10, 10)
    high = low + random.randint(4, 30)
    return random.randint(low, high), random.randint(-90, 90), low, high


def draw_corridor(
    pen: Pen, yours: float, right: float, x: float, motion: float, low: float, high: float
) -> None:
    pen.chart((min(low, yours) - 5, max(high, yours) + 5), (1.1, -0.3), x="x (px)", y="time t")
    pen.boxes([(low - 1, 0, low, 1), (high, 0, high + 1, 1)], "wall", key="wall")
    pen.path([(between_walls(x, motion * n / 400, low, high), n / 400) for n in range(401)], key="the point")
    draw_both(yours, right, lambda end, role, key: pen.dot((end, 1), role, "diamond", 7, key=key))
    say_both(pen, f"x = {num(yours)}", f"x = {num(right)}")


def bricks_struck(center: Vec, motion: Vec, radius: float, bricks: list[Box]) -> list[int]:
    return [
        contact.index for contact in next_leg(center, motion, radius, bricks, range(len(bricks)), 1).contacts
    ]


def random_wall(random: Random) -> tuple[Vec, Vec, int, list[Box]]:
    """Four bricks, and a ball that starts clear of them. Its fractional start prevents exact ties."""
    cells = random.sample([(x, y) for x in range(3) for y in range(4)], 4)
    bricks = [BRICK.moved((40 * x, 20 * y)) for x, y in cells]
    while True:
        center = random_point(random, 60) + (60.37, 40.21)
        if not any(circle_overlaps(center, RADIUS + 1, brick) for brick in bricks):
            return center, random_aim(random, center, bricks[0].center) * 2, RADIUS, bricks


def draw_struck(
    pen: Pen, yours: list[int], right: list[int], center: Vec, motion: Vec, radius: float, bricks: list[Box]
) -> None:
    view_around(pen, center, *bricks, margin=15)
    pen.boxes(bricks, key="brick, with its place in the list")
    pen.write_all([brick.center for brick in bricks], map(str, range(len(bricks))), size=14)
    pen.ball(center, radius, key="ball")
    pen.arrow(center, center + motion, key="motion")

    def outline(struck: list[int], role: str, key: str) -> None:
        pen.boxes([brick for index, brick in enumerate(bricks) if index in struck], role, key=key)

    draw_both(yours, right, outline)
    say_both(pen, str(list(yours)), str(right))


def _smash(
    center: Vec, velocity: Vec, radius: float, bricks: list[Box], hit_points: list[int]
) -> tuple[list[int], list[Vec]]:
    """The hit points left, and the ball's path."""
    left, path, now = list(hit_points), [center], 0.0
    while True:
        standing = [index for index, points in enumerate(left) if points > 0]
        flight = advance_ball(
            path[-1], velocity, radius, [bricks[i] for i in standing], max(1 - now, 0), max_contacts=1
        )
        for contact in flight.contacts:
            left[standing[contact.index]] -= 1
        if not flight.contacts:
            return left, [*path, flight.center]
        path.append(flight.contacts[0].center)
        velocity, now = flight.velocity, now + flight.contacts[0].time


def smash(center: Vec, velocity: Vec, radius: float, bricks: list[Box], hit_points: list[int]) -> list[int]:
    return _smash(center, velocity, radius, bricks, hit_points)[0]


def random_smash(random: Random) -> tuple[Vec, Vec, int, list[Box], list[int]]:
    """Half of the balls are walled in, so that they bounce several times."""
    center, velocity, radius, bricks = random_wall(random)
    if random.choice([False, True]):
        center = random_point(random, 4) + (60.37, 30.21)
        bricks = [BRICK.moved((40 * x, 20 * y)) for x in range(3) for y in range(3) if (x, y) != (1, 1)]
    return center, velocity, radius, bricks, [random.randint(1, 3) for _ in bricks]


def draw_smash(
    pen: Pen,
    yours: list[int],
    right: list[int],
    center: Vec,
    velocity: Vec,
    radius: float,
    bricks: list[Box],
    hit_points: list[int],
) -> None:
    path = _smash(center, velocity, radius, bricks, hit_points)[1]
    view_around(pen, *path[:-1], *bricks)
    pen.boxes(bricks, key="brick: hit points before → after")
    changes = [f"{before} → {after}" for before, after in zip(hit_points, right, strict=True)]
    pen.write_all([brick.center for brick in bricks], changes)
    pen.ball(center, radius, "ghost", key="start")
    pen.path(path, "right", key="the right path")
    pen.dots(path[1:-1], key="contact", size=3)
    say_both(pen, str(list(yours)), str(right))


# fmt: off
EXERCISES = [
    Exercise.of(between_walls, [
        Case("no bounce", (2, 5, 0, 10), "It reaches no wall, so it ends at x + motion."),
        Case("one bounce", (2, 11, 0, 10),
             "It reaches the wall after 8 px. Where do the other 3 take it?",
             {10: "That is the wall itself. The motion that is left carries it back."}),
        Case("three bounces", (2, 31, 0, 10),
             "One bounce is not enough here. It turns at 10, at 0, and at 10 again."),
        Case("a low wall that is not at 0", (12, -5, 10, 20),
             "It ends as far inside the low wall as it would have gone beyond it."),
        Case("ending on the high wall", (2, 8, 0, 10), "It arrives at the wall with no motion left."),
        Case("ending on the low wall", (2, 18, 0, 10), "After one bounce, it has just 10 px left."),
        Case("standing still", (4, 0, 0, 10), "With no motion, it stays where it is."),
        Case("a narrow gap", (0.25, 0.5, 0, 0.625), "It has 0.125 px left when it meets the wall."),
        Case("very many bounces", (1, 500.5, 0, 2),
             "This takes 250 bounces. Every 4 px bring it back to where it began."),
    ],
        returns="a number",
        random_case=at_any_size(random_corridor),
        draw=draw_corridor,
    ),
    Exercise.of(bricks_struck, [
        Case("beside the seam", (Vec(44, 30), Vec(0, -10), RADIUS, [BRICK, NEXT_BRICK]),
             "The path does reach both bricks, but one of them sooner. Only the earliest is struck."),
        Case("on the seam", (Vec(40, 30), Vec(0, -10), RADIUS, [BRICK, NEXT_BRICK]),
             "Both are met at the same moment, so both are struck."),
        Case("falling short", (Vec(40, 40), Vec(0, -10), RADIUS, [BRICK, NEXT_BRICK]),
             "The ball stops short of both bricks, so the list is empty."),
        Case("touching, and pushing", (Vec(20, 25), Vec(0, -10), RADIUS, [BRICK, NEXT_BRICK]),
             "The ball moves into brick 0 from the very start. A hit at t = 0 is still a hit."),
        Case("arriving exactly", (Vec(60, 35), Vec(0, -10), RADIUS, [BRICK, NEXT_BRICK]),
             "The ball reaches brick 1 just as its motion ends. A hit at t = 1 is still a hit."),
        Case("very nearly a tie", (Vec(40.25, 45), Vec(0, -80), RADIUS, [BRICK, NEXT_BRICK]),
             "Brick 1 is met about 0.0001 of a frame sooner. That is far more than a rounding error."),
        Case("the nearer brick is met later", (Vec(30, 27), Vec(80, -4), RADIUS, [LONG_BRICK, UNDER_IT]),
             "Brick 0 is nearer at the start, but the ball comes to brick 1 first. Compare times, not "
             "distances."),
        Case("an inner corner", (Vec(35, 35), Vec(-20, -20), RADIUS, [SIDE, NEXT_BRICK, BRICK]),
             "Bricks 0 and 2 are met at the same moment, though by different faces."),
    ],
        returns="a list of places in `bricks`, such as [0, 1]",
        random_case=at_any_size(random_wall),
        agrees=lambda yours, right, *_: sorted(yours) == right,
        draw=draw_struck,
    ),
    Exercise.of(smash, [
        Case("one hit", (Vec(20, 35), Vec(0, -20), RADIUS, [BRICK, BELOW], [3, 3]),
             "The ball hits brick 0 at t = 0.5. Only half of the frame is left, which is too little to "
             "reach brick 1."),
        Case("back and forth", (Vec(20, 35), Vec(0, -60), RADIUS, [BRICK, BELOW], [3, 3]),
             "It hits brick 0 after 10 px, brick 1 after 30, and brick 0 again after 50. Each sweep's t is "
             "a share of the time left, not of the whole frame."),
        Case("a brick breaks", (Vec(20, 35), Vec(0, -100), RADIUS, [BRICK, BELOW], [1, 3]),
             "Brick 0 breaks at the first hit. When the ball comes back, there is nothing there to hit.",
             {(2,): "Keep a broken brick in the list, as a 0, so that the others keep their places."}),
        Case("on the seam", (Vec(40, 30), Vec(0, -10), RADIUS, [BRICK, NEXT_BRICK], [2, 2]),
             "Both bricks are met at once, and each loses a hit point. The ball bounces only once."),
        Case("very many contacts", (Vec(20, 35), Vec(0, -400), RADIUS, [BRICK, BELOW], [15, 15]),
             "There are 20 contacts in this one frame, and each of them counts."),
        Case("an inner corner", (Vec(35, 35), Vec(-20, -20), RADIUS, [SIDE, BRICK], [3, 3]),
             "Each brick is hit once, and the ball goes straight back. Give `bounce` both normals."),
        Case("at a slant", (Vec(20, 35), Vec(40, -40), RADIUS, [BRICK, BELOW.moved((40, 0))], [2, 2]),
             "The ball meets brick 0 at a slant. It keeps going right, and so it reaches brick 1."),
        Case("off a corner", (Vec(-10, -3), Vec(25, 0), RADIUS, [BRICK, BRICK.moved((-30, -40))], [2, 2]),
             "The normal at brick 0's corner is tilted, and turns the ball up into brick 1."),
        Case("a brick is gone already", (Vec(20, 35), Vec(0, -60), RADIUS, [BRICK, BELOW], [0, 3]),
             "Brick 0 has no hit points, so the ball flies through the place where it was."),
    ],
        returns="a list with a number for each brick",
        random_case=at_any_size(random_smash, keeping=[4]),
        random_cases=100,
        draw=draw_smash,
    ),
]
# fmt: on
