"""What is painted in the editor comes back, and is never lost without a word."""

import os
from pathlib import Path
from unittest.mock import patch

import nbformat
import pytest

from lessons_lib.course.refresh import refresh
from lessons_lib.explorer.host import Host
from lessons_lib.explorer.notebook.dashboard import dashboard_of
from lessons_lib.figures.editor import level_editor
from lessons_lib.games.platformer import course_level
from lessons_lib.levels import load_level, parse_level, save_level
from tests.figures.editing import status, stroke, use
from tests.full_disk import disk_with_room_for

FIRST, SMALL = course_level("first"), parse_level("P..\n..G")
MINE = FIRST.painted({(0, 0): "#", (1, 0): "#"})
KEPT, EARLIER = Path("painted_level.txt"), Path("painted_level_earlier_1.txt")


@pytest.fixture(autouse=True)
def learners_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("LESSONS_KEEP_NOTHING")


def painted(level=None):
    stroke(editor := level_editor(level), "#", (0, 0), (1, 0))
    return editor


def run_again(editor):
    with patch.object(Host, "claim", return_value=editor):
        return level_editor()


def files():
    return sorted(Path().iterdir())


def test_an_editor_that_is_only_looked_at_writes_nothing():
    assert "is kept in painted_level.txt" in status(level_editor())
    assert files() == []


def test_a_painted_level_comes_back_and_the_editor_says_so():
    painted()
    again = level_editor()
    assert again.level == load_level(KEPT) == MINE
    assert "Your level is back, from painted_level.txt" in status(again)
    again.undo()
    assert again.level == MINE and files() == [KEPT]


def test_undo_is_kept_and_outlives_running_the_cell_again():
    run_again(painted()).undo()
    assert level_editor().level == FIRST


def test_each_starting_level_keeps_its_own_work():
    painted(), painted(SMALL)
    assert (level_editor().level, level_editor(SMALL).level.rows) == (MINE, ("##.", "..G"))
    assert level_editor(other := parse_level("G.P")).level == other


def test_painting_after_a_save_comes_back_to_a_cell_that_loads_the_saved_file():
    save_level(SMALL, "my_level.txt")
    editor = painted(load_level("my_level.txt"))
    use(editor, "save")
    use(editor, "replace")
    stroke(editor, "$", (0, 1))
    assert level_editor(load_level("my_level.txt")).level.rows == ("##.", "$.G")


@pytest.mark.parametrize("restarted", [False, True])
@pytest.mark.parametrize("button", ["Reset", "Blank", "Open"])
def test_work_that_a_button_replaces_is_set_aside_and_can_be_undone(button, restarted):
    editor = painted()
    editor = level_editor() if restarted else editor
    if button == "Open":
        use(editor, "open", [memoryview(b"P.G")], file="other.txt", bytes=None)
    else:
        (dashboard_of(editor).buttons | {"Reset": dashboard_of(editor).reset})[button].click()
    assert level_editor().level == editor.level != MINE
    assert load_level(EARLIER) == MINE and EARLIER.name in status(editor)
    editor.undo()
    assert level_editor().level == editor.level == MINE


def test_copies_do_not_pile_up():
    editor = painted()
    for _ in range(3):
        editor.reset()
        editor.undo()
    for column in range(3):
        editor.values = {"level": SMALL.painted({(column, 1): "$"})}
    assert files() == [KEPT, EARLIER]


def test_two_editors_do_not_wipe_out_each_others_work():
    second, first = level_editor(), painted()
    stroke(second, "$", (5, 0))
    assert (load_level(EARLIER), load_level(KEPT)) == (first.level, second.level)
    assert EARLIER.name in status(second)
    assert run_again(first).level == second.level


def test_a_damaged_file_is_named_and_not_thrown_away():
    KEPT.write_text("P..\n.x.\n..G\n")
    editor = level_editor()
    assert editor.level == FIRST and "painted_level.txt, line 2, column 2" in status(editor)
    stroke(editor, "#", (0, 0), (1, 0))
    assert (EARLIER.read_text(), load_level(KEPT)) == ("P..\n.x.\n..G\n", MINE)


@pytest.mark.parametrize(
    "trouble", [lambda: disk_with_room_for(99), lambda: patch("os.access", lambda *_: 0)]
)
def test_a_full_disk_or_a_read_only_file_is_a_warning_and_loses_nothing(trouble):
    editor = painted()
    with trouble():
        stroke(editor, "$", (5, 0))
        editor = run_again(editor)
    assert "NOT kept" in status(editor) and load_level(KEPT) == MINE
    stroke(editor, "$", (6, 0))
    assert "NOT" not in status(editor)
    assert load_level(KEPT) == MINE.painted({(5, 0): "$", (6, 0): "$"})


def test_the_file_stays_put_when_a_cell_changes_folder(tmp_path):
    editor = level_editor()
    Path("elsewhere").mkdir()
    os.chdir("elsewhere")
    stroke(editor, "#", (0, 0), (1, 0))
    assert load_level(tmp_path / KEPT) == MINE


def test_refreshing_neither_reads_nor_writes_a_learners_level():
    save_level(SMALL, KEPT)
    code = "from lessons_lib.figures.editor import level_editor\ne = level_editor()\nprint(e.level.width)"
    cell = nbformat.v4.new_code_cell(code + "\ne.show_preset('Blank')")
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), path := Path("mine.ipynb"))
    refresh(path)
    assert nbformat.read(path, 4).cells[0].outputs[0].text == "35\n"
    assert files() == [path, KEPT] and load_level(KEPT) == SMALL
