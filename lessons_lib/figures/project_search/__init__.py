"""The search project's game: a seeker who goes wherever the learner's search says."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np

from lessons_lib.exercises.build import Build
from lessons_lib.explorer import Choice, Explorer, Pen, Steps, Toggle, explore
from lessons_lib.explorer.theme import AMBER, BLUE, EYE, HILL, PUPIL, YELLOW
from lessons_lib.figures.project_search.coin_contest import MEDALS, Score, score
from lessons_lib.figures.project_search.rules import SEARCHES, Options, Route, Spot
from lessons_lib.figures.shared.map_limits import for_maps_up_to
from lessons_lib.figures.shared.searching import draw_route, map_controls, scene_of
from lessons_lib.figures.shared.words import count, num
from lessons_lib.levels import Cell, Level, parse_level

MOST_COINS = 10  # each one more than doubles a coin hunt's nodes
MOST_COLUMNS, MOST_ROWS = 40, 24
MOST_SEARCH_FRAMES = 240  # a longer search shows several expansions in each frame
SEARCH_STEPS = dict(zip(SEARCHES, ["breadth_first_path", "dijkstra_path", "a_star_path"], strict=True))
MAPS = {
    "Open ground": "\n".join([*["." * 24] * 3, "....P" + "." * 19, *["." * 24] * 5, "." * 19 + "G...."])
    + ("\n" + "." * 24) * 3,
    "A crack": """
        ............#....
        ...........#.....
        ..P.......#......
        .........#.......
        ........#.....$..
        .......#.........
        ..$...#....G.....
        .....#...........
        .................
    """,
    "No way in": """
        .................
        ..........#####..
        ....~~....#...#..
        ..P.~~....#.G.#..
        ....~~....#...#..
        ..........#####..
        .................
    """,
}


def read_map(text: str) -> Level:
    level = parse_level(text)
    if not (level.start and level.goal):
        raise ValueError("The level needs a P, where the seeker starts, and a G for its goal")
    if level.width > MOST_COLUMNS or level.height > MOST_ROWS:
        raise ValueError(
            f"The level has {level.width} columns and {level.height} rows. "
            f"This game has room for {MOST_COLUMNS} and {MOST_ROWS}"
        )
    if len(level.coins) > MOST_COINS:
        raise ValueError(f"The level has {len(level.coins)} coins. This game allows {MOST_COINS} at most")
    if level.enemies or level.has_platform_tiles:
        what = "enemies" if level.enemies else "slopes or one-way platforms"
        raise ValueError(f"This game has no {what}. Use only . # ~ $ P and G")
    return level


def figure(build: Build, level_text: str) -> Explorer:
    rules = build.rules
    contest = cache(lambda: score(rules.coin_heuristic))

    @lru_cache(maxsize=1)  # playing it back must not search again
    def trip(level: Level, start: Cell, goal: Cell, options: Options) -> tuple[Route, list[Spot]]:
        route = rules.plan_trip(list(level.rows), start, goal, options)
        return route, rules.walk_route(list(level.rows), start, route.waypoints)

    @for_maps_up_to(32)
    def draw(
        pen: Pen, level: Level, start: Cell, goal: Cell, step: int | None, sight: bool, **chosen: Any
    ) -> None:
        options, grid = Options(**chosen), list(level.rows)
        if options.coins and len(level.coins) > MOST_COINS:
            pen.caption(f"A coin hunt allows {MOST_COINS} coins at most, so the seeker ignores them.")
            options = options._replace(coins=False)
        has_medals = options.coins and build.has("coin_heuristic")
        pen.view_level(level, at=(0, 0, 1, 0.82 if has_medals else 1))
        pen.box((0, 0, level.width, level.height), "ink", color=HILL, fill=0.6, width=0.0)
        route, spots = trip(level, start, goal, options)
        searching = min(len(route.expanded), MOST_SEARCH_FRAMES)
        now = pen.step(step, searching + len(spots) - 1)
        expanded = route.expanded[: math.ceil(len(route.expanded) * now / max(searching, 1))]
        trail = spots[: max(now - searching, 0) + 1]
        moves = rules.moves_on(grid, options.diagonals)
        coins = rules.coins_left(grid, trail)

        if sight:
            eye = round(trail[-1][0]), round(trail[-1][1])
            cells = [(x, y) for x in range(level.width) for y in range(level.height)]
            seen = [cell for cell in cells if rules.line_of_sight(grid, eye, cell)]
            pen.cells(seen, "coin", color=YELLOW, fill=0.4, width=0.0, key="in sight")
        elif expanded and not options.coins:
            _draw_frontier(pen, expanded, moves)
        pen.level(level.painted(dict.fromkeys(level.coins, ".")))
        if now < searching and expanded:
            cell, coins = (expanded[-1][0], list(expanded[-1][1])) if options.coins else (expanded[-1], coins)
            pen.cells([cell], "ink", width=2.5, key="just expanded")
        elif now >= searching:
            _draw_plan(pen, route)
        _draw_prizes(pen, level, coins, goal)
        if options.coins:
            _draw_visits(pen, expanded)
        ends = [(np.add(start, 0.5), np.add(near, 0.5)) for near, _ in moves(start)]
        pen.arrows(ends, "ink", width=1.3, key="its first moves" if ends else None)
        _draw_seeker(pen, trail)

        if now < searching:
            pen.caption(f"Searching: {count(len(expanded), 'expansion')} so far.")
        else:
            pen.caption(_outcome(build, options, route, spots[-1] == goal))
        if options.coins and now >= searching:
            pen.caption(f"Coins: {len(level.coins) - len(coins)} of {len(level.coins)}.")
        if not options.coins:
            pen.caption(_first_moves(moves(start)))
        if sight:
            pen.caption(f"It can see {count(len(seen), 'cell')}.")
        if has_medals:
            _draw_medals(pen, contest())
        pen.caption(build.summary)

    written = [search for search, step in SEARCH_STEPS.items() if build.has(step)]
    controls = map_controls(read_map(level_text), "#~$.") | {
        "search": Choice("Search", SEARCHES, (written or SEARCHES[:1])[-1]),
        "diagonals": Toggle("Diagonals", build.has("eight_neighbours")),
        "coins": Toggle("Every coin", build.has("coin_heuristic")),
        "sight": Toggle("Sight", build.has("line_of_sight") and not build.has("smooth_path")),
        "smooth": Toggle("Smooth", build.has("smooth_path")),
        "step": Steps("Time", per_second=30),
    }
    presets = {name: scene_of(read_map("\n".join(text.split()))) for name, text in MAPS.items()}
    return explore(draw, controls, presets=presets, height=470, seconds=10)


def _outcome(build: Build, options: Options, route: Route, arrives: bool) -> str:
    needed = ["eight_neighbours" if options.diagonals else "four_neighbours", SEARCH_STEPS[options.search]]
    if missing := [step for step in needed + ["a_star_path"] * options.coins if not build.has(step)]:
        return f"The seeker stands still: it needs {missing[0]}."
    if options.coins and not route.expanded and not route.cells:
        return "The seeker stands still: the search found no path to one of the coins, or to the goal."
    searcher = "The coin hunt" if options.coins else options.search
    work = f"{searcher} made {count(len(route.expanded), 'expansion')}"
    if not route.cells:
        return f"{work}, and found no path."
    if route.cost == math.inf:
        return f"{work}, but its path makes a move that is not allowed."
    found = f"{work}. Its path has {count(len(route.cells) - 1, 'move')}, and costs {num(route.cost)}."
    if route.waypoints != route.cells:
        found += f" Smoothed, it is {count(len(route.waypoints) - 1, 'straight line')}."
    return found if arrives else f"{found} The seeker does not reach the goal."


def _first_moves(moves: Sequence[tuple[Cell, float]]) -> str:
    costs = ", ".join(num(cost) for cost in sorted(cost for _, cost in moves))
    return f"The moves from the start cost {costs}." if moves else "It knows no moves from the start."


def _draw_frontier(pen: Pen, expanded: list[Cell], moves: Any) -> None:
    closed = set(expanded)
    pen.cells(sorted(closed), "closed", fill=0.35, key="closed")
    pen.cells(sorted({near for cell in closed for near, _ in moves(cell)} - closed), "open", key="open")


def _draw_plan(pen: Pen, route: Route) -> None:
    if route.waypoints != route.cells:
        pen.path(np.add(route.cells, 0.5), "guide", key="before smoothing")
    if route.waypoints:
        draw_route(pen, route.waypoints, "route" if route.cost < math.inf else "wrong")


def _draw_prizes(pen: Pen, level: Level, coins: list[Cell], goal: Cell) -> None:
    taken = [coin for coin in level.coins if coin not in coins]
    for cells, fill, key in (coins, 1.0, "coin"), (taken, 0.25, "collected"):
        if cells:
            pen.balls(np.add(cells, 0.5), 0.3, "coin", fill=fill, width=0.0, key=key)
            pen.balls(np.add(cells, 0.5), 0.3, "ink", color=AMBER, width=1.0)
    pen.dot(np.add(goal, 0.5), "right", "star", max(6, pen.panel.scale[0] * 0.55), key="goal")


def _draw_visits(pen: Pen, expanded: list[Any]) -> None:
    """How often the hunt has stood on each coin, each time with other coins left."""
    visits = Counter(cell for cell, _ in expanded[1:])
    if visits and pen.panel.scale[0] >= 20:
        places = pen.panel.to_pixels(np.add(list(visits), (0.85, 0.3)))
        pen.sheet.texts(places, [f"×{times}" for times in visits.values()], size=10.5, halo=True)


def _draw_seeker(pen: Pen, trail: list[Spot]) -> None:
    center = np.add(trail[-1], 0.5)
    heading = np.sign(np.subtract(trail[-1], trail[max(len(trail) - 2, 0)]))
    eyes = center + [(-0.15, -0.08), (0.15, -0.08)] + 0.06 * heading
    pen.ball(center, 0.4, "mover", color=BLUE, fill=1.0, key="seeker")
    pen.balls(eyes, 0.13, "ink", color=EYE, fill=1.0, width=0.0)
    pen.dots(eyes + 0.04 * heading, "ink", size=0.065 * pen.panel.scale[0], color=PUPIL)


def _draw_medals(pen: Pen, result: Score) -> None:
    """A bar of expansions. Its scale is logarithmic, so that the medals are spread out."""
    ticks = {math.log(most): f"{medal} {most}" for medal, most in MEDALS.items()}
    low = math.log(10)
    pen.view((low, -0.1, math.log(4000), 0.1), at=(0, 0.82, 1, 1), x="", y="", x_ticks=ticks, y_ticks=False)
    end = math.log(max(result.expansions, 11))
    pen.interval(
        "x", low, end, 0, "right" if result.medal else "wrong", key="contest expansions: fewer is better"
    )
    for place in ticks:
        pen.rule("x", place, "ink", width=1.2)
    pen.caption(f"Your heuristic: {result.words[0].lower()}{result.words[1:]}")
