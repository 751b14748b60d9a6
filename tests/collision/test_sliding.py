"""`move_and_slide` and `raycast`, against shapely and against cases worked by hand."""

import math
import random
from itertools import combinations

import pygame
import pytest
import shapely

from lessons_lib import Box, Level, Polygon, move_and_slide, raycast
from lessons_lib.collision import Vec, boxes_overlap, push_apart


def tiles(rows, size=16):
    cells = Level(rows).cells("#")
    return [Box(x * size, y * size, (x + 1) * size, (y + 1) * size) for x, y in cells]


def random_room(rng, side=9):
    inside = ["#" + "".join(rng.choices("#.", (1, 3), k=side - 2)) + "#" for _ in range(side - 2)]
    return Level(["#" * side, *inside, "#" * side]).painted({(4, 4): "."})


@pytest.mark.parametrize("size", [1e-6, 1, 16, 33.3, 1e6])
@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize("turned", [False, True])
def test_it_slides_over_seams_at_full_speed_in_any_order(size, way, turned):
    def turn(x, y):
        return (y, x) if turned else (x, y)

    floor = [Box(*turn(n * size, 0), *turn((n + 1) * size, size)) for n in range(-12, 12)]
    random.Random(1).shuffle(floor)
    box = Box(*turn(0, -size), *turn(size, 0))
    for frame in range(1, 41):
        slide = move_and_slide(box, turn(way * size / 4, size), floor)
        box = slide.box
        assert turn(box.left, box.top) == pytest.approx((way * frame * size / 4, -size), abs=size * 1e-9)
        assert {hit.normal for hit in slide.hits} == {turn(0, -1)}


def test_a_trace_by_hand():
    floor, wall = Box(0, 20, 100, 30), Box(40, 0, 50, 20)
    slide = move_and_slide(Box(0, 0, 10, 10), (40, 40), [wall, floor])
    assert slide.box == Box(30, 10, 40, 20)
    assert [(hit.t, hit.normal, hit.index) for hit in slide.hits] == [(0.25, (0, -1), 1), (0.75, (-1, 0), 0)]
    assert repr(slide.hits[0]) == "Hit(t=0.25, normal=(0, -1), index=1)"


def test_arriving_is_a_hit_and_leaving_or_resting_is_not():
    wall = [Box(20, 0, 30, 10)]
    assert [hit.t for hit in move_and_slide(Box(0, 0, 10, 10), (10, 0), wall).hits] == [1]
    for motion in (-5, 0), (0, 5), (0, 0):
        assert move_and_slide(Box(10, 0, 20, 10), motion, wall).hits == ()


@pytest.mark.parametrize(("motion", "end"), [((4, 2), (4, 0)), ((2, 4), (0, 4)), ((3, 3), (0, 3))])
def test_corner_to_corner_goes_along_a_face(motion, end):
    slide = move_and_slide(Box(0, 0, 10, 10), motion, [Box(10, 10, 20, 20)])
    assert slide.box[:2] == end and slide.hits[0].normal == ((0, -1) if end[0] else (-1, 0))


def test_a_body_fits_a_gap_of_its_own_size_but_not_between_two_corners():
    assert move_and_slide(Box(16, -16, 32, 0), (0, 40), tiles(["#.#"])).box.top == 24
    assert move_and_slide(Box(6, 6, 16, 16), (9, 9), tiles([".#", "#."])).box == Box(6, 6, 16, 16)


def test_a_corner_that_is_in_the_way_by_a_rounding_error_is_passed():
    assert move_and_slide(Box(16.00001, -16, 32.00001, 0), (0, 20), tiles(["#.#"])).box[:2] == pytest.approx(
        (16, 4)
    )
    assert move_and_slide(Box(16.01, -16, 32.01, 0), (0, 20), tiles(["#.#"])).box.top == -16


def test_a_slope_and_a_sharp_valley():
    ramp, other = Polygon([(0, 100), (100, 0), (100, 100)]), Polygon([(0, 100), (-20, 0), (-20, 100)])
    assert tuple(move_and_slide(Box(30, 50, 40, 60), (20, 0), [ramp]).box) == pytest.approx((40, 40, 50, 50))
    box = move_and_slide(Box(20, 0, 30, 10), (0, 500), [ramp, other]).box
    assert tuple(move_and_slide(box, (0, 5), [ramp, other]).box) == pytest.approx(tuple(box))
    assert box.bottom == pytest.approx(100 - 10 / 1.2)


def test_a_box_that_begins_in_the_floor_comes_up_and_not_sideways():
    assert move_and_slide(Box(7, -7, 17, 3), (5, 0), tiles(["###"])).box == Box(12, -10, 22, 0)


def test_a_body_that_is_kept_in_a_pygame_frect_does_not_catch():
    floor = [pygame.Rect(n * 16, 333, 16, 16) for n in range(200)]
    player = pygame.FRect(0, 300, 25.6, 28.8)
    for _ in range(1000):
        player = pygame.FRect(move_and_slide(player, pygame.Vector2(2.5, 3), floor).box.xywh)
    assert (player.left, player.bottom, player.width) == pytest.approx((2500, 333, 25.6), abs=0.01)


@pytest.mark.parametrize("seed", range(12))
def test_it_never_enters_a_wall_or_leaves_a_room_and_tiles_act_as_merged_walls(seed):
    rng = random.Random(seed)
    level = random_room(rng)
    walls, merged = tiles(level.rows), level.boxes(16)
    box = Box.around((72, 72), rng.choice([16, 10, 7.3]), rng.choice([16, 10, 0.5]))
    for _ in range(60):
        speed = rng.choice([1, 4, 16, 300])
        motion = [speed * rng.choice([-1, 0, 1, rng.uniform(-1, 1)]) for _ in "xy"]
        after = move_and_slide(box, motion, walls).box
        assert tuple(move_and_slide(box, motion, merged).box) == pytest.approx(tuple(after))
        assert (
            not any(boxes_overlap(after, wall) for wall in walls)
            and 16 <= min(after) + 1e-9 < max(after) < 129
        )
        assert math.dist(box.center, after.center) <= math.hypot(*motion) + 1e-9
        box = after


@pytest.mark.parametrize("seed", range(4))
def test_it_never_enters_a_polygon(seed):
    rng = random.Random(seed)
    shapes = [Polygon([(rng.uniform(0, 99), rng.uniform(20, 99)) for _ in "abc"]) for _ in range(4)]
    box = Box(45, 0, 55, 10)
    for _ in range(100):
        toward = (Vec(50, 60) - box.center) * rng.random()
        box = move_and_slide(box, toward + (rng.uniform(-30, 30), rng.uniform(-30, 30)), shapes).box
        assert all((push_apart(box, shape) or Vec(0, 0)).length < 1e-9 for shape in shapes)


def test_a_ray_gives_the_first_of_many():
    walls = [pygame.Rect(60, -5, 10, 10), Polygon([(20, -5), (40, 5)]), (80, -5, 90, 5)]
    hit = raycast((0, 0), pygame.Vector2(100, 0), iter(walls))
    assert (hit.t, hit.index) == (pytest.approx(0.3), 1)
    assert raycast((50, 0), (10, 0), walls).t == 1
    assert (
        raycast((50, 0), (9, 0), walls)
        is raycast((50, 0), (0, 0), walls)
        is raycast((0, 0), (1, 1), [])
        is None
    )


def test_a_wall_of_tiles_has_no_cracks():
    row = tiles(["##"])
    for start, motion in ((16, -10), (0, 20)), ((6, -10), (20, 20)), ((46, -10), (-60, 20)):
        hit = raycast(start, motion, row)
        assert (hit.t, hit.normal) == (pytest.approx(0.5), (0, -1))
    assert raycast((8, 8), (16, 16), tiles([".#", "#."])).t == pytest.approx(0.5)
    assert raycast((-10, 0), (99, 0), row) is None
    assert raycast((0, 0), (64, 64), tiles([".#..", "....", "....", "..#."])) is None  # a corner on each side


@pytest.mark.parametrize("seed", range(6))
def test_rays_agree_with_shapely(seed):
    rng = random.Random(seed)
    walls = tiles(random_room(rng).rows)
    solid = shapely.union_all([shapely.box(*it) for it in walls]).buffer(-1e-6)  # touching is a miss
    shared = [{*one.corners} & {*other.corners} for one, other in combinations(walls, 2)]
    pinches = [it.pop() for it in shared if len(it) == 1]  # where two tiles meet corner to corner
    solid = shapely.union_all([solid, *(shapely.Point(it).buffer(1e-6) for it in pinches)])
    for _ in range(60):
        start = Vec(rng.choice([68, 72, 76]), rng.choice([68, 72, 76]))
        motion = Vec(rng.randrange(0, 145, 8), rng.randrange(0, 145, 8)) - start
        inside = shapely.LineString([start, start + motion * (1 + 1e-5)]).intersection(solid)
        hit = raycast(start, motion, walls)
        if hit is None or hit.t < 1 - 1e-6:
            assert (hit is None) == inside.is_empty
        if hit and not inside.is_empty:
            assert hit.t * motion.length == pytest.approx(inside.distance(shapely.Point(start)), abs=1e-3)


@pytest.mark.parametrize("function", [raycast, move_and_slide])
def test_bad_input_is_named(function):
    start = (0, 0) if function is raycast else Box(0, 0, 1, 1)
    for motion, obstacles, words in (
        ((math.nan, 0), [], "motion"),
        ((1, 0), 5, "obstacles"),
        ((1, 0), [5], "Each"),
    ):
        with pytest.raises(ValueError, match=words):
            function(start, motion, obstacles)


def test_a_levels_boxes_are_few_and_cover_its_walls_once():
    assert Level(["##.", "##.", "..#"]).boxes(16) == [Box(0, 0, 32, 32), Box(32, 32, 48, 48)]
    level = random_room(random.Random(3), 30)
    boxes = [shapely.box(*it) for it in level.boxes(16)]
    assert shapely.union_all(boxes).equals(shapely.union_all([shapely.box(*it) for it in tiles(level.rows)]))
    assert sum(it.area for it in boxes) == 256 * level.solid.sum()
    with pytest.raises(ValueError, match="tile"):
        level.boxes(0)
