"""The checker, and the course's exercises."""

from lessons_lib.exercises.checker import check
from lessons_lib.exercises.exercise import Case, Exercise
from lessons_lib.exercises.grading import Result

__all__ = ["Case", "Exercise", "Result", "check"]
