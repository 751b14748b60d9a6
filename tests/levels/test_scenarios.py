import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lessons_lib.levels import Scenario, parse_scenarios

cells = st.tuples(st.integers(0, 29), st.integers(0, 19))


@given(
    st.lists(st.tuples(cells, cells), min_size=1),
    st.sampled_from("\t ,;"),
    st.sampled_from(["\n", "\r\n\r\n"]),
)
def test_rows_read_back(queries, separator, end):
    rows = tuple(Scenario(a, b, round(math.dist(a, b), 2), 3, "old/a.map", (30, 20)) for a, b in queries)
    values = [(3, "old/a.map", 30, 20, *row.start, *row.goal, row.length) for row in rows]
    text = end.join(["version 1.0", *(separator.join(map(str, row)) for row in values)])
    assert parse_scenarios(text) == parse_scenarios(text.encode("utf-16")) == rows


def test_length_zero_between_different_cells_is_no_path():
    rows = parse_scenarios("version 1\n0\tmy map\t9\t9\t1\t1\t2\t2\t0\n0\tmy map\t9\t9\t1\t1\t1\t1\t0")
    assert [(row.map_name, row.length) for row in rows] == [("my map", None), ("my map", 0)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0 a 9 9 0 0 1 0 1", "line 1: .*'version 1'"),
        ("version 2\n0 a 9 9 0 0 1 0 1", "line 1: .*version 2"),
        ("version 1\n", "line 1: .*cut off"),
        ("version 1\n0 a 9 9 0 0 1", "line 2: .*9 values"),
        ("version 1\n0 a 9 9 0 -1 1 0 1", "line 2: start y"),
        ("version 1\n0 a 9 9 0 0 9 0 9", r"line 2: the goal \(9, 0\) is off the map"),
        ("version 1\n0 a 9 9 0 0 1 0 nan", "line 2: length"),
        ("version 1\n0 a 99 9 0 0 25 0 2", "line 2: .*cut off"),
    ],
)
def test_what_is_wrong_is_said(text, message):
    with pytest.raises(ValueError, match=f"a.scen, {message}"):
        parse_scenarios(text, name="a.scen")
