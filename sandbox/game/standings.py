"""A club's tables: the replays in a folder, verified and ranked by track and mode."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from sandbox.core.errors import SandboxError
from sandbox.core.text import counted, plain_line
from sandbox.formats.files import explained
from sandbox.formats.privacy import name_for_sending
from sandbox.modes.mode import Mode, Result
from sandbox.modes.solo import FREE_DRIFT
from sandbox.replay.model import PHYSICS_VERSION, UNRANKED, Replay
from sandbox.replay.playback import Playback, verify
from sandbox.replay.replay_files import SUFFIX, load_replay
from sandbox.track.fingerprint import shape_fingerprint

_ALLOWED_ALONE = {"robot"}
_ALLOWED_IN_A_CONTEST = {"robot", "company", "line-up"}
"""What would spoil a personal best, and yet leaves a run fit for these tables."""


class TableKey(NamedTuple):
    """Runs compete only on the very same road, whatever it is called."""

    shape: str
    mode: Mode
    laps: int | None
    physics: int


class RankedRun(NamedTuple):
    file: str
    car: str
    time: float
    """Of the best lap, or of a whole race or battle."""
    score: float
    """The judges' mark where there is one, and otherwise drift points."""
    driver: str
    assist: str


class StandingsTable(NamedTuple):
    track: str
    mode: Mode
    laps: int | None
    physics: int
    runs: list[RankedRun]
    """Best first."""

    @property
    def was_rerun(self) -> bool:
        return self.physics == PHYSICS_VERSION

    def summary(self) -> dict[str, object]:
        runs = [run._asdict() for run in self.runs]
        return self._asdict() | {"mode": self.mode.key, "rerun": self.was_rerun, "runs": runs}

    @property
    def title(self) -> str:
        laps = f", {counted(self.laps, 'lap')}" if self.laps else ""
        old = "" if self.was_rerun else f" (physics version {self.physics}, not re-run)"
        return f"{self.track}: {self.mode.title}{laps}{old}"

    @property
    def headings(self) -> list[str]:
        return ["#", "Car", "Driver", "Time", "Score", "Assist", "File"]

    def rows(self) -> Iterator[list[str]]:
        for place, run in enumerate(self.runs, 1):
            scored_as = FREE_DRIFT if self.mode.is_timed else self.mode
            time, score = f"{run.time:.3f} s", scored_as.text(run.score)
            yield [str(place), run.car, run.driver, time, score, run.assist, run.file]


class Refusal(NamedTuple):
    file: str
    reason: str


class Standings(NamedTuple):
    tables: list[StandingsTable]
    refused: list[Refusal]


def replays_in(folder: Path) -> list[Path]:
    """With its subfolders. Hidden files are left out, such as the `._` twins that macOS makes."""
    with explained(folder, "look in it"):
        if not folder.is_dir():
            raise SandboxError(f"{folder}: there is no such folder")
        paths = (path for path in folder.rglob("[!.]*") if path.suffix.lower() == SUFFIX)
        return sorted(path for path in paths if path.is_file())


def rank(paths: Sequence[Path], folder: Path, progress: Callable[[float], None]) -> Standings:
    tables: dict[TableKey, StandingsTable] = {}
    refused = []
    for done, path in enumerate(paths):
        progress(done / len(paths))
        file = plain_line(path.relative_to(folder).as_posix())
        try:
            replay = load_replay(path)
            runs = _runs_in(replay, file)
        except SandboxError as error:
            refused.append(Refusal(file, str(error).replace(f"{path}: ", "")))
            continue
        rules = replay.mode, replay.race_laps, replay.physics
        empty = StandingsTable(name_for_sending(replay.track), *rules, [])
        tables.setdefault(TableKey(shape_fingerprint(replay.track), *rules), empty).runs.extend(
            runs
        )
    for table in tables.values():
        table.runs.sort(key=lambda run: run.time if table.mode.is_timed else -run.score)
    return Standings(_named_apart(tables), refused)


def _runs_in(replay: Replay, file: str) -> list[RankedRun]:
    """One for each car that finished. The robot's runs are ranked too, under its name."""
    for reason in replay.unranked_reasons:
        if reason not in (_ALLOWED_IN_A_CONTEST if replay.mode.is_contest else _ALLOWED_ALONE):
            raise SandboxError(f"It sets no record: {UNRANKED[reason]}.")
    if not replay.is_from_other_physics:
        verify(replay)
    runs = []
    for index, (time, score) in _results(replay).items():
        car, actions = replay.cars[index], [a for a in replay.actions if a.car_index == index]
        driver = "Robot" if any(action.kind == "robot" for action in actions) else car.name
        assists = dict.fromkeys([car.assist, *(a.assist for a in actions if a.assist)])
        runs.append(RankedRun(file, car.setup.name, time, score, driver, ", ".join(assists)))
    if not runs:
        raise SandboxError("It has no finished run that counts.")
    return runs


def _results(replay: Replay) -> dict[int, Result]:
    """Of each car that has one, by its index."""
    if not replay.mode.is_contest:
        lap = replay.best_lap
        return {0: Result(lap.time, lap.score if lap.judged is None else lap.judged)} if lap else {}
    results = [car.result for car in replay.cars]
    if replay.is_from_other_physics and not any(results):  # format 2 stored none
        playback = Playback(replay)
        for _ in playback.ticks():
            pass
        results = list(map(playback.refereed.scorecard.result_of, range(len(results))))
    return {index: result for index, result in enumerate(results) if result}


def _named_apart(tables: dict[TableKey, StandingsTable]) -> list[StandingsTable]:
    """Two roads of one name are told apart by their fingerprints."""
    shapes = defaultdict(set)
    for key, table in tables.items():
        shapes[table.track].add(key.shape)
    named = (
        table._replace(track=f"{table.track} ({key.shape[:6]})")
        if len(shapes[table.track]) > 1
        else table
        for key, table in tables.items()
    )
    return sorted(
        named,
        key=lambda table: (table.track.casefold(), table.mode.key, table.laps or 0, -table.physics),
    )
