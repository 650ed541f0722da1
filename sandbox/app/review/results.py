"""How a run went: its laps and sectors, the judges' marks, or whether it passed a lesson."""

from collections.abc import Sequence
from functools import partial

from sandbox.app import navigation
from sandbox.app.application import App
from sandbox.app.menus.menu_page import MenuEntry
from sandbox.app.play.drive import Drive
from sandbox.app.play.lessons import (
    LessonDrive,
    TandemLessonDrive,
    lesson_steps,
    pass_mark,
    watch_robot,
)
from sandbox.app.play.practice import SoloDrive
from sandbox.app.review.charts import charts_of, draw_chart
from sandbox.app.review.results_page import LINE, ROW, ResultsPage
from sandbox.app.review.tandem_charts import draw_gap, tandem_map
from sandbox.app.review.track_overview import TrackOverview
from sandbox.core import palette
from sandbox.core.palette import Color
from sandbox.core.text import clock_text
from sandbox.game import records
from sandbox.game.career import school_match
from sandbox.game.challenge import authors_result
from sandbox.game.school import LESSONS
from sandbox.gui import theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.rect import Column, Rect
from sandbox.gui.scrolling import scroll_list
from sandbox.modes.solo import JUDGED_RUN
from sandbox.race.events import Lap
from sandbox.race.judging import WORTH, Verdict
from sandbox.race.laps import SECTORS
from sandbox.replay.ghost import Ghost


class ResultsScreen(ResultsPage):
    def __init__(self, app: App, drive: Drive) -> None:
        super().__init__(app, drive)
        run = self.run
        self.lap = run.mode.best_lap(run.seat.laps) or (
            run.seat.laps[-1] if run.seat.laps else None
        )
        self._verdict = run.seat.verdict
        self._best = records.bests(run.track.spec, run.seat.setup).get(run.mode.best_key)
        self._author = authors_result(run.track.spec)
        losses = run.seat.verdict.deductions if run.seat.verdict else ()
        self.marked_loss = losses[0] if losses else None
        self._map = TrackOverview(run.track, losses)
        self._map.add_ghost_line(Ghost(run.replay()))

    def headline(self) -> tuple[str, Color]:
        lap, mode = self.lap, self.run.mode
        if lap is None:
            return "Not finished", palette.MUTED
        return mode.text(mode.result_of(lap)), palette.MUTED if lap.void else palette.TEXT

    def remarks(self) -> list[tuple[str, Color]]:
        lap, mode, best = self.lap, self.run.mode, self._best
        if lap is None or lap.void:
            return [(f"Void: {lap.void}", palette.BAD)] if lap else []
        result, remarks = mode.result_of(lap), []
        if lap.penalty:
            remarks.append((f"With {lap.penalty:g} s of penalties", palette.BAD))
        if self.run.unranked:
            remarks.append((f"No record or medal: {self.run.unranked}", palette.MUTED))
        if best == result:
            remarks.append(("Your best on this track, in this setup", palette.GOOD))
        elif best is not None:
            remarks.append((f"Your best: {mode.text(best)}", palette.MUTED))
        if self._author and self._author.mode == mode:
            text, won = self._author.remark(
                self.run.seat.setup, None if self.run.unranked else result
            )
            remarks.append((text, palette.GOOD if won else palette.MUTED))
        return remarks

    def next_steps(self) -> list[MenuEntry]:
        steps, match = super().next_steps(), self._drive.match
        if not (match.lesson or match.event):
            steps.insert(
                -1, MenuEntry("Compare my laps", partial(navigation.go_to, self.app, "analysis"))
            )
        return steps

    def draw_body(self, ui: Ui, body: Rect) -> None:
        side, chart = body.cut_left(400, theme.PAD)
        self._map.draw(ui.paint, chart, self.marked_loss)
        ui.panel(side)
        rows, (text, color) = Column(side.inset(20, theme.PAD), gap=0), self.headline()
        ui.paint.label(text, rows.take(58), theme.DISPLAY, color)
        for text, color in self.remarks():
            rows.take(ui.paint.paragraph(text, rows.rest, theme.BODY, color), gap=4)
        if isinstance(self._drive, SoloDrive) and not self.run.unranked and self.lap:
            self._drive.medals.draw(ui.paint, rows.take(LINE + 6))
        rows.take(theme.GAP)
        self.draw_details(ui, rows)

    def draw_details(self, ui: Ui, rows: Column) -> None:
        if self._verdict:
            _draw_marks(ui, rows, self._verdict)
            self.draw_losses(ui, rows.rest, self._verdict.deductions)
        elif self.run.seat.laps:
            _draw_laps(ui, rows.rest.inset(-theme.GAP, 0), self.run.seat.laps, self.lap)


class LessonResults(ResultsScreen):
    def __init__(self, app: App, drive: LessonDrive) -> None:
        super().__init__(app, drive)
        self._lesson, self._passed = drive.lesson, drive.progress == 1
        frames = list(drive.run.seat.history)
        self._charts = charts_of(frames, frames[0].time)
        self._tandem = drive.card.runs[-1] if isinstance(drive, TandemLessonDrive) else None
        if tandem := self._tandem:
            is_lead, names = drive.lesson.role == "lead", [seat.name for seat in self.run.seats]
            self._losses = tandem.lead_deductions if is_lead else tandem.chase_deductions
            self._score = tandem.lead_score if is_lead else tandem.chase_score
            self._map = tandem_map(self.run.track, tandem, self._losses, names, drive.colors)
            self.marked_loss = next(iter(self._losses), None)

    def headline(self) -> tuple[str, Color]:
        return ("Passed", palette.GOOD) if self._passed else ("Not yet", palette.TEXT)

    def remarks(self) -> list[tuple[str, Color]]:
        app, lesson, lap = self.app, self._lesson, self.lap
        if self._tandem:
            advice = f"You scored {JUDGED_RUN.text(self._score)}."
        elif lap and lap.void and self.run.seat.verdict:
            return super().remarks()
        elif self.run.seat.verdict:
            advice = f"You scored {super().headline()[0]}."
        else:
            advice = lesson.idea if self._passed else lesson_steps(app, lesson)
        return [(advice, palette.TEXT), (f"To pass: {pass_mark(app, lesson)}", palette.MUTED)]

    def draw_details(self, ui: Ui, rows: Column) -> None:
        if self._tandem:
            if self._lesson.role == "chase":
                draw_gap(ui, rows.take(130, theme.GAP), self._tandem)
            self.draw_losses(ui, rows.rest, self._losses)
        elif self.run.seat.verdict:
            super().draw_details(ui, rows)
        else:
            for rect, chart in zip(rows.rest.rows(2), self._charts[1:], strict=True):
                draw_chart(ui, rect, chart)

    def next_steps(self) -> list[MenuEntry]:
        app, lesson = self.app, self._lesson
        robot = MenuEntry("Watch the robot", partial(watch_robot, app, lesson), "robot")
        steps = [robot if step.label == "Save replay" else step for step in super().next_steps()]
        if self._drive.match.event:
            return steps
        steps[-1] = MenuEntry("All lessons", partial(navigation.go_to, app, "school"), "school")
        if self._passed and lesson is not LESSONS[-1]:
            later = LESSONS[LESSONS.index(lesson) + 1]
            steps.insert(
                0,
                MenuEntry(
                    "Next lesson", lambda: navigation.play(app, school_match(later, app.car))
                ),
            )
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
