"""What the tilesets that are embedded in a map say about its tiles."""

from typing import NamedTuple

from lessons_lib.levels.tiled.documents import Node, children, number

# Where a tile object's (x, y) is within it, as shares of its width and height.
ANCHORS = {
    row + column or "center": (across, down)
    for row, down in (("top", 0.0), ("", 0.5), ("bottom", 1.0))
    for column, across in (("left", 0.0), ("", 0.5), ("right", 1.0))
}


class Traits(NamedTuple):
    kind: str = ""  # Tiled calls it the class
    collides: bool | None = None


class Tilesets:
    def __init__(self, document: Node) -> None:
        self.traits: dict[int, Traits] = {}  # by the tile's number in the map
        self._anchors: dict[int, tuple[float, float]] = {}  # by the number of a tileset's first tile
        for tileset in children(document, "tilesets"):
            first = int(number(tileset, "firstgid", 1))
            self._anchors[first] = ANCHORS.get(str(tileset.get("objectalignment")), ANCHORS["bottomleft"])
            self.traits |= {first + int(number(tile, "id")): traits_of(tile) for tile in _tiles(tileset)}

    def anchor(self, tile: int) -> tuple[float, float]:
        first = max((first for first in self._anchors if first <= tile), default=0)
        return self._anchors.get(first, ANCHORS["bottomleft"])


def traits_of(node: Node) -> Traits:
    """Tiled 1.9 writes the class as "class", and the other versions as "type"."""
    properties = node.get("properties")
    if not isinstance(properties, dict):
        properties = {str(it.get("name")): it.get("value") for it in children(node, "properties")}
    collides = {"true": True, "1": True, "false": False, "0": False}.get(
        str(properties.get("collides")).lower()
    )
    return Traits(str(node.get("class") or node.get("type") or ""), collides)


def _tiles(tileset: Node) -> list[Node]:
    """Before Tiled 1.2, JSON had one dict for the tiles and another for their properties."""
    tiles, properties = tileset.get("tiles", {}), tileset.get("tileproperties", {})
    if not (isinstance(tiles, dict) and isinstance(properties, dict)):
        return children(tileset, "tiles")
    described = {key: tile for key, tile in tiles.items() if isinstance(tile, dict)}
    return [
        described.get(key, {}) | {"id": key, "properties": properties.get(key, {})}
        for key in described | properties
    ]
