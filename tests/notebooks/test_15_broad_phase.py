import re
from itertools import combinations, product
from random import Random

import pytest

from lessons_lib.collision import Box, Quadtree, UniformGrid
from lessons_lib.exercises.catalogue import course_exercises
from lessons_lib.exercises.grading import grade
from lessons_lib.figures.broad_phase import WORLD, crowd, walking
from tests.notebooks.lesson import caption
from tests.notebooks.standard import LessonTests


def numbers(text):
    return [int(word.replace(",", "")) for word in re.findall(r"\d+(?:,\d\d\d)*", text)]


class TestBroadPhase(LessonTests):
    stem = "15_broad_phase"
    mistakes = {
        "pairs_to_test": [
            ("combinations(members, 2)", "zip(members, members[1:])", "not only with the next"),
            ("combinations(members, 2)", "(i, j) for i in members for j in members", "smaller index"),
        ],
        "leaf_depth": [
            (
                "len(points) > capacity and len(set(points)) > 1",
                "len(set(points)) > capacity",
                "still counts",
            ),
            ("len(points) > capacity", "len(points) >= capacity", "more than its capacity"),
            ("len(set(points)) > 1", "depth < 8", "No split can separate"),
            ("> 1:", "> 1 and depth < 8:", "no depth limit"),
        ],
        "cells_on_ray": [
            ("math.floor(x / size), math.floor(y", "int(x / size), int(y", "rounds toward zero"),
            ("sorted(set(times))", "sorted(times)", "at the same time"),
            ("return cells", "return sorted(cells)", "in the order"),
        ],
    }
    equivalent = {
        "cells_on_ray": {
            f"{line} -> {line.replace(f'{name} / ', f'{name} // ')}": "It is rounded down either way."
            for line, names in [
                ("cells.append((math.floor(x / size), math.floor(y / size)))", ["x", "y"]),
                (
                    "first, last = (math.floor(low / size), math.floor(high / size))",
                    ["low", "high"],
                ),
            ]
            for name in names
        }
    }

    def test_the_cells_match_the_library(self, lesson):
        boxes = [box.moved((-100, -100)) for box in crowd(200, 50)]
        grid, theirs = UniformGrid(boxes, 16), lesson["build_grid"](boxes, 16)
        for box in boxes:
            assert lesson["candidates"](theirs, box.grown(5), 16) == grid.near(box.grown(5))

        points = [box.center for box in crowd(200, 50)] + [(0, 0), (256 - 1e-9, 256 - 1e-9)]
        tree = Quadtree([Box(*point, *point) for point in points], capacity=4, max_depth=8)
        leaves = [(depth, inside) for _, inside, depth in lesson["split"](WORLD, points, 4) if inside]
        assert sorted(leaves) == sorted((it.depth, [points[n] for n in it.members]) for it in tree.leaves())

    def test_the_trace_by_hand(self, lesson):
        boxes, query = [Box(10, 10, 16, 16), Box(60, 40, 66, 46), Box(88, 50, 94, 56)], Box(65, 36, 75, 44)
        assert lesson["build_grid"](boxes, 32) == {(0, 0): [0], (1, 1): [1], (2, 1): [1, 2]}
        assert lesson["cells_touched"](query, 32) == [(2, 1)]
        assert UniformGrid(boxes, 32).query(query) == [1]

    def test_the_figures_bear_out_the_prose(self, lesson):
        three, grid, walk, tree, growth = lesson.figures[:5]
        overlaps, brute, by_grid, by_tree = numbers(caption(three, tree=True))
        assert brute == 300 and 0 < overlaps <= min(by_grid, by_tree) <= max(by_grid, by_tree) < 20
        _, _, by_grid, by_tree = numbers(caption(three, "A huddle"))
        assert by_grid > 250 and by_tree < 60
        tiny, huge = (numbers(caption(grid, name)) for name in ("Tiny cells", "Huge cells"))
        assert tiny[0] > 10 * huge[0] and huge[1] > 10 * tiny[1]
        assert numbers(caption(walk))[::2] == [49, 13]
        assert numbers(caption(walk, "Twice as far"))[::2] == [169, 25]
        assert numbers(caption(walk, "Level"))[::2] == [14, 14]
        assert "depth 8. The fullest holds 5" in caption(tree, "Five on one spot")
        assert "depth 30" in caption(lesson.edited("depth == 8", "depth == 30"), "Five on one spot")
        _, brute, by_grid, by_tree = numbers(caption(growth))
        assert brute == 499_500 and max(by_grid, by_tree) < 10_000
        _, _, by_grid, by_tree = numbers(caption(growth, "All in a huddle"))
        assert by_grid > brute / 4 > by_tree
        assert lesson.printed.count("agrees: True") == 2
        assert 45 < lesson["leaf_depth"]((21, 43), [(21, 43)] * 5, 4) < 60

    @pytest.mark.parametrize(("steps", "diagnosis"), [(1000, "only touches"), (99, "Small steps")])
    def test_walking_in_small_steps_is_told_why_it_fails(self, steps, diagnosis):
        def sampled(start, end, size):
            points = (start + (end - start) * (n / steps) for n in range(steps + 1))
            return list(dict.fromkeys((x // size, y // size) for x, y in points))

        assert diagnosis in grade(sampled, course_exercises()["cells_on_ray"]).message

    def test_a_grid_that_loses_hits_is_told_so(self, lesson):
        assert "WRONG" in caption(lesson.edited("grid.get(cell, [])", "[]"))

    @pytest.mark.parametrize(
        ("old", "new", "words"),
        [
            ("right + 1", "right", "WRONG"),
            ("right + 1", "right + 2", "the lesson's grid finds"),
            ("len(points) <= capacity", "len(points) < capacity", "WRONG: it splits a square"),
            ("depth + 1", "depth + 2", "WRONG: a leaf at depth"),
            ("depth == 8", "depth == 2", "over the capacity of 4"),
        ],
    )
    def test_changed_code_is_described_truly(self, lesson, old, new, words):
        assert words in caption(lesson.edited(old, new))

    def test_right_code_is_never_faulted(self, lesson):
        walk = walking(lesson.solution("cells_on_ray"))
        for figure in lesson.figures[1], lesson.figures[3], walk, lesson.edited("depth == 8", "depth == 30"):
            for preset in None, *figure.presets:
                assert not re.search("WRONG|the lesson's", caption(figure, preset))
        for end in product((0, 16, 27, 32), repeat=2):
            assert "WRONG" not in caption(walk, start=(16, 16), end=end)

    def test_a_wrong_walk_is_told_so(self, lesson):
        for new in "return cells[1:]", "return cells[::-1]", "return [*cells, (0, 9)]":
            assert "WRONG" in caption(walking(lesson.solution("cells_on_ray", "return cells", new)))

    def test_the_grid_is_more_work_for_one_query_only(self, lesson):
        rows = [numbers(line) for line in lesson.printed.split("force   grid\n")[1].splitlines()[:4]]
        assert [grid < brute for _, brute, grid in rows] == [False, True, True, True]

    def test_a_spatial_hash_offers_at_least_what_the_grid_does(self, lesson):
        (*_, one, _), (*_, usual, by_grid), (*_, many, _) = (
            numbers(caption(lesson.figures[5], buckets=buckets)) for buckets in (1, 16, 100)
        )
        assert one == 120 > usual > many == by_grid
        assert "WRONG" in caption(lesson.edited(" % buckets", ""))

    def test_sweep_and_prune_offers_the_pairs_whose_shadows_overlap(self, lesson):
        boxes, figure = crowd(100, 50), lesson.figures[6]
        pairs = combinations(enumerate(boxes), 2)
        right = [(i, j) for (i, a), (j, b) in pairs if a.left < b.right and b.left < a.right]
        assert sorted(tuple(sorted(pair)) for pair in lesson["sweep_and_prune"](boxes)) == right
        assert "66 of the 66" in caption(figure, "A tower")
        assert "WRONG" in caption(lesson.edited("active.append(i)", "pass"))

    def test_each_swap_is_a_pair_that_was_out_of_order(self, lesson):
        lefts, order, figure = Random(0).sample(range(99), 40), list(range(40)), lesson.figures[7]
        assert lesson["insertion_sort"](order, lefts) == sum(a > b for a, b in combinations(lefts, 2))
        assert [lefts[n] for n in order] == sorted(lefts)
        usual, fast = (numbers(caption(figure, speed=speed))[1] for speed in (4, 40))
        assert 0 < usual < fast and numbers(caption(figure, "From nothing"))[1] > 10 * usual
        assert "WRONG" in caption(lesson.edited("i > 0", "i > 1"), "From nothing")

    def test_the_hierarchy_finds_what_the_grid_does(self, lesson):
        figure = lesson.figures[8]
        for huddled, center in product((0, 90), product(range(0, 256, 40), repeat=2)):
            _, depth, _, found = numbers(caption(figure, huddled=huddled, center=center))
            assert depth == 6 and "WRONG" not in figure.caption
            assert found == len(UniformGrid(crowd(64, huddled)).query(Box.around(center, 24, 24)))
        strips = lesson.edited("box.center[axis]", "box.center[0]")
        assert numbers(caption(figure))[2] < numbers(caption(strips))[2]
        assert "WRONG" in caption(lesson.edited("max(rights)", "min(rights)"))

    def test_layers_keep_only_the_pairs_that_matter(self, lesson):
        meeting = [pair for pair in product((1, 2, 4, 8), repeat=2) if lesson["should_test"](*pair)]
        assert meeting == [(1, 2), (1, 8), (2, 1), (2, 4), (4, 2), (8, 1)]
        offered, kept = numbers(caption(lesson.figures[9]))
        assert (
            kept < numbers(caption(lesson.edited("PLAYER | BULLET", "PLAYER | BULLET | ENEMY")))[1] < offered
        )
