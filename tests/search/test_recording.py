import random

import numpy as np
import pytest

from lessons_lib import search
from lessons_lib.levels import parse_level
from lessons_lib.search import grid_steps, record
from tests.search.oracle import random_level


def cells_of(mask):
    return {(x, y) for y, x in np.argwhere(mask).tolist()}


@pytest.mark.parametrize(
    "priority",
    [search.breadth_first, search.dijkstra, search.greedy, search.a_star, search.weighted_a_star(3)],
)
def test_every_snapshot_matches_the_steps(priority):
    rng = random.Random(3)
    for _ in range(15):
        level = random_level(rng, 0.3, largest=10)
        goal = rng.choice(sorted(cells_of(~level.solid)))
        steps = list(grid_steps(level, (0, 0), goal, priority, diagonal=True))
        recording = record(level, steps)
        waiting, closed, parents = {(0, 0): steps[0].current}, set(), {}
        for time, step in enumerate(steps):
            now = recording.at(time)
            assert now.queue.tolist() == [list(entry.node) for entry in sorted(waiting.values())]
            assert (cells_of(now.open), cells_of(now.closed)) == (set(waiting), closed - set(waiting))
            assert cells_of(recording.closed_at <= time) == closed
            assert (
                cells_of(recording.opened_at <= time) == cells_of(~np.isnan(now.g)) == closed | set(waiting)
            )
            x, y = cell = step.current.node
            assert now.queue[0].tolist() == [x, y] and recording.at(time + 1).current == cell
            assert (now.g[y, x], now.h[y, x]) == (step.current.g, step.current.h)
            assert now.f[y, x] == np.ravel(step.current.rank)[0]
            assert now.path_to(cell) == search.rebuild_path(parents, cell)
            closed.add(waiting.pop(cell).node)
            waiting |= {entry.node: entry for entry in step.opened}
            parents |= {entry.node: cell for entry in step.opened}
        assert (recording.path.cells if recording.path else ()) == steps[-1].path


def test_the_end_of_a_search_with_no_path():
    level = parse_level("P.#G")
    recording = record(level, grid_steps(level, level.start, level.goal))
    end = recording.at(99)
    assert (recording.path, recording.expansions, end.current) == (None, 2, (1, 0))
    assert len(end.queue) == 0 and end.path_to(level.goal) == ()
    arrays = [value for value in (vars(recording) | vars(end)).values() if isinstance(value, np.ndarray)]
    assert arrays and not any(array.flags.writeable for array in arrays)


def test_a_learners_search_may_yield_tuples_or_nothing_or_go_wrong():
    level, start, goal = parse_level(".."), (0, 0, (0, 0), 0, 0), (1, 1, (1, 0), 1, 0)
    assert record(level, [(start, [goal]), (goal, [], [(0, 0), (1, 0)])]).path.cost == 1
    assert not record(level, []).at(0).open.any()
    with pytest.raises(ValueError, match=r"\(-1, 0\), which is off the map"):
        record(level, [(start, [(1, 1, (-1, 0), 1, 0)])])
    with pytest.raises(search.BudgetExceeded):
        record(level, iter(lambda: (start, []), None), budget=10)
