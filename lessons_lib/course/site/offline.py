"""The files that let a site work with no network, and be installed on a home screen."""

import base64
import hashlib
import io
import json
from collections.abc import Mapping
from urllib.parse import quote

from PIL import Image, ImageDraw

from lessons_lib.course.book import BOOK

NAMED_BY_CONTENT = ("assets/", "pictures/")
LEFT_OUT = "notebooks/"  # a page has its own notebook inside it
ICON_SIZES = (192, 512)


def offline_files(site: Mapping[str, bytes], service_worker: bytes) -> dict[str, bytes]:
    """What to add to the files of a `site`."""
    icons = {size: f"icon-{size}.png" for size in ICON_SIZES}
    manifest = {
        "name": BOOK,
        "start_url": "index.html",
        "display": "minimal-ui",  # which keeps a Back button
        "background_color": "#ffffff",
        "icons": [{"src": it, "sizes": f"{n}x{n}", "purpose": "any maskable"} for n, it in icons.items()],
    }
    files = {name: _icon(size) for size, name in icons.items()}
    files["manifest.json"] = json.dumps(manifest).encode()
    listed = [_entry(*it) for it in {**site, **files}.items() if not it[0].startswith(LEFT_OUT)]
    return files | {"service_worker.js": f"self.SITE_FILES={json.dumps(listed)};\n".encode() + service_worker}


def _entry(name: str, content: bytes) -> dict[str, str | None]:
    """The browser keeps a file only if it has this digest, so a half-uploaded site is never copied."""
    digest = hashlib.sha256(content)
    return {
        "url": quote(name),
        "revision": None if name.startswith(NAMED_BY_CONTENT) else digest.hexdigest()[:12],
        "integrity": f"sha256-{base64.b64encode(digest.digest()).decode()}",
    }


def _icon(size: int) -> bytes:
    """A ball and a brick, inside the circle that a phone may cut out."""
    pen = ImageDraw.Draw(picture := Image.new("RGB", (1024, 1024), "white"))
    pen.rectangle((400, 250, 780, 440), "#e5534b")
    pen.ellipse((250, 480, 550, 780), "#2b93cf")
    picture.resize((size, size)).save(png := io.BytesIO(), "png")
    return png.getvalue()
