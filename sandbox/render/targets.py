"""What a driver aims at, numbered on the road: clips, zones and the tasks of a gymkhana."""

from cmath import phase
from cmath import rect as polar
from collections.abc import Iterator, Mapping
from functools import lru_cache
from math import tau
from typing import NamedTuple

import numpy as np

from sandbox.core import palette
from sandbox.core.palette import Color, fade, mix
from sandbox.gui import theme
from sandbox.gui.painter import Painter
from sandbox.gui.shapes import Stamp
from sandbox.gui.text_layout import shorten, text_width
from sandbox.render.camera import Region
from sandbox.track.arrays import as_vectors, as_xy, vectors_of
from sandbox.track.compiled import Track
from sandbox.track.gymkhana import CIRCLE_RADIUS, box_corners, direction, gate_posts, turn_of
from sandbox.track.spec import Gate, Gymkhana, Place, TrackSpec

Scored = Mapping[tuple[str, int], float]
"""The share earned so far, by "clip", "zone" or "gate" and the index in the track's list."""

TAG_HEIGHT, LONGEST_TAG = 18, 150
NAMED_ZOOM = 3.0
"""Further out than this, a tag is only a number."""
TAGGED_ZOOM = 0.9

CHEVRON = np.array([-0.5 + 0.8j, 0.4, -0.5 - 0.8j])


class _Tag(NamedTuple):
    place: complex
    name: str
    short_name: str
    color: Color

    def draw(self, paint: Painter) -> None:
        text = self.name if paint.px * NAMED_ZOOM < 1 else self.short_name
        if text and paint.px * TAGGED_ZOOM < 1:
            draw_tag(paint, self.place, text, self.color, palette.BACKDROP)


def draw_targets(paint: Painter, track: Track, scored: Scored, is_tagged: bool = True) -> None:
    spec = track.spec
    if not (spec.zones or spec.clips or spec.gymkhana):
        return
    assert paint.view is not None
    region = Region.shown_by(paint.view).grown(CIRCLE_RADIUS + LONGEST_TAG * paint.px)
    tags = []
    for index, around in enumerate(_zone_regions(track)):
        if region.meets(around):
            tags.append(_draw_zone(paint, track, index, scored.get(("zone", index))))
    for index, clip in enumerate(spec.clips):
        if complex(clip.x, clip.y) in region:
            tags.append(_draw_clip(paint, clip, index + 1, scored.get(("clip", index))))
    if spec.gymkhana:
        tags += _draw_gymkhana(paint, spec.gymkhana, region, scored)
    for tag in tags if is_tagged else ():
        tag.draw(paint)


@lru_cache(2)
def _zone_regions(track: Track) -> list[Region]:
    return [Region.around(as_vectors(zone.outline)) for zone in track.zones]


def draw_judged_marks(paint: Painter, spec: TrackSpec) -> None:
    """For a draft that has no road yet."""
    for zone in spec.zones:
        paint.polyline(as_xy(vectors_of(zone.points)), palette.JUDGED, 3 * paint.px)
    for number, clip in enumerate(spec.clips, 1):
        _draw_clip(paint, clip, number, None).draw(paint)


def draw_tag(paint: Painter, place: complex, text: str, color: Color, ink: Color) -> None:
    """Upright, and of one size at any zoom."""
    px, text = paint.px, shorten(text, theme.CAPTION, LONGEST_TAG)
    angle = paint.view.angle if paint.view else 0.0
    width = max(text_width(text, theme.CAPTION) + 10, TAG_HEIGHT) * px
    paint.box(place.real, place.imag, width, TAG_HEIGHT * px, angle, color, 9 * px)
    paint.text(text, place.real, place.imag, theme.CAPTION, ink, "center")
    paint.texts.pop()  # it scrolls with the map, and is no part of the screen's layout


def scored_color(share: float | None, waiting: Color = palette.JUDGED) -> Color:
    """Once scored, from red through amber to green."""
    if share is None:
        return waiting
    if share < 0.5:
        return mix(palette.BAD, palette.ACCENT, 2 * share)
    return mix(palette.ACCENT, palette.GOOD, min(2 * share - 1, 1.0))


def _draw_zone(paint: Painter, track: Track, index: int, share: float | None) -> _Tag:
    rim = round(max(0.16, 1.3 * paint.px), 2)
    stamp, outside, outward = _zone_shapes(paint, track, index, share, rim)
    paint.stamp(stamp)
    place = outside + outward * 26 * paint.px * (paint.px * NAMED_ZOOM < 1)
    return _Tag(place, track.zones[index].label, str(index + 1), scored_color(share))


@lru_cache(16)
def _zone_shapes(
    paint: Painter, track: Track, index: int, share: float | None, rim: float
) -> tuple[Stamp, complex, complex]:
    """With the middle of its outer edge, and the direction away from the road there."""
    outline, color = track.zones[index].outline, scored_color(share)
    half = len(outline) // 2
    outer, inner = outline[:half], outline[: half - 1 : -1]

    def shapes() -> None:
        paint.strip(outer, inner, fade(color, 0.35 if share is None else 0.6))
        paint.polyline(outline, color, rim, closed=True)

    outside, inside = (
        (complex(*side[(half - 1) // 2]) + complex(*side[half // 2])) / 2 for side in (outer, inner)
    )
    return paint.record(shapes), outside, polar(1.0, phase(outside - inside))


def _draw_clip(paint: Painter, clip: Place, number: int, share: float | None) -> _Tag:
    color, radius = scored_color(share), max(1.6, 6 * paint.px)
    paint.circle(clip.x, clip.y, radius, fade(color, 0.35 if share is None else 0.6))
    paint.circle(clip.x, clip.y, radius, color, stroke=max(0.16, 1.3 * paint.px))
    return _Tag(complex(clip.x, clip.y), str(number), str(number), color)


def _draw_gymkhana(
    paint: Painter, course: Gymkhana, region: Region, scored: Scored
) -> Iterator[_Tag]:
    width = max(0.25, 1.2 * paint.px)
    start, onward = complex(course.start.x, course.start.y), direction(course.start)
    bay = start + np.array([-3 + 1.8j, 3 + 1.8j, 3 - 1.8j, -3 - 1.8j]) * onward
    paint.polyline(as_xy(bay), palette.ROAD_LINE, width)
    for index, gate in enumerate(course.gates):
        if complex(gate.x, gate.y) in region.grown(gate.width / 2):
            yield _draw_gate(
                paint, gate, index + 1, scored_color(scored.get(("gate", index)), palette.INFO)
            )
    if stop := course.stop:
        angle = phase(direction(stop))
        paint.box(stop.x, stop.y, stop.length, stop.width, angle, fade(palette.CURB, 0.45))
        paint.polyline(as_xy(box_corners(stop)), palette.ROAD_LINE, width, closed=True)
        yield _Tag(complex(stop.x, stop.y), "Stop", "", palette.ROAD_LINE)


def _draw_gate(paint: Painter, gate: Gate, number: int, color: Color) -> _Tag:
    middle, width = complex(gate.x, gate.y), max(0.25, 1.2 * paint.px)
    if turn := turn_of(gate):
        radius = CIRCLE_RADIUS * 0.6
        ring = middle + radius * np.exp(1j * np.linspace(0, tau, 40, endpoint=False))
        paint.polyline(as_xy(ring), fade(color, 0.5), width, closed=True)
        for place in ring[::10]:
            onward = (place - middle) / radius * 1j * turn
            paint.polyline(as_xy(place + CHEVRON * onward), color, 1.4 * width)
        tag = middle + 1j * max(1.6, 14 * paint.px)
    else:
        paint.polyline(as_xy(gate_posts(gate)), fade(color, 0.5), 2 * width)
        for ahead in (1.9, 3.0):
            paint.polyline(as_xy(middle + (ahead + CHEVRON) * direction(gate)), color, 1.4 * width)
        tag = middle
    return _Tag(tag, str(number), str(number), color)
