"""Speed, gear, revs, drift angle, and the controls with the assist's share in them."""

from cmath import rect as polar
from collections.abc import Sequence
from dataclasses import replace
from math import degrees, pi, radians
from typing import NamedTuple

from sandbox.app.hud.layout import HUD_GLASS
from sandbox.app.hud.readout import shown_drift_angle, steady_frame
from sandbox.app.settings import SPEED_UNITS, SpeedUnit
from sandbox.core import palette
from sandbox.core.controls import NEUTRAL, REVERSE, Controls
from sandbox.core.frame import Frame
from sandbox.core.maths import clamp
from sandbox.core.palette import Color, fade
from sandbox.gui import theme
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Rect
from sandbox.race.combos import DRIFT_ANGLE
from sandbox.vehicle.setup import CarSetup

ASSIST = palette.INFO
RED_FROM = 0.9
"""The share of the redline from which the rev bar is red."""
DIAL_MARKS = [radians(mark) for mark in range(-90, 91, 10)]


class DriverDisplay(NamedTuple):
    name: str = ""
    """Who changes the player's input, as "Assist line"."""
    asked: Controls | None = None
    """The player's input, unless someone else is driving."""
    is_assisted: bool = False


def draw_slim_dash(
    paint: Painter, rect: Rect, car: CarSetup, frames: Sequence[Frame], speed_unit: SpeedUnit,
    driver: DriverDisplay,
) -> None:  # fmt: skip
    paint.backdrop(rect, HUD_GLASS, theme.PANEL_RADIUS)
    frame, steady = frames[-1], steady_frame(frames)
    revs, numbers = rect.inset(10, 8).cut_top(4, 2)
    _draw_revs(paint, revs, frame.rpm / car.engine.redline_rpm)
    speed, gear, angle = numbers.columns(3, 0)
    _draw_number(paint, speed, f"{steady.speed * SPEED_UNITS[speed_unit]:.0f}", speed_unit)
    _draw_number(paint, gear, _gear_name(frame, driver), "gear")
    drift = abs(shown_drift_angle(steady))
    color = palette.ACCENT if drift >= DRIFT_ANGLE else palette.TEXT
    _draw_number(paint, angle, f"{degrees(drift):.0f}°", "drift", color)


def draw_dash(
    paint: Painter, rect: Rect, car: CarSetup, frames: Sequence[Frame], speed_unit: SpeedUnit,
    driver: DriverDisplay,
) -> None:  # fmt: skip
    paint.backdrop(rect, HUD_GLASS, theme.PANEL_RADIUS)
    frame, steady = frames[-1], steady_frame(frames)
    revs, rest = rect.inset(12).cut_top(6, 6)
    numbers, controls = rest.cut_top(56, 6)
    _draw_revs(paint, revs, frame.rpm / car.engine.redline_rpm)

    speed, gear, angle = numbers.columns(3)
    _draw_number(paint, speed, f"{steady.speed * SPEED_UNITS[speed_unit]:.0f}", speed_unit)
    _draw_number(paint, gear, _gear_name(frame, driver), f"{round(steady.rpm, -2):.0f} rpm")
    _draw_drift_dial(paint, angle, frame, steady)

    steer = frame.steer_angle / radians(car.steering.lock_deg)
    applied = Controls(steer, frame.throttle, frame.brake, frame.handbrake, frame.clutch)
    asked = driver.asked or applied
    if not driver.is_assisted:  # the rack lags a key, which would look like an assist
        asked = replace(asked, steer=steer)
    _draw_controls(paint, controls, asked, applied, driver.name)


def _gear_name(frame: Frame, driver: DriverDisplay) -> str:
    name = {REVERSE: "R", NEUTRAL: "N"}.get(frame.gear, str(frame.gear))
    return f"M{name}" if driver.asked and driver.asked.gear is not None else name


def _draw_revs(paint: Painter, bar: Rect, share: float) -> None:
    paint.rect(bar, palette.HOVER, 3)
    paint.rect(bar.cut_left(bar.width * RED_FROM)[1], fade(palette.BAD, 0.45), 3)
    color = palette.BAD if share > RED_FROM else palette.ACCENT
    paint.rect(bar.cut_left(bar.width * min(share, 1.0))[0], color, 3)


def _draw_number(
    paint: Painter, rect: Rect, number: str, unit: str, color: Color = palette.TEXT
) -> None:
    paint.text(number, rect.center_x, rect.bottom - 26, theme.TITLE, color, "center")
    paint.text(unit, rect.center_x, rect.bottom - 6, theme.CAPTION, palette.MUTED, "center")


def _draw_drift_dial(paint: Painter, rect: Rect, frame: Frame, steady: Frame) -> None:
    """The car is going straight up the dial, and the dot is where its nose points."""
    x, y, radius = rect.center_x, rect.y + 38, 35
    angle = clamp(shown_drift_angle(frame), -pi / 2, pi / 2)
    color = palette.ACCENT if abs(angle) >= DRIFT_ANGLE else palette.TEXT
    for mark in DIAL_MARKS:
        way, lit = polar(1.0, mark - pi / 2), min(angle, 0.0) <= mark <= max(angle, 0.0)
        inner, outer = complex(x, y) + (radius - 2) * way, complex(x, y) + (radius + 2) * way
        paint.line(
            inner.real, inner.imag, outer.real, outer.imag, color if lit else palette.RULE, 2
        )
    nose = polar(radius, angle - pi / 2)
    paint.circle(x + nose.real, y + nose.imag, 4, color)
    text = f"{abs(degrees(shown_drift_angle(steady))):.0f}°"
    paint.text(text, x + 2, y - 9, theme.HEADING, color, "center")
    paint.text("drift angle", x, rect.bottom - 6, theme.CAPTION, palette.MUTED, "center")


def _draw_controls(
    paint: Painter, rect: Rect, asked: Controls, applied: Controls, driver: str
) -> None:
    steering, pedals = rect.rows(2, 4)
    bar = _labeled_bar(paint, steering, "Steering")
    paint.text(driver, bar.right, steering.y + 6, theme.TINY, ASSIST, "right")
    _draw_input(paint, bar, bar.center_x, -bar.width / 2, asked.steer, applied.steer)
    for cell, pedal in zip(
        pedals.columns(4), ("clutch", "handbrake", "brake", "throttle"), strict=True
    ):
        bar = _labeled_bar(paint, cell, pedal.capitalize())
        _draw_input(paint, bar, bar.x, bar.width, getattr(asked, pedal), getattr(applied, pedal))


def _labeled_bar(paint: Painter, rect: Rect, name: str) -> Rect:
    paint.text(name, rect.x, rect.y + 6, theme.TINY, palette.MUTED)
    bar = Rect(rect.x, rect.y + 14, rect.width, 7)
    paint.rect(bar, palette.HOVER, 2)
    return bar


def _draw_input(
    paint: Painter, bar: Rect, zero: float, full: float, asked: float, applied: float
) -> None:
    """White is the player's own. The assist is solid where it adds, and hollow where it cuts."""
    shared = clamp(applied, min(asked, 0.0), max(asked, 0.0))
    for start, end, color, stroke in (
        (shared, asked, ASSIST, 1),
        (shared, applied, ASSIST, 0),
        (0.0, shared, palette.TEXT, 0),
    ):
        if width := abs((end - start) * full):
            left = zero + min(start * full, end * full)
            paint.rect(Rect(left, bar.y, width, bar.height), color, 2, stroke)
