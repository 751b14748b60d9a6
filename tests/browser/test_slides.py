import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from lessons_lib.course.notebook_files import chosen_notebooks
from tests.browser.explorers import Figure
from tests.browser.slides import SCREEN, overflows, present
from tests.optional import only_with, slow

SHOWN = ".jp-deck-mod-visible"


@pytest.fixture
def lab(new_lab, lab_server):
    tab = new_lab(viewport=SCREEN)
    yield tab
    # The deck remembers that it is on, and would take over the next test's tab.
    tab.page.goto("about:blank")
    setting = f"{lab_server.url}lab/api/settings/@deathbeds/jupyterlab-deck:plugin"
    token = {"Authorization": f"token {lab_server.token}"}
    assert tab.page.request.put(setting, data={"raw": "{}"}, headers=token).ok


@slow
def test_a_slider_moves_on_a_slide_and_the_keys_stay_with_the_figure(lab):
    notebook = present(lab, "04_slabs.ipynb")
    lab.page.keyboard.press("ArrowDown")
    expect(notebook.node.locator(f"{SHOWN} .sas-explorer")).to_be_in_viewport()
    figure = Figure(notebook.cell("figures.ray_and_timeline()"))
    before = figure.canvas.evaluate("canvas => canvas.toDataURL()")
    figure.drag(figure.slider, 150, 0)
    changed = "([canvas, before]) => canvas.toDataURL() !== before"
    lab.page.wait_for_function(changed, arg=[figure.canvas.element_handle(), before])
    caption = figure.caption.inner_text()
    figure.handle.click()
    for _ in range(5):
        lab.page.keyboard.press("ArrowRight")
    expect(figure.caption).not_to_have_text(caption)
    expect(figure.node).to_be_in_viewport(ratio=1)
    lab.page.get_by_title("Go to previous slide/fragment in Deck").click()
    expect(notebook.node.locator(f"{SHOWN} h1")).to_be_in_viewport()
    assert notebook.errors() == []
    assert overflows(lab) == []


@slow
def test_a_teachers_oversized_cells_fit_too(lab):
    cells = [
        new_markdown_cell("# Mine\n\n" + "\n\n".join(["A sentence of some length. " * 12] * 9)),
        new_markdown_cell("| n | square |\n|--|--|\n" + "\n".join(f"| {n} | {n * n} |" for n in range(25))),
        new_markdown_cell("<details><summary>More</summary>\n\n" + "- an item\n" * 30 + "\n</details>"),
        new_markdown_cell("碰撞检测和寻路。" * 150),
        new_code_cell("\n\n".join(f"def f{n}():\n    return {n}" for n in range(30))),
        new_code_cell("def long():\n" + "    x = 1\n" * 45 + f"    return {'x + ' * 35}x"),
    ]
    nbformat.write(new_notebook(cells=cells), lab.folder / "mine.ipynb")
    notebook = present(lab, "mine.ipynb")
    assert overflows(lab) == []
    notebook.node.locator(SHOWN).first.evaluate("cell => cell.style.minHeight = '730px'")
    assert len(overflows(lab)) == 1


@only_with("LESSONS_SLOW", "it presents every lesson")
@pytest.mark.parametrize("name", [path.name for path in chosen_notebooks()])
def test_no_slide_of_the_course_overflows(lab, name):
    notebook = present(lab, name)
    assert notebook.errors() == []
    assert overflows(lab) == []
