from random import Random

from lessons_lib import search
from lessons_lib.exercises.sampling import random_level
from lessons_lib.figures.astar import TINY
from tests.notebooks.lesson import caption
from tests.notebooks.standard import LessonTests

PRIORITIES = search.breadth_first, search.dijkstra, search.greedy, search.a_star


class TestAStar(LessonTests):
    stem = "11_astar"
    mistakes = {
        "next_to_expand": [
            (" + manhattan(cell, goal)", "", "Dijkstra's choice"),
            ("open_cells[cell] + ", "", "smallest h"),
            ("manhattan(", "math.dist(", "not the straight line"),
        ],
        "cheapest_cost": [
            ("g < cost_so_far.get(cell, math.inf)", "cell not in cost_so_far", "Who tells the heap"),
            ("    return None", "    return math.inf", "Return None"),
        ],
        "cells_in_range": [
            ("g <= budget", "g < budget", "exactly the budget"),
            ("so_far + cost", "so_far + 1", "not the moves"),
        ],
    }

    def test_the_loop_takes_the_same_steps_as_the_library(self, lesson):
        random = Random(0)
        for level in [random_level(random, 9, 6) for _ in range(100)]:
            for theirs, ours in zip(lesson["methods"].values(), PRIORITIES, strict=True):
                steps = lesson["search"](level, level.start, level.goal, theirs)
                taken = [(current, tuple(opened), tuple(path or ())) for current, opened, path in steps]
                assert taken == list(search.grid_steps(level, level.start, level.goal, ours))

    def test_the_figures_bear_out_the_prose(self, lesson):
        flood, four, _, expansion = lesson.figures
        assert "costing 30" in caption(flood, "A swamp")
        assert "a path that costs 18" in caption(flood, "A swamp")
        assert "no path" in caption(flood, "No way in")
        assert "0 moves costing 0" in caption(expansion, goal=expansion.defaults["start"])
        assert "Dijkstra 18, Greedy 30, A* 18" in caption(four)
        assert "Breadth-first 123, Dijkstra 123, Greedy 15" in caption(four, "Open ground")
        assert "Greedy 26, A* 20" in caption(four, "A trap")
        hasty = lesson.edited("cost, manhattan(cell, goal)", "cost, 5 * manhattan(cell, goal)")
        assert "a path that costs 18" in caption(hasty, "A swamp")

    def test_the_trace_is_what_the_search_does(self, lesson):
        for number, step in enumerate(search.grid_steps(TINY, TINY.start, TINY.goal), 1):
            row = next(line for line in lesson.prose.splitlines() if line.startswith(f"| {number} | "))
            assert row.startswith(f"| {number} | {step.current.node}")
            assert all(f"{entry.g:g} + {entry.h:g} = {entry.g + entry.h:g}" in row for entry in step.opened)
