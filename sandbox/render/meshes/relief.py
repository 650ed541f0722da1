"""The height of whatever a car would stand on, at many places at once, and of the water."""

from functools import cached_property

import numpy as np
import shapely

from sandbox.scenery.brush import grown, within
from sandbox.scenery.placement import Scenery
from sandbox.scenery.roads import decked_side_roads
from sandbox.track.arrays import Floats, Vectors, as_vectors, as_xy, ease
from sandbox.track.compiled import Track
from sandbox.track.line import Line
from sandbox.track.terrain import SHOULDER

_STRIDE = 2
"""Every so many samples of the road are searched."""
_UNDER_DECK = 0.15
_QUAY, _BANK, _DEEPEST = 1.4, 0.3, 3.0
"""How far water lies below its lowest shore, and at most below any."""


class Relief:
    def __init__(self, track: Track, scenery: Scenery) -> None:
        self._scenery, self._track = scenery, track
        roads = [track, *decked_side_roads(track)]
        self._by_level = [
            [_Surface(road.line, level) for road in (roads if level else [track])]
            for level in range(track.levels)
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
            deck, beside = self._road(flat, deck_level)
            heights = np.where(
                (beside < 1) & (outside > 0), np.minimum(heights, deck - _UNDER_DECK), heights
            )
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
        heights, outside = np.array([each.at(places) for each in self._by_level[level]]).swapaxes(
            0, 1
        )
        nearest = outside.argmin(axis=0), np.arange(len(places))
        return heights[nearest], outside[nearest]


class _Surface:
    """One road on one level."""

    def __init__(self, line: Line, level: int) -> None:
        self._line, self._samples = line, np.flatnonzero(line.level == level)[::_STRIDE]
        self._places = line.places[self._samples]
        self._reach = float(np.maximum(line.left, line.right).max()) + 2 * SHOULDER

    def at(self, places: Vectors) -> tuple[Floats, Floats]:
        """Its height, carried on sideways, and how far outside it each place is."""
        line, x, y = self._line, places.real, places.imag
        samples = self._samples[
            within((x.min(), y.min(), x.max(), y.max()), self._places, self._reach)
        ]
        if not len(samples):
            return np.zeros(len(places)), np.full(len(places), np.inf)
        own = line.places[samples] - places[0]
        # The nearest has the least |own|² - 2 place·own, which is one product of matrices.
        at = samples[
            (np.abs(own) ** 2 - 2 * as_xy(places - places[0]) @ as_xy(own).T).argmin(axis=1)
        ]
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
