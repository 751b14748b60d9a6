import ast
import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from lessons_lib.course import cli, launch
from lessons_lib.course.notebook_files import chosen_notebooks, find_notebook, read_notebook, sources, tags
from lessons_lib.course.slides import as_slides, write_slides


def statements(notebook):
    return [ast.dump(it) for source in sources(notebook, "code") for it in ast.parse(source).body]


def words(cells):
    return " ".join(
        it.source for it in cells if it.cell_type == "markdown" and "teacher" not in tags(it)
    ).split()


@pytest.mark.parametrize("path", chosen_notebooks(), ids=lambda path: path.stem)
def test_slides_hold_the_lessons_code_and_words_in_order(path):
    lesson, slides = read_notebook(path), as_slides(read_notebook(path))
    nbformat.validate(slides)
    slides.cells = slides.cells[2:]
    assert statements(slides) == statements(lesson)
    assert [word.replace("](../", "](") for word in words(slides.cells)] == words(lesson.cells)
    assert not any("teacher" in tags(cell) for cell in slides.cells)


def test_a_long_chart_stays_one_cell_and_its_code_is_shown_before_it():
    code = "plt.plot([1])\n" * 25 + "plt.show()"
    chart = new_code_cell(code, outputs=[new_output("display_data", {"image/svg+xml": "<svg/>"})])
    shown, run = as_slides(new_notebook(cells=[chart])).cells[2:]
    assert (shown.source, run.source) == (f"```python\n{code}\n```", code)
    assert run.metadata.jupyter.source_hidden


def test_links_still_lead_to_the_lessons_files_and_code_is_left_alone():
    text = "![a]({}a.png) [b](https://example.org) [c](#c) `steps[0](x)`"
    slides = as_slides(new_notebook(cells=[new_markdown_cell(text.format(""))]))
    assert slides.cells[-1].source == text.format("../")


def test_slides_follow_their_lesson_unless_they_were_edited(tmp_path):
    lesson = tmp_path / "lesson.ipynb"

    def edit(path, old, new):
        path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")

    nbformat.write(new_notebook(cells=[new_markdown_cell("# First")]), lesson)
    write_slides(lesson)
    edit(lesson, "First", "Second")
    edit(write_slides(lesson), "Second", "Third")
    assert read_notebook(write_slides(lesson)).cells[-1].source == "# Third"
    assert read_notebook(write_slides(lesson, overwrite=True)).cells[-1].source == "# Second"


def test_the_command_opens_the_slides(tmp_path, monkeypatch):
    monkeypatch.setattr(launch, "_run_lab", (calls := []).extend)
    assert cli.main(["slides", shutil.copy(find_notebook("4"), tmp_path), "--port=9000"]) == 0
    assert {"--LabApp.default_url=/lab/tree/slides/04_slabs.ipynb", "--port=9000"} <= set(calls)
