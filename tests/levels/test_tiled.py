import base64
import json
import tracemalloc
import zlib

import pytest

from lessons_lib.levels import load_level, parse_level
from lessons_lib.levels.tiled import documents, pieces
from tests.levels.public_maps import FOLDER, needs_maps
from tests.levels.tiled_maps import (
    as_json,
    as_tmx,
    cells,
    collides,
    group,
    objects,
    tiled_map,
    tiles,
    tileset,
)

pytestmark = pytest.mark.filterwarnings("error")  # a note that a test does not expect

FLOOR, LEDGE, ALL = ".... ####", "...# ....", "#### ####"
floor = tiles("Tile Layer 1", FLOOR)


@pytest.fixture(params=[as_tmx, as_json])
def read(request):
    def read(*layers, solid=None, **more):
        text = request.param(tiled_map(*layers, **more))
        return " ".join(parse_level(text, name="cave", solid=solid).rows)

    return read


def chunked(*chunks, name="walls"):
    return {
        "type": "tilelayer",
        "name": name,
        "chunks": [cells(it) | {"x": x, "y": y} for x, y, it in chunks],
    }


@pytest.mark.parametrize("packing", [None, "", "zlib", "gzip"])
def test_one_layer_in_every_encoding_with_flipped_tiles(read, packing):
    assert read(tiles("anything", "#... .###", packing, number=0xA000_0001)) == "#... .###"
    assert read(tiles("anything", ALL, packing, number=0x8000_0000)) == ".... ...."


@pytest.mark.parametrize("write", [as_tmx, as_json])
def test_a_map_pasted_with_a_fence_and_a_comment(write):
    assert parse_level(f"```text\n// cave\n{write(tiled_map(floor))}\n```\n").rows == ("....", "####")


def test_old_maps_with_a_doctype_and_a_tag_for_each_tile():
    head = '<!DOCTYPE map SYSTEM "map.dtd"><map width="2" height="1" tilewidth="8" tileheight="8">'
    layer = '<layer width="2" height="1"><data><tile/><tile gid="3"/></data></layer></map>'
    assert parse_level(head + layer).rows == (".#",)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("write", [as_tmx, as_json])
def test_a_file_as_an_editor_saves_it(tmp_path, write, encoding):
    text = "\n" + write(tiled_map(tiles("Café", FLOOR))).replace("\n", "\r\n")
    (tmp_path / "missing.tsx").mkdir()  # opening it would fail
    (tmp_path / "map").write_bytes(text.encode(encoding))
    assert load_level(tmp_path / "map").rows == ("....", "####")


@pytest.mark.parametrize("name", ["Collision", "solid tiles", "WALLS", "Ground 2", "collisionLayer"])
def test_an_obvious_name_is_taken(read, name):
    assert (
        read(tiles("Background walls", ALL), tiles(name, FLOOR, visible=0), tiles("Foreground", ALL)) == FLOOR
    )


def test_other_ways_to_tell_the_walls(read):
    assert read(tiles("ground", ALL), tiles("collision", FLOOR), tiles("no collision", ALL)) == FLOOR
    assert read(tiles("sky", ALL), group("Solid", tiles("a", FLOOR), tiles("b", LEDGE))) == "...# ####"
    assert read(floor, tiles("Coins", LEDGE)) == "...$ ####"
    boxes = objects("collision", {"x": 15, "y": 17, "width": 99, "height": 15})
    assert read(tiles("a", ALL), tiles("b", ALL), boxes) == ".... .###"


def test_solid_chooses_layers_and_groups(read):
    layers = tiles("collision", ALL), group("world", tiles("rock", FLOOR), tiles("ice", LEDGE))
    assert read(*layers, solid="Rock") == read(*layers, solid="world/rock") == FLOOR
    assert read(*layers, solid=("rock", "ice")) == read(*layers, solid="world") == "...# ####"
    with pytest.raises(ValueError, match="called 'lava'.*'collision' .*'world/rock' .*'world/ice'"):
        read(*layers, solid=["rock", "lava"])


@pytest.mark.parametrize(("text", "solid"), [("P.G", "walls"), ("0,1", "walls"), ("0,1", []), ("0,1", 1.5)])
def test_solid_is_never_ignored(text, solid):
    with pytest.raises(ValueError, match="solid"):
        parse_level(text, solid=solid)


def test_objects_by_name_class_template_and_layer(read):
    things = objects(
        "things",
        {"name": "PlayerStart", "x": 8, "y": 16},  # a point on the floor
        {"class": "enemy_spawn", "x": 16, "y": 16, "width": 16, "height": 16, "gid": 9},
        {"name": "enemy path", "x": 40, "y": 8},
        {"template": "../kinds/exit.tx", "x": 48, "y": 16},
    )
    coins = objects("Gold coins", {"x": 32, "y": 0, "width": 16, "height": 16, "rotation": 90}, offsetx=8)
    assert read(floor, things, group("moved", coins, offsetx=8)) == "PE$G ####"


def test_layers_of_the_other_tiles(read):
    names = "One-way platforms", "slope up", "Ramps (down)", "mud"
    layers = [tiles(name, f"{'.' * x}#{'.' * (3 - x)} ....") for x, name in enumerate(names)]
    assert read(floor, *layers) == "^/\\~ ####"
    assert read(tiles("walls", "#... #..."), tiles("goal", "...# ...#")) == "#... #..G"


def test_an_infinite_map_keeps_its_first_page_and_whatever_is_drawn(read):
    start = objects("", {"type": "start", "x": -8, "y": -8})
    assert read(chunked((-2, 0, ".. .#"), (0, 0, ".. ##")), start, infinite=True) == "P.... ..... ###.."
    assert read(chunked((9000, -9000, "... .#. ..#")), infinite=True) == "#. .#"
    assert read(chunked((0, 0, FLOOR)), chunked(name="coins"), infinite=True) == FLOOR


START = {"name": "start", "x": 8, "y": 8}


def box(column, row=0, **more):
    return {"x": 16 * column, "y": 16 * row, "width": 16, "height": 16} | more


@pytest.mark.parametrize("name", ["Ground", "Tile Layer 1", "Background"])
@pytest.mark.parametrize("walls", ["Collisions", "Walls"])
def test_a_layer_that_fills_the_map_is_the_floor(read, name, walls):
    assert read(tiles(name, ALL), objects(walls, box(1))) == ".#.. ...."
    assert read(tiles(name, ALL), tiles(walls, LEDGE)) == LEDGE


def test_rectangles_that_trace_the_ground_and_a_layer_with_none(read):
    assert read(tiles("Ground", FLOOR), objects("Collisions", box(0, 1, width=64), box(3))) == "...# ####"
    assert read(tiles("Ground", FLOOR), objects("Collisions")) == FLOOR


def test_only_solid_makes_a_level_that_is_all_wall(read):
    with pytest.warns(UserWarning, match="Every cell is a wall"):
        assert read(tiles("a", ALL), solid="a") == ALL


def test_objects_with_other_names_beside_walls_are_not_walls(read):
    layer = objects("Obstacles", box(0, name="wall"), box(1, name="bat"), box(2), box(3, type="Wall"))
    for solid in None, "Obstacles":
        with pytest.warns(UserWarning, match="1 object called 'bat' in layer 'Obstacles'.*solid="):
            assert read(layer, solid=solid) == "#.## ...."
    assert read(layer, solid=["Obstacles", "bat"]) == "#### ...."
    assert read(layer, solid="WALL") == "#..# ...."
    assert read(objects("Obstacles", box(0, name="tree"), box(1, name="rock"))) == "##.. ...."


def test_an_object_layer_that_is_passed_over_is_named(read):
    with pytest.warns(UserWarning, match="1 object in layer 'Moving Platforms'"):
        assert (
            read(tiles("Platforms", FLOOR), tiles("sky", ALL), objects("Moving Platforms", box(0))) == FLOOR
        )


def test_a_thin_wall_takes_the_cell_that_it_is_in(read):
    assert read(objects("solid", box(0, x=12, width=3))) == "#... ...."


@pytest.mark.parametrize(
    "name", ["Below Player", "AbovePlayer", "behind_walls", "Under coins", "Above ground"]
)
def test_a_layer_named_for_where_it_is_drawn_is_scenery(read, name):
    assert read(tiles(name, LEDGE), tiles("walls", FLOOR), objects(name, box(0))) == FLOOR


@pytest.mark.parametrize(
    ("name", "tile"),
    [("GoldCoin2", "$"), ("Spawn Point", "P"), ("blue player", "P"), ("red flag", "G"), ("level end", "G")],
)
def test_a_clear_name_of_an_object(read, name, tile):
    assert read(floor, objects("", box(0, name=name))) == f"{tile}... ####"


@pytest.mark.parametrize(
    "layer",
    [objects("", box(0, name="bat spawn")), objects("dead end", box(0)), tiles("top of player", LEDGE)],
)
def test_a_name_that_only_ends_like_the_start_or_the_goal_is_not_guessed(read, layer):
    with pytest.warns(UserWarning, match="Not read as the start or the goal: '.*rename it"):
        assert read(tiles("walls", FLOOR), layer) == FLOOR


def test_tile_objects_with_no_size_are_one_tile_each(read):
    things = objects("things", {"name": "blocker", "gid": 3, "x": 16, "y": 32}, {"gid": 3, "x": 0, "y": 16})
    assert read(things, solid="blocker") == ".... .#.."
    assert read(things, solid="things") == "#... .#.."
    with pytest.raises(ValueError, match=r"kinds of object or tile are 'blocker' \(1 object\)"):
        read(things)


@pytest.mark.parametrize(
    ("alignment", "x", "y"),
    [
        ("topleft", 16, 0),
        ("top", 32, 0),
        ("topright", 48, 0),
        ("left", 16, 8),
        ("center", 32, 8),
        ("right", 48, 8),
        ("bottomleft", 16, 16),
        ("bottom", 32, 16),
        ("bottomright", 48, 16),
        ("unspecified", 16, 16),
    ],
)
def test_a_tile_object_is_placed_as_its_own_tileset_says(read, alignment, x, y):
    tilesets = [
        tileset(objectalignment="topright"),
        tileset(firstgid=5, objectalignment=alignment),
        {"firstgid": 9},
    ]
    thing = {"gid": 0x8000_0006, "x": x, "y": y, "width": 32, "height": 16}
    assert read(objects("solid", thing), tilesets=tilesets) == ".##. ...."
    assert read(floor, objects("coins", thing), tilesets=tilesets) == "..$. ####"


@pytest.mark.parametrize("key", ["type", "class"])
def test_the_class_of_a_tile(read, key):
    tilesets = [tileset({key: "coin"}, {key: "brick"}, firstgid=2)]
    things = objects("", box(0, 1, gid=2), box(1, 1, gid=2, type="enemy"), box(2, 1, gid=2, type="lamp"))
    assert read(floor, things, tilesets=tilesets) == "$E.. ####"
    assert read(tiles("a", "2... 1133"), tilesets=tilesets) == "$... ####"
    assert read(tiles("a", "2111 1133"), tilesets=tilesets, solid="brick") == "$... ..##"


def test_tiles_that_collide(read):
    more = {"tilesets": [tileset(collides(False), collides(True))]}
    layers = (
        tiles("Below Player", "2111 1111"),
        tiles("World", ".12. 2..2"),
        objects("trees", box(3, 1, gid=2)),
    )
    assert read(*layers, **more) == "..## #..#"
    assert read(*layers, **more, solid="World") == "..#. #..#"
    assert read(tiles("Ground", "3332 2333"), **more) == "...# #..."
    assert read(tiles("Collision", "1... ...."), **more) == "#... ...."
    with pytest.raises(ValueError, match="Both 'Walls' and 'props'"):
        read(tiles("Walls", FLOOR), tiles("props", "2... ...."), **more)


def test_a_tileset_in_json_from_before_tiled_1_2():
    old = {"firstgid": 1, "tiles": {"0": {"type": "coin"}}, "tileproperties": {"1": {"collides": True}}}
    assert parse_level(as_json(tiled_map(tiles("a", "1333 2222"), tilesets=[old]))).rows == ("$...", "####")


@pytest.mark.parametrize(
    ("layer", "top", "note"),
    [
        (
            objects("Monsters", box(0), box(1, 1, width=32)),
            "E...",
            r"'Monsters', the enemy at \(2, 1\) is in a wall",
        ),
        (
            tiles("coins", "#... .##."),
            "$...",
            r"2 coins are in a wall, so they are left out. One is near \(1, 1\)",
        ),
        (tiles("coins", "..## ....", offsetx=16), "...$", "off the map"),
        (objects("", START, START | {"x": 40}), "....", r"start is left out.*several.*\(0, 0\).*\(2, 0\)"),
        (objects("", START | {"y": 24}), "....", r"start at \(0, 1\) is in a wall"),
        (objects("", START, START | {"name": "goal"}), "G...", "start at .* is on the goal"),
        (objects("", START | {"x": -8}), "....", "start at .* is off the map"),
    ],
)
def test_a_mark_with_no_place_is_left_out_with_a_note(read, layer, top, note):
    with pytest.warns(UserWarning, match=f"^cave: .*{note}") as notes:
        assert read(floor, layer) == f"{top} ####"
    assert [it.filename for it in notes] == [__file__]


@pytest.mark.parametrize(
    ("layers", "more", "message"),
    [
        ([], {}, "no tile layer"),
        ([floor], {"orientation": "hexagonal"}, "'hexagonal', and only orthogonal"),
        ([floor], {"orientation": "isometric"}, "'isometric'"),
        ([floor], {"width": 5000}, "5000 x 2 is too large"),
        ([floor], {"tilewidth": 0}, "tilewidth and tileheight must be"),
        ([floor], {"height": "tall"}, "'height' must be a number, not 'tall'"),
        (
            [tiles("a", FLOOR), tiles("b", LEDGE)],
            {},
            r"'a' \(4 tiles\), 'b' \(1 tile\).*several with solid=\[",
        ),
        ([tiles("walls", FLOOR), tiles("ground", LEDGE)], {}, "which layer holds the walls"),
        ([tiles("ground", ALL), tiles("trees", LEDGE), objects("", START)], {}, "solid="),
        ([tiles("ground", ALL), tiles("trees", LEDGE)], {}, "which layer holds the walls"),
        ([tiles("solid", FLOOR), tiles("slopes", LEDGE)], {}, "which way it slopes"),
        ([tiles("a", FLOOR, "", compression="zstd")], {}, "layer 'a': its compression is 'zstd'"),
        ([tiles("a", FLOOR, "", compression="zlib")], {}, "damaged"),
        ([tiles("a", FLOOR, "", encoding="hex")], {}, "'hex'"),
        ([tiles("a", FLOOR, data=[1] * 7)], {}, "4 x 2 tiles, but it has 7"),
        ([tiles("a", FLOOR, data=[-1] * 8)], {}, "-1'? is not a tile's number"),
        ([tiles("a", FLOOR, data=[1, ""] * 4)], {}, "is not a tile's number"),
        ([tiles("a", FLOOR, width=10**6, height=10**6)], {}, "too large"),
        ([chunked((0, 0, "#"), (10**6, 0, "#"))], {"infinite": True}, "too large"),
        ([tiles("a", ALL)], {}, "no cell would be free.*solid="),
        ([tiles("collision", ALL), tiles("coins", LEDGE)], {}, "no cell would be free"),
        ([tiles("Below Player", FLOOR), tiles("coins", LEDGE)], {}, "No layer is named as walls"),
        ([tiles("coins", LEDGE)], {}, "No layer is named as walls"),
        ([tiles("Ground", FLOOR), objects("Collisions", box(0))], {}, "Both 'Ground' and 'Collisions'"),
        ([objects("solid", box(0, capsule=True))], {}, "not an upright rectangle"),
        ([objects("solid", {"width": 16, "height": 16, "ellipse": True})], {}, "not an upright rectangle"),
    ],
)
def test_what_is_wrong_is_said(read, layers, more, message):
    with pytest.raises(ValueError, match=f"^cave: .*{message}"):
        read(*layers, **more)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (as_tmx(tiled_map(floor))[:-20], "XML is damaged.*line"),
        (as_json(tiled_map(floor))[:-20], "JSON is damaged.*line"),
        ('<?xml version="1.0"?><tileset/>', "a tileset, not a map"),
        ('{"cells": []}', "not a Tiled map"),
        ('<!DOCTYPE map [<!ENTITY wide "4">]><map width="&wide;"/>', "entities"),
        ('{"layers": ' + "[" * 200_000, "nested too deeply|damaged"),
        (as_tmx(tiled_map()).replace("</map>", "<group>" * 40 + "</group>" * 40 + "</map>"), "too deeply"),
        ("<map>" + "<a/>" * documents.MAX_ELEMENTS, "too many XML tags"),
    ],
    ids=lambda value: value[:20],
)
def test_a_damaged_file(text, message):
    with pytest.raises(ValueError, match=message):
        parse_level(text)


def test_data_is_not_unpacked_beyond_the_size_of_its_layer(read):
    data = base64.b64encode(zlib.compress(bytes(20_000_000))).decode()
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match="unpacks to more than its 8 tiles"):
            read(tiles("a", FLOOR, "zlib", data=data))
        assert tracemalloc.get_traced_memory()[1] < 2_000_000
    finally:
        tracemalloc.stop()


def test_the_layers_share_one_limit(read, monkeypatch):
    monkeypatch.setattr(pieces, "MAX_CELLS", 16)
    assert read(tiles("solid", FLOOR), tiles("coins", LEDGE)) == "...$ ####"
    with pytest.raises(ValueError, match="layer 'mud': too many tiles"):
        read(tiles("solid", FLOOR), tiles("coins", LEDGE), tiles("mud", ALL))


def with_one_changed(node, value):
    for key in node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
        for inner in value, *with_one_changed(node[key], value):
            changed = node.copy()
            changed[key] = inner
            yield changed


@pytest.mark.usefixtures("recwarn")  # notes are allowed
@pytest.mark.parametrize("value", [None, -1, 0.5, 1e300, "", "x", [], [1], {}, [{}], True])
def test_any_wrong_value_gives_a_level_or_a_value_error(value):
    layers = (
        group("g", chunked((0, 0, FLOOR))),
        tiles("coins", LEDGE, "zlib"),
        objects("o", START, box(0, gid=1)),
    )
    tilesets = [tileset(collides(True) | {"type": "brick"}, objectalignment="top")]
    for document in with_one_changed(tiled_map(*layers, infinite=True, tilesets=tilesets), value):
        try:
            parse_level(json.dumps(document), name="cave")
        except ValueError as error:
            assert str(error).startswith("cave: ")


@needs_maps
def test_maps_that_tiled_saved():
    refused = {"hexagonal": "hexagonal", "b64_zstd": "zstd"}
    refused |= dict.fromkeys(["no_layers", "embedded_tileset"], "no tile layer")
    paths = [*FOLDER.glob("tiled/*.tmx"), *FOLDER.glob("tiled/*.json")]
    assert paths
    for path in paths:
        if path.stem in refused:
            with pytest.raises(ValueError, match=f": .*{refused[path.stem]}"):
                load_level(path)
        else:
            with pytest.raises(ValueError, match="no cell would be free"):
                load_level(path)
            with pytest.warns(UserWarning, match="Every cell is a wall"):
                assert load_level(path, solid="Tile Layer 1").rows == ("#" * 8,) * 6, path


@needs_maps
@pytest.mark.usefixtures("recwarn")  # notes are allowed
@pytest.mark.parametrize(
    ("name", "solid", "walls", "is_clear"),
    [
        ("survivor.tmx", "Collisions", 467, True),
        ("monsters.tmx", "Collisions", 845, True),
        ("zombies.tmx", "wall", 98, True),
        ("town.tmx", "World", 689, True),
        ("ladders.json", "Platforms", 50, True),
        ("platform.tmx", "Main", 128, False),
        ("castle.tmx", "blocker", 69, False),
    ],
)
def test_maps_of_real_games(name, solid, walls, is_clear):
    if not (path := FOLDER / "tiled-games" / name).exists():
        pytest.skip(f"there is no {path}")
    level = load_level(path, solid=solid)
    assert level.solid.sum() == walls
    if is_clear:
        assert load_level(path) == level
    else:
        with pytest.raises(ValueError, match=rf"'{solid}' \(\d+ .*solid="):
            load_level(path)
