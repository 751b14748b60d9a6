"""The checker's machinery, on small exercises of its own."""

import base64
import math
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from lessons_lib import Case, Exercise, Slider, check, explore
from lessons_lib.collision import Vec
from lessons_lib.exercises import checker, grading
from lessons_lib.explorer import Explorer, notebook


def middle(points):
    return tuple(sum(axis) / len(points) for axis in zip(*points, strict=True))


def draw(pen, yours, right, points):
    pen.dots(points)
    for answer, role in (right, "right"), (yours, "wrong"):
        pen.ball(answer, 3, role, key=role)
        pen.arrow((0, 0), answer, role)
        pen.label(answer, role)
        pen.write(answer, role)


def reward(function):
    return explore(lambda pen, x: pen.caption(function([(x, 0)])), {"x": Slider("x", 4, 0, 9)})


MIDDLE = Exercise(
    "middle",
    middle,
    [
        Case("two points", ([(0, 0), (2, 4)],), "Halfway.", {(2, 4): "Divide."}),
        Case("three points", ([(0, 0), (3, 0), (0, 3)],), "Count them."),
    ],
    returns="a pair (x, y)",
    random_case=lambda random: ([(random.randint(0, 30), 0) for _ in range(random.randint(1, 9))],),
    draw=draw,
    reward=reward,
)


@pytest.fixture
def shown(monkeypatch):
    """All that `check` displays in a notebook."""
    outputs = []
    monkeypatch.setattr(checker, "current_host", notebook.NotebookHost)
    monkeypatch.setattr(notebook, "display", lambda data, **options: outputs.append(data))
    return outputs


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(grading, "SECONDS_A_CASE", 0.1)


@pytest.mark.parametrize(
    "dress",
    [
        tuple,
        list,
        iter,
        np.array,
        np.float32,
        lambda at: Vec(*at),
        lambda at: [np.float64(x) + 1e-9 for x in at],
        lambda at: [Fraction(x) for x in at],
    ],
)
def test_any_right_answer_passes_and_drives_the_reward(shown, dress):
    result = check(lambda points: dress(middle(points)), MIDDLE)
    assert result.passed and isinstance(result.figure, Explorer)
    assert shown[-1]["text/plain"].startswith("(4.0")


def test_another_right_answer_passes_where_the_exercise_allows_it():
    cases = [Case("nine", (9,))]
    root = Exercise("root", math.sqrt, cases, agrees=lambda yours, right, n: abs(int(yours)) == right)
    assert check(lambda n: -3, root).passed
    assert check(lambda n: 4, root).status == "wrong"
    assert check(lambda n: math.nan, root).status == "wrong"


def test_a_fault_in_the_teachers_own_comparison_is_raised():
    broken = replace(MIDDLE, agrees=lambda yours, right: True)
    with pytest.raises(TypeError):
        check(lambda points: (0, 0), broken)


def test_a_wrong_answer_is_shown_beside_the_right_one_with_a_drawing(shown):
    check(lambda points: (2, 4), MIDDLE)
    words, drawing = shown
    assert words["text/plain"].splitlines() == [
        "✗ middle is not right yet: two points.",
        "Given: points = [(0, 0), (2, 4)]",
        "Your answer: (2, 4)",
        "Right answer: (1, 2)",
        "Divide.",
    ]
    check(lambda points: (20, 4), MIDDLE)
    assert shown[2]["text/plain"].endswith("Halfway.")
    assert shown[3]["image/png"] != drawing["image/png"]


def test_a_constant_fails_on_the_next_named_case():
    assert check(lambda points: (1, 2), MIDDLE).message == "Count them."


def test_the_simplest_random_failure_is_shown_and_is_always_the_same():
    tried = []

    def first_four(points):
        tried.append(points)
        return middle(points[:4])

    result = check(first_four, MIDDLE)
    failing = [points for points in tried if middle(points) != middle(points[:4])]
    assert len(result.case.arguments[0]) == 5 < len(max(failing, key=len))
    assert check(first_four, MIDDLE) == result


def test_an_untouched_stub_is_not_attempted():
    assert check(lambda points: ..., MIDDLE).status == "not attempted"


def raises(points):
    return points[99]


def sorts(points):
    points.reverse()
    return middle(points)


def recurses(points):
    return recurses(points)


@pytest.mark.parametrize(
    ("function", "said"),
    [
        (raises, ["IndexError", "In raises", "return points[99]"]),
        (lambda points: None, ["returned nothing", "a pair (x, y)"]),
        (lambda points: 1.5, ["should return a pair (x, y)"]),
        (lambda points: (1, 2, 3), ["should return a pair"]),
        (lambda points: "12", ["should return a pair"]),
        (lambda points: np.ones((2, 2)), ["should return a pair"]),
        (lambda points: list(range(100_000)), ["should return a pair"]),
        (lambda points: (1j, object()), ["should return a pair"]),
        (sorts, ["changed its argument `points`"]),
        (recurses, ["Python's limit", "return recurses(points)"]),
        (lambda points: sys.exit(), ["`return`"]),
        (lambda: None, ["middle(points)"]),
        ((1, 2), ["the function itself"]),
    ],
)
def test_a_fault_gets_a_short_message(shown, function, said):
    result = check(function, MIDDLE)
    assert result.status == "error"
    assert [part for part in said if part not in result.message] == []
    assert len(shown[0]["text/plain"]) < 700
    assert MIDDLE.cases[0].arguments == ([(0, 0), (2, 4)],)


def spins(points):
    while True:
        pass


def prints(points):
    while True:
        print("again")


def swallows(points):
    while True:
        try:
            while True:
                points.count(0)
        except:  # noqa: E722
            pass


def dozes(points):
    while True:
        time.sleep(0.001)


def yields(points):
    while True:
        yield 0


def sleeps(points):
    time.sleep(600)


@pytest.mark.parametrize("thread", ["main", "other"])
@pytest.mark.parametrize("function", [spins, prints, swallows, dozes, yields])
def test_an_endless_function_is_stopped(impatient, shown, function, thread):
    stdout, tracer = sys.stdout, sys.gettrace()
    with ThreadPoolExecutor(1) as pool:
        result = (
            check(function, MIDDLE) if thread == "main" else pool.submit(check, function, MIDDLE).result()
        )
    assert "stopped" in result.message
    assert function is yields or f"In {function.__name__}" in result.message
    assert ("printed without end" in result.message) == (function is prints)
    assert len(shown[0]["text/plain"]) < 2200
    assert (sys.stdout, sys.gettrace()) == (stdout, tracer)


def test_one_long_sleep_is_stopped(impatient):
    assert "time.sleep(600)" in check(sleeps, MIDDLE).message


def slow_middle(points):
    done = time.process_time() + 0.035
    while time.process_time() < done:
        pass
    return middle(points)


def test_a_right_but_very_slow_function_is_told_so(monkeypatch):
    monkeypatch.setattr(grading, "SECONDS_IN_ALL", 0.2)
    assert "too slow" in check(slow_middle, MIDDLE).message


def test_a_slow_reference_is_not_charged_to_the_learner(monkeypatch):
    monkeypatch.setattr(grading, "SECONDS_IN_ALL", 0.2)
    assert check(middle, replace(MIDDLE, answer=slow_middle, random_cases=10)).passed


def test_a_misnamed_function_gets_the_nearest_names():
    def step_lenght(speed, frame_rate):
        return speed / frame_rate

    assert "nearest names are `step_length`" in check(step_lenght).message
    assert check(step_lenght, "step_length").passed


def test_a_learners_text_is_never_html(shown):
    def throws(points):
        print("<img src=x>")
        raise ValueError("`<img src=x>`")

    def misnamed():
        pass

    misnamed.__name__ = "<img src=x>"
    check(throws, MIDDLE)
    check(lambda points: "<img src=x>", MIDDLE)
    check(misnamed)
    pages = [data["text/html"] for data in shown if "text/html" in data]  # the rest are the cases' pictures
    assert [("<img" in page, "&lt;img" in page) for page in pages] == [(False, True)] * 3


@pytest.mark.parametrize(
    "odd", [math.nan, math.inf, -1e300, 1e15, 10**5000], ids=lambda odd: type(odd).__name__
)
def test_an_absurd_answer_is_wrong_and_still_has_a_drawing(shown, odd):
    assert check(lambda points: (odd, odd), MIDDLE).status == "wrong"
    assert base64.b64decode(shown[1]["image/png"]).startswith(b"\x89PNG")


def test_a_drawing_that_cannot_be_painted_does_not_hide_the_diagnosis(shown):
    exercise = replace(MIDDLE, draw=lambda pen, *answers: pen.dot((0, 0), color="blurple"))
    assert check(lambda points: (2, 4), exercise).message == "Divide."
    assert "incomplete" in shown[1]["text/plain"]


def test_a_badly_made_exercise_is_refused():
    with pytest.raises(ValueError, match="tuple"):
        Case("one", 3)
    with pytest.raises(ValueError, match="at least one"):
        Exercise("middle", middle, [])
