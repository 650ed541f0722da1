"""Fits a setup's tires and yaw inertia to a log, by least squares on the simulated response.

The search runs twice. First the model restarts from the log every half second, so that even a
setup that would spin gives a useful error. Then it drives each stretch whole, as a user's replay
would, unless the log is a drift, which no car repeats from its steering alone.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import compress, count
from math import degrees, radians
from typing import NamedTuple

import numpy as np
from scipy.optimize import least_squares

from sandbox.core.clock import TICK_RATE
from sandbox.core.processes import Pool
from sandbox.importers.logs import Log
from sandbox.lab.fields import SetupField, find_field, with_values
from sandbox.lab.log_replay import Stretch, replay_stretches
from sandbox.lab.log_stretches import refusal, stretches_of
from sandbox.track.arrays import Flags, Floats
from sandbox.vehicle.setup import CarSetup

FITTED_TICKS = 35 * TICK_RATE, 90 * TICK_RATE
"""Each search uses only the hardest cornering of a longer log, to end within two minutes."""
RESTART_TICKS = TICK_RATE // 2
MAX_STEPS, REFIT_STEPS = 7, 3
"""Of a search, and of the last one, after values that the log does not reveal are put back."""
DIFFERENCE = 0.01
"""The relative change from which each derivative is taken."""

# Errors count as equal, and past this size as outliers, at about what a good fit of a real car has.
YAW_RATE_SCALE = 0.04
"""As a share of the log's peak."""
DRIFT_ANGLE_SCALE = radians(0.4)
SAMPLED_EVERY = 5
INDEPENDENT_TICKS = TICK_RATE // 2
"""Errors closer together than this are alike, and count as one observation."""
PULL_TO_START = 0.3
"""A value e times its first costs as much as one observation this far off, in the scales above."""
REVEALED = 0.1
"""A value is known if its relative standard error is below this."""
AT_LIMIT = 0.02
"""A value within this share of the end of its range has run into it."""
POOR_ERROR, WORST_ERROR = 0.1, 0.2
"""Of the yaw rate, over its peak. Past the first there is a note, and past the second no setup."""
_CAUSES = (
    "check the setup's mass, wheelbase and weight split, --steering-ratio, "
    "and that the log's channels are in step"
)


class Errors(NamedTuple):
    yaw_rate_error: float
    """RMS, over the log's peak."""
    drift_angle_error_deg: float | None


class Estimate(NamedTuple):
    field: SetupField
    before: float
    after: float
    uncertainty: float
    """Relative standard error. It covers noise, not what the model leaves out."""

    @property
    def remark(self) -> str:
        if self.uncertainty < REVEALED:
            return f"±{max(self.uncertainty, 0.01):.0%}"
        reason = "quicker steering" if "inertia" in self.field.path else "harder cornering"
        if "stiffness" in self.field.path:
            reason = "a drift angle, or more corners"
        return f"{'kept' if self.after == self.before else 'a guess'}: the log needs {reason}"


@dataclass(frozen=True)
class Fit:
    car: CarSetup
    estimates: list[Estimate]
    stretches: list[Stretch]
    responses: tuple[list[Floats], list[Floats]]
    """Of the setup before and after, for each stretch."""
    notes: list[str]

    @property
    def errors(self) -> list[Errors]:
        """Before and after."""
        return [errors_of(self.stretches, responses) for responses in self.responses]

    def summary(self) -> dict[str, object]:
        before, after = (errors._asdict() for errors in self.errors)
        values = {
            each.field.path: {"value": each.after, "known": each.uncertainty < REVEALED}
            for each in self.estimates
        }
        return {"before": before, "after": after, "values": values, "notes": self.notes}

    def value_rows(self) -> list[list[str]]:
        return [
            [each.field.label, *map(each.field.show, (each.before, each.after)), each.remark]
            for each in self.estimates
        ]

    def error_rows(self) -> list[list[str]]:
        yaw_rates, drift_angles = zip(*self.errors, strict=True)
        return [
            ["Yaw rate, of its peak", *(f"{error:.1%}" for error in yaw_rates)],
            ["Drift angle", *("not logged" if e is None else f"{e:.2f}°" for e in drift_angles)],
        ]


def errors_of(stretches: Sequence[Stretch], responses: Sequence[Floats]) -> Errors:
    logged = np.hstack([stretch.motion for stretch in stretches])
    squares = np.ma.masked_invalid((np.hstack(responses) - logged) ** 2)
    yaw_rate, drift_angle = np.ma.sqrt(squares.mean(axis=1)).tolist()
    return Errors(yaw_rate / float(np.abs(logged[0]).max()), drift_angle and degrees(drift_angle))


def fit_setup(
    car: CarSetup,
    log: Log,
    steering_ratio: float | None = None,
    cores: int | None = None,
    progress: Callable[[float], object] = lambda _: None,
) -> Fit:
    stretches, notes = stretches_of(log, car, steering_ratio)
    steps = count(1)

    def on_step() -> None:
        progress(min(next(steps) / (2 * MAX_STEPS + REFIT_STEPS), 0.99))

    with Pool(cores) as pool:
        rough, problem = (
            _Problem(car, _hardest(stretches, ticks), pool, on_step) for ticks in FITTED_TICKS
        )
        everything = np.ones(len(problem.fields), bool)
        values = rough.solve(problem.start, everything, RESTART_TICKS)
        restarts = None
        if rough.cost(values, None) > 6 * rough.cost(values, RESTART_TICKS) + rough.floor:
            restarts = RESTART_TICKS
            notes.append("the car slides in this log, so the model restarts every half second")
        values = problem.solve(values, everything, restarts)
        uncertainties = problem.uncertainties()
        # What only hard cornering shows goes back to its first value, unless that fits worse.
        peaks = np.array([field.path.endswith(("grip", "shape")) for field in problem.fields])
        if (hidden := (uncertainties >= REVEALED) & peaks).any():
            reset = np.where(hidden, problem.start, values)
            kept = problem.solve(reset, ~hidden, restarts, REFIT_STEPS)
            if problem.cost(kept, restarts) < 1.1 * problem.cost(values, restarts):
                values = kept
        # A curve's shape trades off against its stiffness and grip, so those can do without it.
        shapes = np.array([field.path.endswith("shape") for field in problem.fields])
        for _ in range(2):  # holding one axle's may send the other's to its limit
            if (stuck := problem.at_limits(values) & shapes).any():
                uncertainties[stuck] = np.inf
                reset = np.where(stuck, problem.start, values)
                free = ~peaks | (reset != problem.start)
                values = problem.solve(reset, free, restarts, REFIT_STEPS)
                notes += [
                    f"{field.label} ran into its limit, so yours was kept"
                    for field in compress(problem.fields, stuck)
                ]
        if stuck_fields := list(compress(problem.fields, problem.at_limits(values))):
            labels = ", ".join(field.label for field in stuck_fields)
            raise refusal(log, f"the fit ran into the limits of {labels}; {_CAUSES}", notes)
        fitted = problem.setup(values, digits=4)
        before, after = replay_stretches([car, fitted], stretches, pool, restarts)
    if (error := errors_of(stretches, after).yaw_rate_error) > WORST_ERROR:
        raise refusal(log, f"the best fit misses the yaw rate by {error:.0%}; {_CAUSES}", notes)
    if error > POOR_ERROR:
        notes.append(f"the model follows this log only roughly; {_CAUSES}")
    estimates = [
        Estimate(field, field.number(car), field.number(fitted), float(uncertainty))
        for field, uncertainty in zip(problem.fields, uncertainties, strict=True)
    ]
    return Fit(fitted, estimates, stretches, (before, after), notes)


class _Problem:
    """Its unknowns are the logarithms of the fields' values, so that all are alike in scale."""

    def __init__(
        self, car: CarSetup, stretches: list[Stretch], pool: Pool, on_step: Callable[[], object]
    ) -> None:
        self._car, self._stretches, self._pool, self._on_step = car, stretches, pool, on_step
        paths = [
            f"tires.{axle}.{name}"
            for axle, tire in (("front", car.tires.front), ("rear", car.tires.rear))
            for name in ("cornering_stiffness", "max_grip", "shape")
            if name != "shape" or tire.model == "magic"
        ]
        self.fields = [find_field(car, path) for path in (*paths, "body.yaw_inertia")]
        self.start = np.log([field.number(car) for field in self.fields])
        self._bounds = np.log([(field.low, field.high) for field in self.fields]).T
        self._logged = np.hstack([stretch.motion for stretch in stretches])
        self._scales = np.array(
            [[YAW_RATE_SCALE * np.abs(self._logged[0]).max()], [DRIFT_ANGLE_SCALE]]
        )
        self.floor = 0.5 * self._logged.shape[1] / INDEPENDENT_TICKS
        """The cost of errors that are too small to mean a spin."""
        self._errors: dict[int | None, dict[CarSetup, Floats]] = {None: {}, RESTART_TICKS: {}}
        """Of the setups driven so far, by how often the model restarted."""

    def setup(self, values: Floats, digits: int = 12) -> CarSetup:
        changes = {
            field.path: float(np.clip(float(f"{np.exp(value):.{digits}g}"), field.low, field.high))
            for field, value, start in zip(self.fields, values, self.start, strict=True)
            if value != start
        }
        return with_values(self._car, changes)

    def at_limits(self, values: Floats) -> Flags:
        """Which values the search has pushed to an end of their range."""
        near = (np.abs(values - self._bounds) < AT_LIMIT).any(axis=0)
        return np.asarray(near & (values != self.start))

    def cost(self, values: Floats, restart_ticks: int | None) -> float:
        return float(np.sum(self._residuals([values], restart_ticks) ** 2))

    def solve(
        self, values: Floats, free: Flags, restart_ticks: int | None, steps: int = MAX_STEPS
    ) -> Floats:
        """Move the `free` values to the least cost."""
        low, high = self._bounds[:, free]
        first = np.clip(values[free], low + 1e-3, high - 1e-3)

        # SciPy is given the distance moved, since it sizes its first step by the unknowns' size.
        def point(moved: Floats) -> Floats:
            result = values.copy()
            result[free] = first + moved
            return result

        def residuals(moved: Floats) -> Floats:
            return self._residuals([point(moved)], restart_ticks).ravel()

        def jacobian(moved: Floats) -> Floats:
            nudges = np.where(first + moved + DIFFERENCE < high, DIFFERENCE, -DIFFERENCE)
            nearby = self._residuals([point(moved + n) for n in np.diag(nudges)], restart_ticks)
            self._on_step()
            return np.array((nearby - residuals(moved)).T / nudges)

        self._result = least_squares(
            residuals, np.zeros(len(first)), jacobian, (low - first, high - first),
            x_scale=0.3, ftol=1e-2, xtol=1e-2, max_nfev=steps,
        )  # fmt: skip
        return point(self._result.x)

    def uncertainties(self) -> Floats:
        """Of the latest solution, from the log alone: without the pull to the first values."""
        unknowns = len(self.fields)
        slopes, residuals = np.asarray(self._result.jac)[:-unknowns], self._result.fun[:-unknowns]
        # No log is taken as better than a tenth of the scales, since the model's pedals differ.
        variance = max(np.mean(residuals**2) * INDEPENDENT_TICKS / SAMPLED_EVERY, 0.1**2)
        information = slopes.T @ slopes / variance + np.eye(unknowns)
        return np.array(np.diag(np.linalg.inv(information)) ** 0.5)

    def _residuals(self, points: Sequence[Floats], restart_ticks: int | None) -> Floats:
        """A row for each point. The search comes back to setups, which are not driven again."""
        cars, known = [self.setup(point) for point in points], self._errors[restart_ticks]
        new = [car for car in cars if car not in known]
        responses = replay_stretches(new, self._stretches, self._pool, restart_ticks)
        known.update(zip(new, map(self._weighted_errors, responses), strict=True))
        pulls = PULL_TO_START * (np.array(points) - self.start)
        return np.hstack(([known[car] for car in cars], pulls))

    def _weighted_errors(self, responses: Sequence[Floats]) -> Floats:
        """Means over a few ticks, with outliers softened as Huber's loss does."""
        errors = ((np.hstack(responses) - self._logged) / self._scales).ravel()
        errors = errors[~np.isnan(errors)]
        errors = errors[: len(errors) // SAMPLED_EVERY * SAMPLED_EVERY]
        errors = errors.reshape(-1, SAMPLED_EVERY).mean(axis=1)
        softened: Floats = errors / (1 + errors**2 / 4) ** 0.25
        return np.asarray((SAMPLED_EVERY / INDEPENDENT_TICKS) ** 0.5 * softened)


def _hardest(stretches: Sequence[Stretch], ticks: int) -> list[Stretch]:
    ranked = sorted(stretches, key=lambda each: -np.mean(np.abs(each.speed * each.yaw_rate)))
    return ranked[: 1 + np.searchsorted(np.cumsum([len(each.time) for each in ranked]), ticks)]
