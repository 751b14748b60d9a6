from lessons_lib.levels import Level
from tests.answers.grids import any_trip, true_costs, true_moves
from tests.answers.usual import AnswerTests


def has_the_lowest_f(next_to_expand, random):
    (goal_x, goal_y), *cells = [(random.randrange(50), random.randrange(50)) for _ in range(9)]
    waiting = {cell: random.randrange(60) for cell in cells}
    f = {(x, y): g + abs(x - goal_x) + abs(y - goal_y) for (x, y), g in waiting.items()}
    assert f[next_to_expand(waiting, (goal_x, goal_y))] == min(f.values())


def is_the_cheapest(cheapest_cost, random):
    rows, start, goal = any_trip(random)
    assert cheapest_cost(Level(tuple(rows)), start, goal) == true_costs(true_moves(rows), start).get(goal)


def is_within_budget(cells_in_range, random):
    (rows, start, _), budget = any_trip(random), random.randrange(30)
    within = {cell for cell, cost in true_costs(true_moves(rows), start).items() if cost <= budget}
    assert cells_in_range(Level(tuple(rows)), start, budget) == within


def scanning(lowest="math.inf", h="manhattan(cell, goal)"):
    return f"""
        def next_to_expand(open_cells, goal):
            best, lowest = next(iter(open_cells)), {lowest}
            for cell, g in open_cells.items():
                if g + {h} <= lowest:
                    best, lowest = cell, g + {h}
            return best
    """


def with_a_closed_set(priority="g + cost + manhattan(cell, goal)"):
    return f"""
        def cheapest_cost(level, start, goal):
            frontier, closed = [(0, 0, start)], set()
            while frontier:
                _, g, current = heapq.heappop(frontier)
                if current == goal:
                    return g
                if current not in closed:
                    closed.add(current)
                    for cell, cost in neighbours(level, current):
                        heapq.heappush(frontier, ({priority}, g + cost, cell))
    """


def flooding(is_worth_it, end):
    return f"""
        def cells_in_range(level, start, budget):
            waiting, costs = [start], {{start: 0}}
            while waiting:
                current = waiting.pop({end})
                for cell, cost in neighbours(level, current):
                    g = costs[current] + cost
                    if g <= budget and ({is_worth_it}):
                        costs[cell] = g
                        waiting.append(cell)
            return list(costs)
    """


class TestAnswers(AnswerTests):
    stem = "11_astar"
    right = {
        "next_to_expand": [scanning()],
        "cheapest_cost": [with_a_closed_set(), with_a_closed_set("g + cost")],
        "cells_in_range": [flooding("cell not in costs or g < costs[cell]", end=0)],
    }
    wrong = {
        "next_to_expand": [
            (scanning(h="goal[0] - cell[0] + goal[1] - cell[1]"), "counted as positive"),
            (scanning(lowest=999), "any size"),
        ],
        "cheapest_cost": [
            (with_a_closed_set("g + cost + 2 * manhattan(cell, goal)"), "true cost"),
            (with_a_closed_set("manhattan(cell, goal)"), "lowest g + h"),
        ],
        "cells_in_range": [
            (flooding("cell not in costs", end=0), "which cost is kept"),
            (flooding("cell not in costs", end=-1), "which cost is kept"),
        ],
    }
    oracles = {
        "next_to_expand": has_the_lowest_f,
        "cheapest_cost": is_the_cheapest,
        "cells_in_range": is_within_budget,
    }
