import re

import pytest

from lessons_lib.exercises.catalogue import course_exercises
from lessons_lib.exercises.grading import grade
from lessons_lib.figures.shot_planning import BEST, BOARDS, GREEDY, PUZZLE
from lessons_lib.games.breakout import a_star_plan, greedy_plan, plan_shots, replay_shots
from tests.notebooks.lesson import caption
from tests.notebooks.patching import patched
from tests.notebooks.standard import LessonTests
from tests.optional import slow


class TestShotPlanning(LessonTests):
    stem = "14_shot_planning"
    mistakes = {
        "angles_to_try": [
            ("< best", "<= best", "one shot too many"),
            (" + 1 + ", " + ", "one shot too many"),
            ("taken + ", "", "already taken"),
            ("bound(after)", "bound(board)", "before the shot"),
            ("< best", "< best and after.mask != board.mask", "Even after a miss"),
        ],
        "best_angles": [
            ("board.mask, board.slot", "board.slot", "needs the bricks"),
            (", board.slot", ", board.power", "What else"),
            ("mask, board.slot", "mask + board.slot", "a tuple keeps it"),
        ],
        "can_clear": [("any(", "all(", "One is enough"), ("> shots", ">= shots", "may still exist")],
    }

    def test_the_cell_matches_the_library(self, lesson):
        for board in [*BOARDS.values(), lesson["board"]]:
            assert tuple(lesson["fewest_shots"](board)) == a_star_plan(board).angles

    def test_the_figures_bear_out_the_prose(self, lesson):
        sweep, beat, bits, race = lesson.figures
        assert "takes 6 hit points of 18" in caption(sweep)
        assert "takes 1 hit point of" in caption(sweep, angle=-60)
        assert re.findall(r"\d+", caption(beat, "Give up")) == ["4", "6"]
        for plan, damage in (greedy_plan(PUZZLE), [6, 5, 3, 1, 1, 2]), (plan_shots(PUZZLE), [4, 4, 4, 6]):
            assert [shot.damage for shot in replay_shots(PUZZLE, plan.angles)] == damage
        assert re.findall(r"mask (\d+)", caption(bits)) == ["31", "23"]
        outcomes = [caption(bits, angle=angle) for angle in PUZZLE.angles]
        assert len(set(outcomes)) < len(outcomes) and any("(mask 11," in words for words in outcomes)
        for board in BOARDS:
            greedy, yours = re.findall(r"takes (\d+)", caption(race, board=board))
            assert int(greedy) > int(yours) and "No plan is shorter" in race.caption

    def test_the_plans_that_the_figure_quotes_are_the_planners(self):
        assert (greedy_plan(PUZZLE).angles, plan_shots(PUZZLE).angles) == (GREEDY, BEST)

    def test_the_measurements(self, lesson):
        assert lesson["worse"] > len(lesson["pairs"]) / 2 and lesson["lost"] > 6
        assert all(plan.optimal for plan in lesson["plans"])
        assert lesson["pruned"] / lesson["tried"] < 0.5 < max(lesson["shares"]) - min(lesson["shares"])
        assert re.search("20 shots.*False", lesson.printed)
        assert max(lesson["without_one"]) > lesson["fewest"]
        assert min(lesson["shares"]) == 0

    @slow
    def test_a_larger_budget_finds_a_shorter_plan_and_proves_it(self, lesson):
        proven = plan_shots(lesson["big"], budget=2000)
        assert proven.optimal and len(proven.angles) < 20

    @slow
    def test_with_no_limit_on_a_shot_the_search_does_three_times_the_work(self, lesson):
        exec(patched(lesson.cell_with("power=6)"), "power=6", "power=1000"), names := dict(lesson.names))
        assert round(names["tried"] / lesson["tried"]) == 3

    def test_without_g_the_search_is_greedy(self, lesson):
        assert "But 4 are enough" in caption(lesson.edited("g + bound(after)", "bound(after)"))

    def test_an_answer_with_no_memo_is_rejected_every_time(self, lesson):
        exercise, best_angle = course_exercises()["best_angles"], lesson["best_angle"]
        for _ in range(2):
            result = grade(lambda boards: [best_angle(board) for board in boards], exercise)
            assert not result.passed and "Keep the memo" in result.message
            assert grade(lesson.solution("best_angles"), exercise).passed

    @pytest.mark.parametrize("key", ["board", "board.text, board.launch", "board.mask * 100 + board.slot"])
    def test_any_sound_key_passes(self, lesson, key):
        answer = lesson.solution("best_angles", "board.mask, board.slot", key)
        assert grade(answer, course_exercises()["best_angles"]).passed

    @pytest.mark.parametrize(
        ("new", "words"), [("return", "gives no plan"), ("return plan[:-1]", "does not clear the board")]
    )
    def test_a_wrong_plan_is_told_so(self, lesson, new, words):
        assert words in caption(lesson.edited("return plan", new))
