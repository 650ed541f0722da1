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
    Ribbon,
    Shapes,
    drawn_polygons,
    holds,
    points,
    polygons,
    polyline,
    rings,
    segments,
)
from sandbox.scenery.items import Items, joined_by_kind, variants_at
from sandbox.scenery.light import LAMP_REACH, show_in
from sandbox.scenery.models import MODELS
from sandbox.scenery.removed import Removed
from sandbox.scenery.scatter import as_seen, reach_of, scattered
from sandbox.scenery.themes import RoadsideRow, Scatter, style_of
from sandbox.track.arrays import Flags, Vectors, as_vectors, runs, vectors_of
from sandbox.track.compiled import Track
from sandbox.track.real_land import RealLand
from sandbox.track.spec import WALL_THICKNESS, AreaKind, SceneryItem

_APRON = 8.0
"""How far from the road a runoff is painted, if the theme's ground cannot stand for it."""
_ROAD_TO_WATER = 2.5
_SHORE_ROOM = 3.0
"""Dry land left around whatever the author has put where the theme has water."""
_TREES_BY_HEIGHT = (1700.0, 2200.0), (0.35, 0.01)
"""Real land is there to be seen, so the theme's trees are sparse on it, and end at a tree line."""
_DRIFT = 8.0
"""How far the road may move a removed piece before it comes back."""
_AFLOAT = {"boat", "ship", "pier"}
_ROW_GAP = 0.4
_ROW_CLEARANCES = (21, 7.1, 3.6, 1.7)
"""A row keeps the widest of these that is less than its setback, since its corners come closer on
the inside of a bend."""
_OFF_COURSE = 2.4
"""Where a layout rounds a junction, nothing stands this near it."""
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
    """Each part keeps clear of those before it: the author's own, water, guardrails, then rows.

    All layouts of a track have the same. What the author removed keeps its ground, so nothing else
    takes its place.
    """

    def __init__(self, track: Track) -> None:
        self.track, self._venue = track, track.venue
        spec = self._venue.spec
        self.style = style_of(spec)
        self.driven = DrivenGround(self._venue)
        self._course = Footprints(
            Ribbon.of(track).chunks if track.spec.points != spec.points else []
        )
        self._removed = Removed(spec.removed)
        self.apron = 0.0 if spec.runoff in self.style.natural else _APRON
        self._real_land = RealLand(spec.terrain) if spec.terrain else None
        self._is_town = len(spec.buildings) >= _TOWN
        self._sides = roadside.roadsides(self._venue, self.driven, not self._is_town)

        self.buildings = Footprints(drawn_polygons(each.points for each in spec.buildings))
        self.woods, self.parks = self._drawn_area("woods"), self._drawn_area("park")
        placed = list(self._authors_items())
        walls = [polyline(vectors_of(wall.points)) for wall in spec.walls]
        self._taken = Footprints(
            self.buildings.shapes,
            walls,
            *(polygons(items.corners) for items in placed),
        )

        self.own_water = self._own_water()
        ashore = [polygons(items.corners) for items in placed if items.kind not in _AFLOAT]
        dry = Footprints(self.buildings.shapes, walls, *ashore, [self.woods, self.parks])
        self.theme_water = self._removed.from_water(self._theme_water(dry))
        self.water = self.own_water.union(self.theme_water)
        self._areas = [each for each in (self.water, self.woods, self.parks) if not each.is_empty]
        shapely.prepare([self.water, *self._areas])

        rails = list(roadside.guardrails(self.style, self._sides, self.driven, self._taken))
        self.guardrails = [piece for rail in rails for piece in self._standing_parts(rail)]
        self._taken = Footprints(self._taken.shapes, *map(segments, rails))

        rows = [row for row in self.style.rows if self._sides and self._is_wanted(row.kind)]
        self.lined = [items for row in rows for items in self._lay_out_row(row)]
        self.laid_out = sorted(joined_by_kind(self.lined + placed), key=attrgetter("kind"))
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

    def generated_in(self, bounds: Bounds) -> Iterator[Items]:
        """The theme's own pieces around a box, without the specks that only mark the ground."""
        yield from (items[within(bounds, items.place, items.reach)] for items in self.lined)
        for scatter, area in self._scatters:
            if MODELS[scatter.kind].height and _may_fill(scatter, area, bounds):
                yield self._where_free(
                    scattered(scatter, self.track.spec.seed, bounds), scatter, area
                )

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
        for kind in sorted(set(map(self._model_of, placed)), key=lambda k: (MODELS[k].height, k)):
            own = [each for each in placed if self._model_of(each) == kind]
            places = vectors_of(own)
            facing = np.exp(1j * np.array([radians(each.heading_deg) for each in own]))
            length, width = np.array([_size_of(each, self._model_of(each)) for each in own]).T
            variant = np.array([each.variant for each in own], dtype=float)
            variant = np.where(np.isnan(variant), variants_at(places), variant)
            yield Items(kind, places, facing, length, width, variant)

    def _model_of(self, item: SceneryItem) -> str:
        """A plain tree is the theme's. One that has a variant was picked for its look."""
        return self.style.tree if item.kind == "tree" and item.variant is None else item.kind

    def _standing_parts(self, rail: Vectors) -> Iterator[Vectors]:
        gone = self._removed.near("guardrail", rail, roadside.RAIL_PIECE / 2)
        gone |= self._course.near(points(rail), _OFF_COURSE)
        for start, stop in runs(~gone):
            if stop - start > 1:
                line = shapely.simplify(polyline(rail[start:stop]), 0.03)
                yield as_vectors(shapely.get_coordinates(line))

    def _drawn_area(self, kind: AreaKind) -> BaseGeometry:
        outlines = (area.points for area in self.track.spec.areas if area.kind == kind)
        return shapely.union_all(drawn_polygons(outlines, curved=True))

    def _own_water(self) -> BaseGeometry:
        drawn = self._drawn_area("water")
        if drawn.is_empty:
            return drawn
        return drawn.difference(self.driven.grown(_ROAD_TO_WATER + WALL_THICKNESS))

    def _theme_water(self, dry: Footprints) -> BaseGeometry:
        """The author's water replaces the theme's sea, and the lakes that it touches."""
        is_replaced = self.style.water == "sea" and not self.own_water.is_empty
        if not self.style.water or not self._sides or self._is_town or is_replaced:
            return shapely.Polygon()
        if self.style.water == "sea":
            water = roadside.sea(self._venue, self.driven)
        else:
            lakes = shapely.get_parts(roadside.lakes(self._venue, self._sides, self.driven))
            water = shapely.union_all(lakes[~shapely.dwithin(lakes, self.own_water, _SHORE_ROOM)])
        in_the_way = dry.shapes[dry.touching(water, _SHORE_ROOM)]
        return water.difference(shapely.union_all(shapely.buffer(in_the_way, _SHORE_ROOM)))

    def _is_wanted(self, kind: str) -> bool:
        return not (self._is_town and kind in _NOT_IN_TOWNS)

    def _lay_out_row(self, row: RoadsideRow) -> Iterator[Items]:
        """The items that find room, and what stands on them. Their ground is then taken."""
        track, seed = self._venue, self.track.spec.seed
        if row.kind != "lamp":
            row = row._replace(setback=max(row.setback, self.apron))
        items = roadside.row_candidates(row, self._sides, seed, track.line.places[[0, -1]])
        items = items[holds(self.water, items.place) == (row.where == "water")]
        shapes = polygons(items.corners)
        clearance = next(each for each in _ROW_CLEARANCES if each < row.setback - 0.25)
        free = self._suits_ground(row, items, shapes)
        free[free] = ~self.driven.near(shapes[free], clearance)
        free[free] = ~self._taken.near(shapes[free], _ROW_GAP)
        free[free] = roadside.apart(shapes[free], _ROW_GAP)
        if free.any():
            self._taken = Footprints(self._taken.shapes, shapes[free])
            free[free] = ~self._removed.nearest(
                row.kind, items.place[free], min(row.pitch / 2, _DRIFT)
            )
            free[free] = ~self._course.near(shapes[free], min(clearance, _OFF_COURSE) - 0.1)
        if free.any():
            yield items[free]
            if row.contents:
                contents = roadside.contents_of(items[free], row.contents, seed)
                yield contents[~self._removed.near(contents.kind, contents.place, 1.3)]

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
        if self._real_land and area is None and items.kind in ("tree", "pine", "snowy pine"):
            share = np.interp(self._real_land.heights(items.place), *_TREES_BY_HEIGHT)
            items = items[items.variant * 97 % 1 < share]
        clearance = max(scatter.clearance, self.apron)
        if items.model.shape == "box":
            shapes = polygons(items.corners)
            free = ~self.driven.near(shapes, clearance) & ~shapely.intersects(self.water, shapes)
            free[free] = ~self._taken.near(shapes[free], 0.6)
        else:  # it may lean over the water
            shapes = points(items.place)
            free = ~self.driven.near(shapes, items.width / 2 + clearance)
            free[free] = ~self._taken.near(shapes[free], 0.3 + 0.4 * items.width[free])
        room = items.width[free] / 2 + min(clearance, _OFF_COURSE) - 0.1
        free[free] = ~self._course.near(shapes[free], room)
        return items[free & ~self._removed.near(items.kind, items.place, 0.1)]


def _size_of(item: SceneryItem, model: str) -> tuple[float, float]:
    length, width = MODELS[model].size
    return (item.length or length) * item.size, (item.width or width) * item.size


def _may_fill(scatter: Scatter, area: BaseGeometry | None, bounds: Bounds) -> bool:
    reach = reach_of(scatter) + scatter.cell
    return area is None or area.intersects(shapely.box(*grown(bounds, reach)))
