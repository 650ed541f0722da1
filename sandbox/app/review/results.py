"""How a run went: its laps and sectors, or the judges' marks."""

from collections.abc import Callable, Sequence
from functools import partial

from sandbox.app import navigation
from sandbox.app.application import App, Screen
from sandbox.app.hud.readout import result_text
from sandbox.app.input.bindings import Action
from sandbox.app.menus.page import page
from sandbox.app.review import export_dialogs
from sandbox.app.review.run_map import SMALLEST_SHOWN, RunMap, loss_text
from sandbox.core import palette
from sandbox.core.palette import Color
from sandbox.core.readable import clock_text
from sandbox.game import records
from sandbox.game.challenge import result_to_beat
from sandbox.game.run import Run
from sandbox.gui import theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.control import Callback
from sandbox.gui.rect import Column, Rect
from sandbox.gui.scrolling import scroll_list
from sandbox.race.events import Lap
from sandbox.race.judging import WORTH, Deduction, Verdict
from sandbox.race.laps import SECTORS
from sandbox.race.modes import MODE_NAMES, beats, best_lap, result_of
from sandbox.replay.ghost import Ghost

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


class ResultsScreen(Screen):
    """A lesson overrides `headline`, `remarks`, `draw_details` and `actions`."""

    def __init__(self, app: App, run: Run, on_retry: Callback) -> None:
        super().__init__(app)
        self.run, self._on_retry = run, on_retry
        self.lap = best_lap(run.laps, run.mode) or (run.laps[-1] if run.laps else None)
        self._verdict = run.verdict
        self._best = records.bests(run.track.spec, run.car).of(run.mode)
        self._to_beat = result_to_beat(run.track.spec, run.mode)
        losses = run.verdict.deductions if run.verdict else ()
        self._marked = losses[0] if losses else None
        self._map = RunMap(run.track, Ghost(run.replay()), losses)

    def headline(self) -> tuple[str, Color]:
        lap, mode = self.lap, self.run.mode
        if lap is None:
            return "Not finished", palette.MUTED
        return result_text(result_of(lap, mode), mode), palette.MUTED if lap.void else palette.TEXT

    def remarks(self) -> list[tuple[str, Color]]:
        lap, mode, best = self.lap, self.run.mode, self._best
        if lap is None or lap.void:
            return [(f"Void: {lap.void}", palette.BAD)] if lap else []
        result, remarks = result_of(lap, mode), []
        if self.run.unranked:
            remarks.append((f"No record: {self.run.unranked}", palette.MUTED))
        if best == result:
            remarks.append(("Your best on this track, in this setup", palette.GOOD))
        elif best is not None:
            remarks.append((f"Your best: {result_text(best, mode)}", palette.MUTED))
        if self._to_beat is not None:
            won = not self.run.unranked and beats(result, self._to_beat, mode)
            text = (
                f"{'You beat the author' if won else 'To beat'}: {result_text(self._to_beat, mode)}"
            )
            remarks.append((text, palette.GOOD if won else palette.MUTED))
        return remarks

    def actions(self) -> dict[str, Callback]:
        """The first is the one that Enter gives."""
        return {
            "Drive again": self.retry,
            "Watch replay": self.watch,
            "Save replay": lambda: export_dialogs.ask_to_save(self.app, self.run.replay()),
            "Tracks": partial(navigation.go_to, self.app, "picker"),
        }

    def retry(self) -> None:
        self.close()
        self._on_retry()

    def watch(self) -> None:
        navigation.push(self.app, "viewer", self.run.replay())

    def on_action(self, action: Action) -> bool:
        if action == "edit":
            self.close()
            self.app.top.on_action(action)  # the driving screen hands over the driven line
        elif action in ("restart", "reset"):
            self.retry()
        else:
            return False
        return True

    def on_key(self, symbol: int, modifiers: int) -> bool:
        """An author's Tab leads back to the editor, instead of moving the focus."""
        return self.app.input.action_of_key(symbol) == "edit" and self.on_action("edit")

    def draw(self, ui: Ui) -> None:
        run, key = self.run, self.app.input.label
        hints = [(key("reset"), "Drive again"), (key("edit"), "Edit track")]
        head, rest = page(ui, "Results", self.close, hints)
        about = f"{run.track.spec.name} · {MODE_NAMES[run.mode]} · {run.car.name}"
        ui.paint.label(about, head, theme.BODY, palette.MUTED)
        buttons, body = rest.cut_bottom(40, theme.PAD)
        side, chart = body.cut_left(400, theme.PAD)
        actions = self.actions()
        cells = buttons.columns(len(actions))
        for cell, (label, action) in zip(cells, actions.items(), strict=True):
            widgets.button(ui, cell, label, action, primary=cell is cells[0])
        self._map.draw(ui.paint, chart, self._marked)
        ui.panel(side)
        self._draw_numbers(ui, Column(side.inset(20, theme.PAD), gap=0))

    def _draw_numbers(self, ui: Ui, rows: Column) -> None:
        text, color = self.headline()
        ui.paint.label(text, rows.take(58), theme.DISPLAY, color)
        for text, color in self.remarks():
            rows.take(ui.paint.paragraph(text, rows.rest, theme.BODY, color), gap=4)
        rows.take(theme.GAP)
        self.draw_details(ui, rows)

    def draw_details(self, ui: Ui, rows: Column) -> None:
        if self._verdict:
            draw_marks(ui, rows, self._verdict, self._mark)
        else:
            draw_laps(ui, rows, self.run.laps, self.lap)

    def _mark(self, loss: Deduction) -> None:
        self._marked = loss
