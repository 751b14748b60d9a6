"""Paint patches into a level, and note the marks that have no place in it."""

from collections.abc import Sequence

import numpy as np

from lessons_lib.levels.level import (
    COIN,
    EMPTY,
    ENEMY,
    GOAL,
    MUD,
    PLATFORM_TILES,
    SOLID,
    START,
    Level,
    level_of_codes,
)
from lessons_lib.levels.tiled.grid import Patch, Sides
from lessons_lib.levels.tiled.names import MARKS

ORDER = (MUD, SOLID, *PLATFORM_TILES, *MARKS)  # a later tile is painted over an earlier one
PLURALS = {COIN: "coins", ENEMY: "enemies"}  # a start or a goal has only one cell
IN_THE_WAY = {SOLID: "in a wall", GOAL: "on the goal"} | dict.fromkeys(
    PLATFORM_TILES, "on a platform or slope"
)


def paint(patches: Sequence[Patch], sides: Sides) -> tuple[Level, list[str]]:
    left, top, right, bottom = sides
    codes = np.full((bottom - top, right - left), ord(EMPTY), dtype=np.uint8)
    lost: dict[tuple[str, str, str], list[tuple[int, int, int]]] = {}  # how many, and the first one's cell
    notes = []

    def lose(patch: Patch, why: str, count: int, column: int, row: int) -> None:
        lost.setdefault((patch.tile, str(patch.piece.layer), why), []).append((count, column, row))

    for tile in START, GOAL:
        if note := _if_several([patch for patch in patches if patch.tile == tile]):
            notes.append(note)
            patches = [patch for patch in patches if patch.tile != tile]
    for patch in sorted(patches, key=lambda patch: ORDER.index(patch.tile)):
        part, cells = patch.within(sides)
        if patch.tile in MARKS:
            if outside := int(patch.cells.sum() - cells.sum()):
                lose(patch, "off the map", outside, patch.left, patch.top)
            for other, why in IN_THE_WAY.items():
                if other != patch.tile and (blocked := cells & (codes[part] == ord(other))).any():
                    row, column = divmod(int(blocked.argmax()), blocked.shape[1])
                    lose(
                        patch,
                        why,
                        int(blocked.sum()),
                        left + part[1].start + column,
                        top + part[0].start + row,
                    )
                    cells = cells & ~blocked
        codes[part][cells] = ord(patch.tile)
    for (tile, layer, why), places in lost.items():
        count, cell = sum(place[0] for place in places), places[0][1:]
        what = f"the {MARKS[tile]} at {cell} is" if count == 1 else f"{count:,} {PLURALS[tile]} are"
        ending = "it is left out" if count == 1 else f"they are left out. One is near {cell}"
        notes.append(f"In layer {layer}, {what} {why}, so {ending}")
    return level_of_codes(codes), notes


def _if_several(patches: Sequence[Patch]) -> str:
    cells = {(it.left + x, it.top + y): it for it in patches for y, x in np.argwhere(it.cells)[:2].tolist()}
    if len(cells) < 2:
        return ""
    (first, one), (second, other), *_ = cells.items()
    return (
        f"The {MARKS[one.tile]} is left out, because there are several, such as {first} in layer "
        f"{one.piece.layer} and {second} in layer {other.piece.layer}. Keep only one"
    )
