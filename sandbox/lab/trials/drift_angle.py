"""The largest drift angle that the car holds for five seconds on a circle, in its best gear."""

from math import degrees, radians

from sandbox.core.clock import TICK_RATE
from sandbox.lab.metric import Metric, Reading, UnableError
from sandbox.lab.trials.bisection import bisect
from sandbox.lab.trials.circle_drift import CircleDrift, drift_gears
from sandbox.rules.combos import DRIFT_ANGLE
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

HELD_TICKS = 5 * TICK_RATE
DEEPEST = radians(79)
PRECISION = radians(0.3)


class _Attempts:
    """Each deepens the drift to an angle and stays there, going on from the last that worked."""

    def __init__(self, car: CarSetup) -> None:
        self._car = car
        self._gears = drift_gears(car)
        self._drifts: dict[int, CircleDrift] = {}
        self.held = 0.0
        """The most that the angle never fell below, as measured and not as aimed for."""

    def holds(self, angle: float) -> bool:
        """More angle takes more wheelspin, so running out of revs earns a higher gear."""
        for gear in self._gears:
            if gear not in self._drifts:
                self._drifts[gear] = CircleDrift(self._car, gear, DRIFT_ANGLE)
            drift = self._drifts[gear].fork()
            if drift.deepen_to(angle):
                arrived = drift.fork()
                if least := drift.hold(HELD_TICKS):
                    self._drifts[gear], self.held = arrived, max(self.held, least)
                    self._gears = range(gear, self._gears.stop)
                    return True
            if not drift.ran_out_of_revs:
                break
        return False


def _trial(car: CarSetup, _track: TrackSpec) -> Reading:
    attempts = _Attempts(car)
    bisect(attempts.holds, DRIFT_ANGLE, DEEPEST, PRECISION)
    if attempts.held < DRIFT_ANGLE:
        raise UnableError("cannot hold a drift on the circle")
    return Reading(degrees(attempts.held))


DRIFT_ANGLE_HELD = Metric(
    key="max_drift_angle_deg",
    label="Largest drift angle",
    unit="°",
    decimals=1,
    better=1,
    meaning="The most angle held for 5 s on a circle of 25 m radius.",
    phrases=("holds {} less angle", "holds {} more angle"),
    trial=_trial,
    drifting=True,
)
