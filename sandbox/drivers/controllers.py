"""Steering and pedal controllers, shared by the assists, the robots and the lab.

Each inverts a little of the car's model: it takes the setup's numbers and the latest frame, and
returns the wheel angle or the pedal travel that gives a wanted result.
"""

from collections.abc import Callable
from math import acos, atan, copysign, cos, hypot, inf, pi, radians, sin, sqrt

from sandbox.core.controls import REVERSE
from sandbox.core.frame import Frame
from sandbox.core.maths import clamp, lerp, ramp
from sandbox.vehicle.engine import TorqueCurve
from sandbox.vehicle.gearbox import overall_ratios
from sandbox.vehicle.setup import CarSetup
from sandbox.vehicle.tires import tire_curve

# The gains were tuned by driving the bundled cars.
ANGLE_GAIN = 3.0
"""The drift angle's wanted rate of change, in rad/s, for each radian that it is off target."""
MAX_ANGLE_RATE = radians(95)
RATE_GAIN = 8.0
"""How quickly, per second, the angle's rate is brought to what is wanted."""
WHEELSPIN_GAIN = 8.0
"""How quickly, per second, the driven wheels are brought to the wanted speed."""
PARKING_LOCK = radians(36)
"""A drift car's full lock is for counter-steering: turned into a corner, it only understeers."""
WIDEST_PEAK = radians(12)
"""A soft tire peaks later than this, but a car on it is already sliding."""
USEFUL_GRIP = 0.98
"""The last of a tire's grip takes a lot of slip and gives little."""
FRONT_BRAKING, REAR_BRAKING = 0.95, 0.8
"""The most of each axle's grip to brake with. The rear keeps more, to keep the car straight."""
KNEE = 0.85
"""Near the most cornering there is, wheelspin changes it little. Past this, the gain is held."""


def soft_acos(share: float) -> float:
    """acos, continued as a straight line past the knee, where its slope would run to infinity."""
    if share <= KNEE:
        return acos(share if share > 0.0 else 0.0)
    return max(acos(KNEE) - (share - KNEE) / sin(acos(KNEE)), 0.0)


def slip_while_spinning(slip_angle: float, slip_ratio: float, share: float) -> float:
    """A tire that also spins needs more slip angle for the same share of its grip."""
    return hypot(slip_angle, atan(slip_ratio * share / sqrt(1.2 - share * share)))


def sliding_rear_force(frame: Frame) -> float:
    """The size of the rear tires' force: measured once they slide, and until then their peak."""
    _, _, rl, rr = frame.wheels
    measured = hypot(rl.force_long + rr.force_long, rl.force_lat + rr.force_lat)
    sliding = ramp(min(rl.saturation, rr.saturation), 0.6, 1.0)
    return lerp(rl.peak_force + rr.peak_force + 1.0, measured + 1.0, sliding)


def under_way(frame: Frame) -> float:
    """1 when driving forward; 0 when parking or backing up, where a drift angle means nothing."""
    return ramp(frame.speed, 1.0, 3.0) if abs(frame.drift_angle) < 0.75 * pi else 0.0


def accel_along_path(frame: Frame) -> float:
    """How quickly the car gains speed, whichever way it points."""
    return frame.accel_long * cos(frame.drift_angle) + frame.accel_lat * sin(frame.drift_angle)


class SteeringController:
    """Returns front wheel angles in radians, positive to the left."""

    def __init__(self, car: CarSetup) -> None:
        body = car.body
        self.lock = radians(car.steering.lock_deg)
        self._front = tire_curve(car.tires.front)
        self._mass, self._inertia, self._wheelbase = body.mass, body.inertia, body.wheelbase
        self._to_front, self._wheel_places = body.to_front_axle, body.wheel_places

    def share_of_lock(self, angle: float) -> float:
        return clamp(angle / self.lock, -1.0, 1.0)

    def sliding(self, frame: Frame) -> float:
        """From 0 while the rear tires grip sideways to 1 once they slide."""
        rear = frame.wheels[2]
        peak = min(rear.peak_slip_angle, WIDEST_PEAK)
        return ramp(abs(rear.slip_angle), 0.55 * peak, 1.1 * peak) * under_way(frame)

    def angle_rate(self, frame: Frame) -> float:
        """How fast a left-hand drift deepens: yaw rate - acceleration across the path / speed."""
        slide = frame.drift_angle
        turning = frame.accel_lat * cos(slide) - frame.accel_long * sin(slide)
        return frame.yaw_rate - turning / max(frame.speed, 1.0)

    def steer_for_grip(self, frame: Frame, share: float) -> float:
        """A share of the tightest turn that grip allows: atan(wheelbase × grip / speed²)."""
        grip = frame.peak_force / self._mass
        tightest = atan(self._wheelbase * grip / max(frame.speed**2, 1e-3))
        slip = 0.3 * min(frame.wheels[0].peak_slip_angle, WIDEST_PEAK)
        return share * min(tightest + slip, self.lock, PARKING_LOCK)

    def counter_steer(self, frame: Frame, share: float) -> float:
        """Point where the front axle is going, as caster does, plus a share of peak slip."""
        peak = min(frame.wheels[0].peak_slip_angle, WIDEST_PEAK)
        return _front_travel(frame) + 0.45 * share * peak - 0.08 * self.angle_rate(frame)

    def steer_to_angle(self, frame: Frame, target: float) -> float:
        """Bring the drift angle, positive to the left, to a target.

        wanted rate = ANGLE_GAIN × (target - angle)
        wanted yaw moment = yaw inertia × RATE_GAIN × (wanted rate - rate)

        The front tires make up what is missing from the present moment.
        """
        fl, fr = frame.wheels[:2]
        rate = clamp(ANGLE_GAIN * (target + frame.drift_angle), -MAX_ANGLE_RATE, MAX_ANGLE_RATE)
        wanted = self._inertia * RATE_GAIN * (rate - self.angle_rate(frame))
        lever = self._to_front * cos(frame.steer_angle)
        force = fl.force_lat + fr.force_lat + (wanted - self._yaw_moment(frame)) / lever
        share = min(abs(force) / max(fl.peak_force + fr.peak_force, 1.0), USEFUL_GRIP)
        return _front_travel(frame) + copysign(self.front_slip_for(frame, share), force)

    def front_slip_for(self, frame: Frame, share: float) -> float:
        """The slip angle at which the front tires make a share of their peak force."""
        stretch = frame.wheels[0].peak_slip_angle / self._front.peak_slip_angle
        return self._front.slip_for(share) * stretch

    def _yaw_moment(self, frame: Frame) -> float:
        moment = 0.0
        for wheel, (x, y) in zip(frame.wheels, self._wheel_places, strict=True):
            along, across = cos(wheel.steer_angle), sin(wheel.steer_angle)
            moment += wheel.force_lat * (x * along + y * across)
            moment += wheel.force_long * (x * across - y * along)
        return moment


def _front_travel(frame: Frame) -> float:
    """The steering angle at which the front tires would roll without side force."""
    fl, fr = frame.wheels[:2]
    left_share = fl.load / (fl.load + fr.load + 1e-6)
    return frame.steer_angle + lerp(fr.slip_angle, fl.slip_angle, left_share)


class SpeedController:
    """Traction control and anti-lock braking. A pedal's travel may come out above 1."""

    def __init__(self, car: CarSetup, engine_drag: Callable[[float], float] | None = None) -> None:
        self._engine_inertia, radius = car.engine.inertia, car.tires.radius
        ratios = overall_ratios(car)
        self.leverages = {gear: abs(ratio) / radius for gear, ratio in ratios.items()}
        """In each gear, the force at the road for each N m of the engine."""
        self._spinning_masses = {
            gear: (car.engine.inertia * ratio**2 + 2 * car.tires.inertia) / radius**2
            for gear, ratio in ratios.items()
        }
        """In each gear, the inertia of the engine and two wheels, as a mass at the treads."""
        self._torque = TorqueCurve(car.engine)
        self._front_drive = car.drivetrain.front_drive
        self.drives_rear = self._front_drive < 1
        self._drag = engine_drag or self._torque.drag_at
        driven = tire_curve(car.tires.rear if self.drives_rear else car.tires.front)
        self._useful_slip = driven.slip_for(USEFUL_GRIP) / driven.peak_slip_angle
        braking = car.brakes.torque / radius
        self._front_braking = braking * car.brakes.front_bias
        self._rear_braking = braking - self._front_braking

    def traction_control(self, frame: Frame, share: float) -> float:
        """The throttle that uses a share of the driven tires' grip, corrected by their slip."""
        return self.throttle_for(frame, share, self.traction_correction(frame, share))

    def traction_correction(self, frame: Frame, share: float) -> float:
        """Newtons of drive to add while the driven tires slip too little, or take off if more."""
        left, right = frame.wheels[:2] if self._front_drive > 0.5 else frame.wheels[2:]
        useful = self._useful_slip * left.peak_slip_angle * share
        slip = (left.slip_ratio + right.slip_ratio) / 2 * (-1 if frame.gear == REVERSE else 1)
        return self.wheelspin_force(frame, (useful - slip) * max(abs(left.velocity_long), 3.0))

    def wheelspin_force(self, frame: Frame, shortfall: float) -> float:
        """The drive force that speeds the driven treads, and the engine, up by some m/s."""
        return self._spinning_masses[frame.gear] * WHEELSPIN_GAIN * shortfall

    def throttle_for(self, frame: Frame, share: float, extra: float = 0.0) -> float:
        """The throttle that drives with a share of the driven tires' grip, plus `extra` newtons.

        throttle = (torque for that force + torque to rev the engine + drag) / (full torque + drag)
        """
        fl, fr, rl, rr = frame.wheels
        leverage = self.leverages[frame.gear]
        if not leverage or frame.clutch > 0.5:
            return inf
        front, rear = fl.peak_force + fr.peak_force, rl.peak_force + rr.peak_force
        grip = front if not self.drives_rear else rear / (1 - self._front_drive)
        drag = self._drag(frame.rpm)
        revving = self._engine_inertia * leverage * max(accel_along_path(frame), 0.0)
        torque = (share * grip + extra) / leverage + revving
        return (torque + drag) / (self._torque.at(frame.rpm) + drag + 1e-6)

    def brake_short_of_locking(self, frame: Frame) -> float:
        """The hardest braking that leaves both axles rolling."""
        fl, fr, rl, rr = frame.wheels
        front = FRONT_BRAKING * (fl.peak_force + fr.peak_force) / (self._front_braking + 1e-6)
        rear = REAR_BRAKING * (rl.peak_force + rr.peak_force) / (self._rear_braking + 1e-6)
        lock_up = -(fl.slip_ratio + fr.slip_ratio) / 2
        return min(front, rear) * (1 - 0.6 * ramp(lock_up, 0.15, 0.5))
