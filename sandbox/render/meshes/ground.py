"""The ground of one square as a single surface, so that land cannot poke through a road."""

from collections.abc import Generator

import numpy as np
import shapely

from sandbox.render.meshes.covers import GroundCover
from sandbox.render.meshes.facets import CORNERS, Facets
from sandbox.render.meshes.mesh import Mesh, Vertices, packed, places_of, quads, raised, sunlight
from sandbox.render.meshes.relief import Relief
from sandbox.scenery.brush import Bounds, grown
from sandbox.scenery.footprints import holds
from sandbox.scenery.land import land_colors
from sandbox.scenery.noise import randoms, subseed, value_noise
from sandbox.scenery.placement import Scenery
from sandbox.track.arrays import Floats, Vectors, as_vectors

_STEEP = 0.86, 0.72
"""A facet's upward part where rock begins to show, and where nothing else does."""
_HUMMOCKS = 13.0
"""The wavelength of bumps that are only shading."""
_MOTTLE = {"land": 0.05, "water": 0.035, "verge": 0.02, "road": 0.0, "patch": 0.012}
"""How much facets differ in brightness, which shows speed on plain ground."""
_ROAD_STAINS = 0.1


def ground_mesh(
    scenery: Scenery, relief: Relief, bounds: Bounds, facets: Facets, covers: list[GroundCover]
) -> Generator[None, None, Vertices]:
    borders = _borders(covers, bounds)
    yield
    whole, pieces = yield from facets.cut(borders)
    yield
    distinct, which = np.unique(pieces, return_inverse=True)
    cut = raised(pieces, relief.heights(distinct)[which.reshape(pieces.shape)])
    yield
    corners = np.concatenate((facets.corners[whole], cut))
    facet = np.concatenate((whole, facets.under(pieces.mean(axis=1))))
    places = places_of(corners)
    middles = places.mean(axis=1)
    colors, sun = (each[facet] for each in bare_land(scenery, facets))
    mottle = np.full(len(facet), _MOTTLE["land"] * (0.4 if scenery.style.pattern else 1))
    is_water = np.zeros(len(facet), bool)
    for cover in covers:
        inside = holds(cover.area, middles)
        colors[inside], mottle[inside] = cover.color[:3], _MOTTLE[cover.kind]
        is_water[inside] = cover.kind == "water"
        if cover.kind != "land":  # a facet's own tilt would show the grid on smooth ground
            sun[inside] = 1.0
    is_paved = mottle <= _MOTTLE["patch"]
    stains = value_noise(0, places[is_paved], 17.0) - 0.5
    colors[is_paved] *= 1 + _ROAD_STAINS * stains[..., None]
    luck = randoms(int(bounds[0] * 7 + bounds[1] * 131) % 9973, np.arange(len(CORNERS)))[0]
    colors *= (1 + mottle * (luck[facet] - 0.5))[:, None, None]
    if not is_water.any():
        return packed(corners, colors, sun)
    corners[is_water, :, 2] = relief.water_heights(places[is_water], corners[is_water, :, 2])
    banks = _banks(scenery, relief, corners[is_water])
    return np.concatenate((packed(corners, colors, sun), banks.lit()))


def bare_land(scenery: Scenery, facets: Facets) -> tuple[Floats, Floats]:
    """The color and the sunlight at each corner of each facet."""
    style, seed = scenery.style, subseed(scenery.track.spec.seed, "hummocks")
    rock = np.interp(facets.normals[:, 2], _STEEP[::-1], (1, 0))[:, None, None]
    colors = land_colors(scenery, facets.nodes)[CORNERS]
    bumps = 0.3 * style.roughness * value_noise(seed, facets.nodes, _HUMMOCKS)
    shaded = Mesh.of(raised(facets.nodes, facets.heights + bumps)[CORNERS], (0, 0, 0))
    sun = sunlight(shaded.normals)[:, None].repeat(3, axis=1)
    return colors + (style.cliff[:3] - colors) * rock, sun


def _borders(covers: list[GroundCover], bounds: Bounds) -> shapely.MultiLineString:
    lines = shapely.boundary(np.array([cover.area for cover in covers], object))
    parts = shapely.get_parts(shapely.clip_by_rect(lines, *grown(bounds, 0.01)))
    return shapely.MultiLineString(list(parts[shapely.get_type_id(parts) == 1]))


def _banks(scenery: Scenery, relief: Relief, water: Floats) -> Mesh:
    """Walls from the water's edges up to the land. Its shore stops a car, so it must show."""
    starts, ends = water.reshape(-1, 3), np.roll(water, -1, axis=1).reshape(-1, 3)
    step: Vectors = places_of(ends - starts)
    beyond = places_of(starts + ends) / 2 - 0.02j * np.exp(1j * np.angle(step))
    is_shore = ~holds(scenery.water, beyond)
    starts, ends = starts[is_shore], ends[is_shore]
    first, last = (
        raised(places, relief.heights(places))
        for places in (as_vectors(starts[:, :2]), as_vectors(ends[:, :2]))
    )
    return Mesh.of(
        quads(ends, starts, first, last), np.multiply(scenery.style.water_colors[0], 0.8)
    )
