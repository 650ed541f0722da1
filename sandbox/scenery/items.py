"""Pieces of scenery, held many to an array."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from sandbox.track.arrays import Flags, Floats, Indices, Vectors

_CORNERS = np.array([1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j]) / 2


@dataclass(frozen=True, slots=True)
class Items:
    """Things of one kind, each a box on the ground. Beside a road, their left side faces it."""

    kind: str
    """A key of `MODELS`."""
    place: Vectors
    facing: Vectors
    """A unit vector along its length."""
    length: Floats
    width: Floats
    variant: Floats
    """From 0 to 1. It picks the color, the height and the details."""

    @classmethod
    def of(cls, kind: str, place: Vectors, *rest: ArrayLike) -> "Items":
        """The fields after `place` may each be one value for all."""
        return cls(kind, place, *(np.broadcast_to(each, place.shape) for each in rest))

    def __len__(self) -> int:
        return len(self.place)

    def __getitem__(self, which: Flags | Indices) -> "Items":
        fields = self.place, self.facing, self.length, self.width, self.variant
        return Items.of(self.kind, *(field[which] for field in fields))  # type: ignore[arg-type]

    @property
    def corners(self) -> Vectors:
        """A row of four for each, counterclockwise."""
        local = _CORNERS.real * self.length[:, None] + 1j * _CORNERS.imag * self.width[:, None]
        return np.asarray(self.place[:, None] + local * self.facing[:, None])
