"""Small figures, and ways to look at them, that the tests of explorers share."""

import io
from unittest.mock import patch

import numpy as np
from PIL import Image

from lessons_lib import Paint, Pin, Point, Slider, explore, parse_level
from lessons_lib.explorer.notebook.dashboard import dashboard_of
from lessons_lib.explorer.render import to_pixels

ROOM = parse_level("......\n..#...\n......\n......")


def ball(**options):
    def draw(pen, center, radius):
        pen.view((0, 0, 100, 40))
        pen.ball(center, radius, key="ball")
        pen.caption(f"radius {radius} at {center.x:g}, {center.y:g}")

    controls = {"center": Point("Ball", (20, 20), snap=2), "radius": Slider("Radius", 5, 0, 20, unit="px")}
    return explore(draw, controls, **options)


def room():
    def draw(pen, level, start):
        pen.view_level(level)
        pen.level(level)

    return explore(draw, {"level": Paint(ROOM), "start": Pin("Start", (0, 0))})


def pixel_of(explorer, point):
    return explorer.frame.panel.to_pixels(point).tolist()


def color_at(explorer, point):
    x, y = np.floor(pixel_of(explorer, point)).astype(int)
    return tuple(to_pixels(explorer.frame.sheet)[y, x, :3].tolist())


def saved_color_at(explorer, point):
    x, y = pixel_of(explorer, point)
    return Image.open(io.BytesIO(explorer.picture("png"))).getpixel((2 * x, 2 * y))


def from_browser(explorer, *actions, buffers=()):
    """Send one request. Returns the messages that came back beside the frame, each with its buffers."""
    channel = dashboard_of(explorer).channel
    with patch.object(channel, "send") as send:
        channel._handle_custom_msg({"id": "a request", "actions": list(actions)}, list(buffers))
    assert channel.shown["answers"] == "a request"
    return [call.args for call in send.call_args_list]
