"""The robot's steering: from a wanted curvature or drift angle to a steering angle.

It finds the yaw rate that is needed, then the front tires' force, and by their curve the angle.
Angles are positive in a left-hand drift, which is the opposite of a frame's `drift_angle`.
"""

from math import acos, atan, atan2, copysign, cos, pi, radians, sin, sqrt

from sandbox.core.clock import TICK
from sandbox.core.frame import Frame, WheelFrame
from sandbox.core.maths import GRAVITY, clamp, lerp, ramp
from sandbox.core.surfaces import SURFACES
from sandbox.drivers.controllers import slip_while_spinning
from sandbox.drivers.robot.path import PathFollower
from sandbox.vehicle.setup import Body, CarSetup, Tire
from sandbox.vehicle.tires import tire_curve

DECISION_TICKS = 2
"""The robot decides at half the rate of the physics, which halves its cost and changes little."""
INTERVAL = DECISION_TICKS * TICK

# The gains and times below were tuned by hand, on every bundled car and track.
FILTER_TIME = 0.08
CONDITION_TICKS, CONDITION_TIME = 10, 0.7
"""The tires change slowly, so they are looked at seldom, and averaged over this many seconds."""
YAW_GAIN = 10.0
"""How quickly, per second, the yaw rate is brought to what is wanted."""
ANGLE_GAIN = 3.5
"""The yaw rate, in rad/s, for each radian between the rear's slip angle and its target."""
NOSE_LEAD = 0.6
"""The path lags the nose while the rear tires build up slip, so the nose is turned further."""
USEFUL_GRIP = 0.99
"""The last of a tire's grip takes a lot of slip and gives little."""
FASTEST_CHANGE = radians(85)
SETTLING_TIME = 0.28
"""The goal answers to the steering that it decides, so a much shorter time makes it chatter."""
DRIFT_PREVIEW = 0.25
SPIN_MEMORY = 0.5
"""Seconds. The wheels pass through plain rolling between the handbrake and the throttle."""
SPARE_LOAD, SPARE_ANGLE = 0.2, 1.3
"""A drift may corner a little harder than the line does, and be corrected afterward."""
GRIPPING_ANGLE = radians(6)

_GRIP = {name: surface.grip for name, surface in SURFACES.items()}


class AxleState:
    """A frame, summed up by axle."""

    def __init__(self, body: Body) -> None:
        self._to_front, self._to_rear = body.to_front_axle, body.to_rear_axle
        self._mass = body.mass
        self._rear_mass = body.mass * (1 - body.front_weight)
        self.mean_path_rate = self.mean_accel = self.mean_front_long = 0.0
        self.slope_lat, self.load_factor = 0.0, 1.0
        """Gravity's pull to the left in m/s², and the tires' load over the car's weight."""
        self.front_spin = self.drive_imbalance = 0.0

    def update(self, frame: Frame) -> None:
        fl, fr, rl, rr = frame.wheels
        self.frame = frame
        self.speed = speed = max(frame.speed, 1.0)
        self.cos_angle, self.sin_angle = cos(frame.drift_angle), -sin(frame.drift_angle)
        self.forward = forward = abs(speed * self.cos_angle)
        rightward = speed * self.sin_angle
        self.front_travel = atan2(self._to_front * frame.yaw_rate - rightward, forward)
        """Where the front axle is going: steered this way, its tires would push nowhere."""
        self.rear_slide = rightward + self._to_rear * frame.yaw_rate
        """How fast the rear axle moves to its right."""
        self.rear_angle = atan2(self.rear_slide, forward)
        self.front_grip = fl.peak_force + fr.peak_force + 1.0
        self.rear_grip = rl.peak_force + rr.peak_force + 1.0
        self.front_long = fl.force_long + fr.force_long
        self.rear_long = rl.force_long + rr.force_long
        self.front_lat = fl.force_lat + fr.force_lat
        self.rear_lat = rl.force_lat + rr.force_lat
        self.wheelspin = (rl.slip_ratio + rr.slip_ratio) / 2 * forward
        """How much faster the rear treads move than the ground."""
        self.surface = (
            _GRIP[fl.surface] + _GRIP[fr.surface] + _GRIP[rl.surface] + _GRIP[rr.surface]
        ) / 4

        # Judged by the rear tires alone, so that the steering does not feed back on itself.
        lateral = self.rear_lat / self._rear_mass + self.slope_lat
        self.path_rate = (lateral * self.cos_angle + frame.accel_long * self.sin_angle) / speed
        """How fast the direction of travel turns."""
        # These answer at once to the steering that they decide, and would chatter if not filtered.
        share = INTERVAL / FILTER_TIME
        drive_imbalance = rr.force_long - rl.force_long + fr.force_long - fl.force_long
        tires = self.rear_lat + (_leftward_force(fl) + _leftward_force(fr))
        self.slope_lat += (frame.accel_lat - tires / self._mass - self.slope_lat) * share
        load = (fl.load + fr.load + rl.load + rr.load) / (self._mass * GRAVITY)
        self.load_factor += (max(load, 0.3) - self.load_factor) * share
        self.mean_accel += (frame.accel_long - self.mean_accel) * share
        self.drive_imbalance += (drive_imbalance - self.drive_imbalance) * share
        self.mean_front_long += (self.front_long - self.mean_front_long) * share
        self.front_spin += (max(min(fl.slip_ratio, fr.slip_ratio), 0.0) - self.front_spin) * share
        self.mean_path_rate += (self.path_rate - self.mean_path_rate) * share


def _leftward_force(wheel: WheelFrame) -> float:
    """In the car's axes."""
    return wheel.force_lat * cos(wheel.steer_angle) + wheel.force_long * sin(wheel.steer_angle)


class GripEstimator:
    """The share of its best grip that an axle has, after heat, wear and camber."""

    def __init__(self, car: CarSetup, tire: Tire) -> None:
        self._curve, self._nominal_load = tire_curve(tire), car.nominal_load(tire)
        self.share = 1.0

    def update(self, left: WheelFrame, right: WheelFrame) -> None:
        best = self._best_force(left) + self._best_force(right)
        measured = clamp((left.peak_force + right.peak_force + 1.0) / (best + 1.0), 0.4, 1.05)
        self.share += (measured - self.share) * (CONDITION_TICKS * TICK / CONDITION_TIME)

    def _best_force(self, wheel: WheelFrame) -> float:
        return self._curve.peak_force(wheel.load, self._nominal_load) * _GRIP[wheel.surface]


class DriftAngleFilter:
    """The drift angle to steer for: the one that is wanted, as soon as the path allows it."""

    def __init__(self) -> None:
        self._wheelspin = 0.0
        self.target = self.rate = 0.0

    def update(self, wanted: float, state: AxleState, follower: PathFollower) -> float:
        """Ease the target on. Returns how far, from 0 to 1, the steering is to serve it."""
        side = copysign(1.0, wanted)
        goal = side * min(abs(wanted), self._deepest(side, state, follower)) if wanted else 0.0
        self.rate = follower.rate_scale * clamp(
            (goal - self.target) / SETTLING_TIME, -FASTEST_CHANGE, FASTEST_CHANGE
        )
        self.target += self.rate * INTERVAL
        return ramp(max(abs(self.target), abs(goal)), radians(3), radians(10))

    def _deepest(self, side: float, state: AxleState, follower: PathFollower) -> float:
        """Rolling tires at an angle would corner at full force, and cut inside a gentler line.

        The path needs their force tilted, so the angle can grow only as the wheelspin does.
        """
        fading = self._wheelspin * (1 - INTERVAL / SPIN_MEMORY)
        self._wheelspin = max(abs(state.wheelspin), fading)
        load = clamp(side * follower.load(DRIFT_PREVIEW), 0.0, 1.0)
        hardest = max(side * state.rear_angle, 0.0) / 2 * clamp(state.wheelspin / 3, -1.0, 1.0)
        tilt = clamp(hardest + acos(min(load + SPARE_LOAD, 1.0)), 0.0, pi / 2)
        sliding = atan2(self._wheelspin * cos(tilt) + 1e-9, state.speed * sin(tilt))
        return SPARE_ANGLE * sliding + GRIPPING_ANGLE * load


class YawController:
    """Steers for a yaw rate, by inverting the front tires' curve."""

    def __init__(self, car: CarSetup) -> None:
        body = car.body
        self.lock = radians(car.steering.lock_deg)
        self._front, rear = tire_curve(car.tires.front), tire_curve(car.tires.rear)
        self._useful_rear = rear.slip_for(USEFUL_GRIP) / rear.peak_slip_angle
        self._mass, self._inertia, self._wheelbase = body.mass, body.inertia, body.wheelbase
        self._to_front, self._to_rear = body.to_front_axle, body.to_rear_axle
        self._half_track = body.track_width / 2

    def gripping_yaw_rate(self, state: AxleState, curvature: float) -> float:
        """Turn as the path does, but never swing the rear tires past their grip."""
        most = self._useful_rear * state.frame.wheels[2].peak_slip_angle
        # A locked differential resists the turn, so the front tires carry more than their share.
        resisting = self._half_track * state.drive_imbalance / (self._to_front * self._mass)
        wanted, path_rate = state.speed * curvature, state.path_rate - resisting / state.speed
        return clamp(
            wanted + NOSE_LEAD * (wanted - path_rate),
            path_rate - ANGLE_GAIN * (most + state.rear_angle),
            path_rate + ANGLE_GAIN * (most - state.rear_angle),
        )

    def sliding_yaw_rate(
        self, state: AxleState, angle: DriftAngleFilter, follower: PathFollower
    ) -> float:
        """Turn as the car's path does, and swing toward the target angle on top of that."""
        path_rate = state.mean_path_rate
        # The rear axle swings wider than the center of mass, where drift angles are measured.
        wider = self._to_rear * path_rate / state.speed
        rear_target = atan2(sin(angle.target) + wider, cos(angle.target))
        return (
            path_rate
            + angle.rate
            + ANGLE_GAIN * follower.rate_scale * (rear_target - state.rear_angle)
        )

    def moment_for(self, state: AxleState, yaw_rate: float) -> float:
        """The yaw moment that the tires' side forces must make, beside that of their drive."""
        wanted = self._inertia * YAW_GAIN * (yaw_rate - state.frame.yaw_rate)
        return wanted - self._half_track * state.drive_imbalance

    def front_reach(self, state: AxleState, side: float) -> tuple[float, float]:
        """The least and the most force, toward a side of the car, that steering can make."""
        frame, grip = state.frame, state.front_grip
        along, pull = cos(frame.steer_angle), side * state.mean_front_long * sin(frame.steer_angle)
        most = sqrt(max((USEFUL_GRIP * grip) ** 2 - state.mean_front_long**2, 0.1 * grip * grip))
        at_lock = (-self.lock - side * state.front_travel) / self._stretch(state)
        least = copysign(self._front.grip(abs(at_lock)), at_lock) / self._front.max_grip
        return pull + along * most * least, pull + along * most

    def steer(self, state: AxleState, moment: float, curvature: float) -> float:
        """The share of the lock that makes a moment. At a crawl, geometry alone decides."""
        frame = state.frame
        force = (moment + self._to_rear * state.rear_lat) / self._to_front
        force = (force - state.mean_front_long * sin(frame.steer_angle)) / cos(frame.steer_angle)
        share = min(abs(force) / state.front_grip, USEFUL_GRIP)
        slip = self._front.slip_for(share) * self._stretch(state)
        slip = slip_while_spinning(slip, state.front_spin, share)
        rolling = atan(self._wheelbase * curvature)
        angle = lerp(rolling, state.front_travel + copysign(slip, force), ramp(frame.speed, 2, 5))
        return clamp(angle / self.lock, -1.0, 1.0)

    def _stretch(self, state: AxleState) -> float:
        """How much the surface and the pressure scale the slip that a force takes."""
        return state.frame.wheels[0].peak_slip_angle / self._front.peak_slip_angle
