"""Seeing inside one's own code on the site, and the editor's help."""

import ast
import re

from playwright.sync_api import expect

from lessons_lib.contents import ENTRIES
from tests.notebooks.lesson import lesson_named
from tests.optional import slow
from tests.site.notebooks import STUB
from tests.site.test_course import serious_faults
from tests.site.test_projects import PROJECT, STEPS, solve

pytestmark = slow
SAME_ANSWERS = """
import copy
from lessons_lib.exercises.answers import plain
from lessons_lib.exercises.catalogue import course_exercises
from lessons_lib.exercises.sources import define
from lessons_lib.explorer.watching.view import record

names = {"__name__": "__main__"}
for number, source in enumerate(SOURCES):
    define(source, f"<solution {number}>", names)
for name in NAMES:
    for case in course_exercises()[name].cases[:3]:
        run = record(names[name], case.arguments)
        assert run.steps and plain(run.answer) == plain(names[name](*copy.deepcopy(case.arguments))), name
print("The same")"""


def definitions(lesson):
    """Its imports, functions and constants, with no figure or measurement."""
    code = "\n".join(cell.source for cell in lesson.notebook.cells if cell.cell_type == "code")
    kinds = ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef
    texts = [(it, ast.unparse(it)) for it in ast.parse(code).body]
    kept = [text for it, text in texts if isinstance(it, kinds) or re.match(r"[A-Z_, ]+ = ", text)]
    return "\n".join(text for text in kept if "matplotlib" not in text)


def test_a_failed_check_is_stepped_through_and_its_call_can_be_pasted(visit, small):
    tab = visit(small).live()
    area = tab.cell("area")
    area.run(STUB.replace("return ...", "shared = a.grown(1)\n    return shared.width"))
    figure = area.figure
    expect(figure.slider).to_be_hidden()
    figure.button("Step through this case").click()
    figure.button("+1: one step on").click()
    expect(now := figure.node.locator("[data-state=now]")).to_contain_text("shared = Box(")
    before = figure.pixels()
    now.locator(".sas-name", has_text="shared").first.hover()
    tab.page.wait_for_timeout(1000)
    assert (figure.pixels() != before).any()
    assert serious_faults(tab) == []
    answer = area.node.locator(".fact", has_text="Your answer").locator("code").inner_text()
    call = figure.node.locator(".sas-call pre").text_content()
    assert float(tab.cell("sum").run(call).inner_text()) == float(answer)


def test_the_values_in_the_editor_follow_the_figure(visit, course):
    tab = visit(f"{course}04_slabs.html").live()
    cell = tab.cell("def first_hit")
    figure, taken = cell.figure, cell.node.locator(".cm-line.taken").last
    figure.button("Show my code's values").click()
    for preset, line in (
        ("Past the corner", "never in both"),
        ("Falls short", "later frame"),
        ("Behind", "before"),
    ):
        figure.button(preset).click()
        expect(taken).to_contain_text(line)
    expect(cell.node.locator(".cm-line.not-run").last).to_contain_text("starts inside")
    assert serious_faults(tab) == []
    cell.run()
    expect(taken).to_contain_text("before")
    cell.figure.button("Hide my code's values").click()
    expect(cell.node.locator(".sas-value")).to_have_count(0)


def test_a_game_stops_at_a_wrong_answer(visit, course):
    tab = visit(f"{course}{PROJECT}.html")
    solve(tab, STEPS[:5])
    tab.cell("def take_off").run("def take_off(rows, box, vy, pressed):\n    return -400 if pressed else vy")
    game = tab.live().cell("project.game()").figure
    game.button("Stop at a wrong answer").click()
    game.button("Start").click()
    for _ in range(4):
        tab.page.keyboard.press("Space", delay=100)
    expect(game.node.locator(".sas-words")).to_contain_text("take_off gave -400")
    expect(game.node.locator("[data-state=now]")).to_contain_text("→ -400")
    expect(game.button("Start")).to_be_visible()


def test_the_editor_completes_names_and_marks_the_line_of_an_error(visit, small):
    tab = visit(small).live()
    area, keyboard = tab.cell("area"), tab.page.keyboard
    area.type("def overlap_area(a, b):\n    return a")
    keyboard.type(".")
    expect(tab.page.get_by_role("option", name="left", exact=True)).to_be_visible()
    keyboard.type("grown(")
    expect(tab.page.locator(".signature")).to_contain_text(re.compile(r"a\.grown\(.+\)\w"))
    keyboard.type("1).x\n")
    assert area.text().count("\n") == 2
    expect(area.run(STUB.replace("...", "a.x"))).to_contain_text("A Box has: bottom")
    expect(area.node.locator(".has-error")).to_have_text("    return a.x")
    expect(area.run("x = 1\nprint(“Hello”)")).to_contain_text("curly quotes")
    expect(area.node.locator(".has-error")).to_contain_text("Hello")
    keyboard.type(" ")
    expect(area.node.locator(".has-error")).to_have_count(0)


def test_watching_changes_no_printed_solutions_answer_in_the_browser(visit, small):
    cell = visit(small).live().cell("sum")
    for entry in (it for it in ENTRIES if it.exercises):
        lesson = lesson_named(entry.stem)
        sources = [definitions(lesson), *map(lesson.solution_source, entry.exercise_names)]
        output = cell.run(f"SOURCES, NAMES = {sources!r}, {entry.exercise_names!r}{SAME_ANSWERS}")
        assert output.inner_text().strip() == "The same", entry.stem
