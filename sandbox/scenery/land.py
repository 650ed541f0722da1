"""Paints what lies under the road: the shaded land, its contour lines, lawns and water."""

from collections.abc import Generator, Iterator
from math import pi

import contourpy
import numpy as np
import shapely
from mapbox_earcut import triangulate_float64
from shapely.geometry.base import BaseGeometry

from sandbox.core.palette import SURFACE_COLORS, Color, mix, rgb
from sandbox.scenery.brush import Bounds, Brush, grown
from sandbox.scenery.light import TO_SUN, slope_tone
from sandbox.scenery.noise import subseed, value_noise
from sandbox.scenery.placement import Scenery
from sandbox.scenery.scatter import cover_at
from sandbox.track.arrays import Floats, Vectors, as_vectors, as_xy
from sandbox.track.terrain import Terrain, batches

_GRID, _GRID_PX = 2.0, 9.0
"""The least meters, and the least pixels, between samples of the land."""
_HUMMOCK_WAVELENGTH = 45.0
_CONTOUR_INTERVALS = (1, 2, 5, 10, 20, 50, 100, 200, 500)
_MOST_CONTOURS = 40
_SUNLIGHT, _SHADE = (95, 78, 55), 4.2
"""What a slope's tone adds to the ground, and how many shadows it takes away."""
_STRIPE = 7.0
_PARK, _WOODS = rgb("93b680"), rgb("6f9a6c")
_WATER_MARGINS = 1.3, 0.0, -2.2
"""How far outside the water's edge the shore, the shallows and the deep begin."""


def paint_land(brush: Brush, scenery: Scenery, bounds: Bounds) -> Iterator[None]:
    """It pauses as `paint_place` does."""
    style, track = scenery.style, scenery.track
    step = max(_GRID, _GRID_PX * brush.px)
    left, bottom, right, top = bounds
    # On a grid of the whole world, so that pictures side by side agree where they meet.
    xs, ys = (
        np.arange(2 * ((low / step - 1) // 2), 2 * ((high / step + 1) // 2) + 3) * step
        for low, high in ((left, right), (bottom, top))
    )
    places = xs + 1j * ys[:, None]
    heights = np.zeros(places.shape)
    if not track.flat:
        heights = yield from _heights(track.terrain, xs, ys)
    hummocks = value_noise(subseed(track.spec.seed, "hummocks"), places, _HUMMOCK_WAVELENGTH)
    north, east = np.gradient(heights + style.roughness * hummocks, step)
    tone = slope_tone(np.asarray(east + 1j * north))[..., None]
    relief = np.where(tone > 0, _SUNLIGHT, np.multiply(style.shadow[:3], _SHADE)) * tone
    colors = np.clip(land_colors(scenery, places) + relief, 0, 255)
    half = step / 2
    edges = xs[0] - half, ys[0] - half, xs[-1] + half, ys[-1] + half
    brush.gradient(colors[::-1].round().astype(np.uint8), edges)
    yield
    if style.pattern == "mown":
        _paint_stripes(brush, bounds, pi / 5, 2 * _STRIPE, _STRIPE, (255, 255, 225, 20))
    elif style.pattern == "slabs":
        for angle in (0, pi / 2):
            _paint_stripes(brush, bounds, angle, _STRIPE, max(0.12, brush.px), (20, 28, 40, 16))
    for area, color in greens(scenery):
        FilledArea(_clipped(area, bounds)).paint(brush, color)
    yield
    if track.height:
        yield from _paint_contours(brush, places, heights)
    yield from _paint_water(brush, scenery, bounds)


def land_colors(scenery: Scenery, places: Vectors) -> Floats:
    """RGB, darker where more grows."""
    thickness = np.clip((cover_at(scenery.track.spec.seed, places) - 0.36) / 0.2, 0, 1)[..., None]
    bare, thick = np.array(scenery.style.ground)[:, :3]
    return np.asarray(bare + (thick - bare) * thickness)


def greens(scenery: Scenery) -> list[tuple[BaseGeometry, Color]]:
    """The author's parks and woods."""
    areas = (scenery.parks, _PARK), (scenery.woods, _WOODS)
    ground = scenery.style.ground[1]
    return [(area, mix(color, ground, 0.4)) for area, color in areas if not area.is_empty]


def paint_apron(brush: Brush, scenery: Scenery, bounds: Bounds) -> None:
    """The runoff beside the road, where the theme's ground would misstate its grip."""
    if scenery.apron:
        near = _clipped(scenery.driven.grown(scenery.apron - 0.5), bounds)
        FilledArea(near).paint(brush, SURFACE_COLORS[scenery.track.spec.runoff])


class FilledArea:
    """An area cut into triangles, with any holes left open."""

    def __init__(self, area: BaseGeometry) -> None:
        self._triangles: list[Floats] = []
        self._outlines: list[Floats] = []
        for part in shapely.get_parts(area):
            if outlines := [shapely.get_coordinates(ring) for ring in shapely.get_rings(part)]:
                corners = np.concatenate(outlines)
                ends = np.cumsum([len(outline) for outline in outlines], dtype=np.uint32)
                self._triangles.append(corners[triangulate_float64(corners, ends)])
                self._outlines += outlines

    def paint(self, brush: Brush, color: Color) -> None:
        for triangles in self._triangles:
            brush.triangles(triangles, color)
        for outline in self._outlines:  # which smooths the edges
            brush.polyline(outline[:-1], color, brush.px, closed=True)


def _heights(terrain: Terrain, xs: Floats, ys: Floats) -> Generator[None, None, Floats]:
    """On a grid with an odd number of rows and of columns.

    The land is smooth and its heights are slow to find, so every other one is interpolated.
    """
    step = 2 * (xs[1] - xs[0])
    x, y = (each[0] + step * np.arange(-1, len(each) // 2 + 2) for each in (xs, ys))
    places = (x[:, None] + 1j * y).ravel()
    heights = np.empty(len(places))
    for batch in batches(places):
        heights[batch] = terrain.blend(places[batch])
        yield
    return _subdivided(_subdivided(heights.reshape(len(x), len(y))).T)


def _subdivided(rows: Floats) -> Floats:
    """Puts a row between each two, on a cubic through four, and drops the first and the last."""
    fine = np.repeat(rows[1:-1], 2, axis=0)[:-1]
    fine[1::2] = (9 * (rows[1:-2] + rows[2:-1]) - rows[:-3] - rows[3:]) / 16
    return fine


def _clipped(area: BaseGeometry, bounds: Bounds) -> BaseGeometry:
    """The cut lies well outside, where the lines along it do not show."""
    return shapely.clip_by_rect(area, *grown(bounds, 12.0))


def _paint_stripes(
    brush: Brush, bounds: Bounds, angle: float, period: float, width: float, color: Color
) -> None:
    if 10 * brush.px > period:
        return
    left, bottom, right, top = bounds
    along, reach = np.exp(1j * angle), abs(complex(right - left, top - bottom))
    middle = complex(left + right, bottom + top) / 2 / along
    across = np.arange((middle.imag - reach / 2) // period, (middle.imag + reach / 2) / period + 1)
    centers = (middle.real + 1j * across * period) * along
    brush.boxes(as_xy(centers), reach, width, along, color)


def _paint_contours(brush: Brush, places: Vectors, heights: Floats) -> Iterator[None]:
    """Light where they face the sun and dark where they do not, as Tanaka drew them."""
    least = max(1.5, 4 * brush.px)
    interval = next((each for each in _CONTOUR_INTERVALS if each >= least), least)
    levels = np.arange(heights.min() // interval, heights.max() / interval)[:_MOST_CONTOURS]
    # Its usual front, `contour_generator`, would import `numpy.ma`, which slows the launch.
    contours = contourpy.SerialContourGenerator(
        places.real, places.imag, heights, np.zeros(heights.shape, bool), corner_mask=False,
        line_type=contourpy.LineType.Separate, fill_type=contourpy.FillType.OuterOffset,
        quad_as_tri=False, z_interp=contourpy.ZInterp.Linear,
    )  # fmt: skip
    for level in (levels + 0.47) * interval:  # between round heights, at which land is often level
        for line in map(np.asarray, contours.lines(level)):
            # The higher ground is on a line's left.
            downhill = -1j * np.exp(1j * np.angle(np.diff(as_vectors(line))))
            lit = (downhill * TO_SUN.conjugate()).real
            colors = np.where(lit[:, None] > 0, (255, 253, 235, 0.0), (24, 40, 52, 0.0))
            colors[:, 3] = np.where(lit > 0, 95 * lit, -52 * lit) + 6
            brush.polyline(line, colors, max(0.22, 1.2 * brush.px))
        yield


def _paint_water(brush: Brush, scenery: Scenery, bounds: Bounds) -> Iterator[None]:
    water = _clipped(scenery.water, bounds)
    if water.is_empty:
        return
    for margin, color in zip(_WATER_MARGINS, scenery.style.water_colors, strict=True):
        FilledArea(water.buffer(margin, quad_segs=8) if margin else water).paint(brush, color)
        yield
