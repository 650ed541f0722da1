"""Drives a setup with a log's steering while holding the log's speed."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import cos, radians, sin
from typing import NamedTuple

import numpy as np
from scipy.ndimage import median_filter, minimum_filter1d
from scipy.signal import savgol_filter

from sandbox.core.clock import TICK, TICK_RATE
from sandbox.core.controls import Controls
from sandbox.core.errors import SandboxError
from sandbox.core.frame import Frame
from sandbox.core.maths import GRAVITY, clamp, ramp
from sandbox.drivers.controllers import SpeedController, accel_along_path
from sandbox.importers.logs import Log
from sandbox.lab.fields import with_values
from sandbox.sim.simulation import Simulation
from sandbox.track.arrays import Flags, Floats
from sandbox.vehicle.setup import CarSetup

MAX_SECONDS = 3600
LONGEST_GAP = 0.5
"""Seconds without a row, past which the log is cut in two."""
SPEEDS = 4.0, 150.0
"""Slower than this, the steering geometry decides the path, and the tires show nothing."""
STRAIGHT = 0.1 * GRAVITY
"""Below this lateral acceleration the car is going straight, and the model starts afresh."""
STRETCH_TICKS = 4 * TICK_RATE, 35 * TICK_RATE
"""A stretch ends at the first straight after the shorter time, or else at the longer."""
SPIKE = radians(2)
"""Steering this far from its neighbors' median, and five times its noise, is a sensor fault."""

DRIFTING = radians(6)
AVERAGED_TICKS = 8
PEDALS = "throttle", "brake", "handbrake", "gear"

# Of 0.1, 0.4 and 1.5 s, this response time followed a robot's racing lap best between restarts.
SPEED_GAIN = 2.0
FORCE_RESPONSE_TIME = 0.1


class Stretch(NamedTuple):
    """A part of a log, with a value for each tick."""

    time: Floats
    speed: Floats
    acceleration: Floats
    steer_angle: Floats
    yaw_rate: Floats
    drift_angle: Floats
    """NaN where it was not logged, or the car is too slow to have one."""
    pedals: Floats
    """A column for each of PEDALS from our own telemetry, and none from any other log."""

    @property
    def motion(self) -> Floats:
        return np.array((self.yaw_rate, self.drift_angle))


def stretches_of(log: Log, steering_ratio: float | None = None) -> tuple[list[Stretch], list[str]]:
    """The parts in which the car is moving, and notes on what had to be assumed."""
    path, logged = log.table.path, log["time"]
    if logged[-1] - logged[0] > MAX_SECONDS:
        raise SandboxError(f"{path}: it lasts over {MAX_SECONDS // 60} minutes; cut it shorter")
    time = np.arange(logged[0], logged[-1], TICK)
    steering = _steering(log, steering_ratio)
    drift = log["drift_angle"] if "drift_angle" in log else np.full_like(logged, np.nan)
    speed, steer_angle, yaw_rate, drift_angle = (
        np.interp(time, logged, channel)
        for channel in (log["speed"], _without_spikes(steering), log["yaw_rate"], drift)
    )
    gaps = np.append(np.diff(logged), 0.0)[np.searchsorted(logged, time, "right") - 1]
    pedals = _pedals(log)[np.searchsorted(logged, time + TICK / 2) - 1]
    drift_angle[speed < SPEEDS[0]] = np.nan
    # With pedals the model can follow from rest, so its wheelspin and tire heat match the car's.
    usable = ((speed > SPEEDS[0]) | bool(pedals.size)) & (np.abs(speed) < SPEEDS[1])
    usable &= (gaps < LONGEST_GAP) & ~(np.abs(drift_angle) > radians(80))
    straight = (np.abs(speed * yaw_rate) < STRAIGHT) & (not pedals.size)
    if not (cuts := list(_cuts(usable, straight))):
        raise SandboxError(
            f"{path}: a fit needs 4 s or more of driving above {SPEEDS[0]:g} m/s, "
            f"with a row at least every {LONGEST_GAP} s"
        )
    if np.abs(speed * yaw_rate)[usable].max() < STRAIGHT or not steer_angle[usable].any():
        raise SandboxError(f"{path}: the car never steers or turns, so there is nothing to fit")

    notes = list(log.assumptions)
    gripping = usable & ~(np.abs(drift_angle) > DRIFTING)
    if gripping.sum() > 0.9 * usable.sum() and steer_angle[gripping] @ yaw_rate[gripping] < 0:
        steer_angle = -steer_angle
        notes.append("steering and yaw rate have opposite signs, so the steering was mirrored")
    half_second = TICK_RATE // 2 + 1
    whole = Stretch(
        time,
        savgol_filter(speed, half_second, 2),
        savgol_filter(speed, half_second, 2, deriv=1, delta=TICK),
        steer_angle,
        yaw_rate,
        drift_angle,
        pedals,
    )
    return [Stretch(*(channel[cut] for channel in whole)) for cut in cuts], notes


def replay_stretch(car: CarSetup, stretch: Stretch, restart_ticks: int | None = None) -> Floats:
    """The model's yaw rate and drift angle in each tick, as two rows.

    It starts from the log's motion, and again every `restart_ticks`. Restarts keep a poor setup
    from spinning away, which would tell a search nothing.
    """
    if not stretch.pedals.size:  # the log's speed already shows its own gear changes
        car = with_values(car, {"drivetrain.shift_time": 0.0})
    simulation, driver = Simulation(), LogDriver(car, stretch)
    simulation.add_car(car, speed=float(stretch.speed[0]))
    logged, frame = stretch.motion, simulation.frames[0]
    response = np.zeros_like(logged)
    for tick in range(len(stretch.time)):
        response[:, tick] = frame.yaw_rate, frame.drift_angle
        if tick % (restart_ticks or len(stretch.time)) == 0:
            # Averaging the error, not the log, removes noise without blunting a quick change.
            recent = slice(max(tick - AVERAGED_TICKS, 0), tick + 1)
            error = np.nan_to_num(logged[:, recent] - response[:, recent]).mean(axis=1)
            response[:, tick] += error
            yaw_rate, drift_angle = response[:, tick].tolist()
            state, speed = simulation.car_state(0), float(stretch.speed[tick])
            course = frame.heading + drift_angle
            state[3:6] = speed * cos(course), speed * sin(course), yaw_rate
            simulation.load_car_state(0, state)
        (frame,) = simulation.step((driver.drive(frame),))
    return response


class LogDriver:
    """Steers as the log did. It works the pedals as logged, or else so as to keep the speed."""

    def __init__(self, car: CarSetup, stretch: Stretch) -> None:
        self._pedals, self._mass = SpeedController(car), car.body.mass
        self._full_braking = car.brakes.torque / car.tires.radius + 1e-6
        steer = stretch.steer_angle / radians(car.steering.lock_deg)
        # A row holds the steering of the tick that led up to it.
        self._steer = np.append(steer[1:], steer[-1]).tolist()
        self._logged_pedals = np.vstack((stretch.pedals[1:], stretch.pedals[-1:])).tolist()
        self._speed, self._acceleration = stretch.speed.tolist(), stretch.acceleration.tolist()
        self._drift = np.nan_to_num(stretch.drift_angle).tolist()
        self._driven = slice(2, 4) if self._pedals.drives_rear else slice(2)
        self._resistance = 0.0
        """What drag and cornering take, in m/s², as learned from the car's response."""

    def drive(self, frame: Frame, others: Sequence[Frame] = ()) -> Controls:
        tick = round(frame.time * TICK_RATE)
        if logged := self._logged_pedals[tick]:
            throttle, brake, handbrake, gear = logged
            return Controls(self._steer[tick], throttle, brake, handbrake, gear=round(gear))
        wanted = self._acceleration[tick] + SPEED_GAIN * (self._speed[tick] - frame.speed)
        gained = accel_along_path(frame)
        learned = self._resistance + (wanted - gained) * TICK / FORCE_RESPONSE_TIME
        self._resistance = clamp(learned, -0.3 * GRAVITY, 0.6 * GRAVITY)
        force = self._mass * (wanted + self._resistance)
        throttle = self._pedals.throttle_for(frame, 0.0, force)
        brake = 0.0
        if throttle < 0:  # the brakes do the part that the closed throttle does not
            coasting = self._pedals.throttle_for(frame, 0.0)
            brake = -force * throttle / (throttle - coasting) / self._full_braking
            brake = min(brake, self._pedals.brake_short_of_locking(frame))
        else:  # side grip first: a real driver gives up speed sooner than spin
            slip = max(wheel.saturation for wheel in frame.wheels[self._driven])
            throttle *= ramp(slip, 1.0, 0.6) if abs(self._drift[tick]) < DRIFTING else 1.0
        return Controls(self._steer[tick], throttle, brake)


def _steering(log: Log, ratio: float | None) -> Floats:
    if "steer_angle" in log or "steering_wheel_angle" not in log:
        return log["steer_angle"] / (ratio or 1.0)
    if ratio is None:
        raise SandboxError(
            f"{log.table.path}: it has the steering wheel's angle, not the road wheels'; "
            "give the car's --steering-ratio, such as 15"
        )
    return log["steering_wheel_angle"] / ratio


def _pedals(log: Log) -> Floats:
    """A real logger's pedals are of no use, since its engine and brakes are not the model's."""
    table = log.table
    if not set(PEDALS) <= set(table.names):
        return np.empty((len(table.rows), 0))
    columns = [table.optional_numbers(table.names.index(name)) for name in PEDALS]
    return np.array([[cell or 0.0 for cell in column] for column in columns]).T


def _without_spikes(steering: Floats) -> Floats:
    """Hampel's filter, which leaves every other row as it is."""
    median = median_filter(steering, 9, mode="nearest")
    distance = np.abs(steering - median)
    return np.where(distance > max(SPIKE, 5 * distance.std()), median, steering)


def _cuts(usable: Flags, straight: Flags) -> Iterator[slice]:
    shortest, longest = STRETCH_TICKS
    settled = minimum_filter1d(straight, TICK_RATE // 4)
    edges = [0, *(np.flatnonzero(np.diff(usable)) + 1).tolist(), len(usable)]
    for start, end in pairwise(edges):
        while end - start >= shortest and usable[start]:
            straights = np.flatnonzero(settled[start + shortest : start + longest])
            stop = start + (shortest + int(straights[0]) if straights.size else longest)
            stop = end if end - stop < shortest else stop
            yield slice(start, stop)
            start = stop
