"""Cut a map's layers into pieces. A piece is one object, or the tiles of a layer that are alike."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lessons_lib.levels.level import MUD, PLATFORM_TILES
from lessons_lib.levels.lines import LIMIT, MAX_SIDE
from lessons_lib.levels.tiled.documents import SHAPES, Node, children, number, size_of
from lessons_lib.levels.tiled.layers import Layer
from lessons_lib.levels.tiled.names import MARKS, meaning_of
from lessons_lib.levels.tiled.tile_data import WITHOUT_FLIPS, tile_numbers
from lessons_lib.levels.tiled.tilesets import Tilesets, Traits, traits_of

MAX_CELLS = 8 * MAX_SIDE**2


@dataclass(frozen=True, eq=False)
class Piece:
    layer: Layer
    names: tuple[str, ...]  # an object's name, class and template, or the tiles' class
    tile: str | None  # what those names make of it, whatever its layer is called
    collides: bool | None
    middle: tuple[float, float]  # in pixels, from the corner of its layer
    size: tuple[float, float]
    cells: NDArray[np.bool_] | None = None  # None for an object
    is_box: bool = True

    @property
    def kinds(self) -> tuple[str, ...]:
        """What `solid=` may call it."""
        return self.names + ("collides",) * bool(self.collides)


class Budget:
    """Counts cells before they are unpacked or painted, since a few bytes can stand for millions."""

    spent = 0

    def spend(self, width: int, height: int) -> tuple[int, int]:
        check_size(width, height)
        self.spent += width * height
        if self.spent > MAX_CELLS:
            raise ValueError(f"too many tiles: the limit for all the layers is {MAX_CELLS:,}")
        return width, height


def check_size(width: int, height: int) -> None:
    if max(width, height) > MAX_SIDE:
        raise ValueError(f"{width} x {height} is too large: {LIMIT}")


class Cutter:
    def __init__(self, document: Node) -> None:
        self.tile_size = size_of(document, "tile")
        self.infinite = document.get("infinite") in (True, "1")
        self.tilesets = Tilesets(document)
        self.budget = Budget()

    def pieces(self, layer: Layer) -> list[Piece]:
        try:
            if layer.has_tiles:
                return [piece for chunk in self._chunks(layer.node) for piece in self._tiles(layer, chunk)]
            return [self._object(layer, thing) for thing in children(layer.node, "objects")]
        except ValueError as error:
            raise ValueError(f"layer {layer}: {error}") from None

    def _chunks(self, node: Node) -> list[Node]:
        """An empty layer of an infinite map has neither chunks nor data."""
        data = node.get("data", "")
        is_empty = self.infinite and isinstance(data, str) and not data.strip()
        return children(node, "chunks") or ([] if is_empty else [node])

    def _tiles(self, layer: Layer, chunk: Node) -> Iterator[Piece]:
        numbers = tile_numbers(layer.node, chunk.get("data"), *self.budget.spend(*size_of(chunk)))
        for (kind, collides), cells in self._alike(numbers):
            rows, columns = (np.flatnonzero(cells.any(axis=axis)).tolist() for axis in (1, 0))
            if rows:
                cells = cells[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
                corner = np.add((columns[0], rows[0]), (number(chunk, "x", 0), number(chunk, "y", 0)))
                size = np.multiply(cells.shape[::-1], self.tile_size)
                x, y = (corner * self.tile_size + size / 2).tolist()
                tile = meaning_of(kind)
                if layer.is_scenery or tile not in (*MARKS, *PLATFORM_TILES, MUD):
                    tile = None
                yield Piece(layer, (kind,) * bool(kind), tile, collides, (x, y), tuple(size.tolist()), cells)

    def _alike(self, numbers: NDArray[np.uint32]) -> Iterator[tuple[Traits, NDArray[np.bool_]]]:
        plain = numbers != 0
        groups: dict[Traits, list[int]] = {}
        for tile in np.unique(numbers[plain]).tolist() if self.tilesets.traits else ():
            if (traits := self.tilesets.traits.get(tile, Traits())) != Traits():
                groups.setdefault(traits, []).append(tile)
        for traits, tiles in groups.items():
            self.budget.spend(*numbers.shape)
            cells = np.isin(numbers, tiles)
            plain &= ~cells
            yield traits, cells
        yield Traits(), plain

    def _object(self, layer: Layer, thing: Node) -> Piece:
        x, y, width, height, turn = (
            number(thing, key, 0) for key in ("x", "y", "width", "height", "rotation")
        )
        kind, collides = traits_of(thing)
        anchor = 0.0, 0.0
        if shown := int(number(thing, "gid", 0)) & WITHOUT_FLIPS:
            inherited = self.tilesets.traits.get(shown, Traits())
            kind, collides = kind or inherited.kind, inherited.collides if collides is None else collides
            anchor = self.tilesets.anchor(shown)
            width, height = width or self.tile_size[0], height or self.tile_size[1]  # old maps give no size
        template = str(thing.get("template", "")).rpartition("/")[2].partition(".")[0]
        names = tuple(filter(None, (str(thing.get("name") or ""), kind, template)))
        tile = next((meaning for meaning in map(meaning_of, names) if meaning in MARKS), None)
        across, down = (0.5 - anchor[0]) * width, (0.5 - anchor[1]) * height
        cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
        middle = x + across * cos - down * sin, y + across * sin + down * cos
        is_box = not (turn % 360 or min(width, height) <= 0 or any(map(thing.get, SHAPES)))
        return Piece(layer, names, tile, collides, middle, (width, height), is_box=is_box)
