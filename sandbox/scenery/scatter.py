"""What fills the open land: an endless grid of cells for each kind, with at most one item each."""

from math import tau

import numpy as np

from sandbox.scenery.brush import Bounds, grown
from sandbox.scenery.items import Items
from sandbox.scenery.models import MODELS
from sandbox.scenery.noise import randoms, subseed, value_noise
from sandbox.scenery.themes import Scatter
from sandbox.track.arrays import Floats, Vectors

_COVER_WAVELENGTH = 60.0
_RAGGEDNESS = 0.06
"""How far an item's own luck moves the cover, which frays the edge of a wood."""
_FINEST_CELL = 8.0
"""In pixels. Further out, fewer and larger items stand for many, as on a map."""


def cover_at(seed: int, places: Vectors) -> Floats:
    """From open ground at 0 to the thickest growth at 1."""
    return value_noise(subseed(seed, "cover"), places, _COVER_WAVELENGTH)


def reach_of(scatter: Scatter) -> float:
    """How far from its place the largest item or its shadow may show."""
    return scatter.size[1] * (0.5 + MODELS[scatter.kind].reach)


def scattered(scatter: Scatter, seed: int, bounds: Bounds) -> Items:
    """Those that may reach or cast a shadow into a box, whether or not anything is in their way."""
    model = MODELS[scatter.kind]
    left, bottom, right, top = (edge // scatter.cell for edge in grown(bounds, reach_of(scatter)))
    cells = np.ravel(np.arange(left, right + 1) + 1j * np.arange(top, bottom - 1, -1)[:, None])
    draws = randoms(subseed(seed, f"{scatter.kind} {scatter.cell}"), cells.real, cells.imag)
    present = draws[0] < scatter.chance
    cells, (_, across, up, size, turn, variant) = cells[present], draws[:, present]
    least, most = scatter.size
    length = least + (most - least) * (size * size)
    if scatter.in_grid:
        spot, facing = np.array(0.5 + 0.5j), np.array([1, 1j, -1, -1j])[(turn * 4).astype(int)]
    else:
        spot, facing = across + 1j * up, np.exp(1j * tau * turn * bool(model.height))
    places, width = (cells + spot) * scatter.cell, length * model.size[1] / model.size[0]
    items = Items(scatter.kind, places, facing, length, width, variant)
    if scatter.cover == (0.0, 1.0):
        return items
    cover = cover_at(seed, places) + (variant * 31 % 1 - 0.5) * _RAGGEDNESS
    return items[(scatter.cover[0] < cover) & (cover < scatter.cover[1])]


def as_seen(scatter: Scatter, px: float) -> Scatter | None:
    """In a picture with `px` meters a pixel. Specks and sparse things drop out far away."""
    coarser = _FINEST_CELL * px / scatter.cell
    if scatter.size[1] < 4 * px and (scatter.chance < 0.65 or scatter.cell > 9):
        return None
    if coarser <= 1:
        return scatter
    least, most = scatter.size
    return scatter._replace(cell=scatter.cell * coarser, size=(least * coarser, most * coarser))
