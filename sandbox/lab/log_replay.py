"""Drives a setup with a log's steering while holding the log's speed."""

from collections.abc import Sequence
from itertools import islice, product
from math import cos, radians, sin
from typing import NamedTuple

import numpy as np

from sandbox.core.clock import TICK, TICK_RATE
from sandbox.core.controls import Controls
from sandbox.core.frame import Frame
from sandbox.core.maths import GRAVITY, clamp, ramp
from sandbox.core.processes import Pool
from sandbox.core.stateful import Copyable
from sandbox.drivers.speed_control import SpeedController, accel_along_path
from sandbox.lab.fields import with_values
from sandbox.sim.simulation import Simulation
from sandbox.sim.world import MOTION_NAMES
from sandbox.track.arrays import Floats
from sandbox.vehicle.setup import CarSetup

DRIFTING = radians(6)
"""A drift angle past which the driver is taken to be sliding on purpose."""
AVERAGED_TICKS = 8
"""Before a restart, over which the model's error is averaged."""
_VELOCITIES = slice(MOTION_NAMES.index("velocity_x"), len(MOTION_NAMES))
"""In a car's state, which begins with its motion: along x, along y, and in yaw."""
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


def replay_stretches(
    cars: Sequence[CarSetup],
    stretches: Sequence[Stretch],
    pool: Pool,
    restart_ticks: int | None = None,
) -> list[list[Floats]]:
    """For each setup and stretch, the model's yaw rate and drift angle in each tick, as two rows.

    The model starts from the log's motion, and again every `restart_ticks`. Restarts keep a poor
    setup from spinning away, which would tell a search nothing.
    """
    if not stretches[0].pedals.size:  # the log's speed already shows its own gear changes
        cars = [with_values(car, {"drivetrain.shift_time": 0.0}) for car in cars]
    responses = pool.map(_replay, product(cars, stretches, [restart_ticks]))
    return [list(islice(responses, len(stretches))) for _ in cars]


def _replay(car: CarSetup, stretch: Stretch, restart_ticks: int | None) -> Floats:
    simulation, driver = Simulation(), LogDriver(car, stretch)
    simulation.add_car(car, speed=float(stretch.speed[0]))
    logged, frame = stretch.motion, simulation.frames[0]
    yaw_rates: list[float] = []
    drift_angles: list[float] = []
    ticks = len(stretch.time)
    for tick in range(ticks):
        yaw_rates.append(frame.yaw_rate)
        drift_angles.append(frame.drift_angle)
        if tick % (restart_ticks or ticks) == 0:
            # Averaging the error, not the log, removes noise without blunting a quick change.
            recent = slice(max(tick - AVERAGED_TICKS, 0), tick + 1)
            model = np.array((yaw_rates[recent], drift_angles[recent]))
            error = np.nan_to_num(logged[:, recent] - model).mean(axis=1)
            yaw_rate, drift_angle = (model[:, -1] + error).tolist()
            yaw_rates[-1], drift_angles[-1] = yaw_rate, drift_angle
            state, speed = simulation.car_state(0), float(stretch.speed[tick])
            course = frame.heading + drift_angle
            state[_VELOCITIES] = speed * cos(course), speed * sin(course), yaw_rate
            simulation.load_car_state(0, state)
        (frame,) = simulation.step((driver.drive(frame),))
    return np.array((yaw_rates, drift_angles))


class LogDriver(Copyable):
    """Steers as the log did. It works the pedals as logged, or else so as to keep the speed."""

    def __init__(self, car: CarSetup, stretch: Stretch) -> None:
        self._speed_control, self._mass = SpeedController(car), car.body.mass
        self._full_braking = car.brakes.torque / car.tires.radius + 1e-6
        steer = stretch.steer_angle / radians(car.steering.lock_deg)
        # A row holds the steering of the tick that led up to it.
        self._steer: list[float] = np.append(steer[1:], steer[-1]).tolist()
        self._logged_pedals = np.vstack((stretch.pedals[1:], stretch.pedals[-1:])).tolist()
        self._speed: list[float] = stretch.speed.tolist()
        self._acceleration: list[float] = stretch.acceleration.tolist()
        self._drift: list[float] = np.nan_to_num(stretch.drift_angle).tolist()
        self._driven = slice(2, 4) if self._speed_control.drives_rear else slice(2)
        self._resistance = 0.0
        """What drag and cornering take, in m/s², as learned from the car's response."""

    def drive(self, frame: Frame) -> Controls:
        tick = round(frame.time * TICK_RATE)
        if logged := self._logged_pedals[tick]:
            throttle, brake, handbrake, gear = logged
            return Controls(self._steer[tick], throttle, brake, handbrake, gear=round(gear))
        wanted = self._acceleration[tick] + SPEED_GAIN * (self._speed[tick] - frame.speed)
        gained = accel_along_path(frame)
        learned = self._resistance + (wanted - gained) * TICK / FORCE_RESPONSE_TIME
        self._resistance = clamp(learned, -0.3 * GRAVITY, 0.6 * GRAVITY)
        force = self._mass * (wanted + self._resistance)
        throttle = self._speed_control.throttle_for(frame, 0.0, force)
        brake = 0.0
        if throttle < 0:  # the brakes do the part that the closed throttle does not
            coasting = self._speed_control.throttle_for(frame, 0.0)
            brake = -force * throttle / (throttle - coasting) / self._full_braking
            brake = min(brake, self._speed_control.brake_short_of_locking(frame))
        else:  # side grip first: a real driver gives up speed sooner than spin
            slip = max(wheel.saturation for wheel in frame.wheels[self._driven])
            throttle *= ramp(slip, 1.0, 0.6) if abs(self._drift[tick]) < DRIFTING else 1.0
        return Controls(self._steer[tick], clamp(throttle, 0.0, 1.0), clamp(brake, 0.0, 1.0))
