"""The passages that the site's search looks through: a section of a page, or a term of the glossary."""

from collections.abc import Iterator
from urllib.parse import quote

from bs4 import BeautifulSoup, Tag

from lessons_lib.contents import GLOSSARY
from lessons_lib.course.book import Chapter
from lessons_lib.course.book_pages import page_address


def passages(chapter: Chapter, question: str) -> Iterator[dict[str, str]]:
    """Folded answers, solutions and teacher's notes are left out, so that a search gives nothing away."""
    page, address = BeautifulSoup(chapter.body, "html.parser"), page_address(chapter.stem)
    for hidden in page.select("details, .outputs, .for-teacher"):
        hidden.extract()
    if chapter.stem == GLOSSARY:
        for row in page.select("tbody tr"):
            term, meaning, *_, translation = map(_words, row.select("td"))
            yield {
                "address": f"{address}#{row['id']}",
                "page": chapter.title,
                "title": term,
                "text": f"{meaning}. {translation}",
            }
        return
    sections: list[tuple[Tag | None, list[str]]] = [(None, [])]
    for part in page.select(".prose > *"):
        if part.name in ("h2", "h3"):
            sections.append((part, []))
        elif part.name != "h1":
            sections[-1][1].append(_words(part))
    for heading, texts in sections:
        place = f"#{quote(str(heading['id']))}" if heading else ""
        title = _words(heading) if heading else chapter.title
        passage = {"address": address + place, "page": chapter.title, "title": title, "text": " ".join(texts)}
        if texts:
            yield passage if heading else passage | {"question": question}


def _words(element: Tag) -> str:
    return " ".join(element.get_text().split())
