"""Pieces of scenery, held many to an array."""

from dataclasses import dataclass, replace

import numpy as np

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

    def __len__(self) -> int:
        return len(self.place)

    def __getitem__(self, which: Flags | Indices) -> "Items":
        place, facing, variant = self.place[which], self.facing[which], self.variant[which]
        return Items(self.kind, place, facing, self.length[which], self.width[which], variant)

    def resized(self, length: Floats, width: Floats) -> "Items":
        return replace(self, length=length, width=width)

    @property
    def corners(self) -> Vectors:
        """A row of four for each, counterclockwise."""
        local = _CORNERS.real * self.length[:, None] + 1j * _CORNERS.imag * self.width[:, None]
        return np.asarray(self.place[:, None] + local * self.facing[:, None])


def joined(groups: list[Items]) -> Items:
    """Of one kind."""
    fields = zip(*((g.place, g.facing, g.length, g.width, g.variant) for g in groups), strict=True)
    return Items(groups[0].kind, *map(np.concatenate, fields))
