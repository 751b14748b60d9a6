"""Keep a course notebook's Back and Next links, and its table of lessons, in the order of contents.py."""

import re

from nbformat import NotebookNode

from lessons_lib.contents import ENTRIES, PARTS, STEMS, Entry
from lessons_lib.course.links import BACK_AND_NEXT

TABLE = re.compile(r"^\| Lesson \| The question \|\n(?:\|.*\n)+", re.MULTILINE)


def relink(notebook: NotebookNode, stem: str) -> None:
    if stem not in STEMS:
        return
    place = STEMS.index(stem)
    neighbours = [
        ("Back", ENTRIES[place - 1]),
        *(("Next", entry) for entry in ENTRIES[place + 1 : place + 2]),
    ]
    line = " · ".join(f"{way}: {_link(entry)}" for way, entry in neighbours)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = TABLE.sub(lambda _: _table(), BACK_AND_NEXT.sub(lambda _: line, cell.source))


def _table() -> str:
    rows = ["| Lesson | The question |", "|:--|:--|"]
    for heading, entries in PARTS.items():
        rows.append(f"| **{heading}** | |")
        rows += [
            f"| {_link(it)}{' (elective)' * it.is_elective} | {_escaped(it.question)} |" for it in entries
        ]
    return "\n".join(rows) + "\n"


def _link(entry: Entry) -> str:
    return f"[{_escaped(entry.title)}]({entry.stem}.ipynb)"


def _escaped(text: str) -> str:
    return text.replace("*", r"\*")
