"""The controls that bend the car's path by a wanted amount, at a wanted drift angle.

Steering holds the angle. With speed v, and the rear tires' slip angle standing for the drift angle:

    wanted yaw rate = acceleration across the path / v + ANGLE_GAIN × (wanted slip - slip)
    wanted yaw moment = yaw inertia × YAW_GAIN × (wanted yaw rate - yaw rate)

The front tires supply that moment against the rear's, and their curve gives the steering angle.

The throttle holds the path. A sliding tire's force has a fixed size and points against its slip,
so wheelspin tilts it from sideways to forward. The front only balances the rear, so more tilt means
less cornering at both ends. Tilt also speeds the car up, and the foot brake takes that off again,
as a driver's left foot would.

This is a single-track model. It reads grip and forces from the frame, so it follows load, surface
and tire heat without knowing of them. The gains were tuned with tests/benchmarks/assists.py.
"""

from math import atan, atan2, copysign, cos, hypot, radians, sin, sqrt, tan
from typing import NamedTuple

from sandbox.core.clock import TICK
from sandbox.core.controls import REVERSE, Controls
from sandbox.core.frame import Frame
from sandbox.core.maths import clamp, lerp, ramp
from sandbox.core.stateful import Stateful
from sandbox.drivers.controllers import (
    PARKING_LOCK,
    USEFUL_GRIP,
    SpeedController,
    SteeringController,
    sliding_rear_force,
    slip_while_spinning,
    soft_acos,
)
from sandbox.vehicle.engine import RPM, TorqueCurve
from sandbox.vehicle.setup import CarSetup
from sandbox.vehicle.tires import tire_curve

ANGLE_GAIN, YAW_GAIN = 5.0, 9.0
"""Per second."""
MAX_ANGLE_RATE = radians(130)
REAR_SHARE = 0.3
"""The share of a change in yaw rate that the throttle helps the steering with."""
MAX_TILT = radians(68)
"""Past this, much more wheelspin changes the force very little."""
SMOOTHING_TIME = 0.1
"""Forces that answer at once to the steering that they decide would chatter if not smoothed."""


class PathTarget(NamedTuple):
    """Positive to the left."""

    lateral: float
    """Acceleration across the path."""
    from_tires: float
    """The part of it that gravity on a slope does not supply."""
    cornering: float
    """The share of the car's grip that this takes."""
    angle: float
    angle_rate: float
    deepest_angle: float
    """The handbrake is let off at this angle."""
    power_slide: float
    """From 0 for traction control to 1 for spinning the rear tires."""
    least_push: float
    """The least forward tilt of the rear's force, in radians past that which keeps the speed."""
    most_acceleration: float
    """Along the path. In a power slide, the foot brake takes off the rest."""


class _Slide(NamedTuple):
    """The car's motion by axle, positive in a left-hand drift."""

    speed: float
    angle: float
    forward_speed: float
    rear_side_speed: float
    rear_slip: float
    front_travel: float
    """The steering angle at which the front tires would make no side force."""
    front_grip: float
    rear_grip: float
    rear_long: float
    rear_lat: float


def going_ahead(frame: Frame) -> float:
    """1 when driving forward; 0 when parking, in reverse or spun, where nothing can be held."""
    if frame.gear == REVERSE:
        return 0.0
    return ramp(frame.speed, 1, 3) * ramp(abs(frame.drift_angle), radians(105), radians(85))


class PathController(Stateful):
    REMEMBERS = ("_drive_moment", "_front_pull", "_front_spin", "_drift_brake")

    def __init__(self, car: CarSetup) -> None:
        self._steering, self._pedals = SteeringController(car), SpeedController(car)
        self._rear_tire, self._torque = tire_curve(car.tires.rear), TorqueCurve(car.engine)
        body = car.body
        self._mass, self._inertia = body.mass, body.inertia
        self._to_front, self._to_rear = body.to_front_axle, body.to_rear_axle
        self._track_width, self._wheelbase = body.track_width, body.wheelbase
        self._front_bias, self._redline = car.brakes.front_bias, car.engine.redline_rpm
        self._rear_drive = 1 - car.drivetrain.front_drive
        self._braking = car.brakes.torque / car.tires.radius + 1e-6
        self._drive_moment = 0.0
        """The yaw moment from the outer wheels driving harder than the inner ones."""
        self._front_pull = self._front_spin = self._drift_brake = 0.0

    def controls_for(self, target: PathTarget, player: Controls, frame: Frame) -> Controls:
        slide, pedals = self._measure(frame), self._pedals
        slip_error = self._wanted_rear_slip(target, slide, frame) - slide.rear_slip
        angle_rate = frame.yaw_rate - self._path_rate(target, slide, frame)
        wanted_rate = ANGLE_GAIN * slip_error + 0.6 * target.angle_rate
        wanted_rate = clamp(wanted_rate, -MAX_ANGLE_RATE, MAX_ANGLE_RATE)
        moment = self._inertia * YAW_GAIN * (wanted_rate - angle_rate)
        steer, front_share = self._steer(target, slide, frame, moment)

        # Cornering comes first, and the pedals get what is left of the friction circle.
        spare = 1 - target.cornering**2
        throttle = player.throttle and clamp(
            pedals.traction_control(frame, 0.92 * sqrt(max(spare, 0.1))), 0.0, player.throttle
        )
        brake = player.brake and min(
            player.brake, pedals.brake_short_of_locking(frame) * sqrt(max(spare, 0.3))
        )
        gear, drift_brake = player.gear, 0.0
        if target.power_slide and frame.gear > 0 and player.clutch < 0.5:
            side = copysign(1.0, slide.rear_slip if abs(slide.rear_slip) > 0.12 else target.angle)
            force, tilt = self._rear_force(target, slide, frame, side, moment)
            # Ease off when the tail is going too far, or the steering has run out of lock.
            excess = side * (0.15 * angle_rate - slip_error)
            tilt *= ramp(excess, radians(30), radians(6)) if side * target.angle > 0 else 0.6
            tilt *= ramp(-side * steer - self._steering.lock, 0.15, -0.05)
            sliding = self._throttle_for_tilt(slide, frame, force, tilt, slip_error)
            if self._rear_drive < 1:
                sliding = min(sliding, player.throttle)
            throttle = lerp(throttle, sliding * (1 - player.brake), target.power_slide)
            brake *= 1 - target.power_slide
            drift_brake = self._brake_for_speed(target, slide, frame, front_share, player.brake)
            gear = self._gear_for_slide(slide, frame) if gear is None else gear
        self._drift_brake += (drift_brake - self._drift_brake) * TICK / SMOOTHING_TIME
        brake = max(brake, self._drift_brake if self._drift_brake > 0.005 else 0.0)

        # Let go before locked wheels swing the car further than the steering can catch.
        excess = abs(slide.angle + 0.25 * angle_rate) - max(target.deepest_angle, 0.3)
        handbrake = player.handbrake * (1 - ramp(excess, -0.05, 0.15) * going_ahead(frame))
        clutch = max(player.clutch, handbrake if pedals.drives_rear else 0.0)
        steer = self._steering.share_of_lock(steer)
        return Controls(steer, throttle, brake, handbrake, clutch, gear)

    def _measure(self, frame: Frame) -> _Slide:
        fl, fr, rl, rr = frame.wheels
        share = TICK / SMOOTHING_TIME
        uneven = fr.force_long + rr.force_long - fl.force_long - rl.force_long
        self._drive_moment += (uneven * self._track_width / 2 - self._drive_moment) * share
        self._front_pull += (fl.force_long + fr.force_long - self._front_pull) * share
        spin = clamp(min(fl.slip_ratio, fr.slip_ratio), 0.0, 0.5)
        self._front_spin += (spin - self._front_spin) * share

        speed, angle = max(frame.speed, 1.0), -frame.drift_angle
        forward, rightward = abs(speed * cos(angle)), speed * sin(angle)
        rear_side_speed = rightward + self._to_rear * frame.yaw_rate
        return _Slide(
            speed,
            angle,
            forward,
            rear_side_speed,
            atan2(rear_side_speed, forward),
            atan2(self._to_front * frame.yaw_rate - rightward, forward),
            fl.peak_force + fr.peak_force + 1.0,
            rl.peak_force + rr.peak_force + 1.0,
            rl.force_long + rr.force_long,
            rl.force_lat + rr.force_lat,
        )

    def _wanted_rear_slip(self, target: PathTarget, slide: _Slide, frame: Frame) -> float:
        """What the tire's curve needs for the turn when gripping, or the drift angle if sliding."""
        stretch = frame.wheels[2].peak_slip_angle / self._rear_tire.peak_slip_angle
        gripping = self._rear_tire.slip_for(min(target.cornering, 0.95)) * stretch
        # The rear axle runs wider than the center of mass, where drift angles are measured.
        wider = self._to_rear * target.lateral / slide.speed**2
        sliding = atan2(sin(target.angle) + wider, cos(target.angle))
        return lerp(
            copysign(gripping, target.from_tires), sliding, ramp(abs(target.angle), 0, 0.14)
        )

    def _path_rate(self, target: PathTarget, slide: _Slide, frame: Frame) -> float:
        """How fast the path turns: mostly as it is asked to, so a shortfall deepens the angle.

        The measured part leaves out the front tires, or the steering would feed back on itself.
        """
        sideways = slide.rear_lat * (1 + self._to_rear / self._to_front) / self._mass
        forward = frame.accel_long - frame.accel_from_slope[0]
        measured = sideways * cos(slide.angle) + forward * sin(slide.angle)
        measured += target.lateral - target.from_tires
        trust = 0.3 * ramp(abs(slide.rear_slip), 0.1, 0.3)
        return lerp(target.lateral, measured, trust) / slide.speed

    def _steer(
        self, target: PathTarget, slide: _Slide, frame: Frame, moment: float
    ) -> tuple[float, float]:
        """The steering angle for a yaw moment, and the share of the front's grip that it uses."""
        lock = self._steering.lock
        travel = clamp(slide.front_travel, -lock, lock)
        force = (moment - self._drive_moment + self._to_rear * slide.rear_lat) / self._to_front
        force = (force - self._front_pull * sin(travel)) / cos(travel)
        share = min(abs(force) / slide.front_grip, USEFUL_GRIP)
        slip = self._steering.front_slip_for(frame, share)
        slip = slip_while_spinning(slip, self._front_spin, share)
        steer = slide.front_travel + copysign(slip, force)
        if steer * slide.rear_slip > 0:
            steer = clamp(steer, -PARKING_LOCK, PARKING_LOCK)
        # At a crawl or going backward, geometry alone decides.
        rolling = atan(self._wheelbase * target.lateral / slide.speed**2)
        return lerp(rolling, steer, ramp(frame.speed, 2.5, 5) * going_ahead(frame)), share

    def _rear_force(
        self, target: PathTarget, slide: _Slide, frame: Frame, side: float, moment: float
    ) -> tuple[float, float]:
        """The size of the rear tires' force, and the tilt that gives the wanted path.

        With a and b the distances to the front and rear axles, the force across the path is

            size × (cos(tilt - angle) + b / a × cos(tilt) / cos(angle))
                + yaw moment / (a × cos(angle)) + front pull × tan(angle)
        """
        size = sliding_rear_force(frame)
        a, b, pull = self._to_front, self._to_rear, self._front_pull
        angle = clamp(side * slide.angle, 0.0, 1.2)
        moment = side * (REAR_SHARE * moment - self._drive_moment)
        across = side * self._mass * target.from_tires
        needed = across - pull * tan(angle) - moment / (a * cos(angle))
        of_cos, of_sin = cos(angle) + b / a / cos(angle), sin(angle)
        for_path = atan2(of_sin, of_cos) + soft_acos(needed / (size * hypot(of_cos, of_sin)))

        # The front must also be able to balance the rear, or the car would straighten.
        grip, travel = USEFUL_GRIP * slide.front_grip, slide.front_travel
        front = sqrt(max(grip**2 - pull**2, 0.1 * grip**2)) * cos(travel)
        for_balance = soft_acos((a * (front + side * pull * sin(travel)) - moment) / (b * size))
        # The sliding front tires drag as much as about 8° of tilt makes up for.
        for_speed = angle + radians(8) + target.least_push
        return size, min(max(for_path, for_balance, for_speed), MAX_TILT)

    def _throttle_for_tilt(
        self, slide: _Slide, frame: Frame, force: float, tilt: float, slip_error: float
    ) -> float:
        """Drive with force × sin(tilt), and bring the wheelspin to side speed × tan(tilt)."""
        coming = slide.speed * abs(sin(slide.rear_slip + slip_error))
        side_speed = abs(slide.rear_side_speed)
        side_speed = clamp(coming, side_speed, side_speed + 0.1 * slide.speed)
        # The inner wheel may spin away through the differential, but the outer one has the load.
        outer, inner = sorted((frame.wheels[2].slip_ratio, frame.wheels[3].slip_ratio))
        wheelspin = lerp(outer, inner, 0.12) * slide.forward_speed
        rear_brakes = self._drift_brake * self._braking * (1 - self._front_bias)
        drive = force * sin(tilt) + rear_brakes
        drive += self._pedals.wheelspin_force(frame, side_speed * tan(tilt) - wheelspin)
        return clamp(self._pedals.throttle_for(frame, drive / slide.rear_grip), 0.0, 1.0)

    def _brake_for_speed(
        self, target: PathTarget, slide: _Slide, frame: Frame, front_share: float, brake: float
    ) -> float:
        """Brake off the push that is not wanted, with the grip that steering leaves the front."""
        push = slide.rear_long * cos(slide.angle) - slide.rear_lat * sin(slide.angle)
        push += max(self._front_pull, 0.0) - 0.1 * self._mass * abs(target.from_tires)
        most = lerp(0.6, lerp(0.35, 0.55, brake), ramp(front_share, 0.6, 0.95)) * slide.front_grip
        force = clamp(push - self._mass * target.most_acceleration, 0.0, most) * target.power_slide
        pedal = force / (self._braking * max(self._front_bias, 0.5))
        return min(pedal, self._pedals.brake_short_of_locking(frame), 1.0)

    def _gear_for_slide(self, slide: _Slide, frame: Frame) -> int | None:
        """Keep a gear that can spin the tires, since a shift lets them grip. None is automatic."""
        _, _, rl, rr = frame.wheels
        tread_speed = slide.forward_speed * (1 + (rl.slip_ratio + rr.slip_ratio) / 2)
        thrust = self._rear_thrust(frame.gear, tread_speed)
        if thrust > 0.7 * slide.rear_grip:
            return frame.gear
        if not thrust and self._rear_thrust(frame.gear + 1, tread_speed) > 0.95 * slide.rear_grip:
            return frame.gear + 1
        return None

    def _rear_thrust(self, gear: int, tread_speed: float) -> float:
        """At full throttle; 0 at the rev limiter, or past the top gear."""
        leverage = self._pedals.leverages.get(gear, 0.0)
        rpm = tread_speed * leverage / RPM
        if rpm > 0.95 * self._redline:
            return 0.0
        return self._torque.at(rpm) * leverage * self._rear_drive
