"""The two robots of a tandem battle: one that can be chased, and one that chases.

The chase knows nothing of the lead but the frames that it has seen. It drives in the lead's
tracks, a car's length behind. Where the lead leaves the road or spins, it keeps to its own line.
"""

from bisect import bisect
from cmath import rect
from collections.abc import Sequence
from math import copysign, cos, inf, radians, remainder, sin, sqrt, tau
from typing import NamedTuple

import numpy as np

from sandbox.core.controls import Controls
from sandbox.core.frame import Frame
from sandbox.core.maths import clamp, lerp, ramp, wrap_angle
from sandbox.drivers.robot.envelope import PerformanceEnvelope
from sandbox.drivers.robot.path import INTERVAL, Reference, Trajectory, place_of
from sandbox.drivers.robot.profiles import EXPERT, RobotProfile
from sandbox.drivers.robot.racing_line import side_room
from sandbox.drivers.robot.robot import ANGLE_PREVIEW, Robot
from sandbox.drivers.robot.route import APPROACH, SideRoads, with_road
from sandbox.drivers.robot.speed_plan import (
    drift_shares,
    drifting_speeds,
    profile_along,
    speed_limits,
)
from sandbox.track.compiled import Track
from sandbox.vehicle.setup import CarSetup

# Tuned by hand, on the bundled judged courses in every rear-drive car.
LEAD_PACE = 1.0, 0.75
CHASE_PACE = 1.12, 0.9
"""Cornering and braking, as shares of a solo run's. The difference lets the chase catch up."""
CUTTING_IN = 2.6, 1.4
"""Stricter than in a solo run, since two wheels off the road lose a battle."""
WOBBLE_TIME = 1.1
LEAD_ACCELERATION = 0.25, 0.7
"""The shares of the weaker car's that the lead uses: in a corner, and on a straight."""
LEFT_BEHIND = 6.0, 13.0
"""Meters ahead of the chase, over which a patient lead begins to wait for it."""
WAITING_PACE, WAITING_DECELERATION, WAITING_GAIN = 0.76, 2.5, 2.0
"""It then slows gently to this share of its planned speed, if it can still drift at that."""
WAITING_SPEED = 13.0
"""On a straight, it goes no faster than this."""
ADVANTAGE = 1.0, 1.03
"""Its car's pace or pull over the chase car's, from which any lead holds some of that back."""
OUTRUNNING, CLOSING, FAIR_PACE = (2.5, 4.8), 1.3, 0.82
"""Over these meters between the cars it slows to let the chase gain some m/s, but in a corner not
below this share of its planned speed."""
USUAL_SPEED, PREVIEW = 20.0, 0.5
STRAIGHT = 0.7, 0.3
"""The shares of its cornering between which a bend comes to count as a straight."""
MUST_DRIFT, LINE_BEND = 1 / 55, 0.6
"""The road's curvature from which judges want a drift, and the least of it that a line keeps."""
SPARE_LOADS = 0.1, 0.35
"""It stays just fast enough to drift for a slower car, and well above that for a slower driver."""
STRAIGHTENED, LONGEST_STRAIGHT = radians(8), 1.2
"""It stops holding back after this many seconds of a corner below this angle."""

BUMPER_GAP = 1.2
"""Meters between the cars along the road, were both pointing straight."""
SHALLOW_GAP = 0.8
"""Added behind a lead with little angle, since only sideways cars fit closely together."""
LOST_GAP = 6.0
"""Added behind a lead that is out of control."""
MOST_CAUTION, CAUTION_RATE, CAUTION_TIME = 0.8, 1.5, 6.0
"""Added after a near miss: the most meters, meters a second, and seconds in which it fades."""
GAP_GAIN = 0.9
"""Meters a second of closing speed for each meter too far behind."""
CLOSING_GRIP = 0.3
"""The closing speed is kept to what half this share of the grip can shed on the way."""
SPEED_TIME = 0.45
"""Seconds over which the chase makes good an error in its speed."""
CATCHING_UP = 0.3
"""The share of its angle that the chase gives up when it has fallen behind."""
TOO_FAST = 3.2, 2.0
"""Speed over what keeps the gap: where the drift is given up for the brakes, and not yet."""
SAME_LINE = 1.0
"""A lead this near to the chase's own line is taken to be on it. Copying less adds up errors."""
SPARE_ROOM = 1.2
"""Meters from the edge at which it stops following a lead, as it follows less than exactly."""
FADE = 8.0
"""Meters beyond the lead over which it is expected to go back to following the road."""
ACCELERATION_FILTER, BEND_FILTER, ANGLE_FILTER = 0.1, 0.3, 0.5
TRAIL_SPACING = 0.3


class TrailPoint(NamedTuple):
    """How the lead passed one place. The first three are differences from the chase's own line."""

    offset: float
    heading: float
    curvature: float
    drift_angle: float


class LeadTrail(Reference):
    """A path follower's reference: the lead's line, at the speed that keeps the gap."""

    def __init__(
        self, plan: Trajectory, room: tuple[list[float], list[float]], spacing: float
    ) -> None:
        """`spacing` is the least to keep from the middle of one car to that of the other."""
        self._plan, self._room, self._spacing = plan, room, spacing
        self._distances: list[float] = []
        self._points: list[TrailPoint] = []
        self._distance = self._bend = self._angle = self._lead_gain = self._caution = 0.0
        self.offset = self.heading = 0.0
        self.overspeed = self.excess = 0.0
        """Meters by which the chase is too far behind."""

    def update(self, frame: Frame, lead: Frame, near: int, grip: float) -> None:
        """`near` is roughly where the lead is on the line, and `grip` the chase's in m/s²."""
        plan, path = self._plan, self._plan.path
        self._distance += path.span(self._distance, plan.distance)
        distance, offset, heading = path.locate(place_of(lead), near)
        ahead = path.span(plan.distance, distance)
        course = wrap_angle(lead.heading + lead.drift_angle - heading) * ramp(lead.speed, 1, 3)
        in_control = ramp(abs(course), radians(50), radians(30))
        in_control *= ramp(abs(lead.drift_angle), radians(80), radians(60))
        self._filter(lead, plan.curvature_ahead(ahead))
        self._extend(ahead, offset, course, lead, in_control)
        point = self.point_ahead(0.0)
        self.offset, self.heading = plan.offset - point.offset, plan.heading + point.heading

        road = rect(1.0, plan.heading + wrap_angle(heading - plan.heading) / 2)
        apart = max(((place_of(lead) - place_of(frame)) / road).real, 0.8 * ahead)
        # On the outside of a drifting car, the chase's nose points at its tail.
        spacing = self._spacing + 0.8 * max((plan.offset - offset) * sin(lead.drift_angle), 0.0)
        spacing += self._caution + SHALLOW_GAP * ramp(self._angle, radians(38), radians(22))
        self.excess = apart - spacing - LOST_GAP * (1 - in_control) if ahead > 0 else inf
        too_close = ramp(self.excess, -0.9, -1.6)
        self._caution += (too_close * CAUTION_RATE - self._caution / CAUTION_TIME) * INTERVAL
        self._caution = min(self._caution, MOST_CAUTION)
        closing = min(GAP_GAIN * self.excess, sqrt(CLOSING_GRIP * grip * abs(self.excess)))
        self._speed = max(lead.speed * cos(course) + closing, 0.0)
        self.overspeed = frame.speed - self._speed
        self._gain_per_meter = self._lead_gain / max(frame.speed, 1.0)

    def point_ahead(self, meters: float) -> TrailPoint:
        distance, distances = self._distance + meters, self._distances
        index = bisect(distances, distance)
        if index == 0:
            return self._points[0]
        if index == len(distances):
            last, fading = self._points[-1], ramp(distance - distances[-1], FADE, 0.0)
            return TrailPoint(
                last.offset, last.heading * fading, last.curvature * fading, last.drift_angle
            )
        share = ramp(distance, distances[index - 1], distances[index])
        before, after = self._points[index - 1], self._points[index]
        return TrailPoint(
            lerp(before.offset, after.offset, share),
            lerp(before.heading, after.heading, share),
            lerp(before.curvature, after.curvature, share),
            lerp(before.drift_angle, after.drift_angle, share),
        )

    def curvature_ahead(self, meters: float) -> float:
        return self._plan.curvature_ahead(meters) + self.point_ahead(meters).curvature

    def speed_ahead(self, meters: float) -> float:
        following = max(self._speed + self._gain_per_meter * meters, 0.0)
        return min(following, self._plan.speed_ahead(meters))

    def _filter(self, lead: Frame, planned_bend: float) -> None:
        acceleration = complex(lead.accel_long, lead.accel_lat) * rect(1.0, -lead.drift_angle)
        bend = acceleration.imag / max(lead.speed, 5.0) ** 2 - planned_bend
        self._bend += (bend - self._bend) * INTERVAL / BEND_FILTER
        self._lead_gain += (acceleration.real - self._lead_gain) * INTERVAL / ACCELERATION_FILTER
        self._angle += (abs(lead.drift_angle) - self._angle) * INTERVAL / ANGLE_FILTER

    def _extend(
        self, ahead: float, offset: float, course: float, lead: Frame, in_control: float
    ) -> None:
        """Note where the lead is, as far as the chase can follow it there."""
        if self._distances and self._distance + ahead < self._distances[-1] + TRAIL_SPACING:
            return
        plan = self._plan
        right, left = (plan.path.interpolate(side, plan.distance + ahead) for side in self._room)
        wanted = offset - clamp(offset, -SAME_LINE, SAME_LINE)
        safe = clamp(wanted, min(SPARE_ROOM - right, 0.0), max(left - SPARE_ROOM, 0.0))
        trust = in_control * ramp(abs(wanted - safe), 0.7, 0.0)
        trust *= ramp(lead.speed, 3.0, 6.0) * ramp(abs(wanted), 0.0, 1.0)
        self._distances.append(self._distance + ahead)
        self._points.append(TrailPoint(safe, trust * course, trust * self._bend, lead.drift_angle))


class TandemRobot(Robot):
    """Less than an expert, it cannot hold its angle steady."""

    CUTTING_IN = CUTTING_IN

    def __init__(self, car: CarSetup, track: Track, profile: RobotProfile) -> None:
        self._ability = profile.ability
        super().__init__(car, track, "drift", profile)

    def _unsteadiness(self) -> float:
        return 1 + self._ability.wobble * sin(tau * self._state.frame.time / WOBBLE_TIME)


class LeadRobot(TandemRobot):
    """Drives the best line that the chase car could follow. Whatever it waits for, it drifts."""

    DRIFT_PACE = LEAD_PACE

    def __init__(
        self, car: CarSetup, track: Track, chase: CarSetup, profile: RobotProfile = EXPERT
    ) -> None:
        self._chase_envelope = PerformanceEnvelope(chase)
        self._length = (car.body.length + chase.body.length) / 2
        super().__init__(car, track, profile)

    def _take(self, roads: SideRoads) -> None:
        super()._take(roads)
        own, theirs, path = self._envelope, self._chase_envelope, self.path
        ground, line = profile_along(path, self._track, roads), self._track.line
        self._solo, best = self._plan, self._plan.limits

        road_bends = np.abs(np.interp(self._gates.distance, line.distance, line.curvature))
        judged = road_bends > MUST_DRIFT
        bends = np.maximum(np.abs(path.curvature), LINE_BEND * road_bends) * judged
        slowest, surest = (
            np.minimum(drifting_speeds(own, path, ground, bends, spare), best)
            for spare in SPARE_LOADS
        )
        self._slowest: list[float] = slowest.tolist()
        self._surest: list[float] = surest.tolist()
        self._judged: list[bool] = judged.tolist()
        self._straight_for = 0.0

        at_ease = np.maximum(self._ability.lead_pace * best, surest)
        chaseable = speed_limits(
            theirs, path, ground, drift_shares(theirs).scaled(*LEAD_PACE), best[-1]
        )
        self._plan = self._fair = self._trajectory(
            path, best[-1], np.clip(np.minimum(chaseable, at_ease), slowest, best)
        )
        pace = float((best / np.maximum(chaseable, 1.0)).mean())
        pull = own.thrust(USUAL_SPEED) / (theirs.thrust(USUAL_SPEED) + 1e-6)
        self._advantage = ramp(max(pace, pull), *ADVANTAGE)

    def _decide(self, frame: Frame, others: Sequence[Frame]) -> Controls:
        """Once holding back has cost it its drift, it drives the rest of the corner for itself."""
        in_corner = self._judged[self._gate_of(frame)]
        straight = abs(frame.drift_angle) < STRAIGHTENED or self._plan is self._solo
        self._straight_for = self._straight_for + INTERVAL if in_corner and straight else 0.0
        self._plan = self._fair if self._straight_for < LONGEST_STRAIGHT else self._solo
        return super()._decide(frame, others)

    def _reference(self, frame: Frame, others: Sequence[Frame]) -> Reference:
        plan, surface, speed = self._plan, self._state.surface, frame.speed
        own = self._envelope.acceleration(surface, 0.0, speed)
        weaker = min(own, self._chase_envelope.acceleration(surface, 0.0, speed))
        lateral = abs(plan.curvature_ahead(PREVIEW * speed)) * speed * speed
        straight = ramp(lateral / (self._envelope.cornering * surface), *STRAIGHT)
        gain = lerp(*LEAD_ACCELERATION, straight) * max(weaker, 1.0)
        gain *= self._ability.acceleration
        if plan is self._solo:
            gain = max(own, 1.0)
        elif others:
            gain = self._waiting_for(others[0], gain, straight)
        self._follower.most_acceleration = gain
        return plan

    def _drift_angle(self) -> float:
        return super()._drift_angle() * self._unsteadiness()

    def _waiting_for(self, chase: Frame, gain: float, straight: float) -> float:
        """Less acceleration than `gain`, for a chase that is in a slower car or far behind."""
        frame, plan = self._state.frame, self._plan
        gap = abs(place_of(frame) - place_of(chase)) - self._length
        ahead = PREVIEW * frame.speed
        planned = plan.speed_ahead(ahead)
        slowest = plan.path.interpolate(self._slowest, plan.distance + ahead)
        surest = plan.path.interpolate(self._surest, plan.distance + ahead)
        dawdling = min(WAITING_PACE * planned, lerp(planned, WAITING_SPEED, straight))
        patient = max(dawdling, surest)
        fair = max(chase.speed - CLOSING, lerp(FAIR_PACE * planned, dawdling, straight), slowest)
        for speed, share in (
            (fair, self._advantage * ramp(gap, *OUTRUNNING)),
            (patient, ramp(self._ability.patience * gap, *LEFT_BEHIND)),
        ):
            slowing = clamp(WAITING_GAIN * (speed - frame.speed), -WAITING_DECELERATION, gain)
            gain = lerp(gain, slowing, share)
        return gain


class ChaseRobot(TandemRobot):
    """Follows the first of the other cars that `drive` is given. `lead` gives that car's size."""

    DRIFT_PACE = CHASE_PACE

    def __init__(
        self, car: CarSetup, track: Track, lead: CarSetup, profile: RobotProfile = EXPERT
    ) -> None:
        lengths = (car.body.length + lead.body.length) / 2
        self._spacing = lengths + BUMPER_GAP + profile.ability.chase_distance
        super().__init__(car, track, profile)
        self._follower.drifting_speed_time = SPEED_TIME

    def _take(self, roads: SideRoads) -> None:
        super()._take(roads)
        room = side_room(self._track, self.path, self._body, roads)
        self._trail = LeadTrail(self._plan, room, self._spacing)

    def _roads_for(self, frame: Frame, others: Sequence[Frame]) -> SideRoads:
        """It follows the lead down a side road that counts, unless it has passed the turn."""
        track, road = self._track, others[0].road if others else 0
        if road and road not in self._roads and track.spec.side_roads[road - 1].counts_for_lap:
            turn = sorted(track.branches[road].progress)[1]
            if (
                0
                < remainder(turn - frame.distance, track.length if track.closed else inf)
                < APPROACH
            ):
                return with_road(track, self._roads, road)
        return super()._roads_for(frame, others)

    def _reference(self, frame: Frame, others: Sequence[Frame]) -> Reference:
        lead = others[0].without_impacts() if others else frame
        grip = self._envelope.cornering * self._state.surface
        self._trail.update(frame, lead, self._gate_of(lead), grip)
        return self._trail

    def _drift_angle(self) -> float:
        """The lead's at the same place, as far as the chase's own line allows."""
        own = super()._drift_angle()
        theirs = self._trail.point_ahead(ANGLE_PREVIEW * self._state.speed).drift_angle
        size = theirs * copysign(self._angle_share, own)
        size = clamp(size, 0.6 * abs(own), 1.15 * abs(own))
        size *= self._unsteadiness() * (1 - CATCHING_UP * ramp(self._trail.excess, 0.5, 3.0))
        return copysign(size * ramp(self._trail.overspeed, *TOO_FAST), own)
