"""Watches a judged run, and keeps what the marking needs."""

from sandbox.core.frame import Frame
from sandbox.rules.combos import hit_wall
from sandbox.rules.judging import PENALTIES, Deduction, Sample, Verdict, mark_run
from sandbox.track.compiled import Track
from sandbox.vehicle.setup import Body

SAMPLE_SPACING = 0.4
SAME_INCIDENT = 2.0
"""Seconds within which a second mishap is part of the first."""


class Onlooker:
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
            grip = sum(wheel.peak_force for wheel in frame.wheels) / body.mass
            motion = frame.x, frame.y, frame.heading, frame.drift_angle, frame.speed
            self._trace[self._samples :] = [Sample(*motion, frame.distance, grip)]
            self._samples += 1
            self._reached = frame.distance
        if spun:
            self._note("spun", frame)
        elif not frame.on_road or (frame.hits and hit_wall(frame, body)):
            if frame.time - self._last_incident >= SAME_INCIDENT:
                self._note("hit a wall" if frame.on_road else "left the road", frame)
            self._last_incident = frame.time

    def verdict(self, body: Body) -> Verdict:
        return mark_run(self._track, body, self._trace[: self._samples], self._incidents)

    def _note(self, what: str, frame: Frame) -> None:
        if sum(incident.points for incident in self._incidents) < 100:
            deduction = Deduction("style", PENALTIES[what], what.capitalize(), frame.x, frame.y)
            self._incidents += (deduction,)
