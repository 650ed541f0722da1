"""The drift controller under the assists and the robots, which differ in targets and gains.

Steering holds the rear axle's slip angle: what its tires need for the turn while they grip, or
the drift angle while they slide.

    wanted slip rate = angle gain × (wanted slip - slip)
    wanted yaw rate = the rate at which the path turns - wanted slip rate
    wanted yaw moment = yaw inertia × yaw gain × (wanted yaw rate - yaw rate)

The front tires supply that moment against the rear's, and their curve gives the steering angle.

Wheelspin holds the path. A sliding tire's force has a fixed size and points against its slip, so
wheelspin tilts it from sideways to forward. The front only balances the rear, so more tilt means
less cornering at both ends. Tilt also speeds the car up, and the foot brake takes that off again,
as a driver's left foot would.

This is a single-track model. It reads grip and forces from the frame, so it follows load, surface
and tire heat without knowing of them.
"""

from math import acos, atan, atan2, copysign, cos, hypot, pi, radians, sin, sqrt, tan
from typing import Final, NamedTuple

from sandbox.core.maths import clamp, lerp, ramp
from sandbox.core.stateful import Stateful
from sandbox.drivers.estimator import AxleState, going_ahead
from sandbox.drivers.speed_control import USEFUL_GRIP, SpeedController, anti_lock, spare_grip
from sandbox.vehicle.setup import CarSetup
from sandbox.vehicle.tires import TireCurve, tire_curve

MAX_ANGLE_RATE: Final = radians(130)
MOST_GRIPPING: Final = 0.8
"""The share of their peak slip angle that gripping rear tires are steered to."""
PARKING_LOCK: Final = radians(36)
"""A drift car's full lock is for counter-steering: turned into a corner, it only understeers."""
ROLLING_SPEEDS = 2.0, 5.0
"""Below these, geometry alone decides the steering."""

MAX_TILT: Final = radians(72)
"""Past this, much more wheelspin changes the force very little."""
REAR_HELP: Final = 0.5
"""The share of a change in yaw rate that wheelspin helps the steering with."""
NEARLY_LOCKED: Final = 0.85
"""The share of a locked wheel's backward tilt that the handbrake may give."""
LETTING_GO = 0.6, 1.0
"""The saturation over which the rear's force is measured rather than taken as its peak."""
SLIP_LEAD: Final = 0.1
"""The wheels are spun for a side speed that is still to come, by up to this share of the speed."""
INNER_WHEEL: Final = 0.12
"""Its share of the wheelspin: it may spin away through the differential, but has little load."""
LEAST_REAR_DRIVE: Final = 0.3
BRAKE_TIME: Final = 0.13
"""How gently the brake comes on in a drift, where it also turns the car."""
BRAKING_SHARE: Final = 0.7
"""Of the grip that steering leaves the front tires."""
GRIP_FLOOR: Final = 0.3
"""The share of the front's grip that is always counted on, whatever else it is doing."""
KNEE: Final = 0.85
"""Near the most cornering there is, wheelspin changes it little. Past this, the gain is held."""


class DriftGains(NamedTuple):
    angle: float
    """Per second, on asphalt. With less grip, everything must happen more slowly."""
    yaw: float
    """How quickly, per second, the yaw rate is brought to what is wanted."""
    feedforward: float
    """The share of the target's own rate that is steered for at once."""
    measured_path: float
    """From 0, turning as the path is asked to, so that a shortfall deepens the angle, to 1,
    turning as the path does."""


class DriftTarget(NamedTuple):
    lateral: float
    """Acceleration across the path, including what a slope gives."""
    drift_angle: float = 0.0
    drift_rate: float = 0.0
    sliding: float = 0.0
    """From 0, where steering serves the path and the rear tires grip, to 1, for the angle."""


class DriftController(Stateful):
    """After each update of the state, call `steer`, and then `slide` if the rear is to slide."""

    REMEMBERS = ("braking",)

    def __init__(self, car: CarSetup, state: AxleState, gains: DriftGains) -> None:
        body = car.body
        self.lock = radians(car.steering.lock_deg)
        self._state, self._gains, self._pedals = state, gains, SpeedController(car)
        self._front, self._rear = tire_curve(car.tires.front), tire_curve(car.tires.rear)
        self._mass, self._inertia, self._wheelbase = body.mass, body.inertia, body.wheelbase
        self._to_front, self._to_rear = body.to_front_axle, body.to_rear_axle
        self._long_grip = car.tires.rear.longitudinal_grip
        self._moment = 0.0
        self.braking = 0.0
        """The foot brake's force in a slide."""

    def steer(self, target: DriftTarget) -> float:
        """The front wheels' angle, which may lie past the lock."""
        state, frame = self._state, self._state.frame
        shortfall = self._yaw_rate_for(target) - frame.yaw_rate
        self._moment = self._inertia * self._gains.yaw * shortfall

        leftward = self._moment - state.drive_moment + self._to_rear * state.rear_lat
        leftward /= self._to_front
        force = (leftward - state.front_pull * sin(frame.steer_angle)) / cos(frame.steer_angle)
        peak = frame.wheels[0].peak_slip_angle
        slip = _slip_for(self._front, peak, force / state.front_grip, state.front_spin)
        angle = state.front_travel - slip
        into_turn = angle * state.rear_slip < 0
        if into_turn:
            angle = clamp(angle, -PARKING_LOCK, PARKING_LOCK)
        rolling = atan(self._wheelbase * target.lateral / state.speed**2)
        return lerp(rolling, angle, ramp(frame.speed, *ROLLING_SPEEDS) * going_ahead(frame))

    def share_of_lock(self, angle: float) -> float:
        return clamp(angle / self.lock, -1.0, 1.0)

    def _yaw_rate_for(self, target: DriftTarget) -> float:
        """Turn with the path, and swing the rear toward its wanted slip angle on top of that."""
        state, gains = self._state, self._gains
        grip = state.front_grip + state.rear_grip
        force = clamp(self._mass * (target.lateral - state.slope_pull), -grip, grip)
        asked_rate = (force / self._mass + state.slope_pull) / state.speed
        path_rate = lerp(asked_rate, state.mean_path_rate, gains.measured_path * target.sliding)

        rear_force = (self._to_front * force + state.drive_moment) / self._wheelbase
        peak = state.frame.wheels[2].peak_slip_angle
        slip_ratio = state.wheelspin / state.speed
        gripping = _slip_for(self._rear, peak, rear_force / state.rear_grip, slip_ratio)
        gripping = clamp(gripping, -MOST_GRIPPING * peak, MOST_GRIPPING * peak)
        # The rear axle swings wider than the center of mass, where drift angles are measured.
        wider = self._to_rear * path_rate / state.speed
        drifting = atan2(sin(target.drift_angle) - wider, cos(target.drift_angle))
        slip_error = lerp(gripping, drifting, target.sliding) - state.rear_slip

        haste = sqrt(state.surface)
        slip_rate = gains.angle * haste * slip_error + gains.feedforward * target.drift_rate
        return path_rate - clamp(slip_rate, -MAX_ANGLE_RATE * haste, MAX_ANGLE_RATE * haste)

    def tilts(self, lateral: float, least: float = -pi) -> tuple[float, float]:
        """Two tilts give any cornering: one backward, by the handbrake, and one forward.

        With a and b the distances to the front and rear axles, the force across the path is

            size × (cos(tilt - angle) + b / a × cos(tilt) / cos(angle))
                + yaw moment / (a × cos(angle)) + front pull × tan(angle)
        """
        state, a, b = self._state, self._to_front, self._to_rear
        size, inward = self._rear_force(), copysign(1.0, -state.rear_slip)
        angle = clamp(-inward * state.frame.drift_angle, 0.0, MAX_TILT)
        moment = inward * (REAR_HELP * self._moment - state.drive_moment)
        needed = inward * self._mass * (lateral - state.slope_pull)
        needed -= moment / (a * cos(angle)) + state.front_pull * tan(angle)
        of_cos, of_sin = cos(angle) + b / a / cos(angle), self._long_grip * sin(angle)
        hardest, spread = atan2(of_sin, of_cos), _soft_acos(needed / (size * hypot(of_cos, of_sin)))

        # The angle comes before the path: the front must be able to balance what the rear does.
        least_front, most_front = self._front_reach(inward)
        low = _soft_acos((a * most_front - moment) / (b * size))
        high = _soft_acos((a * least_front - moment) / (b * size))
        least = min(least, _soft_acos(a * least_front / (b * size)))
        forward = min(max(clamp(hardest + spread, low, high), least), MAX_TILT)
        locked = NEARLY_LOCKED * (abs(state.rear_slip) - pi / 2)
        backward = max(min(hardest - spread, -low), -high, locked)
        return min(backward, forward), forward

    def slide(
        self, tilt: float, drift_angle: float, acceleration: float, sure_braking: float = 0.0
    ) -> float:
        """The engine's drive that tilts the rear's force. Sets `braking` for an acceleration.

        The drive is size × sin(tilt), and what brings the wheelspin to side speed × tan(tilt).
        The brake may use the share `sure_braking` of the front's grip even if the slide suffers.
        """
        state, pedals, frame = self._state, self._pedals, self._state.frame
        push = self._long_grip * self._rear_force() * sin(tilt)
        most = max(self._harmless_braking(push), sure_braking * state.front_grip)
        front = clamp(push - pedals.force_for(frame, acceleration), 0.0, most * anti_lock(frame))
        wanted = min(front / max(pedals.front_bias, 0.5), pedals.brakes)
        self.braking += (wanted - self.braking) * state.interval / BRAKE_TIME

        side_speed, coming = abs(state.rear_side_speed), state.speed * sin(abs(drift_angle))
        side_speed = clamp(coming, side_speed, side_speed + SLIP_LEAD * state.speed)
        _, _, rl, rr = frame.wheels
        outer, inner = min(rl.slip_ratio, rr.slip_ratio), max(rl.slip_ratio, rr.slip_ratio)
        wheelspin = lerp(outer, inner, INNER_WHEEL if tilt > 0 else 0.5) * state.forward_speed
        drive = push + self.braking * (1 - pedals.front_bias)
        drive += pedals.wheelspin_force(frame, self._long_grip * side_speed * tan(tilt) - wheelspin)
        if drive < 0:
            return drive
        return min(drive / max(1 - pedals.front_drive, LEAST_REAR_DRIVE), pedals.full_thrust(frame))

    def _harmless_braking(self, push: float) -> float:
        """At the front: what steering leaves, and the engine can overcome at the rear."""
        state, frame, bias = self._state, self._state.frame, self._pedals.front_bias
        spare = BRAKING_SHARE * spare_grip(state.front_grip, state.front_lat, GRIP_FLOOR)
        # Braking wheels that are counter-steered turn the car into the slide, so it costs nothing.
        most = max(spare, sin(frame.steer_angle) * copysign(state.front_grip, state.rear_slip))
        unused_thrust = max(self._pedals.full_thrust(frame) - push, 0.0)
        return min(most, unused_thrust * bias / (1 - bias + 1e-6)) if push > 0 else most

    def _rear_force(self) -> float:
        state = self._state
        _, _, rl, rr = state.frame.wheels
        measured = hypot(state.rear_long / self._long_grip, state.rear_lat) + 1.0
        return lerp(state.rear_grip, measured, ramp(min(rl.saturation, rr.saturation), *LETTING_GO))

    def _front_reach(self, side: float) -> tuple[float, float]:
        """The least and the most force, toward a side of the car, that steering can make."""
        state, steer_angle = self._state, self._state.frame.steer_angle
        pull = side * state.front_pull * sin(steer_angle)
        grip = spare_grip(USEFUL_GRIP * state.front_grip, state.front_pull, GRIP_FLOOR)
        most = grip * cos(steer_angle)
        stretch = state.frame.wheels[0].peak_slip_angle / self._front.peak_slip_angle
        slip_at_lock = (-self.lock - side * state.front_travel) / stretch
        at_lock = copysign(self._front.grip(abs(slip_at_lock)), slip_at_lock) / self._front.max_grip
        return pull + most * at_lock, pull + most


def _slip_for(tire: TireCurve, peak: float, share: float, slip_ratio: float) -> float:
    """The slip angle for a share of the peak force to the left, given the ground's `peak`."""
    used = min(abs(share), USEFUL_GRIP)
    rolling = tire.slip_for(used) * peak / tire.peak_slip_angle
    # A tire that also spins or drags needs more. The 1.2 keeps that finite at the peak.
    return copysign(hypot(rolling, atan(slip_ratio * used / sqrt(1.2 - used * used))), -share)


def _soft_acos(share: float) -> float:
    """acos, continued as a straight line past the knee, where its slope would run to infinity."""
    if share <= KNEE:
        return acos(max(share, 0.0))
    return max(acos(KNEE) - (share - KNEE) / sin(acos(KNEE)), 0.0)
