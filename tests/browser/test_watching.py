"""Seeing inside one's own code, in JupyterLab."""

from playwright.sync_api import expect

from tests.browser.explorers import Figure
from tests.optional import slow

pytestmark = slow
WRONG = """from lessons_lib import check
def push_ball_out(center, radius, box):
    away = center - box.nearest_point(center)
    return away.unit() * min(0, away.length - radius)
check(push_ball_out)"""


def test_a_failed_check_is_stepped_through(lab):
    notebook = lab.scratch([WRONG])
    notebook.run_all()
    figure = Figure(notebook.cell(0))
    figure.button("Step through this case").click()
    figure.button("+1").click()
    expect(figure.node.locator("[data-state=now]")).to_contain_text("away = ")
    assert notebook.errors() == []


def test_the_values_follow_the_figure_and_the_return_is_in_sight(lab):
    notebook = lab.open("04_slabs.ipynb")
    notebook.run_all()
    figure = Figure(notebook.cell("def first_hit"))
    figure.button("Show my code's values").click()
    taken = figure.node.locator("[data-state=taken]").first
    for preset, line in ("Behind", "before"), ("Past the corner", "never in both"):
        figure.button(preset).click()
        expect(taken).to_contain_text(line)
        expect(taken).to_be_in_viewport(ratio=0.9)
