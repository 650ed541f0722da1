"""The cars and tracks that the picker offers, and how it shows each one."""

from dataclasses import dataclass
from functools import cached_property
from math import pi
from pathlib import Path
from typing import Generic

import numpy as np

from sandbox.app.hud.readout import result_text
from sandbox.core import palette
from sandbox.core.errors import SandboxError
from sandbox.formats.library import Entry, Library, Named
from sandbox.game.challenge import result_to_beat
from sandbox.game.records import Bests
from sandbox.gui import theme
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Column, Rect
from sandbox.gui.view import View
from sandbox.race.modes import MODE_NAMES, modes_for
from sandbox.render.terrain import draw_patches, ground_color
from sandbox.render.track_picture import TrackPicture
from sandbox.render.trackside import draw_props
from sandbox.track.compiled import Track
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup


@dataclass(eq=False)
class PickerItem(Generic[Named]):
    """A file is read when its row first comes into view."""

    source: Entry[Named] | Named
    path: Path | None
    tag: str

    @property
    def value(self) -> Named | None:
        return self.source.value if isinstance(self.source, Entry) else self.source

    @property
    def title(self) -> str:
        return self.value.name if self.value else self.path.name if self.path else ""

    @cached_property
    def _road(self) -> Track | str | None:
        try:
            return Track(self.value) if isinstance(self.value, TrackSpec) else None
        except SandboxError as error:
            return str(error)

    @property
    def track(self) -> Track | None:
        return self._road if isinstance(self._road, Track) else None

    @cached_property
    def goal(self) -> str:
        """The result that a track's author has set, if any."""
        if isinstance(spec := self.value, TrackSpec):
            for mode in modes_for(spec):
                if (result := result_to_beat(spec, mode)) is not None:
                    return f"To beat: {result_text(result, mode)}"
        return ""

    @property
    def problem(self) -> str | None:
        """Why it cannot be driven."""
        if isinstance(self.source, Entry) and self.source.problem:
            return self.source.problem
        return self._road if isinstance(self._road, str) else None


def offers(
    library: Library[Named], in_use: Named, path: Path | None
) -> tuple[list[PickerItem[Named]], PickerItem[Named]]:
    """All of them, and which is the one in use."""
    found: list[PickerItem[Named]] = [
        PickerItem(entry, entry.path, "" if entry.bundled else "Yours")
        for entry in library.entries()
    ]
    shelved = next((offer for offer in found if offer.path == path), None)
    if shelved and shelved.value == in_use:
        return found, shelved
    loose: PickerItem[Named] = PickerItem(in_use, path, "Changed" if shelved else "In use")
    found.insert(0, loose)
    return found, loose


TRACK_ROW = 60
CAR_ROW = 48

_THUMBNAIL = (68, 46)
_THUMBNAIL_POINTS = 100
_WATTS_A_HORSE = 745.7


def draw_track_row(paint: Painter, row: Rect, offer: PickerItem[TrackSpec], best: str) -> None:
    spot, words = row.moved(-4, 0).cut_left(_THUMBNAIL[0], 12)
    spot = spot.place(*_THUMBNAIL)
    if track := offer.track:
        _draw_thumbnail(paint, spot, track)
    else:
        paint.rect(spot, palette.BACKDROP, 4)
        paint.label("!", spot, theme.HEADING, palette.BAD, "center")
    facts = " · ".join(filter(None, (_length(track), best))) if track else ""
    _draw_two_lines(paint, words, offer, facts)


def draw_car_row(paint: Painter, row: Rect, offer: PickerItem[CarSetup]) -> None:
    _draw_two_lines(paint, row, offer, _car_facts(offer.value) if offer.value else "")


def draw_track(
    paint: Painter, rect: Rect, track: Track, picture: TrackPicture, bests: Bests, goal: str
) -> None:
    spec = track.spec
    words, frame = rect.cut_bottom(138, 12)
    paint.rect(frame, ground_color(spec), theme.RADIUS)
    with paint.clip(frame.inset(2)), paint.world(View.fitting(frame.inset(12), track.bounds)):
        picture.draw(paint, track)
        draw_props(paint, spec)
    column = Column(words, gap=0)
    title = column.take(24)
    _, title = title.cut_right(paint.label(goal, title, theme.STRONG, palette.INFO, "right"))
    paint.label(spec.name, title, theme.HEADING)
    kind = "loop" if track.closed else "open road"
    facts = f"{_length(track)} {kind} · {spec.surface}" + (spec.author and f" · by {spec.author}")
    paint.label(facts, column.take(18, 6), theme.CAPTION, palette.MUTED)
    paint.paragraph(spec.description, column.take(40, 10))
    _draw_bests(paint, column.rest, spec, bests)


def _draw_bests(paint: Painter, rect: Rect, spec: TrackSpec, bests: Bests) -> None:
    for cell, mode in zip(rect.columns(len(MODE_NAMES)), modes_for(spec), strict=False):
        name, figure = cell.cut_top(18)
        best = bests.of(mode)
        paint.label(f"Best {MODE_NAMES[mode].lower()}", name, theme.CAPTION, palette.MUTED)
        ink = palette.FAINT if best is None else palette.ACCENT
        paint.label(
            "None yet" if best is None else result_text(best, mode), figure, theme.STRONG, ink
        )


def _draw_thumbnail(paint: Painter, rect: Rect, track: Track) -> None:
    paint.rect(rect, ground_color(track.spec), 4)
    samples = np.linspace(0, len(track.line.xy) - 1, _THUMBNAIL_POINTS, dtype=int)
    with paint.world(View.fitting(rect.inset(4), track.bounds)):
        draw_patches(paint, (patch for patch in track.spec.patches if patch.road))
        paint.polyline(track.line.xy[samples], palette.WALL, 2.2 * paint.px)


def _draw_two_lines(paint: Painter, rect: Rect, offer: PickerItem[Named], facts: str) -> None:
    first, second = rect.place(rect.width, 36).rows(2, 0)
    tag = paint.label(offer.tag, first, theme.CAPTION, palette.INFO, "right")
    paint.label(offer.title, first.cut_right(tag, 4)[1], theme.STRONG)
    if offer.problem:
        facts = "No road to drive yet" if offer.value else "This file does not open"
    paint.label(facts, second, theme.CAPTION, palette.BAD if offer.problem else palette.MUTED)


def _length(track: Track) -> str:
    return f"{track.length / 1000:.1f} km" if track.length >= 1000 else f"{track.length:.0f} m"


def _car_facts(car: CarSetup) -> str:
    engine = car.engine
    watts = max(min(p.rpm, engine.redline_rpm) * p.torque for p in engine.torque_curve) * pi / 30
    power = f"{watts / _WATTS_A_HORSE:.0f} hp"
    return f"{power} · {car.body.mass:,.0f} kg · {car.drivetrain.layout.upper()}"
