"""The setups that are being taken through the lab's tests."""

from functools import partial
from pathlib import Path

from sandbox.app.application import App
from sandbox.app.compare.lap_view import LapView
from sandbox.app.compare.lineup import Lineup, export_item
from sandbox.app.garage.garage_state import GarageState
from sandbox.app.garage.setup_menus import library_menu
from sandbox.drivers.robot.robot import Style
from sandbox.formats.library import CARS, TRACKS
from sandbox.gui.popup import MenuItem, open_menu
from sandbox.gui.rect import Rect
from sandbox.lab.comparison import Comparison, compare
from sandbox.lab.fields import Difference, differences
from sandbox.lab.report.html_pages import write_report
from sandbox.lab.trials.lap_trials import DRIFT_SCORE, LAP_TIME, export_lap
from sandbox.track.compiled import Track
from sandbox.vehicle.setup import CarSetup

LAP_METRICS: dict[Style, str] = {"grip": LAP_TIME.key, "drift": DRIFT_SCORE.key}


class SetupLineup(Lineup[CarSetup]):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.entrants, self.track = app.shared(GarageState).slots.to_compare(), app.track
        self.comparison: Comparison | None = None
        self.laps: dict[str, LapView] = {}
        """By the robot's style, unless no setup finished."""
        self.differences: list[Difference] = []
        self.done = 0.0

    def begin(self) -> None:
        if self._job is None:
            self.measure()

    @property
    def names(self) -> list[str]:
        return self.comparison.names if self.comparison else [car.name for car in self.entrants]

    def measure(self) -> None:
        self.comparison, self.laps, self.done = None, {}, 0.0
        self.differences = differences(self.entrants)
        self.stop()
        if self.entrants:
            on_progress = partial(setattr, self, "done")
            cars = tuple(self.entrants)
            self.start(compare, cars, self.track, on_done=self._take, on_progress=on_progress)

    def _take(self, comparison: Comparison) -> None:
        self.comparison, track = comparison, Track(comparison.track)
        cars = dict(zip(comparison.names, comparison.cars, strict=True))
        for style, key in LAP_METRICS.items():
            if overlay := comparison.overlays.get(key):
                lapped = {trace.name for trace in overlay.traces}
                notes = [f"{name} does not finish a lap." for name in cars if name not in lapped]
                self.laps[style] = LapView(self.app, track, overlay, cars, notes=notes)

    def add_file(self, path: Path) -> None:
        self.add(CARS.read(path))

    def ask(self, button: Rect) -> None:
        edits = [draft.marked for draft in self.app.shared(GarageState).unsaved]
        unsaved = [MenuItem(car.name, partial(self.add, car), "unsaved") for car in edits]
        open_menu(self.app, button, [*unsaved, *library_menu(CARS, self.add_file)])

    def tracks(self) -> list[MenuItem]:
        def choose(path: Path) -> None:
            self.track = TRACKS.read(path)
            self.measure()

        return library_menu(TRACKS, choose)

    def exports(self) -> list[MenuItem]:
        if (comparison := self.comparison) is None:
            return []
        report = partial(write_report, comparison)
        items = [export_item(self.app, "Report…", " vs ".join(comparison.names), ".html", report)]
        for style in LAP_METRICS:
            for name, car in zip(comparison.names, comparison.cars, strict=True):
                lap = partial(export_lap, car, comparison.track, style)
                label = f"Telemetry of the {style} lap: {name}…"
                items.append(export_item(self.app, label, f"{name} {style}", ".csv", lap))
        return items
