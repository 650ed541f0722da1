"""Everything that never moves, in squares of land. Each is built in short steps, by itself."""

from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from sandbox.core.palette import SURFACE_COLORS
from sandbox.render.meshes import decals, markings
from sandbox.render.meshes.barriers import Barriers
from sandbox.render.meshes.covers import Cover, Covers
from sandbox.render.meshes.facets import Facets, nodes_in
from sandbox.render.meshes.ground import bare_land, ground_mesh
from sandbox.render.meshes.mesh import (
    EMPTY,
    Mesh,
    Vertices,
    joined,
    packed,
    places_of,
    quads,
    raised,
)
from sandbox.render.meshes.pools import light_pools
from sandbox.render.meshes.relief import Relief
from sandbox.render.meshes.solids import item_meshes, rough_mesh
from sandbox.render.meshes.town import buildings_within
from sandbox.scenery.brush import Bounds
from sandbox.scenery.footprints import holds
from sandbox.scenery.items import Items
from sandbox.scenery.placement import scenery_of
from sandbox.scenery.roads import by_surface
from sandbox.track.arrays import Flags, Floats, as_vectors
from sandbox.track.compiled import Track

SIDES = 64.0, 512.0, 4096.0
"""Of a square at each level of detail, in meters."""

_FAR_PX = 2.2
"""Far scenery is as sparse as on a map with this many meters to a pixel."""
_FAR_LARGEST = 1.7
_FAR_ROAD_STRIDE, _FAR_ROAD_LIFT = 8, 2.5


class Square(NamedTuple):
    level: int
    column: int
    row: int

    @property
    def bounds(self) -> Bounds:
        side = SIDES[self.level]
        return self.column * side, self.row * side, (self.column + 1) * side, (self.row + 1) * side


class SquareMeshes(NamedTuple):
    ground: Vertices
    things: Vertices
    """What stands on the ground."""
    coarse: int
    """So many of those vertices come before the details."""
    paint: Vertices = decals.NO_DECALS
    deck_paint: Vertices = decals.NO_DECALS
    pools: Vertices = decals.NO_DECALS
    """Of lamplight."""


Building = Generator[None, None, SquareMeshes]


class SquareBuilder:
    def __init__(self, track: Track) -> None:
        self.scenery = scenery_of(track)
        self.relief = Relief(self.scenery)
        self._covers, self._barriers = Covers(self.scenery), Barriers(self.scenery, self.relief)

    def build(self, square: Square) -> Building:
        return self._far(square) if square.level else self._near(square.bounds)

    def _near(self, bounds: Bounds) -> Building:
        scenery, relief = self.scenery, self.relief
        facets = Facets(bounds, relief.heights(nodes_in(bounds)))
        yield
        groups = list(filter(len, scenery.items_in(bounds)))
        yield
        covers = self._covers.within(bounds, groups)
        yield
        ground = yield from ground_mesh(scenery, relief, bounds, facets, covers)
        yield
        coarse, fine, paint, pools = [], [], [], []
        for group in groups:
            if not (items := group[_belongs(group, bounds, covers)]):
                continue
            heights, footing = self._footing(items, facets)
            paint += [self._laid(each, items.model.floats) for each in markings.item_paint(items)]
            if items.model.top:
                meshes = item_meshes(items, scenery.style, heights, footing)
                coarse.append(meshes.coarse)
                fine.append(meshes.fine)
                pools.append(light_pools(items, scenery.style, heights))
            yield
        for source in (self._barriers.within(bounds), buildings_within(scenery, bounds)):
            for mesh in source:
                coarse.append(mesh)
                yield
        lit = [joined(coarse).lit(), joined(fine).lit()]
        yield
        lines = list(markings.rims(covers, bounds))
        if scenery.style.pattern == "slabs":
            lines += markings.slab_joints(covers, bounds)
        yield
        lines += markings.road_paint(scenery, bounds, 0)
        yield
        paint.append(self._laid(decals.all_of(lines)))
        on_decks = (
            self._laid(decals.all_of(markings.road_paint(scenery, bounds, level)), level=level)
            for level in range(1, scenery.track.line.level.max() + 1)
        )
        painted = map(decals.all_of, (paint, on_decks, pools))
        return SquareMeshes(ground, np.concatenate(lit), len(lit[0]), *painted)

    def _laid(self, paint: Vertices, on_water: bool = False, level: int = 0) -> Vertices:
        places, which = np.unique(decals.decal_places(paint), return_inverse=True)
        heights = self.relief.heights(places, level)
        if on_water:
            heights = self.relief.water_heights(places, heights)
        return decals.laid(paint, heights[which])

    def _footing(self, items: Items, facets: Facets) -> tuple[Floats, Floats]:
        """The height that each stands at, and how far its foot reaches down on a slope."""
        heights = facets.heights_at(items.place)
        if items.model.floats:
            afloat = self.relief.water_heights(items.place, heights)
            return np.where(holds(self.scenery.water, items.place), afloat, heights), 0 * heights
        upward = facets.normals[facets.under(items.place), 2]
        steepness = np.sqrt(1 - upward**2) / upward
        return heights, steepness * np.maximum(items.length, items.width) * 0.6 + 0.05

    def _far(self, square: Square) -> Building:
        scenery, bounds = self.scenery, square.bounds
        nodes, terrain = nodes_in(bounds), scenery.track.terrain
        heights = np.empty(len(nodes))
        for rows in np.array_split(np.arange(len(nodes)), 6):
            heights[rows] = terrain.heights(nodes[rows].real, nodes[rows].imag)
            yield
        facets = Facets(bounds, heights)
        colors, sun = bare_land(scenery, facets)
        is_water = holds(scenery.water, places_of(facets.corners).mean(axis=1))
        colors[is_water], sun[is_water] = scenery.style.water_colors[2][:3], 1.0
        meshes = [EMPTY]
        if square.level == 1:
            meshes.append(self._far_road(bounds, facets))
            for group in scenery.items_in(bounds, _FAR_PX):
                items, (length, width) = (
                    group[markings.inside(bounds, group.place)],
                    group.model.size,
                )
                if items and items.model.top > 5 and width > 4:
                    most = _FAR_LARGEST * np.array([length, width])
                    items = items.resized(
                        np.minimum(items.length, most[0]), np.minimum(items.width, most[1])
                    )
                    meshes.append(rough_mesh(items, scenery.style, facets.heights_at(items.place)))
                yield
            for mesh in buildings_within(scenery, bounds, is_far=True):
                meshes.append(mesh)
                yield
        things = joined(meshes).lit()
        return SquareMeshes(packed(facets.corners, colors, sun), things, len(things))

    def _far_road(self, bounds: Bounds, facets: Facets) -> Mesh:
        track, line = self.scenery.track, self.scenery.track.line
        samples = np.arange(0, len(line.z) - _FAR_ROAD_STRIDE, _FAR_ROAD_STRIDE)
        samples = samples[markings.inside(bounds, line.places[samples]) & track.has_road]
        pairs = np.column_stack((samples, samples + _FAR_ROAD_STRIDE))
        z = facets.heights_at(line.places[pairs]) + _FAR_ROAD_LIFT
        left, right = (raised(as_vectors(edge)[pairs], z) for edge in track.edges)
        faces = quads(right[:, 0], right[:, 1], left[:, 1], left[:, 0])
        return Mesh.of(faces, by_surface(line, samples, SURFACE_COLORS).repeat(2, axis=0))


def _belongs(items: Items, bounds: Bounds, covers: list[Cover]) -> Flags:
    """Those in the square, but for tufts and pebbles that a road or a patch covers."""
    kept = markings.inside(bounds, items.place)
    if items.model.lies_flat and items.model.size[1] <= 1:
        for cover in covers:
            kept &= ~holds(cover.area, items.place)
    return kept
