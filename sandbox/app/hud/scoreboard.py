"""The figure that decides a lap or a contest, and the targets of a judged run or a gymkhana."""

from cmath import rect as polar
from collections.abc import Sequence
from math import atan2, pi
from typing import NamedTuple

import numpy as np

from sandbox.app.hud.layout import HUD_GLASS, ROW, HudLayout
from sandbox.app.hud.notices import share_color
from sandbox.app.hud.readout import draw_medal, gap_text
from sandbox.core import palette
from sandbox.core.frame import Frame
from sandbox.core.palette import Color
from sandbox.game.medals import Medal
from sandbox.game.run import Run, Seat
from sandbox.gui import theme
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Column, Rect
from sandbox.gui.text_layout import text_width
from sandbox.modes.mode import Mode, Scorecard
from sandbox.modes.solo import TIME_ATTACK
from sandbox.race.gates import GateTimer
from sandbox.race.laps import SECTORS
from sandbox.replay.ghost import Ghost
from sandbox.track.arrays import as_xy

LAST_LAP_STAYS = 3.0
"""Seconds into a lap for which the clock still shows the one before."""
_MOST_CELLS = 10
_NEIGHBORS = 3
_ARROW = np.array([-6 + 5j, 7, -6 - 5j])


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
        arrow = complex(rect.x + 20, rect.y + 14) + _ARROW * polar(1.0, -bearing - pi / 2)
        paint.polyline(as_xy(arrow), palette.ACCENT, 2.2)


def _draw_tasks(
    paint: Painter, rect: Rect, advice: str, done: list[tuple[str, Color]], count: int
) -> None:
    paint.backdrop(rect, HUD_GLASS, theme.PANEL_RADIUS)
    words, row = rect.inset(10, 6).rows(2, 2)
    paint.label(advice, words, theme.LABEL, align="center")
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
    room = row.cut_right(width, 8)[1]
    if text_width(track_name, theme.LABEL) > room.width:  # the layout says more than its track
        track_name = track_name.rpartition(": ")[2]
    paint.label(track_name, room, theme.LABEL)


def timing_rows(is_slim: bool) -> int:
    return 2 if is_slim else 5


def draw_timing(
    paint: Painter, layout: HudLayout, run: Run, seat: Seat, reference: ReferenceLap | None,
    next_medal: tuple[Medal, float] | None,
) -> None:  # fmt: skip
    paint.backdrop(layout.timing, HUD_GLASS, theme.PANEL_RADIUS)
    rows, mode = Column(layout.timing.inset(12, 9), 0), run.mode
    draw_title(paint, rows.take(ROW), run.track.spec.name, mode.title)

    big, timer, ghost = rows.take(50), seat.timer, reference and reference.ghost
    time, sectors, void = timer.time or 0.0, timer.sectors, timer.void
    figure, aside, aside_color = mode.so_far(seat.referee), "", palette.BAD
    if seat.laps and time < LAST_LAP_STAYS and not void:
        last = seat.laps[-1]
        figure, time, sectors, void = mode.result_of(last), last.time, last.sectors, last.void
    elif timer.penalty:
        aside = f"+{timer.penalty:g} s"
    elif mode.is_timed and ghost and ghost.lap and time and not void and run.track.has_road:
        gap = ghost.gap(time, timer.progress)
        aside, aside_color = gap_text(gap), _pace_color(gap)
    color = palette.BAD if void else palette.TEXT if time else palette.MUTED
    draw_figure(paint, big, mode.figure(figure), color, aside, aside_color)

    lap = ghost.lap if ghost else mode.best_lap(seat.laps)
    best = mode.result_of(lap) if lap else None
    _draw_pair(paint, rows.take(ROW), reference.name if reference else "Best", best, mode)
    _draw_footnote(paint, rows.take(ROW), run, void, next_medal)
    if not layout.is_slim:
        last_result = mode.result_of(seat.laps[-1]) if seat.laps else None
        _draw_pair(paint, rows.take(ROW), "Last", last_result, mode)
        _draw_pair(paint, rows.take(ROW), "Lap time", time, TIME_ATTACK)
        rivals = ghost.lap.sectors if ghost and ghost.lap and not void else ()
        _draw_sectors(paint, rows.take(ROW), sectors, rivals)


def draw_figure(
    paint: Painter, row: Rect, figure: str, color: Color, aside: str, aside_color: Color
) -> None:
    """The largest on the screen."""
    width = paint.label(figure, row, theme.DISPLAY, color)
    paint.label(aside, row.cut_left(width, 4)[1], theme.STRONG, aside_color, "right")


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


def _draw_footnote(
    paint: Painter, row: Rect, run: Run, void: str | None, next_medal: tuple[Medal, float] | None
) -> None:
    if void:
        paint.label(f"Void: {void}", row, theme.CAPTION, palette.BAD)
    elif run.unranked and len(run.seats) == 1:
        paint.label(f"No record: {run.unranked}", row, theme.CAPTION, palette.ACCENT)
    elif next_medal:
        (medal, result), (spot, row) = next_medal, row.cut_left(12, 5)
        draw_medal(paint, *spot.center, 6, medal)
        _draw_pair(paint, row, f"For {medal}", result, run.mode)


def board_rows(cars: int, is_slim: bool) -> int:
    return min(cars, _NEIGHBORS) if is_slim else cars


def draw_board(
    paint: Painter, layout: HudLayout, card: Scorecard, own: int, colors: Sequence[Color]
) -> None:
    """How a contest stands. The slim one lists only the cars next to the player's."""
    board = card.board(own)
    paint.backdrop(layout.timing, HUD_GLASS, theme.PANEL_RADIUS)
    rows = Column(layout.timing.inset(12, 9), 0)
    draw_title(paint, rows.take(ROW), card.track.spec.name, board.stage)
    draw_figure(paint, rows.take(50), board.headline, palette.TEXT, board.aside, palette.ACCENT)
    count, place = (
        board_rows(len(board.rows), layout.is_slim),
        [i for i, _ in board.rows].index(own),
    )
    first = max(min(place - count // 2, len(board.rows) - count), 0)
    for index, figure in board.rows[first : first + count]:
        row = rows.take(ROW)
        if index == own:
            paint.rect(row.inset(-6, 0), theme.SELECTED, 4)
        dot, row = row.cut_left(10, 6)
        paint.circle(*dot.center, 4.5, colors[index])
        width = paint.label(figure, row, theme.CAPTION, palette.MUTED, "right")
        paint.label(card.competitors[index].name, row.cut_right(width, 6)[1], theme.LABEL)
