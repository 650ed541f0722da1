"""The cars and tracks that the picker offers, and how it shows each one."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import pi
from pathlib import Path
from typing import Generic

from sandbox.app.hud.readout import draw_medal
from sandbox.app.review.track_overview import TrackOverview
from sandbox.core import palette
from sandbox.core.errors import SandboxError
from sandbox.formats.library import Entry, Library, Named
from sandbox.game.challenge import authors_result
from sandbox.game.event_rules import rules_text
from sandbox.game.medals import Medal
from sandbox.gui import theme
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Column, Rect
from sandbox.render.thumbnails import Thumbnails
from sandbox.track.compiled import Track
from sandbox.track.fingerprint import shape_fingerprint
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

TRACK_ROW = 60
CAR_ROW = 48

_THUMBNAIL = (68, 46)
_WATTS_PER_HP = 745.7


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
        return _road_or_problem(self.value) if isinstance(self.value, TrackSpec) else None

    @property
    def track(self) -> Track | None:
        return self._road if isinstance(self._road, Track) else None

    @cached_property
    def shape(self) -> str:
        """A track's fingerprint, which its medals are kept by."""
        return shape_fingerprint(self.value) if isinstance(self.value, TrackSpec) else ""

    @cached_property
    def goal(self) -> str:
        """The result that a track's author has set, if any."""
        if isinstance(spec := self.value, TrackSpec):
            if spec.event:
                return f"Event: {spec.event.name or rules_text(spec.event)}"
            if author := authors_result(spec):
                return f"To beat: {author.text}"
        return ""

    @property
    def problem(self) -> str | None:
        """Why it cannot be driven."""
        if isinstance(self.source, Entry) and self.source.problem:
            return self.source.problem
        return self._road if isinstance(self._road, str) else None


@lru_cache(16)
def _road_or_problem(spec: TrackSpec) -> Track | str:
    """Remembered, so that the picker opens at once the second time."""
    try:
        return Track(spec)
    except SandboxError as error:
        return str(error)


def picker_items(
    library: Library[Named], in_use: Named, path: Path | None
) -> tuple[list[PickerItem[Named]], PickerItem[Named]]:
    """All of them with the player's own first, and which is the one in use."""
    found: list[PickerItem[Named]] = [
        PickerItem(entry, entry.path, "" if entry.bundled else "Yours")
        for entry in sorted(library.entries(), key=lambda entry: entry.bundled)
    ]
    listed = next((item for item in found if item.path == path), None)
    if listed and listed.value == in_use:
        return found, listed
    unlisted: PickerItem[Named] = PickerItem(in_use, path, "Changed" if listed else "In use")
    found.insert(0, unlisted)
    return found, unlisted


def draw_track_row(
    paint: Painter,
    row: Rect,
    item: PickerItem[TrackSpec],
    best: str,
    medals: list[Medal | None],
    thumbnails: Thumbnails,
) -> None:
    spot, words = row.moved(-4, 0).cut_left(_THUMBNAIL[0], 12)
    spot = spot.place(*_THUMBNAIL)
    if track := item.track:
        thumbnails.draw(paint, spot, track)
    else:
        paint.rect(spot, palette.BACKDROP, 4)
        paint.label("!", spot, theme.HEADING, palette.BAD, "center")
    facts = " · ".join(filter(None, (_length(track), best))) if track else ""
    won = [medal for medal in medals if medal]
    for number, medal in enumerate(reversed(won)):
        draw_medal(paint, words.right - 6 - 13 * number, words.center_y + 9, 6, medal)
    _draw_two_lines(paint, words, item, facts, kept_free=13 * len(won))


def draw_car_row(paint: Painter, row: Rect, item: PickerItem[CarSetup]) -> None:
    _draw_two_lines(paint, row, item, _car_facts(item.value) if item.value else "")


def draw_track(paint: Painter, rect: Rect, overview: TrackOverview, goal: str) -> None:
    track, spec = overview.track, overview.track.spec
    words, frame = rect.cut_bottom(88, theme.GAP)
    overview.draw(paint, frame)
    column = Column(words, gap=0)
    title = column.take(24)
    _, title = title.cut_right(paint.label(goal, title, theme.STRONG, palette.INFO, "right"))
    paint.label(spec.name, title, theme.HEADING)
    kind = "gymkhana" if spec.gymkhana else "loop" if track.closed else "open road"
    kind += f" · {track.height:.0f} m of height" if track.height >= 1 else ""
    facts = f"{_length(track)} {kind} · {spec.surface}" + (spec.author and f" · by {spec.author}")
    paint.label(facts, column.take(18, 6), theme.CAPTION, palette.MUTED)
    paint.paragraph(spec.description, column.take(40))


def draw_own_result(paint: Painter, row: Rect, medal: Medal | None, best: str) -> None:
    draw_medal(paint, row.x + 10, row.center_y, 10, medal)
    text = best or (f"{medal.capitalize()} medal" if medal else "No result yet")
    ink = palette.ACCENT if best or medal else palette.FAINT
    paint.label(text, row.cut_left(28)[1], theme.STRONG, ink)


def _draw_two_lines(
    paint: Painter, rect: Rect, item: PickerItem[Named], facts: str, kept_free: float = 0
) -> None:
    first, second = rect.place(rect.width, 36).rows(2, 0)
    tag = paint.label(item.tag, first, theme.CAPTION, palette.INFO, "right")
    paint.label(item.title, first.cut_right(tag, 4)[1], theme.STRONG)
    if item.problem:
        facts = "No road to drive yet" if item.value else "This file does not open"
    ink = palette.BAD if item.problem else palette.MUTED
    paint.label(facts, second.cut_right(kept_free)[1], theme.CAPTION, ink)


def _length(track: Track) -> str:
    return f"{track.length / 1000:.1f} km" if track.length >= 1000 else f"{track.length:.0f} m"


def _car_facts(car: CarSetup) -> str:
    engine = car.engine
    watts = max(min(p.rpm, engine.redline_rpm) * p.torque for p in engine.torque_curve) * pi / 30
    power = f"{watts / _WATTS_PER_HP:.0f} hp"
    return f"{power} · {car.body.mass:,.0f} kg · {car.drivetrain.layout.upper()}"
