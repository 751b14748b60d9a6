"""Pin keeps a figure beside the text in JupyterLab."""

import pytest
from playwright.sync_api import expect

from tests.browser.explorers import SLABS, Figure
from tests.optional import slow

pytestmark = slow

FILLER = ["pass\n" * 20] * 8


@pytest.fixture
def lab(new_lab):
    return new_lab(viewport=(1280, 800))


def unpin_button(notebook):
    return notebook.node.get_by_role("button", name="Unpin")


def test_a_pinned_figure_stays_live_beside_the_words(lab):
    notebook = lab.open("04_slabs.ipynb")
    notebook.run_all()
    figure = Figure(notebook.cell("figures.ray_and_timeline("))
    figure.button("Pin").click()
    words = notebook.cell("def first_hit").node
    expect(figure.canvas).to_have_attribute("data-width", "643")  # wide enough for panels side by side
    expect(figure.node).to_be_in_viewport(ratio=1)
    box = words.bounding_box()
    assert box["x"] + box["width"] <= figure.node.bounding_box()["x"]

    caption = figure.caption.inner_text()
    figure.button("Past the corner").click()
    expect(figure.caption).not_to_have_text(caption)
    caption = figure.caption.inner_text()
    figure.drag(figure.handle, 0, 60)
    expect(figure.caption).not_to_have_text(caption)
    expect(words).to_be_in_viewport()

    second = Figure(notebook.cell("def first_hit"))
    second.button("Pin").click()
    expect(figure.node).not_to_be_in_viewport()
    expect(second.canvas).to_have_attribute("data-width", "643")
    expect(unpin_button(notebook)).to_have_count(1)
    lab.page.evaluate("jupyterapp.shell.expandLeft()")  # now the panels stack, and must leave room
    expect(second.canvas).not_to_have_attribute("data-width", "643")
    expect(second.button("Reset")).to_be_in_viewport()
    last = notebook.cell(-1).node
    expect(second.canvas).to_be_in_viewport()
    unpin_button(notebook).click()
    expect(second.node).not_to_be_in_viewport()
    expect(last).to_be_in_viewport()


def test_a_pin_works_by_keyboard_and_follows_its_cell_through_an_error(lab):
    notebook, keys = lab.scratch([SLABS, *FILLER]), lab.page.keyboard
    (cell := notebook.cell(0)).run()
    figure = Figure(cell)
    figure.button("SVG").focus()
    keys.press("Tab")
    keys.press("Enter")
    expect(unpin_button(notebook)).to_be_focused()
    keys.press("Shift+Tab")
    expect(figure.button("Reset")).to_be_focused()

    cell.set_source("1 / 0")
    cell.run()
    notebook.cell(-1)
    expect(cell.output.get_by_text("division by zero")).to_be_in_viewport()
    expect(unpin_button(notebook)).to_be_in_viewport()
    cell.set_source(SLABS)
    cell.run()
    last = notebook.cell(-1).node
    expect(figure.canvas).to_be_in_viewport(ratio=1)
    expect(figure.button("Pin")).to_have_count(0)

    figure.handle.press("Escape")
    keys.press("Enter")
    expect(unpin_button(notebook)).to_have_count(0)
    expect(figure.node).not_to_be_in_viewport()
    expect(last).to_be_in_viewport()


def test_a_pinned_game_keeps_up_with_a_projects_steps(lab):
    start = "from lessons_lib import Project\nproject = Project('breakout', globals())\nproject.game()"
    notebook = lab.scratch([start, "project.borrow('is_overlapping');"])
    (cell := notebook.cell(0)).run()
    figure = Figure(cell)
    figure.button("Pin").click()
    expect(figure.canvas).to_have_attribute("data-width", "643")
    expect(figure.caption).not_to_contain_text("Borrowed")
    (step := notebook.cell(1)).run()
    expect(figure.caption).to_contain_text("Borrowed: is_overlapping")
    step.run()  # it must not take the game for its own, and close it
    figure.button("Fast").click()
    expect(figure.button("Fast")).to_contain_class("mod-primary")
    expect(figure.caption).to_contain_text("Borrowed: is_overlapping")
    expect(figure.canvas).to_have_attribute("data-width", "643")
    cell.run()
    expect(figure.canvas).to_be_in_viewport()
    assert notebook.errors() == []


def test_there_is_no_pin_where_it_cannot_work(lab):
    notebook = lab.scratch([SLABS])
    (cell := notebook.cell(0)).run()
    pin = Figure(cell).button("Pin")
    expect(pin).to_be_visible()
    notebook.command("notebook:create-output-view")
    outside_a_notebook = lab.page.locator(".jp-LinkedOutputView")
    expect(outside_a_notebook.get_by_role("button", name="PNG")).to_be_visible()
    expect(outside_a_notebook.get_by_role("button", name="Pin")).to_have_count(0)
    notebook.node.evaluate(
        """({id}) => {
            const {content} = [...jupyterapp.shell.widgets()].find(panel => panel.id === id);
            content.notebookConfig = {...content.notebookConfig, windowingMode: "full"};
        }"""
    )
    expect(pin).to_have_count(0)
