"""The garage's sweep and tuner, which run the lab on the setup that is being edited."""

from functools import lru_cache, partial

import numpy as np

from sandbox.app.application import App
from sandbox.app.jobs import Job
from sandbox.app.menus.page import caption
from sandbox.core import palette
from sandbox.gui import theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.plot import Series, line_plot
from sandbox.gui.popup import MenuItem, dropdown, menu_button
from sandbox.gui.rect import Column, Rect
from sandbox.gui.scrolling import scroll_area, scroll_list
from sandbox.lab.fields import Difference, SetupField, Value, differences, with_values
from sandbox.lab.garage.parameters import MAIN_PATHS, all_fields
from sandbox.lab.garage.slots import EditedSetup
from sandbox.lab.metric import Metric
from sandbox.lab.metrics import METRICS
from sandbox.lab.sweep import Sweep, sweep
from sandbox.lab.tuning import GOALS, Tuning, mechanic_fields, tune
from sandbox.vehicle.setup import CarSetup

MOST_METRICS = 3
_SWEEP_PANE_ROW = 22
_VALUE_WIDTH = 100
_TUNE_PANE_ROW = 30
_WORDS = 2 * theme.CAPTION.line_height
_ABOUT = (
    "A sweep tries one field at a range of values, with all else as it is. "
    "Pick up to three metrics. Pick one again to drop it."
)


class SweepPane:
    def __init__(self, app: App) -> None:
        self._app = app
        self._keys, self._path = ["max_drift_angle_deg", "spin_margin_deg"], "steering.lock_deg"
        self._job: Job | None = None
        self._done = 0.0
        self.result: Sweep | None = None

    def draw(self, ui: Ui, rect: Rect, draft: EditedSetup) -> None:
        column, metrics = Column(rect), [METRICS[key] for key in self._keys]
        fields = {field.path: field.label for field in all_fields(draft.settled, MAIN_PATHS)}
        button, pickers = column.take(theme.ROW).cut_right(60, theme.GAP)
        left, right = pickers.columns(2, 28)
        chosen = metrics[0].label if len(metrics) == 1 else f"{len(metrics)} metrics"
        menu_button(ui, left, chosen, self._metric_menu, name="metric")
        ui.paint.text("by", left.right + 14, left.center_y, color=palette.MUTED, align="center")
        dropdown(ui, right, fields, self._path, partial(setattr, self, "_path"), name="field")
        if self._job and self._job.running:
            widgets.button(ui, button, "Stop", self._job.cancel, name="sweep")
            widgets.progress_bar(ui, column.take(6), self._done)
            return
        start, can_run = partial(self._start, draft), bool(metrics) and self._path in fields
        widgets.button(ui, button, "Run", start, enabled=can_run, name="sweep")
        if self.result:
            _draw_result(ui, column.rest, self.result, draft)
        else:
            words = [_ABOUT, *(f"{metric.label}: {metric.meaning}" for metric in metrics)]
            ui.paint.paragraph("\n\n".join(words), column.rest, color=palette.MUTED)

    def _metric_menu(self) -> list[MenuItem]:
        return [
            MenuItem(metric.label, partial(self._toggle, key), selected=key in self._keys)
            for key, metric in METRICS.items()
        ]

    def _toggle(self, key: str) -> None:
        others = [each for each in self._keys if each != key]
        self._keys = others if key in self._keys else [*others, key][-MOST_METRICS:]
        self.result = None

    def _start(self, draft: EditedSetup) -> None:
        self._done = 0.0
        self._job = self._app.jobs.start(
            sweep, draft.settled, self._app.track, self._keys, self._path,
            on_done=partial(setattr, self, "result"), on_progress=partial(setattr, self, "_done"),
        )  # fmt: skip


def _draw_result(ui: Ui, rect: Rect, result: Sweep, draft: EditedSetup) -> None:
    paint, field, values, metrics = ui.paint, result.field, result.values, result.metrics
    own, cells = field.value_in_effect(draft.car), [result.cells(metric) for metric in metrics]
    foot, rest = rect.cut_bottom(theme.CAPTION.line_height, 4)
    if not field.choices:
        room = rest.height - (len(values) + 2) * _SWEEP_PANE_ROW
        plots, rest = rest.cut_top(max(room, 110), 4)
        for plot, metric in zip(plots.columns(len(metrics)), metrics, strict=True):
            _draw_plot(ui, plot, result, metric, own)
    head, table = rest.cut_top(_WORDS, 2)
    spots = head.inset(10, 0).cut_left(_VALUE_WIDTH)[1].columns(len(metrics), 0)
    for spot, metric, column in zip(spots, metrics, cells, strict=True):
        noise = next((cell.noise for cell in column if cell.measured and not cell.change), "")
        for line, text in zip(spot.rows(2, 0), (metric.label, noise), strict=True):
            paint.label(text, line, theme.CAPTION, palette.MUTED)

    def draw_row(row: Rect, index: int) -> None:
        paint.label(field.show(values[index]), row.cut_left(_VALUE_WIDTH)[0])
        for spot, column in zip(spots, cells, strict=True):
            cell = column[index]
            ink = {1: palette.GOOD, 0: palette.TEXT, -1: palette.BAD}[cell.verdict]
            is_tie, place = cell.change == "tie", row._replace(x=spot.x, width=spot.width)
            text = cell.text + " (tie)" * is_tie if cell.measured else "none"
            paint.label(text, place, color=ink if cell.measured and not is_tie else palette.MUTED)

    def use(index: int) -> None:
        if field in all_fields(draft.settled):
            draft.set(field, values[index])

    selected = values.index(own) if own in values else None
    rows = range(len(values))
    scroll_list(ui, table, rows, _SWEEP_PANE_ROW, draw_row, use, name="swept", selected=selected)

    marked = (c.name for c in ui.controls if c.hovered or c.focused)
    notes = {
        f"swept {index}": " ".join(
            f"{metric.label}: {cell.note if cell.measured else cell.text}."
            for metric, cell in zip(metrics, row, strict=True)
            if cell.note or not cell.measured
        )
        for index, row in enumerate(zip(*cells, strict=True))
    }
    words = next((notes[name] for name in marked if notes.get(name)), _advice(result, draft))
    paint.label(words, foot, theme.CAPTION, palette.MUTED)


def _advice(result: Sweep, draft: EditedSetup) -> str:
    if _differs_elsewhere(result.car, draft.settled, result.field):
        return "The setup has changed since this sweep."
    if all(map(result.is_flat, result.metrics)):
        return "This field makes no difference here, beyond the noise."
    return "Pick a value to use it."


@lru_cache(1)
def _differs_elsewhere(swept: CarSetup, now: CarSetup, field: SetupField) -> bool:
    changes = differences([swept.with_nominal_loads(), now.with_nominal_loads()])
    return any(change.field != field for change in changes)


def _draw_plot(ui: Ui, rect: Rect, result: Sweep, metric: Metric, own: Value) -> None:
    field, readings = result.field, result.readings[metric.key]
    xs = np.array(result.values, float) * field.scale
    ys = np.array([reading.value for reading in readings], float)  # None becomes a gap
    known = [reading.value for reading in readings if reading.value is not None] or [0.0]
    margin = 2 * metric.noise(known[0]) + np.ptp(known) / 10  # so that noise looks flat
    axes = line_plot(
        ui, rect, [Series(xs, ys, palette.ACCENT)], y_label=metric.label, x_label=field.unit,
        y_range=(min(known) - margin, max(known) + margin),
        cursor=own * field.scale if isinstance(own, float) else None,
    )  # fmt: skip
    for (x, y), reading in zip(axes.to_screen(xs, ys), readings, strict=True):
        if reading.value is not None:
            ui.paint.circle(x, y, 3, palette.ACCENT)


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
    ink = palette.GOOD if changes and not tuning.is_tie else palette.TEXT
    paint.label(metric.tell(tuning.after), column.take(36, 0), style, ink)
    words = f"Before: {metric.tell(tuning.before)}" if changes else "Nothing better found yet."
    words += ". That is a tie: inside the noise." * bool(changes and tuning.is_tie)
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
