"""The robot's pedals while it grips: how hard to drive and brake with what cornering leaves."""

from typing import Final

from sandbox.core.maths import clamp
from sandbox.core.stateful import Copyable
from sandbox.drivers.estimator import AxleState
from sandbox.drivers.speed_control import SpeedController, anti_lock, spare_grip
from sandbox.vehicle.setup import CarSetup

FRONT_FLOOR, REAR_FLOOR = 0.35, 0.2
"""The shares of grip that the pedals may always use, since they cost little cornering."""
MOST_TURNING: Final = 0.8
"""Under braking, no more of the front's grip is set aside for a turn that is still to come."""
ENGINE_BRAKING: Final = 0.85
"""The share of the rear's spare grip that the engine's drag may fill."""
RELIEF: Final = 0.15
"""The share of the rear's grip by which the throttle may offset its brakes."""


class GripPedals(Copyable):
    """Forces are in newtons at the road. The drive is the engine's, and negative when it drags."""

    def __init__(self, car: CarSetup, state: AxleState) -> None:
        self._state, self._pedals = state, SpeedController(car)
        self._mass, self._front_weight = car.body.mass, car.body.front_weight
        self._front_long, self._rear_long = (
            car.tires.front.longitudinal_grip,
            car.tires.rear.longitudinal_grip,
        )
        self._with_wheels = 1 + 4 * self._pedals.wheel_mass / car.body.mass

    def forces(self, acceleration: float, lateral: float) -> tuple[float, float]:
        """The drive and the braking that come nearest to an acceleration, with no tire let go."""
        frame = self._state.frame
        force, turning = self._pedals.force_for(frame, acceleration), self._mass * abs(lateral)
        if force > self._pedals.coasting(frame):
            return self._driving(force, turning), 0.0
        return self._slowing(force, turning)

    def _driving(self, force: float, turning: float) -> float:
        """Turning comes before speeding up, so the grip that it asks for is set aside."""
        state, pedals, frame = self._state, self._pedals, self._state.frame
        front = spare_grip(state.front_grip, turning * self._front_weight, FRONT_FLOOR)
        rear = spare_grip(state.rear_grip, turning * (1 - self._front_weight), REAR_FLOOR)
        most = _most_shared(front * self._front_long, rear * self._rear_long, pedals.front_drive)
        share = front / state.front_grip if pedals.front_drive > 0.5 else rear / state.rear_grip
        revving = (pedals.engine_mass(frame) + 2 * pedals.wheel_mass) * state.mean_accel
        drive = min(force, most + revving + pedals.traction_correction(frame, share))
        return max(drive, -most, pedals.coasting(frame))

    def _slowing(self, force: float, turning: float) -> tuple[float, float]:
        """The engine drags only as far as the driven tires have grip left for it.

        With rear-wheel drive, a little throttle can also relieve rear tires of too much brake.
        """
        state, pedals, frame = self._state, self._pedals, self._state.frame
        turning = min(turning * self._front_weight, MOST_TURNING * state.front_grip)
        turning = max(turning, abs(state.front_lat))
        front = (
            spare_grip(state.front_grip, turning, FRONT_FLOOR)
            * self._front_long
            * self._with_wheels
        )
        rear = (
            spare_grip(state.rear_grip, state.rear_lat, REAR_FLOOR)
            * self._rear_long
            * self._with_wheels
        )
        bias, coasting = pedals.front_bias, pedals.coasting(frame)
        relief = 0.0 if pedals.front_drive else RELIEF * state.rear_grip
        most = min(_most_shared(front, rear + relief, bias) * anti_lock(frame), pedals.brakes)
        braking = min(coasting - force, most)
        front, rear = front - braking * bias, ENGINE_BRAKING * rear - braking * (1 - bias)
        most_drag = _most_shared(front, rear, pedals.front_drive)
        most_drag -= pedals.engine_mass(frame) * min(state.mean_accel, 0.0)
        drive = clamp(-most_drag, coasting, relief)
        return drive, min(drive - force, most)


def _most_shared(front: float, rear: float, front_share: float) -> float:
    """The most of a force that is shared between the axles, given the most that each can take."""
    return min(front / (front_share + 1e-6), rear / (1 - front_share + 1e-6))
