import math
from random import Random

import numpy as np
import pytest

from lessons_lib import Box, Level, flow_field, parse_level
from lessons_lib.collision import circle_overlaps
from lessons_lib.figures.shared.sampling import random_level
from lessons_lib.games.crowd import (
    RADIUS,
    SPACE,
    Crowd,
    advance_crowd,
    candidate_pairs,
    costs_left,
    gathering_cost,
    scatter,
    separation,
)
from tests.optional import slow

DOOR = parse_level("\n".join(["......#........"] * 4 + ["..............."] + ["......#........"] * 4))


def at_rest(*positions):
    return Crowd(positions, [(0, 0)] * len(positions))


def assert_clear_of_walls(crowd, level):
    assert (crowd.positions >= RADIUS).all()
    assert (crowd.positions <= (level.width - RADIUS, level.height - RADIUS)).all()
    walls = np.argwhere(level.solid)[:, ::-1]
    gaps = np.maximum(np.abs(crowd.positions[:, None] - (walls + 0.5)) - 0.5, 0)
    assert np.hypot(*gaps.T).min(initial=math.inf) >= RADIUS - 1e-12


def walk_until_all_arrive(crowd, field, seconds, overflow=0):
    for _ in range(60 * seconds):
        crowd = advance_crowd(crowd, field, 1 / 60)
        assert_clear_of_walls(crowd, field.level)
        left = costs_left(crowd, field)
        if (left[np.isfinite(left)] <= gathering_cost(field, len(crowd)) + overflow).all():
            return
    pytest.fail(f"Some agents never arrived in\n{field.level.text}")


@pytest.mark.parametrize(("agents", "diagonal"), [(40, True), pytest.param(200, False, marks=slow)])
def test_a_crowd_at_a_door_all_arrives_and_none_is_ever_in_a_wall(agents, diagonal):
    walk_until_all_arrive(scatter(DOOR, agents, columns=5), flow_field(DOOR, (12, 1), diagonal=diagonal), 40)


@pytest.mark.parametrize("levels", [1, pytest.param(25, marks=slow)])
def test_crowds_arrive_on_random_maps(levels):
    random = Random(1)
    for number in range(levels):
        level = random_level(random, 12, 8, "........##~")
        field = flow_field(level, level.goal, diagonal=number % 2 == 0)
        # Some of the room may lie beyond a narrow neck, so the crowd can stand one cell outside it.
        walk_until_all_arrive(scatter(level, 30), field, 60, overflow=1)


def test_separation_is_the_sum_over_every_pair():
    positions = np.random.default_rng(0).uniform(-3, 3, (150, 2))
    offsets = positions[:, None] - positions
    distances = np.linalg.norm(offsets, axis=2, keepdims=True) + np.eye(150)[..., None]
    assert separation(positions) == pytest.approx(
        (offsets * np.maximum(1 / distances - 1 / SPACE, 0)).sum(axis=1)
    )


@pytest.mark.parametrize("agents", [2, 12])
def test_agents_on_one_spot_part_the_same_way_every_time(agents):
    field = flow_field(Level(("." * 9,) * 9), (4, 4))
    one, other = (advance_crowd(at_rest(*[(4.5, 4.5)] * agents), field, 1.5).positions for _ in range(2))
    assert (one == other).all()
    assert np.hypot(*(one[:, None] - one).T)[np.triu_indices(agents, 1)].min() > 2 * RADIUS


def test_ten_times_the_agents_in_as_thick_a_crowd_is_at_most_fifteen_times_the_pair_tests():
    few, many = (scatter(Level(("." * width,) * 10), width * 20).positions for width in (10, 100))
    assert 5 < candidate_pairs(many).size / candidate_pairs(few).size <= 15


def test_a_long_step_does_not_jump_a_wall_and_a_cut_off_agent_waits():
    field = flow_field(parse_level("..#.."), (4, 0))
    assert advance_crowd(at_rest((0.3, 0.4)), field, 1).positions.tolist() == [[0.3, 0.4]]
    (center,) = advance_crowd(Crowd([(1.5, 0.5)], [(1e6, 0)]), field, 1, seek_shortcut=True).positions
    assert 1.5 < center[0] < 2 and not circle_overlaps(center, RADIUS, Box(2, 0, 3, 1))


def test_an_agent_in_a_new_wall_or_off_the_map_steps_out():
    crowd = advance_crowd(at_rest((6.4, 1.5), (-9, 40), (1e30, 0)), flow_field(DOOR, (0, 0)), 0)
    assert_clear_of_walls(crowd, DOOR)
    assert crowd.positions[0] == pytest.approx((5.8, 1.5))


def test_mud_is_slow():
    dry, muddy = (
        advance_crowd(at_rest((0.5, 0.5)), flow_field(Level((tile * 30,)), (29, 0)), 1).positions[0, 0] - 0.5
        for tile in ".~"
    )
    assert dry == pytest.approx(5 * muddy)


def test_a_crowd_may_be_empty():
    assert len(advance_crowd(scatter(DOOR, 0), flow_field(DOOR, (0, 0)), 0.1)) == 0


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda field: at_rest((math.nan, 0)), "positions .*nan"),
        (lambda field: at_rest((1, 2, 3)), r"positions .*\(1, 2, 3\)"),
        (lambda field: Crowd([(1, 1)], []), "1 positions, but 0 velocities"),
        (lambda field: scatter(DOOR, -1), "count .*-1"),
        (lambda field: scatter(parse_level("##"), 3), "no free cell"),
        (lambda field: advance_crowd(at_rest(), field, -1), "dt .*-1"),
        (lambda field: advance_crowd(at_rest(), field, 1, push=-2), "push .*-2"),
        (lambda field: advance_crowd([(1, 1)], field, 1), "crowd must be a Crowd"),
        (lambda field: advance_crowd(at_rest(), DOOR, 1), "field must be a FlowField"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(ValueError, match=words):
        call(flow_field(DOOR, (0, 0)))
