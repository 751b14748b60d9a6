"""The platformer's lessons, played with real keys and buttons."""

import re

from playwright.sync_api import expect

from tests.browser.explorers import Figure
from tests.optional import slow

pytestmark = slow


def started(lab):
    notebook = lab.open("10_jumping.ipynb")
    cell = notebook.cell('course_level("meadow")')
    cell.run()
    game = Figure(cell)
    expect(game.caption).to_contain_text("Coins: 0 of 12")
    game.button("Start").click()
    return notebook, game


def test_the_arrow_keys_collect_a_coin(lab):
    notebook, game = started(lab)
    lab.page.keyboard.down("ArrowRight")
    expect(game.caption).to_contain_text("You fell into a pit. Coins: 1 of 12")
    lab.page.keyboard.up("ArrowRight")
    assert notebook.errors() == []


def test_space_jumps_to_a_coin_overhead(lab):
    imports = (
        "from lessons_lib.figures.shared.platforming import playable\nfrom lessons_lib import parse_level\n"
    )
    notebook = lab.scratch([imports + "playable(parse_level('$...\\n....\\nP..G\\n####'))"])
    notebook.run_all()
    game = Figure(notebook.cell(0))
    game.button("Start").click()
    expect(game.caption).to_contain_text("Coins: 0 of 1")
    lab.page.keyboard.press("Space")
    expect(game.caption).to_contain_text("Coins: 1 of 1")
    lab.page.keyboard.down("ArrowRight")
    expect(game.caption).to_contain_text("You won")


def test_the_buttons_on_the_screen_collect_a_coin(lab):
    _, game = started(lab)
    game.node.locator(".sas-gamepad button", has_text="▶").hover()
    lab.page.mouse.down()
    expect(game.caption).to_contain_text("Coins: 1 of 12")
    lab.page.mouse.up()


def test_a_long_search_shows_progress_and_then_its_route(lab):
    notebook = lab.open("13_astar_that_jumps.ipynb")
    notebook.run_all()
    search = Figure(notebook.cell("figures.expansion(search)"))
    search.button("The highest coin").click()
    expect(search.caption).to_contain_text("Still searching")
    search.button("Start").click()
    expect(search.caption).to_contain_text(re.compile("A route of .* it arrives"))
