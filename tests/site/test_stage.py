"""Words that drive the figure beside them. test_course.py walks every lesson with the stage."""

import re

import pytest
from playwright.sync_api import expect

from tests.optional import slow
from tests.site.test_course import HELD_BACK, serious_faults
from tests.site.test_projects import PROJECT, STEPS, solve

pytestmark = slow
on_both_screens = pytest.mark.parametrize("phone", [False, True], ids=["wide", "phone"])


def phrase(tab, name):
    button = tab.page.locator(".phrase:visible", has_text=re.compile(f"^{name}$")).first
    button.evaluate("it => it.scrollIntoView({block: 'center'})")
    return button


def caption(tab):
    return tab.page.locator(".on-stage .sas-caption")


@on_both_screens
def test_a_presets_name_sets_it_even_if_it_is_pressed_before_python_has_started(visit, course, phone):
    tab = visit(f"{course}04_slabs.html", script=HELD_BACK, phone=phone)
    phrase(tab, "Backward").click()
    tab.page.evaluate("release()")
    expect(caption(tab)).to_contain_text("−20 / −80")
    phrase(tab, "Falls short").click()
    expect(caption(tab)).to_contain_text("only after this frame")
    assert tab.stored() == {}


@on_both_screens
def test_a_controls_name_points_at_it_and_changes_nothing(visit, course, phone):
    tab = visit(f"{course}00_start_here.html", phone=phone).live()
    phrase(tab, "Sweep between frames").click()
    expect(pointed := tab.page.locator(".pointed")).to_be_in_viewport(ratio=1)
    expect(box := pointed.get_by_label("Sweep between frames")).not_to_be_checked()
    before = caption(tab).inner_text()
    box.check()
    expect(caption(tab)).not_to_have_text(before)


def test_a_prediction_plays_its_preset_says_why_and_is_kept(visit, course):
    tab = visit(f"{course}04_slabs.html").live()
    answers, verdict = tab.page.locator("[data-prediction]"), tab.page.locator(".verdict")
    why = tab.page.get_by_text("has left the y slab before")
    expect(why).to_be_hidden()
    answers.locator("li:not([data-right]) button").first.click()
    expect(caption(tab)).to_contain_text("never in both at once")
    for _ in "now", "on the next visit":
        expect(verdict).to_contain_text("Not quite")
        expect(why).to_be_visible()
        tab.reload()
    answers.locator("[data-right] button").click()
    expect(verdict).to_contain_text("You predicted it")
    assert serious_faults(tab) == []


def test_a_term_opens_its_meaning_in_place(visit, course):
    tab = visit(f"{course}04_slabs.html", python=False)
    term = tab.page.locator(".term", has_text=re.compile("^slab", re.I)).first
    term.click()
    expect(term.locator("xpath=..")).to_contain_text("parallel lines")
    term.click()
    expect(tab.page.locator(".meaning")).to_have_count(0)


def test_background_code_and_teachers_notes_are_folded_and_sections_show_passes(visit, course):
    tab = visit(f"{course}00_start_here.html")
    expect(tab.cell("import check").editor).to_be_hidden()
    expect(tab.cell("def next_frame").editor).to_be_visible()
    expect(notes := tab.page.get_by_text("For the teacher")).to_be_hidden()
    tab.cell("def step_length").run("def step_length(speed, rate): return speed / rate\ncheck(step_length)")
    tab.page.get_by_text("Sections (1/1 ✓)").click()
    expect(tab.page.get_by_role("link", name="Check ✓ passed")).to_be_visible()
    tab.page.get_by_label("Show the teacher's notes").check()
    expect(notes).to_be_in_viewport()


def test_a_project_has_one_game_and_a_failing_case_takes_its_place(visit, course):
    tab = visit(f"{course}{PROJECT}.html")
    solve(tab, STEPS[:1])
    expect(caption(tab)).to_contain_text("1 of 8 steps pass")
    assert tab.page.locator("[data-exercise] .sas-game").count() == 0
    tab.cell(f"def {STEPS[1]}").run(f"def {STEPS[1]}(rows, box): return set()\ncheck({STEPS[1]})")
    expect(caption(tab)).to_contain_text("with your answer and the right one")
    tab.page.get_by_role("button", name="Show the game").click()
    expect(caption(tab)).to_contain_text(f"not right yet: {STEPS[1]}")


@pytest.mark.parametrize("phone", [False, True])
def test_the_verdict_under_a_long_cell_comes_into_view_with_its_picture(visit, course, phone):
    tab = visit(f"{course}{PROJECT}.html", phone=phone).live()
    cell, notes = tab.cell(f"def {STEPS[1]}"), "    # a note\n" * 60
    cell.type(f"def {STEPS[1]}(rows, box):\n{notes}    return set()\ncheck({STEPS[1]})")
    cell.editor.press("ControlOrMeta+Home")
    expect(cell.run().get_by_text("✗").first).to_be_in_viewport()
    expect(caption(tab)).to_contain_text("with your answer and the right one")


def test_a_phone_shows_one_panel_at_a_time_and_has_keys_for_python(visit, course):
    tab = visit(f"{course}04_slabs.html", phone=True).live()
    cell = tab.cell("def first_hit")
    cell.node.evaluate("it => it.scrollIntoView({block: 'center'})")
    figure = cell.figure
    for shown, has_handles in (1, True), (2, False), (1, True):
        expect(figure.node.locator(".sas-handle:visible")).to_have_count(2 * has_handles)
        figure.button(f"Picture {shown} of 2 ›").tap()
    cell = tab.cell("def time_inside")
    cell.type("print")
    assert cell.editor.evaluate("it => getComputedStyle(it).fontSize") == "16px"
    for key in "Type (", "Type [", "Type ]", "Type )", "Indent", "Indent less", "Run this cell":
        tab.page.get_by_role("button", name=key, exact=True).tap()
    expect(cell.output).to_have_text("[]")
    expect(tab.page.locator(".keys")).to_be_hidden()


def test_the_keyboard_reaches_every_figure_and_brings_it_to_the_stage(visit, course):
    tab = visit(f"{course}04_slabs.html").live()
    where = """() => {
        const slot = document.activeElement.closest(".slot");
        const box = document.activeElement.getBoundingClientRect();
        const isSeen = box.bottom > 0 && box.top < innerHeight && (!slot || slot.matches(".on-stage"));
        return [isSeen, [...document.querySelectorAll(".slot")].indexOf(slot), document.activeElement.rel];
    }"""
    reached, link = set(), None
    while link != "next":
        tab.page.keyboard.press("Escape")  # so that Tab leaves an editor
        tab.page.keyboard.press("Tab")
        is_seen, figure, link = tab.page.evaluate(where)
        assert is_seen
        reached.add(figure)
    assert reached - {-1} == set(range(tab.page.locator(".slot").count()))


def test_in_print_each_figure_is_in_its_own_place(visit, course):
    tab = visit(f"{course}04_slabs.html").live()
    tab.page.emulate_media(media="print")
    boxes = [it.bounding_box() for it in tab.page.locator(".sas-picture").all()]
    assert all(
        a["y"] + a["height"] < b["y"] and b["width"] > 600 for a, b in zip(boxes, boxes[1:], strict=False)
    )
