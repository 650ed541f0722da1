"""Settles a log's units and signs, by checking its channels against each other.

Every choice of units is scored by how far it is from what holds for any car: it moves as fast as
its positions do, it corners within what tires give, and it steers about as much as its path needs.
"""

from collections.abc import Iterator
from itertools import product
from math import hypot, log, radians
from typing import NamedTuple

import numpy as np
from scipy.ndimage import maximum_filter1d, uniform_filter1d

from sandbox.core.errors import SandboxError
from sandbox.core.maths import GRAVITY
from sandbox.lab.log_replay import DRIFTING
from sandbox.lab.log_signals import Signal, Signals
from sandbox.track.arrays import Flags, Floats, Vectors
from sandbox.vehicle.setup import CarSetup

RATE = 20
"""Samples a second. Each channel is averaged over a third of a second."""
REFUSED = 9.0
"""A cost is a squared number of standard deviations, and this is three."""
UNUSUAL, UNUSUAL_FOR_US = 0.8, 6.0
"""The cost of a unit that a logger's name, or one of our own names, does not lead one to expect."""
CLEAR = 1.5
"""A choice of units must be better than the next by this cost."""
USUAL_CORNERING, HARDEST_CORNERING, GENTLEST_CORNERING = 1.3, 6.0, 0.1
"""In g."""
SLIDING = radians(15)
"""Past this drift angle, the front wheels point about where the car is going."""
SPINNING = radians(70)
CLOSE_AGREEMENT = 0.85
"""Two channels this alike in shape measure one thing, so their sizes must match too."""
REAR_COMPLIANCE = 0.012, 0.4
"""The least and most that a gripping rear axle slips, in radians for each g."""


class Motion(NamedTuple):
    """For each row, in SI units and with left positive."""

    speed: Floats
    steer_angle: Floats
    yaw_rate: Floats
    drift_angle: Floats
    """NaN if it was not logged."""


class _Doubt(NamedTuple):
    cost: float
    complaint: str = ""
    """Empty if it is only a hint, on which no log is refused."""


def checked_motion(
    signals: Signals, path: Vectors | None, from_gps: bool, car: CarSetup
) -> tuple[Motion, list[str]]:
    """The motion, with a note for each unit that was inferred and each sign that was reversed."""
    checks = _Checks(signals, path, car)
    main = signals.speed, signals.steering, signals.yaw_rate
    units = checks.likeliest_units()
    notes = [_unit_note(s, unit) for s, unit in zip(main, units, strict=True)]
    speed, steering, yaw_rate = (s.units[unit] for s, unit in zip(main, units, strict=True))

    # Each sign is found against the yaw rate's. If the others outvote it, that one is reversed.
    drift, drift_sign = np.full_like(signals.time, np.nan), 0
    if signals.drift_angle:
        unit, drift_sign = checks.drift_reading(speed, yaw_rate)
        notes.append(_unit_note(signals.drift_angle, unit))
        drift = signals.drift_angle.values * signals.drift_angle.units[unit] * drift_sign
    steer_sign = checks.steering_sign(checks.sampled(drift))
    votes = [steer_sign, drift_sign, checks.accel_sign(), 9 * from_gps * checks.path_sign()]
    yaw_sign = -1 if sum(votes) < -1 else 1
    signs = (signals.steering, steer_sign), (signals.yaw_rate, 1), (signals.drift_angle, drift_sign)
    notes += [
        f"{signal.name} has the opposite sign to the rest of the motion, so it was mirrored"
        for signal, sign in signs
        if signal and sign * yaw_sign < 0
    ]
    motion = Motion(
        signals.speed.values * speed,
        signals.steering.values * steering * steer_sign * yaw_sign,
        signals.yaw_rate.values * yaw_rate * yaw_sign,
        drift * yaw_sign,
    )
    return motion, list(filter(None, notes))


def _unit_note(signal: Signal, unit: str) -> str:
    if len(signal.units) == 1 or (signal.is_ours and unit == _usual(signal)):
        return ""
    return f"{signal.name} has no unit, and was read as {unit}, which suits the other channels"


def _usual(signal: Signal) -> str:
    return next(iter(signal.units))


class _Checks:
    """Holds the channels as they were written, smoothed, where the car is under way."""

    def __init__(self, signals: Signals, path: Vectors | None, car: CarSetup) -> None:
        self._signals, self._body = signals, car.body
        logged = signals.time
        self._time = np.arange(logged[0], logged[-1], 1 / RATE)
        after = np.searchsorted(logged, self._time, "right").clip(max=len(logged) - 1)
        speed = self._smooth(signals.speed.values)
        self._moving: Flags = speed > max(0.25 * np.quantile(speed, 0.9), 1e-3)
        self._moving &= logged[after] - logged[after - 1] <= 1
        self._speed = speed[self._moving]
        self._steering = self.sampled(signals.steering.values)
        self._yaw_rate = self.sampled(signals.yaw_rate.values)
        self._accel = signals.accel_lat and self.sampled(signals.accel_lat.values)
        if not (self._steering.any() and self._yaw_rate.any()):
            raise SandboxError("the car never steers or turns, so there is nothing to fit")
        drift = signals.drift_angle.values.clip(-180, 180) if signals.drift_angle else 0 * logged
        self._drift = self.sampled(drift)
        self._drift_rate = np.gradient(self._smooth(drift))[self._moving] * RATE
        self._path_speed, self._path_turning = self._along(path)

    def sampled(self, values: Floats) -> Floats:
        return self._smooth(values)[self._moving]

    def _smooth(self, values: Floats) -> Floats:
        return uniform_filter1d(np.interp(self._time, self._signals.time, values), RATE // 3 + 1)

    def _along(self, path: Vectors | None) -> tuple[Floats | None, Floats | None]:
        """The speed and rate of turn of the positions, of which there may be only one a second."""
        if path is None or np.count_nonzero(fixes := np.diff(path, prepend=np.nan) != 0) < 4:
            return None, None
        places = np.interp(self._time, self._signals.time[fixes], path[fixes])
        velocity = np.gradient(places) * RATE
        velocity = uniform_filter1d(velocity.real, RATE) + 1j * uniform_filter1d(
            velocity.imag, RATE
        )
        turning = uniform_filter1d(np.gradient(np.unwrap(np.angle(velocity))) * RATE, RATE // 2)
        return np.abs(velocity)[self._moving], turning.clip(-2, 2)[self._moving]

    def likeliest_units(self) -> tuple[str, ...]:
        """Of the speed, the steering and the yaw rate."""
        main = self._signals.speed, self._signals.steering, self._signals.yaw_rate
        doubts = {
            units: list(self._doubts(*(s.units[u] for s, u in zip(main, units, strict=True))))
            for units in product(*(signal.units for signal in main))
        }

        def surprise(units: tuple[str, ...]) -> float:
            """A game that names no units uses SI throughout."""
            chosen = [(s, u) for s, u in zip(main, units, strict=True) if len(s.units) > 1]
            if all(s.units[unit] == 1 for s, unit in chosen):
                return UNUSUAL * any(unit != _usual(s) for s, unit in chosen)
            return sum(
                UNUSUAL_FOR_US if s.is_ours else UNUSUAL for s, u in chosen if u != _usual(s)
            )

        costs = {units: surprise(units) + sum(d.cost for d in doubts[units]) for units in doubts}
        ranked = sorted(costs, key=costs.__getitem__)
        complaints = {
            units: [each.complaint for each in found if each.cost > REFUSED and each.complaint]
            for units, found in doubts.items()
        }
        best, *rivals = ranked
        if complaints[best]:
            stated = [f"{s.name} as {u}" for s, u in zip(main, best, strict=True) if u]
            raise SandboxError(
                complaints[best][0] + f" (it read {', '.join(stated)})" * any(stated)
            )
        for rival in rivals:
            if costs[rival] < costs[best] + CLEAR and not complaints[rival]:
                signal, one, other = next(
                    each for each in zip(main, best, rival, strict=True) if each[1] != each[2]
                )
                raise SandboxError(
                    f"{signal.name} has no unit, and the other channels allow both {one} and "
                    f'{other}; put its unit in its name, as in "{signal.name} ({one})"'
                )
        return best

    def _doubts(self, speed_size: float, steer_size: float, yaw_size: float) -> Iterator[_Doubt]:
        signals = self._signals
        speed, yaw_rate = self._speed * speed_size, self._yaw_rate * yaw_size
        drift_size = self._drift_units(yaw_size)[0][1]
        # The path turns as the car does, less the swing of its tail, whose sign is not yet known.
        swing = (self._drift_rate * drift_size).clip(-3, 3)
        turning = min(yaw_rate + swing, yaw_rate - swing, key=_size)
        lateral = speed * turning / GRAVITY
        speed_name, yaw_name = signals.speed.name, signals.yaw_rate.name
        advice = "check the units, and the time or --rate"
        if self._path_speed is not None:
            ratio = float(np.median(self._path_speed / speed))
            complaint = f"its positions move {ratio:.2g} times as fast as {speed_name} says"
            yield _Doubt(_cost(ratio, 0.07), f"{complaint}; {advice}")
        if self._path_turning is not None and _go_together(self._path_turning, turning):
            ratio = _size(self._path_turning) / _size(uniform_filter1d(turning, RATE))
            complaint = f"its path turns {ratio:.2g} times as fast as {yaw_name} says"
            yield _Doubt(_cost(ratio, 0.25), f"{complaint}; {advice}")
        if signals.accel_lat and self._accel is not None and _go_together(self._accel, lateral):
            ratio = _size(self._accel) / _size(lateral * GRAVITY)
            ratios = (ratio * size for size in signals.accel_lat.units.values())
            ratio = min(ratios, key=lambda each: _cost(each, 1))
            complaint = f"is {ratio:.2g} times what {speed_name} and {yaw_name} give"
            yield _Doubt(
                _cost(ratio, 0.2), f"{signals.accel_lat.name} {complaint}; check the units"
            )

        hard = float(np.quantile(np.abs(uniform_filter1d(lateral, RATE)), 0.95))
        if self._path_speed is None:  # wings may give more, so positions overrule this
            yield _Doubt(_cost(max(hard / USUAL_CORNERING, 1), 0.25))
        if hard > HARDEST_CORNERING:
            yield _Doubt(99, f"{speed_name} and {yaw_name} make corners of {hard:.0f} g; {advice}")
        if np.abs(speed * yaw_rate).max() < GENTLEST_CORNERING * GRAVITY:
            yield _Doubt(30, "the car never steers or turns enough to show its tires")
        yield from self._steering_doubts(steer_size, drift_size, yaw_rate / speed, lateral)

    def _steering_doubts(
        self, steer_size: float, drift_size: float, curvature: Floats, lateral: Floats
    ) -> Iterator[_Doubt]:
        """A car steers by the angle of its path, and by more or less as its tires slip."""
        signal, drift = self._signals.steering, self._drift * drift_size
        steering, geometric = self._steering * steer_size, self._body.wheelbase * curvature
        gripping = maximum_filter1d(np.abs(drift), RATE) < DRIFTING
        # A steering wheel's radians, taken for degrees, look like a car that needs little lock.
        least = 0.6 if signal.is_ours and steer_size != 1 else 0.3

        def excess(rows: Flags) -> tuple[float, float]:
            needed = _size(geometric[rows]) + _size(drift[rows]) / 2
            ratio, most = _size(steering[rows]) / needed, 2 + 0.25 * _size(lateral[rows]) / needed
            return max(least / ratio, ratio / most), ratio

        # In a spin the steering may do anything, and a drift has little gripping to go by.
        parts = [np.ones_like(gripping)] + [gripping] * bool(gripping.mean() > 0.25)
        beyond, ratio = min(map(excess, parts))
        if beyond > 1:
            yield _Doubt(
                REFUSED + 1 + _cost(beyond, 0.5),
                f"{signal.name} is {ratio:.2g} times the angle that the car's turns need; "
                "check its unit, the speed's, and --steering-ratio",
            )
        if gripping.mean() > 0.5:
            cost = _geometry_cost(steering[gripping], geometric[gripping], lateral[gripping])
            yield _Doubt(min(cost, 2 * REFUSED))

    def path_sign(self) -> int:
        turning, yaw_rate = self._path_turning, uniform_filter1d(self._yaw_rate, RATE)
        return 0 if turning is None else _clear_sign(_agreement(turning, yaw_rate), 0.6)

    def accel_sign(self) -> int:
        if self._accel is None:
            return 0
        return _clear_sign(_agreement(self._accel, self._speed * self._yaw_rate), 0.6)

    def steering_sign(self, drift: Floats) -> int:
        """A gripping car turns the way that it is steered. A sliding one is countersteered."""
        gripping, sliding = ~(np.abs(drift) > DRIFTING), np.abs(drift) > SLIDING
        agreement = _agreement(self._steering[gripping], (self._yaw_rate / self._speed)[gripping])
        if abs(agreement) < 0.6 or gripping.sum() < 2 * RATE:
            countersteer = _agreement(self._steering[sliding], drift[sliding])
            share = sliding.sum() / max(gripping.sum() + sliding.sum(), 1)
            agreement += share * (countersteer - agreement)
        unseen = np.isnan(drift).all()  # opposite signs may then be a drift
        if sign := _clear_sign(agreement, (0.75 if agreement < 0 else 0.55) if unseen else 0.3):
            return sign
        raise SandboxError(
            f"{self._signals.steering.name} does not go with {self._signals.yaw_rate.name}, "
            "with either sign" + "; if the car is drifting, log its drift angle too" * bool(unseen)
        )

    def _drift_units(self, yaw_size: float) -> list[tuple[str, float]]:
        """The likeliest first: degrees for large numbers, or else as the yaw rate has it."""
        signal = self._signals.drift_angle
        if not signal:
            return [("", 1.0)]
        # Degrees taken for radians would swing the tail far faster than the car turns.
        swings = _size(self._drift_rate.clip(-5, 5)) > 1.5 * _size(self._yaw_rate * yaw_size)
        too_large = swings or np.median(np.abs(self._drift)) > SPINNING
        in_radians = (signal.is_ours or yaw_size == 1) and not too_large
        return sorted(signal.units.items(), key=lambda unit: unit[1], reverse=bool(in_radians))

    def drift_reading(self, speed_size: float, yaw_size: float) -> tuple[str, int]:
        """The unit and sign with which the rear axle slips the way that it is loaded."""
        signal, body = self._signals.drift_angle, self._body
        assert signal
        speed, yaw_rate = self._speed * speed_size, self._yaw_rate * yaw_size
        to_rear = body.wheelbase * body.front_weight
        yawing = np.gradient(self._smooth(self._signals.yaw_rate.values))[self._moving] * yaw_size
        yawing *= RATE * body.inertia / body.mass / (body.wheelbase - to_rear)
        misfits: dict[tuple[str, int], float] = {}
        for unit, size in self._drift_units(yaw_size):
            # Degrees beside radians have to matter, since any noise that small would pass.
            share = 0.3 if len(signal.units) > 1 and size < yaw_size else 0
            for sign in (1, -1):
                drift, swing = sign * size * self._drift, sign * size * self._drift_rate
                force = (speed * (yaw_rate + swing) - yawing).clip(-20, 20) / GRAVITY
                slip = to_rear * yaw_rate / speed - drift
                slides = np.quantile(np.abs(drift), 0.9) > DRIFTING
                least, most = REAR_COMPLIANCE[0], np.inf if slides else REAR_COMPLIANCE[1]
                ahead = np.abs(drift) < SPINNING
                if ahead.mean() < 0.6 or _size(drift) < share * _size(slip):
                    continue
                misfit = 1 - _agreement(np.tanh(slip[ahead] / 0.1), force[ahead])
                if least < _size(slip[ahead]) / _size(force[ahead]) < most and misfit < 0.4:
                    misfits[unit, sign] = misfit
            if misfits:
                break
        close = [each for each in misfits if misfits[each] < 1.5 * min(misfits.values()) + 0.01]
        if signal.is_ours and (_usual(signal), 1) in close:
            return _usual(signal), 1
        if len(close) == 1:
            return close[0]
        problem = "allow either sign for" if close else "do not agree, in any sign, with"
        raise SandboxError(
            f"the speed and the yaw rate {problem} {signal.name}; "
            "check its unit, or leave it out of the log"
        )


def _geometry_cost(steering: Floats, geometric: Floats, lateral: Floats) -> float:
    """Where the speed varies, the part of the steering that the path needs can be told apart."""
    terms = np.column_stack((geometric, lateral, lateral**3, np.ones_like(lateral)))
    terms /= (sizes := np.linalg.norm(terms, axis=0) + 1e-12)
    inverse = np.linalg.inv(terms.T @ terms + 1e-9 * np.eye(4))
    slopes = inverse @ terms.T @ steering
    # Samples within a second are alike, and no car follows this rule to better than a tenth.
    variance = max(np.var(steering - terms @ slopes), 0.01 * np.mean(steering**2)) * RATE
    error = float(np.sqrt(variance * inverse[0, 0]) / max(abs(slopes[0]), 1e-12))
    return _cost(abs(slopes[0]) / sizes[0] / 1.1, hypot(0.2, error)) if error < 0.5 else 0.0


def _cost(ratio: float, spread: float) -> float:
    """Of a ratio that should be 1, give or take this share."""
    return (log(max(ratio, 1e-12)) / spread) ** 2


def _size(values: Floats) -> float:
    return float(np.abs(values).mean()) + 1e-12


def _agreement(one: Floats, other: Floats) -> float:
    """From 1 for two channels in proportion, to -1 for opposite ones."""
    return float(one @ other / (np.linalg.norm(one) * np.linalg.norm(other) + 1e-12))


def _go_together(one: Floats, other: Floats) -> bool:
    return abs(_agreement(one, other)) > CLOSE_AGREEMENT


def _clear_sign(agreement: float, least: float) -> int:
    return int(np.sign(agreement)) if abs(agreement) > least else 0
