"""Gets a lost car back on its line: out of a spin, away from a wall, out of a forest."""

from cmath import rect
from math import atan, cos, radians
from typing import Final

from sandbox.core.controls import REVERSE, Controls
from sandbox.core.frame import Frame
from sandbox.core.maths import GRAVITY, clamp, lerp, ramp, wrap_angle
from sandbox.core.stateful import Copyable
from sandbox.core.surfaces import SURFACES
from sandbox.drivers.drift_control import PARKING_LOCK
from sandbox.drivers.robot.envelope import PerformanceEnvelope
from sandbox.drivers.robot.path import INTERVAL, Path, PathFollower, place_of
from sandbox.drivers.robot.way_back import RADIUS, STEP, Step, WayBack
from sandbox.drivers.speed_control import SpeedController
from sandbox.track.compiled import Track
from sandbox.vehicle.setup import CarSetup

LOST_ANGLE, FOUND_ANGLE = radians(80), radians(25)
"""From the way back to the line: where recovery takes the car, and where it gives it back."""
LOST_OFFSET, FOUND_OFFSET = 5.0, 2.5
STALLED_SPEED, STALLED_TIME = 0.25, 1.5
TURNING_SPEED, CRUISING_SPEED, SHUNTING_SPEED = 2.5, 7.0, 1.2
CLEAR_STEPS = 3, 10
"""With so many nearly straight steps ahead, it speeds up from turning to cruising."""
NEARLY_STRAIGHT: Final = 0.12
ASTRAY, ASTRAY_ANGLE = 0.7, radians(20)
"""This far from the planned way, it plans again."""
OFFSET_GAIN, HEADING_GAIN = 0.25, 0.9
"""Curvature for each meter, and each radian, that the car is off its way."""
PUSH, LAUNCH_THROTTLE = 0.7, 0.4
LEAST_CLIMB, TOO_STEEP, MISJUDGED = 0.05, 0.5, 0.75
"""After a stall on this share of the grade that it reckons to climb, it reckons on that of it."""


class Recovery(Copyable):
    def __init__(self, car: CarSetup, envelope: PerformanceEnvelope, track: Track) -> None:
        self._car, self._track = car, track
        self._speed_control = SpeedController(car)
        self._lock = radians(car.steering.lock_deg)
        runoff = SURFACES[track.spec.runoff]
        pull = envelope.acceleration(runoff.grip, 0.0, TURNING_SPEED) / GRAVITY
        self._steepest = max(pull - runoff.rolling_resistance, LEAST_CLIMB)
        self.active = False
        self._way_back: WayBack | None = None
        self._steps: list[Step] = []
        self._direction, self._stalled_for = 1, 0.0

    def watch(self, frame: Frame, follower: PathFollower) -> None:
        """Take the car when it is lost, and give it back once it points along the line."""
        stalled = frame.speed < STALLED_SPEED and follower.planned_speed > TURNING_SPEED
        offset = abs(follower.offset)
        scraping = bool(frame.hits) and frame.hits[0].is_wall and offset > FOUND_OFFSET
        self._stalled_for = self._stalled_for + INTERVAL if stalled or scraping else 0.0
        facing = abs(wrap_angle(follower.target_course - frame.heading))
        if self.active:
            rolling = self._direction > 0 and _forward_speed(frame) > 1.0
            self.active = not (rolling and facing < FOUND_ANGLE and offset < FOUND_OFFSET)
        elif (
            facing > LOST_ANGLE
            or _forward_speed(frame) < -1.0
            or self._stalled_for > STALLED_TIME
            or (offset > LOST_OFFSET and not frame.on_road and frame.speed < CRUISING_SPEED)
        ):
            self.active, self._direction = True, 1
            self.forget_way()

    def forget_way(self) -> None:
        self._way_back, self._steps = None, []

    def drive(self, frame: Frame, follower: PathFollower, path: Path) -> Controls:
        rear_axle = place_of(frame) - rect(self._car.body.to_rear_axle, frame.heading)
        here = Step(rear_axle, frame.heading, self._direction)
        while len(self._steps) > 1 and _has_passed(here, self._steps[1]):
            del self._steps[0]
        if self._needs_a_plan(here):
            if frame.speed > TURNING_SPEED + 1:
                return self.stopping(frame)
            self._plan(here, path, frame)
        step = self._steps[1]
        self._direction = direction = step.direction
        offset, turned = _error(here, self._steps[0], step)
        curvature = step.curvature - OFFSET_GAIN * offset - HEADING_GAIN * direction * turned
        angle = clamp(atan(self._car.body.wheelbase * curvature), -PARKING_LOCK, PARKING_LOCK)
        steer = clamp(angle / self._lock, -1.0, 1.0)

        wanted = self._wanted_speed() * min(follower.rate_scale + 0.2, 1.0)
        speed = direction * _forward_speed(frame)
        if speed < -STALLED_SPEED or speed > wanted + 0.5:
            return self.stopping(frame, steer)
        uphill = -direction * frame.accel_from_slope[0] / (self._steepest * GRAVITY)
        push = clamp((PUSH + uphill) * ramp(speed, wanted + 0.3, wanted - 0.7), 0.0, 1.0)
        throttle = self._speed_control.traction_control(frame, push)
        # The clutch bites only as the revs rise, which a light foot would wait too long for.
        gripping = ramp(max(wheel.saturation for wheel in frame.wheels), 1.0, 0.5)
        throttle += LAUNCH_THROTTLE * gripping * ramp(speed, 1.0, 0.0)
        return Controls(steer, clamp(throttle, 0.0, 1.0), gear=1 if direction > 0 else REVERSE)

    def _needs_a_plan(self, here: Step) -> bool:
        if len(self._steps) < 2 or self._stalled_for > STALLED_TIME:
            return True
        offset, turned = _error(here, *self._steps[:2])
        rolled_away = abs(here.place - self._steps[1].place) > 3 * STEP
        return abs(offset) > ASTRAY or abs(turned) > ASTRAY_ANGLE or rolled_away

    def _plan(self, here: Step, path: Path, frame: Frame) -> None:
        climbing = (
            self._direction * frame.accel_from_slope[0] < -TOO_STEEP * self._steepest * GRAVITY
        )
        if self._stalled_for > STALLED_TIME and climbing and not frame.hits:
            self._steepest, self._way_back = max(MISJUDGED * self._steepest, LEAST_CLIMB), None
        if self._way_back is None or abs(self._way_back.around - here.place) > RADIUS / 2:
            self._way_back = WayBack(
                self._car, self._track, path, here.place, frame.level, self._steepest
            )
        blocked = self._direction if self._stalled_for > STALLED_TIME else 0
        self._steps, self._stalled_for = self._way_back.plan(here, blocked), 0.0

    def _wanted_speed(self) -> float:
        if any(step.direction != self._direction for step in self._steps[1:3]):
            return SHUNTING_SPEED
        clear = [
            step.direction > 0 and abs(step.curvature) < NEARLY_STRAIGHT for step in self._steps[1:]
        ]
        return lerp(TURNING_SPEED, CRUISING_SPEED, ramp([*clear, False].index(False), *CLEAR_STEPS))

    def stopping(self, frame: Frame, steer: float = 0.0) -> Controls:
        """A car without brakes to speak of still has its handbrake."""
        brake = self._speed_control.brake_short_of_locking(frame)
        return Controls(steer, 0.0, min(brake, 1.0), ramp(brake, 2.0, 6.0), clutch=1.0)


def _forward_speed(frame: Frame) -> float:
    return frame.speed * cos(frame.drift_angle)


def _has_passed(here: Step, step: Step) -> bool:
    return ((here.place - step.place) * rect(step.direction, -step.heading)).real > 0


def _error(here: Step, start: Step, end: Step) -> tuple[float, float]:
    """How far the car is to the left of the arc between two steps, and turned to its left."""
    seen = (here.place - start.place) * rect(1.0, -start.heading)
    heading = start.heading + end.curvature * seen.real
    return seen.imag - end.curvature * seen.real**2 / 2, wrap_angle(here.heading - heading)
