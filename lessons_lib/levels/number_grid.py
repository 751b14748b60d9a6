"""Grids of numbers: 0 and 1, or the CSV that Tiled exports."""

import re
from collections.abc import Sequence

from lessons_lib.levels.level import EMPTY, SOLID, TILES, Level
from lessons_lib.levels.lines import SEPARATORS, Line
from lessons_lib.levels.text_grid import (
    IF_A_TITLE,
    WORD,
    TextGrid,
    check_rectangle,
    filled_lines,
    possible_rows,
)

NUMBER = re.compile(r"-?[0-9]{1,10}(\.0*)?([eE]\+0+)?")  # numpy saves a 1 as 1.000e+00
PUNCTUATION = ' []"\u00a0'


def is_number_grid(lines: Sequence[Line]) -> bool:
    texts = [text for line in lines if (text := line.text.lstrip(SEPARATORS + PUNCTUATION))]
    numeric = sum(bool(NUMBER.match(text)) and not WORD.search(text) for text in texts)
    under_a_title = bool(texts) and not texts[-1].strip("-0123456789" + SEPARATORS + PUNCTUATION)
    return numeric > 0 and 2 * numeric + under_a_title > len(texts)


def read_number_grid(lines: Sequence[Line], solid: Sequence[object] | None) -> Level:
    # A list of lists may be all on one line.
    lines = [line._replace(text=text) for line in lines for text in re.split(r"\]\s*,\s*\[", line.text)]
    separator = _separator(lines)
    titled, lines = lines, _without_titles(lines, separator)
    words = {word for line in lines for word in _words(line, separator)}
    values = {word: int(float(word)) for word in words if NUMBER.fullmatch(word)}
    writes_gaps = min(values.values(), default=1) <= 0  # if so, empty cells round it are a margin
    filled = [bool(line.text.strip(PUNCTUATION + SEPARATORS * writes_gaps)) for line in lines]
    body = filled_lines(lines, [index for index, used in enumerate(filled) if used])
    rows = []
    walls = _walls(set(values.values()), solid, body[0])
    tiles = {word: SOLID if value in walls else EMPTY for word, value in values.items()}
    tiles |= {} if writes_gaps else {"": EMPTY}
    for line in body:
        row = _words(line, separator)
        while writes_gaps and row[-1:] == [""]:
            row.pop()
        if unknown := set(row) - tiles.keys():
            column = min(map(row.index, unknown))
            cause = f"{row[column][:20]!r} is not a whole number. Write 0 for an empty tile and 1 for a wall"
            raise line.error(f"{cause}, or use . # P G and no numbers", column + 1)
        rows.append("".join(map(tiles.__getitem__, row)))
    check_rectangle(TextGrid(tuple(rows), tuple(body), separator))
    for line in possible_rows(titled, body):
        cells = _words(line, separator)
        is_as_wide = len(cells) == len(rows[0]) and max(map(len, cells)) == 1
        if is_as_wide and line.text.strip("=-_") and not WORD.search(line.text.strip(TILES)):
            raise line.error(f"this line is as wide as a row, but it is not all numbers{IF_A_TITLE}")
    return Level(tuple(rows))


def _separator(lines: Sequence[Line]) -> str:
    """With none, as in 0110, each digit is a tile."""
    rows = [line.text.strip(PUNCTUATION) for line in lines if not WORD.search(line.text)]
    rows = [row for row in rows if re.search("[0-9]", row)]
    found = next((mark for mark in SEPARATORS + " " if any(mark in row for row in rows)), "")
    return found or " " * any("-" in row for row in rows)


def _words(line: Line, separator: str) -> list[str]:
    text = re.sub(r'[\[\]"]', "", re.sub(r"\]\s*,\s*$", "", line.text))
    if separator.strip(" "):
        return list(map(str.strip, text.split(separator)))
    return text.split() if separator else list(text.strip())


def _without_titles(lines: Sequence[Line], separator: str) -> Sequence[Line]:
    """A title has words or no digits, so that a row with a slip in it is never dropped as one."""
    first = 0
    for index, line in enumerate(lines):
        words = [word for word in _words(line, separator) if word]
        numbers = sum(bool(NUMBER.fullmatch(word)) for word in words)
        if numbers and (2 * numbers > len(words) or not WORD.search(line.text)):
            return lines[first:]
        if words:
            first = index + 1
    raise lines[0].error("there is no row of tiles or of whole numbers")


def _walls(values: set[int], solid: Sequence[object] | None, first: Line) -> set[int]:
    if solid is not None:
        if not all(isinstance(value, int) for value in solid):
            raise ValueError(f"{first.source}: a grid of numbers has no layers, so solid must list numbers")
        return values.intersection(solid)
    if -1 in values:
        return values - {-1}
    if 0 in values and (others := sorted(values - {0, 1})):
        raise first.error(
            f"with {others[0]} in the grid and no -1, it is not clear whether 0 is empty. "
            "Use 0 for empty and 1 for a wall, or -1 for empty as Tiled's CSV export does, "
            f"or list the walls' numbers with load_level(path, solid=[1, {others[0]}])"
        )
    return values - {0}
