"""Work that moves in a file: a lesson's notebook, or the whole course."""

import csv
import json

import nbformat
from nbclient import NotebookClient
from playwright.sync_api import expect

from lessons_lib.course.cli import main
from tests.optional import slow
from tests.site.notebooks import RIGHT, SMALL, STUB, WRONG, write_lesson
from tests.site.visiting import copy_link, front_of, paint

pytestmark = slow
NOTE_TYPES = """{
    const address = URL.createObjectURL;
    URL.createObjectURL = (blob) => ((window.types ??= []).push(blob.type), address(blob));
}"""


def test_a_downloaded_notebook_is_valid_is_marked_and_loads_back(visit, course, tmp_path):
    tab = visit(f"{course}01_overlap.html")
    tab.cell("def overlap_area").run(RIGHT)
    tab.add_cell().run("print('Mine')\n1 / 0")
    name, content = tab.download(tab.menu("Download notebook"))
    nbformat.validate(json.loads(content))
    (tmp_path / "ana.ipynb").write_bytes(content)
    assert main(["mark", str(tmp_path)]) == 0
    (row,) = csv.DictReader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines())
    assert (row["overlap_area"], row["passed"]) == ("1", "1")

    starting = visit(f"{course}01_overlap.html", context=tab.page.context, python=False)
    early = starting.download(starting.menu("Download notebook"))[1]
    assert early == content and "✓ overlap_area passes" in early.decode()

    other = visit(f"{course}01_overlap.html", python=False)
    for answer in "None of its code has been run", "no work that this page lacks":
        other.choose(other.menu("Load notebook"), name, content)
        other.close_notice(answer)
    assert other.cell("def overlap_area").text() == RIGHT
    assert [it.text() for it in other.own_cells()] == ["print('Mine')\n1 / 0"]


def test_the_closing_project_is_whole_in_a_notebook_and_in_a_link(visit, course, tmp_path):
    level = ("P.......E.G", "###########")
    show = "print(editor.level.rows, my_level.rows)"
    tab = visit(f"{course}playground.html").live()
    editor, game = tab.cell("level_editor()").figure, tab.cell("my_game = ")
    tab.choose(editor.button("Open a file"), "mine.txt", "\n".join(level).encode())
    expect(editor.caption).to_contain_text("11 × 2 tiles")
    game.run()
    link = copy_link(game.figure)
    tab.add_cell().type(show)
    name, content = tab.download(tab.menu("Download notebook"))
    tab.page.close()

    notebook = nbformat.reads(content.decode(), 4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    (last,) = (it for it in notebook.cells if it.source == show)
    assert last.outputs[0].text == f"{level} {level}\n"

    other = visit(f"{course}playground.html", python=False)
    other.choose(other.menu("Load notebook"), name, content)
    other.close_notice("Loaded 1 cell and 1 map")
    other = visit(f"{course}playground.html", context=other.page.context).live()
    expect(other.own_cells()[0].run()).to_have_text(f"{level} {level}")
    other.page.close()

    friend = visit(link).live()
    expect(friend.add_cell().run("print(my_game.values['played'].rows)")).to_have_text(str(level))


def test_all_work_moves_in_one_file_and_replaces_nothing_silently(visit, small):
    home = visit(small).live()
    home.cell("area").run(WRONG)
    school = visit(small, script=NOTE_TYPES).live()
    school.cell("area").run(RIGHT)
    school.cell("sum").run("open('note.txt', 'w').write('Hello');")
    school.add_cell().type("mine = 1")
    paint(drawn := school.cell("map").figure)
    expect(drawn.caption).to_contain_text("Walls: 1")
    name, content = school.download(school.menu("Download all my work"))
    for other in "Download notebook", "note.txt":
        school.download(school.menu(other))
    types = [it.partition(";")[0] for it in school.page.evaluate("types")]
    assert types == ["application/json", "application/x-ipynb+json", "text/plain"]
    home.cell("sum").type("newer = 1")

    home.choose(home.menu("Load all my work"), name, content)
    expect(home.notices).to_contain_text(
        "The file was newer in 1 place. What you had there is now in History."
    )
    home.close_notice("This browser was newer in 1 place")
    assert [home.cell("area").text(), home.cell("sum").text()] == [RIGHT, "newer = 1"]
    assert [it.text() for it in home.own_cells()] == ["mine = 1"]
    expect(home.cell("area").history().locator("pre")).to_have_text([RIGHT, WRONG])
    expect(home.cell("sum").history()).to_contain_text(["newer", "note.txt"])
    expect(home.cell("map").figure.caption).to_contain_text("Walls: 1")
    expect(home.cell("last").run("print(open('note.txt').read())")).to_have_text("Hello")
    home.choose(home.menu("Load all my work"), name, content)
    home.close_notice("no work that this browser lacks")

    front = visit(front_of(small), python=False)
    front.choose(front.page.get_by_role("button", name="Load all my work", exact=True), name, content)
    expect(front.tally("small")).to_have_text("✓ 1 of 1 passed")


def test_loaded_code_runs_only_when_asked(visit, small, tmp_path):
    cells = SMALL | {"sum": "print('Ran', 1)", "last": "print('Ran', 2)", "extra": "print('Ran', 3)"}
    content = write_lesson(tmp_path / "theirs.ipynb", cells).read_bytes()
    tab = visit(small).live()
    # Neither a cell that is running nor one that is waiting to may let the file's code through.
    tab.cell("sum").start("import time; time.sleep(4)")
    tab.cell("last").start()
    tab.choose(tab.menu("Load notebook"), "theirs.ipynb", content)
    expect(tab.notices).to_contain_text("What you had in 1 place is now in its History")
    ran = tab.page.locator(".outputs", has_text="Ran")
    assert tab.live() and ran.count() == 0
    assert tab.reload().live() and ran.count() == 0
    tab.close_notice("came from a file")
    expect(tab.cell("sum").run()).to_have_text("Ran 1")
    assert ran.count() == 1
    tab.choose(tab.menu("Load notebook"), "theirs.ipynb", content.replace(b"'Ran'", b"'Ran again'"))
    tab.notices.get_by_role("button", name="Run it").click()
    expect(ran.filter(has_text="again")).to_have_count(3)


def test_another_lessons_notebook_is_refused_by_name(visit, course, sites):
    tab = visit(f"{course}13_astar_that_jumps.html", python=False)
    (notebook,) = sites.folder(course).rglob("11_astar.ipynb")
    tab.choose(tab.menu("Load notebook"), "work.ipynb", notebook.read_bytes())
    expect(tab.notices).to_contain_text("work.ipynb was not loaded: it is the notebook of “11 · ")
    assert tab.stored() == {}


def test_bad_files_change_nothing(visit, small, tmp_path):
    tab = visit(small, python=False)
    tab.cell("area").type("mine = 1")
    before = tab.stored()
    good = write_lesson(tmp_path / "a.ipynb", SMALL | {"area": STUB + " # theirs"}).read_bytes()
    work = json.loads(tab.download(tab.menu("Download all my work"))[1])
    unreadable = b"", b"\x89PNG\x00", b"null", b'{"cells": 3}', b'{"cells": [null]}', good[:-20]
    for content, words in [
        *((it, "it is neither a notebook nor a file of your work, or it has been cut") for it in unreadable),
        (
            write_lesson(tmp_path / "b.ipynb", {"x": "x = 1"}).read_bytes(),
            "it is not a notebook of this lesson",
        ),
        (json.dumps(work | {"version": 3}).encode(), "it is from a newer version"),
        (json.dumps(work | {"items": [*work["items"], {}]}).encode(), "it is damaged"),
    ]:
        tab.choose(tab.menu("Load notebook"), "bad.ipynb", content)
        tab.close_notice(f"bad.ipynb was not loaded: {words}")
    assert tab.stored() == before


def test_a_notebook_loads_as_editors_save_it(visit, small, tmp_path):
    tab = visit(small, python=False)
    for encoding in "utf-8-sig", "utf-16":
        source = f"café = {encoding!r}\nprint(café)"
        text = write_lesson(tmp_path / "a.ipynb", SMALL | {"sum": source.replace("\n", "\r\n")}).read_text()
        tab.choose(tab.menu("Load notebook"), "a.ipynb", text.encode(encoding))
        tab.close_notice("Loaded 1 cell")
        assert tab.cell("sum").text() == source
