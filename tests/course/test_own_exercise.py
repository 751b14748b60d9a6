"""Work that counts: a teacher's lesson is handed out without its answers, and marked with them."""

import json
import re
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from lessons_lib import Case, Exercise, check
from lessons_lib.course import cli
from lessons_lib.course.notebook_files import read_notebook, sources
from lessons_lib.course.refresh import refresh
from tests.course.classes import marks, write

PAGE = (Path(__file__).parents[2] / "docs" / "your-own-lesson.md").read_text(encoding="utf-8")
CASES, STUB, ANSWER = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)[-3:]
IN_A_MODULE = "import answers\n" + ANSWER.replace("lambda player: math.hypot(*player)", "answers.far")


def tagged(source, tag):
    return new_code_cell(source, metadata={"tags": [tag]})


def lesson_in(folder, *more, stub=STUB):
    folder.mkdir(exist_ok=True)
    (folder / "answers.py").write_text("import math\ndef far(player): return math.hypot(*player)")
    (folder / "tools.py").write_text("def root(x): return x ** 0.5")
    cells = "from tools import root", *more, CASES, tagged(stub, "exercise"), tagged(IN_A_MODULE, "solution")
    return write(folder / "mine.ipynb", *cells)


def hand_out(lesson, folder):
    return cli.main(["copy", str(folder), str(lesson), "--handout"])


def test_the_handout_checks_itself_and_holds_no_answer(tmp_path, monkeypatch, capsys):
    assert hand_out(lesson_in(tmp_path), week := tmp_path / "week") == 0
    assert capsys.readouterr().err == ""
    assert sorted(it.name for it in week.iterdir()) == ["data", "mine.ipynb", "tools.py"]
    assert not re.search("hypot|behind the guard|answers", (week / "mine.ipynb").read_text())
    monkeypatch.syspath_prepend(week)
    exec("\n".join(sources(read_notebook(week / "mine.ipynb"), "code")), names := {})
    assert check(lambda player: abs(complex(*player)), names["DISTANCE"]).passed
    assert check(lambda player: player[0], names["DISTANCE"]).message == "Draw the triangle."


def test_marking_uses_hidden_cases_and_survives_a_demonstration_that_raises(tmp_path, capsys):
    lesson = lesson_in(tmp_path, "1 / 0")
    right = "from tools import root\ndef distance(player): return root(player[0] ** 2 + player[1] ** 2)"
    write(tmp_path / "in/ann.ipynb", right)
    write(tmp_path / "in/bo.ipynb", "def distance(player): return 10 if player == (10, 0) else 20")
    write(tmp_path / "in/cy.ipynb", "import answers\ndef distance(player): return answers.far(player)")
    rows = marks(tmp_path / "in", "--lesson", lesson)
    assert [row["points"] for row in rows.values()] == ["2", "1", "0"]
    assert "behind the guard" in rows["bo"]["distance: diagnosis"]
    assert "cell 2 raised ZeroDivisionError" in capsys.readouterr().err


def test_a_cell_that_keeps_the_exercise_from_being_made_is_named(tmp_path, capsys):
    lesson = write(tmp_path / "mine.ipynb", new_markdown_cell("# Mine"), f"1 / 0\n{CASES}", STUB)
    write(tmp_path / "in/ann.ipynb", STUB)
    assert cli.main(["mark", str(tmp_path / "in"), "--lesson", str(lesson)]) == 1
    assert "Cell 2 raised ZeroDivisionError" in capsys.readouterr().err


def test_a_stated_answer_must_be_there_and_be_right():
    with pytest.raises(ValueError, match="'one' needs right="):
        Exercise.without_answer("f", [Case("one", (1,))])
    with pytest.raises(ValueError, match="right=None, but the right function returns 1"):
        Exercise.without_answer("f", [Case("one", (1,), right=None)]).with_answer(abs)


def test_a_right_function_that_goes_out_is_warned_of(tmp_path, capsys):
    whole = "from lessons_lib import *\nF = Exercise('f', abs, [Case('one', (1,))])"
    lesson = write(tmp_path / "mine.ipynb", whole, "def f(x): return ...\ncheck(f, F)")
    assert hand_out(lesson, tmp_path / "week") == 0
    assert "can read the right function" in capsys.readouterr().err


def test_hidden_cases_in_a_cell_that_stays_are_refused(tmp_path, capsys):
    assert hand_out(write(tmp_path / "mine.ipynb", CASES, STUB, ANSWER), tmp_path / "week") == 1
    assert "would hold the hidden cases of DISTANCE.with_answer" in capsys.readouterr().err
    assert not (tmp_path / "week").exists()


def test_no_saved_output_shows_a_hidden_case(tmp_path, capsys):
    names = "print([case.name for case in DISTANCE.cases])"
    lesson = write(tmp_path / "mine.ipynb", CASES, STUB, tagged(f"import math\n{ANSWER}", "solution"), names)
    refresh(lesson)
    (notebook := read_notebook(lesson)).cells.insert(1, notebook.cells.pop())  # as if run out of order
    write(lesson, *notebook.cells, "1 / 0", new_code_cell(names, outputs=notebook.cells[1].outputs))
    assert lesson.read_text().count("behind the guard") == 3
    assert hand_out(lesson, tmp_path / "week") == 0
    assert "(1 / 0) raised ZeroDivisionError" in capsys.readouterr().err
    assert "behind the guard" not in (tmp_path / "week/mine.ipynb").read_text()
    cells = read_notebook(tmp_path / "week/mine.ipynb").cells
    assert cells[1].outputs[0].text == "['straight ahead', 'on a slant']\n"
    assert cli.main(["export", str(tmp_path / "book"), str(lesson), "--handout"]) == 0
    assert "behind the guard" not in (tmp_path / "book/mine.html").read_text("utf-8")


def test_in_marking_the_teacher_has_all_the_data_and_a_student_only_the_handouts(tmp_path):
    (tmp_path / "data").mkdir()
    for name in "open.txt", "hidden.txt", "attempt.txt":
        (tmp_path / "data" / name).write_text("-5")
    hidden = ANSWER.replace("-5", "int(open('data/hid' + 'den.txt').read())")
    stub = tagged(STUB.replace("...", "open('data/attempt.txt')"), "exercise")
    stub.metadata.stub = STUB
    cells = "import math\nopen('data/open.txt')", CASES, stub, tagged(hidden, "solution")
    lesson = write(tmp_path / "mine.ipynb", *cells)
    write(
        tmp_path / "in/ann.ipynb", STUB, "import glob\nraise ValueError(glob.glob('*.txt', root_dir='data'))"
    )
    write(tmp_path / "in/bo.ipynb", "def distance(player): return 10 if player == (10, 0) else 20")
    rows = marks(tmp_path / "in", "--lesson", lesson)
    assert "['open.txt']" in rows["ann"]["notes"]
    assert "behind the guard" in rows["bo"]["distance: diagnosis"]


def test_pictures_go_along_and_no_link_leads_nowhere(tmp_path, capsys):
    for name in "a b.png", "art/c.svg", "secret.png", "mine.txt":
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(name)
    shown = "![](a%20b.png) <img src='art/c.svg'> ![](lost.png) `f[0](x)` [web](https://example.org) "
    links = (
        "[slabs](04_slabs.ipynb)\n\nBack: [03 · M](03_minkowski.ipynb) · Next: [05 · R](05_reflection.ipynb)"
    )
    notes = new_markdown_cell("![](secret.png)", metadata={"tags": ["teacher"]})
    lesson = write(tmp_path / "mine.ipynb", new_markdown_cell(shown + links), notes, "open('mine.txt')")
    assert cli.main(["copy", str(week := tmp_path / "week"), str(lesson), "5", "--handout"]) == 0
    assert {it.name for it in week.glob("*.[pt]*")} == {"a b.png", "mine.txt"}
    assert (week / "art/c.svg").is_file()
    assert "lost.png" in capsys.readouterr().err
    text = read_notebook(week / "mine.ipynb").cells[0].source
    assert text == f"{shown}slabs\n\nNext: [05 · R](05_reflection.ipynb)"


@pytest.mark.parametrize("command", ["copy", "export"])
def test_notebooks_from_other_editors_are_read(tmp_path, command):
    widgets = {"application/vnd.jupyter.widget-state+json": {"a1": {"model_name": "M", "state": {}}}}
    printed = {"output_type": "stream", "name": "stdout", "text": "hi", "metadata": {}}
    cells = [
        {"cell_type": "markdown", "source": "# Mine", "outputs": [], "execution_count": None, "id": "a"},
        {"cell_type": "code", "source": "print('hi')", "outputs": [printed], "id": "a"},
        {"cell_type": "code", "source": "x = 1"},
    ]
    metadata = {"widgets": widgets, "kernelspec": {"name": "python3"}}
    notebook = {"nbformat": 4, "nbformat_minor": 0, "metadata": metadata, "cells": cells}
    (tmp_path / "mine.ipynb").write_text(json.dumps(notebook), "utf-16")
    assert cli.main([command, str(tmp_path / "out"), str(tmp_path / "mine.ipynb")]) == 0
    assert read_notebook(tmp_path / "mine.ipynb").cells[1].outputs[0].text == "hi"
