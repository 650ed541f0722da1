"""Whether one setup's laps are better than another's by more than luck and practice explain.

A player looks after every lap and stops when there is a winner, which makes an ordinary t-test
wrong far more often than it says. So the t statistic is turned into a Bayes factor. Between equal
setups that has at most a 1 in 20 chance of ever reaching 20, however often it is looked at.
"""

from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import linalg, stats

from sandbox.track.arrays import Floats

LEAST_LAPS = 3
"""Of each setup."""
ODDS = 20.0
EFFECT_SIZES = np.array([1.0, 3.0, 10.0])
"""The differences that are looked for, in standard deviations of a lap."""
OUTLIER = 3.0
"""A lap counts as at most this many standard deviations out, so one spin cannot hide a winner."""
MANY_LAPS = 12
"""With fewer, there is no telling an outlier or a bend in the learning curve from the scatter."""
FINEST_SCATTER = 0.001
"""Of the result. Laps that repeat more closely than this, as a robot's do, prove no more."""
MORE_LAPS = 2, 4, 6, 8, 10, 14, 20, 30, 40, 60, 80, 100, 150, 200, 300, 500
NOBODY = -1


class Schedule(NamedTuple):
    """For each lap: how it was driven."""

    setup: NDArray[np.int_]
    """From 0."""
    number: NDArray[np.int_]
    """Among all of the driver's laps, from 1. It stands for how much practice they had had."""
    is_standing: NDArray[np.bool_]
    """It began from the grid, and not at speed."""

    def where(self, chosen: NDArray[np.bool_]) -> "Schedule":
        return Schedule(self.setup[chosen], self.number[chosen], self.is_standing[chosen])

    def extended(self, setups: tuple[int, int], count: int) -> "Schedule":
        """With more laps of the two by turns, begun as the latest was."""
        return Schedule(
            np.append(self.setup, np.resize([*setups, *setups[::-1]], count)),
            np.append(self.number, self.number.max() + 1 + np.arange(count)),
            np.append(self.is_standing, np.full(count, self.is_standing[-1])),
        )


class _Contrast:
    """A regression of two setups' laps on the setup, a learning curve and the kind of start."""

    def __init__(self, laps: Schedule, setup: int) -> None:
        practice = np.log(laps.number)
        curve = [laps.number, practice, practice**2][: 3 if len(practice) >= MANY_LAPS else 2]
        others = np.column_stack((np.ones_like(practice), *curve, laps.is_standing))
        self._others, self._is_its = linalg.orth(others), laps.setup == setup
        self._setup = self._unexplained(self._is_its.astype(float))
        self.weight = float(self._setup @ self._setup)
        """One over the variance of the gap, for laps of variance 1. Laps by turns give the most."""
        self.freedom = len(practice) - self._others.shape[1] - 1
        self.is_possible = self.freedom > 0 and self.weight > 1e-6

    def effect(self, results: Floats) -> Floats:
        """For each column, the setup's gain over the other in standard deviations."""
        gap, residuals = self._fit(self._without_outliers(results))
        squares = residuals**2 * len(results) / self.freedom
        # Welch's, if it is the larger: two spins in a setup's three laps prove little.
        by_setup = sum(
            squares[its].mean(axis=0) * (self._setup[its] ** 2).sum() / self.weight
            for its in (self._is_its, ~self._is_its)
        )
        scatter = np.sqrt(np.maximum(squares.mean(axis=0), by_setup))
        return np.asarray(gap / np.maximum(scatter, _finest_scatter(results)))

    def _without_outliers(self, results: Floats) -> Floats:
        tamed = results
        for _ in range(3 if len(results) >= MANY_LAPS else 0):
            residuals = self._fit(tamed)[1] + results - tamed
            middle = np.median(residuals, axis=0)
            deviation = stats.median_abs_deviation(residuals, scale="normal")
            reach = OUTLIER * deviation * len(results) / self.freedom
            tamed = results - residuals + residuals.clip(middle - reach, middle + reach)
        return tamed

    def odds(self, effect: Floats) -> Floats:
        """How much likelier such laps are from different setups than from equal ones."""
        t = effect * np.sqrt(self.weight)
        widths = np.sqrt(1 + self.weight * EFFECT_SIZES[:, None] ** 2)
        # Many laps of one setup say little about how the few of the other can fall.
        freedom = min(self.freedom, 4 * (min(self._is_its.sum(), (~self._is_its).sum()) - 1))
        ratios = stats.t.logpdf(t, freedom, scale=widths) - stats.t.logpdf(t, freedom)
        return np.asarray(np.exp(ratios.clip(max=50)).mean(axis=0))

    def _fit(self, results: Floats) -> tuple[Floats, Floats]:
        gap = self._setup @ results / self.weight
        return gap, self._unexplained(results) - np.outer(self._setup, gap)

    def _unexplained(self, values: Floats) -> Floats:
        return np.asarray(values - self._others @ (self._others.T @ values))


def winners(laps: Schedule, results: Floats, setups: int, odds: float = ODDS) -> NDArray[np.int_]:
    """For each column of results, the setup that is surely higher than every other, or NOBODY."""
    wins = np.zeros((setups, results.shape[1]), int)
    if setups < 2 or np.bincount(laps.setup, minlength=setups).min() < LEAST_LAPS:
        return np.full(results.shape[1], NOBODY)
    medians = [np.median(results[laps.setup == setup], axis=0) for setup in range(setups)]
    for one, other in combinations(range(setups), 2):
        theirs = np.isin(laps.setup, (one, other))
        contrast = _Contrast(laps.where(theirs), one)
        if contrast.is_possible:
            effect = contrast.effect(results[theirs])
            is_sure = contrast.odds(effect) >= odds * setups / 2
            wins[one] += is_sure & (effect > 0) & (medians[one] > medians[other])
            wins[other] += is_sure & (effect < 0) & (medians[one] < medians[other])
    return np.where(wins.max(axis=0) == setups - 1, wins.argmax(axis=0), NOBODY)


def more_laps(laps: Schedule, results: Floats, pair: tuple[int, int], setups: int) -> int | None:
    """How many of the two, by turns, would settle it if the gap and the scatter stay as they are.

    None if it is more than anyone would drive. One of the two needs two laps, to have a scatter.
    """
    theirs = np.isin(laps.setup, pair)
    one, other = (results[laps.setup == setup] for setup in pair)
    laps, results = laps.where(theirs), results[theirs, None]
    contrast = _Contrast(laps, pair[0])
    if contrast.is_possible and len(results) >= MANY_LAPS:
        effect = contrast.effect(results)
    else:
        squares = len(one) * one.var() + len(other) * other.var()
        scatter = np.maximum(np.sqrt(squares / (len(results) - 2)), _finest_scatter(results))
        effect = (np.median(one) - np.median(other)) / scatter
    for count in MORE_LAPS:
        later = _Contrast(laps.extended(pair, count), pair[0])
        are_enough = min(len(one), len(other)) + count // 2 >= LEAST_LAPS
        if are_enough and later.is_possible and later.odds(effect)[0] >= ODDS * setups / 2:
            return count
    return None


def _finest_scatter(results: Floats) -> Floats:
    return np.asarray(FINEST_SCATTER * np.abs(results).mean(axis=0) + 1e-9)
