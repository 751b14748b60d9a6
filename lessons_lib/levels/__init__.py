"""Levels: reading, saving and generating them."""

from lessons_lib.levels.generating import make_caves, make_maze, make_rooms
from lessons_lib.levels.level import Cell, Level
from lessons_lib.levels.reading import load_level, parse_level
from lessons_lib.levels.saving import save_level
from lessons_lib.levels.scenarios import Scenario, load_scenarios, parse_scenarios

__all__ = [
    "Cell",
    "Level",
    "Scenario",
    "load_level",
    "load_scenarios",
    "make_caves",
    "make_maze",
    "make_rooms",
    "parse_level",
    "parse_scenarios",
    "save_level",
]
