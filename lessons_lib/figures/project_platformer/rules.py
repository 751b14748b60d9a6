"""The rest of the platformer: it calls the steps in order, once a frame."""

from typing import NamedTuple

from lessons_lib.figures.project_platformer.steps import (
    EPSILON,
    TILE,
    apply_gravity,
    move_x,
    move_y,
    run_sideways,
    take_off,
    touch_triggers,
)

PLAYER_WIDTH, PLAYER_HEIGHT = 25.6, 28.8
GROUND_FRICTION, AIR_FRICTION = 10, 4


class Player(NamedTuple):
    x: float  # of its center
    y: float
    vx: float = 0.0
    vy: float = 0.0
    on_ground: bool = False
    facing: int = 1


class Game(NamedTuple):
    player: Player
    coins: frozenset[tuple[int, ...]] = frozenset()  # the cells of those collected
    won: bool = False
    falls: int = 0


def box_at(x: float, y: float) -> tuple[float, float, float, float]:
    return x - PLAYER_WIDTH / 2, y - PLAYER_HEIGHT / 2, x + PLAYER_WIDTH / 2, y + PLAYER_HEIGHT / 2


def step_player(rows: list[str], player: Player, direction: int, jump: bool, dt: float) -> Player:
    """The stepper: the player, one frame later."""
    x, y, vx, vy, on_ground, facing = player
    vy = take_off(rows, box_at(x, y), vy, jump)
    friction = GROUND_FRICTION if on_ground else AIR_FRICTION
    dx, vx = run_sideways(vx, direction, friction, dt)
    dy, vy = apply_gravity(vy, dt)

    moved_x = move_x(rows, box_at(x, y), dx)
    moved_y = move_y(rows, box_at(x + moved_x, y), dy)  # from where the move in x ended
    hit_x, hit_y = abs(moved_x - dx) > EPSILON, abs(moved_y - dy) > EPSILON
    vx, vy = 0.0 if hit_x else vx, 0.0 if hit_y else vy
    return Player(x + moved_x, y + moved_y, vx, vy, hit_y and dy > 0, direction or facing)


def new_game(rows: list[str]) -> Game:
    for row, line in enumerate(rows):
        if "P" in line:
            column = line.index("P")
            x, y = (column + 0.5) * TILE, (row + 1) * TILE - PLAYER_HEIGHT / 2
            return Game(Player(x, y, on_ground=row + 1 < len(rows) and rows[row + 1][column] == "#"))
    raise ValueError("The level needs a P, where the player starts")


def next_frame(rows: list[str], game: Game, direction: int, jump: bool, dt: float) -> Game:
    player = step_player(rows, game.player, direction, jump, dt)
    coins, won = game.coins, game.won
    for y in game.player.y, player.y:  # after the move in x, and again after the move in y
        touched, at_goal = touch_triggers(rows, box_at(player.x, y))
        coins, won = coins.union(map(tuple, touched)), won or at_goal
    if not won and player.y - PLAYER_HEIGHT / 2 >= len(rows) * TILE:  # down the pit, so start again
        return Game(new_game(rows).player, coins, falls=game.falls + 1)
    return Game(player, coins, won, game.falls)
