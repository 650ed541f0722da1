"""The tables of a results screen: laps with their sectors, and a judged run's marks."""

from collections.abc import Callable, Sequence

from sandbox.app import theme
from sandbox.app.review.run_map import SMALLEST_SHOWN, loss_text
from sandbox.app.ui import widgets
from sandbox.app.ui.context import Ui
from sandbox.app.ui.rect import Column, Rect
from sandbox.app.ui.scrolling import scroll_list
from sandbox.core import palette
from sandbox.core.palette import Color
from sandbox.core.readable import clock_text
from sandbox.rules.events import Lap
from sandbox.rules.judging import WORTH, Deduction, Verdict
from sandbox.rules.laps import SECTORS

LINE = 24
ROW = 28


def draw_laps(ui: Ui, rows: Column, laps: Sequence[Lap], best: Lap | None) -> None:
    table = rows.rest.inset(-theme.GAP, 0)

    def draw_cells(row: Rect, texts: list[str], style: theme.Style, color: Color) -> None:
        number, rest = row._replace(width=table.width - 12).inset(theme.GAP, 0).cut_left(30)
        ui.paint.label(texts[0], number, style, color)
        for cell, text in zip(rest.columns(len(texts) - 1, 0), texts[1:], strict=True):
            ui.paint.label(text, cell, style, color, "right")

    def draw_lap(row: Rect, lap: Lap) -> None:
        time = "void" if lap.void else clock_text(lap.time)
        sectors = [f"{sector:.2f}" for sector in lap.sectors]
        color = palette.FAINT if lap.void else palette.GOOD if lap is best else palette.TEXT
        texts = [str(laps.index(lap) + 1), time, *sectors, f"{lap.score:,.0f}"]
        draw_cells(row, texts, theme.BODY, color)

    head, body = table.cut_top(LINE)
    names = ["Lap", "Time", *(f"Sector {n + 1}" for n in range(SECTORS)), "Points"]
    draw_cells(head, names, theme.LABEL, palette.MUTED)
    scroll_list(ui, body, laps, ROW, draw_lap, lambda lap: None, name="laps")


def draw_marks(
    ui: Ui, rows: Column, verdict: Verdict, on_pick: Callable[[Deduction], object]
) -> None:
    paint = ui.paint

    def draw_loss(row: Rect, loss: Deduction) -> None:
        points, rest = row.inset(theme.GAP, 0).cut_left(44)
        category, reason = rest.cut_right(44)
        paint.label(loss_text(loss.points), points, theme.STRONG, palette.BAD)
        paint.label(loss.reason, reason)
        paint.label(loss.category, category, theme.CAPTION, palette.MUTED, "right")

    for category, worth in WORTH.items():
        name, rest = rows.take(LINE).cut_left(56)
        figure, bar = rest.cut_right(72)
        paint.label(category.capitalize(), name)
        widgets.progress_bar(ui, bar.place(bar.width, 6), verdict.marks(category) / worth)
        paint.label(f"{verdict.marks(category):.1f} / {worth:g}", figure, align="right")
    rows.take(theme.GAP)
    paint.label("Where points were lost", rows.take(LINE), theme.LABEL, palette.MUTED)
    losses = [loss for loss in verdict.deductions if loss.points >= SMALLEST_SHOWN]
    table = rows.rest.inset(-theme.GAP, 0)
    scroll_list(ui, table, losses, ROW, draw_loss, on_pick, name="losses", on_focus=on_pick)
