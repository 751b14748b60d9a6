import math
from random import Random

import numpy as np
import pytest

from lessons_lib import find_path, flow_field, parse_level
from lessons_lib.figures.shared.sampling import random_level
from lessons_lib.search import grid_neighbours
from tests.optional import slow


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("levels", [8, pytest.param(150, marks=slow)])
def test_every_cell_has_find_paths_cost_and_a_legal_step_that_keeps_to_it(levels, diagonal):
    random, reached, cut_off = Random(0), 0, 0
    for number in range(levels):
        tiles = [".....##", "....##~~", "....#~^/\\$E"][number % 3]
        level = random_level(random, random.randint(2, 12), random.randint(1, 9), tiles)
        field = flow_field(level, level.goal, diagonal=diagonal)
        assert field.cost.shape == level.solid.shape
        for (row, column), cost in np.ndenumerate(field.cost):
            cell, wall = (column, row), level.solid[row, column]
            path = None if wall else find_path(level, cell, level.goal, diagonal=diagonal)
            assert cost == (pytest.approx(path.cost, rel=1e-12) if path else math.inf)
            if path is None or cell == level.goal:
                cut_off += not wall and not path
                assert field.next_cell(cell) is None
            else:
                reached, (x, y) = reached + 1, field.next_cell(cell)
                move = dict(grid_neighbours(level, diagonal=diagonal)(cell))[x, y]
                assert move + field.cost[y, x] == pytest.approx(cost, rel=1e-9)
    assert reached > 50 and cut_off


def test_mud_is_paid_for_on_the_way_in():
    level = parse_level("~..")
    assert flow_field(level, (0, 0)).cost.tolist() == [[0, 5, 6]]
    assert flow_field(level, (2, 0)).cost.tolist() == [[2, 1, 0]]


def test_the_next_cell_is_not_simply_the_lowest_neighbour():
    assert flow_field(parse_level(".~.\n..."), (2, 0), diagonal=True).next_cell((0, 0)) == (1, 1)
    assert flow_field(parse_level(".#\n.."), (1, 1), diagonal=True).next_cell((0, 0)) == (0, 1)
    assert flow_field(parse_level(".#\n#."), (1, 1), diagonal=True).next_cell((0, 0)) is None


def test_a_field_cannot_be_changed():
    with pytest.raises(ValueError, match="read-only"):
        flow_field(parse_level(".."), (0, 0)).cost[0, 1] = 7


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda level: flow_field(level, (1, 0)), r"goal \(1, 0\) is in a wall"),
        (lambda level: flow_field(level, (-1, 0)), r"goal \(-1, 0\) is off the map"),
        (lambda level: flow_field(level, (0.5, 0)), r"goal .*0\.5"),
        (lambda level: flow_field(level, None), "goal is None"),
        (lambda level: flow_field(".#.", (0, 0)), "level must be a Level"),
        (lambda level: flow_field(level, (0, 0)).next_cell((-1, 0)), r"cell \(-1, 0\) is off the map"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(ValueError, match=words):
        call(parse_level(".#."))
