"""The gearbox: which ratio is in, and when an automatic changes it."""

from itertools import pairwise
from typing import Final

from sandbox.core.clock import TICK_RATE
from sandbox.core.controls import NEUTRAL, REVERSE
from sandbox.core.stateful import State, Stateful
from sandbox.vehicle.engine import RPM, TorqueCurve
from sandbox.vehicle.setup import CarSetup

LATEST_UPSHIFT: Final = 0.96
"""As a share of the redline: just short of the limiter."""

# Both are shares of the upshift speed. Waiting for the ground speed keeps a drift in gear, and
# the gap between the two stops the box from hunting.
UPSHIFT_GROUND_SPEED: Final = 0.76
DOWNSHIFT_SPEED: Final = 0.72


def overall_ratio(setup: CarSetup, gear: int) -> float:
    """Engine turns for each turn of the driven wheels: negative in reverse, 0 in neutral."""
    drivetrain = setup.drivetrain
    if gear == NEUTRAL:
        return 0.0
    ratio = -drivetrain.gears[0] if gear == REVERSE else drivetrain.gears[gear - 1]
    return ratio * drivetrain.final_drive


def overall_ratios(setup: CarSetup) -> dict[int, float]:
    """Of every gear, by its number."""
    gears = range(REVERSE, len(setup.drivetrain.gears) + 1)
    return {gear: overall_ratio(setup, gear) for gear in gears}


def upshift_speeds(setup: CarSetup) -> list[float]:
    """For each gear but the top one, the road speed from which the next pulls harder."""
    curve = TorqueCurve(setup.engine)
    latest = LATEST_UPSHIFT * setup.engine.redline_rpm
    speeds = []
    for ratio, next_ratio in pairwise(setup.drivetrain.gears):
        drop = next_ratio / ratio
        rpm = latest
        while rpm > latest / 2 and curve.at(rpm * drop) * drop > curve.at(rpm):
            rpm -= latest / 200
        speeds.append(rpm * RPM * setup.tires.radius / (ratio * setup.drivetrain.final_drive))
    return speeds


class Gearbox(Stateful):
    REMEMBERS = ("gear", "shift_ticks_left")

    def __init__(self, setup: CarSetup, speed: float) -> None:
        self.top_gear = len(setup.drivetrain.gears)
        self.ratios = overall_ratios(setup)
        self._upshift_speeds = upshift_speeds(setup)
        self._shift_ticks = max(1, round(setup.drivetrain.shift_time * TICK_RATE))
        self.gear = self._gear_for(speed)
        self.shift_ticks_left = 0

    def load_state(self, state: State) -> None:
        self.gear, self.shift_ticks_left = map(round, state)

    def select(self, wanted: int | None, ground_speed: float, tread_speed: float) -> None:
        """Follow the driver's choice of gear for a tick, or make one if there is none."""
        if self.shift_ticks_left:
            self.shift_ticks_left -= 1
        if wanted is None:
            wanted = self._automatic_choice(ground_speed, tread_speed)
        elif wanted != self.gear:
            wanted = max(REVERSE, min(wanted, self.top_gear))
        if wanted != self.gear:
            # Out of neutral there is nothing to wait for: the revs are dropped on the clutch.
            self.shift_ticks_left = 0 if self.gear == NEUTRAL else self._shift_ticks
            self.gear = wanted

    def _gear_for(self, speed: float) -> int:
        return sum([speed > DOWNSHIFT_SPEED * upshift for upshift in self._upshift_speeds], 1)

    def _automatic_choice(self, ground_speed: float, tread_speed: float) -> int:
        gear = self.gear
        if gear < 1:
            return self._gear_for(ground_speed)
        if self.shift_ticks_left:
            return gear
        fastest = ground_speed if ground_speed > tread_speed else tread_speed
        if gear < self.top_gear:
            upshift = self._upshift_speeds[gear - 1]
            if tread_speed > upshift and ground_speed > UPSHIFT_GROUND_SPEED * upshift:
                return gear + 1
        if gear > 1 and fastest < DOWNSHIFT_SPEED * self._upshift_speeds[gear - 2]:
            return gear - 1
        return gear
