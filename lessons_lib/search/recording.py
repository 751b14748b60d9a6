"""A whole grid search kept as arrays, so that a figure can show any moment of it without searching again."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lessons_lib.levels.level import Cell, Level, as_level, read_only
from lessons_lib.search.grid import GridPath
from lessons_lib.search.loop import Entry, Step, within_budget
from lessons_lib.validation import whole

NEVER = np.iinfo(np.int32).max


@dataclass(frozen=True, eq=False)
class Snapshot:
    """A search after some expansions. Arrays are [row, column]; g, h and f are NaN where it has not been."""

    current: Cell | None  # the cell just expanded
    open: NDArray[np.bool_]
    closed: NDArray[np.bool_]
    g: NDArray[np.float64]
    h: NDArray[np.float64]
    f: NDArray[np.float64]  # the priority, without its tie-breakers: g + h for A*
    came_from: NDArray[np.int32]  # [row, column] holds the parent's (column, row), or (-1, -1)
    queue: NDArray[np.int32]  # the open cells as (column, row), the next to be expanded first

    def path_to(self, cell: Cell) -> tuple[Cell, ...]:
        """The best way known so far from the start to a cell; empty if the search has not reached it."""
        x, y = cell
        if not (0 <= y < self.g.shape[0] and 0 <= x < self.g.shape[1]) or np.isnan(self.g[y, x]):
            return ()
        path: dict[Cell, None] = {}  # ordered, and quick to tell when a faulty search leads in a circle
        while x >= 0 and (x, y) not in path:
            path[x, y] = None
            x, y = self.came_from[y, x].tolist()
        return tuple(reversed(path))


@dataclass(frozen=True, eq=False)
class Recording:
    """Time counts expansions: at 0 only the start is open, and at `expansions` the search has ended."""

    level: Level
    path: GridPath | None
    expanded: NDArray[np.int32]  # (column, row) of each expansion, in order
    opened_at: NDArray[np.int32]  # [row, column]: when first opened, or NEVER
    closed_at: NDArray[np.int32]  # [row, column]: when first expanded, or NEVER
    # A column for every entry that was ever queued, in the queue's order.
    _history: NDArray[np.int32]  # cell, parent, and when it was pushed, popped and replaced
    _costs: NDArray[np.float64]  # g, h, f

    @property
    def expansions(self) -> int:
        return len(self.expanded)

    def at(self, time: int) -> Snapshot:
        """A time past the end gives the end, so that searches of different lengths can share a slider."""
        time = min(whole("time", time, least=0), self.expansions)
        height, width = shape = self.opened_at.shape
        cells, parents, pushed, popped, replaced = self._history
        live = np.flatnonzero((pushed <= time) & (time < replaced))
        cells, parents, waiting = cells[live], parents[live], popped[live] > time

        def spread(values: NDArray[Any], elsewhere: float) -> NDArray[Any]:
            grid = np.full(height * width, elsewhere, dtype=values.dtype)
            grid[cells] = values
            return read_only(grid.reshape(shape))

        g, h, f = (spread(costs[live], np.nan) for costs in self._costs)
        came_from, queue = _as_cells(spread(parents, -1), width), _as_cells(cells[waiting], width)
        current = tuple(self.expanded[time - 1].tolist()) if time else None
        return Snapshot(current, spread(waiting, False), spread(~waiting, False), g, h, f, came_from, queue)


def record(level: Level, steps: Iterable[Step[Cell]], *, budget: int | None = None) -> Recording:
    """Run a search over `level` and keep all of it. Plain tuples will do for its steps and entries."""
    width, height = as_level(level).width, level.height
    entries: list[Entry[Cell]] = []
    history: list[int] = []  # five numbers an entry, as in Recording
    latest: dict[Cell, int] = {}
    expanded: list[int] = []
    path = None

    def push(entry: Entry[Cell], parent: int, time: int) -> None:
        x, y = cell = entry[2]
        if not (0 <= x < width and 0 <= y < height):
            raise ValueError(f"The search reached {cell}, which is off the map")
        if cell in latest:
            history[latest[cell] + 4] = time
        latest[cell] = len(history)
        history.extend((y * width + x, parent, time, NEVER, NEVER))
        entries.append(entry)

    for time, (current, opened, *found) in enumerate(within_budget(steps, budget), 1):
        if current[2] not in latest:
            push(current, -1, time - 1)
        place = latest[current[2]]
        history[place + 3] = min(history[place + 3], time)
        expanded.append(history[place])
        for entry in opened:
            push(entry, expanded[-1], time)
        if found and found[0]:
            path = GridPath.through(level, found[0])
            break

    order = sorted(range(len(entries)), key=lambda index: entries[index][:2])
    costs = [(g, h, rank[0] if isinstance(rank, tuple) else rank) for rank, _, _, g, h in entries]
    table = np.array(history, dtype=np.int32).reshape(-1, 5)[order].T.copy()
    opened_at, closed_at = np.full((2, height * width), NEVER, dtype=np.int32)
    np.minimum.at(opened_at, table[0], table[2])
    np.minimum.at(closed_at, table[0], table[3])
    return Recording(
        level,
        path,
        _as_cells(np.array(expanded, dtype=np.int32), width),
        read_only(opened_at.reshape(height, width)),
        read_only(closed_at.reshape(height, width)),
        read_only(table),
        read_only(np.array(costs, dtype=np.float64).reshape(-1, 3)[order].T.copy()),
    )


def _as_cells(indices: NDArray[np.int32], width: int) -> NDArray[np.int32]:
    rows = indices // width
    return read_only(np.stack([np.where(indices < 0, -1, indices - rows * width), rows], axis=-1))
