"""Each setup's median, spread and spins in every corner, from driving all of its laps again."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sandbox.lab.lap_statistics import NOBODY, ODDS, winners
from sandbox.lab.lap_trace import LapTrace
from sandbox.lab.overlay import Overlay
from sandbox.lab.recorded_runs import RecordedRun, RedrivenLap, each_driven_again
from sandbox.lab.setup_study import LapScatter, SetupStudy, scatter_of
from sandbox.lab.splits import LapSection, sections_of
from sandbox.modes.mode import Mode
from sandbox.track.arrays import Floats
from sandbox.track.compiled import Track

CAUTION = 4.0
"""All the corners together get this many times less chance of a false winner than the lap."""
_KEPT = "points", "spins"


class CornerRow(NamedTuple):
    label: str
    place: str
    scatters: Sequence[LapScatter | None]
    """One for each setup, as are the spins."""
    spins: Sequence[int]
    winner: int | None


def sketch_laps(
    laps: Sequence[RecordedRun], progress: Callable[[float], object] = lambda share: None
) -> list[RedrivenLap]:
    """With only the channels that a `CornerStudy` reads, so that hundreds take little memory."""
    sketches = {}
    for run, lap in each_driven_again(laps, progress):
        values = {key: lap.trace.values[key] for key in _KEPT}
        sketches[run] = lap._replace(trace=replace(lap.trace, values=values))
    return [sketches[run] for run in laps]


class CornerStudy:
    """Spins are counted in void laps too, as a spin is often why a lap is void."""

    def __init__(self, study: SetupStudy, sketches: Sequence[RedrivenLap]) -> None:
        """The sketches are of `study.laps`."""
        self.study = study
        self.headings = f"Median ({study.scale.unit})", "Spread", "Spins"
        self.rows: list[CornerRow] = []
        """The whole lap comes first."""
        if not study.counted:
            return
        driven = dict(zip(study.laps, sketches, strict=True))
        counted = [driven[each.run] for each, _ in study.counted]
        sections = sections_of(Overlay(Track(study.laps[0].replay.track), [counted[0].trace]))
        spins = np.zeros((len(study.groups), len(sections)), int)
        for index, group in enumerate(study.groups):
            for each in group.laps:
                spins[index] += _spins(driven[each.run].trace, sections)
        self.rows.append(
            CornerRow("Whole lap", "", study.scatters, spins.sum(axis=1).tolist(), study.winner)
        )
        if len(sections) == 1:
            return
        results = np.array([_results(lap, sections, study.mode) for lap in counted])
        odds, setups = ODDS * CAUTION * len(sections), range(len(study.groups))
        best = winners(study.schedule, study.sign * results, len(setups), odds).tolist()
        for section, its, spun, winner in zip(sections, results.T, spins.T, best, strict=True):
            scatters = [scatter_of(its[study.schedule.setup == index]) for index in setups]
            winner = None if winner == NOBODY else winner
            self.rows.append(
                CornerRow(section.label, section.place, scatters, spun.tolist(), winner)
            )

    def texts(self, row: CornerRow, index: int) -> tuple[str, str, str]:
        """One setup's figures, under `headings`."""
        number, scatter = self.study.scale.number, row.scatters[index]
        has_spread = len(self.study.groups[index].counted) > 1
        return (
            number(scatter.median) if scatter else "–",
            number(scatter.spread) if scatter and has_spread else "–",
            str(row.spins[index]),
        )

    @property
    def sentences(self) -> list[str]:
        won = {
            name: [row.place for row in self.rows[1:] if row.winner == index]
            for index, name in enumerate(self.study.names)
        }
        return [
            f"“{name}” is better {', '.join(places)}." for name, places in won.items() if places
        ]

    def summary(self) -> dict[str, object]:
        rows = [
            {
                "name": row.label,
                "medians": [each and each.median for each in row.scatters],
                "spreads": [each and each.spread for each in row.scatters],
                "spins": row.spins,
                "verdict": None if row.winner is None else self.study.names[row.winner],
            }
            for row in self.rows
        ]
        return {"setups_by_corner": rows}


def _moments(trace: LapTrace, sections: Sequence[LapSection]) -> Floats:
    return np.array([0.0, *(trace.time_at(each.start) for each in sections[1:]), trace.duration])


def _so_far(trace: LapTrace, sections: Sequence[LapSection], key: str) -> Floats:
    return np.interp(_moments(trace, sections), trace.time, trace.values[key])


def _spins(trace: LapTrace, sections: Sequence[LapSection]) -> list[int]:
    return [int(count) for count in np.diff(_so_far(trace, sections, "spins").round())]


def _results(lap: RedrivenLap, sections: Sequence[LapSection], mode: Mode) -> Floats:
    """Seconds, drift points, or the marks for the clipping points and zones there."""
    if mode.is_timed:
        return np.diff(_moments(lap.trace, sections))
    if not mode.is_judged:
        return np.diff(_so_far(lap.trace, sections, "points"))
    borders, marks = [each.start for each in sections[1:]], np.zeros(len(sections))
    for distance, points in lap.targets:
        marks[np.searchsorted(borders, distance)] += points
    return marks
