"""What every question keeps to, and the sheets that `lessons quiz` prints."""

import re
from collections import Counter
from html import escape
from itertools import islice

import pytest

from lessons_lib.course.cli import main
from lessons_lib.course.errors import CourseError
from lessons_lib.course.quiz import write_quiz
from lessons_lib.course.quiz.dealing import MOST_COPIES, TOPICS, deal, questions
from lessons_lib.course.quiz.pages import LONG_TABLE, key_page, picture, sheets_page
from lessons_lib.explorer import Explorer
from tests.explorer.legibility import faults_at, unknown_characters

NUMBER = r"−?\d+(\.\d\d?)?"


def test_lessons_01_to_23_have_a_question_each():
    assert [int(stem[:2]) for stem in TOPICS] == list(range(1, 24))


@pytest.mark.parametrize("stem", TOPICS)
def test_the_last_answer_can_be_typed_or_picked_and_needs_no_table(stem):
    seen = Counter()
    for question in islice(questions(stem, 2), 60):
        *_, answer = question.answers.values()
        if question.options:
            assert (
                answer in question.options and 2 <= len(set(question.options)) == len(question.options) <= 5
            )
        else:
            assert re.fullmatch(rf"{NUMBER}|\({NUMBER}(, {NUMBER}){{1,2}}\)", answer)
        assert len(question.task.split()) <= 60 and not re.search(r"\btable|fill in|sketch", question.task)
        seen[answer] += 1
    assert max(seen.values()) <= 30 and seen.keys() >= set(question.options)


@pytest.mark.parametrize("stem", TOPICS)
def test_the_pictures_can_be_read_on_a_phone_and_on_a_desk(stem):
    for question in islice(questions(stem, 3), 3):

        def draw(pen, question=question):
            question.draw_given(pen)
            question.draw_answer(pen)

        for figure in (Explorer(it, {}, {}, height=260, seconds=5) for it in (question.draw_given, draw)):
            assert [fault for width in (340, 800) for fault in faults_at(figure, width)] == []
            assert not unknown_characters(figure.frame.sheet)


def test_a_sheet_lists_the_choices_and_hides_how_long_a_search_is():
    quiz = deal(["11_astar", "16_navmesh"], 1, 1)
    search, funnel = quiz[0].values()
    sheet, key = sheets_page(quiz), key_page(quiz, 1)
    assert all(option in sheet for option in funnel.options)
    assert f"<th>{LONG_TABLE}</th>" in sheet and f"<th>{LONG_TABLE + 1}</th>" not in sheet
    assert f"<th>{len(search.table.rows) + 1}</th>" not in key


def test_a_seed_gives_the_same_copy_whatever_else_is_asked_for():
    task = deal(["04_slabs"], 2, 5)[1]["Slabs"].task
    assert deal(["01_overlap", "04_slabs"], 3, 5)[1]["Slabs"].task == task
    assert deal(["04_slabs"], 2, 6)[1]["Slabs"].task != task


@pytest.mark.parametrize("stem", TOPICS)
def test_only_the_key_draws_the_answer(stem):
    question = next(questions(stem, 1))
    assert picture(question, solved=False) != picture(question, solved=True)


def test_the_sheets_hold_no_answer_and_no_seed(tmp_path, capsys):
    assert main(["quiz", str(tmp_path), "4", "--copies", "2", "playground", "--seed", "987654"]) == 0
    assert "no questions for playground" in capsys.readouterr().out
    sheets, key = (
        re.sub("<[^>]*>", "", (tmp_path / f"{it}.html").read_text("utf-8")) for it in ("sheets", "key")
    )
    for copy in deal(["04_slabs"], 2, 987654):
        question = copy["Slabs"]
        assert escape(question.task) in sheets and escape(question.task) in key
        for secret in (
            "987654",
            *question.steps,
            question.answers["The point where it hits"],
            "".join(question.table.rows[0]),
        ):
            assert escape(secret) in key and escape(secret) not in sheets


def test_a_key_is_replaced_only_when_asked_and_its_seed_makes_it_again(tmp_path, capsys):
    write_quiz(tmp_path, ["5"], 1)
    seed, key = (
        int(re.search(r"--seed (\d+)", capsys.readouterr().out)[1]),
        (tmp_path / "key.html").read_bytes(),
    )
    with pytest.raises(CourseError, match="--overwrite"):
        write_quiz(tmp_path, ["5"], 1)
    write_quiz(tmp_path, ["5"], 1, seed + 1, overwrite=True)
    assert (tmp_path / "key.html").read_bytes() != key
    write_quiz(tmp_path, ["5"], 1, seed, overwrite=True)
    assert (tmp_path / "key.html").read_bytes() == key


@pytest.mark.parametrize(
    ("notebooks", "copies", "message"),
    [
        ([], 0, "not 0"),
        ([], MOST_COPIES + 1, "from 1 to"),
        (["0"], 1, "00_start_here.*01 to 23"),
        (["x"], 1, "x is"),
    ],
)
def test_a_bad_request_writes_nothing(tmp_path, notebooks, copies, message):
    with pytest.raises(CourseError, match=message):
        write_quiz(tmp_path / "quiz", notebooks, copies)
    assert not (tmp_path / "quiz").exists()
