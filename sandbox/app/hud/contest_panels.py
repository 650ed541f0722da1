"""Where a player stands against others: a race's running order, and a battle's runs and gap."""

from collections.abc import Sequence

from sandbox.app.hud.notices import share_color
from sandbox.app.hud.readout import ordinal
from sandbox.app.hud.scoreboard import draw_title
from sandbox.core import palette
from sandbox.core.clock import TICK
from sandbox.core.maths import ramp
from sandbox.core.palette import Color
from sandbox.core.text import clock_text
from sandbox.game.battle import Battle
from sandbox.game.race import Race
from sandbox.gui import theme
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Column, Rect
from sandbox.race.chase_marks import CLOSENESS
from sandbox.race.race_order import Standing

ROW = 18


def running_order_height(cars: int) -> int:
    return 72 + ROW * cars


def draw_running_order(
    paint: Painter, rect: Rect, race: Race, own: int, colors: Sequence[Color]
) -> None:
    standings = race.standings()
    position, me = next((n, each) for n, each in enumerate(standings, 1) if each.index == own)
    paint.backdrop(rect, theme.GLASS, theme.PANEL_RADIUS)
    rows = Column(rect.inset(12, 9), 0)
    lap = f"Lap {min(me.laps + 1, race.laps)} of {race.laps}"
    draw_title(paint, rows.take(ROW), race.track.spec.name, lap)
    big = rows.take(34, 2)
    paint.label(ordinal(position), big, theme.TITLE, palette.ACCENT)
    paint.label(clock_text(me.time or race.run.ticks * TICK), big, theme.HEADING, align="right")
    for number, standing in enumerate(standings, 1):
        row = rows.take(ROW)
        if standing is me:
            paint.rect(row.inset(-6, 0), theme.SELECTED, 4)
        paint.label(str(number), row, theme.CAPTION, palette.MUTED)
        _draw_entrant(
            paint, row.cut_left(14)[1], standing.name, colors[standing.index], _lead(standing, me)
        )


def draw_battle_score(
    paint: Painter, rect: Rect, battle: Battle, own: int, colors: Sequence[Color]
) -> None:
    """Who leads, and the points from this pair of runs so far."""
    rect = rect._replace(height=112)
    paint.backdrop(rect, theme.GLASS, theme.PANEL_RADIUS)
    rows = Column(rect.inset(12, 9), 0)
    number = len(battle.runs) + (not battle.run_over)
    draw_title(paint, rows.take(ROW), battle.track.spec.name, f"Run {number}")
    role = "You lead" if own == battle.lead else "You chase"
    paint.label(role, rows.take(34, 4), theme.TITLE, palette.ACCENT)
    counted = battle.runs[(number - 1) // 2 * 2 :]
    for index in battle.lead, battle.chase:
        points = sum(run.lead_score if run.lead == index else run.chase_score for run in counted)
        text = f"{points:.1f}" if counted else "lead" if index == battle.lead else "chase"
        _draw_entrant(paint, rows.take(ROW), battle.entrants[index].name, colors[index], text)


def draw_gap(paint: Painter, rect: Rect, gap: float) -> None:
    """The bar is the share of the marks for closeness that this gap earns."""
    paint.backdrop(rect, theme.GLASS, theme.PANEL_RADIUS)
    bar, row = rect.inset(14, 10).cut_bottom(4, 4)
    share = ramp(gap, *CLOSENESS)
    paint.label(f"{gap:.1f} m" if gap < 10 else f"{gap:.0f} m", row, theme.TITLE)
    advice = "on the door" if share == 1 else "get closer"
    paint.label(advice, row, theme.BODY, share_color(share), "right")
    paint.rect(bar, palette.HOVER, 2)
    paint.rect(bar.cut_left(bar.width * share)[0], share_color(share), 2)


def _draw_entrant(paint: Painter, row: Rect, name: str, color: Color, figure: str) -> None:
    dot, row = row.cut_left(10, 6)
    paint.circle(*dot.center, 4.5, color)
    width = paint.label(figure, row, theme.CAPTION, palette.MUTED, "right")
    paint.label(name, row.cut_right(width, 6)[1], theme.LABEL)


def _lead(standing: Standing, me: Standing) -> str:
    """How far another car is ahead of the player's."""
    if standing.finished or standing.retired:
        return "finished" if standing.finished else "out"
    return "" if standing is me else f"{standing.distance - me.distance:+.0f} m".replace("-", "−")
