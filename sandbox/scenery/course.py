"""Paints a whole track in order: bare, or among its scenery."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import takewhile

import numpy as np
import shapely

from sandbox.core import palette
from sandbox.core.palette import SURFACE_COLORS, Color, fade, mix, rgb
from sandbox.scenery.brush import Bounds, Brush, grown, meets, strokes, within
from sandbox.scenery.buildings import DETAIL_PX, roof_items
from sandbox.scenery.footprints import rounded
from sandbox.scenery.land import paint_apron, paint_land
from sandbox.scenery.light import SHADOW_FALL
from sandbox.scenery.noise import randoms
from sandbox.scenery.placement import scenery_of
from sandbox.scenery.roads import Colors, paint_deck_shadow, paint_roads, paint_route
from sandbox.scenery.structures import paint_flat_items, paint_night, paint_structures
from sandbox.scenery.themes import ThemeStyle, style_of
from sandbox.track.arrays import (
    Vectors,
    as_vectors,
    as_xy,
    distances_along,
    evenly_along,
    vectors_of,
)
from sandbox.track.compiled import Track
from sandbox.track.spec import WALL_THICKNESS, Patch, TrackSpec

CHECKER = 0.8
"""The side of a square of the finish line."""
GRAIN_CELL = 8.0
"""Each square of ground this wide holds one fleck."""
GRAIN_ZOOM = 11.0
"""Further out than this, flecks drop out so that as many stay in view."""
NO_GRAIN_ZOOM = 3.0
CONCRETE = rgb("c9ccc8")


def ground_color(spec: TrackSpec) -> Color:
    """Clear the screen to this: a bare track's runoff is not drawn."""
    style = style_of(spec)
    night = style.night or (255, 255, 255, 255)
    red, green, blue, alpha = (a * b // 255 for a, b in zip(style.ground[0], night, strict=True))
    return red, green, blue, alpha


def paint_place(
    track: Track, colors: Colors | None, brush: Brush, bounds: Bounds
) -> Iterator[None]:
    """The track among its scenery. It pauses between layers, so that work can be spread out."""
    scenery = scenery_of(track)
    style = scenery.style
    yield from paint_land(brush, scenery, bounds)
    yield
    groups = []
    for items in scenery.items_in(grown(bounds, 3.0), brush.px):
        if items:
            groups.append(items)
        yield
    if brush.px <= DETAIL_PX:
        near = scenery.buildings.touching(shapely.box(*bounds), 4.0)
        groups += roof_items(scenery.buildings.shapes[near], style.night is not None)
    yield from paint_flat_items(brush, style, groups)
    paint_apron(brush, scenery, bounds)
    yield
    yield from _paint_levels(brush, track, bounds, colors, style)
    yield from paint_structures(brush, scenery, bounds, groups)
    if style.night:
        yield from paint_night(brush, style, groups)


def paint_course(brush: Brush, track: Track, bounds: Bounds, colors: Colors | None) -> None:
    """A bare track. `colors` replaces the road's, with a row for each sample."""
    list(_paint_levels(brush, track, bounds, colors, None))


def _paint_levels(
    brush: Brush, track: Track, bounds: Bounds, colors: Colors | None, style: ThemeStyle | None
) -> Iterator[None]:
    # A lot of the road's own surface goes under it, so that the course stays marked.
    surface = track.spec.surface if (track.line.surface == track.spec.surface).all() else None
    lots = list(takewhile(lambda patch: patch.surface == surface, track.patches))
    for level in range(track.levels):
        if level:
            paint_deck_shadow(brush, track, bounds, level)
        underlay = partial(paint_patches, brush, () if level else lots, bounds, style)
        yield from paint_roads(brush, track, bounds, level, colors, style, underlay=underlay)
        if not level:
            yield
            paint_patches(brush, track.patches[len(lots) :], bounds, style)
            _paint_grain(brush, bounds)
            yield
            if style and not track.has_road:
                paint_route(brush, track, bounds)
        if track.has_road:
            _paint_start_and_finish(brush, track, bounds, level)
        _paint_walls(brush, track, bounds, level, style)
        yield


def paint_patches(
    brush: Brush,
    patches: Iterable[Patch],
    bounds: Bounds | None = None,
    style: ThemeStyle | None = None,
) -> None:
    for patch in patches:
        outline, color = patch_outline(patch), patch_color(patch, style)
        if bounds and not meets(grown(bounds, 1.0), outline):
            continue
        brush.polygon(as_xy(outline), color)
        if style:
            rim = palette.ROAD_LINE if patch.road else mix(color, palette.WALL, 0.12)
            brush.polyline(as_xy(outline), rim, max(0.25, brush.px), closed=True)


def patch_color(patch: Patch, style: ThemeStyle | None) -> Color:
    own = style.grass if style and patch.surface == "grass" else None
    return own or SURFACE_COLORS[patch.surface]


@lru_cache(512)
def patch_outline(patch: Patch) -> Vectors:
    return rounded(vectors_of(patch.points))


def _paint_grain(brush: Brush, bounds: Bounds) -> None:
    """Light and dark flecks, always in the same places, which show motion on every surface."""
    zoom = 1 / brush.px
    if zoom < NO_GRAIN_ZOOM:
        return
    left, bottom, right, top = (edge // GRAIN_CELL for edge in bounds)
    cells = (np.arange(left, right + 1) + 1j * np.arange(bottom, top + 1)[:, None]).ravel()
    across, up, size, rank, *_ = randoms(0, cells.real, cells.imag)
    shown = rank < (zoom / GRAIN_ZOOM) ** 2
    centers, size = (cells + across + 1j * up)[shown] * GRAIN_CELL, size[shown]
    colors = np.where(size[:, None] < 0.4, fade(palette.ROAD_LINE, 0.2), palette.SHADOW)
    radius = np.maximum(0.1 + 0.1 * size, 1.2 * brush.px)
    brush.boxes(as_xy(centers), 2 * radius, 2 * radius, 1, colors, radius)


def timing_lines(track: Track) -> dict[float, bool]:
    """By distance, whether each is checkered: a loop's one line is, and an open course's last."""
    lines = {track.finish_line: True}
    if not track.closed:
        lines[track.start_line if track.spec.run_up else 0.0] = False
    return lines


def _paint_start_and_finish(brush: Brush, track: Track, bounds: Bounds, level: int) -> None:
    for distance, is_checkered in timing_lines(track).items():
        (x, y, heading), width = track.middle_at(distance), sum(track.widths_at(distance))
        is_in_view = within(bounds, np.array(complex(x, y)), width)
        if not is_in_view or track.position_at(distance).level != level:
            continue
        count, onward = max(2, round(width / max(CHECKER, 3 * brush.px))), np.exp(1j * heading)
        size = width / count
        brush.boxes((x, y), size * (1 + is_checkered), width, onward, palette.ROAD_LINE)
        if is_checkered:
            squares = np.arange(count)
            shifts = (squares % 2 - 0.5 + 1j * (squares + 0.5 - count / 2)) * size * onward
            brush.boxes(as_xy(complex(x, y) + shifts), size, size, onward, palette.WALL)


def _paint_walls(
    brush: Brush, track: Track, bounds: Bounds, level: int, style: ThemeStyle | None
) -> None:
    walls = [wall for wall, own in zip(track.walls, track.wall_levels, strict=True) if own == level]
    if not walls:
        return
    starts = as_vectors(np.concatenate([wall[:-1] for wall in walls]))
    ends = as_vectors(np.concatenate([wall[1:] for wall in walls]))
    shown = within(bounds, starts, np.abs(ends - starts) + 3 * WALL_THICKNESS)
    starts, ends = starts[shown], ends[shown]
    if style and not level:
        fall = 0.7 * SHADOW_FALL
        for wall in map(as_vectors, walls):
            if meets(grown(bounds, 2.0), wall):
                brush.polyline(as_xy(wall + fall), palette.SHADOW, 0.8)
    strokes(brush, starts, ends, palette.WALL, max(WALL_THICKNESS, 2 * brush.px))
    if style and 2 * brush.px < WALL_THICKNESS:
        strokes(brush, starts, ends, CONCRETE, WALL_THICKNESS * 0.7)
    elif 3 * brush.px < WALL_THICKNESS:
        strokes(brush, starts, ends, palette.MUTED, WALL_THICKNESS / 3)
    for barrier in map(as_vectors, [] if level else track.barriers):
        if meets(grown(bounds, 2.0), barrier):
            places = evenly_along(barrier, 2 * max(round(distances_along(barrier)[-1] / 2), 1) + 2)
            width = max(WALL_THICKNESS, 2 * brush.px)
            brush.polyline(as_xy(places), palette.ROAD_LINE, width)
            strokes(brush, places[::2], (2 * places[1::2] + places[::2]) / 3, palette.CONE, width)
