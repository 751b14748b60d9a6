import pytest
import shapely

from lessons_lib.collision import Vec
from tests.answers.usual import AnswerTests


def point(random, reach):
    return Vec(random.randint(-reach, reach), random.randint(-reach, reach))


def convex(random):
    center, reach = point(random, 15), random.choice([3, 12, 40])
    outline = shapely.MultiPoint([center + point(random, reach) for _ in range(6)]).convex_hull
    return [Vec(*it) for it in outline.exterior.coords[1:]] if outline.area else convex(random)


def gap_is_from_the_balls_surface(solution, random):
    center, radius, shape = point(random, 30), random.uniform(0.5, 9), convex(random)
    gap = shapely.Polygon(shape).distance(shapely.Point(center)) - radius
    assert solution(center, radius, shape) == pytest.approx(max(gap, 0), abs=1e-6)


def no_difference_is_farther(solution, random):
    a, b, direction = convex(random), convex(random), point(random, 9)
    readings = {q - p: direction.dot(q - p) for p in a for q in b}
    assert readings[solution(a, b, direction)] == max(readings.values())


def pass_is_from_the_motion_to_the_difference(solution, random):
    a, motion, b = convex(random), point(random, 30), convex(random)
    difference = shapely.MultiPoint([q - p for p in a for q in b]).convex_hull
    way = shapely.MultiPoint([(0, 0), motion]).convex_hull
    assert solution(a, motion, b) == pytest.approx(difference.distance(way), abs=1e-6)


class TestGJK(AnswerTests):
    stem = "21_gjk"
    right = {
        "ball_gap": [
            """
            def ball_gap(center, radius, shape):
                edges = [(shape[i - 1] - center, shape[i] - center) for i in range(len(shape))]
                if len({p.cross(q) > 0 for p, q in edges if p.cross(q)}) == 1:
                    return 0
                return max(min(nearest_on_edge(p, q).length for p, q in edges) - radius, 0)
            """,
        ],
        "farthest_difference": [
            """
            def farthest_difference(a, b, direction):
                return max(b, key=direction.dot) - min(a, key=direction.dot)
            """,
            """
            def farthest_difference(a, b, direction):
                return sorted((q - p for p in a for q in b), key=direction.dot)[-1]
            """,
        ],
        "closest_pass": [
            """
            def closest_pass(a, motion, b):
                return distance([Vec(0, 0), motion], [q - p for p in a for q in b])
            """,
        ],
    }
    wrong = {
        "ball_gap": [
            (
                """
                def ball_gap(center, radius, shape):
                    edges = [(shape[i - 1] - center, shape[i] - center) for i in range(len(shape))]
                    return max(min(nearest_on_edge(p, q).length for p, q in edges) - radius, 0)
                """,
                "inside the shape",
            ),
            (
                """
                def ball_gap(center, radius, shape):
                    angles = [math.tau * step / 16 for step in range(16)]
                    ball = [center + Vec(math.cos(it), math.sin(it)) * radius for it in angles]
                    return distance(ball, shape)
                """,
                "from the corner",
            ),
        ],
        "farthest_difference": [
            (
                """
                def farthest_difference(a, b, direction):
                    def farthest(shape, way):
                        best, best_reading = shape[0], -9999
                        for corner in shape:
                            if corner.dot(way) > best_reading:
                                best, best_reading = corner, corner.dot(way)
                        return best
                    return farthest(b, direction) - farthest(a, -direction)
                """,
                "however low",
            ),
            (
                """
                def farthest_difference(a, b, direction):
                    return max(b, key=direction.dot) - max(a, key=direction.dot)
                """,
                "the same direction",
            ),
        ],
        "closest_pass": [
            (
                """
                def closest_pass(a, motion, b):
                    mine = [distance([p, p + motion], b) for p in a]
                    return min(mine + [distance([q, q - motion], a) for q in b])
                """,
                "no corner",
            ),
            (
                """
                def closest_pass(a, motion, b):
                    return min(distance([p, p + motion], b) for p in a)
                """,
                "corner of b",
            ),
            (
                """
                def closest_pass(a, motion, b):
                    return min(distance([p + motion * (step / 20) for p in a], b) for step in range(21))
                """,
                "tiny part",
            ),
        ],
    }
    oracles = {
        "ball_gap": gap_is_from_the_balls_surface,
        "farthest_difference": no_difference_is_farther,
        "closest_pass": pass_is_from_the_motion_to_the_difference,
    }
