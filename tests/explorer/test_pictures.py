"""What the pen draws, and the files that it becomes."""

import base64
import itertools
import json
import math
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from lessons_lib import Level, explore, parse_level
from lessons_lib.explorer.labels import SIDES, Label, place_labels
from lessons_lib.explorer.notebook import bundle
from lessons_lib.explorer.notebook.dashboard import dashboard_of
from lessons_lib.explorer.render import to_pixels
from lessons_lib.explorer.sheet import Rect, Sheet
from lessons_lib.explorer.theme import ROLES
from tests.explorer.figures import ball, color_at, from_browser, pixel_of, saved_color_at
from tests.explorer.legibility import words_on

PAPER = (255, 255, 255)


def test_a_ball_is_round_where_it_is_put_and_y_is_down():
    explorer = ball()
    explorer.values = {"center": (33, 13), "radius": 8}
    for dx, dy in (1, 0), (-1, 0), (0, 1), (0, -1):
        assert color_at(explorer, (33 + 7.4 * dx, 13 + 7.4 * dy)) != PAPER
        assert color_at(explorer, (33 + 8.7 * dx, 13 + 8.7 * dy)) == PAPER
    assert pixel_of(explorer, (0, 1))[1] > pixel_of(explorer, (0, 0))[1]


def test_a_key_is_drawn_in_the_legend():
    def strip(**look):
        return to_pixels(explore(lambda pen: pen.ball((0, 0), 5, **look)).frame.sheet)[-22:]

    assert strip().min() == 255 > strip(key="ball", dash=[2, 2], color=[0, 0, 1]).min()


@pytest.mark.parametrize(
    ("one", "other"), [("right", "wrong"), ("x", "y"), ("mover", "ghost"), ("open", "closed")]
)
def test_roles_that_are_compared_differ_in_more_than_colour(one, other):
    cues = [(ROLES[role].dash, ROLES[role].hatch, ROLES[role].width > 0) for role in (one, other)]
    assert cues[0] != cues[1]


@given(st.floats(100, 500), st.floats(50, 250), st.sampled_from(list(SIDES)))
def test_labels_on_one_point_stay_in_their_panel_and_apart(x, y, side):
    panel, sheet = Rect(100, 50, 500, 250), Sheet(300)
    labels = [
        Label(x, y, text, side, 8, 13.5, "black", False, panel) for text in ("start", "t = 0.25", "contact")
    ]
    place_labels(sheet, labels, [])
    spots = [spot for _, _, spot in words_on(sheet)]
    assert [spot.shared_area(panel) for spot in spots] == pytest.approx([s.width * s.height for s in spots])
    assert [a.shared_area(b) for a, b in itertools.combinations(spots, 2)] == [0, 0, 0]


@pytest.mark.parametrize("size", [8, 200])
def test_small_and_large_grids_are_the_right_way_up(size):
    half = size // 2
    level = parse_level("\n".join(["#" * half + "." * half] * half + ["." * size] * half))
    explorer = explore(lambda pen: (pen.view_level(level), pen.level(level)))
    near, far = size / 4 + 0.5, size * 3 / 4 + 0.5
    walls = [color_at(explorer, at) != PAPER for at in itertools.product((near, far), repeat=2)]
    assert walls == [True, False, False, False]


def test_the_axes_line_up_with_the_pen_also_after_saving():
    def draw(pen):
        pen.view((0, 0, 100, 40))
        pen.axes.plot([73], [7], "s", color="#ff0000")

    explorer = explore(draw)
    assert saved_color_at(explorer, (73, 7)) == (255, 0, 0)
    assert b"#ff0000" in explorer.picture("svg")
    assert saved_color_at(explorer, (73, 7)) == (255, 0, 0)
    for width in 800, 390:
        explorer.act([{"do": "resize", "width": width}])
        (live,), (x, y) = explorer.frame.overlay, pixel_of(explorer, (73, 7))
        assert live.pixels[int(2 * y), int(2 * x)].tolist() == [255, 0, 0, 255]


@pytest.mark.parametrize("odd", [0, math.nan, math.inf, -1e300, 1e12])
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_every_verb_survives_an_odd_number(odd):
    def draw(pen):
        at, box = (odd, odd), (0, 0, odd, odd)
        pen.box(box, "x")
        pen.rounded(box, odd)
        pen.ball(at, odd, "ghost")
        pen.capsule((0, 0), at, 3)
        pen.polygon([(0, 0), (1, 5), at])
        pen.path([(0, 0), at], "guide")
        pen.arrow((0, 0), at)
        pen.normal((0, 0), at)
        pen.band("x", 0, odd)
        pen.interval("y", 0, odd, 3)
        pen.rule("x", odd)
        pen.dot(at)
        pen.cells([at], "open")
        pen.label(at, "label")
        pen.write(at, "word")
        pen.write((0, 0), "word", size=min(odd, 99))
        pen.label((0, 0), "label", gap=odd)
        pen.write_all([at], ["words"])
        pen.caption("drawn")

    explorer = explore(draw)
    assert explorer.caption == "drawn"
    picture = explorer.packed()["picture"]
    json.dumps(json.loads(picture["marks"]), allow_nan=False)  # a browser cannot read NaN
    assert np.isfinite(np.frombuffer(picture["numbers"], "<f4")).all()
    assert explorer.picture("png").startswith(b"\x89PNG")


def test_a_figure_is_saved_as_png_or_svg_and_replaces_no_file_unasked(tmp_path):
    explorer = ball()
    explorer.save(tmp_path / "a.png")
    explorer.save(tmp_path / "a.svg")
    assert Image.open(tmp_path / "a.png").width == 1600
    assert ElementTree.parse(tmp_path / "a.svg").getroot().tag.endswith("svg")
    first = (tmp_path / "a.svg").read_bytes()
    explorer.values["radius"] = 9
    with pytest.raises(FileExistsError):
        explorer.save(tmp_path / "a.svg")
    explorer.save(tmp_path / "a.svg", overwrite=True)
    assert (tmp_path / "a.svg").read_bytes() != first
    with pytest.raises(ValueError, match="gif"):
        explorer.save(tmp_path / "a.gif")


def test_the_bundle_has_a_still_picture_that_never_varies():
    data, metadata = bundle(ball())
    assert data["text/plain"] == metadata["image/png"]["alt"] == "radius 5 at 20, 20"
    assert base64.b64decode(data["image/png"]).startswith(b"\x89PNG")
    assert data["image/png"] == bundle(ball())[0]["image/png"]


@pytest.mark.parametrize("kind", ["png", "svg"])
def test_a_file_saved_on_a_narrow_screen_is_the_one_saved_on_a_wide_one(kind):
    explorer = ball()
    ((reply, files),) = from_browser(explorer, {"do": "resize", "width": 300}, {"do": "save", "kind": kind})
    assert (reply["file"], files) == (f"figure.{kind}", [ball().picture(kind)])
    assert explorer.packed()["size"][0] == 300


def test_a_move_does_not_send_the_ticks_and_the_legend_again():
    explorer, changed = ball(), []
    dashboard_of(explorer).channel.observe(lambda change: changed.append(change.name), ["shown", "backdrop"])
    explorer.values["radius"] = 6
    assert changed == ["shown"]


@pytest.mark.parametrize("verb", ["view", "chart"])
@pytest.mark.parametrize(
    "ticks", [np.arange, range, lambda n: iter(range(n)), lambda n: {np.int64(i): i for i in range(n)}]
)
@pytest.mark.parametrize("count", [0, 1, 5])
def test_ticks_can_be_any_run_of_numbers(verb, ticks, count):
    world = [(0, 0, 9, 9)] if verb == "view" else [(0, 9), (0, 9)]
    explorer = explore(
        lambda pen: getattr(pen, verb)(*world, x="", y="", x_ticks=ticks(count), y_ticks=ticks(count))
    )
    assert explorer.frame.error == ""
    assert sorted(word for _, word, _ in words_on(explorer.frame.sheet)) == sorted("01234"[:count] * 2)


@pytest.mark.parametrize(
    ("color", "code"),
    [
        ("red", "#ff0000"),
        ("RebeccaPurple", "#663399"),
        ("#F80", "#ff8800"),
        ("#0072B2", "#0072b2"),
        ("#ff880080", "#ff8800"),
        ((1, 0.2, 0), "#ff3300"),
        ([1, 0.2, 0, 0.5], "#ff3300"),
        (np.float32([1, 0.2, 0]), "#ff3300"),
        (np.str_("red"), "#ff0000"),
        (("red", 0.5), "#ff0000"),
        ("tab:blue", "#1f77b4"),
        ("C0", "#1f77b4"),
        ("k", "#000000"),
        ("0.2", "#333333"),
        ("xkcd:sky blue", "#75bbfd"),
    ],
    ids=str,
)
def test_a_colour_can_be_given_in_any_of_matplotlibs_ways(color, code):
    explorer = explore(lambda pen: pen.ball((3, 3), 9, color=color, fill=1))
    assert json.loads(explorer.packed()["picture"]["marks"])[0]["color"][0] == code
    assert color_at(explorer, (3, 3)) == tuple(bytes.fromhex(code[1:]))


def test_an_image_needs_no_alpha_and_a_fill_of_none_is_no_fill():
    def draw(pen):
        pen.image(np.full((2, 2, 3), (1, 2, 3), np.uint8), (0, 0, 9, 9))
        pen.ball((3, 3), 9, fill=None)

    assert color_at(explore(draw), (3, 3)) == (1, 2, 3)


@pytest.mark.parametrize("number", [np.float32, np.int64])
def test_numpys_numbers_can_be_sent_to_a_browser_wherever_they_are_given(number):
    def draw(pen):
        zero, one, five = map(number, (0, 1, 5))
        pen.view((zero, zero, five, five), at=(zero, zero, one, one))
        pen.ball((one, one), one, width=one, fill=one, opacity=one, dash=np.array([five, one]), key="ball")
        pen.dot((one, one), size=five)
        pen.label((one, one), five, size=five * 3, gap=five, bold=np.True_)
        pen.write((one, one), five, align=one, size=five * 3)
        pen.image(np.zeros((2, 2, 4), np.uint8), (zero, zero, one, one))

    packed = explore(draw).packed()
    assert packed["error"] == ""
    json.dumps(packed | {"picture": None, "backdrop": None})


@pytest.mark.parametrize("world", [(0, 0, 10, 200), (0, 0, 900, 10)])
def test_a_view_shows_all_that_it_is_asked_to_and_keeps_circles_round(world):
    panel = explore(lambda pen: pen.view(world)).frame.panel
    assert panel.world.shared_area(type(panel.world)(*world)) == pytest.approx(world[2] * world[3])
    assert panel.scale[0] == pytest.approx(panel.scale[1])


@pytest.mark.parametrize(("of_maps", "panels"), [(True, None), (False, [0, 4])])
def test_four_panels_keep_within_a_small_screen(of_maps, panels):
    def draw(pen):
        for left, top in (0, 0), (0.5, 0), (0, 0.5), (0.5, 0.5):
            at = left, top, left + 0.5, top + 0.5
            pen.view_level(Level(["." * 15] * 9), at=at) if of_maps else pen.view((0, 0, 15, 9), at=at)

    figure = explore(draw, height=400)
    figure.act([{"do": "resize", "width": 378, "height": 276}])
    assert figure.frame.sheet.height <= 276 and figure.packed()["panels"] == panels
