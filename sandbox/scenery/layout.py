"""Where all of a track's scenery stands, and which of it a car can hit.

What lines the road is laid out once. What fills the land is endless, so it is worked out for each
part that is asked for.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import groupby
from math import radians
from operator import attrgetter
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from sandbox.scenery import roadside
from sandbox.scenery.brush import Bounds, grown, meets, within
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
    snapped,
)
from sandbox.scenery.items import Items, joined
from sandbox.scenery.light import TO_SUN
from sandbox.scenery.models import MODELS
from sandbox.scenery.noise import randoms
from sandbox.scenery.scatter import as_seen, reach_of, scattered
from sandbox.scenery.themes import RoadsideRow, Scatter, style_of
from sandbox.track.arrays import Flags, Floats, Vectors, as_vectors, as_xy, vectors_of
from sandbox.track.compiled import Track
from sandbox.track.spec import WALL_THICKNESS, TrackSpec

BESIDE_ROAD = 5.6
LAMP_REACH = 19.0
"""The size of a lamp's pool of light."""
APRON = 8.0
"""How far from the road a runoff is painted, if the theme's ground cannot stand for it."""

_LEAST_CLEARANCE = 2.5
_SHORE_ROOM = 3.0
_ROW_CLEARANCES = (21, 7.1, 3.6, 1.7)
_TOWN = 20
"""With this many buildings of its own, as from a map, a track gets no more."""
_BUILDINGS = (
    "house",
    "warehouse",
    "tower",
    "yard",
    "container",
    "tank",
    "crates",
    "car park",
    "lawn",
)


def has_scenery(spec: TrackSpec) -> bool:
    return bool(spec.theme or spec.scenery or spec.buildings or spec.areas)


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
    def __init__(self, track: Track) -> None:
        spec = track.spec
        self.track, self.style = track, style_of(spec)
        self.driven = DrivenGround(track)
        self.apron = 0.0 if spec.runoff in self.style.natural else APRON
        self.buildings = Footprints(drawn_polygons(each.points for each in spec.buildings))
        self.woods, self.parks, drawn_water = (
            shapely.union_all(
                drawn_polygons((a.points for a in spec.areas if a.kind == kind), True)
            )
            for kind in ("woods", "park", "water")
        )
        self._placed = list(self._authors_items())
        built = np.concatenate(
            [
                self.buildings.shapes,
                np.array([polyline(as_vectors(wall)) for wall in track.walls], object),
                *(polygons(items.corners) for items in self._placed),
            ]
        )
        sides = roadside.roadsides(track)
        self.water = self._flood(drawn_water, sides, [*built, self.woods, self.parks])
        self._areas = [each for each in (self.water, self.woods, self.parks) if not each.is_empty]
        shapely.prepare([self.water, *self._areas])
        self.guardrails = list(
            roadside.guardrails(self.style, sides, self.driven, Footprints(built))
        )
        rails = np.array([polyline(rail) for rail in self.guardrails], object)
        self._taken = Footprints(built, rails)
        self._lined: list[Items] = []
        for row in self.style.rows:
            if sides and self._is_wanted(row.kind):
                self._line_road(row, sides)

    @cached_property
    def laid_out(self) -> list[Items]:
        """What lines the road and what the author has placed, with one group for each kind."""
        groups = sorted(self._lined + self._placed, key=attrgetter("kind"))
        return [joined(list(same)) for _, same in groupby(groups, attrgetter("kind"))]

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
                yield self._where_free(items[_show_in(items, bounds)], seen, area)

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
            reach = np.hypot(items.length, items.width) / 2 + MODELS[items.kind].reach * items.width
            near = within(bounds, items.place, reach + LAMP_REACH * (items.kind == "lamp"))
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
            variant = randoms(0, places.real * 8, places.imag * 8)[0]
            yield Items(model, places, facing, length * scale, width * scale, variant)

    def _flood(
        self, drawn: BaseGeometry, sides: list[roadside.Roadside], built: list[BaseGeometry]
    ) -> BaseGeometry:
        """The author's water takes the place of the theme's."""
        track, seed = self.track, self.track.spec.seed
        if not drawn.is_empty or not self.style.water or not sides or not self._is_wanted("house"):
            if drawn.is_empty:
                return drawn
            return drawn.difference(self.driven.grown(_LEAST_CLEARANCE + WALL_THICKNESS))
        if self.style.water == "sea":
            water = roadside.sea(track, seed, self.driven)
        else:
            water = roadside.lakes(track, sides, seed, self.driven)
        in_the_way = np.array(built, object)[Footprints(built).touching(water, _SHORE_ROOM)]
        return water.difference(shapely.union_all(shapely.buffer(in_the_way, _SHORE_ROOM)))

    def _is_wanted(self, kind: str) -> bool:
        return kind not in _BUILDINGS or len(self.track.spec.buildings) < _TOWN

    def _line_road(self, row: RoadsideRow, sides: list[roadside.Roadside]) -> None:
        track, seed = self.track, self.track.spec.seed
        if row.kind != "lamp":
            row = row._replace(setback=max(row.setback, self.apron))
        start = complex(*track.pose_at(track.start_line)[:2])
        items = roadside.row_candidates(row, sides, seed, start)
        # Corners come closer than the setback on the inside of a bend.
        clearance = next(each for each in _ROW_CLEARANCES if each < row.setback - 0.25)
        items = items[holds(self.water, items.place) == (row.where == "water")]
        shapes = polygons(items.corners)
        if row.where == "water":
            free = shapely.contains(
                self.water, polygons(items.resized(0.8 * items.length, 0.8 * items.width).corners)
            )
        else:
            free = np.ones(len(items), bool)
            for area in self._areas:
                free &= ~shapely.intersects(area, shapes)
        if row.where == "quay":
            free &= shapely.dwithin(self.water, shapes, 2.0)
        free[free] = ~self.driven.near(shapes[free], clearance)
        free[free] = ~self._taken.near(shapes[free], 0.4)
        free[free] = roadside.apart(shapes[free], 0.4)
        if free.any():
            self._taken = Footprints(self._taken.shapes, shapes[free])
            self._lined.append(items[free])
            if row.contents:
                self._lined.append(roadside.contents_of(items[free], row.contents, seed))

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
        if not MODELS[items.kind].height or not len(items):
            return items
        clearance = max(scatter.clearance, self.apron)
        if MODELS[items.kind].shape == "box":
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


def _show_in(items: Items, bounds: Bounds) -> Flags:
    """Which of them, or of their shadows, may be seen in a box."""
    model = MODELS[items.kind]
    half_shadow = model.shadow_length * items.width / 2
    reach = np.hypot(items.length, items.width) / 2 + model.reach * items.width - half_shadow
    return within(bounds, items.place - TO_SUN * half_shadow, reach)


class Solids(NamedTuple):
    """They are clear of every road, and so the same on every level."""

    circles: Floats
    """Rows of x, y and radius."""
    walls: list[Floats]
    """Polylines like `Track.walls`. A closed outline ends on its first point."""


def solids_in(track: Track, bounds: Bounds) -> Solids:
    """All that reach into a box, and some that lie close to it."""
    if not has_scenery(track.spec):
        return _solids([], [], np.empty(0, object))
    scenery = scenery_of(track)
    groups = scenery.solid_items_in(bounds)
    lines = [line for line in scenery.guardrails + scenery.shores if meets(bounds, line)]
    buildings = scenery.buildings
    return _solids(groups, lines, buildings.shapes[buildings.touching(shapely.box(*bounds), 0.0)])


def solids_of(track: Track) -> Solids:
    """What a line around the whole track has to allow for: all that was laid out beside the road.

    It leaves out the scattered trees and rocks, which stand 3 m or more from it.
    """
    if not has_scenery(track.spec):
        return _solids([], [], np.empty(0, object))
    scenery = scenery_of(track)
    near, buildings = scenery.driven.near, scenery.buildings.shapes
    groups = [items[near(polygons(items.corners), BESIDE_ROAD)] for items in scenery.laid_out]
    lines = scenery.guardrails + scenery.shores * any(a.kind == "water" for a in track.spec.areas)
    return _solids(groups, lines, buildings[near(buildings, BESIDE_ROAD)])


def _solids(groups: Iterable[Items], lines: list[Vectors], buildings: Shapes) -> Solids:
    """A wall's line runs along its middle, so it lies a little inside an outline."""
    circles = [np.zeros((0, 3))]
    outlines = rings(shapely.buffer(buildings, -WALL_THICKNESS / 2, join_style="mitre"))
    walls = [snapped(line) for line in lines + outlines]
    for items in filter(len, groups):
        model = MODELS[items.kind]
        if model.solid and model.shape == "box":
            inner = items.resized(items.length - WALL_THICKNESS, items.width - WALL_THICKNESS)
            walls += list(snapped(inner.corners)[:, [0, 1, 2, 3, 0]])
        elif model.solid:
            radii = items.width / 2 * model.solid
            circles.append(np.column_stack((as_xy(snapped(items.place)), radii)))
    return Solids(np.concatenate(circles), [as_xy(wall) for wall in walls])
