"""The best-first loop. Breadth-first, Dijkstra, greedy and A* differ only in their priority."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count
from typing import Generic, NamedTuple, TypeVar

from lessons_lib.search.priorities import Priority, Rank, a_star
from lessons_lib.validation import whole

Node = TypeVar("Node", bound=Hashable)
Neighbours = Callable[[Node], Iterable[tuple[Node, float]]]


class Entry(NamedTuple, Generic[Node]):
    """A place in the queue. No two tickets are equal, so the heap never has to compare nodes."""

    rank: Rank
    ticket: int
    node: Node
    g: float
    h: float


class Step(NamedTuple, Generic[Node]):
    """One expansion, and the entries it added. Only the step that reaches the goal has a path."""

    current: Entry[Node]
    opened: tuple[Entry[Node], ...]
    path: tuple[Node, ...] = ()


@dataclass(frozen=True)
class Solution(Generic[Node]):
    path: tuple[Node, ...]
    cost: float
    expansions: int


class BudgetExceeded(Exception):
    """A search spent its budget of expansions. Unlike None, this does not say that there is no answer."""


def best_first(
    start: Node,
    is_goal: Callable[[Node], bool],
    neighbours: Neighbours[Node],
    heuristic: Callable[[Node], float] = lambda node: 0.0,
    priority: Priority = a_star,
    *,
    reopen: bool = True,
) -> Iterator[Step[Node]]:
    """Expand the node of lowest `priority(g, h)` until it is a goal, yielding each expansion.

    `neighbours(node)` gives (node, cost of the move) pairs. A* needs `reopen` to stay exact when its
    heuristic is admissible but not consistent. Without it, an expanded node keeps its cost and its parent.
    """
    tickets, h = count(), heuristic(start)
    frontier = [Entry(priority(0.0, h), next(tickets), start, 0.0, h)]
    came_from: dict[Node, Node] = {}
    cost_so_far = {start: 0.0}
    closed = set()
    while frontier:
        current = heappop(frontier)
        if current.g > cost_so_far[current.node]:
            continue  # stale: a better entry for this node was pushed after it
        if is_goal(current.node):
            yield Step(current, (), rebuild_path(came_from, current.node))
            return
        closed.add(current.node)
        opened = []
        for node, cost in neighbours(current.node):
            if not cost >= 0:
                raise ValueError(f"The move from {current.node} to {node} must cost 0 or more, not {cost}")
            g = current.g + cost
            if g >= cost_so_far.get(node, math.inf) or (not reopen and node in closed):
                continue
            h = heuristic(node)
            # Breadth-first and greedy ignore g, so they keep the first way they find to a node.
            if node not in cost_so_far or priority(g, h) < priority(cost_so_far[node], h):
                cost_so_far[node], came_from[node] = g, current.node
                opened.append(Entry(priority(g, h), next(tickets), node, g, h))
                heappush(frontier, opened[-1])
        yield Step(current, tuple(opened))


def rebuild_path(came_from: Mapping[Node, Node], node: Node) -> tuple[Node, ...]:
    """From the start, which is not a key of `came_from`, to `node`."""
    path = [node]
    while path[-1] in came_from:
        path.append(came_from[path[-1]])
        if len(path) > len(came_from) + 1:
            raise ValueError(f"came_from goes round in a circle through {path[-1]}")
    return tuple(reversed(path))


def within_budget(steps: Iterable[Step[Node]], budget: int | None) -> Iterator[Step[Node]]:
    limit = math.inf if budget is None else whole("budget", budget, least=0)
    for expansions, step in enumerate(steps, 1):
        if expansions > limit:
            raise BudgetExceeded(f"No answer after {limit:,} expansions: raise the budget to search further")
        yield step


def solve(steps: Iterable[Step[Node]], *, budget: int | None = None) -> Solution[Node] | None:
    """Run a search to its end. The cost is the goal's g."""
    for expansions, step in enumerate(within_budget(steps, budget), 1):
        if step.path:
            return Solution(step.path, step.current.g, expansions)
    return None
