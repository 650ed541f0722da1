"""A whole track in a panel, with any driven lines and the places where points were lost."""

from collections import defaultdict
from collections.abc import Sequence
from math import radians

import numpy as np
from numpy.typing import ArrayLike

from sandbox.core import palette
from sandbox.core.palette import Color
from sandbox.gui import theme
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Rect
from sandbox.gui.text_layout import shorten, text_width
from sandbox.gui.view import View
from sandbox.race.judging import Deduction
from sandbox.render.props import draw_props
from sandbox.render.track_picture import TrackPicture
from sandbox.replay.ghost import Ghost
from sandbox.scenery.course import ground_color
from sandbox.track.arrays import as_xy
from sandbox.track.compiled import Track

SMALLEST_LOSS = 0.05
"""Points. A smaller one would read as 0.0."""
_FULL_ANGLE = radians(40)
_MOST_POINTS = 800
_WIDEST_TAG = 200


class TrackOverview:
    def __init__(self, track: Track, losses: Sequence[Deduction] = ()) -> None:
        self.track, self._picture = track, TrackPicture(defers_scenery=True)
        self._lines: list[tuple[ArrayLike, ArrayLike]] = []
        self._legend: dict[str, Color] = {}
        self._pins: dict[tuple[float, float], list[Deduction]] = defaultdict(list)
        for loss in losses:
            self._pins[loss.x, loss.y].append(loss)

    def add_line(self, places: ArrayLike, color: Color, name: str) -> None:
        self._lines.append((places, color))
        self._legend[name] = color

    def add_ghost_line(self, ghost: Ghost) -> None:
        """Colored by the drift angle."""
        places, angles = ghost.line(_MOST_POINTS)
        self._lines.append((as_xy(places), [_color(abs(angle) / _FULL_ANGLE) for angle in angles]))
        self._legend |= {"Gripping": _color(0), "Drifting": _color(1)}

    def draw(self, paint: Painter, rect: Rect, marked: Deduction | None = None) -> None:
        paint.rect(rect, ground_color(self.track.spec), theme.PANEL_RADIUS)
        view = View.fitting(rect.inset(theme.PAD), self.track.bounds)._replace(rect=rect)
        with paint.clip(rect.inset(3)), paint.world(view):
            self._picture.draw(paint, self.track)
            draw_props(paint, self.track)
            for places, colors in self._lines:
                if np.size(places) > 2:
                    paint.polyline(places, colors, 2.5 * paint.px)
        taken = [draw_line_legend(paint, rect, self._legend)] if self._legend else []
        for place, losses in self._pins.items():
            if (points := sum(loss.points for loss in losses)) >= SMALLEST_LOSS:
                name = shorten(losses[0].reason.partition(":")[0], theme.LABEL, _WIDEST_TAG)
                text, at = f"{name} {loss_text(points)}", view.to_screen(*place)
                taken.append(_pin(paint, at, text, marked in losses, rect, taken))


def _color(share: float) -> Color:
    return palette.mix(palette.TEXT, palette.ACCENT, min(share, 1.0))


def draw_line_legend(paint: Painter, room: Rect, colors: dict[str, Color]) -> Rect:
    """In the lower left of `room`. Returns the place that it takes."""
    width = max(text_width(name, theme.CAPTION) for name in colors) + 40
    card = room.inset(theme.GAP).place(min(width, 150) * len(colors), 24, 0, 1)
    paint.rect(card, theme.GLASS, 12)
    for cell, (name, color) in zip(card.columns(len(colors), 0), colors.items(), strict=True):
        paint.line(cell.x + 10, cell.center_y, cell.x + 20, cell.center_y, color, 3)
        paint.label(name, cell.cut_left(27)[1], theme.CAPTION)
    return card


def loss_text(points: float) -> str:
    return f"−{points:.1f}"


def _pin(
    paint: Painter, at: tuple[float, float], text: str, is_marked: bool, room: Rect,
    taken: list[Rect],
) -> Rect:  # fmt: skip
    """A dot with a tag, on the first side where the tag covers no other."""
    (x, y), width = at, text_width(text, theme.LABEL) + 14
    sides = ((0, -22), (0, 22), (width / 2 + 14, 0), (-width / 2 - 14, 0), (0, -46), (0, 46))
    tags = (Rect(x + dx - width / 2, y + dy - 10, width, 20) for dx, dy in sides)
    free = (t for t in tags if room.contains(t.x, t.y) and room.contains(t.right, t.bottom))
    color = palette.BAD if is_marked else palette.BACKDROP
    paint.circle(x, y, 4, color)
    tag = next((tag for tag in free if not any(map(tag.overlaps, taken))), Rect(x, y, 0, 0))
    if tag.width:
        paint.line(x, y, *tag.center, color, 1.5)
        paint.rect(tag, color, 10)
        ink = palette.BACKDROP if is_marked else palette.BAD
        paint.label(text, tag, theme.LABEL, ink, "center")
    return tag
