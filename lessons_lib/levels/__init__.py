"""Levels, and the readers of level files."""

from lessons_lib.levels.level import Cell, Level
from lessons_lib.levels.reading import load_level, parse_level

__all__ = ["Cell", "Level", "load_level", "parse_level"]
