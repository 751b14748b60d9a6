"""Drags, arrow keys and brush strokes, sent as the browser sends them."""

import numpy as np
import pytest

from lessons_lib import Box, Point, explore
from lessons_lib.explorer.notebook.dashboard import dashboard_of
from tests.explorer.figures import ROOM, ball, from_browser, pixel_of, room


def drag(explorer, name, point):
    from_browser(explorer, {"do": "drag", "name": name, "to": pixel_of(explorer, point)})
    return explorer.values[name]


def nudge(explorer, name, by):
    from_browser(explorer, {"do": "nudge", "name": name, "by": by})
    return explorer.values[name]


def stroke(explorer, *cells):
    spots = [pixel_of(explorer, np.add(cell, 0.5)) for cell in cells]
    from_browser(explorer, *[{"do": "paint", "to": at, "begins": not n} for n, at in enumerate(spots)])
    return explorer.values["level"]


def test_a_handle_snaps_to_round_numbers():
    explorer = ball()
    assert drag(explorer, "center", (30.9, 11.2)) == (30, 12)
    assert nudge(explorer, "center", [0, -1]) == (30, 10)


def test_a_fine_snap_reaches_an_exact_tie_and_up_is_up_in_a_chart():
    explorer = explore(lambda pen, at: pen.chart((0, 1), (0, 1)), {"at": Point("At", (0.2, 0.2), snap=0.1)})
    assert nudge(explorer, "at", [1, -1]) == (0.3, 0.3)


def test_a_handle_stays_in_its_panel_and_its_box():
    explorer = ball()
    x, y = drag(explorer, "center", (-999, 999))
    world = explorer.frame.panel.world
    assert world.left <= x < world.left + 2 and world.bottom - 2 < y <= world.bottom
    boxed = explore(lambda pen, at: pen.dot(at), {"at": Point("At", (0, 0), within=Box(0, 0, 5, 5))})
    assert drag(boxed, "at", (40, -9)) == (5, 0)


def test_a_handle_out_of_view_waits_at_the_edge():
    explorer = ball()
    explorer.values["center"] = (1e6, 20)
    assert explorer.frame.handles[0].x == explorer.frame.panel.place.right


def test_a_pin_keeps_on_the_map_and_out_of_walls():
    explorer = room()
    assert drag(explorer, "start", (1.9, 1.1)) == (1, 1)
    assert nudge(explorer, "start", [1, 0]) == (1, 1)
    assert drag(explorer, "start", (50, 50)) == (5, 3)


def test_a_quick_stroke_leaves_no_gaps_spares_the_pin_and_may_leave_the_map():
    assert stroke(room(), (3, 0), (-4, 0)).solid[0].tolist() == [False, True, True, True, False, False]


def test_a_stroke_that_begins_on_the_brushs_tile_rubs_out():
    assert not stroke(room(), (2, 1), (4, 1)).solid.any()


def test_the_brush_can_be_changed_and_reset_clears_the_paint():
    explorer = room()
    dashboard_of(explorer).root.children[-1].children[0].label = "Mud"
    assert stroke(explorer, (4, 2)).tile((4, 2)) == "~"
    explorer.reset()
    assert explorer.values["level"] == ROOM


def test_a_batch_of_moves_draws_one_frame():
    explorer = ball()
    before = dashboard_of(explorer).channel.shown["number"]
    from_browser(explorer, *[{"do": "nudge", "name": "center", "by": [1, 0]}] * 10)
    assert explorer.values["center"] == (40, 20)
    assert dashboard_of(explorer).channel.shown["number"] == before + 1


@pytest.mark.parametrize("within", [(0, 0, 10, 10), [0, 0, 10, 10], np.array([0, 0, 10, 10])])
def test_a_handle_can_be_kept_within_any_four_numbers(within):
    explorer = explore(lambda pen, at: pen.dot(at), {"at": Point("At", (0, 0), within=within)})
    assert [drag(explorer, "at", to) for to in ((4, 7), (40, -9))] == [(4, 7), (10, 0)]
    limits = pixel_of(explorer, (0, 0)) + pixel_of(explorer, (10, 10))
    assert explorer.packed()["handles"][0]["limits"] == limits


@pytest.mark.parametrize("width", [300, 390, 620])
def test_a_drag_and_a_stroke_land_under_the_pointer_on_a_narrow_screen(width):
    explorer, painted = ball(), room()
    for figure in explorer, painted:
        from_browser(figure, {"do": "resize", "width": width})
    left, top, right, bottom = dashboard_of(explorer).channel.shown["area"]
    assert right < width == dashboard_of(explorer).channel.shown["size"][0]
    middle = [(left + right) / 2, (top + bottom) / 2]
    from_browser(explorer, {"do": "drag", "name": "center", "to": middle})
    (ring,) = dashboard_of(explorer).channel.shown["handles"]
    assert (explorer.values["center"], [ring["x"], ring["y"]]) == ((50, 20), pytest.approx(middle))
    assert stroke(painted, (5, 3)) == ROOM.painted({(5, 3): "#"})


def test_a_drag_that_travels_with_a_resize_is_read_on_the_picture_that_the_reader_saw():
    explorer = ball()
    to = pixel_of(explorer, (80, 30))
    from_browser(explorer, {"do": "resize", "width": 300}, {"do": "drag", "name": "center", "to": to})
    assert explorer.values["center"] == (80, 30)
