"""How a finished run went: its time and sectors, or the judges' marks and where points were lost."""

from collections.abc import Sequence
from functools import partial

from sandbox.app import navigation, theme
from sandbox.app.application import App
from sandbox.app.hud.readout import clock_text, result_text
from sandbox.app.input.actions import Action
from sandbox.app.review import saving
from sandbox.app.review.run_map import SMALLEST_SHOWN, RunMap, loss_text
from sandbox.app.screen import Screen
from sandbox.app.ui import widgets
from sandbox.app.ui.context import Ui
from sandbox.app.ui.control import Callback
from sandbox.app.ui.hints import hint_bar, menu_hints
from sandbox.app.ui.rect import Column, Rect
from sandbox.app.ui.scrolling import scroll_list
from sandbox.core import palette
from sandbox.core.frame import Frame
from sandbox.core.palette import Color
from sandbox.game import records
from sandbox.game.challenge import result_to_beat
from sandbox.game.run import Run
from sandbox.rules.judging import WORTH, Deduction, Verdict
from sandbox.rules.modes import MODE_NAMES, beats, result_of

LARGEST = 1120, 660
LINE = 24


class ResultsScreen(Screen):
    """A lesson overrides `headline`, `remarks` and `actions`."""

    def __init__(
        self, app: App, run: Run, on_retry: Callback, driven: Sequence[Frame] = ()
    ) -> None:
        super().__init__(app)
        self.run, self._on_retry = run, on_retry
        self._lap, self._verdict = run.laps[-1] if run.laps else None, run.verdict
        self._best = records.bests(run.track.spec, run.car).of(run.mode)
        self._to_beat = result_to_beat(run.track.spec, run.mode)
        losses = run.verdict.deductions if run.verdict else ()
        self._losses = [loss for loss in losses if loss.points >= SMALLEST_SHOWN]
        self._marked = self._losses[0] if self._losses else None
        self._map = RunMap(run.track, run.verdict.trace if run.verdict else driven, losses)

    def headline(self) -> tuple[str, Color]:
        lap, mode = self._lap, self.run.mode
        if lap is None:
            return "Not finished", palette.MUTED
        return result_text(result_of(lap, mode), mode), palette.MUTED if lap.void else palette.TEXT

    def remarks(self) -> list[tuple[str, Color]]:
        lap, mode, best = self._lap, self.run.mode, self._best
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
            "Save replay": lambda: saving.ask_to_save(self.app, self.run.replay()),
            "Tracks": partial(navigation.picker, self.app),
        }

    def retry(self) -> None:
        self.close()
        self._on_retry()

    def watch(self) -> None:
        navigation.watch(self.app, self.run.replay())

    def on_action(self, action: Action) -> bool:
        if action in ("restart", "reset"):
            self.retry()
        return action in ("restart", "reset")

    def draw(self, ui: Ui) -> None:
        room = ui.bounds.cut_bottom(theme.HINT_BAR)[1].inset(theme.MARGIN)
        page = room.place(min(room.width, LARGEST[0]), min(room.height, LARGEST[1]))
        buttons, body = page.cut_bottom(40, theme.PAD)
        side, chart = body.cut_left(400, theme.PAD)
        actions = self.actions()
        cells = buttons.columns(len(actions))
        for cell, (label, action) in zip(cells, actions.items(), strict=True):
            widgets.button(ui, cell, label, action, primary=cell is cells[0])
        self._map.draw(ui.paint, chart, self._marked)
        ui.panel(side)
        self._draw_numbers(ui, Column(side.inset(20, theme.PAD), gap=0))
        hint_bar(ui, [*menu_hints(ui), (self.app.input.label("reset"), "Drive again")])

    def _draw_numbers(self, ui: Ui, rows: Column) -> None:
        paint, run = ui.paint, self.run
        about = f"{run.track.spec.name} · {MODE_NAMES[run.mode]} · {run.car.name}"
        paint.label(about, rows.take(20), theme.LABEL, palette.MUTED)
        text, color = self.headline()
        paint.label(text, rows.take(58), theme.DISPLAY, color)
        for text, color in self.remarks():
            rows.take(paint.paragraph(text, rows.rest, theme.BODY, color), gap=2)
        rows.take(12)
        if self._verdict:
            self._draw_marks(ui, rows, self._verdict)
        elif lap := self._lap:
            figures = {f"Sector {n}": clock_text(time) for n, time in enumerate(lap.sectors, 1)}
            figures |= {"Time": clock_text(lap.time), "Drift points": f"{lap.score:,.0f}"}
            figures["Largest combo"] = f"{run.combo.best:,.0f}"
            for name, figure in figures.items():
                row = rows.take(theme.ROW)
                paint.rect(row._replace(height=1), palette.RAISED)
                paint.label(name, row, theme.BODY, palette.MUTED)
                paint.label(figure, row, theme.STRONG, align="right")

    def _draw_marks(self, ui: Ui, rows: Column, verdict: Verdict) -> None:
        for category, worth in WORTH.items():
            name, rest = rows.take(LINE).cut_left(56)
            figure, bar = rest.cut_right(72)
            ui.paint.label(category.capitalize(), name)
            widgets.progress_bar(ui, bar.place(bar.width, 6), verdict.marks(category) / worth)
            ui.paint.label(f"{verdict.marks(category):.1f} / {worth:g}", figure, align="right")
        rows.take(theme.GAP)
        ui.paint.label("Where points were lost", rows.take(LINE), theme.LABEL, palette.MUTED)
        scroll_list(
            ui, rows.rest.inset(-theme.GAP, 0), self._losses, 28, partial(_draw_loss, ui), self._mark,
            name="losses", on_focus=self._mark,
        )  # fmt: skip

    def _mark(self, loss: Deduction) -> None:
        self._marked = loss


def _draw_loss(ui: Ui, row: Rect, loss: Deduction) -> None:
    points, rest = row.inset(theme.GAP, 0).cut_left(44)
    category, reason = rest.cut_right(44)
    ui.paint.label(loss_text(loss.points), points, theme.STRONG, palette.BAD)
    ui.paint.label(loss.reason, reason)
    ui.paint.label(loss.category, category, theme.CAPTION, palette.MUTED, "right")
