"""The text of a map as nested dicts. TMX is given the shape that Tiled's JSON has."""

import json
import math
import re
import reprlib
from typing import Any
from xml.parsers import expat

Node = dict[str, Any]

MAX_ELEMENTS = 500_000  # each takes far more memory than its text does
LAYER_TYPES = {"layer": "tilelayer", "objectgroup": "objectgroup", "group": "group"}
LISTED_IN = dict.fromkeys(LAYER_TYPES, "layers") | {"object": "objects", "chunk": "chunks"}
LISTED_IN |= {"tileset": "tilesets", "tile": "tiles", "property": "properties"}
SHAPES = "ellipse", "capsule", "polygon", "polyline"  # the objects that are not rectangles
LISTS = set(LISTED_IN.values())


def opens_like_tiled(head: str) -> bool:
    return bool(re.match(r'\s*(<\?xml|<!|<map\b|<tileset\b|\{\s*["}])', _without_wrapping(head)))


def read_document(text: str) -> Node:
    text = _without_wrapping(text)
    is_json = text.lstrip().startswith("{")
    if sum(map(text.count, "{[" if is_json else "<")) > MAX_ELEMENTS:
        raise ValueError(f"too many XML tags or JSON brackets: the limit is {MAX_ELEMENTS:,}")
    try:
        document: Node = json.loads(text) if is_json else _from_xml(text.lstrip())
    except (json.JSONDecodeError, expat.ExpatError) as error:
        raise ValueError(
            f"the {'JSON' if is_json else 'XML'} is damaged ({error}). Is the file cut off?"
        ) from None
    kind = document.get("type", "map" if "orientation" in document else None)
    if kind != "map":
        raise ValueError("this is a tileset, not a map" if kind == "tileset" else "this is not a Tiled map")
    if (orientation := document.get("orientation", "orthogonal")) != "orthogonal":
        raise ValueError(f"this map is {reprlib.repr(orientation)}, and only orthogonal maps can be read")
    return document


def number(node: Node, key: str, default: float | None = None) -> float:
    value: Any = node.get(key, default)
    try:
        if math.isfinite(found := float(value)) and abs(found) < 2**40:
            return found
    except (TypeError, ValueError, OverflowError):
        pass
    raise ValueError(f"{key!r} must be a number, not {reprlib.repr(value)}")


def size_of(node: Node, prefix: str = "") -> tuple[int, int]:
    width, height = number(node, f"{prefix}width"), number(node, f"{prefix}height")
    if min(width, height) < 1 or width % 1 or height % 1:
        raise ValueError(
            f"{prefix}width and {prefix}height must be whole numbers from 1 up, not {width:g} and {height:g}"
        )
    return int(width), int(height)


def children(node: Node, key: str) -> list[Node]:
    found = node.get(key, [])
    if not (isinstance(found, list) and all(isinstance(child, dict) for child in found)):
        raise ValueError(f"{key!r} must be a list of objects, not {reprlib.repr(found)}")
    return found


def _without_wrapping(text: str) -> str:
    """A Markdown fence, or comments at the top. Lines keep their numbers."""
    head = re.match(r"(\s*+(```|//).*)*+", text)
    end = head.end() if head else 0
    return "\n" * text.count("\n", 0, end) + text[end:].rstrip().removesuffix("```")


def _from_xml(text: str) -> Node:
    top: Node = {}
    opened: list[tuple[Node, list[str], list[str]]] = [(top, [], [])]  # with its text and its <tile> numbers

    def start(tag: str, attributes: dict[str, str]) -> None:
        opened.append(({key: value for key, value in attributes.items() if key not in LISTS}, [], []))

    def end(tag: str) -> None:
        node, pieces, tiles = opened.pop()
        parent, _, parent_tiles = opened[-1]
        if tag in ("data", "chunk"):
            node["data"] = ",".join(tiles) or "".join(pieces)
        if parent is top:
            top.update(node, type=tag)
        elif tag == "tile" and "id" not in node:  # a cell of a layer, and not a tile of a tileset
            parent_tiles.append(node.get("gid", "0"))
        elif tag in LISTED_IN:
            node |= {"type": LAYER_TYPES[tag]} if tag in LAYER_TYPES else {}
            parent.setdefault(LISTED_IN[tag], []).append(node)
        elif tag in ("data", "properties"):
            parent.update(node)
        elif tag in SHAPES:
            parent[tag] = True

    def doctype(name: str, system: str | None, public: str | None, has_definitions: int) -> None:
        if has_definitions:
            raise ValueError("its DOCTYPE defines XML entities or rules, which are never expanded: remove it")

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = lambda piece: opened[-1][1].append(piece)
    parser.StartDoctypeDeclHandler = doctype
    parser.Parse(text, True)
    return top
