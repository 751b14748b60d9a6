import pytest

from lessons_lib.collision import Box, sweep_circle
from lessons_lib.explorer.explaining import UnusableAnswer
from lessons_lib.figures.corners import GALLERY, gallery, line_and_circle
from lessons_lib.figures.corners.exercises import corner_with
from tests.notebooks.lesson import caption
from tests.notebooks.scenes import shots
from tests.notebooks.standard import LessonTests


class TestCorners(LessonTests):
    stem = "06_corners"
    mistakes = {
        "balls_meet": [
            ("radius_a + radius_b)", "radius_b)", "only b's radius"),
            ("motion, b, radius_a +", "motion, Vec(0, 0), radius_a +", "b's own center"),
        ],
        "corner_bounce": [
            (" / away.length", "", "5 long"),
            ("center - corner", "center", "center minus the corner"),
        ],
        "largest_ball": [
            ("start, start + motion", "[start]", "end to a face"),
            ("max(0, min(along, motion.length))", "along", "Only an `along`"),
        ],
    }

    def test_the_cells_match_the_library(self, lesson):
        for start, motion, radius, brick in shots(jitter=0.5):
            if brick.nearest_point(start) != start:
                hit, found = (
                    sweep_circle(start, motion, radius, brick),
                    lesson["sweep_ball"](start, motion, radius, brick),
                )
                assert (found and (found[0], *found[1])) == (hit and pytest.approx((hit.t, *hit.normal)))

    def test_the_figures_bear_out_the_prose(self, lesson):
        fan, ball, triangle, circle, _ = lesson.figures
        assert "2 by the shortcut" in caption(fan)
        assert "Shortcut: a hit at t = 0.4," in caption(ball, "Skimming past")
        assert "Exact: a miss" in caption(ball, "Skimming past")
        assert "Shortcut: a hit at t = 0.5, new velocity (−10, −10)" in caption(ball, "Dead on")
        assert "Exact: a hit at t = 0.646, new velocity (−10, −10)" in caption(ball, "Dead on")
        assert "(−10, 0). Exact: a hit at t = 0.6, new velocity (−2.8, −9.6)" in caption(
            ball, "A glancing blow"
        )
        assert "6 px of its 12, so t = 0.5" in caption(triangle)
        assert caption(circle, "Falls short").endswith("a miss.")

    def test_about_one_hit_in_twenty_is_false(self, lesson):
        assert 1 - lesson["real"] / lesson["claimed"] == pytest.approx(0.054, abs=0.008)
        assert lesson["disputed"] == 0

    def test_the_gallery_is_as_its_table_says(self, lesson):
        for name in GALLERY:
            said = caption(lesson.figures[-1], name)
            assert "The library agrees" in said
            assert f"| *{name}* | {'miss' if 'a miss' in said else 'hit'} |" in lesson.prose
        careless = lesson.edited("motion.dot(away) < 0", "True")
        assert sum("agrees" not in caption(careless, name) for name in GALLERY) == 3

    def test_the_far_side_of_the_circle_shows_after_a_reset(self, lesson):
        leaving = lesson.edited("along - back", "along + back")
        assert all(part in caption(leaving) for part in ("0.841", "WRONG", "0.413"))

    def test_a_right_answer_is_not_blamed_for_a_start_that_its_task_leaves_out(self):
        def balls_meet(a, radius_a, motion, b, radius_b):
            hit = sweep_circle(a, motion, radius_a + radius_b, Box.around(b, 0, 0))
            return hit and hit.t

        assert "must be outside" in caption(corner_with(balls_meet), start=(-3, 0))

    def test_only_an_exact_tie_is_excused(self):
        figure = line_and_circle(lambda *_: None)
        assert "exact tie" in caption(figure, start=(-13, 0), end=(-6, 0))
        assert "WRONG" in caption(figure, start=(-13, 0), end=(-5, 0))

    @pytest.mark.parametrize("figure", [line_and_circle, gallery])
    def test_false_is_not_taken_for_a_time_or_a_miss(self, figure):
        with pytest.raises(UnusableAnswer, match="It returned False"):
            figure(lambda *_: False)
