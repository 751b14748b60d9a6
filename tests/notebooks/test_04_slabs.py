import pytest

from lessons_lib.collision import Box, boxes_overlap, slab_interval, sweep_box
from lessons_lib.figures.slabs import RAYS
from tests.notebooks.lesson import caption
from tests.notebooks.scenes import shots
from tests.notebooks.standard import LessonTests


class TestSlabs(LessonTests):
    stem = "04_slabs"
    mistakes = {
        "time_inside": [
            ("leave_y, 1)", "leave_y)", "ends at t = 1"),
            ("enter_y, 0)", "enter_y)", "starts at t = 0"),
            ("max(0, min", "(min", "cannot be negative"),
        ],
        "blocks_view": [
            ("low < start < high", "low <= start <= high", "only touches"),
            ("not low < start < high", "start in (low, high)", "cannot just be skipped"),
        ],
        "both_moving": [
            ("swept_aabb(a, relative, b)", "swept_aabb(a, motion_a, b)", "riding on b"),
            ("motion_a[0] - motion_b[0]", "motion_a[0] + abs(motion_b[0])", "You added"),
        ],
    }

    def test_the_cells_match_the_library(self, lesson):
        for start, motion, size, brick in shots():
            across = start.x, motion.x, brick.left, brick.right
            assert lesson["slab"](*across) == slab_interval(*across)
            mover = Box.around(start, 2 * size, size)
            if not boxes_overlap(mover, brick):  # the library also asks whether it is going deeper
                hit = sweep_box(mover, motion, brick)
                assert lesson["swept_aabb"](mover, motion, brick) == (hit and pytest.approx(hit.t))

    def test_the_figures_bear_out_the_prose(self, lesson):
        ray, one_axis, _, swept = lesson.figures
        assert "0.2 to 0.6. In the y slab: 0.4 to 0.8. That is a hit at t = 0.4" in caption(ray)
        assert "That is a hit at t = 1" in caption(ray, end=(20, 0))
        assert "never in both" in caption(ray, "Past the corner")
        assert "y slab: always" in caption(ray, "Level")
        assert "y slab: never" in caption(ray, "Level, too high")
        assert "20 / 100 = 0.2" in caption(one_axis)
        assert "t = 0.4. The end of the step is clear" in caption(swept)
        assert "a hit" in caption(swept, "Bullet and glass")
        assert "a miss" in caption(swept, "Sliding along the top")
        assert "a miss" in caption(swept, "Leaving")

    @pytest.mark.parametrize(
        ("test", "preset"),
        [("enter >= leave", "Past the corner"), ("enter > 1", "Falls short"), ("leave <= 0", "Behind")],
    )
    def test_each_way_to_miss_has_its_preset(self, lesson, test, preset):
        figure = lesson.edited(f"if {test}:", "if False:")
        assert [name for name in RAYS if "WRONG" in caption(figure, name)] == [preset]
