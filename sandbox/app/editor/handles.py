"""What is there to be grabbed: nodes, and the current tool's guides. Draw inside `paint.world`."""

from collections.abc import Sequence

import numpy as np

from sandbox.app import theme
from sandbox.app.ui.painter import Painter
from sandbox.app.ui.rect import Rect
from sandbox.app.ui.text import text_width
from sandbox.app.ui.view import View
from sandbox.app.world.camera import Region
from sandbox.core import palette
from sandbox.core.maths import clamp
from sandbox.core.palette import Color, fade
from sandbox.editor.document import Document
from sandbox.editor.edits.values import position
from sandbox.editor.guides import Caption, Guide, Handle, Line, Tone
from sandbox.editor.nodes import OUTLINE_LAYERS, ROAD, Node, place_of
from sandbox.track.arrays import Vectors, as_xy, vectors_of
from sandbox.track.spec import Place, TrackSpec

_TONES: dict[Tone, Color] = {
    "plain": palette.TEXT,
    "active": palette.ACCENT,
    "faint": fade(palette.TEXT, 0.7),
}
_POINT_RADIUS = 5.0
_SMALL_RADIUS = 3.0
_CAPTION_HEIGHT = 22


def draw_nodes(paint: Painter, document: Document, hovered: Node | None) -> None:
    """Road points shrink where they crowd. An outline shows its corners only when in hand."""
    spec, track = document.spec, document.track
    points = vectors_of(spec.points)
    if track is None:
        paint.polyline(as_xy(points), palette.TEXT, 2 * paint.px)
    _draw_corner_tips(paint, spec)
    in_hand = {node[:2] for node in (*document.selection, hovered) if node}
    outlines = (getattr(spec, layer)[item] for layer, item in in_hand if layer in OUTLINE_LAYERS)
    corners = vectors_of(place for outline in outlines for place in outline.points)
    _dots(paint, corners, _SMALL_RADIUS, palette.TEXT)
    spacing = track.length / len(points) / paint.px if track else np.inf
    radius = clamp(spacing / 7, 1.2, _POINT_RADIUS)
    _dots(paint, points, radius, palette.TEXT)
    for is_road, size in ((False, _SMALL_RADIUS), (True, radius + 1)):
        selected = (node for node in document.selection if (node.layer == ROAD) == is_road)
        _dots(paint, vectors_of(place_of(spec, node) for node in selected), size, palette.ACCENT)


def draw_hover(paint: Painter, place: Place) -> None:
    paint.circle(place.x, place.y, 10 * paint.px, palette.ACCENT, stroke=1.5 * paint.px)


def draw_guides(paint: Painter, guides: Sequence[Guide]) -> None:
    """Dark rims keep them legible on ice and on asphalt alike."""
    for guide in guides:
        if isinstance(guide, Line) and len(guide.points) > 1:
            width = (2.5 if guide.tone == "active" else 1.2) * paint.px
            rim = fade(palette.BACKDROP, 0.45)
            paint.polyline(guide.points, rim, width + 2 * paint.px, guide.closed)
            paint.polyline(guide.points, _TONES[guide.tone], width, guide.closed)
    for guide in guides:
        if isinstance(guide, Handle):
            size, outer = 9 * paint.px, 12 * paint.px
            paint.box(*guide.at, outer, outer, 0, palette.BACKDROP, size / 3)
            paint.box(*guide.at, size, size, 0, _TONES[guide.tone], size / 5)


def draw_captions(paint: Painter, view: View, guides: Sequence[Guide]) -> None:
    """Outside `paint.world`. Each sits above its place, and inside the map."""
    for guide in guides:
        if isinstance(guide, Caption):
            x, y = view.to_screen(*guide.at)
            width, room = text_width(guide.text, theme.CAPTION) + 16, view.rect.inset(4)
            left = clamp(x - width / 2, room.x, room.right - width)
            top = clamp(y - 14 - _CAPTION_HEIGHT, room.y, room.bottom - _CAPTION_HEIGHT)
            pill = Rect(round(left), round(top), width, _CAPTION_HEIGHT)
            paint.rect(pill, theme.GLASS, theme.RADIUS)
            paint.text(guide.text, *pill.center, theme.CAPTION, align="center")


def _draw_corner_tips(paint: Painter, spec: TrackSpec) -> None:
    """The tip of an exact corner lies off the road: tie it to its neighbors."""
    points = spec.points
    for index, point in enumerate(points):
        if point.radius and (spec.closed or 0 < index < len(points) - 1):
            around = (points[index - 1], point, points[(index + 1) % len(points)])
            paint.polyline([position(p) for p in around], fade(palette.TEXT, 0.4), paint.px)


def _dots(paint: Painter, places: Vectors, radius: float, color: Color) -> None:
    assert paint.view
    centers = as_xy(places[Region.shown_by(paint.view).holds(places, 10 * paint.px)])
    paint.circles(centers, radius * 1.3 * paint.px, palette.BACKDROP)
    paint.circles(centers, radius * paint.px, color)
