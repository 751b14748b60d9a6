"""Cut a lesson into slides by its structure alone. The browser makes each one fit: see slide_parts."""

import copy
import re
from collections.abc import Iterator

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from lessons_lib.course.folding import fold_title, only_sets_up
from lessons_lib.course.notebook_files import tags
from lessons_lib.course.pairing import Block, Pairing, names_on, pair

MOST_BLOCKS = 3  # paragraphs, lists and the like on one slide
HEADING = re.compile(r"#+ ")
WIDE = re.compile(r"^(\||```|~~~)|!\[|<img", re.M)  # too wide to share a slide
LIST = re.compile(r"([-*]|\d+\.) ")
PREDICTION = "**Predict"
ITALICS = re.compile(r"(?<![*\w])\*([^*\n]+)\*(?!\*)")
BESIDE = "beside-"  # words tagged beside-NAME show the output of the cell tagged NAME


def slide_cells(lesson: NotebookNode) -> list[NotebookNode]:
    """Copies of the lesson's cells, each with its slide type, and words tagged with what they speak of."""
    cells = [piece for cell in lesson.cells for piece in _pieces(cell)]
    lent: set[int] = set()
    for index, (cell, pairing) in enumerate(zip(cells, pair(list(map(_block, cells))), strict=True)):
        if _is_open_prose(cell) and (subject := _shown_beside(cells, index, pairing)) is not None:
            lent.add(subject)
            _tag(cell, f"{BESIDE}output-{subject}")
    opening = None  # the first cell of the slide so far
    for index, cell in enumerate(cells):
        if index in lent:
            _tag(cell, f"output-{index}")
        if "teacher" in tags(cell) or (
            index in lent and _is_bare_figure(cells, index) and cell is not cells[-1]
        ):
            kind = "skip"  # it still runs
        elif opening and _joins(opening, cells[index - 1], cell):
            kind = "fragment"
        else:
            kind, opening = "slide", cell
        cell.metadata.slideshow = {"slide_type": kind}
    return cells


def _pieces(cell: NotebookNode) -> Iterator[NotebookNode]:
    cell, title = copy.deepcopy(cell), fold_title(cell)
    if cell.cell_type == "raw" or not cell.source.strip():
        return
    if cell.cell_type == "code":
        if title and "teacher" not in tags(cell):
            fold = f"<details><summary>{title}</summary></details>"
            yield new_markdown_cell(fold, metadata={"tags": ["fold"]})
            _tag(cell, "folded")
        yield cell
    elif "teacher" not in tags(cell):
        folded = f"<details><summary>{title}</summary>\n\n{cell.source}\n\n</details>"
        for text in [folded] if title else _passages(cell.source):
            piece = new_markdown_cell(text, metadata=copy.deepcopy(cell.metadata))
            if "attachment:" in text and "attachments" in cell:
                piece.attachments = cell.attachments
            yield piece


def _passages(markdown: str) -> list[str]:
    """A heading starts one. A list, a formula or a folded answer stays with the words before it."""
    passages: list[list[str]] = []
    for block in _blocks(markdown):
        body = [it for it in passages[-1] if not re.fullmatch("#+ .*", it)] if passages else []
        full = len(body) >= MOST_BLOCKS and not (LIST.match(block) or block.startswith(("<details", "$$")))
        crowded = (LIST.match(block) or PREDICTION in block) and any(map(WIDE.search, body))
        if not passages or (body and HEADING.match(block)) or full or crowded:
            passages.append([])
        passages[-1].append(block)
    return ["\n\n".join(blocks) for blocks in passages]


def _blocks(markdown: str) -> list[str]:
    """Paragraphs, lists and tables. Fenced code, a formula and a folded answer each stay whole."""
    blocks, in_code, in_formula, depth = [""], False, False, 0
    for line in markdown.splitlines():
        if re.match(r"\s*(```|~~~)", line):
            in_code = not in_code
        elif not in_code:
            in_formula ^= line.count("$$") % 2 == 1
            depth += len(re.findall(r"<(details|div)\b", line)) - len(re.findall(r"</(details|div)>", line))
        if line.strip() or in_code or in_formula or depth > 0:
            blocks[-1] += f"{line}\n"
        else:
            blocks.append("")
    return [block.rstrip() for block in blocks if block.strip()]


def _block(cell: NotebookNode) -> Block:
    """A printed result can stand beside words too."""
    if cell.cell_type == "markdown":
        return Block(bool(HEADING.match(cell.source)), ITALICS.findall(cell.source))
    if not cell.outputs or fold_title(cell):
        return Block()
    outlines = [it.get("metadata", {}).get("image/png", {}).get("outline", "{}") for it in cell.outputs]
    return Block(controls=frozenset().union(*map(names_on, outlines)))


def _shown_beside(cells: list[NotebookNode], index: int, pairing: Pairing) -> int | None:
    """Words that name nothing stand alone if they are wide, or lead up to code that shares their slide."""
    text = cells[index].source
    if pairing.names:
        return pairing.figure
    if WIDE.search(text) or pairing.figure is None or not pairing.is_in_section:
        return None
    is_before_code = index + 1 < len(cells) and cells[index + 1].cell_type == "code"
    subject = index + 1 if is_before_code and not LIST.match(_blocks(text)[-1]) else pairing.figure
    return subject if subject < index or _is_bare_figure(cells, subject) else None


def _joins(opening: NotebookNode, previous: NotebookNode, cell: NotebookNode) -> bool:
    """Code joins the words that lead up to it, and a hint joins its exercise."""
    if cell.cell_type == "markdown":
        return "hint" in tags(cell) and "<details" in cell.source and not WIDE.search(cell.source)
    has_room = not any(tag.startswith(BESIDE) for tag in tags(opening)) and not WIDE.search(opening.source)
    return "folded" in tags(cell) or (previous is opening and _is_open_prose(opening) and has_room)


def _is_figure(cell: NotebookNode) -> bool:
    return any(kind.startswith("image/") for output in cell.outputs for kind in output.get("data", {}))


def _is_bare_figure(cells: list[NotebookNode], index: int) -> bool:
    return _is_figure(cells[index]) and only_sets_up(cells[index], has_figure=True, is_first=index == 1)


def _is_open_prose(cell: NotebookNode) -> bool:
    return cell.cell_type == "markdown" and not tags(cell) & {"hint", "solution", "fold"}


def _tag(cell: NotebookNode, tag: str) -> None:
    cell.metadata.tags = sorted(tags(cell) | {tag})
