"""The chevrons of a driving guide, flat on the road."""

from functools import cached_property

import numpy as np

from sandbox.core import palette
from sandbox.core.palette import fade
from sandbox.game.guides import BRAKE, LINE, SLIDE, SLIDE_START, Guide
from sandbox.gui.painter import Painter
from sandbox.render.meshes import decals
from sandbox.render.meshes.mesh import Vertices, vertex_places
from sandbox.track.arrays import Flags, as_xy
from sandbox.track.compiled import Track
from sandbox.track.terrain import Slope

REACH = 120.0
"""Meters from the car within which they show."""

_ARM, _WIDTH = -0.5 + 0.55j, 0.2
_LARGER = 2.2
_COLORS = {
    LINE: fade(palette.ROAD_LINE, 0.4),
    BRAKE: fade(palette.BRAKE_LIGHT, 0.7),
    SLIDE: fade(palette.ACCENT, 0.65),
    SLIDE_START: fade(palette.ACCENT, 0.9),
}


class GuideMarks:
    """Each chevron is two strokes, and a slide starts with two large ones."""

    def __init__(self, track: Track, guide: Guide) -> None:
        self.guide, self._track = guide, track
        places, kinds = guide.places, guide.kinds
        onward = np.exp(1j * np.angle(np.gradient(places))) if len(places) > 1 else places * 0
        starts = np.flatnonzero(kinds == SLIDE_START)
        self._at = np.concatenate((np.arange(len(places)), starts)).repeat(2)
        size = np.where(kinds == SLIDE_START, _LARGER, 1.0)[self._at]
        is_second = np.arange(len(self._at)) >= 2 * len(places)
        self._tips = places[self._at] + is_second * onward[self._at]
        arms = np.resize([_ARM, _ARM.conjugate()], len(self._at))
        self._tails = self._tips + arms * size * onward[self._at]
        self._widths = _WIDTH * size
        self._colors = np.array([_COLORS[kind] for kind in kinds[self._at].tolist()]).reshape(-1, 4)

    def draw(self, paint: Painter, car: complex) -> None:
        """From above."""
        near = self._near(car)
        widths = np.maximum(self._widths[near], 1.5 * paint.px)
        paint.lines(as_xy(self._tips[near]), as_xy(self._tails[near]), self._colors[near], widths)

    def decals(self, car: complex) -> Vertices:
        return self._decals[self._near(car)].ravel()

    def _near(self, car: complex) -> Flags:
        return np.abs(self._tips - car) < REACH

    @cached_property
    def _decals(self) -> Vertices:
        """A row for each stroke, tilted as the road is."""
        strokes = decals.strokes(self._tips, self._tails, self._widths, self._colors)
        track, position, slopes = self._track, None, [Slope(0.0)] * len(self.guide.places)
        for index, place in enumerate([] if track.flat else self.guide.places.tolist()):
            position = track.position(place.real, place.imag, position)
            slopes[index] = track.slope_at(place.real, place.imag, position)
        at = self._at.repeat(6)
        z, dx, dy = np.reshape(slopes, (-1, len(Slope._fields)))[at, :3].T
        away = vertex_places(strokes) - self.guide.places[at]
        heights = z + 0.03 + away.real * dx + away.imag * dy
        return decals.laid(strokes, heights).reshape(-1, 6)
