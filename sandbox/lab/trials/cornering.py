"""Cornering with the tires gripping, on open asphalt."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import atan, cos, degrees, hypot, radians, sin, sqrt

import numpy as np

from sandbox.core.clock import TICK, TICK_RATE
from sandbox.core.controls import Controls
from sandbox.core.frame import Frame
from sandbox.core.maths import GRAVITY, clamp, lerp, ramp
from sandbox.drivers.speed_control import SpeedController, accel_along_path
from sandbox.lab.metric import Metric, Reading, Readings, UnableError
from sandbox.lab.trials.straight_line import KM_H, NO_SUSPENSION
from sandbox.race.combos import DRIFT_ANGLE
from sandbox.sim.session import Session
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.gearbox import upshift_speeds
from sandbox.vehicle.setup import CarSetup

# Tuned by driving the bundled cars.
YAW_GAIN, YAW_LEARNING = 1.5, 5.0
SPEED_GAIN, SPEED_LEARNING = 0.3, 0.3

SKIDPAD_RADIUS = 30.0
FIRST_SHARES = 0.6, 0.3, 0.1
"""Of the tires' grip, to start at. A car that is already past its limit there starts lower."""
LAST_SHARE = 1.5
RISE = 0.02
"""How much more of the grip is asked for each second."""
SETTLING_TICKS = 3 * TICK_RATE
WIDEST = 1.1 * SKIDPAD_RADIUS
SLOWEST = 0.9
"""Of the speed that is asked for."""
NEAR_LIMIT = 0.9

UNDERSTEER_RADIUS = 100.0
GENTLE_SHARES = 0.05, 0.15
"""Of the grip. Both lie well within the straight part of any tire's curve."""
COASTING_TIME = 4
SETTLED = 0.05

STEP_SPEED, STEP_SHARE, RESPONSE = 80 * KM_H, 0.4, 0.9
"""ISO 7401 steps the steering to about 0.4 g, and times 90 % of the final yaw rate."""

HAIRPIN_RADIUS = 15.0
HAIRPIN_SHARE = 0.6
"""Of the grip, which goes to cornering in the hairpin."""
OPENING_TICKS = 3 * TICK_RATE
EXIT_HELD_TICKS = TICK_RATE // 4
WALKING_PACE = 2.5


def weakest_grip(car: CarSetup) -> float:
    """The acceleration that the weaker tires could give if no load moved."""
    return GRAVITY * min(car.tires.front.max_grip, car.tires.rear.max_grip)


def gear_for(car: CarSetup, speed: float) -> int:
    """The lowest that reaches a speed, or else the top one."""
    return 1 + sum(upshift < speed for upshift in upshift_speeds(car))


class CircleDriver:
    """Steering and throttle each have an integral term, so that both settle exactly."""

    def __init__(self, car: CarSetup, radius: float, speed: float) -> None:
        self._session, self.radius = Session(car, speed=speed), radius
        self.gear: int | None = None
        self._speed_control = SpeedController(car)
        self._lock, self._wheelbase = radians(car.steering.lock_deg), car.body.wheelbase
        self._extra_steer = self._push = 0.0

    def coast(self) -> Frame:
        return self._session.step(Controls(self._steer(), clutch=1.0))

    def drive(self, throttle: float) -> Frame:
        return self._session.step(Controls(self._steer(), throttle, gear=self.gear))

    def drive_at(self, speed: float) -> Frame:
        frame = self._session.frame
        lag = speed - frame.speed
        self._push = clamp(self._push + SPEED_LEARNING * lag * TICK, 0.0, 1.0)
        return self.drive(self._speed_control.throttle_for(frame, self._push + SPEED_GAIN * lag))

    def _steer(self) -> float:
        frame, geometric = self._session.frame, self._wheelbase / self.radius
        shortfall = geometric - self._wheelbase * frame.yaw_rate / max(frame.speed, 1.0)
        self._extra_steer += YAW_LEARNING * shortfall * TICK
        return (geometric + YAW_GAIN * shortfall + self._extra_steer) / self._lock


def _across_path(frame: Frame) -> float:
    return frame.accel_lat * cos(frame.drift_angle) - frame.accel_long * sin(frame.drift_angle)


def _slides(frame: Frame) -> bool:
    rear = frame.wheels[2]
    return abs(rear.slip_angle) > max(DRIFT_ANGLE, rear.peak_slip_angle)


def _extra_steering(car: CarSetup, frame: Frame) -> float:
    """In degrees, beyond what the geometry of the turn asks for."""
    return degrees(frame.steer_angle - atan(car.body.wheelbase * frame.yaw_rate / frame.speed))


def _best_mean(values: Sequence[float], ticks: int) -> float:
    return float(np.convolve(values, np.full(ticks, 1 / ticks), "valid").max())


def _speeding_up(car: CarSetup, first_share: float) -> Iterator[Frame]:
    """Around the skidpad, until the car runs wide, slides or lags."""
    limit_speed = sqrt(weakest_grip(car) * SKIDPAD_RADIUS)
    driver = CircleDriver(car, SKIDPAD_RADIUS, limit_speed * sqrt(first_share))
    for tick, share in enumerate(np.arange(first_share, LAST_SHARE, RISE * TICK).tolist()):
        speed = limit_speed * sqrt(share)
        frame = driver.drive_at(speed)
        if tick >= SETTLING_TICKS:
            runs_wide = frame.speed**2 > _across_path(frame) * WIDEST
            if runs_wide or _slides(frame) or frame.speed < SLOWEST * speed:
                return
            yield frame


def _skidpad_trial(car: CarSetup, _track: TrackSpec) -> Readings:
    for share in FIRST_SHARES:
        if len(frames := list(_speeding_up(car, share))) >= TICK_RATE:
            pulls = [_across_path(frame) for frame in frames]
            best = _best_mean(pulls, TICK_RATE)
            near = next(
                f for f, pull in zip(frames, pulls, strict=True) if pull >= NEAR_LIMIT * best
            )
            return {
                "skidpad_g": Reading(best / GRAVITY),
                "limit_understeer_deg": Reading(_extra_steering(car, near)),
            }
    raise UnableError(f"cannot keep its speed on a {SKIDPAD_RADIUS:.0f} m circle")


def _coast_around(car: CarSetup, grip_share: float) -> tuple[float, float]:
    """The lateral acceleration in g, and the extra steering that it takes.

    Under power, a limited-slip differential would add understeer that grows with the air's drag.
    """
    speed = sqrt(grip_share * weakest_grip(car) * UNDERSTEER_RADIUS)
    speed += car.tires.rolling_resistance * GRAVITY * COASTING_TIME
    driver = CircleDriver(car, UNDERSTEER_RADIUS, speed)
    for _ in range(COASTING_TIME * TICK_RATE):
        frame = driver.coast()
    if abs(frame.yaw_rate * UNDERSTEER_RADIUS - frame.speed) >= SETTLED * frame.speed:
        raise UnableError(f"does not settle on a {UNDERSTEER_RADIUS:.0f} m circle")
    return frame.speed * frame.yaw_rate / GRAVITY, _extra_steering(car, frame)


def _understeer_trial(car: CarSetup, _track: TrackSpec) -> Readings:
    (slow_g, slow_steer), (fast_g, fast_steer) = (_coast_around(car, s) for s in GENTLE_SHARES)
    return {"understeer_gradient_deg": Reading((fast_steer - slow_steer) / (fast_g - slow_g))}


def _hairpin_trial(car: CarSetup, _track: TrackSpec) -> Readings:
    """With no drive to lock it, a limited-slip differential turns more freely than a welded one."""
    driver = CircleDriver(
        car, HAIRPIN_RADIUS, sqrt(HAIRPIN_SHARE * weakest_grip(car) * HAIRPIN_RADIUS)
    )
    for _ in range(2 * TICK_RATE):
        frame = driver.coast()
    if frame.speed < WALKING_PACE or _slides(frame):
        raise UnableError("does not coast around a hairpin")
    return {"hairpin_understeer_deg": Reading(_extra_steering(car, frame))}


def _step_steer_trial(car: CarSetup, _track: TrackSpec) -> Readings:
    """A first run finds the steering angle that the turn takes, and a second steps to it."""
    driver = CircleDriver(car, STEP_SPEED**2 / (STEP_SHARE * weakest_grip(car)), STEP_SPEED)
    for _ in range(2 * TICK_RATE):
        steady = driver.coast()
    session = Session(car, speed=STEP_SPEED)
    step = Controls(steady.steer_angle / radians(car.steering.lock_deg), clutch=1.0)
    frames = [session.frame, *(session.step(step) for _ in range(2 * TICK_RATE))]
    if _slides(frames[-1]) or frames[-1].yaw_rate <= 0:
        raise UnableError("is unstable at 80 km/h")
    goal = RESPONSE * frames[-1].yaw_rate
    before, after = next(pair for pair in pairwise(frames) if pair[1].yaw_rate >= goal)
    time = lerp(before.time, after.time, ramp(goal, before.yaw_rate, after.yaw_rate))
    roll = Reading(degrees(steady.roll) * GRAVITY / steady.accel_lat)
    return {
        "step_steer_time": Reading(time),
        "steering_weight": Reading(-steady.steer_torque * GRAVITY / steady.accel_lat),
        "roll_gradient_deg": roll if car.suspension else Reading(None, NO_SUSPENSION),
    }


def _corner_exit_trial(car: CarSetup, _track: TrackSpec) -> Readings:
    """The steering unwinds as the speed rises, so that the cornering force stays the same."""
    cornering = HAIRPIN_SHARE * weakest_grip(car)
    speed = sqrt(cornering * HAIRPIN_RADIUS)
    driver = CircleDriver(car, HAIRPIN_RADIUS, speed)
    driver.gear = gear_for(car, 2 * speed)
    for _ in range(2 * TICK_RATE):
        frame = driver.drive_at(speed)
    first_throttle, pushes = frame.throttle, []
    for tick in range(OPENING_TICKS + EXIT_HELD_TICKS):
        driver.radius = max(frame.speed, speed) ** 2 / cornering
        frame = driver.drive(first_throttle + tick / OPENING_TICKS)
        if _slides(frame) or _across_path(frame) < cornering / 2:
            break
        pushes.append(accel_along_path(frame))
    if len(pushes) < EXIT_HELD_TICKS:
        raise UnableError("cannot hold the corner")
    return {"corner_exit_g": Reading(_best_mean(pushes, EXIT_HELD_TICKS) / GRAVITY)}


def _turning_trial(car: CarSetup, _track: TrackSpec) -> Readings:
    """Coasting, so that the engine has no say."""
    session, controls = Session(car, speed=WALKING_PACE), Controls(1.0, clutch=1.0)
    winding_on = car.steering.lock_deg / car.steering.rate_deg_s
    frames = [session.step(controls) for _ in range(round((winding_on + 1) * TICK_RATE))]
    frame = next((each for each in frames if each.speed < WALKING_PACE / 2), frames[-1])
    if frame.time < winding_on or frame.yaw_rate <= 0:
        raise UnableError("does not keep rolling at full lock")
    radius = frame.speed / frame.yaw_rate
    center_x, center_y = -radius * sin(frame.drift_angle), radius * cos(frame.drift_angle)
    widest = max(hypot(x - center_x, y - center_y) for x, y in car.body.outline)
    return {"turning_circle": Reading(2 * widest)}


METRICS = (
    Metric(
        "skidpad_g", "Skidpad", "Cornering", "g", decimals=3, better=1,
        meaning="The most lateral acceleration held on a circle of 30 m radius, without drifting.",
        phrases=("corners {} less hard", "corners {} harder"),
        trial=_skidpad_trial, noise_share=0.003,
    ),
    Metric(
        "limit_understeer_deg", "Understeer at the limit", "Cornering", "°", decimals=2, better=0,
        meaning="The extra steering at 90 % of the skidpad's limit. Negative is oversteer.",
        phrases=("understeers {} less at the limit", "understeers {} more at the limit"),
        trial=_skidpad_trial, noise_share=0.02, least_noise=0.04,
    ),
    Metric(
        "understeer_gradient_deg", "Understeer gradient", "Cornering", "°/g", decimals=2, better=0,
        meaning="The extra steering that each g takes in gentle cornering. Negative is oversteer.",
        phrases=("has {} less understeer", "has {} more understeer"),
        trial=_understeer_trial, least_noise=0.02,
    ),
    Metric(
        "hairpin_understeer_deg", "Hairpin understeer", "Cornering", "°", decimals=2, better=0,
        meaning="The extra steering while coasting on a 15 m radius. A locked axle takes more.",
        phrases=("pushes {} less into a hairpin", "pushes {} more into a hairpin"),
        trial=_hairpin_trial, least_noise=0.02,
    ),
    Metric(
        "step_steer_time", "Steering response", "Cornering", "s", decimals=3, better=-1,
        meaning="After a step of the steering at 80 km/h, the time to 90 % of the final yaw rate.",
        phrases=("turns in {} sooner", "turns in {} later"),
        trial=_step_steer_trial, noise_share=0.01,
    ),
    Metric(
        "steering_weight", "Steering weight", "Cornering", "N m/g", decimals=0, better=0,
        meaning="The torque that centers the front wheels, for each g of cornering.",
        phrases=("steers {} lighter", "steers {} heavier"),
        trial=_step_steer_trial,
    ),
    Metric(
        "roll_gradient_deg", "Body roll", "Cornering", "°/g", decimals=2, better=0,
        meaning="How far the body leans for each g of cornering.",
        phrases=("leans {} less", "leans {} more"),
        trial=_step_steer_trial,
    ),
    Metric(
        "corner_exit_g", "Corner-exit traction", "Cornering", "g", decimals=3, better=1,
        meaning="The most forward acceleration while cornering with 60 % of the grip.",
        phrases=("pulls {} less out of a corner", "pulls {} more out of a corner"),
        trial=_corner_exit_trial, noise_share=0.01,
    ),
    Metric(
        "turning_circle", "Turning circle", "Cornering", "m", decimals=2, better=-1,
        meaning="Wall to wall, at full lock and walking pace.",
        phrases=("turns around in {} less", "needs {} more to turn around"),
        trial=_turning_trial, noise_share=0.003,
    ),
)  # fmt: skip
