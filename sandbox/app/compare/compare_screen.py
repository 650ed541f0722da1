"""The compare screen: the lab's results side by side. It opens on the garage's A and B."""

from itertools import groupby
from operator import attrgetter
from pathlib import Path

from sandbox.app.application import App, Screen
from sandbox.app.compare.lap_view import LapView
from sandbox.app.compare.result_tables import TableRow, difference_rows, draw_table
from sandbox.app.compare.run_lineup import Runs
from sandbox.app.compare.setup_lineup import Setups
from sandbox.app.garage.setup_menus import is_car_file
from sandbox.app.menus.page import caption, page
from sandbox.core import palette
from sandbox.gui import theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.control import Control
from sandbox.gui.popup import menu_button, open_menu
from sandbox.gui.rect import Column, Rect
from sandbox.gui.scrolling import BAR_WIDTH, scroll_area
from sandbox.gui.text import paragraph_height
from sandbox.lab.metric import Cell
from sandbox.lab.metrics import METRICS
from sandbox.replay import replay_files

_FEW_DIFFERENCES = 4
"""So few are listed above the results. More would push those out of sight."""
_WAITING = Cell("…", False, "", 0)
_ALONE = "Add another setup, or change this one in the garage, to see what the difference does."


def draw_results(ui: Ui, rect: Rect, setups: Setups) -> None:
    side, table = rect.cut_right(max(260, round(rect.width * 0.29)), theme.PAD)
    ui.panel(table)
    headings = list(zip(setups.names, palette.SERIES_COLORS, strict=False))
    about = draw_table(ui, table.inset(theme.GAP, 10), "Results", headings, _rows(setups))
    ui.panel(side)
    column = Column(side.inset(theme.PAD, 12))
    caption(ui, column.take(20), "In short")
    if about:
        height = min(paragraph_height(about, theme.CAPTION, column.rest.width), side.height / 2)
        note, column.rest = column.rest.cut_bottom(height, theme.GAP)
        ui.paint.paragraph(about, note, theme.CAPTION, palette.MUTED)
    if setups.comparison:
        _draw_sentences(ui, column.rest, setups.comparison.sentences or [_ALONE])
    else:
        ui.paint.label("Running the tests…", column.take(20), color=palette.MUTED)
        widgets.progress_bar(ui, column.take(6), setups.done)


def _rows(setups: Setups) -> list[TableRow]:
    rows, comparison = [], setups.comparison
    for group, metrics in groupby(METRICS.values(), attrgetter("group")):
        rows.append(TableRow(group))
        for metric in metrics:
            cells = comparison.cells(metric) if comparison else [_WAITING] * len(setups.entrants)
            about = [metric.meaning]
            for name, cell in zip(setups.names, cells, strict=True):
                if comparison and (remark := cell.note if cell.measured else cell.text):
                    about.append(f"{name}: {remark}.")
            if noise := next((cell.noise for cell in cells if cell.noise), ""):
                about.append(f"The noise is {noise}: a difference inside it is a tie.")
            rows.append(TableRow(metric.label, cells, "\n".join(about), noise))
    if len(setups.entrants) == 1:
        return rows
    changes = difference_rows(setups.differences)
    return changes + rows if len(setups.differences) <= _FEW_DIFFERENCES else rows + changes


def _draw_sentences(ui: Ui, rect: Rect, sentences: list[str]) -> None:
    """Each can take the focus, so that keys and a pad can scroll through them."""
    rect = rect.inset(-theme.GAP, 0)
    width = rect.width - BAR_WIDTH
    heights = [paragraph_height(each, theme.BODY, width - 2 * theme.GAP) + 12 for each in sentences]
    with scroll_area(ui, rect, sum(heights), "sentences") as content:
        column = Column(content._replace(width=width), gap=0)
        for sentence, height in zip(sentences, heights, strict=True):
            place = column.take(height)
            widgets.plate(ui, ui.add(Control("sentence", place, lambda: None)), None)
            ui.paint.paragraph(sentence, place.inset(theme.GAP, 6))


_TABS = {"results": "Results", "grip": "Grip lap", "drift": "Drift lap", "runs": "Recorded runs"}
_NO_RUNS = (
    "Add two runs on the same track: your own, the robot's, or a friend's replay dropped on this"
    " window. Every run that you drive is recorded."
)


class CompareScreen(Screen):
    first_tab = "results"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.setups, self.runs = Setups(app), Runs(app)
        self._show(self.first_tab)

    @property
    def lineup(self) -> Setups | Runs:
        return self.runs if self._tab == "runs" else self.setups

    @property
    def lap(self) -> LapView | None:
        return self.runs.lap if self._tab == "runs" else self.setups.laps.get(self._tab)

    def _show(self, tab: str) -> None:
        self._tab = tab
        self.lineup.begin()

    @property
    def is_animated(self) -> bool:
        return self.lap is not None and self.lap.is_playing

    def update(self, seconds: float) -> None:
        if self.lap:
            self.lap.update(seconds)

    def draw(self, ui: Ui) -> None:
        lineup = self.lineup
        head, body = page(ui, "Compare", self.close)
        self._draw_head(ui, head)
        chips, body = body.cut_top(theme.ROW, 12)
        lineup.draw(ui, chips)
        if self.lap:
            self.lap.draw(ui, body)
        elif self._tab == "results" and lineup.entrants and not lineup.problem:
            draw_results(ui, body, self.setups)
        else:
            ui.panel(body)
            place = body.place(480, 6 * theme.BODY.line_height, down=0.55)
            ink = palette.BAD if lineup.problem else palette.MUTED
            ui.paint.paragraph(lineup.problem or self._excuse(), place, color=ink, align="center")

    def _draw_head(self, ui: Ui, row: Rect) -> None:
        tabs, row = row.cut_left(440, theme.GAP)
        export, row = row.cut_right(88, theme.GAP)
        widgets.choice(ui, tabs, _TABS, self._tab, self._show)
        if self.lineup is self.setups:
            track = row.cut_right(min(row.width, 220))[0]
            menu_button(ui, track, self.setups.track.name, self.setups.tracks, name="track")
        items = self.lineup.exports()
        widgets.button(
            ui, export, "Export", lambda: open_menu(self.app, export, items), enabled=bool(items)
        )

    def _excuse(self) -> str:
        """Why there is nothing to show."""
        if self._tab == "runs":
            return "Driving the runs again…" if self.runs.entrants else _NO_RUNS
        if not self.setups.entrants:
            return "Add a setup to take it through the lab's tests."
        if self.setups.comparison:
            return "No setup finishes this lap."
        return f"Running the tests… {self.setups.done:.0%}"

    def on_drop(self, path: Path) -> bool:
        if path.suffix.lower() == replay_files.SUFFIX:
            self._tab = "runs"
        elif not is_car_file(path):
            return False
        elif self._tab == "runs":
            self._tab = "results"
        self.lineup.add_file(path)
        return True

    def on_close(self) -> None:
        self.setups.stop()
        self.runs.stop()


class AnalysisScreen(CompareScreen):
    """The same screen, opened on the player's own laps."""

    first_tab = "runs"
