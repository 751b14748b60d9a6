"""A scene as a word."""

import base64
import zlib

import pytest

from lessons_lib import Choice, Level, Paint, Pin, Point, Slider, Steps, Toggle, explore
from lessons_lib.explorer.page.links import MOST_BYTES
from lessons_lib.explorer.page.views import PageView
from lessons_lib.figures.behaviour_trees import guarded
from lessons_lib.figures.editor import level_editor
from tests.notebooks.lesson import lesson_named


def word(text):
    return base64.urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=")


def link_to(explorer):
    return PageView(explorer, {"width": 800}).act("", [{"do": "copy"}])["links"][0]


def follow(explorer, link):
    return PageView(explorer, {"width": 800}).act("", [{"do": "link", "word": link}])


def figure():
    controls = {
        "size": Slider("Size", 0.5, 0, 1, 0.1),
        "rule": Choice("Rule", [min, max]),
        "lit": Toggle("Lit"),
        "at": Point("At", (0, 0)),
        "pin": Pin("Pin", (0, 0)),
        "level": Paint(Level(["..", ".."])),
        "step": Steps(),
    }
    return explore(lambda pen, level, **_: pen.view_level(level), controls)


def test_every_kind_of_value_comes_back_and_the_rest_is_reset():
    mine, theirs = figure(), figure()
    mine.values = {
        "size": 0.3,
        "rule": max,
        "at": (1, 2),
        "pin": (1, 1),
        "level": Level(["#.", ".."]),
        "step": 2,
    }
    theirs.values = {"lit": True}
    follow(theirs, link_to(mine))
    assert theirs.values == mine.values


def test_a_lessons_presets_come_back():
    for explorer in lesson_named("playground").figures:
        for preset in explorer.presets.values():
            explorer.values = preset
            packed = link_to(explorer)
            explorer.reset()
            follow(explorer, packed)
            assert explorer.shows(preset)
        explorer.reset()


def test_a_link_to_the_closing_game_carries_its_level():
    mine = Level(["P.$.G", "#####"])
    follow(theirs := guarded(), link_to(guarded(level=mine)))
    assert theirs.values["played"] == mine and "Coins: 0 of 1" in theirs.caption


def test_a_link_leaves_the_editors_file_alone_and_can_be_undone(tmp_path, monkeypatch):
    link = link_to(level_editor(theirs := Level(["P.G"])))
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("LESSONS_KEEP_NOTHING")
    (editor := level_editor()).open(mine := Level(["G#P"]))
    follow(editor, link)
    assert (editor.level, level_editor().level) == (theirs, mine)
    editor.undo()
    assert editor.level == mine


BAD_SCENES = [
    *("[]", "null", "{", "[" * 100_000, '{"other": 1}', "{" + " " * MOST_BYTES + "}"),
    *('{"lit": true, "size": 9}', '{"size": NaN}', '{"size": "1"}', '{"size": 1' + "0" * 400 + "}"),
    *('{"rule": "print"}', '{"at": [1]}', '{"at": [1e999, 0]}', '{"at": [1' + "0" * 400 + ", 0]}"),
    *('{"level": 5}', '{"level": []}', '{"level": [5]}', '{"level": ["<b>"]}', '{"step": {}}'),
]


@pytest.mark.parametrize(
    "bad", ["", "A", "é", word("{}")[:-3], *map(word, BAD_SCENES)], ids=lambda it: it[:30]
)
def test_a_bad_word_changes_nothing(bad):
    explorer = figure()
    explorer.values = {"size": 0.1}
    assert follow(explorer, bad) == {"refused": True}
    assert explorer.values == explorer.defaults | {"size": 0.1}
