from itertools import pairwise

import pytest
import shapely

from lessons_lib import Box
from lessons_lib.levels import Level
from tests.answers.usual import AnswerTests


def point_is_that_far_along(solution, random):
    path = [(random.uniform(-9, 9), random.uniform(-9, 9)) for _ in range(random.randint(2, 9))]
    distance = random.uniform(0, 60)
    assert solution(path, distance) == pytest.approx(shapely.LineString(path).interpolate(distance).coords[0])


def portal_is_the_shared_line(solution, random):
    x, y = random.choice([-2, 3]), random.randint(-3, 4)
    x, y = random.choice([(x, y), (y, x)])
    sides = random.sample([(0, 0, 3, 3), (x, y, x + 2, y + 2)], 2)
    shared, found = (
        shapely.intersection(*(shapely.box(*it) for it in sides)),
        solution(*(Box(*it) for it in sides)),
    )
    assert (found and tuple(found)) == (shared.bounds if shared.length else None)


def boxes_cover_with_joined_runs(solution, random):
    width = random.randint(1, 9)
    rows = ["".join(random.choices("...~#", k=width)) for _ in range(random.randint(1, 9))]
    boxes = [[int(side) for side in box] for box in solution(Level(tuple(rows)))]
    covered = [
        (y, x) for left, top, right, bottom in boxes for y in range(top, bottom) for x in range(left, right)
    ]
    assert sorted(covered) == [(y, x) for y, row in enumerate(rows) for x in range(width) if row[x] != "#"]
    walls = [[x for x, tile in enumerate(f"#{row}#") if tile == "#"] for row in rows]
    runs = [{(left, right) for left, right in pairwise(it) if right - left > 1} for it in walls]
    assert len(boxes) == sum(len(below - above) for above, below in pairwise([set(), *runs]))


class TestNavmesh(AnswerTests):
    stem = "16_navmesh"
    right = {
        "point_along": [
            """
            def point_along(path, distance):
                here = path[0]
                for target in path[1:]:
                    step = min(distance, math.dist(here, target))
                    angle = math.atan2(target[1] - here[1], target[0] - here[0])
                    here = here[0] + step * math.cos(angle), here[1] + step * math.sin(angle)
                    distance -= step
                return here
            """,
        ],
        "shared_portal": [
            """
            def shared_portal(a, b):
                left, right = max(a.left, b.left), min(a.right, b.right)
                top, bottom = max(a.top, b.top), min(a.bottom, b.bottom)
                if (left == right and top < bottom) or (top == bottom and left < right):
                    return Box(left, top, right, bottom)
            """,
        ],
        "merge_tiles": [
            """
            def merge_tiles(level):
                import re
                boxes = []
                for y, row in enumerate(level.rows):
                    for left, right in (run.span() for run in re.finditer("[^#]+", row)):
                        above = [it for it in boxes if (it[0], it[2], it[3]) == (left, right, y)]
                        if above:
                            above[0][3] += 1
                        else:
                            boxes.append([left, y, right, y + 1])
                return [Box(*it) for it in boxes]
            """,
        ],
    }
    wrong = {
        "point_along": [
            (
                """
                def point_along(path, distance):
                    while len(path) > 1 and distance >= math.dist(*path[:2]):
                        distance, path = distance - math.dist(*path[:2]), path[1:]
                    return path[0]
                """,
                "half of the way",
            ),
            (
                """
                def point_along(path, distance):
                    at = 0
                    while path[at] != path[-1]:
                        leg = path[at + 1] - path[at]
                        if distance <= leg.length:
                            return path[at] + leg.unit() * distance
                        distance, at = distance - leg.length, at + 1
                    return path[-1]
                """,
                "same point twice",
            ),
        ],
        "shared_portal": [
            (
                """
                def shared_portal(a, b):
                    left, right = max(a.left, b.left), min(a.right, b.right)
                    top, bottom = max(a.top, b.top), min(a.bottom, b.bottom)
                    if (a.right == b.left and top < bottom) or (a.bottom == b.top and left < right):
                        return Box(left, top, right, bottom)
                """,
                "either order",
            ),
            (
                """
                def shared_portal(a, b):
                    left, right = max(a.left, b.left), min(a.right, b.right)
                    top, bottom = max(a.top, b.top), min(a.bottom, b.bottom)
                    if left < right and top < bottom:
                        return Box(left, top, right, bottom)
                """,
                "A real portal is flat",
            ),
        ],
        "merge_tiles": [
            (
                """
                def merge_tiles(level):
                    import re
                    boxes = []
                    for y, row in enumerate(level.rows):
                        for left, right in (run.span() for run in re.finditer("[^#]+", row)):
                            if boxes and (boxes[-1][0], *boxes[-1][2:]) == (left, right, y):
                                boxes[-1][3] += 1
                            else:
                                boxes.append([left, y, right, y + 1])
                    return boxes
                """,
                "Three regions",
            ),
            (
                """
                def merge_tiles(level):
                    import re
                    tops = {}
                    for y, row in enumerate(level.rows):
                        for run in re.finditer("[.PG]+", row):
                            tops[*run.span(), y + 1] = tops.pop((*run.span(), y), y)
                    return [Box(left, top, right, bottom) for (left, right, bottom), top in tops.items()]
                """,
                "Every tile but",
            ),
        ],
    }
    oracles = {
        "point_along": point_is_that_far_along,
        "shared_portal": portal_is_the_shared_line,
        "merge_tiles": boxes_cover_with_joined_runs,
    }
