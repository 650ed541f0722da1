"""Where all of a track's scenery stands.

What lines the road is laid out once. What fills the land is endless, so it is worked out for each
part that is asked for.
"""

from collections import deque
from collections.abc import Iterator
from functools import cached_property, lru_cache
from math import radians
from operator import attrgetter

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from sandbox.scenery import roadside
from sandbox.scenery.brush import Bounds, grown, within
from sandbox.scenery.footprints import (
    DrivenGround,
    Footprints,
    Shapes,
    drawn_polygons,
    holds,
    points,
    polygons,
    polyline,
    rings,
)
from sandbox.scenery.items import Items, joined_by_kind, variants_at
from sandbox.scenery.light import LAMP_REACH, show_in
from sandbox.scenery.models import MODELS
from sandbox.scenery.scatter import as_seen, reach_of, scattered
from sandbox.scenery.themes import RoadsideRow, Scatter, style_of
from sandbox.track.arrays import Flags, Vectors, as_vectors, vectors_of
from sandbox.track.compiled import Track
from sandbox.track.spec import WALL_THICKNESS, AreaKind

_APRON = 8.0
"""How far from the road a runoff is painted, if the theme's ground cannot stand for it."""
_ROAD_TO_WATER = 2.5
_SHORE_ROOM = 3.0
"""Dry land left around whatever the author has put where the theme has water."""
_ROW_GAP = 0.4
_ROW_CLEARANCES = (21, 7.1, 3.6, 1.7)
"""A row keeps the widest of these that is less than its setback, since its corners come closer on
the inside of a bend. They are few because each costs an outline around all roads."""
_TOWN = 20
"""With this many buildings of its own, as from a map, a track gets no more from its theme."""
_NOT_IN_TOWNS = {
    "house", "warehouse", "tower", "yard", "container", "tank", "crates", "car park", "lawn",
}  # fmt: skip

_recent: deque["Scenery"] = deque(maxlen=4)


@lru_cache(4)
def scenery_of(track: Track) -> "Scenery":
    """Shared by tracks with equal specs, since the editor and the game each compile their own."""
    for scenery in tuple(_recent):
        if scenery.track.spec is track.spec or scenery.track.spec == track.spec:
            return scenery
    _recent.append(scenery := Scenery(track))
    return scenery


class Scenery:
    """Each part keeps clear of those before it: the author's own, water, guardrails, then rows."""

    def __init__(self, track: Track) -> None:
        spec = track.spec
        self.track, self.style = track, style_of(spec)
        self.driven = DrivenGround(track)
        self.apron = 0.0 if spec.runoff in self.style.natural else _APRON
        self._is_town = len(spec.buildings) >= _TOWN
        self._sides = roadside.roadsides(track)

        self.buildings = Footprints(drawn_polygons(each.points for each in spec.buildings))
        self.woods, self.parks = self._drawn_area("woods"), self._drawn_area("park")
        placed = list(self._authors_items())
        self._taken = Footprints(
            self.buildings.shapes,
            [polyline(as_vectors(wall)) for wall in track.walls],
            *(polygons(items.corners) for items in placed),
        )

        self.water = self._water()
        self._areas = [each for each in (self.water, self.woods, self.parks) if not each.is_empty]
        shapely.prepare([self.water, *self._areas])

        rails = roadside.guardrails(self.style, self._sides, self.driven, self._taken)
        self.guardrails = list(rails)
        self._taken = Footprints(self._taken.shapes, [polyline(rail) for rail in self.guardrails])

        rows = [row for row in self.style.rows if self._sides and self._is_wanted(row.kind)]
        lined = [items for row in rows for items in self._lay_out_row(row)]
        self.laid_out = sorted(joined_by_kind(lined + placed), key=attrgetter("kind"))
        """What lines the road and what the author has placed, with one group for each kind."""

    @cached_property
    def shores(self) -> list[Vectors]:
        return rings(self.water)

    def items_in(self, bounds: Bounds, px: float = 0.0) -> Iterator[Items]:
        """All that may show or cast a shadow in a box, as seen with `px` meters a pixel.

        Some groups are empty, so that a caller can pause after each piece of the work.
        """
        yield from self._laid_out_near(bounds)
        for scatter, area in self._scatters:
            if (seen := as_seen(scatter, px)) and _may_fill(seen, area, bounds):
                items = scattered(seen, self.track.spec.seed, bounds)
                yield self._where_free(items[show_in(items, bounds)], seen, area)

    def solid_items_in(self, bounds: Bounds) -> Iterator[Items]:
        """Those that reach into a box, and some that lie close to it."""

        def close(items: Items) -> Items:
            return items[within(bounds, items.place, (items.length + items.width) / 2)]

        yield from map(close, self._laid_out_near(bounds))
        for scatter, area in self._scatters:
            if MODELS[scatter.kind].solid and _may_fill(scatter, area, bounds):
                items = close(scattered(scatter, self.track.spec.seed, bounds))
                yield self._where_free(items, scatter, area)

    def _laid_out_near(self, bounds: Bounds) -> Iterator[Items]:
        for items in self.laid_out:
            near = within(bounds, items.place, items.reach + LAMP_REACH * (items.kind == "lamp"))
            if near.any():
                yield items[near]

    def _authors_items(self) -> Iterator[Items]:
        placed = self.track.spec.scenery
        for kind in sorted({each.kind for each in placed}, key=lambda k: (MODELS[k].height, k)):
            own = [each for each in placed if each.kind == kind]
            places, scale = vectors_of(own), np.array([each.size for each in own])
            facing = np.exp(1j * np.array([radians(each.heading_deg) for each in own]))
            model = self.style.tree if kind == "tree" else kind
            length, width = MODELS[model].size
            yield Items(model, places, facing, length * scale, width * scale, variants_at(places))

    def _drawn_area(self, kind: AreaKind) -> BaseGeometry:
        outlines = (area.points for area in self.track.spec.areas if area.kind == kind)
        return shapely.union_all(drawn_polygons(outlines, curved=True))

    def _water(self) -> BaseGeometry:
        """The author's water takes the place of the theme's."""
        drawn = self._drawn_area("water")
        if not drawn.is_empty:
            return drawn.difference(self.driven.grown(_ROAD_TO_WATER + WALL_THICKNESS))
        if not self.style.water or not self._sides or self._is_town:
            return drawn
        if self.style.water == "sea":
            water = roadside.sea(self.track, self.driven)
        else:
            water = roadside.lakes(self.track, self._sides, self.driven)
        dry = Footprints(self._taken.shapes, [self.woods, self.parks])
        in_the_way = dry.shapes[dry.touching(water, _SHORE_ROOM)]
        return water.difference(shapely.union_all(shapely.buffer(in_the_way, _SHORE_ROOM)))

    def _is_wanted(self, kind: str) -> bool:
        return not (self._is_town and kind in _NOT_IN_TOWNS)

    def _lay_out_row(self, row: RoadsideRow) -> Iterator[Items]:
        """The items that find room, and what stands on them. Their ground is then taken."""
        track, seed = self.track, self.track.spec.seed
        if row.kind != "lamp":
            row = row._replace(setback=max(row.setback, self.apron))
        start = complex(*track.pose_at(track.start_line)[:2])
        items = roadside.row_candidates(row, self._sides, seed, start)
        items = items[holds(self.water, items.place) == (row.where == "water")]
        shapes = polygons(items.corners)
        clearance = next(each for each in _ROW_CLEARANCES if each < row.setback - 0.25)
        free = self._suits_ground(row, items, shapes)
        free[free] = ~self.driven.near(shapes[free], clearance)
        free[free] = ~self._taken.near(shapes[free], _ROW_GAP)
        free[free] = roadside.apart(shapes[free], _ROW_GAP)
        if free.any():
            self._taken = Footprints(self._taken.shapes, shapes[free])
            yield items[free]
            if row.contents:
                yield roadside.contents_of(items[free], row.contents, seed)

    def _suits_ground(self, row: RoadsideRow, items: Items, shapes: Shapes) -> Flags:
        if row.where == "water":
            hulls = items.resized(0.8 * items.length, 0.8 * items.width)
            return shapely.contains(self.water, polygons(hulls.corners))
        suits = np.ones(len(items), bool)
        for area in self._areas:
            suits &= ~shapely.intersects(area, shapes)
        if row.where == "quay":
            suits[suits] = shapely.dwithin(self.water, shapes[suits], 2.0)
        return suits

    @cached_property
    def _scatters(self) -> list[tuple[Scatter, BaseGeometry | None]]:
        """Each with the area that it fills. The theme's own fill the rest."""
        own = (
            (Scatter("ripple", 11, (2, 4.5), 0.5), self.water),
            (Scatter("tree", 12, (4.5, 8), 0.5), self.parks),
            (Scatter(self.style.tree, 5, (4, 7.5), 0.9), self.woods),
        )
        return [
            *((each, None) for each in self.style.scatter if self._is_wanted(each.kind)),
            *((each, area) for each, area in own if not area.is_empty),
        ]

    def _where_free(self, items: Items, scatter: Scatter, area: BaseGeometry | None) -> Items:
        if not items:
            return items
        if area is not None:
            items = items[holds(area, items.place)]
        elif self._areas:
            items = items[~np.any([holds(each, items.place) for each in self._areas], axis=0)]
        if not items.model.height or not items:
            return items
        clearance = max(scatter.clearance, self.apron)
        if items.model.shape == "box":
            shapes = polygons(items.corners)
            free = ~self.driven.near(shapes, clearance) & ~shapely.intersects(self.water, shapes)
            free[free] = ~self._taken.near(shapes[free], 0.6)
        else:  # it may lean over the water
            free = ~self.driven.near_places(items.place, items.width / 2 + clearance)
            free[free] = ~self._taken.near(points(items.place[free]), 0.3 + 0.4 * items.width[free])
        return items[free]


def _may_fill(scatter: Scatter, area: BaseGeometry | None, bounds: Bounds) -> bool:
    reach = reach_of(scatter) + scatter.cell
    return area is None or area.intersects(shapely.box(*grown(bounds, reach)))
