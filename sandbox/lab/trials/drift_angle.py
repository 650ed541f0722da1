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

    def __init__(self, car: CarSetup, gear: int) -> None:
        self._drift = CircleDrift(car, gear, DRIFT_ANGLE)
        self.held = 0.0
        """The most that the angle never fell below, as measured and not as aimed for."""

    def holds(self, angle: float) -> bool:
        drift = self._drift.fork()
        if not drift.deepen_to(angle):
            return False
        arrived, least = drift.fork(), drift.angle
        for _ in range(HELD_TICKS):
            if not drift.step():
                return False
            least = min(least, drift.angle)
        self._drift, self.held = arrived, max(self.held, least)
        return True


def _trial(car: CarSetup, _track: TrackSpec) -> Reading:
    aimed, held = DRIFT_ANGLE, 0.0
    for gear in drift_gears(car):
        attempts = _Attempts(car, gear)
        if held and not attempts.holds(aimed):
            break
        aimed = bisect(attempts.holds, aimed, DEEPEST, PRECISION)
        held = max(held, attempts.held)
    if held < DRIFT_ANGLE:
        raise UnableError("cannot hold a drift on the circle")
    return Reading(degrees(held))


DRIFT_ANGLE_HELD = Metric(
    key="max_drift_angle_deg",
    label="Largest drift angle",
    unit="°",
    decimals=1,
    better=1,
    meaning="The most angle held for 5 s on a circle of 25 m radius.",
    phrases=("holds {} less angle", "holds {} more angle"),
    trial=_trial,
)
