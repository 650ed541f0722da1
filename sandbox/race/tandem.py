"""Judges one run of a tandem battle, from the two cars' frames alone.

The lead gets the marks of a judged run. The chase is marked through each of the lead's drifts.
A fault ends the run at once, and the other driver wins it 100 to 0.
"""

from cmath import rect
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from math import degrees, hypot, inf, radians
from typing import Literal, NamedTuple

import numpy as np

from sandbox.core.clock import TICK, TICK_RATE
from sandbox.core.frame import Frame
from sandbox.core.maths import ramp
from sandbox.race.combos import DRIFT_ANGLE, SpinWatch
from sandbox.race.judging import Deduction, RunSampler
from sandbox.race.race_order import SAME_CONTACT, gain_along
from sandbox.track.arrays import Floats, runs
from sandbox.track.compiled import Track
from sandbox.vehicle.setup import Body

Role = Literal["lead", "chase"]
ChaseCategory = Literal["closeness", "angle", "transitions", "line"]
CHASE_WORTH: dict[ChaseCategory, float] = {
    "closeness": 50.0,
    "angle": 25.0,
    "transitions": 15.0,
    "line": 10.0,
}

# Pairs are the ends of a ramp: where it gives nothing, and where it gives all.
CLOSENESS = 14.0, 2.0
"""Meters between the bodies."""
ANGLE_MATCH = radians(25), radians(3)
LINE_MATCH = 4.0, 1.0
LATENESS = 1.6, 0.4
"""Seconds after the lead at which the chase starts its slide. It gets there 0.4 s later."""

# The sport's rules name the faults. These limits are ours, set so that a slip is not yet a fault.
CORNER = 1 / 50
"""Where the road bends more than this, a car must be drifting."""
STRAIGHT = radians(7)
RUN_UP = 30.0
"""Meters after the start line in which a car may still be getting up to speed."""
STRAIGHTENED, WRONG_WAY = "straightened in a corner", "drifted the wrong way"
OFF_ROAD, PASSED, STOPPED = "put two wheels off the road", "passed the lead", "stopped"
GRACE = {STRAIGHTENED: 3.0, WRONG_WAY: 1.5, OFF_ROAD: 0.4, PASSED: 0.5, STOPPED: 6.0}
"""Seconds for which each may last."""
CRAWL = 2.0
OUT_OF_TOUCH = 25.0
"""Meters behind the lead, beyond which its driving no longer excuses the chase's."""
AFTERMATH = 1.5
"""Seconds after a contact in which a lost drift is put down to it."""
KNOCKED_STRAIGHT = 0.6
"""A car that is straight this soon after a contact, and stays so as long, was knocked straight."""
SUDDEN_SLOWING = 0.6
"""A lead that keeps less than this share of its speed for a second is to blame for a contact."""
RAMMING_DEPTH = 0.5
"""Meters into a recorded lead, which cannot be pushed, that count as ending its drift."""
SAMPLE_TICKS = TICK_RATE // 10


class TandemSample(NamedTuple):
    time: float
    """Seconds into the run."""
    distance: float
    """The lead's, from the start line."""
    gap: float
    sliding: bool
    """Both cars are."""
    lead_x: float
    lead_y: float
    chase_x: float
    chase_y: float
    lead_angle: float
    chase_angle: float
    contact: bool
    chase_distance: float
    lead_offset: float
    chase_offset: float


class Fault(NamedTuple):
    role: Role
    reason: str
    """What the driver did, to follow their name: "spun"."""
    x: float
    y: float
    by_contact: bool = False


@dataclass(frozen=True)
class TandemResult:
    lead: int
    """Which of the battle's two drivers led."""
    fault: Fault | None
    lead_deductions: tuple[Deduction, ...]
    chase_deductions: tuple[Deduction, ...]
    """Largest first. With the score, they add up to 100."""
    contacts: int
    samples: tuple[TandemSample, ...]

    @property
    def finished(self) -> bool:
        return self.fault is None

    @property
    def lead_score(self) -> float:
        return _score(self.lead_deductions)

    @property
    def chase_score(self) -> float:
        return _score(self.chase_deductions)

    @property
    def gap(self) -> float | None:
        """The median between the bodies while both slide."""
        gaps = [sample.gap for sample in self.samples if sample.sliding]
        return float(np.median(gaps)) if gaps else None


def _score(deductions: tuple[Deduction, ...]) -> float:
    return max(100.0 - sum(each.points for each in deductions), 0.0)


def body_gap(first: Frame, first_body: Body, second: Frame, second_body: Body) -> float:
    """The shortest way from one car's outline to the other's. Negative where they overlap."""
    gaps = []
    for a, a_body, b, b_body in (
        (first, first_body, second, second_body),
        (second, second_body, first, first_body),
    ):
        (nose, side), _, (tail, _), _ = b_body.outline
        middle = complex(a.x - b.x, a.y - b.y) * rect(1.0, -b.heading)
        turn = rect(1.0, a.heading - b.heading)
        for x, y in a_body.outline:
            place = middle + complex(x, y) * turn
            along, across = max(place.real - nose, tail - place.real), abs(place.imag) - side
            gaps.append(hypot(along, across) if along > 0 and across > 0 else max(along, across))
    return min(gaps)


class _FaultDetector:
    """Follows one car's progress, and how long it has been breaking each rule."""

    def __init__(self, track: Track) -> None:
        self._track = track
        self._spins = SpinWatch()
        self._bends: list[float] = track.line.curvature.tolist()
        self.lasted = dict.fromkeys(GRACE, 0.0)
        self.distance = 0.0

    def update(
        self,
        frame: Frame,
        *,
        must_drift: bool = True,
        must_move: bool = True,
        passing: bool = False,
    ) -> str | None:
        """The fault, if there is one."""
        track, angle = self._track, frame.drift_angle
        gained = gain_along(track, self.distance, frame.distance)
        self.distance += gained
        bend = self._bends[int(frame.distance / track.line.spacing)]
        in_corner = abs(bend) > CORNER and self.distance > track.start_line + RUN_UP and must_drift
        fl, fr, rl, rr = frame.wheels
        for rule, is_broken in (
            (STRAIGHTENED, in_corner and abs(angle) < STRAIGHT),
            (WRONG_WAY, in_corner and abs(angle) > DRIFT_ANGLE and angle * bend > 0),
            (OFF_ROAD, fl.on_road + fr.on_road + rl.on_road + rr.on_road <= 2),
            (PASSED, passing),
            (STOPPED, gained < CRAWL * TICK and must_move),
        ):
            self.lasted[rule] = self.lasted[rule] + TICK if is_broken else 0.0
        return "spun" if self._spins.has_spun(frame) else self.broken_for(1.0)

    def broken_for(self, share: float) -> str | None:
        """A rule that has been broken for more than this share of its grace."""
        for rule, seconds in self.lasted.items():
            if seconds > share * GRACE[rule]:
                return rule
        return None


class TandemJudge:
    """Give it both frames after every tick, until it has a `result`."""

    def __init__(
        self,
        track: Track,
        bodies: tuple[Body, Body],
        lead: int,
        *,
        recorded: bool = False,
    ) -> None:
        """`bodies` has the lead first. A `recorded` lead has no faults and cannot be pushed."""
        self._track, self._bodies, self._lead, self._recorded = track, bodies, lead, recorded
        self._lead_faults, self._chase_faults = _FaultDetector(track), _FaultDetector(track)
        self._reach = sum(max(hypot(*corner) for corner in body.outline) for body in bodies)
        self._sampler = RunSampler(track)
        self._samples: list[TandemSample] = []
        self._lead_speeds = deque([0.0], maxlen=TICK_RATE)
        self._ticks = self._contacts = 0
        self._touched_at = -inf
        self._blamed: Role | None = None
        self._have_parted = False
        self.result: TandemResult | None = None

    def update(self, lead: Frame, chase: Frame) -> None:
        if self.result:
            return
        could_touch = hypot(lead.x - chase.x, lead.y - chase.y) <= self._reach
        gap = self._gap(lead, chase) if could_touch else inf
        self._ticks += 1
        self._lead_speeds.append(lead.speed)
        behind = self._lead_faults.distance - self._chase_faults.distance
        # A short road may have no room to start behind a recording.
        self._have_parted |= gap > 0 and behind > 0
        if self._have_parted and (gap <= 0 or any(hit.car is not None for hit in chase.hits)):
            self._note_contact(lead, chase, behind)
        fault = self._find_fault(lead, chase, gap, behind)
        distance, track = self._lead_faults.distance, self._track
        if track.start_line <= distance < track.length:
            self._sampler.watch(lead, self._bodies[0], spun=False)
        if self._ticks % SAMPLE_TICKS == 0 or fault:
            self._sample(lead, chase)
        if fault or distance >= track.finish_line:
            self.end(fault)

    def warning(self, role: Role) -> str | None:
        """What a driver is doing that will soon be a fault."""
        faults = self._lead_faults if role == "lead" else self._chase_faults
        return None if self.result else faults.broken_for(1 / 3)

    def end(self, fault: Fault | None = None) -> None:
        lead: tuple[Deduction, ...]
        chase: tuple[Deduction, ...]
        if fault:
            lost = (Deduction("style", 100.0, fault.reason.capitalize(), fault.x, fault.y),)
            lead, chase = (lost, ()) if fault.role == "lead" else ((), lost)
        else:
            lead = self._sampler.verdict(self._bodies[0]).deductions
            chase = tuple(sorted(mark_chase(self._samples), key=lambda each: -each.points))
        samples = tuple(self._samples)
        self.result = TandemResult(self._lead, fault, lead, chase, self._contacts, samples)

    def _gap(self, lead: Frame, chase: Frame) -> float:
        return body_gap(lead, self._bodies[0], chase, self._bodies[1])

    def _note_contact(self, lead: Frame, chase: Frame, behind: float) -> None:
        now = self._ticks * TICK
        if now - self._touched_at > SAME_CONTACT:
            self._contacts += 1
            slowed = self._lead_speeds[-2] < SUDDEN_SLOWING * self._lead_speeds[0]
            self._blamed = "lead" if slowed or behind < 0 else "chase"
        self._touched_at = now

    def _find_fault(self, lead: Frame, chase: Frame, gap: float, behind: float) -> Fault | None:
        lead_faults, chase_faults = self._lead_faults, self._chase_faults
        off_line = lead.speed < 2 * CRAWL or lead_faults.lasted[STRAIGHTENED] > 1.0
        passing = behind < -self._bodies[1].length and self._have_parted and not off_line
        far = behind > OUT_OF_TOUCH
        by_lead = lead_faults.update(lead)
        by_chase = chase_faults.update(
            chase,
            must_drift=is_sliding(lead) or far,
            must_move=far or not off_line,
            passing=passing,
        )
        since_contact = self._ticks * TICK - self._touched_at
        if self._recorded:
            by_lead = None
            if self._have_parted and gap < -RAMMING_DEPTH and self._blamed == "chase":
                return Fault("chase", "ran into the lead", chase.x, chase.y, by_contact=True)
        elif self._blamed and since_contact < AFTERMATH:
            victim, faults, reason, other = (
                (lead, lead_faults, by_lead, "lead")
                if self._blamed == "chase"
                else (chase, chase_faults, by_chase, "chase")
            )
            straight_for = faults.lasted[STRAIGHTENED]
            if reason or 0 < since_contact - straight_for < KNOCKED_STRAIGHT < straight_for:
                why = f"caused a contact that ended the {other}'s drift"
                return Fault(self._blamed, why, victim.x, victim.y, by_contact=True)
        if by_lead:
            return Fault("lead", by_lead, lead.x, lead.y)
        if by_chase:
            return Fault("chase", by_chase, chase.x, chase.y, since_contact < AFTERMATH)
        return None

    def _sample(self, lead: Frame, chase: Frame) -> None:
        now, start = self._ticks * TICK, self._track.start_line
        self._samples.append(
            TandemSample(
                time=now,
                distance=self._lead_faults.distance - start,
                gap=max(self._gap(lead, chase), 0.0),
                sliding=is_sliding(lead) and is_sliding(chase),
                lead_x=lead.x,
                lead_y=lead.y,
                chase_x=chase.x,
                chase_y=chase.y,
                lead_angle=lead.drift_angle,
                chase_angle=chase.drift_angle,
                contact=now - self._touched_at < SAMPLE_TICKS * TICK,
                chase_distance=self._chase_faults.distance - start,
                lead_offset=lead.offset,
                chase_offset=chase.offset,
            )
        )


def is_sliding(frame: Frame) -> bool:
    return abs(frame.drift_angle) >= DRIFT_ANGLE and frame.speed > CRAWL


def mark_chase(samples: list[TandemSample]) -> Iterator[Deduction]:
    """Each of the lead's drifts is worth its share of the time that the lead slid."""
    if not samples:
        return
    table = np.array(samples, [(name, float) for name in TandemSample._fields]).view(np.recarray)
    slides = [runs(side * table.lead_angle >= DRIFT_ANGLE) for side in (1, -1)]
    drifts = sorted(span for side in slides for span in side if span[1] - span[0] >= 5)
    drifts = drifts or [(0, len(table))]
    total = sum(stop - start for start, stop in drifts)
    for number, (start, stop) in enumerate(drifts, 1):
        middle = samples[(start + stop) // 2]
        for category, share, reason in _mark_drift(table, start, stop):
            points = CHASE_WORTH[category] * (stop - start) / total * (1 - share)
            if points > 0:
                text = f"Drift {number}: {reason}"
                yield Deduction(category, points, text, middle.chase_x, middle.chase_y)


def _mark_drift(
    table: np.recarray, start: int, stop: int
) -> Iterator[tuple[ChaseCategory, float, str]]:
    drift = table[start:stop].view(np.recarray)

    def at_same_place(column: Floats) -> Floats:
        """The chase's values on reaching each of the lead's places."""
        reached = np.maximum.accumulate(table.chase_distance)
        return np.asarray(np.interp(drift.distance, reached, column))

    yield "closeness", _mean_share(drift.gap, CLOSENESS), f"{drift.gap.mean():.1f} m from the lead"

    angles = drift.chase_angle, at_same_place(table.chase_angle)
    errors = np.abs(np.array(angles) - drift.lead_angle).min(axis=0)
    reason = f"{degrees(errors.mean()):.0f}° from the lead's angle"
    yield "angle", _mean_share(errors, ANGLE_MATCH), reason

    aside = np.abs(at_same_place(table.chase_offset) - drift.lead_offset)
    yield "line", _mean_share(aside, LINE_MATCH), f"{aside.mean():.1f} m off the lead's line"

    side = np.sign(drift.lead_angle[0])
    joined = np.flatnonzero(side * table.chase_angle[start : stop + 10] >= DRIFT_ANGLE)
    if len(joined):
        late = float(joined[0]) * SAMPLE_TICKS * TICK
        yield "transitions", ramp(late, *LATENESS), f"slid {late:.1f} s after the lead"
    else:
        yield "transitions", 0.0, "did not slide with the lead"


def _mean_share(values: Floats, ends: tuple[float, float]) -> float:
    return float(np.interp(values, ends[::-1], (1.0, 0.0)).mean())
