"""Acceleration and braking in a straight line, at the limit of the tires on open asphalt."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import tan

from sandbox.core.controls import Controls
from sandbox.core.frame import Frame, WheelFrame
from sandbox.core.maths import clamp, lerp, ramp
from sandbox.drivers.controllers import SpeedController
from sandbox.lab.metric import Metric, Reading, UnableError
from sandbox.sim.session import Session
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.driveline import CLUTCH_STRENGTH
from sandbox.vehicle.engine import TorqueCurve
from sandbox.vehicle.gearbox import overall_ratio
from sandbox.vehicle.setup import CarSetup

HUNDRED = 100 / 3.6
"""100 km/h, in m/s."""

THROTTLE_GAIN = 12.0
FRICTION_GAIN = 40.0
"""How quickly, per second, the throttle and the clutch or brake seek the slip of most grip."""
LAUNCH_REVS = 0.6
"""Of the way from idle to the redline."""
LONGEST_REVVING = 3.0
LONGEST_SLIP = 0.4
"""Very soft tires peak at a slip that no driver would ask for."""


def flat_out(car: CarSetup) -> Iterator[Frame]:
    """A road tester's launch, with the clock starting as the clutch comes up.

    The clutch in first gear, and the throttle after that, give the driven tires all they can use.
    """
    session, speed_control, front_drive = (
        Session(car),
        SpeedController(car),
        car.drivetrain.front_drive,
    )
    driven = slice(0 if front_drive else 2, 2 if front_drive == 1 else 4)
    leverage = overall_ratio(car, 1) / car.tires.radius
    clutch_force = CLUTCH_STRENGTH * TorqueCurve(car.engine).peak * leverage + 1.0
    launch_rpm = lerp(car.engine.idle_rpm, car.engine.redline_rpm, LAUNCH_REVS)
    while session.frame.rpm < launch_rpm and session.frame.time < LONGEST_REVVING:
        session.step(Controls(throttle=1.0, clutch=1.0))
    start = session.frame.time
    while True:
        frame = session.frame
        yield frame._replace(time=frame.time - start)
        wheels, steer = frame.wheels[driven], _keep_straight(frame)
        mass = len(wheels) * car.tires.inertia / car.tires.radius**2
        spare = _slip_to_spare(wheels, max(frame.speed, 2.0))
        if frame.gear == 1:
            force = _grip(wheels) + mass * (frame.accel_long + FRICTION_GAIN * spare)
            session.step(Controls(steer, throttle=1.0, clutch=1 - force / clutch_force))
        else:
            flywheel = car.engine.inertia * (overall_ratio(car, frame.gear) / car.tires.radius) ** 2
            extra = mass * frame.accel_long + (mass + flywheel) * THROTTLE_GAIN * spare
            session.step(
                Controls(steer, speed_control.throttle_for(frame, 1 + extra / _grip(wheels)))
            )


def full_stop(car: CarSetup, speed: float) -> Iterator[Frame]:
    """Clutch down, with the pedal at which the first axle to lock is just short of it."""
    session, bias = Session(car, speed=speed), car.brakes.front_bias
    axle_mass = 2 * car.tires.inertia / car.tires.radius**2
    braking = car.brakes.torque / car.tires.radius
    while True:
        yield (frame := session.frame)
        pedal = 1.0
        for wheels, share in ((frame.wheels[:2], bias), (frame.wheels[2:], 1 - bias)):
            spin_down = -frame.accel_long + FRICTION_GAIN * _slip_to_spare(wheels, frame.speed)
            if braking * share:
                pedal = min(pedal, (_grip(wheels) + axle_mass * spin_down) / (braking * share))
        session.step(Controls(_keep_straight(frame), brake=pedal, clutch=1.0))


def _grip(wheels: Sequence[WheelFrame]) -> float:
    return max(sum(wheel.peak_force for wheel in wheels), 1.0)


def _slip_to_spare(wheels: Sequence[WheelFrame], speed: float) -> float:
    """How much faster, in m/s, the wheel nearest its peak could rub over the ground."""
    return min(speed * tan(min(w.peak_slip_angle, LONGEST_SLIP)) - w.slip_speed for w in wheels)


def _keep_straight(frame: Frame) -> float:
    return clamp(-0.5 * frame.heading - 0.1 * frame.yaw_rate, -1.0, 1.0)


PATIENCE = 60.0


def time_to_reach(car: CarSetup, speed: float) -> float:
    for before, after in pairwise(flat_out(car)):
        if after.speed >= speed:
            return lerp(before.time, after.time, ramp(speed, before.speed, after.speed))
        if after.time >= PATIENCE:
            break
    raise UnableError(f"reaches only {after.speed * 3.6:.0f} km/h in a minute")


def _acceleration_trial(car: CarSetup, _track: TrackSpec) -> Reading:
    return Reading(time_to_reach(car, HUNDRED))


ACCELERATION = Metric(
    key="accel_0_100",
    label="0 to 100 km/h",
    unit="s",
    decimals=2,
    better=-1,
    meaning="From rest, with all the drive that the tires can use.",
    phrases=("reaches 100 km/h {} sooner", "reaches 100 km/h {} later"),
    trial=_acceleration_trial,
)


STOPPED = 0.2
LONGEST_STOP = 500.0


def stopping_distance(car: CarSetup, speed: float) -> float:
    frame = next(f for f in full_stop(car, speed) if f.speed < STOPPED or f.x > LONGEST_STOP)
    if frame.speed >= STOPPED:
        raise UnableError(f"does not stop within {LONGEST_STOP:.0f} m")
    return frame.x


def _braking_trial(car: CarSetup, _track: TrackSpec) -> Reading:
    return Reading(stopping_distance(car, HUNDRED))


BRAKING = Metric(
    key="braking_100_0",
    label="100 to 0 km/h",
    unit="m",
    decimals=1,
    better=-1,
    meaning="The shortest stop that locks no wheel.",
    phrases=("stops {} shorter", "stops {} longer"),
    trial=_braking_trial,
)
