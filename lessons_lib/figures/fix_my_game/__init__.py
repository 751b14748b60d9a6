"""The figures of "Fix my game". Each runs the page's broken code or its cure, and judges what happens."""

from lessons_lib.figures.fix_my_game.balls import bricks, bullets, paddle
from lessons_lib.figures.fix_my_game.chasing import ARENA, chase
from lessons_lib.figures.fix_my_game.enemies import crowd, doorways, many_objects, odd_path
from lessons_lib.figures.fix_my_game.players import high_wall, jump_height, jump_press, seams, walking

__all__ = [
    "ARENA", "bricks", "bullets", "chase", "crowd", "doorways", "high_wall", "jump_height", "jump_press",
    "many_objects", "odd_path", "paddle", "seams", "walking",
]  # fmt: skip
