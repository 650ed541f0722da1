"""Steering by forces: from a wanted yaw rate to the front tires' force, and on to their angle."""

from math import atan, atan2, copysign, cos, hypot, radians, sin, sqrt

from sandbox.core.maths import clamp, lerp, ramp
from sandbox.drivers.robot.guide import Guide
from sandbox.drivers.robot.motion import Motion
from sandbox.drivers.robot.swing import Swing
from sandbox.vehicle.setup import CarSetup
from sandbox.vehicle.tires import tire_curve

YAW_GAIN = 10.0
"""How quickly, per second, the yaw rate is brought to what is wanted."""
ANGLE_GAIN = 3.5
"""The swing asked for, in rad/s, for each radian between the rear's slip angle and its target."""
LEAD = 0.6
"""The path lags the nose while the rear tires build up slip, so the nose is turned further."""
USEFUL_GRIP = 0.99
"""The last of a tire's grip takes a lot of slip and gives little."""


class Steering:
    def __init__(self, car: CarSetup) -> None:
        body = car.body
        self.lock = radians(car.steering.lock_deg)
        self._front, rear = tire_curve(car.tires.front), tire_curve(car.tires.rear)
        self._useful_rear = rear.slip_for(USEFUL_GRIP) / rear.peak_slip_angle
        self._inertia, self._wheelbase = body.inertia, body.wheelbase
        self._to_front, self._to_rear = body.to_front_axle, body.to_rear_axle
        self._half_track = body.track_width / 2

    def gripping_yaw_rate(self, motion: Motion, curvature: float) -> float:
        """Turn as the path does, but never swing the rear tires past their grip."""
        most = self._useful_rear * motion.frame.wheels[2].peak_slip_angle
        wanted, path_rate = motion.speed * curvature, motion.path_rate
        return clamp(
            wanted + LEAD * (wanted - path_rate),
            path_rate - ANGLE_GAIN * (most + motion.rear_angle),
            path_rate + ANGLE_GAIN * (most - motion.rear_angle),
        )

    def sliding_yaw_rate(self, motion: Motion, swing: Swing, guide: Guide) -> float:
        """Turn as the car's path does, and swing toward the target angle on top of that."""
        path_rate = motion.steady_path_rate
        # The rear axle swings wider than the center of mass, where drift angles are measured.
        wider = self._to_rear * path_rate / motion.speed
        rear_target = atan2(sin(swing.target) + wider, cos(swing.target))
        return path_rate + swing.rate + ANGLE_GAIN * guide.tempo * (rear_target - motion.rear_angle)

    def moment_for(self, motion: Motion, yaw_rate: float) -> float:
        """The yaw moment that the tires' side forces must make, beside that of their drive."""
        wanted = self._inertia * YAW_GAIN * (yaw_rate - motion.frame.yaw_rate)
        return wanted - self._half_track * motion.uneven

    def front_reach(self, motion: Motion, side: float) -> tuple[float, float]:
        """The least and the most force, toward a side of the car, that steering can make."""
        frame, grip = motion.frame, motion.front_grip
        along, pull = cos(frame.steer_angle), side * motion.front_pull * sin(frame.steer_angle)
        most = sqrt(max((USEFUL_GRIP * grip) ** 2 - motion.front_pull**2, 0.1 * grip * grip))
        at_lock = (-self.lock - side * motion.front_travel) / self._stretch(motion)
        least = copysign(self._front.grip(abs(at_lock)), at_lock) / self._front.max_grip
        return pull + along * most * least, pull + along * most

    def steer(self, motion: Motion, moment: float, curvature: float) -> float:
        """The share of the lock that makes a moment. At a crawl, geometry alone decides."""
        frame = motion.frame
        force = (moment + self._to_rear * motion.rear_lat) / self._to_front
        force = (force - motion.front_pull * sin(frame.steer_angle)) / cos(frame.steer_angle)
        share = min(abs(force) / motion.front_grip, USEFUL_GRIP)
        # A tire that also spins needs more slip angle for the same side force.
        slip = hypot(
            self._front.slip_for(share) * self._stretch(motion),
            atan(motion.front_rub * share / sqrt(1.2 - share * share)),
        )
        rolling = atan(self._wheelbase * curvature)
        angle = lerp(rolling, motion.front_travel + copysign(slip, force), ramp(frame.speed, 2, 5))
        return clamp(angle / self.lock, -1.0, 1.0)

    def _stretch(self, motion: Motion) -> float:
        return motion.frame.wheels[0].peak_slip_angle / self._front.peak_slip_angle
