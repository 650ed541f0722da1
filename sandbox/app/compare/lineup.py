"""The setups or recorded runs that are being compared, and the jobs that measure them."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from sandbox.app import navigation
from sandbox.app.application import App
from sandbox.app.compare.lap_view import LapView
from sandbox.app.garage.garage_state import GarageState
from sandbox.app.garage.setup_menus import library_menu
from sandbox.app.jobs import Job
from sandbox.app.play.ghost_rival import robot_style
from sandbox.app.review.export_dialogs import ask_to_export
from sandbox.core import palette
from sandbox.core.errors import SandboxError
from sandbox.core.palette import Color
from sandbox.core.readable import clock_text
from sandbox.drivers.robot.robot import Style
from sandbox.formats.files import unused_path
from sandbox.formats.folders import home
from sandbox.formats.library import CARS, TRACKS
from sandbox.game.records import best_replay
from sandbox.game.robot_lap import RobotLap, robot_lap
from sandbox.game.run import Run
from sandbox.gui import file_dialog, theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.painter import Painter
from sandbox.gui.popup import MenuItem, open_menu
from sandbox.gui.rect import Rect
from sandbox.gui.text import text_width
from sandbox.lab.comparison import MAX_CARS, Comparison, compare
from sandbox.lab.fields import Difference, differences
from sandbox.lab.garage.exports import export_lap, export_report
from sandbox.lab.garage.slots import as_entered
from sandbox.lab.overlay import Overlay, overlay_replays
from sandbox.lab.trials.lap_trials import DRIFT_SCORE, LAP_TIME
from sandbox.replay.model import Replay
from sandbox.replay.replay_files import SUFFIX, load_replay, replay_folder, saved_replays
from sandbox.vehicle.setup import CarSetup

Entrant = TypeVar("Entrant")

_ADD_WIDTH = 72
_CHIP_RIM = 44


class Lineup(ABC, Generic[Entrant]):
    """The first entrant is the one that the others are measured against."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.entrants: list[Entrant] = []
        self.problem: str | None = None
        self._job: Job | None = None

    @property
    @abstractmethod
    def names(self) -> list[str]: ...

    @abstractmethod
    def measure(self) -> None:
        """Forget the results, and begin to get new ones."""

    @abstractmethod
    def offers(self) -> list[MenuItem]:
        """What can be added."""

    @abstractmethod
    def exports(self) -> list[MenuItem]: ...

    def add(self, entrant: Entrant) -> None:
        if len(self.entrants) >= MAX_CARS:
            raise SandboxError(f"At most {MAX_CARS} can be compared. Remove one first.")
        self.entrants.append(entrant)
        self.measure()

    def start(self, function: Callable[..., object], *arguments: object, **listeners: Any) -> None:
        self.stop()
        on_error = partial(setattr, self, "problem")
        self._job = self.app.jobs.start(function, *arguments, on_error=on_error, **listeners)

    def stop(self) -> None:
        self.problem = None
        if self._job:
            self._job.cancel()

    def draw(self, ui: Ui, row: Rect) -> None:
        names = self.names
        widest = (row.width - _ADD_WIDTH) / max(len(names), 1) - theme.GAP
        for index, name in enumerate(names):
            width = min(text_width(name, theme.BODY) + _CHIP_RIM, widest)
            chip, row = row.cut_left(width, theme.GAP)
            dot = partial(_draw_dot, palette.SERIES_COLORS[index])
            menu = partial(self._open_chip, chip, index)
            widgets.button(ui, chip, name, menu, icon=dot, tip=name, name=f"entrant {index + 1}")
        spot = row._replace(width=_ADD_WIDTH)
        widgets.button(
            ui, spot, "Add…", lambda: open_menu(self.app, spot, self.offers()),
            enabled=len(names) < MAX_CARS,
        )  # fmt: skip

    def _open_chip(self, chip: Rect, index: int) -> None:
        first = MenuItem("Measure the others against it", partial(self._lead_with, index))
        remove = MenuItem("Remove", partial(self._remove, index))
        open_menu(self.app, chip, [first, remove] if index else [remove])

    def _lead_with(self, index: int) -> None:
        self.entrants.insert(0, self.entrants.pop(index))
        self.measure()

    def _remove(self, index: int) -> None:
        del self.entrants[index]
        self.measure()


def _draw_dot(color: Color, paint: Painter, rect: Rect, _ink: Color) -> None:
    paint.circle(*rect.center, 5, color)


class Recorded(NamedTuple):
    name: str
    replay: Replay


class Runs(Lineup[Recorded]):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.lap: LapView | None = None
        driving = navigation.find(app, "drive")
        self._run: Run | None = driving and driving.run

    @property
    def names(self) -> list[str]:
        names = [entrant.name for entrant in self.entrants]
        is_twin = len(set(names)) < len(names)
        return [f"{number}. {name}" for number, name in enumerate(names, 1)] if is_twin else names

    def begin(self) -> None:
        """With the player's best and the run under way, if there is nothing else yet."""
        if not self.entrants:
            self.entrants = self._own_runs()
            self.measure()

    def measure(self) -> None:
        self.lap = None
        self.stop()
        if self.entrants:
            replays = dict(zip(self.names, (run.replay for run in self.entrants), strict=True))
            self.start(overlay_replays, replays, on_done=partial(self._take, replays))

    def _take(self, replays: dict[str, Replay], overlay: Overlay) -> None:
        cars = {name: replay.car for name, replay in replays.items()}
        self.lap = LapView(self.entrants[0].replay.track, overlay, cars)

    def add_file(self, path: Path) -> None:
        replay = load_replay(path)
        time = clock_text(replay.best_lap.time) if replay.best_lap else "(part of a lap)"
        self.add(Recorded(f"{replay.car.name} {time}", replay))

    def offers(self) -> list[MenuItem]:
        items = [MenuItem(run.name, partial(self.add, run)) for run in self._own_runs()]
        if self._run:
            items.append(MenuItem("The robot, in this car", partial(self._add_robot, self._run)))
        title, folder = "Open a replay", replay_folder()
        ask = partial(file_dialog.ask_open, self.app, title, folder, [SUFFIX], self.add_file)
        saved = [
            MenuItem(path.stem, partial(self.add_file, path), path.parent.name)
            for path in saved_replays()
        ]
        return [*items, MenuItem("From a file…", ask), *saved]

    def exports(self) -> list[MenuItem]:
        return [
            MenuItem(f"Telemetry of {name}…", partial(ask_to_export, self.app, run.replay), "CSV")
            for name, run in zip(self.names, self.entrants, strict=True)
        ]

    def _own_runs(self) -> list[Recorded]:
        if (run := self._run) is None:
            return []
        best = best_replay(run.track.spec, run.car, run.mode)
        found = [Recorded("Your best", best)] if best else []
        if run.laps or run.timer.time is not None:
            found.append(Recorded("This run", run.replay()))
        return found

    def _add_robot(self, run: Run) -> None:
        def take(lap: RobotLap) -> None:
            if not (lap.finished and lap.replay):
                raise SandboxError("The robot could not finish a lap in this car.")
            self.add(Recorded("Robot", lap.replay))

        self.app.toast("The robot is driving its lap…")
        drive = partial(robot_lap, run.car, run.track, robot_style(run), record=True)
        self.app.jobs.start(drive, on_done=take)


LAP_METRICS: dict[Style, str] = {"grip": LAP_TIME.key, "drift": DRIFT_SCORE.key}


class Setups(Lineup[CarSetup]):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.entrants, self.track = app.shared(GarageState).slots.labeled(), app.track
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
        edits = [as_entered(draft) for draft in self.app.shared(GarageState).slots.unsaved]
        unsaved = [MenuItem(car.name, partial(self.add, car), "unsaved") for car in edits]
        return [*unsaved, *library_menu(CARS, self.add_file)]

    def tracks(self) -> list[MenuItem]:
        def choose(path: Path) -> None:
            self.track = TRACKS.read(path)
            self.measure()

        return library_menu(TRACKS, choose)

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
