"""`watch` records a run without changing it, and draws its values by what they are."""

import sys

import pytest

from lessons_lib import Box, Level, Slider, explore, watch
from lessons_lib.collision import Vec
from lessons_lib.exercises.learner import expecting
from lessons_lib.exercises.sources import define
from lessons_lib.explorer.watching import view
from lessons_lib.explorer.watching.shapes import on_a_grid

MAP = Level(("P..", ".#.", "..G"))
GROW = """
def half(size):
    return size / 2

def f(mover, brick):
    grown = brick.grown(
        half(mover.width),
    )
    if grown.left > 0:
        return None
    return [side for side in grown]
"""


def learners(source):
    define(source, f"<cell {abs(hash(source))}>", names := {"Vec": Vec})
    return names["f"]


def lines(figure):
    return {
        it["text"].strip(): it for part in figure.packed()["listing"]["functions"] for it in part["lines"]
    }


def test_it_follows_helpers_steps_over_the_library_and_keeps_a_statement_whole():
    figure = watch(learners(GROW), Box(0, 0, 4, 4), Box(1, 0, 9, 9))
    assert [step.line for step in figure.trace] == [
        "def f(mover, brick):",
        "def half(size):",
        "return size / 2",
        "grown = brick.grown(",
        "if grown.left > 0:",
        "return [side for side in grown]",
    ]
    assert figure.trace[-1].values == {
        "mover": Box(0, 0, 4, 4),
        "brick": Box(1, 0, 9, 9),
        "grown": Box(-1, -2, 11, 11),
    }
    shown = lines(figure)
    assert (shown["if grown.left > 0:"]["note"], shown["return None"]["state"]) == ("False", "not run")
    assert shown[")"]["note"] == "grown = Box(-1, -2, 11, 11)"


def test_a_box_appears_when_its_line_has_run_and_is_lit_by_pointing():
    figure = watch(learners(GROW), Box(0, 0, 4, 4), Box(1, 0, 9, 9))
    for step, is_drawn in (2, False), (3, True):
        figure.values = {"step": step}
        assert ("grown" in figure.packed()["listing"]["drawn"]) == is_drawn

    def widest():
        return max(mark.style.width for mark in figure.frame.sheet.marks if hasattr(mark, "style"))

    before = widest()
    figure.act([{"do": "inspect", "name": "point", "at": "grown"}])
    assert widest() > before


def test_values_are_copies_and_the_callers_arguments_are_left_alone():
    source = """
class Node:
    def __repr__(self): raise SystemExit
def f(items):
    node, table = Node(), {"row": [0]}
    nodes = [(0, node)]
    for turn in range(2):
        items.append(turn); table["row"].append(turn); node.g = turn
"""
    figure = watch(learners(source), items := [])
    changes = [step.values for step in figure.trace if step.line.startswith("items")]
    assert [(it["items"], it["table"]["row"], it["nodes"][0][1].g) for it in changes] == [
        ([0], [0, 0], 0),
        ([0, 1], [0, 0, 1], 1),
    ]
    assert items == [] and "Node(g=1)" in str(figure.packed()["listing"])


def test_an_error_ends_the_run_on_its_line_with_its_values():
    figure = watch(learners("def f(x):\n    y = x - 1\n    z = 1 / y\n    return z"), 1)
    assert (figure.trace[-1].line, figure.trace[-1].values) == ("z = 1 / y", {"x": 1, "y": 0})
    assert figure.caption.startswith("Line 3 of f. ZeroDivisionError")


@pytest.mark.parametrize(
    "loop",
    [
        "while x: x += 1",
        "while True:\n        try:\n            x += 1\n        except BaseException:\n            pass",
        "items = []\n    while True:\n        items.append([x] * 50)\n        items = items[-900:]",
    ],
)
def test_an_endless_loop_gives_its_first_steps(loop, monkeypatch):
    monkeypatch.setattr(view, "SECONDS", 0.5)
    before = sys.gettrace()
    figure = watch(learners(f"def f(x):\n    {loop}"), 1)
    assert 500 < len(figure.trace) <= 8000 and "Can each of its loops end?" in figure.caption
    assert sys.gettrace() is before


def test_a_generator_is_run_to_its_end():
    figure = watch(learners("def f(n):\n    for x in range(n):\n        yield x * x"), 3)
    assert figure.run.answer == [0, 1, 4] and lines(figure)["yield x * x"]["note"] == "→ 4"


def test_stepping_by_turns_keeps_the_place():
    source = "def f(n):\n    for x in range(n):\n        for y in range(n):\n            z = x, y"
    figure = watch(learners(source), 5)
    figure.values = {"step": 25}
    figure.values = {"by": view.BY_TURN}
    assert (figure.frame.last_step, figure.caption) == (6, "Line 2 of f: after this turn, x = 2, z = (1, 4).")


class Node:
    def __init__(self, cell):
        self.g, self.place = 0.5, cell


@pytest.mark.parametrize(
    ("value", "kind"),
    [
        ({(0, 1), (2, 0)}, "cells"),
        ([(3, 1, (0, 1)), (4, 0, (2, 0))], "cells"),
        ([(3, Node((0, 1))), (4, Node((2, 0)))], "cells"),
        ([[(0, 0), (0, 1)], [(1, 0), (2, 0)]], "cells"),
        (Node([(0, 1), (2, 0)]), "cells"),
        ([[False, False, True], [True, False, False], [False] * 3], "cells"),
        ({(0, 1): 1, (2, 0): 2.5}, "numbers"),
        ({(0, 0): None, (0, 1): (0, 0), (2, 0): (1, 0)}, "links"),
    ],
)
def test_a_search_is_drawn_however_it_keeps_its_cells(value, kind):
    shape = on_a_grid(value, (3, 3))
    assert shape.kind == kind
    assert {it if kind == "cells" else it[0] for it in shape.items} == {(0, 1), (2, 0)}


def test_a_map_is_the_scene_and_other_values_are_listed():
    figure = watch(
        learners("def f(level, start):\n    seen, count = {start}, 7\n    return seen"), MAP, (0, 0)
    )
    listing = figure.packed()["listing"]
    assert (listing["drawn"], listing["rest"], figure.frame.panel.is_grid) == (
        ["start", "seen"],
        "count = 7",
        True,
    )


def test_a_figure_shows_its_functions_values_only_when_asked():
    f = expecting(learners("def f(x):\n    if x > 5:\n        return 1\n    return 0"), "a number", 0)
    figure = explore(lambda pen, x: pen.caption([f(x), f(0)]), {"x": Slider("x", 1, 0, 9)})
    assert lines(figure) == {}
    figure.act([{"do": "inspect", "name": "values"}])
    for x, taken, skipped in (1, "return 0", "return 1"), (9, "return 1", "return 0"):
        figure.values = {"x": x}
        assert (lines(figure)[taken]["state"], lines(figure)[skipped]["state"]) == ("taken", "not run")
    assert explore(lambda pen: pen.caption("Hello")).packed()["listing"] is None


@pytest.mark.parametrize(
    ("line", "words"),
    [("breakpoint()", "call `watch("), ("return Vec(1, 2).left", "A Vec has: length, x, y")],
)
def test_advice(line, words):
    figure = explore(lambda pen: learners(f"def f():\n    {line}")())
    assert words in figure.frame.error


def test_it_needs_a_function():
    with pytest.raises(ValueError, match="watch needs the function itself, not 0.4"):
        watch(0.4)


def test_a_level_in_pixels_shows_its_coins():
    def marks(row):
        figure = watch(
            learners("def f(level, box):\n    return box"), Level((row, "###")), Box(20, 4, 40, 30)
        )
        return len(figure.frame.sheet.marks)

    assert marks("P$.") > marks("P..")
