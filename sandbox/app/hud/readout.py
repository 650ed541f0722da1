"""Numbers and medals as the player reads them."""

import re
from collections.abc import Sequence

from sandbox.app.settings import SPEED_UNITS, SpeedUnit
from sandbox.core import palette
from sandbox.core.clock import TICK_RATE
from sandbox.core.controls import REVERSE
from sandbox.core.frame import Frame
from sandbox.core.palette import Color
from sandbox.game.medals import MEDALS, Medal
from sandbox.gui import theme
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Rect
from sandbox.scenery.car_bodies import rival_colors
from sandbox.vehicle.setup import CarSetup

HOLD_TICKS = TICK_RATE // 10
WALKING = 1.5
"""Below this speed a drift angle means nothing."""
MEDAL_COLORS: dict[Medal, Color] = {
    "bronze": (208, 138, 88, 255),
    "silver": (200, 210, 222, 255),
    "gold": (255, 212, 74, 255),
}


def steady_frame(frames: Sequence[Frame]) -> Frame:
    """A recent frame, which changes ten times a second."""
    back = round(frames[-1].time * TICK_RATE) % HOLD_TICKS
    return frames[max(len(frames) - 1 - back, 0)]


def gap_text(seconds: float) -> str:
    return f"{seconds:+.2f}".replace("-", "−")


def shown_drift_angle(frame: Frame) -> float:
    return frame.drift_angle if frame.speed > WALKING and frame.gear != REVERSE else 0.0


def in_speed_unit(text: str, unit: SpeedUnit) -> str:
    """Lessons and judges write speeds in km/h; this gives them in the player's unit."""
    ratio = SPEED_UNITS[unit] / SPEED_UNITS["km/h"]
    return re.sub(r"(\d+) km/h", lambda found: f"{int(found[1]) * ratio:.0f} {unit}", text)


def draw_medal(paint: Painter, x: float, y: float, radius: float, medal: Medal | None) -> None:
    """An empty ring for none. One to three bars tell the metals apart without their colors."""
    if medal is None:
        paint.circle(x, y, radius, palette.FAINT, stroke=1.5)
        return
    color, bars = MEDAL_COLORS[medal], MEDALS.index(medal) + 1
    ink = palette.mix(color, palette.BACKDROP, 0.6)
    paint.circle(x, y, radius, color)
    for bar in range(bars):
        across = x + (bar - (bars - 1) / 2) * radius * 0.42
        paint.line(across, y - radius * 0.36, across, y + radius * 0.36, ink, radius * 0.2)


def draw_medal_goals(paint: Painter, row: Rect, goals: Sequence[str]) -> None:
    """What each medal takes, ending with gold."""
    for cell, medal, goal in zip(
        row.columns(len(goals)), MEDALS[-len(goals) :], goals, strict=True
    ):
        draw_medal(paint, cell.x + 8, cell.center_y, 8, medal)
        paint.label(goal, cell.cut_left(22)[1], theme.CAPTION)


def car_colors(setups: Sequence[CarSetup], people: Sequence[int]) -> list[Color]:
    """All easy to tell apart. The cars with these indices get first call on their own colors."""
    order = sorted(range(len(setups)), key=lambda index: index not in people)
    colors = rival_colors([setups[index] for index in order])
    return [colors[order.index(index)] for index in range(len(setups))]
