"""The lap clock, the running combo, and the progress of a judged run."""

from bisect import bisect
from typing import NamedTuple

from sandbox.app.hud.readout import gap_text, result_text
from sandbox.core import palette
from sandbox.core.palette import Color
from sandbox.core.readable import clock_text
from sandbox.game.run import Run
from sandbox.gui import theme
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Column, Rect
from sandbox.race.combos import Combo
from sandbox.race.laps import SECTORS
from sandbox.race.modes import MODE_NAMES, result_of
from sandbox.replay.ghost import Ghost
from sandbox.track.compiled import Track


def draw_combo(paint: Painter, rect: Rect, combo: Combo) -> None:
    if combo.points < 1:
        return
    paint.rect(rect, theme.GLASS, theme.PANEL_RADIUS)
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


class JudgedProgress:
    def __init__(self, track: Track) -> None:
        spec = track.spec
        clips = [((clip,), f"Clip {n}: nose in close") for n, clip in enumerate(spec.clips, 1)]
        zones = [(z.points, f"Zone {n}: tail out wide") for n, z in enumerate(spec.zones, 1)]
        self._targets = sorted(
            (max(track.locate(end.x, end.y)[0] for end in (places[0], places[-1])), advice)
            for places, advice in (*clips, *zones)
        )
        """The distance at which each is past, and what it asks for."""

    def draw(self, paint: Painter, rect: Rect, run: Run) -> None:
        paint.rect(rect, theme.GLASS, theme.PANEL_RADIUS)
        words, rail = rect.inset(14, 8).rows(2, 0)
        started = run.timer.time is not None
        reached = run.track.length if run.finished else run.frame.distance * started
        passed = bisect(self._targets, reached, key=lambda target: target[0])
        advice = self._targets[passed][1] if passed < len(self._targets) else "On to the finish"
        paint.label(advice, words, theme.STRONG, align="center")

        y, per_meter = rail.center_y, rail.width / run.track.length
        paint.line(rail.x, y, rail.right, y, palette.RULE, 3)
        paint.line(rail.x, y, rail.x + reached * per_meter, y, palette.ACCENT, 3)
        for number, (distance, _) in enumerate(self._targets):
            color = palette.ACCENT if number < passed else palette.JUDGED
            paint.circle(rail.x + distance * per_meter, y, 6 if number == passed else 4, color)


LAST_LAP_STAYS = 3.0
"""Seconds into a lap for which the clock still shows the one before."""


class ReferenceLap(NamedTuple):
    """A lap to measure this one against."""

    name: str
    ghost: Ghost


def draw_timing(paint: Painter, rect: Rect, run: Run, target: ReferenceLap | None) -> None:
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
