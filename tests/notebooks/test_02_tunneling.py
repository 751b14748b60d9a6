import numpy as np

from lessons_lib.collision import detect_discrete, detect_substeps
from lessons_lib.figures.tunneling import Shot, simulate_misses
from tests.notebooks.lesson import caption
from tests.notebooks.scenes import shots
from tests.notebooks.standard import LessonTests


class TestTunneling(LessonTests):
    stem = "02_tunneling"
    mistakes = {
        "substeps_needed": [
            ("int(step // zone) + 1", "-(-step // zone)", "exactly as long as the zone"),
            ("int(step // zone) + 1", "step // zone", "Round up"),
            ("2 * radius", "radius", "two radii"),
        ],
        "tunnels": [
            ("while x <= -radius:", "if x <= -radius:", "Keep stepping"),
            ("x >= thickness + radius", "x >= thickness", "a radius wider"),
            ("x >= thickness", "x > thickness", "Touching is not overlapping"),
        ],
        "time_to_wall": [
            ("wall - radius", "wall", "edge gets there first"),
            ("step <= 0", "step == 0", "just bounced"),
        ],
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
        lane, step, lanes, misses, corner = lesson.figures
        assert "40 px. No frame lands" in caption(lane, "Twice as fast")
        assert "60 px. A frame lands" in caption(lane, "Faster still")
        assert "goes through" in caption(lane, "A slow computer")
        assert "(−5, 20). The ball just touches" in caption(step, "First contact")
        caught = ["substeps: caught" in caption(lanes, "Bullet and glass", substeps=n) for n in range(2, 17)]
        assert any(caught) and caught != sorted(caught)
        assert "16 substeps: missed. Continuous: caught on contact" in caption(lanes, "An unlucky phase")
        assert "50% of the simulated phases miss, and the formula says 50%" in caption(misses)
        assert "0 of 1. The sweep finds contact at t = 0.429" in caption(corner)
        assert "overlap: 1 of 2" in caption(corner, substeps=2)
        assert "0 of 5. The sweep finds contact" in caption(corner, "A longer step")
