"""The understeer gradient, by the constant-radius method.

The car coasts, so the number is that of its tires and balance. Under power, a limited-slip
differential would add understeer that grows with the air's drag and not with the cornering.
"""

from math import atan, degrees, sqrt

from sandbox.core.clock import TICK_RATE
from sandbox.core.maths import GRAVITY
from sandbox.lab.metric import Metric, Reading, UnableError
from sandbox.lab.trials.cornering import Cornering, weakest_grip
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

RADIUS = 100.0
GRIP_SHARES = 0.05, 0.15
"""The two steady states lie well within the straight part of any tire's curve."""
SETTLING_TIME = 4
TOLERANCE = 0.05


def _steady_state(car: CarSetup, grip_share: float) -> tuple[float, float]:
    """The lateral acceleration in g, and the steering beyond what the geometry asks for."""
    speed = sqrt(grip_share * weakest_grip(car) * RADIUS)
    speed += car.tires.rolling_resistance * GRAVITY * SETTLING_TIME
    cornering = Cornering(car, RADIUS, speed)
    for _ in range(SETTLING_TIME * TICK_RATE):
        frame = cornering.coast()
    curvature = frame.yaw_rate / frame.speed
    if abs(curvature * RADIUS - 1) > TOLERANCE:
        raise UnableError(f"does not settle on a {RADIUS:.0f} m circle")
    geometric = atan(car.body.wheelbase * curvature)
    return frame.speed * frame.yaw_rate / GRAVITY, frame.steer_angle - geometric


def _trial(car: CarSetup, _track: TrackSpec) -> Reading:
    (slow_g, slow_steer), (fast_g, fast_steer) = (_steady_state(car, s) for s in GRIP_SHARES)
    return Reading(degrees((fast_steer - slow_steer) / (fast_g - slow_g)))


UNDERSTEER = Metric(
    key="understeer_gradient_deg",
    label="Understeer gradient",
    unit="°/g",
    decimals=2,
    better=0,
    meaning="The extra steering that each g takes in gentle cornering. Negative is oversteer.",
    phrases=("has {} less understeer", "has {} more understeer"),
    trial=_trial,
)
