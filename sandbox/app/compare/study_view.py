"""Which setup is better for the player: the verdict, every lap as a dot, and a table by corner."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from sandbox.app.application import App
from sandbox.app.jobs import Job
from sandbox.core import palette
from sandbox.core.palette import Color
from sandbox.gui import theme
from sandbox.gui.context import Ui
from sandbox.gui.plot import Series, line_plot
from sandbox.gui.rect import Column, Rect
from sandbox.gui.scrolling import BAR_WIDTH, scroll_list
from sandbox.lab.recorded_runs import RecordedRun, RedrivenLap
from sandbox.lab.setup_corners import CornerRow, CornerStudy, sketch_laps
from sandbox.lab.setup_study import SetupStudy

_ROW = 26
_LABEL_WIDTH = 76
_WIDEST_SETUP = 240
_ABOUT = "Spread is the range of the middle half of the laps. Green is better beyond your scatter."


class StudyView:
    """The verdict needs only the laps' results. The corners follow from a job."""

    def __init__(
        self, app: App, study: SetupStudy, sketches: dict[RecordedRun, RedrivenLap] | None = None
    ) -> None:
        """`sketches` keeps the laps that were driven again, for the next view."""
        self.study, self._sketches = study, {} if sketches is None else sketches
        self.corners: CornerStudy | None = None
        self._job: Job | None = None
        self._status = "Going through the laps…"
        if new := [lap for lap in study.laps if lap not in self._sketches]:
            self._job = app.jobs.start(
                sketch_laps, new, on_done=partial(self._take, new), on_progress=self._show_progress,
                on_error=partial(setattr, self, "_status"),
            )  # fmt: skip
        else:
            self._take([], [])

    def stop(self) -> None:
        if self._job:
            self._job.cancel()

    def _show_progress(self, share: float) -> None:
        self._status = f"Going through the laps… {share:.0%}"

    def _take(self, laps: Sequence[RecordedRun], sketches: Sequence[RedrivenLap]) -> None:
        self._sketches.update(zip(laps, sketches, strict=True))
        self.corners = CornerStudy(self.study, [self._sketches[lap] for lap in self.study.laps])

    def draw(self, ui: Ui, rect: Rect) -> None:
        study, paint = self.study, ui.paint
        ui.panel(rect)
        column = Column(rect.inset(theme.PAD, 12), gap=4)
        ink = palette.TEXT if study.winner is None else palette.SERIES_COLORS[study.winner]
        paint.label(study.headline, column.take(34), theme.TITLE, ink)
        column.take(paint.paragraph(study.finding, column.rest))
        for note in study.notes:
            column.take(paint.paragraph(note, column.rest, theme.CAPTION, palette.MUTED))
        if not study.counted:
            return
        column.take(4)
        self._draw_laps(ui, column.take(round(column.rest.height * 0.38), theme.GAP))
        if self.corners:
            self._draw_corners(ui, column.rest, self.corners)
        else:
            paint.paragraph(self._status, column.rest, color=palette.MUTED)

    def _draw_laps(self, ui: Ui, rect: Rect) -> None:
        study = self.study
        results = np.array([study.mode.result_of(each.lap) for each, _ in study.counted])
        margin, across = 0.12 * np.ptp(results), (0.5, len(results) + 0.5)
        medians = [
            Series(across, (scatter.median,) * 2, palette.fade(color, 0.55), width=1.5)
            for scatter, color in zip(study.scatters, palette.SERIES_COLORS, strict=False)
            if scatter
        ]
        axes = line_plot(
            ui, rect, medians, x_range=across, x_numbers=False,
            y_range=(results.min() - margin, results.max() + margin),
            y_label=f"Each lap in the order driven, and the medians ({study.scale.unit})",
        )  # fmt: skip
        places = axes.to_screen(np.arange(len(results)) + 1, results).tolist()
        for (x, y), index in zip(places, study.schedule.setup, strict=True):
            ui.paint.circle(x, y, 4.5 if len(results) < 60 else 2.5, palette.SERIES_COLORS[index])

    def _draw_corners(self, ui: Ui, rect: Rect, corners: CornerStudy) -> None:
        names, paint = self.study.names, ui.paint
        foot, rest = rect.cut_bottom(16, 2)
        titles, rest = rest.cut_top(20)
        headings, body = rest.cut_top(18, 2)
        width = min(rect.width - BAR_WIDTH - 20 - _LABEL_WIDTH, _WIDEST_SETUP * len(names))

        def cut(row: Rect) -> list[Rect]:
            return Rect(rect.x + _LABEL_WIDTH, row.y, width, row.height).columns(len(names), 12)

        def draw_figures(
            place: Rect, texts: Sequence[str], style: theme.Style, inks: Sequence[Color]
        ) -> None:
            for cell, text, ink in zip(place.columns(3, 0), texts, inks, strict=True):
                paint.label(text, cell, style, ink, "right")

        def draw_row(row: Rect, corner: CornerRow) -> None:
            style = theme.BODY if corner.place else theme.STRONG
            paint.label(corner.label, row._replace(width=_LABEL_WIDTH), style)
            for index, place in enumerate(cut(row)):
                median = palette.GOOD if corner.winner == index else palette.TEXT
                spins = palette.BAD if corner.spins[index] else palette.FAINT
                draw_figures(
                    place, corners.texts(corner, index), style, (median, palette.MUTED, spins)
                )

        for name, place, color in zip(names, cut(titles), palette.SERIES_COLORS, strict=False):
            paint.label(name, place, theme.STRONG, color, "right")
        for place in cut(headings):
            draw_figures(place, ("Median", "Spread", "Spins"), theme.CAPTION, [palette.MUTED] * 3)
        scroll_list(
            ui, body.inset(-10, 0), corners.rows, _ROW, draw_row, lambda row: None, name="corners"
        )
        paint.label(_ABOUT, foot, theme.CAPTION, palette.MUTED)
