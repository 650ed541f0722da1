"""A line as someone drew or recorded it, before it is a road."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from math import ceil
from typing import Self

import numpy as np

from sandbox.track.arrays import Flags, Floats, Indices, Vectors, distances_along


@dataclass(frozen=True, eq=False)
class Trace:
    places: Vectors
    profiles: dict[str, Floats] = field(default_factory=dict)
    """A value for each place, under the name of a point's field: left, right, z, bank_deg or
    surface, the last as one of `fitting.SURFACE_NUMBERS`."""

    @classmethod
    def joined(cls, parts: "list[Trace]") -> Self:
        """End to end. The parts have the same profiles."""
        return cls(
            np.concatenate([part.places for part in parts]),
            {name: np.concatenate([p.profiles[name] for p in parts]) for name in parts[0].profiles},
        )

    @cached_property
    def distances(self) -> Floats:
        return distances_along(self.places)

    @property
    def length(self) -> float:
        return float(self.distances[-1])

    def __len__(self) -> int:
        return len(self.places)

    def __getitem__(self, chosen: Indices | Flags | slice) -> "Trace":
        return Trace(self.places[chosen], {name: v[chosen] for name, v in self.profiles.items()})

    def moved(self, places: Vectors) -> Self:
        return replace(self, places=places)

    def looped(self) -> "Trace":
        """With the first place again at the end."""
        return self[np.append(np.arange(len(self)), 0)]

    def at(self, distances: Floats) -> "Trace":
        return Trace(
            np.interp(distances, self.distances, self.places),
            {name: np.interp(distances, self.distances, v) for name, v in self.profiles.items()},
        )

    def evenly(self, spacing: float) -> "Trace":
        return self.at(np.linspace(0, self.length, max(ceil(self.length / spacing), 8) + 1))

    def thinned(self, spacing: float) -> "Trace":
        """Without the places that come too soon after the one before, as when standing still."""
        kept, last = [0], complex(self.places[0])
        for index, place in enumerate(self.places.tolist()):
            if abs(place - last) >= spacing:
                kept.append(index)
                last = place
        kept[max(len(kept) - 1, 1) :] = [len(self) - 1]
        return self[np.array(kept)]
