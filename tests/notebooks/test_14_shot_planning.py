import re

from lessons_lib.figures.shot_planning import BOARDS, PUZZLE
from lessons_lib.games.breakout import a_star_plan, greedy_plan, plan_shots, replay_shots
from tests.notebooks.lesson import caption
from tests.notebooks.standard import LessonTests


class TestShotPlanning(LessonTests):
    stem = "14_shot_planning"
    mistakes = {
        "knock_out": [
            ("& ~(1 << brick)", "^ (1 << brick)", "must stay 0"),
            ("(1 << brick)", "brick", "not the number 2"),
        ],
        "best_angles": [
            ("board.mask, board.slot", "board.slot", "needs the bricks"),
            (", board.slot", ", board.power", "What else"),
        ],
        "can_clear": [("any(", "all(", "One is enough"), ("> shots", ">= shots", "One is enough")],
    }

    def test_the_cell_matches_the_library(self, lesson):
        for board in [*BOARDS.values(), *lesson["boards"][:4]]:
            assert tuple(lesson["fewest_shots"](board)) == a_star_plan(board).angles

    def test_the_figures_bear_out_the_prose(self, lesson):
        sweep, beat, bits, race = lesson.figures
        assert "takes 6 hit points of 18" in caption(sweep)
        assert "takes 1 hit point of" in caption(sweep, angle=-60)
        assert "Cleared in 4 shots, where greedy needs 6. No plan is shorter." in caption(beat, "Give up")
        for plan, damage in (greedy_plan(PUZZLE), [6, 5, 3, 1, 1, 2]), (plan_shots(PUZZLE), [4, 4, 4, 6]):
            assert [shot.damage for shot in replay_shots(PUZZLE, plan.angles)] == damage
        assert "(mask 31, slot 4) to the state (mask 23," in caption(bits)
        outcomes = [caption(bits, angle=angle) for angle in PUZZLE.angles]
        assert len(set(outcomes)) < len(outcomes) and any("(mask 11," in words for words in outcomes)
        for board in BOARDS:
            greedy, yours = re.findall(r"takes (\d+)", caption(race, board=board))
            assert int(greedy) > int(yours) and "No plan is shorter" in race.caption

    def test_the_measurements(self, lesson):
        recipe = [angle for angle in range(-89, 90) if angle]
        assert (len(recipe), sum(abs(angle) > 60 for angle in recipe)) == (178, 58)
        assert lesson["worse"] > len(lesson["pairs"]) / 2 and lesson["lost"] > 6
        assert all(int(share) < 70 for share in re.findall(r"(\d+)%", lesson.printed))
        assert "Proven optimal: False" in lesson.printed and plan_shots(lesson["big"]).optimal
        capped, free = (int(n.replace(",", "")) for n in re.findall(r"([\d,]+) shots tried", lesson.printed))
        assert round(free / capped) == 3
        assert max(lesson["without_one"]) > lesson["fewest"]

    def test_without_g_the_search_is_greedy(self, lesson):
        assert "But 4 are enough" in caption(lesson.edited("g + bound(after)", "bound(after)"))
