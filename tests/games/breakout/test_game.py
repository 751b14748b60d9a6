"""The game, frame by frame."""

import math
from dataclasses import replace

import pytest

from lessons_lib.collision import Vec, circle_overlaps
from lessons_lib.games.breakout import autopilot, course_board, new_game, next_frame, parse_board
from lessons_lib.games.breakout.game import SERVE_WAIT
from lessons_lib.games.breakout.paddle import paddle_bounce

ONE_BRICK = parse_board("..........\n....2.....")


def ball_at(ball, direction, board=ONE_BRICK):
    return replace(new_game(board), ball=Vec(*ball), direction=Vec(*direction).unit())


@pytest.mark.parametrize(("offset", "angle"), [(0, 0), (20, 30), (-40, -60), (43, 60)])
def test_the_offset_sets_the_angle(offset, angle):
    x, y = next_frame(ball_at((200 + offset, 170), (0, 1)), 200, 10).direction
    assert math.degrees(math.atan2(x, -y)) == pytest.approx(angle)
    assert tuple(paddle_bounce(5, 1)) == pytest.approx((0.866, -0.5), abs=1e-3)


def test_a_paddle_catches_the_ball_in_passing():
    game = ball_at((260, 170), (0, 1))
    assert [next_frame(game, x, 10).returns for x in (200, 320)] == [0, 1]


def test_the_side_of_the_paddle_does_not_rescue_a_ball():
    top = new_game(ONE_BRICK).paddle.top
    assert next_frame(ball_at((260, top + 1), (0, 1)), 320, 2).returns == 0


@pytest.mark.parametrize("method", ["swept", "substeps"])
def test_a_winning_ball_costs_no_life(method):
    game = ball_at((180, 160), (0, -1), parse_board("..........\n....1....."))
    game = next_frame(game, 0, 360, method)  # its last two looks take it past the paddle
    assert (game.won, game.lives) == (True, 3)


def test_hit_points_winning_and_losing():
    game = next_frame(ball_at((180, 50), (0, -1)), 200, 10)
    assert (game.score, game.won) == (1, False)
    assert next_frame(replace(game, direction=Vec(0, -1)), 200, 10).won
    lost = next_frame(ball_at((20, 195), (0, 1)), 200, 10)
    assert (lost.lives, lost.waiting, next_frame(lost, 200, 10, serve=True).waiting) == (2, SERVE_WAIT, 0)
    assert next_frame(replace(ball_at((20, 195), (0, 1)), lives=1), 200, 10).over


@pytest.mark.parametrize(
    "game", [ball_at((100, 100), (1, 0)), ball_at((20, 10), (0, 1), parse_board("...1\n#..."))]
)
def test_a_ball_in_a_loop_comes_down(game):
    for _ in range(2000):
        game = next_frame(game, 0, 10)
    assert game.returns or game.over or game.lives < 3


def test_only_the_sweep_sees_a_brick_at_speed():
    game = ball_at((180, 50), (0, -1))
    swept, discrete, substeps = (
        next_frame(game, 200, 40, method) for method in ("swept", "discrete", "substeps")
    )
    assert (swept.score, discrete.score, discrete.missed, substeps.score) == (1, 0, (0,), 1)


@pytest.mark.parametrize("name", ["classic", "fortress", "diamonds"])
def test_the_autopilot_clears_the_board_and_the_ball_stays_out_of_bricks(name):
    game = new_game(course_board(name))
    for _ in range(5000):
        if not (game := next_frame(game, autopilot(game), 60)).over:
            standing = game.layout.standing(game.mask, range(len(game.layout.boxes)))
            assert not any(circle_overlaps(game.ball, 4.999, game.layout.boxes[i]) for i in standing)
    assert (game.won, game.lives) == (True, 3)


@pytest.mark.parametrize("bad", [{"method": "guess"}, {"speed": 0}, {"paddle_x": math.nan}])
def test_bad_input_is_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        next_frame(new_game(ONE_BRICK), **{"paddle_x": 0, "speed": 5} | bad)
