import json
import re
import sys
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from lessons_lib.course import cli
from lessons_lib.course.assignments import read_assignment, recognise
from lessons_lib.course.errors import CourseError
from lessons_lib.course.marking.hand_ins import read_hand_in
from lessons_lib.course.marking.sheet import as_text
from lessons_lib.course.notebook_files import chosen_notebooks, find_notebook, read_notebook, sources, tags
from lessons_lib.course.stubs import course_stubs
from lessons_lib.exercises.catalogue import course_exercises
from tests.course.classes import RIGHT, WRONG, marks, solved, write
from tests.optional import only_with, slow

WRAPPER = """from lessons_lib.figures.start_here.exercises import EXERCISES
def step_length(*given):
    return EXERCISES[0].answer(*given)"""
DEAF = "import signal\nsignal.signal(signal.SIGINT, signal.SIG_IGN)\nwhile True: pass"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("class")


@pytest.fixture(scope="module")
def rows(folder):
    claim = new_output("stream", name="stdout", text="✓ step_length passes.")
    write(folder / "=1+1.ipynb", new_code_cell(WRONG, outputs=[claim]))
    write(folder / "李雷/work/mine.ipynb", "1 / 0", "input()", "exit()", "open('litter', 'w')", RIGHT)
    write(folder / "typo.ipynb", RIGHT.replace(":", ""), "check(step_length)", "big = bytes(3 * 2**30)")
    write(folder / "crash.ipynb", "import os; os._exit(1)", WRONG, RIGHT)
    write(
        folder / "late.ipynb",
        RIGHT.replace("speed / frame_rate", "go(speed, frame_rate)"),
        "go = lambda a, b: a / b",
    )
    write(folder / "essay.ipynb", "print('hello')")
    (folder / "cut.ipynb").write_bytes(find_notebook("0").read_bytes()[:500])
    (folder / "absent").mkdir()
    write(folder / "above.ipynb", RIGHT, course_stubs()["step_length"])
    write(folder / "modular/week/work.ipynb", "from mine import step_length", "check(step_length)")
    (folder / "modular/week/mine.py").write_text(RIGHT)
    write(folder / "partly.ipynb", RIGHT.replace("speed / frame_rate", "speed / 60"))
    write(folder / "wrapper.ipynb", WRAPPER)
    return marks(folder, "--points", "step_length=4")


def test_an_answer_counts_without_its_check_and_after_cells_that_fail(rows, folder):
    assert [rows["李雷"][key] for key in ("passed", "out of", "step_length")] == ["1", "1", "1"]
    assert "Cell 1 raised ZeroDivisionError" in rows["李雷"]["notes"]
    assert not [*folder.rglob("litter"), *Path().glob("litter")]


def test_saved_outputs_are_not_believed_and_a_miss_has_its_diagnosis(rows):
    row = rows["'=1+1"]
    assert row["step_length"] == "0"
    assert re.fullmatch(r"wrong: .+ Your answer: .+ Right answer: .+", row["step_length: diagnosis"])
    assert rows["typo"]["step_length: diagnosis"].startswith("error: Cell 1 raised SyntaxError")


def test_a_dead_kernel_costs_only_its_cell_and_the_last_answer_counts(rows):
    assert (rows["crash"]["passed"], rows["crash"]["notes"]) == ("1", "crash.ipynb: Cell 1 ended the kernel.")


@pytest.mark.skipif(sys.platform != "linux", reason="memory is limited on Linux only")
def test_memory_is_limited(rows):
    assert "Cell 3 raised MemoryError" in rows["typo"]["notes"]


def test_an_answer_above_its_untouched_stub_counts(rows):
    assert rows["above"]["passed"] == "1"
    assert "marked from cell 1" in rows["above"]["notes"]


def test_a_students_own_module_goes_with_their_notebook(rows):
    assert (rows["modular"]["passed"], rows["modular"]["files"]) == ("1", "week/work.ipynb")


def test_a_wrapper_round_the_courses_answer_earns_nothing(rows):
    assert (rows["wrapper"]["passed"], rows["wrapper"]["points"]) == ("0", "0")
    assert rows["wrapper"]["step_length: diagnosis"].startswith("borrowed:")


def test_points_follow_the_share_of_named_cases(rows):
    cases = course_exercises()["step_length"].cases
    right = sum(case.arguments[1] == 60 or case.arguments[0] == 0 for case in cases)
    assert 0 < right < len(cases)
    assert float(rows["partly"]["step_length: cases"]) == round(right / len(cases), 2)
    assert float(rows["partly"]["points"]) == round(4 * right / (len(cases) + 1), 2)
    assert [rows["late"][key] for key in ("points", "points out of", "step_length: cases")] == ["4", "4", "1"]


def test_a_helper_may_come_after_its_caller(rows):
    assert rows["late"]["passed"] == "1"


@pytest.mark.parametrize(
    ("name", "note"), [("cut", "cut short"), ("absent", "no notebook"), ("essay", "no lesson")]
)
def test_what_cannot_be_marked_still_has_a_row(rows, name, note):
    assert rows[name]["passed"] == "0"
    assert note in rows[name]["notes"]


def test_earlier_marks_are_not_overwritten(rows, folder, capsys):
    assert cli.main(["mark", str(folder)]) == 1
    assert "--overwrite" in capsys.readouterr().err


@slow
def test_endless_cells_are_stopped_and_keep_the_marks_already_won(tmp_path):
    write(tmp_path / "ana.ipynb", "while True: print('flood')", RIGHT, DEAF, *["while True: pass"] * 20)
    row = marks(tmp_path, "--seconds", 4)["ana"]
    assert row["passed"] == "1"
    assert re.search(r"Cell 1 was still running.*Cell 3 was still running.*4 s ran out", row["notes"])


def test_a_half_finished_lesson(tmp_path):
    lesson = read_notebook(find_notebook("slabs"))
    first, _, last = (cell for cell in lesson.cells if "exercise" in tags(cell))
    solution = next(cell.source for cell in lesson.cells if "solution" in tags(cell))
    first.source = re.search(r"```python\n(.*?)```", solution, re.S)[1]
    write(tmp_path / "ana.ipynb", *(cell for cell in lesson.cells if cell is not last))
    _, passed, out_of, *scores, done, untouched, deleted, notes = [*marks(tmp_path)["ana"].values()][:10]
    assert (passed, out_of, scores, done, notes) == ("1", "3", ["1", "0", "0"], "", "")
    assert untouched.startswith("not attempted")  # though a bug hunt's stub gives wrong answers
    assert deleted.startswith("missing")


@only_with("LESSONS_SLOW", "it runs every lesson")
def test_the_courses_own_solutions_get_full_marks(tmp_path):
    for path in chosen_notebooks():
        write(tmp_path / "ana" / path.name, *solved(path))
    row = marks(tmp_path)["ana"]
    assert {key: words for key, words in row.items() if words and key.endswith(("diagnosis", "notes"))} == {}
    assert int(row["passed"]) == len(course_exercises())


def test_a_teachers_own_exercise_is_taken_from_the_teachers_notebook(tmp_path):
    setting = "from lessons_lib import *\n"
    setting += "TWICE = Exercise('twice', lambda x: x * 2, [Case('three', (3,), 'Double it.')])"
    lesson = write(tmp_path / "mine.ipynb", setting, "def twice(x): return ...\ncheck(twice, TWICE)")
    write(tmp_path / "in/ana.ipynb", "def twice(x): return x + x")
    write(tmp_path / "in/ben.ipynb", setting.replace("* 2", "* 3"), "def twice(x): return x * 3")
    rows = marks(tmp_path / "in", "--lesson", lesson)
    assert rows["ana"]["twice"] == "1"
    assert rows["ben"]["twice: diagnosis"].startswith("wrong: Double it.")


def test_an_exercise_added_to_a_lesson_is_marked_with_the_teachers_own_level(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/mine.txt").write_text("P..G")
    setting = "from lessons_lib import *\nwidth = load_level('data/mine.txt').width\n"
    setting += "WIDER = Exercise('wider', lambda x: x + width, [Case('one', (1,))])"
    start = read_notebook(find_notebook("0")).cells
    lesson = write(tmp_path / "mine.ipynb", *start, setting, "def wider(x): return ...\ncheck(wider, WIDER)")
    write(tmp_path / "in/ana.ipynb", setting, "def wider(x): return width + x", "def oops(:")
    ana = marks(tmp_path / "in", "--lesson", lesson)["ana"]
    assert (ana["step_length"], ana["wider"]) == ("0", "1")
    assert "SyntaxError" in ana["notes"] and ".py," not in ana["notes"]


def test_every_exercise_is_found_and_every_lesson_is_known_without_its_name_and_title():
    assignments = [read_assignment(path) for path in chosen_notebooks()]
    for path, assignment in zip(chosen_notebooks(), assignments, strict=True):
        notebook = read_notebook(path)
        assert len(assignment.tasks) == sum("exercise" in tags(cell) for cell in notebook.cells)
        assert {task.function for task in assignment.tasks} <= set(course_exercises())
        unchecked = [re.sub(r"^check\(.*", "", code, flags=re.M) for code in sources(notebook, "code")]
        if assignment.tasks:
            assert recognise(assignments, "homework.ipynb", "", unchecked) == [assignment]


@pytest.mark.parametrize(
    "name", ["=A1", "+1", "-1", "@SUM(1)", "007", "1e5", "3-4", "March 1", "TRUE", "＝1"]
)
def test_what_a_spreadsheet_would_change_stays_text(name):
    assert as_text(name) == as_text(f"\t{name}") == f"'{name}"


@pytest.mark.parametrize("name", ["May", "Zoë O'Neil", "韩梅梅", "s007"])
def test_a_plain_name_is_left_alone(name):
    assert as_text(name) == name


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_notebook_saved_by_another_editor_is_read(tmp_path, encoding):
    path = write(tmp_path / "ana.ipynb", new_markdown_cell("# 碰撞"), RIGHT)
    path.write_text(path.read_text("utf-8"), encoding, newline="\r\n")
    assert (read_hand_in(path).title, read_hand_in(path).code) == ("碰撞", {2: RIGHT})


@pytest.mark.parametrize("content", [[], {}, {"cells": 3}, {"cells": [{"cell_type": "code", "source": [1]}]}])
def test_json_that_is_no_notebook_is_named_as_such(tmp_path, content):
    (tmp_path / "ana.ipynb").write_text(json.dumps(content))
    with pytest.raises(CourseError, match="no list of notebook cells"):
        read_hand_in(tmp_path / "ana.ipynb")


def test_the_help_warns_the_teacher(capsys):
    with pytest.raises(SystemExit):
        cli.main(["mark", "--help"])
    assert re.search("CODE WITH YOUR RIGHTS.*solutions are public", capsys.readouterr().out, re.S)
