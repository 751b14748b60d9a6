"""A Tiled map: the level that it gives, and the choices that it offers for walls."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import NamedTuple

from lessons_lib.levels.level import SOLID, Level
from lessons_lib.levels.tiled.documents import read_document, size_of
from lessons_lib.levels.tiled.grid import Grid, Mask
from lessons_lib.levels.tiled.layers import Layer, layers_in
from lessons_lib.levels.tiled.names import MAYBE_A_MARK, MAYBE_SOLID, meaning_of
from lessons_lib.levels.tiled.painting import ORDER, paint
from lessons_lib.levels.tiled.pieces import Cutter, Piece, check_size
from lessons_lib.levels.tiled.walls import UnclearWalls, clear_walls, walls_called

MOST_LISTED = 30


class Reading(NamedTuple):
    level: Level
    notes: list[str]  # on what was left out
    doubts: list[str]  # on the walls: another choice of walls would settle them


class Option(NamedTuple):
    name: str  # for `solid=`
    amount: str
    is_layer: bool


class TiledMap:
    def __init__(self, text: str, source: str) -> None:
        self.source = source
        with self._naming_the_file():
            document = read_document(text)
            cutter = Cutter(document)
            self.grid = Grid(size_of(document), cutter.tile_size, cutter.infinite)
            if not cutter.infinite:
                check_size(*self.grid.size)
            self.layers = {layer: cutter.pieces(layer) for layer in layers_in(Layer((), (0, 0), document))}
            if not self.layers:
                raise ValueError("this map has no tile layer and no object layer")
        self.pieces = list(chain(*self.layers.values()))

    def read(self, solid: Sequence[object] | None = None) -> Reading:
        with self._naming_the_file():
            walls = clear_walls(self.layers, self.grid) if solid is None else self._named_walls(solid)
            tiles = {piece: tile for piece in self.pieces if (tile := _other_tile(piece))}
            tiles |= dict.fromkeys(walls, SOLID)
            patches = self.grid.patches(tiles.items(), walls[0].layer.offset if walls else (0, 0))
            level, notes = paint(patches, self.grid.sides(patches))
        unused = [piece for piece in self.pieces if piece not in tiles]
        doubts = _unused_objects(unused, {piece.layer for piece in walls}, solid)
        doubts += ["Every cell is a wall"] * bool(level.solid.all())
        return Reading(level, notes + _unclear_marks(unused, level), doubts)

    def options(self) -> list[Option]:
        """Each layer, and then each kind of object or tile that could be a wall."""
        layers: dict[str, list[Piece]] = {}
        for layer, pieces in self.layers.items():
            layers.setdefault(layer.path, []).extend(pieces)
        kinds: dict[str, list[Piece]] = {}
        for piece in self.pieces:
            for kind in set(piece.kinds) if piece.is_box and not piece.tile else ():
                kinds.setdefault(kind, []).append(piece)
        commonest = sorted(kinds, key=lambda kind: (-len(kinds[kind]), kind))[:MOST_LISTED]
        return [Option(name, _count(pieces), True) for name, pieces in layers.items()][:MOST_LISTED] + [
            Option(kind, _count(kinds[kind]), False)
            for kind in commonest
            if not any(layer.is_called(kind) for layer in self.layers)
        ]

    def pictures(self, names: Sequence[str]) -> Iterator[Mask]:
        """The walls that each name would give."""
        with self._naming_the_file():
            yield from self.grid.masks(*(self._named_walls([name]) for name in names))

    def _named_walls(self, names: Sequence[object]) -> list[Piece]:
        walls = []
        for name in names:
            if (found := walls_called(self.layers, name)) is None:
                raise ValueError(f"there is no layer or kind of object called {name!r}. {self._listing()}")
            walls += found
        return walls

    def _listing(self) -> str:
        options = self.options()
        layers, kinds = (
            ", ".join(f"{it.name[:80]!r} ({it.amount})" for it in options if it.is_layer == wanted)
            for wanted in (True, False)
        )
        more = " and more" * (len(self.layers) > MOST_LISTED)
        return f"Its layers are {layers}{more}" + f". Its kinds of object or tile are {kinds}" * bool(kinds)

    @contextmanager
    def _naming_the_file(self) -> Iterator[None]:
        try:
            yield
        except UnclearWalls as doubt:
            cause = f"{self.source}: it is not clear which layer holds the walls. {doubt}"
            question = UnclearWalls(
                f"{cause}. {self._listing()}. Choose one with load_level(path, solid='name'), or several "
                "with solid=['name', 'name']. Or draw the walls in Tiled on a layer called 'Collisions'"
            )
            question.cause = cause
            raise question from None
        except RecursionError:
            raise ValueError(f"{self.source}: it is nested too deeply to be a Tiled map") from None
        except ValueError as error:
            raise ValueError(f"{self.source}: {error}") from None


def _other_tile(piece: Piece) -> str | None:
    tile = piece.tile or piece.layer.meaning
    return tile if tile in ORDER and tile != SOLID else None


def _unused_objects(unused: Sequence[Piece], walls: set[Layer], solid: Sequence[object] | None) -> list[str]:
    """Objects that are not walls, though their layer was chosen or has a name for walls."""
    left_out: dict[Layer, list[Piece]] = {}
    for piece in unused:
        if piece.cells is None and piece.is_box and piece.collides is not False:
            left_out.setdefault(piece.layer, []).append(piece)
    doubts = []
    for layer, pieces in left_out.items():
        is_chosen = any(layer.is_called(str(name)) for name in solid or ())
        if is_chosen or (solid is None and layer.meaning in (SOLID, MAYBE_SOLID)):
            names = list(dict.fromkeys(repr(piece.names[0][:80]) for piece in pieces if piece.names))
            called = f" called {', '.join(names[:5])}" * (layer in walls and bool(names))
            doubts.append(f"Not read as walls: {_count(pieces)}{called} in layer {layer}")
    return doubts


def _unclear_marks(unused: Sequence[Piece], level: Level) -> list[str]:
    names = [it.layer.path for it in unused if it.layer.meaning == MAYBE_A_MARK]
    names += [name for it in unused for name in it.names if meaning_of(name) == MAYBE_A_MARK]
    if not names or (level.start and level.goal):
        return []
    listed = ", ".join(repr(name[:80]) for name in list(dict.fromkeys(names))[:5])
    return [f"Not read as the start or the goal: {listed}. To use one, rename it 'start' or 'goal'"]


def _count(pieces: Sequence[Piece]) -> str:
    tiles = sum(int(piece.cells.sum()) for piece in pieces if piece.cells is not None)
    objects = sum(piece.cells is None for piece in pieces)
    counts = (tiles, "tile"), (objects, "object")
    return " and ".join(f"{count:,} {word}{'s' * (count > 1)}" for count, word in counts if count) or "empty"
