"""The game loop, with no browser."""

import numpy as np
import pytest

from lessons_lib.explorer import Choice, Slider
from lessons_lib.explorer.notebook import bundle
from lessons_lib.explorer.notebook.dashboard import dashboard_of
from lessons_lib.explorer.playing import LONGEST_GAP, Pad, play
from tests.explorer import figures


def draw(pen, pads, **values):
    pen.view((0, 0, 200, 100))
    pen.caption(f"{len(pads)} steps")


def recorder(tick=lambda pads, pad, **values: (*pads, pad), **options):
    """A game whose state is every pad that it was given."""
    controls = {"speed": Slider("Speed", 1, 1, 9), "rate": Choice("Rate", [60, 30])}
    return play(lambda **values: (), tick, draw, controls, presets={"Fast": {"speed": 9}}, **options)


def from_browser(game, *periods, restart=False):
    """Says whether the game goes on."""
    periods = [{"seconds": 0, "keys": [], "pointer": None} | period for period in periods]
    figures.from_browser(game, {"do": "row", "restart": restart, "periods": periods})
    return not dashboard_of(game).channel.shown["row"]["stopped"]


def test_it_waits_to_be_started_and_shows_a_still_picture():
    game = recorder()
    assert {"image/png", "application/vnd.jupyter.widget-view+json"} < set(bundle(game)[0])
    assert game.state == ()


@pytest.mark.parametrize("frames", [[1], [0.5, 0.013, 0.487], [1 / 144] * 144])
def test_a_second_is_sixty_steps_however_it_is_cut_into_frames(frames):
    game = recorder()
    for seconds in frames:
        game.advance(seconds)
    assert game.caption == "60 steps"


def test_a_control_may_hold_the_rate():
    game = recorder(rate="rate")
    game.values["rate"] = 30
    assert len(game.advance(1)) == 30


def test_a_stall_is_not_caught_up():
    from_browser(game := recorder(), {"seconds": 30}, {"seconds": 30})
    assert game.steps == 60 * LONGEST_GAP


def test_a_heavy_game_catches_up_less_and_still_sees_a_late_tap():
    game = recorder(catch_up=0.1)
    from_browser(game, {"seconds": 0.5}, {"seconds": 0.1, "keys": ["space"]}, {"seconds": 0.1})
    assert game.steps == 6
    from_browser(game, {"seconds": 1 / 60})
    assert game.state[6:] == (Pad(space=True),)


def test_a_tap_between_two_steps_lasts_for_one():
    from_browser(game := recorder(), {"seconds": 0.001, "keys": ["space"]}, {"seconds": 0.05})
    assert game.state == (Pad(space=True), Pad(), Pad())


@pytest.mark.parametrize("width", [800, 390])
def test_the_pointer_arrives_in_world_coordinates(width):
    game = recorder()
    game.act([{"do": "resize", "width": width}])
    x, y = game.frame.panel.to_pixels((150, 20))
    from_browser(game, {"seconds": 1 / 60, "pointer": [x, y]})
    assert tuple(game.state[0].pointer) == pytest.approx((150, 20))


def test_what_restarts_a_game_and_what_does_not():
    game = recorder(restart_on=["rate"])
    game.advance(0.5)
    game.values["speed"] = 5
    assert len(game.state) == 30
    for restart in (
        lambda: game.values.update(rate=30),
        lambda: game.show_preset("Fast"),
        lambda: from_browser(game, restart=True),
        game.restart,
        game.reset,
    ):
        assert game.advance(0.5)
        restart()
        assert game.state == ()


def test_a_game_that_is_over_takes_no_more_steps():
    game = recorder(over=lambda pads: len(pads) == 5)
    assert from_browser(game, {"seconds": 0.05})
    assert not from_browser(game, {"seconds": 1})
    assert (game.steps, dashboard_of(game).channel.shown["row"]["over"]) == (5, True)
    assert from_browser(game, {"seconds": 0.05}, restart=True)
    assert (game.steps, dashboard_of(game).channel.shown["row"]["over"]) == (3, False)


def endless(pads, pad, **values):
    while True:
        pass


@pytest.mark.parametrize(
    ("tick", "words"), [(lambda pads, pad, **values: 1 / 0, "ZeroDivisionError"), (endless, "still running")]
)
def test_a_failing_step_stops_the_game_and_shows_in_place(tick, words, monkeypatch):
    monkeypatch.delenv("LESSONS_STRICT", raising=False)
    game = recorder(tick, seconds=0.3)
    assert not from_browser(game, {"seconds": 0.1})
    assert words in dashboard_of(game).channel.shown["error"]
    game.restart()
    assert game.caption == "0 steps"


def test_closing_closes_the_channel():
    game = recorder()
    channel = dashboard_of(game).channel
    game.close()
    assert channel.comm is None


def test_resizing_and_saving_neither_restart_a_game_nor_move_it_on():
    game = recorder()
    game.advance(0.5)
    figures.from_browser(game, {"do": "resize", "width": 300}, {"do": "save", "kind": "png"})
    assert game.caption == "30 steps"


def test_a_choice_of_arrays_can_restart_a_game():
    controls = {"wind": Choice("Wind", [np.zeros(2), np.ones(2)])}
    game = play(lambda wind: (), lambda pads, pad, wind: (*pads, pad), draw, controls, restart_on=["wind"])
    game.advance(0.5)
    assert game.caption == "30 steps"
    game.values["wind"] = np.ones(2)
    assert game.caption == "0 steps"


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: recorder(rate=0), "rate"),
        (lambda: recorder(rate="hertz"), "hertz"),
        (lambda: recorder(restart_on=["level"]), "level"),
        (lambda: recorder(buttons={"fire": "Fire"}), "fire"),
        (lambda: recorder(tick=3), "tick"),
        (lambda: recorder().advance(-1), "seconds"),
        (lambda: recorder().advance(1, ["jump"]), "jump"),
    ],
)
def test_bad_input_is_named(mistake, words):
    with pytest.raises(ValueError, match=words):
        mistake()
