"""Sweep and Search: the library under a course on 2D collision detection and pathfinding."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from lessons_lib.collision import (
    Ball,
    Box,
    Hit,
    Polygon,
    Quadtree,
    UniformGrid,
    advance_ball,
    advance_balls,
    distance_between,
    move_and_slide,
    push_apart,
    raycast,
    sweep_box,
    sweep_circle,
    sweep_polygon,
    time_of_impact,
)
from lessons_lib.games.breakout import parse_board, plan_shots, shoot
from lessons_lib.games.platformer import Input, Physics, plan_route, replay
from lessons_lib.levels import Level, load_level, parse_level
from lessons_lib.search import BudgetExceeded, NavMesh, find_path, flow_field

if TYPE_CHECKING:
    from lessons_lib.exercises import Case, Exercise, Project, check, progress
    from lessons_lib.explorer import Choice, Paint, Pen, Pin, Point, Slider, Steps, Toggle, explore, watch

__all__ = [
    "Ball",
    "Box",
    "BudgetExceeded",
    "Case",
    "Choice",
    "Exercise",
    "Hit",
    "Input",
    "Level",
    "NavMesh",
    "Paint",
    "Pen",
    "Physics",
    "Pin",
    "Point",
    "Polygon",
    "Project",
    "Quadtree",
    "Slider",
    "Steps",
    "Toggle",
    "UniformGrid",
    "advance_ball",
    "advance_balls",
    "check",
    "distance_between",
    "explore",
    "find_path",
    "flow_field",
    "load_level",
    "move_and_slide",
    "parse_board",
    "parse_level",
    "plan_route",
    "plan_shots",
    "progress",
    "push_apart",
    "raycast",
    "replay",
    "shoot",
    "sweep_box",
    "sweep_circle",
    "sweep_polygon",
    "time_of_impact",
    "watch",
]


def __getattr__(name: str) -> Any:
    """Figures and exercises are imported on first use, so that the algorithms alone need no matplotlib."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    part = "exercises" if name in ("Case", "Exercise", "Project", "check", "progress") else "explorer"
    return getattr(import_module(f"{__name__}.{part}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
