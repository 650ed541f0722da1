"""The robots: each plans once for a car and a road, then drives from wherever the car is."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from math import copysign, radians
from typing import Literal

import numpy as np

from sandbox.core.controls import Controls
from sandbox.core.frame import Frame
from sandbox.core.maths import lerp, ramp
from sandbox.drivers.robot.lateral_control import (
    DECISION_TICKS,
    DRIFT_PREVIEW,
    AxleState,
    DriftAngleFilter,
    YawController,
)
from sandbox.drivers.robot.longitudinal_control import (
    DriftGearSelector,
    PedalController,
    WheelspinController,
)
from sandbox.drivers.robot.path import Path, PathFollower, Trajectory
from sandbox.drivers.robot.racing_line import drift_line, racing_line
from sandbox.drivers.robot.recovery import Recovery
from sandbox.drivers.robot.speed_plan import (
    GRIP_SHARES,
    PerformanceEnvelope,
    drift_angle,
    drift_shares,
    speed_limits,
    surfaces_along,
)
from sandbox.track.compiled import Track
from sandbox.vehicle.setup import CarSetup

Style = Literal["grip", "drift"]

ARRIVED = 1.0
"""The planned speed falls below this only where an open road ends."""
PARKED = Controls(brake=1.0, handbrake=1.0)
ANGLE_PREVIEW = 0.3
GIVING_UP = 1.2, 1.08
"""Speed over the planned speed: where a drift has been given up for the brakes, and not yet."""


class PathDriver(ABC):
    """A driver that follows a path, with the assist off. Give it every frame.

    Gripping and drifting are blended, never switched, so results vary smoothly with the setup.
    """

    def __init__(self, car: CarSetup, *, drifts: bool) -> None:
        self._envelope = envelope = PerformanceEnvelope(car)
        self._follower = PathFollower(envelope.cornering, drifts=drifts)
        self._state = AxleState(car.body)
        self._angle = DriftAngleFilter()
        self._yaw, self._pedals = YawController(car), PedalController(car)
        self._wheelspin = WheelspinController(car, self._yaw)
        self._gears = DriftGearSelector(car, envelope)
        self._ticks, self._controls = 0, Controls()

    def drive(self, frame: Frame, others: Sequence[Frame] = ()) -> Controls:
        if self._ticks % DECISION_TICKS == 0:
            self._state.update(frame)
            self._controls = self._decide(frame, others)
        self._ticks += 1
        return self._controls

    @abstractmethod
    def _decide(self, frame: Frame, others: Sequence[Frame]) -> Controls: ...

    def _follow(self, angle: float = 0.0, gear: int | None = None) -> Controls:
        """`angle` is the drift angle to go to, positive in a left-hand drift; zero is gripping."""
        state, follower, yaw, pedals = self._state, self._follower, self._yaw, self._pedals
        drifting = 0.0
        yaw_rate = yaw.gripping_yaw_rate(state, follower.curvature)
        if angle or self._angle.target:
            sliding = self._angle.update(angle, state, follower)
            drifting = ramp(max(abs(self._angle.target), abs(angle)), radians(2), radians(12))
            yaw_rate = lerp(yaw_rate, yaw.sliding_yaw_rate(state, self._angle, follower), sliding)
        moment = yaw.moment_for(state, yaw_rate)

        acceleration = follower.acceleration(drifting)
        force = pedals.force_for(state, acceleration)
        drive, braking = pedals.gripping(state, force, follower.lateral)
        if drifting:
            self._wheelspin.choose_power(state, follower, acceleration)
            push, wheelspin = self._wheelspin.aim(state, follower.lateral, moment, angle)
            drift_drive, drift_braking = pedals.drifting(state, force, push, wheelspin)
            drive = lerp(drive, drift_drive, drifting)
            braking = lerp(braking, drift_braking, drifting)
        steer = yaw.steer(state, moment, follower.curvature)
        return Controls(steer, *pedals.pedals(state, drive, braking), gear=gear)


class Robot(PathDriver):
    """Laps a track in a style. `path` is the line that it has planned."""

    def __init__(self, car: CarSetup, track: Track, style: Style) -> None:
        self._drifts = style == "drift"
        super().__init__(car, drifts=self._drifts)
        body, envelope = car.body, self._envelope
        if self._drifts:
            path, shares = drift_line(track, body.width, body.length), drift_shares(envelope)
        else:
            path, shares = racing_line(track, body.width), GRIP_SHARES
        self.path = path
        self._plan = Trajectory(
            path, speed_limits(envelope, path, surfaces_along(path, track), shares)
        )
        self._recovery = Recovery(car, track, path)
        self._gates_per_meter = (len(path.places) - 1) / track.length

    def _decide(self, frame: Frame, others: Sequence[Frame]) -> Controls:
        follower, recovery = self._follower, self._recovery
        self._plan.locate(
            frame, self.path.distance.item(int(frame.distance * self._gates_per_meter))
        )
        follower.update(frame, self._plan, self._state.surface)
        if follower.planned_speed < ARRIVED:
            return PARKED
        recovery.watch(frame, follower)
        if recovery.active:
            self._angle.target = 0.0
            return recovery.drive(frame, follower)
        if not self._drifts:
            return self._follow()
        gear = self._gears.choose(self._state, self._envelope.deepest_drift)
        return self._follow(self._drift_angle(), gear)

    def _drift_angle(self) -> float:
        state, follower = self._state, self._follower
        load = follower.load(ANGLE_PREVIEW, correcting=0.5)
        angle = drift_angle(
            self._envelope, state.surface, state.speed, abs(load), self._wheelspin.power
        )
        in_hand = ramp(state.speed / follower.planned_speed, *GIVING_UP) * ramp(abs(load), 2.0, 1.4)
        return copysign(angle * in_hand, load)


class PathDrifter(PathDriver):
    """Holds a chosen drift angle along a path, from its first place. The drift settles the speed.

    `angle` may be changed at any time. It is a size: the path's bend decides the side.
    `surface` is the ground's grip, as a share of asphalt's.
    """

    def __init__(self, car: CarSetup, path: Path, angle: float, surface: float = 1.0) -> None:
        super().__init__(car, drifts=True)
        limits = speed_limits(self._envelope, path, np.full(len(path.places), surface), GRIP_SHARES)
        self._plan = Trajectory(path, limits)
        self.angle = angle
        self.entry_speed = 0.9 * float(limits[0])
        """A good speed to start at."""

    @property
    def offset(self) -> float:
        """How far the car was to the left of the path, at the last decision."""
        return self._plan.offset

    def _decide(self, frame: Frame, others: Sequence[Frame]) -> Controls:
        follower = self._follower
        self._plan.locate(frame, self._plan.distance)
        follower.update(frame, self._plan, self._state.surface)
        up_to_speed = ramp(frame.speed / (follower.planned_speed + 1e-6), 0.4, 0.6)
        angle = copysign(self.angle * up_to_speed, follower.load(DRIFT_PREVIEW, correcting=0.0))
        return self._follow(angle, self._gears.choose(self._state, self.angle))
