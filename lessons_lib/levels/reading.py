"""Read a level from text or from a file."""

from os import PathLike
from pathlib import Path

from lessons_lib.levels.level import GOAL, START, TILES, Level


def parse_level(text: str) -> Level:
    """'.' is empty, '#' solid, '~' mud, '$' a coin, 'E' an enemy, 'P' the start and 'G' the goal."""
    return _parse(text, "level")


def load_level(path: str | PathLike[str]) -> Level:
    return _parse(Path(path).read_text(encoding="utf-8-sig"), str(path))


def _parse(text: str, source: str) -> Level:
    lines = [(number, line.strip()) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    if not lines:
        raise ValueError(f"{source}: there are no rows of tiles")
    marks = ""
    for number, row in lines:
        if len(row) != len(lines[0][1]):
            raise ValueError(
                f"{source}, line {number}: {len(row)} tiles, but the first row has {len(lines[0][1])}"
            )
        for tile in row:
            if tile not in TILES:
                raise ValueError(f"{source}, line {number}: {tile!r} is not a tile")
            if tile in marks:
                raise ValueError(f"{source}, line {number}: a second {tile!r}")
            marks += tile if tile in (START, GOAL) else ""
    return Level(tuple(row for _, row in lines))
