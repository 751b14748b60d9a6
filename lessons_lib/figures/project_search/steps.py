"""The right answer to each step of the search project."""

import heapq
import math
from collections import deque
from collections.abc import Callable
from typing import Any

Cell = tuple[int, int]
Grid = list[str]
Node = Any  # whatever a search is given: a cell, or a cell with the coins that are left
Neighbours = Callable[[Node], list[tuple[Node, float]]]
Guess = Callable[[Node, Node], float]

MUD_COST = 5

LEVEL = """
..........#..........$..
.$........#.............
....###...#..$....###...
....#$..............#.$.
....###....~~~~.....#...
..........~~~~~~........
......P...~~~~~~...G....
..........~~~~~~........
..###......~~~~...####..
.$..#...............$#..
....#....####........#..
....#.$.....#...........
............#.$.........
"""


def four_neighbours(grid: Grid, cell: Cell) -> list[tuple[Cell, float]]:
    column, row = cell
    found: list[tuple[Cell, float]] = []
    for dx, dy in (1, 0), (0, 1), (-1, 0), (0, -1):
        x, y = column + dx, row + dy
        on_the_map = 0 <= x < len(grid[0]) and 0 <= y < len(grid)
        if on_the_map and grid[y][x] != "#":
            found.append(((x, y), MUD_COST if grid[y][x] == "~" else 1))
    return found


def breadth_first_path(start: Node, goal: Node, neighbours: Neighbours) -> list[Node] | None:
    frontier = deque([start])
    came_from = {start: None}
    while frontier:
        current = frontier.popleft()
        if current == goal:
            path = [goal]
            while path[-1] != start:
                path.append(came_from[path[-1]])
            return path[::-1]
        for near, _ in neighbours(current):
            if near not in came_from:
                came_from[near] = current
                frontier.append(near)
    return None


def dijkstra_path(start: Node, goal: Node, neighbours: Neighbours) -> list[Node] | None:
    frontier: list[tuple[float, Node]] = [(0, start)]
    came_from: dict[Node, Node] = {}
    cost_so_far: dict[Node, float] = {start: 0}
    while frontier:
        _, current = heapq.heappop(frontier)
        if current == goal:
            path = [goal]
            while path[-1] != start:
                path.append(came_from[path[-1]])
            return path[::-1]
        for near, cost in neighbours(current):
            g = cost_so_far[current] + cost
            if g < cost_so_far.get(near, math.inf):
                cost_so_far[near], came_from[near] = g, current
                heapq.heappush(frontier, (g, near))
    return None


def a_star_path(start: Node, goal: Node, neighbours: Neighbours, heuristic: Guess) -> list[Node] | None:
    frontier: list[tuple[float, float, Node]] = [(0, 0, start)]
    came_from: dict[Node, Node] = {}
    cost_so_far: dict[Node, float] = {start: 0}
    closed = set()
    while frontier:
        _, _, current = heapq.heappop(frontier)
        if current == goal:
            path = [goal]
            while path[-1] != start:
                path.append(came_from[path[-1]])
            return path[::-1]
        if current in closed:
            continue  # a stale entry
        closed.add(current)
        for near, cost in neighbours(current):
            g = cost_so_far[current] + cost
            if g < cost_so_far.get(near, math.inf):
                cost_so_far[near], came_from[near] = g, current
                closed.discard(near)  # a better way opens it again
                h = heuristic(near, goal)
                heapq.heappush(frontier, (g + h, h, near))
    return None


def eight_neighbours(grid: Grid, cell: Cell) -> list[tuple[Cell, float]]:
    column, row = cell
    found = list(four_neighbours(grid, cell))
    free = [near for near, _ in found]
    for x in column - 1, column + 1:
        for y in row - 1, row + 1:
            # If both sides are free, then (x, y) is on the map too.
            has_room = (x, row) in free and (column, y) in free
            if has_room and grid[y][x] != "#":
                cost = MUD_COST if grid[y][x] == "~" else 1
                found.append(((x, y), cost * math.sqrt(2)))
    return found


def coin_heuristic(cell: Cell, coins: list[Cell], goal: Cell, distance: Guess) -> float:
    if not coins:
        return distance(cell, goal)
    total = min(distance(cell, coin) for coin in coins)
    # The gap from each coin to the tree, which starts as the goal.
    gaps = {coin: distance(coin, goal) for coin in coins}
    while gaps:
        nearest = min(gaps, key=lambda coin: gaps[coin])
        total += gaps.pop(nearest)
        for coin in gaps:
            gaps[coin] = min(gaps[coin], distance(coin, nearest))
    return total


def line_of_sight(grid: Grid, eye: Cell, target: Cell) -> bool:
    (eye_x, eye_y), (target_x, target_y) = eye, target
    dx, dy = target_x - eye_x, target_y - eye_y
    for x in range(min(eye_x, target_x), max(eye_x, target_x) + 1):
        for y in range(min(eye_y, target_y), max(eye_y, target_y) + 1):
            # This is 0 if the cell's center is on the line.
            side = dx * (y - eye_y) - dy * (x - eye_x)
            touches = 2 * abs(side) <= abs(dx) + abs(dy)
            if touches and grid[y][x] in "#~":
                return False
    return True


def smooth_path(grid: Grid, path: list[Cell]) -> list[Cell]:
    kept = [path[0]]
    for index in range(1, len(path)):
        is_last = index == len(path) - 1
        eye = kept[-1]
        if is_last or not line_of_sight(grid, eye, path[index + 1]):
            kept.append(path[index])
    return kept
