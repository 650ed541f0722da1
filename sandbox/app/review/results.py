"""How a run went: its laps and sectors, the judges' marks, or whether it passed a lesson."""

from collections.abc import Sequence
from functools import partial

from sandbox.app import navigation
from sandbox.app.application import App
from sandbox.app.hud.readout import result_text
from sandbox.app.play.game_mode import GameMode
from sandbox.app.play.solo_modes import LessonMode, SoloMode, lesson_steps, pass_mark, watch_robot
from sandbox.app.review.charts import charts_of, draw_chart
from sandbox.app.review.results_page import LINE, ROW, NextStep, ResultsPage
from sandbox.app.review.track_overview import TrackOverview
from sandbox.core import palette
from sandbox.core.palette import Color
from sandbox.core.text import clock_text
from sandbox.game import records
from sandbox.game.challenge import result_to_beat
from sandbox.game.school import LESSONS
from sandbox.gui import theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.rect import Column, Rect
from sandbox.gui.scrolling import scroll_list
from sandbox.race.events import Lap
from sandbox.race.judging import WORTH, Verdict
from sandbox.race.laps import SECTORS
from sandbox.race.modes import beats, best_lap, result_of
from sandbox.replay.ghost import Ghost


class ResultsScreen(ResultsPage):
    def __init__(self, app: App, mode: GameMode) -> None:
        super().__init__(app, mode)
        run = self.run
        self.lap = best_lap(run.car.laps, run.mode) or (run.car.laps[-1] if run.car.laps else None)
        self._verdict = run.car.verdict
        self._best = records.bests(run.track.spec, run.car.setup).of(run.mode)
        self._to_beat = result_to_beat(run.track.spec, run.mode)
        losses = run.car.verdict.deductions if run.car.verdict else ()
        self.marked_loss = losses[0] if losses else None
        self._map = TrackOverview(run.track, losses)
        self._map.add_ghost_line(Ghost(run.replay()))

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
        if lap.penalty:
            remarks.append((f"With {lap.penalty:g} s of penalties", palette.BAD))
        if self.run.unranked:
            remarks.append((f"No record or medal: {self.run.unranked}", palette.MUTED))
        if best == result:
            remarks.append(("Your best on this track, in this setup", palette.GOOD))
        elif best is not None:
            remarks.append((f"Your best: {result_text(best, mode)}", palette.MUTED))
        if self._to_beat is not None:
            won = not self.run.unranked and beats(result, self._to_beat, mode)
            verb = "You beat the author" if won else "To beat"
            text = f"{verb}: {result_text(self._to_beat, mode)}"
            remarks.append((text, palette.GOOD if won else palette.MUTED))
        return remarks

    def draw_body(self, ui: Ui, body: Rect) -> None:
        side, chart = body.cut_left(400, theme.PAD)
        self._map.draw(ui.paint, chart, self.marked_loss)
        ui.panel(side)
        rows, (text, color) = Column(side.inset(20, theme.PAD), gap=0), self.headline()
        ui.paint.label(text, rows.take(58), theme.DISPLAY, color)
        for text, color in self.remarks():
            rows.take(ui.paint.paragraph(text, rows.rest, theme.BODY, color), gap=4)
        if isinstance(self._mode, SoloMode) and not self.run.unranked and self.lap:
            self._mode.medals.draw(ui.paint, rows.take(LINE + 6))
        rows.take(theme.GAP)
        self.draw_details(ui, rows)

    def draw_details(self, ui: Ui, rows: Column) -> None:
        if self._verdict:
            _draw_marks(ui, rows, self._verdict)
            self.draw_losses(ui, rows.rest, self._verdict.deductions)
        elif self.run.car.laps:
            _draw_laps(ui, rows.rest.inset(-theme.GAP, 0), self.run.car.laps, self.lap)


class LessonResults(ResultsScreen):
    def __init__(self, app: App, mode: LessonMode) -> None:
        super().__init__(app, mode)
        self._lesson, self._passed = mode.lesson, mode.progress == 1
        frames = list(mode.run.car.history)
        self._charts = charts_of(frames, frames[0].time)

    def headline(self) -> tuple[str, Color]:
        return ("Passed", palette.GOOD) if self._passed else ("Not yet", palette.TEXT)

    def remarks(self) -> list[tuple[str, Color]]:
        app, lesson, lap = self.app, self._lesson, self.lap
        if lap and lap.void and self.run.car.verdict:
            return super().remarks()
        if self.run.car.verdict:
            advice = f"You scored {super().headline()[0]}."
        else:
            advice = lesson.idea if self._passed else lesson_steps(app, lesson)
        return [(advice, palette.TEXT), (f"To pass: {pass_mark(app, lesson)}", palette.MUTED)]

    def draw_details(self, ui: Ui, rows: Column) -> None:
        if self.run.car.verdict:
            super().draw_details(ui, rows)
            return
        for rect, chart in zip(rows.rest.rows(2), self._charts[1:], strict=True):
            draw_chart(ui, rect, chart)

    def next_steps(self) -> list[NextStep]:
        app, lesson = self.app, self._lesson
        robot = NextStep("Watch the robot", partial(watch_robot, app, lesson), "robot")
        steps = [robot if step.label == "Save replay" else step for step in super().next_steps()]
        if self._mode.match.event:
            return steps
        steps[-1] = NextStep("All lessons", partial(navigation.go_to, app, "school"), "school")
        if self._passed and lesson is not LESSONS[-1]:
            later = LESSONS[LESSONS.index(lesson) + 1]
            steps.insert(0, NextStep("Next lesson", partial(navigation.play, app, later.match())))
        return steps


def _draw_laps(ui: Ui, table: Rect, laps: Sequence[Lap], best: Lap | None) -> None:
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
        draw_cells(row.moved(-10, 0), texts, theme.BODY, color)

    head, body = table.cut_top(LINE)
    names = ["Lap", "Time", *(f"Sector {n + 1}" for n in range(SECTORS)), "Points"]
    draw_cells(head, names, theme.LABEL, palette.MUTED)
    scroll_list(ui, body, laps, ROW, draw_lap, lambda lap: None, name="laps")


def _draw_marks(ui: Ui, rows: Column, verdict: Verdict) -> None:
    for category, worth in WORTH.items():
        name, rest = rows.take(LINE).cut_left(56)
        figure, bar = rest.cut_right(72)
        ui.paint.label(category.capitalize(), name)
        widgets.progress_bar(ui, bar.place(bar.width, 6), verdict.marks(category) / worth)
        ui.paint.label(f"{verdict.marks(category):.1f} / {worth:g}", figure, align="right")
    rows.take(theme.GAP)
    ui.paint.label("Where points were lost", rows.take(LINE), theme.LABEL, palette.MUTED)
