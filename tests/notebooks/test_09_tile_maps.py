import re
from itertools import product
from random import Random

import pytest

from lessons_lib.collision import Box, Vec, push_out
from lessons_lib.explorer.explaining import UnusableAnswer
from lessons_lib.figures.tile_maps import (
    ROOM,
    nearby_tiles,
    pushed_move,
    x_then_y,
)
from lessons_lib.games.platformer import Body, is_solid
from lessons_lib.games.platformer.tiles import sweep_x, sweep_y, tiles_under
from tests.notebooks.lesson import caption
from tests.notebooks.standard import LessonTests

CELL = "column, row = (math.floor(x / TILE), math.floor(y / TILE))"
SOLID = "return level.rows[row][column] == '#'"


class TestTileMaps(LessonTests):
    stem = "09_tile_maps"
    mistakes = {
        "coins_touched": [
            ("if level.contains(cell)", "if cell[0] < level.width and cell[1] < level.height", "last column"),
            ("tiles_under(box)", "tiles_under(box)[:1]", "several tiles"),
            ("{(x, y) for", "{(y, x) for", "(column, row)"),
            (' if level.rows[y][x] == "$"', "", "no coin here"),
        ],
        "wall_at": [
            ("math.floor", "int", "int(-1 / 32)"),
            ("column < 0 or ", "", "left of the map"),
            ("column < 0 or column >= level.width or row < 0", "column >= level.width", "right now"),
            (" or row < 0", " or row < -1", "top is a wall"),
        ],
        "fall_on_shelf": [
            (" and gap >= 0", " and dy > 0", "must not be lifted"),
            ("min(dy, gap) if in_line and gap >= 0", "min(dy, max(gap, 0)) if in_line", "nothing stops"),
            ("gap >= 0", "gap > 0", "exactly on the top"),
            ("in_line and ", "", "overlap the shelf in x"),
        ],
    }
    equivalent = {
        "wall_at": {
            f"{CELL} -> {CELL.replace('x /', 'x //')}": "Both round down.",
            f"{CELL} -> {CELL.replace('y /', 'y //')}": "Both round down.",
            f"{SOLID} -> {SOLID.replace('==', '<=')}": "No tile's character sorts before '#'.",
        }
    }

    def test_the_cells_match_the_library(self, lesson):
        assert lesson["room"] == ROOM
        for cell in product(range(-2, 15), range(-2, 9)):
            assert lesson["is_solid"](ROOM, *cell) == is_solid(ROOM, *cell)
        random = Random(0)
        for name, reach in ("move", 25), ("swept_move", 150):
            x, y = 80, 80
            for _ in range(400):  # a walk, so that it often starts against a wall
                box, dx, dy = Body(x, y).box, random.uniform(-reach, reach), random.uniform(-reach, reach)
                assert lesson["tiles_under"](box) == tiles_under(box)
                assert len(tiles_under(box)) in (1, 2, 4)
                assert pushed_move(ROOM, box, Vec(dx, dy)).center == pytest.approx(
                    lesson["move"](ROOM, box, (dx, dy)).center
                )
                x = sweep_x(ROOM, x, y, dx)[0]
                y = sweep_y(ROOM, x, y, dy)[0]
                assert lesson[name](ROOM, box, (dx, dy)).center == pytest.approx((x, y))

    def test_the_trace_and_the_moves(self, lesson):
        first, _, _, _, yours, _, swept = lesson.figures
        assert Box.around(first.defaults["start"], 24, 28) == Box(84, 112, 108, 140)
        assert lesson["move"](ROOM, Box(84, 112, 108, 140), (30, 30)) == Box(104, 132, 128, 160)
        assert tiles_under(Box(114, 112, 138, 140)) == [(3, 3), (4, 3), (3, 4), (4, 4)]
        assert tiles_under(Box(104, 142, 128, 170)) == [(3, 4), (3, 5)]
        assert "(30, 30). First it is pushed back 10 px in x, then it is pushed back 10 px" in caption(first)
        assert "It ends at (116, 146)" in caption(first, end=(140, 156))
        assert "nothing stops it in x, then it is pushed" in caption(first, "Along the floor")
        assert "It ends at (136, 50)" in caption(yours, "Round a corner")
        assert lesson["move"](ROOM, Box.around((110, 70), 24, 28), (26, 0)).right == 128  # y first
        assert [name for name in yours.presets if "WRONG" in caption(yours, name)] == [
            "Too fast",
            "A long fall",
        ]
        assert not [name for name in swept.presets if "WRONG" in caption(swept, name)]
        against = Box(104, 100, 128, 128)
        assert [lesson["move"](ROOM, against, (dx, 0)).left for dx in (55, 56)] == [104, 160]

    def test_only_the_shortest_push_snags(self, lesson):
        seam = lesson.figures[1]
        assert caption(seam).count("3 of 3") == 2
        assert "shortest push, it walks 0 of" in caption(seam, "At a seam")
        assert caption(seam, "At a seam", sink=2).count("3 of 3") == 2
        for x, walk in product(range(36, 61, 4), (1, 8)):
            assert f"at a time, it walks {walk} of" in caption(seam, x=x, walk=walk, sink=10)

    @pytest.mark.parametrize(("order", "slide"), [(1, 0.05), (-1, 0)])
    def test_the_snag_depends_on_the_order_of_the_tiles(self, order, slide):
        box = Box(0, 0, 1, 1).moved(Vec(0.05, 0.2))
        for tile in [Box(0, 1, 1, 2), Box(1, 1, 2, 2)][::order]:
            box = box.moved(push_out(box, tile))
        assert box.left == pytest.approx(slide)

    def test_the_suggested_edits(self, lesson):
        nearby = lesson.figures[3]
        assert not [name for name in nearby.presets if "WRONG" in caption(nearby, name)]
        assert "only air" in caption(nearby, "Standing")
        assert "an enemy" in caption(nearby, "On an enemy")
        assert "a wall. That is WRONG" in caption(lesson.edited("EPSILON = 1e-7", "EPSILON = 0"), "Standing")
        assert "(−1, 2)" in caption(nearby, "Off the edge")
        assert "(−1, 2)" not in caption(lesson.edited("math.floor", "int"), "Off the edge")

    def test_each_mistake_shows_and_its_fix_does_not(self, lesson):
        figure = lesson.figures[5]
        assert "x = 180, with a score of 0. With the fix, the player is at x = 286" in caption(figure)
        assert re.findall(r"score of (\d+)", caption(figure, "Count the coins")) == ["19", "1"]
        assert "overlaps the coin for 19 frames" in lesson.prose
        for frame, place, speed in (119, "on", "59.5"), (120, "under", "60"):
            found = re.findall(
                r"(\w+) the floor, with a speed of (\S+)", caption(figure, "Just walk", frame=frame)
            )
            assert found == [(place, speed), ("on", "0")]

    def test_the_measurement(self, lesson):
        assert lesson.printed.count("20 of 20 agree, from at most 4 tests") == 3

    def test_a_move_that_only_ends_at_the_right_center_is_wrong(self):
        assert "still be 24 by 28" in x_then_y(lambda *move: pushed_move(*move).grown(2)).caption

        def lazy(level, box, motion):
            return pushed_move(level, box, motion) if motion.y else box

        assert "in x alone is WRONG" in x_then_y(lazy).caption

    def test_cells_may_come_in_a_set_but_not_as_row_then_column(self):
        assert "WRONG" not in nearby_tiles(lambda box: set(tiles_under(box))).caption
        assert "different set" in nearby_tiles(lambda box: [it[::-1] for it in tiles_under(box)]).caption

    @pytest.mark.parametrize("figure", [x_then_y, nearby_tiles])
    def test_a_forgotten_return_is_explained(self, figure):
        with pytest.raises(UnusableAnswer, match="It returned nothing"):
            figure(lambda *_: None)

    def test_a_flood_of_cells_is_counted_and_not_drawn(self):
        assert (
            "900 tiles. That is WRONG: there are too"
            in nearby_tiles(lambda _: product(range(30), repeat=2)).caption
        )
