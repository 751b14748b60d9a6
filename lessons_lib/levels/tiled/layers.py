"""A map's layers, out of their groups."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from lessons_lib.levels.tiled.documents import Node, children, number
from lessons_lib.levels.tiled.names import is_scenery, meaning_of

MAX_DEPTH = 32


@dataclass(frozen=True, eq=False)
class Layer:
    names: tuple[str, ...]  # those of its groups, and then its own
    offset: tuple[float, float]  # in pixels
    node: Node

    def __str__(self) -> str:
        return repr(self.path[:80])

    @property
    def path(self) -> str:
        return "/".join(self.names)

    @property
    def has_tiles(self) -> bool:
        return bool(self.node["type"] == "tilelayer")

    @cached_property
    def meaning(self) -> str | None:
        return next(filter(None, (meaning_of(name, of_a_layer=True) for name in reversed(self.names))), None)

    @cached_property
    def is_scenery(self) -> bool:
        return self.meaning is None and any(map(is_scenery, self.names))

    def is_called(self, name: str) -> bool:
        return name.casefold() in map(str.casefold, (*self.names, self.path))


def layers_in(group: Layer) -> Iterator[Layer]:
    if len(group.names) > MAX_DEPTH:
        raise ValueError(f"its groups are nested too deeply: the limit is {MAX_DEPTH}")
    for node in children(group.node, "layers"):
        offset = group.offset[0] + number(node, "offsetx", 0), group.offset[1] + number(node, "offsety", 0)
        layer = Layer((*group.names, str(node.get("name", ""))), offset, node)
        if node.get("type") == "group":
            yield from layers_in(layer)
        elif node.get("type") in ("tilelayer", "objectgroup"):
            yield layer
