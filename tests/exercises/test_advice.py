import numpy as np

from lessons_lib import Case, Exercise
from lessons_lib.collision import Vec
from lessons_lib.exercises.answers import written
from lessons_lib.exercises.grading import grade

LENGTH = Exercise("length", lambda arrow: arrow.length, [Case("a slant", (Vec(1, 1),), "Pythagoras")])


def test_an_answer_that_is_only_close_is_told_so():
    assert "not exact" in grade(lambda arrow: round(arrow.length, 3), LENGTH).message
    assert grade(lambda arrow: 1.5, LENGTH).message == "Pythagoras"


def test_brackets_after_a_number_are_explained():
    assert "take no brackets" in grade(lambda arrow: arrow.length(), LENGTH).message


def test_a_name_from_elsewhere_is_explained():
    assert "in this notebook" in grade(eval("lambda arrow: hypot(*arrow)", {}), LENGTH).message


def test_the_start_of_a_right_list_is_not_right():
    countdown = Exercise("countdown", lambda n: list(range(n, 0, -1)), [Case("three", (3,))])
    assert grade(lambda n: [3, 2], countdown).status == "wrong"


def test_an_empty_set_is_not_written_as_a_dictionary():
    assert written(set()) == "set()"


def test_a_list_may_stand_for_a_set_but_not_with_repeats():
    ends = Exercise("ends", lambda n: {0, n}, [Case("three", (3,))])
    assert grade(lambda n: [n, 0], ends).passed
    assert "lists 3 more than once" in grade(lambda n: [n, 0, n], ends).message


def test_always_returning_none_keeps_the_hint_of_the_case():
    half = Exercise(
        "half", lambda n: None if n % 2 else n / 2, [Case("even", (2,), "Hint."), Case("odd", (1,))]
    )
    assert grade(lambda n: None, half).message.startswith("Hint. It returned None, as it has no")


def test_a_cause_is_named_only_for_an_answer_that_behaves_as_that_mistake_does():
    cases = [Case("equal", (3, 3), "They are equal."), Case("less", (1, 2)), Case("more", (2, 1))]
    less = Exercise("less", lambda a, b: a < b, cases, mistakes={lambda a, b: a <= b: "Equal is not less."})
    assert grade(lambda a, b: not a > b, less).message == "Equal is not less."
    for wrong_on_the_same_case in lambda a, b: a >= b, lambda a, b: True:
        assert grade(wrong_on_the_same_case, less).message == "They are equal."


def test_a_deep_recursion_is_not_called_endless():
    def count_down(n):
        return n and 1 + count_down(n - 1)

    message = grade(count_down, Exercise("count_down", lambda n: n, [Case("deep", (5000,))])).message
    assert "Python's limit" in message and "without end" not in message


def test_an_array_of_one_number_is_told_from_the_number():
    twenty = Exercise("twenty", lambda n: 20, [Case("any", (1,))], returns="a number")
    result = grade(lambda n: np.array([20.0]), twenty)
    assert result.message == "It returned a list, tuple or array of 1 item. It should return a number."
    assert written(result.yours) == "(20,)"
