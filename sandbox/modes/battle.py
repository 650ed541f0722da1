"""A tandem battle: two runs with the roles swapped, and more if the judges cannot part them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

import numpy as np

from sandbox.core.errors import SandboxError
from sandbox.core.frame import Frame
from sandbox.core.maths import Pose
from sandbox.drivers.driver import Driver
from sandbox.drivers.robot.profiles import RobotProfile
from sandbox.modes.mode import REAR_ROOM, Board, Competitor, Mode, Result, Scorecard, grid
from sandbox.modes.solo import JudgedRun
from sandbox.race import tandem
from sandbox.race.events import Announcement, Event
from sandbox.race.tandem import CORNER, Fault, Role, TandemJudge, TandemResult, body_gap
from sandbox.track.arrays import runs
from sandbox.track.compiled import Track
from sandbox.track.spec import Place, TrackSpec
from sandbox.vehicle.setup import CarSetup

TIE = 1.0
"""Totals, out of 200, that are closer than this go to one more time."""
LEAST_TO_WIN = 25.0
"""Nobody wins on the other's faults alone."""
MOST_RUNS = 6
"""A tie is run again at most twice."""
START_GAP = 2.5
"""Meters between the bumpers."""
FLYING_START_GAP = 0.2
"""Seconds more, behind a lead that is already moving."""
MOST_APEXES = 12

ADVICE: dict[Role, str] = {
    "lead": "Drift every corner, close to the numbered targets. A spin, straightening or leaving"
    " the road scores nothing.",
    "chase": "Stay close and slide when the lead does. Do not pass, or knock it out of its drift.",
}
WARNINGS = {
    tandem.STRAIGHTENED: "Slide, or lose the run",
    tandem.WRONG_WAY: "Sliding the wrong way",
    tandem.PASSED: "Do not pass the lead",
    tandem.STOPPED: "Keep moving",
}
"""By the rule that is being broken."""


class BattleVerdict(NamedTuple):
    winner: int | None
    """None means one more time."""
    totals: tuple[float, float]
    reason: str


class Battle(JudgedRun):
    """The first car leads first."""

    key, title = "battle", "Tandem battle"
    takes_two_players = True
    allows_reset = False
    cars = range(2, 3)
    opponents = "rival"
    goal = "Beat a novice for bronze, an amateur for silver, an expert for gold."
    medal_goals = ("Win the battle",)

    def why_not_on(self, spec: TrackSpec) -> str | None:
        return "is a gymkhana lot, and a battle needs a road" if spec.gymkhana else None

    def course(self, track: Track) -> Track:
        return judged_course(super().course(track))

    def starts(self, track: Track, cars: Sequence[CarSetup], round_: int = 0) -> list[Pose]:
        marks = grid(track, 2, _spacing(*cars), staggered=False)
        return marks[::-1] if round_ % 2 else marks

    def robot(self, card: Scorecard, index: int, profile: RobotProfile) -> Driver:
        # They are not needed to start driving.
        from sandbox.drivers.robot.chasing import ChaseRobot, LeadRobot

        robot = LeadRobot if index == card.judged_car else ChaseRobot
        own, other = card.competitors[index], card.competitors[1 - index]
        return robot(own.setup, card.track, other.setup, profile)

    def scorecard(
        self, track: Track, competitors: Sequence[Competitor], frames: Sequence[Frame], laps: int
    ) -> "BattleCard":
        return BattleCard(self, track, competitors, frames)

    def text(self, result: float) -> str:
        return f"{result:.1f} of 200"


BATTLE = Battle()


class BattleCard(Scorecard):
    lead_is_recorded = False

    def __init__(
        self, mode: Mode, track: Track, competitors: Sequence[Competitor], frames: Sequence[Frame]
    ) -> None:
        super().__init__(mode, track, competitors, frames)
        self.runs: tuple[TandemResult, ...] = ()
        self.verdict: BattleVerdict | None = None
        """Given after every second run."""
        self._start_run(int(self.lead_is_recorded), frames)

    def _start_run(self, lead: int, frames: Sequence[Frame]) -> None:
        self.lead = self.judged_car = lead
        self.chase, self.verdict, self._frames = 1 - lead, None, frames
        bodies = self.competitors[lead].setup.body, self.competitors[self.chase].setup.body
        self._judge = TandemJudge(self.track, bodies, lead, recorded=self.lead_is_recorded)

    def saved(self) -> Self:
        saved = super().saved()
        saved._judge = self._judge.saved()
        return saved

    def update(self, frames: Sequence[Frame]) -> list[list[Event]]:
        events, was_over, faults = super().update(frames), self.run_over, len(self._judge.faults)
        self._frames = (*frames, *self.recorded_frames())
        self._watch(self._frames[self.lead], self._frames[self.chase])
        news = [
            Announcement(
                f"{self.competitors[self._index_of(fault.role)].name} {fault.reason}", "bad"
            )
            for fault in self._judge.faults[faults:]
        ]
        if (result := self._judge.result) and not was_over:
            self.runs += (result,)
            self.verdict = self._decide()
            news = news or [Announcement("Run complete")]
        return [[*its_events, *news] for its_events in events] if news else events

    def _index_of(self, role: Role) -> int:
        return self.lead if role == "lead" else self.chase

    def _watch(self, lead: Frame, chase: Frame) -> None:
        self._judge.update(lead, chase)

    def _decide(self) -> BattleVerdict | None:
        names = self.competitors[0].name, self.competitors[1].name
        return None if len(self.runs) % 2 else decide(self.runs, names)

    def line_up(self, frames: Sequence[Frame]) -> None:
        super().line_up(frames)
        self._start_run(self.chase, frames)

    def name_of(self, run: TandemResult, role: Role) -> str:
        return self.competitors[run.lead if role == "lead" else 1 - run.lead].name

    def role_of(self, index: int) -> Role:
        return "lead" if index == self.lead else "chase"

    @property
    def run_over(self) -> bool:
        return self._judge.result is not None

    @property
    def is_over(self) -> bool:
        return self.verdict is not None and self.verdict.winner is not None

    @property
    def needs_line_up(self) -> bool:
        return self.run_over and not self.is_over

    def is_done(self, index: int) -> bool:
        return self.run_over or self.has_faulted(index)

    def has_faulted(self, index: int) -> bool:
        return self._judge.fault_of(self.role_of(index)) is not None

    def position_of(self, index: int) -> int | None:
        if self.verdict is None or self.verdict.winner is None:
            return None
        return 1 if index == self.verdict.winner else 2

    def result_of(self, index: int) -> Result | None:
        """Over the last pair of runs that was judged."""
        if not self.runs:
            return None
        return Result(self._frames[0].time, self._points(index, len(self.runs)))

    def _points(self, index: int, run_number: int) -> float:
        pair = self.runs[(run_number - 1) // 2 * 2 :]
        return sum(run.lead_score if run.lead == index else run.chase_score for run in pair)

    def points_so_far(self, index: int) -> float:
        """In the latest pair of runs, with the run that is under way."""
        points = self._points(index, self.rounds + 1)
        if self.run_over or index >= len(self.referees):
            return points
        if index == self.chase:
            return points + self._judge.chase_so_far()
        return points + self.mode.so_far(self.referees[index])

    def board(self, index: int) -> Board:
        number = self.rounds + 1
        points = {each: self.points_so_far(each) for each in (self.lead, self.chase)}
        rows = [(each, f"{total:.0f}") for each, total in points.items()]
        return Board(f"Run {number}", f"{points[index]:.0f}", f"You {self.role_of(index)}", rows)

    def tag(self, index: int) -> str:
        """None, as it would hide the gap between the two."""
        return ""

    def briefing(self, index: int) -> tuple[str, str]:
        return f"You {self.role_of(index)}", ADVICE[self.role_of(index)]

    def warning(self, index: int) -> str | None:
        return WARNINGS.get(self._judge.warning(self.role_of(index)) or "")

    def partner(self, index: int) -> int:
        return 1 - index

    def gap(self, index: int) -> float | None:
        if index == self.lead:
            return None
        frames, bodies = (*self._frames, *self.recorded_frames()), self.competitors
        return max(body_gap(frames[0], bodies[0].setup.body, frames[1], bodies[1].setup.body), 0.0)


class RecordedChase(Battle):
    """One run behind a recording. Its replay is a judged run, since it holds only the chaser."""

    key = JudgedRun.key
    cars = range(1, 2)

    def __init__(self, lead: Competitor, frames: Sequence[Frame]) -> None:
        self.lead, self.frames = lead, frames
        self.start_speed = frames[0].speed

    def starts(self, track: Track, cars: Sequence[CarSetup], round_: int = 0) -> list[Pose]:
        gap = _spacing(self.lead.setup, cars[0]) + FLYING_START_GAP * self.start_speed
        behind = self.frames[0].distance - gap
        return [track.pose_at(behind if track.closed else max(behind, REAR_ROOM))]

    def scorecard(
        self, track: Track, competitors: Sequence[Competitor], frames: Sequence[Frame], laps: int
    ) -> BattleCard:
        return _RecordedChaseCard(self, track, competitors, frames)


class _RecordedChaseCard(BattleCard):
    lead_is_recorded = True

    def __init__(
        self, mode: RecordedChase, track: Track, competitors: Sequence[Competitor],
        frames: Sequence[Frame],
    ) -> None:  # fmt: skip
        self._recording, self._tick = mode.frames, 0
        super().__init__(mode, track, (*competitors, mode.lead), frames)

    def update(self, frames: Sequence[Frame]) -> list[list[Event]]:
        self._tick += 1
        return super().update(frames)

    def recorded_frames(self) -> Sequence[Frame]:
        return (self._recording[min(self._tick, len(self._recording) - 1)],)

    def _watch(self, lead: Frame, chase: Frame) -> None:
        super()._watch(lead, chase)
        if self._tick >= len(self._recording) and not self.run_over:
            self._judge.end()

    def _decide(self) -> BattleVerdict:
        run = self.runs[0]
        totals = run.chase_score, run.lead_score
        if run.fault:
            return BattleVerdict(
                self.lead, totals, f"{self.name_of(run, 'chase')} {run.fault.reason}."
            )
        reason = f"The chase earned {totals[0]:.1f} points, and the lead run {totals[1]:.1f}."
        return BattleVerdict(self.chase if totals[0] > totals[1] else self.lead, totals, reason)

    def result_of(self, index: int) -> None:
        """A judged run's replay holds none."""


def _spacing(*cars: CarSetup) -> float:
    return sum(car.body.length for car in cars) / 2 + START_GAP


def decide(results: Sequence[TandemResult], names: tuple[str, str]) -> BattleVerdict:
    """The verdict on the last two runs, of which the first was led by driver 0."""
    first, second = results[-2:]
    leads, chases = (first.lead_score, second.lead_score), (second.chase_score, first.chase_score)
    totals = leads[0] + chases[0], leads[1] + chases[1]
    winner = int(totals[1] > totals[0])
    blamed = [index for index, _ in _faults(results)]
    faults = " ".join(f"{names[index]} {what}." for index, what in _faults(results))
    is_on_faults = blamed.count(0) != blamed.count(1)
    if is_on_faults:  # or a lead could fault to deny the chase its points
        winner = int(blamed.count(0) > blamed.count(1))
    if totals[winner] >= LEAST_TO_WIN and (is_on_faults or abs(totals[0] - totals[1]) >= TIE):
        lead, chase = (marks[winner] - marks[1 - winner] for marks in (leads, chases))
        role, by = ("lead", lead) if lead > chase else ("chase", chase)
        why = faults or f"{names[winner]} had the better {role} run, by {by:.1f} points."
        return BattleVerdict(winner, totals, why)
    if len(results) < MOST_RUNS:
        why = faults or f"Less than {TIE:g} point lies between them."
        return BattleVerdict(None, totals, f"{why} One more time.")
    winner, edge = _break_tie(results)
    return BattleVerdict(winner, totals, f"Still tied, so it goes to {names[winner]}, who {edge}.")


def _break_tie(results: Sequence[TandemResult]) -> tuple[int, str]:
    """Faults count first, or a chase could ram every lead run short and win on its own."""
    blamed = [_culprit(run, fault) for run in results for fault in run.faults]
    if blamed.count(0) != blamed.count(1):
        return int(blamed.count(0) > blamed.count(1)), "had fewer faults"
    led = [sum(run.lead_score for run in results if run.lead == index) for index in (0, 1)]
    return int(led[1] >= led[0]), "chased first" if led[0] == led[1] else "had the better lead runs"


def _culprit(run: TandemResult, fault: Fault) -> int:
    return run.lead if fault.role == "lead" else 1 - run.lead


def _faults(results: Sequence[TandemResult]) -> Iterator[tuple[int, str]]:
    """Who did what, in the last two runs."""
    for number, run in list(enumerate(results, 1))[-2:]:
        for fault in run.faults:
            yield _culprit(run, fault), f"{fault.reason} in run {number}"


def judged_course(track: Track) -> Track:
    """The track itself if it has anything to judge, or else with a clipping point at each apex."""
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
