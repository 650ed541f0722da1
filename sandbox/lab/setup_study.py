"""One driver's laps grouped by setup, and which setup is better for them, if the laps can tell."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from scipy import stats

from sandbox.core.controls import AssistLevel
from sandbox.core.text import counted
from sandbox.lab.lap_statistics import LEAST_LAPS, MORE_LAPS, NOBODY, Schedule, more_laps, winners
from sandbox.lab.recorded_runs import DrivenBy, RecordedRun
from sandbox.lab.run_labels import names_of
from sandbox.modes.mode import Mode
from sandbox.race.events import Lap
from sandbox.track.arrays import Floats
from sandbox.track.fingerprint import shape_fingerprint
from sandbox.vehicle.fingerprint import setup_fingerprint
from sandbox.vehicle.setup import CarSetup

_FEW_MORE = 5
"""Laps of each setup. If no more are needed, the setups are not what is close."""


class DrivenLap(NamedTuple):
    number: int
    """Among all of the driver's, from 1."""
    run: RecordedRun
    lap: Lap


class LapScatter(NamedTuple):
    median: float
    spread: float
    """The interquartile range, which one spin does not blow up."""


def scatter_of(results: Floats) -> LapScatter | None:
    return (
        LapScatter(float(np.median(results)), float(stats.iqr(results))) if len(results) else None
    )


class Scale(NamedTuple):
    """How a mode's results are written."""

    unit: str
    digits: int

    @classmethod
    def of(cls, mode: Mode) -> "Scale":
        return (
            cls("s", 2)
            if mode.is_timed
            else cls("marks", 1)
            if mode.is_judged
            else cls("points", 0)
        )

    def number(self, result: float) -> str:
        return f"{result:z,.{self.digits}f}"

    def amount(self, result: float) -> str:
        return f"{self.number(abs(result))} {self.unit}"


@dataclass(eq=False)
class SetupLaps:
    """An assist changes how a car drives, so a setup under another assist is another group."""

    setup: CarSetup
    assist: AssistLevel
    laps: list[DrivenLap] = field(default_factory=list)

    @property
    def counted(self) -> list[DrivenLap]:
        return [each for each in self.laps if not each.lap.void]

    @property
    def count_text(self) -> str:
        void = len(self.laps) - len(self.counted)
        return counted(len(self.counted), "lap") + f" and {void} void" * bool(void)

    def results(self, mode: Mode) -> Floats:
        return np.array([mode.result_of(each.lap) for each in self.counted])


def group_by_setup(
    laps: Iterable[RecordedRun], offered: Iterable[tuple[CarSetup, AssistLevel]] = ()
) -> list[SetupLaps]:
    """The laps are in the order driven. The setups offered come first, with or without laps."""
    groups: dict[Hashable, SetupLaps] = {}

    def group_of(setup: CarSetup, assist: AssistLevel) -> SetupLaps:
        return groups.setdefault((setup_fingerprint(setup), assist), SetupLaps(setup, assist))

    for setup, assist in offered:
        group_of(setup, assist)
    for number, run in enumerate(laps, 1):
        if run.lap:
            group_of(run.setup, run.assist).laps.append(DrivenLap(number, run, run.lap))
    return list(groups.values())


def fair_laps(
    runs: Iterable[RecordedRun], driver: Collection[DrivenBy], mode: Mode, shape: str, physics: int
) -> tuple[list[RecordedRun], Counter[str]]:
    """Once each, the laps in which only the setup differs. Also the others' count, by reason."""
    kept: dict[Hashable, RecordedRun] = {}
    left_out: dict[Hashable, str] = {}
    for run in runs:
        is_same_track = shape_fingerprint(run.replay.track) == shape
        for lap in run.every_lap():
            faults = {
                "by a robot" if lap.driver.is_robot else "under another name": lap.driver
                not in driver,
                "in another mode": lap.replay.mode != mode,
                "on another version of the track": not is_same_track,
                "under other physics": lap.replay.physics != physics,
                "rewound or changed on the way": lap.was_interrupted,
            }
            key = lap.identity, setup_fingerprint(lap.setup)
            if fault := next((fault for fault, applies in faults.items() if applies), None):
                left_out[key] = fault
            else:
                kept.setdefault(key, lap)
    return list(kept.values()), Counter(why for key, why in left_out.items() if key not in kept)


class SetupStudy:
    def __init__(
        self, mode: Mode, groups: Sequence[SetupLaps], left_out: Counter[str] | None = None,
        names: Sequence[str] = (),
    ) -> None:  # fmt: skip
        self.mode, self.groups, self.scale = mode, tuple(groups), Scale.of(mode)
        self.names = list(names) or names_of([g.setup for g in groups], [g.assist for g in groups])
        self.scatters = [scatter_of(group.results(mode)) for group in groups]
        self.laps = [each.run for group in groups for each in group.laps]
        self.counted = sorted(
            ((each, index) for index, group in enumerate(groups) for each in group.counted),
            key=lambda pair: pair[0].number,
        )
        """The laps that count, in the order driven, each with the index of its group."""
        self.schedule = Schedule(
            np.array([index for _, index in self.counted], int),
            np.array([each.number for each, _ in self.counted], int),
            np.array([each.run.is_standing_start for each, _ in self.counted], bool),
        )
        self.sign = -1 if mode.is_timed else 1
        """Times a result, to make more of it better."""
        self._merits = self.sign * np.array([mode.result_of(each.lap) for each, _ in self.counted])
        (winner,) = winners(self.schedule, self._merits[:, None], len(groups))
        self.winner = None if winner == NOBODY else int(winner)
        self.more_laps: int | None = None
        """About how many would give a winner. None if there is one, or no number would."""
        self.finding = self._ask_for_laps() if self.winner is None else self._describe(self.winner)
        self._left_out = left_out or Counter()

    @property
    def headline(self) -> str:
        if self.winner is not None:
            return f"“{self.names[self.winner]}” is better"
        is_close = len(self.groups) > 1 and (self.more_laps or np.inf) > _FEW_MORE * len(
            self.groups
        )
        return "Too close to tell" if is_close else "Too few laps to tell"

    @property
    def notes(self) -> list[str]:
        reasons = ", ".join(f"{counted(n, 'lap')} {why}" for why, n in self._left_out.items())
        return [f"Left out: {reasons}."] if reasons else []

    @property
    def sentences(self) -> list[str]:
        verdict = [f"{self.headline}. {self.finding}"] if len(self.groups) > 1 else []
        return verdict + self.notes

    def summary(self) -> dict[str, object]:
        setups = [
            {
                "name": name,
                "assist": group.assist,
                "laps": len(group.counted),
                "void_laps": len(group.laps) - len(group.counted),
                "median": scatter and scatter.median,
                "spread": scatter and scatter.spread,
            }
            for name, group, scatter in zip(self.names, self.groups, self.scatters, strict=True)
        ]
        verdict = None if self.winner is None else self.names[self.winner]
        return {"setups": setups, "verdict": verdict, "more_laps": self.more_laps}

    def _ranked(self) -> list[tuple[int, LapScatter]]:
        """The groups that have laps, the best median first."""
        known = [(index, scatter) for index, scatter in enumerate(self.scatters) if scatter]
        return sorted(known, key=lambda pair: -self.sign * pair[1].median)

    def _describe(self, winner: int) -> str:
        (_, best), (second, next_best), *_ = self._ranked()
        gap = self.scale.amount(best.median - next_best.median)
        won, lost = self.groups[winner], self.groups[second]
        return (
            f"Its median is {gap} {'quicker' if self.mode.is_timed else 'higher'} than that of"
            f" “{self.names[second]}” ({won.count_text} against {lost.count_text}). That is more"
            " than the laps' scatter and getting better with practice explain."
        )

    def _ask_for_laps(self) -> str:
        counts = [len(group.counted) for group in self.groups]
        if len(counts) < 2:
            return "It takes laps in two setups."
        lacking = sum(max(LEAST_LAPS - count, 0) for count in counts)
        if min(counts) < LEAST_LAPS - 1:
            self.more_laps = lacking
            return (
                f"It needs at least {counted(lacking, 'more lap')}: {LEAST_LAPS} in each setup,"
                " to see how much they scatter."
            )
        (first, best), *others = self._ranked()
        needs = {
            other: more_laps(self.schedule, self._merits, (first, other[0]), len(counts))
            for other in others
        }
        (_, rival), need = max(needs.items(), key=lambda item: item[1] or np.inf)
        gap, spread = best.median - rival.median, max(best.spread, rival.spread)
        facts = (
            f"The {'closest ' * (len(counts) > 2)}medians are {self.scale.amount(gap)} apart, and"
            f" the laps spread over {self.scale.amount(spread)}."
        )
        if need is None:
            return f"{facts} Even {MORE_LAPS[-1]} more laps might not tell them apart."
        self.more_laps = max(need, lacking)
        return f"{facts} It needs about {self.more_laps} more laps, with the setups taking turns."


def player_called(name: str | None) -> set[DrivenBy]:
    """Their runs from before they gave the name have none."""
    return {DrivenBy(), DrivenBy(name or "")}


def study_of(
    runs: Sequence[RecordedRun], like: Sequence[RecordedRun], player: Collection[DrivenBy] = ()
) -> SetupStudy:
    """Of the laps that are like the first person's run in `like`, whose setups come first."""
    first = next((run for run in like if not run.driver.is_robot), like[0])
    mode, shape = first.replay.mode, shape_fingerprint(first.replay.track)
    driver = player if first.driver in player else [first.driver]
    laps, left_out = fair_laps(runs, driver, mode, shape, first.replay.physics)
    groups = group_by_setup(laps, [(run.setup, run.assist) for run in like])
    return SetupStudy(mode, [group for group in groups if group.laps], left_out)
