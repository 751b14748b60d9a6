from fractions import Fraction

from lessons_lib import Box
from lessons_lib.levels import Level
from tests.answers.usual import AnswerTests


def any_level(random):
    width, height = random.randint(1, 9), random.randint(1, 9)
    return Level(tuple("".join(random.choices(".$#E", k=width)) for _ in range(height)))


def tiles(level, kind):
    return [(x, y) for y, row in enumerate(level.rows) for x, tile in enumerate(row) if tile == kind]


def any_box(random):
    left, top, width, height = (random.choice([8, 0.375]) * random.randint(1, 20) for _ in range(4))
    return Box(left, top, left + width, top + height).moved((-40, -40))


def finds_the_coins(coins_touched, random):
    level, box = any_level(random), any_box(random)
    assert coins_touched(level, box) == {
        (x, y)
        for x, y in tiles(level, "$")
        if 32 * x < box.right and box.left < 32 * x + 32 and 32 * y < box.bottom and box.top < 32 * y + 32
    }


def finds_the_walls(wall_at, random):
    level = any_level(random)
    x, y = (random.choice([32, 16, 0.1]) * random.randint(-4, 12) for _ in range(2))
    outside = not 0 <= x < 32 * level.width or y < 0
    assert wall_at(level, x, y) == (outside or (Fraction(x) // 32, Fraction(y) // 32) in tiles(level, "#"))


def stops_feet_that_cross(fall_on_shelf, random):
    box, shelf, dy = any_box(random), any_box(random), random.uniform(-100, 400)
    shared = min(box.right, shelf.right) - max(box.left, shelf.left)
    lands = shared > 0 and box.bottom <= shelf.top < box.bottom + dy
    assert fall_on_shelf(box, dy, shelf) == (shelf.top - box.bottom if lands else dy)


def coins_in(columns, rows):
    return f"""
        def coins_touched(level, box):
            cells = [(x, y) for x in {columns} for y in {rows} if level.contains((x, y))]
            return {{cell for cell in cells if level.tile(cell) == "$"}}
    """


def landing_if(in_line, arrives="box.bottom <= shelf.top <= box.bottom + dy"):
    return f"""
        def fall_on_shelf(box, dy, shelf):
            if ({in_line}) and {arrives}:
                return shelf.top - box.bottom
            return dy
    """


COLUMNS = "range(tile_of(box.left), math.ceil(box.right / TILE))"
ROWS = "range(tile_of(box.top), math.ceil(box.bottom / TILE))"
IN_LINE = "box.right > shelf.left and box.left < shelf.right"


class TestAnswers(AnswerTests):
    stem = "09_tile_maps"
    right = {
        "coins_touched": [
            coins_in(COLUMNS, ROWS),
            """
            def coins_touched(level, box):
                def square(x, y):
                    return Box(x * TILE, y * TILE, (x + 1) * TILE, (y + 1) * TILE)
                return {coin for coin in level.coins if boxes_overlap(box, square(*coin))}
            """,
        ],
        "wall_at": [
            """
            def wall_at(level, x, y):
                if x < 0 or y < 0 or x >= level.width * TILE:
                    return True
                return y < level.height * TILE and level.rows[int(y / TILE)][int(x / TILE)] == "#"
            """
        ],
        "fall_on_shelf": [landing_if(IN_LINE)],
    }
    wrong = {
        "coins_touched": [
            (coins_in("[tile_of(box.left), tile_of(box.right - EPSILON)]", ROWS), "four columns"),
            (coins_in(COLUMNS, "[tile_of(box.top), tile_of(box.bottom - EPSILON)]"), "three rows"),
            (coins_in(COLUMNS, "range(tile_of(box.top), tile_of(box.bottom - 1) + 1)"), "half a pixel"),
            (coins_in("range(tile_of(box.left), tile_of(box.right) + 1)", ROWS), "Touching"),
        ],
        "wall_at": [
            (
                """
                def wall_at(level, x, y):
                    if y >= level.height * TILE:
                        return False
                    cell = tile_of(x), tile_of(y)
                    return not level.contains(cell) or level.tile(cell) == "#"
                """,
                "go on down",
            ),
            (
                """
                def wall_at(level, x, y):
                    column, row = tile_of(x), int(y) // TILE
                    if not 0 <= column < level.width or row < 0:
                        return True
                    return row < level.height and level.rows[row][column] == "#"
                """,
                "y = -0.5",
            ),
        ],
        "fall_on_shelf": [
            (landing_if("shelf.left < box.center.x < shelf.right"), "any overlap"),
            (landing_if("shelf.left <= box.right and box.left < shelf.right"), "only touches"),
            (landing_if(IN_LINE, "dy > 0 and boxes_overlap(box.moved((0, dy)), shelf)"), "not be lifted"),
            (
                landing_if(IN_LINE, "box.bottom <= shelf.top <= box.bottom + dy < shelf.top + 100"),
                "any speed",
            ),
        ],
    }
    oracles = {
        "coins_touched": finds_the_coins,
        "wall_at": finds_the_walls,
        "fall_on_shelf": stops_feet_that_cross,
    }
