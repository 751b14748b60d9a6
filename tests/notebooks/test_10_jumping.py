import math
from random import Random

import pytest

from lessons_lib.explorer.explaining import UnusableAnswer
from lessons_lib.explorer.playing import Game
from lessons_lib.figures.jumping import bouncing_ball, designed_jump, four_rates
from lessons_lib.figures.shared.platforming import playable
from lessons_lib.games.platformer import Physics, course_level, first_frame, plan_route, step
from lessons_lib.games.platformer.physics import fall, run
from lessons_lib.levels import parse_level
from tests.games.platformer.levels import mashing, rubble
from tests.notebooks.lesson import caption
from tests.notebooks.standard import LessonTests


class TestJumping(LessonTests):
    stem = "10_jumping"
    mistakes = {
        "design_jump": [
            ("air_time / 2", "air_time", "half of it"),
            ("tiles * 32", "tiles", "a tile is 32 px"),
            ("2 * height", "height", "a triangle"),
            ("jump_speed / time_up", "jump_speed / air_time", "jump speed is right"),
            ("return jump_speed,", "return -jump_speed,", "positive number"),
        ],
        "slowed": [
            ("keep ** (60 * dt)", "keep", "friction per frame"),
            ("(60 * dt)", "round(60 * dt)", "a quarter"),
            ("(60 * dt)", "dt", "How many sixtieths"),
            ("(60 * dt)", "60 * dt", "in brackets"),
        ],
        "jump_reach": [
            ("time_up + time_down", "time_up - time_down", "on the way up"),
            ("return None", "drop = 0", "no answer"),
            ("- rise", "- abs(rise)", "longer to fall"),
            ("drop < 0", "drop <= 0", "just reaches"),
        ],
    }

    def test_the_cells_match_the_library(self, lesson):
        random = Random(0)
        for _ in range(30):
            speed, dt = random.uniform(-200, 200), random.uniform(0.001, 0.2)
            assert lesson["under_gravity"](speed, 800, dt) == pytest.approx(fall(speed, 800, 600, dt))
            assert lesson["coast"](speed, 1.2, dt) == pytest.approx(run(speed, 0, 1.2, 200, dt))
            level, physics = rubble(random), Physics(rate=random.choice([30, 60, 240]))
            body = first_frame(level).body
            for keys in mashing(random):
                after = step(level, body, keys, physics)
                assert lesson["step"](level, body, keys, physics) == after
                body = after

    def test_the_figures_bear_out_the_prose(self, lesson):
        game, classic, area, exact, _, _ = lesson.figures
        assert "rises 25 px" in caption(game, jump_speed=200)
        assert "lasts 2.4 s" in caption(game, "The Moon")
        assert "lasts 0.67 s" in caption(game, "Snappy")
        assert "slide 400 px" in caption(game, "Ice")
        assert "rises 96.7 px and lands 114.7 px" in caption(classic)
        every_rate = "93.3, 96.7, 98.3, 99.2 px and lands 148.5, 114.7, 74.4, 40.5 px"
        assert every_rate in caption(classic, "All four rates")
        for frames, height in (5, 80), (15, 93.33), (30, 96.67), (1, 0):
            assert f"add up to {height} px" in caption(area, frames=frames)
        for jump_speed in range(160, 481, 80):
            assert "The rates agree" in caption(exact, jump_speed=jump_speed)
        assert (Physics().drag, Physics().friction) == pytest.approx((1.2, 9.75), abs=0.015)
        assert math.exp(-Physics().drag / 60) == pytest.approx(0.98)
        assert lesson.printed.count("yours 100.00 px") == 4
        assert lesson["slowed"](200, 0.85, 1 / 9) == pytest.approx(0)

    def test_bouncing_needs_a_cut_off(self, lesson):
        ball = lesson.figures[-1]
        assert lesson["landings"](0.5, 0)[:4] == [1, 2, 2.5, 2.75]
        assert max(lesson["landings"](0.5, 0, cap=5000)) <= 3
        assert "CAPPED after 100 landings, at 3 s" in caption(ball, "No cut-off")
        assert "At rest after 6 landings" in caption(ball)
        assert "CAPPED after 100 landings, at 5.667 s" in caption(ball, "Rubber, no cut-off")
        assert "CAPPED after 3 landings" in caption(lesson.edited("cap=100", "cap=3"))
        assert fall(0, 800, 1000, 1) == pytest.approx((400, 800))

    def test_the_suggested_edits(self, lesson):
        assert "rises 93.3, 96.7" in caption(lesson.edited("(speed + new_speed) / 2", "new_speed"))
        assert "rises 106.7, 103.3" in caption(lesson.edited("(speed + new_speed) / 2", "speed"))
        assert "lands 75, 115.9, 150.4, 163.7" in caption(lesson.edited("math.exp(-drag * dt)", "0.98"))
        jet_pack = lesson.edited("keys.jump and on_ground", "keys.jump")
        assert jet_pack.advance(2, ["space"]).box.top == pytest.approx(0)
        clinging = lesson.edited("hit_y and dy > 0", "hit_y")
        clinging.advance(0.7, ["right"])
        clinging.advance(0.5)
        assert [clinging.advance(0.5, ["space"]).box.top for _ in range(3)] == pytest.approx([256] * 3)

    def test_laws_that_agree_at_every_rate_can_still_be_wrong(self, lesson):
        doubled = caption(lesson.edited("(speed - new_speed) / drag", "2 * (speed - new_speed) / drag"))
        assert all(part in doubled for part in ("rates agree", "WRONG", "100 px", "115.9 px"))
        assert "WRONG" in caption(lesson.edited("(speed + new_speed) / 2", "speed"), every_rate=False)
        for jump_speed in range(160, 481, 80):
            assert "WRONG" not in caption(lesson.figures[3], jump_speed=jump_speed)

    def test_a_changed_step_is_described(self, lesson):
        assert "differs" not in caption(lesson.figures[4])
        for old, new, moment in [
            ("keys.jump and on_ground", "keys.jump", "In the air, with jump held"),
            ("hit_y and dy > 0", "hit_y", "on_ground = True instead of False"),
            ("0 if hit_x else vx", "vx", "At a wall"),
            ("hit_y and dy > 0", "hit_y and dy > -1", "Just reaching a ceiling"),
            ("sweep_y(level, x,", "sweep_y(level, y,", "Past a ledge"),
        ]:
            said = caption(lesson.edited(old, new))
            assert moment in said and "A jump rises" not in said

    def test_wrong_landings_and_designs_are_called_wrong(self, lesson):
        ball = lesson.figures[-1]
        assert not [name for name in (None, *ball.presets) if "WRONG" in caption(ball, name)]
        assert "landing 2 should be at 2 s, not 1.5 s" in caption(lesson.edited("now += 2 *", "now +="))
        assert "should rest after 6 landings" in caption(lesson.edited("speed < cut_off", "False"))
        assert "WRONG" not in designed_jump(lesson.solution("design_jump")).caption
        assert "WRONG" in designed_jump(lesson.solution("design_jump", "air_time / 2", "air_time")).caption

    def test_a_forgotten_return_is_explained(self):
        level = course_level("first")
        for figure in (
            bouncing_ball,
            designed_jump,
            lambda it: four_rates(it, it),
            lambda it: playable(level, it),
        ):
            with pytest.raises(UnusableAnswer, match="It returned nothing"):
                figure(lambda *_: None)

    def test_the_average_makes_a_spring_grow_and_semi_implicit_euler_does_not(self, lesson):
        def growth(law):
            x, speed = 1, 0
            for _ in range(600):
                distance, speed = law(speed, -100 * x, 1 / 60)
                x += distance
            return x**2 + speed**2 / 100

        assert growth(lesson["under_gravity"]) == pytest.approx(4099, abs=1)
        assert growth(lambda v, pull, dt: ((v + pull * dt) * dt, v + pull * dt)) == pytest.approx(1, abs=0.1)

    def test_every_slider_shows_while_the_game_is_paused(self, lesson):
        for game in filter(lambda figure: isinstance(figure, Game), lesson.figures):
            game.advance(0.2, ["space"])
            for name, slider in game.controls.items():
                assert caption(game, **{name: slider.low}) != caption(game, **{name: slider.high}), name
            game.reset()


def test_the_view_follows_a_whole_game_to_its_win():
    level = course_level("meadow")
    game, inputs = playable(level), plan_route(level, Physics()).inputs
    for start in range(0, len(inputs), 6):
        keys = inputs[start]
        held = [name for name, down in zip(("left", "right", "space", "down"), keys, strict=True) if down]
        body, world = game.advance(0.1, held).body, game.frame.panel.world
        assert -1e-6 < world.left < body.x < world.right < level.width * 32 + 1e-6
    assert game.stopped
    assert "You won" in game.caption


def test_a_pit_ends_a_game_on_a_level_without_marks():
    game = playable(parse_level("......\n#....#"))
    game.advance(3, ["right"])
    assert "You fell into a pit" in game.caption
