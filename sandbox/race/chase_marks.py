"""Marks the chasing car of a battle out of 100, through each of the lead's drifts."""

from collections.abc import Iterator
from math import degrees, radians
from typing import Literal, NamedTuple

import numpy as np

from sandbox.core.clock import TICK, TICK_RATE
from sandbox.core.maths import ramp
from sandbox.race.combos import DRIFT_ANGLE
from sandbox.race.judging import Deduction, as_table, mean_ramp
from sandbox.track.arrays import Floats, runs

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
IN_TANDEM = 25.0, 12.0
"""The same, for the most that any other category gives: far behind, nobody is chasing."""
SLIDING_TOO = radians(2), radians(7)
"""The chase's own angle, which limits every category too: following on grip is no chase."""
ANGLE_MATCH = radians(25), radians(3)
LINE_MATCH = 4.0, 1.0
LATENESS = 1.6, 0.4
"""Seconds after the lead at which the chase starts its slide. It gets there 0.4 s later."""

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


def mark_chase(samples: list[TandemSample]) -> Iterator[Deduction]:
    """Each of the lead's drifts is worth its share of the time that the lead slid."""
    if not samples:
        return
    table = as_table(samples, TandemSample._fields)
    slides = [runs(side * table.lead_angle >= DRIFT_ANGLE) for side in (1, -1)]
    drifts = sorted(span for side in slides for span in side if span[1] - span[0] >= 5)
    drifts = drifts or [(0, len(table))]
    total = sum(stop - start for start, stop in drifts)
    for number, (start, stop) in enumerate(drifts, 1):
        middle = samples[(start + stop) // 2]
        gaps = table.gap[start:stop]
        in_tandem = mean_ramp(gaps, *IN_TANDEM)
        sliding = mean_ramp(np.abs(table.chase_angle[start:stop]), *SLIDING_TOO)
        for category, share, reason in _mark_drift(table, start, stop):
            if sliding < share:
                share, reason = sliding, f"slid for only {sliding:.0%} of it"
            if in_tandem < share:
                share, reason = in_tandem, f"{gaps.mean():.1f} m from the lead"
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

    yield "closeness", mean_ramp(drift.gap, *CLOSENESS), f"{drift.gap.mean():.1f} m from the lead"

    angles = drift.chase_angle, at_same_place(table.chase_angle)
    errors = np.abs(np.array(angles) - drift.lead_angle).min(axis=0)
    reason = f"{degrees(errors.mean()):.0f}° from the lead's angle"
    yield "angle", mean_ramp(errors, *ANGLE_MATCH), reason

    aside = np.abs(at_same_place(table.chase_offset) - drift.lead_offset)
    yield "line", mean_ramp(aside, *LINE_MATCH), f"{aside.mean():.1f} m off the lead's line"

    side = np.sign(drift.lead_angle[0])
    joined = np.flatnonzero(side * table.chase_angle[start : stop + 10] >= DRIFT_ANGLE)
    if len(joined):
        late = float(joined[0]) * SAMPLE_TICKS * TICK
        yield "transitions", ramp(late, *LATENESS), f"slid {late:.1f} s after the lead"
    else:
        yield "transitions", 0.0, "did not slide with the lead"
