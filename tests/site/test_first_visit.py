"""What a reader waits for: the download, the cells above, and a figure that is not live yet."""

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell
from playwright.sync_api import expect

from lessons_lib.course import cli
from tests.browser.explorers import middle
from tests.optional import slow
from tests.site.line import line_to
from tests.site.notebooks import BALL, MAP, write_lesson
from tests.site.visiting import HELD_BACK, Visit, paint

pytestmark = slow
NOTE_RUNS = """
const send = Worker.prototype.postMessage;
window.ran = [];
Worker.prototype.postMessage = function (message) {
    if (message.includes?.('"call":"run"')) ran.push(JSON.parse(message).cell);
    send.call(this, message);
};
"""
NOTE_WORDS = """window.said = new Set();
new MutationObserver(() => said.add(document.querySelector(".progress")?.textContent))
    .observe(document, {childList: true, subtree: true, characterData: true})"""
SAYING = "def saying(words):\n    return explore(lambda pen: pen.caption(words))"
CELLS = {
    "ball": BALL,
    "map": MAP,
    "tools": f"{SAYING}\n\n\nword = 'early'",
    "first": "saying('First')",
    "word": "saying(word)",
    "long": "print('Measured')\nexplore(draw, ball.controls)",
    "change": "word = 'late'",
    "last": "saying('Last')",
}


@pytest.fixture(scope="module")
def saved(sites, tmp_path_factory):
    path = write_lesson(tmp_path_factory.mktemp("saved") / "saved.ipynb", CELLS)
    notebook = nbformat.read(path, 4)
    next(it for it in notebook.cells if it.id == "long").metadata.tags = ["slow"]
    notebook.cells.insert(2, new_markdown_cell("Press *Big*."))
    notebook.cells.insert(-1, new_markdown_cell("Words.\n\n" * 40))
    nbformat.write(notebook, path)
    assert cli.main(["refresh", str(path)]) == 0
    return sites.build("saved", path) + "saved.html"


@pytest.fixture
def on_a_line(chromium, sites, course):
    with line_to(sites.folder(course)) as line, chromium.new_context(service_workers="block") as context:
        yield line, Visit(context.new_page())


def test_the_first_figure_needs_at_most_8_and_a_half_megabytes_and_the_download_is_shown(on_a_line):
    line, tab = on_a_line
    line.megabits = 40
    tab.page.add_init_script(NOTE_WORDS)
    tab.goto(f"{line.url}04_slabs.html").live()
    assert sum(size for name, size in line.sent if not name.endswith("rest.bin")) <= 8.5e6
    shares = [it for it in tab.page.evaluate("[...said]") if it and it.startswith("Downloading Python")]
    assert len(shares) > 4 and shares == sorted(shares)


def test_any_module_can_be_imported_and_a_lost_connection_is_named(on_a_line):
    line, tab = on_a_line
    (rest,) = line.folder.glob("assets/*/rest.bin")
    line.lost = [rest.relative_to(line.folder).as_posix()]
    cell = tab.goto(f"{line.url}00_start_here.html").live().add_cell()
    expect(cell.run("import statistics")).to_contain_text("statistics could not be fetched. Check your")
    expect(cell.run("import pygame")).to_contain_text("pygame")
    assert "fetched" not in cell.output.inner_text()
    line.lost, line.megabits = (), 1.4  # longer than code may stay silent
    code = "import statistics, numpy as np\nnp.random.default_rng(1).integers(9), statistics.mean([1, 3])"
    cell.start(code)
    expect(tab.page.get_by_text("Downloading more of Python")).to_be_visible()
    expect(cell.output).to_contain_text("(np.int64(4), 2)", timeout=120_000)
    expect(cell.run("import email.mime.text, sqlite3\n'é'.encode('cp1252')")).to_have_text(r"b'\xe9'")


@pytest.mark.parametrize("phone", [False, True])
def test_what_is_done_before_python_is_ready_is_done_afterwards(visit, saved, phone):
    def play(tab):
        ball = tab.cell("ball").figure
        ball.button("Down").click()
        tab.page.locator(".phrase").click()
        ball.node.get_by_label("Lit").check()
        ball.node.get_by_role("slider", name="Size").fill("3")
        x, y = middle(ball.handle)
        area = ball.node.locator("canvas").bounding_box()
        tab.page.mouse.move(x, y)
        tab.page.mouse.down()
        tab.page.mouse.move(area["x"] + area["width"] - 1, y, steps=4)
        tab.page.mouse.up()
        paint(tab.cell("map").figure, 0.1, 0.1)

    tab = visit(saved, script=HELD_BACK, phone=phone)
    play(tab)
    expect(tab.cell("map").output).to_contain_text("this figure is starting")
    tab.page.evaluate("release()")
    # The saved picture reaches to x = 66. A narrower one does not.
    expect(tab.live().cell("ball").figure.caption).to_contain_text("At 66, 0. Size 3. Up True.")
    expect(tab.cell("map").figure.caption).to_have_text("Walls: 1 of 15.")
    (level,) = tab.stored().values()
    assert level["scene"]["level"] == ["#....", ".....", "....."]


def test_a_kept_move_is_dropped_if_the_readers_own_figure_has_other_controls(visit, saved):
    tab = visit(saved).live()
    tab.cell("ball").run(
        BALL.replace('Slider("Size", 5, 1, 9)', 'Slider("Size", 50, 40, 90)').replace(": 9}", ": 90}")
    )
    again = visit(saved, context=tab.page.context, script=HELD_BACK)
    again.cell("ball").figure.node.get_by_role("slider", name="Size").fill("3")
    again.page.evaluate("release()")
    expect(again.live().cell("ball").figure.caption).to_contain_text("Size 50.")


def test_a_game_that_is_started_early_starts(visit, course):
    tab = visit(f"{course}08_breakout.html", script=HELD_BACK)
    cell = tab.cell("figures.game()")
    cell.figure.button("Start").click()
    tab.page.evaluate("release()")
    expect(cell.output.locator(".sas-explorer:not(.waiting) .sas-running")).to_be_visible()


def test_the_figure_in_view_goes_first_and_every_figure_is_as_if_run_in_order(visit, saved):
    tab = visit(f"{saved}#cell-last", script=NOTE_RUNS).live()
    assert tab.page.evaluate("ran") == ["ball", "map", "tools", "word", "change", "last", "first"]
    expect(tab.cell("word").figure.caption).to_have_text("early")


def test_a_slow_cell_shows_its_saved_result_until_it_is_asked_for(visit, saved):
    tab = visit(saved, script=NOTE_RUNS).live()
    cell = tab.cell("long")
    expect(cell.output).to_contain_text("Measured")
    assert "long" not in tab.page.evaluate("ran")
    cell.figure.node.get_by_role("slider", name="Size").fill("2")
    expect(cell.figure.caption).to_contain_text("Size 2.")
    assert tab.stored() == {}

    cell = tab.reload().live().cell("long")
    cell.output.get_by_role("button", name="Work it out here").click()
    expect(cell.output.locator(".waiting, .note")).to_have_count(0)

    cell.run("mine = 7")
    expect(tab.reload().live().add_cell().run("mine")).to_have_text("7")


def test_nothing_of_one_lesson_reaches_the_next(visit, course):
    tab = visit(f"{course}04_slabs.html").live()
    tab.add_cell().run("import math, random\nmath.pi = mine = 3\nrandom.seed(1)")
    tab.page.locator("a[rel=next]").click()
    probe = "import math, random\n'mine' in dir(), math.pi == 3, random.random() == random.Random(1).random()"
    expect(tab.opened().live().add_cell().run(probe)).to_have_text("(False, False, False)")
