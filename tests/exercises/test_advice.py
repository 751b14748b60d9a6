from lessons_lib import Case, Exercise
from lessons_lib.collision import Vec
from lessons_lib.exercises.answers import written
from lessons_lib.exercises.grading import grade

LENGTH = Exercise("length", lambda arrow: arrow.length, [Case("a slant", (Vec(1, 1),), "Pythagoras")])


def test_an_answer_that_is_only_close_is_told_so():
    assert "only gets close" in grade(lambda arrow: round(arrow.length, 3), LENGTH).message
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
    assert grade(lambda n: None, half).message.startswith("Hint. It returned None for every case")
