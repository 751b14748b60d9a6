"""The course's stepper and the rules of the game."""

import math
from random import Random

import pytest

from lessons_lib.collision import Box, boxes_overlap, sweep_box
from lessons_lib.games.platformer import (
    Body,
    Input,
    Physics,
    course_level,
    first_frame,
    goal_of,
    is_solid,
    replay,
    standing_in,
    start_of,
    step,
)
from lessons_lib.games.platformer.physics import run
from lessons_lib.games.platformer.tiles import cell_at, crosses, sweep_x, sweep_y, tile_box
from lessons_lib.levels import Level, parse_level
from tests.games.platformer.levels import FIRST, IDLE, JUMP, LEFT, RATES, RIGHT, flat, mashing, rubble


def walls_of(level):
    """Every solid tile and the three outer walls, without asking the stepper's own look-up."""
    right, far = level.width * 32, 1e9
    cells = [(x, y) for y, row in enumerate(level.rows) for x, tile in enumerate(row) if tile == "#"]
    outer = [Box(-far, -far, 0, far), Box(right, -far, far, far), Box(-far, -far, far, 0)]
    return [*map(tile_box, cells), *outer]


@pytest.mark.parametrize("rate", RATES)
def test_a_jump_rises_100_px(rate):
    frames = replay(flat(), [JUMP] + [IDLE] * (rate - 1), Physics(rate=rate))
    assert 256 - min(frame.box.bottom for frame in frames) == pytest.approx(100, abs=1e-9)
    assert [frame.body.on_ground for frame in frames] == [False] * (rate - 1) + [True]


@pytest.mark.parametrize("held", [IDLE, RIGHT, LEFT])
@pytest.mark.parametrize("jump_speed", [400, 500])
def test_a_second_after_take_off_every_rate_is_in_the_same_place(held, jump_speed):
    def end(rate):
        inputs = [RIGHT] * 2 * rate + [held._replace(jump=True)] + [held] * (rate - 1)
        return replay(flat(), inputs, Physics(rate=rate, jump_speed=jump_speed))[-1].body

    for rate in RATES:
        assert end(rate) == pytest.approx(end(60), abs=1e-9)


def test_running_agrees_with_many_tiny_euler_steps():
    random = Random(1)
    for _ in range(60):
        speed, push = random.uniform(-200, 200), random.choice([-3600, -500, 0, 500, 3600])
        friction, distance, v = random.choice([0, 1e-6, 1.2, 9.75, 40]), 0, speed
        for _ in range(5000):
            v = max(-200, min(v + (push - friction * v) * 2e-5, 200))
            distance += v * 2e-5
        assert run(speed, push, friction, 200, 0.1) == pytest.approx((distance, v), abs=0.1)


@pytest.mark.parametrize(("y", "kept"), [(241.6, 0.85), (100, 0.98)])
def test_friction_on_the_ground_and_drag_in_the_air(y, kept):
    assert step(flat(), Body(100, y, 100, 0, y > 200), IDLE, Physics()).vx == pytest.approx(100 * kept)


@pytest.mark.parametrize("rate", RATES)
def test_speed_limits(rate):
    shaft = Level(("P" + "." * 19,) + ("." * 20,) * 39 + ("#" * 20,))
    body = replay(shaft, [RIGHT] * rate, Physics(rate=rate))[-1].body
    assert (body.vx, body.vy) == (200, 600)
    assert body.y - 17.6 == pytest.approx(225 + 150)  # 0.75 s of speeding up, and 0.25 s at the limit


def test_facing_follows_the_last_key():
    frames = replay(flat(), [IDLE, LEFT, IDLE, Input(True, True), RIGHT], Physics())
    assert [frame.body.facing for frame in frames] == [1, -1, -1, -1, 1]


@pytest.mark.parametrize("rate", [*RATES, 90, 144, 1000, 100_000, 1_000_000])
def test_standing_is_steady(rate):
    assert {frame.body for frame in replay(flat(), [IDLE] * 200, Physics(rate=rate))} == {
        first_frame(flat()).body
    }


@pytest.mark.parametrize("rate", RATES)
def test_nothing_snags_on_a_seam(rate):
    frames = replay(flat(), [RIGHT] * 4 * rate, Physics(rate=rate))
    assert {(frame.body.vx, frame.body.on_ground) for frame in frames[rate:]} == {(200, True)}
    climb = replay(flat(6, wall=6), [RIGHT] * rate + [Input(False, True, True)] * rate, Physics(rate=rate))
    assert 256 - min(frame.box.bottom for frame in climb) == pytest.approx(100)


@pytest.mark.parametrize("speed", [1e4, 1e6, 1e12])
def test_no_speed_tunnels(speed):
    fast = Physics(run_speed=speed, acceleration=speed * 600, gravity=speed * 60, fall_speed=speed)
    assert replay(flat(wall=1), [RIGHT] * 9, fast)[-1].box.right == pytest.approx(640)
    assert replay(parse_level("P.\n..\n#.\n.G"), [IDLE] * 9, fast)[-1].box.bottom == pytest.approx(64)
    assert replay(parse_level("#.\n..\nPG\n##"), [JUMP], Physics(jump_speed=speed))[0].box.top == 32
    last = replay(parse_level("P.$.G....\n#########"), [RIGHT] * 3, fast)[-1]
    assert (last.won, last.coins) == (True, {(2, 0)})
    assert replay(parse_level("PG\n.#"), [IDLE] * 3, fast)[-1].fell


def test_a_box_inside_a_wall_by_rounding_is_blocked_going_in_and_free_going_out():
    level, x = flat(wall=4), 640 - 12.8 + 1e-12
    assert sweep_x(level, x, 200, 5) == (640 - 12.8, True)
    assert sweep_x(level, x, 200, -5) == (x - 5, False)
    assert sweep_y(level, x, 200, -50) == (150, False)


def test_the_edges_are_walls_and_do_not_wrap_round():
    level = parse_level("P.G\n...")
    assert cell_at(-1, 0) == (-1, 0)
    assert [is_solid(level, *cell) for cell in [(-1, 0), (3, 0), (0, -1), (0, 2)]] == [1, 1, 1, 0]


def test_random_play_is_never_inside_a_solid_tile():
    random = Random(9)
    for _ in range(150):
        level, scale = rubble(random), random.choice([1, 1, 5, 100])
        speeds = {"jump_speed": 400, "run_speed": 200, "fall_speed": 600, "acceleration": 3600}
        physics = Physics(rate=random.choice([5, *RATES]), **{k: v * scale for k, v in speeds.items()})
        walls = [tuple(wall.grown(-1e-9)) for wall in walls_of(level)]
        for left, top, right, bottom in {frame.box for frame in replay(level, mashing(random), physics)}:
            assert not any(a < right and left < c and b < bottom and top < d for a, b, c, d in walls)


def test_tile_sweeps_agree_with_sweep_box():
    random = Random(4)
    for _ in range(600):
        level = rubble(random)
        body = Body(random.uniform(0, level.width * 32), random.uniform(0, level.height * 32))
        dx, dy = random.uniform(-150, 150), random.uniform(-150, 150)
        tile = tile_box(level.goal)
        legs = (body.box, (dx, 0)), (body.box.moved((dx, 0)), (0, dy))
        touched = any(boxes_overlap(box, tile) or sweep_box(box, motion, tile) for box, motion in legs)
        assert crosses(level.goal, body.x, body.y, body.x + dx, body.y + dy) == touched
        if any(boxes_overlap(body.box, wall) for wall in walls_of(level)):
            continue
        for sweep, motion, start in (sweep_x, (dx, 0), body.x), (sweep_y, (0, dy), body.y):
            times = [hit.t for wall in walls_of(level) if (hit := sweep_box(body.box, motion, wall))]
            end = start + sum(motion) * min(times, default=1)
            assert sweep(level, body.x, body.y, sum(motion)) == (pytest.approx(end), bool(times))


def test_coins_and_the_goal_are_triggers():
    frames = replay(FIRST, [RIGHT] * 330, Physics())
    assert (frames[-1].coins, frames[-1].won) == ({(6, 9), (7, 9)}, True)
    assert {frame.box.bottom for frame in frames[60:]} == {320}
    assert [frame.won for frame in frames] == [frame.box.right > 32 * 32 for frame in frames]


def test_a_pit_ends_the_game():
    frames = replay(parse_level("P.....G\n#.....#"), [RIGHT] * 100, Physics())
    assert (frames[-1].fell, frames[-1].won) == (True, False)
    assert frames[-1] == frames[-20]


def test_falling_into_a_pit_after_the_goal_is_still_a_win():
    last = replay(parse_level("PG....\n##...."), [RIGHT] * 100, Physics())[-1]
    assert last.box.top > 2 * 32
    assert (last.fell, last.won) == (False, True)


def test_a_level_without_marks_starts_and_ends_on_its_lowest_outer_places():
    level = parse_level("......\n.#..#.\n......\n.#..##\n.....#\n......")
    assert (start_of(level), goal_of(level)) == ((1, 2), (5, 2))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Physics(rate=0), "rate must be more than 0, not 0"),
        (lambda: Physics(gravity=math.nan), "gravity must be a finite number, not nan"),
        (lambda: Physics(jump_speed=-1), "jump_speed must be 0 or more, not -1"),
        (lambda: replay(FIRST, [IDLE, "run"], Physics()), r"inputs\[1\].*'run'"),
        (lambda: replay(FIRST, None, Physics()), "inputs must be .* not None"),
        (lambda: replay(FIRST, [], 60), "physics must be .* not 60"),
        (lambda: replay("P.G", [], Physics()), "level must be a Level"),
        (lambda: replay(parse_level("...\n..."), [], Physics()), "no place to stand"),
        (lambda: standing_in(FIRST, (0, 10)), r"\(0, 10\) is in a wall"),
        (lambda: course_level("last"), "no level 'last'.*first"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_a_whole_rate_can_count_a_second_of_frames():
    assert len(range(Physics(rate=30.0).rate)) == 30
