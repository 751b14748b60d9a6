"""Find and change the links and pictures in a lesson's Markdown that lead to files beside it."""

import re
from collections.abc import Callable
from urllib.parse import unquote

from nbformat import NotebookNode

# Each form has an `address`. Those that can become plain words also have `words`.
FORMS = [
    r"""!\[[^\]\n]*\]\(\s*<?(?P<address>(?<=<)[^>\n]+|[^)\s]+)""",
    r"""<(?!a\b)\w+\b[^>]*?\b(?:src|href)=["'](?P<address>[^"'\n]+)""",
    r"""(?<!!)\[(?P<words>(?:[^\[\]\n]|\[[^\]\n]*\])+)\]\(\s*<?(?P<address>(?<=<)[^>\n]+|[^)\s]+)[^)\n]*\)""",
    r"""<a\b[^>]*?\bhref=["'](?P<address>[^"'\n]+)[^>]*>(?P<words>.*?)</a>""",
    r"""^\[[^\]\n]+\]:[ \t]*(?P<address>\S+)""",
]
CODE = r"```.*?```|`[^`\n]*`"
ELSEWHERE = re.compile(r"[a-z][a-z\d+.-]*:|[#/]", re.I)
LINK = r"\[[^\]]+\]\([^)]+\)"
BACK_AND_NEXT = re.compile(rf"^Back: {LINK}(?: · (?:Next: )?{LINK})?", re.M)


def change_links(markdown: str, change: Callable[[str], str | None]) -> str:
    """`change` gets each address as it is written. If it returns None, the link becomes plain words."""

    def changed(link: re.Match[str]) -> str:
        if not link["address"] or ELSEWHERE.match(link["address"]):
            return link[0]
        address = re.split("[#?]", link["address"])[0]
        if (new := change(address)) is None:
            return link.groupdict().get("words", link[0])
        start = link.start("address") - link.start()
        return link[0][:start] + new + link[0][start + len(address) :]

    for form in FORMS:
        markdown = re.sub(f"{CODE}|{form}", changed, markdown, flags=re.S | re.M)
    return markdown


def addresses(markdown: str) -> list[str]:
    """The files that this text shows or links to."""
    found = []

    def note(address: str) -> str:
        found.append(unquote(address))
        return address

    change_links(markdown, note)
    return found


def remove_dead_links(notebook: NotebookNode, is_there: Callable[[str], bool]) -> None:
    """A link to a file that is not there becomes plain words, and such a Back or Next is left out."""

    def living_parts(line: re.Match[str]) -> str:
        parts = re.split(r"(?<=\)) · ", line[0])
        return " · ".join(part for part in parts if all(map(is_there, addresses(part))))

    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            text = BACK_AND_NEXT.sub(living_parts, cell.source)
            cell.source = change_links(text, lambda address: address if is_there(unquote(address)) else None)
