"""Controls, values, presets and the widgets that follow them."""

import copy
import json
import math
from fractions import Fraction
from functools import partial

import ipywidgets
import numpy as np
import pytest

from lessons_lib import Choice, Paint, Pin, Point, Slider, Steps, Toggle, explore
from lessons_lib.explorer.notebook import bundle
from lessons_lib.explorer.notebook.dashboard import dashboard_of
from tests.explorer.figures import ROOM, ball


def say(pen, **values):
    pen.caption(repr(values))


def widget(explorer, name):
    return dashboard_of(explorer).inputs[name].widget


def test_values_read_and_set_every_kind_of_control():
    controls = {
        "n": Slider("N", 1, 0, 9),
        "way": Choice("Way", ["up", "down"]),
        "on": Toggle("On"),
        "at": Point("At", (0, 0)),
        "cell": Pin("Cell", (0, 0)),
        "level": Paint(ROOM),
        "step": Steps(),
    }
    explorer = explore(say, controls)
    bundle(explorer)
    moved = {"n": 4, "way": "down", "on": True, "at": (1.5, 2), "cell": (3, 1), "step": 2}
    explorer.values = moved | {"level": ROOM.painted({(5, 3): "#"})}
    assert explorer.values == moved | {"level": ROOM.painted({(5, 3): "#"})}
    assert [widget(explorer, name).value for name in ("n", "way", "on")] == [4, "down", True]
    explorer.values["n"] = 7
    assert "'n': 7" in dashboard_of(explorer).channel.shown["caption"]


def test_a_slider_has_its_label_and_unit_and_moves_the_figure():
    explorer = ball()
    assert isinstance(slider := widget(explorer, "radius"), ipywidgets.IntSlider)
    assert slider.description == "Radius (px)"
    slider.set_state({"value": 9})
    assert explorer.caption == "radius 9 at 20, 20"


def test_a_browsers_rounding_error_is_dropped():
    explorer = explore(say, {"t": Slider("t", 0, 0, 1, 0.1)})
    widget(explorer, "t").set_state({"value": 0.1 + 0.2})
    assert explorer.values == {"t": 0.3}


def test_a_preset_starts_from_the_defaults_and_reset_returns_to_them():
    explorer = ball(presets={"Big": {"radius": 20}})
    explorer.values = {"center": (50, 10)}
    dashboard_of(explorer).buttons["Big"].click()
    assert explorer.values == {"center": (20, 20), "radius": 20}
    assert dashboard_of(explorer).buttons["Big"].button_style == "primary"
    dashboard_of(explorer).reset.click()
    assert explorer.values == {"center": (20, 20), "radius": 5}
    assert dashboard_of(explorer).buttons["Big"].button_style == ""


def test_a_scene_found_by_hand_can_be_kept_as_a_preset():
    found = ball()
    found.values = {"center": (8, 6), "radius": 1}
    kept = ball(presets={"Mine": copy.deepcopy(found.values)})
    found.reset()
    kept.show_preset("Mine")
    assert kept.caption == "radius 1 at 8, 6"


def test_two_explorers_with_the_same_controls_share_nothing():
    controls = {"n": Slider("N", 1, 0, 9), "level": Paint(ROOM)}
    one, other = explore(say, controls), explore(say, controls)
    untouched = dashboard_of(other).channel.shown
    widget(one, "n").value = 5
    one.values["level"] = ROOM.painted({(0, 0): "#"})
    assert other.values == {"n": 1, "level": ROOM}
    assert dashboard_of(other).channel.shown == untouched


@pytest.fixture
def process():
    def draw(pen, step, length):
        pen.caption(f"{pen.step(step, length)} of {length}")

    return explore(draw, {"step": Steps(), "length": Slider("Length", 10, 0, 1000)})


def test_steps_begin_at_the_end_and_stop_at_both_ends(process):
    slider, back, forward, _ = widget(process, "step").children
    captions = [process.caption]
    for move in forward.click, back.click, lambda: slider.set_state({"value": 0}), back.click, forward.click:
        move()
        captions.append(process.caption)
    assert captions == [f"{step} of 10" for step in (10, 10, 9, 0, 0, 1)]


def test_the_last_step_follows_a_process_that_changes_length(process):
    slider = widget(process, "step").children[0]
    for length in 30, 0, 4:
        process.values["length"] = length
        assert (slider.value, slider.max, process.caption) == (length, length, f"{length} of {length}")


def test_play_moves_the_slider_and_skips_steps_of_a_long_process(process):
    slider, _, _, play = widget(process, "step").children
    play.set_state({"value": 3})
    assert (slider.value, process.caption, play.step) == (3, "3 of 10", 1)
    process.values["length"] = 1000
    assert 1000 / play.step * play.interval <= 20_000


@pytest.mark.parametrize(
    ("mistake", "said"),
    [
        (lambda: Slider("Speed", 1, 5, 5), "Speed"),
        (lambda: Slider("Speed", 1, 0, 5, 0), "step"),
        (lambda: Slider("Speed", 1, 0, math.inf), "inf"),
        (lambda: Choice("Way", []), "Way"),
        (lambda: Point("Ball", (0, 0), snap=-1), "-1"),
        (lambda: Point("Ball", (0, 0), within=(0, 10)), "within"),
        (lambda: Paint(ROOM, "?"), "'\\?'"),
        (lambda: Steps(per_second=0), "per_second"),
        (lambda: explore(None), "draw must be"),
        (lambda: explore(say, {"n": 3}), "n must be a control"),
        (lambda: explore(say, [Toggle("On")]), "controls must be a dict"),
        (lambda: explore(say, {"n": Slider("N", 12, 0, 9)}), "12"),
        (lambda: explore(say, {"level": Paint("..#")}), "parse_level"),
        (lambda: ball(height=-3), "-3"),
        (lambda: ball(presets={"Odd": {"size": 1}}), "size"),
        (lambda: ball(presets={"Odd": 5}), "dict"),
        (lambda: ball().show_preset("Odd"), "Odd"),
    ],
)
def test_a_mistake_in_making_an_explorer_is_named(mistake, said):
    with pytest.raises(ValueError, match=said):
        mistake()


@pytest.mark.parametrize("bad", [math.nan, math.inf, -1, 2.5, "3", None])
def test_a_bad_value_is_named_and_changes_nothing(bad):
    explorer = ball()
    with pytest.raises(ValueError, match=f"radius .*{bad}"):
        explorer.values = {"center": (0, 0), "radius": bad}
    assert explorer.values == explorer.defaults


@pytest.mark.parametrize(
    ("low", "high", "step"),
    [
        (0, math.pi, math.pi / 8),
        (-math.pi, math.pi, math.tau / 7),
        (0, 1, 1 / 3),
        (0.1, 0.7, 0.1),
        (0, 1, 0.3),
    ],
)
def test_a_slider_takes_its_own_ends_exactly(low, high, step):
    explorer = explore(say, {"n": Slider("N", high, low, high, step)})
    assert explorer.values["n"] == widget(explorer, "n").value == high
    for end in low, high:
        widget(explorer, "n").set_state({"value": float(f"{end:.8g}")})
        assert explorer.values["n"] == end


@pytest.mark.parametrize(
    ("number", "kind"),
    [(np.int64, int), (np.uint8, int), (np.float32, float), (np.float64, float), (Fraction, float)],
)
def test_a_slider_of_any_kind_of_number_gives_plain_ones(number, kind):
    explorer = explore(say, {"n": Slider("N", *map(number, (2, 0, 9, 1)))})
    assert explorer.caption == repr({"n": kind(2)})
    widget(explorer, "n").set_state({"value": 7})
    assert explorer.caption == repr({"n": kind(7)})
    json.dumps(widget(explorer, "n").get_state())


def test_the_other_controls_take_numpy_values():
    controls = {
        "cell": Pin("Cell", np.array([1, 2])),
        "on": Toggle("On", np.True_),
        "step": Steps(default=np.int64(3), per_second=np.int64(4)),
        "n": Choice("N", np.arange(3), 2),
        "at": Point("At", np.array([1, 2]), snap=np.array([1, 2])),
    }
    explorer = explore(say, controls, height=np.int64(200))
    assert explorer.caption.startswith("{'cell': (1, 2), 'on': True, 'step': 3, ")
    assert (widget(explorer, "n").value, explorer.values["at"]) == ("2", (1, 2))


class Rule:
    def __call__(self):
        pass


@pytest.mark.parametrize(
    ("options", "names"),
    [
        ([say, math.hypot, np.sin, Rule, partial(max, 0)], ("say", "hypot", "sin", "Rule", "max")),
        ([lambda: 1, lambda: 2, Rule(), object()], ("function", "function (2)", "Rule", "object")),
        ([1, "1", None], ("1 (2)", "1", "None")),
        ([np.zeros(2), np.ones(2)], ("[0. 0.]", "[1. 1.]")),
        ([np.int64(1), (1, 2)], ("1", "(1, 2)")),
    ],
)
def test_a_choice_names_each_option_with_no_address_and_gives_the_option_itself(options, names):
    explorer = explore(say, {"it": Choice("It", options)}, presets={"Last": {"it": options[-1]}})
    assert widget(explorer, "it").options == names
    for index, option in enumerate(options):
        widget(explorer, "it").set_state({"index": index})
        assert explorer.values["it"] is option
    assert dashboard_of(explorer).buttons["Last"].button_style == "primary"
    with pytest.raises(ValueError, match="must be one of") as refusal:
        explorer.values["it"] = "another"
    assert "0x" not in str(refusal.value)
