import pytest

from lessons_lib.games.breakout.paddle import heading, paddle_bounce, steepen
from tests.notebooks.lesson import caption
from tests.notebooks.standard import LessonTests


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
        assert "(25, 0). Left alone, it NEVER comes down. With your cure, it reaches" in caption(
            level, "Dead level"
        )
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

    def test_keys_and_pointer_steer(self, lesson):
        game = lesson.figures[0]
        game.reset()
        assert game.advance(0.1, ["right"]).game.paddle_x == 320 + 60
        assert game.advance(0.1, pointer=(100, 0)).game.paddle_x == 100

    def test_the_suggested_edits(self, lesson):
        assert "66°" in caption(lesson.edited("offset = max(-1, min(1, offset))", ""), "The very tip")
        assert "7.5°" in caption(lesson.edited("offset * limit", "offset**3 * limit"))
        assert "gives 0.0 s" in caption(lesson.edited("spare += seconds", "spare = seconds"), "A fast screen")
