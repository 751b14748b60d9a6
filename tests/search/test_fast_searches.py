import gc
import random
import weakref

import numpy as np
import pytest
from pytest import approx

from lessons_lib.levels import make_caves, make_maze, make_rooms, parse_level
from lessons_lib.search import find_path, grid_steps, jump_steps, record, solve
from lessons_lib.search.jump_tables import jump_tables
from tests.levels.public_maps import agrees, load_benchmark, map_names, needs_maps
from tests.search.oracle import graph_of, random_level, walked_cost


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("make", [make_caves, make_maze, make_rooms])
def test_they_agree_with_the_readable_loop(make, diagonal):
    rng, level = random.Random(4), make(50, 40, seed=4)
    graph = graph_of(level, diagonal)
    for _ in range(40):
        start, goal = rng.sample(list(graph), 2)
        path = find_path(level, start, goal, diagonal=diagonal)
        best = solve(grid_steps(level, start, goal, diagonal=diagonal)).cost
        assert [path.cost, walked_cost(graph, path.cells)] == approx([best, best])


def test_jump_steps_can_be_recorded():
    rng = random.Random(5)
    for _ in range(100):
        level = random_level(rng, 0)
        goal = rng.choice(np.argwhere(~level.solid).tolist())[::-1]
        recording = record(level, jump_steps(level, (0, 0), goal))
        assert recording.path == find_path(level, (0, 0), goal, diagonal=True)
        for time, cell in enumerate(recording.expanded.tolist()):
            assert recording.at(time).queue[0].tolist() == cell


def test_open_ground_takes_one_diagonal_jump_and_one_straight():
    steps = jump_steps(parse_level(("." * 30 + "\n") * 10), (0, 0), (29, 9))
    assert [step.current.node for step in steps] == [(0, 0), (9, 9), (29, 9)]


def test_jump_steps_refuses_at_once():
    with pytest.raises(ValueError, match="mud"):
        jump_steps(parse_level(".~."), (0, 0), (2, 0))
    with pytest.raises(ValueError, match="goal .* wall"):
        jump_steps(parse_level("..#"), (0, 0), (2, 0))


def test_tables_live_as_long_as_their_level():
    level = make_rooms(31, 17, seed=99)
    find_path(level, level.start, level.goal, diagonal=True)
    table = weakref.ref(jump_tables(level)[1, 0])
    assert table() is jump_tables(level)[1, 0]
    del level
    gc.collect()
    assert table() is None


def test_a_painted_level_has_its_own_tables():
    level = parse_level("P.G")
    assert find_path(level, level.start, level.goal, diagonal=True).cost == 2
    assert find_path(level.painted({(1, 0): "#"}), level.start, level.goal, diagonal=True) is None


@needs_maps
def test_a_sample_of_the_published_scenarios():
    for name in map_names():
        level, rows = load_benchmark(name)
        unreachable = [row for row in rows if row.length is None]
        for row in random.Random(6).sample(rows, min(40, len(rows))) + unreachable[:3]:
            assert agrees(find_path(level, row.start, row.goal, diagonal=True), row), row
