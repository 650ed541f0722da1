"""The lap clock, the sectors, the gap, and the result to beat."""

from typing import NamedTuple

from sandbox.app import theme
from sandbox.app.hud.readout import gap_text, result_text
from sandbox.app.ui.painter import Painter
from sandbox.app.ui.rect import Column, Rect
from sandbox.core import palette
from sandbox.core.palette import Color
from sandbox.core.readable import clock_text
from sandbox.game.run import Run
from sandbox.replay.ghost import Ghost
from sandbox.rules.laps import SECTORS
from sandbox.rules.modes import MODE_NAMES, result_of

LAST_LAP_STAYS = 3.0
"""Seconds into a lap for which the clock still shows the one before."""


class Target(NamedTuple):
    """A lap to measure this one against."""

    name: str
    ghost: Ghost


def draw_timing(paint: Painter, rect: Rect, run: Run, target: Target | None) -> None:
    paint.rect(rect, theme.GLASS, theme.PANEL_RADIUS)
    rows = Column(rect.inset(12, 9), 0)
    heading = rows.take(18)
    width = paint.label(MODE_NAMES[run.mode], heading, theme.CAPTION, palette.MUTED, "right")
    paint.label(run.track.spec.name, heading.cut_right(width, 8)[1], theme.LABEL)

    clock, timer, ghost = rows.take(34), run.timer, target and target.ghost
    time, sectors, void, gap = timer.time or 0.0, timer.sectors, timer.void, None
    if run.laps and time < LAST_LAP_STAYS and not void:
        time, sectors, void = run.laps[-1].time, run.laps[-1].sectors, run.laps[-1].void
    elif ghost and ghost.lap and timer.time and not void:
        gap = ghost.gap(time, timer.progress)
    color = palette.BAD if void else palette.TEXT if time else palette.FAINT
    paint.text(clock_text(time), clock.x, clock.center_y, theme.TITLE, color)
    if gap is not None:
        paint.label(gap_text(gap), clock, theme.HEADING, _pace_color(gap), "right")
    rivals = ghost.lap.sectors if ghost and ghost.lap and not void else ()
    _draw_sectors(paint, rows.take(18, 4), sectors, rivals)

    best = result_of(ghost.lap, run.mode) if ghost and ghost.lap else None
    _draw_pair(paint, rows.take(18), target.name if target else "Best", best, run)
    _draw_footnote(paint, rows.take(18), run, void)


def _pace_color(gap: float) -> Color:
    return palette.BAD if gap > 0 else palette.GOOD


def _draw_sectors(
    paint: Painter, row: Rect, times: tuple[float, ...], rivals: tuple[float, ...]
) -> None:
    for index, cell in enumerate(row.columns(SECTORS, 4)):
        paint.rect(cell, palette.RAISED, 4)
        text, color = f"S{index + 1}", palette.FAINT
        if index < len(times):
            text = f"{times[index]:.2f}"
            color = (
                _pace_color(times[index] - rivals[index]) if index < len(rivals) else palette.TEXT
            )
        paint.label(text, cell, theme.CAPTION, color, "center")


def _draw_pair(paint: Painter, row: Rect, name: str, result: float | None, run: Run) -> None:
    text = "–" if result is None else result_text(result, run.mode)
    paint.text(name, row.x, row.center_y, theme.CAPTION, palette.MUTED)
    paint.text(text, row.right, row.center_y, theme.LABEL, align="right")


def _draw_footnote(paint: Painter, row: Rect, run: Run, void: str | None) -> None:
    if void:
        paint.label(f"Void: {void}", row, theme.CAPTION, palette.BAD)
    elif run.unranked:
        paint.label(f"No record: {run.unranked}", row, theme.CAPTION, palette.ACCENT)
    elif run.mode == "free":
        _draw_pair(paint, row, "This lap", max(run.combo.lap_points, 0.0), run)
    else:
        last = result_of(run.laps[-1], run.mode) if run.laps else None
        _draw_pair(paint, row, "Last", last, run)
