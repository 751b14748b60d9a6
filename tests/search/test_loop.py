import math

import pytest

from lessons_lib.search import (
    BudgetExceeded,
    best_first,
    dijkstra,
    rebuild_path,
    solve,
    weighted_a_star,
)

DETOUR = {"start": [("goal", 10), ("side", 1)], "side": [("goal", 1)], "goal": []}


def test_a_tie_never_compares_nodes():
    top, left, right, bottom = (object() for _ in range(4))
    edges = {top: [(left, 1), (right, 1)], left: [(bottom, 1)], right: [(bottom, 1)]}
    solution = solve(best_first(top, lambda node: node is bottom, edges.get))
    assert (solution.path, solution.cost) == ((top, left, bottom), 2)


def test_the_goal_is_tested_on_expansion():
    problem = "start", "goal".__eq__, DETOUR.get
    assert solve(best_first(*problem)).path == ("start", "side", "goal")


def test_a_stale_entry_is_not_expanded():
    steps = best_first("start", lambda node: False, DETOUR.get, priority=dijkstra)
    assert [(step.current.node, step.current.g) for step in steps] == [("start", 0), ("side", 1), ("goal", 2)]


def test_an_inconsistent_heuristic_needs_reopening():
    edges = {"s": [("a", 1), ("b", 3)], "a": [("b", 1)], "b": [("g", 5)]}
    problem = "s", "g".__eq__, edges.get, lambda node: 5 if node == "a" else 0
    assert solve(best_first(*problem)).cost == 7
    assert solve(best_first(*problem, reopen=False)).cost == 8


@pytest.mark.parametrize("falsy", [None, 0, ()])
def test_any_hashable_is_a_node(falsy):
    assert solve(best_first(falsy, lambda node: node == 1, lambda node: [(1, 1)])).path == (falsy, 1)


def test_a_budget_counts_expansions():
    def count_to(goal):
        return best_first(1, lambda node: node == goal, lambda node: [(node + 1, 1)])

    assert solve(count_to(5), budget=5).expansions == 5
    with pytest.raises(BudgetExceeded, match="4 expansions"):
        solve(count_to(5), budget=4)
    with pytest.raises(ValueError, match="budget"):
        solve(count_to(5), budget=-1)


def test_a_search_that_ends_on_its_budget_has_no_answer():
    assert solve(best_first("start", lambda node: False, DETOUR.get), budget=3) is None


@pytest.mark.parametrize("cost", [-1, math.nan])
def test_a_bad_cost_is_named(cost):
    with pytest.raises(ValueError, match=f"from 0 to 1 .* not {cost}"):
        solve(best_first(0, lambda node: False, lambda node: [(1 - node, cost)]))


def test_other_bad_input():
    with pytest.raises(ValueError, match="circle"):
        rebuild_path({1: 2, 2: 1}, 1)
    with pytest.raises(ValueError, match="weight"):
        weighted_a_star(math.nan)
