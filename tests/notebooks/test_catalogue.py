"""contents.py, the notebooks, the lessons' folders and their tests all list the same lessons."""

from importlib import import_module
from pathlib import Path

import pytest

from lessons_lib.contents import ENTRIES, STEMS
from lessons_lib.exercises.catalogue import Catalogue, course_exercises
from tests.notebooks.lesson import NOTEBOOKS


def test_every_notebook_is_listed_and_has_tests():
    assert sorted(path.stem for path in NOTEBOOKS.glob("*.ipynb")) == sorted(STEMS)
    assert [stem for stem in STEMS if not Path(__file__).with_name(f"test_{stem}.py").exists()] == []


@pytest.mark.parametrize("entry", ENTRIES, ids=STEMS)
def test_a_lesson_lists_its_exercises_under_names_of_its_own(entry):
    has_file = Path(import_module(entry.package).__file__).with_name("exercises.py").exists()
    exercises = import_module(f"{entry.package}.exercises").EXERCISES if has_file else []
    assert [it.name for it in exercises] == entry.exercise_names
    assert all(course_exercises()[it.name] is it for it in exercises)


def test_a_misspelt_entry_names_both_files(monkeypatch):
    entry = ENTRIES[STEMS.index("00_start_here")]._replace(exercises="step_lenth")
    monkeypatch.setattr("lessons_lib.exercises.catalogue.ENTRIES", [entry])
    with pytest.raises(
        ValueError, match=r"contents.py .* step_lenth, but .*start_here.exercises .*step_length"
    ):
        Catalogue().get("step_lenth")
