"""Look at an explorer on the page, and handle it as a reader does."""

import base64
import io

import numpy as np
from PIL import Image
from playwright.sync_api import expect

SLABS = "from lessons_lib.figures import slabs\nslabs.ray_and_timeline()"


class Figure:
    def __init__(self, cell):
        self.cell = cell
        self.page = cell.node.page
        self.node = cell.output.locator(".sas-explorer")
        self.canvas = self.node.locator("canvas")
        self.caption = self.node.locator(".sas-caption")
        self.error = self.node.locator(".sas-error")
        self.handle = self.node.locator(".sas-handle").first
        self.slider = self.node.get_by_role("slider").first
        expect(self.caption).not_to_be_empty()
        self.node.scroll_into_view_if_needed()

    def button(self, name):
        return self.node.get_by_role("button", name=name, exact=True)

    def pixels(self):
        url = self.canvas.evaluate("canvas => canvas.toDataURL()")
        return np.asarray(Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))).convert("RGB"))

    def drag(self, grip, across, down, steps=5):
        grip.hover()
        x, y = middle(grip)
        self.page.mouse.down()
        self.page.mouse.move(x + across, y + down, steps=steps)
        self.page.mouse.up()


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
