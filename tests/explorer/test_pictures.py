"""What the pen draws, and the files and drafts that it becomes."""

import base64
import io
import itertools
import math
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from lessons_lib import Slider, explore, parse_level
from lessons_lib.explorer import canvas
from lessons_lib.explorer.drafts import WHITE, changes
from lessons_lib.explorer.labels import SIDES, Label, place_labels
from lessons_lib.explorer.render import to_pixels
from lessons_lib.explorer.sheet import Rect, Sheet
from lessons_lib.explorer.theme import ROLES
from tests.explorer.figures import ball, color_at, from_browser, pixel_of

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
    spots = [Rect(*mark.path.get_extents().extents) for mark in sheet.marks[1::2]]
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
    x, y = pixel_of(explorer, (73, 7))
    assert Image.open(io.BytesIO(explorer.picture("png"))).getpixel((2 * x, 2 * y)) == (255, 0, 0)
    assert b"#ff0000" in explorer.picture("svg")
    assert color_at(explorer, (73, 7)) == (255, 0, 0)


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
        pen.write_all([at], ["words"])
        pen.caption("drawn")

    explorer = explore(draw)
    assert explorer.caption == "drawn"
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
    data, metadata = ball().bundle()
    assert data["text/plain"] == metadata["image/png"]["alt"] == "radius 5 at 20, 20"
    assert base64.b64decode(data["image/png"]).startswith(b"\x89PNG")
    assert data["image/png"] == ball().bundle()[0]["image/png"]
    assert set(explore(lambda pen: None).bundle()[0]) == {"text/plain", "image/png"}


def applied(pixels, changed):
    pixels, at = pixels.copy(), 0
    for word in np.frombuffer(changed, "<u4").tolist():
        pixels[at : at + (word >> 24)] = word | 0xFF000000
        at += word >> 24 or word
    return pixels


@given(st.lists(st.tuples(*[st.sampled_from([0xFF000000, 0xFF123456, WHITE])] * 2, st.integers(1, 600))))
def test_changes_rebuild_the_picture_exactly(runs):
    table = np.array(runs, dtype="<u4").reshape(-1, 3)
    before, after = (np.repeat(table[:, side], table[:, 2]) for side in (0, 1))
    assert np.array_equal(applied(before, changes(before, after)), after)
    assert np.array_equal(applied(np.full_like(after, WHITE), changes(None, after)), after)


def test_a_move_sends_little_and_a_late_view_can_ask_for_everything():
    explorer = ball()
    whole = len(explorer.dashboard.canvas.shown["changes"])
    explorer.values["radius"] = 6
    assert len(explorer.dashboard.canvas.shown["changes"]) < whole / 3
    from_browser(explorer, afresh=True)
    assert explorer.dashboard.canvas.shown["fresh"]


def test_a_picture_that_changes_everywhere_goes_as_a_jpeg_until_it_calms_down():
    def draw(pen, seed, x):
        pen.image(np.random.default_rng(seed).integers(0, 256, (300, 700, 4), np.uint8), pen.panel.world)
        pen.dot((x, 0))

    explorer = explore(draw, {"seed": Slider("Seed", 0, 0, 9), "x": Slider("x", 0, 0, 9)})
    widget, picture = explorer.dashboard.canvas, np.full(800 * 340, WHITE, "<u4")
    for seed in 1, 2:
        explorer.values["seed"] = seed
        assert Image.open(io.BytesIO(widget.shown["file"])).format == "JPEG"
        for x in 3, 6:
            explorer.values["x"] = x
            picture = applied(picture, widget.shown["changes"])
            assert picture.tobytes() == explorer.frame.pixels.tobytes()
        assert len(widget.shown["changes"]) < 2000


def test_sharpening_has_a_limit():
    explorer = ball()
    from_browser(explorer, sharpen=50)
    assert Image.open(io.BytesIO(explorer.dashboard.canvas.shown["file"])).width == 800 * canvas.SHARPEST


@pytest.mark.parametrize("world", [(0, 0, 10, 200), (0, 0, 900, 10)])
def test_a_view_shows_all_that_it_is_asked_to_and_keeps_circles_round(world):
    panel = explore(lambda pen: pen.view(world)).frame.panel
    assert panel.world.shared_area(type(panel.world)(*world)) == pytest.approx(world[2] * world[3])
    assert panel.scale[0] == pytest.approx(panel.scale[1])
