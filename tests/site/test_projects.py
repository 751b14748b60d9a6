"""A project that takes more than one sitting."""

import re

from playwright.sync_api import expect

from lessons_lib.contents import LESSONS
from tests.notebooks.lesson import lesson_named
from tests.optional import slow
from tests.site.visiting import front_of

pytestmark = slow
PROJECT = "project_platformer"
STEPS = LESSONS[PROJECT].exercise_names


def answer(step):
    return f"{lesson_named(PROJECT).solution_source(step)}\ncheck({step})\nproject.game()"


def solve(tab, steps):
    for step in steps:
        expect(tab.cell(f"def {step}").run(answer(step))).to_contain_text(f"✓ {step} passes")


def expect_everywhere(visit, tab, count):
    expect(tab.cell("project.game()").figure.caption).to_contain_text(re.compile(f"{count} (of 8 )?steps"))
    expect(tab.page.locator(".way-on")).to_contain_text(f"You have passed {count} of 8 steps")
    front = visit(front_of(tab.page.url), context=tab.page.context, python=False)
    expect(front.tally(PROJECT)).to_contain_text(f"{count} of 8 passed")


def test_a_broken_draft_costs_no_step(visit, course):
    tab = visit(f"{course}{PROJECT}.html")
    solve(tab, STEPS[:4])
    first = tab.cell(f"def {STEPS[0]}")
    first.type(f"def {STEPS[0]}(")
    expect_everywhere(visit, tab.reload().live(), 4)
    expect(first.run()).to_contain_text("SyntaxError")
    expect_everywhere(visit, tab.reload().live(), 4)
    solve(tab, STEPS[:1])
    expect_everywhere(visit, tab.live(), 4)
    tab.page.get_by_role("link", name=re.compile("Go on to “Step 5")).click()
    expect(tab.page.get_by_role("heading", name=re.compile("Step 5"))).to_be_in_viewport()


def test_a_finished_project_reopens_whole_even_if_it_was_left_while_starting(visit, course):
    tab = visit(f"{course}{PROJECT}.html")
    solve(tab, STEPS)
    slow_step = tab.cell(f"def {STEPS[2]}")
    slow_step.run(f"import time\ntime.sleep(5)\n{answer(STEPS[2])}")
    tab.reload()
    expect(slow_step.button("Stop")).to_be_visible(timeout=120_000)
    expect_everywhere(visit, tab.reload().live(), 8)
    expect(tab.page.locator(".way-on a")).to_contain_text("Go on to")
    assert tab.page.locator(".result.passed").count() == 8


def test_the_program_is_made_when_its_button_is_pressed(visit, course):
    tab = visit(f"{course}{PROJECT}.html")
    first, second = STEPS[:2]
    solve(tab, [first])
    tab.cell(f"def {second}").run(f"{second} = project.borrow({second!r})\ncheck({second})")
    button = tab.cell("take_home").run("project.take_home()").get_by_role("button")
    tab.cell(f"def {first}").run(answer(first).replace("):", "):  # a later thought", 1))
    name, program = tab.download(button)
    assert name == "my_platformer.py" and b"a later thought" in program
    assert f"Borrowed from the course: {second}." in program.decode()
    start = visit(f"{course}00_start_here.html", context=tab.page.context).live()
    expect(start.cell("progress()").output).to_contain_text(
        re.compile("passed 1 of.*✓↪○+ Project · Platformer")
    )
