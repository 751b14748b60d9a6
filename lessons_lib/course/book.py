"""`lessons export`: the course as a book of static HTML."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path

from bs4 import BeautifulSoup
from nbformat import NotebookNode
from pygments.formatters import HtmlFormatter

from lessons_lib.course.book_pages import PARTS, lesson_html, page_address
from lessons_lib.course.handout import as_handout
from lessons_lib.course.lesson_files import list_files, pictures_shown, read_files
from lessons_lib.course.notebook_files import read_notebook
from lessons_lib.course.publishing import CONTENTS, notebooks_to_publish, publish, signature

BOOK = "Sweep and Search"
STILL = (
    '<p class="note">The pictures here are still. In the notebook, you can drag them and edit the code.</p>'
)


@dataclass(frozen=True)
class Chapter:
    stem: str
    title: str
    question: str
    body: str
    pictures: dict[str, bytes]  # the teacher's files that are embedded in it

    def link(self, words: str = "{}", attributes: str = "") -> str:
        return f'<a href="{page_address(self.stem)}"{attributes}>{words.format(escape(self.title))}</a>'


def export_book(folder: Path, names: Sequence[str] = (), *, handout: bool = False) -> None:
    """Write a page for each notebook, from its saved outputs. An earlier book is replaced whole."""
    paths = notebooks_to_publish(folder, names)
    stems = [path.stem for path in paths]
    chapters = []
    for count, path in enumerate(paths, 1):
        print(f"[{count}/{len(paths)}] {path.name}", flush=True)
        chapters.append(_chapter(path, stems, handout))
    pages = {}
    for index, chapter in enumerate(chapters):
        before = chapters[index - 1].link("← {}", ' rel="prev"') if index else "<span></span>"
        after = "".join(it.link("{} →", ' rel="next"') for it in chapters[index + 1 : index + 2])
        nav = f'<nav>{before}<a href="{CONTENTS}.html">Contents</a>{after}</nav>'
        body = f"{nav}\n{STILL}\n<main>\n{chapter.body}\n</main>\n{nav}"
        pages[f"{chapter.stem}.html"] = _page(chapter.stem, f"{chapter.title} · {BOOK}", body)
    pages[f"{CONTENTS}.html"] = _page(CONTENTS, BOOK, _contents(chapters))
    publish(folder, pages)
    print(f"Pages in {folder}: {', '.join(pages)}")
    list_files({name: it for chapter in chapters for name, it in chapter.pictures.items()})
    print(f"Open {(folder / f'{CONTENTS}.html').resolve().as_uri()}")


def _chapter(path: Path, stems: Sequence[str], handout: bool) -> Chapter:
    notebook = as_handout(path, must_run=False) if handout else read_notebook(path)
    return as_chapter(path, notebook, lesson_html(notebook, path.parent, stems))


def as_chapter(path: Path, notebook: NotebookNode, page: BeautifulSoup) -> Chapter:
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    if code and not any(cell.outputs or cell.execution_count for cell in code):
        print(f"  It has not been run, so it has no pictures. Run: lessons refresh {path}", file=sys.stderr)
    heading, opening = page.select_one("h1"), page.select_one("h1 + p")
    question = opening and (opening.select_one("strong") or opening)
    title = heading.get_text() if heading else path.stem
    pictures = read_files(path.parent, pictures_shown(notebook.cells))
    return Chapter(path.stem, title, question.get_text() if question else "", str(page), pictures)


def _contents(chapters: Sequence[Chapter]) -> str:
    items = "\n".join(f"<li>{it.link()}<p>{escape(it.question)}</p></li>" for it in chapters)
    about = "<p>A course on 2D collision detection and pathfinding.</p>"
    return f'<main>\n<h1>{BOOK}</h1>\n{about}\n<ol class="contents">\n{items}\n</ol>\n</main>'


def _page(stem: str, title: str, body: str) -> bytes:
    """Each page holds its own style and pictures, so that one can be sent on alone."""
    style = HtmlFormatter().get_token_style_defs(".highlight")
    page = f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
{signature(f"{stem}.html")}
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title>
<style>{" ".join(style)}\n{(PARTS / "book.css").read_text("utf-8")}</style>
<script>{(PARTS / "print.js").read_text("utf-8")}</script>
</head>
<body>
{body}
</body>
</html>
"""
    return page.encode()
