import math
from fractions import Fraction
from itertools import pairwise, permutations

from pytest import approx

from tests.answers.grids import DIAGONAL, STRAIGHT, any_trip, true_costs, true_moves
from tests.answers.usual import AnswerTests


def lists_the_moves(ways):
    def holds(neighbours, random):
        rows, cell, _ = any_trip(random)
        found, moves = neighbours(rows, cell), true_moves(rows, ways)[cell]
        assert len(found) == len(moves) and dict(found) == approx(moves)

    return holds


def finds_the_best(*, costs=True, guesses=False):
    """On any graph, with one-way edges, and a guess that is admissible but seldom consistent."""

    def holds(search, random):
        nodes = range(random.randint(1, 12))
        moves = {at: {it: random.uniform(0.1, 9) for it in random.choices(nodes, k=3)} for at in nodes}
        counted = moves if costs else {at: dict.fromkeys(moves[at], 1) for at in nodes}
        start, goal = random.choices(nodes, k=2)
        to_go = {at: true_costs(counted, at).get(goal) for at in nodes}
        h = {at: random.randint(0, 1) * (to_go[at] or 0) for at in nodes}
        path = search(start, goal, lambda at: list(moves[at].items()), *[lambda at, _: h[at]] * guesses)
        assert (path is None) == (to_go[start] is None)
        if path is not None:
            assert (path[0], path[-1]) == (start, goal)
            assert sum(counted[one][other] for one, other in pairwise(path)) == approx(to_go[start])

    return holds


def is_never_too_high(coin_heuristic, random):
    cell, goal, *coins = random.sample([(x, y) for x in range(9) for y in range(9)], random.randint(2, 6))
    trips = (sum(math.dist(*leg) for leg in pairwise([cell, *it, goal])) for it in permutations(coins))
    assert 0 <= coin_heuristic(cell, coins, goal, math.dist) <= min(trips) + 1e-9


def sees(rows, eye, target):
    """The line first touches a square at one of its own ends, or on a line of the grid."""
    (x, y), dx, dy = eye, target[0] - eye[0], target[1] - eye[1]
    times = {0, 1} | {Fraction(n, 2 * abs(way)) for way in (dx, dy) for n in range(1, 2 * abs(way), 2)}

    def touched(at):
        return {math.floor(at + Fraction(1, 2)), math.ceil(at - Fraction(1, 2))}

    return not any(
        rows[j][i] in "#~" for t in times for i in touched(x + t * dx) for j in touched(y + t * dy)
    )


def sees_past_nothing(line_of_sight, random):
    assert line_of_sight(*(view := any_trip(random, "..........#~"))) == sees(*view)


def drops_what_it_can(smooth_path, random):
    rows, start, _ = any_trip(random, "......#~")
    moves, path = true_moves(rows, STRAIGHT + DIAGONAL), [start]
    while len(path) < 12 and (fresh := sorted(moves[path[-1]].keys() - set(path))):
        path.append(random.choice(fresh))
    kept = smooth_path(rows, path)
    assert kept == [cell for cell in path if cell in kept] and (kept[0], kept[-1]) == (start, path[-1])
    for index in range(1, len(path) - 1):
        last = [cell for cell in path[:index] if cell in kept][-1]
        assert (path[index] in kept) != sees(rows, last, path[index + 1])


def moving(name, is_allowed, cost="math.hypot(dx, dy) * (MUD_COST if tile(dx, dy) == '~' else 1)"):
    return f"""
        def {name}_neighbours(grid, cell):
            def tile(dx, dy):
                x, y = cell[0] + dx, cell[1] + dy
                return grid[y][x] if y in range(len(grid)) and x in range(len(grid[y])) else "#"
            ways = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if (dx or dy) and tile(dx, dy) != "#"]
            return [((cell[0] + dx, cell[1] + dy), {cost}) for dx, dy in ways if {is_allowed}]
    """


def queue_of_paths(end=0, is_new="near not in seen"):
    return f"""
        def breadth_first_path(start, goal, neighbours):
            paths, seen = [[start]], {{start}}
            while paths:
                path = paths.pop({end})
                if path[-1] == goal:
                    return path
                for near, cost in neighbours(path[-1]):
                    if {is_new}:
                        seen.add(near)
                        paths.append(path + [near])
    """


def searching(name, is_better="g < costs.get(near, math.inf)", is_pushed="True", g="costs[current] + cost"):
    """Dijkstra or A*, with a path kept for each node."""
    guess, h = (", heuristic", "heuristic(near, goal)") if name == "a_star" else ("", "0")
    return f"""
        def {name}_path(start, goal, neighbours{guess}):
            frontier, costs, paths, closed = [(0, start)], {{start: 0}}, {{start: [start]}}, set()
            while frontier:
                current = heapq.heappop(frontier)[1]
                if current == goal:
                    return paths[goal]
                closed.add(current)
                for near, cost in neighbours(current):
                    g = {g}
                    if {is_better}:
                        costs[near], paths[near] = g, paths[current] + [near]
                        if {is_pushed}:
                            heapq.heappush(frontier, (g + {h}, near))
    """


NOT_WAITING = "near not in [node for _, node in frontier]"
NOT_CLOSED = "near not in closed and g < costs.get(near, math.inf)"
WITH_NO_HEAP = """
    def a_star_path(start, goal, neighbours, heuristic):
        waiting, best = {start}, {start: (0, [start])}
        while waiting:
            current = min(waiting, key=lambda node: best[node][0] + heuristic(node, goal))
            waiting.remove(current)
            g, path = best[current]
            if current == goal:
                return path
            for near, cost in neighbours(current):
                if near not in best or g + cost < best[near][0]:
                    best[near] = g + cost, path + [near]
                    waiting.add(near)
"""


def guessing(guess):
    return f"""
        def coin_heuristic(cell, coins, goal, distance):
            return {guess} if coins else distance(cell, goal)
    """


def slabs(touches):
    return f"""
        def line_of_sight(grid, eye, target):
            def times(axis, middle):
                start, way = eye[axis], target[axis] - eye[axis]
                if way == 0:
                    return (0, 1) if start == middle else (1, 0)
                return sorted((middle + side - start) / way for side in (-0.5, 0.5))
            for y, row in enumerate(grid):
                for x in (x for x, tile in enumerate(row) if tile in "#~"):
                    (in_x, out_x), (in_y, out_y) = times(0, x), times(1, y)
                    enter, leave = max(0, in_x, in_y), min(1, out_x, out_y)
                    if {touches}:
                        return False
            return True
    """


def sampling(points, width):
    return f"""
        def line_of_sight(grid, eye, target):
            (x, y), dx, dy = eye, target[0] - eye[0], target[1] - eye[1]
            points = {points} or 1
            return not any(
                grid[round(y + dy * n / points + j)][round(x + dx * n / points + i)] in "#~"
                for n in range(points + 1) for i in (-{width}, {width}) for j in (-{width}, {width})
            )
    """


def smoothing(is_dropped):
    return f"""
        def smooth_path(grid, path):
            kept = path[:1]
            for before, cell, after in zip(path, path[1:], path[2:]):
                if not {is_dropped}:
                    kept.append(cell)
            return kept + path[1:][-1:]
    """


TO_THE_FARTHEST = """
    def smooth_path(grid, path):
        if len(path) == 1:
            return path[:]
        seen = [index for index, cell in enumerate(path) if line_of_sight(grid, path[0], cell)]
        return path[:1] + smooth_path(grid, path[max([1, *seen]):])
"""
BOTH_SIDES = "tile(dx, 0) != '#' and tile(0, dy) != '#'"


class TestAnswers(AnswerTests):
    stem = "project_search"
    trials = 60
    right = {
        "four_neighbours": [moving("four", "not (dx and dy)")],
        "breadth_first_path": [queue_of_paths()],
        "dijkstra_path": [searching("dijkstra", NOT_CLOSED)],
        "a_star_path": [searching("a_star"), WITH_NO_HEAP],
        "eight_neighbours": [moving("eight", BOTH_SIDES)],
        "coin_heuristic": [guessing("max(distance(cell, it) + distance(it, goal) for it in coins)")],
        "line_of_sight": [slabs("enter <= leave")],
        "smooth_path": [smoothing("line_of_sight(grid, kept[-1], after)"), TO_THE_FARTHEST],
    }
    wrong = {
        "four_neighbours": [
            (moving("four", "not (dx and dy) and tile(dx, dy) in '.~'"), "ordinary ground"),
            (moving("four", "not (dx and dy)", "5 if '~' in (tile(0, 0), tile(dx, dy)) else 1"), "it enters"),
        ],
        "breadth_first_path": [
            (queue_of_paths(end=-1), "leaves the frontier first"),
            (queue_of_paths(is_new="near not in seen and cost < 5"), "whatever they cost"),
        ],
        "dijkstra_path": [
            (searching("dijkstra", is_pushed=NOT_WAITING), "old place"),
            (searching("dijkstra", g="costs[current] + round(cost)"), "whole numbers"),
        ],
        "a_star_path": [
            (searching("a_star", is_pushed=NOT_WAITING), "old place"),
            (searching("a_star", NOT_CLOSED), "open it again"),
        ],
        "eight_neighbours": [
            (moving("eight", "tile(dx, 0) != '#' or tile(0, dy) != '#'"), "cut the wall's corner"),
            (moving("eight", f"dx != dy or {BOTH_SIDES}"), "all four diagonals"),
        ],
        "coin_heuristic": [
            (
                guessing("max(distance(cell, it) for it in coins) + max(distance(it, goal) for it in coins)"),
                "may not be more",
            ),
            (guessing("min(distance(cell, it) for it in coins)"), "make it higher"),
        ],
        "line_of_sight": [
            (slabs("enter < leave"), "its corner"),
            (sampling("max(abs(dx), abs(dy))", 0), "corner"),
            (sampling(20, 0.01), "long line"),
        ],
        "smooth_path": [
            (smoothing("line_of_sight(grid, before, after)"), "last cell that was kept"),
            (smoothing("math.dist(before, after) == 2 * math.dist(before, cell)"), "keep only those"),
        ],
    }
    oracles = {
        "four_neighbours": lists_the_moves(STRAIGHT),
        "breadth_first_path": finds_the_best(costs=False),
        "dijkstra_path": finds_the_best(),
        "a_star_path": finds_the_best(guesses=True),
        "eight_neighbours": lists_the_moves(STRAIGHT + DIAGONAL),
        "coin_heuristic": is_never_too_high,
        "line_of_sight": sees_past_nothing,
        "smooth_path": drops_what_it_can,
    }
