"""The site's HTML: the book's pages, with each code cell marked so that web/src can make it live."""

import base64
import copy
import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup
from jinja2 import Environment, FileSystemLoader
from nbformat import NotebookNode

from lessons_lib.contents import ENTRIES, GLOSSARY, LESSONS, PARTS, STEMS
from lessons_lib.course.assignments import read_assignment
from lessons_lib.course.book import BOOK, Chapter, as_chapter
from lessons_lib.course.book_pages import lesson_html, page_address
from lessons_lib.course.handout import as_handout
from lessons_lib.course.lesson_files import course_data, files_beside
from lessons_lib.course.notebook_files import as_bytes, read_notebook, tags
from lessons_lib.course.publishing import CONTENTS, REVIEW, SEARCH
from lessons_lib.course.site.assets import Assets
from lessons_lib.course.site.front import WAYS_IN, cover_of
from lessons_lib.course.site.review import predictions_in
from lessons_lib.course.site.search import passages
from lessons_lib.course.site.staging import stage
from lessons_lib.course.site.terms import glossary_terms, mark_terms

TEMPLATES = Path(__file__).with_name("templates")
JUPYTER_ONLY = "jupyter"  # the tag of a cell that would be wrong on a web page
DESCRIPTION = "A course on 2D collision detection and pathfinding, in which your own code drives the figures."
COURSE_COVER = "08_breakout"
PICTURE_ENDINGS = {"data:image/png;base64": "png", "data:image/jpeg;base64": "jpg"}


@dataclass(frozen=True)
class Lesson:
    chapter: Chapter
    cells: list[dict[str, Any]]  # the code cells that are on its page
    exercises: dict[str, str]  # the id of the cell that checks each
    title: str  # as its notebook has it
    notebook: dict[str, Any]  # for the page to put the reader's work in
    files: dict[str, bytes]  # its pictures, and its notebook for downloading
    beside: dict[str, bytes]  # the teacher's own files, which its cells import or name
    data: dict[str, bytes]  # the levels and boards that the library must have for it
    cover: str  # the address of the picture that stands for it, if it has one
    is_reference: bool  # the glossary or a manual

    @property
    def question(self) -> str:
        entry = LESSONS.get(self.chapter.stem)
        return entry.question if entry else self.chapter.question


def read_lesson(path: Path, stems: Sequence[str], handout: bool) -> Lesson:
    notebook = as_handout(path) if handout else read_notebook(path)
    files = {f"notebooks/{path.stem}.ipynb": as_bytes(notebook)}
    shown = copy.deepcopy(notebook)
    for index, cell in enumerate(shown.cells):
        cell.metadata["index"] = index
        cell.setdefault("id", f"cell-{index}")
    shown.cells = [cell for cell in shown.cells if JUPYTER_ONLY not in tags(cell)]
    page = lesson_html(shown, path.parent, stems, TEMPLATES / "cells.html.j2")
    code = [cell for cell in shown.cells if cell.cell_type == "code"]
    if code:
        stage(page, code, is_project=_is_project(path.stem))
        mark_terms(page, path.stem, glossary_terms())
    for number, row in enumerate(page.select("tbody tr") if path.stem == GLOSSARY else ()):
        row["id"] = f"term-{number}"
    files |= _take_out_pictures(page)
    for wide in page.select(".wide, pre.output"):
        wide["tabindex"] = "0"  # so that the keyboard can scroll it
    cells = [
        {
            "id": cell.id,
            "index": cell.metadata.index,
            "source": cell.source.replace("\r\n", "\n"),  # as the editor will, or it would seem edited
        }
        for cell in code
    ]
    assignment = read_assignment(path)
    exercises = {
        task.function: next((it["id"] for it in cells if f"check({task.function}" in it["source"]), "")
        for task in assignment.tasks
    }
    beside, data = files_beside(path, shown.cells, linked=False), course_data(shown.cells)
    if cover := cover_of(code) or b"":
        files[_picture_name(cover, "png")] = cover
    chapter, address = as_chapter(path, shown, page), _picture_name(cover, "png") if cover else ""
    light, is_reference = _with_addresses(notebook, files), path.suffix == ".md"
    return Lesson(
        chapter, cells, exercises, assignment.title, light, files, beside, data, address, is_reference
    )


def site_pages(lessons: Sequence[Lesson], assets: Assets, url: str = "") -> dict[str, bytes]:
    """`url` is where the site will be. Most programs that preview a link need its picture's whole address."""
    templates = Environment(loader=FileSystemLoader(TEMPLATES), autoescape=True)
    templates.filters["page"] = page_address
    templates.globals.update(course=BOOK, assets=assets.addresses, url=url and f"{url.rstrip('/')}/")
    files = {name: content for lesson in lessons for name, content in lesson.files.items()}
    pages = {it.chapter.stem: it for it in lessons}
    cover = next((it.cover for it in [*filter(None, [pages.get(COURSE_COVER)]), *lessons] if it.cover), "")
    for_python = assets.addresses | {"bytes": assets.bytes_to_start}

    def render(stem: str, template: str, about: dict[str, Any], **parts: Any) -> None:
        parts = {"about": about | {"assets": for_python}, "description": DESCRIPTION, "cover": cover} | parts
        files[f"{stem}.html"] = templates.get_template(template).render(parts).encode()

    for before, lesson, after in zip([None, *lessons], lessons, [*lessons[1:], None], strict=False):
        stem = lesson.chapter.stem
        about = {
            "lesson": stem,
            "title": lesson.title,
            "cells": lesson.cells,
            "exercises": list(lesson.exercises.items()),
            "project": _is_project(stem),
            "notebook": lesson.notebook,
            "pages": {it.title: page_address(it.stem) for it in ENTRIES if it.stem in pages},
        }
        preview = {"description": f"{lesson.question} {DESCRIPTION}".strip(), "cover": lesson.cover or cover}
        render(stem, "page_of_lesson.html.j2", about, lesson=lesson, before=before, after=after, **preview)
    render(SEARCH, "search.html.j2", {})
    practised = [it for it in ENTRIES if it.has_questions and it.stem in pages]
    practised = [] if REVIEW in pages else practised  # a teacher's own notebook may have that name
    if practised:
        listed = [{"stem": it.stem, "title": it.title, "page": page_address(it.stem)} for it in practised]
        asked = [(it.stem, html) for it in practised for html in predictions_in(pages[it.stem].chapter.body)]
        render(REVIEW, "review.html.j2", {"review": listed}, predictions=asked)
    found = [passage for it in lessons for passage in passages(it.chapter, it.question)]
    files[f"{SEARCH}.json"] = json.dumps(found, ensure_ascii=False).encode()
    cells, opening = _opening_figure(lessons[0])
    render(
        CONTENTS,
        "front.html.j2",
        {"cells": cells},
        pages=pages,
        order=list(pages),
        groups=_groups([it for it in lessons if not it.is_reference]),
        references=[it for it in lessons if it.is_reference],
        ways_in=WAYS_IN if all({it.stem, it.pictured_by} <= pages.keys() for it in WAYS_IN) else [],
        electives={entry.stem for entry in ENTRIES if entry.is_elective},
        opening=opening,
        has_review=bool(practised),
        first=lessons[0],
    )
    return files


def _is_project(stem: str) -> bool:
    return stem in STEMS and stem.startswith("project_")


def _picture_name(content: bytes, ending: str) -> str:
    return f"pictures/{hashlib.sha256(content).hexdigest()[:16]}.{ending}"


def _take_out_pictures(page: BeautifulSoup) -> dict[str, bytes]:
    """As files of their own, so that the words arrive first."""
    files = {}
    for picture in page.select("img[src^='data:']"):
        kind, _, data = str(picture["src"]).partition(",")
        if kind in PICTURE_ENDINGS:
            content = base64.b64decode(data)
            picture["src"] = name = _picture_name(content, PICTURE_ENDINGS[kind])
            files[name] = content
    for picture in page.select("[data-outline] img"):  # the page knows these sizes, so nothing jumps
        picture["loading"] = "lazy"
    return files


def _with_addresses(notebook: NotebookNode, files: Mapping[str, bytes]) -> dict[str, Any]:
    """A picture that is among `files` is replaced by its address, so that it is not downloaded twice."""
    light: dict[str, Any] = json.loads(as_bytes(notebook))
    for data in (it.get("data", {}) for cell in light["cells"] for it in cell.get("outputs", [])):
        if (name := _picture_name(base64.b64decode(data.get("image/png", "")), "png")) in files:
            data["image/png"] = name
    return light


def _opening_figure(lesson: Lesson) -> tuple[list[dict[str, Any]], str]:
    """The cells up to a lesson's first figure, and their HTML."""
    blocks = BeautifulSoup(lesson.chapter.body, "html.parser").select(".cell")
    count = next((n for n, block in enumerate(blocks, 1) if block.select_one("[data-outline]")), 0)
    return lesson.cells[:count], "".join(str(it.find_parent("details") or it) for it in blocks[:count])


def _groups(lessons: Sequence[Lesson]) -> dict[str, list[Lesson]]:
    """By subject. A teacher's own lessons come first, since they are what that teacher's class is after."""
    own = [it for it in lessons if it.chapter.stem not in LESSONS]
    by_stem = {it.chapter.stem: it for it in lessons}
    groups = {"Your class's lessons": own}
    groups |= {name: [by_stem[it.stem] for it in part if it.stem in by_stem] for name, part in PARTS.items()}
    return {name: group for name, group in groups.items() if group}
