"""How the picker shows what is selected: the course on its map, and the car on its stand."""

from functools import lru_cache
from pathlib import Path

import numpy as np

from sandbox.app.hud.readout import draw_medal
from sandbox.app.library.outlines import draw_outline
from sandbox.core import palette
from sandbox.core.errors import SandboxError
from sandbox.formats.library import TRACKS
from sandbox.formats.shelf import ShelfItem
from sandbox.formats.summaries import Stamp, Summary
from sandbox.game.challenge import authors_result
from sandbox.game.event_rules import rules_text
from sandbox.game.medals import Medal
from sandbox.game.shelves import kind_text, length_text
from sandbox.gui import theme
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Column, Rect
from sandbox.gui.text_layout import text_width
from sandbox.gui.view import View
from sandbox.render.props import draw_props
from sandbox.render.thumbnails import KEPT, Thumbnails
from sandbox.render.track_picture import TrackPicture
from sandbox.scenery.course import ground_color
from sandbox.track.compiled import Track
from sandbox.track.spec import TrackSpec, venue_of
from sandbox.vehicle.setup import CarSetup

_LARGEST_PICTURED = 500_000
"""Bytes. Reading a whole town for its thumbnail would stall the list."""
_ROUTE_POINTS = 600
_ARROW_SPACING = 64
NAME_BAND = 44


class RowPictures:
    """An outline at once, and the scenery when the list is at rest, a row in each frame."""

    def __init__(self) -> None:
        self._thumbnails = Thumbnails()
        self._tracks: dict[tuple[Path, Stamp], Track | None] = {}
        self._may_read = False
        self.is_behind = False

    def begin(self, may_read: bool) -> None:
        self._may_read, self.is_behind = may_read, False
        self._thumbnails.begin()

    def draw(self, paint: Painter, rect: Rect, item: ShelfItem) -> None:
        key = item.path, item.stamp
        is_wanted = item.about.outline and item.stamp and item.stamp[1] <= _LARGEST_PICTURED
        if is_wanted and key not in self._tracks:
            self.is_behind = True
            if self._may_read and paint.visible:
                if len(self._tracks) >= KEPT:
                    del self._tracks[next(iter(self._tracks))]
                self._may_read, self._tracks[key] = False, _track_in(item.path)
        if track := self._tracks.get(key):
            self._thumbnails.draw(paint, rect, track)
        else:
            draw_outline(paint, rect, item.about)


def _track_in(path: Path) -> Track | None:
    try:
        return road_of(TRACKS.read(path))
    except SandboxError:
        return None


@lru_cache(16)
def road_of(spec: TrackSpec) -> Track:
    """Remembered, so that the picker opens at once the second time."""
    return Track(spec)


class CourseMap:
    def __init__(self, track: Track) -> None:
        self.track, self._picture = track, TrackPicture(defers_scenery=True)
        self._goal = _goal(track.spec)

    def draw(self, paint: Painter, rect: Rect) -> None:
        track = self.track
        paint.rect(rect, ground_color(track.spec))
        room = rect.cut_bottom(NAME_BAND)[1].inset(theme.GAP)
        fitted = View.fitting(room, track.bounds)
        view = fitted._replace(rect=rect, y=fitted.y - NAME_BAND / 2 / fitted.zoom)
        with paint.clip(rect):
            with paint.world(view):
                self._picture.draw(paint, track)
                draw_props(paint, track)
                _draw_route(paint, track, view.zoom)
            if self._goal:
                width = min(text_width(self._goal, theme.STRONG) + 24, room.width)
                paint.rect(tag := room.place(width, 26, 0, 0), theme.GLASS, 13)
                paint.label(self._goal, tag.inset(10, 0), theme.STRONG, palette.INFO, "center")
        kind = kind_text(track) + (
            f" · {track.height:.0f} m of height" if track.height >= 1 else ""
        )
        facts = f"{length_text(track)} {kind} · {track.spec.surface}"
        draw_name_band(paint, rect, venue_of(track.spec).name, facts)


def draw_passing_course(paint: Painter, rect: Rect, item: ShelfItem) -> None:
    """In place of the map, while the selection is rushing by."""
    draw_outline(paint, rect.cut_bottom(NAME_BAND)[1], item.about)
    draw_name_band(paint, rect, item.name, item.about.facts)


def draw_name_band(paint: Painter, picture: Rect, name: str, facts: str) -> None:
    band, _ = picture.cut_bottom(NAME_BAND)
    paint.rect(band, theme.GLASS)
    stripe, words = band.cut_left(5, 10)
    paint.rect(stripe, palette.ACCENT)
    words = words.cut_right(10)[1]
    room = words.width - min(text_width(facts, theme.CAPTION) + theme.GAP, words.width / 2)
    style = theme.TITLE if text_width(name, theme.TITLE) <= room else theme.HEADING
    _, rest = words.cut_left(paint.label(name, words._replace(width=room), style), theme.GAP)
    paint.label(facts, rest, theme.CAPTION, palette.MUTED, "right")


def _draw_route(paint: Painter, track: Track, zoom: float) -> None:
    """The way to drive, with arrows along it and a dot where it starts."""
    line, unit = track.line, 1 / zoom
    samples = np.linspace(0, len(line.xy) - 1, min(_ROUTE_POINTS, len(line.xy)), dtype=int)
    paint.polyline(line.xy[samples], palette.ACCENT, 2 * unit)
    count = max(3, round(track.length * zoom / _ARROW_SPACING))
    at = ((np.arange(count) + 0.5) / count * (len(line.xy) - 1)).astype(int)
    middles, ahead = line.xy[at] @ (1, 1j), unit * np.exp(1j * line.heading[at])
    tips = np.repeat(middles + 3 * ahead, 2).view(float)
    wings = (middles[:, None] + ahead[:, None] * (-3 + 4.5j, -3 - 4.5j)).view(float)
    paint.lines(tips, wings, palette.BACKDROP, 5 * unit)
    paint.lines(tips, wings, palette.ACCENT, 2.5 * unit)
    x, y = line.xy[0]
    paint.circle(x, y, 6.5 * unit, palette.BACKDROP)
    paint.circle(x, y, 4.5 * unit, palette.GOOD)


def _goal(spec: TrackSpec) -> str:
    """What the track's author has set, if anything."""
    if spec.event:
        return f"Event: {spec.event.name or rules_text(spec.event)}"
    return f"To beat: {author.text}" if (author := authors_result(spec)) else ""


def draw_own_result(paint: Painter, row: Rect, medal: Medal | None, best: str) -> None:
    draw_medal(paint, row.x + 10, row.center_y, 10, medal)
    text = best or (f"{medal.capitalize()} medal" if medal else "No result yet")
    ink = palette.ACCENT if best or medal else palette.FAINT
    paint.label(text, row.cut_left(28)[1], theme.STRONG, ink)


def draw_car_figures(paint: Painter, rect: Rect, car: CarSetup, summary: Summary) -> None:
    """Bars that fill at about the most that a car on a circuit has."""
    power, mass = summary.figures
    grip = (car.tires.front.max_grip + car.tires.rear.max_grip) / 2
    shares = {"POWER": power / 800, "WEIGHT": mass / 2000, "GRIP": grip / 1.8}
    for cell, (label, share) in zip(rect.columns(3, 10), shares.items(), strict=True):
        column = Column(cell, gap=2)
        paint.label(label, column.take(14), theme.TINY, palette.MUTED)
        for step, block in enumerate(column.take(6).columns(8, 2)):
            paint.rect(block, palette.ACCENT if step < share * 8 - 0.5 else palette.HOVER, 1)
