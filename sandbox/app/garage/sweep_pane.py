"""The garage's Sweep tab, which measures the setup being edited over a range of one field."""

from functools import lru_cache, partial

import numpy as np

from sandbox.app.application import App
from sandbox.app.garage.garage_state import GarageState
from sandbox.app.garage.metric_strip import VERDICT_COLORS
from sandbox.app.jobs import Job
from sandbox.core import palette
from sandbox.gui import theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.plot import Series, line_plot
from sandbox.gui.popup import MenuItem, dropdown, menu_button
from sandbox.gui.rect import Column, Rect
from sandbox.gui.scrolling import scroll_list
from sandbox.lab.fields import SetupField, Value, differences
from sandbox.lab.garage.field_units import FieldUnits
from sandbox.lab.garage.parameters import MAIN_PATHS, all_fields
from sandbox.lab.garage.slots import EditedSetup
from sandbox.lab.measurement import METRICS
from sandbox.lab.metric import Metric, baseline_noise
from sandbox.lab.sweep import Sweep, sweep
from sandbox.vehicle.setup import CarSetup

MOST_METRICS = 3
_ROW = 22
_VALUE_WIDTH = 100
_HEAD = 2 * theme.CAPTION.line_height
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
        fields = {field.path: field.label for field in all_fields(draft.committed, MAIN_PATHS)}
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
            _draw_result(ui, column.rest, self.result, draft, self._app.shared(GarageState).units)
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
            sweep, draft.committed, self._app.track, self._keys, self._path,
            on_done=partial(setattr, self, "result"), on_progress=partial(setattr, self, "_done"),
        )  # fmt: skip


def _draw_result(ui: Ui, rect: Rect, result: Sweep, draft: EditedSetup, units: FieldUnits) -> None:
    paint, field, values, metrics = ui.paint, result.field, result.values, result.metrics
    own, cells = field.value_in_effect(draft.car), [result.cells(metric) for metric in metrics]
    foot, rest = rect.cut_bottom(theme.CAPTION.line_height, 4)
    if not field.choices:
        room = rest.height - (len(values) + 2) * _ROW
        plots, rest = rest.cut_top(max(room, 110), 4)
        for plot, metric in zip(plots.columns(len(metrics)), metrics, strict=True):
            _draw_plot(ui, plot, result, metric, own, units)
    head, table = rest.cut_top(_HEAD, 2)
    spots = head.inset(10, 0).cut_left(_VALUE_WIDTH)[1].columns(len(metrics), 0)
    for spot, metric, column in zip(spots, metrics, cells, strict=True):
        for line, text in zip(spot.rows(2, 0), (metric.label, baseline_noise(column)), strict=True):
            paint.label(text, line, theme.CAPTION, palette.MUTED)

    def draw_row(row: Rect, index: int) -> None:
        paint.label(units.show(field, values[index]), row.cut_left(_VALUE_WIDTH)[0])
        for spot, column in zip(spots, cells, strict=True):
            cell = column[index]
            ink = VERDICT_COLORS[cell.verdict]
            is_tie, place = cell.change == "tie", row._replace(x=spot.x, width=spot.width)
            text = cell.text + " (tie)" * is_tie if cell.measured else "none"
            paint.label(text, place, color=ink if cell.measured and not is_tie else palette.MUTED)

    def use(index: int) -> None:
        if field in all_fields(draft.committed):
            draft.set(field, values[index])

    selected = values.index(own) if own in values else None
    rows = range(len(values))
    scroll_list(ui, table, rows, _ROW, draw_row, use, name="swept", selected=selected)

    marked = (c.name for c in ui.controls if c.hovered or c.focused)
    notes = {
        f"swept {index}": " ".join(
            f"{metric.label}: {cell.remark}."
            for metric, cell in zip(metrics, row, strict=True)
            if cell.remark
        )
        for index, row in enumerate(zip(*cells, strict=True))
    }
    words = next((notes[name] for name in marked if notes.get(name)), _advice(result, draft))
    paint.label(words, foot, theme.CAPTION, palette.MUTED)


def _advice(result: Sweep, draft: EditedSetup) -> str:
    if _differs_elsewhere(result.car, draft.committed, result.field):
        return "The setup has changed since this sweep."
    if all(map(result.is_flat, result.metrics)):
        return "This field makes no difference here, beyond the noise."
    return "Pick a value to use it."


@lru_cache(1)
def _differs_elsewhere(swept: CarSetup, now: CarSetup, field: SetupField) -> bool:
    changes = differences([swept.with_nominal_loads(), now.with_nominal_loads()])
    return any(change.field != field for change in changes)


def _draw_plot(
    ui: Ui, rect: Rect, result: Sweep, metric: Metric, own: Value, units: FieldUnits
) -> None:
    field, results = result.field, result.results(metric)
    xs = np.array([units.number(field, value) for value in np.array(result.values, float)])
    ys = np.array(results, float)  # None becomes a gap
    known = [each for each in results if each is not None] or [0.0]
    margin = 2 * metric.noise(known[0]) + np.ptp(known) / 10  # so that noise looks flat
    axes = line_plot(
        ui, rect, [Series(xs, ys, palette.ACCENT)], y_label=metric.label,
        x_label=units.unit(field.unit), y_range=(min(known) - margin, max(known) + margin),
        cursor=units.number(field, own) if isinstance(own, float) else None,
    )  # fmt: skip
    for x, y in axes.to_screen(xs, ys)[~np.isnan(ys)]:
        ui.paint.circle(x, y, 3, palette.ACCENT)
