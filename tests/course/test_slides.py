import ast
import json
import re
import shutil
from itertools import pairwise
from pathlib import Path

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


def outline(cell):
    pictures = [output.get("metadata", {}).get("image/png", {}) for output in cell.get("outputs", [])]
    return next((json.loads(it["outline"]) for it in pictures if "outline" in it), None)


def presets(cell):
    return {preset["name"] for preset in (outline(cell) or {}).get("presets", [])}


def beside(slides, words):
    """The code cell whose output is on the screen with these words."""
    wanted = {tag.removeprefix("beside-") for tag in tags(words) if tag.startswith("beside-")}
    return next((cell for cell in slides.cells if tags(cell) & wanted), None)


@pytest.mark.parametrize("path", chosen_notebooks(), ids=lambda path: path.stem)
def test_predictions_and_things_to_try_stand_beside_their_figure(path):
    slides = as_slides(read_notebook(path))
    every_preset = set().union(*map(presets, slides.cells))
    for cell, following in pairwise([*slides.cells[2:], None]):
        if cell.cell_type != "markdown" or tags(cell) & {"hint", "solution"}:
            continue
        figure = beside(slides, cell)
        pressed = set(re.findall(r"[Pp]ress \*([^*]+)\*", cell.source)) & every_preset
        predicts_output = following and following.cell_type == "code" and not outline(following)
        predicts = "**Predict" in cell.source and not predicts_output
        if pressed or predicts or re.search(r"^- (Press|Drag|Slide|Tick) ", cell.source, re.M):
            assert figure and outline(figure), cell.source
            assert not pressed or pressed & presets(figure), cell.source
    for cell in slides.cells[2:]:
        if cell.metadata.slideshow.slide_type == "skip" and "teacher" not in tags(cell):
            assert any(beside(slides, words) is cell for words in slides.cells), cell.source


def figure(source, *names):
    described = json.dumps({"presets": [{"name": name} for name in names]})
    picture = new_output("display_data", {"image/png": ""}, metadata={"image/png": {"outline": described}})
    return new_code_cell(source, outputs=[picture])


def test_words_go_beside_the_figure_that_they_name_or_else_the_nearest():
    cells = [
        new_markdown_cell("# Title"),
        figure("first()", "Near"),
        new_markdown_cell("## Code"),
        figure("def f():\n    pass\nsecond(f)", "Far"),
        new_markdown_cell("It works.\n\n| a |\n|--|\n\n- Look.\n\n## Again\n\nPress *Near*."),
        new_markdown_cell("## Guess\n\n**Predict:** what does *Far* do?\n\n## Apart\n\nNo figure."),
    ]
    slides = as_slides(new_notebook(cells=cells))
    shown = [
        (it.source[:8], it.metadata.slideshow.slide_type, (beside(slides, it) or {}).get("source", "")[:5])
        for it in slides.cells[2:]
    ]
    assert shown == [
        ("# Title", "slide", "first"),
        ("first()", "skip", ""),
        ("## Code", "slide", ""),
        ("def f():", "fragment", ""),
        ("It works", "slide", ""),
        ("- Look.", "slide", "def f"),
        ("## Again", "slide", "first"),
        ("## Guess", "slide", "def f"),
        ("## Apart", "slide", ""),
    ]


def test_a_long_cell_is_cut_between_paragraphs_but_never_in_code_or_a_fold():
    fold = "<details><summary>Why</summary>\n\n# a\n\nb\n\n</details>"
    parts = ["# A\n\n1\n\n2\n\n3\n\n" + fold, "4\n\n```\n\n# a comment\n\n```"]
    slides = as_slides(new_notebook(cells=[new_markdown_cell("\n\n".join(parts))]))
    assert [cell.source for cell in slides.cells[2:]] == parts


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


def test_slides_are_kept_if_a_figure_was_moved(tmp_path):
    path = write_slides(Path(shutil.copy(find_notebook("4"), tmp_path)))
    path.write_bytes(edited := path.read_bytes().replace(b"beside-output-1", b"beside-output-0", 1))
    assert write_slides(tmp_path / path.name).read_bytes() == edited


def test_the_command_opens_the_slides(tmp_path, monkeypatch):
    monkeypatch.setattr(launch, "_run_lab", (calls := []).extend)
    assert cli.main(["slides", shutil.copy(find_notebook("4"), tmp_path), "--port=9000"]) == 0
    assert {"--LabApp.default_url=/lab/tree/slides/04_slabs.ipynb", "--port=9000"} <= set(calls)
