"""Every exercise can be watched, and every failing call can be pasted."""

import copy
from itertools import islice

import pytest

from lessons_lib.contents import ENTRIES
from lessons_lib.exercises.answers import plain
from lessons_lib.exercises.catalogue import course_exercises
from lessons_lib.exercises.grading import _all_cases, grade
from lessons_lib.exercises.pasting import pasteable_call
from lessons_lib.exercises.report import drawing
from lessons_lib.exercises.sources import define
from lessons_lib.explorer.watching.view import Watch, record
from tests.notebooks.lesson import lesson_named

each_lesson = pytest.mark.parametrize("entry", [it for it in ENTRIES if it.exercises], ids=lambda it: it.stem)


@pytest.fixture(autouse=True)
def strict(monkeypatch):
    monkeypatch.setenv("LESSONS_STRICT", "1")


@each_lesson
def test_watching_a_printed_solution_never_changes_its_answer(entry):
    lesson = lesson_named(entry.stem)
    for name in entry.exercise_names:
        define(lesson.solution_source(name), f"<solution of {name}>", names := lesson.names_for_trying())
        exercise = course_exercises()[name]
        for case in exercise.cases[:4]:
            run = record(names[name], case.arguments)
            assert run.steps and plain(run.answer) == plain(names[name](*copy.deepcopy(case.arguments)))
        assert Watch(names[name], exercise.cases[0].arguments).caption.startswith("Line ")


@each_lesson
def test_every_case_can_be_pasted(entry):
    for name in entry.exercise_names:
        exercise = course_exercises()[name]
        for case in islice(_all_cases(exercise), len(exercise.cases) + 3):
            *imports, call = (
                pasteable_call(name, case.arguments).replace("\n ", " ").replace("\n)", ")").split("\n")
            )
            exec("\n".join(imports), names := {name: exercise.answer})
            assert plain(eval(call, names)) == plain(exercise.right_for(case)), call


@each_lesson
def test_a_failed_check_steps_through_its_case_on_its_own_picture(entry):
    for name in entry.exercise_names:
        exercise = course_exercises()[name]
        first = plain(exercise.right_for(exercise.cases[0]))
        define(
            "def same(*given):\n    first, *rest = given\n    return answer",
            "<a cell>",
            names := {"answer": first},
        )
        figure = drawing(grade(names["same"], exercise), exercise)
        assert "run" not in vars(figure) and figure.packed()["listing"]["call"].endswith(")")
        figure.act([{"do": "inspect", "name": "open"}])
        figure.values = {"step": None}
        assert figure.caption.startswith("Line 3 of same. It returns")


def test_a_game_stops_at_a_wrong_answer_and_opens_that_call():
    names = lesson_named("project_platformer").names_for_trying()
    define("def take_off(rows, box, vy, pressed):\n    return 400 if pressed else vy", "<a cell>", names)
    game = names["project"].game()
    game.act([{"do": "inspect", "name": "wait"}])
    game.advance(1)
    assert not game.stopped
    steps = game.steps
    game.advance(1, ["space"])
    listing = game.packed()["listing"]
    assert game.stopped and game.steps == steps + 1
    assert listing["words"] == "take_off gave 400, and the right answer is -400."
    assert listing["functions"][0]["lines"][1]["note"] == "→ 400" and "True" in listing["call"]
    game.act([{"do": "inspect", "name": "close"}])
    assert not game.stopped
