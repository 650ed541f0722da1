"""The compare screen: the lab's results side by side. It opens on the garage's A and B."""

from functools import partial
from pathlib import Path

from sandbox.app.application import App, Screen
from sandbox.app.compare.lap_view import LapView
from sandbox.app.compare.my_laps import MyLaps
from sandbox.app.compare.results_tab import draw_results
from sandbox.app.compare.run_lineup import RunLineup
from sandbox.app.compare.setup_lineup import SetupLineup
from sandbox.app.garage.setup_menus import is_car_file
from sandbox.app.menus.menu_page import page
from sandbox.core import palette
from sandbox.gui import theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.popup import menu_button, open_menu
from sandbox.gui.rect import Rect
from sandbox.replay import replay_files

_TABS = {
    "results": "Results",
    "grip": "Grip lap",
    "drift": "Drift lap",
    "mine": "My laps",
    "runs": "Recorded runs",
}
_NO_RUNS = (
    "Add two runs on the same track: your own, the robot's, or a friend's replay dropped on this"
    " window. Every run that you drive is recorded."
)


class CompareScreen(Screen):
    first_tab = "results"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.setups, self.mine, self.runs = SetupLineup(app), MyLaps(app), RunLineup(app)
        self._show(self.first_tab)

    @property
    def lineup(self) -> SetupLineup | RunLineup:
        return self.runs if self._tab == "runs" else self.setups

    @property
    def lap(self) -> LapView | None:
        return self.runs.lap if self._tab == "runs" else self.setups.laps.get(self._tab)

    def _show(self, tab: str) -> None:
        self._tab = tab
        (self.mine if tab == "mine" else self.lineup).begin()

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
        if self._tab == "mine":
            self.mine.draw(ui, body)
            return
        chips, body = body.cut_top(theme.ROW, 12)
        lineup.draw(ui, chips)
        if self.lap:
            self.lap.draw(ui, body)
        elif self._tab == "results" and lineup.entrants and not lineup.problem:
            draw_results(ui, body, self.setups, partial(self._show, "mine"))
        else:
            ui.panel(body)
            place = body.place(480, 6 * theme.BODY.line_height, down=0.55)
            ink = palette.BAD if lineup.problem else palette.MUTED
            words = lineup.problem or self._why_empty()
            ui.paint.paragraph(words, place, color=ink, align="center")

    def _draw_head(self, ui: Ui, row: Rect) -> None:
        tabs, row = row.cut_left(460, theme.GAP)
        export, row = row.cut_right(88, theme.GAP)
        widgets.choice(ui, tabs, _TABS, self._tab, self._show)
        shown = self.mine if self._tab == "mine" else self.setups
        if self._tab != "runs":
            track = row.cut_right(min(row.width, 220))[0]
            menu_button(ui, track, shown.track.name, shown.tracks, name="track")
        items = self.mine.exports() if shown is self.mine else self.lineup.exports()
        widgets.button(
            ui, export, "Export", lambda: open_menu(self.app, export, items), enabled=bool(items)
        )

    def _why_empty(self) -> str:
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
        (self.mine if self._tab == "mine" else self.lineup).add_file(path)
        return True

    def on_close(self) -> None:
        self.setups.stop()
        self.mine.stop()
        self.runs.close()


class AnalysisScreen(CompareScreen):
    """The same screen, opened on the player's own laps."""

    first_tab = "mine"
