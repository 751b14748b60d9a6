"""Find a rectangle of tile characters in some lines. Levels and Breakout boards are both read by this."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from lessons_lib.levels.level import SLOPE_DOWN, SLOPE_UP
from lessons_lib.levels.lines import LIMIT, MAX_SIDE, SEPARATORS, Line

SPACES = " \u00a0"  # a copy from a web page has no-break spaces
WORD = re.compile(r"([^\W\d_])(?!\1)[^\W\d_]")  # two different letters: "xxxx" is more likely a wall
IF_A_TITLE = ". If this line is a title, put a blank line under it"


@dataclass(frozen=True)
class TextGrid:
    rows: tuple[str, ...]
    lines: tuple[Line, ...]  # where each row came from
    separator: str  # between a spreadsheet's cells; "" in plain text

    def error(self, column: int, row: int, cause: str) -> ValueError:
        """An error about one cell, placed as an editor or a spreadsheet would count."""
        text = self.lines[row].text
        indent = 0 if self.separator else len(text) - len(text.lstrip())
        return self.lines[row].error(cause, indent + column + 1)


def read_grid(lines: Sequence[Line], tiles: str, *, titled: bool = True) -> TextGrid:
    """`tiles` has every character allowed. The first is the empty tile, which a gap also stands for.

    If `titled`, lines of other characters may stand above the grid.
    """
    first, separator = first_row(lines, tiles) or _nearest_to_a_row(lines, tiles)
    body = _body(lines, first, separator)
    grid = TextGrid(tuple(_row(line, separator, tiles, body[0]) for line in body), tuple(body), separator)
    check_rectangle(grid)
    _check_spacing(grid, tiles[0])
    _check_indentation(grid, tiles[0])
    for line in possible_rows(lines, body) if titled else lines[: lines.index(body[0])]:
        if not titled or _may_be_a_row(line.text, separator, tiles, len(grid.rows[0])):
            _row(line, separator, tiles, body[0] if titled else line)
    return _without_margin(grid, tiles[0]) if separator else grid


def possible_rows(lines: Sequence[Line], body: Sequence[Line]) -> list[Line]:
    """The lines above the grid that no gap sets apart from it. One may be a row with a slip in it."""
    # If every row has a blank line under it, one blank line is no gap.
    step = 2 if body[1:] and body[1].number == body[0].number + 2 else 1
    filled = [bool(line.text.strip()) for line in lines]
    return [
        lines[index] for index in range(lines.index(body[0])) if any(filled[index + 1 : index + 1 + step])
    ]


def first_row(lines: Sequence[Line], tiles: str) -> tuple[int, str] | None:
    """The index of the first line that has tiles and nothing else, and the separator between them."""
    allowed = {*tiles, ""}
    for index, line in enumerate(lines):
        for separator in "", *(mark for mark in SEPARATORS if mark in line.text):
            cells = _cells(line.text, separator)
            if any(cells) and allowed.issuperset(cells):
                # One tile with tabs round it is a spreadsheet's row, not an indented grid of one column.
                return index, "\t" if len(cells) == 1 and "\t" in line.text else separator
    return None


def _nearest_to_a_row(lines: Sequence[Line], tiles: str) -> tuple[int, str]:
    """With no good row: a row of an all-empty spreadsheet, or the line whose fault is worth reporting."""
    bare = [index for index, line in enumerate(lines) if line.text and not line.text.strip(SEPARATORS + '"')]
    scores = [(sum(map(line.text.count, tiles + SEPARATORS)), bool(line.text.strip())) for line in lines]
    index = bare[0] if len(bare) > 1 else scores.index(max(scores))
    return index, next((mark for mark in SEPARATORS if mark in lines[index].text), "")


def _cells(text: str, separator: str) -> list[str]:
    if separator:
        return [cell.strip() for cell in next(csv.reader([text], delimiter=separator, skipinitialspace=True))]
    return ["" if character in SPACES else character for character in text.strip()]


def _body(lines: Sequence[Line], first: int, separator: str) -> list[Line]:
    """The lines of the grid. A spreadsheet's rows of empty cells belong to it, even above its first tile."""
    tabs = lines[first].text.count("\t") if separator == "\t" else None
    filled = [i for i, line in enumerate(lines) if line.text.strip() or line.text.count("\t") == tabs]
    above = [index for index in filled if index < first]
    while separator and above and not any(_cells(lines[above[-1]].text, separator)):
        first = above.pop()
    return filled_lines(lines, [index for index in filled if index >= first])


def filled_lines(lines: Sequence[Line], filled: list[int]) -> list[Line]:
    """The lines with these indices, which must have no gap between them."""
    first = filled[0]
    # Line ends that were converted twice leave a blank line after every row.
    doubled = len(filled) > 2 and filled == list(range(first, filled[-1] + 1, 2))
    for expected, index in enumerate(filled, first):
        if index != expected and not doubled:
            raise lines[expected].error(
                f"a blank line with more below it: the grid began on line {lines[first].number}, "
                "and a file holds one grid, with no gaps"
            )
    if len(filled) > MAX_SIDE:
        raise lines[filled[MAX_SIDE]].error(f"too many rows: {LIMIT}")
    return [lines[index] for index in filled]


def _row(line: Line, separator: str, tiles: str, first: Line) -> str:
    """`first` is the grid's first row."""
    cells = _cells(line.text, separator)
    if unknown := set(cells) - {*tiles, ""}:
        column = min(map(cells.index, unknown))
        cause = f"{cells[column][:20]!r} is not a tile: use one of {' '.join(tiles)}"
        if "\ufffd" in cells[column]:  # as an undecodable byte is read
            cause = "this character is not a tile, and the file is not UTF-8. Did an editor turn ... into …?"
        elif line.number < first.number:
            cause += IF_A_TITLE
        elif line.number > first.number and WORD.search("".join(cells[column:])):
            cause += f". A title must be above the first row, which is line {first.number}"
        raise TextGrid((), (line,), separator).error(column, 0, cause)
    return "".join([cell or tiles[0] for cell in cells])


def check_rectangle(grid: TextGrid) -> None:
    widths = [len(row) for row in grid.rows]
    [(usual, _)] = Counter(widths).most_common(1)
    for line, width in zip(grid.lines, widths, strict=True):
        if width > MAX_SIDE:
            raise line.error(f"the row is too long: {LIMIT}")
        if width != usual:
            cause = (
                f"this row is {width} wide, but line {grid.lines[widths.index(usual)].number} is {usual} wide"
            )
            if line is grid.lines[0] and re.fullmatch(r"([#/\\^~$])\1+", line.text.strip()):
                cause += ". A line of tiles is a row, so remove it if it is only a banner"
            elif any(SLOPE_UP in row or SLOPE_DOWN in row for row in grid.rows):
                cause += '. In Python, a level with a \\ needs an r before its quotes: r"""..."""'
            if width < usual and line is grid.lines[-1]:
                cause += ". Is the file cut off?"
            elif width < usual and line.text.strip(SPACES) != line.text:
                cause += ". Spaces at the ends of a row are not tiles"
            raise line.error(cause)


def _check_spacing(grid: TextGrid, empty: str) -> None:
    texts = [line.text.strip() for line in grid.lines]
    spaced = not grid.separator and len(texts[0]) > 1 and not any(text[1::2].strip() for text in texts)
    if spaced and any(empty in text for text in texts):
        raise grid.error(
            1, 0, f"every other column is spaces: remove them, or write {empty!r} if they are tiles"
        )


def _check_indentation(grid: TextGrid, empty: str) -> None:
    """A stray space is harmless, but rows that were set off from one another to draw a shape are not."""
    indents = [len(line.text) - len(line.text.lstrip(SPACES)) for line in grid.lines]
    padded_to_a_rectangle = len({len(line.text) for line in grid.lines}) == 1
    if not grid.separator and len(set(indents)) > (1 if padded_to_a_rectangle else 2):
        line = next(line for line, indent in zip(grid.lines, indents, strict=True) if indent != indents[0])
        raise line.error(f"this row is out of line. Spaces at the ends of a row are not tiles: use {empty!r}")


def _without_margin(grid: TextGrid, empty: str) -> TextGrid:
    """In a sheet that writes out every empty tile, empty cells above, below and to the right are a margin."""
    if not any(empty in line.text for line in grid.lines):
        return grid
    shapes = [bytes(map(bool, _cells(line.text, grid.separator))).rstrip(b"\0") for line in grid.lines]
    used = [index for index, shape in enumerate(shapes) if shape]
    kept, width = slice(used[0], used[-1] + 1), len(shapes[used[0]])
    if set(shapes[kept]) != {b"\1" * width}:
        return grid
    return TextGrid(tuple(row[:width] for row in grid.rows[kept]), grid.lines[kept], grid.separator)


def _may_be_a_row(text: str, separator: str, tiles: str, width: int) -> bool:
    if separator and separator in text:
        cells = _cells(text, separator)
        mostly_tiles = 2 * sum(map(cells[0].count, tiles)) >= len(cells[0])
        like_tiles = not WORD.search(text) and (mostly_tiles or any(cells[1:]))
        return len(cells[0]) < 2 or like_tiles or not set(cells).isdisjoint(tiles)
    text = text.strip()
    if width > 2 and width in map(len, re.findall(f"[{re.escape(tiles)}]+", text)):
        return True  # a whole row, with a remark beside it
    others = text.translate(str.maketrans(tiles, " " * len(tiles)))
    wordy = WORD.search(others) or text.startswith(("# ", "// "))
    share = sum(map(text.count, tiles)) / max(len(text), 1)
    if len(text) == width:
        has_edges = all(end in tiles and not end.isalpha() for end in (text[0], text[-1]))
        return share >= 0.5 or has_edges or not wordy
    if wordy:
        return share >= 0.75 and abs(len(text) - width) <= 2
    return share >= 0.5 or not re.search(r"[\w=*-]", text)  # an underline may have any length
