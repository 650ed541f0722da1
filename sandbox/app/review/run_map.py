"""A whole track in a panel, with a driven line and the places where points were lost."""

from collections import defaultdict
from collections.abc import Sequence
from math import radians

import numpy as np

from sandbox.core import palette
from sandbox.gui import theme
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Rect
from sandbox.gui.text import text_width
from sandbox.gui.view import View
from sandbox.race.judging import Deduction
from sandbox.render.terrain import ground_color
from sandbox.render.track_picture import TrackPicture
from sandbox.replay.ghost import Ghost
from sandbox.track.arrays import as_xy
from sandbox.track.compiled import Track

FULL_ANGLE = radians(40)
MOST_POINTS = 800
SMALLEST_SHOWN = 0.05


class RunMap:
    def __init__(
        self, track: Track, driven: Ghost | None = None, losses: Sequence[Deduction] = ()
    ) -> None:
        self._track, self._picture = track, TrackPicture()
        places, angles = driven.line(MOST_POINTS) if driven else (np.empty(0, complex), ())
        self._line = as_xy(places)
        self._colors = [_color(abs(angle) / FULL_ANGLE) for angle in angles]
        self._losses: dict[tuple[float, float], float] = defaultdict(float)
        for loss in losses:
            self._losses[loss.x, loss.y] += loss.points

    def draw(self, paint: Painter, rect: Rect, marked: Deduction | None = None) -> None:
        paint.rect(rect, ground_color(self._track.spec), theme.PANEL_RADIUS)
        view = View.fitting(rect.inset(theme.MARGIN), self._track.bounds)._replace(rect=rect)
        with paint.clip(rect), paint.world(view):
            self._picture.draw(paint, self._track)
            if self._colors:
                paint.polyline(self._line, self._colors, 3 * paint.px)
        taken = [_draw_legend(paint, rect)] if self._colors else []
        for place, points in self._losses.items():
            if points >= SMALLEST_SHOWN:
                is_marked = marked is not None and place == (marked.x, marked.y)
                taken.append(_pin(paint, view.to_screen(*place), points, is_marked, rect, taken))


def _color(share: float) -> palette.Color:
    return palette.mix(palette.TEXT, palette.ACCENT, min(share, 1.0))


def _draw_legend(paint: Painter, room: Rect) -> Rect:
    card = room.inset(theme.GAP).place(170, 24, 0, 1)
    paint.rect(card, theme.GLASS, 12)
    for half, (share, name) in zip(
        card.columns(2, 0), enumerate(("Gripping", "Drifting")), strict=True
    ):
        paint.line(half.x + 10, half.center_y, half.x + 20, half.center_y, _color(share), 3)
        paint.text(name, half.x + 27, half.center_y, theme.CAPTION)
    return card


def loss_text(points: float) -> str:
    return f"−{points:.1f}"


def _pin(
    paint: Painter, at: tuple[float, float], points: float, is_marked: bool, room: Rect,
    taken: list[Rect],
) -> Rect:  # fmt: skip
    """A dot with a tag, on the first side where the tag covers no other."""
    (x, y), text = at, loss_text(points)
    width = text_width(text, theme.LABEL) + 14
    sides = ((0, -22), (0, 22), (40, 0), (-40, 0), (0, -46), (0, 46))
    tags = (Rect(x + dx - width / 2, y + dy - 10, width, 20) for dx, dy in sides)
    free = (t for t in tags if room.contains(t.x, t.y) and room.contains(t.right, t.bottom))
    color = palette.BAD if is_marked else palette.BACKDROP
    paint.circle(x, y, 4, color)
    tag = next((tag for tag in free if not any(map(tag.overlaps, taken))), Rect(x, y, 0, 0))
    if tag.width:
        paint.line(x, y, *tag.center, color, 1.5)
        paint.rect(tag, color, 10)
        paint.label(
            text, tag, theme.LABEL, palette.BACKDROP if is_marked else palette.BAD, "center"
        )
    return tag
