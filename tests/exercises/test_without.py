"""An exercise that says "without calling ..." holds the answer to it."""

import numpy as np
import pytest

from lessons_lib import Case, Exercise
from lessons_lib.exercises.catalogue import course_exercises
from lessons_lib.exercises.grading import grade
from tests.notebooks.lesson import lesson_named
from tests.optional import slow

TOTAL = Exercise("total", lambda numbers: sum(numbers), [Case("two", ([1, 2],))], without=["sum"])


@pytest.mark.parametrize(
    "answer",
    [lambda numbers: sum(numbers), lambda numbers: (lambda: sum(numbers))(), lambda numbers: np.sum(numbers)],
)
def test_a_right_answer_that_borrows_is_told_so(answer):
    result = grade(answer, TOTAL)
    assert not result.passed
    assert "It uses `sum`" in result.message


@pytest.mark.parametrize(
    "source",
    [
        "def add(numbers): return sum(numbers)\ndef total(numbers): return add(numbers)",
        "import functools\n@functools.cache\ndef add(t): return sum(t)\ntotal = lambda n: add(tuple(n))",
        "add = sum\ndef total(numbers): return add(numbers)",
        "def total(numbers, add=sum): return add(numbers)",
        "def total(numbers):\n    from numpy import sum as add\n    return add(numbers)",
        "total = (lambda add: lambda numbers: add(numbers))(sum)",
        "class Adder:\n    def add(self, n): return sum(n)\ndef total(numbers): return Adder().add(numbers)",
    ],
)
def test_a_helper_or_another_name_does_not_hide_it(source):
    exec(source, names := {"__name__": "__main__"})
    assert "It uses `sum`" in grade(names["total"], TOTAL).message


def test_a_recursive_helper_of_the_learners_own_is_fine():
    def add(numbers):
        return numbers[0] + add(numbers[1:]) if numbers else 0

    assert grade(lambda numbers: add(numbers), TOTAL).passed


def test_the_name_is_free_for_a_variable():
    def total(numbers):
        sum = 0
        for number in numbers:
            sum += number
        return sum

    assert grade(total, TOTAL).passed


def test_without_library_frees_the_name_only_for_the_learners_own_function():
    from_a_library = Exercise("total", TOTAL.answer, TOTAL.cases, without_library=["sum"])
    exec("def sum(numbers): return numbers[0] + numbers[1]\ntotal = lambda it: sum(it)", names := {})
    assert grade(names["total"], from_a_library).passed
    assert "It uses `sum`" in grade(names["total"], TOTAL).message
    assert "It uses `sum`" in grade(lambda numbers: np.sum(numbers), from_a_library).message


def test_one_name_must_be_in_a_list():
    with pytest.raises(ValueError, match="a list of names"):
        Exercise("total", sum, TOTAL.cases, without="sum")


@pytest.mark.parametrize(
    ("stem", "name", "answer"),
    [
        (
            "04_slabs",
            "blocks_view",
            "lambda a, b, box: first_hit(a, (b[0] - a[0], b[1] - a[1]), box) is not None",
        ),
        ("09_tile_maps", "wall_at", "lambda level, x, y: is_solid(level, tile_of(x), tile_of(y))"),
        ("12_heuristics", "can_step", "lambda level, cell, near: near in dict(moves(level, cell))"),
        ("14_shot_planning", "can_clear", "lambda board, shots: len(fewest_shots(board)) <= shots"),
    ],
)
@slow
def test_a_lesson_cannot_answer_its_own_exercise(stem, name, answer):
    function = eval(answer, dict(lesson_named(stem).names))
    assert "does the work for you" in grade(function, course_exercises()[name]).message
