import re
from random import Random

import pytest

from lessons_lib import search
from lessons_lib.figures.heuristics import audit, portal_race, true_costs
from lessons_lib.figures.shared.sampling import random_level
from tests.notebooks.lesson import caption
from tests.notebooks.standard import LessonTests, drive
from tests.optional import slow


def expanded(figure, preset=None, **values):
    return int(
        re.search(r"with ([\d,]+) cells expanded", caption(figure, preset, **values))[1].replace(",", "")
    )


class TestHeuristics(LessonTests):
    stem = "12_heuristics"
    mistakes = {
        "king_distance": [
            ("max(", "min(", "still columns to go"),
            ("abs(cell[0] - goal[0])", "goal[0] - cell[0]", "never negative"),
            ("return ", "return octile(cell, goal) or ", "That is octile"),
        ],
        "can_step": [
            (' and other_side != "#"', "", "Both must be free"),
            ('level.tile(near) == "#"', "False", "ends in must be free"),
        ],
        "portal_guess": [
            (", in_at_b)", ")", "both directions"),
            (" + 1 + ", " + ", "hop itself"),
            ("min(walk, ", "min(", "third choice"),
        ],
    }
    equivalent = {
        "can_step": dict.fromkeys(
            [
                "if level.tile(near) == '#': -> if level.tile(near) <= '#':",
                "return one_side != '#' and other_side != '#' -> return one_side != '#' and other_side > '#'",
                "return one_side != '#' and other_side != '#' -> return one_side > '#' and other_side != '#'",
            ],
            "Every other tile sorts after '#'.",
        )
    }

    def test_every_control_goes_to_both_ends_and_through_every_preset(self, lesson):
        """The last figure, the big map, has a slow test of its own."""
        for figure in lesson.figures[:-1]:
            drive(figure)

    def test_the_cells_match_the_library(self, lesson):
        random = Random(0)
        for level in [random_level(random, 4, 4, "..#") for _ in range(300)]:
            ours = dict(search.grid_neighbours(level, diagonal=True)(level.start))
            assert dict(lesson["moves"](level, level.start)) == pytest.approx(ours)
            assert lesson["octile"](level.start, level.goal) == pytest.approx(
                search.octile(level.start, level.goal)
            )
        assert lesson["priority"](3, 4, 1) == search.a_star(3, 4)
        assert lesson["priority"](3, 4, 2)[0] == search.weighted_a_star(2)(3, 4)[0]

    def test_the_figures_bear_out_the_prose(self, lesson):
        race, moves, _, audited, *_ = lesson.figures
        assert "Manhattan 25.9" in caption(race)
        assert "Zero 232, Euclidean 128, Octile 76, Manhattan 24" in race.caption
        assert "Octile 23," in caption(race, "Open ground")
        assert "Octile 25.31, Manhattan 28.49" in caption(race, "Rocks")
        assert "Octile 38, Manhattan 52" in caption(race, "Rocks")
        assert "offers 5 moves" in caption(moves)
        assert "no path" in caption(moves, "A crack")
        assert "cheapest path costs" in caption(lesson.edited(" and not squeezes", ""), "A crack")
        verdicts = {
            guess: re.findall(r"NOT (\w+)", caption(audited, guess=guess)) for guess in lesson["guesses"]
        }
        assert verdicts == {
            "octile": [],
            "Euclidean": [],
            "Manhattan": ["admissible", "consistent"],
            "patchy": ["consistent"],
        }

    def test_weights_and_ties_do_what_the_prose_says(self, lesson):
        weights = lesson.figures[4]
        assert all(" 0% above" in caption(weights, weight=weight) for weight in (0, 0.5, 1))
        assert expanded(weights, weight=0) > 2 * expanded(weights, weight=1)
        assert "31% above" in caption(weights, weight=3)
        assert expanded(weights, weight=3) > 0.6 * expanded(weights, weight=1)
        assert expanded(weights, "Fences", weight=1.25) < 0.5 * expanded(weights, "Fences")
        assert " 0% above" in caption(weights, "Fences", weight=1.25)
        assert expanded(lesson.edited("return f, h", "return f"), "Open ground") > 4 * expanded(
            weights, "Open ground"
        )

    def test_the_audit_knows_the_true_cost_with_mud(self):
        random = Random(1)
        for level in [random_level(random, 6, 4) for _ in range(50)]:
            path = search.find_path(level, level.start, level.goal, diagonal=True)
            assert true_costs(level, level.goal).get(level.start) == (path and pytest.approx(path.cost))

    def test_the_promises_hold_in_the_measurement(self, lesson):
        rows = re.findall(r"^(\w+) +([\d.]+) +\d+ +([\d.]+)$", lesson.printed, re.M)
        assert len(rows) == 6
        assert all((float(worst) <= float(weight)) == (name != "Manhattan") for name, weight, worst in rows)

    def test_jump_points_find_the_same_cost_with_less_work(self, lesson):
        jumps = lesson.figures[7]
        said = caption(jumps)
        assert re.search(r"costing ([\d.]+), .* A\* expands 74, for a cost of \1\.", said)
        assert expanded(jumps) < 37

    @slow
    def test_the_big_map(self, lesson):
        drive(big := lesson.figures[-1])
        assert expanded(big, method="Dijkstra") > 100_000 > expanded(big, method="A*") > 10 * expanded(big)

    @pytest.mark.parametrize(
        ("old", "new", "words"),
        [
            (" and not squeezes", "", "WRONG: it cuts a corner"),
            ("math.hypot(dx, dy)", "1", "WRONG: it charges 1"),
            (", (1, -1)]", "]", "WRONG: it misses the move"),
            (' and level.tile(cell) != "#"', "", "WRONG: it steps into the wall"),
            ("f = g + weight * h", "f = h", "breaks the promise"),
        ],
    )
    def test_wrong_code_is_told_so(self, lesson, old, new, words):
        assert words in caption(lesson.edited(old, new))

    def test_right_code_is_not(self, lesson):
        for figure in lesson.figures[1], lesson.figures[4], portal_race(lesson.solution("portal_guess")):
            for preset in None, *figure.presets:
                assert not re.search("WRONG|promise", caption(figure, preset))

    def test_a_path_is_measured_against_the_true_cheapest(self, lesson):
        assert " 0% above" not in caption(lesson.edited("f = g + weight * h", "f = h"))
        assert "WRONG" in caption(portal_race(lesson.solution("portal_guess", " + 1 + ", " + ")))

    def test_a_consistent_guess_is_zero_at_the_goal(self):
        assert "NOT consistent" in caption(
            audit({"plus 5": lambda cell, goal: search.octile(cell, goal) + 5})
        )

    def test_a_search_over_frames_does_the_same_work_within_its_budget(self, lesson):
        figure, totals = lesson.figures[5], []
        for preset, ending in (None, "found"), ("No way in", "no path"):
            scene = figure.presets[preset] if preset else figure.defaults
            trip = scene["level"], scene["start"], scene["goal"]
            totals.append(len(list(search.grid_steps(*trip, heuristic=search.octile, diagonal=True))))
            for budget in 5, 10, 200:
                said = caption(figure, preset, budget=budget, step=None)
                frames = (totals[-1] - (ending == "found")) // budget + 1
                assert f"says: {ending}. It expands {totals[-1]} cells in {frames} frame" in said
                assert "WRONG" not in said
        assert totals[0] < totals[1]
        assert "WRONG" in caption(lesson.edited("range(budget)", "range(999)"))
        assert "WRONG" in caption(lesson.edited("range(budget)", "range(0)"))

    def test_depth_first_finds_a_path_if_there_is_one_but_a_long_one(self, lesson):
        random = Random(3)
        for level in [random_level(random, 7, 5, "..#") for _ in range(100)]:
            *_, last = lesson["depth_first"](level, level.start, level.goal)
            assert (last[-1] == level.goal) == bool(search.find_path(level, level.start, level.goal))
        breadth_first = lesson.edited("frontier.pop()", "frontier.pop(0)")
        for preset in None, "Two cells away":
            yours, fewest = map(int, re.findall(r"\d+", caption(lesson.figures[6], preset)))
            assert yours > 1.5 * fewest and "WRONG" not in lesson.figures[6].caption
            assert f"Your path has {fewest} moves" in caption(breadth_first, preset)
