from types import SimpleNamespace

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from tests.browser.explorers import SLABS, Figure
from tests.browser.slides import SCREEN, SHOWN, overflows, present
from tests.optional import slow

pytestmark = slow


@pytest.fixture
def lab(new_lab, lab_server):
    tab = new_lab(viewport=SCREEN)
    yield tab
    # The deck remembers that it is on, and would take over the next test's tab.
    tab.page.goto("about:blank")
    setting = f"{lab_server.url}lab/api/settings/@deathbeds/jupyterlab-deck:plugin"
    token = {"Authorization": f"token {lab_server.token}"}
    assert tab.page.request.put(setting, data={"raw": "{}"}, headers=token).ok


def test_a_lesson_is_presented_with_its_figure_live_beside_the_words(lab):
    notebook, keys = present(lab, "04_slabs.ipynb"), lab.page.keyboard
    title, words = notebook.node.locator(f"{SHOWN} h1"), notebook.node.locator(SHOWN).first
    lent = notebook.node.locator(".sas-lent")
    figure = Figure(SimpleNamespace(node=lent, output=lent))
    keys.press("ArrowDown")
    expect(title).to_have_count(0)
    second = words.text_content()
    caption = figure.caption.inner_text()
    figure.handle.click()
    for _ in range(5):
        keys.press("ArrowRight")
    expect(figure.caption).not_to_have_text(caption)
    before = figure.canvas.evaluate("canvas => canvas.toDataURL()")
    figure.drag(figure.slider, 150, 0)
    changed = "([canvas, before]) => canvas.toDataURL() !== before"
    lab.page.wait_for_function(changed, arg=[figure.canvas.element_handle(), before])
    expect(words).to_have_text(second)
    expect(figure.node).to_be_in_viewport(ratio=1)
    expect(figure.button("Pin")).to_have_count(0)

    keys.press("PageDown")  # even from a slider
    expect(words).not_to_have_text(second)
    keys.press("PageUp")
    caption = figure.caption.inner_text()
    figure.node.get_by_role("button", name="Backward").click()
    expect(figure.caption).not_to_have_text(caption)
    keys.press("ArrowDown")
    keys.press("ArrowUp")
    expect(words).to_have_text(second)

    # A notice such as Jupyter's question about news, which stays until it is answered.
    notice = {"message": "News?", "options": {"autoClose": False}}
    lab.page.evaluate("notice => jupyterapp.commands.execute('apputils:notify', notice)", notice)
    expect(lab.page.locator(".Toastify__toast")).to_be_attached()
    expect(lab.page.locator(".Toastify__toast")).to_be_hidden()
    lab.page.get_by_title("Go to previous slide/fragment in Deck").click()
    expect(title).to_be_in_viewport()
    keys.press("ArrowDown")
    expect(words).to_have_text(second)
    assert notebook.errors() == []
    assert overflows(lab) == []


def test_a_teachers_oversized_cells_shrink_and_then_scroll(lab):
    cells = [
        new_markdown_cell("# Mine\n\n" + "\n\n".join(["A sentence of some length. " * 12] * 9)),
        new_markdown_cell("| n | square |\n|--|--|\n" + "\n".join(f"| {n} | {n * n} |" for n in range(25))),
        new_markdown_cell("<details><summary>More</summary>\n\n" + "- an item\n" * 30 + "\n</details>"),
        new_markdown_cell("碰撞检测和寻路。" * 150),
        new_code_cell("\n\n".join(f"def f{n}():\n    return {n}" for n in range(10))),
        new_code_cell("def long():\n" + "    x = 1\n" * 45 + f"    return {'x + ' * 35}x"),
    ]
    nbformat.write(new_notebook(cells=cells), lab.folder / "mine.ipynb")
    notebook = present(lab, "mine.ipynb")
    assert overflows(lab) == []
    notebook.node.locator(SHOWN).first.evaluate("cell => cell.style.minHeight = '900px'")
    assert len(overflows(lab)) == 1
    lab.page.mouse.move(600, 300)
    lab.page.mouse.wheel(0, 500)
    lab.page.wait_for_function("() => document.querySelector('.sas-slide').scrollTop > 0")


def test_code_is_edited_on_a_slide_and_tagged_cells_open_only_when_asked(lab):
    cells = [
        new_markdown_cell("# Mine"),
        new_code_cell("print(1 + 1)"),
        new_markdown_cell("Think of sums.", metadata={"tags": ["hint"]}),
        new_code_cell("print('The', 'answer')", metadata={"tags": ["solution"]}),
    ]
    nbformat.write(new_notebook(cells=cells), lab.folder / "mine.ipynb")
    notebook, keys = present(lab, "mine.ipynb"), lab.page.keyboard
    keys.press("ArrowDown")
    code = notebook.node.locator(f".sas-right{SHOWN}")
    code.locator(".cm-content").click()
    keys.press("ControlOrMeta+a")
    keys.insert_text("print(6 * 7)")
    keys.press("ControlOrMeta+Enter")
    expect(code.locator(".jp-OutputArea-output")).to_have_text("42")
    for title, secrets in (
        ("Hint", ["Think of sums."]),
        ("Solution", ["print('The', 'answer')", "The answer"]),
    ):
        keys.press("PageDown")
        fold = notebook.node.locator(f"{SHOWN} summary", has_text=title)
        expect(fold).to_be_in_viewport()
        found = [notebook.node.get_by_text(it, exact=True).filter(visible=True) for it in secrets]
        assert [it.count() for it in found] == [0] * len(found)
        fold.click()
        for it in found:
            expect(it).to_be_in_viewport()


def test_code_among_the_words_is_not_broken_across_lines(lab):
    block = f"```python\nif hit:\n    return {'enter + ' * 18}leave\n```"
    sentence = " or ".join(["`at_low = (low - start) / motion`"] * 7)
    cells = [new_markdown_cell(f"# Mine\n\n{sentence}\n\n{block}\n\n## The end")]
    nbformat.write(new_notebook(cells=cells), lab.folder / "mine.ipynb")
    code = present(lab, "mine.ipynb").node.locator(f"{SHOWN} .jp-RenderedMarkdown code")
    count_lines = """codes => codes.map(code => {
        const text = new Range();
        text.selectNodeContents(code);
        return new Set([...text.getClientRects()].map(box => Math.round(box.top))).size;
    })"""
    assert code.evaluate_all(count_lines) == [1] * 7 + [2]
    assert overflows(lab) == []


@pytest.mark.parametrize("saved", [False, True])
def test_after_a_reload_the_deck_says_how_to_bring_its_figures_back(lab, saved):
    cells = [new_markdown_cell("# Mine"), new_code_cell(SLABS)]
    nbformat.write(new_notebook(cells=cells), lab.folder / "mine.ipynb")
    notebook, page = present(lab, "mine.ipynb"), lab.page
    deck = page.locator(".jp-Deck")
    notice = "deck => getComputedStyle(deck, '::after').content"
    assert deck.evaluate(notice) == "none"
    if saved:
        notebook.save()
    page.reload()
    expect(deck.locator(f"{SHOWN} h1")).to_be_in_viewport()
    page.locator("#jupyterlab-splash").wait_for(state="detached")
    assert "Run ▸ Run All Cells" in deck.evaluate(notice)

    page.locator(".jp-deck-mod-stop").click()
    expect(deck).to_have_count(0)
    page.wait_for_function("() => jupyterapp.shell.currentWidget.sessionContext.isReady")
    page.evaluate("() => { jupyterapp.commands.execute('notebook:run-all-cells') }")
    expect(page.locator(".sas-explorer canvas")).to_be_attached()
    page.get_by_title("Toggle Deck").click()
    assert deck.evaluate(notice) == "none"
