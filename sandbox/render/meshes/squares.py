"""Everything that never moves, in squares of land. Each is built in short steps, by itself."""

from collections.abc import Generator, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from sandbox.render.meshes import decals, markings
from sandbox.render.meshes.barriers import Barriers
from sandbox.render.meshes.covers import Covers, GroundCover
from sandbox.render.meshes.detail import Runs, Things, in_runs
from sandbox.render.meshes.dressing import dressing
from sandbox.render.meshes.facets import Facets, nodes_in
from sandbox.render.meshes.far_land import far_land
from sandbox.render.meshes.ground import ground_mesh
from sandbox.render.meshes.lamplight import Lamplight
from sandbox.render.meshes.mesh import Vertices, vertex_places
from sandbox.render.meshes.relief import Relief
from sandbox.render.meshes.solids import add_items
from sandbox.render.meshes.town import buildings_within
from sandbox.scenery.brush import Bounds
from sandbox.scenery.footprints import holds
from sandbox.scenery.items import Items
from sandbox.scenery.placement import scenery_of
from sandbox.track.arrays import Flags, Floats
from sandbox.track.compiled import Track

SIDES = 64.0, 512.0, 2048.0
"""Of a square at each level of detail, in meters."""

_STEEP = 0.92
"""The upward part of a slope that may be steeper than the sun's rays."""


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
    runs: Runs
    paint: Vertices = decals.NO_DECALS
    stains: Vertices = decals.NO_DECALS
    """Dark and faint, and so the same in any light."""
    deck_paint: Vertices = decals.NO_DECALS
    lamplight: Lamplight | None = None
    is_steep: bool = False


Building = Generator[None, None, SquareMeshes]


class SquareBuilder:
    def __init__(self, track: Track) -> None:
        self.scenery = scenery_of(track)
        self.relief = Relief(track, self.scenery)
        self._track = track
        self._covers = Covers(track, self.scenery)
        self._barriers = Barriers(track, self.scenery, self.relief)

    def build(self, square: Square) -> Building:
        return self._far(square) if square.level else self._near(square.bounds)

    def _far(self, square: Square) -> Building:
        ground, things = yield from far_land(self.scenery, square.bounds, square.level == 1)
        return SquareMeshes(ground, *(yield from _lit(things)))

    def _near(self, bounds: Bounds) -> Building:
        track, scenery, style = self._track, self.scenery, self.scenery.style
        facets = Facets(bounds, self.relief.heights(nodes_in(bounds)))
        yield
        groups = list(filter(len, scenery.items_in(bounds)))
        yield
        covers = self._covers.within(bounds, groups)
        yield
        ground = yield from ground_mesh(scenery, self.relief, bounds, facets, covers)
        yield
        own = list(filter(len, (group[_belongs(group, bounds, covers)] for group in groups)))
        own += filter(len, dressing(track, scenery, bounds, self._barriers.places_within(bounds)))
        things = Things()
        yield from self._add_things(things, bounds, facets, own)
        standing, runs = yield from _lit(things)

        lines = list(markings.rims(covers, bounds, self._covers.bridge_ends))
        yield
        paint = [self._laid([*lines, *markings.road_paint(track, bounds, 0)])]
        paint += [self._laid(markings.item_paint(items), items.model.floats) for items in own]
        yield
        joints = markings.slab_joints(covers, bounds) if style.pattern == "slabs" else ()
        stains = self._laid([*markings.wear(track, bounds), *joints])
        on_decks = (
            self._laid(markings.road_paint(track, bounds, level), level=level)
            for level in range(1, track.levels)
        )
        meshes = SquareMeshes(
            ground, standing, runs, decals.all_of(paint), stains, decals.all_of(on_decks),
            is_steep=bool(facets.normals[:, 2].min() < _STEEP),
        )  # fmt: skip
        if not style.night:
            return meshes
        yield
        lamplight = Lamplight(bounds, groups, style, facets)
        yield
        lamplight.shine_on(meshes.ground)
        lamplight.shine_on(meshes.paint)
        lamplight.shine_on(standing, facets.heights.mean())
        return meshes._replace(lamplight=lamplight)

    def _add_things(
        self, things: Things, bounds: Bounds, facets: Facets, groups: list[Items]
    ) -> Iterator[None]:
        for items in groups:
            if items.model.top:
                add_items(things, items, self.scenery.style, *self._footing(items, facets))
                yield
        for mesh in self._barriers.within(bounds):
            things.always.append(mesh)
            yield
        for mesh, _ in buildings_within(self.scenery, bounds):
            things.always.append(mesh)
            yield

    def _laid(self, groups: Iterable[Vertices], on_water: bool = False, level: int = 0) -> Vertices:
        paint = decals.all_of(groups)
        if not len(paint) or (self._track.flat and not on_water):
            return paint
        places, which = np.unique(vertex_places(paint), return_inverse=True)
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
        footing = steepness * np.maximum(items.length, items.width) * 0.6 + 0.05
        return heights, footing


def _lit(things: Things) -> Generator[None, None, tuple[Vertices, Runs]]:
    runs = []
    for mesh in things.runs():
        yield
        runs.append(mesh.lit())
    return in_runs(runs)


def _belongs(items: Items, bounds: Bounds, covers: list[GroundCover]) -> Flags:
    """Those in the square, but for tufts and pebbles that a road or a patch covers."""
    kept = markings.inside(bounds, items.place)
    if items.model.lies_flat and items.model.size[1] <= 1:
        for cover in covers:
            kept &= ~holds(cover.area, items.place)
    return kept
