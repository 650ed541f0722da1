"""The garage's Tune tab, which searches for a better version of the setup being edited."""

from functools import partial

from sandbox.app.application import App
from sandbox.app.garage.garage_state import GarageState
from sandbox.app.jobs import Job
from sandbox.app.menus.menu_page import caption
from sandbox.core import palette
from sandbox.gui import theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.rect import Column, Rect
from sandbox.gui.scrolling import scroll_area, scroll_list
from sandbox.lab.fields import Difference, with_values
from sandbox.lab.garage.field_units import FieldUnits
from sandbox.lab.garage.parameters import all_fields
from sandbox.lab.garage.slots import EditedSetup
from sandbox.lab.tuning import GOALS, Tuning, mechanic_fields, tune

_ROW = 30


class TunePane:
    def __init__(self, app: App) -> None:
        self._app = app
        self._goal = next(iter(GOALS))
        self._allowed: dict[str, bool] = {}
        """Where the player has overruled the mechanic's choice of fields."""
        self._job: Job | None = None
        self.best: Tuning | None = None

    def draw(self, ui: Ui, rect: Rect, draft: EditedSetup) -> None:
        foot, rest = rect.cut_bottom(theme.ROW, theme.GAP)
        button, foot = foot.cut_right(120, theme.GAP)
        if self.best:
            _draw_findings(ui, rest, self.best, self._app.shared(GarageState).units)
        if self._job and self._job.running:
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
        column, usual = Column(rect), tuple(mechanic_fields(draft.committed))
        goals = {goal: goal.replace("-", " ").capitalize() for goal in GOALS}
        pick = partial(setattr, self, "_goal")
        widgets.choice(ui, column.take(theme.ROW), goals, self._goal, pick)
        words = f"{GOALS[self._goal].meaning} The track is {self._app.track.name}."
        two_lines = column.take(2 * theme.CAPTION.line_height)
        ui.paint.paragraph(words, two_lines, theme.CAPTION, palette.MUTED)
        caption(ui, column.take(16, 4), "It may change")
        fields = all_fields(draft.committed, usual)
        paths = [each.path for each in fields if self._allowed.get(each.path, each.path in usual)]
        with scroll_area(ui, column.rest, len(fields) * _ROW, "tuned fields") as content:
            for row, field in zip(content.rows(len(fields), 0), fields, strict=True):
                if row.overlaps(column.rest.inset(0, -2 * _ROW)):
                    allow = partial(self._allowed.__setitem__, field.path)
                    inside = row._replace(width=row.width - theme.GAP)
                    widgets.toggle(ui, inside, field.label, field.path in paths, allow)
        return paths

    def _start(self, draft: EditedSetup, paths: list[str]) -> None:
        self._job = self._app.jobs.start(
            tune, draft.committed, self._app.track, self._goal, paths,
            on_done=self._finish, on_progress=partial(setattr, self, "best"),
        )  # fmt: skip

    def _finish(self, tuning: Tuning) -> None:
        self.best = tuning
        self._app.toast("Tuning is done. The result is in the garage, under Tune.", "good")

    def _clear(self) -> None:
        self.best = None

    def _apply(self, tuning: Tuning, draft: EditedSetup) -> None:
        """Only the changes, so that edits made during the search are kept."""
        known = all_fields(draft.committed)
        values = {field.path: new for field, (_, new) in tuning.changes if field in known}
        draft.apply("Tune", with_values(draft.committed, values))
        self._clear()


def _draw_findings(ui: Ui, rect: Rect, tuning: Tuning, units: FieldUnits) -> None:
    paint, column, metric = ui.paint, Column(rect), tuning.metric
    caption(ui, column.take(20, 0), f"{metric.label} of {tuning.original.name}")
    changes = tuning.changes
    style = theme.BODY if tuning.after.reason else theme.TITLE
    ink = palette.GOOD if changes and not tuning.is_tie else palette.TEXT
    paint.label(metric.describe(tuning.after), column.take(36, 0), style, ink)
    if changes:
        tie = ". That is a tie: inside the noise." if tuning.is_tie else ""
        words = f"Before: {metric.describe(tuning.before)}{tie}"
    else:
        words = "Nothing better found yet." if tuning.stopped else "Nothing better was found."
    paint.label(words, column.take(20, theme.PAD), color=palette.MUTED)

    def draw_change(row: Rect, change: Difference) -> None:
        label, rest = row.cut_left(row.width * 0.44)
        before, after = rest.columns(2)
        old, new = (units.show(change.field, value) for value in change.values)
        paint.label(change.field.label, label)
        paint.label(old, before, color=palette.MUTED, align="right")
        paint.label(new, after, theme.STRONG, palette.ACCENT, "right")

    if changes:
        caption(ui, column.take(16, 4), "What it changed")
        table = column.rest.inset(-10, 0)
        scroll_list(ui, table, changes, _ROW, draw_change, lambda _: None, name="changes")
