"""Every exercise of the course, by name."""

import pkgutil
from functools import cache
from importlib import import_module

from lessons_lib.exercises import lessons
from lessons_lib.exercises.exercise import Exercise


@cache
def course_exercises() -> dict[str, Exercise]:
    modules = [
        import_module(f"{lessons.__name__}.{it.name}") for it in pkgutil.iter_modules(lessons.__path__)
    ]
    return {exercise.name: exercise for module in modules for exercise in module.EXERCISES}
