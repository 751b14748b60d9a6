import pytest

from lessons_lib.collision import Box, boxes_overlap, circle_overlaps
from lessons_lib.explorer.explaining import UnusableAnswer
from lessons_lib.figures.minkowski import grown_box
from tests.notebooks.lesson import caption
from tests.notebooks.scenes import shots
from tests.notebooks.standard import LessonTests


class TestMinkowski(LessonTests):
    stem = "03_minkowski"
    mistakes = {
        "grow_for_corner": [
            ("height, right, bottom", "height, right + width, bottom + height", "no growth is needed"),
            ("top - height", "top - width", "the height the top"),
        ],
        "fits_between": [
            (", 0)", ")", "count it as 0"),
            (">= 2 * radius", ">= radius", "two radii"),
            ("math.hypot(across, down)", "max(across, down)", "What shape are those corners"),
        ],
        "grow_by_diamond": [
            ("above_and_below + on_each_side", "above_and_below", "two of the eight"),
            ("reach, right + reach", "5, right + 5", "the box's own sides"),
        ],
    }

    def test_the_cells_match_the_library(self, lesson):
        for center, _, radius, brick in shots():
            grown, mover = lesson["grow"](brick, 4 * radius, radius), Box.around(center, 4 * radius, radius)
            assert grown == brick.grown(2 * radius, radius / 2)
            assert lesson["in_box"](center, grown) == boxes_overlap(mover, brick)
            assert lesson["in_rounded"](center, brick, radius) == circle_overlaps(center, radius, brick)

    def test_the_figures_bear_out_the_prose(self, lesson):
        roll, hand_over, _, grown, pieces, difference = lesson.figures
        assert "square corners" in caption(roll, "A box instead")
        assert "3 px clear" in caption(hand_over, "Only a point left")
        assert "which is right" in caption(hand_over, "Shortcut at a face")
        assert "says overlap, which is WRONG" in caption(hand_over, "Shortcut at a corner")
        assert "(−6, −4, 46, 24)" in caption(grown)
        assert all("0 mistakes" in caption(pieces, radius=radius) for radius in range(1, 16))
        assert "(0, −9): the push-out" in caption(difference)

    def test_the_suggested_edits_do_what_the_prose_says(self, lesson):
        doubled = lesson.edited("width / 2, height / 2", "width, height")
        assert "is inside the box (−12, −8, 52, 28). That box is WRONG" in caption(doubled)
        last = "min(distances) < radius"
        for edit in "False", "in_box(point, brick.grown(radius, radius))":
            assert "WRONG" in caption(lesson.edited(last, edit))

    def test_a_wrong_box_is_called_wrong_wherever_the_player_is(self, lesson):
        far_side = lesson.edited("right + across", "right")
        assert "WRONG: it should be (−6, −4, 46, 24)" in caption(far_side)
        assert "which is right" in caption(grown_box(lesson.solution("grow_for_corner"), "top left corner"))
        assert "should be (−12, −8, 40, 20)" in caption(grown_box(lesson["grow"], "top left corner"))

    @pytest.mark.parametrize("line", ["Box(left", "min(distances)"])
    def test_a_forgotten_return_is_explained(self, lesson, line):
        with pytest.raises(UnusableAnswer, match="returned nothing"):
            lesson.edited(f"return {line}", line)
