"""Long work on the site: it is done only for the figure on the stage, and an endless one is stopped."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_unfinished import SQUARES, follows_and_then_finishes
from tests.optional import slow
from tests.site.notebooks import write_lesson

pytestmark = slow

CELLS = {
    "first": SQUARES,
    "second": 'explore(draw, {"size": Slider("Size", 5, 1, 9)})',
    "count": "print(worked)",
}
# No line of the learner's runs, so only the alarm can stop it.
ENDLESS = """\
from itertools import repeat
from lessons_lib.search import best_first, solve

moves = {0: zip(repeat(0), repeat(1))}
explore(lambda pen: solve(best_first(0, [].__contains__, moves.get)), seconds=0.2)"""


@pytest.fixture(scope="module")
def lesson(sites, tmp_path_factory):
    notebook = write_lesson(tmp_path_factory.mktemp("long") / "long.ipynb", CELLS)
    return sites.build("long", notebook) + "long.html"


def test_a_move_is_answered_cheaply_and_a_long_wait_has_a_sign(visit, lesson):
    follows_and_then_finishes(visit(lesson).live().cell("first").figure)


def test_a_thumbnail_is_finished_only_when_it_comes_on_stage(visit, lesson):
    tab = visit(lesson).live()
    expect(tab.cell("first").figure.caption).to_have_text("Size 2. Area 4.")
    tab.page.wait_for_timeout(500)  # several pauses
    expect(tab.cell("second").output.locator(".sas-caption")).to_have_text("Size 5.")
    expect(tab.cell("second").figure.caption).to_have_text("Size 5. Area 25.")
    expect(tab.cell("count").run()).to_have_text("[2, 5]")


def test_a_loop_in_the_library_is_stopped_and_python_carries_on(visit, lesson):
    cell = visit(lesson).live().cell("count")
    expect(cell.run(ENDLESS).locator(".sas-error")).to_contain_text("still running")
    alarm = "from lessons_lib.explorer.watchdog import ticks\nprint(ticks._HAS_ALARM)"
    expect(cell.run(alarm)).to_have_text("True")
