from unittest.mock import MagicMock

import pytest

from lessons_lib.explorer.explaining import UnusableAnswer
from lessons_lib.figures import breakout as figures
from lessons_lib.figures.breakout.exercises import piloted_by
from lessons_lib.games.breakout.paddle import heading, paddle_bounce, steepen
from tests.notebooks.lesson import caption
from tests.notebooks.standard import LessonTests

MOVES_IN = "if away.length < radius and velocity.dot(away) < 0:"
FOLD = "x = 2 * room.right - x if x > room.right else 2 * room.left - x"


class TestBreakout(LessonTests):
    stem = "08_breakout"
    mistakes = {
        "paddle_for": [
            ("ball_x - offset", "ball_x + offset", "to its left"),
            ("width / 2", "width", "half of"),
        ],
        "overlap_bounce": [
            ("dot(away) < 0", "dot(away) > 0", "on its way out"),
            ("velocity.dot(away) < 0", "velocity.x > 0", "every side"),
            ("< radius", "<= radius", "Touching is not"),
        ],
        "landing_x": [("while not", "if not", "One mirror"), (" + room.height", "", "whole room")],
    }
    equivalent = {
        "overlap_bounce": {
            f"{MOVES_IN} -> {MOVES_IN.replace('< 0', '<= 0')}": "Reflecting a sliding ball changes nothing."
        },
        "landing_x": {
            "if velocity.y > 0: -> if velocity.y >= 0:": "The task says that velocity.y is never 0.",
            **{
                f"{FOLD} -> {FOLD.replace('> room.right', test)}": "Here x is always outside the room."
                for test in ("> room.left", ">= room.right")
            },
        },
    }

    def test_the_cells_match_the_library(self, lesson):
        for degrees in range(-180, 180, 3):
            offset, velocity = degrees / 100, heading(degrees) * 7
            assert tuple(lesson["paddle_bounce"](offset, 7)) == pytest.approx(tuple(paddle_bounce(offset, 7)))
            assert tuple(lesson["steepen"](velocity)) == pytest.approx(tuple(steepen(velocity)))

    def test_the_figures_bear_out_the_prose(self, lesson):
        _, fan, _, level, clock, _ = lesson.figures
        assert "30°, with velocity (5, −8.66) and speed 10" in caption(fan)
        assert "60°, with velocity (8.66, −5)" in caption(fan, "The very tip")
        assert "17 frames" in caption(fan) and "leaves at −39°" in caption(fan, "Send it back")
        assert "179 frames" in caption(fan, "No limit")
        assert all(part in caption(level, "Dead level") for part in ("(25, 0)", "NEVER", "reaches"))
        assert caption(level, "Steep enough", least=0) == caption(level, "Steep enough")
        assert "2.4 s of game. Your loop gives 1.0 s." in caption(clock, "A fast screen")
        assert "Your loop gives 1.0 s." in caption(clock, "A hiccup")
        spare = 0
        for expected in 2, 2, 3:
            frames, spare = lesson["frames_due"](1 / 25, spare)
            assert frames == expected

    def test_the_fast_ball_goes_through_bricks_unless_it_is_swept(self, lesson):
        game, missed = lesson.figures[0], []
        for method in "discrete", "substeps", "swept":
            game.show_preset(f"Fast, {method}")
            missed.append(len(game.advance(10).missed))
        assert missed[0] > 3 * missed[1] > missed[2] == 0

    def test_the_fast_discrete_ball_hits_bricks_too(self, lesson):
        game = lesson.figures[0]
        game.show_preset("Fast, discrete")
        before = game.state.game.mask
        assert game.advance(10).game.mask != before

    def test_bricks_that_the_ball_went_through_are_marked(self, lesson):
        game, pen = lesson.figures[0], MagicMock(panel=MagicMock(scale=(1, 1)))
        game.show_preset("Fast, discrete")
        match = game.advance(3)
        figures.draw_match(pen, match)
        (marked,) = [it.args[0] for it in pen.boxes.call_args_list if it.args[1:] == ("wrong",)]
        assert match.game.layout.boxes[match.missed[-1]] in marked

    def test_keys_and_pointer_steer(self, lesson):
        game = lesson.figures[0]
        game.reset()
        assert game.advance(0.1, ["right"]).game.paddle_x == 320 + 60
        assert game.advance(0.1, pointer=(100, 0)).game.paddle_x == 100

    def test_the_suggested_edits(self, lesson):
        assert "66°" in caption(lesson.edited("offset = max(-1, min(1, offset))", ""), "The very tip")
        assert "7.5°" in caption(lesson.edited("offset * limit", "offset**3 * limit"))
        assert "gives 0.0 s" in caption(lesson.edited("spare += seconds", "spare = seconds"), "A fast screen")

    def test_the_first_ball_waits_two_seconds_at_any_rate_unless_it_is_served(self):
        for rate in 60, 10:
            game = figures.game()
            game.values = {"rate": rate}
            resting = game.state.game.ball
            assert game.advance(2).game.ball == resting
            assert game.advance(0.1).game.ball.y < resting.y
        game.restart()
        assert game.advance(0.2, ["space"]).game.ball.y < resting.y

    def test_the_lessons_own_rules_get_no_remark(self, lesson):
        for figure in lesson.figures:
            for name in None, *figure.presets:
                said = caption(figure, name)
                assert not [word for word in ("WRONG", "your own", "differ") if word in said], said
            figure.reset()
        assert not [n for n in range(5, 145) if "WRONG" in caption(lesson.figures[4], pictures=n)]

    def test_a_paddle_of_your_own_is_described_and_a_broken_one_is_wrong(self, lesson):
        gentle = caption(lesson.edited("offset * limit", "offset**3 * limit"))
        assert "rule of your own" in gentle and "WRONG" not in gentle
        assert "66°, past the limit" in caption(lesson.edited("offset = max(-1, min(1, offset))", ""))
        assert "WRONG" in caption(lesson.edited("-speed * math.cos", "speed * math.cos"))
        assert "angles differ" in figures.game(lambda offset, speed: heading(offset * 30) * speed).caption
        assert "paddle is WRONG" in figures.game(lambda offset, speed: (0, speed)).caption
        assert "WRONG" in figures.game(cure=lambda velocity: velocity * 2).caption
        assert "differs" in figures.game(cure=lambda velocity: velocity).caption

    def test_a_wrong_steepen_loop_or_forecast_is_called_wrong(self, lesson):
        assert "should give (24.15, 6.47)" in caption(lesson.edited("velocity.x > 0", "velocity.x < 0"))
        assert "WRONG" in caption(figures.level_ball(lambda velocity, least: velocity))
        assert "run 5 frames, not 4" in caption(lesson.edited("int(spare * 60)", "round(spare * 60)"))
        with pytest.raises(UnusableAnswer, match="It lands at"):
            piloted_by(lambda center, velocity, room: center.x).advance(0.1)
        assert piloted_by(lesson.solution("landing_x")).advance(10).game.lives == 3

    def test_a_steeper_slope_shortens_the_wait(self, lesson):
        level = lesson.figures[3]
        assert caption(level, "Dead level").endswith("in 1.1 s.")
        assert caption(level, "Dead level", least=45).endswith("in 0.4 s.")

    @pytest.mark.parametrize("figure", [figures.game, figures.paddle_fan, figures.level_ball, figures.clock])
    def test_a_forgotten_return_is_explained(self, figure):
        with pytest.raises(UnusableAnswer, match="It returned nothing"):
            figure(lambda *_: None)
