"""The "Check yourself" figure."""

import pytest

from lessons_lib.contents import ENTRIES
from lessons_lib.figures.practice import check_yourself
from lessons_lib.figures.shared.question import Question, Table
from tests.explorer.legibility import faults_at

STEMS = [it.stem for it in ENTRIES if it.has_questions]


def asking(answer, options=()):
    figure = check_yourself("04_slabs")
    table = Table(["a", "b"], [["1", "2"], ["3", ""]])
    old = figure.question
    figure.question = Question(
        "Task.", 0, old.draw_given, old.draw_answer, table, {"It": answer}, ["Step."], options
    )
    return figure


@pytest.mark.parametrize("stem", STEMS)
def test_every_lesson_takes_its_own_answer_and_hides_it_until_then(stem):
    for seed in range(4):
        figure = check_yourself(stem, seed)
        assert figure.row.describe()["worked"] is None and figure.question.task in figure.caption
        assert list(faults_at(figure, 340)) == []
        figure.answer(figure.right_answer)
        assert figure.state == "right" and figure.row.describe()["worked"]["steps"]
        assert list(faults_at(figure, 340)) == []
    scenes = set()
    for _ in range(5):
        figure.another()
        scenes.add(figure.question.scene)
    assert len(scenes) > 1 and figure.state == figure.first_try == ""


@pytest.mark.parametrize(
    ("right", "typed", "state"),
    [
        *(("0.4", it, "right") for it in ("0.4", ".4", " t = 0.40 ", "2/5", "2 / 5", "0,4", "+0.4", "40%")),
        *(("(3, −2.5)", it, "right") for it in ("(3, -2.5)", "3,-2.5", "3 –5/2", "x = 3, y = - 2.5")),
        ("(30, 40)", "30,40", "right"),
        *(("0.4", it, "wrong") for it in ("0.41", "-0.4", "4")),
        ("(3, −2.5)", "-2.5, 3", "wrong"),
        *(("0.4", it, "") for it in ("", "soon", "0.4 or 0.5", "1/0", "<b>")),
        ("(3, 4)", "3", ""),
    ],
)
def test_numbers_are_read_as_people_type_them(right, typed, state):
    figure = asking(right)
    figure.answer(typed)
    assert figure.state == figure.first_try == state and figure.words


@pytest.mark.parametrize(
    ("right", "typed", "words"),
    [
        ("(72, 96)", "96, 72", "wrong order"),
        ("(10, 0)", "(-10, 0)", "Only a sign"),
        ("(7, 5.8, 7.8)", "7, 5.8, 7.2", "third number"),
        ("(7, 5.8, 7.8)", "7, 5, 7", "Try again"),
        ("4", "5", "Try again"),
    ],
)
def test_a_near_miss_is_told_what_is_wrong(right, typed, words):
    (figure := asking(right)).answer(typed)
    assert figure.state == "wrong" and words in figure.words


def test_only_the_first_try_counts_and_the_worked_answer_ends_the_question():
    figure = asking("B", ["A", "B"])
    figure.answer("A")
    assert figure.row.describe()["worked"] is None
    figure.answer("B")
    assert (figure.state, figure.first_try) == ("right", "wrong")
    figure = asking("B", ["A", "B"])
    figure.show_answer()
    figure.answer("B")
    assert (figure.state, figure.first_try) == ("shown", "shown")
    assert figure.row.describe()["worked"]["table"] == [["a", "b"], ["1", "2"]]


def test_an_unknown_lesson_is_named():
    with pytest.raises(ValueError, match="no questions for 'slabs'"):
        check_yourself("slabs")
