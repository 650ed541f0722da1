"""A tandem battle: two runs with the roles swapped, and more if the judges cannot part them."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from sandbox.core.errors import SandboxError
from sandbox.core.frame import Frame
from sandbox.core.maths import Pose
from sandbox.drivers.driver import Driver
from sandbox.drivers.robot.chasing import ChaseRobot, LeadRobot
from sandbox.drivers.robot.profiles import Rival
from sandbox.game.race import REAR_ROOM, Entrant, entry_for, grid, need_road
from sandbox.game.run import CarEntry, Run
from sandbox.race.tandem import CORNER, TandemJudge, TandemResult, body_gap
from sandbox.replay.model import Replay
from sandbox.replay.playback import all_frames, lead_frames
from sandbox.track.arrays import runs
from sandbox.track.compiled import Track
from sandbox.track.spec import Place

TIE = 1.0
"""Totals, out of 200, that are closer than this go to one more time."""
MOST_RUNS = 6
"""A tie is run again at most twice."""
START_GAP = 2.5
"""Meters between the bumpers."""
MOST_APEXES = 12


class BattleVerdict(NamedTuple):
    winner: int | None
    """None means one more time."""
    totals: tuple[float, float]
    reason: str


class Battle:
    """The first entrant leads first. Step until `run_over`, and call `next_run` until `over`."""

    verdict: BattleVerdict | None
    """Given after every second run."""

    def __init__(
        self, track: Track, first: Entrant, second: Entrant, *, record: bool = True
    ) -> None:
        self._begin(track, first, second)
        entries = [
            entry_for(entrant, self._driver(index), pose)
            for index, (entrant, pose) in enumerate(zip(self.entrants, self._marks(), strict=True))
        ]
        self.run = Run(entries, self.track, "judged", contest="battle", record=record)
        self._start_judging()

    @property
    def chase(self) -> int:
        return 1 - self.lead

    @property
    def frames(self) -> Sequence[Frame]:
        """The latest, in the entrants' order."""
        return self.run.frames

    @property
    def gap(self) -> float:
        first, second = (each.car.body for each in self.entrants)
        return max(body_gap(self.frames[0], first, self.frames[1], second), 0.0)

    @property
    def run_over(self) -> bool:
        return self._judge.result is not None

    @property
    def over(self) -> bool:
        return self.verdict is not None and self.verdict.winner is not None

    def step(self) -> None:
        was_over = self.run_over
        self._advance()
        frames = self.frames
        self._judge.update(frames[self.lead], frames[self.chase])
        if self._judge.result and not was_over:
            self.runs.append(self._judge.result)
            self.verdict = self._decide()

    def next_run(self) -> None:
        """Swap the roles, and put both cars back on their marks."""
        self.lead, self.verdict = self.chase, None
        self.run.line_up(self._marks())
        for index, car in enumerate(self.run.cars):
            car.driver = self._driver(index)
        self._start_judging()

    def warning(self, index: int) -> str | None:
        """What an entrant is doing that will soon be a fault."""
        return self._judge.warning("lead" if index == self.lead else "chase")

    def replay(self) -> Replay:
        return self.run.replay()

    def _begin(self, track: Track, first: Entrant, second: Entrant) -> None:
        self.track, self.entrants = judged_course(track), (first, second)
        self.lead = 0
        self.runs: list[TandemResult] = []
        self.verdict = None

    def _advance(self) -> None:
        self.run.step()

    def _spacing(self) -> float:
        return sum(each.car.body.length for each in self.entrants) / 2 + START_GAP

    def _marks(self) -> list[Pose]:
        """In the entrants' order."""
        marks = grid(self.track, 2, self._spacing(), staggered=False)
        return marks[::-1] if self.lead else marks

    def _driver(self, index: int) -> Driver | None:
        entrant, other = self.entrants[index], self.entrants[1 - index]
        if not isinstance(entrant, Rival):
            return entrant.driver
        robot = LeadRobot if index == self.lead else ChaseRobot
        return robot(entrant.car, self.track, other.car, entrant.profile)

    def _start_judging(self, *, recorded: bool = False) -> None:
        lead, chase = self.lead, self.chase
        bodies = self.entrants[lead].car.body, self.entrants[chase].car.body
        self._judge = TandemJudge(self.track, bodies, lead, recorded=recorded)

    def _decide(self) -> BattleVerdict | None:
        names = self.entrants[0].name, self.entrants[1].name
        return None if len(self.runs) % 2 else decide(self.runs, names)


class RecordedBattle(Battle):
    """One run behind the best lap of a replay. That car is entrant 0, and is not in `run`."""

    def __init__(self, track: Track, replay: Replay, chaser: Entrant) -> None:
        frames = lead_frames(replay)
        self._lead_frames, self._lead_frame = iter(frames[1:]), frames[0]
        lead = CarEntry(replay.car, name=replay.cars[0].name or replay.car.name)
        self._begin(track, lead, chaser)
        behind = frames[0].distance - self._spacing() - 0.2 * frames[0].speed
        start = track.pose_at(behind if track.closed else max(behind, REAR_ROOM))
        self._chaser = self._driver(1)
        entry = entry_for(chaser, None, start)._replace(speed=frames[0].speed)
        self.run = Run([entry], self.track, "judged")
        self._start_judging(recorded=True)

    @property
    def frames(self) -> Sequence[Frame]:
        return self._lead_frame, self.run.car.frame

    def _advance(self) -> None:
        if self._chaser:
            self.run.step(self._chaser.drive(self.run.car.frame, [self._lead_frame]))
        else:
            self.run.step()
        if frame := next(self._lead_frames, None):
            self._lead_frame = frame
        elif not self.run_over:
            self._judge.end()

    def _decide(self) -> BattleVerdict:
        result, names = self.runs[0], [each.name for each in self.entrants]
        totals = result.lead_score, result.chase_score
        if result.fault:
            return BattleVerdict(0, totals, f"{names[1]} {result.fault.reason}.")
        reason = f"The chase earned {totals[1]:.1f} points, and the lead run {totals[0]:.1f}."
        return BattleVerdict(int(totals[1] > totals[0]), totals, reason)


def totals_of(replay: Replay) -> list[float]:
    """Each car's points in a recorded battle, over the last pair of runs that was judged."""
    track, bodies = Track(replay.track), [car.setup.body for car in replay.cars]
    totals = [0.0] * len(bodies)
    if len(bodies) != 2:
        return totals
    ticks = islice(all_frames(replay), 1, None)
    for number, (start, end) in enumerate(pairwise((0, *replay.line_ups, replay.ticks))):
        lead, chase = number % 2, 1 - number % 2
        judge = TandemJudge(track, (bodies[lead], bodies[chase]), lead)
        for frames in islice(ticks, end - start):
            judge.update(frames[lead], frames[chase])
        if judge.result:
            totals = totals if lead else [0.0, 0.0]
            totals[lead] += judge.result.lead_score
            totals[chase] += judge.result.chase_score
    return totals


def decide(results: Sequence[TandemResult], names: tuple[str, str]) -> BattleVerdict:
    """The verdict on the last two runs, of which the first was led by driver 0."""
    first, second = results[-2:]
    leads, chases = (first.lead_score, second.lead_score), (second.chase_score, first.chase_score)
    totals = leads[0] + chases[0], leads[1] + chases[1]
    winner = int(totals[1] > totals[0])
    faults = " ".join(_faults(results, names))
    if abs(totals[0] - totals[1]) >= TIE:
        lead, chase = (marks[winner] - marks[1 - winner] for marks in (leads, chases))
        role, by = ("lead", lead) if lead > chase else ("chase", chase)
        why = faults or f"{names[winner]} had the better {role} run, by {by:.1f} points."
        return BattleVerdict(winner, totals, why)
    if len(results) < MOST_RUNS:
        why = faults or f"Less than {TIE:g} point lies between them."
        return BattleVerdict(None, totals, f"{why} One more time.")
    led = [sum(run.lead_score for run in results if run.lead == index) for index in (0, 1)]
    winner = int(led[1] > led[0])
    edge = "led first" if led[0] == led[1] else "had the better lead runs"
    return BattleVerdict(winner, totals, f"Still tied, so it goes to {names[winner]}, who {edge}.")


def _faults(results: Sequence[TandemResult], names: tuple[str, str]) -> Iterator[str]:
    for number, run in list(enumerate(results, 1))[-2:]:
        if run.fault:
            name = names[run.lead if run.fault.role == "lead" else 1 - run.lead]
            yield f"{name} {run.fault.reason} in run {number}."


def judged_course(track: Track) -> Track:
    """The track itself if it has anything to judge, or else with a clipping point at each apex."""
    need_road(track, "battle")
    spec, line = track.spec, track.line
    if spec.clips or spec.zones:
        return track
    timed = (line.distance > track.start_line) & (line.distance < track.finish_line)
    corners = [
        (start, stop, side)
        for side in (1, -1)
        for start, stop in runs(timed & (side * line.curvature > CORNER / 2))
    ]
    corners.sort(key=lambda corner: -abs(line.curvature[corner[0] : corner[1]].sum()))
    if not corners:
        raise SandboxError(f"{spec.name} has no corner that is tight enough for a battle.")
    clips = []
    for start, stop, side in sorted(corners[:MOST_APEXES]):
        apex = float(np.average(line.distance[start:stop], weights=line.curvature[start:stop] ** 2))
        x, y, _ = track.pose_at(apex, side * (track.widths_at(apex)[side < 0] - 0.5))
        clips.append(Place(x=round(x, 2), y=round(y, 2)))
    return Track(spec.model_copy(update={"clips": tuple(clips), "challenge": None}))
