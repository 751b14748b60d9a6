from lessons_lib.levels import Level
from tests.answers.grids import DIAGONAL, STRAIGHT, any_trip, true_costs, true_moves
from tests.answers.usual import AnswerTests


def counts_a_kings_moves(king_distance, random):
    rows, cell, goal = any_trip(random, ".")
    moves = {at: dict.fromkeys(near, 1) for at, near in true_moves(rows, STRAIGHT + DIAGONAL).items()}
    assert king_distance(cell, goal) == true_costs(moves, cell)[goal]


def cuts_no_corner(can_step, random):
    rows, (x, y), _ = any_trip(random)
    level, allowed = Level(tuple(rows)), true_moves(rows, STRAIGHT + DIAGONAL)[x, y]
    for near in filter(level.contains, [(x + dx, y + dy) for dx, dy in STRAIGHT + DIAGONAL]):
        assert can_step(level, (x, y), near) == (near in allowed)


def counts_the_hop(portal_guess, random):
    rows, cell, goal = any_trip(random, ".")
    a, b = random.choices(sorted(moves := true_moves(rows)), k=2)
    moves[a][b] = moves[b][a] = 1
    assert portal_guess(cell, goal, a, b) == true_costs(moves, cell)[goal]


def king(moves):
    return f"""
        def king_distance(cell, goal):
            dx, dy = goal[0] - cell[0], goal[1] - cell[1]
            return {moves}
    """


def stepping(allowed):
    return f"""
        def can_step(level, cell, near):
            (x, y), (dx, dy) = cell, (near[0] - cell[0], near[1] - cell[1])
            return {allowed}
    """


def by_the_nearest_portal(cost):
    return f"""
        def portal_guess(cell, goal, a, b):
            near, far = sorted([a, b], key=lambda portal: manhattan(cell, portal))
            hop = manhattan(cell, near) + 1 + manhattan(far, goal)
            return {cost}
    """


class TestAnswers(AnswerTests):
    stem = "12_heuristics"
    right = {
        "king_distance": [king("abs(dx) + abs(dy) - min(abs(dx), abs(dy))")],
        "can_step": [stepping("all(is_free(level, (x + i, y + j)) for i in (0, dx) for j in (0, dy))")],
        "portal_guess": [by_the_nearest_portal("min(hop, manhattan(cell, goal))")],
    }
    wrong = {
        "king_distance": [
            (king("int(math.hypot(dx, dy))"), "straight line"),
            (king("abs(max(dx, dy))"), "never negative"),
            (king("max(abs(dx), dy)"), "rows up"),
        ],
        "can_step": [
            (
                stepping("all(level.tile(it) == '.' for it in [near, (x + dx, y), (x, y + dy)])"),
                "only a wall",
            ),
            (
                stepping(
                    "is_free(level, near) and (dx + dy == 0"
                    " or is_free(level, (x + dx, y)) and is_free(level, (x, y + dy)))"
                ),
                "all four diagonals",
            ),
        ],
        "portal_guess": [
            (by_the_nearest_portal("hop"), "third choice"),
            (
                by_the_nearest_portal(
                    "hop if manhattan(cell, near) < manhattan(cell, goal) else manhattan(cell, goal)"
                ),
                "whole trip",
            ),
        ],
    }
    oracles = {
        "king_distance": counts_a_kings_moves,
        "can_step": cuts_no_corner,
        "portal_guess": counts_the_hop,
    }
