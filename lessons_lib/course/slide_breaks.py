"""Cut a lesson's cells into pieces that fit a slide, and deal them out."""

import ast
import copy
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from lessons_lib.course.notebook_files import syntax_tree, tags
from lessons_lib.course.slide_sizes import (
    ASIDE_WIDTH,
    EXPLORER,
    FENCE,
    ROOM,
    VERDICT,
    code_height,
    code_scale,
    output_height,
    prose_height,
)

SCALES = [percent / 100 for percent in range(100, 34, -5)]
SMALLEST_CODE = 0.8  # below this, code and what it prints are better on two slides
ASIDE_SCALES = (0.85, 0.8, 0.75)
ASIDE_ROOM = 600  # clear of the arrows in the corner
FOLDED_CODE = 40  # the height of a cell whose code is hidden


@dataclass(frozen=True)
class Piece:
    cell: NotebookNode
    height: float
    scale: float = 1  # of its letters
    side: Literal["left", "right"] | None = None


def slides_of(notebook: NotebookNode) -> list[list[Piece]]:
    """A heading starts a slide, and so does whatever no longer fits. A piece of no height is never shown."""
    slides: list[list[Piece]] = []
    for cell in notebook.cells:
        if "teacher" in tags(cell) and cell.cell_type == "code":
            pieces = [Piece(copy.deepcopy(cell), 0)]  # it may make a name that others use
        elif "teacher" in tags(cell) or cell.cell_type == "raw" or not cell.source.strip():
            continue
        else:
            pieces = list(_code_pieces(cell) if cell.cell_type == "code" else _prose_pieces(cell))
        for piece in pieces:
            if slides and (pair := _side_by_side(slides[-1], piece)):
                slides[-1] = pair
                continue
            used = sum(it.height for it in slides[-1]) if slides else ROOM
            if not slides or used + piece.height > ROOM or (_is_heading(piece) and not _bare(slides[-1])):
                slides.append([])
            slides[-1].append(piece)
    return slides


def _side_by_side(slide: list[Piece], words: Piece) -> list[Piece] | None:
    """Things to try are no use without their figure, so they stand beside it when they can."""
    figure, *beside = slide
    text = "\n\n".join(piece.cell.source for piece in [*beside, words])
    if (
        (beside and figure.side is None)
        or words.cell.cell_type != "markdown"
        or tags(words.cell)
        or re.search(r"^(#|\||```|\$\$)|!\[|<img", text, re.M)
        or not any(
            "alt" in it.get("metadata", {}).get("image/png", {}) for it in figure.cell.get("outputs", [])
        )
        or max(map(len, figure.cell.source.splitlines())) > 72
    ):
        return None
    for scale in ASIDE_SCALES:
        if prose_height(text, scale, ASIDE_WIDTH) <= ASIDE_ROOM:
            return [replace(figure, side="left"), Piece(new_markdown_cell(text), ROOM, scale, "right")]
    return None


def _is_heading(piece: Piece) -> bool:
    return piece.cell.cell_type == "markdown" and bool(re.match(r"#+ ", piece.cell.source))


def _bare(slide: list[Piece]) -> bool:
    """Nothing but headings so far."""
    return all(_is_heading(piece) and "\n" not in piece.cell.source for piece in slide)


def _fitted(cell: NotebookNode, height: Callable[[float], float], largest: float = 1) -> Piece:
    scale = next((it for it in SCALES if it <= largest and height(it) <= ROOM), SCALES[-1])
    return Piece(cell, min(height(scale), ROOM), scale)


def _prose_pieces(cell: NotebookNode) -> Iterator[Piece]:
    groups: list[str] = []
    for block in _blocks(cell.source):
        if groups and not re.match(r"#+ ", block):
            joined = f"{groups[-1]}\n\n{block}"
            if prose_height(joined) <= ROOM or re.fullmatch(r"#+ .*", groups[-1]):
                groups[-1] = joined
                continue
        groups.append(block)
    for text in groups:
        yield _prose_piece(text, cell)


def _prose_piece(text: str, origin: NotebookNode) -> Piece:
    cell = new_markdown_cell(text, metadata=copy.deepcopy(origin.metadata))
    if "attachment:" in text and "attachments" in origin:
        cell.attachments = origin.attachments
    return _fitted(cell, lambda scale: prose_height(text, scale))


def _blocks(markdown: str) -> list[str]:
    """Paragraphs, lists and tables. Fenced code, a formula and a folded answer each stay whole."""
    blocks, in_code, in_formula, depth = [""], False, False, 0
    for line in markdown.splitlines():
        if FENCE.match(line):
            in_code = not in_code
        elif not in_code:
            in_formula ^= line.count("$$") % 2 == 1
            depth += len(re.findall(r"<(details|div)\b", line)) - len(re.findall(r"</(details|div)>", line))
        if line.strip() or in_code or in_formula or depth > 0:
            blocks[-1] += f"{line}\n"
        else:
            blocks.append("")
    return [block.rstrip() for block in blocks if block.strip()]


def _code_pieces(cell: NotebookNode) -> Iterator[Piece]:
    """The code, and what it shows on the next slide if both do not fit on one."""
    printed = [output for output in cell.outputs if output.output_type == "stream"]
    shown = [output for output in cell.outputs if output.output_type != "stream"]
    whole = _code_piece(cell.source, cell.outputs, cell)
    code, call = _split_last_call(cell.source)
    if call and _figure_height(call, shown, cell) > (0 if whole.scale < 1 else ROOM / 3):
        if all(isinstance(it, ast.Import | ast.ImportFrom) for it in syntax_tree(code).body):
            yield Piece(new_code_cell(code), 0)
        else:
            yield from _definitions(code, printed, cell)
        yield _code_piece(call, shown, cell)
    elif whole.scale >= min(SMALLEST_CODE, code_scale(cell.source) - 0.05):
        yield whole
    elif not cell.outputs:
        yield from _definitions(cell.source, [], cell)
    else:
        # A loop that prints, or a chart built call by call, cannot be cut. Show a copy of its code first.
        yield _prose_piece(f"```python\n{cell.source}\n```", cell)
        hidden = copy.deepcopy(cell)
        hidden.metadata.setdefault("jupyter", {})["source_hidden"] = True
        yield _fitted(
            hidden, lambda scale: FOLDED_CODE + sum(output_height(it, scale) for it in cell.outputs)
        )


def _definitions(source: str, printed: list[NotebookNode], origin: NotebookNode) -> Iterator[Piece]:
    """Code too long for one slide is cut between its top-level statements."""
    lines, cuts = source.splitlines(), [0]
    ends = [] if printed else [statement.end_lineno or 0 for statement in _statements(source)]
    for end, next_end in pairwise(ends):
        if end < next_end and code_height("\n".join(lines[cuts[-1] : next_end]), SMALLEST_CODE) > ROOM:
            cuts.append(end)
    for start, end in pairwise([*cuts, len(lines)]):
        yield _code_piece("\n".join(lines[start:end]).strip("\n"), printed, origin, last=False)


def _code_piece(source: str, outputs: list[NotebookNode], origin: NotebookNode, last: bool = True) -> Piece:
    cell = new_code_cell(source, outputs=copy.deepcopy(outputs), metadata=copy.deepcopy(origin.metadata))
    printed = [output for output in outputs if output.output_type == "stream"]
    figure = _figure_height(source, [it for it in outputs if it not in printed], origin) if last else 0

    def height(scale: float) -> float:
        return code_height(source, scale) + sum(output_height(it, scale) for it in printed) + figure

    return _fitted(cell, height, code_scale(source))


def _figure_height(source: str, shown: list[NotebookNode], origin: NotebookNode) -> float:
    if re.search(r"^check\(", source, re.M):
        return EXPLORER + VERDICT  # whatever is saved, the teacher may type in the answer
    if origin.execution_count is None and not origin.outputs:  # never run, so allow for a figure
        last = _statements(source)[-1:]
        return (
            EXPLORER if last and isinstance(last[0], ast.Expr) and "print(" not in ast.unparse(last[0]) else 0
        )
    return sum(map(output_height, shown))


def _split_last_call(source: str) -> tuple[str, str]:
    """A cell's last statement, apart from the rest, if it can be run as a cell of its own."""
    statements = _statements(source)
    if len(statements) < 2 or not isinstance(statements[-1], ast.Expr):
        return source, ""
    end = statements[-2].end_lineno or 0
    # pyplot closes its figure at the end of a cell.
    if end >= statements[-1].lineno or re.search(r"\b(plt|pyplot)\.|\bdisplay\(", source):
        return source, ""
    lines = source.splitlines()
    return "\n".join(lines[:end]), "\n".join(lines[end:]).strip("\n")


def _statements(source: str) -> list[ast.stmt]:
    """Of plain Python only: a `%magic` may apply to the whole cell."""
    try:
        return ast.parse(source).body
    except (SyntaxError, ValueError):
        return []
