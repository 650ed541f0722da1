"""A lineup of recorded runs, whose best laps are laid over each other."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from sandbox.app.application import App
from sandbox.app.compare.lap_view import LapView
from sandbox.app.compare.lineup import Lineup
from sandbox.app.play.rival import robot_style
from sandbox.app.play.screen import PlayScreen
from sandbox.app.review.saving import ask_to_export
from sandbox.app.ui import file_dialog
from sandbox.app.ui.popup import MenuItem
from sandbox.core.errors import SandboxError
from sandbox.core.readable import clock_text
from sandbox.game.records import best_replay
from sandbox.game.replay_files import SUFFIX, load_replay, replay_folder, saved_replays
from sandbox.game.robot_lap import RobotLap, robot_lap
from sandbox.game.run import Run
from sandbox.lab.overlay import Overlay, overlay_replays
from sandbox.replay.model import Replay


class Recorded(NamedTuple):
    name: str
    replay: Replay


class Runs(Lineup[Recorded]):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.lap: LapView | None = None
        self._run = next((s.run for s in app.screens if isinstance(s, PlayScreen)), None)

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
