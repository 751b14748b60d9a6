"""The closing project: show that a painted level can be finished, and put an enemy in it."""

from lessons_lib.explorer import Explorer, Paint, Pen, Slider, Steps, explore, slow
from lessons_lib.figures.shared.map_limits import PATIENT_SECONDS
from lessons_lib.figures.shared.platforming import JUMP_SPEED, draw_body, draw_level, draw_trail, view_whole
from lessons_lib.figures.shared.words import count, num
from lessons_lib.games.platformer import Frame, Physics, first_frame, goal_of, plan_route, replay, start_of
from lessons_lib.levels.level import (
    EMPTY,
    ENEMY,
    GOAL,
    ONE_WAY,
    SLOPE_DOWN,
    SLOPE_UP,
    SOLID,
    START,
    Level,
    as_level,
)
from lessons_lib.search import BudgetExceeded


def can_it_be_finished(level: Level) -> Explorer:
    """The planner's route, played back through the game. It takes no notice of enemies."""
    enough: dict[tuple[Level, int], int] = {}  # a budget that settled the question: more would change nothing

    @slow
    def attempt(level: Level, jump_speed: int, budget: int) -> tuple[list[Frame], str]:
        if not (_has_floor(level) or level.has_platform_tiles):
            return [], "There is nowhere to stand yet. Paint a floor of walls, and run this cell again."
        physics = Physics(jump_speed=jump_speed)
        try:
            route = plan_route(level, physics, budget=budget)
        except BudgetExceeded:
            return [], "The planner ran out of budget, so it cannot say. Give it more."
        enough[level, jump_speed] = budget
        if route is None:
            return [], "The planner found no route. Lower a wall or narrow a gap, and run this cell again."
        frames = replay(level, route.inputs, physics)
        coins = f"{len(frames[-1].coins)} of {count(len(level.coins), 'coin')}"
        return frames, f"It can be finished: this run wins in {num(route.seconds, 1)} s, with {coins}."

    def draw(pen: Pen, level: Level, jump_speed: int, budget: int, step: int | None) -> None:
        found = attempt(level, jump_speed, min(budget, enough.get((level, jump_speed), budget)))
        frames, verdict = found or ([], "The planner is searching.")
        shown = [first_frame(level), *frames[: pen.step(step, len(frames)) if found else 0]]
        view_whole(pen, level)
        draw_level(pen, level, shown[-1].coins, enemies=True, clock=shown[-1].body.memory.clock)
        draw_trail(pen, [frame.body for frame in shown], key="the planner's run")
        draw_body(pen, shown[-1].body)
        pen.caption(f"{verdict} (Jump speed {jump_speed} px/s, and up to {budget:,} expansions.)")
        if level.muddy:
            pen.caption("Your mud is not shown, because the game treats it as empty space.")

    first_frame(level := _with_ends(as_level(level)))  # a level that cannot be played is refused at once
    controls = {
        "jump_speed": JUMP_SPEED,
        "budget": Slider("Budget", 200_000, 1000, 300_000, 1000),
        "step": Steps("Frame", per_second=30),
        "level": Paint(level, brushes=""),  # a value, so that a link carries it
    }
    return explore(draw, controls, seconds=PATIENT_SECONDS)


def with_an_enemy(level: Level) -> Level:
    """A level that has no E gets one, on the free floor nearest to halfway between the start and the goal."""
    level = _with_ends(as_level(level))
    if level.enemies:
        return level
    (x, y), (goal_x, goal_y) = ends = start_of(level), goal_of(level)
    floors = [
        (column, row)
        for row in range(level.height - 1)
        for column in range(level.width)
        if level.rows[row][column] == EMPTY
        and level.rows[row + 1][column] == SOLID
        and (column, row) not in ends
    ]
    if not floors:
        return level
    middle = min(floors, key=lambda cell: abs(2 * cell[0] - x - goal_x) + abs(2 * cell[1] - y - goal_y))
    return level.painted({middle: ENEMY})


def _has_floor(level: Level) -> bool:
    filled = level.solid | level.where(SLOPE_UP) | level.where(SLOPE_DOWN)
    return bool(((filled | level.where(ONE_WAY))[1:] & ~filled[:-1]).any())


def _with_ends(level: Level) -> Level:
    """The game finds its own start and goal on a floor. With no floor, it needs them marked in corners."""
    if _has_floor(level):
        return level
    corners = [(0, level.height - 1), (level.width - 1, level.height - 1), (0, 0)]
    for mark, cell in (START, level.start), (GOAL, level.goal):
        if cell is None:
            free = (corner for corner in corners if corner not in (level.start, level.goal))
            level = level.painted({next(free, (0, 0)): mark})
    return level
