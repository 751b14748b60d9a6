"""Copy scene: the line that it gives brings the scene back."""

import math
from functools import partial

import numpy as np
import pytest
from jupyter_client.manager import start_new_kernel

from lessons_lib import Choice, Level, Paint, Pin, Point, Slider, Steps, Toggle, explore
from lessons_lib.collision import Box, Vec
from tests.explorer.figures import ROOM, ball, from_browser


def brought_back(controls, values):
    found, fresh = (explore(lambda pen, **values: None, controls) for _ in range(2))
    found.values = values
    line = found.scene_line("fresh")
    assert "\n" not in line
    exec(line, {"fresh": fresh})
    return fresh.values


def test_every_kind_of_control_comes_back_exactly():
    scene = {
        "n": (Slider("N", 1, 0, 9), np.int64(4)),
        "angle": (Slider("Angle", 0, 0, math.pi, math.pi / 8), math.pi),
        "on": (Toggle("On"), np.True_),
        "at": (Point("At", (0, 0)), (np.float64(1 / 3), -2e-9)),
        "cell": (Pin("Cell", (0, 0)), (np.int64(3), 1)),
        "level": (Paint(ROOM), ROOM.painted({(5, 3): "~", (0, 0): "P"})),
        "step": (Steps(), 2),
        "it's last": (Steps(default=3), None),
    }
    controls, values = ({name: both[side] for name, both in scene.items()} for side in (0, 1))
    assert brought_back(controls, values) == values


@pytest.mark.parametrize(
    "options",
    [
        ["up", 'it\'s "so"\n', "", 1, "1", None, "None", (1, 2), [1, 2], {"a": 1}],
        [min, math.hypot, lambda: 1, lambda: 2, partial(min, 1), object(), object()],
        [np.float64(0.5), np.int64(2), np.str_("a"), math.inf, math.nan],
        [np.zeros(2), np.ones(2), np.ones(2000), np.ones(2001)],
        [Vec(1, 2), Box(0, 0, 1, 1), ROOM, ROOM.painted({(0, 0): "#"})],
        [min, "min"],
    ],
    ids=["literals", "functions", "numbers", "arrays", "the course's", "a function and its name"],
)
def test_any_option_of_a_choice_comes_back(options):
    for before, option in zip([options[-1], *options], options, strict=False):
        assert brought_back({"it": Choice("It", options, before)}, {"it": option})["it"] is option


@pytest.mark.parametrize("shape", [(1, 1), (40, 100), (1, 4001), (512, 512), (1024, 1500)])
def test_a_painted_map_of_any_size_comes_back(shape):
    tiles = np.random.default_rng(0).choice(list("#~.$"), shape, p=[0.1, 0.02, 0.87, 0.01])
    level = Level(tuple(map("".join, tiles.tolist())))
    assert brought_back({"level": Paint(ROOM)}, {"level": level}) == {"level": level}


SETUP = """
from lessons_lib import Case, Exercise, Slider, check, explore
from lessons_lib.explorer.notebook.naming import copied_scene

made = []

def make(function=abs):
    made.append(explore(lambda pen, n: pen.caption(f"n is {function(n)}"), {"n": Slider("N", 1, 0, 9)}))
    return made[-1]

SIZE = Exercise("size", abs, [Case("three", (3,))], reward=make)
"""


@pytest.fixture(scope="module")
def run():
    """Run a cell in a real kernel, and get the text of its outputs."""
    manager, client = start_new_kernel(startup_timeout=120)

    def run(code):
        sent = []
        reply = client.execute_interactive(code, output_hook=sent.append, timeout=120)["content"]
        assert reply["status"] == "ok", reply
        printed = "".join(it["content"].get("text", "") for it in sent)  # the kernel cuts it by the clock
        shown = (it["content"].get("data", {}).get("text/plain") for it in sent)
        return [text.strip() for text in (printed, *shown) if text]

    try:
        run(SETUP)
        yield run
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


@pytest.mark.parametrize(
    ("cell", "begins", "shows_a_figure"),
    [
        ("mine = make()\nmine", "mine.values", False),
        ("%config\nmake(\n    abs,  # a comment\n)", "figure = make(abs);", True),
        ("check(lambda n: n, SIZE)", "check(lambda n: n, SIZE).figure.values", True),
        ("result = check(lambda n: n, SIZE)", "result.figure.values", False),
    ],
    ids=["named", "unnamed", "earned", "earned and named"],
)
def test_the_line_runs_as_it_is_in_a_new_cell(run, cell, begins, shows_a_figure):
    run(cell)
    (line,) = run("made[-1].values['n'] = 7; print(copied_scene(made[-1])['line']); made[-1].reset()")
    assert line.startswith(begins)
    assert bool(run(line)) == shows_a_figure
    assert run("print(made[-1].view.channel.shown['caption'])") == ["n is 7"]


def test_a_figure_that_cannot_be_reached_asks_for_a_name(run):
    assert "the name `figure`" in run("print(copied_scene(make())['note'])")[0]


def test_the_button_gets_the_line_and_a_note():
    explorer = ball()
    ((reply,),) = from_browser(explorer, {"do": "nudge", "name": "center", "by": [1, 0]}, {"do": "copy"})
    assert reply["line"] == "figure.values = {'center': (22.0, 20.0), 'radius': 5}"
    assert "Paste" in reply["note"]
