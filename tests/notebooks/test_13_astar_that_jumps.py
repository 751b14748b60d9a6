import re

import pytest

from lessons_lib.exercises.catalogue import course_exercises
from lessons_lib.exercises.grading import grade
from lessons_lib.figures.astar_that_jumps import AT_ONCE, ROUGH
from lessons_lib.games.platformer import Body, Physics, course_level, first_frame, plan_route, replay
from lessons_lib.games.platformer.planning import COARSE, inputs_along, route_steps, time_to_run
from lessons_lib.levels import parse_level
from lessons_lib.search import find_path, solve
from tests.games.platformer.levels import FIRST, flat, hills
from tests.notebooks.lesson import caption
from tests.notebooks.patching import patched
from tests.notebooks.standard import LessonTests
from tests.optional import slow


def finished(figure, preset=None, **values):
    """The caption of a search that has been left to run to its end."""
    caption(figure, preset, **values)
    while not figure.stopped:
        figure.advance(0.5)
    return figure.caption


def numbers(text):
    return [float(number.replace(",", "")) for number in re.findall(r"\d[\d,]*(?:\.\d+)?", text)]


class TestAStarThatJumps(LessonTests):
    stem = "13_astar_that_jumps"
    mistakes = {
        "one_per_bucket": [
            ("place, motion, body.on_ground", "place", "position alone"),
            (", body.on_ground", "", "only the one on the ground can jump"),
            ("in bodies:", "in bodies[::-1]:", "keeps the last"),
            (
                "append(body)",
                "append(body._replace(x=place[0] * pixels, y=place[1] * pixels))",
                "only a label",
            ),
            ("round(body.vx / speed)", "body.vx // speed", "both count as 0"),
            ("seen.add(label)", "seen = {label}", "came between them"),
            ("// pixels", "// 8", "buckets of 4 px"),
        ],
        "clears_wall": [
            ("= stepper(", "= step(", "Only the stepper"),
            ("while body.vy < 0", "for _ in range(15)", "all the way to its top"),
            ("while body.vy < 0", "for _ in range(60)", "takes 120 frames"),
            ("min(highest, body.y)", "body.y", "already down to 97.8 px"),
            (">= height", "> height", "exactly 32 px"),
        ],
        "time_bound": [
            ("max(across, up, down)", "across + up + down", "guesses too high"),
            ("physics.fall_speed", "physics.jump_speed", "limit is fall_speed"),
            ("max(across, up, down)", "10 * max(across, up, down)", "asks for seconds"),
        ],
    }
    equivalent = {
        "clears_wall": dict.fromkeys(
            ["while body.vy < 0: -> while body.vy < 1:", "while body.vy < 0: -> while body.vy <= 0:"],
            "Frames after the top are no higher.",
        ),
        "time_bound": {
            f"{name} = max({gaps}, 0){rest} -> {name} = {slip}{rest}": (
                "Another of the three times is still at least 0."
            )
            for name, gaps, rest in [
                ("gap", "tile.left - player.right, player.left - tile.right", ""),
                ("up", "player.top - tile.bottom", " / physics.jump_speed"),
                ("down", "tile.top - player.bottom", " / physics.fall_speed"),
            ]
            for slip in [f"max({gaps}, -1)"] + [f"({gaps})"] * (name != "gap")
        },
    }

    def test_the_cells_match_the_library(self, lesson):
        physics = Physics()
        for level in FIRST, course_level("two_ways"), hills(1), hills(2):
            start, route = first_frame(level).body, plan_route(level, physics)
            goal = lesson["figures"].goal_of(level)
            *expanded, (end, inputs, arrived) = lesson["search"](level, start, goal, physics)
            last = replay(level, inputs, physics)[-1]
            assert (arrived, last.won, last.body) == (True, True, end)
            assert last.time == pytest.approx(route.seconds, abs=0.11)  # it looks only between actions
            for body, _, _ in expanded:
                assert lesson["bucket"](body) == COARSE.bucket(body)
                excess = lesson["actions_left"](body, goal, physics) / 10 - time_to_run(body, goal, physics)
                assert -1e-6 < excess < 0.1

    def test_the_grid_path_flies(self):
        path = find_path(FIRST, FIRST.start, (32, 8)).cells
        assert len(path) - 1 == 31
        assert not any(FIRST.solid[row + 1, column] for column, row in path)

    def test_the_route_changes_and_then_vanishes(self, lesson):
        figure = lesson.figures[0]
        for jump_speed, words in (460, "1 jump."), (440, "2 jumps"), (380, "3 jumps"), (300, "no route"):
            assert "22 moves" in caption(figure, jump_speed=jump_speed)
            assert words in figure.caption
        assert "1 jump." in caption(figure, "A strong jump")
        assert "no route" in caption(figure, "A weak jump")

    @slow
    def test_the_library_agrees_about_the_weak_jumps(self):
        level = course_level("two_ways")
        assert plan_route(level, Physics(jump_speed=300)) is None
        weak = Physics(jump_speed=380)
        route = solve(route_steps(level, first_frame(level).body, level.goal, weak, ROUGH))
        frames = replay(level, inputs_along(route.path), weak)
        assert frames[-1].won
        assert any(frame.body.on_ground and frame.box.left < 32 for frame in frames)  # on the low block

    @slow
    def test_the_opening_figure_s_rough_search_loses_no_route(self, lesson):
        figure, level = lesson.figures[0], course_level("two_ways")
        slider = figure.controls["jump_speed"]
        for speed in range(slider.low, slider.high + 1, slider.step):
            finer = solve(route_steps(level, first_frame(level).body, level.goal, Physics(jump_speed=speed)))
            assert ("no route" in caption(figure, jump_speed=speed)) == (finer is None), speed

    def test_the_trace(self, lesson):
        start = first_frame(flat()).body
        after = [body for body, _ in lesson["successors"](flat(), start, Physics())]
        assert len(after) == 6
        assert (start.y - after[5].y, after[5].vy) == pytest.approx((36, -320))
        assert len(list(lesson["successors"](flat(), after[5], Physics()))) == 3
        assert len(str(3**50)) == 24
        assert lesson["actions_left"](Body(640 - 390 - 12.8, 0), (20, 0), Physics()) == 20

    def test_one_frame_actions_merge_with_their_parent(self, lesson):
        names = dict(lesson.names)
        source = "\n".join(map(lesson.cell_with, ("def successors(", "def search(")))
        exec(patched(source, "round(0.1 * physics.rate)", "1"), names)
        *_, (_, _, arrived) = names["search"](FIRST, first_frame(FIRST).body, FIRST.goal, Physics())
        assert not arrived

    def test_merging_thins_the_futures(self, lesson):
        assert numbers(caption(lesson.figures[1], "One action")) == [6, 5]
        every, merged = numbers(caption(lesson.figures[1], depth=5))
        coarser = lesson.edited("body.x // 8, body.y // 8", "body.x // 32, body.y // 32")
        assert every > 3 * merged > 3 * numbers(caption(coarser, depth=5))[1]

    @slow
    def test_the_guess_saves_work_and_a_long_search_goes_a_little_at_a_time(self, lesson):
        figure = lesson.figures[2]
        assert "it arrives" in caption(figure)
        informed = figure.state.expansions
        assert f"Still searching, after {AT_ONCE} of" in caption(figure, "The highest coin")
        assert "it arrives" in finished(figure, "The highest coin")
        blind = lesson.edited("actions_left(after, goal, physics)", "0")
        assert "it arrives" in finished(blind)
        assert blind.state.expansions > 100 * informed

    def test_looking_up_is_a_modest_gain(self, lesson):
        scene = FIRST, first_frame(FIRST).body, (11, 4), Physics()
        plain, better = (
            solve(route_steps(*scene, estimate=estimate)).expansions
            for estimate in (time_to_run, lesson.solution("time_bound"))
        )
        assert plain / 3 < better < plain

    def test_the_three_answers(self, lesson):
        figure = lesson.figures[3]
        assert "it arrives" in finished(figure)
        assert "No route at this resolution" in finished(figure, "A wider gap")
        assert "it arrives" in caption(figure, "Finer buckets")
        assert "Out of budget after 20 of" in finished(figure, "A small budget")

    def test_every_slider_shows_while_a_search_is_paused(self, lesson):
        for figure in lesson.figures[2:]:
            for name in figure.controls.keys() & {"jump_speed", "gap", "budget"}:
                ends = figure.controls[name].low, figure.controls[name].high
                assert len({caption(figure, **{name: end}) for end in ends}) == 2, name

    def test_the_measurement(self, lesson):
        assert (lesson.printed.count("Won: True"), lesson.printed.count("Got it: True")) == (4, 6)
        assert "2,000 so far" in lesson.printed
        assert "100 expansions" in lesson.printed

    def test_the_search_opens_on_a_route_with_a_jump(self, lesson):
        figure = lesson.figures[2]
        assert "it arrives" in caption(figure) and "WRONG" not in figure.caption
        route = figure.state.route
        assert route[0].y - route[-1].y > 64

    def test_a_route_to_another_cell_does_not_win(self):
        # With no G, the game is won at the last place to stand, which is the only way up to this coin.
        level, coin = parse_level("###$\nP...\n####"), (3, 0)
        assert plan_route(level, Physics(), goal=coin) is None
        assert plan_route(level, Physics(), goal=(3, 1)).inputs == plan_route(level, Physics()).inputs
        assert plan_route(parse_level("P\n.\n$"), Physics(), goal=(0, 2))
        for text in "....$\n.....\nP....\n#####", "...$.\nP..G.\n#####":
            level = parse_level(text)
            last = replay(level, plan_route(level, Physics(), goal=level.coins[0]).inputs, Physics())[-1]
            assert last.coins and not last.won

    @pytest.mark.parametrize(
        ("old", "new", "words"),
        [
            ("step(level, after, keys", "step(level, body, keys", "WRONG: played in the game"),
            ("[False, True] if", "[False] if", "3 different actions on the ground"),
            ("in closed:", "not in closed:", "there IS a route"),
            ("after, inputs + more", "after, more", "MISSES"),
        ],
    )
    def test_wrong_code_is_told_so(self, lesson, old, new, words):
        assert words in caption(lesson.edited(old, new))

    def test_a_true_no_route_is_confirmed(self, lesson):
        assert "library's search agrees" in finished(lesson.figures[2], jump_speed=200)

    def test_an_exact_jump_passes_however_it_is_measured(self, lesson):
        for side in "box.top", "box.bottom":
            answer = lesson.solution("clears_wall", ".y", f".{side}")
            assert grade(answer, course_exercises()["clears_wall"]).passed
