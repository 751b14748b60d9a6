"""Lesson 23: a crowd on a flow field, and the parts that it is made of."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from lessons_lib.collision import Vec
from lessons_lib.exercises.answers import close
from lessons_lib.exercises.learner import expecting
from lessons_lib.explorer import (
    Choice,
    Explorer,
    Paint,
    Pen,
    Pin,
    Slider,
    Steps,
    Toggle,
    explore,
    slow,
)
from lessons_lib.explorer.playing import Game, Pad, play
from lessons_lib.explorer.theme import AMBER, BLUE, GREEN, GREY
from lessons_lib.figures.crowds.steering import RATE
from lessons_lib.figures.crowds.steering import arrival as arrival
from lessons_lib.figures.crowds.steering import flocking as flocking
from lessons_lib.figures.crowds.steering import huddle as huddle
from lessons_lib.figures.crowds.steering import turning as turning
from lessons_lib.figures.shared.map_limits import for_maps_up_to
from lessons_lib.figures.shared.trees import draw_tree, with_switches
from lessons_lib.figures.shared.verdicts import report_fault
from lessons_lib.figures.shared.words import count, num
from lessons_lib.games import behaviour
from lessons_lib.games import crowd as crowds
from lessons_lib.games.crowd import PUSH, RADIUS, Crowd
from lessons_lib.games.guard import GUARD
from lessons_lib.levels import Cell, Level, parse_level
from lessons_lib.search import best_first, flow_field, grid_neighbours, solve

TOWN = parse_level("""
..........#..........#..............
..........#..........#..............
..........#.........................
....................................
.....................#.....####.....
..........#..........#........#.....
..........#...####...#........#.....
..........#......#...#..............
..........#......#...#..............
..........#......#...#..............
..........#...####...#..~~~~........
..........#..........#..~~~~........
.....................#..~~~~........
....................................
..........#.........................
..........#..........#..............
""")
TOWN_GOAL, HEAD_START = (32, 8), 2.5  # the crowd has walked for this many seconds in the first frame
ONE_DOOR = TOWN.painted({(21, row): "#" for row in range(TOWN.height)} | {(21, 8): "."})
POND = parse_level(".~..\n.#..\n....")
GARDEN = parse_level("""
......#.......
..~~..#..###..
..~~.....#....
..~~..#..#....
......#..###..
.######.......
..............
""")
CORRIDOR = parse_level("######.##\n.........\n#########")

field_of = lru_cache(maxsize=4)(flow_field)


def draw_goal(pen: Pen, goal: Cell) -> None:
    pen.dot(np.add(goal, 0.5), "right", "star", 11, key="goal")


def draw_arrows(pen: Pen, towards: Mapping[Cell, Cell], role: str = "motion", **look: Any) -> None:
    """A short arrow over the border between each cell and its next."""
    cells, onward = (np.reshape(list(it), (-1, 2)) + 0.5 for it in (towards, towards.values()))
    pen.arrows(np.stack([cells + (onward - cells) * share for share in (0.3, 0.7)], axis=1), role, **look)


def draw_costs(pen: Pen, cost: Mapping[Cell, float]) -> None:
    if (tile := pen.panel.scale[0]) >= 16:
        words = [num(value, 1 if tile >= 34 else 0) for value in cost.values()]
        pen.write_all(np.reshape(list(cost), (-1, 2)) + 0.5, words, size=min(16, tile / 3.6))


def costs_of(level: Level, goal: Cell, diagonal: bool = False) -> dict[Cell, float]:
    cost = field_of(level, goal, diagonal=diagonal).cost
    return {(x, y): float(cost[y, x]) for y, x in np.argwhere(np.isfinite(cost)).tolist()}


def crowd() -> Game:
    """Agents that follow a dragged goal round painted walls."""

    @slow
    def under_way(agents: int, separation: bool, seek: bool) -> Crowd:
        scattered = crowds.scatter(TOWN, agents, columns=9)
        return advance(scattered, TOWN, TOWN_GOAL, HEAD_START, separation, seek)

    def advance(now: Crowd, level: Level, goal: Cell, dt: float, separation: bool, seek: bool) -> Crowd:
        field = field_of(level, goal, diagonal=True)
        return crowds.advance_crowd(now, field, dt, push=PUSH * separation, seek_shortcut=seek)

    def start(agents: int, separation: bool, seek: bool, **_: Any) -> Crowd:
        now = under_way(agents, separation, seek)
        return crowds.scatter(TOWN, agents, columns=9) if now is None else now

    def tick(now: Crowd, pad: Pad, level: Level, goal: Cell, separation: bool, seek: bool, **_: Any) -> Crowd:
        return advance(now, level, goal, 1 / RATE, separation, seek)

    @for_maps_up_to(64)
    def draw_town(pen: Pen, level: Level, now: Crowd, goal: Cell, seek: bool) -> None:
        field, now = field_of(level, goal, diagonal=True), crowds.out_of_walls(now, level)
        room, left = crowds.gathering_cost(field, len(now)), crowds.costs_left(now, field)
        pen.view_level(level, ticks=False)
        pen.cells(field.cost <= room, "right", width=0, fill=0.14, key="room for everyone")
        pen.level(level)
        if not seek:
            centers = np.indices((level.width, level.height), np.float64).T + 0.5
            pen.lines(
                _chevrons(centers, field.towards + 0.5 - centers), "guide", dash=None, opacity=0.5, width=1
            )
        arrived, cut_off = left <= room, np.isinf(left)
        for who, color, key in (
            (~arrived & ~cut_off, BLUE, "agent"),
            (arrived, GREEN, None),
            (cut_off, GREY, None),
        ):
            pen.balls(now.positions[who], RADIUS, color=color, fill=1, width=0, key=key)
        draw_goal(pen, goal)
        searched = (
            "The shortcut, with no search,"
            if seek
            else f"One search of {count(int(np.isfinite(field.cost).sum()), 'cell')}"
        )
        pen.caption(f"{searched} steers {count(len(now), 'agent')}. Arrived: {arrived.sum()}.")
        if cut_off.any():
            pen.caption(f"Cut off from the goal: {cut_off.sum()}.")

    def draw(pen: Pen, now: Crowd, level: Level, goal: Cell, seek: bool, **_: Any) -> None:
        draw_town(pen, level, now=now, goal=goal, seek=seek)

    controls = {
        "level": Paint(TOWN),
        "goal": Pin("Goal", TOWN_GOAL),
        "agents": Choice("Agents", [20, 200, 400], 200),
        "separation": Toggle("Separation", True),
        "seek": Toggle("No search"),
    }
    presets = {
        "One door": {"level": ONE_DOOR},
        "No separation": {"separation": False},
        "Straight at the goal": {"seek": True},
    }
    hint = "Drag the star. Paint walls."
    return play(
        start,
        tick,
        draw,
        controls,
        presets=presets,
        restart_on=["agents"],
        hint=hint,
        height=385,
        catch_up=0.1,
    )


def _chevrons(centers: crowds.Rows, ways: crowds.Rows) -> crowds.Rows:
    """Two short lines for each direction, which are much quicker to draw than an arrow."""
    some = ways.any(axis=-1)
    ahead = ways[some] * (0.15 / np.hypot(*ways[some].T))[:, None]
    tips, tails, aside = centers[some] + ahead, centers[some] - ahead, ahead[:, ::-1] * (0.6, -0.6)
    return np.concatenate([np.stack([tips, tails + side], axis=1) for side in (aside, -aside)])


def field(flood: Callable[..., Any]) -> Explorer:
    """The costs and arrows that `flood(level, goal)` gives, and one agent's way along them."""
    flood = expecting(flood, "two dictionaries, (cost, towards)", ({}, {}))

    @for_maps_up_to(64)
    def draw(pen: Pen, level: Level, start: Cell, goal: Cell) -> None:
        (cost, towards), right = flood(level, goal), costs_of(level, goal)
        moves = grid_neighbours(level)

        def is_right(cell: Cell) -> bool:
            totals = {near: move + right[near] for near, move in moves(cell)}
            arrow = cell not in towards if cell == goal else close(totals.get(towards.get(cell)), right[cell])
            return arrow and close(cost.get(cell), right[cell])

        wrong = [cell for cell in {*right, *cost} if cell not in right or not is_right(cell)]
        way = [start]
        while way[-1] in towards and towards[way[-1]] not in way:
            way.append(towards[way[-1]])
        pen.view_level(level)
        pen.cells(way, "closed", key="the agent's way")
        pen.level(level)
        pen.cells(wrong, "wrong", key="wrong" if wrong else None)
        pen.ball(np.add(start, 0.5), 0.36, fill=0.15, key="agent")
        draw_arrows(pen, towards, width=1.5, key="next move")
        draw_costs(pen, {cell: value for cell, value in cost.items() if cell != goal})
        draw_goal(pen, goal)
        trip = f"costs {num(cost[start])}" if start in cost else "is cut off"
        pen.caption(f"Your field covers {count(len(cost), 'cell')}. The trip from {start} {trip}.")
        if wrong:
            report_fault(pen, f"see the {count(len(wrong), 'marked cell')}", "A cost or an arrow")

    controls = {"level": Paint(GARDEN), "start": Pin("Agent", (0, 2)), "goal": Pin("Goal", (11, 3))}
    presets = {
        "By hand": {"level": POND, "start": (2, 0), "goal": (0, 0)},
        "Walled in": {"level": GARDEN.painted({(12, row): "#" for row in range(1, 5)})},
    }
    return explore(draw, controls, presets=presets, height=380)


# What is true once each event has happened. A tree asks these questions, and hears no events.
SEEN = {"saw player lately": True, "remembers player": True}
FACTS = {
    "seen": SEEN,
    "near": SEEN | {"player in reach": True},
    "far": SEEN,
    "lost": {"remembers player": True},
    "forgot": {},
}
STORIES = {
    "a chase": ("seen", "near", "far", "lost", "forgot"),
    "a second look": ("seen", "lost", "seen", "near"),
    "an ambush": ("near", "far", "lost", "forgot"),
}
STATES = {"patrol": Vec(0, 0), "chase": Vec(10, 0), "attack": Vec(10, 6), "give up": Vec(0, 6)}


def state_machine(transitions: Mapping[tuple[str, str], str]) -> Explorer:
    """The guard as a table from (state, event) to its next state, beside its behaviour tree."""
    for (state, event), after in transitions.items():
        for name, known in (state, STATES), (event, FACTS), (after, STATES):
            if name not in known:
                raise ValueError(f"The guard does not know {name!r}. Choose from: {', '.join(known)}")
    tree, questions = with_switches(GUARD), dict.fromkeys(FACTS["near"], False)

    def draw(pen: Pen, story: str, step: int | None) -> None:
        events, states, history = STORIES[story], ["patrol"], []
        for event in events:
            states.append(transitions.get((states[-1], event), states[-1]))
        for event in "forgot", *events:
            history.append(statuses := behaviour.StatusByNode())
            behaviour.tick(tree, questions | FACTS[event], statuses)
        now = pen.step(step, len(events))
        bare: dict[str, Any] = {"x": "", "y": "", "x_ticks": False, "y_ticks": False}
        pen.view((-2.4, -1.6, 12.4, 7.6), at=(0, 0, 0.58, 1), title="The state machine", **bare)
        for (state, event), after in transitions.items():
            if state != after:
                taken = now > 0 and (state, event) == (states[now - 1], events[now - 1])
                _draw_transition(pen, STATES[state], STATES[after], event, "route" if taken else "guide")
        for state, center in STATES.items():
            active = state == states[now]
            pen.ball(center, 1.35, "mover" if active else "ink", width=1.5, key="now" if active else None)
            pen.write(center, state, size=12)
        draw_tree(pen, tree, history[now], (0.58, 0, 1, 1))
        chosen = [node.name for statuses in history if (node := behaviour.active_action(statuses))]
        pen.caption(f"Events so far: {', '.join(events[:now]) or 'none'}.")
        pen.caption(f"The machine says {states[now]}, and the tree says {chosen[now]}.")
        pen.caption("They agree." if states[now] == chosen[now] else "They DISAGREE.")

    controls = {"story": Choice("Story", list(STORIES)), "step": Steps("Event", 1, per_second=1)}
    return explore(draw, controls, presets={"Ambush": {"story": "an ambush"}}, height=320)


def _draw_transition(pen: Pen, start: Vec, end: Vec, event: str, role: str) -> None:
    along = (end - start).unit()
    aside = Vec(along.y, -along.x)  # each arrow keeps to its left, so that two ways do not overlap
    tail, tip = start + along * 1.5 + aside * 0.3, end - along * 1.5 + aside * 0.3
    pen.arrow(tail, tip, role, dash=None)
    pen.write(tail + (tip - tail) * 0.3 + Vec(aside.x * 1.0, aside.y * 0.6), event, size=12)


def corridor(allowed: Callable[..., Any]) -> Explorer:
    """Two agents swap ends. The second moves only as `allowed(cell, near, time, other)` lets it."""
    allowed, last = expecting(allowed, "True or False", True), 16

    def draw(pen: Pen, bay: int, step: int | None) -> None:
        level = CORRIDOR.painted({(6, 0): "#"}).painted({(bay, 0): "."})
        first, moves = [(min(time, 8), 1) for time in range(last + 1)], grid_neighbours(level)

        def neighbours(node: tuple[Cell, int]) -> Iterator[tuple[tuple[Cell, int], float]]:
            cell, time = node
            for near in cell, *(it for it, _ in moves(cell)):
                if time < last and allowed(cell, near, time, first):
                    yield (near, time + 1), 1 if near == cell else 1.001  # waiting beats pacing about

        plan = solve(best_first(((8, 1), 0), lambda node: node[0] == (0, 1), neighbours))
        second = [cell for cell, _ in plan.path] if plan else [(8, 1)]
        now = pen.step(step, len(second) - 1)
        pen.view_level(level, at=(0, 0, 0.5, 1), title=f"Time {now}")
        pen.level(level)
        agents = (first, BLUE, "A"), (second, AMBER, "B")
        for cells, color, name in agents:
            pen.ball(np.add(cells[now], 0.5), 0.4, color=color, fill=0.25, key=name)
            pen.write(np.add(cells[now], 0.5), name, size=13, bold=True)
        pen.chart((0, 13), (-0.5, 8.5), at=(0.5, 0, 1, 1), x="time", y="column")
        for cells, color, _ in agents:
            pen.path([(time, x) for time, (x, _) in enumerate(cells)], color=color)
        in_bay = [(time, x) for time, (x, y) in enumerate(second) if y == 0]
        pen.dots(in_bay, "ink", "diamond", 5, key="in the bay")
        pen.rule("x", now)
        pen.caption(f"B arrives at time {len(second) - 1}." if plan else "B has no plan.")
        if clash := _clash(first, second):
            report_fault(pen, clash)
        else:
            pen.caption("They never meet." if len(second) > 1 else "It cannot get out of A's way in time.")

    controls = {"bay": Slider("The bay's column", 6, 1, 7), "step": Steps("Time", 6, per_second=2)}
    return explore(draw, controls, presets={"A far bay": {"bay": 3}}, height=250)


def _clash(first: Sequence[Cell], second: Sequence[Cell]) -> str:
    for time in range(1, len(second)):
        if first[time] == second[time]:
            return f"both are in {first[time]} at time {time}"
        if (first[time], first[time - 1]) == (second[time - 1], second[time]):
            return f"they pass through each other just before time {time}"
    return ""
