"""A figure with long work follows its slider at once, says that it is working, and finishes at a pause."""

from playwright.sync_api import expect

from tests.browser.explorers import Figure
from tests.optional import slow

pytestmark = slow

SQUARES = """\
import time
from lessons_lib.explorer import Slider, explore, slow

worked = []


@slow
def square(size):
    worked.append(size)
    return size**2


def draw(pen, size):
    pen.ball((0, 0), size)
    pen.caption(f"Size {size}.")
    if size == 9:
        time.sleep(2)
    elif (area := square(size)) is not None:
        pen.caption(f"Area {area}.")


explore(draw, {"size": Slider("Size", 2, 1, 9)}, seconds=60)"""
# Each state that the figure passes through: its caption, its sign, whether it is busy, and its height.
RECORD = """node => {
    const part = (name) => node.querySelector(`.sas-${name}`);
    window.states = [];
    new MutationObserver(() => states.push([
        part("caption").textContent, part("working").textContent, part("window").ariaBusy, node.offsetHeight,
    ])).observe(node, {subtree: true, childList: true, attributes: true});
}"""


def follows_and_then_finishes(figure):
    sign = figure.node.locator(".sas-working")
    expect(figure.caption).to_have_text("Size 2. Area 4.")
    figure.node.evaluate(RECORD)
    figure.slider.press("ArrowRight")
    expect(figure.caption).to_have_text("Size 3. Area 9.")
    expect(sign).to_be_empty()
    figure.slider.press("End")  # which takes long, and puts nothing off
    expect(figure.caption).to_have_text("Size 9.")
    expect(sign).to_be_empty()
    states = figure.page.evaluate("states")
    seen = {tuple(state[:3]) for state in states}
    assert {("Size 3.", "Working…", "true"), ("Size 3. Area 9.", "Working…", "true")} <= seen
    assert states[-1][2] == "false" and len({state[3] for state in states}) == 1
    assert sign.get_attribute("role") == "status"


def test_a_move_is_answered_cheaply_and_a_long_wait_has_a_sign(lab):
    notebook = lab.scratch([SQUARES])
    notebook.run_all()
    follows_and_then_finishes(Figure(notebook.cell(0)))
