"""Marks a run out of 100 as drift judges do, and says where each point was lost.

Each clipping point and outer zone is a target with a share of every category, by its weight.
Angle, style and speed are judged over the road near it.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import degrees, radians
from typing import Literal, NamedTuple

import numpy as np

from sandbox.core.frame import Frame
from sandbox.core.maths import ramp
from sandbox.race.combos import DRIFT_ANGLE, hit_wall, slide_angle
from sandbox.race.events import TargetKind, TargetScored
from sandbox.track.arrays import Floats, Vectors, as_vectors, evenly_along, vectors_of
from sandbox.track.compiled import Track
from sandbox.vehicle.setup import Body

Category = Literal["line", "angle", "style", "speed"]
WORTH: dict[Category, float] = {"line": 25.0, "angle": 25.0, "style": 40.0, "speed": 10.0}
PENALTIES = {"spun": 25.0, "hit a wall": 8.0, "left the road": 8.0}
"""Taken from style."""

# Pairs are the ends of a ramp: where it gives nothing, and where it gives all.
ANGLE = radians(5), radians(40)
WOBBLE = radians(4), radians(0.7)
"""Corrections of the drift angle, per meter."""
PACE = 0.4, 0.9
"""Speed, as a share of what the tires could carry around the center line."""

CLIP_DEPTH = 1.0
"""A bumper this close to a clipping point earns full marks for line. A zone has its own depth."""
ZONE_PLACES = 15
"""A zone's line is marked at this many places along it."""
LINE_FADE = 5.0
"""Meters farther out, at which the marks for line are gone."""
JUDGED_WITHIN = 12.0
"""Meters of road judged before and after a target."""
FAULTLESS = 0.95
"""The share of a target's marks above which the judges name no fault."""
WIDEST_TURN = 60.0
"""On a straight, speed is judged as in a corner of this radius."""


class Sample(NamedTuple):
    """The car on reaching a new stretch of road."""

    x: float
    y: float
    heading: float
    drift_angle: float
    speed: float
    distance: float
    grip: float
    """The acceleration that all four tires could give."""


@dataclass(frozen=True, slots=True)
class Deduction:
    category: Category | Literal["closeness", "transitions"]
    """The last two are for the chasing car in a battle."""
    points: float
    reason: str
    x: float
    y: float


@dataclass(frozen=True, slots=True)
class Verdict:
    deductions: tuple[Deduction, ...]
    """Largest first. With the total, they add up to 100."""

    def marks(self, category: Category) -> float:
        lost = sum(each.points for each in self.deductions if each.category == category)
        return max(0.0, WORTH[category] - lost)

    @property
    def total(self) -> float:
        return sum(self.marks(category) for category in WORTH)


class Target(NamedTuple):
    """A clipping point or an outer zone."""

    kind: TargetKind
    number: int
    label: str
    places: Vectors
    distances: Floats
    """Of the places, along the road."""
    distance: float
    """The last of those, where the car is past it."""
    depth: float
    parts: float
    """The whole run is worth this many times as much."""

    @property
    def x(self) -> float:
        return float(self.places[len(self.places) // 2].real)

    @property
    def y(self) -> float:
        return float(self.places[len(self.places) // 2].imag)


def targets_of(track: Track) -> list[Target]:
    """In driving order."""
    return sorted(_targets(track), key=lambda target: target.distance)


def _mark_run(
    track: Track, body: Body, trace: list[Sample], incidents: Sequence[Deduction]
) -> Verdict:
    samples = as_table(trace, Sample._fields)
    deductions = [
        deduction
        for target in _targets(track)
        for deduction in _deductions(track, body, target, samples)
    ]
    style_left = Verdict(tuple(deductions)).marks("style")
    for incident in incidents:
        points = min(incident.points, style_left)
        style_left -= points
        deductions.append(Deduction("style", points, incident.reason, incident.x, incident.y))
    losses = sorted((each for each in deductions if each.points > 0), key=lambda d: -d.points)
    return Verdict(tuple(losses))


def as_table(rows: Sequence[tuple[float, ...]], columns: Sequence[str]) -> np.recarray:
    return np.array(rows, [(name, float) for name in columns]).view(np.recarray)


def _targets(track: Track) -> Iterator[Target]:
    clips, zones = track.spec.clips, track.zones
    total = len(clips) + sum(zone.weight for zone in zones)

    def located(places: Vectors) -> tuple[Vectors, Floats, float]:
        distances = np.array([track.locate(place.real, place.imag)[0] for place in places])
        return places, distances, float(distances.max())

    for number, clip in enumerate(clips, 1):
        places = vectors_of([clip])
        yield Target("clip", number, f"Clip {number}", *located(places), CLIP_DEPTH, total)
    for number, zone in enumerate(zones, 1):
        places, parts = evenly_along(as_vectors(zone.line), ZONE_PLACES), total / zone.weight
        yield Target("zone", number, zone.label, *located(places), zone.depth, parts)


def _deductions(track: Track, body: Body, target: Target, samples: np.recarray) -> list[Deduction]:
    return [
        Deduction(
            category,
            WORTH[category] / target.parts * (1 - share),
            f"{target.label}: {reason}",
            target.x,
            target.y,
        )
        for category, share, reason in _mark_target(track, body, target, samples)
    ]


def _mark_target(
    track: Track, body: Body, target: Target, samples: np.recarray
) -> Iterator[tuple[Category, float, str]]:
    """The share of each category that was earned at one target, and what the judges saw."""
    away = np.abs(samples.distance[:, None] - target.distances).min(axis=1)
    near = samples[away <= JUDGED_WITHIN]
    if not len(near):
        yield from ((category, 0.0, "missed") for category in WORTH)
        return

    front = body.length / 2 + 1j * body.width / 2 * np.array([-1, 0, 1])
    bumper = front if target.kind == "clip" else -front[::2]
    bumpers = (near.x + 1j * near.y)[:, None] + np.exp(1j * near.heading)[:, None] * bumper
    gaps = np.abs(bumpers.reshape(-1, 1) - target.places).min(axis=0)
    yield (
        "line",
        mean_ramp(gaps, target.depth + LINE_FADE, target.depth),
        f"{gaps.mean():.1f} m away",
    )

    angles = np.abs(near.drift_angle)
    yield "angle", mean_ramp(angles, *ANGLE), f"averaged {degrees(angles.mean()):.0f}° of angle"

    sliding, steady = mean_ramp(angles, ANGLE[0], DRIFT_ANGLE), ramp(_wobble(near), *WOBBLE)
    fault = "corrected the angle" if steady < sliding else f"sliding {sliding:.0%} of the way"
    yield "style", sliding * (1 + steady) / 2, fault

    bend = np.interp(near.distance, track.line.distance, np.abs(track.line.curvature))
    possible = np.sqrt(near.grip.mean() / max(bend.mean(), 1 / WIDEST_TURN))
    speed = float(near.speed.mean())
    yield "speed", ramp(speed / float(possible), *PACE), f"slow, at {speed * 3.6:.0f} km/h"


def mean_ramp(values: Floats, zero_at: float, one_at: float) -> float:
    return float(np.clip((values - zero_at) / (one_at - zero_at), 0.0, 1.0).mean())


def _wobble(near: np.recarray) -> float:
    """Change of angle per meter, beyond one sweep across its range, which is a clean entry."""
    swept = np.abs(np.diff(near.drift_angle)).sum() - np.ptp(near.drift_angle)
    return float(swept / max(np.ptp(near.distance), 1.0))


SAMPLE_SPACING = 0.4
SAME_INCIDENT = 2.0
"""Seconds within which a second mishap is part of the first."""


class RunSampler:
    """Sees each stretch of road once, so going back for a missed target earns nothing.

    Shallow copies share one trace, and each knows how much of it is its own.
    """

    def __init__(self, track: Track) -> None:
        self._track = track
        self._trace: list[Sample] = []
        self._samples = 0
        self._reached = -SAMPLE_SPACING
        self._incidents: tuple[Deduction, ...] = ()
        self._last_incident = -SAME_INCIDENT

    def watch(self, frame: Frame, body: Body, spun: bool) -> None:
        if frame.distance >= self._reached + SAMPLE_SPACING:
            grip = frame.peak_force / body.mass
            motion = frame.x, frame.y, frame.heading, slide_angle(frame), frame.speed
            self._trace[self._samples :] = [Sample(*motion, frame.distance, grip)]
            self._samples += 1
            self._reached = frame.distance
        if spun:
            self._note("spun", frame)
        elif not frame.on_road or (frame.hits and hit_wall(frame, body)):
            if frame.time - self._last_incident >= SAME_INCIDENT:
                self._note("hit a wall" if frame.on_road else "left the road", frame)
            self._last_incident = frame.time

    def score(self, target: Target, body: Body) -> TargetScored:
        """Final once the car is `JUDGED_WITHIN` meters past the target."""
        trace, start = self._trace[: self._samples], target.distances.min() - JUDGED_WITHIN
        first = bisect_left(trace, start, key=lambda each: each.distance)
        lost = _deductions(self._track, body, target, as_table(trace[first:], Sample._fields))
        worth = sum(WORTH.values()) / target.parts
        points = max(worth - sum(each.points for each in lost), 0.0)
        worst = max(lost, key=lambda each: each.points).reason.removeprefix(f"{target.label}: ")
        remark = worst if points < FAULTLESS * worth else "perfect"
        kind, number, label = target[:3]
        return TargetScored(kind, number, label, points, worth, remark, target.x, target.y)

    def verdict(self, body: Body) -> Verdict:
        return _mark_run(self._track, body, self._trace[: self._samples], self._incidents)

    def _note(self, what: str, frame: Frame) -> None:
        if sum(incident.points for incident in self._incidents) < 100:
            deduction = Deduction("style", PENALTIES[what], what.capitalize(), frame.x, frame.y)
            self._incidents += (deduction,)
