"""Breakout: the game, played frame by frame, and the puzzle of clearing a board in the fewest shots."""

from lessons_lib.games.breakout.board import Board, course_board, load_board, parse_board
from lessons_lib.games.breakout.game import Breakout, autopilot, new_game, next_frame
from lessons_lib.games.breakout.planning import Plan, a_star_plan, greedy_plan, ida_star_plan, plan_shots
from lessons_lib.games.breakout.shots import Shot, replay_shots, shoot

__all__ = [
    "Board",
    "Breakout",
    "Plan",
    "Shot",
    "a_star_plan",
    "autopilot",
    "course_board",
    "greedy_plan",
    "ida_star_plan",
    "load_board",
    "new_game",
    "next_frame",
    "parse_board",
    "plan_shots",
    "replay_shots",
    "shoot",
]
