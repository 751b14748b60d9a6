from pathlib import Path

from lessons_lib.exercises import lessons
from lessons_lib.exercises.catalogue import course_exercises
from tests.notebooks.lesson import NOTEBOOKS

STEMS = sorted(path.stem for path in NOTEBOOKS.glob("*.ipynb"))


def test_every_notebook_has_tests():
    assert [stem for stem in STEMS if not Path(__file__).with_name(f"test_{stem}.py").exists()] == []


def test_no_two_exercises_share_a_name():
    names = list(course_exercises())
    modules = [module for module in vars(lessons).values() if hasattr(module, "EXERCISES")]
    assert sorted(exercise.name for module in modules for exercise in module.EXERCISES) == sorted(names)
