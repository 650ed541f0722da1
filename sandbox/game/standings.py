"""A club's tables: the runs that were handed in, ranked by track and mode."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from sandbox.core.text import counted
from sandbox.formats.privacy import for_sending
from sandbox.game.event_rules import rules_text
from sandbox.game.setup_labels import labels_for
from sandbox.game.submissions import Finisher, Submission, TableKey
from sandbox.modes.mode import Mode
from sandbox.modes.solo import FREE_DRIFT
from sandbox.replay.model import PHYSICS_VERSION, UNNAMED
from sandbox.track.spec import TrackSpec

_Entered = tuple[Submission, Finisher]


class RankedRun(NamedTuple):
    file: str
    car: str
    time: float
    """Of the best lap, or of a whole race or battle."""
    score: float
    """The judges' mark where there is one, and otherwise drift points."""
    driver: str
    assist: str
    robot: bool
    path: Path

    @property
    def driver_text(self) -> str:
        is_unmarked = self.robot and self.driver != "Robot"
        return f"{self.driver} (robot)".lstrip() if is_unmarked else self.driver


class Refusal(NamedTuple):
    file: str
    reason: str
    path: Path


class StandingsTable(NamedTuple):
    track: str
    mode: Mode
    laps: int | None
    physics: int
    runs: list[RankedRun]
    """Best first."""
    passed_over: list[Refusal]
    """Fair runs that have no row: copies, and those that their own driver has bettered."""

    @property
    def was_rerun(self) -> bool:
        return self.physics == PHYSICS_VERSION

    def summary(self) -> dict[str, object]:
        return self._asdict() | {
            "mode": self.mode.key,
            "rerun": self.was_rerun,
            "runs": [_without_path(run) for run in self.runs],
            "passed_over": [_without_path(each) for each in self.passed_over],
        }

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
            yield [str(place), run.car, run.driver_text, time, score, run.assist, run.file]


class Standings(NamedTuple):
    tables: list[StandingsTable]
    refused: list[Refusal]
    rules: str | None

    @property
    def passed_over(self) -> list[Refusal]:
        return [each for table in self.tables for each in table.passed_over]

    def summary(self) -> dict[str, object]:
        return {
            "tables": [table.summary() for table in self.tables],
            "refused": [_without_path(each) for each in self.refused],
        }


def rank(
    submissions: Sequence[Submission], event: TrackSpec | None = None, *, public: bool = False
) -> Standings:
    """A `public` one has no file name that names a street."""
    if public:
        submissions = [each._replace(file=each.public_file) for each in submissions]
    refused = [Refusal(each.file, each.refusal, each.path) for each in submissions if each.refusal]
    entered: dict[TableKey, list[_Entered]] = defaultdict(list)
    for submission in submissions:
        if submission.table:
            entered[submission.table] += ((submission, each) for each in submission.finishers)

    placed = {key: _placed(runs, key.mode) for key, runs in entered.items()}
    rules = for_sending(event).event if event else None
    labels = labels_for(finisher.setup for runs, _ in placed.values() for _, finisher in runs)
    tables = {}
    for key, (runs, passed_over) in placed.items():
        rows = [
            RankedRun(
                submission.file, rules.car.name if rules else labels[each.setup], *each.result,
                each.driver, each.setup.assist, each.robot, submission.path,
            )
            for submission, each in runs
        ]  # fmt: skip
        tables[key] = StandingsTable(entered[key][0][0].track, *key[1:], rows, passed_over)
    return Standings(_named_apart(tables), refused, rules_text(rules) if rules else None)


def _placed(runs: list[_Entered], mode: Mode) -> tuple[list[_Entered], list[Refusal]]:
    """Best first. Of two copies of a run, one that has a name ranks."""

    def order(run: _Entered) -> tuple[float, bool]:
        _, each = run
        return each.result.time if mode.is_timed else -each.result.score, not _person(each)

    placed, passed_over = [], []
    tied: dict[object, list[_Entered]] = defaultdict(list)
    bests: dict[str, Submission] = {}
    for submission, each in sorted(runs, key=order):
        equals = tied[each.setup.fingerprint, each.result]
        copied = (
            file for file, other in equals if file is not submission and _is_copy(each, other)
        )
        first = next(copied, None)
        equals.append((submission, each))
        if first:
            reason = f"It is the same run as {first.file}."
        elif _person(each) and bests.setdefault(_person(each), submission) is not submission:
            reason = f"{each.driver} did better in {bests[_person(each)].file}."
        else:
            placed.append((submission, each))
            continue
        passed_over.append(Refusal(submission.file, reason, submission.path))
    return placed, passed_over


def _is_copy(one: Finisher, other: Finisher) -> bool:
    """Of two with the same result. Flat out, two people can tie to the last digit."""
    return one.recording == other.recording or len({_person(one), _person(other)} - {""}) < 2


def _person(finisher: Finisher) -> str:
    """Empty for a robot, and for a driver who gave no name."""
    is_named = not finisher.robot and finisher.driver not in UNNAMED
    return " ".join(finisher.driver.casefold().split()) if is_named else ""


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
        key=lambda table: (
            not table.was_rerun, table.track.casefold(), table.mode.key, table.laps or 0,
            -table.physics,
        ),
    )  # fmt: skip


def _without_path(row: RankedRun | Refusal) -> dict[str, object]:
    return {key: value for key, value in row._asdict().items() if key != "path"}
