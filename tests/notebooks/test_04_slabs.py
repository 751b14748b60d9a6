import math

import pytest

from lessons_lib.collision import Box, boxes_overlap, slab_interval, sweep_box
from lessons_lib.exercises.catalogue import course_exercises
from lessons_lib.exercises.grading import grade
from lessons_lib.explorer.explaining import UnusableAnswer
from lessons_lib.figures.slabs import RAYS
from lessons_lib.figures.slabs.exercises import still_brick_with
from tests.notebooks.lesson import caption
from tests.notebooks.mutants import mutants
from tests.notebooks.scenes import shots
from tests.notebooks.standard import LessonTests
from tests.optional import slow

# The folded solution calls the lesson's cells. Many learners write the whole test out instead.
WRITTEN_OUT = """
def both_moving(a, motion_a, b, motion_b):
    enter, leave = -math.inf, math.inf
    for axis, low, high in (0, b.left - a.right, b.right - a.left), (1, b.top - a.bottom, b.bottom - a.top):
        motion = motion_a[axis] - motion_b[axis]
        if motion == 0:
            if not low < 0 < high:
                return None
            continue
        inverse = 1 / motion
        enter = max(enter, min(low * inverse, high * inverse))
        leave = min(leave, max(low * inverse, high * inverse))
    return enter if enter < leave and 0 < enter <= 1 else None
"""


def graded(source):
    exec(source, names := {"math": math})
    return grade(names["both_moving"], course_exercises()["both_moving"])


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
            ("not low < start < high", "start in (low, high)", "starts above the box"),
        ],
        "both_moving": [
            ("swept_aabb(a, relative, b)", "swept_aabb(a, motion_a, b)", "riding on b"),
            ("motion_a[0] - motion_b[0]", "motion_a[0] + abs(motion_b[0])", "would meet head-on"),
            ("] - motion_b", "] + motion_b", "You added"),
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
        one_axis, two, ray, _, swept = lesson.figures
        assert "x slab only" in caption(two, t=0.3) and "in both slabs" in caption(two, t=0.5)
        assert "never in both at once" in caption(two, "Past the corner")
        assert "−20 / −80" in caption(one_axis, "Backward")
        assert "always" in caption(one_axis, "Still, inside")
        assert "never" in caption(one_axis, "Still, outside")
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

    def test_both_moving_passes_when_it_is_written_out(self):
        assert graded(WRITTEN_OUT).passed

    @pytest.mark.parametrize(
        ("old", "new", "diagnosis"),
        [
            ("not low < 0 < high", "False", "skip an axis"),
            ("low < 0 < high", "low <= 0 <= high", "count touching as a hit"),
            ("enter < leave", "enter <= leave", "count touching as a hit"),
        ],
    )
    def test_the_well_known_bugs_of_a_sweep_are_named(self, old, new, diagnosis):
        assert diagnosis in graded(WRITTEN_OUT.replace(old, new)).message

    @slow
    def test_small_mistakes_in_the_written_out_sweep_are_caught(self):
        passing = [slip for slip, source in mutants(WRITTEN_OUT).items() if graded(source).passed]
        # Boxes that start apart never enter at exactly 0.
        assert [slip for slip in passing if "0 <= enter" not in slip] == []

    def test_false_for_a_miss_is_explained(self, lesson):
        figure = lesson.edited("return None", "return False")
        with pytest.raises(UnusableAnswer, match="(?s)returned False.*Look at first_hit"):
            caption(figure, "Past the corner")
        with pytest.raises(UnusableAnswer, match="(?s)returned False.*Look at both_moving"):
            still_brick_with(lesson.solution("both_moving", "swept_aabb(a, relative, b)", "False"))

    def test_a_wrong_slab_is_called_wrong_even_if_the_hit_is_right(self, lesson):
        said = caption(lesson.edited("(high - start) / motion", "(high - start) / motion + 0.1"))
        assert "Your x slab is WRONG: it should be 0.2 to 0.6" in said
        assert "a hit at t = 0.4" in said

    def test_both_moving_is_not_judged_on_boxes_that_start_in_contact(self, lesson):
        figure = still_brick_with(lesson.solution("both_moving", "swept_aabb(a, relative, b)", "None"))
        assert "WRONG" in caption(figure)
        assert "WRONG" not in caption(figure, start=(-5, 20))
