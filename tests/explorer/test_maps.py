"""Undo, and the map that a downloaded notebook carries."""

from unittest.mock import patch

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

from lessons_lib import parse_level
from lessons_lib.course.notebook_files import find_notebook, read_notebook
from lessons_lib.explorer import maps, start_with_map
from lessons_lib.explorer.host import Host
from lessons_lib.explorer.notebook.dashboard import dashboard_of
from lessons_lib.figures import astar
from lessons_lib.figures.behaviour_trees import guarded
from lessons_lib.figures.editor import level_editor
from lessons_lib.figures.project import can_it_be_finished
from tests.course.classes import RIGHT, marks, write
from tests.explorer.figures import ROOM, ball, room
from tests.figures.editing import stroke

MINE = parse_level("......\n......\nP.$$.G\n######")
# As `mapsSource` writes it, in the site's notebook_file.js.
CARRIER = """# The map that you painted on the website. The figure below starts with it.
from lessons_lib.explorer import start_with_map

start_with_map({
    "level": [
        "......",
        "......",
        "P.$$.G",
        "######",
    ],
})"""


@pytest.fixture(autouse=True)
def learners_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("LESSONS_KEEP_NOTHING")
    monkeypatch.setattr(maps, "_waiting", [])


def run_again(make, earlier):
    with patch.object(Host, "claim", return_value=earlier):
        return make()


def test_undo_takes_back_one_stroke_at_a_time_and_then_nothing():
    stroke(figure := room(), "#", (1, 3), (2, 3), (3, 3))
    first = figure.values["level"]
    stroke(figure, "~", (4, 0), (5, 0))
    assert (first.rows[3], figure.values["level"].rows[0]) == (".###..", "....~~")
    for level in first, ROOM, ROOM:
        dashboard_of(figure).undo.click()
        assert figure.values["level"] == level


@pytest.mark.parametrize("button", ["A swamp", "Reset"])
def test_undo_brings_back_the_map_and_pins_that_a_button_replaced(button):
    figure = astar.flood()
    figure.values = {"start": (0, 0)}
    stroke(figure, "~", (1, 0), (2, 0))
    mine = {name: figure.values[name] for name in ("level", "start", "goal")}
    (dashboard_of(figure).buttons | {"Reset": dashboard_of(figure).reset})[button].click()
    assert figure.values["level"] != mine["level"] and figure.values["start"] != (0, 0)
    dashboard_of(figure).undo.click()
    assert figure.shows(mine)


def test_undo_outlives_a_run_of_the_cell_that_gives_another_map():
    stroke(figure := astar.flood(), "~", (1, 0))
    again = run_again(lambda: astar.flood(MINE), figure)
    assert again.values["level"].width == MINE.width
    again.undo()
    assert again.values["level"] == figure.values["level"]


def test_only_a_figure_that_can_be_painted_has_undo():
    found = [hasattr(dashboard_of(it), "undo") for it in (room(), level_editor(), ball(), guarded())]
    assert found == [True, True, False, False]


@pytest.mark.parametrize(
    ("make", "moved"), [(can_it_be_finished, {"budget": 5000}), (lambda it: guarded(level=it), {"sight": 2})]
)
def test_the_closing_project_keeps_its_sliders_when_its_level_changes(make, moved):
    (figure := make(MINE)).values = moved
    other = MINE.painted({(2, 2): "#"})
    again = run_again(lambda: make(other), figure)
    assert again.shows(moved) and other in again.values.values()


def test_each_carried_map_goes_to_the_next_figure_that_it_fits():
    start_with_map({"level": MINE.rows, "start": (1, 1)}, {"level": ["#."]})
    assert ball().shows({"radius": 5}) and level_editor(ROOM).level == ROOM
    first, second, third = room(), room(), room()
    assert first.values == {"level": MINE, "start": (1, 1)}
    assert (second.values["level"].rows, third.values["level"]) == (("#.",), ROOM)
    first.reset()
    assert first.values["level"] == ROOM


@pytest.mark.parametrize("make", [room, level_editor])
def test_a_carried_map_shows_in_a_cell_that_ran_before_and_later_painting_stays(make):
    figure = make()
    exec(CARRIER)
    figure = run_again(make, figure)
    assert figure.values["level"] == MINE
    stroke(figure, "#", (5, 0))
    figure = run_again(make, figure)
    exec(CARRIER)  # Run All
    assert run_again(make, figure).values["level"] == MINE.painted({(5, 0): "#"})


def test_a_carried_level_is_kept_apart_from_the_folders_own():
    stroke(own := level_editor(), "#", (0, 0))
    exec(CARRIER)
    stroke(carried := level_editor(), "#", (5, 0))
    exec(CARRIER)  # in a new kernel
    assert level_editor().level == carried.level == MINE.painted({(5, 0): "#"})
    assert level_editor().level == own.level


def closing_project():
    """The playground as it is downloaded, without the sandboxes."""
    cells = [it for it in read_notebook(find_notebook("playground")).cells if it.cell_type == "code"]
    wanted = [
        it for it in cells if any(word in it.source for word in ("level_editor", "my_level", "my_enemy"))
    ]
    return [wanted[0], new_code_cell(CARRIER, metadata={"tags": ["jupyter"]}), *wanted[1:]]


def test_in_a_real_kernel_the_closing_game_has_the_carried_level(tmp_path):
    notebook = nbformat.v4.new_notebook(cells=closing_project())
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    editor, proof, game = (it.outputs[0].data["text/plain"] for it in notebook.cells[2:] if it.outputs)
    assert "6 × 4 tiles" in editor and "of 2 coins" in proof and "Coins: 0 of 2" in game


def test_when_it_is_marked_the_closing_game_has_the_carried_level(tmp_path):
    # The marks tell what the kernel held, since this answer passes only beside that level.
    answer = f"assert my_game.values['played'].coins == {MINE.coins}\n{RIGHT}"
    write(tmp_path / "ada.ipynb", *closing_project(), answer)
    row = marks(tmp_path, "--lesson", "00")["ada"]
    assert (row["passed"], row["notes"]) == ("1", "")
