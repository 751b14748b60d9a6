"""A lesson, and the storage of a reader's work, in Firefox."""

import json
import shutil

import pytest

from tests.browser.firefox import firefox
from tests.optional import slow
from tests.site.needs import need
from tests.site.test_keeping import VERSION_1, version_1_texts

pytestmark = slow
SHIFT_ENTER = "\ue008", "\ue007"
ANSWER = "def step_length(speed, frame_rate): return speed / frame_rate\ncheck(step_length)"


@pytest.fixture
def start(tmp_path):
    """Starts Firefox, always with the same profile."""
    program = need(shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox")
    return lambda: firefox(program, tmp_path)


def cell_with(words):
    """The script that finds the cell in which the lesson has these words."""
    cells = "JSON.parse(document.getElementById('about').textContent).cells"
    place = f"{cells}.findIndex((it) => it.source.includes({words!r}))"
    return f"document.querySelectorAll('main .cell:not(.own)')[{place}]"


def open_page(browser, url, state="[data-state]"):
    browser.goto(url)
    browser.wait_for(f"document.body.matches({state!r})")


def follow_link(browser, page):
    browser.evaluate(f"document.querySelector('a[href^=\"{page}.html\"]').click()")
    browser.wait_for(f"location.href.includes({page!r}) && document.body?.dataset.state")


def go_back(browser, page):
    browser.evaluate("history.back()")
    browser.wait_for(f"location.href.includes({page!r}) && document.body?.dataset.state")


def type_in(browser, cell, source):
    browser.evaluate(f"{cell}.querySelector('.cm-content').focus()")
    browser.press("\ue009", "a")  # Ctrl+A
    browser.type(source.replace("\n", "\ue007"))


def wait_for_words(browser, cell, words):
    browser.wait_for(f"({cell}?.scrollIntoView(), {cell}?.textContent.includes({words!r}))")


def test_a_figure_moves_and_a_cell_runs(start, course):
    caption = "document.querySelector('.sas-caption').textContent"
    with start() as browser:
        open_page(browser, f"{course}01_overlap.html", "[data-state=live]")
        assert browser.evaluate("document.querySelectorAll('.waiting, pre.error, .notice').length") == 0
        before = browser.evaluate(caption)
        browser.drag(".sas-handle", 150, 60)
        browser.wait_for(f"{caption} !== {before!r}")
        browser.drag(".cell > .code .cell-bar .quiet")
        browser.type("6*7")
        browser.press(*SHIFT_ENTER)
        assert browser.wait_for("document.querySelector('.own .outputs .output')?.textContent") == "42\n"


def test_a_page_from_the_back_cache_shows_the_stored_answer(start, course):
    cell = cell_with("def step_length")
    with start() as browser:
        open_page(browser, f"{course}00_start_here.html", "[data-state=live]")
        browser.evaluate("window.isTheFirstVisit = true")
        follow_link(browser, "01_overlap")
        go_back(browser, "00_start_here")
        assert browser.evaluate("window.isTheFirstVisit"), "This browser has no Back cache"
        follow_link(browser, "01_overlap")
        follow_link(browser, "00_start_here")
        type_in(browser, cell, ANSWER)
        browser.press(*SHIFT_ENTER)
        wait_for_words(browser, cell, "✓ step_length passes")
        go_back(browser, "01_overlap")
        go_back(browser, "00_start_here")
        wait_for_words(browser, cell, "return speed / frame_rate")
        browser.evaluate(f"{cell}.querySelector('.run').click()")
        browser.wait_for(f"!{cell}.hasAttribute('aria-busy')")
        wait_for_words(browser, cell, "✓ step_length passes")


def test_version_1_opens_and_work_outlasts_a_closed_tab_and_a_closed_browser(start, small):
    with start() as browser:
        open_page(browser, small)
        browser.evaluate(f"void Object.assign(localStorage, {json.dumps(version_1_texts(VERSION_1))})")
        open_page(browser, f"{small}?again")
        type_in(browser, cell_with("1 + 1"), "mine = 1")
        browser.replace_tab()
        open_page(browser, small)
        wait_for_words(browser, cell_with("1 + 1"), "mine = 1")
        type_in(browser, cell_with("1 + 1"), "mine = 2")
    with start() as browser:
        open_page(browser, small, "[data-state=live]")
        wait_for_words(browser, cell_with("1 + 1"), "mine = 2")
        wait_for_words(browser, cell_with("def overlap_area"), "Kept from before.")
        wait_for_words(browser, cell_with("draw_map"), "Walls: 4")


def test_two_tabs_share_their_edits(start, small):
    with start() as browser:
        open_page(browser, small)
        first = browser.tab
        browser.new_tab()
        open_page(browser, small)
        type_in(browser, cell_with("1 + 1"), "mine = 1")
        browser.tab = first
        browser.call("browsingContext.activate", context=first)
        wait_for_words(browser, cell_with("1 + 1"), "mine = 1")
