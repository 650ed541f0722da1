"""The parts of a track's scenery that a car can hit, as circles and walls."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import shapely

from sandbox.scenery.brush import Bounds, meets
from sandbox.scenery.footprints import Shapes, polygons, rings, snapped
from sandbox.scenery.items import Items
from sandbox.scenery.placement import scenery_of
from sandbox.track.arrays import Floats, Vectors, as_xy
from sandbox.track.compiled import Track
from sandbox.track.spec import WALL_THICKNESS

_BESIDE_ROAD = 5.6
"""How far from its edge a car that drives on the road can still touch something."""


class Solids(NamedTuple):
    """They are clear of every road, and so the same on every level."""

    circles: Floats
    """Rows of x, y and radius."""
    walls: list[Floats]
    """Polylines like `Track.walls`. A closed outline ends on its first point."""


def solids_in(track: Track, bounds: Bounds) -> Solids:
    """All that reach into a box, and some that lie close to it."""
    if not track.spec.has_scenery:
        return Solids(np.zeros((0, 3)), [])
    scenery = scenery_of(track)
    groups = scenery.solid_items_in(bounds)
    lines = [line for line in scenery.guardrails + scenery.shores if meets(bounds, line)]
    buildings = scenery.buildings
    return _solids(groups, lines, buildings.shapes[buildings.touching(shapely.box(*bounds), 0.0)])


def solids_of(track: Track) -> Solids:
    """What a line around the whole track has to allow for: all that was laid out beside the road.

    It leaves out the scattered trees and rocks, which stand 3 m or more from it.
    """
    if not track.spec.has_scenery:
        return Solids(np.zeros((0, 3)), [])
    scenery = scenery_of(track)
    near, buildings = scenery.driven.near, scenery.buildings.shapes
    groups = [items[near(polygons(items.corners), _BESIDE_ROAD)] for items in scenery.laid_out]
    has_own_water = any(area.kind == "water" for area in track.spec.areas)
    lines = scenery.guardrails + (scenery.shores if has_own_water else [])
    return _solids(groups, lines, buildings[near(buildings, _BESIDE_ROAD)])


def _solids(groups: Iterable[Items], lines: list[Vectors], buildings: Shapes) -> Solids:
    """A wall's line runs along its middle, so it lies a little inside an outline."""
    circles = [np.zeros((0, 3))]
    outlines = rings(shapely.buffer(buildings, -WALL_THICKNESS / 2, join_style="mitre"))
    walls = [snapped(line) for line in lines + outlines]
    for items in filter(len, groups):
        model = items.model
        if model.solid and model.shape == "box":
            inner = items.resized(items.length - WALL_THICKNESS, items.width - WALL_THICKNESS)
            walls += list(snapped(inner.corners)[:, [0, 1, 2, 3, 0]])
        elif model.solid:
            radii = items.width / 2 * model.solid
            circles.append(np.column_stack((as_xy(snapped(items.place)), radii)))
    return Solids(np.concatenate(circles), [as_xy(wall) for wall in walls])
