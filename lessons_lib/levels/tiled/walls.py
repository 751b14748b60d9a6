"""Decide which pieces of a map are its walls."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

from lessons_lib.levels.level import SOLID
from lessons_lib.levels.tiled.grid import Grid
from lessons_lib.levels.tiled.layers import Layer
from lessons_lib.levels.tiled.names import MAYBE_A_MARK, MAYBE_SOLID, SLOPE, meaning_of
from lessons_lib.levels.tiled.pieces import Piece

Layers = Mapping[Layer, Sequence[Piece]]


class UnclearWalls(ValueError):
    """Only the map's author can say which layers are walls. `cause` says why, and gives no advice."""

    cause = ""


def walls_in(pieces: Sequence[Piece]) -> list[Piece]:
    """The walls of one layer. If some objects are named as walls, those with other names are not walls."""
    pieces = [it for it in pieces if not it.tile]
    if pieces and pieces[0].layer.has_tiles:
        # A collision layer may be drawn with any tile at all.
        return [it for it in pieces if it.collides is not False or it.layer.meaning == SOLID]
    pieces = [it for it in pieces if it.collides is not False]
    named = {it for it in pieces if {SOLID, MAYBE_SOLID} & set(map(meaning_of, it.names))}
    return [it for it in pieces if not named or it in named or it.collides or not it.names]


def walls_called(layers: Layers, name: object) -> list[Piece] | None:
    """A layer or a group of that name, or else a kind of object or tile."""
    if not isinstance(name, str):
        return None
    if called := [layer for layer in layers if layer.is_called(name)]:
        return _walls_of(layers, called)
    return [it for it in chain(*layers.values()) if name.casefold() in map(str.casefold, it.kinds)] or None


def clear_walls(layers: Layers, grid: Grid) -> list[Piece]:
    """The walls that the map itself names. If there is a doubt, this raises UnclearWalls with the cause."""
    tiled = [layer for layer in layers if layer.has_tiles]
    objects = [layer for layer in layers if not layer.has_tiles and walls_in(layers[layer])]
    if len(tiled) > 1 and (slopes := [layer for layer in tiled if layer.meaning == SLOPE]):
        raise UnclearWalls(f"Layer {slopes[0]} does not say which way it slopes: 'slope up' or 'slope down'")
    if solid := [layer for layer in tiled if layer.meaning == SOLID]:
        return _not_everywhere(_walls_of(layers, solid), grid)

    # Seen from above, a layer that fills the map is the floor, whatever its name.
    grounds = [layer for layer in tiled if layer.meaning == MAYBE_SOLID]
    likely = [layer for layer in grounds if not grid.is_filled_by(walls_in(layers[layer]))]
    colliding = [it for it in chain(*layers.values()) if it.collides and not it.tile]
    colliding = [it for it in colliding if len(tiled) == 1 or not it.layer.is_scenery]
    if walls := colliding + _walls_of(layers, (layer for layer in objects if layer.meaning == SOLID)):
        for layer in likely if colliding or len(tiled) == 1 else ():
            theirs, ours = grid.masks(walls_in(layers[layer]), walls)
            if not any(it.layer is layer for it in colliding) and (theirs & ~ours).any():
                raise UnclearWalls(f"Both {layer} and {walls[0].layer} could hold them")
        return _not_everywhere(walls, grid)

    others = [layer for layer in tiled if layer.meaning in (None, SLOPE, MAYBE_A_MARK)]
    if len(tiled) == 1 and others and not others[0].is_scenery and not grid.is_filled_by(layers[others[0]]):
        likely = others
    likely = likely or [layer for layer in objects if layer.meaning == MAYBE_SOLID] or grounds or others
    if len(likely) > 1:
        raise UnclearWalls("Several layers could hold them")
    if not likely or likely[0].is_scenery:
        raise UnclearWalls("No layer is named as walls")
    return _not_everywhere(walls_in(layers[likely[0]]), grid)


def _walls_of(layers: Layers, chosen: Iterable[Layer]) -> list[Piece]:
    return [piece for layer in chosen for piece in walls_in(layers[layer])]


def _not_everywhere(walls: list[Piece], grid: Grid) -> list[Piece]:
    if grid.is_filled_by(walls):
        raise UnclearWalls(f"With layer {walls[0].layer} as walls, no cell would be free")
    return walls
