"""The cheapest path between two cells."""

from lessons_lib.levels import Cell, Level
from lessons_lib.search.grid import GridPath, grid_steps
from lessons_lib.search.loop import solve


def find_path(
    level: Level, start: Cell | None, goal: Cell | None, *, diagonal: bool = False
) -> GridPath | None:
    """A cheapest path, or None if there is none. Diagonal moves may not cut corners."""
    solution = solve(grid_steps(level, start, goal, diagonal=diagonal))
    return GridPath.through(level, solution.path) if solution else None
