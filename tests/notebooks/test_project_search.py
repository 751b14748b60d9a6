import ast
import math
import re
from itertools import pairwise, permutations
from random import Random

import pytest

from lessons_lib import check, find_path
from lessons_lib.exercises.catalogue import course_exercises
from lessons_lib.exercises.grading import grade
from lessons_lib.exercises.sources import define, without_annotations
from lessons_lib.figures.project_search import rules, steps
from lessons_lib.figures.project_search.coin_contest import MEDALS, score
from lessons_lib.figures.project_search.exercises import random_hunt, random_view, random_walk
from lessons_lib.figures.project_search.mazes import random_trip
from lessons_lib.levels import Level
from lessons_lib.search import grid_neighbours, path_length
from tests.notebooks.lesson import caption
from tests.notebooks.patching import patched
from tests.notebooks.projects import ProjectTests

PLAYER = """
import pygame, game

class Clock:
    frames = 0

    def tick(self, rate):
        Clock.frames += 1
        if Clock.frames == 1:  # build a wall in the seeker's way
            place = [int(it) for it in game.to_pixels((6, 5))]
            pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=place, button=1))
        status = pygame.display.get_caption()[0]
        if "wins" in status or Clock.frames > 2000:
            print("won" if "wins" in status and Clock.frames > 200 else status)
            pygame.event.post(pygame.event.Event(pygame.QUIT))

pygame.time.Clock = Clock
game.main()
"""
TREE = "total = min(distance(cell, coin) for coin in coins)"
PUSH = "(g + h, h, near)"
BETTER = "g < cost_so_far.get(near, math.inf)"
FOUND = "found.append(((x, y), MUD_COST if grid[y][x] == '~' else 1))"
ON_THE_MAP = "on_the_map = 0 <= x < len(grid[0]) and 0 <= y < len(grid)"
TILE_ORDER = "Of all the tiles, # sorts first and ~ last."
SAME_ORDER = "Adding the same amount to every g changes no order."
ALONE = "The start is alone in the frontier, so its priority is never compared."
STALE = "Expanding a stale entry improves nothing, and is allowed."


def slip(line, old, new):
    return f"{line} -> {line.replace(old, new)}"


def expansions(said):
    return int(re.search(r"made ([\d,]+) expansion", said)[1].replace(",", ""))


def farthest(cell, coins, goal, distance):
    return max(distance(cell, place) for place in coins or [goal])


def by_way_of_one(cell, coins, goal, distance):
    return max(distance(cell, place) + distance(place, goal) for place in [*coins, goal])


def every_order(cell, coins, goal, distance):
    return min(sum(distance(*leg) for leg in pairwise([cell, *order, goal])) for order in permutations(coins))


def whole_map(start, goal, neighbours, heuristic=None):
    paths, before = {start: (0, [start])}, None
    while paths != before:
        before = dict(paths)
        for node, (g, path) in before.items():
            for near, cost in neighbours(node):
                if g + cost < paths.get(near, [math.inf])[0]:
                    paths[near] = g + cost, [*path, near]
    return paths[goal][1] if goal in paths else None


def corners_on_both_sides(grid, eye, target):
    """The second hint's way."""
    (left, right), (top, bottom) = map(sorted, zip(eye, target, strict=True))
    dx, dy = target[0] - eye[0], target[1] - eye[1]
    for x, y in rules.places_of(grid, "#") + rules.places_of(grid, "~"):
        sides = [dx * (y + b - eye[1]) - dy * (x + a - eye[0]) for a in (-0.5, 0.5) for b in (-0.5, 0.5)]
        if left <= x <= right and top <= y <= bottom and min(sides) <= 0 <= max(sides):
            return False
    return True


def farthest_in_sight(grid, path):
    seen = [at for at in range(2, len(path)) if steps.line_of_sight(grid, path[0], path[at])]
    return path[:1] + (farthest_in_sight(grid, path[max(seen, default=1) :]) if path[1:] else [])


class TestSearchProject(ProjectTests):
    stem = "project_search"
    exercise_count = 8
    player = PLAYER
    mistakes = {
        "four_neighbours": [
            ("0 <= x < len", "x < len", "reads from the other end"),
            ('grid[y][x] == "~"', 'grid[row][column] == "~"', "Stepping into mud"),
            (' and grid[y][x] != "#"', "", "walks into walls"),
        ],
        "breadth_first_path": [
            ("path[::-1]", "path", "backward"),
            ("path[::-1]", "path[::-1][1:]", "leaves out the start"),
            ("popleft()", "pop()", "leaves the frontier first"),
        ],
        "dijkstra_path": [
            (BETTER, "near not in cost_so_far", "Let a better way replace it"),
            ("[current] + cost", "[current] + 1", "must use the cost so far"),
            ("g < cost", "g <= cost", "strictly better"),
        ],
        "a_star_path": [
            (PUSH, "(g, h, near)", "however ties are broken"),
            (PUSH, "(g + h / 2, h, near)", "however ties are broken"),
            (PUSH, "(h, h, near)", "must use the cost so far"),
        ],
        "eight_neighbours": [
            ("cost * math.sqrt(2)", "cost", "four diagonal ones"),
            ("(x, row) in free and ", "0 <= x < len(grid[0]) and ", "cut the wall's corner"),
            ("cost * math.sqrt(2)", "math.sqrt(2)", "diagonal move into mud"),
        ],
        "coin_heuristic": [
            (TREE, "return sum(distance(cell, coin) for coin in coins)", "a separate walk to each coin"),
            ("return total", "return total * 1.01", "may not be more"),
            ("return total", "return total * (2 if len(coins) > 6 else 1)", "guesses too high"),
        ],
        "line_of_sight": [
            ('in "#~"', '== "#"', "only for walls"),
            ("abs(side) <= abs(dx) + abs(dy)", "abs(side) < max(1, abs(dx) + abs(dy))", "its corner"),
        ],
        "smooth_path": [
            ("kept[-1]", "path[0]", "last cell that was kept"),
            ("path[index + 1]", "path[index]", "cell at the bend"),
            ("is_last or not", "not is_last and not", "leaves out the goal"),
        ],
    }
    equivalent = {
        "four_neighbours": {
            slip(FOUND, "== '~'", ">= '~'"): TILE_ORDER,
            slip("if on_the_map and grid[y][x] != '#':", "!=", ">"): TILE_ORDER,
            slip(ON_THE_MAP, "grid[0]", "grid[-1]"): "Every row is as long as the first.",
            **{
                slip("x, y = (column + dx, row + dy)", f"+ {way}", f"- {way}"): "Each way has its opposite."
                for way in ("dx", "dy")
            },
        },
        "dijkstra_path": {
            **{slip("cost_so_far = {start: 0}", "0", it): SAME_ORDER for it in ("1", "-1")},
            **{slip("frontier = [(0, start)]", "0", it): ALONE for it in ("1", "-1")},
        },
        "a_star_path": {
            **{slip("cost_so_far = {start: 0}", "0", it): SAME_ORDER for it in ("1", "-1")},
            **{
                slip("frontier = [(0, 0, start)]", "0, 0", it): ALONE
                for it in ("1, 0", "-1, 0", "0, 1", "0, -1")
            },
            "closed.add(current) -> pass": STALE,
            "continue -> pass": STALE,
            slip(
                f"if {BETTER}:", "<", "<="
            ): "An equally cheap way is right too, and `closed` limits repeats.",
            "if current in closed: -> if False:": STALE,
        },
        "eight_neighbours": {
            slip("cost = MUD_COST if grid[y][x] == '~' else 1", "==", ">="): TILE_ORDER,
            slip("if has_room and grid[y][x] != '#':", "!=", ">"): TILE_ORDER,
        },
        "smooth_path": {slip("is_last = index == len(path) - 1", "==", ">="): "No index is past the last."},
    }

    games = {}

    def game(self, lesson, count):
        if count not in self.games:
            self.games[count] = self.solved(lesson, count)[0].game()
        self.games[count].reset()
        return self.games[count]

    def edited(self, lesson, step, old, new):
        project, names = self.solved(lesson)
        define(lesson.solution_source(step, old, new), "<edited>", names)
        return project.game()

    def test_the_folded_solutions_are_the_courses_answers(self, lesson):
        assert lesson["MUD_COST"] == steps.MUD_COST
        for step in lesson.exercises:
            folded = ast.unparse(ast.parse(lesson.solution_source(step)))
            assert folded == without_annotations(getattr(steps, step)).strip()

    @pytest.mark.parametrize(
        ("count", "promise"),
        [
            (0, "stands still: it needs four_neighbours. It knows no moves"),
            (1, "stands still: it needs breadth_first_path. The moves from the start cost 1, 1, 1, 1."),
            (2, "13 moves, and costs 37."),
            (3, "Dijkstra made 227 expansions. Its path has 19 moves, and costs 19."),
            (4, "A* made 40 expansions. Its path has 19 moves, and costs 19."),
            (
                5,
                "13 moves, and costs 15.49. The moves from the start cost 1, 1, 1, 1, 1.41, 1.41, 1.41, 1.41",
            ),
            (6, "costs 77.87. Coins: 9 of 9. Your heuristic: in the contest it needs 55 expansions: gold."),
            (7, "It can see"),
            (8, "Smoothed, it is 23 straight lines. Coins: 9 of 9."),
        ],
    )
    def test_each_step_changes_the_game_as_promised(self, lesson, count, promise):
        assert promise in self.game(lesson, count).caption
        assert count == 0 or promise not in self.game(lesson, count - 1).caption

    def test_the_things_to_try(self, lesson):
        assert "found no path" in caption(self.game(lesson, 2), "No way in")
        assert expansions(caption(self.game(lesson, 4), "Open ground")) == 21
        assert "Searching: 5 expansions" in caption(self.game(lesson, 4), step=5)
        assert "13 moves, and costs 15.49. Smoothed, it is 3" in caption(self.game(lesson, 8), coins=False)
        crack = self.game(lesson, 5).presets["A crack"]
        route = rules.plan_trip(
            list(crack["level"].rows), crack["start"], crack["goal"], rules.Options("A*", True, False, False)
        )
        assert max(row for _, row in route.cells) == crack["level"].height - 1
        cheat = self.edited(lesson, "coin_heuristic", "return total", "return 3 * total").caption
        assert expansions(cheat) < 20 and "too high" in cheat

    @pytest.mark.parametrize("tie", ["h", "-h", "0", "g", "len(cost_so_far)", "-len(cost_so_far)"])
    @pytest.mark.parametrize("skips_stale", [True, False])
    def test_any_order_of_ties_passes_as_a_star(self, lesson, tie, skips_stale):
        source = lesson.solution_source("a_star_path", PUSH, f"(g + h, {tie}, near)")
        source = source if skips_stale else patched(source, "closed.add(current)", "pass")
        project, names = self.solved(lesson, 3)
        define(source, "<ties>", names)
        assert check(names["a_star_path"]).passed
        assert expansions(project.game().caption) < 227 / 2

    @pytest.mark.parametrize("step", ["dijkstra_path", "a_star_path"])
    def test_brute_force_is_not_a_search(self, step):
        assert "Its paths are right, but it expands" in grade(whole_map, course_exercises()[step]).message

    def test_each_hint_earns_its_medal_and_no_guess_earns_none(self, lesson):
        for heuristic, medal in zip((farthest, by_way_of_one, steps.coin_heuristic), MEDALS, strict=True):
            result = check(heuristic, "coin_heuristic")
            assert result.passed and f"expansions: {medal}." in result.message
            assert f"| {medal.title()} | {MEDALS[medal]:,} |" in lesson.prose
        nothing = check(lambda *_: 0, "coin_heuristic")
        assert nothing.status == "wrong" and "2,305 expansions: no medal yet" in nothing.message
        assert score(lambda *given: 3 * farthest(*given)).medal == ""
        assert "Trying every order" in check(every_order, "coin_heuristic").message

    @pytest.mark.parametrize(
        ("step", "earlier"), [("eight_neighbours", "four_neighbours"), ("smooth_path", "line_of_sight")]
    )
    def test_a_step_that_calls_a_stub_is_told_so(self, lesson, step, earlier):
        project, names = self.solved(lesson, 0)
        define(lesson.solution_source(step), "<too soon>", names)
        assert f"It calls `{earlier}`, which is still only" in check(names[step]).message
        assert "stands still" in project.game().caption

    def test_other_right_ways_pass(self, lesson):
        assert check(corners_on_both_sides, "line_of_sight").passed
        assert check(farthest_in_sight, "smooth_path").passed
        forward = lesson.solution("smooth_path")
        assert check(lambda grid, path: forward(grid, path[::-1])[::-1], "smooth_path").passed

    @pytest.mark.parametrize(
        ("step", "old", "new", "sign"),
        [
            ("four_neighbours", ' and grid[y][x] != "#"', "", "not right yet"),
            ("a_star_path", "path[::-1]", "[start, goal]", "stands still"),
            ("a_star_path", "path[::-1]", "path", "not right yet"),
            ("line_of_sight", "return False", "return True", "does not reach the goal"),
            ("smooth_path", "return kept", "return []", "does not reach the goal"),
        ],
    )
    def test_a_wrong_step_breaks_the_game_without_an_error(self, lesson, step, old, new, sign):
        assert sign in self.edited(lesson, step, old, new).caption

    def test_a_search_with_no_memory_is_stopped_long_before_the_watchdog_would(self):
        def forgetful(cell):
            queue = [cell]
            for current in queue:
                queue += [near for near, _ in neighbours(current)]

        neighbours = rules.watched(rules.moves_on(["..."], False), expanded := [])
        with pytest.raises(RuntimeError, match="Does it remember"):
            forgetful((0, 0))
        assert len(expanded) == rules.MOST_EXPANSIONS + 1

    @pytest.mark.parametrize(
        ("text", "problem"),
        [
            ("P..", "a G"),
            ("PG" + "$" * 11, "11 coins"),
            ("PG" + "." * 39, "41 columns"),
            ("PEG", "no enemies"),
        ],
    )
    def test_a_bad_level_is_explained(self, lesson, text, problem):
        with pytest.raises(ValueError, match=problem):
            lesson["project"].game(text)

    def test_the_learners_level_can_be_won(self, lesson):
        said = self.solved(lesson)[0].game(lesson["my_level"]).caption
        assert "Coins: 5 of 5" in said and "does not reach" not in said


def test_moves_and_paths_agree_with_the_library():
    random = Random(1)
    for _ in range(200):
        start, goal, maze = random_trip(random)
        level = Level(tuple(maze.grid))
        for diagonal in False, True:
            moves = rules.moves_on(maze.grid, diagonal)
            assert dict(moves(start)) == pytest.approx(dict(grid_neighbours(level, diagonal=diagonal)(start)))
            best = find_path(level, start, goal, diagonal=diagonal)
            for search in "Dijkstra", "A*":
                route = rules.plan_trip(maze.grid, start, goal, rules.Options(search, diagonal, False, False))
                assert route.cost == pytest.approx(best.cost if best else math.inf)


def test_the_true_cost_of_a_hunt_is_that_of_the_best_order():
    random = Random(2)
    for _ in range(30):
        cell, coins, goal, distances = random_hunt(random)
        best = every_order(cell, coins, goal, distances.cost)
        assert distances.best_order(cell, frozenset(coins), goal)[0] == pytest.approx(best)


def test_sight_agrees_with_points_along_the_line():
    """With 240 parts, every place where such a line meets a cell's edge is one of the points."""
    random = Random(3)
    for _ in range(200):
        grid, (x0, y0), (x1, y1) = random_view(random)
        touched = any(
            max(abs(240 * (x0 - x) + n * (x1 - x0)), abs(240 * (y0 - y) + n * (y1 - y0))) <= 120
            for x, y in rules.places_of(grid, "#") + rules.places_of(grid, "~")
            for n in range(241)
        )
        assert steps.line_of_sight(grid, (x0, y0), (x1, y1)) != touched


def test_a_smoothed_path_is_never_longer_and_can_be_walked():
    random = Random(4)
    for _ in range(200):
        grid, path = random_walk(random)
        smooth = steps.smooth_path(grid, path)
        assert path_length(smooth) <= path_length(path) + 1e-9
        assert rules.walk_route(grid, path[0], smooth)[-1] == path[-1]
