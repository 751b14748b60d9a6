import ast
import inspect
import re
from random import Random

import pytest

from lessons_lib import Box, check, parse_level
from lessons_lib.exercises.sources import define, without_annotations
from lessons_lib.figures import project_platformer as figures
from lessons_lib.figures.project_platformer import rules, steps
from lessons_lib.games.platformer import Physics, is_solid, plan_route, replay
from lessons_lib.games.platformer.physics import fall, run
from lessons_lib.games.platformer.tiles import sweep_x, sweep_y, tiles_under
from tests.games.platformer.levels import flat, mashing, rubble
from tests.notebooks.lesson import caption
from tests.notebooks.patching import contains
from tests.notebooks.projects import ProjectTests
from tests.optional import slow

PLAYER = """
import collections, types
import pygame
import game

rows, seen, draw = game.LEVEL.split(), [], game.draw_game


def watch(screen, font, rows, state):
    draw(screen, font, rows, state)
    seen.append(state)
    if state.won or len(seen) > 900:
        pygame.event.post(pygame.event.Event(pygame.QUIT))


def keys():
    x = seen[-1].player.x if seen else 0
    jump = 170 < x < 220 or 445 < x < 470  # at the wall, and at the pit
    return collections.defaultdict(bool, {pygame.K_RIGHT: True, pygame.K_SPACE: jump})


game.draw_game, pygame.key.get_pressed = watch, keys
pygame.time.Clock = lambda: types.SimpleNamespace(tick=lambda rate: 0)
game.main()
print("won" if seen[-1].won and seen[-1].coins and not seen[-1].falls else seen[-1])
"""

ANY_ROW = "Every row is as long as the first.", ("[0]", "[1]"), ("[0]", "[-1]")
NO_MOVE = "A move of 0 has nothing in its way.", (">", ">=")
CLEAR = "It leaves out only a part of where the box starts, which is clear."


def slips(line, reason, *changes):
    return {f"{line} -> {line.replace(old, new)}": reason for old, new in changes}


class TestPlatformerProject(ProjectTests):
    stem = "project_platformer"
    exercise_count = 8
    player = PLAYER
    mistakes = {
        "cells_under": [
            ("math.floor", "int", "rounds toward zero"),
            ("{(column, row) for", "{(row, column) for", "x comes first"),
            ("EPSILON", "0", "only touches"),
        ],
        "solid_cells": [
            ("column < 0 or ", "", "column below 0"),
            (" or row < 0", "", "row below 0"),
            ("row < len(rows) and", "row >= len(rows) or", "nothing is solid"),
        ],
        "move_y": [
            (
                "min(top, top + dy), right, max(bottom, bottom + dy)",
                "top + dy, right, bottom + dy",
                "whole way",
            ),
            ("(max(in_the_way) + 1)", "max(in_the_way)", "Row 1 ends"),
            ("min(in_the_way)", "max(in_the_way)", "first floor"),
        ],
        "move_x": [
            ("min(left, left + dx), top, max(right, right + dx)", "left + dx, top, right + dx", "whole way"),
            ("    if dx > 0:", "    return 0\n    if dx > 0:", "until it touches"),
        ],
        "apply_gravity": [
            ("(vy + new_vy) / 2", "new_vy", "at the new speed"),
            ("(vy + new_vy) / 2", "vy", "at the old speed"),
            ("FALL_LIMIT", "math.inf", "no faster"),
        ],
        "take_off": [
            ("pressed and on_ground", "pressed", "in the air too"),
            ("pressed and on_ground", "pressed and vy == 0", "top of a jump"),
            ("-JUMP_SPEED", "JUMP_SPEED", "Up is negative"),
            ("< EPSILON", "== 0", "rounding error"),
        ],
        "run_sideways": [
            ("target * dt + (vx - new_vx) / friction", "(vx + new_vx) / 2 * dt", "constant force"),
            ("target * dt + (vx - new_vx) / friction", "new_vx * dt", "too far or too short"),
        ],
        "touch_triggers": [
            ("0 <= column <", "column <", "far end of a row"),
            ("0 <= row <", "row <", "the last row"),
        ],
    }
    equivalent = {
        "cells_under": {
            f"{line} -> {line.replace('/', '//')}": "It is rounded down anyway."
            for line in [
                "first_column = math.floor((left + EPSILON) / TILE)",
                "last_column = math.floor((right - EPSILON) / TILE)",
                "first_row = math.floor((top + EPSILON) / TILE)",
                "last_row = math.floor((bottom - EPSILON) / TILE)",
            ]
        },
        "solid_cells": {
            **slips(
                "if outside or (row < len(rows) and rows[row][column] == '#'):",
                "No tile sorts before #.",
                ("==", "<="),
            ),
            **slips("outside = column < 0 or column >= len(rows[0]) or row < 0", *ANY_ROW),
        },
        "move_y": {
            **slips("if dy > 0:", *NO_MOVE),
            **slips(
                "whole_way = (left, min(top, top + dy), right, max(bottom, bottom + dy))",
                CLEAR,
                ("min(top", "min(bottom"),
                ("max(bottom", "max(top"),
            ),
        },
        "move_x": {
            **slips("if dx > 0:", *NO_MOVE),
            **slips(
                "whole_way = (min(left, left + dx), top, max(right, right + dx), bottom)",
                CLEAR,
                ("min(left", "min(right"),
                ("max(right", "max(left"),
            ),
        },
        "take_off": slips(
            "on_ground = vy >= 0 and move_y(rows, box, 1) < EPSILON",
            "Any small drop finds the floor, and no gap is exactly EPSILON.",
            ("<", "<="),
            ("1)", "2)"),
        ),
        "touch_triggers": slips("if 0 <= row < len(rows) and 0 <= column < len(rows[0]):", *ANY_ROW),
    }

    def test_the_notebook_shows_the_code_that_runs(self, lesson):
        for step in lesson.exercises:
            assert ast.unparse(ast.parse(lesson.solution_source(step))) + "\n" == without_annotations(
                getattr(steps, step)
            )
        constants = {name: it for name, it in vars(steps).items() if name.isupper() and name != "LEVEL"}
        assert {name: lesson[name] for name in constants} == constants
        main_part = re.search(r"```python\n(vy = take_off.*?)```", lesson.prose, re.S)[1]
        assert contains(inspect.getsource(rules.step_player), ast.unparse(ast.parse(main_part)))

    @pytest.mark.parametrize(
        ("count", "rate", "words"),
        [
            (0, 60, "falls through the floor. Your code marks 0 cells"),
            (1, 60, "falls through the floor. Your code marks 17 cells, and calls 0 solid"),
            (2, 60, "falls through the floor. Your code marks 17 cells, and calls 6 solid"),
            (3, 60, "falls into a pit"),
            (4, 60, "is stuck. 4 of 8"),
            (5, 60, "is stuck"),
            (6, 60, "falls into a pit"),
            (6, 120, "reaches the flag"),
            *[(7, rate, "reaches the flag, but nothing happens") for rate in figures.RATES],
            *[(8, rate, "wins in 4.0 s, with 4 coins") for rate in figures.RATES],
        ],
    )
    def test_the_robot_gets_as_far_as_the_text_says(self, lesson, count, rate, words):
        assert words in caption(self.solved(lesson, count)[0].game(), rate=rate)

    def test_each_step_repairs_something_that_can_be_played(self, lesson):
        games = {count: self.solved(lesson, count)[0].game() for count in range(2, 9)}

        def after(count, *presses):
            (game := games[count]).restart()
            return [game.advance(*press) for press in presses][-1]

        assert after(2, (3,)).falls == 1 and after(3, (3,)).player.on_ground
        walk = (2,), (1.6, ["right"])
        assert Box(*rules.box_at(*after(3, *walk).player[:2])).bottom == pytest.approx(5 * 32)
        assert Box(*rules.box_at(*after(4, *walk).player[:2])).right == pytest.approx(7 * 32)
        assert not after(4, (0.5,)).player.on_ground and after(5, (0.5,)).player.on_ground
        hop = (1,), (0.5, ["space"])
        assert after(5, *hop).player.y - after(6, *hop).player.y == pytest.approx(100)
        let_go = (1,), (0.5, ["right"]), (0.1,)
        assert after(6, *let_go).player.vx == 0 < after(7, *let_go).player.vx
        assert not after(7, *walk).coins and after(8, *walk).coins == {(4, 6)}

    @pytest.mark.parametrize(
        ("count", "route", "ending"),
        [
            (0, "no route", "falls out of the level"),
            pytest.param(5, "no route", "the player waits", marks=slow),
            pytest.param(7, "found a route", "do not win", marks=slow),
            (8, "found a route", "keys win"),
        ],
    )
    def test_the_planner_says_what_happens_at_each_stage(self, lesson, count, route, ending):
        said = figures.planner(self.solved(lesson, count)[0].build(), lesson["my_level"]).caption
        assert route in said and ending in said

    def test_the_robot_cannot_finish_the_planners_level(self, lesson):
        assert "the robot falls into a pit" in self.solved(lesson)[0].game(lesson["my_level"]).caption

    def test_the_planner_admits_to_giving_up(self, lesson):
        assert (
            "gave up after 5 states"
            in figures.planner(self.solved(lesson)[0].build(), steps.LEVEL, budget=5).caption
        )

    def test_the_planner_has_only_the_learners_jump(self, lesson):
        project, names = self.solved(lesson)
        names["JUMP_SPEED"] = 250
        said = figures.planner(project.build(), lesson["my_level"], budget=300).caption
        assert "the player waits" in said and "not right yet: take_off" in said

    def test_a_jump_climbs_three_tiles_and_crosses_five(self, lesson):
        stepper = figures.stepper_of(self.solved(lesson)[0].build())
        for level in flat(8, wall=3), parse_level(steps.LEVEL):
            route = plan_route(level, Physics(), stepper=stepper)
            assert replay(level, route.inputs, Physics(), stepper=stepper)[-1].won

    def test_the_game_and_the_planners_replay_agree_frame_by_frame(self, lesson):
        stepper, random = figures.stepper_of(self.solved(lesson)[0].build()), Random(1)
        for level in (rubble(random) for _ in range(40)):
            rows, inputs = list(level.rows), mashing(random)
            game = rules.new_game(rows)
            for keys, frame in zip(inputs, replay(level, inputs, Physics(), stepper=stepper), strict=True):
                game = rules.next_frame(rows, game, keys.right - keys.left, keys.jump, 1 / 60)
                assert (game.won, game.coins, bool(game.falls)) == (frame.won, frame.coins, frame.fell)
                if game.falls or game.won:
                    break
                assert game.player == frame.body
                assert not any(is_solid(level, *cell) for cell in tiles_under(frame.box))

    def test_the_moves_agree_with_the_library(self):
        random = Random(2)
        for level in (rubble(random) for _ in range(300)):
            rows, motion = list(level.rows), random.uniform(-150, 150)
            x, y = rules.new_game(rows).player[:2]
            box = rules.box_at(x, y)
            assert x + steps.move_x(rows, box, motion) == pytest.approx(sweep_x(level, x, y, motion)[0])
            assert y + steps.move_y(rows, box, motion) == pytest.approx(sweep_y(level, x, y, motion)[0])
            assert steps.apply_gravity(motion, 0.1) == pytest.approx(fall(motion, 800, 600, 0.1))
            for way in -1, 0, 1:
                assert steps.run_sideways(motion, way, 4, 0.1) == pytest.approx(
                    run(motion, way * 800, 4, 999, 0.1)
                )

    def test_the_worked_example_of_running(self):
        assert steps.run_sideways(0, 1, 10, 0.1) == pytest.approx((7.36, 126.4), rel=1e-3)

    @pytest.mark.parametrize(
        ("step", "old", "new"),
        [
            (
                "cells_under",
                "math.floor((right - EPSILON) / TILE)",
                "math.ceil((right - EPSILON) / TILE) - 1",
            ),
            (
                "cells_under",
                "{(column, row) for row in rows for column in columns}",
                "[(c, r) for c in columns for r in rows]",
            ),
            ("solid_cells", "return solid", "return sorted(solid)"),
            ("take_off", "move_y(rows, box, 1) < EPSILON", "move_y(rows, box, 0.01) < 0.01"),
            ("touch_triggers", "return coins,", "return list(coins),"),
        ],
    )
    def test_other_right_answers_pass_and_win(self, lesson, step, old, new):
        project, names = self.solved(lesson)
        define(lesson.solution_source(step, old, new), "<another way>", names)
        assert check(names[step]).passed and "the robot wins" in project.game().caption

    @slow
    def test_the_game_survives_a_mistake_in_each_step(self, lesson):
        for step, mistakes in self.mistakes.items():
            for old, new, _ in mistakes[:1]:
                project, names = self.solved(lesson)
                define(lesson.solution_source(step, old, new), "<a mistake>", names)
                game = project.game()
                game.advance(1, ["right", "space"])
                assert f"not right yet: {step}" in game.caption

    def test_the_librarys_version_is_refused(self, lesson):
        names = self.solved(lesson)[1] | {"tiles_under": tiles_under, "Box": Box}
        define("def cells_under(box):\n    return tiles_under(Box(*box))", "<the library's>", names)
        assert "It uses `tiles_under`" in check(names["cells_under"]).message

    @pytest.mark.parametrize("text", ["..G\n###", "P..\n###", "P.G\n##", "P?G\n###", ""])
    def test_a_bad_level_is_explained(self, lesson, text):
        with pytest.raises(ValueError, match="level"):
            lesson["project"].game(text)
