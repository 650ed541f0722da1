"""How the picker shows a track or a car: as a row of a list, and at length."""

from math import pi

import numpy as np

from sandbox.app import theme
from sandbox.app.hud.readout import result_text
from sandbox.app.menus.catalog import Offer
from sandbox.app.ui.painter import Painter
from sandbox.app.ui.rect import Column, Rect
from sandbox.app.ui.view import View
from sandbox.app.world.furniture import draw_props
from sandbox.app.world.ground import draw_patches, ground_color
from sandbox.app.world.track_picture import TrackPicture
from sandbox.core import palette
from sandbox.game.records import Bests
from sandbox.rules.modes import MODE_NAMES, modes_for
from sandbox.storage.library import Named
from sandbox.track.compiled import Track
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

TRACK_ROW = 60
CAR_ROW = 48

_THUMBNAIL = (68, 46)
_THUMBNAIL_POINTS = 100
_WATTS_A_HORSE = 745.7


def draw_track_row(paint: Painter, row: Rect, offer: Offer[TrackSpec], best: str) -> None:
    spot, words = row.moved(-4, 0).cut_left(_THUMBNAIL[0], 12)
    spot = spot.place(*_THUMBNAIL)
    if track := offer.track:
        _draw_thumbnail(paint, spot, track)
    else:
        paint.rect(spot, palette.BACKDROP, 4)
        paint.label("!", spot, theme.HEADING, palette.BAD, "center")
    facts = " · ".join(filter(None, (_length(track), best))) if track else ""
    _draw_two_lines(paint, words, offer, facts)


def draw_car_row(paint: Painter, row: Rect, offer: Offer[CarSetup]) -> None:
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


def _draw_two_lines(paint: Painter, rect: Rect, offer: Offer[Named], facts: str) -> None:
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
