"""Read a level in any format, telling them apart by content."""

import reprlib
import warnings
from collections.abc import Iterable, Sequence
from os import PathLike

from lessons_lib.levels.level import COIN, EMPTY, ENEMY, GOAL, SOLID, START, TILES, Level
from lessons_lib.levels.lines import (
    MAX_LINE_LENGTH,
    SEPARATORS,
    Line,
    Text,
    decoded,
    file_bytes,
    file_lines,
    text_lines,
)
from lessons_lib.levels.moving_ai import is_moving_ai, read_moving_ai
from lessons_lib.levels.number_grid import is_number_grid, read_number_grid
from lessons_lib.levels.text_grid import first_row, read_grid
from lessons_lib.levels.tiled import TiledMap, opens_like_tiled

Solid = str | int | Iterable[str] | Iterable[int] | None

COURSE = {tile: tile for tile in TILES} | {"p": START, "g": GOAL}
# Super Mario Bros. in the Video Game Level Corpus: ground, blocks, pipes and cannons are all solid.
VGLC = {"-": EMPTY, "o": COIN, "E": ENEMY} | dict.fromkeys("XS?Q<>[]Bb", SOLID)


def parse_level(text: Text, *, name: str = "level", solid: Solid = None) -> Level:
    r"""'.' is empty, '#' solid, '~' mud, '$' a coin, 'E' an enemy, 'P' the start and 'G' the goal.

    '^' is a one-way platform, '/' a slope that rises to the right and '\' one that falls.
    It reads every format that `load_level` does, and the bytes of an upload. Errors call it `name`.
    """
    return _level(decoded(text, name), name, _listed(solid))


def load_level(path: str | PathLike[str], *, solid: Solid = None) -> Level:
    """Read the course's text, a Tiled map, a grid of numbers, VGLC text or a Moving AI map.

    `solid` names the walls: layers or kinds of object in a Tiled map, or numbers in a grid.
    A warning says what was left out of a Tiled map.
    """
    return _level(decoded(file_bytes(path), str(path)), str(path), _listed(solid))


def load_tile_text(path: str | PathLike[str]) -> Level:
    """Only the formats with a character for each tile. The others hold more than a level does."""
    return _from_tiles(file_lines(path))


def is_tiled(text: str) -> bool:
    """A title may begin as XML or JSON does, but only a level ends with a row of tiles."""
    if not opens_like_tiled(text[:1024]):
        return False
    gaps = SEPARATORS + ' "'
    last = text.rstrip(gaps + "`\r\n")[-MAX_LINE_LENGTH:].splitlines()[-1]
    # A line of a map's file may be only brackets, which are also VGLC's pipes.
    return not last.strip(gaps + "<>[]") or all(last.strip(gaps + "".join(it)) for it in (COURSE, VGLC))


def _listed(solid: Solid) -> list[object] | None:
    if solid is None:
        return None
    listed: list[object] = [solid] if isinstance(solid, str) or not isinstance(solid, Iterable) else [*solid]
    if not (listed and all(isinstance(each, str | int) for each in listed)):
        raise ValueError(f"solid must be a layer's name or a list of names, not {reprlib.repr(solid)}")
    return listed


def _level(text: str, source: str, solid: Sequence[object] | None) -> Level:
    if is_tiled(text):
        level, notes, doubts = TiledMap(text, source).read(solid)
        notes += [*doubts, "To choose the walls yourself, pass solid="] if doubts else []
        if notes:
            warnings.warn(f"{source}: {'. '.join(notes)}", stacklevel=3)
        return level
    lines = text_lines(text, source)
    if is_number_grid(lines):
        return read_number_grid(lines, solid)
    if solid is not None:
        raise ValueError(f"{source}: solid= is for Tiled maps and grids of numbers, and this is neither")
    return _from_tiles(lines)


def _from_tiles(lines: list[Line]) -> Level:
    if is_moving_ai(lines):
        return read_moving_ai(lines)
    legend = _legend(lines)
    grid, table = read_grid(lines, "".join(legend)), str.maketrans(legend)
    rows = tuple(row.translate(table) for row in grid.rows)
    tiles = "".join(rows)
    for mark, name in (START, "start"), (GOAL, "goal"):
        first = tiles.find(mark)
        if (second := tiles.find(mark, first + 1)) >= 0:
            row, column = divmod(second, len(rows[0]))
            earlier = grid.lines[first // len(rows[0])].number
            raise grid.error(column, row, f"a second {name}, {mark!r}: the first is on line {earlier}")
    return Level(rows)


def _legend(lines: list[Line]) -> dict[str, str]:
    """One row of the course's own tiles settles it: a line of dashes may be a title's underline."""
    telling = [line for line in lines if line.text.strip(ENEMY + ' ,;\t"')]  # both formats have enemies
    if first_row(telling, "".join(COURSE)):
        return COURSE
    votes = [sum(line.text.count(tile) for line in telling for tile in tiles) for tiles in ("-X", ".#")]
    is_vglc = votes[0] > votes[1] or (not votes[1] and first_row(telling, "".join(VGLC)))
    return VGLC if is_vglc else COURSE
