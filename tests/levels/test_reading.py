import copy
import pickle
import re
import tracemalloc

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from lessons_lib.files import course_folder
from lessons_lib.levels import Level, load_level, parse_level, save_level
from lessons_lib.levels.lines import MAX_BYTES, MAX_SIDE, decoded, text_lines
from lessons_lib.levels.reading import is_tiled
from lessons_lib.levels.text_grid import read_grid
from tests.levels.public_maps import FOLDER, needs_maps

HEADER = "type octile\nheight 2\nwidth 4\nmap\n"
TITLES = ["", "Level 1\n", "# My first go\n", "Café, by Ann; v2\n\n", "// sky\n", "Pit\n" + "-" * 20 + "\n"]


@st.composite
def levels(draw, least=1):
    width, height = draw(st.integers(least, 9)), draw(st.integers(least, 6))
    rows = draw(st.lists(st.text("..#~$E", min_size=width, max_size=width), min_size=height, max_size=height))
    cells = st.tuples(st.integers(0, width - 1), st.integers(0, height - 1))
    return Level(tuple(rows)).painted(draw(st.dictionaries(cells, st.sampled_from("PG"), max_size=2)))


@st.composite
def saved(draw, text):
    """`text` with the margins, line ends and encoding that some editor might give it."""
    text = "\n" * draw(st.integers(0, 2)) + text + "\n" * draw(st.integers(0, 3))
    text = text.replace("\n", draw(st.sampled_from(["\n", "\r\n", "\r"])))
    encoding = draw(
        st.sampled_from(["", "utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "cp1252"])
    )
    return memoryview(text.encode(encoding)) if encoding else text


@given(levels(least=2), st.sampled_from(TITLES), st.sampled_from(["", "    ", "\t"]), st.data())
def test_plain_text_as_people_save_it(level, title, indent, data):
    assume(set(level.text) != set("E\n"))  # enemies alone, under a line of dashes, could be VGLC
    rows = [indent + row + data.draw(st.sampled_from(["", "  ", "\t"])) for row in level.rows]
    text = "\n".join(rows)
    if data.draw(st.booleans()):
        text = text.replace("P", "p").replace("G", "g")
    assert parse_level(data.draw(saved(title + text))) == level


@given(
    levels(least=2),
    st.sampled_from(",;\t"),
    st.sampled_from(["", "."]),
    st.sampled_from(["", '"']),
    st.data(),
)
def test_a_spreadsheet(level, separator, empty, quote, data):
    title = data.draw(st.sampled_from(["", "Level 1" + separator * (level.width - 1) + "\n", "My map\n"]))
    rows = [separator.join(quote + tile.replace(".", empty) + quote for tile in row) for row in level.rows]
    assert parse_level(data.draw(saved(title + "\n".join(rows)))) == level


@given(levels(least=2), st.sampled_from("x0@*é…"), st.sampled_from(["", ","]), st.booleans(), st.data())
def test_a_slip_is_reported_where_it_is(level, slip, separator, inserted, data):
    x, y = data.draw(st.integers(0, level.width - 1)), data.draw(st.integers(0, level.height - 1))
    rows = [list(row) for row in level.rows]
    rows[y][x : x + (not inserted)] = slip
    with pytest.raises(ValueError, match=re.escape(f"mine.txt, line {y + 1}, column {x + 1}: {slip!r}")):
        parse_level("\n".join(map(separator.join, rows)), name="mine.txt")


@given(st.text('.#P-X@ ,;"\t\nab') | st.text("012-[], \n/") | st.binary())
def test_anything_gives_a_level_or_a_line_number(text):
    try:
        level = parse_level(text)
    except ValueError as error:
        is_a_map = is_tiled(decoded(text, ""))  # its errors name layers instead
        assert re.match("level: " if is_a_map else r"level, line \d+", str(error))
    else:
        assert parse_level(level.text) == level


@given(levels())
def test_text_loads_back_the_same(level):
    assert parse_level(level.text) == level


@given(levels(least=2), st.data())
def test_the_other_formats_as_people_save_them(level, data):
    text = re.sub("[~PG]", ".", level.text)
    assert parse_level(data.draw(saved(text.translate(str.maketrans(".#$", "-Xo"))))).text == text
    text = re.sub("[$E]", ".", text)
    header = f"type octile\nheight {level.height}\nwidth {level.width}\nmap\n"
    assert parse_level(data.draw(saved(header + text.replace("#", "@")))).text == text


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("#  P#\n# G #", ("#..P#", "#.G.#")),
        ("P.G\n    ###\n    ###", ("P.G", "###", "###")),
        ("Parking\nP.....G", ("P.....G",)),
        ("1-1,,\nP,,G", ("P.G",)),
        ("\ufeffP.G", ("P.G",)),
        ('My map\n""\nP;;G', ("P.G",)),
        ("Level 1,,\n,,\n,,", ("...", "...")),
        ("```text\nP.G\n```", ("P.G",)),
        ("Level 1,,,\n,,,\nP,.,G,\n#,#,#,\n,,,", ("P.G", "###")),
        (",,,\nP,.,,\n#,#,#,", ("....", "P...", "###.")),
        ("P.\r\r\n..\r\r\n.G\r\r\n", ("P.", "..", ".G")),
        ("Level 1\nP.....G", ("P.....G",)),
        ("#### Level 1 ####\nP.G", ("P.G",)),
        ("sep=;\n;;\nP; ;G\n;;", ("...", "P.G", "...")),
        ("\t\t\n\tP\t\n\t\t\n\n", ("...", ".P.", "...")),
        ("Mario 1-1\n-oE-S?Q\nX<>[]Bb", (".$E.###", "#######")),
        (HEADER + ".GS.\n@OTW", ("....", "####")),
        (HEADER + ".gs.\n@otw", ("....", "####")),
        ("My map\nType octile\nwidth  2\nheight 1\n\nmap\n.@", (".#",)),
    ],
)
def test_forms(text, rows):
    assert parse_level(text).rows == rows


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "line 1: .*empty"),
        ("first.txt", "line 1, column 1: 'f' is not a tile"),
        ("..\n...\n...", "line 1: this row is 2 wide, but line 2 is 3"),
        ("...\n...\n..", "line 3: .*cut off"),
        ("...\n ..\n...", "line 2: .*Spaces at the ends"),
        ("\n  P.\n  .p", "line 3, column 4: a second start.*line 2"),
        ("xEE\nEE", "line 1, column 1: 'x'"),
        ("G.G", "column 3: a second goal"),
        ("..\n\n..\n..", "line 2: a blank line"),
        ("..\n..\nThe end", "line 3, column 1: 'T'"),
        ("P.G\n-----", "line 2, column 1: '-'"),
        ("xxxx\nP..G", "line 1, column 1: 'x'.*title"),
        ("P.x.\n\n....\n\n....\n\n####", "line 1, column 3: 'x'"),
        (".... the sky\nP..G", "line 1, column 6: 't'"),
        ("..ab......\nP........G", "line 1, column 3: 'a'"),
        ("……\nP....G", "line 1, column 1"),
        ("# P o  #\n#     G#\n########", "line 1, column 5: 'o'"),
        (".oxo.\nP...G", "line 1, column 2: 'o'"),
        ("$$,,\nP,,G", r"line 1, column 1: '\$\$'"),
        ("10,10,10\nP,,G", "line 1, column 1: '10'"),
        ("###  \n  ###", "line 2: this row is out of line"),
        ("###\n ###\n  ###", "line 2: this row is out of line"),
        ("P . G\n# # #", "line 1, column 2: every other column"),
        (",wall,\nP,,G", "line 1, column 2: 'wall'"),
        ("P,,G\n#,#", "line 2: this row is 2 wide"),
        ("--z-\nXXXX", "line 1, column 3: 'z'"),
        (b"PK\x03\x04\x14\x00", "line 1: this is not a text file"),
        ("P.\n.G".encode("utf-16")[:-1], "line 2"),
        (HEADER + "....", "line 2: .*height 2.*cut off"),
        (HEADER + "....\n" * 3, "line 2: .*height 2, but there are 3"),
        (HEADER + "...\n...", "line 3: .*width 4"),
        (HEADER + "oops\n....\n....", "line 5, column 3: 'p'"),
        (HEADER, "line 4: .*cut off"),
        (HEADER[:18], "line 2: .*cut off"),
        (HEADER.replace("octile", "hex"), "line 1: .*'hex'"),
        (HEADER.replace("2", "two"), "line 2: .*two"),
        (HEADER.replace("2", "100000"), "line 2: .*limit"),
        ("." * (MAX_SIDE + 1), "line 1: .*limit"),
        (".\n" * (MAX_SIDE + 1), f"line {MAX_SIDE + 1}: .*limit"),
        (None, "must be text"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_what_is_wrong_is_said(text, message):
    with pytest.raises(ValueError, match=message):
        parse_level(text)


@pytest.mark.parametrize(
    "text", ["12.\n#.9", "Board 1\n12.\n#.9\n", "Board 12,,\n1,2,\n#,,9", "# Two\n\n12.\n# 9"]
)
def test_a_grid_of_other_tiles(text):
    assert read_grid(text_lines(text, "board"), ".123456789#").rows == ("12.", "#.9")


@pytest.mark.parametrize("rows", ["P.G", (), ("",), ("..", "."), ("x",), [[1, 0]], None])
def test_a_level_made_by_hand_is_checked(rows):
    with pytest.raises(ValueError, match="parse_level"):
        Level(rows)


def test_a_level_may_be_made_from_a_list_but_not_painted_with_one():
    level = Level(["P.G"])
    assert {level} == {parse_level("P.G")}
    with pytest.raises(ValueError, match="must be a dict"):
        level.painted([(0, 0)])


def test_the_arrays_of_a_copy_are_read_only_too():
    level = parse_level("P~#")
    for again in copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it)):
        assert (level.solid.any(), level.cost.max()) == (True, 5)  # so that they are cached
        assert (each := again(level)) == level
        assert not (each.solid.flags.writeable or each.cost.flags.writeable)


def test_the_largest_sides_load():
    assert parse_level(",".join("." * MAX_SIDE)).width == parse_level(".\n" * MAX_SIDE).height == MAX_SIDE


def test_too_large_a_file_is_refused_before_it_is_read(tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.write(b"." * 50_000)
        file.truncate(MAX_BYTES + 1)
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match="huge.txt.*limit"):
            load_level(tmp_path / "huge.txt")
        assert tracemalloc.get_traced_memory()[1] < 1_000_000
    finally:
        tracemalloc.stop()


def test_saving_never_overwrites_unasked(tmp_path):
    first, second, path = parse_level("P~$\nE#G"), parse_level("#"), tmp_path / "mine.txt"
    save_level(first, path)
    with pytest.raises(FileExistsError, match="mine.txt"):
        save_level(second, path)
    assert load_level(path) == first
    save_level(second, path, overwrite=True)
    assert load_level(path) == second


def test_the_first_level():
    level = load_level(course_folder("data") / "levels" / "first.txt")
    assert (level.width, level.height, level.start, level.goal, len(level.coins)) == (
        35,
        12,
        (1, 8),
        (32, 9),
        6,
    )


@needs_maps
def test_published_mario_levels():
    paths = sorted(FOLDER.glob("vglc/*.txt"))
    assert paths
    for path in paths:
        level, text = load_level(path), path.read_text()
        assert (level.height, level.start, level.goal) == (len(text.split()), None, None)
        assert (len(level.coins), len(level.enemies)) == (text.count("o"), text.count("E"))
        assert level.solid.sum() == len(re.sub(r"[-oE\s]", "", text))
