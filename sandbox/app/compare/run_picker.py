"""The dialog that lists every recorded run, to tick the ones to compare."""

from collections.abc import Mapping
from functools import lru_cache, partial
from typing import Protocol

from sandbox.app.application import App
from sandbox.app.compare.saved_runs import ListedRun, index_of, list_runs, once_each
from sandbox.app.jobs import Job
from sandbox.app.menus.menu_page import caption
from sandbox.core import palette
from sandbox.gui import theme
from sandbox.gui.context import Ui
from sandbox.gui.control import Callback
from sandbox.gui.dialogs import Dialog
from sandbox.gui.rect import Rect
from sandbox.gui.scrolling import scroll_list
from sandbox.lab.fields import differences
from sandbox.lab.recorded_runs import road_of
from sandbox.lab.run_labels import setup_labels
from sandbox.vehicle.setup import CarSetup

_WIDTH = 920
_COLUMNS = {"Run": 190, "Track": 170, "Time": 104, "Score": 104, "Setup": 310}
_ROW = 30


class Selection(Protocol):
    """The runs that are being compared."""

    @property
    def listed(self) -> list[ListedRun]: ...
    def switch(self, run: ListedRun) -> None: ...


class RunPicker(Dialog):
    def __init__(
        self, app: App, selection: Selection, unsaved: list[ListedRun], more: Mapping[str, Callback]
    ) -> None:
        """`more` are buttons for other ways to add a run."""
        super().__init__(app)
        self._selection, self._road = selection, road_of(app.track)
        self._buttons: dict[str, Callback] = {"Done": self.close}
        self._buttons |= {label: partial(self._close_and, then) for label, then in more.items()}
        self._runs = once_each((*selection.listed, *unsaved))
        self._job: Job | None = app.jobs.start(list_runs, on_done=self._take)

    def _take(self, saved: list[ListedRun]) -> None:
        road = self._runs[0].road if self._runs else self._road
        runs = once_each((*self._runs, *saved))
        self._runs, self._job = sorted(runs, key=lambda run: run.road != road), None

    def _close_and(self, then: Callback) -> None:
        self.close()
        then()

    def on_close(self) -> None:
        if self._job:
            self._job.cancel()

    def draw(self, ui: Ui) -> None:
        body = self.frame("Runs to compare", _WIDTH, 14 * _ROW, self._buttons)
        head, body = body.cut_top(22, 2)
        foot, body = body.cut_bottom(20, 4)
        for cell, heading in zip(_cells(head.inset(10, 0)), _COLUMNS, strict=True):
            caption(ui, cell, heading)
        draw = partial(self._draw_run, self._selection.listed)
        scroll_list(ui, body, self._runs, _ROW, draw, self._selection.switch, name="runs")
        if self._job:
            advice = "Reading your replays…"
        elif self._runs:
            advice = (
                "Click a run to add or remove it. One from another road starts a new comparison."
            )
        else:
            advice = "There are no runs yet. Every run that you drive is recorded."
        ui.paint.label(advice, foot.inset(10, 0), theme.CAPTION, palette.MUTED)

    def _draw_run(self, chosen: list[ListedRun], row: Rect, run: ListedRun) -> None:
        paint, first = self.ui.paint, (chosen or self._runs)[0]
        if (index := index_of(run, chosen)) is not None:
            paint.circle(row.x + 6, row.center_y, 6, palette.SERIES_COLORS[index])
        else:
            paint.circle(row.x + 6, row.center_y, 6, palette.FAINT, stroke=1.2)
        ink = palette.MUTED if chosen and run.road != first.road else palette.TEXT
        title = f"{run.title} (pinned)" if run.is_pinned else run.title
        is_here = run.road == first.road
        track = run.track + " (changed)" * (run.track == first.track and not is_here)
        setup = _setup_text(run.setup, first.setup) if is_here else run.setup.name
        texts = title, track, run.time, run.score, setup
        for cell, text in zip(_cells(row), texts, strict=True):
            paint.label(text, cell, color=ink)


def _cells(row: Rect) -> list[Rect]:
    cells, rest = [], row.cut_left(22)[1]
    for width in _COLUMNS.values():
        cell, rest = rest.cut_left(width - theme.GAP, theme.GAP)
        cells.append(cell)
    return cells


@lru_cache(256)
def _setup_text(setup: CarSetup, first: CarSetup) -> str:
    """With what differs from the first run's setup, if its name does not tell."""
    label = setup_labels([first, setup])[1] or "another version" * bool(differences([first, setup]))
    return f"{setup.name}: {label}" if label and label != setup.name else setup.name
