"""The garage's sweep: one of the lab's metrics, plotted against one field."""

from functools import partial

import numpy as np

from sandbox.app import theme
from sandbox.app.application import App
from sandbox.app.jobs import Job
from sandbox.app.ui import widgets
from sandbox.app.ui.context import Ui
from sandbox.app.ui.plot import Series, line_plot
from sandbox.app.ui.popup import dropdown
from sandbox.app.ui.rect import Column, Rect
from sandbox.app.ui.scrolling import scroll_list
from sandbox.core import palette
from sandbox.core.readable import axis_title
from sandbox.lab.garage.dials import MAIN_PATHS, all_fields
from sandbox.lab.garage.draft import Draft
from sandbox.lab.metrics import METRICS
from sandbox.lab.sweep import Sweep, sweep
from sandbox.lab.trials.drift_angle import DRIFT_ANGLE_HELD

_ROW = 26
_ABOUT = "A sweep tries the setup with one field at a range of values, and all else as it is."


class SweepPane:
    def __init__(self, app: App) -> None:
        self._app = app
        self._metric, self._path = DRIFT_ANGLE_HELD.key, "steering.lock_deg"
        self._job: Job | None = None
        self._done = 0.0
        self.result: Sweep | None = None

    def draw(self, ui: Ui, rect: Rect, draft: Draft) -> None:
        column = Column(rect)
        fields = {field.path: field.label for field in all_fields(draft.settled, MAIN_PATHS)}
        metrics = {key: metric.label for key, metric in METRICS.items()}
        button, pickers = column.take(theme.ROW).cut_right(72, theme.GAP)
        left, right = pickers.columns(2, 28)
        dropdown(ui, left, metrics, self._metric, partial(setattr, self, "_metric"), name="metric")
        ui.paint.text("by", left.right + 14, left.center_y, color=palette.MUTED, align="center")
        dropdown(ui, right, fields, self._path, partial(setattr, self, "_path"), name="field")
        if self._job and self._job.running:
            widgets.button(ui, button, "Stop", self._job.cancel, name="sweep")
            widgets.progress_bar(ui, column.take(6), self._done)
            return
        start = partial(self._start, draft)
        widgets.button(ui, button, "Run", start, enabled=self._path in fields, name="sweep")
        if self.result:
            _draw_result(ui, column.rest, self.result, draft)
        else:
            words = f"{METRICS[self._metric].meaning}\n\n{_ABOUT}"
            ui.paint.paragraph(words, column.rest, color=palette.MUTED)

    def _start(self, draft: Draft) -> None:
        self._done = 0.0
        self._job = self._app.jobs.start(
            sweep, draft.settled, self._app.track, self._metric, self._path,
            on_done=partial(setattr, self, "result"), on_progress=partial(setattr, self, "_done"),
        )  # fmt: skip


def _draw_result(ui: Ui, rect: Rect, result: Sweep, draft: Draft) -> None:
    field, values = result.field, result.values
    own = field.value(draft.car)
    is_current = all(
        each == field or each.value(result.car) == each.value(draft.settled)
        for each in all_fields(draft.settled)
    )
    note, rest = rect.cut_bottom(theme.CAPTION.line_height, 4)
    words = "Pick a value to use it." if is_current else "The setup has changed since this sweep."
    if is_current and len({result.metric.tell(reading) for reading in result.readings}) == 1:
        words = "This field makes no difference here: something else sets the limit."
    ui.paint.label(words, note, theme.CAPTION, palette.MUTED if is_current else palette.ACCENT)
    if not field.choices:
        plot, rest = rest.cut_top(max(rest.height - len(values) * _ROW - 4, 160), 4)
        _draw_plot(ui, plot, result, own if isinstance(own, float) else None)

    def draw_row(row: Rect, index: int) -> None:
        value, reading = row.cut_left(110)
        ui.paint.label(field.show(values[index]), value)
        ink = palette.MUTED if result.readings[index].reason else palette.TEXT
        ui.paint.label(result.metric.tell(result.readings[index]), reading, color=ink)

    def use(index: int) -> None:
        if field in all_fields(draft.settled):
            draft.set(field, values[index])

    selected = next((index for index, value in enumerate(values) if value == own), None)
    scroll_list(ui, rest, range(len(values)), _ROW, draw_row, use, name="swept", selected=selected)


def _draw_plot(ui: Ui, rect: Rect, result: Sweep, own: float | None) -> None:
    metric = result.metric
    xs = np.array(result.values, float)
    ys = np.array([reading.value for reading in result.readings], float)  # None becomes a gap
    ys = ys.round(metric.decimals)  # or a flat result would be magnified into noise
    title = f"{axis_title(metric.label, metric.unit)} by {result.field.label.lower()}"
    axes = line_plot(
        ui, rect, [Series(xs, ys, palette.ACCENT)], y_label=title, x_label=result.field.unit,
        cursor=own,
    )  # fmt: skip
    for (x, y), reading in zip(axes.to_screen(xs, ys), result.readings, strict=True):
        if reading.value is not None:
            ui.paint.circle(x, y, 3.5, palette.ACCENT)
