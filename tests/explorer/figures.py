"""Small figures, and ways to look at them, that the tests of explorers share."""

import numpy as np

from lessons_lib import Paint, Pin, Point, Slider, explore, parse_level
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


def from_browser(explorer, **message):
    explorer.dashboard.canvas._handle_custom_msg(message | {"view": "a view"}, [])
