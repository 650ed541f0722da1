"""Judges one run of a tandem battle, from the two cars' frames alone.

The lead gets the marks of a judged run. The chase is marked through each of the lead's drifts.
A fault scores nothing, and the other driver keeps only what they earn: the lead drives on after
the chase's fault, and the chase is paid for as much of the course as the lead completed.
"""

from cmath import rect
from collections import deque
from copy import copy
from dataclasses import dataclass, replace
from math import hypot, inf, radians
from typing import Literal, NamedTuple

import numpy as np

from sandbox.core.clock import TICK, TICK_RATE
from sandbox.core.frame import Frame
from sandbox.core.maths import ramp
from sandbox.race.chase_marks import SAMPLE_TICKS, TandemSample, mark_chase
from sandbox.race.combos import DRIFT_ANGLE, SpinDetector, slide_angle
from sandbox.race.judging import Deduction, RunSampler
from sandbox.race.race_order import SAME_CONTACT, gain_along
from sandbox.track.compiled import Track
from sandbox.vehicle.setup import Body

Role = Literal["lead", "chase"]

# The sport's rules name the faults. These limits are ours, set so that a slip is not yet a fault.
CORNER = 1 / 50
"""Where the road bends more than this, a car must be drifting."""
STRAIGHT = radians(7)
RUN_UP = 30.0
"""Meters after the start line in which a car may still be getting up to speed."""
STRAIGHTENED, WRONG_WAY = "straightened in a corner", "drifted the wrong way"
OFF_ROAD, PASSED, STOPPED = "put two wheels off the road", "passed the lead", "stopped"
GRACE = {STRAIGHTENED: 3.0, WRONG_WAY: 1.5, OFF_ROAD: 1.0, PASSED: 0.5, STOPPED: 6.0}
"""Seconds for which each may last."""
CRAWL = 2.0
FAR_BEHIND = 25.0
"""Meters behind the lead, beyond which its driving no longer excuses the chase's."""
BLAME_TIME = 1.5
"""Seconds after a contact in which a lost drift is put down to it."""
KNOCKED_STRAIGHT = 0.6
"""A car that is straight this soon after a contact, and stays so as long, was knocked straight."""
SUDDEN_SLOWING = 0.6
"""A lead that keeps less than this share of its speed for a second is to blame for a contact."""
RAMMING_DEPTH = 0.5
"""Meters into a recorded lead, which cannot be pushed, that count as ending its drift."""


class Fault(NamedTuple):
    role: Role
    reason: str
    """What the driver did, to follow their name: "spun"."""
    x: float
    y: float


@dataclass(frozen=True)
class TandemResult:
    lead: int
    """Which of the battle's two drivers led."""
    faults: tuple[Fault, ...]
    lead_deductions: tuple[Deduction, ...]
    chase_deductions: tuple[Deduction, ...]
    """Largest first. With the score, they add up to 100."""
    contacts: int
    samples: tuple[TandemSample, ...]

    @property
    def fault(self) -> Fault | None:
        """The first."""
        return self.faults[0] if self.faults else None

    @property
    def finished(self) -> bool:
        return not self.faults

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
    """Follows one car's progress, and how long it has been breaking each rule.

    A shallow copy saves it.
    """

    def __init__(self, track: Track) -> None:
        self._track = track
        self._spins = SpinDetector()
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
        track, angle = self._track, slide_angle(frame)
        gained = gain_along(track, self.distance, frame.distance)
        self.distance += gained
        bend = self._bends[int(frame.distance / track.line.spacing)]
        in_corner = abs(bend) > CORNER and self.distance > track.start_line + RUN_UP and must_drift
        fl, fr, rl, rr = frame.wheels
        rules = (
            (STRAIGHTENED, in_corner and abs(angle) < STRAIGHT),
            (WRONG_WAY, in_corner and abs(angle) > DRIFT_ANGLE and angle * bend > 0),
            (OFF_ROAD, fl.on_road + fr.on_road + rl.on_road + rr.on_road <= 2),
            (PASSED, passing),
            (STOPPED, gained < CRAWL * TICK and must_move),
        )
        self.lasted = {rule: self.lasted[rule] + TICK if broken else 0.0 for rule, broken in rules}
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
        self._have_separated = False
        self._so_far = 0, 0.0
        self.faults: tuple[Fault, ...] = ()
        self.result: TandemResult | None = None

    def saved(self) -> "TandemJudge":
        """A copy that later frames leave alone, to rewind to."""
        saved = copy(self)
        saved._lead_faults, saved._chase_faults = copy(self._lead_faults), copy(self._chase_faults)
        saved._sampler, saved._samples = copy(self._sampler), copy(self._samples)
        saved._lead_speeds = copy(self._lead_speeds)
        return saved

    def update(self, lead: Frame, chase: Frame) -> None:
        if self.result:
            return
        could_touch = hypot(lead.x - chase.x, lead.y - chase.y) <= self._reach
        gap = self._gap(lead, chase) if could_touch else inf
        self._ticks += 1
        self._lead_speeds.append(lead.speed)
        behind = self._lead_faults.distance - self._chase_faults.distance
        # A short road may have no room to start behind a recording.
        self._have_separated |= gap > 0 and behind > 0
        if self._have_separated and (gap <= 0 or any(hit.car is not None for hit in chase.hits)):
            self._note_contact()
        is_over = self._judge_faults(lead, chase, gap, behind)
        distance, track = self._lead_faults.distance, self._track
        if track.start_line <= distance < track.length:
            self._sampler.watch(lead, self._bodies[0], spun=False)
        if self._ticks % SAMPLE_TICKS == 0 or is_over:
            self._sample(lead, chase)
        if is_over or distance >= track.finish_line:
            self.end()

    def chase_so_far(self) -> float:
        """Its points if the lead stopped here. Worked out anew twice a second, as it is slow."""
        if (half_second := self._ticks // (TICK_RATE // 2)) != self._so_far[0]:
            self._so_far = half_second, self._driven * _score(tuple(mark_chase(self._samples)))
        return 0.0 if self.fault_of("chase") else self._so_far[1]

    @property
    def _driven(self) -> float:
        return ramp(self._lead_faults.distance, self._track.start_line, self._track.finish_line)

    def fault_of(self, role: Role) -> Fault | None:
        return next((fault for fault in self.faults if fault.role == role), None)

    def warning(self, role: Role) -> str | None:
        """What a driver is doing that will soon be a fault."""
        faults = self._lead_faults if role == "lead" else self._chase_faults
        return None if self.result or self.fault_of(role) else faults.broken_for(1 / 3)

    def end(self) -> None:
        lead = self._lost_by("lead") or self._sampler.verdict(self._bodies[0]).deductions
        chase = self._lost_by("chase") or self._chase_marks()
        samples = tuple(self._samples)
        self.result = TandemResult(self._lead, self.faults, lead, chase, self._contacts, samples)

    def _lost_by(self, role: Role) -> tuple[Deduction, ...]:
        fault = self.fault_of(role)
        return (Deduction("style", 100.0, fault.reason.capitalize(), *fault[2:]),) if fault else ()

    def _chase_marks(self) -> tuple[Deduction, ...]:
        losses = list(mark_chase(self._samples))
        if fault := self.fault_of("lead"):
            driven = self._driven
            losses = [replace(loss, points=loss.points * driven) for loss in losses]
            reason = f"The run ended {driven:.0%} of the way round"
            losses.append(Deduction("line", 100.0 * (1 - driven), reason, fault.x, fault.y))
        return tuple(sorted(losses, key=lambda loss: -loss.points))

    def _gap(self, lead: Frame, chase: Frame) -> float:
        return body_gap(lead, self._bodies[0], chase, self._bodies[1])

    def _note_contact(self) -> None:
        now = self._ticks * TICK
        if now - self._touched_at > SAME_CONTACT:
            self._contacts += 1
            slowed = self._lead_speeds[-2] < SUDDEN_SLOWING * self._lead_speeds[0]
            balked = slowed or self._lead_faults.lasted[STOPPED] > 1.0
            is_already_blamed = self._blamed == "chase" and now - self._touched_at < 2 * BLAME_TIME
            is_excused = is_already_blamed or self.fault_of("chase") is not None
            self._blamed = "lead" if balked and not is_excused else "chase"
        self._touched_at = now

    def _judge_faults(self, lead: Frame, chase: Frame, gap: float, behind: float) -> bool:
        """Whether the run ends here."""
        lead_faults, chase_faults = self._lead_faults, self._chase_faults
        off_line = lead.speed < 2 * CRAWL or lead_faults.lasted[STRAIGHTENED] > 1.0
        passing = behind < -self._bodies[1].length and self._have_separated and not off_line
        far = behind > FAR_BEHIND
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
            if self._have_separated and gap < -RAMMING_DEPTH and self._blamed == "chase":
                by_chase = "ran into the lead"
        elif self._blamed and since_contact < BLAME_TIME:
            victim, faults, reason, other = (
                (lead, lead_faults, by_lead, "lead")
                if self._blamed == "chase"
                else (chase, chase_faults, by_chase, "chase")
            )
            straight_for = faults.lasted[STRAIGHTENED]
            if reason or 0 < since_contact - straight_for < KNOCKED_STRAIGHT < straight_for:
                self._add_fault(
                    self._blamed, f"caused a contact that ended the {other}'s drift", victim
                )
                return True
        if by_lead:
            self._add_fault("lead", by_lead, lead)
        elif by_chase:
            self._add_fault("chase", by_chase, chase)
        return by_lead is not None

    def _add_fault(self, role: Role, reason: str, where: Frame) -> None:
        if not self.fault_of(role):
            self.faults += (Fault(role, reason, where.x, where.y),)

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
                lead_angle=slide_angle(lead),
                chase_angle=slide_angle(chase),
                contact=now - self._touched_at < SAMPLE_TICKS * TICK,
                chase_distance=self._chase_faults.distance - start,
                lead_offset=lead.offset,
                chase_offset=chase.offset,
            )
        )


def is_sliding(frame: Frame) -> bool:
    return abs(slide_angle(frame)) >= DRIFT_ANGLE and frame.speed > CRAWL
