from fractions import Fraction
from itertools import combinations, count, product

from lessons_lib.collision import Box, Vec
from tests.answers.usual import AnswerTests


def pairs_share_a_cell(solution, random):
    size, corners = (
        random.randint(3, 20),
        [(random.randint(-40, 40), random.randint(-9, 9)) for _ in range(12)],
    )
    sides = [(x, y, x + random.randint(1, 30), y + random.randint(1, 30)) for x, y in corners]
    cells = [
        {(x // size, y // size) for x in range(left, right + 1) for y in range(top, bottom + 1)}
        for left, top, right, bottom in sides
    ]
    sharing = {(i, j) for i, j in combinations(range(12), 2) if cells[i] & cells[j]}
    assert solution([Box(*it) for it in sides], size) == sharing


def leaf_is_the_first_that_need_not_split(solution, random):
    """In sixteenths of a pixel, two points share a square if their leading bits agree."""
    reach, capacity = random.choice([4, 64, 1024]), random.randint(1, 4)
    spots = [(random.randrange(reach), random.randrange(reach)) for _ in range(4)]
    (x, y), points = spots[0], random.choices(spots, k=random.randint(1, 9))
    for depth in count():
        inside = [it for it in points if ((it[0] ^ x) | (it[1] ^ y)) >> (10 - depth) == 0]
        if len(inside) <= capacity or min(inside) == max(inside):
            break
    assert solution(Vec(x, y) / 16, [Vec(*it) / 16 for it in points], capacity) == depth


def ray_goes_through_its_cells(solution, random):
    size = random.choice([2, 4, 6])
    start, end = (Vec(random.randrange(-11, 12, 2), random.randrange(-11, 12, 2)) for _ in range(2))
    entered = {}
    for cell in product(
        *(range(min(it) // size, max(it) // size + 1) for it in zip(start, end, strict=True))
    ):
        enter, leave = 0, 1
        for index, at, to in zip(cell, start, end, strict=True):
            if at != to:
                times = [Fraction(side * size - at, to - at) for side in (index, index + 1)]
                enter, leave = max(enter, min(times)), min(leave, max(times))
        if enter < leave:
            entered[cell] = enter
    assert solution(start, end, size) == sorted(entered, key=entered.get)


class TestBroadPhase(AnswerTests):
    stem = "15_broad_phase"
    right = {
        "pairs_to_test": [
            """
            def pairs_to_test(boxes, size):
                cells = [set(cells_touched(box, size)) for box in boxes]
                return {(i, j) for j in range(len(boxes)) for i in range(j) if cells[i] & cells[j]}
            """,
            """
            def pairs_to_test(boxes, size):
                grid = build_grid(boxes, size)
                return {(i, j) for i, it in enumerate(boxes) for j in candidates(grid, it, size) if i < j}
            """,
        ],
        "leaf_depth": [
            """
            def leaf_depth(spot, points, capacity):
                def below(points, size):
                    if len(points) <= capacity or all(p == points[0] for p in points):
                        return 0
                    half = size / 2
                    same = [p for p in points if all(p[i] // half == spot[i] // half for i in (0, 1))]
                    return 1 + below(same, half)
                return below(points, 64)
            """,
        ],
        "cells_on_ray": [
            """
            def cells_on_ray(start, end, size):
                cell, last = [int(it // size) for it in start], [int(it // size) for it in end]
                motion, cells = end - start, [tuple(cell)]
                due = [
                    ((cell[i] + (motion[i] > 0)) * size - start[i]) / motion[i] if motion[i] else math.inf
                    for i in (0, 1)
                ]
                while cell != last:
                    for i in [i for i in (0, 1) if due[i] == min(due)]:
                        cell[i] += 1 if motion[i] > 0 else -1
                        due[i] += size / abs(motion[i])
                    cells.append(tuple(cell))
                return cells
            """,
        ],
    }
    wrong = {
        "pairs_to_test": [
            (
                """
                def pairs_to_test(boxes, size):
                    cells = [{(x // size, y // size) for x, y in box.corners} for box in boxes]
                    return {(i, j) for j in range(len(boxes)) for i in range(j) if cells[i] & cells[j]}
                """,
                "in the middle",
            ),
            (
                """
                def pairs_to_test(boxes, size):
                    return set(every_pair(boxes))
                """,
                "narrow phase's job",
            ),
            (
                """
                def pairs_to_test(boxes, size):
                    grid = build_grid(boxes, size)
                    return {pair for cell in grid for pair in combinations(set(grid[cell]), 2)}
                """,
                "smaller index first",
            ),
        ],
        "leaf_depth": [
            (
                """
                def leaf_depth(spot, points, capacity):
                    size, depth = 64, 0
                    while len(points) > capacity and any(p != spot for p in points):
                        size, depth = size / 2, depth + 1
                        points = [p for p in points if all(p[i] // size == spot[i] // size for i in (0, 1))]
                    return depth
                """,
                "not one of the points",
            ),
            (
                """
                def leaf_depth(spot, points, capacity):
                    size, depth = 64, 0
                    while len(points) > capacity and len({(int(x), int(y)) for x, y in points}) > 1:
                        size, depth = size / 2, depth + 1
                        points = [p for p in points if all(p[i] // size == spot[i] // size for i in (0, 1))]
                    return depth
                """,
                "no depth limit",
            ),
        ],
        "cells_on_ray": [
            (
                """
                def cells_on_ray(start, end, size):
                    cell, last = [int(it // size) for it in start], [int(it // size) for it in end]
                    motion, cells = end - start, [tuple(cell)]
                    def due(i):
                        border = (cell[i] + (motion[i] > 0)) * size
                        return (border - start[i]) / motion[i] if motion[i] else math.inf
                    while cell != last:
                        i = min((0, 1), key=due)
                        cell[i] += 1 if motion[i] > 0 else -1
                        cells.append(tuple(cell))
                    return cells
                """,
                "at the same time",
            ),
            (
                """
                def cells_on_ray(start, end, size):
                    points = [start + (end - start) * (step / 999) for step in range(1000)]
                    return list(dict.fromkeys((x // size, y // size) for x, y in points))
                """,
                "Small steps can skip",
            ),
            (
                """
                def cells_on_ray(start, end, size):
                    x, y, last_x, last_y = (it // size for it in (*start, *end))
                    steps = int(max(abs(last_x - x), abs(last_y - y)))
                    shares = [step / max(steps, 1) for step in range(steps + 1)]
                    return [(round(x + (last_x - x) * t), round(y + (last_y - y) * t)) for t in shares]
                """,
                "one new cell",
            ),
        ],
    }
    oracles = {
        "pairs_to_test": pairs_share_a_cell,
        "leaf_depth": leaf_is_the_first_that_need_not_split,
        "cells_on_ray": ray_goes_through_its_cells,
    }
