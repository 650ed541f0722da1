"""The roads themselves: surface, edge lines, curbs, lane paint and wear.

They are painted as a map paints streets: every edge first, then the surfaces a little narrower over
them. Where roads join, cross or fold in a tight corner, the surface hides the stray lines.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from math import ceil
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sandbox.core import palette
from sandbox.core.palette import SURFACE_COLORS, Color, fade, mix
from sandbox.core.surfaces import SurfaceName
from sandbox.scenery.brush import Bounds, Brush, strokes, within
from sandbox.scenery.light import SHADOW_FALL, slope_tone, toned
from sandbox.scenery.themes import ThemeStyle
from sandbox.track.arrays import Flags, Floats, Indices, Vectors, as_vectors, as_xy, distinct, runs
from sandbox.track.compiled import Track
from sandbox.track.line import Line
from sandbox.track.road import Road

Colors = NDArray[np.float64]
"""RGBA rows."""

EDGE_LINE = 0.28
CURB_WIDTH = 1.0
CURB_BLOCK = 2
"""Samples in a block of one color."""
DASH_EVERY, DASH_LENGTH = 9, 3
CROSSWALK_EVERY = 171
SAG = 0.08
"""Layout units by which a straight piece may cut inside the curve."""
SAMPLE_PX = 16
"""Closer in than this many layout units to a sample, places are put between the samples."""
LONGEST_PIECE, LONGEST_COLORED_PIECE = 200, 10
DETAIL_ZOOM = 1.5
"""Further out than this, curbs and dashes would be specks."""
MARGIN = 6.0
"""Meters past a road's edge that its verge may reach."""
PAVED = ("asphalt", "wet")
PALER = 0.12
BANK_BANDS = 6
FAINT_DASH = fade(palette.ROAD_LINE, 0.28)

EDGE_COLORS = {
    # Only paving takes paint; loose roads have a bank.
    surface: palette.ROAD_LINE if surface in PAVED else mix(color, palette.WALL, 0.3)
    for surface, color in SURFACE_COLORS.items()
}


class RoadRun(NamedTuple):
    """A run of the main road, at as few places as draw it true."""

    samples: Indices
    """The one at or before each place."""
    center: Vectors
    leftward: Vectors
    left: Floats
    right: Floats

    def beside(self, side: int, inset: Floats | float) -> Floats:
        """Places inside the left edge (side 1) or the right (side -1)."""
        width = self.left if side > 0 else self.right
        return as_xy(self.center + self.leftward * side * np.maximum(width - inset, 0.0))

    def across(self, share: Floats | float, shift: Floats | float = 0.0) -> Floats:
        """From the right edge at 0 to the left at 1, and then `shift` meters more."""
        offset = (self.left + self.right) * share - self.right + shift
        return as_xy(self.center + self.leftward * offset)


class Strokes(NamedTuple):
    """Straight pieces of paint."""

    starts: Vectors
    ends: Vectors
    width: float
    color: Color


class _SidePieces(NamedTuple):
    """All side roads as straight pieces with round ends, so that a town is one batch."""

    starts: Vectors
    ends: Vectors
    widths: Floats
    colors: Colors
    edge_colors: Colors
    levels: Indices

    def near(self, bounds: Bounds, level: int) -> "_SidePieces | None":
        shown = within(bounds, self.starts, np.abs(self.ends - self.starts) + self.widths + MARGIN)
        shown &= self.levels == level
        fields: list[Any] = [field[shown] for field in self]
        return _SidePieces(*fields) if shown.any() else None


def paint_roads(
    brush: Brush, track: Track, bounds: Bounds, level: int, colors: Colors | None,
    style: ThemeStyle | None, widening: float = 1.0,
    underlay: Callable[[], None] = lambda: None,
) -> Iterator[None]:  # fmt: skip
    """One level, with pauses. `colors` replaces the main road's, with a row for each sample.

    A style adds what would cost too much to draw on every frame. `widening` scales the main road.
    `underlay` paints what lies between the verges and the roads.
    """
    line, px = track.line, brush.px
    if widening > 1:
        line = replace(line, left=line.left * widening, right=line.right * widening)
    near = _near(track, bounds, level, MARGIN)
    is_plain = colors is None and track.flat
    stretches = list(
        _stretches(line, near, px, LONGEST_PIECE if is_plain else LONGEST_COLORED_PIECE)
    )
    sides = _side_pieces(track).near(bounds, level) if track.side_roads else None
    is_in_view = near.any() or sides is not None
    if is_in_view and style and style.verge and not level:
        ends = np.array([0.0, len(near) - 1] if track.has_road and not track.closed else [])
        yield from _paint_verges(brush, stretches, sides, stretch_at(line, ends), *style.verge)
    underlay()
    if not is_in_view:
        return
    yield
    detailed, thin = px < widening / DETAIL_ZOOM, max(EDGE_LINE, 1.2 * px)
    curb = max(CURB_WIDTH, 2.2 * px) if detailed else thin
    if sides:
        _paint_side_roads(brush, sides, sides.edge_colors, 0.0)
    for stretch in stretches:
        width = curb + px
        edge_colors = by_surface(line, stretch.samples[:-1], EDGE_COLORS)
        for side in (1, -1):
            brush.polyline(stretch.beside(side, width / 2), edge_colors, width)
    if detailed:
        yield
        _paint_curbs(brush, line, near, curb)
    yield
    if sides:
        _paint_side_roads(brush, sides, sides.colors, -thin)
    _paint_surface(brush, line, stretches, colors, curb, thin)
    if detailed and colors is None and widening == 1:
        for stretch in stretches:
            yield
            _paint_banking(brush, line, stretch)
            if style:
                _paint_wear(brush, line, stretch)
        yield
        for starts, ends, width, color in lane_paint(line, near, style):
            facing = np.exp(1j * np.angle(ends - starts))
            brush.boxes(as_xy((starts + ends) / 2), np.abs(ends - starts), width, facing, color)


def paint_deck_shadow(brush: Brush, track: Track, bounds: Bounds, level: int) -> None:
    """It falls further to the side, the higher the deck is above the land."""
    near = _near(track, bounds, level, 3 * MARGIN)
    for stretch in _stretches(track.line, near, brush.px, LONGEST_COLORED_PIECE):
        land = track.terrain.heights(stretch.center.real, stretch.center.imag)
        height = np.clip(track.line.z[stretch.samples] - land, 1.0, 12.0)
        fall = height * (SHADOW_FALL / stretch.leftward).real
        for spread in (0.6, 1.0, 1.4):
            left, right = stretch.across(1.0, fall + spread), stretch.across(0.0, fall - spread)
            brush.strip(left[1:-1], right[1:-1], fade(palette.SHADOW, 0.6))


def decked_side_roads(track: Track) -> list[Road]:
    """Those that cross a bridge."""
    raised = track.raised_side_roads.values() if track.has_bridges else ()
    return [road for road in raised if road.line.level.any()]


def paint_route(brush: Brush, track: Track, bounds: Bounds) -> None:
    """The rubber that other cars have left on a gymkhana's lot."""
    near = within(bounds, track.line.places, MARGIN)
    for stretch in _stretches(track.line, near, brush.px, LONGEST_COLORED_PIECE):
        _paint_wear(brush, track.line, stretch)


def _near(track: Track, bounds: Bounds, level: int, margin: float) -> Flags:
    line = track.line
    near = within(bounds, line.places, line.left + line.right + margin) & track.has_road
    if track.has_bridges:
        on_level = line.level == level
        near &= on_level | np.roll(on_level, 1) | np.roll(on_level, -1)
    return near


def _stretches(line: Line, near: Flags, px: float, longest: float) -> Iterator[RoadRun]:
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
            kept, parts = start + np.flatnonzero(keep), min(ceil(1 / (SAMPLE_PX * px)), 8)
            steps = np.arange((len(kept) - 1) * parts + 1) / parts
            yield stretch_at(line, np.interp(steps, np.arange(len(kept)), kept))


def stretch_at(line: Line, positions: Floats) -> RoadRun:
    """Positions count samples. Between two samples the center line is an arc."""
    samples = np.minimum(positions.astype(int), len(line.distance) - 2)
    share, following = positions - samples, samples + 1

    def between(values: NDArray[Any]) -> NDArray[Any]:
        first = values[samples]
        return np.asarray(first + (values[following] - first) * share)

    leftward = 1j * np.exp(1j * between(line.heading))
    turn = line.heading[following] - line.heading[samples]
    bulge = turn * line.spacing * share * (1 - share) / 2
    center = between(line.places) - leftward * bulge
    return RoadRun(samples, center, leftward, between(line.left), between(line.right))


def by_surface(line: Line, samples: Indices, colors: dict[SurfaceName, Color]) -> Colors:
    surfaces, rows = line.surface[samples], np.empty((len(samples), 4))
    for surface in distinct(surfaces):
        rows[surfaces == surface] = colors[surface]
    return rows


def is_paved(line: Line, samples: Indices) -> Flags:
    return np.array([surface in PAVED for surface in line.surface[samples].tolist()], bool)


@lru_cache(4)
def _side_pieces(track: Track) -> _SidePieces:
    sides = zip(track.side_roads, track.spec.side_roads, strict=True)
    each = (_pieces_of(road.line, side.counts_for_lap) for road, side in sides)
    return _SidePieces(*map(np.concatenate, zip(*each, strict=True)))


@lru_cache(4096)
def _pieces_of(line: Line, counts: bool) -> _SidePieces:
    """One that is no part of the lap is paler, so that the course stands out in a town."""
    widths = line.left + line.right
    keep = np.diff(np.floor(np.cumsum(np.abs(np.gradient(line.heading))) / 0.04), prepend=-1) > 0
    keep[1:] |= (np.diff(np.floor(widths * 10)) != 0) | (line.surface[1:] != line.surface[:-1])
    keep[1:] |= line.level[1:] != line.level[:-1]
    keep[::24] = keep[-1] = True
    kept = np.flatnonzero(keep)
    middle = line.places + 0.5j * np.exp(1j * line.heading) * (line.left - line.right)
    colors, edges = (by_surface(line, kept[:-1], each) for each in (SURFACE_COLORS, EDGE_COLORS))
    return _SidePieces(
        middle[kept[:-1]],
        middle[kept[1:]],
        widths[kept[:-1]],
        toned(colors, 0.0 if counts else PALER),
        edges,
        line.level[kept[:-1]],
    )


def _paint_side_roads(
    brush: Brush, sides: _SidePieces, color: Colors | Color, margin: float
) -> None:
    widths = np.maximum(sides.widths + 2 * margin, brush.px)
    if not sides.levels.any():
        strokes(brush, sides.starts, sides.ends, color, widths)
        return
    # A deck ends square. Its surface is the longer, and so covers the rim across its ends.
    step = sides.ends - sides.starts
    lengths, facing = np.abs(step) + 0.3 - 2 * margin, np.exp(1j * np.angle(step))
    brush.boxes(as_xy(sides.starts + step / 2), lengths, widths, facing, color)


def _paint_verges(
    brush: Brush, stretches: list[RoadRun], sides: _SidePieces | None, ends: RoadRun,
    width: float, color: Color,
) -> Iterator[None]:  # fmt: skip
    """Around each end of an open road, they make a place to turn."""
    for margin, shade in ((width + 0.2, mix(color, palette.WALL, 0.14)), (width, color)):
        yield
        if sides:
            _paint_side_roads(brush, sides, shade, margin - width / 3)
        size = ends.left + ends.right + 2 * margin
        brush.boxes(ends.across(0.5), size, size, 1, shade, size / 2)
        for stretch in stretches:
            for side in (1, -1):
                brush.polyline(stretch.beside(side, 0.5 - margin / 2), shade, margin + 1)


def _paint_curbs(brush: Brush, line: Line, near: Flags, width: float) -> None:
    """The red blocks. The white ones are the edge line, showing wider."""
    block = max(CURB_BLOCK, round(4 * brush.px))
    for side, curbed in ((1, line.curb_left), (-1, line.curb_right)):
        starts = np.flatnonzero((near & curbed)[:-block] & curbed[block:])
        starts = starts[starts % (2 * block) == 0]
        if len(starts):
            # Each block is a line of four pieces, joined to the next by two of no width.
            steps = block * np.array([-0.01, 0, 0.25, 0.5, 0.75, 1, 1.01])
            places = stretch_at(line, np.maximum(starts[:, None] + steps, 0).ravel())
            widths = np.tile([0, 1, 1, 1, 1, 0, 0], len(starts))[:-1] * (width + brush.px)
            brush.polyline(places.beside(side, width / 2), palette.CURB, widths)


def _paint_surface(
    brush: Brush,
    line: Line,
    stretches: list[RoadRun],
    own: Colors | None,
    curb: float,
    thin: float,
) -> None:
    """The hard-edged strips go together, which makes them one cheap batch."""
    strips = []
    for stretch in stretches:
        starts = stretch.samples[:-1]
        colors = by_surface(line, starts, SURFACE_COLORS) if own is None else own[starts]
        if own is None and (line.grade[starts].any() or line.bank[starts].any()):
            uphill = stretch.leftward[:-1] * (-1j * line.grade[starts] - np.tan(line.bank[starts]))
            colors = toned(colors, 0.5 * slope_tone(uphill))
        left, right = (
            stretch.beside(side, np.where(curbed[stretch.samples], curb, thin))
            for side, curbed in ((1, line.curb_left), (-1, line.curb_right))
        )
        strips.append((left, right, colors))
        brush.strip(left, right, colors)
    for *edges, colors in strips:
        for edge in edges:
            brush.polyline(edge, colors, brush.px)


def _paint_banking(brush: Brush, line: Line, stretch: RoadRun) -> None:
    """Bands that darken toward the low edge."""
    bank = line.bank[stretch.samples[:-1]]
    if np.abs(bank).max() < 0.02:
        return
    for band in range(BANK_BANDS):
        height = bank * (0.5 - (band + 0.5) / BANK_BANDS)
        colors = np.where(height[:, None] > 0, (255, 255, 240, 0.0), (10, 16, 28, 0.0))
        colors[:, 3] = np.minimum(np.abs(height) * np.where(height > 0, 170, 330), 60)
        one, other = (stretch.across(0.03 + 0.94 * (band + step) / BANK_BANDS) for step in (0, 1))
        brush.strip(one, other, colors)


@lru_cache(4)
def worn_line(line: Line) -> tuple[Floats, Floats]:
    """Where traffic runs, as a share of the way across, and how dark it has left the road."""

    def smoothed(samples: int) -> Floats:
        window = np.hanning(2 * samples + 1)
        padded = np.pad(line.curvature, samples, "wrap")
        return np.convolve(padded, window / window.sum(), "valid")

    corner = smoothed(25)
    return 0.5 + 0.24 * np.tanh(110 * (corner - 0.8 * smoothed(70))), np.tanh(50 * np.abs(corner))


def _paint_wear(brush: Brush, line: Line, stretch: RoadRun) -> None:
    shares, darkness = worn_line(line)
    colors = by_surface(line, stretch.samples[:-1], palette.MARK_COLORS)
    colors[:, 3] = 5 + 7 * darkness[stretch.samples[:-1]]
    colors[~is_paved(line, stretch.samples[:-1]), 3] *= 1.8
    along = (stretch.center - line.places[stretch.samples]) / (-1j * stretch.leftward)
    share = np.interp(line.distance[stretch.samples] + along.real, line.distance, shares)
    for shift, width in ((0, 3.4), (-0.8, 1.0), (0.8, 1.0), (-0.8, 0.5), (0.8, 0.5)):
        brush.polyline(stretch.across(share, shift), colors, width)


def lane_paint(line: Line, near: Flags, style: ThemeStyle | None) -> Iterator[Strokes]:
    """The dashes down the middle, and a town's crosswalks."""
    starts = np.flatnonzero(near[:-DASH_EVERY:DASH_EVERY]) * DASH_EVERY + DASH_EVERY // 2
    starts = starts[is_paved(line, starts)]
    color = fade(style.center_line, 0.7) if style and style.center_line else FAINT_DASH
    if not len(starts) or (style and not style.center_line):
        return
    crossing = np.zeros(len(starts), bool)
    if style and style.crosswalks:
        crossing = (starts % CROSSWALK_EVERY // DASH_EVERY == 5) & (line.level[starts] == 0)
        crossing &= np.abs(line.curvature[starts]) < 0.01
        for start in starts[crossing]:
            at = stretch_at(line, np.array([start + DASH_LENGTH / 2]))
            count = int((at.left + at.right).item() / 1.2) - 1
            bars = as_vectors(at.across(0.5)) + at.leftward * 1.2 * (
                np.arange(count) - count / 2 + 0.5
            )
            half = 1.7j * at.leftward
            yield Strokes(bars - half, bars + half, 0.6, fade(palette.ROAD_LINE, 0.55))
    dashes = starts[~crossing].astype(float)
    tails, heads = (stretch_at(line, dashes + ahead).across(0.5) for ahead in (0, DASH_LENGTH))
    yield Strokes(as_vectors(tails), as_vectors(heads), 0.2, color)
