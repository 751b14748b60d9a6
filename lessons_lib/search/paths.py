"""The cheapest path between two cells, by the quickest search that suits the level."""

from lessons_lib.levels import Cell, Level
from lessons_lib.search.four_way import four_way_path
from lessons_lib.search.grid import GridPath, grid_steps, open_cell
from lessons_lib.search.jump_points import jump_path
from lessons_lib.search.loop import solve


def find_path(
    level: Level, start: Cell | None, goal: Cell | None, *, diagonal: bool = False
) -> GridPath | None:
    """A cheapest path, or None if there is none. Diagonal moves may not cut corners."""
    start, goal = open_cell(level, "start", start), open_cell(level, "goal", goal)
    if level.muddy:
        solution = solve(grid_steps(level, start, goal, diagonal=diagonal))
        return GridPath.through(level, solution.path) if solution else None
    cells = (jump_path if diagonal else four_way_path)(level, start, goal)
    return GridPath.through(level, cells) if cells else None
