import pytest

from lessons_lib.collision import reflect, sweep_circle
from lessons_lib.explorer.explaining import UnusableAnswer
from lessons_lib.figures.reflection import dropped_ball
from tests.notebooks.lesson import caption
from tests.notebooks.scenes import shots
from tests.notebooks.standard import LessonTests


class TestReflection(LessonTests):
    stem = "05_reflection"
    mistakes = {
        "slide": [
            ("amount = dot", "amount = 2 * dot", "That is a bounce"),
            ("- amount", "+ amount", "You added"),
        ],
        "face_normal": [
            ("min(", "max(", "only just crossed"),
            ("(0, -1): y", "(0, 1.0000001): y", "the bottom's normal"),
        ],
        "soft_bounce": [
            ("amount >= 0", "False", "You bounce a ball"),
            ("return velocity\n", "return velocity[0], velocity[1] / 2\n", "must not change"),
            (" / length", "", "length 1"),
            ("(1 + bounciness)", "2 * bounciness", "once to stop it"),
        ],
    }
    equivalent = {"soft_bounce": {"if amount >= 0: -> if amount > 0:": "an amount of 0 changes nothing"}}

    def test_the_cells_match_the_library(self, lesson):
        for start, motion, _, brick in shots(jitter=0.5):
            assert lesson["reflect"](motion, start.unit()) == pytest.approx(reflect(motion, start))
            if (hit := sweep_circle(start, motion, 0, brick)) and hit.t > 0:
                assert lesson["face_hit"](start, motion, brick) == hit.normal

    def test_the_figures_bear_out_the_prose(self, lesson):
        mirror, ruler, _, face = lesson.figures
        assert "shortcut agrees" in caption(mirror, shortcut=True)
        assert "shortcut agrees" in caption(mirror, "A wall")
        assert "becomes (−6, −33). The shortcut says (−30, −15)" in caption(mirror, "A slope")
        assert "= −30. It is moving into" in caption(ruler)
        assert "= 0. It is moving along" in caption(ruler, "Sliding")
        assert "= −6." in caption(ruler, "Ten across")
        assert "= −8." in caption(ruler, "Ten down")
        assert "away" in caption(ruler, "Leaving")
        assert "the left. The shallowest depth says the left" in caption(face, "From the side")
        assert "the bottom, which is WRONG" in caption(face, "A deep step")
        assert "WRONG" not in caption(face, "Exactly on the corner")
        assert "reflect agrees on 1000 of 1000" in lesson.printed

    def test_a_softer_bounce_is_described_and_a_wrong_one_is_called_wrong(self, lesson):
        for factor, share in ("1", "0%"), ("1.5", "50%"), ("3", "200%"):
            figure = lesson.edited("2 * amount", f"{factor} * amount")
            for preset in None, "A floor":
                assert f"not the mirror image: {share} of" in caption(figure, preset)
        assert "WRONG" in caption(lesson.edited("- 2 * amount", "+ 2 * amount"))

    def test_a_ball_that_is_leaving_is_mirrored_back_into_the_surface(self, lesson):
        assert "(10, −25) becomes (26.8, −2.6)" in caption(lesson.figures[2], "Already leaving")

    @pytest.mark.parametrize("line", ["vx - 2", "(0, -1) if"])
    def test_a_forgotten_return_is_explained(self, lesson, line):
        with pytest.raises(UnusableAnswer, match="returned nothing"):
            lesson.edited(f"return {line}", line)

    def test_the_dropped_ball_holds_each_bounce_to_the_truth(self, lesson):
        assert "WRONG" not in caption(dropped_ball(lesson.solution("soft_bounce")), slope=0.1)
        assert "WRONG" in caption(dropped_ball(lesson.solution("soft_bounce", " / length", "")), slope=0.1)

    def test_a_perfect_bounce_gains_no_height_and_clay_stays_on_the_floor(self, lesson):
        landings = []

        def recorded(velocity, normal, bounciness):
            landings.append(velocity.y)
            return lesson.solution("soft_bounce")(velocity, normal, bounciness)

        figure = dropped_ball(recorded)
        landings.clear()
        caption(figure, bounciness=1)
        assert len(landings) > 2 and max(landings) == pytest.approx(landings[0])
        assert "(90, 0)" in caption(figure, bounciness=0)
