"""The road itself: its surface, edge lines, curbs and center dashes.

It is painted as a map paints streets: every edge first, then the surface a little narrower over
them. Where the road crosses itself or folds in a tight corner, the surface hides the stray lines.
"""

from cmath import phase
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from sandbox.core import palette
from sandbox.core.palette import SURFACE_COLORS, Color, fade, mix
from sandbox.core.surfaces import SurfaceName
from sandbox.gui.painter import Painter
from sandbox.render.camera import Region
from sandbox.track.arrays import Flags, Floats, Indices, Vectors, as_xy, runs
from sandbox.track.line import Line

Colors = NDArray[np.float64]
"""RGBA rows."""
Surface = tuple[Floats, Floats, Colors]
"""A stretch's left edge, its right edge, and the color of each piece between."""

EDGE_LINE = 0.28
CURB_WIDTH = 1.0
CURB_BLOCK = 2
"""Samples in a block of one color."""
DASH_EVERY = 10
SAG = 0.5
"""Layout units by which a straight piece may cut inside the curve."""
LONGEST_PIECE, LONGEST_COLORED_PIECE = 200, 8
DETAIL_ZOOM = 1.5
"""Further out than this, curbs and dashes would be specks."""
PAVED = ("asphalt", "wet")


def _edge_color(surface: SurfaceName) -> Color:
    """Only paving takes paint; loose roads have a bank."""
    return (
        palette.ROAD_LINE if surface in PAVED else mix(SURFACE_COLORS[surface], palette.WALL, 0.3)
    )


_EDGE_COLORS = {surface: _edge_color(surface) for surface in SURFACE_COLORS}


def draw_road(paint: Painter, line: Line, region: Region, colors: Colors | None) -> None:
    """The part in the region. `colors` replaces the surface's, with a row for each sample."""
    near = region.holds(line.places, line.left + line.right + line.spacing)
    longest = LONGEST_PIECE if colors is None else LONGEST_COLORED_PIECE
    stretches = list(_thinned(line, near, paint.px, longest))
    detailed = paint.px < 1 / DETAIL_ZOOM
    for samples in stretches:
        _draw_edges(paint, line, samples)
    if detailed:
        _draw_curbs(paint, line, near)
    _draw_surface(paint, [_surface(line, each, colors, detailed, paint.px) for each in stretches])
    if detailed and colors is None:
        _draw_dashes(paint, line, near)


def _thinned(line: Line, near: Flags, px: float, longest: float) -> Iterator[Indices]:
    """For each stretch in view, as few samples as draw it true at this zoom."""
    for start, stop in runs(near):
        part = slice(start, stop)
        widest = np.maximum(line.left[part], line.right[part])
        curvature = np.abs(line.curvature[part])
        bend = curvature * (1 + curvature * widest)
        for width in (line.left[part], line.right[part]):
            bend[1:-1] += np.abs(np.diff(width, 2)) / line.spacing**2
        # A chord of length c on a curve of curvature k sags by k * c**2 / 8.
        pieces_a_meter = np.maximum(np.sqrt(bend / (8 * SAG * px)), 1 / (longest * px))
        keep = np.diff(np.floor(np.cumsum(pieces_a_meter) * line.spacing), prepend=-1) > 0
        for flags in (line.surface[part], line.curb_left[part], line.curb_right[part]):
            changes = flags[1:] != flags[:-1]
            keep[1:] |= changes
            keep[:-1] |= changes
        keep[-1] = True
        if stop - start > 1:
            yield start + np.flatnonzero(keep)


def _beside(line: Line, samples: Indices, side: int, inset: Floats | float) -> Vectors:
    """Places inside the left edge (side 1) or the right (side -1)."""
    width = (line.left if side > 0 else line.right)[samples]
    offset = side * np.maximum(width - inset, 0.0)
    places: Vectors = line.places[samples] + 1j * np.exp(1j * line.heading[samples]) * offset
    return places


def _by_surface(line: Line, samples: Indices, colors: dict[SurfaceName, Color]) -> Colors:
    names, which = np.unique(line.surface[samples], return_inverse=True)
    return np.array([colors[name] for name in names], float)[which]


def _draw_edges(paint: Painter, line: Line, samples: Indices) -> None:
    colors = _by_surface(line, samples[:-1], _EDGE_COLORS)
    width = max(CURB_WIDTH, paint.px) + paint.px
    for side in (1, -1):
        paint.polyline(as_xy(_beside(line, samples, side, width / 2)), colors, width)


def _draw_curbs(paint: Painter, line: Line, near: Flags) -> None:
    """The red blocks. The white ones are the edge line, showing wider."""
    for side, curbed in ((1, line.curb_left), (-1, line.curb_right)):
        starts = np.flatnonzero((near & curbed)[:-CURB_BLOCK] & curbed[CURB_BLOCK:])
        starts = starts[starts % (2 * CURB_BLOCK) == 0]
        tails = _beside(line, starts, side, CURB_WIDTH / 2)
        heads = _beside(line, starts + CURB_BLOCK, side, CURB_WIDTH / 2)
        width = CURB_WIDTH + paint.px
        for tail, head in zip(tails.tolist(), heads.tolist(), strict=True):
            middle, step = (tail + head) / 2, head - tail
            paint.box(middle.real, middle.imag, abs(step), width, phase(step), palette.CURB)


def _surface(
    line: Line, samples: Indices, colors: Colors | None, curbs: bool, px: float
) -> Surface:
    starts = samples[:-1]
    colors = _by_surface(line, starts, SURFACE_COLORS) if colors is None else colors[starts]
    thin = max(EDGE_LINE, 0.6 * px)
    left, right = (
        as_xy(_beside(line, samples, side, np.where(curbed[samples] & curbs, CURB_WIDTH, thin)))
        for side, curbed in ((1, line.curb_left), (-1, line.curb_right))
    )
    return left, right, colors


def _draw_surface(paint: Painter, stretches: list[Surface]) -> None:
    """The hard-edged strips go together, which makes them one cheap batch."""
    for stretch in stretches:
        paint.strip(*stretch)
    for *edges, colors in stretches:
        for edge in edges:
            paint.polyline(edge, colors, paint.px)


def _draw_dashes(paint: Painter, line: Line, near: Flags) -> None:
    starts = np.flatnonzero(near[:-DASH_EVERY:DASH_EVERY]) * DASH_EVERY + DASH_EVERY // 2
    starts = starts[np.isin(line.surface[starts], PAVED)]
    tails, heads = (
        as_xy((_beside(line, samples, 1, 0.0) + _beside(line, samples, -1, 0.0)) / 2)
        for samples in (starts, starts + 2)
    )
    paint.lines(tails, heads, fade(palette.ROAD_LINE, 0.28), 0.18)
