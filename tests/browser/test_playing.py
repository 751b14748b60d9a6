"""The game loop in JupyterLab, with a game that only reports what it was given."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.explorers import Figure, middle
from tests.optional import slow

pytestmark = slow

GAME = """
from lessons_lib.explorer import Slider
from lessons_lib.explorer.playing import play
import time

def tick(state, pad, lag):
    steps, right, space, x = state
    return steps + 1, right + pad.right, space + pad.space, pad.pointer.x if pad.pointer else x

def draw(pen, state, lag):
    time.sleep(lag / 1000)
    pen.view((0, 0, 200, 100), x="", y="", x_ticks=False, y_ticks=False)
    pen.caption("steps {} right {} space {} x {:.0f}".format(*state))

game = play(lambda lag: (0, 0, 0, 0), tick, draw, {"lag": Slider("Lag", 0, 0, 200)}, buttons={"right": "Go"})
games = [*globals().get("games", []), game]
game
"""


def begin(lab):
    notebook = lab.scratch([GAME, "print('steps', *[game.steps for game in games])"])
    notebook.run_all()
    return notebook, Figure(notebook.cell(0))


def count(figure, name):
    return int(re.search(rf"{name} (-?\d+)", figure.caption.inner_text())[1])


def steps_in_kernel(notebook):
    notebook.page.wait_for_timeout(600)
    (cell := notebook.cell(1)).run()
    expect(cell.output).to_contain_text("steps")
    return [int(word) for word in cell.output.inner_text().partition("steps")[2].split()]


def test_keys_pointer_pause_and_restart(lab):
    notebook, figure = begin(lab)
    assert steps_in_kernel(notebook) == [0]
    figure.button("Start").click()
    lab.page.keyboard.press("Space")
    expect(figure.caption).to_contain_text(re.compile("space [1-9]"))
    lab.page.keyboard.down("ArrowRight")
    expect(figure.caption).to_contain_text(re.compile(r"right \d\d"))
    lab.page.keyboard.up("ArrowRight")
    lab.page.mouse.move(*middle(figure.canvas))
    expect(figure.caption).to_contain_text(re.compile("x 10[0-2]"))

    figure.drag(figure.slider, 20, 0)
    expect(figure.node.locator(".sas-stage")).to_be_focused()
    figure.button("Pause").click()
    figure.button("Restart").click()
    expect(figure.caption).to_have_text("steps 0 right 0 space 0 x 0")
    assert notebook.errors() == []


def test_it_keeps_to_the_clock_at_five_frames_a_second(lab):
    _, figure = begin(lab)
    figure.drag(figure.slider, 600, 0)
    figure.canvas.click()
    began = time.monotonic()
    lab.page.wait_for_timeout(3000)
    lab.page.keyboard.press("Escape")
    played = time.monotonic() - began
    lab.page.wait_for_timeout(1000)
    assert count(figure, "steps") == pytest.approx(60 * played, rel=0.5)  # one step a frame would give 15


def test_it_pauses_without_the_focus_and_stops_when_its_cell_runs_again(lab):
    notebook, figure = begin(lab)
    figure.button("Start").click()
    expect(figure.caption).not_to_contain_text("steps 0")
    notebook.cell(1).node.locator(".cm-content").click()
    expect(figure.button("Start")).to_be_visible()
    assert steps_in_kernel(notebook) == steps_in_kernel(notebook)

    figure.button("Start").click()
    notebook.cell(0).run()
    old, new = steps_in_kernel(notebook)
    assert steps_in_kernel(notebook) == [old, 0]


def test_a_finger_holds_a_button(new_lab):
    _, figure = begin(lab := new_lab(touch=True))
    x, y = middle(figure.button("Hold for go"))
    browser = lab.page.context.new_cdp_session(lab.page)
    browser.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
    expect(figure.caption).to_contain_text(re.compile(r"right \d\d"))
    browser.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    while count(figure, "steps") < count(figure, "right") + 30:
        expect(figure.button("Pause")).to_be_visible()
        assert count(figure, "right") < 1200


def test_on_a_phone_the_buttons_to_hold_have_a_line_of_their_own(lab):
    _, figure = begin(lab)
    lab.page.set_viewport_size({"width": 500, "height": 800})
    hold, restart = (figure.button(name).bounding_box() for name in ("Hold for go", "Restart"))
    assert restart["y"] + restart["height"] <= hold["y"]


def test_a_figure_that_was_squeezed_to_nothing_gets_its_height_back(lab):
    _, figure = begin(lab)
    squeezed, after = figure.node.locator(".sas-body").evaluate(
        """async body => {
            const heights = [];
            for (const width of ["0", ""]) {
                Object.assign(body.style, {width});
                body.querySelector(".sas-caption").style.height = width && "2000px";
                for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
                heights.push(body.offsetHeight);
            }
            return heights;
        }"""
    )
    assert after < 2000 <= squeezed
