import re

import pytest

from lessons_lib.collision import Vec
from lessons_lib.figures.navmesh import STAIRS, trials, zigzag
from lessons_lib.search import NavMesh, path_length
from lessons_lib.search.funnel import funnel_steps, pull_tight
from tests.notebooks.lesson import caption
from tests.notebooks.standard import LessonTests


def length(text):
    return float(re.search(r"([\d.]+) tiles long", text)[1])


class TestNavmesh(LessonTests):
    stem = "16_navmesh"
    mistakes = {
        "point_along": [
            ("distance -= leg", "pass", "leaves 2 for the second"),
            ("t = distance / leg", "t = distance", "half of the way"),
            ("return path[-1]", "return path[0]", "stops at the goal"),
        ],
        "shared_portal": [
            ("left == right and top == bottom", "left == right", "A real portal is flat"),
            ("left == right and top == bottom", "top == bottom", "may also be horizontal"),
        ],
        "merge_tiles": [
            ("tops.pop((left, x, y), y)", "y", "are one region"),
            ('row + "#"', "row", "end of the row"),
            ('tile == "#"', 'tile != "."', "P and G too"),
        ],
    }
    equivalent = {
        "point_along": {
            "if distance < leg: -> if distance <= leg:": (
                "One leg ends where the next starts, and none has length 0."
            )
        },
        "shared_portal": {
            f"if left == right and top == bottom: -> if {slip}:": "The greater case has already returned."
            for slip in ("left == right and top >= bottom", "left >= right and top == bottom")
        },
        "merge_tiles": {"if tile == '#': -> if tile <= '#':": "Every other tile sorts after '#'."},
    }

    def test_the_cells_match_the_library(self, lesson):
        for level, start, goal in trials():
            mesh = NavMesh(level)
            portals = mesh.portals(lesson["find_corridor"](mesh, start, goal))
            assert list(lesson["funnel"](start, portals, goal)) == list(funnel_steps(start, portals, goal))
            ours = path_length(mesh.path(start, goal))
            assert path_length(pull_tight(start, portals, goal)) == pytest.approx(ours)

    def test_the_trace_by_hand(self, lesson):
        apex, edge, funnel = Vec(1, 1), Vec(7, 4), lesson.figures[2]
        mesh = NavMesh(STAIRS)
        right_ends = [right for _, right in mesh.portals(mesh.corridor(apex, Vec(15, 1)))[2:4]]
        assert right_ends == [(10, 6), (12, 3)]
        assert [lesson["turn"](apex, edge, end) for end in right_ends] == [3, -21]
        assert caption(funnel).startswith("Portal 2: the left edge now runs to (7, 4)")
        assert caption(funnel, step=3).endswith("runs to (7, 4), and the right to (10, 6).")
        assert re.fullmatch(r"Portal 4 .* bends at \(7, 4\)\.", caption(funnel, step=4))
        assert "3 bends" in caption(funnel, "Doubling back")

    def test_the_figures_bear_out_the_prose(self, lesson):
        opening, corridors, funnel, gaps, wide = lesson.figures
        assert re.search(r"[1-9]\d* bends?\. Navmesh.* 0 bends.* 1 region", caption(opening, "Open field"))
        assert caption(corridors).count("8.83") == 2
        assert "search: a path 8.83 long. By centers: a path 12.32" in caption(corridors, "A wide hall")
        looks = [caption(funnel, goal=(7.5, 0.5), step=step) for step in range(1, 20)]
        assert "bends at (10, 4)" in " ".join(looks)
        assert not re.search("WRONG|differ", " ".join([*looks, caption(funnel, "The whole path")]))
        assert "WRONG" in caption(lesson.edited(">= 0", "> 0"), "The whole path")
        found = lesson["gaps"].values()
        assert sum(found) / len(found) < 0.015
        assert f"{max(found):.1%} longer" in caption(gaps)
        assert "0.0% longer" in caption(gaps, rank=30)
        assert length(caption(wide, "Too wide for the doors")) > length(caption(wide, radius=0.5)) + 1

    @pytest.mark.parametrize(
        ("old", "new", "words"),
        [
            ("node[0] in mesh", "node[0] not in mesh", "WRONG: its corridor does not run"),
            ("return [region", "[region", "WRONG: it finds no corridor"),
            ("solution.path]", "solution.path[::2]]", "WRONG: regions 0 and 1 share no portal"),
            ("math.dist(node[1], goal)", "100 * (node[0] == 3)", "another corridor has one of 8.83"),
            ("new_right) <= 0", "new_right) < 0", "steps differ"),
            (">= 0", "> 0", "final path is WRONG"),
        ],
    )
    def test_wrong_code_is_told_so(self, lesson, old, new, words):
        assert words in caption(lesson.edited(old, new))

    def test_a_mesh_is_held_to_the_level(self, lesson):
        assert "WRONG" not in caption(zigzag(lesson.solution("merge_tiles")))
        assert "WRONG" in caption(zigzag(lambda level: [(0, 0, level.width, level.height)]))
