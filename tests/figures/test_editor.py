import pytest

from lessons_lib.explorer.notebook.dashboard import dashboard_of
from lessons_lib.figures import astar, heuristics, jump_points, playground
from lessons_lib.figures.editor import level_editor
from lessons_lib.levels import load_level, parse_level
from tests.explorer.figures import from_browser, pixel_of
from tests.figures.editing import status, stroke, use
from tests.levels.tiled_maps import as_tmx, objects, tiled_map, tiles

SMALL = parse_level("P.#\n~$G")


@pytest.fixture
def editor(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LESSONS_STRICT", "1")
    editor = level_editor(SMALL)
    yield editor
    editor.close()


def upload(editor, name, content):
    use(editor, "open", [memoryview(content)], file=name, bytes=None)


def asks(editor):
    return not next(part for part in editor.packed()["row"]["parts"] if part["name"] == "replace")["hidden"]


def test_what_is_saved_loads_back_the_same(editor):
    editor.values = {"level": SMALL.painted({(1, 0): "E"})}
    use(editor, "save")
    assert load_level("my_level.txt") == editor.level != SMALL


def test_a_level_is_replaced_only_after_asking(editor, tmp_path):
    (tmp_path / "my_level.txt").write_text("P.G")
    assert not asks(editor)
    use(editor, "save")
    assert (tmp_path / "my_level.txt").read_text() == "P.G"
    assert asks(editor)
    use(editor, "replace")
    assert load_level("my_level.txt") == SMALL


@pytest.mark.parametrize("name", ["playground.ipynb", "notes.txt"])
def test_a_file_that_is_not_a_level_is_never_replaced(editor, tmp_path, name):
    (tmp_path / name).write_text("P.G")
    use(editor, "name", value=name)
    use(editor, "save")
    (tmp_path / name).write_text('{"cells": []}')  # it changes while the question is on the screen
    for button in "replace", "save", "replace":
        use(editor, button)
        assert "not a level" in status(editor) and not asks(editor)
    assert (tmp_path / name).read_text() == '{"cells": []}'


def test_changing_the_name_takes_the_question_back(editor, tmp_path):
    (tmp_path / "my_level.txt").write_text("P.G")
    use(editor, "save")
    use(editor, "name", value="another.txt")
    assert not asks(editor)


@pytest.mark.parametrize("change", ["paint", "undo", "blank", "reset"])
def test_saved_is_said_only_of_the_level_that_was_saved(editor, change):
    stroke(editor, "E", (1, 0))
    use(editor, "save")
    assert "Saved" in status(editor)
    {
        "paint": lambda: stroke(editor, "#", (0, 1)),
        "undo": editor.undo,
        "blank": lambda: editor.show_preset("Blank"),
        "reset": editor.reset,
    }[change]()
    assert "Saved" not in status(editor)


def test_the_code_that_the_editor_advises_runs_as_it_is(editor):
    use(editor, "save")
    saved = status(editor)
    use(editor, "open", file="my_level.txt")
    for advice in saved, status(editor):
        exec(advice.split("`")[1], names := {"level_editor": level_editor})
    assert names["editor"].level == SMALL


def test_undo_takes_back_a_whole_stroke(editor):
    stroke(editor, "E", (0, 0), (1, 0), (2, 0))
    stroke(editor, "#", (0, 1), (1, 1), (2, 1))
    assert editor.level.rows == ("EEE", "###")
    dashboard_of(editor).undo.click()
    assert editor.level.rows == ("EEE", "~$G")
    dashboard_of(editor).undo.click()
    assert editor.level == SMALL


def test_two_strokes_in_one_request_are_undone_one_by_one(editor):
    presses = [{"do": "paint", "to": pixel_of(editor, (x, 1.5)), "begins": True} for x in (0.5, 1.5)]
    from_browser(editor, *presses)
    editor.undo()
    assert editor.level.rows == ("P.#", "#$G")


def test_dragging_the_start_spares_the_tiles_that_it_passes_over(editor):
    stroke(editor, "P", (0, 1), (1, 1), (2, 0), (1, 0))
    assert editor.level.rows == (".P#", "~$G")


def test_the_editor_says_what_becomes_of_mud(editor):
    assert "in the game, it is empty space" in editor.caption
    stroke(editor, ".", (0, 1))
    assert "Mud" not in editor.caption


@pytest.mark.parametrize(("name", "said"), [(" ", "Type a name"), ("no/such/folder.txt", "not saved")])
def test_a_bad_name_is_explained(editor, name, said):
    use(editor, "name", value=name)
    use(editor, "save")
    assert said in status(editor)


def test_an_upload_replaces_the_level_and_can_be_undone(editor):
    upload(editor, "sheet.csv", "p,,#\r\n,,g\r\n".encode("utf-16"))
    assert editor.level == parse_level("P.#\n..G")
    dashboard_of(editor).undo.click()
    assert editor.level == SMALL
    editor.undo()
    assert editor.level == SMALL


def test_a_bad_upload_loses_nothing_and_is_named(editor):
    upload(editor, "<b>x</b>.txt", b"...\n..\n...")
    assert editor.level == SMALL
    assert "<b>x</b>.txt, line 2" in status(editor)


def upload_map(editor, *layers, **more):
    upload(editor, "cave.tmx", as_tmx(tiled_map(*layers, **more)).encode())


def choices(editor):
    return [tuple(it.values()) for it in editor.packed()["row"].get("question", {}).get("choices", [])]


BLOCKER = {"name": "blocker", "gid": 1, "x": 0, "y": 16}
UNCLEAR = tiles("Level", ".... ####"), tiles("Decoration", "...# ...."), objects("Things", BLOCKER)


def test_an_unclear_map_shows_its_layers_to_tick(editor):
    upload_map(editor, *UNCLEAR)
    assert editor.level == SMALL
    assert "not clear" in status(editor) and "solid=" not in status(editor)
    assert choices(editor) == [
        ("Level", "4 tiles", ["....", "####"]),
        ("Decoration", "1 tile", ["...#", "...."]),
        ("Things", "1 object", ["#...", "...."]),
        ("Every “blocker”", "1 object", ["#...", "...."]),
    ]
    use(editor, "answer", ticked=[0, 3])
    assert (editor.level.rows, choices(editor)) == (("#...", "####"), [])
    editor.undo()
    assert editor.level == SMALL


def test_the_question_ends_when_it_is_closed_or_another_file_is_opened(editor):
    for end in lambda: use(editor, "answer", ticked=[]), lambda: upload(editor, "bad.txt", b"?!"):
        upload_map(editor, *UNCLEAR)
        end()
        use(editor, "answer", ticked=[0])  # a late click
        assert (editor.level, choices(editor)) == (SMALL, [])


def test_the_question_stays_after_a_choice_that_cannot_be_read(editor):
    upload_map(editor, UNCLEAR[0], objects("Collisions", {"width": 9, "height": 9, "ellipse": True}))
    for _ in range(2):
        assert "not an upright rectangle" in status(editor)
        use(editor, "answer", ticked=[1])
    use(editor, "answer", ticked=[0])
    assert editor.level.rows == ("....", "####")


def test_what_was_left_out_is_said_and_a_doubtful_wall_can_be_added(editor):
    things = objects("Obstacles", BLOCKER | {"name": "wall"}, BLOCKER | {"x": 16}, BLOCKER | {"name": "coin"})
    upload_map(editor, things)
    assert editor.level.rows == ("#...", "....")
    assert "the coin at (0, 0) is in a wall" in status(editor) and "'blocker'" in status(editor)
    use(editor, "answer", ticked=[0, 1])
    assert (editor.level.rows, choices(editor)) == (("##..", "...."), [])


def test_a_large_map_has_small_pictures_that_keep_thin_walls(editor):
    upload_map(editor, tiles("a", ".#" + "." * 958, height=1), tiles("b", "." * 960), width=960, height=1)
    assert choices(editor) == [("a", "1 tile", ["#" + "." * 95]), ("b", "empty", ["." * 96])]


def test_a_file_too_large_to_send_gets_another_way(editor):
    use(editor, "open", file="huge.map")
    assert editor.level == SMALL
    assert "load_level('huge.map')" in status(editor)


def test_a_late_click_on_replace_spares_a_file_that_was_not_asked_about(editor, tmp_path):
    (tmp_path / "my_level.txt").write_text("P.G")
    use(editor, "replace")
    assert (tmp_path / "my_level.txt").read_text() == "P.G"


@pytest.mark.parametrize(
    "text", [".", "~..\n.#.", "type octile\nheight 2\nwidth 2\nmap\n.@\n@.", "--o-\nXXXX"]
)
def test_any_level_works_in_any_search_figure(text, monkeypatch):
    monkeypatch.setenv("LESSONS_STRICT", "1")
    for figure in (
        astar.flood,
        heuristics.race,
        jump_points.jumps,
        jump_points.big_map,
        playground.search_sandbox,
    ):
        assert figure(parse_level(text)).caption
