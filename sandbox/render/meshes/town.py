"""An author's buildings, raised from any outline."""

from collections.abc import Iterator

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from sandbox.core.palette import hex_colors
from sandbox.render.meshes.detail import Things
from sandbox.render.meshes.facades import facades
from sandbox.render.meshes.markings import inside
from sandbox.render.meshes.mesh import Mesh, joined, raised, upright
from sandbox.render.meshes.solids import add_items
from sandbox.scenery.brush import Bounds
from sandbox.scenery.buildings import items_on, roof_color
from sandbox.scenery.footprints import rings
from sandbox.scenery.models import HOUSE_WINDOWS, OFFICE_WINDOWS
from sandbox.scenery.placement import Scenery
from sandbox.track.arrays import as_vectors

_WALLS = hex_colors("e3d8c3 cdb9a2 d9dad6 b9c2c9 c99b82 e8e0cf a9b4bd")
_LOW_RISE = 11.0
"""A taller building would stretch a house or a shed out of shape."""
_FOUNDATION = 1.0


def buildings_within(
    scenery: Scenery, bounds: Bounds, is_far: bool = False
) -> Iterator[tuple[Mesh, float]]:
    """Each with the area of its side. It belongs to the square that holds its first corner."""
    for index in scenery.buildings.touching(shapely.box(*bounds), 0.0):
        outline = scenery.buildings.shapes[index]
        corners = as_vectors(shapely.get_coordinates(outline))
        if inside(bounds, corners[:1]).any():
            land = scenery.track.terrain.heights(corners.real, corners.imag)
            height = scenery.track.spec.buildings[index].height
            mesh = _building(scenery, outline, land.min(), land.max(), height, is_far)
            yield mesh, height * outline.length / 4


def _building(
    scenery: Scenery,
    outline: BaseGeometry,
    lowest: float,
    floor: float,
    height: float,
    is_far: bool,
) -> Mesh:
    style, is_night = scenery.style, scenery.style.night is not None
    top, footing = floor + height, floor - lowest + _FOUNDATION
    things = Things()
    meshes = things.always
    for items in [] if is_far else items_on(outline, is_night):
        each = np.ones(len(items))
        if items.kind in ("vents", "sign"):
            add_items(things, items, style, each * top, 0 * each)
        elif height < _LOW_RISE and not is_night:
            taller = each * height / items.model.top
            add_items(things, items, style, each * floor, each * footing, taller)
            return joined(meshes)
    outlines = rings(shapely.orient_polygons(outline))
    starts = np.concatenate([ring[:-1] for ring in outlines])
    ends = np.concatenate([ring[1:] for ring in outlines])
    roof, low = roof_color(style, outline), floor - footing
    color = roof if is_night else _WALLS[int(outline.length) % len(_WALLS)]
    walls = upright(starts, ends, low, top)
    shade = np.where(walls[..., 2:] < top, 0.84, 1.0)
    meshes.append(Mesh.of(walls, shade * color[:3]))
    triangles = shapely.orient_polygons(shapely.constrained_delaunay_triangles(outline))
    lid = as_vectors(shapely.get_coordinates(triangles)).reshape(-1, 4)[:, :3]
    meshes.append(Mesh.of(raised(lid, top), roof))
    if not is_far:
        each, windows = np.ones(len(starts)), OFFICE_WINDOWS if height > 9 else HOUSE_WINDOWS
        meshes.append(facades(starts, ends, each * floor, each * top, windows, is_night))
    return joined(meshes)
