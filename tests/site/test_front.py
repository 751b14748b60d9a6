"""Finding one's way: the front page, Continue, search, and previews of links."""

import re

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from lessons_lib.contents import STEMS, SUBJECTS
from tests.optional import slow
from tests.site.test_course import serious_faults

pytestmark = slow


def test_each_lesson_has_a_picture_of_its_own_and_a_question_under_its_subject(course, sites):
    folder = sites.folder(course)
    front = BeautifulSoup((folder / "index.html").read_bytes(), "html.parser")
    cards = front.select("[data-lesson]")
    assert len({(folder / it.img["src"]).read_bytes() for it in cards}) == len(STEMS)
    assert all(it.p.text.endswith("?") and it.find_previous("h2").text in SUBJECTS for it in cards)
    assert [it.text for it in front.select(".ways-in a")] == ["Collisions", "Pathfinding", "Platformers"]
    for path in folder.glob("*.html"):
        head = BeautifulSoup(path.read_bytes().partition(b"</head>")[0], "html.parser")
        assert head.select_one("[name=description]")["content"]
        assert (folder / head.select_one("[property='og:image']")["content"]).is_file()


def test_continue_goes_to_where_the_reader_stopped_reading(visit, course):
    tab = visit(f"{course}04_slabs.html", python=False)
    heading = tab.page.get_by_role("heading", name="Trace it by hand, then in code")
    tab.page.mouse.move(200, 400)
    tab.page.mouse.wheel(0, heading.bounding_box()["y"] - 500)
    tab.page.wait_for_function("() => localStorage['sweep-and-search:place']?.includes('Trace')")
    tab.goto(course).page.get_by_role("link", name="Continue with 04 · Slabs").click()
    expect(heading).to_be_in_viewport()


def test_search_finds_lessons_terms_and_manuals_and_gives_no_answer_away(visit, course):
    tab = visit(course, python=False)
    field, found = tab.page.get_by_role("searchbox"), tab.page.locator("#found li")
    field.fill("coyote time")
    field.press("Enter")
    expect(found.filter(has_text="19 · Jump feel").first).to_be_visible()
    for words, page in [
        ("tunnelling", "02 · Tunneling"),
        ("ball goes through wall", "02 · Tunneling"),
        ("A*", "11 · A*"),
        ("tmx", "Tiled"),
        ("轴对齐", "AABB"),
    ]:
        field.fill(words)
        expect(found.filter(has_text=page).first).to_be_in_viewport()
    assert serious_faults(tab) == []
    found.first.get_by_role("link").click()
    expect(tab.page.locator("tr:target")).to_contain_text("AABB")
    tab.page.go_back()
    expect(found.first).to_contain_text("AABB")
    for words in "Misconceptions", "<qqqq(":
        field.fill(words)
        expect(tab.page.get_by_role("status")).to_contain_text("Nothing was found")


def test_the_progress_list_links_to_the_lessons_and_the_table_is_left_out(visit, course):
    tab = visit(f"{course}00_start_here.html").live()
    assert tab.page.get_by_role("columnheader", name="The question").count() == 0
    tab.cell("progress()").output.get_by_role("link", name="04 · Slabs").click()
    expect(tab.page).to_have_url(re.compile("04_slabs.html"))


@pytest.mark.parametrize("phone", [False, True])
def test_back_and_a_reload_return_to_where_the_reader_was_and_not_to_an_anchor(visit, course, phone):
    tab = visit(f"{course}fix_my_game.html", python=False, phone=phone)
    tab.page.get_by_role("link", name="The ball sticks in the paddle").last.click()
    link = tab.page.get_by_role("link", name="lesson 10, “The same")
    for _ in range(2):  # an editor has only an estimate of its height until it has been near the screen
        link.evaluate("link => link.scrollIntoView({block: 'end'})")
        tab.page.wait_for_timeout(300)
    top = link.bounding_box()["y"]
    link.click()
    tab.page.wait_for_url("**/10_jumping.html*")
    for come_back in tab.page.go_back, tab.page.reload:
        come_back()
        expect(link).to_be_in_viewport()
        tab.page.wait_for_timeout(300)
        assert link.bounding_box()["y"] == pytest.approx(top, abs=30)
