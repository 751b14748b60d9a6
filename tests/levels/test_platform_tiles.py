"""One-way platforms and slopes in a level and in its text."""

import ast
import warnings

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from lessons_lib.levels import Level, parse_level

HILL = Level(("..^^..", "P./\\.G", "######"))


def test_the_tiles_are_read_and_written():
    assert parse_level(HILL.text) == HILL == eval(repr(HILL))
    assert [HILL.cells(tile) for tile in "^/\\"] == [((2, 0), (3, 0)), ((2, 1),), ((3, 1),)]
    assert HILL.solid.sum() == 6


@pytest.mark.parametrize("top", ["////..", "//////", "^^^^^^", "//  \\\\"])
def test_a_top_row_of_slopes_or_platforms_is_a_row(top):
    assert parse_level(f"{top}\nP....G\n######").rows == (top.replace(" ", "."), "P....G", "######")


@pytest.mark.parametrize(
    ("top", "message"),
    [
        ("//////////", "line 1: this row is 10 wide.*remove it if it is only a banner"),
        ("//////////\n// Cave //\n//////////", "line 2, column 4: 'C'.*above the first row, which is line 1"),
        ("^^^^^^\n", "line 2: a blank line.*began on line 1"),
        ("//x...", "line 1, column 3: 'x'"),
        ("//x", "line 1, column 3: 'x'"),
    ],
)
def test_a_line_that_could_be_a_row_is_never_dropped(top, message):
    with pytest.raises(ValueError, match=message):
        parse_level(f"{top}\nP....G\n######")


@pytest.mark.parametrize("title", ["// Cave //", "// 1", "Up/down ^_^", "Cave\n-----------------"])
def test_a_title_may_have_these_tiles_in_it(title):
    assert parse_level(f"{title}\n{HILL.text}") == HILL


@given(st.lists(st.text("//\\^.#E", min_size=4, max_size=4), min_size=1, max_size=3))
@example(["////", "...."])
def test_any_level_loads_back_the_same(rows):
    assert Level(rows).text.split() == rows
    assert parse_level(Level(rows).text) == parse_level("\n".join(map(",".join, rows))) == Level(rows)


@pytest.mark.parametrize("indent", ["", "    "])
@pytest.mark.parametrize(
    "rows",
    [r"...... P./\\G ######", r"...... P.G./\ ######", r".../\. P./##\ G/###\ ######", "P....G ####/\\"],
)
def test_uneven_rows_with_slopes_advise_a_raw_string(rows, indent):
    source = '"""\n' + "".join(f"{indent}{row}\n" for row in rows.split()) + '"""'
    assert parse_level(ast.literal_eval("r" + source)).rows == tuple(rows.split())
    with warnings.catch_warnings(action="ignore"):  # Python's own, about an unknown escape
        text = ast.literal_eval(source)
    with pytest.raises(ValueError, match="this row is .* wide.*an r before its quotes"):
        parse_level(text)


def test_uneven_rows_without_slopes_do_not():
    with pytest.raises(ValueError, match="line 2: this row is 6 wide, but line 1 is 5 wide$"):
        parse_level("P...G\n######")
