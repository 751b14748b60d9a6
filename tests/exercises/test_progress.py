"""`progress` and `lessons progress` read what is saved, and run nothing."""

import shutil
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from lessons_lib import progress
from lessons_lib.course.cli import main
from lessons_lib.exercises.catalogue import course_exercises
from lessons_lib.exercises.grading import Result, grade
from lessons_lib.exercises.report import read_headline, words
from tests.course.classes import RIGHT, WRONG
from tests.notebooks.lesson import NOTEBOOKS

RELEASED = Path(__file__).parents[1] / "released" / "saved" / "ada.ipynb"


def save(path, **answers):
    """A notebook that holds what `check` says of each answer, and code that must never be run."""
    cells = []
    for name, function in answers.items():
        exercise = course_exercises()[name]
        text, _ = words(grade(function or exercise.answer, exercise), exercise)
        output = nbformat.v4.new_output("display_data", {"text/plain": text})
        cells.append(
            nbformat.v4.new_code_cell(f"open({str(path.with_name('ran'))!r}, 'w')", outputs=[output])
        )
    path.parent.mkdir(exist_ok=True)
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)


@pytest.mark.parametrize("status", ["passed", "borrowed", "not attempted", "wrong"])
def test_every_headline_reads_back(status):
    assert read_headline(words(Result("name", status, "More."), None)[0]) == ("name", status, "")


def test_the_course_as_it_is_shipped_has_nothing_passed():
    found = progress(NOTEBOOKS)
    assert (found.passed, found.skipped, found.advice) == ([], {}, "Next: step_length, in 00 · Start here.")


def test_passes_count_under_any_file_name_and_the_advice_follows_the_furthest(tmp_path, capsys):
    save(tmp_path / "mine <b>.ipynb", time_inside=None, blocks_view=lambda a, b, box: True)
    save(tmp_path / "older.ipynb", time_inside=lambda *_: 0)
    (tmp_path / "<i>cut.ipynb").write_text('{"cells": [')
    found = progress(tmp_path)
    assert (found.passed, found.advice) == (["time_inside"], "Next: blocks_view, in 04 · Slabs.")
    printed = capsys.readouterr().out
    assert "✓○○ 04 · Slabs" in printed and "Skipped <i>cut.ipynb: it is cut short" in printed
    assert "<i>" not in found.html() and "mine%20%3Cb%3E.ipynb" in found.html()
    assert not (tmp_path / "ran").exists()


def test_a_notebook_that_the_release_saved_counts(tmp_path):
    shutil.copy(RELEASED, tmp_path)
    assert len(progress(tmp_path).passed) == 1


def test_a_kernel_counts_its_latest_verdicts_though_nothing_is_saved(tmp_path):
    (tmp_path / "other").mkdir()
    cells = [
        f"from lessons_lib import check, progress\n{RIGHT}\ncheck(step_length)",
        "progress()",
        "progress('other')",
        f"{WRONG}\ncheck(step_length)",
        "progress()",
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(it) for it in cells])
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    said = [it.outputs[0].data["text/plain"] for it in notebook.cells if it.source.startswith("progress")]
    assert [it.partition(" of ")[0] for it in said] == [f"You have passed {count}" for count in (1, 0, 0)]


def test_a_missing_folder_is_named():
    with pytest.raises(ValueError, match="nowhere"):
        progress("nowhere")


def test_a_class_as_a_grid_with_its_commonest_mistake(tmp_path, capsys):
    save(tmp_path / "ann" / "work.ipynb", step_length=None, time_inside=None)
    for name in "bo", "cy":
        save(tmp_path / f"{name}.ipynb", step_length=lambda speed, frame_rate: speed // frame_rate)
    shutil.copy(NOTEBOOKS / "04_slabs.ipynb", tmp_path / "di.ipynb")  # its bug hunt fails, untouched
    (tmp_path / "ed.ipynb").write_text("")
    assert main(["progress", str(tmp_path)]) == 0
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    rows = ["student passed 00 04", "ann 2 + +..", "bo 0 x ...", "cy 0 x ...", "di 0 . ...", "ed 0 . ..."]
    assert lines[2:8] == rows and "ed.ipynb" in lines[1]
    assert lines[lines.index("Where most are stuck:") + 1 :][:2] == [
        "2 step_length: a step that is not a whole number",
        "",
    ]
    assert "lessons mark" in lines[-1]
    assert not list(tmp_path.rglob("ran"))
