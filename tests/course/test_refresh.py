import json
import os
import signal
import subprocess
import sys
from functools import partial

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from lessons_lib.course import refresh as refreshing
from lessons_lib.course import running
from lessons_lib.course.errors import CourseError
from lessons_lib.course.refresh import refresh, refresh_all
from lessons_lib.course.tidying import WIDGET_VIEW, tidy

WIDGET = """
import ipywidgets
still = {"image/png": "c3RpbGw=", "text/plain": "The ball hits at t = 0.250"}
display(ipywidgets.IntSlider()._repr_mimebundle_() | still, raw=True)
"""


def write(path, *sources):
    nbformat.write(new_notebook(cells=[new_code_cell(source) for source in sources]), path)
    return path


def outputs(path):
    return [cell.outputs for cell in nbformat.read(path, as_version=4).cells]


@pytest.fixture
def lesson(tmp_path):
    return tmp_path / "lesson.ipynb"


def test_a_second_refresh_changes_no_byte(lesson):
    write(lesson, WIDGET, "for word in 'é', '→':\n    print(word, flush=True)", "6 * 7")
    assert refresh(lesson)
    first = lesson.read_bytes()
    assert not refresh(lesson)
    assert lesson.read_bytes() == first
    assert list(lesson.parent.iterdir()) == [lesson]


def test_the_picture_and_the_authors_metadata_stay_and_the_rest_goes(lesson):
    timed = {"tags": ["exercise"], "execution": {"iopub.status.busy": "2020-01-01T00:00:00Z"}}
    cells = [new_code_cell(WIDGET, metadata=timed), new_markdown_cell("Words")]
    nbformat.write(new_notebook(cells=cells, metadata={"widgets": {}, "title": "Mine"}), lesson)
    refresh(lesson)
    saved = nbformat.read(lesson, as_version=4)
    assert saved.cells[0].outputs[0].data == {
        "image/png": "c3RpbGw=",
        "text/plain": "The ball hits at t = 0.250",
    }
    assert saved.cells[0].metadata == {"tags": ["exercise"]}
    assert saved.cells[1] == cells[1]
    assert set(saved.metadata) == {"kernelspec", "language_info", "title"}
    assert saved.metadata.language_info == {"name": "python"}  # no version to differ between machines


def test_cells_run_strictly_in_this_python_beside_the_notebook(lesson, monkeypatch, tmp_path):
    stranger = tmp_path / "jupyter/kernels/python3/kernel.json"
    stranger.parent.mkdir(parents=True)
    stranger.write_text(json.dumps({"argv": ["no-such-python"], "display_name": "", "language": "python"}))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "jupyter"))
    write(lesson, "import os, sys\nprint(os.environ['LESSONS_STRICT'], sys.prefix, os.getcwd())")
    refresh(lesson)
    assert outputs(lesson)[0][0].text == f"1 {sys.prefix} {tmp_path.resolve()}\n"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("1 / 0", r"cell 2 \(1 / 0\) raised ZeroDivisionError"),
        ("import warnings\nwarnings.warn('careful')", r"(?s)cell 2 .* wrote to stderr.*careful"),
        ("import os\nos._exit(1)", r"cell 2 \(import os\) ended the kernel"),
    ],
)
def test_a_broken_cell_is_named_and_the_file_is_untouched(lesson, source, message):
    before = write(lesson, "print('fine')", source, "print('later')").read_bytes()
    with pytest.raises(CourseError, match=message) as failure:
        refresh(lesson)
    assert "\x1b" not in str(failure.value)
    assert lesson.read_bytes() == before


def test_an_endless_cell_is_given_up(lesson, monkeypatch):
    monkeypatch.setattr(running, "CELL_SECONDS", 1)
    with pytest.raises(CourseError, match="cell 1 .* was still running"):
        refresh(write(lesson, "while True: pass"))


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"<<<<<<< HEAD",
        b"\xff\xfe",
        b"[]",
        b"{}",
        b'{"nbformat": 99}',
        b'{"nbformat": 4, "nbformat_minor": 5, "metadata": {}}',
        b'{"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": [{}]}',
    ],
)
def test_a_file_that_is_no_notebook_is_refused(lesson, content):
    lesson.write_bytes(content)
    with pytest.raises(CourseError, match="not a valid notebook"):
        refresh(lesson)
    assert lesson.read_bytes() == content


def test_an_edit_made_during_the_run_is_kept(lesson):
    write(lesson, "import pathlib\npathlib.Path('lesson.ipynb').write_text('edited')")
    with pytest.raises(CourseError, match="edited while it ran"):
        refresh(lesson)
    assert lesson.read_text() == "edited"


def test_one_failure_does_not_stop_the_rest_of_the_course(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(refreshing, "course_folder", lambda _: tmp_path)
    (tmp_path / "01_bad.ipynb").write_text("oops")
    good = write(tmp_path / "02_good.ipynb", "print(6 * 7)")
    with pytest.raises(CourseError, match="left untouched: 01_bad.ipynb$"):
        refresh_all([])
    assert outputs(good)[0][0].text == "42\n"
    assert "01_bad.ipynb: this is not a valid notebook" in capsys.readouterr().err


@pytest.mark.skipif(os.name == "nt", reason="sends a POSIX signal")
def test_ctrl_c_stops_the_whole_refresh(tmp_path):
    press_ctrl_c = f"import os, time\nos.kill(os.getppid(), {signal.SIGINT.value})\ntime.sleep(100)"
    paths = [write(tmp_path / "a.ipynb", press_ctrl_c), write(tmp_path / "b.ipynb", "6 * 7")]
    before = [path.read_bytes() for path in paths]
    command = [sys.executable, "-m", "lessons_lib.course", "refresh", *paths]
    # Tests that were started in the background of a shell would pass on an ignored Ctrl+C.
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    result = subprocess.run(command, capture_output=True, text=True, preexec_fn=listen)
    assert (result.returncode, result.stderr.strip()) == (130, "lessons: interrupted")
    assert [path.read_bytes() for path in paths] == before


def test_printed_pieces_are_joined_but_not_across_a_picture():
    a, b, c = (new_output("stream", name="stdout", text=text) for text in "abc")
    picture = new_output("display_data", {"text/plain": "picture", WIDGET_VIEW: {}})
    notebook = new_notebook(cells=[new_code_cell(outputs=[a, b, picture, c])])
    tidy(notebook)
    kept = [output.get("text") or output.data for output in notebook.cells[0].outputs]
    assert kept == ["ab", {"text/plain": "picture"}, "c"]


def test_a_notebook_that_uses_interact_can_be_refreshed(tmp_path):
    path = write(
        tmp_path / "mine.ipynb", "from ipywidgets import interact\ninteract(lambda x: print(x), x=3)"
    )
    refresh_all([path])
    assert outputs(path)[0]
    assert "widgets" not in nbformat.read(path, as_version=4).metadata
