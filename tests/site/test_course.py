"""The course's own pages."""

import re
import zipfile
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from lessons_lib.course.notebook_files import tags
from tests.browser.explorers import Figure, middle
from tests.course.test_own_exercise import STUB, lesson_in
from tests.levels.tiled_maps import as_tmx, tiled_map, tiles
from tests.notebooks.lesson import NOTEBOOKS
from tests.optional import slow
from tests.site.needs import need
from tests.site.stage_walk import SIZES, stage_faults
from tests.site.visiting import HELD_BACK, WHOLE_PAGE_MS, Cell, paint

pytestmark = slow
AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
FOR_THE_LEARNER = """() => {
    const page = document.body.cloneNode(true);
    for (const fold of page.querySelectorAll("details"))
        if (fold.querySelector("summary").textContent.includes("teacher")) fold.remove();
    for (const note of page.querySelectorAll(".outputs .note")) note.remove();
    return page.textContent;
}"""
NOTE_LATE_IMPORTS = """window.Worker = class extends Worker {
    constructor(...given) {
        super(...given);
        this.addEventListener("message", ({data}) => { window.importedLate ||= data.download?.waits });
    }
}"""
TOPS = """async () => {
    await document.fonts.ready;
    for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
    const title = document.querySelector("h1").offsetTop;
    return [...document.querySelectorAll(".prose")].map((it) => it.offsetTop - title);
}"""


def words(text):
    return " ".join(text.split())


def serious_faults(tab):
    tab.page.evaluate(need(AXE.exists() and AXE, "axe-core: run `npm ci`").read_text("utf-8"))
    faults = []
    for scheme in "light", "dark":
        tab.page.emulate_media(color_scheme=scheme)
        found = tab.page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        serious = [it for it in found if it["impact"] in ("serious", "critical")]
        faults += [(scheme, it["id"], [node["html"][:120] for node in it["nodes"][:3]]) for it in serious]
    return faults


@pytest.mark.parametrize("stem", sorted(path.stem for path in NOTEBOOKS.glob("*.ipynb")))
def test_a_page_gives_its_saved_captions_and_its_solutions_pass(visit, course, stem):
    cells = [it for it in nbformat.read(NOTEBOOKS / f"{stem}.ipynb", 4).cells if "jupyter" not in tags(it)]
    tab = visit(f"{course}{stem}.html", script=NOTE_LATE_IMPORTS).live()
    while (offers := tab.page.get_by_role("button", name="Work it out here")).count():
        left = offers.count() - 1
        offers.first.click()
        expect(offers).to_have_count(left, timeout=WHOLE_PAGE_MS)
    for figure in tab.page.locator(".sas-explorer").all():
        figure.focus()  # which puts it on the stage, where it is drawn in full
        expect(figure.locator("[aria-busy=true]")).to_have_count(0)
    assert [it for it in tab.page.locator("pre.error, .sas-error, .notice").all_text_contents() if it] == []
    first_cell = next(it for it in cells if it.cell_type == "code")
    for cell in (it for it in cells if it.cell_type == "code"):
        pictures = [it.get("metadata", {}).get("image/png", {}) for it in cell.outputs]
        saved = [words(it["alt"]) for it in pictures if "outline" in it]
        output = tab.cell(cell.id).output
        if cell.source.endswith("\nproject.game()") and cell is not first_cell:
            saved.pop()  # the page shows the game once
        if not output.locator(".note").count():
            shown = output.locator(".sas-explorer:not(.waiting) .sas-caption").all_text_contents()
            assert list(map(words, shown)) == saved
        else:
            assert re.search(r"plt\.|matplotlib|\.axes", cell.source)
    for size in SIZES:
        assert stage_faults(tab, size) == []
    assert not re.findall(r".{0,60}(?:Jupyter|[Kk]ernel|Run All).{0,60}", tab.page.evaluate(FOR_THE_LEARNER))

    exercises, solutions = ([it for it in cells if tag in tags(it)] for tag in ("exercise", "solution"))
    for exercise, solution in zip(exercises, solutions, strict=False):
        name = re.search(r"^check\((\w+)\)", exercise.source, re.M)[1]
        answer = re.search(r"```python\n(.*?)```", solution.source, re.S)[1]
        before = exercise.source.partition("\ncheck(")[0]
        output = tab.cell(exercise.id).run(f"{before}\n{answer}\ncheck({name})")
        assert f"✓ {name} passes" in output.inner_text()
    assert not tab.page.evaluate("window.importedLate"), "Add the module to web/build/first_modules.txt"
    tab.page.set_viewport_size({"width": 390, "height": 664})
    tab.page.evaluate("for (const fold of document.querySelectorAll('details')) fold.open = true")
    assert not tab.spills()
    if exercises:
        front = visit(course, context=tab.page.context, python=False)
        count = len(exercises)
        expect(front.page.locator(f"[data-lesson='{stem}'] .tally")).to_have_text(
            f"✓ {count} of {count} passed"
        )


def test_the_front_page_has_a_live_figure_and_the_map(visit, course):
    tab = visit(course, phone=True).live()
    figure = Figure(Cell(tab.page.locator(".cell:has(.sas-explorer)")))
    before = figure.caption.inner_text()
    figure.drag(figure.handle, -60, 40)
    expect(figure.caption).not_to_have_text(before)
    assert tab.page.locator(".contents a").count() == len(list(NOTEBOOKS.glob("*.ipynb")))
    assert tab.page.locator("h2").count() > 2
    assert not tab.spills() and tab.stored() == {}
    assert serious_faults(tab) == []


@pytest.mark.parametrize("phone", [False, True])
def test_figures_come_alive_with_no_jump_and_a_result_is_accessible(visit, course, phone):
    tab = visit(f"{course}01_overlap.html", script=HELD_BACK, phone=phone)
    expect(tab.page.get_by_text("Starting Python")).to_be_visible()
    assert tab.page.locator(".still img").first.evaluate("it => it.naturalWidth")
    before = tab.page.evaluate(TOPS)
    tab.page.evaluate("release()")
    assert tab.live().page.evaluate(TOPS) == pytest.approx(before, abs=2)
    expect(tab.page.locator(".progress")).to_be_hidden()
    tab.cell("def overlap_area").run("def overlap_area(a, b):\n    return 7\ncheck(overlap_area)\n1 / 0")
    tab.menu("Load notebook")
    assert serious_faults(tab) == []


def test_a_game_by_keys_and_by_touch(visit, course):
    tab = visit(f"{course}08_breakout.html", phone=True).live()
    cell, probe, keyboard = tab.cell("figures.game()"), tab.add_cell(), tab.page.keyboard
    cell.run("played = figures.game()\nplayed")
    game, scored = cell.figure, re.compile("Score [1-9]")
    paddle = "played.state.game.paddle_x / played.state.game.layout.width"

    game.node.locator(".sas-game").press("Enter")
    keyboard.down("ArrowLeft")
    expect(game.caption).to_contain_text(scored)
    keyboard.up("ArrowLeft")
    keyboard.press("Escape")
    assert float(probe.run(paddle).inner_text()) < 0.4

    game.node.focus()  # which puts it back on the stage
    game.button("Restart").tap()
    expect(game.caption).to_contain_text("Score 0")
    x, y = middle(game.button("Hold for right"))
    finger = tab.page.context.new_cdp_session(tab.page)
    finger.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
    expect(game.caption).to_contain_text(scored)
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert float(probe.run(paddle).inner_text()) > 0.6
    assert serious_faults(tab) == [] and not tab.spills()


def test_the_playground_keeps_maps_and_opens_and_saves_files(visit, course):
    tab = visit(f"{course}playground.html").live()
    chart = tab.cell("plt.subplots").output
    expect(chart.locator(".note")).to_contain_text(re.compile("needs matplotlib.*JupyterLab"))
    assert chart.locator("img").evaluate("it => it.decode().then(() => it.naturalWidth)")
    assert serious_faults(tab) == []

    search, editor = tab.cell("search_sandbox(level)").figure, tab.cell("level_editor()").figure
    tab.choose(editor.button("Open a file"), "bad.txt", b"\x00\x01?")
    expect(editor.node.locator(".sas-status")).to_contain_text("bad.txt")
    cave = as_tmx(tiled_map(tiles("Level", ".... ####", "gzip"), tiles("Decoration", "...# ....")))
    tab.choose(editor.button("Open a file"), "cave.tmx", cave.encode())
    editor.node.get_by_label("Level 4 tiles").check()
    assert serious_faults(tab) == []
    editor.button("Use these as walls").click()
    expect(editor.caption).to_contain_text("4 × 2 tiles")
    tab.choose(editor.button("Open a file"), "mine.txt", b"P...G\n.....\n#####\n")
    expect(editor.caption).to_contain_text("5 × 3 tiles")
    paint(editor)
    painted = ("my_level.txt", b"P...G\n..#..\n#####\n")
    assert tab.download(editor.button("Save")) == painted
    before = search.caption.inner_text()
    paint(search, 0.5 / 16, 2.5 / 5)
    expect(search.caption).not_to_have_text(before)
    after = search.caption.inner_text()

    tab.reload().live()
    expect(search.caption).to_have_text(after)
    expect(tab.add_cell().run("print(editor.level.rows)")).to_contain_text("'..#..'")
    assert tab.download(tab.menu("my_level.txt")) == painted


def test_a_page_from_disk_reads_and_says_how_to_make_it_live(visit, course, sites):
    tab = visit((sites.folder(course) / "01_overlap.html").as_uri())
    expect(tab.notices).to_contain_text("python -m http.server")
    expect(tab.page.get_by_text("def intervals_overlap")).to_be_visible()
    assert tab.page.locator("figure img").first.evaluate("it => it.naturalWidth")
    assert tab.page.evaluate("getComputedStyle(document.querySelector('footer')).textAlign") == "center"


def test_the_site_holds_the_licences_of_what_it_bundles(course, sites):
    (licences,) = sites.folder(course).glob("assets/licences-*.txt")
    text = licences.read_text("utf-8")
    for name in "Pyodide", "Python", "Emscripten", "numpy", "DejaVu", "@codemirror/view", "@lezer/python":
        assert f"======== {name}" in text
    assert "NumPy Developers" in text and "Mozilla Public License" in text
    assert licences.name in (sites.folder(course) / "index.html").read_text("utf-8")


def test_a_teachers_exercise_checks_itself_in_a_handout_that_holds_no_answer(visit, sites, tmp_path):
    lesson = lesson_in(tmp_path)
    url = sites.build("own", lesson, handout=True)
    (work,) = sites.folder(url).glob("assets/work-*.zip")
    assert [name for name in zipfile.ZipFile(work).namelist() if name.endswith(".py")] == ["tools.py"]
    assert not any(b"behind the guard" in path.read_bytes() for path in sites.folder(url).rglob("mine.*"))
    cell = visit(f"{url}mine.html").live().cell(nbformat.read(lesson, 4).cells[2].id)
    assert "Draw the triangle" in cell.run(STUB.replace("...", "player[0]")).inner_text()
    assert "passes" in cell.run(STUB.replace("...", "abs(complex(*player))")).inner_text()
