import re
from random import Random

import numpy as np
import pytest

from lessons_lib import flow_field
from lessons_lib.collision import Vec
from lessons_lib.explorer.explaining import UnusableAnswer
from lessons_lib.figures import crowds as figures
from lessons_lib.figures.shared.sampling import random_level, random_point
from lessons_lib.games import crowd
from tests.notebooks.lesson import caption
from tests.notebooks.standard import LessonTests
from tests.optional import slow


class TestCrowds(LessonTests):
    stem = "23_crowds"
    mistakes = {
        "follow_arrows": [
            ("return route if", "return route[::-1] if", "backwards"),
            (" if route[-1] == goal else None", "", "cut off"),
            ("return route if", "return route[1:] if", "begins with the start"),
        ],
        "best_step": [
            ("step_cost + cost[near]", "cost[near]", "step itself"),
            ("step_cost + cost[near]", "step_cost", "left to pay after"),
        ],
        "exit_costs": [
            ("in exits", "in exits[:1]", "only the first exit"),
            ("level.tile(cell)", "level.tile(near)", "wrong cell"),
            ("5 if", "1 if", "costs 5"),
        ],
    }

    equivalent = {
        "exit_costs": {
            "if total < cost.get(near, math.inf): -> if total <= cost.get(near, math.inf):": "a tie stores "
            "the same cost again",
            "total = so_far + (5 if level.tile(cell) == '~' else 1) -> "
            "total = so_far + (5 if level.tile(cell) >= '~' else 1)": "no tile sorts after '~'",
        }
    }

    def test_the_cells_match_the_library(self, lesson):
        random = Random(0)
        for _ in range(40):
            level = random_level(random, 9, 6)
            cost, towards = lesson["flood"](level, level.goal)
            assert cost == figures.costs_of(level, level.goal)
            assert set(towards) == {cell for cell in cost if flow_field(level, level.goal).next_cell(cell)}
            points = [random_point(random, 3) / 4 for _ in range(12)]
            assert np.allclose(lesson["separation"](points), crowd.separation(np.array(points)))
            velocity, slowing = random_point(random, 5), random.choice([0, 0.5, 4])
            theirs = [lesson["steer"](point, velocity, slowing) for point in points]
            assert np.allclose(theirs, crowd.steer(np.array(points), np.array([velocity]), slowing))

    def test_the_traces_by_hand(self, lesson):
        assert flow_field(figures.POND, (0, 0)).cost.tolist() == [
            [0, 1, 6, 7],
            [1, np.inf, 5, 6],
            [2, 3, 4, 5],
        ]
        assert lesson["steer"](Vec(3, 4), Vec(5, 0), 0) == (-8, 16)
        assert "agree for 200 of 200" in lesson.printed

    def test_the_figures_bear_out_the_prose(self, lesson):
        _, field, _, arrival, huddle, machine, _, corridor = lesson.figures
        assert caption(field, "By hand") == "Your field covers 11 cells. The trip from (2, 0) costs 6."
        assert caption(field, "Walled in").endswith("is cut off.")
        assert "WRONG" in caption(lesson.edited("level.tile(cell)", "level.tile(near)"), "By hand")
        assert re.fullmatch(r"It overshoots .* still moving\.", caption(arrival))
        assert caption(arrival, "Arrive") == "It does not overshoot. After 4 s it is at rest."
        assert "overshoots" in caption(arrival, slowing=1)
        assert caption(huddle).endswith(": 0 of 66.") and caption(huddle, "One spot").endswith(": 0 of 66.")
        assert not caption(huddle, push=1).endswith(": 0 of 66.")
        with pytest.raises(ZeroDivisionError):
            caption(lesson.edited("length > 0", "length >= 0"), "One spot")
        for story in "a chase", "a second look":
            assert all(caption(machine, story=story, step=it).endswith("They agree.") for it in range(6))
        assert caption(machine, "Ambush").endswith("patrol, and the tree says attack. They DISAGREE.")
        fixed = lesson.edited('("give up", "seen")', '("patrol", "near"): "attack", ("give up", "seen")')
        assert all(caption(fixed, "Ambush", step=it).endswith("They agree.") for it in range(5))
        assert caption(corridor) == "B arrives at time 13. They never meet."
        assert caption(corridor, "A far bay").startswith("B has no plan.")
        assert "pass through each other" in caption(lesson.edited(" or swapping", ""), "A far bay")

    def test_a_wrong_cell_is_said_to_be_wrong(self, lesson):
        assert "WRONG" in lesson.edited("= total, cell", "= total, near").caption
        assert "WRONG" in lesson.edited("(desired - velocity)", "desired").caption
        assert "WRONG" in lesson.edited("pushes[j] -= push", "pass").caption
        assert "WRONG" in figures.huddle(lambda positions: [(0, 0)]).caption
        assert "both are in" in figures.corridor(lambda *_: True).caption
        with pytest.raises(UnusableAnswer, match="two dictionaries"):
            figures.field(lambda level, goal: {})
        with pytest.raises(ValueError, match="'flee'"):
            figures.state_machine({("patrol", "seen"): "flee"})

    def test_the_game_follows_a_new_goal_and_new_walls(self):
        game = figures.crowd()
        before = game.advance(0.1).positions[:, 0].mean()
        game.values["goal"] = (1, 8)
        assert game.advance(1.5).positions[:, 0].mean() < before - 2
        game.values["level"] = figures.TOWN.painted({(10, row): "#" for row in range(figures.TOWN.height)})
        assert "Cut off from the goal" in game.caption
        assert not crowd.in_walls(game.advance(0.1).positions, game.values["level"]).any()

    @slow
    @pytest.mark.parametrize("preset", [None, "One door", "No separation", "Straight at the goal"])
    def test_everybody_arrives_but_by_the_shortcut(self, preset):
        caption(game := figures.crowd(), preset)
        for _ in range(50):
            game.advance(0.5)
        arrived = int(re.search(r"Arrived: (\d+)", game.caption)[1])
        assert 0 < arrived < 150 if preset == "Straight at the goal" else arrived == 200

    def test_seek_applies_the_library_s_steering(self, lesson):
        random = Random(4)
        for _ in range(50):
            position, velocity, target = (Vec(random.uniform(-5, 5), random.uniform(-5, 5)) for _ in range(3))
            right = velocity + crowd.steer(np.array([target - position]), np.array([velocity]), 0)[0] * 0.1
            assert np.allclose(
                lesson["seek"](position, velocity, target, 0.1), (position + right * 0.1, right)
            )
        assert caption(lesson.figures[2]) == "The new velocity is (5, 0) + (−0.8, 1.6) = (4.2, 1.6)."
        assert "WRONG" in caption(lesson.edited("acceleration * dt", "acceleration"))

    def test_a_bird_s_wish_is_the_sum_of_the_three_rules(self, lesson):
        places, velocities = np.random.default_rng(5).uniform(0, 4, (2, 30, 2))
        sees = np.hypot(*(places[:, None] - places).T) < lesson["SIGHT"]
        average = sees / sees.sum(axis=1, keepdims=True)
        right = 6 * crowd.separation(places) + 0.5 * average @ velocities + 2 * (average @ places - places)
        given = ([Vec(*it) for it in rows.tolist()] for rows in (places, velocities))
        assert np.allclose(lesson["flock"](*given, 0.5, 2), right)

    @pytest.mark.parametrize(
        ("preset", "agree"), [(None, True), ("Separation only", False), ("A swarm", False)]
    )
    def test_only_alignment_makes_the_birds_agree(self, lesson, preset, agree):
        caption(game := figures.flocking(lesson["flock"]), preset)
        velocities = [game.advance(1).velocities.mean(axis=0) for _ in range(30)]
        assert (np.hypot(*np.transpose(velocities[-10:])).mean() > 1.3) == agree
