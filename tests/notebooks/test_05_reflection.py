import pytest

from lessons_lib.collision import reflect, sweep_circle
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
            ("(0, -1): y", "(0, 1.0000001): y", "wrong way"),
        ],
        "soft_bounce": [
            ("amount >= 0", "False", "sent it back in"),
            (" / length", "", "length 1"),
            ("(1 + bounciness)", "2 * bounciness", "once to stop it"),
        ],
    }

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
        assert "the top. The shallowest depth says the bottom, which is WRONG" in caption(face, "A deep step")
        assert "WRONG" not in caption(face, "Exactly on the corner")
        assert "reflect agrees on 1000 of 1000" in lesson.printed
