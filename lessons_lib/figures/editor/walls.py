"""The question that the level editor asks when it is not clear which layers of a Tiled map are walls."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lessons_lib.levels.tiled import TiledMap

LONGEST_SIDE = 96  # of a picture, in dots


class WallQuestion:
    """A small picture for each layer or kind of object. browser/toolbar.js shows them, to be ticked."""

    def __init__(self, tiled: TiledMap) -> None:
        self.tiled = tiled
        options = tiled.options()
        self._names = [option.name for option in options]
        self.choices: list[dict[str, Any]] = [
            {
                "label": (option.name[:80] or "No name")
                if option.is_layer
                else f"Every “{option.name[:80]}”",
                "detail": option.amount,
                "picture": _small(cells),
            }
            for option, cells in zip(options, tiled.pictures(self._names), strict=True)
        ]

    def names(self, ticked: Sequence[int]) -> list[str]:
        return [name for index, name in enumerate(self._names) if index in ticked]


def _small(cells: NDArray[np.bool_]) -> list[str]:
    """A dot stands for a square of cells, and is a wall if any of them is, so that thin walls still show."""
    step = -(-max(cells.shape) // LONGEST_SIDE)
    for axis in 0, 1:
        cells = np.logical_or.reduceat(cells, np.arange(0, cells.shape[axis], step), axis)
    return ["".join(row) for row in np.where(cells, "#", ".")]
