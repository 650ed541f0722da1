"""What stands on and beside the road: lines to cross, walls, props, and the judges' marks."""

from collections.abc import Iterable
from math import pi

import numpy as np

from sandbox.core import palette
from sandbox.core.maths import Pose
from sandbox.core.palette import Color, fade
from sandbox.gui.painter import Painter
from sandbox.render.camera import Region
from sandbox.track.arrays import as_vectors, as_xy, vectors_of
from sandbox.track.compiled import Track
from sandbox.track.spec import PROPS, WALL_THICKNESS, Prop, PropKind, TrackSpec

CHECKER = 0.8
SUN = 0.16 - 0.22j
"""Where a shadow falls from what casts it."""

_PROP_RINGS: dict[PropKind, tuple[tuple[float, Color], ...]] = {
    "cone": ((1.25, palette.CONE), (0.75, palette.ROAD_LINE), (0.4, palette.CONE)),
    "barrel": ((1.0, palette.ROAD_LINE), (0.8, palette.BARREL)),
    "tires": ((1.0, palette.WALL), (0.62, palette.FAINT), (0.42, palette.BACKDROP)),
}
"""Discs from the bottom up, as shares of the prop's radius."""


def draw_start_and_finish(paint: Painter, track: Track, region: Region) -> None:
    """A loop has one checkered line; an open course starts at a plain one and ends checkered."""
    if not track.closed:
        _draw_bar(paint, track, 0.0, CHECKER)
    distance = 0.0 if track.closed else track.length
    if complex(*track.pose_at(distance)[:2]) not in region.grown(sum(track.widths_at(distance))):
        return
    left, right = track.widths_at(distance)
    count = max(2, round((left + right) / max(CHECKER, 3 * paint.px)))
    size = (left + right) / count
    middle = _draw_bar(paint, track, distance, 2 * size)
    onward = np.exp(1j * middle.heading)
    for square in range(count):
        shift = complex(square % 2 - 0.5, square + 0.5 - count / 2) * size * onward
        paint.box(
            middle.x + shift.real, middle.y + shift.imag, size, size, middle.heading, palette.WALL
        )


def _draw_bar(paint: Painter, track: Track, distance: float, depth: float) -> Pose:
    left, right = track.widths_at(distance)
    middle = track.pose_at(distance, (left - right) / 2)
    paint.box(middle.x, middle.y, depth, left + right, middle.heading, palette.ROAD_LINE)
    return middle


def draw_walls(paint: Painter, track: Track, region: Region) -> None:
    if not track.walls:
        return
    starts = as_vectors(np.concatenate([wall[:-1] for wall in track.walls]))
    ends = as_vectors(np.concatenate([wall[1:] for wall in track.walls]))
    shown = region.holds(starts, ends - starts)
    tails, heads = as_xy(starts[shown]), as_xy(ends[shown])
    paint.lines(tails, heads, palette.WALL, max(WALL_THICKNESS, 2 * paint.px))
    if 3 * paint.px < WALL_THICKNESS:
        paint.lines(tails, heads, palette.MUTED, WALL_THICKNESS / 3)


def draw_judged_marks(paint: Painter, spec: TrackSpec) -> None:
    for zone in spec.zones:
        points = as_xy(vectors_of(zone.points))
        paint.polyline(points, fade(palette.JUDGED, 0.35), max(2.6, 6 * paint.px))
        paint.polyline(points, palette.JUDGED, max(0.25, 1.5 * paint.px))
    radius = max(1.3, 5 * paint.px)
    for clip in spec.clips:
        paint.circle(clip.x, clip.y, radius, fade(palette.JUDGED, 0.35))
        paint.circle(clip.x, clip.y, radius, palette.JUDGED, stroke=radius / 7)
        paint.box(clip.x, clip.y, radius / 2, radius / 2, pi / 4, palette.JUDGED)


def draw_props(paint: Painter, spec: TrackSpec, poses: Iterable[Pose] | None = None) -> None:
    """Where the poses say, as from `Session.props`, or else where the track puts them."""
    assert paint.view is not None
    region = Region.shown_by(paint.view).grown(2.0)
    places: Iterable[Pose | Prop] = poses or spec.props
    for prop, pose in zip(spec.props, places, strict=True):
        if (place := complex(pose.x, pose.y)) not in region:
            continue
        radius, shadow = max(PROPS[prop.kind].radius, 2 * paint.px), place + SUN / 2
        paint.circle(shadow.real, shadow.imag, radius * 1.25, palette.SHADOW)
        for share, color in _PROP_RINGS[prop.kind]:
            paint.circle(place.real, place.imag, radius * share, color)
