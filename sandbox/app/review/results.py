"""How a run went: its time and sectors, or the judges' marks and where points were lost."""

from functools import partial

from sandbox.app import navigation, theme
from sandbox.app.application import App
from sandbox.app.hud.readout import result_text
from sandbox.app.input.actions import Action
from sandbox.app.menus.page import page
from sandbox.app.review import saving
from sandbox.app.review.run_map import RunMap
from sandbox.app.review.tables import draw_laps, draw_marks
from sandbox.app.screen import Screen
from sandbox.app.ui import widgets
from sandbox.app.ui.context import Ui
from sandbox.app.ui.control import Callback
from sandbox.app.ui.rect import Column
from sandbox.core import palette
from sandbox.core.palette import Color
from sandbox.game import records
from sandbox.game.challenge import result_to_beat
from sandbox.game.run import Run
from sandbox.replay.ghost import Ghost
from sandbox.rules.judging import Deduction
from sandbox.rules.modes import MODE_NAMES, beats, best_lap, result_of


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
            "Save replay": lambda: saving.ask_to_save(self.app, self.run.replay()),
            "Tracks": partial(navigation.picker, self.app),
        }

    def retry(self) -> None:
        self.close()
        self._on_retry()

    def watch(self) -> None:
        navigation.watch(self.app, self.run.replay())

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
