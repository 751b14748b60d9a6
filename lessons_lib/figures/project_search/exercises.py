"""The search project's steps."""

import math
from collections.abc import Callable
from functools import cache
from itertools import pairwise
from random import Random
from typing import Any

import numpy as np

from lessons_lib.exercises.answers import close
from lessons_lib.exercises.exercise import Case, Exercise, Function, Review
from lessons_lib.exercises.project import Blueprint
from lessons_lib.explorer import Pen
from lessons_lib.figures.project_search import figure, read_map, steps
from lessons_lib.figures.project_search.coin_contest import ROUNDING, Distances, contest_distances, score
from lessons_lib.figures.project_search.mazes import (
    CORNERS,
    Maze,
    as_cheap,
    as_short,
    coin_trip,
    counting_work,
    maze_trip,
    random_trip,
    toll_trip,
)
from lessons_lib.figures.project_search.rules import cost_along, manhattan_guess, octile_guess, places_of
from lessons_lib.figures.project_search.steps import Grid
from lessons_lib.figures.shared.failing_cases import (
    BESIDE_THE_VERDICTS,
    RIGHT,
    YOURS,
    draw_both,
    say_both_beside,
)
from lessons_lib.figures.shared.searching import draw_ends, draw_route
from lessons_lib.figures.shared.words import count, num
from lessons_lib.levels import Cell, Level

LIBRARY_MOVES = ["grid_neighbours", "cut_corners_shortcut"]
LIBRARY_SEARCHES = [
    "find_path",
    "best_first",
    "grid_steps",
    "jump_steps",
    "jump_path",
    "four_way_path",
    "plain_a_star",
    "plain_jump_search",
]
LIBRARY_SWEEPS = ["slab_test", "slab_interval", "sweep_box", "sweep_circle"]
MOVES = "a list of pairs, each ((column, row), cost)"
PATH = "a list of cells from the start to the goal, or None if there is no path"


def _draw_grid(pen: Pen, grid: Grid, expanded: Any = ()) -> None:
    pen.view_level(level := Level(tuple(grid)), at=BESIDE_THE_VERDICTS)
    if expanded:
        pen.cells(sorted(set(expanded)), "closed", key="what yours expanded")
    pen.level(level)


def _without(tile: str, grid: Grid) -> Grid:
    return [row.replace(tile, ".") for row in grid]


# Neighbours


def _random_grid(random: Random, width: int, height: int, tiles: str) -> Grid:
    return ["".join(random.choices(tiles, k=width)) for _ in range(height)]


def random_cell(random: Random) -> tuple[Grid, Cell]:
    while True:
        grid = _random_grid(random, random.randint(2, 5), random.randint(2, 4), ".....##~~$")
        if free := places_of(grid, ".") + places_of(grid, "~"):
            return grid, random.choice(free)


def same_moves(yours: Any, right: Any, *_: Any) -> bool:
    return close(sorted(yours), sorted(right))


def draw_moves(pen: Pen, yours: Any, right: Any, grid: Grid, cell: Cell) -> None:
    """Two maps, each with a border, so that a move off the map can be seen."""
    level = Level(tuple(grid))
    for left, moves, role, title in (0, yours, "wrong", YOURS), (0.5, right, "right", RIGHT):
        world = -1, -1, level.width + 1, level.height + 1
        pen.view(world, at=(left, 0, left + 0.5, 1), title=title, x="", y="", x_ticks=False, y_ticks=False)
        pen.cells(np.ones(level.solid.shape, bool), "guide")
        pen.level(level)
        pen.arrows([(np.add(cell, 0.5), np.add(near, 0.5)) for near, _ in moves], role)
        for near, cost in moves:
            pen.label(np.add(near, 0.5), num(cost))


def _cutting_corners(grid: Grid, cell: Cell) -> list[tuple[Cell, float]]:
    moves = steps.eight_neighbours(_without("#", grid), cell)
    return [((x, y), cost) for (x, y), cost in moves if grid[y][x] != "#"]


# Searches


def _cell_of(node: Any) -> Any:
    return node[0] if isinstance(node[0], tuple) else node


def draw_paths(pen: Pen, yours: Any, right: Any, start: Any, goal: Any, maze: Maze, *_: Any) -> None:
    def words(path: Any) -> str:
        if not path:
            return "no path"
        cost = cost_along(path, maze.moves)
        if (path[0], path[-1]) != (start, goal):
            return "wrong ends"
        return "an illegal move" if cost == math.inf else f"{count(len(path) - 1, 'move')}, cost {num(cost)}"

    _draw_grid(pen, maze.grid, maze.expanded)
    draw_both(yours, right, lambda path, role, key: draw_route(pen, map(_cell_of, path), role, key))
    draw_ends(pen, _cell_of(start), _cell_of(goal))
    if maze.expanded:  # only a search that did too much work is drawn with the maze that it used
        say_both_beside(pen, f"{len(maze.expanded):,} expansions", "fewer")
    else:
        say_both_beside(pen, words(yours), words(right))


def _backward(search: Function) -> dict[Function, str]:
    def backward(*arguments: Any) -> Any:
        return (path := search(*arguments)) and path[::-1]

    def headless(*arguments: Any) -> Any:
        return (path := search(*arguments)) and path[1:]

    return {
        backward: "The path is backward. Following `came_from` starts at the goal, so reverse it at the end.",
        headless: "The path leaves out the start. It should hold both of its ends.",
    }


def _guided(case: Case, guess: Function = octile_guess) -> Case:
    return Case(case.name, (*case.arguments, guess), case.hint)


def _no_guess(node: Any, goal: Any) -> float:
    return 0


def _patchy_guess(cell: Cell, goal: Cell) -> float:
    """Admissible, but not consistent."""
    return octile_guess(cell, goal) if cell[0] % 2 == 0 else 0


def _high_at_a(cell: Cell, goal: Cell) -> float:
    return 6 if cell == CORNERS["A"] else 0


def _with_tolls(name: str, tolls: dict[str, float], hint: str) -> Case:
    moves = ", ".join(f"{way[0]} to {way[1]} for {cost}" for way, cost in tolls.items())
    said = f"Call the start S, the goal G, (1, 0) A, and (0, 1) B. Here the only moves are {moves}."
    return Case(name, toll_trip(tolls), f"{said} {hint}")


# fmt: off
ANY_SEARCH = [
    Case("a corridor", maze_trip("P..G"), "The path lists every cell in order, with the start and the goal."),
    Case("already there", maze_trip(".P."), "The start is the goal, so the path is a list of that one cell."),
    Case("no way in", maze_trip("P.#G", "..#."),
         "When the frontier is empty, there is no path: return None."),
    Case("round a wall", maze_trip(".....", ".P#G.", "..#..", "..#..", "....."),
         "There are two ways round, and the upper one is shorter. Which cell leaves the frontier first?"),
    Case("round the other way", maze_trip(".....", "..#..", "..#..", ".P#G.", "....."),
         "There are two ways round, and the lower one is shorter. Which cell leaves the frontier first?"),
]
CHEAPEST = [
    *ANY_SEARCH,
    Case("round the mud", maze_trip("P~G", "..."),
         "Straight through costs 6, and the way round 4. The frontier's order must use the cost so far."),
    Case("through the mud", maze_trip("P~G", ".#.", ".#.", "..."),
         "Mud is not a wall. Straight through costs 6, and the way round costs 8."),
    Case("a better way, found later", ((0, 0), (1, 1), Maze(["..", ".~"], diagonals=True)),
         "This `neighbours` has diagonal moves. The first way found to the goal costs 7.07, and a later "
         "one costs 6. Let a better way replace it, and stop only when the goal comes out of the frontier."),
    _with_tolls("a better way to a waiting cell", {"SA": 1, "SG": 6, "SB": 9, "AB": 2, "BG": 1},
                "B gets cheaper while it waits. Push it again, or it keeps its old place, behind G."),
    _with_tolls("costs with fractions", {"SA": 1.4, "AG": 1.4, "SG": 2.6},
                "Costs need not be whole numbers."),
]
REOPENING = _with_tolls(
    "a better way to a closed cell", {"SA": 1, "SB": 5, "SG": 8, "AB": 2, "BG": 4},
    "The guess is 6 at A, and 0 elsewhere: never too high, but not consistent. So B is expanded before A "
    "finds a better way to it, and you must open it again.",
)
FIELD = ["." * 19] * 5
NEAR_GOAL = maze_trip(*FIELD, "......P....G.......", *FIELD)
ACROSS_A_FIELD = maze_trip(*FIELD[:3], "....P..............", *FIELD[:4], "...........G.......", *FIELD[:2])
STOP_EARLY = Case("a goal nearby", NEAR_GOAL, "Stop as soon as the goal comes out of the frontier.")
CROSS_THE_FIELD = Case("across a field", ACROSS_A_FIELD, "Take the lowest first, and stop at the goal.")
USE_THE_GUESS = "The priority must be g + h, with h from `heuristic(near, goal)`. Stop at the goal."
A_STAR_WORK = [
    Case("open ground", (*NEAR_GOAL, manhattan_guess), USE_THE_GUESS),
    Case("across a field", (*ACROSS_A_FIELD, manhattan_guess), USE_THE_GUESS),
    Case("a guess that is always 0", (*ACROSS_A_FIELD, _no_guess), USE_THE_GUESS),
    Case("the seeker's map", (*maze_trip(*steps.LEVEL.split(), diagonals=True), octile_guess), USE_THE_GUESS),
]
# fmt: on


# Every coin


def _hunt(*rows: str) -> tuple[Cell, list[Cell], Cell, Distances]:
    start, goal, maze = maze_trip(*rows)
    return start, places_of(maze.grid, "$"), goal, Distances(rows)


def random_hunt(random: Random) -> tuple[Cell, list[Cell], Cell, Distances]:
    distances = contest_distances()
    coins = places_of(distances.grid, "$")
    cell, *left = random.sample(coins, random.randint(2, 6))
    return cell, sorted(left), places_of(distances.grid, "G")[0], distances


def admissible(
    yours: float, _: float, cell: Cell, coins: list[Cell], goal: Cell, distances: Distances
) -> bool:
    return 0 <= yours <= distances.best_order(cell, frozenset(coins), goal)[0] + ROUNDING


def draw_hunt(
    pen: Pen, yours: float, _: float, cell: Cell, coins: list[Cell], goal: Cell, distances: Distances
) -> None:
    cost, stops = distances.best_order(cell, frozenset(coins), goal)
    _draw_grid(pen, list(Level(tuple(_without("$", distances.grid))).painted(dict.fromkeys(coins, "$")).rows))
    cells = [it for one, other in pairwise(stops) for it in distances.path(one, other)]
    draw_route(pen, cells, "right", "the cheapest trip")
    draw_ends(pen, cell, goal)
    say_both_beside(pen, num(yours), f"from 0 to {num(cost)}")


def award_medal(heuristic: Function) -> Review:
    result = score(heuristic)
    if given := result.too_high:
        cell, coins, goal, distances = given
        message = f"{result.words} No guess may be more than the cost of the cheapest trip."
        yours, right = heuristic(cell, list(coins), goal, distances), steps.coin_heuristic(*given)
        return Review(False, message, Case("a guess in the contest", given), yours, right)
    advice = "" if result.medal else " It is never too high, which is good. Now make it higher."
    return Review(bool(result.medal), result.words + advice)


def _every_distance(cell: Cell, coins: list[Cell], goal: Cell, distance: Function) -> float:
    return float(sum(distance(cell, coin) for coin in coins) if coins else distance(cell, goal))


def _nearest_first(cell: Cell, coins: list[Cell], goal: Cell, distance: Function) -> float:
    if not coins:
        return float(distance(cell, goal))
    nearest = min(coins, key=lambda coin: distance(cell, coin))
    rest = [coin for coin in coins if coin != nearest]
    return float(distance(cell, nearest)) + _nearest_first(nearest, rest, goal, distance)


# Straight lines


def _view(*rows: str) -> tuple[Grid, Cell, Cell]:
    eye, target, maze = maze_trip(*rows)
    return maze.grid, eye, target


def random_view(random: Random) -> tuple[Grid, Cell, Cell]:
    """Half of the maps have a single wall, which the line only just touches or only just misses."""
    width, height = random.randint(2, 16), random.randint(2, 12)
    eye, target = ((random.randrange(width), random.randrange(height)) for _ in range(2))
    if random.random() < 0.5:
        return _random_grid(random, width, height, "." * (width + height) + "#~$"), eye, target
    dx, dy = target[0] - eye[0], target[1] - eye[1]

    def margin(cell: Cell) -> int:
        return abs(2 * abs(dx * (cell[1] - eye[1]) - dy * (cell[0] - eye[0])) - abs(dx) - abs(dy))

    field = Level(("." * width,) * height)
    wall = random.choice(sorted(places_of(list(field.rows), "."), key=margin)[:4])
    return list(field.painted({wall: "#"}).rows), eye, target


def draw_view(pen: Pen, yours: bool, right: bool, grid: Grid, eye: Cell, target: Cell) -> None:
    _draw_grid(pen, grid)
    pen.path(np.add([eye, target], 0.5), key="the line")
    draw_ends(pen, eye, target)
    say_both_beside(pen, *("clear" if answer else "blocked" for answer in (yours, right)))


def _walked(*rows: str) -> tuple[Grid, list[Cell]]:
    start, goal, maze = maze_trip(*rows)
    return maze.grid, steps.dijkstra_path(start, goal, maze) or []


def random_walk(random: Random) -> tuple[Grid, list[Cell]]:
    while True:
        start, goal, maze = random_trip(random)
        if path := steps.dijkstra_path(start, goal, maze):
            return maze.grid, path


def smooth_enough(yours: Any, _: Any, grid: Grid, path: list[Cell]) -> bool:
    """Every shortcut must be clear, and every cell that is kept must have a reason, from either side."""
    sees: Callable[[int, int], bool] = cache(
        lambda one, other: steps.line_of_sight(grid, path[one], path[other])
    )
    if not yours or not set(yours) <= set(path):
        return False
    kept = [path.index(cell) for cell in yours]
    clear = all(other == one + 1 or (other > one and sees(one, other)) for one, other in pairwise(kept))
    spare = any(
        sees(before, after) and sees(before, at + 1) and sees(at - 1, after)
        for before, at, after in zip(kept, kept[1:], kept[2:], strict=False)
        if clear
    )
    return (kept[0], kept[-1]) == (0, len(path) - 1) and clear and not spare


def _always_from_the_start(grid: Grid, path: list[Cell]) -> list[Cell]:
    bends = [cell for cell, after in pairwise(path[1:]) if not steps.line_of_sight(grid, path[0], after)]
    return [path[0], *bends, *path[1:][-1:]]


def draw_smoothed(pen: Pen, yours: Any, right: Any, grid: Grid, path: list[Cell]) -> None:
    _draw_grid(pen, grid)
    pen.path(np.add(path, 0.5), "guide", key="before smoothing")
    draw_both(yours, right, lambda cells, role, key: draw_route(pen, cells, role, key))
    pen.dots([np.add(cell, 0.5) for cell in yours], "wrong")
    say_both_beside(pen, *(f"keeps {count(len(cells), 'cell')}" for cells in (yours, right)))


# fmt: off
EXERCISES = [
    Exercise.of(steps.four_neighbours, [
        Case("in the open", (["...", "...", "..."], (1, 1)), "There are four moves, and each costs 1."),
        Case("beside a wall", (["....", "...#", "...."], (2, 1)),
             "The wall is at (3, 1). A cell is (column, row), but its tile is `grid[row][column]`."),
        Case("the top left corner", (["...", "..."], (0, 0)),
             "Column -1 and row -1 are off the map. Python allows them, but it reads from the other end."),
        Case("the bottom right corner", (["...", "..."], (2, 1)),
             "The last column is 2, and the last row is 1."),
        Case("into mud", ([".~"], (0, 0)), "Stepping into mud costs `MUD_COST`, which is 5."),
        Case("out of mud", ([".~"], (1, 0)), "A move's cost comes from the cell that it enters."),
        Case("letters and coins", (["P.G", "#$#"], (1, 0)), "P, G and $ are ordinary ground."),
        Case("walled in", (["#.#"], (1, 0)), "There are no moves, so the list is empty."),
    ],
        returns=MOVES,
        without_library=LIBRARY_MOVES,
        random_case=random_cell,
        random_cases=60,
        agrees=same_moves,
        mistakes={
            lambda grid, cell: steps.four_neighbours(_without("#", grid), cell): "It walks into walls.",
            lambda grid, cell: steps.four_neighbours(_without("~", grid), cell): (
                "Every move costs 1. A move into mud should cost `MUD_COST`."
            ),
        },
        draw=draw_moves,
    ),
    Exercise.of(steps.breadth_first_path, [
        *ANY_SEARCH,
        Case("mud", maze_trip("P~G", "..."), "Breadth-first finds the fewest moves, whatever they cost."),
    ],
        returns=PATH,
        without_library=LIBRARY_SEARCHES,
        random_case=random_trip,
        random_cases=60,
        agrees=as_short,
        mistakes=_backward(steps.breadth_first_path),
        review=counting_work("breadth-first", steps.breadth_first_path, [STOP_EARLY], costs=False),
        draw=draw_paths,
    ),
    Exercise.of(
        steps.dijkstra_path,
        CHEAPEST,
        returns=PATH,
        without_library=LIBRARY_SEARCHES,
        random_case=random_trip,
        random_cases=60,
        agrees=as_cheap,
        mistakes=_backward(steps.dijkstra_path),
        review=counting_work("Dijkstra", steps.dijkstra_path, [STOP_EARLY, CROSS_THE_FIELD]),
        draw=draw_paths,
    ),
    Exercise.of(steps.a_star_path, [
        *map(_guided, CHEAPEST),
        _guided(REOPENING, _high_at_a),
        Case("nodes that are not cells", (*coin_trip("$.P.$..G"), _no_guess),
             "Here a node is a pair: a cell, and the coins that are left. Never look inside a node. Only "
             "pass it to `neighbours` and `heuristic`."),
    ],
        returns=PATH,
        without_library=LIBRARY_SEARCHES,
        random_case=lambda random: (*random_trip(random), random.choice([octile_guess, _patchy_guess])),
        random_cases=100,
        agrees=as_cheap,
        mistakes=_backward(steps.a_star_path),
        review=counting_work("A*", steps.a_star_path, A_STAR_WORK),
        draw=draw_paths,
    ),
    Exercise.of(steps.eight_neighbours, [
        Case("in the open", (["...", "...", "..."], (1, 1)),
             "There are four straight moves that cost 1, and four diagonal ones that cost `math.sqrt(2)`."),
        Case("past one corner", ([".#", ".."], (0, 0)), "The step to (1, 1) would cut the wall's corner."),
        Case("past the other corner", (["..", "#."], (0, 0)), "Both cells beside a diagonal must be free."),
        Case("a wall on each side", ([".#.", "#.#", ".#."], (1, 1)),
             "The rule is the same on all four diagonals, so there are no moves here."),
        Case("into a wall", (["..", ".#"], (0, 0)), "The cell that a move ends in must be free, too."),
        Case("into mud", (["..", ".~"], (0, 0)), "A diagonal move into mud costs `MUD_COST` times √2."),
        Case("between mud", ([".~", "~."], (0, 0)), "Mud beside a diagonal move does not block or slow it."),
        Case("the bottom right corner", (["...", "..."], (2, 1)), "Only three moves stay on the map."),
    ],
        returns=MOVES,
        without_library=LIBRARY_MOVES,
        random_case=random_cell,
        random_cases=100,
        agrees=same_moves,
        mistakes={
            _cutting_corners: "It cuts corners. A diagonal move needs both of the cells beside it free."
        },
        draw=draw_moves,
    ),
    Exercise.of(steps.coin_heuristic, [
        Case("no coins left", _hunt("P...G"), "Only the walk to the goal is left: guess from 0 to 4."),
        Case("all done", _hunt(".P."), "The seeker is on the goal with no coins left, so the guess is 0."),
        Case("one coin on the way", _hunt("P.$.G"), "The whole trip costs 4, so the guess may not be more."),
        Case("coins in a row", _hunt("P..$$$G"),
             "One walk that costs 6 collects all three coins, so the guess may not be more than 6."),
        Case("the nearest coin is not the first", _hunt("$..P.$....G"),
             "The cheapest trip takes the farther coin first, and costs 13. The guess may not be more."),
        Case("coins on a diagonal", _hunt("P...", ".$..", "..$.", "...G"),
             "With diagonal moves, this trip costs 4.24. Manhattan distance is too high for it."),
    ],
        returns="a number, the guess",
        without_library=LIBRARY_SEARCHES,
        random_case=random_hunt,
        random_cases=40,
        agrees=admissible,
        mistakes={
            _every_distance: (
                "That is too high. It adds up a separate walk to each coin, but one walk can pass several."
            ),
            _nearest_first: (
                "That is too high. Always going to the nearest coin makes a real trip, but not always the "
                "cheapest one, and a guess may never be more than the cheapest."
            ),
        },
        review=award_medal,
        draw=draw_hunt,
    ),
    Exercise.of(steps.line_of_sight, [
        Case("beside a wall", _view("P..G", "####"), "The line runs along row 0, and touches no wall."),
        Case("through a wall", _view("P.#G"), "The wall at (2, 0) is on the line."),
        Case("through mud", _view("P", "~", "G"), "Mud blocks the line, just as a wall does."),
        Case("up and to the left", _view("G..", ".#.", "..P"), "The target may be on any side of the eye."),
        Case("a near miss", _view("P..#", "...G"), "The line passes below the wall, and does not touch it."),
        Case("touching a corner", _view("P.#.", "...G"),
             "The line touches the wall at just one point, its corner. Here, that blocks it."),
        Case("a corner on the other side", _view("P...", ".#.G"), "A corner blocks from either side."),
        Case("a long line, just clear", _view("P...#.........", "..............", ".............G"),
             "This long line misses the wall's corner by only 0.04 of a cell. The line has no width."),
        Case("a long line, just blocked", _view("P.#.......", "..........", "..........", ".........G"),
             "This long line touches only the wall's corner. Points along it can step over that."),
        Case("starting in mud", (["~.."], (0, 0), (2, 0)), "The cells at the line's two ends count too."),
        Case("a wall beyond the target", _view("#P.G#"), "The line stops at its two ends."),
        Case("ending in mud", (["..~"], (0, 0), (2, 0)), "The cells at the line's two ends count too."),
        Case("its own cell", _view(".P."), "The line is a single point, and that is on clear ground."),
    ],
        returns="True or False",
        without_library=LIBRARY_SWEEPS,
        random_case=random_view,
        mistakes={
            lambda grid, eye, target: steps.line_of_sight(_without("~", grid), eye, target): (
                "It looks only for walls. Mud must block the line too, or shortcuts will lead through it."
            )
        },
        draw=draw_view,
    ),
    Exercise.of(steps.smooth_path, [
        Case("open ground", _walked("P...", "....", "...G"), "The start can see the goal: keep only those."),
        Case("round a corner", _walked("P..", "##.", "##G"),
             "Keep the start, the goal, and the cell at the bend. No other line misses the wall."),
        Case("two bends", _walked("P..##", "##.##", "##..G"),
             "After the first bend, look from the last cell that was kept, and not from the start."),
        Case("a gentle bend", (["....", ".#.."], [(0, 0), (1, 0), (2, 0), (3, 1)]),
             "(1, 0) can see the goal, but it is dropped, and the start cannot. Look from the last cell "
             "that was kept."),
        Case("through mud", _walked("P~~G"),
             "No line that touches mud is clear, so there is no shortcut here. Every cell stays."),
        Case("one move", _walked("PG"), "Both ends stay, once each."),
        Case("already there", _walked(".P."), "A path of one cell stays as it is."),
    ],
        returns="a list of cells",
        without_library=["pull_tight", "shortest_path"],
        random_case=random_walk,
        random_cases=60,
        agrees=smooth_enough,
        mistakes={
            lambda grid, path: steps.smooth_path(grid, path)[:-1] or path: (
                "It leaves out the goal. The last cell always stays."
            ),
            _always_from_the_start: "It always looks from the start. Look from the last cell that was kept.",
        },
        draw=draw_smoothed,
    ),
]
# fmt: on


def no_moves(grid: Any, cell: Any) -> Any:
    return []


def no_path(start: Any, goal: Any, neighbours: Any, heuristic: Any = None) -> Any:
    return None


def no_idea(cell: Any, coins: Any, goal: Any, distance: Any) -> Any:
    return 0


def no_sight(grid: Any, eye: Any, target: Any) -> Any:
    return False


def no_smoothing(grid: Any, path: Any) -> Any:
    return path


def play_a_moment(rules: Any) -> None:
    grid = rules.LEVEL.split()
    start, goal = rules.places_of(grid, "P")[0], rules.places_of(grid, "G")[0]
    for search in rules.SEARCHES:
        with_all = search == "A*"  # as the window starts
        route = rules.plan_trip(grid, start, goal, rules.Options(search, with_all, with_all, with_all))
        rules.walk_route(grid, start, route.waypoints)


BLUEPRINT = Blueprint(
    title="The seeker",
    steps=EXERCISES,
    unwritten={
        "four_neighbours": no_moves,
        "breadth_first_path": no_path,
        "dijkstra_path": no_path,
        "a_star_path": no_path,
        "eight_neighbours": no_moves,
        "coin_heuristic": no_idea,
        "line_of_sight": no_sight,
        "smooth_path": no_smoothing,
    },
    figure=figure,
    level=steps.LEVEL,
    read_level=read_map,
    play=play_a_moment,
)
