"""Every exercise goes out as its stub, or the command stops and names the cell."""

import pytest
from nbformat.v4 import new_code_cell

from lessons_lib.course import cli, handout
from lessons_lib.course.assignments import normalized, read_assignment
from lessons_lib.course.notebook_files import chosen_notebooks, find_notebook, read_notebook, sources, tags
from lessons_lib.course.stubs import course_stubs, exercise_cells
from lessons_lib.exercises.catalogue import course_exercises
from tests.course.classes import solved, write
from tests.course.test_own_exercise import CASES, STUB, hand_out, lesson_in

RIGHT = STUB.replace("...", "abs(complex(*player))")
BUG_HUNT = STUB.replace("...", "player[0] + player[1]")
ATTEMPTS = [
    RIGHT,
    BUG_HUNT,
    STUB.replace("return ...", "squared = player[0] ** 2 + player[1] ** 2\n    return ..."),
    STUB.replace("return ...", "# return math.hypot(*player)\n    return ..."),
    STUB.replace("...", "math.hypot(*player"),
    f"def helper(x, y):\n    return math.hypot(x, y)\n{STUB}",
    "from answers import far as distance\ncheck(distance, DISTANCE)",
    f"%%time\n{RIGHT}",
]


@pytest.fixture(autouse=True)
def no_run(monkeypatch):
    monkeypatch.setattr(handout, "run_notebook", lambda *_, **__: None)


def given(lesson):
    return sources(handout.as_handout(lesson), "code")


def retype(lesson, source):
    cells = read_notebook(lesson).cells
    cells[2].source = source
    write(lesson, *cells)


def test_each_exercise_of_the_course_is_saved_as_its_stub():
    for path in chosen_notebooks():
        for number, cell in exercise_cells(read_notebook(path).cells).items():
            assert cell.metadata.get("stub") == cell.source, f"run: lessons stub {path.stem} {number}"
    assert sorted(course_stubs()) == sorted(course_exercises())


@pytest.mark.parametrize("recorded", [True, False])
def test_right_and_wrong_attempts_at_the_course_go_out_as_stubs(tmp_path, capsys, recorded):
    cells = solved(find_notebook("slabs"))
    exercises = [cell for cell in cells if "exercise" in tags(cell)]
    exercises[-1].source = "def both_moving(*given):\n    return None  # half\n\ncheck(both_moving)"
    for cell in [] if recorded else exercises:
        del cell.metadata["stub"]
    assert given(write(tmp_path / "mine.ipynb", *cells)) == given(find_notebook("slabs"))
    assert capsys.readouterr().err.count("Students get the stub of cell") == 3


@pytest.mark.parametrize("tagged", [True, False])
@pytest.mark.parametrize("attempt", ATTEMPTS)
def test_an_attempt_with_no_recorded_stub_is_named(tmp_path, capsys, attempt, tagged):
    attempt = new_code_cell(attempt, metadata={"tags": ["exercise"] * tagged})
    assert hand_out(write(tmp_path / "mine.ipynb", CASES, attempt), tmp_path / "week") == 1
    assert "cell 2 of mine.ipynb" in capsys.readouterr().err
    assert not (tmp_path / "week").exists()


@pytest.mark.parametrize("attempt", [*ATTEMPTS, "", "def distance(player): return 1"])
def test_a_recorded_stub_replaces_whatever_was_typed(tmp_path, attempt):
    lesson = write(tmp_path / "mine.ipynb", CASES, new_code_cell(attempt, metadata={"stub": STUB}))
    assert given(lesson) == [CASES, STUB]
    (task,) = read_assignment(lesson).tasks
    assert normalized(STUB) in task.stubs


def test_an_attempt_in_a_further_cell_is_named(tmp_path, capsys):
    lesson = write(tmp_path / "mine.ipynb", CASES, STUB, "def distance(player): return player[0]")
    assert hand_out(lesson, tmp_path / "week") == 1
    assert "cell 3 of mine.ipynb (def distance(player)" in capsys.readouterr().err


def test_a_blank_cell_is_its_own_stub(tmp_path):
    blank = f"import math\nfrom lessons_lib import check\n{STUB}".replace(
        "return", '"""How far?"""\n    return'
    )
    assert given(write(tmp_path / "mine.ipynb", CASES, blank)) == [CASES, blank]


def test_a_copied_cell_does_not_turn_back_into_the_exercise_that_it_was(tmp_path, capsys):
    old = {"stub": course_stubs()["step_length"]}
    blank = write(tmp_path / "blank.ipynb", CASES, new_code_cell(STUB, metadata=old))
    assert [(it.source, it.metadata) for it in handout.as_handout(blank).cells] == [(CASES, {}), (STUB, {})]
    assert hand_out(write(blank, CASES, new_code_cell(BUG_HUNT, metadata=old)), tmp_path / "week") == 1
    assert "cell 2 of blank.ipynb" in capsys.readouterr().err


def test_a_stub_is_recorded_and_changed_on_request_but_never_to_a_solution(tmp_path, capsys):
    lesson = lesson_in(tmp_path, stub=BUG_HUNT)
    assert cli.main(["stub", str(lesson), "distance"]) == 0
    assert "player[0] + player[1]" in capsys.readouterr().out
    retype(lesson, RIGHT)
    assert cli.main(["stub", str(lesson), "distance"]) == 1
    assert "distance is solved in cell 3" in capsys.readouterr().err
    assert given(lesson)[-1] == BUG_HUNT
    retype(lesson, commented := f"# Mind the signs.\n{STUB}")
    assert cli.main(["stub", str(lesson), "3"]) == 0
    assert given(lesson)[-1] == commented


@pytest.mark.parametrize("word", ["distanse", "1", "0"])
def test_only_an_exercises_cell_can_be_recorded(tmp_path, capsys, word):
    before = (lesson := lesson_in(tmp_path)).read_bytes()
    assert cli.main(["stub", str(lesson), word]) == 1
    assert "Give its number: 3" in capsys.readouterr().err and lesson.read_bytes() == before
