"""The files in saved/ were written by commit d3b604c. Never write them again with later code.

ada.ipynb is lesson 01 cut down to its exercises: one is solved, one is wrong, and one is not attempted.
retired.ipynb is cut from lessons 13, 14 and 17: the exercises that they no longer set, with their solutions.
"""

import codecs
import csv
import json
import shutil
from pathlib import Path

from lessons_lib import check, load_level
from lessons_lib.course import cli
from lessons_lib.course.assignments import read_assignment
from lessons_lib.course.notebook_files import as_bytes, checks, read_notebook, sources, syntax_tree, tags
from lessons_lib.course.stubs import course_stubs
from lessons_lib.games.breakout import load_board

SAVED = Path(__file__).with_name("saved")
NOTEBOOK = SAVED / "ada.ipynb"


def test_a_saved_level_opens_whole():
    level = load_level(SAVED / "level.txt")
    assert level.rows == ("P..#..$.", ".~~#.E..", ".......G", "###..###")
    assert (level.start, level.goal, level.coins, level.enemies) == ((0, 0), (7, 2), ((6, 0),), ((5, 1),))
    assert (level.solid.sum(), level.cost[1, 1]) == (8, 5)


def test_a_saved_board_opens_whole():
    board = load_board(SAVED / "board.txt")
    assert board.text.split() == [".....", "12345", "6789#"]
    assert board.hit_points == 45


def test_a_saved_notebook_opens_whole():
    assert json.loads(as_bytes(read_notebook(NOTEBOOK))) == json.loads(NOTEBOOK.read_bytes())


def test_its_tags_keep_their_meanings(tmp_path):
    assert cli.main(["copy", str(tmp_path), str(NOTEBOOK), "--handout"]) == 0
    saved, handout = (read_notebook(path).cells for path in (NOTEBOOK, tmp_path / NOTEBOOK.name))
    assert set().union(*map(tags, saved)) == {"exercise", "hint", "solution", "teacher"}
    kept = [cell for cell in saved if not tags(cell) & {"solution", "teacher"}]
    changed = [given.source for given, cell in zip(handout, kept, strict=True) if given.source != cell.source]
    assert changed == [
        course_stubs()[name] for name in ("overlap_area", "sprites_overlap")
    ]  # solved, and wrong
    tasks = read_assignment(NOTEBOOK).tasks
    assert [task.function for task in tasks] == ["overlap_area", "sprites_overlap", "push_ball_out"]


def test_check_says_that_a_dropped_exercise_is_no_more():
    notebook = read_notebook(SAVED / "retired.ipynb")
    names = [name for source in sources(notebook, "code") for name, _ in checks(syntax_tree(source))]
    assert names == ["coin_verdict", "knock_out", "should_turn"]
    for name in names:
        assert check(lambda *_: 0, name).message.startswith("No exercise has this name.")


def meanings(path):
    """The one row of marks. A diagnosis may be reworded, but not the status that it begins with."""
    assert path.read_bytes().startswith(codecs.BOM_UTF8)
    with path.open(encoding="utf-8-sig", newline="") as file:
        (row,) = csv.DictReader(file)
    return {
        column: text.partition(":")[0] if column.endswith(": diagnosis") else text
        for column, text in row.items()
    }


def test_marking_the_notebook_again_gives_the_saved_columns(tmp_path):
    shutil.copy(NOTEBOOK, tmp_path)
    assert cli.main(["mark", str(tmp_path)]) == 0
    saved, today = meanings(SAVED / "marks.csv"), meanings(tmp_path / "marks.csv")
    assert {"wrong", "not attempted"} < set(saved.values())
    assert [(column, text) for column, text in today.items() if column in saved] == list(saved.items())
