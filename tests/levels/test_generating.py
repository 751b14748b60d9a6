import networkx as nx
import pytest

from lessons_lib.files import course_folder
from lessons_lib.levels import load_level, make_caves, make_maze, make_rooms, parse_level
from tests.search.oracle import graph_of

MAKERS = {"maze": make_maze, "rooms": make_rooms, "caves": make_caves}


@pytest.mark.parametrize("name", MAKERS)
def test_a_seed_gives_the_shipped_map(name):
    shipped = load_level(course_folder("data") / "maps" / f"{name}.txt")
    assert MAKERS[name](65, 33) == shipped != MAKERS[name](65, 33, seed=1)


@pytest.mark.parametrize("name", MAKERS)
def test_every_size_is_connected_and_has_both_ends(name):
    for width in range(5, 28):
        for height in 5, 6, 9, 10, 11, 18:
            level = MAKERS[name](width, height, seed=width)
            graph = graph_of(level, False).to_undirected()
            assert (level.width, level.height) == (width, height)
            assert level.start in graph and level.goal in graph
            assert nx.is_tree(graph) if name == "maze" else nx.is_connected(graph)
            assert parse_level(level.text) == level


@pytest.mark.parametrize("make", MAKERS.values())
@pytest.mark.parametrize(
    ("size", "message"), [((4, 9), "width"), ((9, 9.5), "height"), ((10**6, 9), "limit")]
)
def test_a_bad_size_is_named(make, size, message):
    with pytest.raises(ValueError, match=message):
        make(*size)
