"""The pen: the verbs that a figure is drawn with. Positions are in the world, and sizes of ink in pixels."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal, Unpack

import numpy as np
from numpy.typing import NDArray

from lessons_lib.collision.box import sides_of
from lessons_lib.collision.vector import Pair
from lessons_lib.explorer import outlines
from lessons_lib.explorer.labels import SIDES, Label, place_labels
from lessons_lib.explorer.layout import Fit, Layout
from lessons_lib.explorer.legend import draw_legend
from lessons_lib.explorer.lettering import text_width
from lessons_lib.explorer.outlines import MARKERS, Points
from lessons_lib.explorer.panel import Panel, Ticks, TitleAndAxes, as_ticks, narrowed, tick_words, widened
from lessons_lib.explorer.sheet import WIDTH, Rect, Sheet
from lessons_lib.explorer.theme import AMBER, GREY, SMALL_TEXT, TEXT_SIZE, Look, Style, style_for
from lessons_lib.levels.level import ONE_WAY, Cell, Level, runs

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

Sides = Iterable[float]  # left, top, right, bottom, or anything that has those four names
Axis = Literal["x", "y"]
WHOLE = (0.0, 0.0, 1.0, 1.0)
DEFAULT_VIEW = (-40, -25, 80, 45)
MOST_DRAWN_CELLS = 6000  # a larger grid is drawn as an image
LOWEST_SCENE, LOWEST_CHART = 170, 230  # pixels in a stack, which leave room for labels


class Pen:
    """`view`, `chart` or `view_level` starts a panel, and later verbs draw in it. Handles live in the first.

    A verb takes a `role` from the theme, changes to that role's style, and `key=` for the legend.
    """

    def __init__(self, height: int, width: int = WIDTH, fit: Fit | None = None) -> None:
        self.sheet, self.layout = Sheet(height, width), Layout(width, height, fit)
        self.figure: Figure | None = None  # holds any Axes that the drawing asked for
        self.panels: list[Panel] = []
        self.said: list[str] = []
        self.last_step: int | None = None
        self._labels: list[Label] = []
        self._keys: dict[str, tuple[str, Style]] = {}
        self._axes: dict[Panel, Axes] = {}

    # Panels

    def view(
        self,
        world: Sides,
        *,
        at: Sides = WHOLE,
        title: str = "",
        x: str = "x (px)",
        y: str = "y (px)",
        x_ticks: Ticks = True,
        y_ticks: Ticks = True,
    ) -> None:
        """A scene that shows at least `world`, with y down. `at` is its place, in shares of the picture."""
        title_and_axes, world = TitleAndAxes(title, x, y, x_ticks, y_ticks), _rect(world)
        room = self.layout.take(at, title_and_axes, abs(world.height / world.width), LOWEST_SCENE)
        self._open(widened(room, world), title_and_axes, room)

    def chart(
        self,
        x_range: Pair,
        y_range: Pair,
        *,
        at: Sides = WHOLE,
        title: str = "",
        x: str = "",
        y: str = "",
        x_ticks: Ticks = True,
        y_ticks: Ticks = True,
        grid: bool = True,
    ) -> None:
        """A plot. `x_range` runs from left to right, and `y_range` from bottom to top."""
        (left, right), (bottom, top) = x_range, y_range
        world, y_ticks = _rect((left, top, right, bottom)), as_ticks(y_ticks)
        words = tick_words(y_ticks, top, bottom, abs(top - bottom) / 6).values()
        margin = max((text_width(word, SMALL_TEXT) for word in words), default=0) + 6
        title_and_axes = TitleAndAxes(title, x, y, x_ticks, y_ticks, grid, margin)
        room = self.layout.take(at, title_and_axes, aspect=0.8, least=LOWEST_CHART)
        self._open(Panel(room, world), title_and_axes, room)

    def view_level(self, level: Level, *, at: Sides = WHOLE, title: str = "", ticks: bool = True) -> None:
        """A scene in tiles, where cell (0, 0) spans 0 to 1."""
        x, y = ("column", "row") if ticks else ("", "")
        title_and_axes = TitleAndAxes(title, x, y, ticks, ticks, grid=False, y_margin=26)
        room = self.layout.take(at, title_and_axes, level.height / level.width, least=40)
        panel = narrowed(room, Rect(0, 0, level.width, level.height))
        tile = panel.scale[0]
        columns, rows = (
            {n + 0.5: word for n, word in tick_words(bool(ticks), 0, count - 1, max(1, 28 / tile)).items()}
            for count in (level.width, level.height)
        )
        self._open(panel, replace(title_and_axes, x_ticks=columns, y_ticks=rows), room)
        if tile >= 7:
            across = [[(0, row), (level.width, row)] for row in range(1, level.height)]
            down = [[(column, 0), (column, level.height)] for column in range(1, level.width)]
            self.lines(across + down, "faint")

    @property
    def panel(self) -> Panel:
        if not self.panels:
            self.view(DEFAULT_VIEW)
        return self.panels[-1]

    @property
    def axes(self) -> "Axes":
        """A matplotlib Axes over this panel, for anything that the verbs cannot draw. It is slower."""
        if (panel := self.panel) not in self._axes:
            from lessons_lib.explorer import render  # the only part of drawing that needs matplotlib

            self.figure = self.figure or render.new_figure(self.sheet)
            self._axes[panel] = render.add_axes(self.figure, panel)
        return self._axes[panel]

    # Shapes

    def brick(self, box: Sides, **look: Unpack[Look]) -> None:
        self.boxes([box], "brick", **look)

    def box(self, box: Sides, role: str = "mover", **look: Unpack[Look]) -> None:
        self.boxes([box], role, **look)

    def boxes(self, boxes: Iterable[Sides], role: str = "brick", **look: Unpack[Look]) -> None:
        numbers = isinstance(boxes, np.ndarray) and boxes.dtype != object
        sides = boxes if numbers else [sides_of(box) for box in boxes]
        self._draw(outlines.rectangles(sides), role, look, "area")

    def rounded(self, box: Sides, radius: float, role: str = "grown", **look: Unpack[Look]) -> None:
        """Everything within `radius` of the box."""
        self._draw(outlines.rounded(sides_of(box), radius)[None], role, look, "area")

    def polygon(self, points: Iterable[Pair], role: str = "ink", **look: Unpack[Look]) -> None:
        self._draw(_points(points)[None], role, look, "area")

    def ball(self, center: Pair, radius: float, role: str = "mover", **look: Unpack[Look]) -> None:
        self.balls([center], radius, role, **look)

    def balls(
        self, centers: Iterable[Pair], radius: float, role: str = "mover", **look: Unpack[Look]
    ) -> None:
        panel = self.panel
        across, down = map(abs, panel.scale)
        seen = max(np.asarray(radius, dtype=float).item(), 2 / across)  # a ball with no size still shows
        style = self._style(role, look, "round")
        self.sheet.discs(panel.to_pixels(_points(centers)), (seen * across, seen * down), style, panel.place)

    def capsule(
        self, start: Pair, end: Pair, radius: float, role: str = "swept", **look: Unpack[Look]
    ) -> None:
        """Everything that a ball covers on its way from `start` to `end`."""
        self._draw(outlines.capsule(start, end, radius)[None], role, look, "area")

    def band(self, axis: Axis, low: float, high: float, role: str = "", **look: Unpack[Look]) -> None:
        """Everything whose x (or y) is between `low` and `high`."""
        left, top, right, bottom = self._beyond
        low, high = self._limited(axis, low, high)
        self.box((low, top, high, bottom) if axis == "x" else (left, low, right, high), role or axis, **look)

    def interval(
        self,
        axis: Axis,
        low: float,
        high: float,
        at: float,
        role: str = "",
        thick: float = 12,
        **look: Unpack[Look],
    ) -> None:
        """A bar from `low` to `high` along `axis`, at `at` on the other. Its ends may be infinite."""
        low, high = self._limited(axis, low, high)
        half = thick / 2 / self.panel.scale[axis == "x"]
        bar = (low, at - half, high, at + half) if axis == "x" else (at - half, low, at + half, high)
        self.boxes([bar] if low <= high else [], role or axis, **look)

    # Lines and points

    def path(self, points: Iterable[Pair], role: str = "motion", **look: Unpack[Look]) -> None:
        self._draw(_points(points)[None], role, look, "line")

    def lines(self, ends: Iterable[Iterable[Pair]], role: str = "guide", **look: Unpack[Look]) -> None:
        """Many straight lines, each given by its two ends."""
        pairs = ends if isinstance(ends, np.ndarray) else [[tuple(end) for end in line] for line in ends]
        self._draw(np.asarray(pairs, dtype=float).reshape(-1, 2, 2), role, look, "line")

    def rule(self, axis: Axis, at: float, role: str = "guide", **look: Unpack[Look]) -> None:
        """The line on which x (or y) equals `at`."""
        left, top, right, bottom = self._beyond
        self.path([(at, top), (at, bottom)] if axis == "x" else [(left, at), (right, at)], role, **look)

    def arrow(self, start: Pair, end: Pair, role: str = "motion", **look: Unpack[Look]) -> None:
        self.arrows([(start, end)], role, **look)

    def arrows(self, ends: Iterable[Iterable[Pair]], role: str = "motion", **look: Unpack[Look]) -> None:
        style = self._style(role, look, "line")
        pixels = self.panel.to_pixels(_points(end for arrow in ends for end in arrow)).reshape(-1, 2, 2)
        length = np.hypot(*(pixels[:, 1] - pixels[:, 0]).T)[:, None]
        seen = np.isfinite(length[:, 0]) & (length[:, 0] > 0.5)
        tail, tip, length = pixels[seen, 0], pixels[seen, 1], length[seen]
        head = (tip - tail) / length * np.minimum(5 + 2.5 * style.width, length * 0.7)
        neck, wing = tip - head, head[:, ::-1] * (0.42, -0.42)
        self.sheet.shapes(np.stack([tail, neck], axis=1), style, self.panel.place, closed=False)
        solid = Style(style.color, fill=style.opacity, width=0.0)
        self.sheet.shapes(np.stack([tip, neck + wing, neck - wing], axis=1), solid, self.panel.place)

    def normal(self, point: Pair, normal: Pair, role: str = "ink", **look: Unpack[Look]) -> None:
        """An arrow of a fixed length on the screen, which shows only a direction."""
        (x, y), (nx, ny) = point, normal
        reach = 42 / abs(self.panel.scale[0]) / (math.hypot(nx, ny) or 1)
        self.arrow((x, y), (x + nx * reach, y + ny * reach), role, **look)

    def dot(
        self, point: Pair, role: str = "contact", marker: str = "o", size: float = 4, **look: Unpack[Look]
    ) -> None:
        self.dots([point], role, marker, size, **look)

    def dots(
        self,
        points: Iterable[Pair],
        role: str = "contact",
        marker: str = "o",
        size: float = 4,
        **look: Unpack[Look],
    ) -> None:
        if marker not in MARKERS:
            raise ValueError(f"There is no marker {marker!r}. Choose from: {', '.join(MARKERS)}")
        solid: Look = {"fill": 1.0, "width": 0.0, "dash": None, "hatch": None}
        style = self._style(role, solid | look, marker)
        centers = self.panel.to_pixels(_points(points))
        if marker == "o":
            self.sheet.discs(centers, (abs(float(size)),) * 2, style, self.panel.place)
        else:
            self.sheet.shapes(centers[:, None] + MARKERS[marker] * size, style, self.panel.place)

    # Grids

    def cells(self, cells: NDArray[np.bool_] | Iterable[Cell], role: str, **look: Unpack[Look]) -> None:
        """Colour some cells, given as a list of (column, row) or as a [row, column] array of booleans."""
        if not (isinstance(cells, np.ndarray) and cells.dtype == bool):
            corners = _points(cells)
        elif cells.size > MOST_DRAWN_CELLS:
            return self.mask(cells, (0, 0, *cells.shape[::-1]), role, **look)
        elif not style_for(role, look).width:
            return self.boxes(runs(cells), role, **look)
        else:
            corners = np.argwhere(cells)[:, ::-1].astype(float)
        inset = 1.5 / self.panel.scale[0] if style_for(role, look).width else 0
        return self.boxes(np.hstack([corners + inset, corners + 1 - inset]), role, **look)

    def mask(self, cells: NDArray[np.bool_], box: Sides, role: str, **look: Unpack[Look]) -> None:
        """A [row, column] array of booleans, stretched over `box`. The true cells take the role's colour."""
        style = self._style(role, look, "area")
        solid = Style(style.color, fill=max(style.fill, 0.8 if style.width else 0), width=0.0)
        self.sheet.raster(np.asarray(cells, dtype=bool), self._place(box), self.panel.place, solid)

    def image(self, rgba: NDArray[np.uint8], box: Sides) -> None:
        """An array of (rows, columns, 4) colour bytes, stretched over `box` with its first row on top."""
        if (pixels := np.asarray(rgba)).shape[2:] == (3,):
            pixels = np.dstack([pixels, np.full(pixels.shape[:2], 255, np.uint8)])
        if pixels.shape[2:] != (4,):
            raise ValueError(f"An image must be an array of (rows, columns, 4), not of {pixels.shape}")
        self.sheet.raster(pixels.astype(np.uint8, copy=False), self._place(box), self.panel.place)

    def level(self, level: Level, *, from_the_side: bool = False) -> None:
        """A level, in tiles. A search goes through slopes and platforms, so they are faint by default."""
        if (mud := level.cost > 1).any():
            self.cells(mud, "mud", key=f"mud (costs {level.cost.max():g})")
        self.cells(level.solid, "wall", key="wall")
        if level.has_platform_tiles:
            self._platform_tiles(level, from_the_side)
        size = min(7.0, max(2.0, self.panel.scale[0] * 0.28))
        if level.coins:
            self.dots(np.add(level.coins, 0.5), "coin", size=size, key="coin")
        if level.enemies:
            self.dots(np.add(level.enemies, 0.5), "enemy", "diamond", size, key="enemy")

    # Words

    def label(
        self,
        point: Pair,
        text: str,
        role: str = "ink",
        side: str = "above",
        *,
        gap: float = 8,
        size: float = TEXT_SIZE,
        bold: bool = False,
        panel: Panel | None = None,
    ) -> None:
        """Words beside a point. They move to another side if something is in their way."""
        if side not in SIDES:
            raise ValueError(f"There is no side {side!r}. Choose from: {', '.join(SIDES)}")
        panel = panel or self.panel
        x, y = panel.to_pixels(tuple(point)).tolist()
        color = style_for(role, {}).color
        self._labels.append(Label(x, y, str(text), side, gap, size, color, bold, panel.place))

    def write(
        self,
        point: Pair,
        text: str,
        role: str = "ink",
        *,
        align: float = 0.5,
        size: float = SMALL_TEXT,
        bold: bool = False,
    ) -> None:
        """Words exactly at a point, for tables and numbers in cells. `align` is 0 for left, 1 for right."""
        x, y = self.panel.to_pixels(tuple(point)).tolist()
        self.sheet.text(x, y, str(text), align=align, size=size, color=style_for(role, {}).color, bold=bold)

    def write_all(
        self,
        points: Iterable[Pair],
        words: Iterable[str],
        role: str = "ink",
        *,
        align: float = 0.5,
        size: float = SMALL_TEXT,
    ) -> None:
        """`write` for many words at once, which is quicker."""
        places = self.panel.to_pixels(_points(points))
        color = style_for(role, {}).color
        self.sheet.texts(places, [str(word) for word in words], align=align, size=size, color=color)

    def caption(self, text: str) -> None:
        """The figure's result, as real text under the picture."""
        self.said.append(str(text))

    def step(self, step: int | None, last: int) -> int:
        """Tell a `Steps` control where it ends, and get the step to show."""
        self.last_step = last
        return last if step is None else min(step, last)

    def finish(self, keep_clear: Iterable[Rect] = ()) -> Sheet:
        place_labels(self.sheet, self._labels, keep_clear)
        draw_legend(self.sheet, self._keys, self.layout.bottom)
        return self.sheet

    def _platform_tiles(self, level: Level, solid: bool) -> None:
        for tile, outline in outlines.PLATFORMS.items():
            if (cells := level.where(tile)).any():
                name, color = ("one-way platform", AMBER) if tile == ONE_WAY else ("slope", GREY)
                faint: Look = {"key": "slope or one-way (not a wall)", "fill": 0.25}
                look: Look = {"key": name, "color": color} if solid else faint
                if cells.sum() > MOST_DRAWN_CELLS:
                    self.cells(cells, "wall", **look)
                else:
                    self._draw(np.argwhere(cells)[:, None, ::-1] + outline, "wall", look, "area")

    def _height_at(self, width: int) -> int:
        draw_legend(sheet := Sheet(0, width), self._keys, self.layout.at_width(width).bottom)
        return sheet.height

    def _open(self, panel: Panel, title_and_axes: TitleAndAxes, room: Rect) -> None:
        self.panels.append(panel)
        self.layout.has_only_maps &= panel.is_grid
        title_and_axes.draw(self.sheet, panel, room)

    def _place(self, box: Sides) -> Rect:
        return Rect(*self.panel.to_pixels(np.reshape(sides_of(box), (2, 2))).ravel().tolist())

    @property
    def _beyond(self) -> Rect:
        """A little more than the panel shows, so that an endless shape has no visible end."""
        world = self.panel.world
        across, down = world.width / 20, world.height / 20
        return Rect(world.left - across, world.top - down, world.right + across, world.bottom + down)

    def _limited(self, axis: Axis, low: float, high: float) -> tuple[float, float]:
        least, most = sorted(self._beyond[axis == "y" :: 2])
        return min(max(low, least), most), min(max(high, least), most)

    def _style(self, role: str, look: Look, swatch: str) -> Style:
        style = style_for(role, look)
        if key := look.get("key"):
            self._keys.setdefault(key, (swatch, style))
        return style

    def _draw(self, shapes: Points, role: str, look: Look, swatch: str) -> None:
        style = self._style(role, look, swatch)
        self.sheet.shapes(self.panel.to_pixels(shapes), style, self.panel.place, closed=swatch != "line")


def _points(points: Any) -> Points:
    rows = points if isinstance(points, np.ndarray) else [tuple(point) for point in points]
    return np.asarray(rows, dtype=float).reshape(-1, 2)


def _rect(sides: Sides) -> Rect:
    rect = Rect(*map(float, sides_of(sides)))
    if not (rect.width and rect.height and math.isfinite(rect.width + rect.height)):
        raise ValueError(f"A panel needs a finite width and height, but it was given {tuple(rect)}")
    return rect
