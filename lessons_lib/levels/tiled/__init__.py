"""Maps from the Tiled editor, as TMX or JSON. No other file is ever opened."""

from lessons_lib.levels.tiled.documents import opens_like_tiled
from lessons_lib.levels.tiled.maps import TiledMap
from lessons_lib.levels.tiled.walls import UnclearWalls

__all__ = ["TiledMap", "UnclearWalls", "opens_like_tiled"]
