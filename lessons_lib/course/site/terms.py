"""Make a button of each glossary term where a page first uses it, so that its meaning can open in place."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from bs4 import BeautifulSoup

from lessons_lib.contents import GLOSSARY, STEMS
from lessons_lib.course.book_pages import lesson_html
from lessons_lib.course.notebook_files import read_notebook
from lessons_lib.files import course_folder

NOT_INSIDE = "a, button, code, pre, math, summary, h1, h2, h3, th, em, strong, details, [data-prediction]"
# These have an everyday meaning too, and the lessons use both.
EVERYDAY = r"consistent|depth|difference|drag|expand|face|frame|phase|sequence|state|tie"


class Term(NamedTuple):
    pattern: re.Pattern[str]
    meaning: str
    first_lesson: int  # its place in the course


@cache
def glossary_terms() -> list[Term]:
    """The longest first, so that "convex hull" is not taken for "convex"."""
    path = course_folder("notebooks") / f"{GLOSSARY}.md"
    terms = []
    for row in lesson_html(read_notebook(path), path.parent, STEMS).select("tbody tr"):
        names, meaning, lessons = row.select("td")[:3]
        places = [STEMS.index(str(it["href"]).partition(".")[0]) for it in lessons.select("a")]
        words = [it.strip() for it in re.sub(r"\(.*", "", names.get_text()).split(",")]
        for word in (it for it in words if not re.fullmatch(EVERYDAY, it.lower())):
            pattern = re.compile(rf"(?<![\w-]){re.escape(word)}s?(?![\w-])", re.IGNORECASE)
            terms.append(Term(pattern, meaning.get_text(), min(places, default=0)))
    return sorted(terms, key=lambda it: -len(it.pattern.pattern))


def mark_terms(page: BeautifulSoup, stem: str, terms: Sequence[Term]) -> None:
    """Only terms that the course has reached, and not in bold, where the lesson itself explains them."""
    place = STEMS.index(stem) if stem in STEMS else len(STEMS)
    for term in (it for it in terms if it.first_lesson <= place):
        for text in page.find_all(string=term.pattern):
            parent = text.parent
            if not parent or not parent.css.closest(".prose") or parent.css.closest(NOT_INSIDE):
                continue
            before, word, after = re.split(f"({term.pattern.pattern})", text, maxsplit=1, flags=re.IGNORECASE)
            button = page.new_tag(
                "button", attrs={"class": "term", "data-meaning": term.meaning}, string=word
            )
            text.replace_with(before, button, after)
            break
