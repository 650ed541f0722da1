"""A club's tables: the replays in a folder, verified and ranked by track and mode."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from sandbox.core.errors import SandboxError
from sandbox.core.plain_text import plain_line
from sandbox.core.readable import score_text
from sandbox.formats.files import explained
from sandbox.race.modes import MODE_NAMES
from sandbox.replay.model import UNRANKED, Replay
from sandbox.replay.playback import verify
from sandbox.replay.replay_files import SUFFIX, load_replay
from sandbox.track.fingerprint import shape_fingerprint

_MODE_TITLES = dict(MODE_NAMES.items(), battle="Tandem battle", race="Race")


class TableKey(NamedTuple):
    """Runs compete only on the very same road, whatever it is called."""

    shape: str
    mode: str
    laps: int | None


class RankedRun(NamedTuple):
    file: str
    car: str
    time: float
    """Of the best lap, or of a whole race."""
    score: float
    """The judges' mark where there is one, and otherwise drift points."""
    driver: str
    assist: str


class StandingsTable(NamedTuple):
    track: str
    mode: str
    laps: int | None
    judged: bool
    runs: list[RankedRun]
    """Best first."""

    @property
    def title(self) -> str:
        laps = f", {self.laps} {'lap' if self.laps == 1 else 'laps'}" if self.laps else ""
        return f"{self.track}: {_MODE_TITLES[self.mode]}{laps}"

    @property
    def headings(self) -> list[str]:
        return ["#", "Car", "Driver", "Time", "Score", "Assist", "File"]

    def rows(self) -> Iterator[list[str]]:
        for place, run in enumerate(self.runs, 1):
            time, score = f"{run.time:.3f} s", score_text(run.score, judged=self.judged)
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
            verify(replay)
        except SandboxError as error:
            refused.append(Refusal(file, str(error).replace(f"{path}: ", "")))
            continue
        mode, laps = replay.contest or replay.mode, replay.race_laps
        empty = StandingsTable(replay.track.name, mode, laps, replay.mode == "judged", [])
        key = TableKey(shape_fingerprint(replay.track), mode, laps)
        tables.setdefault(key, empty).runs.extend(runs)
    for table in tables.values():
        by_time = table.mode in ("time", "race")
        table.runs.sort(key=lambda run: run.time if by_time else -run.score)
    return Standings(_named_apart(tables), refused)


def _runs_in(replay: Replay, file: str) -> list[RankedRun]:
    """One for each car that finished. The robot's runs are ranked too, under its name."""
    allowed = {"robot", "company", "line-up"} if replay.contest else {"robot"}
    for reason in replay.unranked_reasons:
        if reason not in allowed:
            raise SandboxError(f"It sets no record: {UNRANKED[reason]}.")
    runs = []
    for index, car in enumerate(replay.cars):
        actions = [action for action in replay.actions if action.car_index == index]
        driver = "Robot" if any(action.kind == "robot" for action in actions) else car.name
        assists = dict.fromkeys([car.assist, *(a.assist for a in actions if a.assist)])
        if result := _result(replay, index):
            runs.append(RankedRun(file, car.setup.name, *result, driver, ", ".join(assists)))
    if not runs:
        raise SandboxError("It has no finished lap that counts.")
    return runs


def _result(replay: Replay, car_index: int) -> tuple[float, float] | None:
    if replay.race_laps:
        laps = [lap for lap in replay.cars[car_index].laps if not lap.void][: replay.race_laps]
        finished = len(laps) == replay.race_laps
        return (laps[-1].end, sum(lap.score for lap in laps)) if finished else None
    lap = replay.best_lap_of(car_index)
    return (lap.time, lap.score if lap.judged is None else lap.judged) if lap else None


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
    return sorted(named, key=lambda table: (table.track.casefold(), table.mode, table.laps or 0))
