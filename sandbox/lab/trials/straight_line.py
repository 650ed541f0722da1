"""Accelerating, coasting and braking in a straight line, on open asphalt."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from math import tan

from sandbox.core.clock import TICK_RATE
from sandbox.core.controls import Controls
from sandbox.core.frame import Frame, WheelFrame
from sandbox.core.maths import GRAVITY, clamp, lerp, ramp
from sandbox.drivers.speed_control import SpeedController
from sandbox.lab.metric import Metric, Reading, Readings, UnableError
from sandbox.sim.session import Session
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.driveline import CLUTCH_STRENGTH
from sandbox.vehicle.engine import TorqueCurve
from sandbox.vehicle.gearbox import overall_ratio
from sandbox.vehicle.setup import CarSetup

KM_H = 1 / 3.6
HUNDRED = 100 * KM_H
PATIENCE = 60.0
HEADING_GAIN, YAW_DAMPING = 0.5, 0.1
"""The share of the lock that keeps the car straight, for each rad and for each rad/s."""

LAUNCH_REVS = 0.6
"""Of the way from idle to the redline."""
LONGEST_REVVING = 3.0
LAUNCH_GRIP, LAUNCH_SLIP = 0.99, 2.0
"""Just short of the peak, where slip is stable. Traction control acts at twice its usual slip."""
TEST_GEAR = 3
"""Road testers measure pickup in a gear that is too long to spin the tires."""

BRAKE_GAIN = 40.0
"""How quickly, per second, the brake seeks the slip of most grip."""
LONGEST_SLIP = 0.4
"""Very soft tires peak at a slip that no driver would ask for."""
STOPPED = 0.2
LONGEST_STOP = 500.0
STAB = 0.3 * GRAVITY
"""Gentle enough to lock no wheel."""
NO_SUSPENSION = "has no suspension, so its body stays level"


def flat_out(car: CarSetup) -> Iterator[Frame]:
    """A road tester's launch, with the clock starting as the clutch comes up."""
    session = Session(car)
    launch_rpm = lerp(car.engine.idle_rpm, car.engine.redline_rpm, LAUNCH_REVS)
    while session.frame.rpm < launch_rpm and session.frame.time < LONGEST_REVVING:
        session.step(Controls(throttle=1.0, clutch=1.0))
    return _accelerate(session)


def time_to_reach(car: CarSetup, speed: float) -> float:
    return _time_until(flat_out(car), lambda frame: frame.speed, speed)


def stopping_distance(car: CarSetup, speed: float) -> float:
    frame = next(f for f in _full_stop(car, speed) if f.speed < STOPPED or f.x > LONGEST_STOP)
    if frame.speed >= STOPPED:
        raise UnableError(f"does not stop within {LONGEST_STOP:.0f} m")
    return frame.x


def _accelerate(session: Session, gear: int | None = None) -> Iterator[Frame]:
    """With all the throttle that the driven tires can use. Time counts from now."""
    speed_control, start = SpeedController(session.car), session.frame.time
    while True:
        frame = session.frame
        yield frame._replace(time=frame.time - start)
        if frame.gear == 1 and gear is None:
            clutch = _launch_clutch(session.car, frame, speed_control)
            session.step(Controls(_keep_straight(frame), throttle=1.0, clutch=clutch))
        else:
            throttle = speed_control.traction_control(frame, 1.0)
            session.step(Controls(_keep_straight(frame), throttle, gear=gear))


def _launch_clutch(car: CarSetup, frame: Frame, speed_control: SpeedController) -> float:
    """Slipped so that it passes what the tires can use. Dropped, it would bog the engine down."""
    front, rear, tires = frame.wheels[:2], frame.wheels[2:], car.tires
    driven = {"fwd": front, "rwd": rear, "awd": front + rear}[car.drivetrain.layout]
    spin_up = tires.inertia / tires.radius**2 * frame.accel_long
    force = sum(LAUNCH_GRIP * wheel.peak_force_long + spin_up for wheel in driven)
    force += min(speed_control.traction_correction(frame, LAUNCH_SLIP), 0.0)
    most = CLUTCH_STRENGTH * TorqueCurve(car.engine).peak * overall_ratio(car, 1) / tires.radius
    return 1 - force / (most + 1.0)


def _time_until(frames: Iterator[Frame], quantity: Callable[[Frame], float], goal: float) -> float:
    for before, after in pairwise(frames):
        if quantity(after) >= goal:
            return lerp(before.time, after.time, ramp(goal, quantity(before), quantity(after)))
        if after.time >= PATIENCE:
            break
    raise UnableError(f"reaches only {after.speed / KM_H:.0f} km/h in a minute")


def _full_stop(car: CarSetup, speed: float) -> Iterator[Frame]:
    """Clutch down, with the pedal at which the first axle to lock is at its peak slip."""
    session, bias = Session(car, speed=speed), car.brakes.front_bias
    axle_mass = 2 * car.tires.inertia / car.tires.radius**2
    braking = car.brakes.torque / car.tires.radius
    while True:
        yield (frame := session.frame)
        pedal = 1.0
        for wheels, share in ((frame.wheels[:2], bias), (frame.wheels[2:], 1 - bias)):
            spare_slip = min(frame.speed * _best_slip(wheel) - wheel.slip_speed for wheel in wheels)
            force = sum(wheel.peak_force_long for wheel in wheels)
            force += axle_mass * (BRAKE_GAIN * spare_slip - frame.accel_long)
            if braking * share:
                pedal = min(pedal, force / (braking * share))
        session.step(Controls(_keep_straight(frame), brake=pedal, clutch=1.0))


def _best_slip(wheel: WheelFrame) -> float:
    """The slip ratio of most grip."""
    return wheel.longitudinal_grip * tan(min(wheel.peak_slip_angle, LONGEST_SLIP))


def _keep_straight(frame: Frame) -> float:
    return clamp(-HEADING_GAIN * frame.heading - YAW_DAMPING * frame.yaw_rate, -1.0, 1.0)


def _coasting_in_gear(car: CarSetup, speed: float) -> Session:
    """After a second, which is as long as any gear change takes."""
    session, gear = Session(car, speed=speed), min(TEST_GEAR, len(car.drivetrain.gears))
    for _ in range(TICK_RATE + 10):
        session.step(Controls(gear=gear))
    return session


def _acceleration_trial(car: CarSetup, _track: TrackSpec) -> Readings:
    return {"accel_0_100": Reading(time_to_reach(car, HUNDRED))}


def _kilometer_trial(car: CarSetup, _track: TrackSpec) -> Readings:
    return {"standing_km": Reading(_time_until(flat_out(car), lambda frame: frame.x, 1000.0))}


def _pickup_trial(car: CarSetup, _track: TrackSpec) -> Readings:
    session = _coasting_in_gear(car, 30 * KM_H)
    frames, goal = _accelerate(session, session.frame.gear), session.frame.speed + 30 * KM_H
    return {"pickup_time": Reading(_time_until(frames, lambda frame: frame.speed, goal))}


def _lift_off_trial(car: CarSetup, _track: TrackSpec) -> Readings:
    return {"lift_off_g": Reading(-_coasting_in_gear(car, 60 * KM_H).frame.accel_long / GRAVITY)}


def _braking_trial(car: CarSetup, _track: TrackSpec) -> Readings:
    return {"braking_100_0": Reading(stopping_distance(car, HUNDRED))}


def _dive_trial(car: CarSetup, _track: TrackSpec) -> Readings:
    if car.suspension is None:
        raise UnableError(NO_SUSPENSION)
    session = Session(car, speed=60 * KM_H)
    pedal = STAB * car.body.mass * car.tires.radius / max(car.brakes.torque, 1.0)
    dives = [-session.step(Controls(brake=pedal, clutch=1.0)).pitch for _ in range(2 * TICK_RATE)]
    if dives[-1] <= 0:
        raise UnableError("does not dive under braking")
    return {"dive_overshoot": Reading(100 * (max(dives) / dives[-1] - 1))}


METRICS = (
    Metric(
        "accel_0_100", "0 to 100 km/h", "Straight line", "s", decimals=2, better=-1,
        meaning="From rest, with all the drive that the tires can use.",
        phrases=("reaches 100 km/h {} sooner", "reaches 100 km/h {} later"),
        trial=_acceleration_trial,
    ),
    Metric(
        "standing_km", "Standing kilometer", "Straight line", "s", decimals=2, better=-1,
        meaning="The time for 1,000 m from rest, which shows the high gears and the air's drag.",
        phrases=("covers a kilometer {} sooner", "covers a kilometer {} later"),
        trial=_kilometer_trial, noise_share=0.001,
    ),
    Metric(
        "pickup_time", "Pickup", "Straight line", "s", decimals=2, better=-1,
        meaning="The time to gain 30 km/h from low revs in third gear. It shows turbo lag.",
        phrases=("picks up {} sooner", "picks up {} later"),
        trial=_pickup_trial,
    ),
    Metric(
        "lift_off_g", "Engine braking", "Straight line", "g", decimals=3, better=0,
        meaning="How hard the car slows with the throttle closed, from 60 km/h in third gear.",
        phrases=("slows {} less off the throttle", "slows {} more off the throttle"),
        trial=_lift_off_trial,
    ),
    Metric(
        "braking_100_0", "100 to 0 km/h", "Straight line", "m", decimals=1, better=-1,
        meaning="The shortest stop that locks no wheel.",
        phrases=("stops {} shorter", "stops {} longer"),
        trial=_braking_trial,
    ),
    Metric(
        "dive_overshoot", "Dive overshoot", "Straight line", "%", decimals=1, better=-1,
        meaning="How far the nose dips past where it settles, after a stab of the brakes.",
        phrases=("bounces {} less under braking", "bounces {} more under braking"),
        trial=_dive_trial,
    ),
)  # fmt: skip
