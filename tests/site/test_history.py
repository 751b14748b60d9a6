"""Drafts, attempts and painted maps: each can come back, and a verdict stays with the code that earned it."""

import re

from playwright.sync_api import expect

from tests.optional import slow
from tests.site.notebooks import RIGHT, STUB, WRONG
from tests.site.visiting import bring_back, copy_link, front_of, paint, scene

pytestmark = slow
PASSES = "✓ overlap_area passes"


def test_a_stopped_loop_shows_only_that_it_was_stopped(visit, small):
    tab = visit(small).live()
    area = tab.cell("area")
    expect(area.run(RIGHT)).to_contain_text(PASSES)
    area.start("while True: pass")
    expect(area.output).not_to_contain_text(PASSES)
    area.button("Stop").click()
    for _ in "now", "on the next visit":
        tab.live()
        expect(area.output).to_have_text("You stopped the code. Python was started again.")
        saved = tab.download(tab.menu("Download notebook"))[1].decode()
        assert "You stopped the code" in saved and PASSES not in saved
        tab.close_notice("bring it back from that cell's History")
        tab.reload()
    expect(area.history().locator("b")).to_have_text(["Stopped", re.compile(PASSES)])


def test_back_to_the_original_leaves_the_code_and_its_pass_in_history(visit, small):
    tab = visit(small).live()
    area = tab.cell("area")
    area.run(WRONG)
    area.run(RIGHT)
    area.type("def half_typed(")
    area.button("Back to the original").click()
    expect(area.output).to_contain_text("not attempted")
    entries = tab.reload().cell("area").history()
    expect(entries.locator("pre")).to_have_text([STUB, "def half_typed(", RIGHT, WRONG])
    expect(entries.locator("b")).to_contain_text(["not attempted", "Typed, and not run", PASSES, "✗"])
    bring_back(entries.nth(2))
    expect(area.output).to_contain_text(PASSES)
    assert area.text() == RIGHT
    expect(tab.live().cell("sum").run("overlap_area(Box(0, 0, 2, 2), Box(1, 0, 3, 2))")).to_have_text("2.0")


def test_a_draft_never_runs_unasked_and_shows_no_pass(visit, small):
    tab = visit(small).live()
    area = tab.cell("area")
    area.run(RIGHT)
    area.type("open('ran.txt', 'w')")
    expect(area.output).not_to_contain_text(PASSES)
    tab.reload().live()
    expect(area.note).to_contain_text("You have not run this code yet")
    expect(area.output).to_be_empty()
    expect(tab.cell("sum").run("import os\nos.path.exists('ran.txt')")).to_have_text("False")
    expect(tab.goto(front_of(small)).tally("small")).to_have_text("✓ 1 of 1 passed")


def test_a_cell_of_ones_own_runs_where_it_was_added(visit, small):
    tab = visit(small).live()
    first = tab.add_cell(tab.cell("map"))
    first.run("def helper(): return 'Helped'")
    tab.add_cell(first).run("word = helper()")
    tab.cell("sum").run("print(word)")
    expect(tab.reload().live().cell("sum").output).to_have_text("Helped")
    assert [it.text() for it in tab.own_cells()] == ["def helper(): return 'Helped'", "word = helper()"]

    tab.own_cells()[1].button("Remove").click()
    expect(tab.reload().live().cell("sum").output).to_contain_text("NameError")
    tab.menu("word = helper()").click()
    assert tab.own_cells()[1].text() == "word = helper()"


def test_undo_brings_back_a_map_that_a_preset_replaced(visit, course):
    tab = visit(f"{course}11_astar.html").live()
    figure = tab.cell("figures.").figure
    figure.button("No way in").click()
    expect(figure.caption).to_contain_text("Finished")
    given = copy_link(figure)
    paint(figure, 0.25, 0.5)
    mine = copy_link(figure)
    assert mine != given
    for comes_back_later in False, True:
        before = figure.caption.inner_text()
        figure.button("A swamp").click()
        expect(figure.caption).not_to_have_text(before)
        if comes_back_later:
            tab.reload().live()
        figure.button("Undo").click()
        expect(figure.caption).to_have_text(before)
        assert copy_link(figure) == mine


def test_a_map_comes_back_after_a_linked_one_is_changed(visit, small):
    tab = visit(small).live()
    drawn = tab.cell("map").figure
    paint(drawn)
    expect(drawn.caption).to_contain_text("Walls: 1 of")
    tab.goto(f"{small}#scene=map.0." + scene('{"level":["###..",".....","....."]}'))
    expect(drawn.caption).to_contain_text("Walls: 3 of")
    paint(drawn, 0.9, 0.9)
    for count in 4, 3:
        expect(drawn.caption).to_contain_text(f"Walls: {count} of")
        drawn.button("Undo").click()
    expect(drawn.caption).to_contain_text("Walls: 1 of")

    tab.reload().live()
    expect(drawn.caption).to_contain_text("Walls: 1 of")
    drawn.button("History").click()
    entries = drawn.node.locator(".history li")
    expect(entries).to_contain_text(["Showing now", "Bring back", "Bring back"])
    bring_back(entries.last)
    expect(drawn.caption).to_contain_text("Walls: 4 of")


def test_a_friends_level_does_not_become_the_readers_own(visit, course):
    friend = visit(f"{course}playground.html").live()
    theirs = friend.cell("level_editor()").figure
    friend.choose(theirs.button("Open a file"), "theirs.txt", b"P....G\n######\n")
    expect(theirs.caption).to_contain_text("6 × 2 tiles")
    link = copy_link(theirs)
    friend.page.close()

    tab = visit(f"{course}playground.html").live()
    editor = tab.cell("level_editor()").figure
    tab.choose(editor.button("Open a file"), "mine.txt", b"P..G\n####\n")
    expect(editor.caption).to_contain_text("4 × 2 tiles")
    mine = tab.stored()
    tab.goto("about:blank").goto(link).live()
    expect(editor.caption).to_contain_text("6 × 2 tiles")
    assert tab.stored() == mine
    tab.goto("about:blank").goto(f"{course}playground.html").live()
    expect(editor.caption).to_contain_text("4 × 2 tiles")


def test_a_second_tab_of_the_editor_follows_the_first(visit, course):
    one = visit(f"{course}playground.html").live()
    two = visit(f"{course}playground.html", context=one.page.context).live()
    first, second = (tab.cell("level_editor()").figure for tab in (one, two))
    one.choose(first.button("Open a file"), "mine.txt", b"P...G\n.....\n#####\n")
    expect(second.caption).to_contain_text("5 × 3 tiles")
    paint(second)
    assert two.download(second.button("Save"))[1] == b"P...G\n..#..\n#####\n"
    expect(one.add_cell().run("print(editor.level.rows)")).to_contain_text("'..#..'")


def test_an_answer_that_lacked_a_helper_says_so_and_is_checked_again(visit, small):
    tab = visit(small).live()
    helper, area = tab.add_cell(tab.cell("map")), tab.cell("area")
    helper.type(RIGHT.replace("def overlap_area", "def helper").replace("check(overlap_area)", ""))
    expect(area.run("def overlap_area(a, b): return helper(a, b)\ncheck(overlap_area)")).to_contain_text("✗")
    expect(area.note).to_contain_text("The cell above with “def helper” has code that has not been run")
    helper.run()
    expect(area.output).to_contain_text(PASSES)
    expect(area.note).to_be_empty()
    expect(tab.goto(front_of(small)).tally("small")).to_have_text("✓ 1 of 1 passed")


def test_the_front_page_leads_on_from_the_latest_work(visit, course):
    tab = visit(course, python=False)
    button = tab.page.locator(".begin")
    expect(button).to_contain_text("Begin with 00")
    tab.goto(f"{course}04_slabs.html").cell("def first_hit").type("mine = 1")
    tab.goto(course)
    expect(button).to_contain_text("Continue with 04")
    start = visit(f"{course}00_start_here.html", context=tab.page.context).cell("def step_length")
    start.run("def step_length(speed, frame_rate): return speed / frame_rate\ncheck(step_length)")
    expect(button).to_contain_text("Continue with 01")


def test_a_miss_points_to_a_lessons_function_that_was_left_changed(visit, small):
    tab = visit(small).live()
    tab.cell("map").run("def draw_map(pen, level): ...")
    tab.cell("area").run(WRONG)
    expect(tab.cell("area").note).to_contain_text("You have changed the cell above with “def draw_map”")
