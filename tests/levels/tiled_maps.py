"""Write maps as Tiled does, in JSON's shape and from that as TMX."""

import base64
import gzip
import json
import struct
import zlib
from xml.sax.saxutils import quoteattr

PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress}
EXTERNAL = {"firstgid": 1, "source": "missing.tsx"}


def cells(picture, packing=None, number=7):
    """A digit in the picture is that tile's number."""
    rows = picture.split()
    data = [0 if tile == "." else int(tile) if tile.isdigit() else number for row in rows for tile in row]
    if packing is not None:
        data = base64.b64encode(PACKERS[packing](struct.pack(f"<{len(data)}I", *data))).decode()
    return {"width": len(rows[0]), "height": len(rows), "data": data}


def tiles(name, picture, packing=None, number=7, **more):
    encoding = {} if packing is None else {"encoding": "base64", "compression": packing}
    return {"type": "tilelayer", "name": name} | cells(picture, packing, number) | encoding | more


def objects(name, *things, **more):
    return {"type": "objectgroup", "name": name, "objects": list(things)} | more


def group(name, *layers, **more):
    return {"type": "group", "name": name, "layers": list(layers)} | more


def tiled_map(*layers, **more):
    sizes = {"width": 4, "height": 2, "tilewidth": 16, "tileheight": 16}
    return {"type": "map", "orientation": "orthogonal", "layers": list(layers)} | sizes | more


def tileset(*tiles, firstgid=1, **more):
    """An embedded tileset. Its tiles count from 0, so its tile 0 is the map's number `firstgid`."""
    return {"firstgid": firstgid, "tiles": [tile | {"id": id_} for id_, tile in enumerate(tiles)]} | more


def collides(value):
    return {"properties": [{"name": "collides", "type": "bool", "value": value}]}


def as_json(document):
    return json.dumps({"tilesets": [EXTERNAL]} | document)


def as_tmx(document):
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + _element("map", {"tilesets": [EXTERNAL]} | document)


def _element(tag, node, inside=""):
    node = {key: value for key, value in node.items() if key != "type" or tag in ("object", "tile")}
    for child in "tileset", "tile":
        inside += "".join(_element(child, it) for it in node.pop(f"{child}s", []))
    for it in node.pop("properties", []):
        inside += (
            f'<properties><property name="{it["name"]}" value="{json.dumps(it["value"])}"/></properties>'
        )
    for layer in node.pop("layers", []):
        inside += _element(layer["type"].removeprefix("tile"), layer)
    inside += "".join(_element("object", thing) for thing in node.pop("objects", []))
    inside += "".join(f"<{shape}/>" for shape in ("ellipse", "capsule") if node.pop(shape, False))
    data = node.pop("data", "")
    inside += data if isinstance(data, str) else "\n" + ",".join(map(str, data)) + "\n"
    if tag == "layer":
        inside += "".join(_element("chunk", chunk) for chunk in node.pop("chunks", []))
        packing = {"encoding": node.pop("encoding", "csv"), "compression": node.pop("compression", "")}
        inside = _element("data", packing, inside)
    attributes = "".join(f" {key}={quoteattr(str(1 if it is True else it))}" for key, it in node.items())
    return f"<{tag}{attributes}>{inside}</{tag}>\n"
