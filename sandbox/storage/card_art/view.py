"""Turns and scales a track to fill the card's map."""

from dataclasses import dataclass

import numpy as np

from sandbox.track.arrays import Vectors, as_vectors, vectors_of
from sandbox.track.compiled import Track

_MARGIN = 52
_WORTH_TURNING = 1.15
"""A map stays the way its author drew it, unless turning makes it this much larger."""


@dataclass(frozen=True)
class View:
    factor: complex
    origin: complex

    @property
    def scale(self) -> float:
        """Pixels to a meter."""
        return abs(self.factor)

    def pixels(self, places: Vectors) -> Vectors:
        return np.asarray(np.conj(places * self.factor) + self.origin)  # a picture's y points down


def fit_view(track: Track, size: tuple[int, int]) -> View:
    """Frames all that can be driven on or judged. Far-off walls and scenery may be cropped."""
    spec = track.spec
    lots = [patch.points for patch in spec.patches if patch.road]
    others = (*lots, *(zone.points for zone in spec.zones), spec.clips)
    places = np.concatenate((*map(as_vectors, track.edges), *map(vectors_of, others)))

    def turned_by(degrees: int) -> View:
        turn = complex(np.exp(1j * np.radians(degrees)))
        turned = np.conj(places * turn)
        low = complex(turned.real.min(), turned.imag.min())
        span = complex(turned.real.max(), turned.imag.max()) - low
        width, height = (side - 2 * _MARGIN for side in size)
        scale = min(width / max(span.real, 1), height / max(span.imag, 1))
        return View(turn * scale, complex(*size) / 2 - (low + span / 2) * scale)

    upright = turned_by(0)
    largest = max(map(turned_by, range(-90, 90, 5)), key=lambda view: view.scale)
    return largest if largest.scale > upright.scale * _WORTH_TURNING else upright
