"""Array helpers for geometry. A place is often a complex number, so that turning is a product."""

from cmath import phase
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sandbox.track.spec import Place

Floats: TypeAlias = NDArray[np.float64]
Vectors: TypeAlias = NDArray[np.complex128]
Indices: TypeAlias = NDArray[np.intp]
Flags: TypeAlias = NDArray[np.bool_]


def dot(one: complex, other: complex) -> float:
    return (one * other.conjugate()).real


def unit(step: complex) -> complex:
    """Its direction, which is along +x if it has no length."""
    return step / abs(step) if step else 1 + 0j


def turn_at(before: complex, tip: complex, after: complex) -> float:
    """The angle through which a path turns at `tip`, positive to the left."""
    return phase((after - tip) * (tip - before).conjugate())


def vectors_of(places: Iterable[Place]) -> Vectors:
    return np.array([complex(place.x, place.y) for place in places], dtype=complex)


def as_vectors(xy: Floats) -> Vectors:
    return np.ascontiguousarray(xy, dtype=float).view(complex)[:, 0]


def as_xy(vectors: Vectors | Sequence[complex]) -> Floats:
    return np.array(vectors, complex).view(float).reshape(-1, 2)


def distances_along(polyline: Vectors) -> Floats:
    return np.concatenate(([0.0], np.abs(polyline[1:] - polyline[:-1]).cumsum()))


def evenly_along(polyline: Vectors, count: int) -> Vectors:
    """Places at equal distances, from its first to its last."""
    reached = distances_along(polyline)
    return np.interp(np.linspace(0, reached[-1], count), reached, polyline)


def turns(places: Vectors) -> Floats:
    """The angle through which a polyline turns at each place but its ends."""
    steps = np.diff(places)
    return np.angle(steps[1:] * steps[:-1].conj())


def ease(share: Floats) -> Floats:
    """From 0 to 1, level at both ends."""
    return share * share * (3 - 2 * share)


def distinct(values: NDArray[Any]) -> list[Any]:
    """Sorted. The first call of `np.unique` would import `numpy.ma`, which slows the launch."""
    return sorted(set(values.tolist()))


def runs(flags: Flags) -> list[tuple[int, int]]:
    """The start and the stop of each unbroken run of true flags."""
    padded = np.concatenate(([False], flags, [False]))
    changes = np.flatnonzero(padded[1:] != padded[:-1]).tolist()
    return list(zip(changes[::2], changes[1::2], strict=True))


def ranges(starts: Indices, counts: Indices) -> Indices:
    """Many `arange(start, start + count)`, end to end."""
    return np.repeat(starts - np.cumsum(counts) + counts, counts) + np.arange(counts.sum())
