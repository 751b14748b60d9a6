"""An error shows in the figure's place, and the next move recovers."""

import numpy as np
import pytest

from lessons_lib import Point, Slider, explore
from lessons_lib.explorer.notebook import bundle
from lessons_lib.explorer.notebook.dashboard import dashboard_of


@pytest.fixture(autouse=True)
def not_strict(monkeypatch):
    monkeypatch.delenv("LESSONS_STRICT", raising=False)


def fails_at_zero(fault, **options):
    def draw(pen, n, at):
        if n == 0:
            fault(pen)
        pen.dot(at)
        pen.caption("fine")

    return explore(draw, {"n": Slider("N", 1, 0, 9), "at": Point("At", (3, 4))}, **options)


def spin(pen):
    while True:
        pass


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        (lambda pen: 1 / 0, "1 / 0"),
        (spin, "stopped"),
        (lambda pen: pen.ball((0, 0), 1, "blob"), "no role 'blob'"),
        (lambda pen: pen.ball((0, 0), 1, colour="red"), "colour"),
        (lambda pen: pen.view((0, 0, 0, 5)), "finite width"),
        (lambda pen: pen.ball((0, 0), 1, color="blurple"), "blurple"),
        (lambda pen: pen.ball((0, 0), 1, color="blurple", key="ball"), "blurple"),
        (lambda pen: pen.image(np.zeros((2, 2)), (0, 0, 9, 9)), "(rows, columns, 4)"),
        (lambda pen: pen.ball((0, 0), 1, width="thick"), "TypeError"),
        # This fails only once the drawing function has returned.
        (lambda pen: pen.axes.text(0, 0, r"$\nonsense$"), "nonsense"),
    ],
)
def test_an_error_shows_with_its_values_and_the_next_move_recovers(fault, said):
    explorer = fails_at_zero(fault, seconds=0.3 if fault is spin else 30)
    slider, channel = dashboard_of(explorer).inputs["n"].widget, dashboard_of(explorer).channel
    slider.value = 0
    assert said in channel.shown["error"]
    assert "n = 0, at = " in channel.shown["error"]
    assert [handle["name"] for handle in channel.shown["handles"]] == ["at"]
    assert explorer.picture("png").startswith(b"\x89PNG")
    slider.value = 2
    assert (channel.shown["error"], channel.shown["caption"]) == ("", "fine")


@pytest.mark.parametrize(("fault", "error"), [(lambda pen: 1 / 0, ZeroDivisionError), (spin, TimeoutError)])
def test_strict_mode_raises_instead(monkeypatch, fault, error):
    monkeypatch.setenv("LESSONS_STRICT", "1")
    explorer = fails_at_zero(fault, seconds=0.3)
    with pytest.raises(error):
        explorer.values["n"] = 0
        bundle(explorer)


def test_printing_is_kept_with_the_frame_and_cut_short(capsys):
    frame = explore(lambda pen: print("hello " * 9999)).frame
    assert frame.printed.startswith("hello") and len(frame.printed) < 2000
    assert capsys.readouterr().out == ""


def test_the_readers_own_interrupt_gets_out():
    def draw(pen):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        explore(draw)
