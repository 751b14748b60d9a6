import datetime

import pytest

from lessons_lib.figures import astar, heuristics, jump_points, playground
from lessons_lib.figures.editor import level_editor
from lessons_lib.levels import load_level, parse_level

SMALL = parse_level("P.#\n~$G")


@pytest.fixture
def editor(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LESSONS_STRICT", "1")
    editor = level_editor(SMALL)
    yield editor
    editor.close()


def upload(editor, name, content):
    when = datetime.datetime(2020, 1, 1)
    file = {
        "name": name,
        "type": "",
        "size": len(content),
        "content": memoryview(content),
        "last_modified": when,
    }
    editor.files.upload.value = (file,)


def test_what_is_saved_loads_back_the_same(editor):
    editor.values = {"level": SMALL.painted({(1, 0): "E"})}
    editor.files.save.click()
    assert load_level("my_level.txt") == editor.level != SMALL


def test_a_file_is_replaced_only_after_asking(editor, tmp_path):
    (tmp_path / "my_level.txt").write_text("precious")
    assert editor.files.replace.layout.display == "none"
    editor.files.save.click()
    assert (tmp_path / "my_level.txt").read_text() == "precious"
    assert editor.files.replace.layout.display is None
    editor.files.replace.click()
    assert load_level("my_level.txt") == SMALL


def test_changing_the_name_takes_the_question_back(editor, tmp_path):
    (tmp_path / "my_level.txt").write_text("precious")
    editor.files.save.click()
    editor.files.name.value = "another.txt"
    assert editor.files.replace.layout.display == "none"


@pytest.mark.parametrize(("name", "said"), [(" ", "Type a name"), ("no/such/folder.txt", "not saved")])
def test_a_bad_name_is_explained(editor, name, said):
    editor.files.name.value = name
    editor.files.save.click()
    assert said in editor.files.status.value


def test_an_upload_replaces_the_level_and_can_be_undone(editor):
    upload(editor, "sheet.csv", "p,,#\r\n,,g\r\n".encode("utf-16"))
    assert editor.level == parse_level("P.#\n..G")
    editor.undo()
    assert editor.level == SMALL
    editor.undo()
    assert editor.level == SMALL


def test_a_bad_upload_loses_nothing_and_its_name_stays_text(editor):
    upload(editor, "<b>x</b>.txt", b"...\n..\n...")
    assert editor.level == SMALL
    assert "&lt;b&gt;x&lt;/b&gt;.txt, line 2" in editor.files.status.value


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
