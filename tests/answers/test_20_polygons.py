import pytest
import shapely

from lessons_lib.collision import Vec
from tests.answers.usual import AnswerTests


def convex(random):
    """Small whole numbers, so that exact contact is common. It goes round either way."""
    points = [(random.randint(0, 8), random.randint(0, 8)) for _ in range(5)]
    if not (outline := shapely.MultiPoint(points).convex_hull).area:
        return convex(random)
    return outline, [Vec(*it) for it in outline.exterior.coords[1:]][:: random.choice([1, -1])]


def only_the_interior_is_inside(solution, random):
    outline, corners = convex(random)
    for point in *corners, *(Vec(x, 3) for x in range(9)):
        assert solution(point, corners) == outline.contains(shapely.Point(point))


def depth_is_the_way_out_of_the_difference(solution, random):
    (_, a), (_, b), origin = convex(random), convex(random), shapely.Point(0, 0)
    difference = shapely.MultiPoint([q - p for p in a for q in b]).convex_hull
    depth = difference.exterior.distance(origin) if difference.contains(origin) else 0
    assert solution(a, b) == pytest.approx(depth, abs=1e-9)


def ball_is_pushed_until_it_touches(solution, random):
    (outline, corners), radius = convex(random), random.randint(1, 5)
    for center in {Vec(random.randint(-4, 12), random.randint(-4, 12)) for _ in range(8)} - set(corners):
        push, gap = (
            solution(center, radius, corners),
            outline.exterior.distance(point := shapely.Point(center)),
        )
        depth = radius + gap if outline.contains(point) else radius - gap
        assert (push is None) == (depth < 1e-12)
        if push:
            assert (push.length, outline.distance(shapely.Point(center + push))) == pytest.approx(
                (depth, radius)
            )


class TestPolygons(AnswerTests):
    stem = "20_polygons"
    right = {
        "point_in_shape": [
            """
            def point_in_shape(point, shape):
                turns = [(shape[i] - shape[i - 1]).cross(point - shape[i]) for i in range(len(shape))]
                return min(turns) > 0 or max(turns) < 0
            """,
        ],
        "how_deep": [
            """
            def how_deep(a, b):
                depths = []
                for axis in normals(a) + normals(b):
                    (a_low, a_high), (b_low, b_high) = shadow(a, axis), shadow(b, axis)
                    apart = abs(a_low + a_high - b_low - b_high) / 2
                    depths.append((a_high - a_low + b_high - b_low) / 2 - apart)
                return max(min(depths), 0)
            """,
        ],
        "push_ball": [
            """
            def push_ball(center, radius, shape):
                pushes = []
                for axis in normals(shape) + [(center - corner).unit() for corner in shape]:
                    for way in axis, -axis:
                        pushes.append((shadow(shape, way)[1] - center.dot(way) + radius, way))
                depth, way = min(pushes)
                return way * depth if depth > 0 else None
            """,
        ],
    }
    wrong = {
        "point_in_shape": [
            (
                """
                def point_in_shape(point, shape):
                    inside = False
                    for p, q in zip(shape, shape[1:] + shape[:1]):
                        if (p.y > point.y) != (q.y > point.y):
                            inside ^= point.x < p.x + (point.y - p.y) * (q.x - p.x) / (q.y - p.y)
                    return inside
                """,
                "exactly on the outline",
            ),
            (
                """
                def point_in_shape(point, shape):
                    return all((q - p).cross(point - p) < 0 for p, q in zip(shape, shape[1:] + shape[:1]))
                """,
                "clockwise or anticlockwise",
            ),
            (
                """
                def point_in_shape(point, shape):
                    shadows = [(shadow(shape, axis), point.dot(axis)) for axis in normals(shape)]
                    return all(low < reading < high for (low, high), reading in shadows)
                """,
                "rounding",
            ),
        ],
        "how_deep": [
            (
                """
                def how_deep(a, b):
                    axes = normals(a) + normals(b)
                    return max(min(shadow(a, axis)[1] - shadow(b, axis)[0] for axis in axes), 0)
                """,
                "either way",
            ),
            (
                """
                def how_deep(a, b):
                    axes = normals(a) + normals(b)
                    return max(min(shadow(b, axis)[1] - shadow(a, axis)[0] for axis in axes), 0)
                """,
                "either way",
            ),
            (
                """
                def how_deep(a, b):
                    axes = normals(b) + [-axis for axis in normals(b)]
                    return max(min(shadow(a, axis)[1] - shadow(b, axis)[0] for axis in axes), 0)
                """,
                "both shapes",
            ),
        ],
        "push_ball": [
            (
                """
                def push_ball(center, radius, shape):
                    arrows = []
                    for p, q in zip(shape, shape[1:] + shape[:1]):
                        share = min(max((center - p).dot(q - p) / (q - p).dot(q - p), 0), 1)
                        arrows.append(center - (p + (q - p) * share))
                    arrow = min(arrows, key=lambda it: it.length)
                    return arrow.unit() * (radius - arrow.length) if arrow.length < radius else None
                """,
                "whole ball must get out",
            ),
            (
                """
                def push_ball(center, radius, shape):
                    square = [center + Vec(*it) * radius for it in [(-1, -1), (1, -1), (1, 1), (-1, 1)]]
                    return push_apart(square, shape)
                """,
                "ramp's shadow starts at 32",
            ),
        ],
    }
    oracles = {
        "point_in_shape": only_the_interior_is_inside,
        "how_deep": depth_is_the_way_out_of_the_difference,
        "push_ball": ball_is_pushed_until_it_touches,
    }
