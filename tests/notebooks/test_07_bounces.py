import pytest

from lessons_lib.collision import Vec, reflect
from lessons_lib.collision.bounces import advance_ball, rebound
from lessons_lib.explorer.explaining import UnusableAnswer
from lessons_lib.figures.bounces import ROOM, one_frame, two_at_once
from tests.notebooks.lesson import caption
from tests.notebooks.scenes import shots
from tests.notebooks.standard import LessonTests

FOLD = "x = 2 * high - x if x > high else 2 * low - x"
FIRST = "first = min(times.values(), default=0)"
TIES = "return [index for index, t in times.items() if t <= first + 1e-09]"
STRUCK = "struck = [i for i in hits if hits[i].t <= t + 1e-09]"


class TestBounces(LessonTests):
    stem = "07_bounces"
    mistakes = {
        "between_walls": [
            ("while not", "if not", "One bounce is not enough"),
            ("2 * high - x if", "high if", "the wall itself"),
        ],
        "bricks_struck": [
            ("first + 1e-9]", "1]", "Only the earliest"),
            ("1e-9]", "1e-9][:1]", "both are struck"),
        ],
        "smash": [
            ("left * (1 - t)", "left", "Only half"),
            (" and points[i] > 0", "", "nothing there"),
            ("for i in struck:", "for i in struck[:1]:", "each loses"),
            ("left * (1 - t)", "left - t", "share of the time left"),
            ("return points", "return [n for n in points if n]", "as a 0"),
        ],
    }
    equivalent = {
        "between_walls": {
            f"{FOLD} -> {FOLD.replace('> high', test)}": "It is only reached with x outside the walls."
            for test in ("> low", ">= high")
        },
        "bricks_struck": {
            f"{FIRST} -> {FIRST.replace('=0', '=1')}": "With no hits, `first` is never read.",
            f"{FIRST} -> {FIRST.replace('=0', '=-1')}": "With no hits, `first` is never read.",
            f"{TIES} -> {TIES.replace('<=', '<')}": "Only rounding decides at the edge of the tolerance.",
        },
        "smash": {
            "for _ in range(100): -> for _ in range(99):": "The task leaves a high cap to the learner.",
            "for _ in range(100): -> for _ in range(101):": "The task leaves a high cap to the learner.",
            f"{STRUCK} -> {STRUCK.replace('<=', '<')}": "Only rounding decides at the edge of the tolerance.",
        },
    }

    def test_the_cells_match_the_library(self, lesson):
        for start, motion, _, box in shots(300, jitter=0.4):
            velocity = (motion + start) * 3
            time, end = lesson["fly"](Vec(65, 25), velocity, 5, ROOM)[-1]
            assert (time, *end) == pytest.approx((1, *advance_ball((65, 25), velocity, 5, ROOM, 1).center))
            normals = [(corner - start).unit() for corner in box.corners[:2]]
            assert tuple(lesson["bounce"](velocity, normals)) == pytest.approx(
                tuple(rebound(velocity, normals))
            )

    def test_the_figures_bear_out_the_prose(self, lesson):
        frame, _, seam, corridor, paddle = lesson.figures
        legs = (
            "right wall, at (95, 13) and t = 0.3",
            "ceiling, at (75, 5) and t = 0.5",
            "(35, 21) and t = 0.9",
        )
        for step, words in enumerate([*legs, "ends at (45, 25)"], 1):
            assert words in caption(frame, step=step)
        assert "outside the room" in caption(frame, "The shortcut")
        assert "WRONG. Your bounce gives (30, 40)." in caption(seam)
        assert "one brick" in caption(seam, "Beside the seam")
        assert caption(seam, "Into the corner").count("(50, 25)") == 2
        assert "20 contacts, and ends at (20, 0)" in caption(corridor)
        assert caption(corridor, "The nudge").startswith(caption(corridor))
        assert "CAPPED after 50 contacts, at x = 0.5" in caption(corridor, "The trap")
        assert "CAPPED after 8" in caption(corridor, "A cap of 8")
        assert "CAPPED after 100" in caption(corridor, "No room", cap=100)
        assert all(part in caption(paddle) for part in ("t = 0.25", "(1, 0)", "(40, 0)"))
        assert "They meet" in caption(paddle, "A catch")
        assert "do not meet" in caption(paddle, "A catch", slide=0)
        assert lesson["faults"] == lesson["disputes"] == 0

    def test_the_suggested_edits(self, lesson):
        assert "100 bounces, the ball is stopped" in caption(lesson.edited("velocity * left", "velocity"))
        unsorted = lesson.edited("min(hits, key=lambda hit: hit.t)", "hits[0]")
        assert "86.05). This flight is WRONG: the ball is outside the room" in caption(unsorted, "Very fast")
        assert "8 bounces, the ball is stopped" in caption(lesson.edited("cap=100", "cap=8"), "Very fast")

    def test_the_cross_product_is_as_the_prose_gives_it(self):
        assert Vec(2, 3).cross(Vec(5, 7)) == 2 * 7 - 3 * 5

    def test_a_flight_is_held_to_the_truth_at_every_stop(self, lesson):
        yours = lesson.figures[1]
        assert not [name for name in (None, *yours.presets) if "WRONG" in caption(yours, name)]
        assert "WRONG" not in caption(yours, start=(75, 25), aim=(85, 15))  # two walls at once
        for edit in "stops.append((0, center))", "pass":
            assert "on the way is WRONG" in caption(lesson.edited("stops.append((now, center))", edit))
        assert "flight is WRONG" in caption(lesson.edited("velocity * left", "velocity"), step=1)

    @pytest.mark.parametrize(("figure", "answer"), [(one_frame, None), (one_frame, []), (two_at_once, None)])
    def test_an_unusable_answer_is_explained(self, figure, answer):
        with pytest.raises(UnusableAnswer, match="It returned"):
            figure(lambda *_: answer)

    def test_the_paddle_rule_is_wrong_for_two_balls(self):
        moving, still = Vec(100, 0), Vec(0, 0)
        pairs = (moving, still), (still, moving)
        assert [(reflect(ball - paddle, (1, 0)) + paddle).x for ball, paddle in pairs] == [-100, 200]
