from itertools import product

import numpy as np
import pytest

from lessons_lib.collision import detect_discrete, detect_substeps
from lessons_lib.explorer.explaining import UnusableAnswer
from lessons_lib.figures.tunneling import Shot, simulate_misses
from lessons_lib.figures.tunneling.exercises import lanes_with
from tests.notebooks.lesson import caption
from tests.notebooks.scenes import shots
from tests.notebooks.standard import LessonTests


class TestTunneling(LessonTests):
    stem = "02_tunneling"
    mistakes = {
        "substeps_needed": [
            ("int(step // zone) + 1", "-(-step // zone)", "exactly as long as the zone"),
            ("int(step // zone) + 1", "step // zone", "rounded down"),
            ("2 * radius", "radius", "two radii"),
        ],
        "tunnels": [
            ("while x <= -radius:", "if x <= -radius:", "Does any frame land"),
            ("return x >=", "return x <", "the opposite"),
            ("x >= thickness + radius", "step < thickness + 2 * radius", "goes from −20 to 40"),
            ("x >= thickness + radius", "x >= thickness", "a radius wider"),
            ("x >= thickness", "x > thickness", "Touching is not overlapping"),
        ],
        "time_to_wall": [
            ("wall - radius", "wall", "edge gets there first"),
            ("step <= 0", "step == 0", "just bounced"),
        ],
    }
    equivalent = {
        "substeps_needed": {
            "return int(step // zone) + 1 -> return int(step / zone) + 1": "int rounds a positive "
            "number down too"
        },
        "time_to_wall": {
            "return t if 0 <= t <= 1 else None -> return t if -1 <= t <= 1 else None": (
                "t is negative only for a ball that starts inside the wall, which the task rules out"
            )
        },
    }

    def test_the_cell_matches_the_library(self, lesson):
        for shot in shots(500):
            for substeps in 1, 2, 7:
                assert lesson["detect_substeps"](*shot, substeps) == detect_substeps(*shot, substeps)

    def test_the_miss_map_is_the_discrete_test(self):
        steps, phases = np.arange(3.3, 100, 7), np.arange(0.013, 1, 0.05)
        by_library = [[Shot(s, p, 20, 5).caught_at(detect_discrete) is None for s in steps] for p in phases]
        assert simulate_misses(steps, phases, 20, 5).tolist() == by_library

    def test_the_figures_bear_out_the_prose(self, lesson):
        lane, phases, step, lanes, misses, corner = lesson.figures
        assert "45 / 60 = 0.75, and the ball is caught" in caption(phases)
        assert ["missed" in caption(phases, phase=n / 20) for n in range(20)] == [True] * 11 + [False] * 9
        assert all("caught" in caption(phases, phase=n / 20, step=25) for n in range(20))
        assert "40 px. No frame lands" in caption(lane, "Twice as fast")
        assert "60 px. A frame lands" in caption(lane, "Faster still")
        assert "goes through" in caption(lane, "A slow computer")
        assert "(−5, 20). The ball just touches" in caption(step, "First contact")
        caught = ["substeps: caught" in caption(lanes, "Bullet and glass", substeps=n) for n in range(2, 17)]
        assert any(caught) and caught != sorted(caught)
        assert "16 substeps: missed. Continuous: caught on contact" in caption(lanes, "An unlucky phase")
        assert caption(misses).count("50%") == 2
        assert "0 of 1. The sweep finds contact at t = 0.429" in caption(corner)
        assert "overlap: 1 of 2" in caption(corner, substeps=2)
        assert "0 of 5. The sweep finds contact" in caption(corner, "A longer step")

    def test_false_for_a_miss_is_explained(self, lesson):
        with pytest.raises(UnusableAnswer, match="returned False.*or None for a miss"):
            lesson.edited("    return None", "    return False")

    def test_a_wrong_lane_is_called_wrong(self, lesson):
        too_soon = lesson.edited("return t", "return t - 1 / substeps")
        assert all(part in caption(too_soon) for part in ("10 px early", "WRONG", "6.7 px late"))
        assert "missed. Your code is WRONG" in caption(lesson.edited("return t", "pass"))
        any_frame = lanes_with(lesson.solution("time_to_wall", "t <= 1", "t"))
        assert "WRONG: it gave t = 1.2" in caption(any_frame)

    def test_right_code_is_never_called_wrong_and_the_sweep_is_never_late(self, lesson):
        for figure in lesson.figures[3], lanes_with(lesson.solution("time_to_wall")):
            for speed, phase, radius in product((300, 1260, 6000), (0, 0.35, 0.95), (0, 7)):
                said = caption(figure, speed=speed, phase=phase, radius=radius, rate=240)
                assert "WRONG" not in said and "Continuous: caught on contact" in said
