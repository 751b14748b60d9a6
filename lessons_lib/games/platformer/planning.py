"""A* over the states of the real stepper.

Keys change only between short actions, and states that are near one another count as one. So a route is the
quickest among the states that were kept, and None means that none of those led to the goal. A route always
replays, because each node holds a state that the stepper really reached.

Another stepper may be given, if its answer depends on its arguments alone. The search then assumes nothing
about when a jump works or a body rests, and it measures the top speed on flat ground. If a body can go faster
than that somewhere else, a route still replays, but there may be a quicker one.

Near a lift, the moment in the lift's round trip is part of the state, so the search can wait for it and ride
it. That multiplies the states there by the number of actions in a round trip. The estimate ignores lifts, so
a route that one carries sideways may not be the quickest.
"""

import math
import reprlib
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain

from lessons_lib.games.platformer.lifts import has_one_ways, lifts_of
from lessons_lib.games.platformer.physics import Body, Input, Physics, as_physics, is_lost, standing_in, step
from lessons_lib.games.platformer.places import goal_of, start_of
from lessons_lib.games.platformer.steppers import (
    DROP,
    JUMPS,
    RUNS,
    Stepper,
    as_stepper,
    top_speed,
    useful_jumps,
)
from lessons_lib.games.platformer.terrain import blocks_near
from lessons_lib.games.platformer.tiles import HALF_WIDTH, SLACK, TILE, crosses, is_solid, tiles_under
from lessons_lib.levels import Cell, Level
from lessons_lib.search import Step, best_first, solve
from lessons_lib.search.grid import open_cell
from lessons_lib.validation import Progress, as_progress, finite, positive

Estimate = Callable[[Body, Cell, Physics], float]  # seconds to the goal
Action = tuple[Input, Input]  # the keys of the first frame, and those held after it

BUDGET = 500_000
REPORT_EVERY = 200
MOST_REPEATS = 20
ARRIVED = "arrived"
RUNNING_ACTIONS = tuple(zip(RUNS, RUNS, strict=True))
GROUND_ACTIONS = RUNNING_ACTIONS + tuple(zip(JUMPS, RUNS, strict=True))
HOLDING_ACTIONS = tuple(zip(JUMPS, JUMPS, strict=True))
DROPPING_ACTIONS = tuple((keys._replace(down=True), keys) for keys in RUNS)
NEAR_A_LIFT = 3 * TILE


@dataclass(frozen=True)
class Resolution:
    """How near two states must be to count as one, and how long an action lasts."""

    pixels: float = 8
    speed: float = 100
    seconds: float = 0.1

    def __post_init__(self) -> None:
        for name in "pixels", "speed", "seconds":
            positive(name, getattr(self, name))

    def bucket(self, body: Body) -> Hashable:
        x, y, vx, vy, on_ground, _ = body
        return x // self.pixels, y // self.pixels, round(vx / self.speed), round(vy / self.speed), on_ground


COARSE, FINE = Resolution(), Resolution(4, 50, 1 / 15)


@dataclass(frozen=True, slots=True)
class Node:
    """A true state, and the inputs that led to it from its parent. The search compares only buckets."""

    bucket: Hashable
    body: Body = field(compare=False)
    inputs: tuple[Input, ...] = field(default=(), compare=False)


@dataclass(frozen=True)
class Route:
    inputs: tuple[Input, ...] = field(repr=False)  # one for each frame
    seconds: float
    expansions: int


def time_to_run(body: Body, goal: Cell, physics: Physics) -> float:
    """The seconds it takes to close the sideways gap at full speed. No route can be quicker."""
    gap = abs((goal[0] + 0.5) * TILE - body.x) - TILE / 2 - HALF_WIDTH
    return max(gap, 0) / physics.run_speed


def route_steps(
    level: Level,
    body: Body,
    goal: Cell,
    physics: Physics,
    resolution: Resolution = COARSE,
    *,
    avoid: Cell | None = None,
    estimate: Estimate = time_to_run,
    stepper: Stepper = step,
) -> Iterator[Step[Node]]:
    """One search, expansion by expansion, for a way to overlap `goal` and not `avoid`. Costs count frames."""
    goal, physics, body = open_cell(level, "goal", goal), as_physics(physics), _free_body(level, body)
    avoid = None if avoid == goal else avoid
    problem = _RouteProblem(level, goal, physics, resolution, avoid, estimate, as_stepper(stepper))
    start = Node(problem.bucket(body), body)
    return best_first(start, _has_arrived, problem.neighbours, problem.frames_left, reopen=False)


@dataclass
class _RouteProblem:
    """The graph that A* searches. Each edge is an action, played out by the stepper."""

    level: Level
    goal: Cell
    physics: Physics
    resolution: Resolution
    avoid: Cell | None
    estimate: Estimate
    stepper: Stepper

    def __post_init__(self) -> None:
        self.action_frames = max(1, round(self.resolution.seconds * self.physics.rate))
        self.lifts, self.can_drop = lifts_of(self.level), has_one_ways(self.level)
        self.knows_stepper = self.stepper is step  # only then can some keys and states be left out
        self.fastest = self.physics
        if not self.knows_stepper and (speed := top_speed(self.stepper, self.physics)):
            self.fastest = replace(self.physics, run_speed=speed)

    def neighbours(self, node: Node) -> Iterator[tuple[Node, float]]:
        for first, held in self.actions(node.body):
            if child := self.play(node, first, held):
                yield child, len(child.inputs)

    def frames_left(self, node: Node) -> float:
        """Whole frames, so that equally good states tie exactly and the one nearer the goal goes first."""
        if _has_arrived(node):
            return 0
        return math.ceil(self.estimate(node.body, self.goal, self.fastest) * self.physics.rate - SLACK)

    def actions(self, body: Body) -> Iterator[Action]:
        """Those that are worth trying from here."""
        if self.knows_stepper:
            yield from _usual_actions(body, self.physics)
        else:
            yield from RUNNING_ACTIONS
            yield from useful_jumps(self.stepper, self.level, body, self.physics)
        may_drop = self.can_drop and body.on_ground
        if may_drop and not self.stepper(self.level, body, DROP, self.physics).on_ground:
            yield from DROPPING_ACTIONS

    def play(self, node: Node, first: Input, held: Input) -> Node | None:
        """Where an action leads. None if the body is lost, meets the cell to avoid, or gets nowhere."""
        body, keys = node.body, first
        for count in range(1, MOST_REPEATS * self.action_frames + 1):
            before, body, keys = body, self.stepper(self.level, body, keys, self.physics), held
            # One frame can cross both cells, so the one to avoid is tested first.
            if self.avoid and crosses(self.avoid, before.x, before.y, body.x, body.y):
                return None
            if crosses(self.goal, before.x, before.y, body.x, body.y):
                return Node(ARRIVED, body, (first,) + (held,) * (count - 1))
            action_ends = count % self.action_frames == 0
            # Another stepper might fly out of a pit, but the game would have ended there.
            if (action_ends or not self.knows_stepper) and is_lost(self.level, body):
                return None
            if action_ends:
                if (bucket := self.bucket(body)) != node.bucket:
                    return Node(bucket, body, (first,) + (held,) * (count - 1))
                # It would merge with its own parent and be lost, so carry on while it is getting anywhere.
                if body == before or (self.knows_stepper and body.on_ground and not any(held)):
                    return None
        return None

    def bucket(self, body: Body) -> Hashable:
        """States with the same bucket count as one."""
        bucket = self.resolution.bucket(body)
        if not self.knows_stepper:
            bucket = bucket, body.facing
        if not (self.lifts or self.physics.remembers_jumps):
            return bucket
        moments = tuple(
            round(body.memory.clock % (2 * lift.seconds) * self.physics.rate / self.action_frames)
            for lift in self.lifts
            if lift.comes_within(NEAR_A_LIFT, body.x, body.y)
        )
        return bucket, moments, _can_jump(body), body.memory.rising


def _has_arrived(node: Node) -> bool:
    return node.bucket is ARRIVED


def _can_jump(body: Body) -> bool:
    return body.on_ground or body.memory.since_ground < math.inf


def _usual_actions(body: Body, physics: Physics) -> Iterable[Action]:
    if not physics.remembers_jumps:
        return GROUND_ACTIONS if body.on_ground else RUNNING_ACTIONS
    actions = GROUND_ACTIONS if _can_jump(body) else RUNNING_ACTIONS
    holding_matters = physics.jump_cut < 1 and (_can_jump(body) or body.memory.rising)
    return actions + HOLDING_ACTIONS if holding_matters else actions


def inputs_along(path: Iterable[Node]) -> tuple[Input, ...]:
    return tuple(keys for node in path for keys in node.inputs)


def plan_from(
    level: Level,
    body: Body,
    goal: Cell,
    physics: Physics,
    *,
    budget: int | None = BUDGET,
    progress: Progress | None = None,
    resolutions: Sequence[Resolution] = (COARSE, FINE),
    avoid: Cell | None = None,
    stepper: Stepper = step,
) -> Route | None:
    """A route from any state to any cell. Each resolution is tried in turn, all on the one budget."""
    progress = as_progress(progress)
    if not resolutions:
        raise ValueError(f"resolutions must hold at least one Resolution, not {resolutions!r}")
    searches = [
        route_steps(level, body, goal, physics, each, avoid=avoid, stepper=stepper) for each in resolutions
    ]
    solution = solve(_reporting(chain(*searches), progress), budget=budget)
    if solution is None:
        return None
    return Route(inputs_along(solution.path), solution.cost / physics.rate, solution.expansions)


def plan_route(
    level: Level,
    physics: Physics,
    *,
    goal: Cell | None = None,
    budget: int | None = BUDGET,
    progress: Progress | None = None,
    stepper: Stepper = step,
    resolutions: Sequence[Resolution] = (COARSE, FINE),
) -> Route | None:
    """Inputs that take the player from the start to the level's goal, or to another cell without winning.

    None means that the search at each resolution in turn ran out of states. Running out of budget raises
    `BudgetExceeded`. Now and then, `progress` is called with the number of expansions so far.
    `stepper(level, body, keys, physics)` moves the player. Give `replay` the same one. It must depend only
    on its arguments. If it goes faster anywhere than on flat ground, the route may not be the quickest.
    """
    body = standing_in(level, start_of(level))
    target = goal_of(level) if goal is None else goal
    avoid = None
    with suppress(ValueError):  # a level with no G and no floor cannot be won
        avoid = goal_of(level)
    return plan_from(
        level,
        body,
        target,
        physics,
        budget=budget,
        progress=progress,
        resolutions=resolutions,
        avoid=avoid,
        stepper=stepper,
    )


def _reporting(steps: Iterable[Step[Node]], progress: Progress | None) -> Iterator[Step[Node]]:
    expansions = 0
    for expansions, expansion in enumerate(steps, 1):
        if progress and (expansion.path or expansions % REPORT_EVERY == 0):
            progress(expansions)
        yield expansion
    if progress and expansions % REPORT_EVERY:
        progress(expansions)


def _free_body(level: Level, body: Body) -> Body:
    if not isinstance(body, Body):
        raise ValueError(f"body must be a Body, as standing_in makes, not {reprlib.repr(body)}")
    for name in "x", "y", "vx", "vy":
        finite(f"body.{name}", getattr(body, name))
    in_a_slope = any(block.holds(body.x, body.y) for block in blocks_near(level, body.x, body.y, 0, 0))
    if in_a_slope or any(is_solid(level, *cell) for cell in tiles_under(body.box)):
        raise ValueError(f"The body at ({body.x:g}, {body.y:g}) is in a wall")
    return body
