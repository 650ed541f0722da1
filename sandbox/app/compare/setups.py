"""A lineup of setups, which the lab takes through its tests on a track."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from sandbox.app.application import App
from sandbox.app.compare.lap_view import LapView
from sandbox.app.compare.lineup import Lineup
from sandbox.app.garage.files import shelf_menu
from sandbox.app.ui import file_dialog
from sandbox.app.ui.popup import MenuItem
from sandbox.drivers.robot.driver import Style
from sandbox.lab.comparison import Comparison, compare
from sandbox.lab.fields import Difference, differences
from sandbox.lab.garage.bays import as_entered
from sandbox.lab.garage.exports import export_lap, export_report
from sandbox.lab.trials.laps import DRIFT_SCORE, LAP_TIME
from sandbox.storage.folders import home
from sandbox.storage.library import CARS, TRACKS
from sandbox.storage.names import unused_path
from sandbox.vehicle.setup import CarSetup

LAP_METRICS: dict[Style, str] = {"grip": LAP_TIME.key, "drift": DRIFT_SCORE.key}


class Setups(Lineup[CarSetup]):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.entrants, self.track = app.workshop.bays.labeled(), app.track
        self.measure()

    @property
    def names(self) -> list[str]:
        return self.comparison.names if self.comparison else [car.name for car in self.entrants]

    def measure(self) -> None:
        self.comparison: Comparison | None = None
        self.laps: dict[str, LapView] = {}
        """By the robot's style, unless no setup finished."""
        self.differences: list[Difference] = differences(self.entrants)
        self.done = 0.0
        self.stop()
        if self.entrants:
            on_progress = partial(setattr, self, "done")
            cars = tuple(self.entrants)
            self.start(compare, cars, self.track, on_done=self._take, on_progress=on_progress)

    def _take(self, comparison: Comparison) -> None:
        self.comparison = comparison
        cars = dict(zip(comparison.names, comparison.cars, strict=True))
        for style, key in LAP_METRICS.items():
            if overlay := comparison.overlays.get(key):
                self.laps[style] = LapView(comparison.track, overlay, cars)

    def add_file(self, path: Path) -> None:
        self.add(CARS.read(path))

    def offers(self) -> list[MenuItem]:
        edits = [as_entered(draft) for draft in self.app.workshop.bays.unsaved]
        unsaved = [MenuItem(car.name, partial(self.add, car), "unsaved") for car in edits]
        return [*unsaved, *shelf_menu(CARS, self.add_file)]

    def tracks(self) -> list[MenuItem]:
        def choose(path: Path) -> None:
            self.track = TRACKS.read(path)
            self.measure()

        return shelf_menu(TRACKS, choose)

    def exports(self) -> list[MenuItem]:
        if (comparison := self.comparison) is None:
            return []
        report = partial(export_report, comparison)
        items = [self._export("Report…", " vs ".join(comparison.names), ".html", report)]
        for style in LAP_METRICS:
            for name, car in zip(comparison.names, comparison.cars, strict=True):
                lap = partial(export_lap, car, comparison.track, style)
                label = f"Telemetry of the {style} lap: {name}…"
                items.append(self._export(label, f"{name} {style}", ".csv", lap))
        return items

    def _export(
        self, label: str, name: str, suffix: str, write: Callable[[Path], None]
    ) -> MenuItem:
        app = self.app

        def export(path: Path) -> None:
            app.jobs.start(write, path, on_done=lambda _: app.toast(f"Exported {path}", "good"))

        def ask() -> None:
            file_dialog.ask_save(
                app, "Export", unused_path(home() / "reports", name, suffix), export
            )

        return MenuItem(label, ask, suffix[1:].upper())
