import math
from itertools import combinations, permutations
from random import Random

import numpy as np
import pymunk
import pytest
import shapely

from lessons_lib import Ball, Box, Polygon, advance_ball, advance_balls
from lessons_lib.collision import Vec
from lessons_lib.collision.balls import collide, time_to_meet
from lessons_lib.collision.polygon import neighbours
from tests.optional import slow

SCALES = 1e-6, 1, 1e6
OUTLINE = [(0, 40), (35, 0), (110, 8), (130, 70), (60, 95)]
WEDGE = [(55, 35), (75, 42), (60, 55)]


def row(*balls):
    """Each is (x, speed, mass)."""
    return [Ball((x, 0), (speed, 0), 5, mass) for x, speed, mass in balls]


def speeds(step):
    return [ball.velocity.x for ball in step.balls]


def totals(balls):
    return *sum((ball.momentum for ball in balls), Vec(0, 0)), sum(ball.energy for ball in balls)


def random_ball(random, center, scale=1):
    velocity = Vec(random.uniform(-100, 100), random.uniform(-100, 100))
    return Ball(
        Vec(*center) * scale, velocity * scale, random.uniform(2, 6) * scale, 10 ** random.uniform(-1, 1)
    )


def cluster(random, scale=1):
    return [random_ball(random, (13 * x, 13 * y), scale) for x in range(3) for y in range(3)]


@pytest.mark.parametrize(
    ("mass", "restitution", "after"),
    [(1, 1, [0, 100]), (3, 1, [-50, 50]), (1, 0.5, [25, 75]), (1, 0, [50, 50])],
)
def test_head_on(mass, restitution, after):
    step = advance_balls(row((0, 100, 1), (60, 0, mass)), [], 1, restitution=restitution)
    assert speeds(step) == pytest.approx(after) and (step.contacts, step.capped) == (1, False)
    assert [ball.center.x for ball in step.balls] == pytest.approx([50 + after[0] / 2, 60 + after[1] / 2])


def test_equal_balls_leave_a_glancing_hit_at_a_right_angle():
    a, b = advance_balls([Ball((-50, 0), (100, 0), 10), Ball((0, 12), (0, 0), 10)], [], 1).balls
    assert [*a.velocity, *b.velocity] == pytest.approx([36, -48, 64, 48])


@pytest.mark.parametrize(
    "other",
    [
        Ball((4, 0), (150, 0), 5),
        Ball((10, 0), (100, 0), 5),
        Ball((50, 10), (0, 0), 5),
        Ball((0, 0), (0, 30), 5),
        Ball((110.001, 0), (0, 0), 5),
    ],
    ids=["overlapping but parting", "touching", "grazing", "on the same spot", "just out of reach"],
)
def test_what_is_not_a_hit(other):
    balls = Ball((0, 0), (100, 0), 5), other
    assert advance_balls(balls, [], 1).balls == tuple(ball.after(1) for ball in balls)


@pytest.mark.parametrize("x", [4, 10, 110])
def test_closing_in_contact_and_arriving_exactly_are_hits(x):
    assert speeds(advance_balls(row((0, 100, 1), (x, 0, 1)), [], 1)) == [0, 100]


def test_the_last_of_a_touching_row_leaves_in_any_order_of_the_list():
    for balls in permutations(row((-40, 100, 1), (0, 0, 1), (10, 0, 1))):
        assert speeds(advance_balls(balls, [], 1)) == [100 * (ball.center.x == 10) for ball in balls]


def test_contacts_that_tie_do_not_depend_on_the_order_of_the_list():
    balls = Ball((-50, 0), (100, 0), 5), Ball((0, 6), (0, 0), 5), Ball((0, -6), (0, 0), 5)
    (result,) = {frozenset(advance_balls(order, [], 1).balls) for order in permutations(balls)}
    assert totals(result) == pytest.approx(totals(balls))


def test_a_collapse_ends_at_rounding_or_at_a_cap_that_is_reported():
    balls = row((-20, 100, 1), (0, 0, 1), (15, 0, 1))
    settled = advance_balls(balls, [], 1, restitution=0.01)
    assert speeds(settled) == pytest.approx([100 / 3] * 3) and not settled.capped
    assert advance_balls(balls, [], 1, restitution=0.01, max_contacts=settled.contacts) == settled
    cut = advance_balls(balls, [], 1, restitution=0.01, max_contacts=10)
    assert cut.capped and speeds(cut) == pytest.approx(speeds(settled))
    assert np.allclose([it.center for it in cut.balls], [it.center for it in settled.balls])


@pytest.mark.parametrize(
    ("length", "restitution", "walls", "speed"),
    [(7, 0.2, [], 100 / 8), (30, 0, [], 100 / 31), (2, 0, [Box(15, -999, 25, 99)], 0)],
)
def test_time_passes_for_every_ball_while_a_row_collapses(length, restitution, walls, speed):
    balls = [*row((-20, 100, 1), *((10 * n, 0, 1) for n in range(length))), Ball((0, 500), (60, 0), 5)]
    for _ in range(60):
        balls = advance_balls(balls, walls, 1 / 60, restitution=restitution).balls
    *lump, far = balls
    assert far.center == pytest.approx((60, 500))
    assert [it.velocity.x for it in lump] == pytest.approx([speed] * len(lump), abs=1e-6)
    assert lump[-1].center.x == pytest.approx(10 * (length - 1) + 0.9 * speed, abs=1e-6)


def test_a_lump_slides_along_a_wall_and_other_balls_still_bounce():
    balls = [Ball((x, 0), (speed, 30), 5) for x, speed in [(-10, 100), (0, 0), (10, 0)]]
    balls.append(Ball((0, 500), (20, 0), 5))
    step = advance_balls(balls, [Box(15, -999, 25, 999)], 1, restitution=0.1, max_contacts=5)
    assert step.capped and speeds(step) == pytest.approx([0, 0, 0, -2])
    assert [it.center.y for it in step.balls] == pytest.approx([30, 30, 30, 500])


@pytest.mark.parametrize("restitution", [0, 0.2, 1])
def test_a_capped_step_moves_the_center_of_mass_and_makes_no_overlap_or_energy(restitution):
    random, capped = Random(5), 0
    for _ in range(20):
        balls = cluster(random)
        step = advance_balls(balls, [], 1, restitution=restitution, max_contacts=2)
        (*before, energy), (*after, left) = totals(balls), totals(step.balls)
        moved = np.dot(
            [it.mass for it in balls],
            np.subtract(*([it.center for it in its] for its in (step.balls, balls))),
        )
        assert after == pytest.approx(before) and moved == pytest.approx(before) and left < energy + 1e-6
        assert all(
            math.dist(a.center, b.center) > a.radius + b.radius - 1e-8 for a, b in combinations(step.balls, 2)
        )
        capped += step.capped
    assert capped > 10


def test_a_ball_with_no_room_is_capped():
    step = advance_balls(row((0, 100, 1)), [Box(-9, -9, -5, 9), Box(5, -9, 9, 9)], 1, max_contacts=50)
    assert step.capped and step.balls[0].center == (0, 0)


def test_restitution_at_a_wall_shrinks_only_the_part_along_the_normal():
    floor = [Box(-99, 10, 5, 20), Box(5, 10, 99, 20)]  # it lands on the seam
    (ball,) = advance_balls([Ball((0, 0), (20, 20), 5)], floor, 1, restitution=0.5).balls
    assert [*ball.center, *ball.velocity] == pytest.approx([20, -2.5, 20, -10])


def test_one_ball_goes_as_advance_ball_takes_it():
    random, walls = Random(0), [*map(Polygon, neighbours(OUTLINE)), Box(55, 35, 75, 55)]
    for _ in range(20):
        ball = random_ball(random, (30, 40))
        flight = advance_ball(ball.center, ball.velocity, ball.radius, walls, 2)
        (end,) = advance_balls([ball], walls, 2).balls
        assert [*end.center, *end.velocity] == pytest.approx([*flight.center, *flight.velocity])


def test_nothing_to_do():
    assert advance_balls([], [], 1).balls == ()
    assert advance_balls(iter(balls := row((0, 9, 1), (10, 0, 1))), iter([]), 0).balls == tuple(balls)


@pytest.mark.parametrize("pairs", [100, pytest.param(3000, marks=slow)])
def test_impulses_agree_with_pymunk(pairs):
    random, hits = Random(0), 0
    for _ in range(pairs):
        angle, restitution = random.uniform(0, math.tau), random.random()
        balls = random_ball(random, (0, 0)), random_ball(random, (3 * math.cos(angle), 3 * math.sin(angle)))
        space, bodies = pymunk.Space(), [pymunk.Body(ball.mass, math.inf) for ball in balls]
        for ball, body, elasticity in zip(balls, bodies, (restitution, 1), strict=True):
            body.position, body.velocity = ball.center, ball.velocity
            (shape := pymunk.Circle(body, ball.radius)).elasticity = elasticity
            space.add(body, shape)
        space.step(1e-12)
        ours = collide(*balls, restitution)
        hits += ours[0] != balls[0].velocity
        assert np.allclose(ours, [body.velocity for body in bodies], atol=1e-6)
    assert 0.3 < hits / pairs < 0.7


@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize("pairs", [200, pytest.param(4000, marks=slow)])
def test_meeting_times_agree_with_shapely(pairs, scale):
    random, hits = Random(1), 0
    for _ in range(pairs):
        a, b = (random_ball(random, (x, random.uniform(-9, 9)), scale) for x in (0, 15))
        time, reach = time_to_meet(a, b, 0.2), a.radius + b.radius
        way = shapely.LineString([a.center, a.center + (a.velocity - b.velocity) * min(time, 0.2)])
        nearest = way.distance(shapely.Point(b.center))
        hits += time < math.inf
        assert nearest > reach if time == math.inf else nearest == pytest.approx(reach, rel=1e-9, abs=0)
    assert hits > pairs / 20


@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize("restitution", [1, 0.6, 0])
def test_momentum_is_kept_and_energy_too_at_restitution_1(restitution, scale):
    random = Random(2)
    for _ in range(10):
        balls = cluster(random, scale)
        step = advance_balls(balls, [], 1, restitution=restitution, max_contacts=200)
        (*before, energy), (*after, left) = totals(balls), totals(step.balls)
        assert step.contacts and after == pytest.approx(before, abs=1e-10 * scale)
        assert left == pytest.approx(energy, rel=1e-12, abs=0) if restitution == 1 else left < energy


def test_one_long_step_is_the_same_as_many_short_ones():
    short = balls = cluster(Random(3))
    for _ in range(50):
        short = advance_balls(short, [], 0.01).balls
    assert np.allclose([it.center for it in short], [it.center for it in advance_balls(balls, [], 0.5).balls])


@pytest.mark.parametrize(
    ("contacts", "scale", "restitution", "cap"),
    [
        (200, 1, 0.2, 3),
        *((200, scale, restitution, 300) for scale, restitution in zip(SCALES, (1, 0.2, 1), strict=True)),
        pytest.param(100_000, 1, 1, 300, marks=slow),
        *(
            pytest.param(3000, scale, *rest, marks=slow)
            for scale in SCALES
            for rest in [(0, 300), (0.7, 300), (0.5, 3)]
        ),
    ],
)
def test_no_ball_overlaps_or_escapes_on_a_closed_table_with_tilted_walls(contacts, scale, restitution, cap):
    random, outline, wedge = Random(4), np.multiply(OUTLINE, scale), np.multiply(WEDGE, scale)
    walls = [*map(Polygon, neighbours(outline.tolist())), Polygon(wedge.tolist())]
    cloth = shapely.Polygon(outline, [wedge])
    places = [(x, y) for x in (28, 41, 86, 99) for y in (27, 40, 53)]
    balls = [random_ball(random, place, scale) for place in places]
    energy, made = totals(balls)[2], 0
    while made < contacts:
        if restitution < 1:  # or they would come to rest
            balls = [it.with_velocity(it.velocity + Vec(random.uniform(-40, 40), 30) * scale) for it in balls]
        step = advance_balls(balls, walls, random.uniform(0, 0.4), restitution=restitution, max_contacts=cap)
        balls, made = step.balls, made + step.contacts
        centers = shapely.points([ball.center for ball in balls])
        assert shapely.contains(cloth, centers).all()
        gaps = [*(shapely.distance(cloth.boundary, centers) - [ball.radius for ball in balls])]
        gaps += [math.dist(a.center, b.center) - a.radius - b.radius for a, b in combinations(balls, 2)]
        assert min(gaps) > -1e-8 * scale
    if restitution == 1:
        assert totals(balls)[2] == pytest.approx(energy, rel=1e-10, abs=0)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda ball: Ball((0, 0), (0, 0), 1, 0), "mass must be more than 0, not 0"),
        (lambda ball: Ball((0, 0), (0, 0), 1, math.inf), "mass .*inf"),
        (lambda ball: Ball((0, 0), (0, 0), -1), "radius .*-1"),
        (lambda ball: Ball((0, math.nan), (0, 0), 1), "center .*nan"),
        (lambda ball: Ball((0, 0), 7, 1), "velocity .*7"),
        (lambda ball: advance_balls([ball], [], 1, restitution=2), "restitution must be from 0 to 1, not 2"),
        (lambda ball: advance_balls([], [], 1, restitution=-0.1), r"restitution .*-0\.1"),
        (lambda ball: advance_balls([ball], [], 1, restitution=math.nan), "restitution .*nan"),
        (lambda ball: advance_balls([ball], [], -1), "dt .*-1"),
        (lambda ball: advance_balls([ball], [], 1e308), r"velocity \* dt"),
        (lambda ball: advance_balls([ball], [], 1, max_contacts=0), "max_contacts .*0"),
        (lambda ball: advance_balls(ball, [], 1), "balls must be a list"),
        (lambda ball: advance_balls([(1, 2)], [], 1), r"must be a Ball.*\(1, 2\)"),
        (lambda ball: advance_balls([ball], None, 1), "obstacles .*None"),
        (lambda ball: advance_balls([ball], [ball], 1), "obstacles must be a Box"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(ValueError, match=words):
        call(Ball((0, 0), (10, 0), 1))
