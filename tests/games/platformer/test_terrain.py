"""Slopes, one-way platforms and lifts. The checks use plain geometry, and none of the stepper's own."""

import copy
import pickle
from itertools import pairwise
from random import Random

import pytest

from lessons_lib import Case, Exercise, check
from lessons_lib.collision import Box, Vec
from lessons_lib.games.behaviour import RUNNING, action
from lessons_lib.games.enemies import Senses, advance_world, can_see, first_world
from lessons_lib.games.guard import GUARD
from lessons_lib.games.platformer import (
    Body,
    Input,
    Lift,
    Physics,
    first_frame,
    plan_route,
    replay,
    standing_in,
    step,
    with_lifts,
)
from lessons_lib.levels import Level, parse_level
from tests.games.platformer.levels import IDLE, JUMP, LEFT, RATES, RIGHT, mashing, rubble
from tests.optional import slow

TINY = 1e-5
DOWN = Input(down=True)
ASSISTS = {"coyote_time": 0.1, "jump_buffer": 0.1, "jump_cut": 0.5, "corner_correction": 8}
HALL = Level(("." * 12,) * 9 + ("#" * 12,))


def seeds(few, many):
    return pytest.mark.parametrize("seeds", [range(few), pytest.param(range(few, many), marks=slow)])


def played(level, body, inputs, physics):
    bodies = [body]
    for keys in inputs:
        bodies.append(step(level, bodies[-1], keys, physics))
    return bodies


def overlaps(box, left, top, right, bottom):
    return min(box.right - left, right - box.left, box.bottom - top, bottom - box.top) > TINY


def inside_a_tile(level, box):
    for row in range(max(0, int(box.top // 32)), min(level.height, int(box.bottom // 32) + 1)):
        for column in range(max(0, int(box.left // 32)), min(level.width, int(box.right // 32) + 1)):
            left, top = column * 32, row * 32
            depth = {
                "#": 1,
                "/": (box.right - left) + (box.bottom - top) - 32,
                "\\": (box.bottom - top) - (box.left - left),
            }.get(level.rows[row][column], 0)
            if depth > TINY and overlaps(box, left, top, left + 32, top + 32):
                return True
    return min(box.left, box.top, level.width * 32 - box.right) < -TINY


def jumble(random):
    """Every kind of tile, scattered anyhow."""
    level = rubble(random)
    cells = [(column, row) for column in range(level.width) for row in range(level.height)]
    cells = [cell for cell in cells if cell not in (level.start, level.goal) and random.random() < 0.3]
    return level.painted({cell: random.choice("^/\\") for cell in cells})


def any_physics(random):
    speeds = {"run_speed": random.choice([200, 360, 2000]), "jump_speed": random.choice([200, 400, 1500])}
    return Physics(
        rate=random.randint(30, 240),
        fall_speed=3000,
        acceleration=random.choice([3600, 40000]),
        snapping=random.random() < 0.8,
        **speeds | random.choice([{}, ASSISTS]),
    )


def any_keys(random):
    return [keys._replace(down=random.random() < 0.03) for keys in mashing(random, 30)]


def any_lift(random, level):
    corner = random.uniform(0, level.width * 32), random.uniform(0, level.height * 32)
    travel = random.choice([0, random.uniform(-200, 200)]), random.choice([0, random.uniform(-200, 200)])
    box = Box.around(corner, random.choice([32, 96]), random.choice([4, 32]))
    return Lift(box, travel, random.uniform(0.1, 2), one_way=random.random() < 0.4)


def rolling(random, width=24, breaks=""):
    """Ramps and flats with no step between them, but for `breaks`: pits, and pits with a one-way bridge."""
    height, columns = 3, []
    for place in range(width):
        kind = random.choice("//\\\\#" + breaks) if 1 < place < width - 2 else "#"
        if (kind == "/" and height == 8) or (kind == "\\" and height == 1):
            kind = "#"
        height -= kind == "\\"
        column = {"#": "#" * height, ".": "", "^": "." * (height - 1) + "^"}.get(kind, "#" * height + kind)
        columns.append(column.ljust(12, ".")[::-1])
        height += kind == "/"
    return Level(tuple(map("".join, zip(*columns, strict=True))))


@seeds(15, 250)
def test_the_player_is_never_inside_a_tile_and_falls_through_nothing(seeds):
    for seed in seeds:
        random = Random(seed)
        level, physics, inputs = jumble(random), any_physics(random), any_keys(random)
        bodies = played(level, first_frame(level).body, inputs, physics)
        for keys, (before, after) in zip(inputs, pairwise(bodies), strict=True):
            box = after.box
            assert not inside_a_tile(level, box), seed
            if abs(after.x - before.x) < 9 and not keys.down:
                left, right = max(box.left, before.box.left), min(box.right, before.box.right)
                for column, row in (*level.cells("^"), *level.cells("#")):
                    crossed = before.box.bottom <= row * 32 + 1e-9 and row * 32 + TINY < box.bottom
                    assert not (crossed and left + TINY < column * 32 + 32 and column * 32 < right - TINY), (
                        seed
                    )
            if after.on_ground:
                on_one_way = any(abs(box.bottom - row * 32) < TINY for _, row in level.cells("^"))
                assert on_one_way or inside_a_tile(level, box.moved((0, 0.01))) or ledge(box), seed


def ledge(box):
    """It may hang on by less than the checks can see."""
    return any(abs((side + 16) % 32 - 16) < 2 * TINY for side in (box.left, box.right))


@seeds(15, 250)
def test_among_lifts_the_player_is_free_or_crushed_and_never_inside_a_tile(seeds):
    crushed = 0
    for seed in seeds:
        random = Random(seed)
        tiles = jumble(random)
        lifts = [any_lift(random, tiles) for _ in range(random.randint(1, 3))]
        level, physics = with_lifts(tiles, lifts), any_physics(random)
        for frame, body in enumerate(played(level, first_frame(tiles).body, any_keys(random), physics)):
            assert not inside_a_tile(level, body.box), seed
            if body.memory.crushed:
                crushed += 1
                break
            solid = [lift.at(frame / physics.rate) for lift in lifts if not lift.one_way]
            assert not (frame and any(overlaps(body.box, *lift[:4]) for lift in solid)), seed
    assert 0 < crushed < len(seeds) / 2


@seeds(8, 150)
def test_any_run_of_slopes_keeps_the_player_on_the_ground_at_full_speed(seeds):
    for seed in seeds:
        random = Random(seed)
        level, speed = rolling(random, breaks="^"), random.choice([200, 360, 1500])
        physics = Physics(rate=random.choice([*RATES, random.randint(30, 240)]), run_speed=speed, friction=0)
        frames = int((level.width - 1) * 32 / speed * physics.rate)
        body = first_frame(level).body
        for keys, way in (RIGHT, 1), (LEFT, -1):
            bodies = played(level, body._replace(vx=way * speed), [keys] * frames, physics)
            body = bodies[-1]
            assert all(body.on_ground and not inside_a_tile(level, body.box) for body in bodies), seed
            assert body.x - bodies[0].x == pytest.approx(way * speed * frames / physics.rate), seed


@seeds(15, 150)
def test_the_general_moves_are_the_plain_sweeps_where_there_are_only_walls(seeds):
    for seed in seeds:
        random = Random(seed)
        plain, physics, inputs = rubble(random), Physics(rate=random.choice(RATES)), mashing(random)
        general = with_lifts(plain, [Lift(Box(-900, 0, -800, 9), (0, 0), 1)])
        one, other = (played(level, first_frame(plain).body, inputs, physics) for level in (plain, general))
        assert list(map(tuple, one)) == list(map(tuple, other)), seed


def test_a_slope_does_not_slide_and_without_snapping_it_bounces():
    level = Level(tuple(("#" * row + "\\").ljust(9, ".") for row in range(-1, 6))).painted({(0, 0): "."})
    body = standing_in(level, (2, 2))
    assert body.on_ground and played(level, body, [IDLE] * 60, Physics())[-1] == body
    assert standing_in(level, (2, 3)) == body
    bodies = played(level, body, [RIGHT] * 25, Physics(snapping=False))
    assert not any(body.on_ground for body in bodies[1:])


def test_a_jump_uphill_is_no_higher_for_the_slope():
    level = parse_level(".....\n" * 4 + "..../\n.../#\nP./##\n#####")
    start = standing_in(level, (2, 5))._replace(vx=200.0)
    assert start.y - step(level, start, Input(right=True, jump=True), Physics()).y == pytest.approx(
        6.5556, 1e-4
    )


@pytest.mark.parametrize("rate", RATES)
def test_a_one_way_platform_holds_only_feet_from_above(rate):
    level, floor = HALL.painted({(3, 6): "^"}), 9 * 32
    under, second = standing_in(level, (3, 8)), [IDLE] * 2 * rate
    on_top = played(level, under, [JUMP, *second], Physics(rate=rate))[-1]
    assert on_top.box.bottom == pytest.approx(6 * 32)
    assert played(level, on_top, [DOWN, *second], Physics(rate=rate))[-1] == under
    one_short = Physics(rate=rate, jump_speed=(2 * 800 * 95) ** 0.5)
    assert played(level, under, [JUMP, *second], one_short)[-1].box.bottom == pytest.approx(floor)
    beside = HALL.painted({(4, 8): "^"})
    assert played(beside, under, [RIGHT] * rate, Physics(rate=rate))[-1].x > 8 * 32


@pytest.mark.parametrize("rate", RATES)
@pytest.mark.parametrize("one_way", [False, True])
@pytest.mark.parametrize("travel", [(0, -90), (0, 90), (90, 0), (-70, 70)])
def test_a_rider_is_moved_by_exactly_as_much_as_its_lift(rate, one_way, travel):
    lift = Lift(Box(96, 160, 160, 170), travel, 0.23, one_way=one_way)
    level = with_lifts(HALL, [lift])
    for frame, body in enumerate(
        played(level, standing_in(level, (3, 4)), [IDLE] * rate, Physics(rate=rate))
    ):
        now = lift.at(frame / rate)
        assert body.on_ground and (body.x - now.left, body.box.bottom) == pytest.approx((16, now.top))


@pytest.mark.parametrize("rate", RATES)
@pytest.mark.parametrize("one_way", [False, True])
def test_no_speed_takes_a_rising_lift_past_the_feet(rate, one_way):
    level = with_lifts(HALL, [Lift(Box(96, 280, 160, 282), (0, -200), 1 / 30, one_way=one_way)])
    assert (
        played(level, Body(128, 200), [IDLE] * (rate // 30), Physics(rate=rate))[-1].box.bottom <= 80 + TINY
    )


@pytest.mark.parametrize("travel", [(0, 90), (0, -90)])
def test_one_tap_drops_through_a_one_way_lift(travel):
    level = with_lifts(HALL, [Lift(Box(96, 160, 160, 170), travel, 1, one_way=True)])
    assert played(level, standing_in(level, (3, 4)), [DOWN] + [IDLE] * 50, Physics())[-1].box.bottom == 288


@pytest.mark.parametrize(
    ("lift", "crushes"),
    [
        (Lift(Box(96, 288, 160, 298), (0, -280), 1), True),
        (Lift(Box(96, 288, 160, 298), (0, -280), 1, one_way=True), False),
        (Lift(Box(96, 100, 160, 132), (0, 150), 1), True),
        (Lift(Box(96, 100, 160, 102), (0, 900), 1 / 30), True),
        (Lift(Box(200, 256, 232, 288), (-190, 0), 1), True),
        (Lift(Box(200, 256, 232, 288), (-170, 0), 1), False),
    ],
)
def test_a_solid_lift_crushes_only_when_there_is_no_room(lift, crushes):
    level = with_lifts(HALL, [lift]).painted({(3, 8): "P"})
    frames = replay(level, [IDLE] * 90, Physics())
    assert frames[-1].fell == frames[-1].body.memory.crushed == crushes
    assert not any(inside_a_tile(level, frame.box) for frame in frames)


@seeds(4, 120)
def test_routes_over_slopes_and_one_way_platforms_replay_to_a_win(seeds):
    for seed in seeds:
        random = Random(seed)
        level = rolling(random, 16, breaks="^.")
        level = level.painted({(random.randrange(2, 14), random.randrange(1, 4)): "^" for _ in range(3)})
        physics = Physics(rate=random.choice(RATES), **random.choice([{}, ASSISTS | {"repeat_jump": False}]))
        assert replay(level, plan_route(level, physics).inputs, physics)[-1].won, seed


@pytest.mark.parametrize("stepper", [step, lambda *given: step(*given)])
def test_the_planner_drops_through_a_platform(stepper):
    level = parse_level("P...\n#^##\n...G\n####")
    route = plan_route(level, Physics(), stepper=stepper)
    assert any(keys.down for keys in route.inputs)
    assert replay(level, route.inputs, Physics())[-1].won


def test_the_planner_waits_for_a_lift_and_rides_it():
    shaft = parse_level(".G\n" + ".#\n" * 3 + "P#\n##")
    level = with_lifts(shaft, [Lift(Box(0, 32, 32, 40), (0, 110), 1, one_way=True)])
    physics = Physics(rate=30, jump_speed=200)
    route = plan_route(level, physics)
    assert replay(level, route.inputs, physics)[-1].won and route.seconds > 1.5
    assert plan_route(shaft, physics) is None


def guard_on(level, seconds, senses, tree=GUARD):
    worlds = [first_world(level)]
    for _ in range(seconds * 60):
        worlds.append(advance_world(level, worlds[-1], IDLE, Physics(), tree, senses))
    return [world.enemies[0].body for world in worlds], worlds[-1].caught


def test_a_guard_patrols_over_slopes_and_platforms_and_turns_at_their_ends():
    level = parse_level("P.......G\n#.......#\n.../\\E...\n../###^..\n.........")
    bodies, _ = guard_on(level, 6, Senses(sight=0))
    assert all(body.on_ground for body in bodies)
    assert min(body.x for body in bodies) < 2.5 * 32 and max(body.x for body in bodies) > 6.4 * 32


@pytest.mark.parametrize("text", ["....E.\n..^^^^\n......\nG..P..\n######", "G..P..\n.../##\nE./###\n######"])
def test_a_guard_chases_through_a_platform_and_up_a_slope(text):
    assert guard_on(parse_level(text), 3, Senses())[1]


def test_an_enemy_can_drop_ride_and_be_crushed():
    def drop(enemy):
        enemy.drop()
        return RUNNING

    level = parse_level("P.E.G\n#.^.#\n.....\n#####")
    assert guard_on(level, 1, Senses(), action(drop))[0][-1].cell == (2, 2)
    lifted = with_lifts(level, [Lift(Box(64, 32, 96, 40), (0, -30), 1)])
    bodies, _ = guard_on(lifted, 1, Senses(sight=0))
    assert bodies[3].y < bodies[0].y and bodies[-1].box.top > level.height * 32


def test_only_the_solid_half_of_a_slope_hides():
    level = parse_level("...\n./.\n###")
    assert can_see(level, Vec(20, 60), Vec(70, 10), 999)
    assert not can_see(level, Vec(10, 40), Vec(90, 40), 999)


def test_memory_survives_copying_and_counts_in_comparisons_but_not_in_unpacking():
    level = with_lifts(HALL, [Lift(Box(0, 0, 9, 9), (5, 0), 1)])
    body = step(level, standing_in(level, (3, 8)), IDLE, Physics())
    for thing in level, body:
        assert pickle.loads(pickle.dumps(thing)) == copy.deepcopy(thing) == thing
    assert len(body) == 6
    assert body != Body(*body) and body._replace(vx=1).memory == body.memory
    with pytest.raises(AttributeError, match="_replace"):
        body.x = 0


def test_check_tells_down_from_no_key():
    exercise = Exercise("drop", lambda: DOWN, [Case("On a platform", ())])
    assert check(lambda: Input(False, False, False, True), exercise).passed
    assert not check(lambda: IDLE, exercise).passed


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Lift(Box(0, 0, 9, 9), (1, 0), 0), "seconds must be more than 0, not 0"),
        (lambda: Lift(Box(0, 0, 9, 9), 5, 1), "travel must be two finite numbers"),
        (lambda: with_lifts(HALL, Lift(Box(0, 0, 9, 9), (1, 0), 1)), "lifts must be a list of Lift"),
        (lambda: Physics(jump_cut=2), "jump_cut must be from 0 to 1, not 2"),
        (lambda: Physics(coyote_time=-1), "coyote_time must be 0 or more"),
        (lambda: Physics(snapping="no"), "snapping must be True or False, not 'no'"),
    ],
)
def test_bad_settings_are_named(make, message):
    with pytest.raises(ValueError, match=message):
        make()
