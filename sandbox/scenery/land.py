"""Paints what lies under the road: the shaded land, its contour lines, lawns and water."""

from collections.abc import Iterator
from math import pi

import numpy as np
import shapely
from contourpy import contour_generator
from mapbox_earcut import triangulate_float64
from shapely.geometry.base import BaseGeometry

from sandbox.core.palette import SURFACE_COLORS, Color, mix, rgb
from sandbox.scenery.brush import Bounds, Brush, grown
from sandbox.scenery.footprints import rings
from sandbox.scenery.layout import Scenery
from sandbox.scenery.light import TO_SUN, slope_tone
from sandbox.scenery.noise import subseed, value_noise
from sandbox.scenery.scatter import cover_at
from sandbox.track.arrays import Floats, as_vectors, as_xy

_GRID, _GRID_PX = 2.0, 9.0
"""The least meters, and the least pixels, between samples of the land."""
_BANDS = 3
"""A hilly land's heights are the slowest part of a picture, and are found in so many steps."""
_HUMMOCK_WAVELENGTH = 45.0
_CONTOUR_INTERVALS = (1, 2, 5, 10, 20, 50, 100, 200, 500)
_MOST_CONTOURS = 40
_SUNLIGHT, _SHADE = (95, 78, 55), 4.2
"""What a slope's tone adds to the ground, and how many shadows it takes away."""
_STRIPE = 7.0
_PARK, _WOODS = rgb("93b680"), rgb("6f9a6c")
_SHORE, _SHALLOWS = 1.3, 2.2


def paint_land(brush: Brush, scenery: Scenery, bounds: Bounds) -> Iterator[None]:
    """It pauses as `paint_place` does."""
    style, track = scenery.style, scenery.track
    step = max(_GRID, _GRID_PX * brush.px)
    left, bottom, right, top = bounds
    # On a grid of the whole world, so that pictures side by side agree where they meet.
    xs = np.arange(left // step - 2, right // step + 4) * step
    ys = np.arange(bottom // step - 2, top // step + 4) * step
    places = xs + 1j * ys[:, None]
    bands = []
    for band in np.array_split(places, _BANDS if track.height else 1):
        bands.append(track.terrain.heights(band.real, band.imag))
        yield
    heights = np.concatenate(bands)
    hummocks = value_noise(subseed(track.spec.seed, "hummocks"), places, _HUMMOCK_WAVELENGTH)
    north, east = np.gradient(heights + style.roughness * hummocks, step)
    thickness = np.clip((cover_at(track.spec.seed, places) - 0.36) / 0.2, 0, 1)[..., None]
    bare, thick = np.array(style.ground)[:, :3]
    tone = slope_tone(np.asarray(east + 1j * north))[..., None]
    relief = np.where(tone > 0, _SUNLIGHT, np.multiply(style.shadow[:3], _SHADE)) * tone
    colors = np.clip(bare + (thick - bare) * thickness + relief, 0, 255)
    half = step / 2
    edges = xs[0] - half, ys[0] - half, xs[-1] + half, ys[-1] + half
    brush.gradient(colors[::-1].round().astype(np.uint8), edges)
    yield
    if style.pattern == "mown":
        _paint_stripes(brush, bounds, pi / 5, 2 * _STRIPE, _STRIPE, (255, 255, 225, 20))
    elif style.pattern == "slabs":
        for angle in (0, pi / 2):
            _paint_stripes(brush, bounds, angle, _STRIPE, max(0.12, brush.px), (20, 28, 40, 16))
    for area, color in ((scenery.parks, _PARK), (scenery.woods, _WOODS)):
        if not area.is_empty:
            fill(brush, _clipped(area, bounds), mix(color, style.ground[1], 0.4))
    if track.height:
        _paint_contours(brush, xs, ys, heights)
    _paint_water(brush, scenery, bounds)


def paint_apron(brush: Brush, scenery: Scenery, bounds: Bounds) -> None:
    """The runoff beside the road, where the theme's ground would misstate its grip."""
    if scenery.apron:
        near = _clipped(scenery.driven.grown(scenery.apron - 0.5), bounds)
        fill(brush, near, SURFACE_COLORS[scenery.track.spec.runoff])


def fill(brush: Brush, area: BaseGeometry, color: Color) -> None:
    """With smooth edges, and any holes left open."""
    for part in shapely.get_parts(area):
        if outlines := rings(part):
            corners = as_xy(np.concatenate(outlines))
            ends = np.cumsum([len(outline) for outline in outlines], dtype=np.uint32)
            brush.triangles(corners[triangulate_float64(corners, ends)], color)
            for outline in outlines:
                brush.polyline(as_xy(outline[:-1]), color, brush.px, closed=True)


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


def _paint_contours(brush: Brush, xs: Floats, ys: Floats, heights: Floats) -> None:
    """Light where they face the sun and dark where they do not, as Tanaka drew them."""
    least = max(1.5, 4 * brush.px)
    interval = next((each for each in _CONTOUR_INTERVALS if each >= least), least)
    levels = np.arange(heights.min() // interval, heights.max() / interval)[:_MOST_CONTOURS]
    contours = contour_generator(xs, ys, heights)
    for level in (levels + 0.47) * interval:  # between round heights, at which land is often level
        for line in map(np.asarray, contours.lines(level)):
            # The higher ground is on a line's left.
            downhill = -1j * np.exp(1j * np.angle(np.diff(as_vectors(line))))
            lit = (downhill * TO_SUN.conjugate()).real
            colors = np.where(lit[:, None] > 0, (255, 253, 235, 0.0), (24, 40, 52, 0.0))
            colors[:, 3] = np.where(lit > 0, 95 * lit, -52 * lit) + 6
            brush.polyline(line, colors, max(0.22, 1.2 * brush.px))


def _paint_water(brush: Brush, scenery: Scenery, bounds: Bounds) -> None:
    water = _clipped(scenery.water, bounds)
    if water.is_empty:
        return
    shore, shallows, deep = scenery.style.water_colors
    fill(brush, shapely.buffer(water, _SHORE), shore)
    fill(brush, water, shallows)
    fill(brush, shapely.buffer(water, -_SHALLOWS), deep)
