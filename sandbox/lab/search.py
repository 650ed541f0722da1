"""The optimizer, put in terms of setups: it suggests some, and learns from what they cost."""

from collections.abc import Sequence

import numpy as np

from sandbox.lab.fields import SetupField, with_values
from sandbox.lab.ranges import Range
from sandbox.track.arrays import Floats
from sandbox.vehicle.setup import CarSetup

POPULATION = 12
"""Setups in a generation. It is fixed so that the answer does not depend on the machine."""
FIRST_SPREAD = 0.25
"""Of each field's range: wide enough to leave a badly spoiled setup in one generation."""


class Search:
    def __init__(self, car: CarSetup, fields: Sequence[SetupField], seed: int) -> None:
        import cma  # slow to import, and the garage needs only the names of the goals

        self._car = car
        self.ranges = [Range(field, car) for field in fields]
        start = [each.share_of(each.field.value(car)) for each in self.ranges]
        random = np.random.default_rng(seed)
        options = {
            "bounds": [0, 1],
            "popsize": POPULATION,
            "randn": lambda *shape: random.standard_normal(shape),
            "seed": np.nan,  # leaves NumPy's global generator alone
            "verbose": -9,
        }
        # CMA-ES needs two dimensions, so a single field gets an idle partner.
        self._strategy = cma.CMAEvolutionStrategy(
            start + [0.5] * (len(start) == 1), FIRST_SPREAD, options
        )
        self._points: list[Floats] = []

    def suggest(self) -> list[CarSetup]:
        self._points = self._strategy.ask()
        return [self._setup_at(point.tolist()) for point in self._points]

    def learn(self, costs: Sequence[float]) -> None:
        """Only their order matters, so a setup that failed may cost infinitely much."""
        self._strategy.tell(self._points, np.argsort(np.argsort(costs, kind="stable")).tolist())

    def _setup_at(self, point: list[float]) -> CarSetup:
        shares = zip(self.ranges, point, strict=False)
        return with_values(self._car, {each.field.path: each.value_at(at) for each, at in shares})
