"""The garage's sweep and tuner, which run the lab on the setup that is being edited."""

from functools import partial

import numpy as np

from sandbox.app.application import App
from sandbox.app.jobs import Job
from sandbox.app.menus.page import caption
from sandbox.core import palette
from sandbox.core.readable import axis_title
from sandbox.gui import theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.plot import Series, line_plot
from sandbox.gui.popup import dropdown
from sandbox.gui.rect import Column, Rect
from sandbox.gui.scrolling import scroll_area, scroll_list
from sandbox.lab.fields import Difference, with_values
from sandbox.lab.garage.parameters import MAIN_PATHS, all_fields
from sandbox.lab.garage.slots import EditedSetup
from sandbox.lab.metrics import METRICS
from sandbox.lab.sweep import Sweep, sweep
from sandbox.lab.trials.drift_trials import DRIFT_ANGLE_HELD
from sandbox.lab.tuning import GOALS, Tuning, mechanic_fields, tune

_SWEEP_PANE_ROW = 26
_ABOUT = "A sweep tries the setup with one field at a range of values, and all else as it is."


class SweepPane:
    def __init__(self, app: App) -> None:
        self._app = app
        self._metric, self._path = DRIFT_ANGLE_HELD.key, "steering.lock_deg"
        self._job: Job | None = None
        self._done = 0.0
        self.result: Sweep | None = None

    def draw(self, ui: Ui, rect: Rect, draft: EditedSetup) -> None:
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

    def _start(self, draft: EditedSetup) -> None:
        self._done = 0.0
        self._job = self._app.jobs.start(
            sweep, draft.settled, self._app.track, self._metric, self._path,
            on_done=partial(setattr, self, "result"), on_progress=partial(setattr, self, "_done"),
        )  # fmt: skip


def _draw_result(ui: Ui, rect: Rect, result: Sweep, draft: EditedSetup) -> None:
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
        plot, rest = rest.cut_top(max(rest.height - len(values) * _SWEEP_PANE_ROW - 4, 160), 4)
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
    scroll_list(
        ui,
        rest,
        range(len(values)),
        _SWEEP_PANE_ROW,
        draw_row,
        use,
        name="swept",
        selected=selected,
    )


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


_TUNE_PANE_ROW = 30
_WORDS = 2 * theme.CAPTION.line_height


class TunePane:
    def __init__(self, app: App) -> None:
        self._app = app
        self._goal = next(iter(GOALS))
        self._allowed: dict[str, bool] = {}
        """Where the player has overruled the mechanic's choice of fields."""
        self._job: Job | None = None
        self.best: Tuning | None = None

    @property
    def is_running(self) -> bool:
        return self._job is not None and self._job.running

    def draw(self, ui: Ui, rect: Rect, draft: EditedSetup) -> None:
        foot, rest = rect.cut_bottom(theme.ROW, theme.GAP)
        button, foot = foot.cut_right(120, theme.GAP)
        if self.best:
            _draw_findings(ui, rest, self.best)
        if self._job and self.is_running:
            if self.best is None:
                ui.paint.paragraph("Measuring the setup as it is…", rest, color=palette.MUTED)
            widgets.progress_bar(ui, foot.place(foot.width, 6), self.best.done if self.best else 0)
            widgets.button(ui, button, "Stop", self._job.cancel, tip="The best so far is kept.")
        elif self.best:
            apply = partial(self._apply, self.best, draft)
            widgets.button(ui, foot.cut_right(120)[0], "Discard", self._clear)
            widgets.button(
                ui, button, "Apply", apply, primary=True, enabled=bool(self.best.changes)
            )
        else:
            paths = self._draw_form(ui, rest, draft)
            ui.paint.label("You can drive while it searches.", foot, theme.CAPTION, palette.MUTED)
            start = partial(self._start, draft, paths)
            widgets.button(ui, button, "Start tuning", start, enabled=bool(paths))

    def _draw_form(self, ui: Ui, rect: Rect, draft: EditedSetup) -> list[str]:
        """Returns the paths of the fields that are switched on."""
        column, usual = Column(rect), tuple(mechanic_fields(draft.settled))
        goals = {goal: goal.replace("-", " ").capitalize() for goal in GOALS}
        pick = partial(setattr, self, "_goal")
        widgets.choice(ui, column.take(theme.ROW), goals, self._goal, pick)
        words = f"{GOALS[self._goal].meaning} The track is {self._app.track.name}."
        ui.paint.paragraph(words, column.take(_WORDS), theme.CAPTION, palette.MUTED)
        caption(ui, column.take(16, 4), "It may change")
        fields = all_fields(draft.settled, usual)
        paths = [each.path for each in fields if self._allowed.get(each.path, each.path in usual)]
        with scroll_area(ui, column.rest, len(fields) * _TUNE_PANE_ROW, "tuned fields") as content:
            for row, field in zip(content.rows(len(fields), 0), fields, strict=True):
                if row.overlaps(column.rest.inset(0, -2 * _TUNE_PANE_ROW)):
                    allow = partial(self._allowed.__setitem__, field.path)
                    inside = row._replace(width=row.width - theme.GAP)
                    widgets.toggle(ui, inside, field.label, field.path in paths, allow)
        return paths

    def _start(self, draft: EditedSetup, paths: list[str]) -> None:
        self._job = self._app.jobs.start(
            tune, draft.settled, self._app.track, self._goal, paths,
            on_done=self._finish, on_progress=partial(setattr, self, "best"),
        )  # fmt: skip

    def _finish(self, tuning: Tuning) -> None:
        self.best = tuning
        self._app.toast("Tuning is done. The result is in the garage, under Tune.", "good")

    def _clear(self) -> None:
        self.best = None

    def _apply(self, tuning: Tuning, draft: EditedSetup) -> None:
        """Only the changes, so that edits made during the search are kept."""
        known = all_fields(draft.settled)
        values = {field.path: new for field, (_, new) in tuning.changes if field in known}
        draft.apply("Tune", with_values(draft.settled, values))
        self._clear()


def _draw_findings(ui: Ui, rect: Rect, tuning: Tuning) -> None:
    paint, column, metric = ui.paint, Column(rect), tuning.metric
    caption(ui, column.take(20, 0), f"{metric.label} of {tuning.original.name}")
    changes = tuning.changes
    style = theme.BODY if tuning.after.reason else theme.TITLE
    ink = palette.GOOD if changes else palette.TEXT
    paint.label(metric.tell(tuning.after), column.take(36, 0), style, ink)
    words = f"Before: {metric.tell(tuning.before)}" if changes else "Nothing better found yet."
    words = words if changes or tuning.stopped else "Nothing better was found."
    paint.label(words, column.take(20, theme.PAD), color=palette.MUTED)

    def draw_change(row: Rect, change: Difference) -> None:
        label, rest = row.cut_left(row.width * 0.44)
        (before, after), (old, new) = rest.columns(2), change.texts
        paint.label(change.field.label, label)
        paint.label(old, before, color=palette.MUTED, align="right")
        paint.label(new, after, theme.STRONG, palette.ACCENT, "right")

    if changes:
        caption(ui, column.take(16, 4), "What it changed")
        table = column.rest.inset(-10, 0)
        scroll_list(ui, table, changes, _TUNE_PANE_ROW, draw_change, lambda _: None, name="changes")
