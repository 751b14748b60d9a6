import math
from itertools import pairwise, permutations
from random import Random

import pytest

from lessons_lib import search
from lessons_lib.exercises.catalogue import course_exercises
from lessons_lib.exercises.grading import grade
from lessons_lib.figures.astar import TINY, expansion, movement_range, side_by_side, waypoints, your_path
from lessons_lib.figures.astar.graph import PLACES, ROADS
from lessons_lib.figures.shared.sampling import random_level
from tests.notebooks.lesson import caption
from tests.notebooks.patching import patched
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
            ("g < cost_so_far.get(cell, math.inf)", "cell not in cost_so_far", "keeps the first way"),
            ("manhattan(cell, goal)", "(cell[0] - goal[0]) ** 2 + (cell[1] - goal[1]) ** 2", "too high"),
            ("current] + cost", "current] + 1", "fewest moves"),
            ("    return None", "    return math.inf", "Return None"),
        ],
        "cells_in_range": [
            ("g <= budget", "g < budget", "exactly the budget"),
            ("so_far + cost", "so_far + 1", "not the moves"),
        ],
    }
    equivalent = {
        "cheapest_cost": {
            **{
                "frontier, cost_so_far = ([(0, 0, start)], {start: 0}) -> "
                f"frontier, cost_so_far = ([({rank}, start)], {{start: 0}})": (
                    "The first entry is alone in the queue."
                )
                for rank in ("-1, 0", "1, 0", "0, -1", "0, 1")
            },
            "g, h = (cost_so_far[current] + cost, manhattan(cell, goal)) -> "
            "g, h = (cost_so_far[current] + cost, manhattan(cell, start))": (
                "This h is consistent too, once its value at the goal is taken off."
            ),
            "heapq.heappush(frontier, (g + h, h, cell)) -> heapq.heappush(frontier, (g - h, h, cell))": (
                "A negative guess is never too high."
            ),
            "if g < cost_so_far.get(cell, math.inf): -> if g <= cost_so_far.get(cell, math.inf):": (
                "An equal way repeats work, and changes no cost."
            ),
        },
        "cells_in_range": {
            **{
                "frontier, cost_so_far = ([(0, start)], {start: 0}) -> "
                f"frontier, cost_so_far = ([(0, start)], {{start: {cost}}})": (
                    "Coming back to the start costs at least 2."
                )
                for cost in (-1, 1)
            },
            "if g <= budget and g < cost_so_far.get(cell, math.inf): -> "
            "if g <= budget and g <= cost_so_far.get(cell, math.inf):": (
                "An equal way repeats work, and changes no cost."
            ),
        },
    }

    def test_the_loop_takes_the_same_steps_as_the_library(self, lesson):
        random = Random(0)
        for level in [random_level(random, 9, 6) for _ in range(30)]:
            for theirs, ours in zip(lesson["methods"].values(), PRIORITIES, strict=True):
                steps = lesson["search"](level, level.start, level.goal, theirs)
                taken = [(current, tuple(opened), tuple(path or ())) for current, opened, path in steps]
                assert taken == list(search.grid_steps(level, level.start, level.goal, ours))

    def test_the_three_searches_are_as_good_as_the_library_s(self, lesson):
        random = Random(1)
        for level in [random_level(random, 9, 6) for _ in range(100)]:
            trip = level, level.start, level.goal
            best = search.find_path(*trip)
            for name in "dijkstra", "a_star":
                path = lesson[name](*trip)
                assert (path and search.GridPath.through(level, path).cost) == (best and best.cost)
            fewest = search.solve(search.grid_steps(*trip, search.breadth_first))
            assert lesson["breadth_first"](*trip) == (fewest and list(fewest.path))
        assert "dijkstra: cheapest on 50 of 50\na_star: cheapest on 50 of 50" in lesson.printed

    def test_watching_shows_breadth_first_become_dijkstra_and_a_star(self, lesson):
        small, (breadth_first, dijkstra) = lesson["small"], lesson.figures[1:3]
        steps = [it for it in breadth_first.trace if "frontier" in it.changed]
        assert [len(it.values["frontier"]) for it in steps[:6]] == [1, 0, 1, 2, 3, 4]
        dijkstra.reset()
        assert {"frontier", "came_from", "cost_so_far"} <= set(dijkstra.packed()["listing"]["drawn"])
        for name, is_muddy in ("breadth_first", True), ("dijkstra", False):
            assert ("~" in map(small.tile, lesson[name](small, small.start, small.goal))) == is_muddy
        a_star = lesson.edited("(g, cell)", "(g + manhattan(cell, goal), cell)")
        before, after = (
            [it.values["cost_so_far"] for it in figure.trace if "cost_so_far" in it.changed][-1]
            for figure in (dijkstra, a_star)
        )
        assert before[small.goal] == after[small.goal] == 9 and len(after) < len(before)

    def test_the_way_through_the_waypoints_is_the_shortest_of_all(self, lesson):
        figure, random = lesson.figures[5], Random(2)
        ways = [f"A{''.join(via)}G" for stops in range(7) for via in permutations("BCDEFH", stops)]
        ways = [way for way in ways if all(a + b in ROADS or b + a in ROADS for a, b in pairwise(way))]
        for _ in range(20):
            at = {name: (random.randint(0, 170), random.randint(4, 74)) for name in PLACES}
            best = min(sum(math.dist(at[a], at[b]) for a, b in pairwise(way)) for way in ways)
            assert f"costs {best:.0f}." in caption(figure, **at) and "But" not in figure.caption
        assert "A, B, D, G" in caption(figure)
        assert "A, C, E, G" in caption(figure, B=(60, 4)) and "A, C, E, G" in caption(figure, "A closed road")
        assert "WRONG" in waypoints(lambda graph, start, goal: [start, goal]).caption
        assert "WRONG" in waypoints(lambda *_: None).caption

    def test_the_plain_a_star_s_figure(self, lesson):
        figure = lesson.figures[4]
        level, start, goal = (figure.defaults[name] for name in ("level", "start", "goal"))
        assert [level.tile(cell) for cell in lesson["a_star"](level, start, goal)].count("~") == 1
        assert "But" not in caption(figure) and "WRONG" not in caption(figure, "No way in")
        greedy = lesson.edited("(g + h, h, cell)", "(h, h, cell)")
        assert "costs 30" in caption(greedy, "A swamp") and "costs 18" in greedy.caption
        for answer in None, [], [start, goal], lesson["a_star"](level, start, goal)[::-1]:
            assert "WRONG" in your_path(lambda *_, answer=answer: answer).caption

    def test_the_figures_bear_out_the_prose(self, lesson):
        flood, *_, four, theirs = lesson.figures
        assert "costing 30" in caption(flood, "A swamp")
        assert "a path that costs 18" in caption(flood, "A swamp")
        assert "no path" in caption(flood, "No way in")
        assert "0 moves costing 0" in caption(theirs, goal=theirs.defaults["start"])
        assert "Dijkstra 18, Greedy 30, A* 18" in caption(four)
        assert "Breadth-first 123, Dijkstra 123, Greedy 15" in caption(four, "Open ground")
        assert "Greedy 26, A* 20" in caption(four, "A trap")
        hasty = lesson.edited("current.g + cost, manhattan(", "current.g + cost, 5 * manhattan(")
        assert "a path that costs 18" in caption(hasty, "A swamp")
        assert "not the Manhattan distance" in hasty.caption and "WRONG" not in hasty.caption

    def test_the_trace_is_what_the_search_does(self, lesson):
        for number, step in enumerate(search.grid_steps(TINY, TINY.start, TINY.goal), 1):
            row = next(line for line in lesson.prose.splitlines() if line.startswith(f"| {number} | "))
            assert row.startswith(f"| {number} | {step.current.node}")
            assert all(f"{entry.g:g} + {entry.h:g} = {entry.g + entry.h:g}" in row for entry in step.opened)

    def test_only_the_bug_hunt_s_own_bug_is_blamed_on_the_heap(self, lesson):
        exercise = course_exercises()["cheapest_cost"]
        assert "heap does not notice" in grade(lesson["cheapest_cost"], exercise).message
        hasty = lesson.solution("cheapest_cost", "manhattan(", "9 * manhattan(")
        result = grade(hasty, exercise)
        assert result.status == "wrong" and "heap does not notice" not in result.message

    @pytest.mark.parametrize(
        ("old", "new", "words"),
        [
            (' and level.tile(near) != "#"', "", "WRONG: it steps into the wall at (6, 4)"),
            ("else 1)", "else 2)", "WRONG: it charges 2"),
            (", (x, y - 1)]", "]", "WRONG: it misses the move from (2, 4) to (2, 3)"),
            ("path.reverse()", "pass", "WRONG: its path runs from (13, 4) to (2, 4)"),
            ("    return path\n", "\n", "WRONG: it finds the goal, but gives no path"),
            ("heapq.heappush(frontier, opened[-1])", "pass", "is still open"),
            ("heapq.heappop(frontier)", "frontier.pop()", "the library's search gives 19 moves costing 19"),
        ],
    )
    def test_a_wrong_search_is_told_so(self, lesson, old, new, words):
        cells = [cell.source for cell in lesson.notebook.cells if cell.cell_type == "code"]
        source = "\n".join(cell for cell in cells if "def neighbours" in cell or "def search" in cell)
        exec(patched(source, old, new), names := dict(lesson.names))
        assert words in caption(expansion(names["search"], lesson["methods"]))

    def test_the_right_search_is_never_faulted(self, lesson):
        figure = lesson.figures[-1]
        for preset in None, *figure.presets:
            for method in lesson["methods"]:
                said = caption(figure, preset, method=method)
                assert "Your" not in said and "library" not in said

    def test_the_other_figures_hold_a_learner_to_the_truth(self, lesson):
        assert "a path that costs 18" in caption(side_by_side({"Greedy": lesson["methods"]["Greedy"]}))
        assert "WRONG" not in caption(movement_range(lesson.solution("cells_in_range")))
        assert "WRONG" in caption(movement_range(lesson.solution("cells_in_range", "<= budget", "< budget")))
