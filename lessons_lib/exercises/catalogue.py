"""Every exercise of the course, by name. A lesson is imported only when one of its exercises is wanted."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module

from lessons_lib.contents import ENTRIES
from lessons_lib.exercises.exercise import Exercise


class Catalogue(Mapping[str, Exercise]):
    def __init__(self) -> None:
        self._package_of = {name: entry.package for entry in ENTRIES for name in entry.exercise_names}

    def __getitem__(self, name: str) -> Exercise:
        module = import_module(f"{self._package_of[name]}.exercises")
        exercises: dict[str, Exercise] = {exercise.name: exercise for exercise in module.EXERCISES}
        if name not in exercises:
            known = ", ".join(exercises)
            raise ValueError(f"contents.py names the exercise {name}, but {module.__name__} has only {known}")
        return exercises[name]

    def __contains__(self, name: object) -> bool:
        return name in self._package_of

    def __iter__(self) -> Iterator[str]:
        return iter(self._package_of)

    def __len__(self) -> int:
        return len(self._package_of)


@cache
def course_exercises() -> Catalogue:
    return Catalogue()
