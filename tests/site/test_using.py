"""Figures, cells, links and code that does not end."""

import re
from urllib.parse import quote

import nbformat
from playwright.sync_api import expect

from tests.optional import slow
from tests.site.notebooks import MAP, MARKUP, RIGHT, STUB, WRONG, write_lesson
from tests.site.visiting import copy_link, paint, scene

pytestmark = slow
STOPPED = "still running after a few seconds"


def test_every_kind_of_control_moves_its_figure(visit, small):
    tab = visit(small).live()
    ball = tab.cell("ball").figure
    ball.drag(ball.handle, 80, 0)
    expect(ball.caption).to_contain_text(re.compile(r"At [1-9]\d*, 0"))
    ball.slider.fill("2")
    ball.button("Down").click()
    ball.node.get_by_label("Lit").check()
    ball.button("−1: one step back").click()
    expect(ball.caption).to_contain_text("Size 2. Down True. Step 2.")
    ball.button("▶ Play").click()
    expect(ball.caption).to_contain_text("Step 3.")
    tab.cell("ball").run()
    expect(ball.caption).to_contain_text("Size 2. Down True.")
    ball.button("Big").click()
    expect(ball.slider).to_have_value("9")
    ball.node.locator(".sas-menu summary").click()
    assert tab.download(ball.button("PNG"))[1].startswith(b"\x89PNG")

    (again := tab.add_cell()).run("ball")
    ball.button("Reset").click()
    for figure in ball, again.figure:
        expect(figure.caption).to_have_text("At 0, 0. Size 5. Up False. Step 3.")


def test_a_figure_squeezed_to_no_width_gets_its_old_height_back(visit, small):
    ball = visit(small).live().cell("ball").figure
    before, after = ball.node.locator(".sas-body").evaluate(
        """async body => {
            const heights = [];
            for (const width of ["", "0px", ""]) {
                body.style.width = width;
                for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
                if (!width) heights.push(body.offsetHeight);
            }
            return heights;
        }"""
    )
    assert after == before


def test_a_folded_solution_runs_only_when_the_reader_runs_it(visit, sites, tmp_path):
    cells = {
        "stub": "def f():\n    return 'mine'",
        "answer": "def f():\n    return 'theirs'",
        "use": "print(f())",
    }
    notebook = nbformat.read(path := write_lesson(tmp_path / "folded.ipynb", cells), as_version=4)
    notebook.cells[2].metadata.tags = ["solution"]
    nbformat.write(notebook, path)
    tab = visit(sites.build("folded", path) + "folded.html").live()
    expect(tab.cell("use").output).to_have_text("mine")
    expect(tab.cell("answer").editor).to_be_hidden()
    tab.page.get_by_text("Solution", exact=True).click()
    tab.cell("answer").run()
    expect(tab.cell("use").run()).to_have_text("theirs")


def test_an_exercise_from_error_to_pass_and_back(visit, small):
    tab = visit(small).live()
    area = tab.cell("area")
    expect(area.output).to_contain_text("not attempted")
    expect(area.run("x = 1\ny = x / 0")).to_contain_text("At line 2 of its cell: y = x / 0")
    expect(area.run(WRONG)).to_contain_text(
        re.compile("✗ overlap_area.*Your answer-1.*with your answer", re.S)
    )
    area.type(RIGHT)
    area.button("Run").click()
    expect(area.output).to_contain_text("✓ overlap_area passes")
    area.button("Back to the original").click()
    expect(area.output).to_contain_text("not attempted")
    assert area.text() == STUB
    area.editor.press("ControlOrMeta+z")
    assert area.text() == RIGHT


def test_by_keyboard_alone(visit, small):
    tab = visit(small).live()
    ball, keyboard = tab.cell("ball").figure, tab.page.keyboard

    def tab_to(target):
        for _ in range(60):
            if target.evaluate("it => it === document.activeElement"):
                return
            keyboard.press("Escape")
            keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {target}")

    for target, key in (
        (ball.handle, "ArrowRight"),
        (ball.slider, "ArrowLeft"),
        (ball.button("Down"), "Enter"),
    ):
        tab_to(target)
        keyboard.press(key)
    expect(ball.caption).to_contain_text("At 1, 0. Size 4. Down")
    tab_to(tab.cell("sum").editor)
    keyboard.press("End")
    keyboard.type("; 6 * 7")
    keyboard.press("Shift+Enter")
    expect(tab.cell("sum").output).to_have_text("2 42")
    tab_to(tab.page.locator("footer a").last)
    assert {it["cell"] for it in tab.stored().values()} == {"sum"}, "Tab has typed in an editor"


def test_endless_loops_are_stopped_and_do_not_run_on_the_next_visit(visit, small):
    tab = visit(small).live()
    area, cell = tab.cell("area"), tab.cell("sum")
    expect(area.run(STUB.replace("return ...", "while True: pass"))).to_contain_text(STOPPED)
    area.run(STUB)
    expect(cell.run("while True: pass")).to_contain_text(re.compile(f"{STOPPED}.*line 1", re.S))
    tab.reload().live()
    expect(cell.note).to_contain_text("did not finish last time")
    expect(cell.output).to_contain_text(STOPPED)
    assert cell.text() == "while True: pass"
    expect(cell.run("print(3)")).to_have_text("3")
    expect(cell.note).to_be_empty()


def test_a_huge_number_and_stop_each_cost_one_restart(visit, small):
    tab = visit(small).live()
    cell, drawn = tab.cell("sum"), tab.cell("map").figure
    paint(drawn)
    expect(drawn.caption).to_contain_text("Walls: 1")
    expect(cell.run("10**10**10")).to_contain_text(re.compile(f"{STOPPED}.*started again"))
    tab.live()
    cell.start("10**10**10 + 1")
    cell.button("Stop").click()
    expect(cell.output).to_contain_text("You stopped the code")
    tab.live()
    paint(drawn, 0.1)
    expect(drawn.caption).to_contain_text("Walls: 2")
    expect(cell.run("ball.values['size']")).to_have_text("5")


def test_a_tab_that_is_closed_on_a_hanging_cell_opens_again(visit, small):
    tab = visit(small).live()
    tab.cell("sum").start("10**10**10")
    expect(tab.cell("sum").button("Stop")).to_be_visible()
    tab.reload().live()
    expect(tab.cell("sum").note).to_contain_text("did not finish last time")
    expect(tab.cell("last").output).to_have_text("The end")


def test_a_link_opens_its_scene_and_a_bad_one_is_refused(visit, small):
    tab = visit(f"{small}#scene=ball.0." + scene('{"size":7,"way":"Down"}')).live()
    ball = tab.cell("ball").figure
    expect(ball.caption).to_contain_text("Size 7. Down")
    ball.handle.press("ArrowDown")
    link = copy_link(ball)
    ball.button("Reset").click()
    expect(ball.caption).to_contain_text("Size 5")
    tab.page.goto(link)
    expect(ball.caption).to_contain_text("At 0, 1. Size 7. Down")

    bomb = scene('{"size":1' + " " * 20_000_000 + "}")
    assert len(bomb) < 29_000
    for word in (
        link[-30:-5].replace(".", ""),
        "A" * 40_000,
        bomb,
        quote(MARKUP),
        scene(f'{{"way":"{MARKUP}"}}'),
    ):
        tab.page.goto(f"{small}#scene=ball.0.{word}")
        tab.close_notice("could not be opened")
    for place in "ball.1", "gone.0":
        tab.page.goto(f"{small}#scene={place}.{scene('{}')}")
        tab.close_notice("not on the page")
    ball.handle.press("ArrowDown")
    expect(ball.caption).to_contain_text("At 0, 2. Size 7. Down")
    assert tab.page.evaluate("window.injected") is None


def test_a_painted_map_outlasts_a_link_but_not_a_new_map_in_its_cell(visit, small):
    tab = visit(small).live()
    drawn = tab.cell("map").figure
    paint(drawn)
    expect(drawn.caption).to_contain_text("Walls: 1 of")
    mine = tab.stored()
    tab.page.goto(f"{small}#scene=map.0." + scene('{"level":["##...",".....","....."]}'))
    expect(drawn.caption).to_contain_text("Walls: 2 of")
    assert tab.stored() == mine
    paint(drawn)
    expect(drawn.caption).to_contain_text("Walls: 3 of")
    tab.reload().live()
    expect(drawn.caption).to_contain_text("Walls: 3 of")
    tab.cell("map").run(MAP.replace("* 3", "* 4"))
    tab.cell("sum").run()  # by now, any request for the old map has been answered
    assert drawn.caption.inner_text() == "Walls: 0 of 20."


def test_a_teachers_notebook_has_its_files_and_markup_stays_text(visit, small):
    front = visit(small.removesuffix("small.html"), python=False)
    link = front.page.get_by_role("link", name=MARKUP)
    tab = visit(link.evaluate("it => it.href")).live()
    assert tab.page.title().startswith(MARKUP)
    expect(tab.cell("import rules").output).to_have_text("No running")
    expect(tab.cell("onerror").output).to_have_text(MARKUP)
    cell = tab.add_cell()
    for code in (
        "explore(lambda pen: pen.caption(M))",
        "explore(lambda pen: print(M))",
        "explore(lambda pen, a: None, {'a': Slider(M, 1, 0, 2)})",
        "explore(lambda pen, a: None, {'a': Choice('A', [M, 'b'])}, presets={M: {}})",
        "check(lambda a, b: print(M) or 0, 'overlap_area')",
        "raise ValueError(M)",
    ):
        assert MARKUP in cell.run(f"from lessons_lib import *\nM = {MARKUP!r}\n{code}").inner_text()
    for page in tab.page, front.page:
        assert page.evaluate("window.injected") is None and not page.locator("img[src=x]").count()


def test_the_page_says_so_if_python_cannot_start_and_tries_again(visit, small):
    script = """window.Worker = class extends Worker {
        postMessage(it) { super.postMessage(window.isMended ? it : {...it, runtime: "data:,"}) }
    }"""
    tab = visit(small, script=script)
    expect(tab.notices).to_contain_text("Python could not start")
    tab.cell("sum").type("mine = 1")
    assert b"mine = 1" in tab.download(tab.menu("Download notebook"))[1]
    tab.page.evaluate("window.isMended = true")
    tab.notices.get_by_role("button", name="Try again").click()
    expect(tab.live().cell("last").output).to_have_text("The end")


def test_printing_and_progress_show_while_a_cell_runs(visit, small):
    cell = visit(small).live().cell("sum")
    cell.start(
        "import time\nfrom lessons_lib.explorer.progress import progress_bar\nprint('Begun')\n"
        "progress_bar(4, 'Counting')(2)\ntime.sleep(5)\nprint('Done')"
    )
    expect(cell.node.locator(".news pre")).to_have_text("Begun")
    expect(cell.node.get_by_label("Counting")).to_have_js_property("value", 0.5)
    expect(cell.output).to_have_text("Begun Done")
    expect(cell.node.locator(".news")).to_have_count(0)


def test_a_loop_that_prints_for_ever_shows_a_few_lines_and_its_diagnosis(visit, small):
    cell = visit(small).live().cell("sum")
    cell.start("while True: print('Again')")
    expect(cell.node.locator(".news")).to_contain_text("The rest is left out")
    assert cell.node.bounding_box()["height"] < 500
    expect(cell.output).to_contain_text(STOPPED, timeout=60_000)
    assert cell.node.bounding_box()["height"] < 500


def test_memory_is_flat_over_a_hundred_runs(visit, small):
    tab = visit(small).live()
    tools = tab.page.context.new_cdp_session(tab.page)
    remember = "it => { (window.canvases ??= []).push(new WeakRef(it.querySelector('canvas'))) }"
    for _ in range(50):
        for cell in tab.cell("ball"), tab.cell("map"):
            cell.run()
            cell.node.evaluate(remember)
    tools.send("HeapProfiler.collectGarbage")
    assert tab.page.evaluate("canvases.filter((it) => it.deref()).length") <= 4
    count = "import gc\ngc.collect()\nsum(type(it) is type(ball) for it in gc.get_objects())"
    assert int(tab.cell("sum").run(count).inner_text()) <= 4
