"""The classic stepper does what tutorials' steppers do, faults and all."""

import json
from pathlib import Path

import pytest

from lessons_lib.games.platformer import Body, Input, Physics, classic_step, first_frame
from tests.games.platformer.levels import FIRST, IDLE, JUMP, LEFT, RIGHT, flat

FLOOR = 256 - 14.4 - 0.1


def played(level, body, inputs, physics):
    return [body := classic_step(level, body, keys, physics) for keys in inputs]


def test_it_reproduces_the_recorded_trace():
    states = json.loads(Path(__file__).with_name("classic_trace.json").read_text())["states"]
    body = Body(48, 272)
    assert len(states) == 10
    for state in states:
        body = played(FIRST, body, [Input(**{state.pop("press"): True})] + [IDLE] * 19, Physics())[-1]
        assert {name: getattr(body, name) for name in state} == pytest.approx(state, abs=1e-9, rel=0)


@pytest.mark.parametrize(
    ("rate", "height", "length"),
    [(30, 93.33, 148.5), (60, 96.67, 114.7), (120, 98.33, 74.4), (240, 99.17, 40.5)],
)
def test_a_jump_depends_on_the_rate(rate, height, length):
    bodies = played(flat(), Body(48, FLOOR, 200, 0, True), [JUMP] + [IDLE] * 2 * rate, Physics(rate=rate))
    assert FLOOR - min(body.y for body in bodies) == pytest.approx(height, abs=0.005)
    assert next(body.x for body in bodies if body.on_ground) - 48 == pytest.approx(length, abs=0.05)


@pytest.mark.parametrize(("rate", "share"), [(60, 1), (90, 0.5), (144, 0.5), (240, 0.25)])
def test_standing_flickers(rate, share):
    bodies = played(flat(), Body(48, FLOOR, on_ground=True), [IDLE] * 240, Physics(rate=rate))
    assert sum(body.on_ground for body in bodies) == 240 * share


def test_it_walks_off_the_map():
    assert classic_step(FIRST, Body(-20, 305.5), IDLE, Physics()).on_ground
    assert played(FIRST, Body(48, 305.5), [LEFT] * 120, Physics())[-1].x < -200


def test_walking_into_the_goal_lifts_the_player():
    assert min(body.y for body in played(FIRST, Body(990, 305.5), [RIGHT] * 20, Physics())) == 305.5 - 32


@pytest.mark.parametrize(("distance", "tunnels"), [(57.5, False), (57.7, True)])
def test_it_tunnels_sideways(distance, tunnels):
    physics = Physics(run_speed=1e4, friction=0, drag=0)
    body = classic_step(flat(wall=4), Body(640 - 12.81, FLOOR, distance * 60), IDLE, physics)
    assert (body.x > 640) == tunnels


@pytest.mark.parametrize(("distance", "tunnels"), [(60.7, False), (60.9, True)])
def test_it_tunnels_downward(distance, tunnels):
    body = classic_step(flat(), Body(48, 256 - 14.41, 0, 1e4), IDLE, Physics(fall_speed=distance * 60))
    assert (body.y > 256) == tunnels


@pytest.mark.parametrize(("rate", "clears"), [(60, True), (30, False)])
def test_three_tiles_are_cleared_at_one_rate_and_not_at_another(rate, clears):
    inputs = [Input(right=True, jump=True)] * 5 * rate
    bodies = played(flat(wall=3), Body(600, FLOOR), inputs, Physics(rate=rate))
    assert (bodies[-1].x > 640) == clears


def test_it_can_start_where_the_course_s_stepper_does():
    assert classic_step(flat(), first_frame(flat()).body, RIGHT, Physics()).x == pytest.approx(48.85)
