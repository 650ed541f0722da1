"""A club's tables: the replays in a folder, verified and ranked by track and mode."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from sandbox.core.errors import SandboxError
from sandbox.core.text import counted, plain_line, score_text
from sandbox.formats.files import explained
from sandbox.game.battle import totals_of
from sandbox.game.match import KIND_NAMES, MatchKind
from sandbox.game.race import standings_of
from sandbox.replay.model import UNRANKED, Replay
from sandbox.replay.playback import verify
from sandbox.replay.replay_files import SUFFIX, load_replay
from sandbox.track.fingerprint import shape_fingerprint

_ALLOWED = {
    None: {"robot"},
    "race": {"robot", "company"},
    "battle": {"robot", "company", "line-up"},
}
"""By contest: what would spoil a personal best, and yet leaves a run fit for these tables."""


class TableKey(NamedTuple):
    """Runs compete only on the very same road, whatever it is called."""

    shape: str
    mode: MatchKind
    laps: int | None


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
    mode: MatchKind
    laps: int | None
    runs: list[RankedRun]
    """Best first."""

    @property
    def title(self) -> str:
        laps = f", {counted(self.laps, 'lap')}" if self.laps else ""
        return f"{self.track}: {KIND_NAMES[self.mode]}{laps}"

    @property
    def headings(self) -> list[str]:
        return ["#", "Car", "Driver", "Time", "Score", "Assist", "File"]

    def rows(self) -> Iterator[list[str]]:
        for place, run in enumerate(self.runs, 1):
            time, score = f"{run.time:.3f} s", score_text(run.score, judged=self.mode == "judged")
            if self.mode == "battle":
                score = f"{run.score:.1f} of 200"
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
        mode = replay.contest or replay.mode
        laps = (replay.race_laps or 1) if mode == "race" else None
        empty = StandingsTable(replay.track.name, mode, laps, [])
        key = TableKey(shape_fingerprint(replay.track), mode, laps)
        tables.setdefault(key, empty).runs.extend(runs)
    for table in tables.values():
        by_time = table.mode in ("time", "race")
        table.runs.sort(key=lambda run: run.time if by_time else -run.score)
    return Standings(_named_apart(tables), refused)


def _runs_in(replay: Replay, file: str) -> list[RankedRun]:
    """One for each car that finished. The robot's runs are ranked too, under its name."""
    for reason in replay.unranked_reasons:
        if reason not in _ALLOWED[replay.contest]:
            raise SandboxError(f"It sets no record: {UNRANKED[reason]}.")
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


def _results(replay: Replay) -> dict[int, tuple[float, float]]:
    """The time and the score of each car that has a result, by its index."""
    if replay.contest == "race":
        places = standings_of(replay)
        return {s.index: (s.time, replay.cars[s.index].score) for s in places if s.time}
    if replay.contest == "battle":
        totals = totals_of(replay)
        return {i: (replay.duration, total) for i, total in enumerate(totals) if any(totals)}
    lap = replay.best_lap
    return {0: (lap.time, lap.score if lap.judged is None else lap.judged)} if lap else {}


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
