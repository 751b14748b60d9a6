"""Long work is put off while the reader waits, and at no other time."""

import pytest

from lessons_lib.explorer import Slider, Steps, explore, host, put_off, slow
from lessons_lib.explorer.page import Page
from lessons_lib.explorer.page.views import PageView
from lessons_lib.explorer.playing import play

FINISH = {"do": "finish"}


def squares(worked, widths):
    @slow
    def square(size):
        worked.append(size)
        return size**2

    def draw(pen, size, step):
        widths.append(pen.sheet.width)
        pen.ball((0, 0), size)
        if (area := square(size)) is not None:
            pen.caption(f"Area {area}, step {pen.step(step, area)}.")

    return explore(draw, {"size": Slider("Size", 2, 1, 9), "step": Steps()})


def move(name, value):
    return {"do": "set", "name": name, "value": value}


def after(view, *actions):
    view.act("request", list(actions))
    return view.packed()


@pytest.fixture
def on_a_page(monkeypatch):
    plain = host.Host()
    plain.draws = Page.draws
    monkeypatch.setattr(host, "_find_host", lambda: plain)
    return lambda figure: PageView(figure, {"width": 700})


def test_a_pages_first_frame_is_cheap_and_drawn_once(on_a_page):
    view = on_a_page(squares(worked := [], widths := []))
    assert view.packed()["unfinished"] and (worked, widths) == ([], [700])
    whole = after(view, FINISH)
    assert (whole["unfinished"], whole["caption"], worked) == (False, "Area 4, step 4.", [2])


def test_only_the_value_at_the_pause_is_worked_out_and_a_known_one_is_not_put_off(on_a_page):
    after(view := on_a_page(squares(worked := [], [])), FINISH)
    for size in 3, 4, 5:
        shown = after(view, move("size", size))
        assert (shown["unfinished"], shown["caption"], shown["inputs"][1]["last"]) == (True, "", 4)
    assert after(view, FINISH, move("size", 6))["unfinished"]
    assert after(view, FINISH)["caption"] == "Area 36, step 36."
    assert not after(view, move("size", 2))["unfinished"] and worked == [2, 6]


def test_a_step_finishes_the_frame(on_a_page):
    assert after(on_a_page(squares([], [])), move("step", 1))["caption"] == "Area 4, step 1."


def test_code_always_gets_a_whole_frame(on_a_page):
    view = on_a_page(figure := squares([], []))
    assert after(view, move("size", 3))["unfinished"]
    assert figure.caption == "Area 9, step 9."
    figure.values = {"size": 4}
    assert not figure.packed()["unfinished"] and not put_off()


def test_a_game_has_its_whole_start_before_it_takes_a_step(on_a_page):
    game = play(lambda: 0 if put_off() else 100, lambda x, pad: x + 1, lambda pen, x: pen.caption(x))
    assert (view := on_a_page(game)).packed()["unfinished"]
    shown = after(view, {"do": "row", "periods": [{"seconds": 0.05, "keys": [], "pointer": None}]})
    assert (shown["unfinished"], shown["caption"]) == (False, "103")


def test_the_result_that_was_used_longest_ago_is_forgotten():
    remembered = slow((worked := []).append, keep=2)
    for letter in "abacab":
        remembered(letter)
    assert worked == list("abcb")
