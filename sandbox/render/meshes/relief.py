"""The height of whatever a car would stand on, at many places at once, and of the water."""

from functools import cached_property

import numpy as np
import shapely

from sandbox.scenery.brush import grown, within
from sandbox.scenery.placement import Scenery
from sandbox.track.arrays import Floats, Indices, Vectors, as_vectors, ease
from sandbox.track.terrain import SHOULDER

_STRIDE = 2
"""Every so many samples of the road are searched."""
_UNDER_DECK = 0.15
_QUAY, _BANK, _DEEPEST = 1.4, 0.3, 3.0
"""How far water lies below its lowest shore, and at most below any."""


class Relief:
    def __init__(self, scenery: Scenery) -> None:
        self._scenery, self._track = scenery, scenery.track
        line = self._track.line
        self._widest = float(np.maximum(line.left, line.right).max())
        self._by_level = [
            np.flatnonzero(line.level == level)[::_STRIDE] for level in range(line.level.max() + 1)
        ]

    def heights(self, places: Vectors, level: int = 0) -> Floats:
        """As `Track.slope_at` has them. The places should lie close together."""
        track, flat = self._track, places.ravel()
        if track.flat or not len(flat):
            return np.zeros(places.shape)
        if level:
            return self._road(flat, level)[0].reshape(places.shape)
        heights = track.terrain.heights(flat.real, flat.imag)
        road, outside = self._road(flat, 0)
        heights += (road - heights) * (1 - ease((outside / SHOULDER).clip(0, 1)))
        for deck_level in range(1, len(self._by_level)):
            deck, outside = self._road(flat, deck_level)
            heights = np.where(outside < 1, np.minimum(heights, deck - _UNDER_DECK), heights)
        return heights.reshape(places.shape)

    def water_heights(self, places: Vectors, land: Floats) -> Floats:
        """Each lake is level, unless the land around it climbs too far."""
        lakes, levels = self._lakes
        flat = places.ravel()
        if not len(flat) or not len(levels):
            return land
        nearest = lakes.nearest(shapely.points(flat.real, flat.imag)) if len(levels) > 1 else 0
        level = np.broadcast_to(levels[nearest], flat.shape).reshape(places.shape)
        return np.asarray(np.clip(level, land - _DEEPEST, land - _BANK))

    @cached_property
    def _lakes(self) -> tuple[shapely.STRtree, Floats]:
        track, lakes = self._track, shapely.get_parts(self._scenery.water)
        lakes, levels = lakes[~shapely.is_empty(lakes)], []
        for lake in lakes:
            shore = as_vectors(shapely.get_coordinates(lake))
            near = shore[within(grown(track.bounds, 200.0), shore)]  # a sea reaches the horizon
            shore = near if len(near) else shore
            shore = shore[:: len(shore) // 16 + 1]
            levels.append(track.terrain.heights(shore.real, shore.imag).min())
        drop = _QUAY if self._scenery.style.pattern == "slabs" else _BANK
        return shapely.STRtree(lakes), np.array(levels) - drop

    def _road(self, places: Vectors, level: int) -> tuple[Floats, Floats]:
        """The nearest road's surface, carried on sideways, and how far outside it each place is."""
        line, samples = self._track.line, self._samples_near(places, level)
        if not len(samples):
            return np.zeros(len(places)), np.full(len(places), np.inf)
        middle = places[0]
        apart = (places - middle).astype("c8")[:, None] - (line.places[samples] - middle).astype(
            "c8"
        )
        at = samples[(apart.real**2 + apart.imag**2).argmin(axis=1)]
        local = (places - line.places[at]) * np.exp(-1j * line.heading[at])
        along = local.real / np.maximum(1 - line.curvature[at] * local.imag, 0.3)
        reach = _STRIDE * line.spacing
        position = (at + along.clip(-reach, reach) / line.spacing).clip(0, len(line.z) - 1.001)
        before = position.astype(int)
        z, bank = (
            each[before] + (each[before + 1] - each[before]) * (position - before)
            for each in (line.z, line.bank)
        )
        sideways = np.maximum(local.imag - line.left[at], -local.imag - line.right[at])
        outside = np.hypot(np.maximum(sideways, 0), np.maximum(np.abs(local.real) - reach, 0))
        return z - local.imag * np.tan(bank), outside

    def _samples_near(self, places: Vectors, level: int) -> Indices:
        samples, x, y = self._by_level[level], places.real, places.imag
        box = x.min(), y.min(), x.max(), y.max()
        return samples[within(box, self._track.line.places[samples], self._widest + 2 * SHOULDER)]
