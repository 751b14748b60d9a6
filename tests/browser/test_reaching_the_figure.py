"""A figure arrives however slow the page is, and leaves the notebook its own keys."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.explorers import Figure, middle
from tests.browser.test_explorer import ball, scratch, source
from tests.browser.test_playing import GAME
from tests.levels.tiled_maps import as_tmx, tiled_map, tiles
from tests.optional import slow

pytestmark = slow

# anywidget loads each figure's JavaScript from a blob, and gives it 2 seconds.
ON_EACH_MODULE = """
const createObjectURL = URL.createObjectURL;
URL.createObjectURL = blob => {
    if (blob.type === "text/javascript") { %s }
    return createObjectURL(blob);
};"""
STALL = "for (const end = performance.now() + 2200; performance.now() < end;);"


def test_figures_that_start_late_still_move_and_play(new_lab):
    lab, complaints = new_lab(init_script=ON_EACH_MODULE % STALL), []
    lab.page.on("pageerror", lambda error: complaints.append(error.message))
    notebook = scratch(lab, source(ball), GAME)
    figure = Figure(notebook.cell(0))
    figure.slider.press("ArrowRight")
    expect(figure.caption).to_contain_text("6 at 20, 20")
    expect(figure.node.locator(".sas-waiting")).to_be_hidden()
    game = Figure(notebook.cell(1))
    game.button("Start").click()
    expect(game.caption).to_contain_text(re.compile(r"steps \d\d"))
    assert any("Failed to initialize model" in words for words in complaints), "the stall was not noticed"


def test_a_figure_arrives_on_a_processor_twenty_times_slower(lab):
    notebook = lab.scratch([source(ball)])
    cell, browser = notebook.cell(0), lab.page.context.new_cdp_session(lab.page)
    browser.send("Emulation.setCPUThrottlingRate", {"rate": 20})
    cell.run()
    figure = Figure(cell)
    figure.slider.press("ArrowRight")
    expect(figure.caption).to_contain_text("6 at 20, 20")


def test_a_figure_that_cannot_load_says_what_to_do(new_lab):
    lab = new_lab(init_script=ON_EACH_MODULE % "throw new Error('blocked');")
    output = scratch(lab, source(ball)).cell(0).output
    expect(output.get_by_text("reload the page and run this cell again")).to_be_visible()
    expect(output.locator("canvas")).to_have_count(0)


def test_the_ring_follows_at_once_while_python_is_silent_and_the_figure_says_so(lab):
    stalls = source(ball).replace("pen.view(", "center.x == 20 or __import__('time').sleep(13); pen.view(")
    figure = Figure(scratch(lab, stalls.replace("0.5", "60")).cell(0))
    x, y = middle(figure.handle)
    figure.handle.hover()
    lab.page.mouse.down()
    lab.page.mouse.move(x + 200, y + 30)
    assert middle(figure.handle) == pytest.approx((x + 200, y + 30), abs=1)
    expect(figure.caption).to_contain_text("at 20, 20")
    lab.page.mouse.up()
    expect(figure.node.locator(".sas-note")).to_contain_text("run this cell again")
    expect(figure.caption).to_contain_text("at 50, 20")
    expect(figure.node.locator(".sas-note")).to_be_hidden()


@pytest.mark.parametrize("is_game", [False, pytest.param(True, marks=slow)])
def test_save_escape_and_run_work_while_a_figure_has_the_focus(lab, is_game):
    notebook = scratch(lab, GAME if is_game else source(ball), "pass")
    figure, keys = Figure(notebook.cell(0)), lab.page.keyboard
    grip = figure.node.locator(".sas-stage") if is_game else figure.handle
    figure.drag(grip, 0 if is_game else 70, 0)
    expect(grip).to_be_focused()
    keys.press("ControlOrMeta+s")
    for _ in range(600):
        if nbformat.read(notebook.path, as_version=4).cells[0].outputs:
            break
        lab.page.wait_for_timeout(100)
    else:
        pytest.fail("the notebook was not saved")
    if is_game:
        keys.press("Escape")  # the first one pauses
        expect(figure.button("Start")).to_be_visible()
    keys.press("Escape")
    expect(figure.cell.node).to_be_focused()
    grip.focus()
    keys.press("Shift+Enter")
    expect(figure.cell.node.locator(".jp-InputPrompt")).to_have_text("[3]:")


def test_a_cell_under_the_ring_is_painted_by_a_click_and_the_scene_is_copied(lab):
    lab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    notebook = scratch(lab, "from lessons_lib.figures import heuristics\nheuristics.race()", "")
    figure = Figure(notebook.cell(0))
    expect(figure.slider).to_have_accessible_name("Step")
    before, (x, y) = figure.caption.text_content(), middle(figure.handle)
    figure.handle.hover(position={"x": 18 + 13, "y": 18})
    assert (
        lab.page.evaluate("([x, y]) => document.elementFromPoint(x, y).className", [x + 13, y])
        == "sas-handle sas-pin"
    )
    lab.page.mouse.click(x + 13, y)
    expect(figure.caption).not_to_have_text(before)
    assert middle(figure.handle) == (x, y)

    figure.button("Copy scene").click()
    expect(figure.node.locator(".sas-note")).to_contain_text("Copied.")
    (cell := notebook.cell(1)).set_source(lab.page.evaluate("navigator.clipboard.readText()"))
    cell.run()
    expect(Figure(cell).caption).to_have_text(figure.caption.text_content())
    assert notebook.errors() == []


def test_the_editors_row_opens_undoes_and_saves(lab):
    figure = Figure(
        scratch(lab, "from lessons_lib.figures.editor import level_editor\nlevel_editor()").cell(0)
    )
    with lab.page.expect_file_chooser() as choosing:
        figure.button("Open a file").click()
    choosing.value.set_files({"name": "<b>x.txt", "mimeType": "text/plain", "buffer": b"P.G\n###"})
    expect(figure.node.locator(".sas-status")).to_contain_text("Opened <b>x.txt")
    figure.node.get_by_label("Save as").fill("")
    figure.node.get_by_label("Save as").press_sequentially("dd.txt")
    figure.button("Save").click()
    expect(figure.node.locator(".sas-status")).to_contain_text("Saved")
    assert (lab.folder / "dd.txt").read_text() == "P.G\n###\n"
    figure.button("Undo").click()
    expect(figure.caption).to_contain_text("35 × 12")


def test_the_editor_asks_which_layers_are_walls(lab):
    figure = Figure(
        scratch(lab, "from lessons_lib.figures.editor import level_editor\nlevel_editor()").cell(0)
    )
    cave = as_tmx(tiled_map(tiles("<b>Level", ".... ####"), tiles("Decoration", "...# ....")))
    with lab.page.expect_file_chooser() as choosing:
        figure.button("Open a file").click()
    choosing.value.set_files({"name": "cave.tmx", "mimeType": "text/xml", "buffer": cave.encode()})
    expect(figure.button("Use these as walls")).to_be_disabled()
    figure.node.get_by_label("<b>Level").check()
    figure.node.get_by_label("Save as").fill("cave.txt")  # a new frame, which must keep the tick
    figure.button("Use these as walls").click()
    expect(figure.node.locator(".sas-question")).to_be_hidden()
    figure.button("Save").click()
    expect(figure.node.locator(".sas-status")).to_contain_text("Saved")
    assert (lab.folder / "cave.txt").read_text() == "....\n####\n"


def test_the_step_slider_follows_a_search_that_a_preset_or_undo_makes_longer(lab):
    figure = Figure(scratch(lab, "from lessons_lib.figures.astar import flood\nflood()").cell(0))
    readout = figure.node.locator(".sas-steps .widget-readout")
    for button, steps in [("A swamp", 89), ("Walls", 118), ("Undo", 89), ("Undo", 118)]:
        figure.button(button).click()
        expect(figure.caption).to_contain_text(f"with {steps} cells expanded")
        expect(readout).to_have_text(str(steps))
