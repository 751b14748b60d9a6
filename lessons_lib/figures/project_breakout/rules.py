"""Breakout's board, serves, lives and score. Every collision is left to the steps."""

import math
from collections.abc import Callable
from itertools import pairwise

from lessons_lib.figures.project_breakout.steps import circle_hit, is_overlapping, move_ball, paddle_aim

Pair = tuple[float, float]
Sides = tuple[float, float, float, float]  # left, top, right, bottom
Move = Callable[[Pair, Pair, float, list[Sides]], tuple[list[Pair], Pair, list[int]]]

BRICK_WIDTH, BRICK_HEIGHT, BALL_RADIUS, COIN_RADIUS = 40, 20, 5, 7
PADDLE_WIDTH, PADDLE_HEIGHT, PADDLE_GAP = 70, 8, 100
WALL_THICKNESS = 6
SERVE_WAIT = 45  # frames
PATIENCE = 6000  # px of flight with no brick and no paddle, after which the ball is served again
LEAST_CLIMB = 0.2  # the share of its speed that a ball must have in y


def read_board(text: str) -> list[str]:
    rows = text.split()
    for number, row in enumerate(rows, start=1):
        for tile in row:
            if tile not in ".123456789#o":
                raise ValueError(f"Row {number} of the board has {tile!r}. Use only . # o and 1 to 9")
        if len(row) != len(rows[0]):
            raise ValueError(f"Row {number} of the board is {len(row)} long, but row 1 is {len(rows[0])}")
    if not any(tile.isdigit() for tile in text):
        raise ValueError("The board needs a brick to break: a digit from 1 to 9")
    if not 3 <= len(rows[0]) <= 20 or len(rows) > 20:
        raise ValueError(f"A board has 3 to 20 columns and up to 20 rows, not {len(rows[0])} and {len(rows)}")
    return rows


def square_around(center: Pair, reach: float) -> Sides:
    x, y = center
    return x - reach, y - reach, x + reach, y + reach


class Breakout:
    """`speed` is in px a frame, and `serve_angle` in degrees from straight up."""

    def __init__(self, board: str, speed: float = 4, serve_angle: float = 33) -> None:
        rows = read_board(board)
        self.width = len(rows[0]) * BRICK_WIDTH
        self.paddle_top = len(rows) * BRICK_HEIGHT + PADDLE_GAP
        self.height = self.paddle_top + 30
        self.walls: list[Sides] = [
            (-WALL_THICKNESS, 0, 0, self.height),
            (self.width, 0, self.width + WALL_THICKNESS, self.height),
            (-WALL_THICKNESS, -WALL_THICKNESS, self.width + WALL_THICKNESS, 0),
        ]
        self.bricks: dict[Sides, int] = {}  # the hit points that each has left
        self.coins: list[Pair] = []
        for row, tiles in enumerate(rows):
            for column, tile in enumerate(tiles):
                left, top = column * BRICK_WIDTH, row * BRICK_HEIGHT
                box = left, top, left + BRICK_WIDTH, top + BRICK_HEIGHT
                if tile == "#":
                    self.walls.append(box)
                elif tile == "o":
                    self.coins.append((left + BRICK_WIDTH / 2, top + BRICK_HEIGHT / 2))
                elif tile != ".":
                    self.bricks[box] = int(tile)
        self.speed, self.serve_angle = speed, serve_angle
        self.paddle_x, self.score, self.lives = self.width / 2, 0, 3
        self.serve()

    @property
    def paddle(self) -> Sides:
        half = PADDLE_WIDTH / 2
        return self.paddle_x - half, self.paddle_top, self.paddle_x + half, self.paddle_top + PADDLE_HEIGHT

    @property
    def won(self) -> bool:
        return not self.bricks

    @property
    def over(self) -> bool:
        return self.won or self.lives == 0

    @property
    def in_room(self) -> bool:
        return 0 <= self.ball[0] <= self.width and 0 <= self.ball[1] <= self.height

    def serve(self) -> None:
        angle = math.radians(self.serve_angle)
        self.ball: Pair = self.paddle_x, self.paddle_top - BALL_RADIUS
        self.velocity: Pair = self.speed * math.sin(angle), -self.speed * math.cos(angle)
        self.path: list[Pair] = []  # where the ball went in the last frame
        self.struck: list[Sides] = []  # and what it hit
        self.waiting, self.idle = SERVE_WAIT, 0.0

    def play_frame(self, paddle_x: float, move: Move = move_ball) -> None:
        self.paddle_x = max(PADDLE_WIDTH / 2, min(paddle_x, self.width - PADDLE_WIDTH / 2))
        if self.waiting:
            self.waiting -= 1
            self.ball = self.paddle_x, self.ball[1]
        elif self.in_room and self.idle < PATIENCE:
            self.fly(move)
            self.take_coins()
            self.damage_bricks()
        else:
            if self.ball[1] > self.height:  # a ball that is stuck, or gets through a wall, costs no life
                self.lives -= 1
            self.serve()

    def fly(self, move: Move) -> None:
        boxes = [*self.walls, *self.bricks]
        if self.velocity[1] > 0 and self.ball[1] < self.paddle_top:  # so it is never crushed against a wall
            boxes.append(self.paddle)
        # The quick test goes first, so that the exact one sees only the boxes within the ball's reach.
        reach = square_around(self.ball, math.hypot(*self.velocity) + BALL_RADIUS + 1)
        near = [box for box in boxes if is_overlapping(reach, box)]
        path, (vx, vy), struck = move(self.ball, self.velocity, BALL_RADIUS, list(near))
        self.path = [(x, y) for x, y in path] or [self.ball]
        self.struck = [near[int(index)] for index in struck if 0 <= index < len(near)]
        if self.paddle in self.struck:  # the frame ends there, since the paddle chooses a new direction
            bounces = self.struck.index(self.paddle) + 1
            self.path, self.struck = self.path[: bounces + 1], self.struck[:bounces]
            vx, vy = paddle_aim(self.path[-1][0], (vx, vy), self.paddle)
            self.idle = 0
        speed = math.hypot(vx, vy)
        if abs(vy) < LEAST_CLIMB * speed:  # a horizontal ball would never come down
            vx = math.copysign(math.sqrt(1 - LEAST_CLIMB**2) * speed, vx)
            vy = math.copysign(LEAST_CLIMB * speed, vy)
        is_stuck = math.dist(self.ball, self.path[-1]) < 0.001
        self.idle += PATIENCE / SERVE_WAIT if is_stuck else self.speed
        self.ball, self.velocity = self.path[-1], (vx, vy)

    def take_coins(self) -> None:
        for (x, y), (next_x, next_y) in pairwise(self.path):
            for coin in list(self.coins):
                if circle_hit((x, y), (next_x - x, next_y - y), coin, BALL_RADIUS + COIN_RADIUS) is not None:
                    self.coins.remove(coin)
                    self.score += 50

    def damage_bricks(self) -> None:
        for box in self.struck:
            if box in self.bricks:
                self.bricks[box] -= 1
                self.score, self.idle = self.score + 10, 0
                if self.bricks[box] == 0:
                    del self.bricks[box]
