"""The paint in one square: edge lines, curbs, dashes, wear, the start line and parking bays."""

from collections.abc import Iterator

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from sandbox.core import palette
from sandbox.core.palette import fade, mix
from sandbox.render.meshes import decals, pit_paint
from sandbox.render.meshes.covers import GroundCover
from sandbox.render.meshes.mesh import Vertices
from sandbox.render.meshes.solids import outlines
from sandbox.scenery.brush import Bounds
from sandbox.scenery.course import CHECKER, timing_lines
from sandbox.scenery.items import Items
from sandbox.scenery.light import toned
from sandbox.scenery.roads import (
    CURB_BLOCK,
    CURB_WIDTH,
    EDGE_COLORS,
    EDGE_LINE,
    PAVED,
    by_surface,
    is_paved,
    lane_paint,
    worn_line,
)
from sandbox.scenery.themes import style_of
from sandbox.track.arrays import Flags, Indices, Vectors, as_vectors, runs
from sandbox.track.compiled import Track
from sandbox.track.line import Line

_LONGEST_PIECE = 4.0
"""So that paint follows the ground."""
_BERM = 0.6
_SLAB = 8.0
_JOINT = 20, 28, 40, 26


def inside(bounds: Bounds, places: Vectors) -> Flags:
    """Each place is inside exactly one square of a grid."""
    left, bottom, right, top = bounds
    x, y = places.real, places.imag
    return (left <= x) & (x < right) & (bottom <= y) & (y < top)


def road_paint(track: Track, bounds: Bounds, level: int) -> Iterator[Vertices]:
    ends, levels = pit_paint.pit_strokes(track)
    if len(own := ends[inside(bounds, ends.mean(axis=1)) & (levels == level)]):
        yield decals.strokes(own[:, 0], own[:, 1], pit_paint.WIDTH, pit_paint.COLOR)
    line = track.line
    near = _samples_in(line, bounds, level)
    if not (near.any() and track.has_road):
        return
    style = style_of(track.spec) if track.spec.has_scenery else None
    for strokes in lane_paint(line, near, style):
        yield decals.strokes(*strokes)
    samples = np.flatnonzero(near)
    for side, edge, curbed in zip(
        (1, -1), track.edges, (line.curb_left, line.curb_right), strict=True
    ):
        if level:
            colors = by_surface(line, samples, EDGE_COLORS)
            yield _beside(line, as_vectors(edge), samples, side, EDGE_LINE, colors)
        yield from _curbs(line, as_vectors(edge), samples[curbed[samples]], side)
    yield from _timing_lines(track, bounds, level)


def rims(covers: list[GroundCover], bounds: Bounds, gaps: BaseGeometry) -> Iterator[Vertices]:
    """A line on the border of each road, verge and patch, unless more road lies beyond it."""
    roads = [cover.area for cover in covers if cover.kind == "road"]
    last_road = max((n for n, cover in enumerate(covers) if cover.kind == "road"), default=-1)
    for index, cover in enumerate(covers):
        if cover.kind not in ("road", "verge", "patch"):
            continue
        others = [each.area for each in covers[index + 1 :] if each.kind == "patch"]
        others += [area for area in roads if area is not cover.area and index <= last_road]
        border = shapely.clip_by_rect(cover.area.boundary, *bounds)
        border = border if gaps.is_empty else border.difference(gaps)
        if others:
            border = border.difference(shapely.union_all(others).buffer(0.08, quad_segs=1))
        is_lined = cover.kind == "road" or (cover.kind == "patch" and cover.surface == "asphalt")
        color = EDGE_COLORS[cover.surface] if is_lined else mix(cover.color, palette.WALL, 0.07)
        width = 0.8 * EDGE_LINE
        if cover.kind == "road" and cover.surface not in PAVED:  # a berm of what was thrown off it
            color, width = mix(cover.color, palette.SMOKE_COLORS[cover.surface], 0.8), _BERM
        for path in _paths(border):
            yield decals.line(path, width, (*color[:3], 255))


def item_paint(items: Items) -> Iterator[Vertices]:
    for part in items.model.parts:
        if part.form == "paint":
            corners = outlines(items, part)
            corners = corners if part.length > part.width else np.roll(corners, 1, axis=1)
            starts, ends = corners[:, 1:3].mean(axis=1), corners[:, [0, 3]].mean(axis=1)
            color = toned((part.colors or items.model.colors)[0], part.tone)
            yield decals.strokes(starts, ends, min(part.length, part.width), color)


def slab_joints(covers: list[GroundCover], bounds: Bounds) -> Iterator[Vertices]:
    """The cracks between concrete slabs, on bare ground only."""
    left, bottom, right, top = bounds
    steps = np.arange(0, right - left, _SLAB) + _SLAB / 2
    lines = [[(left + at, bottom), (left + at, top)] for at in steps]
    lines += [[(left, bottom + at), (right, bottom + at)] for at in steps]
    bare = shapely.box(*bounds).difference(shapely.union_all([cover.area for cover in covers]))
    pieces = shapely.get_parts(shapely.intersection(shapely.linestrings(lines), bare))
    pieces = shapely.segmentize(pieces[shapely.length(pieces) > 0], _SLAB)
    xy, piece = shapely.get_coordinates(pieces, return_index=True)
    places, joined = as_vectors(xy), piece[1:] == piece[:-1]
    yield decals.strokes(places[:-1][joined], places[1:][joined], 0.1, _JOINT)


def _paths(lines: BaseGeometry) -> Iterator[Vectors]:
    for part in shapely.get_parts(shapely.segmentize(shapely.line_merge(lines), _LONGEST_PIECE)):
        yield as_vectors(shapely.get_coordinates(part))


def _beside(
    line: Line, edge: Vectors, samples: Indices, side: int, width: float, colors: np.ndarray
) -> Vertices:
    """A band just inside an edge, from each sample to the next."""
    pairs = np.column_stack((samples, samples + 1))
    leftward = 1j * np.exp(1j * line.heading[pairs])
    return decals.pieces(
        edge[pairs] - side * leftward * (width / 2 - 0.12), leftward, width, colors
    )


def _curbs(line: Line, edge: Vectors, samples: Indices, side: int) -> Iterator[Vertices]:
    is_red = (samples // CURB_BLOCK % 2 == 0)[:, None]
    yield _beside(
        line, edge, samples, side, CURB_WIDTH, np.where(is_red, palette.CURB, palette.ROAD_LINE)
    )


def _samples_in(line: Line, bounds: Bounds, level: int) -> Flags:
    """Those that a step of the road begins at."""
    return np.append(inside(bounds, line.places[:-1]) & (line.level[:-1] == level), False)


def wear(track: Track, bounds: Bounds) -> Iterator[Vertices]:
    """Two dark tracks where the tires usually run."""
    line, near = track.line, _samples_in(track.line, bounds, 0)
    shares, darkness = worn_line(line)
    for start, stop in runs(near):
        samples = np.append(np.arange(start, stop, 3), stop)
        colors = by_surface(line, samples[:-1], palette.MARK_COLORS)
        colors[:, 3] = (9 + 20 * darkness[samples[:-1]]) * np.where(
            is_paved(line, samples[:-1]), 1, 1.8
        )
        pairs = np.column_stack((samples[:-1], samples[1:]))
        leftward = 1j * np.exp(1j * line.heading[pairs])
        offset = (line.left[pairs] + line.right[pairs]) * shares[pairs] - line.right[pairs]
        for shift in (-0.8, 0.8):
            yield decals.pieces(
                line.places[pairs] + leftward * (offset + shift), leftward, 0.5, colors
            )


def _timing_lines(track: Track, bounds: Bounds, level: int) -> Iterator[Vertices]:
    for distance, is_checkered in timing_lines(track).items():
        (x, y, heading), width = track.middle_at(distance), sum(track.widths_at(distance))
        middle, onward = np.array([complex(x, y)]), np.exp(1j * heading)
        if inside(bounds, middle).all() and track.position_at(distance).level == level:
            count = max(2, round(width / CHECKER))
            size, squares = width / count, np.arange(count)
            across = middle + 1j * onward * size * (np.arange(count + 1) - count / 2)
            yield decals.line(across, size * (1 + is_checkered), palette.ROAD_LINE)
            if is_checkered:
                starts = across[:-1] + (squares % 2 - 1 + 0.5j) * size * onward
                yield decals.strokes(starts, starts + size * onward, size, fade(palette.WALL, 0.95))
