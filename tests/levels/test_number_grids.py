import pytest

from lessons_lib.levels import parse_level


@pytest.mark.parametrize(
    "text",
    [
        "0,0,1\n1,1,0\n",
        "001\n110",
        "Pit\n===\n001\n110",
        "###\n\n001\n110",
        "  0 0 1\n  1 1 0",
        "Level 1\n\n0\t0\t1\n1\t1\t0",
        'My map;;;\n;;;\n"0";"0";"1";\n1;1;0;\n;;;',
        "0,0,1,\n1,1,0",
        ",,1\n1,1,",
        "[[0, 0, 1], [1, 1, 0]]",
        "grid = [\n  [0, 0, 1],\n  [1, 1, 0],\n]",
        "[[0 0 1]\n [1 1 0]]",
        "0.000e+00 0.000e+00 1.000e+00\n1.0 1.0 0.0",
        "-1,-1,0\n17,-2147483645,-1\n",
    ],
)
def test_forms(text):
    assert parse_level(text).rows == ("..#", "##.")


def test_one_column_of_an_export_is_not_split_into_digits():
    assert parse_level("-1\n12\n0").rows == (".", "#", "#")


def test_solid_lists_the_numbers_that_are_walls():
    assert parse_level("0,1,2", solid=[1, 2]).rows == (".##",)
    assert parse_level("0,1,1", solid=0).rows == ("#..",)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0,1\n2,0", r"with 2 in the grid and no -1.*solid=\[1, 2\]"),
        ("0,x,0\n1,1,1", "line 1, column 2: 'x' is not a whole number"),
        ("0P0\n111", "line 1, column 2: 'P'.*use . # P G"),
        ("P..G\n0000\n1111", "line 1: this line is as wide as a row.*blank line under it"),
        ("P,,G\n1,1,1\n1,1,1", "line 1: this line is as wide as a row"),
        ("0,1,1\n1,1,1\n...", "line 3, column 1: '...' is not a whole number"),
        ("0,,0\n1,1,1", "line 1, column 2: ''"),
        ("0,0.5\n1,1", "line 1, column 2: '0.5'"),
        ("0,0,0\n1,1,1\n1,1", "line 3: .*cut off"),
        ("0,0,0\n1,1,1\n1", "line 3: .*cut off"),
        ("00\n\n11\n11", "line 2: a blank line"),
        ("0 " * 4097, "limit"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_wrong_is_said(text, message):
    with pytest.raises(ValueError, match=message):
        parse_level(text)


@pytest.mark.parametrize(
    "title", ["2024\n\n", "1. Run\n2. Jump\n", "1 2 3\n\n", '{"level": 1}\n', "<map of the cave>\n"]
)
def test_a_title_may_look_like_another_format(title):
    assert parse_level(title + "P.G").rows == ("P.G",)
    assert parse_level(title + "--oXX").rows == ("..$##",)
