"""The Breakout project's game, on a learner's steps. Until it starts, it shows a test shot."""

import math
from collections import deque
from dataclasses import dataclass, field
from itertools import pairwise

from lessons_lib.collision import Box, Vec, sweep_circle
from lessons_lib.exercises.build import Build
from lessons_lib.explorer import Pen, Slider, Toggle
from lessons_lib.explorer.playing import Game, Pad, play
from lessons_lib.explorer.theme import AIR, PAPER, PUPIL, RAINBOW, SMALL_TEXT
from lessons_lib.figures.project_breakout.rules import (
    BALL_RADIUS,
    BRICK_HEIGHT,
    COIN_RADIUS,
    Breakout,
    Pair,
    Sides,
    read_board,
    square_around,
)
from lessons_lib.figures.shared.game_art import flat
from lessons_lib.figures.shared.words import count, num

KEY_SPEED = 7  # px a frame
SHOT_LENGTH = 640  # px
TRAIL = 8  # frames
FAR = 10_000  # px; a wrong answer may be infinite, and is drawn no farther away than this
PRESETS: dict[str, dict[str, object]] = {
    "Fast": {"speed": 55, "angle": 5},
    "On a corner": {"angle": 16},
    "Into the corner": {"speed": 55, "angle": 47},
    "Watch it play": {"speed": 12, "auto": True},
}


@dataclass
class EarlyBall:
    """Moves the ball until `move_ball` is written: with the learner's best test so far, once a frame."""

    build: Build
    normals: list[tuple[Pair, Pair]] = field(default_factory=list)  # each with the ball's center

    def __call__(
        self, center: Pair, velocity: Pair, radius: float, boxes: list[Sides]
    ) -> tuple[list[Pair], Pair, list[int]]:
        steps, start, motion = self.build.rules, Vec(*center), Vec(*velocity)
        if self.build.has("ball_hit"):
            hits = [steps.ball_hit(center, velocity, radius, box) for box in boxes]
        elif self.build.has("box_hit"):
            hits = [steps.box_hit(square_around(center, radius), velocity, box) for box in boxes]
        else:
            square = square_around(start + motion, radius)
            struck = [index for index, box in enumerate(boxes) if steps.is_overlapping(square, box)]
            return [center, start + motion], velocity, struck
        found = [(hit[0], index, tuple(hit[1])) for index, hit in enumerate(hits) if hit is not None]
        if not found:
            return [center, start + motion], velocity, []
        t, index, normal = min(found)
        contact, after = start + motion * t, Vec(*steps.reflected(velocity, normal))
        self.normals.append((contact, normal))
        return [center, contact, contact + after * (1 - t)], after, [index]


class Match:
    """A game, and the paths of its last `memory` frames."""

    def __init__(self, build: Build, board: str, speed: int, angle: int, memory: int | None) -> None:
        self.game: Breakout = build.rules.Breakout(board, speed, angle)
        self.early = EarlyBall(build)
        self.move = build.rules.move_ball if build.has("move_ball") else self.early
        self.paths: deque[list[Pair]] = deque(maxlen=memory)
        self.frames = 0
        self.test_shot: TestShot | None = None

    def play_frame(self, paddle_x: float) -> None:
        self.game.play_frame(paddle_x, self.move)
        self.frames += 1
        if self.game.path:
            self.paths.append([_clamped(point) for point in self.game.path])
        else:
            self.paths.clear()
            self.early.normals.clear()

    def autopilot(self) -> float:
        """Under the ball, but off center by an amount that keeps changing, so that the shots vary."""
        game = self.game
        if game.waiting or game.velocity[1] <= 0:
            return game.paddle_x
        frames_to_fall = max(0, game.paddle_top - BALL_RADIUS - game.ball[1]) / game.velocity[1]
        return game.ball[0] + game.velocity[0] * min(frames_to_fall, 1) + 24 * math.sin(self.frames / 37)


@dataclass(frozen=True)
class TestShot:
    """How the serve will go. `missed` are the bricks and walls that it passes through unnoticed."""

    match: Match
    struck: list[Sides]
    missed: list[Sides]
    ending: str


def _clamped(point: Pair) -> Pair:
    x, y = (max(-FAR, min(part, FAR)) for part in point)
    return x, y


def _fire_test_shot(match: Match) -> TestShot:
    game, ending = match.game, ""
    boxes, game.waiting = [*game.walls, *game.bricks], 0
    struck: list[Sides] = []
    missed: list[Sides] = []
    for _ in range(math.ceil(SHOT_LENGTH / game.speed)):
        match.play_frame(game.paddle_x)
        struck += game.struck
        if not game.in_room:
            ending = "It falls past the paddle." if game.ball[1] > game.height else "It leaves the room!"
        elif not any(game.velocity):
            ending = "It stops there."
        if ending or game.over or game.waiting:
            break
    legs = [(Vec(*start), Vec(*end)) for path in match.paths for start, end in pairwise(path)]
    for box in boxes:
        left, top, right, bottom = Box(*box).grown(BALL_RADIUS + game.speed)
        nearby = ((start, end) for start, end in legs if left < start.x < right and top < start.y < bottom)
        # The library only judges the path. It uses a smaller ball, so that a touch does not count.
        if box not in struck and any(sweep_circle(a, b - a, BALL_RADIUS - 1, Box(*box)) for a, b in nearby):
            missed.append(box)
    return TestShot(match, struck, missed, ending)


def _draw_room(pen: Pen, game: Breakout) -> None:
    title = f"Score {game.score} {'♥' * game.lives}"
    pen.view((-14, -22, game.width + 14, game.height), title=title, x="", y="", x_ticks=False, y_ticks=False)
    flat(pen, [pen.panel.world], AIR)
    pen.boxes(game.walls, "wall")
    for number, color in enumerate(RAINBOW):
        flat(pen, [box for box in game.bricks if box[1] // BRICK_HEIGHT % len(RAINBOW) == number], color)
    pen.boxes(game.bricks, "ink", color=PAPER, width=1.0)
    if (size := BRICK_HEIGHT * pen.panel.scale[0]) >= 11:
        for box, hit_points in game.bricks.items():
            if hit_points > 1:
                x, y = pen.panel.to_pixels(Box(*box).center).tolist()
                size = min(size, SMALL_TEXT)
                pen.sheet.text(x, y, str(hit_points), align=0.5, size=size, color=PUPIL, bold=True)
    pen.balls(game.coins, COIN_RADIUS, "coin", fill=1.0, key="coin")
    pen.box(game.paddle, "ink", fill=0.9)


def _draw_ball(pen: Pen, build: Build, center: Pair) -> None:
    """It is drawn as the learner's code sees it: a square, until that code knows about round corners."""
    if build.has("ball_hit"):
        pen.ball(_clamped(center), BALL_RADIUS, fill=1.0)
    else:
        pen.box(square_around(_clamped(center), BALL_RADIUS), fill=1.0)


def _draw_flight(pen: Pen, build: Build, match: Match) -> None:
    pen.path([point for path in match.paths for point in path], width=1.2, key="the ball's path")
    if match.game.speed > 2 * BALL_RADIUS:
        ends = [path[-1] for path in match.paths]
        pen.balls(ends, BALL_RADIUS, "ghost", dash=None, key="at the end of a frame")
    if not build.has("reflected"):
        for center, normal in match.early.normals[:1]:
            pen.normal(_clamped(center), _clamped(normal), key="normal")
    _draw_ball(pen, build, match.game.ball)


def _draw_slabs(pen: Pen, build: Build, game: Breakout, shot: TestShot) -> None:
    """The slabs of the first brick in the ball's way, and the part of the shot that lies in each."""
    in_the_way = [box for box in shot.struck + shot.missed if box in game.bricks]
    box = (in_the_way or list(game.bricks))[0]
    start, motion = Vec(*game.ball), Vec(*game.velocity)
    for index, axis in enumerate("xy"):
        low, high = box[index], box[index + 2]
        enter, leave = build.rules.slab_times(start[index], motion[index], low, high)
        pen.band("y" if index else "x", low, high)
        if enter < leave:
            ends = [start + motion * max(-FAR, min(t, FAR)) for t in (enter, leave)]
            pen.path(ends, axis, width=4.0 if index else 9.0, dash=None, key=f"in the {axis} slab")
            pen.caption(f"It is in the {axis} slab from t = {num(enter, 1)} to {num(leave, 1)}.")
        else:
            pen.caption(f"It is never in the {axis} slab.")


def _draw_paddle_fan(pen: Pen, build: Build, game: Breakout) -> None:
    left, top, right, _ = game.paddle
    for quarter in range(5):
        x = left + (right - left) * quarter / 4
        way = _clamped(build.rules.paddle_aim(x, (0, game.speed), game.paddle))
        pen.normal((x, top), way, "right", key="where the paddle aims")


def _draw_test_shot(pen: Pen, build: Build, game: Breakout, shot: TestShot) -> None:
    after = shot.match.game
    damaged = [box for box in game.bricks if box in shot.struck]
    taken = [coin for coin in game.coins if coin not in after.coins]
    flat(pen, [box for box in damaged if box not in after.bricks], AIR)
    for boxes, role, key in (damaged, "right", "hit"), (shot.missed, "wrong", "passed through"):
        if boxes:
            pen.boxes(boxes, role, key=key)
    if taken:
        pen.balls(taken, COIN_RADIUS + 4, "right", key="coin taken")
    pen.caption(f"The test shot hits {count(len(damaged), 'brick')} and takes {count(len(taken), 'coin')}.")
    if skipped := [box for box in shot.missed if box in game.bricks]:
        pen.caption(f"It passes through {count(len(skipped), 'brick')}.")
    if shot.ending:
        pen.caption(shot.ending)
    if build.has("slab_times") and not build.has("box_hit"):
        _draw_slabs(pen, build, game, shot)
    if build.has("paddle_aim"):
        _draw_paddle_fan(pen, build, game)
    _draw_flight(pen, build, shot.match)


def figure(build: Build, board: str) -> Game:
    read_board(board)  # a bad board is reported at once, as an error of the cell

    def start(speed: int, angle: int, auto: bool) -> Match:
        match = Match(build, board, speed, angle, TRAIL)
        match.test_shot = _fire_test_shot(Match(build, board, speed, angle, None))
        return match

    def tick(match: Match, pad: Pad, speed: int, angle: int, auto: bool) -> Match:
        if auto:
            match.play_frame(match.autopilot())
        elif pad.pointer:
            match.play_frame(pad.pointer.x)
        else:
            match.play_frame(match.game.paddle_x + KEY_SPEED * (pad.right - pad.left))
        return match

    def draw(pen: Pen, match: Match, **values: object) -> None:
        game = match.game
        _draw_room(pen, game)
        if match.test_shot and not match.frames:
            _draw_test_shot(pen, build, game, match.test_shot)
            _draw_ball(pen, build, game.ball)
        else:
            _draw_flight(pen, build, match)
            pen.caption(f"Score {game.score}, with {count(len(game.bricks), 'brick')} to go.")
        if game.over:
            words = "You win!" if game.won else "Game over."
            pen.write((game.width / 2, game.paddle_top - 50), words, size=26, bold=True)
            pen.caption(words)
        pen.caption(build.summary)

    controls = {
        "speed": Slider("Speed", 4, 2, 60, unit="px a frame"),
        "angle": Slider("Serve angle", 33, -60, 60, unit="degrees"),
        "auto": Toggle("Autopilot"),
    }
    return play(
        start,
        tick,
        draw,
        controls,
        presets=PRESETS,
        over=lambda match: match.game.over,
        restart_on=["speed", "angle"],
        buttons={"left": "◀", "right": "▶"},
        hint="Steer with a finger, the pointer or ← →. Esc pauses.",
        height=370,
    )
