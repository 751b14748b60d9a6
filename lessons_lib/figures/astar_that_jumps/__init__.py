"""Lesson 13: a grid path beside a route, the tree of futures, and a search that is watched as it runs."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cache, partial
from typing import Any

from lessons_lib.collision import Box, Vec
from lessons_lib.exercises.answers import close
from lessons_lib.exercises.learner import expecting
from lessons_lib.explorer import Choice, Explorer, Pen, Point, Slider, Steps, explore, put_off, slow
from lessons_lib.explorer.explaining import UnusableAnswer
from lessons_lib.explorer.playing import Game, play
from lessons_lib.explorer.theme import SKY
from lessons_lib.figures.shared.platforming import (
    JUMP_SPEED,
    centers,
    draw_body,
    draw_flag,
    draw_level,
    draw_trail,
    view_whole,
)
from lessons_lib.figures.shared.verdicts import report_fault
from lessons_lib.figures.shared.words import count, num
from lessons_lib.games.platformer import (
    TILE,
    Body,
    Input,
    Physics,
    course_level,
    first_frame,
    goal_of,
    replay,
)
from lessons_lib.games.platformer.planning import (
    COARSE,
    FINE,
    Estimate,
    Resolution,
    inputs_along,
    route_steps,
)
from lessons_lib.games.platformer.tiles import cell_at, crosses, is_solid
from lessons_lib.levels import Cell, Level, parse_level
from lessons_lib.search import find_path, solve

Expansion = tuple[
    Body, Sequence[Input], bool
]  # a state, the inputs that reach it, and whether it is the goal
Pixel = tuple[int, int]
Search = Callable[[Level, Body, Cell, Physics], Iterable[Expansion]]
Successors = Callable[[Level, Body, Physics], Iterable[tuple[Body, Sequence[Input]]]]

AT_ONCE, EACH_TICK, TICKS = 100, 60, 30  # only the first expansions are made without Start
MOST_DOTS = 1500
RESOLUTIONS = {"16 px": Resolution(16, 200), "8 px": COARSE, "4 px": FINE}
ROUGH = Resolution(24, 400)  # quick enough for a slider, and the opening level has no tight jumps
DEEPEST = 5


def library_search(level: Level, body: Body, goal: Cell, physics: Physics, **how: Any) -> Iterator[Expansion]:
    """`route_steps`, in the shape of the lesson's own search. Only the last expansion has its inputs."""
    for step in route_steps(level, body, goal, physics, **how):
        yield step.current.node.body, inputs_along(step.path), bool(step.path)


def _bodies(level: Level, inputs: Sequence[Input], physics: Physics) -> list[Body]:
    return [first_frame(level).body, *(frame.body for frame in replay(level, inputs, physics))]


def _pixel(body: Body) -> Pixel:
    return round(body.x), round(body.y)


def grid_and_jumps() -> Explorer:
    level = course_level("two_ways")
    start, goal = first_frame(level).body, goal_of(level)
    grid = find_path(level, start.cell, goal)
    assert grid

    @slow
    def planned(jump_speed: int) -> tuple[list[Body], list[Input]]:
        physics = Physics(jump_speed=jump_speed)
        solution = solve(route_steps(level, start, goal, physics, ROUGH))
        inputs = list(inputs_along(solution.path)) if solution else []
        return _bodies(level, inputs, physics), inputs

    def draw(pen: Pen, jump_speed: int, frame: int | None) -> None:
        view_whole(pen, level)
        draw_level(pen, level)
        pen.path(centers(grid.cells), "wrong", key="grid path")
        height = Physics(jump_speed=jump_speed).jump_height
        pen.caption(
            f"A jump rises {num(height / TILE, 1)} tiles. The grid path takes {len(grid.cells) - 1} moves."
        )
        if (plan := planned(jump_speed)) is None:
            draw_body(pen, start)
            return
        bodies, inputs = plan
        frame = pen.step(frame, len(inputs))
        if inputs:
            draw_trail(pen, bodies, "route", key="route")
            jumps = [(body.x, body.y) for body, keys in zip(bodies, inputs, strict=False) if keys.jump]
            pen.dots(jumps, key="jump pressed")
            pen.caption(f"The route takes {num(len(inputs) / 60)} s, with {count(len(jumps), 'jump')}.")
        else:
            pen.caption("The search over real moves finds no route.")
        draw_body(pen, bodies[frame])

    controls = {
        "jump_speed": JUMP_SPEED,
        "frame": Steps("Frame", 0, per_second=60),
    }
    presets = {"A strong jump": {"jump_speed": 480}, "A weak jump": {"jump_speed": 280}}
    return explore(draw, controls, presets=presets, height=360)


def _yielded(function: Callable[..., Any], what: str, *arguments: Any) -> Iterator[Any]:
    if (given := function(*arguments)) is None:
        raise UnusableAnswer(f"It returned nothing. It should `yield` {what}.", function)
    steps: Iterator[Any] = iter(given)
    return steps


def _check_successors(level: Level, successors: Successors) -> tuple[str, str]:
    """A fault, and a remark. Two actions deep, so that it is tried both on the ground and in the air."""
    start, what = first_frame(level).body, "each state, with the keys that lead to it"
    parents: list[tuple[Body, Sequence[Input]]] = [(start, [])]
    parents += _yielded(successors, what, level, start, Physics())
    for body, so_far in parents:
        actions = list(successors(level, body, Physics()))
        if any(not close(after, _bodies(level, [*so_far, *keys], Physics())[-1]) for after, keys in actions):
            return "played in the game, an action's keys do not lead to its state", ""
        different, usual = len({tuple(keys) for _, keys in actions}), 6 if body.on_ground else 3
        if different != usual:
            where = "on the ground" if body.on_ground else "in the air"
            tries = count(different, "different action")
            return "", f"Your code tries {tries} {where}. The lesson has {usual}."
    return "", ""


def futures(successors: Successors, bucket: Callable[[Body], Hashable]) -> Explorer:
    level = parse_level("........\n" * 4 + "...P...#\n########")
    start = first_frame(level).body

    @slow
    def checked() -> tuple[str, str]:
        if bucket(start) is None:
            raise UnusableAnswer("It returned nothing. It should return a label, such as a tuple.", bucket)
        return _check_successors(level, successors)

    @cache
    def grown(depth: int, merged: bool) -> tuple[list[Body], list[tuple[Body, Body]]]:
        """The newest states, and every move so far."""
        if depth == 0:
            return [start], []
        parents, moves = grown(depth - 1, merged)
        new = [(body, after) for body in parents for after, _ in successors(level, body, Physics())]
        if merged:
            kept, seen = [], {bucket(start), *(bucket(after) for _, after in moves)}
            for body, after in new:
                if bucket(after) not in seen:
                    seen.add(bucket(after))
                    kept.append((body, after))
            new = kept
        return [after for _, after in new], moves + new

    @slow
    def sketches(merged: bool) -> list[tuple[list[tuple[Pixel, Pixel]], list[Pixel], int]]:
        """Lines, dots and a count for every depth at once, so that the slider has only to draw."""
        found = []
        for depth in range(DEEPEST + 1):
            states, moves = grown(depth, merged)
            # Many futures lie on top of one another, and need drawing only once.
            lines = {(_pixel(a), _pixel(b)) for a, b in moves}
            found.append((sorted(lines), sorted(set(map(_pixel, states))), len(moves)))
        return found

    def draw(pen: Pen, depth: int) -> None:
        fault, remark = checked() or ("", "")
        for merged, title, at in (
            (False, "Every future", (0, 0, 0.5, 1)),
            (True, "One from each bucket", (0.5, 0, 1, 1)),
        ):
            reach = 22 * depth + 12
            world = start.x - reach, start.y - 1.2 * reach, start.x + reach, start.y + 20
            pen.view(world, at=at, title=title)
            draw_level(pen, level, flag=False)
            pen.box(start.box, "ghost", key="start")
            if (found := sketches(merged)) is None:
                continue
            lines, dots, states = found[depth]
            pen.lines(lines, "motion", width=0.9, opacity=0.45, key="action")
            pen.dots(dots, "mover", size=2.5, key="newest state")
            pen.caption(f"{title}: {count(states, 'state')}.")
        if fault:
            report_fault(pen, fault)
        elif remark:
            pen.caption(remark)

    controls = {"depth": Slider("Actions ahead", 3, 1, DEEPEST)}
    return explore(draw, controls, presets={"One action": {"depth": 1}}, height=320)


class PausableSearch:
    """A search that is run a little at a time, so that the figure never keeps the reader waiting."""

    def __init__(self, level: Level, goal: Cell, physics: Physics, search: Search, budget: int) -> None:
        self.level, self.goal, self.physics, self.budget = level, goal, physics, budget
        self.expansions = 0
        self.places: dict[tuple[int, int], None] = {}  # of the expanded states, in order
        self.route: list[Body] = []
        self.outcome = "in a wall" if is_solid(level, *goal) or not level.contains(goal) else ""
        self.replay_differs = False  # whether the replay ends somewhere other than the search said
        self.second_opinion: PausableSearch | None = (
            None  # the library's search, once a learner's finds no route
        )
        scene = level, first_frame(level).body, goal, physics
        self._steps = iter(()) if self.outcome else _yielded(search, "each expansion", *scene)
        self._is_the_library = getattr(search, "func", search) is library_search

    @property
    def over(self) -> bool:
        return bool((self.second_opinion or self).outcome)

    def go_on(self, expansions: int) -> "PausableSearch":
        for _ in range(expansions):
            if self.outcome:
                break
            if (expansion := next(self._steps, None)) is None:
                self.outcome = "no route"
                if not self._is_the_library:
                    self.second_opinion = PausableSearch(
                        self.level, self.goal, self.physics, library_search, self.budget
                    )
            elif self.expansions == self.budget:
                self.outcome = "out of budget"
            else:
                body, inputs, arrived = expansion
                self.expansions += 1
                self.places[round(body.x / 4) * 4, round(body.y / 4) * 4] = None
                if arrived:
                    self.outcome, self.route = "route", _bodies(self.level, inputs, self.physics)
                    self.replay_differs = not close(body, self.route[-1])
        if self.second_opinion:
            self.second_opinion.go_on(expansions)
        return self


def draw_progress(pen: Pen, search: PausableSearch, **_: Any) -> None:
    view_whole(pen, search.level)
    draw_level(pen, search.level, flag=False)
    places = list(search.places)
    shown = places[:: len(places) // MOST_DOTS + 1]
    pen.dots(shown, "closed", size=3 if len(shown) < 200 else 2, color=SKY, key="expanded state")
    draw_flag(pen, search.goal)
    pen.label(centers([search.goal])[0], "goal", "right", gap=16)
    draw_body(pen, first_frame(search.level).body)
    work = f"{search.expansions:,} of the {search.budget:,} expansions allowed"
    pen.caption(f"A jump rises {num(search.physics.jump_height, 0)} px.")
    if route := search.route:
        pen.path([(body.x, body.y) for body in route], width=1.6, key="route, replayed")
        end = route[-1]
        arrives = crosses(search.goal, *route[max(len(route) - 2, 0)][:2], end.x, end.y)
        pen.caption(f"A route of {num((len(route) - 1) / search.physics.rate)} s, after {work}.")
        pen.caption("Replayed, it arrives." if arrives else "Replayed, it MISSES the goal.")
        if search.replay_differs:
            report_fault(pen, "its keys do not lead to the state that it gave", "Your search")
        return
    pen.caption(
        {
            "": f"Still searching, after {work}.",
            "no route": f"No route at this resolution: the queue is empty, after {work}.",
            "out of budget": f"Out of budget after {work}. There may be a route, or there may not.",
            "in a wall": "The goal is in a wall. Drag it into the open.",
        }[search.outcome]
    )
    if search.second_opinion:
        pen.caption(
            {
                "": "The library's search is still checking that.",
                "no route": "The library's search agrees.",
                "out of budget": "The library's search could not tell.",
                "route": "But there IS a route: the library finds it. Check your actions, buckets and loop.",
            }[search.second_opinion.outcome]
        )


def _watch(begin: Callable[..., PausableSearch], controls: dict[str, Any], presets: dict[str, Any]) -> Game:
    return play(
        lambda **values: begin(**values).go_on(0 if put_off() else AT_ONCE),
        lambda search, pad, **_: search.go_on(EACH_TICK),
        draw_progress,
        controls,
        presets=presets,
        over=lambda search: search.over,
        rate=TICKS,
        restart_on=controls,
        hint="A long search waits for you to press Start",
        height=310,
    )


def expansion(search: Search) -> Game:
    level = course_level("first")

    def begin(goal: Vec, jump_speed: int) -> PausableSearch:
        return PausableSearch(level, cell_at(*goal), Physics(jump_speed=jump_speed), search, 50_000)

    inside = Box(8, 8, level.width * TILE - 8, level.height * TILE - 8)
    controls = {"goal": Point("Goal", (944, 208), 16, inside), "jump_speed": JUMP_SPEED}
    presets = {
        "A flat walk": {"goal": (1040, 304)},
        "A low coin": {"goal": (240, 304)},
        "The highest coin": {"goal": (784, 112)},
    }
    return _watch(begin, controls, presets)


def expansion_with(estimate: Estimate) -> Game:
    return expansion(partial(library_search, estimate=expecting(estimate, "a number of seconds", 0.0)))


def gap_level(gap: int) -> Level:
    return parse_level(f"{'.' * (gap + 6)}\n" * 5 + f".P{'.' * (gap + 3)}G\n###{'.' * gap}###")


def three_answers() -> Game:
    def begin(gap: int, bucket: str, budget: int) -> PausableSearch:
        level, search = gap_level(gap), partial(library_search, resolution=RESOLUTIONS[bucket])
        return PausableSearch(level, goal_of(level), Physics(), search, budget)

    controls = {
        "gap": Slider("Gap", 6, 4, 8, unit="tiles"),
        "budget": Slider("Budget", 10_000, 20, 10_000, 20),
        "bucket": Choice("Buckets", list(RESOLUTIONS), "8 px"),
    }
    presets = {
        "A wider gap": {"gap": 7},
        "Finer buckets": {"gap": 7, "bucket": "4 px"},
        "A small budget": {"gap": 7, "bucket": "4 px", "budget": 20},
    }
    return _watch(begin, controls, presets)
