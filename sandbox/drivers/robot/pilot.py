"""Drives along a path within its speed limits, gripping or at a drift angle."""

from math import atan, atan2, copysign, cos, radians, sin, sqrt

from sandbox.core.clock import TICK
from sandbox.core.controls import Controls
from sandbox.core.frame import Frame
from sandbox.core.maths import GRAVITY, clamp, lerp, ramp, wrap_angle
from sandbox.drivers.robot.envelope import Envelope
from sandbox.drivers.robot.footwork import Footwork
from sandbox.drivers.robot.motion import Motion
from sandbox.drivers.robot.path import Tracker
from sandbox.drivers.robot.sliding import RearSlide
from sandbox.drivers.robot.steering import ANGLE_GAIN, Steering
from sandbox.vehicle.setup import CarSetup

RETURN_RATE = 1.5
"""How quickly, per second at 1 g of grip, the car comes back to its line."""
SHORTEST_RETURN = 4.0
STEERING_PREVIEW, SPEED_PREVIEW = 0.2, 0.3
"""Seconds of looking ahead, which make up for the time that the car takes to respond."""
SWING_RATE = radians(85)
"""How fast the target angle moves, per second at 1 g of grip."""
SWING_TIME = 0.15


class Pilot:
    """Call `look` and then `drive`, with `interval` seconds between one decision and the next."""

    def __init__(self, car: CarSetup, envelope: Envelope, tracker: Tracker, ticks: int) -> None:
        self.motion = Motion(car.body)
        self._envelope, self._tracker, self._interval = envelope, tracker, ticks * TICK
        self._steering, self._footwork = Steering(car), Footwork(car)
        self._slide = RearSlide(car.body, self._steering)
        self._to_rear = car.body.to_rear_axle
        self._target = 0.0

    def look(self, frame: Frame) -> None:
        """Find how the car must turn, and how fast it may go, to follow the path."""
        motion, tracker = self.motion, self._tracker
        motion.feel(frame)
        speed = motion.speed
        self.cornering = self._envelope.cornering * motion.surface
        self.offset, heading = tracker.locate(frame.x, frame.y)
        quickness = RETURN_RATE * sqrt(self.cornering / GRAVITY)
        reach = max(SHORTEST_RETURN, speed / quickness)
        self.aim = heading - atan(self.offset / (2 * reach))
        """The direction that leads back to the line."""
        astray = wrap_angle(self.aim - frame.heading - frame.drift_angle * ramp(speed, 1.0, 3.0))
        self.correction = 2 * astray / reach
        self.curvature = tracker.ahead(speed * STEERING_PREVIEW)[0] + self.correction
        # A car that cannot make the turn it needs must slow down, whatever the plan says.
        turning_limit = sqrt(1.1 * self.cornering / (abs(self.curvature) + 1e-6))
        self.limit = min(tracker.ahead(speed * SPEED_PREVIEW)[1], turning_limit)

    def drive(self, angle: float = 0.0, gear: int | None = None) -> Controls:
        """`angle` is the drift angle to go to, positive in a left-hand drift; zero is gripping."""
        motion, steering, footwork = self.motion, self._steering, self._footwork
        swing = self._move_target(angle)
        commitment = ramp(max(abs(self._target), abs(angle)), radians(2), radians(12))
        path_rate = steering.path_rate(motion)
        yaw_rate = steering.gripping_yaw_rate(motion, self.curvature, path_rate)
        if commitment:
            swing += ANGLE_GAIN * (self._rear_target(path_rate) - motion.rear_angle)
            yaw_rate = lerp(yaw_rate, path_rate + swing, commitment)
        moment = steering.moment_for(motion, yaw_rate)

        lateral = motion.speed**2 * self.curvature
        force = footwork.force_for(motion, (self.limit - motion.frame.speed) / SPEED_PREVIEW)
        drive, braking = footwork.gripping(motion, force, lateral)
        if commitment:
            sliding = footwork.drifting(motion, force, *self._slide.aim(motion, lateral, moment))
            drive, braking = (
                lerp(drive, sliding[0], commitment),
                lerp(braking, sliding[1], commitment),
            )
        throttle, brake = footwork.pedals(motion, drive, braking)
        return Controls(steering.steer(motion, moment, self.curvature), throttle, brake, gear=gear)

    def _move_target(self, angle: float) -> float:
        """Ease the target toward an angle, no faster than the car can swing. Returns its rate."""
        fastest = SWING_RATE * sqrt(self.cornering / GRAVITY)
        gap = angle - self._target
        swing = copysign(min(abs(gap) / SWING_TIME, fastest), gap)
        self._target += swing * self._interval
        return swing

    def _rear_target(self, path_rate: float) -> float:
        """The rear axle swings wider than the center of mass, where drift angles are measured."""
        wider = self._to_rear * path_rate / self.motion.speed
        return atan2(sin(self._target) + wider, cos(self._target))
