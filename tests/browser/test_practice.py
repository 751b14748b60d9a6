"""The "Check yourself" figure in JupyterLab."""

from playwright.sync_api import expect

from lessons_lib.figures.practice import check_yourself
from tests.browser.explorers import Figure


def test_an_answer_is_typed_and_checked_and_another_question_follows(lab):
    notebook = lab.scratch(
        ["from lessons_lib.figures.practice import check_yourself\ncheck_yourself('04_slabs')"]
    )
    notebook.run_all()
    figure, question = Figure(notebook.cell(0)), check_yourself("04_slabs")
    field = figure.node.get_by_role("textbox", name="Your answer")
    field.press_sequentially("a 999")  # the letter would add a cell, if the notebook took it
    field.press("Enter")
    expect(figure.node).to_contain_text("Not yet")
    field.fill(question.right_answer)
    figure.button("Check").click()
    expect(figure.node).to_contain_text(question.question.steps[-1])
    figure.button("Another question").click()
    expect(field).to_have_value("")
    expect(figure.node.locator(".sas-worked")).to_be_empty()
    assert len(notebook.save().cells) == 1
