"""Turn a sheet into PNG, JPEG or SVG, by handing its marks straight to one of matplotlib's renderers."""

import io
from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
from matplotlib import rc_context
from matplotlib.artist import Artist
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgb
from matplotlib.transforms import Affine2D, Bbox
from numpy.typing import NDArray
from PIL import Image

from lessons_lib.explorer.sheet import WIDTH, Raster, Rect, Shape, Sheet

if TYPE_CHECKING:
    from matplotlib.figure import Figure

DPI = 72  # so that one of matplotlib's points is one picture pixel
_rgb = lru_cache(maxsize=256)(to_rgb)


def to_png(sheet: Sheet, scale: float = 1.0, *, small: bool = False) -> bytes:
    """`small` spends time to save bytes, for a picture that is kept."""
    file = io.BytesIO()
    _image(to_pixels(sheet, scale)).convert("RGB").save(file, "PNG", compress_level=7 if small else 1)
    return file.getvalue()


def to_jpeg(pixels: NDArray[np.uint8]) -> bytes:
    """For a picture in motion: it takes a fifth of a PNG's time to pack."""
    file = io.BytesIO()
    _image(pixels).save(file, "JPEG", quality=88, subsampling=0)
    return file.getvalue()


def to_pixels(sheet: Sheet, scale: float = 1.0) -> NDArray[np.uint8]:
    """An array of (rows, columns, 4) colour bytes."""
    renderer, pixels = _new_renderer(sheet.height, scale)
    # Only drafts come quickly enough for a kept backdrop to be worth its memory.
    pixels[:] = (_kept_backdrop if scale == 1 else _backdrop)(sheet.backdrop, sheet.height, scale)
    _replay([sheet], renderer, scale, sheet.height)
    if sheet.figure is not None:
        _fit(sheet.figure, sheet, scale).draw(renderer)
    return pixels


def _new_renderer(height: int, scale: float) -> tuple[RendererAgg, NDArray[np.uint8]]:
    size = round(WIDTH * scale), round(height * scale)
    renderer = RendererAgg(*size, DPI * scale)  # type: ignore[no-untyped-call]
    return renderer, np.asarray(renderer.buffer_rgba())  # type: ignore[no-untyped-call]


def _backdrop(sheets: tuple[Sheet, ...], height: int, scale: float) -> NDArray[np.uint8]:
    renderer, pixels = _new_renderer(height, scale)
    pixels.fill(255)
    _replay(sheets, renderer, scale, height)
    return pixels


_kept_backdrop = lru_cache(maxsize=12)(_backdrop)


def _image(pixels: NDArray[np.uint8]) -> Image.Image:
    height, width, _ = pixels.shape
    return Image.frombuffer("RGBX", (width, height), pixels, "raw", "RGBX", 0, 1)


def to_svg(sheet: Sheet) -> bytes:
    figure = _fit(sheet.figure or new_figure(sheet.height), sheet, 1.0)
    marks = figure.add_artist(_Marks(sheet))
    file = io.BytesIO()
    try:
        with rc_context({"svg.hashsalt": "lessons"}):
            figure.savefig(file, format="svg", dpi=DPI, facecolor="white", metadata={"Date": None})
    finally:
        marks.remove()
    return file.getvalue()


def new_figure(height: float) -> "Figure":
    from matplotlib.figure import Figure  # slow to import, and most lessons never need it

    return Figure(figsize=(WIDTH / DPI, height / DPI), dpi=DPI, facecolor="none")


def _fit(figure: "Figure", sheet: Sheet, scale: float) -> "Figure":
    """Give the figure the sheet's height, keeping each Axes at its distance from the top."""
    ratio = figure.get_figheight() * DPI / sheet.height
    for axes in figure.axes:
        left, bottom, width, height = axes.get_position().bounds
        axes.set_position((left, 1 - (1 - bottom) * ratio, width, height * ratio))
    figure.set_size_inches(WIDTH / DPI, sheet.height / DPI)
    figure.set_dpi(DPI * scale)
    return figure


class _Marks(Artist):
    zorder = -1

    def __init__(self, sheet: Sheet) -> None:
        super().__init__()
        self.sheet = sheet

    def draw(self, renderer: RendererBase) -> None:
        _replay([*self.sheet.backdrop, self.sheet], renderer, 1.0, self.sheet.height)


def _replay(sheets: Iterable[Sheet], renderer: RendererBase, scale: float, height: int) -> None:
    flip = Affine2D().scale(scale, -scale).translate(0, height * scale).frozen()
    clips: dict[Rect, Bbox] = {}
    for mark in (mark for sheet in sheets for mark in sheet.marks):
        context = renderer.new_gc()
        if mark.clip is not None:
            if mark.clip not in clips:
                left, top, right, bottom = mark.clip
                clips[mark.clip] = Bbox(flip.transform([(left, bottom), (right, top)]))
            context.set_clip_rectangle(clips[mark.clip])
        if isinstance(mark, Raster):
            _draw_raster(mark, renderer, context, scale, height)
        else:
            renderer.draw_path(context, mark.path, flip, _dress(context, mark))  # type: ignore[arg-type]


def _dress(context: GraphicsContextBase, shape: Shape) -> tuple[float, ...] | None:
    """Set the outline's look, and return the colour of the inside."""
    style, rgb = shape.style, _rgb(shape.style.color)
    context.set_foreground((*rgb, style.opacity), isRGBA=True)
    context.set_linewidth(style.width)
    if shape.lettering:
        context.set_snap(False)
    if style.dash:
        context.set_dashes(0, style.dash)
    if style.hatch:
        context.set_hatch(style.hatch)
        context.set_hatch_color((*rgb, 0.45))
    return (*rgb, style.fill) if style.fill else None


def _draw_raster(
    raster: Raster, renderer: RendererBase, context: GraphicsContextBase, scale: float, height: int
) -> None:
    """Pick the nearest cell for each visible pixel, so the cost does not grow with the map."""
    place, clip = raster.place, raster.clip
    xs = np.arange(round(max(place.left, clip.left) * scale), round(min(place.right, clip.right) * scale))
    ys = np.arange(round(max(place.top, clip.top) * scale), round(min(place.bottom, clip.bottom) * scale))
    if xs.size and ys.size:
        rows, columns = raster.rgba.shape[:2]
        across = (((xs + 0.5) / scale - place.left) / place.width * columns).astype(int)
        down = (((ys[::-1] + 0.5) / scale - place.top) / place.height * rows).astype(int)
        pixels = raster.rgba.take(down, axis=0, mode="clip").take(across, axis=1, mode="clip")
        renderer.draw_image(context, xs[0], round(height * scale) - ys[-1] - 1, pixels)
