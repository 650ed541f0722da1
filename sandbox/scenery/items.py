"""Pieces of scenery, held many to an array."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from sandbox.scenery.models import MODELS, Model
from sandbox.scenery.noise import randoms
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
    def model(self) -> Model:
        return MODELS[self.kind]

    @property
    def reach(self) -> Floats:
        """How far from its place each one or its shadow may show."""
        return np.hypot(self.length, self.width) / 2 + self.model.reach * self.width

    @property
    def corners(self) -> Vectors:
        """A row of four for each, counterclockwise."""
        local = _CORNERS.real * self.length[:, None] + 1j * _CORNERS.imag * self.width[:, None]
        return np.asarray(self.place[:, None] + local * self.facing[:, None])


def joined_by_kind(groups: Iterable[Items]) -> list[Items]:
    """One group for each kind, in the order in which the kinds first come."""
    fields = defaultdict(list)
    for each in groups:
        fields[each.kind].append((each.place, each.facing, each.length, each.width, each.variant))
    return [
        Items(kind, *map(np.concatenate, zip(*rows, strict=True))) for kind, rows in fields.items()
    ]


def variants_at(places: Vectors) -> Floats:
    """For what an author has placed, so that it keeps its look until it is moved."""
    return np.asarray(randoms(0, places.real * 8, places.imag * 8)[0])
