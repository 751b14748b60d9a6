"""On a phone, scrolling never changes anything, and a finger can do all that a mouse can."""

import re

from playwright.sync_api import expect

from tests.browser.explorers import middle
from tests.optional import slow

pytestmark = slow


def swipe(tab, start, across, down):
    finger, (x, y) = tab.page.context.new_cdp_session(tab.page), start
    finger.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
    for share in range(1, 11):
        point = {"x": x + across * share / 10, "y": y + down * share / 10}
        finger.send("Input.dispatchTouchEvent", {"type": "touchMove", "touchPoints": [point]})
        tab.page.wait_for_timeout(30)
    tab.page.wait_for_timeout(150)  # the finger rests, so that the page does not glide on
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def scrolls(tab, start):
    before = tab.page.evaluate("scrollY")
    swipe(tab, start, 8, -70)
    return tab.page.evaluate("scrollY") > before + 20


def test_a_swipe_over_a_map_scrolls_and_a_tap_or_a_sideways_stroke_paints(visit, course):
    tab = visit(f"{course}11_astar.html", phone=True).live()
    figure = tab.cell("figures.").figure
    area = figure.node.locator(".sas-paint")
    box = area.bounding_box()
    spot = box["x"] + box["width"] * 0.55, box["y"] + box["height"] * 0.83

    def walls():
        levels = sorted(tab.stored().values(), key=lambda it: it["time"])
        return "".join(levels[-1]["scene"]["level"]).count("#")

    assert scrolls(tab, spot) and tab.stored() == {}
    tab.page.touchscreen.tap(*spot)
    tab.page.wait_for_timeout(500)
    after_a_tap = walls()
    swipe(tab, (spot[0] + 25, spot[1] + box["height"] / 9), 90, 0)
    tab.page.wait_for_timeout(500)
    assert walls() >= after_a_tap + 4


def test_a_swipe_that_starts_on_a_slider_scrolls_and_a_sideways_one_slides(visit, course):
    tab = visit(f"{course}04_slabs.html", phone=True).live()
    slider = tab.cell("import math").figure.slider
    slider.evaluate("it => it.scrollIntoView({block: 'center'})")
    assert scrolls(tab, middle(slider))
    expect(slider).to_have_value("0.1")
    expect(readout := slider.locator("xpath=../*[@class='readout']")).to_have_text("0.10")
    swipe(tab, middle(slider), 100, 0)
    expect(readout).to_have_text(re.compile("0.[7-9]"))


def test_a_running_game_lets_the_page_scroll_and_breakout_has_a_serve_button(visit, course):
    tab = visit(f"{course}08_breakout.html", phone=True).live()
    game = tab.cell("figures.game()").figure
    game.button("Start").tap()
    game.button("Hold for serve").tap()
    expect(game.caption).to_contain_text(re.compile("Score [1-9]"))
    assert scrolls(tab, middle(game.canvas))


def test_the_editors_small_tiles_can_be_enlarged_panned_and_painted(visit, course):
    tab = visit(f"{course}playground.html", phone=True).live()
    editor = tab.cell("level_editor()").figure
    window, small = editor.node.locator(".sas-window"), editor.canvas.bounding_box()
    editor.button("Zoom in").tap()
    assert editor.canvas.bounding_box()["width"] >= 3 * small["width"]
    assert window.bounding_box()["height"] <= small["height"] + 1
    swipe(tab, middle(window), -120, 0)
    assert window.evaluate("it => it.scrollLeft") > 60 and tab.stored() == {}
    tab.page.touchscreen.tap(*middle(window))
    tab.page.wait_for_timeout(1500)
    assert any(it["kind"] == "level" for it in tab.stored().values())
