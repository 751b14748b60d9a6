import math
from random import Random

import pytest
from pytest import approx

from lessons_lib import Box, Polygon, distance_between, time_of_impact
from lessons_lib.collision import Vec
from lessons_lib.collision.gjk import gjk
from lessons_lib.explorer.explaining import UnusableAnswer
from lessons_lib.figures.gjk import BAR, ROCK, SHIP
from lessons_lib.figures.shared.sampling import random_aim, random_shape
from tests.notebooks.lesson import caption
from tests.notebooks.standard import LessonTests

POST = Polygon(Box(-6, 28, 6, 40).corners)
START = "best, best_reading = (shape[0], -math.inf)"


class TestGJK(LessonTests):
    stem = "21_gjk"
    mistakes = {
        "ball_gap": [
            (" - radius", "", "from the ball's center"),
            (
                "max(distance([center], shape) - radius, 0)",
                "distance([center], shape) - radius",
                "never less",
            ),
            ("distance([center], shape)", "min((center - it).length for it in shape)", "nearest corner"),
        ],
        "farthest_difference": [
            ("-direction", "direction", "the same direction"),
            ("-math.inf", "0", "no reading is above 0"),
        ],
        "closest_pass": [
            (
                "distance(a + [corner + motion for corner in a], b)",
                "min(distance(a, b), distance([corner + motion for corner in a], b))",
                "only at the start and the end",
            ),
            ("corner + motion", "corner - motion", "move a backward"),
        ],
    }
    equivalent = {
        "farthest_difference": {
            f"{START} -> {START.replace('0', index)}": "the first corner replaces it at once"
            for index in ("-1", "1")
        }
        | {"if corner.dot(way) > best_reading: -> if corner.dot(way) >= best_reading:": "any tie will do"}
    }

    def test_gjk_matches_the_library(self, lesson):
        random = Random(0)
        for _ in range(500):
            a, b = random_shape(random), random_shape(random)
            assert lesson["distance"](a, b) == approx(distance_between(Polygon(a), Polygon(b)), abs=1e-6)
        assert lesson["distance"](ROCK, ROCK) == 0

    def test_advance_matches_the_library(self, lesson):
        random, hits = Random(0), 0
        for _ in range(60):
            a, b = Polygon(random_shape(random, 40)), Polygon(random_shape(random, 10))
            motion, turn = random_aim(random, a.center, b.center), random.uniform(-360, 360)
            *_, last = lesson["advance"](a, motion, turn, b)
            truth = time_of_impact(a, motion, turn, b)
            assert last > 1 if truth is None else truth - 0.005 < last <= truth + 1e-9
            hits += bool(truth)
        assert 20 < hits < 55

    def test_the_trace_by_hand(self, lesson):
        table = [([(30, 30)], (30, 30)), ([(30, 30), (30, -15)], (30, 0)), ([(30, -15), (0, 25)], (12, 9))]
        for found in lesson["gjk"](SHIP, ROCK), gjk(SHIP, ROCK, 1e-9):
            assert [(list(simplex), approx(nearest)) for simplex, nearest in found] == table
        assert "= (30, −15)" in caption(lesson.figures[1], "Round 1")
        assert "= (0, 25)" in caption(lesson.figures[1], "Round 2")
        assert "nearest point is (30, 0)" in caption(lesson.figures[1], "Round 1")
        assert "nearest point is (12, 9)" in caption(lesson.figures[1], "Round 2")
        assert "(30, 0), at 30 px" in caption(lesson.figures[2], step=1)

    def test_the_figures_bear_out_the_prose(self, lesson):
        difference, supports, rounds, bar, steps = lesson.figures
        assert "holds the origin" in caption(difference, "Overlapping")
        assert "15 px, which is right" in caption(difference, "Corner to edge")
        assert "too small" in caption(difference, "Corner to corner")
        assert len({caption(supports, angle=angle).split("=")[1] for angle in range(0, 360, 5)}) == 7
        assert "It surrounds the origin" in caption(rounds, "Overlapping")
        assert "WRONG" not in caption(rounds, "Corner to corner")
        assert "finds a miss. Really it is a hit at t = 0.411" in caption(bar)
        assert "That is right" in caption(bar, "No turn")
        assert "After 8 steps, your code finds a hit at t = 0.411" in caption(steps)
        assert "After 23 steps, your code finds a miss" in caption(steps, "A near miss")
        assert "finds a miss." in caption(steps, turn=0)

    def test_the_first_safe_step(self, lesson):
        assert (distance_between(BAR, POST), round(math.hypot(40, 2) * math.pi)) == (26, 126)
        assert list(lesson["advance"](BAR, Vec(0, 0), 180, POST))[1] == approx(0.21, abs=0.005)
        assert distance_between(BAR.turned(90), POST) == 0

    def test_only_the_library_lets_a_touching_bar_leave(self, lesson):
        post = POST.moved((-30, -26))
        assert list(lesson["advance"](BAR, Vec(0, 0), 90, post)) == [0]
        assert time_of_impact(BAR, (0, 0), 90, post) is None

    @pytest.mark.parametrize(
        ("old", "new", "preset", "said"),
        [
            ("abs(math.radians(turn))", "math.radians(turn)", "Thrown", "a miss. That is WRONG: it stepped"),
            ("gap < 0.01", "gap < 5", None, "WRONG: the bar is still"),
            ("t += gap / top_speed", "t += gap / top_speed / 1000", None, "has only reached"),
            ("gain < 1e-6", "gain < 100", None, "WRONG: it ends on 42.43 px, not 15 px"),
            ("gain < 1e-6: return", "gain < 1e-6: continue", None, "has not stopped"),
        ],
    )
    def test_wrong_code_is_told_what_it_did(self, lesson, old, new, preset, said):
        assert said in caption(lesson.edited(old, new), preset)

    def test_a_forgotten_yield_is_explained(self, lesson):
        with pytest.raises(UnusableAnswer, match="by `yield`"):
            lesson.edited("yield t", "return t")

    def test_gjk_agrees_with_brute_force_in_a_few_rounds(self, lesson):
        assert lesson.printed.count("20 of 20 agree") == 3
        assert "3.0 rounds, against 32 tries" in lesson.printed
        assert "5.5 rounds, against 2592 tries" in lesson.printed
