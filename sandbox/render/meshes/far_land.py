"""The land between the near scenery and the horizon, in large and rough squares."""

from collections.abc import Generator

import numpy as np

from sandbox.core.palette import SURFACE_COLORS
from sandbox.render.meshes.detail import Things
from sandbox.render.meshes.facets import Facets, nodes_in
from sandbox.render.meshes.ground import bare_land
from sandbox.render.meshes.markings import inside
from sandbox.render.meshes.mesh import Mesh, Vertices, packed, places_of, quads, raised
from sandbox.render.meshes.solids import rough_mesh
from sandbox.render.meshes.town import buildings_within
from sandbox.scenery.brush import Bounds
from sandbox.scenery.footprints import holds
from sandbox.scenery.items import Items
from sandbox.scenery.land import greens
from sandbox.scenery.looks import stature
from sandbox.scenery.placement import Scenery
from sandbox.scenery.roads import by_surface
from sandbox.track.arrays import as_vectors
from sandbox.track.compiled import Track

_PX = 2.2
"""Its scenery is as sparse as on a map with this many meters to a pixel."""
_BLUING = 0.55
_LARGEST = 1.6
"""Times its usual size, for one that stands for many."""
_ROAD_STRIDE, _ROAD_LIFT = 8, 2.5


def far_land(
    scenery: Scenery, bounds: Bounds, has_things: bool
) -> Generator[None, None, tuple[Vertices, Things]]:
    nodes, things = nodes_in(bounds), Things()
    heights = np.empty(len(nodes))
    for some in np.array_split(np.arange(len(nodes)), 13):
        heights[some] = scenery.track.terrain.heights(nodes[some].real, nodes[some].imag)
        yield
    facets = Facets(bounds, heights)
    colors, sun = bare_land(scenery, facets)
    middles = places_of(facets.corners).mean(axis=1)
    for area, color in (*greens(scenery), (scenery.water, scenery.style.water_colors[2])):
        colors[holds(area, middles)] = color[:3]
    sun[holds(scenery.water, middles)] = 1.0
    if not has_things:  # far ridges turn blue
        colors += (scenery.style.sky.distance[:3] - colors) * _BLUING
    else:
        things.always.append(_road(scenery.track, bounds, facets))
        for group in scenery.items_in(bounds, _PX):
            if items := _landmarks(group[inside(bounds, group.place)]):
                mesh, item = rough_mesh(items, scenery.style, facets.heights_at(items.place))
                bulk = stature(items) * items.model.top * items.width
                things.add_stand_ins(mesh, bulk[item])
            yield
        for mesh, size in buildings_within(scenery, bounds, is_far=True):
            things.add_stand_ins(mesh, np.full(len(mesh.corners), size))
            yield
    return packed(facets.corners, colors, sun), things


def _landmarks(items: Items) -> Items | None:
    length, width = items.model.size
    if items.model.top < 5 or width < 4:
        return None
    return items.resized(
        np.minimum(items.length, _LARGEST * length), np.minimum(items.width, _LARGEST * width)
    )


def _road(track: Track, bounds: Bounds, facets: Facets) -> Mesh:
    line = track.line
    samples = np.arange(0, len(line.z) - _ROAD_STRIDE, _ROAD_STRIDE)
    samples = samples[inside(bounds, line.places[samples]) & track.has_road]
    pairs = np.column_stack((samples, samples + _ROAD_STRIDE))
    z = facets.heights_at(line.places[pairs]) + _ROAD_LIFT
    left, right = (raised(as_vectors(edge)[pairs], z) for edge in track.edges)
    faces = quads(right[:, 0], right[:, 1], left[:, 1], left[:, 0])
    return Mesh.of(faces, by_surface(line, samples, SURFACE_COLORS).repeat(2, axis=0))
