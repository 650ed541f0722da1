"""The lap clock, the running combo, and the targets of a judged run or a gymkhana."""

from cmath import rect as polar
from math import atan2, pi
from typing import NamedTuple

import numpy as np

from sandbox.app.hud.notices import share_color
from sandbox.app.hud.readout import draw_medal, gap_text
from sandbox.core import palette
from sandbox.core.frame import Frame
from sandbox.core.palette import Color
from sandbox.core.text import clock_text
from sandbox.game.medals import Medal
from sandbox.game.run import Run, Seat
from sandbox.gui import theme
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Column, Rect
from sandbox.modes.mode import Mode
from sandbox.race.combos import Combo
from sandbox.race.gates import GateTimer
from sandbox.race.laps import SECTORS
from sandbox.replay.ghost import Ghost
from sandbox.track.arrays import as_xy

LAST_LAP_STAYS = 3.0
"""Seconds into a lap for which the clock still shows the one before."""
_MOST_CELLS = 10
_ARROW = np.array([-6 + 5j, 7, -6 - 5j])


def draw_combo(paint: Painter, rect: Rect, combo: Combo) -> None:
    if combo.points < 1:
        return
    paint.backdrop(rect, theme.GLASS, theme.PANEL_RADIUS)
    bar, row = rect.inset(14, 10).cut_bottom(4, 4)
    paint.text(f"{combo.points:,.0f}", row.x, row.center_y, theme.TITLE)
    multiplier = combo.multiplier * (1 + combo.closeness)
    near_wall = combo.closeness > 0.1
    color = palette.ACCENT if multiplier >= 1.05 else palette.MUTED
    paint.text(
        f"×{multiplier:.1f}", row.right, row.center_y - 5 * near_wall, theme.HEADING, color, "right"
    )
    if near_wall:
        paint.text("near wall", row.right, row.bottom - 4, theme.TINY, color, "right")
    paint.rect(bar, palette.HOVER, 2)
    paint.rect(bar.cut_left(bar.width * combo.grace)[0], palette.ACCENT, 2)


def draw_targets(paint: Painter, rect: Rect, seat: Seat) -> None:
    """The next clipping point or zone, over a row of all of them with the points earned."""
    targets, scored = seat.referee.targets, seat.referee.scored
    advice = "On to the finish"
    if due := targets[len(scored) : len(scored) + 1]:
        advice = f"{due[0].label}: {'nose in close' if due[0].kind == 'clip' else 'tail out wide'}"
    done = [(f"{each.points:.0f}", share_color(each.share)) for each in scored]
    _draw_tasks(paint, rect, advice, done, len(targets))


def draw_gates(paint: Painter, rect: Rect, timer: GateTimer, frame: Frame, up: float) -> None:
    """A gymkhana's next task, with an arrow to it. `up` is the world's direction up the screen."""
    task = timer.task
    done = [(str(number + 1), palette.GOOD) for number in range(timer.next_gate)]
    _draw_tasks(paint, rect, task.text if task else "Finished", done, timer.task_count)
    if task:
        bearing = atan2(task.y - frame.y, task.x - frame.x) - up
        arrow = complex(rect.x + 20, rect.y + 18) + _ARROW * polar(1.0, -bearing - pi / 2)
        paint.polyline(as_xy(arrow), palette.ACCENT, 2.2)


def _draw_tasks(
    paint: Painter, rect: Rect, advice: str, done: list[tuple[str, Color]], count: int
) -> None:
    paint.backdrop(rect, theme.GLASS, theme.PANEL_RADIUS)
    words, row = rect.inset(10, 8).rows(2, 2)
    paint.label(advice, words, theme.STRONG, align="center")
    first = max(min(len(done) - _MOST_CELLS // 2, count - _MOST_CELLS), 0)
    for index, cell in enumerate(row.columns(min(count, _MOST_CELLS), 3), first):
        if index < len(done):
            paint.rect(cell, done[index][1], 4)
            paint.label(done[index][0], cell, theme.LABEL, palette.BACKDROP, "center")
        else:
            paint.rect(cell, palette.RAISED, 4)
        if index == len(done):
            paint.rect(cell, palette.JUDGED, 4, stroke=2)


class ReferenceLap(NamedTuple):
    """A lap to measure this one against."""

    name: str
    ghost: Ghost


def draw_title(paint: Painter, row: Rect, track_name: str, about: str) -> None:
    width = paint.label(about, row, theme.CAPTION, palette.MUTED, "right")
    paint.label(track_name, row.cut_right(width, 8)[1], theme.LABEL)


def draw_timing(
    paint: Painter, rect: Rect, run: Run, seat: Seat, reference: ReferenceLap | None,
    next_medal: tuple[Medal, float] | None,
) -> None:  # fmt: skip
    paint.backdrop(rect.cut_bottom(0 if next_medal else 18)[1], theme.GLASS, theme.PANEL_RADIUS)
    rows, mode = Column(rect.inset(12, 9), 0), run.mode
    draw_title(paint, rows.take(18), run.track.spec.name, mode.title)

    clock, timer, ghost = rows.take(34), seat.timer, reference and reference.ghost
    time, sectors, void, gap = timer.time or 0.0, timer.sectors, timer.void, None
    if seat.laps and time < LAST_LAP_STAYS and not void:
        time, sectors, void = seat.laps[-1].time, seat.laps[-1].sectors, seat.laps[-1].void
    elif timer.penalty:
        paint.label(f"+{timer.penalty:g} s", clock, theme.HEADING, palette.BAD, "right")
    elif ghost and ghost.lap and timer.time and not void and run.track.has_road:
        gap = ghost.gap(time, timer.progress)
    color = palette.BAD if void else palette.TEXT if time else palette.FAINT
    paint.text(clock_text(time), clock.x, clock.center_y, theme.TITLE, color)
    if gap is not None:
        paint.label(gap_text(gap), clock, theme.HEADING, _pace_color(gap), "right")
    rivals = ghost.lap.sectors if ghost and ghost.lap and not void else ()
    _draw_sectors(paint, rows.take(18, 4), sectors, rivals)

    lap = ghost.lap if ghost else mode.best_lap(seat.laps)
    best = mode.result_of(lap) if lap else None
    _draw_pair(paint, rows.take(18), reference.name if reference else "Best", best, mode)
    _draw_footnote(paint, rows.take(18), run, seat, void)
    if next_medal:
        (medal, result), (spot, row) = next_medal, rows.take(18).cut_left(12, 5)
        draw_medal(paint, *spot.center, 6, medal)
        _draw_pair(paint, row, f"For {medal}", result, mode)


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


def _draw_pair(paint: Painter, row: Rect, name: str, result: float | None, mode: Mode) -> None:
    text = "–" if result is None else mode.text(result)
    paint.text(name, row.x, row.center_y, theme.CAPTION, palette.MUTED)
    paint.text(text, row.right, row.center_y, theme.LABEL, align="right")


def _draw_footnote(paint: Painter, row: Rect, run: Run, seat: Seat, void: str | None) -> None:
    if void:
        paint.label(f"Void: {void}", row, theme.CAPTION, palette.BAD)
    elif run.unranked and len(run.seats) == 1:
        paint.label(f"No record: {run.unranked}", row, theme.CAPTION, palette.ACCENT)
    elif run.mode.counts_combos:
        _draw_pair(paint, row, "This lap", max(seat.combo.lap_points, 0.0), run.mode)
    elif run.mode.is_judged and not seat.laps:
        _draw_pair(paint, row, "So far", sum(each.points for each in seat.referee.scored), run.mode)
    else:
        last = run.mode.result_of(seat.laps[-1]) if seat.laps else None
        _draw_pair(paint, row, "Last", last, run.mode)
