"""What a learner is shown of a failure is small, exact, and in their own words."""

import pytest

from lessons_lib import Box, Case, Exercise
from lessons_lib.exercises.answers import close
from lessons_lib.exercises.grading import grade
from lessons_lib.exercises.report import facts
from lessons_lib.exercises.sources import define


def shown(function, exercise):
    return dict(facts(grade(function, exercise), exercise))


def learners(source):
    define(source, "<a cell>", names := {})
    return names["f"]


def test_a_failing_random_case_is_shrunk_and_keeps_the_rules_of_its_task():
    def rising(random):
        return (sorted(random.sample(range(1, 1000), random.randint(2, 9))),)

    exercise = Exercise("last", lambda items: items[-1], [Case("two", ([1, 2],))], random_case=rising)
    result = grade(lambda items: items[1], exercise)
    (items,) = result.case.arguments
    assert len(items) == 3 and items == sorted(set(items)) and items[-1] < 100
    assert (result.yours, result.right) == (items[1], items[2])


def test_what_is_shown_as_given_really_fails_and_has_no_more_digits_than_that_needs():
    box = Box(0, 100 - 1e-9, 1 / 3, 128)
    exercise = Exercise("top", lambda box, gap: True, [Case("a hair", (box, [0.1 + 0.2, 0.5]))])
    given = eval(f"dict({shown(lambda box, gap: box.top == 100, exercise)['Given']})")
    assert given == {"box": box, "gap": [0.1 + 0.2, 0.5]}
    assert (
        shown(lambda box, gap: False, exercise)["Given"]
        == "box = Box(0, 100, 0.3333333, 128), gap = [0.3, 0.5]"
    )


def test_rounding_is_forgiven_inside_sets_and_keys_too():
    assert (
        close({0.1 + 0.2}, {0.3}) and close([(0.1 + 0.2, 1)], {(0.3, 1)}) and close({0.1 + 0.2: 1}, {0.3: 1})
    )
    assert not close({0.3, 0.4}, {0.3}) and not close({0.3}, {0.3, 0.4}) and not close({0.31: 1}, {0.3: 1})


def test_a_teachers_exercise_shows_the_names_in_the_students_function():
    exercise = Exercise.without_answer("area", [Case("a square", (2, 3), right=6)])
    assert shown(lambda width, height: 0, exercise)["Given"] == "width = 2, height = 3"


@pytest.mark.parametrize("line", ["len(corners)", "[corners][1]", "a, b = [corners]"])
def test_an_error_inside_a_helper_says_what_the_helper_takes(line):
    source = f'def count(corners):\n    """Takes a list."""\n    {line}\n'
    source += "def f(x):\n    return count(x)"
    message = grade(learners(source), Exercise("f", lambda x: x, [Case("one", (1,))])).message
    assert message.endswith("`count(corners)`. Takes a list.\nYour call is:\n    return count(x)")


def test_a_missing_return_is_suggested_only_if_there_is_none():
    exercise = Exercise("f", lambda x: x or None, [Case("one", (1,), "Look."), Case("none", (0,))])
    assert "`return` missing" in grade(learners("def f(x):\n    x + 1"), exercise).message
    assert grade(learners("def f(x):\n    if x > 5:\n        return x"), exercise).message == "Look."
