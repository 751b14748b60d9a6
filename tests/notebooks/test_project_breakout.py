import ast
import math
from random import Random

import pytest

from lessons_lib.collision import Box, boxes_overlap, reflect, sweep_box, sweep_circle
from lessons_lib.collision.bounces import advance_ball
from lessons_lib.collision.slabs import slab_interval
from lessons_lib.exercises.answers import close
from lessons_lib.exercises.catalogue import course_exercises
from lessons_lib.exercises.grading import grade
from lessons_lib.exercises.sources import define, without_annotations
from lessons_lib.figures.project_breakout import steps
from lessons_lib.figures.project_breakout.rules import Breakout
from lessons_lib.games.breakout.paddle import paddle_bounce
from tests.notebooks.lesson import caption
from tests.notebooks.projects import ProjectTests
from tests.optional import slow

STILL = "An axis with no motion is never the one that is entered last."
PLAYER = """
import math, pygame, game

draw, frames = game.draw_game, 0

def draw_and_steer(screen, font, state, zoom):
    global frames
    frames += 1
    if frames % 100 == 1 or state.over:
        draw(screen, font, state, zoom)
    if state.over or frames > 60_000:
        print("won" if state.won else "lost")
        pygame.event.post(pygame.event.Event(pygame.QUIT))
    x = state.ball[0] + 24 * math.sin(frames / 37) + game.SIDE_MARGIN
    pygame.event.post(pygame.event.Event(pygame.MOUSEMOTION, pos=(round(x * zoom), 0)))

class NoWaiting:
    def tick(self, rate):
        pass

game.draw_game, pygame.time.Clock, pygame.display.flip = draw_and_steer, NoWaiting, lambda: None
game.main()
"""


def flight_by_library(center, velocity, radius, boxes):
    flight = advance_ball(center, velocity, radius, [Box(*box) for box in boxes], 1)
    path = [center, *(contact.center for contact in flight.contacts), flight.center]
    return path, flight.velocity, [contact.index for contact in flight.contacts]


def circle_by_library(start, motion, center, radius):
    hit = sweep_circle(start, motion, radius, Box(*center, *center))
    return hit.t if hit and math.dist(start, center) > radius else None


def box_by_library(mover, motion, box):
    return None if boxes_overlap(Box(*mover), Box(*box)) else sweep_box(Box(*mover), motion, Box(*box))


def aim_by_library(x, velocity, paddle):
    return paddle_bounce((x - Box(*paddle).center.x) / Box(*paddle).width * 2, math.hypot(*velocity))


ORACLES = {
    "is_overlapping": lambda a, b: boxes_overlap(Box(*a), Box(*b)),
    "slab_times": slab_interval,
    "box_hit": box_by_library,
    "circle_hit": circle_by_library,
    "ball_hit": lambda center, motion, radius, box: sweep_circle(center, motion, radius, Box(*box)),
    "reflected": reflect,
    "move_ball": flight_by_library,
    "paddle_aim": aim_by_library,
}


@pytest.mark.parametrize("name", ORACLES)
def test_each_step_agrees_with_the_library(name):
    step, random = course_exercises()[name], Random(1)
    for case in (step.random_case(random) for _ in range(300)):
        ours, theirs = step.answer(*case), ORACLES[name](*case)
        assert close(theirs, ours) or step.agrees(theirs, ours, *case), case


@pytest.mark.parametrize("speed", [7, 33, 60])
def test_no_serve_gets_through_a_wall_or_into_a_block(speed):
    for angle in range(-60, 61, 8):
        game = Breakout(steps.LEVEL, speed, angle)
        for _ in range(250):
            game.play_frame(game.ball[0])
            assert game.in_room or game.ball[1] > game.height
            gaps = [math.dist(game.ball, Box(*box).nearest_point(game.ball)) for box in game.walls]
            assert min(gaps) > 5 - 1e-6


def test_three_lost_balls_end_the_game():
    game = Breakout("9999999999", speed=10)
    for _ in range(2000):
        if not game.over:
            game.play_frame(0 if game.ball[0] > 200 else 400)
    assert (game.lives, game.won) == (0, False)


class TestProjectBreakout(ProjectTests):
    stem = "project_breakout"
    exercise_count = 8
    player = PLAYER
    mistakes = {
        "is_overlapping": [(" < ", " <= ", "count touching"), ("across and", "across or", "only one axis")],
        "slab_times": [
            ("min(at_low, at_high), max(at_low, at_high)", "at_low, at_high", "earlier time first"),
            ("low < start", "low <= start", "exactly on a side"),
        ],
        "box_hit": [
            ("-1 if", "1 if", "points back at the mover"),
            ("enter >= leave", "enter > leave", "only a touch"),
            ("enter_x > enter_y", "enter_x < enter_y", "normal"),
        ],
        "circle_hit": [
            ("along - back", "along + back", "comes out"),
            ("t if 0 <= t <= 1 else None", "t", "endless line"),
        ],
        "ball_hit": [
            ("min(times)", "max(times)", "earliest hit"),
            ("dx * away_x + dy * away_y < 0", "True", "this is a miss"),
        ],
        "reflected": [("2 * ", "", "twice, not once"), ("vy - 2", "vy + 2", "along the floor")],
        "move_ball": [
            ("time_left *= 1 - t", "time_left -= t", "time that is left"),
            ("min(hits)", "hits[0]", "earliest hit"),
            ("path = [(x, y)]", "path = []", "first point"),
        ],
        "paddle_aim": [
            ("max(-1, min((ball_x - middle) / half, 1))", "(ball_x - middle) / half", "Clamp"),
            ("-speed", "speed", "leaves downward"),
            ("math.radians(offset * MAX_ANGLE)", "offset * MAX_ANGLE", "radians"),
        ],
    }
    equivalent = {
        "slab_times": {
            "return (math.inf, -math.inf) -> return (math.inf, math.inf)": "Any empty stretch means never."
        },
        "box_hit": {
            "if enter_x > enter_y: -> if enter_x >= enter_y:": "At a tie, either face will do.",
            "return (enter, (-1 if dx > 0 else 1, 0)) -> return (enter, (-1 if dx >= 0 else 1, 0))": STILL,
            "return (enter, (0, -1 if dy > 0 else 1)) -> return (enter, (0, -1 if dy >= 0 else 1))": STILL,
        },
        "ball_hit": {"if gap <= radius: -> if gap < radius:": "In exact contact, the six pieces agree."},
    }

    def game(self, lesson, count):
        return self.solved(lesson, count)[0].game()

    def test_the_folded_solutions_and_the_constants_are_the_courses(self, lesson):
        for name in lesson.exercises:
            folded = ast.unparse(ast.parse(lesson.solution_source(name)))
            assert folded == without_annotations(getattr(steps, name)).strip()
        assert (lesson["MAX_BOUNCES"], lesson["MAX_ANGLE"]) == (steps.MAX_BOUNCES, steps.MAX_ANGLE)

    @pytest.mark.parametrize(
        ("step", "preset", "before", "after"),
        [
            (1, None, "hits 0 bricks", "hits 5 bricks"),
            (2, None, "leaves the room! 1 of 8", "in the y slab from t = 52.2 to 58.1"),
            (3, "Fast", "passes through 1 brick", "hits 1 brick and takes 0 coins. It stops there."),
            (4, None, "takes 0 coins", "takes 1 coin"),
            (5, None, "hits 0 bricks", "hits 1 brick"),
            (6, None, "stops there", "falls past the paddle"),
            (7, "Into the corner", "leaves the room", "coin. 7 of 8"),
        ],
    )
    def test_each_step_changes_the_test_shot_as_promised(self, lesson, step, preset, before, after):
        without, with_it = (caption(self.game(lesson, count), preset) for count in (step - 1, step))
        assert before in without and before not in with_it
        assert after in with_it and after not in without

    def test_only_the_round_ball_gets_a_slanted_normal(self, lesson):
        for count, slanted in (4, False), (5, True):
            caption(game := self.game(lesson, count), "On a corner")
            _, normal = game.state.test_shot.match.early.normals[0]
            assert all(normal) == slanted

    def test_the_corner_shot_bounces_twice_in_one_frame(self, lesson):
        caption(game := self.game(lesson, 7), "Into the corner")
        assert max(map(len, game.state.test_shot.match.paths)) == 4

    def test_the_paddle_is_a_mirror_until_the_last_step(self, lesson):
        for count, velocity in (7, (0, -4)), (8, (2, -math.sqrt(12))):
            game = self.solved(lesson, count)[0].build().rules.Breakout(steps.LEVEL)
            game.ball, game.velocity, game.waiting = (217.5, game.paddle_top - 7), (0, 4), 0
            game.play_frame(200)
            assert game.velocity == pytest.approx(velocity)

    def test_the_autopilot_clears_both_boards(self, lesson):
        for board in None, lesson["my_level"]:
            game = self.solved(lesson)[0].game(board)
            game.show_preset("Watch it play")
            while not game.stopped and game.steps < 20_000:
                game.advance(5)
            assert "You win!" in game.caption

    @pytest.mark.parametrize(
        ("count", "source"),
        [
            (1, "def is_overlapping(a, b): return True"),
            (2, "def slab_times(start, motion, low, high): return -math.inf, math.inf"),
            (3, "def box_hit(mover, motion, box): return -50, (0, 0)"),
            (5, "def ball_hit(center, motion, radius, box): return 0, (3, 3)"),
            (6, "def reflected(velocity, normal): return -9 * velocity[0], -9 * velocity[1]"),
            (8, "def move_ball(center, velocity, radius, boxes): return [], (0, 0), [99, -1, 0.5]"),
            pytest.param(8, "def paddle_aim(ball_x, velocity, paddle): return 0, 1e9", marks=slow),
        ],
    )
    def test_a_wrong_step_gives_a_broken_game_and_no_error(self, lesson, count, source):
        project, names = self.solved(lesson, count)
        define(source, "<a wrong step>", names)
        game = project.game()
        game.show_preset("Watch it play")
        game.advance(5)
        assert "not right yet" in game.caption and not game.frame.error

    @pytest.mark.parametrize(
        ("name", "old", "new"),
        [
            ("slab_times", "return math.inf, -math.inf", "return 0, 0"),
            ("box_hit", "enter_x > enter_y", "enter_x >= enter_y"),
            ("move_ball", "min(hits)", "min(reversed(hits), key=lambda hit: hit[0])"),
        ],
    )
    def test_other_right_answers_pass(self, lesson, name, old, new):
        assert grade(lesson.solution(name, old, new), course_exercises()[name]).passed

    @pytest.mark.parametrize(
        ("board", "words"),
        [
            ("111\n11", "Row 2 of the board is 2 long"),
            ("1x1", "Row 1 of the board has 'x'"),
            ("", "needs a brick"),
            ("#o#", "needs a brick"),
            ("11", "3 to 20 columns"),
            ("111\n" * 21, "up to 20 rows"),
        ],
    )
    def test_a_bad_board_is_explained(self, lesson, board, words):
        with pytest.raises(ValueError, match=words):
            lesson["project"].game(board)
