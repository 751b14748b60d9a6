"""Lesson 08: the playable game, and the three rules that turn bounces into one."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache

from lessons_lib.collision import Box, Vec, reflect, sweep_circle
from lessons_lib.collision.bounces import advance_ball
from lessons_lib.collision.vector import Pair, as_vec
from lessons_lib.exercises.learner import expecting
from lessons_lib.explorer import Choice, Explorer, Pen, Point, Slider, Toggle, explore
from lessons_lib.explorer.playing import Game, Pad, play
from lessons_lib.explorer.theme import PAPER
from lessons_lib.figures.shared.boards import draw_bricks
from lessons_lib.figures.shared.game_art import flat
from lessons_lib.figures.shared.scenery import BRICK, RADIUS
from lessons_lib.figures.shared.verdicts import fault_in_words, report_fault
from lessons_lib.figures.shared.words import count, num, nums
from lessons_lib.games.breakout import Board, Breakout, autopilot, course_board, new_game, next_frame
from lessons_lib.games.breakout.board import as_board
from lessons_lib.games.breakout.game import METHODS, PIT, PaddleBounce, Steepen
from lessons_lib.games.breakout.paddle import LEAST_SLOPE, MAX_ANGLE, heading, paddle_bounce, steepen

BOARDS = ("classic", "fortress", "diamonds")
KEY_SPEED = 10  # pixels a frame
TRAIL = 6  # frames
FIRST_WAIT = 2  # seconds for a hand to get from Start to the controls
VELOCITY = "a velocity (x, y)", (0.0, 0.0)
OFFSETS = (*(n / 4 for n in range(-4, 5)), -1.1, 1.1)  # a ball's center can be past the paddle's end
_cached_course_board = cache(course_board)


@dataclass(frozen=True)
class Match:
    """The last few frames of a game, newest last, and each brick that the ball has gone through."""

    frames: tuple[Breakout, ...]
    missed: tuple[int, ...] = ()

    @property
    def game(self) -> Breakout:
        return self.frames[-1]


def draw_match(pen: Pen, match: Match) -> None:
    game = match.game
    score = f"Score {game.score} {'♥' * game.lives}"
    draw_bricks(pen, game.layout, game.mask, game.paddle.top + PIT, title=score, game=True)
    missed = [game.layout.boxes[index] for index in game.layout.standing(game.mask, set(match.missed[-8:]))]
    flat(pen, missed, PAPER)
    pen.boxes(missed, "wrong", key="passed through")
    pen.path([point for frame in match.frames[1:] for point in frame.path], width=1.0, opacity=0.5)
    pen.balls(
        [frame.ball for frame in match.frames[:-1]],
        RADIUS,
        "ghost",
        dash=None,
        opacity=0.4,
        key="earlier frames",
    )
    pen.box(game.paddle, "ink", fill=0.9, key="paddle")
    pen.ball(game.ball, RADIUS, fill=1.0, key="ball")
    middle = game.layout.width / 2, game.paddle.top - 70
    if game.over:
        pen.write(middle, "Cleared!" if game.won else "Game over", size=26, bold=True)
    elif not game.path:
        pen.normal(game.ball, game.direction, "motion")
        if game.waiting:
            pen.write((middle[0] - 15, game.paddle.top - 45), "Get ready", align=1, size=18, bold=True)
    if game.over:
        pen.caption("You cleared the board!" if game.won else "Game over.")
    pen.caption(f"Score {game.score}, with {game.mask.bit_count()} to go. Lives: {game.lives}.")
    pen.caption(f"The ball has passed through {count(len(match.missed), 'brick')}.")
    if game.capped:
        pen.caption("It has no room to move, so it stopped early in this frame.")


def _paddle_fault(
    bounce: Callable[[float], Vec], speed: float, limit: float, offsets: Iterable[float]
) -> str:
    """A paddle may be designed in many ways, but each keeps the speed and stays within its limit."""
    for offset in offsets:
        velocity, where = bounce(offset), f"at offset {num(offset)}"
        if not math.isclose(velocity.length, speed):
            return f"{where}, it changes the speed from {speed} to {num(velocity.length)}"
        if abs(_degrees(velocity)) > limit + 1e-6:
            return f"{where}, the ball leaves at {num(_degrees(velocity), 1)}°, past the limit of {limit}°"
    return ""


def _remarks_on(aim: PaddleBounce, cure: Steepen) -> str:
    """What a game should say about rules that are not the lesson's."""
    said = []
    if fault := _paddle_fault(lambda offset: Vec(*aim(offset, 10)), 10, 90, OFFSETS):
        said.append(fault_in_words(fault, "Your paddle"))
    elif any(math.dist(aim(offset, 10), paddle_bounce(offset, 10)) > 1e-6 for offset in OFFSETS):
        said.append("Your paddle's angles differ from offset × 60°.")
    balls = [heading(degrees) * 10 for degrees in range(5, 360, 10)]
    if any(not math.isclose(math.hypot(*cure(ball)), 10) for ball in balls):
        said.append(fault_in_words("it changes the ball's speed", "Your fix"))
    elif any(math.dist(cure(ball), steepen(ball)) > 1e-6 for ball in balls):
        said.append(f"Your fix differs from a turn to {LEAST_SLOPE}°.")
    return " ".join(said)


def game(
    aim: PaddleBounce = paddle_bounce,
    cure: Steepen = steepen,
    *,
    board: Board | None = None,
    pilot: Callable[[Breakout], float] | None = None,
) -> Game:
    """Breakout, with your own rules for the paddle and for horizontal balls, and on your own board."""
    boards = {"yours": as_board(board)} if board is not None else {}
    aim, cure = expecting(aim, *VELOCITY), expecting(cure, *VELOCITY)
    remarks = cache(lambda: _remarks_on(aim, cure))  # first called while drawing, under the guard

    def start(board: str, rate: int, auto: bool, **others: object) -> Match:
        first = new_game(boards.get(board) or _cached_course_board(board))
        return Match((replace(first, waiting=0 if auto else FIRST_WAIT * rate),))

    def tick(match: Match, pad: Pad, speed: int, method: str, auto: bool, **others: object) -> Match:
        if auto:
            paddle_x = (pilot or autopilot)(match.game)
        elif pad.pointer:
            paddle_x = pad.pointer.x
        else:
            paddle_x = match.game.paddle_x + KEY_SPEED * (pad.right - pad.left)
        after = next_frame(match.game, paddle_x, speed, method, serve=pad.space, aim=aim, cure=cure)
        return Match((*match.frames[-TRAIL:], after) if after.path else (after,), match.missed + after.missed)

    def draw(pen: Pen, match: Match, speed: int, rate: int, method: str, **others: object) -> None:
        draw_match(pen, match)
        pen.caption(f"Collisions: {method}, at {speed} px a frame and {speed * rate:,} px a second.")
        if remarks():
            pen.caption(remarks())

    controls = {
        "speed": Slider("Speed", 5, 2, 100, unit="px a frame"),
        "rate": Slider("Frames a second", 60, 2, 60),
        "method": Choice("Collisions", METHODS),
        "board": Choice("Board", [*boards, *BOARDS]),
        "auto": Toggle("Autopilot", pilot is not None),
    }
    fast = {"speed": 70, "rate": 8, "auto": True}
    presets = {f"Fast, {method}": fast | {"method": method} for method in ("discrete", "substeps", "swept")}
    return play(
        start,
        tick,
        draw,
        controls,
        presets=presets,
        over=lambda match: bool(match.game.over),
        rate="rate",
        restart_on=["board"],
        buttons={"left": "◀", "right": "▶", "space": "Serve"},
        hint="Steer with a finger, the pointer or ← →. Space serves too, and Esc pauses.",
        height=345,
    )


def _degrees(velocity: Vec) -> float:
    return math.degrees(math.atan2(velocity.x, -velocity.y))


def paddle_fan(bounce: Callable[[float, float, float], Pair] | None = None) -> Explorer:
    """`bounce(offset, speed, limit)` is drawn for offsets all along the paddle."""
    speed, half = 10, 40

    def plain_rule(offset: float, limit: int) -> Vec:
        return heading(max(-1, min(1, offset)) * limit) * speed

    def leaving(offset: float, limit: int) -> Vec:
        if bounce:
            return as_vec("The new velocity", expecting(bounce, *VELOCITY)(offset, speed, limit))
        return plain_rule(offset, limit)

    def draw(pen: Pen, source: Vec, offset: float, limit: int) -> None:
        pen.view(
            (-110, -85, 110, 22),
            x="offset",
            y="",
            x_ticks={half * n / 2: num(n / 2) for n in range(-2, 3)},
            y_ticks=False,
        )
        pen.box((-half, 0, half, 6), "ink", fill=0.9, key="paddle")
        fan = [(Vec(half * n / 4, -RADIUS), leaving(n / 4, limit)) for n in range(-4, 5)]
        pen.arrows([(at, at + velocity * 5) for at, velocity in fan], "guide", dash=None, key="other offsets")
        at, velocity = Vec(half * offset, -RADIUS), leaving(offset, limit)
        fault = _paddle_fault(lambda offset: leaving(offset, limit), speed, limit, (offset, *OFFSETS))
        own = [it for it in (offset, *OFFSETS) if math.dist(leaving(it, limit), plain_rule(it, limit)) > 1e-6]
        role = "wrong" if fault else "ink" if own else "right"
        pen.arrow(source, at, key="coming in")
        pen.arrow(at, at + reflect(at - source, (0, -1)).unit() * 70, "wrong", key="a plain mirror")
        pen.arrow(at, at + velocity * 7, role, key="by the offset")
        side = "above" if abs(_degrees(velocity)) < 45 else "right" if velocity.x > 0 else "left"
        pen.label(at + velocity * 7, f"{num(_degrees(velocity), 1)}°", role, side, bold=True)
        pen.ball(at, RADIUS)
        pen.caption(f"At offset {num(offset)} the ball leaves at {num(_degrees(velocity), 1)}°,")
        pen.caption(f"with velocity {nums(velocity)} and speed {num(velocity.length)}.")
        if fault:
            report_fault(pen, fault, "This paddle")
        elif velocity.y < -1e-9:
            pen.caption(f"It needs {count(math.ceil(140 / -velocity.y - 1e-9), 'frame')} to climb 140 px.")
        else:
            pen.caption("It will never climb to the bricks.")
        if own and not fault:
            usual = num(_degrees(plain_rule(own[0], limit)), 1)
            pen.caption(
                f"This is a rule of your own: at offset {num(own[0])}, the plain rule gives {usual}°."
            )

    controls = {
        "source": Point("Where the ball comes from", (-50, -70), within=Box(-105, -80, 105, -15)),
        "offset": Slider("Offset", 0.5, -1.1, 1.1, 0.05),
        "limit": Slider("Limit", MAX_ANGLE, 10, 90, 5, unit="degrees"),
    }
    presets: dict[str, dict[str, object]] = {
        "Send it back": {"offset": -0.65},
        "The very tip": {"offset": 1.1},
        "No limit": {"offset": 0.95, "limit": 90},
    }
    return explore(draw, controls, presets=presets, height=300)


def level_ball(cure: Callable[[Vec, float], Pair]) -> Explorer:
    """A ball that leaves a brick's corner almost horizontally, with and without `cure(velocity, least)`."""
    walls, floor, motion = (Box(-100, -60, -90, 400), Box(190, -60, 200, 400)), 110, Vec(7, -24)
    cure = expecting(cure, *VELOCITY)

    def follow(pen: Pen, at: Vec, velocity: Vec, role: str, key: str) -> str:
        velocity = velocity.unit() * 5
        frames = (floor - at.y) / velocity.y if velocity.y > 1e-9 else math.inf
        flight = advance_ball(at, velocity, RADIUS, walls, min(frames, 600 if velocity.y > -1e-9 else 25))
        pen.path(
            [at, *(contact.center for contact in flight.contacts), flight.center], role, width=1.6, key=key
        )
        if frames < math.inf:
            return f"reaches the paddle in {num(frames / 60, 1)} s"
        return "goes on upward" if velocity.y < -1e-9 else "NEVER comes down"

    def draw(pen: Pen, x: float, least: int) -> None:
        pen.view((-100, -8, 200, 120))
        pen.boxes(walls, "wall", key="wall")
        pen.brick(BRICK, fill=0.15, key="brick (it breaks)")
        pen.rule("y", floor, key="the paddle's line")
        start = Vec(x, 36)
        hit = sweep_circle(start, motion, RADIUS, BRICK)
        assert hit is not None  # every place on the slider hits it
        at, after = start + motion * hit.t, reflect(motion, hit.normal)
        steepened = as_vec("The new velocity", cure(after, least))
        pen.arrow(at - motion * 3, at, key="coming in")
        pen.caption(f"The bounce changes the velocity from {nums(motion)} to {nums(after)}.")
        pen.caption(f"With no fix, it {follow(pen, at, after, 'wrong', 'with no fix')}.")
        truth = steepen(after, least)
        if abs(after.y) < 1e-9:  # a horizontal ball may be turned up or down
            truth = Vec(truth.x, math.copysign(truth.y, steepened.y))
        if not math.isclose(steepened.length, after.length):
            report_fault(pen, f"it changes the speed from 25 to {num(steepened.length)}", "Your fix")
        elif math.dist(steepened, truth) > 1e-6:
            pen.arrow(at, at + steepened * 2, "wrong", key="your fix")
            report_fault(pen, f"it gives {nums(steepened)}, and should give {nums(truth)}", "Your fix")
        else:
            pen.caption(f"With your fix, it {follow(pen, at, steepened, 'right', 'with the fix')}.")
        pen.ball(at, RADIUS)

    controls = {
        "x": Slider("Ball's start x", 39.4, 36.0, 39.5, 0.05, unit="px"),
        "least": Slider("Least slope", LEAST_SLOPE, 0, 45, unit="degrees"),
    }
    return explore(
        draw, controls, presets={"Dead level": {"x": 39.5}, "Steep enough": {"x": 38.0}}, height=330
    )


def clock(frames_due: Callable[[float, float], tuple[int, float]]) -> Explorer:
    """Game time against the clock. `frames_due(seconds, spare)` gives the frames to run and the spare."""
    frames_due = expecting(frames_due, "a pair (frames, spare)", (2, 0.5))

    def draw(pen: Pen, pictures: int, hiccup: int) -> None:
        pen.chart((0, 1), (0, 1.25), x="time on the clock (s)", y="time in the game (s)")
        times = [n / pictures for n in range(pictures + 1) if not 0.4 < n / pictures < 0.4 + hiccup / 1000]
        yours, spare, fault = [0], 0.0, ""
        for before, now in zip(times, times[1:], strict=False):
            frames, spare = frames_due(now - before, spare)
            yours.append(yours[-1] + frames)
            behind = 60 * now - yours[-1]  # rounding may leave one whole frame for the next picture
            if not fault and (frames % 1 or not -1e-6 < behind < 1 + 1e-6):
                fault = f"by {num(now, 3)} s it has run {num(yours[-1])} frames, not {int(60 * now + 1e-9)}"
        pen.path([(0, 0), (1, 1)], "guide", key="in step with the clock")
        lines = (
            (range(len(times)), "wrong", "one frame for each picture"),
            (yours, "motion" if fault else "right", "your loop"),
        )
        for totals, role, key in lines:
            stairs = [
                (time, totals[max(n - rise, 0)] / 60) for n, time in enumerate(times) for rise in (1, 0)
            ]
            pen.path(stairs, role, width=1.8, key=key)
        pen.caption(f"In one second the computer draws {count(len(times) - 1, 'picture')}.")
        pen.caption(f"One frame for each gives {num((len(times) - 1) / 60)} s of game.")
        pen.caption(f"Your loop gives {yours[-1] / 60:.1f} s.")
        if fault:
            report_fault(pen, fault)

    controls = {
        "pictures": Slider("Pictures a second", 25, 5, 144),
        "hiccup": Slider("A hiccup", 0, 0, 500, 10, unit="ms"),
    }
    presets = {"A hiccup": {"pictures": 60, "hiccup": 300}, "A fast screen": {"pictures": 144}}
    return explore(draw, controls, presets=presets, height=290)
