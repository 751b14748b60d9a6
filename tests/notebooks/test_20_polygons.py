import math
from random import Random

import pytest
import shapely
from pytest import approx

from lessons_lib import Polygon, push_apart, sweep_polygon
from lessons_lib.collision import Vec
from lessons_lib.figures.polygons import RAMP, is_shortest_push
from lessons_lib.figures.shared.sampling import random_aim, random_shape
from tests.notebooks.lesson import caption
from tests.notebooks.standard import LessonTests


class TestPolygons(LessonTests):
    stem = "20_polygons"
    mistakes = {
        "point_in_shape": [
            ("normals(shape)", "[Vec(1, 0), Vec(0, 1)]", "only the x and y axes"),
            ("< 1e-9", "< -1e-9", "exactly on the outline"),
        ],
        "how_deep": [
            (".unit()", "", "only if the axis is 1 long"),
            ("a_high - b_low, b_high - a_low", "min(a_high, b_high) - max(a_low, b_low)", "shadows share"),
        ],
        "push_ball": [
            (" + [(center - nearest).unit()]", "", "One more axis"),
            ("nearest = min", "nearest = max", "the farthest corner"),
            ("axis * -back, axis * forward", "axis * back, axis * -forward", "further in"),
        ],
    }

    equivalent = {
        name: {f"if {room} < 1e-09: -> if {room} <= 1e-09:": "either is an allowance for rounding"}
        for name, room in [
            ("point_in_shape", "min(reading - low, high - reading)"),
            ("push_ball", "min(back, forward)"),
        ]
    }

    def test_the_cells_match_the_library(self, lesson):
        random, hits = Random(0), 0
        for _ in range(300):
            a, b = random_shape(random), random_shape(random)
            a = [corner + (0.013, 0.007) for corner in a]  # off the lattice, where rounding decides a touch
            push, motion = lesson["push_apart"](a, b), random_aim(random, a[0], b[0])
            assert (push is None) == (push_apart(Polygon(a), Polygon(b)) is None)
            assert is_shortest_push(push, Polygon(a), Polygon(b))
            if push is None:
                hit = sweep_polygon(Polygon(a), motion, Polygon(b))
                assert lesson["sweep"](a, motion, b) == (hit and approx(hit.t))
                hits += bool(hit)
        assert hits > 50

    def test_the_first_figure_bears_out_the_prose(self, lesson):
        figure = lesson.figures[0]
        assert all("shadows overlap" in caption(figure, preset) for preset in (None, "Along x", "Along y"))
        assert "have a gap" in caption(figure, "Along y", angle=50)
        assert all("overlap" in caption(figure, "Overlapping", angle=angle) for angle in range(0, 180, 10))

    def test_the_trace_by_hand(self, lesson):
        figure, axis = lesson.figures[1], Vec(0.6, 0.8)
        assert "which is right" in caption(figure, "Shortcut at a side")
        assert "says overlap, which is WRONG" in caption(figure, "Shortcut at the slope")
        assert "Axis 3 has a gap of 4 px" in caption(figure, "Just apart")
        assert "these 3 axes" in caption(figure) and "3 px, on axis 3: (−1.8, −2.4)" in caption(figure)
        assert [corner.dot(axis) for corner in RAMP] == approx([32, 32, 44])
        assert lesson["normals"](RAMP)[1] == axis

    def test_a_dent_is_named_and_fools_the_test(self, lesson):
        figure = lesson.figures[2]
        assert "dent at the corner (4, 8). Your code finds a push" in caption(figure, "A dent")
        assert "dent at the corner (4, −13)" not in caption(figure, corner=(4, -13))  # a straight side
        assert "dent at the corner (4, −12)" in caption(figure, corner=(4, -12))
        rock = shapely.Polygon([(-20, -14), (4, 8), (28, -12), (22, 18), (-12, 20)])
        assert rock.distance(shapely.Point(4, -9)) > math.hypot(6, 3.6)

    def test_the_sweep_and_the_wall_bear_out_the_prose(self, lesson):
        *_, slabs, wall = lesson.figures
        assert "a hit at t = 0.321. Axis 7 is the last" in caption(slabs)
        assert "a miss" in caption(slabs, "Past the corner") and "a miss" in caption(slabs, "Falls short")
        assert "its flat side" in caption(wall) and "on an end" in caption(wall, "On the end")
        assert "which is right" in caption(wall, shortcut=True)
        assert "a miss. The shortcut finds a hit" in caption(wall, "Past the end")
        assert "two different ends" in caption(wall, one=(40, -18))

    def test_right_code_is_never_called_wrong(self, lesson):
        random, (_, _, pushed, slabs, _) = Random(1), lesson.figures
        for _ in range(40):
            one, other = (Vec(random.randint(-30, 30), random.randint(-24, 24)) for _ in range(2))
            tilt = random.choice([0, 90, 25])
            assert "WRONG" not in caption(pushed, center=one, tilt=tilt)
            assert "WRONG" not in caption(slabs, start=one, end=other, tilt=tilt)
        assert "WRONG" not in caption(slabs, start=(-40, 23), end=(40, 23), tilt=0)  # an exact graze

    @pytest.mark.parametrize(
        ("old", "new", "preset"),
        [
            ("axis * -back", "axis * back", "Deep inside"),
            ("return min(pushes", "return max(pushes", None),
            ("enter >= leave or ", "", "Past the corner"),
            ("enter > 1 or ", "", "Falls short"),
            ("return max(enter, 0)", "return leave", None),
        ],
    )
    def test_wrong_code_is_called_wrong(self, lesson, old, new, preset):
        assert "WRONG" in caption(lesson.edited(old, new), preset)

    def test_more_axes_never_beat_the_normals(self, lesson):
        assert lesson.printed.count("Pushes: 0 shorter") == 3
        assert "200 axes: 60 overlap. Pushes: 0 shorter, up to 0.2 px longer" in lesson.printed
