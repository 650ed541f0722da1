"""What each item's variant picks: its parts, their colors and its height. Every view agrees."""

from functools import cache

import numpy as np

from sandbox.core.palette import Color
from sandbox.scenery.items import Items
from sandbox.scenery.models import MODELS
from sandbox.scenery.themes import ThemeStyle
from sandbox.track.arrays import Flags, Floats, Indices


class Looks:
    """Of one model in one theme. Arrays have an entry for each part."""

    def __init__(self, kind: str, own_colors: tuple[Color, ...]) -> None:
        parts = MODELS[kind].parts
        self._least, self._most = np.array([part.variants for part in parts]).T
        choices = [part.colors or own_colors for part in parts]
        self._colors = np.concatenate(choices, dtype=float)
        self._count = np.array([len(each) for each in choices])
        self._first = self._count.cumsum() - self._count
        # A part that has colors of its own draws one by itself; the others share the item's.
        has_colors = [bool(part.colors) for part in parts]
        self._stride = np.where(has_colors, 37 + 11.3 * np.arange(len(parts)), 97)

    def has(self, variant: Floats, part: Indices) -> Flags:
        return np.asarray((self._least[part] <= variant) & (variant < self._most[part]))

    def colors(self, variant: Floats, part: Indices) -> Floats:
        """RGBA, before the part's tone."""
        draw = variant * self._stride[part]
        choice = self._first[part] + (draw - np.floor(draw)) * self._count[part]
        return np.asarray(self._colors.take(choice.astype(int), axis=0))


_looks = cache(Looks)


def looks_of(kind: str, style: ThemeStyle) -> Looks:
    return _looks(kind, style.colors.get(kind) or MODELS[kind].colors)


def stature(items: Items) -> Floats:
    """Each one's height, as a multiple of its model's."""
    model = items.model
    return items.width / model.size[1] * (1 + model.spread * (2 * (items.variant * 13 % 1) - 1))
