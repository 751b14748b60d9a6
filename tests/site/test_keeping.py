"""A reader's work in the browser's storage."""

import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import CHROMIUM_FLAGS
from tests.optional import slow
from tests.site.notebooks import MAP, RIGHT, SMALL, write_lesson
from tests.site.visiting import front_of, paint

pytestmark = slow
VERSION_1 = json.loads(Path(__file__).with_name("stored_v1.json").read_bytes())
DENIED = """for (const name of ["localStorage", "indexedDB"])
    Object.defineProperty(window, name, {get() { throw new DOMException("", "SecurityError") }})"""
FILL_LOCAL = """{
    for (let size = 2 ** 22; size >= 1; size /= 2)
        try { localStorage.setItem(size, "x".repeat(size)) } catch {}
}"""
FILL_DATABASE = """void (IDBObjectStore.prototype.put = () => {
    throw new DOMException("", "QuotaExceededError")
})"""
IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) "
    "{} Mobile/15E148 Safari/604.1"
)


def version_1_texts(items, path="/class/small/"):
    """An item that is bytes is stored as it is, and not as JSON."""
    return {
        f"sweep-and-search:1:{path}:{key}": it.decode() if isinstance(it, bytes) else json.dumps(it)
        for key, it in items.items()
    }


def store_as_version_1(tab, items, **where):
    tab.page.evaluate("it => { Object.assign(localStorage, it) }", version_1_texts(items, **where))


def test_work_outlasts_a_reload_and_a_closed_browser(visit, small, chromium, chromium_path, tmp_path):
    def browser():
        launch = chromium.browser_type.launch_persistent_context
        return launch(tmp_path, executable_path=chromium_path, args=CHROMIUM_FLAGS)

    with browser() as context:
        tab = visit(small, context=context)
        expect(tab.cell("area").run(RIGHT)).to_contain_text("passes")  # the cells above go first
        assert tab.reload().cell("area").text() == RIGHT
        tab.add_cell().type("not_yet_run = 1")
    with browser() as context:
        tab = visit(small, context=context, python=False)
        assert [tab.cell("area").text(), tab.own_cells()[0].text()] == [RIGHT, "not_yet_run = 1"]
        expect(tab.cell("area").output).to_contain_text("✓ overlap_area passes")
        tab.page.get_by_role("link", name="All lessons").first.click()
        expect(tab.tally("small")).to_have_text("✓ 1 of 1 passed")


def test_a_tab_that_is_closed_before_the_database_answers_loses_nothing(visit, small):
    context = (other := visit(front_of(small), python=False)).page.context
    tab = visit(small, context=context, python=False, script="IDBObjectStore.prototype.put = () => {}")
    tab.page.evaluate("void Object.defineProperty(IDBTransaction.prototype, 'oncomplete', {set() {}})")
    tab.cell("sum").type("mine = 1")
    tab.page.close()
    assert other.goto(small).cell("sum").text() == "mine = 1"


def test_opening_a_page_writes_nothing(visit, small):
    tab = visit(small).live()
    assert tab.stored() == {}
    tab.cell("area").run(RIGHT)
    tab.cell("sum").run("open('note.txt', 'a').write('Hello');")
    paint(drawn := tab.cell("map").figure)
    expect(drawn.caption).to_contain_text("Walls: 1")
    tab.cell("last").type("def unfinished(")
    before = tab.stored()
    assert tab.reload().live().stored() == before
    assert tab.goto(front_of(small)).live().stored() == before


def test_two_tabs_share_their_edits_and_files(visit, small):
    one = visit(small).live()
    two = visit(small, context=one.page.context).live()
    one.cell("sum").run("open('note.txt', 'w').write('Hello');")
    one.add_cell().type("mine = 1")
    expect(two.page.locator(".own .cm-content")).to_have_text("mine = 1")
    expect(two.cell("sum").note).to_contain_text("Press Run to use this code")
    expect(two.cell("last").run("print(open('note.txt').read())")).to_have_text("Hello")
    two.cell("sum").button("Back to the original").click()
    expect(one.cell("sum").editor).to_have_text(SMALL["sum"])
    assert "note.txt" in one.cell("last").text()


def test_version_1_of_the_stored_form_opens_even_beside_damaged_items(visit, small):
    tab = visit(small, python=False)
    damaged = {"cells/small/ball": {"source": 5, "results": 5}, "cells/small/map": b"{", "files/bad": "A"}
    store_as_version_1(tab, VERSION_1 | damaged)
    for _ in "as it was stored", "from the database alone":
        tab = visit(small, context=tab.page.context).live()
        expect(tab.cell("sum").output).to_have_text("Hello")
        expect(tab.cell("area").output).to_contain_text("Kept from before.")
        expect(tab.cell("area").note).to_contain_text("came from a file")
        expect(tab.cell("last").note).to_contain_text("did not finish")
        assert tab.cell("last").text() == "while True: pass"
        expect(tab.cell("map").figure.caption).to_contain_text("Walls: 4")
        shown = {it.text(): it.output.inner_text().strip() for it in tab.own_cells()}
        assert shown == {"print('Old')": "", "print('My own')": "My own"}
        tab.cell("ball").run()
        tab.page.wait_for_function("() => !Object.keys(localStorage).some((key) => key.includes(':2:'))")
        tab.page.evaluate("localStorage.clear()")
    expect(tab.goto(front_of(small)).tally("small")).to_have_text("✓ 1 of 1 passed")


def test_work_follows_the_site_to_a_new_path_as_on_moodle(visit, small, sites):
    """Moodle puts a file's revision in its path, and clears local storage when its own cache changes."""
    paths = [f"/class/pluginfile.php/52/mod_resource/content/{revision}/" for revision in (9, 10, 11, 12)]
    for path in paths[2:]:
        shutil.copytree(sites.folder(small).parent, sites.root / path[1:])
    tab = visit(f"{sites.url}{paths[2][1:]}small.html", python=False)
    for path in paths[:2]:
        record = {"original": SMALL["sum"], "source": f"print({path!r})"}
        store_as_version_1(tab, {"cells/small/sum": record}, path=path)
    tab.reload().cell("last").type("mine = 1")
    tab.page.wait_for_function("() => localStorage.length === 2")
    tab.page.evaluate("localStorage.clear()")
    tab.goto(f"{sites.url}{paths[3][1:]}small.html")
    assert tab.cell("last").text() == "mine = 1"
    expect(tab.cell("sum").history().locator("pre")).to_have_text([f"print({it!r})" for it in paths[1::-1]])


def test_the_browser_is_asked_to_keep_the_storage_when_there_is_work(visit, small):
    tab = visit(
        small, python=False, script="asked = 0; StorageManager.prototype.persist = async () => ++asked"
    )
    assert tab.page.evaluate("asked") == 0
    tab.cell("sum").type("mine = 1")
    tab.cell("sum").type("mine = 2")
    assert tab.page.evaluate("asked") == 1


@pytest.mark.parametrize("browser", ["Version/17.4", "CriOS/123.0.6312.52", "FxiOS/124.0"])
def test_only_an_iphone_or_safari_is_told_of_the_week(visit, small, browser):
    expect(visit(small, python=False).page.locator("#safari")).to_be_hidden()
    script = f"Object.defineProperty(navigator, 'userAgent', {{value: {IPHONE.format(browser)!r}}})"
    for page in small, front_of(small):
        tab = visit(page, python=False, script=script, phone=True)
        expect(warning := tab.page.locator("#safari")).to_contain_text("week", use_inner_text=True)
        assert tab.download(warning.get_by_role("button"))[0] == "sweep-and-search-work.json"


@pytest.mark.parametrize("script", [DENIED, f"{FILL_LOCAL};{FILL_DATABASE}"], ids=["denied", "full"])
def test_work_that_cannot_be_stored_is_not_left_behind_unasked(visit, small, script):
    tab = visit(small, python=False, script=script)
    tab.cell("sum").editor.click()
    tab.cell("sum").type("mine = 1")
    tab.close_notice("will not store your work")
    tab.cell("sum").type("mine = 2")
    expect(tab.notices).to_be_empty()
    with tab.page.expect_event("dialog") as asking:
        tab.page.close(run_before_unload=True)
    asking.value.dismiss()
    assert b"mine = 2" in tab.download(tab.menu("Download notebook"))[1]
    with tab.page.expect_event("close"):
        tab.page.on("dialog", lambda it: it.dismiss())
        tab.page.close(run_before_unload=True)


@pytest.mark.parametrize("script", [FILL_LOCAL, FILL_DATABASE], ids=["local", "database"])
def test_one_full_storage_loses_nothing(visit, small, script):
    tab = visit(small, python=False, script=script)
    tab.cell("sum").type("mine = 1")
    assert [it["source"] for it in tab.stored().values()] == ["mine = 1"]
    expect(tab.notices).to_have_count(0)
    assert tab.reload().cell("sum").text() == "mine = 1"


@pytest.fixture
def rebuilt(visit, sites, tmp_path):
    """Builds the same site from these cells, and opens it in the same browser."""
    tabs = []

    def rebuild(cells, python=False, ids=True):
        url = sites.build(tmp_path.name, write_lesson(tmp_path / "lesson.ipynb", cells, ids=ids))
        context = tabs[-1].page.context if tabs else None
        if tabs:
            tabs[-1].page.goto("about:blank")
        tabs.append(visit(f"{url}lesson.html?{len(tabs)}", context=context, python=python))  # past the cache
        return tabs[-1]

    return rebuild


def texts(tab):
    return [it.inner_text().strip() for it in tab.page.locator(".cm-content").all()]


def test_no_code_is_lost_or_overwritten_when_the_lesson_changes(rebuilt):
    tab = rebuilt({"a": "a = 0", "b": "b = 0", "c": "def c(): 0", "d": "d = 0", "blank": ""})
    for name in "a", "b", "c", "d", "blank":
        tab.cell(name).type(f"my_{name}")
    changed = {"a": "a = 1", "new-b": "b = 0", "new-c": "def c(): 1", "blank": "", "e": "e = 0"}
    expected = ["my_a", "my_b", "my_c", "my_blank", "e = 0", "my_d"]
    assert texts(tab := rebuilt(changed)) == texts(tab.reload()) == expected
    expect(tab.cell("a").note).to_contain_text("The lesson has changed this cell")
    expect(tab.own_cells()[0].note).to_contain_text("earlier version")

    (back := rebuilt(changed | {"d": "d = 0"}).cell("d")).type("my_second_d")
    expect(back.history().locator("pre")).to_have_text(["my_second_d", "my_d"])
    assert texts(rebuilt(changed)) == [*expected[:-1], "my_second_d"]


def test_code_follows_cells_that_have_no_ids(rebuilt):
    tab = rebuilt(dict(zip("abcd", ["a = 0", "b = 0", "same", "same"], strict=True)), ids=False)
    for index in 1, 2, 4:
        tab.cell(f"cell-{index}").type(f"my_{index}")
    assert texts(tab.reload()) == ["my_1", "my_2", "same", "my_4"]
    tab = rebuilt({"b": "b = 0", "a": "a = 0"}, ids=False)
    assert texts(tab) == texts(tab.reload()) == ["my_2", "my_1", "my_4"]


def test_a_painted_map_follows_its_cell_to_a_new_id(rebuilt):
    imports = {"imports": "from lessons_lib import Level, Paint, explore"}
    drawn = rebuilt(imports | {"old": MAP}, python=True).live().cell("old").figure
    paint(drawn)
    expect(drawn.caption).to_contain_text("Walls: 1")
    tab = rebuilt(imports | {"new": MAP}, python=True).live()
    expect(tab.cell("new").figure.caption).to_contain_text("Walls: 1")
