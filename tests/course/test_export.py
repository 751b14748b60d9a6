import re
import shutil

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image

from lessons_lib.course import cli
from lessons_lib.course.notebook_files import find_notebook, read_notebook


def page(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


def test_pictures_carry_their_captions_and_links_stay_in_the_book(tmp_path, capsys):
    assert cli.main(["export", str(tmp_path), "4", "5"]) == 0
    assert "[2/3] 05_reflection.ipynb" in capsys.readouterr().out
    outputs = [out for cell in read_notebook(find_notebook("4")).cells for out in cell.get("outputs", [])]
    slabs = page(tmp_path / "04_slabs.html")
    captions = [out.metadata["image/png"]["alt"] for out in outputs if "image/png" in out.get("data", {})]
    assert [picture["alt"] for picture in slabs.select("img")] == captions
    assert {link["href"] for link in slabs.select("a:not([href^=http])")} == {
        "index.html",
        "05_reflection.html",
    }
    assert slabs.find("summary", string="Solution").parent.select(".highlight")
    assert [link.text[:2] for link in page(tmp_path / "index.html").select("a")] == ["04", "05", "Gl"]


def test_a_book_is_replaced_by_a_handout_but_another_page_never(tmp_path, capsys):
    cli.main(["export", str(tmp_path), "4"])
    assert cli.main(["export", str(tmp_path), "4", "--handout"]) == 0
    assert not page(tmp_path / "04_slabs.html").find("summary", string="Solution")
    (tmp_path / "index.html").write_text("my home page")
    assert cli.main(["export", str(tmp_path), "4"]) == 1
    assert (tmp_path / "index.html").read_text() == "my home page"
    assert "in the way" in capsys.readouterr().err


@pytest.mark.parametrize("pages_name_themselves", [True, False])
def test_a_smaller_book_leaves_no_page_of_the_earlier_one(tmp_path, capsys, pages_name_themselves):
    cli.main(["export", str(tmp_path), "4", "5"])
    shutil.copy(tmp_path / "05_reflection.html", tmp_path / "mine.html")
    for path in [] if pages_name_themselves else tmp_path.glob("[0i]*"):
        path.write_bytes(re.sub(rb' data-page=".*?"', b"", path.read_bytes()))
    assert cli.main(["export", str(tmp_path), "4", "--handout"]) == 0
    assert {it.name for it in tmp_path.iterdir()} == {
        "04_slabs.html",
        "glossary.html",
        "index.html",
        "mine.html",
    }
    assert "Removed 05_reflection.html" in capsys.readouterr().err


def test_a_teachers_notebook(tmp_path, capsys):
    Image.new("RGB", (4, 4)).save(tmp_path / "photo.png")
    prose = "# A < B\n\n![The board](photo.png) $a < b$ and `$5 or $6`\n\n$$\\left( x$$"
    outputs = [new_output("stream", text="<b>"), new_output("display_data", {"image/svg+xml": "<svg/>"})]
    cells = [new_markdown_cell(prose), new_code_cell("1", outputs=outputs)]
    nbformat.write(new_notebook(cells=cells), tmp_path / "my #1.ipynb")
    assert cli.main(["export", str(tmp_path / "book"), str(tmp_path / "my #1.ipynb")]) == 0
    mine, link = page(tmp_path / "book/my #1.html"), page(tmp_path / "book/index.html").a
    assert (link.text, link["href"]) == ("A < B", "my%20%231.html")
    assert [(it["alt"], it["src"][:5]) for it in mine.select("img")] == [
        ("The board", "data:"),
        ("A figure in the section A < B", "data:"),
    ]
    assert [it.text for it in mine.select("math, code, pre.output")] == [
        "a<b",
        "$5 or $6",
        "\\left( x",
        "<b>",
    ]
    said = capsys.readouterr()
    assert "could not be typeset" in said.err
    assert "my #1.html, glossary.html, index.html\nWith the lessons go:\n  photo.png\n" in said.out
