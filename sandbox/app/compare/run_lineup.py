"""The recorded runs that are being compared."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import inf
from pathlib import Path
from typing import NamedTuple

from sandbox.app import navigation
from sandbox.app.application import App
from sandbox.app.compare.lap_view import LapView
from sandbox.app.compare.lineup import Lineup, export_item
from sandbox.app.compare.result_tables import difference_rows, text_row
from sandbox.app.compare.run_picker import RunPicker
from sandbox.app.compare.saved_runs import ListedRun, index_of, is_pinned, pin, runs_in, unpin
from sandbox.app.jobs import Job
from sandbox.app.review.export_dialogs import ask_to_export
from sandbox.core.errors import SandboxError
from sandbox.game.records import best_replay
from sandbox.game.robot_lap import RobotLap, robot_lap
from sandbox.game.run import Run
from sandbox.gui import dialogs, file_dialog
from sandbox.gui.popup import MenuItem
from sandbox.gui.rect import Rect
from sandbox.lab.recorded_runs import (
    RecordedRun,
    RedrivenLap,
    check_same_road,
    drive_again,
)
from sandbox.lab.report.html_pages import write_runs
from sandbox.lab.run_comparison import RunComparison
from sandbox.lab.run_labels import labels_of
from sandbox.lab.setup_corners import CornerStudy, sketch_laps
from sandbox.lab.setup_study import player_called, study_of
from sandbox.replay.replay_files import SUFFIX, replay_folder
from sandbox.track.compiled import Track


class ChosenRun(NamedTuple):
    run: RecordedRun
    path: Path | None = None


class RunLineup(Lineup[ChosenRun]):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.lap: LapView | None = None
        self.listed: list[ListedRun] = []
        self._names: list[str] = []
        self._comparison: RunComparison | None = None
        self._driven: dict[RecordedRun, RedrivenLap] = {}
        self._unsaved: dict[ListedRun, ChosenRun] = {}
        """Runs that are in no file, which stay on offer after they are removed."""
        self._robot_jobs: list[Job] = []
        self._run = run_under_way(app)

    @property
    def names(self) -> list[str]:
        return self._names

    def begin(self) -> None:
        """With the player's best and the run under way, if there is nothing else yet."""
        if self._run and not self.entrants and not self._unsaved:
            self.entrants = [ChosenRun(run) for run in _own_runs(self._run)]
            self.measure()

    def close(self) -> None:
        self.stop()
        for job in self._robot_jobs:
            job.cancel()

    def measure(self) -> None:
        self.lap = self._comparison = None
        self.stop()
        runs = [entry.run for entry in self.entrants]
        self._names, self.listed = labels_of(runs), [ListedRun.of(*e) for e in self.entrants]
        for listed, entry in zip(self.listed, self.entrants, strict=True):
            if entry.path is None:
                self._unsaved[listed] = entry
        self._driven = {run: self._driven[run] for run in runs if run in self._driven}
        if new := [run for run in runs if run not in self._driven]:
            self.start(drive_again, new, on_done=partial(self._take, new))
        elif runs:
            self._take([], [])

    def _take(self, new: list[RecordedRun], driven: list[RedrivenLap]) -> None:
        self._driven.update(zip(new, driven, strict=True))
        runs = [entry.run for entry in self.entrants]
        in_order = [entry.run for entry in sorted(self.entrants, key=_driven_at)]
        study = study_of(in_order, runs, player_called(self.app.settings.player_name))
        self._comparison = found = RunComparison(runs, [self._driven[run] for run in runs], study)
        facts = [text_row(*fact) for fact in found.facts]
        facts += difference_rows(found.differences) if len(runs) > 1 else []
        cars = {name: run.setup for name, run in zip(found.names, runs, strict=True)}
        self.lap = LapView(
            self.app, found.track, found.overlay, cars, measures=found.measures,
            notes=[*found.study.sentences[:1], *found.notes],
            facts=facts,
        )  # fmt: skip

    def add(self, entrant: ChosenRun) -> None:
        check_same_road([entry.run for entry in (*self.entrants, entrant)])
        super().add(entrant)

    def add_file(self, path: Path) -> None:
        for run in runs_in(path):
            self.add(ChosenRun(run, path))

    def switch(self, run: ListedRun) -> None:
        if (index := index_of(run, self.listed)) is not None:
            self._remove(index)
            return
        entry = (
            ChosenRun(runs_in(run.path)[run.car_index], run.path)
            if run.path
            else self._unsaved[run]
        )
        if self.entrants and run.road != self.listed[0].road:
            self.entrants.clear()
        self.add(entry)

    def ask(self, button: Rect) -> None:
        def ask_for_file() -> None:
            file_dialog.ask_open(
                self.app, "Open a replay", replay_folder(), [SUFFIX], self.add_file
            )

        more = {"From a file…": ask_for_file, "Add the robot's lap": self._add_robot}
        self.app.push(RunPicker(self.app, self, list(self._unsaved), more))

    def choices(self, index: int) -> list[MenuItem]:
        run, path = self.entrants[index]
        ask = partial(dialogs.prompt, self.app, "Name the run", run.name, partial(self._pin, index))
        items = [MenuItem("Rename…" if run.name else "Pin with a name…", ask)]
        if path and is_pinned(path):
            items.append(MenuItem("Unpin", partial(self._unpin, index, path)))
        for number, lap in enumerate(run.replay.cars[run.car_index].laps, 1):
            if lap != run.lap:
                other = replace(run, lap=lap, source=f"{run.source}, lap {number}")
                result = f"{other.time_text}, {other.score_text}"
                items.append(
                    MenuItem(f"Add lap {number}", partial(self.add, ChosenRun(other)), result)
                )
        return items

    def exports(self) -> list[MenuItem]:
        items = [
            MenuItem(
                f"Telemetry of {name}…",
                partial(ask_to_export, self.app, run.replay, run.car_index),
                "CSV",
            )
            for name, (run, _) in zip(self.names, self.entrants, strict=True)
        ]
        if self._comparison:
            page = partial(_write_report, self._comparison)
            items.insert(
                0, export_item(self.app, "Report…", " vs ".join(self.names), ".html", page)
            )
        return items

    def _pin(self, index: int, name: str) -> None:
        run, path = self.entrants[index]
        self._move(index, pin(run.replay, name, path))

    def _unpin(self, index: int, path: Path) -> None:
        self._move(index, unpin(self.entrants[index].run.replay, path))

    def _move(self, index: int, path: Path) -> None:
        old = self.entrants[index].run
        new = replace(runs_in(path)[old.car_index], lap=old.lap)
        if old in self._driven:
            self._driven[new] = self._driven[old]
        self._unsaved.pop(self.listed[index], None)
        self.entrants[index] = ChosenRun(new, path)
        self.measure()

    def _add_robot(self) -> None:
        """In the first run's setup, or else in the one being driven."""

        def take(lap: RobotLap) -> None:
            if not (lap.finished and lap.replay):
                raise SandboxError("The robot could not finish a lap in this car.")
            self.add(ChosenRun(RecordedRun.best_of("Robot", lap.replay)))

        if self.entrants:
            first = self.entrants[0].run
            car, spec, mode = first.setup, first.replay.track, first.replay.mode
        elif self._run:
            car, spec, mode = self._run.seat.setup, self._run.track.spec, self._run.mode
        else:
            raise SandboxError("Pick a run first. The robot drives its track in its setup.")
        style = mode.robot_style
        self.app.toast("The robot is driving its lap…")
        drive = partial(robot_lap, car, Track(spec), style, record=True)
        self._robot_jobs.append(self.app.jobs.start(drive, on_done=take))


def run_under_way(app: App) -> Run | None:
    """Unless its setup is a secret."""
    driving = navigation.find(app, "drive")
    if driving is None or (driving.drive.match.is_blind and not driving.drive.is_over):
        return None
    run: Run = driving.run
    return run


def _own_runs(run: Run) -> Iterator[RecordedRun]:
    """The best is left out if it is this run's own."""
    has_begun = run.seat.laps or run.seat.timer.time is not None
    current = RecordedRun.best_of("This run", run.replay()) if has_begun else None
    if replay := best_replay(run.track.spec, run.seat.setup, run.mode):
        best = RecordedRun.best_of("Your best", replay)
        if not current or best.identity != current.identity:
            yield best
    if current:
        yield current


def _driven_at(entry: ChosenRun) -> float:
    with suppress(OSError):
        if entry.path:
            return entry.path.stat().st_mtime
    return inf


def _write_report(comparison: RunComparison, path: Path) -> None:
    study = comparison.study
    write_runs(comparison, path, CornerStudy(study, sketch_laps(study.laps)))
