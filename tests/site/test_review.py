"""The "Check yourself" figure on the site, and the Review page."""

import pytest
from playwright.sync_api import expect

from lessons_lib.figures.practice import check_yourself
from tests.optional import slow
from tests.site.test_course import serious_faults
from tests.site.visiting import HELD_BACK

pytestmark = slow


def choose(tab, *, right):
    tab.page.locator(
        f"[data-prediction] li{'[data-right]' if right else ':not([data-right])'} button"
    ).first.click()


def titles(tab):
    return [it[:2] for it in tab.page.locator("#questions h2").all_text_contents()]


@pytest.mark.parametrize("phone", [False, True])
def test_an_answer_that_is_typed_before_python_starts_is_checked_and_kept(visit, course, phone):
    tab = visit(f"{course}04_slabs.html", script=HELD_BACK, phone=phone)
    cell, answer = tab.cell("check_yourself"), check_yourself("04_slabs").right_answer
    cell.figure.node.get_by_role("textbox", name="Your answer").fill(answer)
    cell.figure.button("Check").click()
    tab.page.evaluate("release()")
    expect(cell.output).to_contain_text("That is right")
    expect(cell.output.get_by_role("textbox", name="Your answer")).to_have_value(answer)
    (item,) = tab.stored().values()
    assert (item["lesson"], item["answer"]) == ("04_slabs", "right") and not tab.spills()


def test_a_new_reader_has_nothing_to_review(visit, course):
    tab = visit(course, python=False)
    tab.page.get_by_role("link", name="Review").click()
    expect(tab.page.get_by_text("nothing to review yet")).to_be_visible()
    assert tab.stored() == {}


def test_what_was_missed_comes_first_and_then_the_longest_unseen(visit, course):
    tab = visit(course, python=False)
    for stem in "05_reflection", "01_overlap", "11_astar", "02_tunneling", "09_tile_maps", "10_jumping":
        choose(tab.goto(f"{course}{stem}.html"), right=stem != "11_astar")
    tab = visit(f"{course}review.html", context=tab.page.context).live()
    assert titles(tab) == ["11", "05", "01", "11", "02"]
    expect(tab.page.locator("#questions details:not(.sas-menu)")).not_to_have_attribute("open", "")
    choose(tab, right=True)
    expect(tab.page.locator("#questions")).to_contain_text("You predicted it")
    figure = tab.page.locator("#questions .sas-explorer").nth(1)
    figure.get_by_role("button", name="Show the worked answer").click()
    expect(figure).to_contain_text("Read it through")
    assert serious_faults(tab) == []

    assert titles(tab.reload()) == ["01", "05", "02", "09", "10"]
    expect(tab.goto(course).page.locator(".begin")).to_contain_text("Continue with 10")
