"""Where all of a track's scenery stands, and which of it a car can hit.

What lines the road is laid out once. What fills the land is endless, so it is worked out for each
part that is asked for.
"""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from math import ceil, radians, tau
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from sandbox.scenery import roadside
from sandbox.scenery.brush import Bounds, grown, within
from sandbox.scenery.footprints import (
    Footprints,
    Shapes,
    drawn_polygons,
    driven_ground,
    points,
    polygons,
    rings,
)
from sandbox.scenery.items import Items
from sandbox.scenery.models import MODELS
from sandbox.scenery.noise import randoms, subseed, value_noise
from sandbox.scenery.themes import Row, Scatter, style_of
from sandbox.track.arrays import Floats, Vectors, as_xy, ranges, runs, vectors_of
from sandbox.track.compiled import Track
from sandbox.track.spec import WALL_THICKNESS, TrackSpec

REACH = 16.0
"""Generated scenery is solid up to this many meters from a road's edge."""
APRON = 8.0
"""How far from the road a runoff is painted, if the theme's ground cannot stand for it."""

_BUILDING_REACH = 60.0
_LEAST_CLEARANCE = 2.5
_COVER_WAVELENGTH = 60.0
_TOWN = 20
"""With this many buildings of its own, as from a map, a track gets no more."""
_BUILDINGS = ("house", "warehouse", "tower", "yard", "container", "tank")
_FINEST_CELL = 7.0
"""In pixels. Further out, fewer and larger items stand for many, as on a map."""


class Solids(NamedTuple):
    circles: Floats
    """Rows of x, y and radius."""
    walls: list[Floats]
    """Polylines like `Track.walls`. A closed outline ends on its first point."""


def has_scenery(spec: TrackSpec) -> bool:
    return bool(spec.theme or spec.scenery or spec.buildings or spec.areas)


def solids_of(track: Track) -> Solids:
    """The scenery that a car can hit, on any level."""
    return scenery_of(track).solids if has_scenery(track.spec) else Solids(np.zeros((0, 3)), [])


@lru_cache(4)
def scenery_of(track: Track) -> "Scenery":
    return Scenery(track)


class Scenery:
    def __init__(self, track: Track) -> None:
        spec = track.spec
        self.track, self.style = track, style_of(spec)
        self.driven = driven_ground(track)
        self.apron = 0.0 if spec.runoff in self.style.natural else APRON
        self.buildings = Footprints(drawn_polygons(each.points for each in spec.buildings))
        self.woods, self.parks, drawn_water = (
            shapely.union_all(drawn_polygons(a.points for a in spec.areas if a.kind == kind))
            for kind in ("woods", "park", "water")
        )
        self._placed = list(self._authors_items())
        built = np.concatenate(
            [
                self.buildings.shapes,
                np.array([shapely.LineString(wall) for wall in track.walls], object),
                *(polygons(items.corners) for items in self._placed),
            ]
        )
        sides = roadside.roadsides(track)
        self.water = self._flood(drawn_water, sides, Footprints(built, [self.woods, self.parks]))
        shapely.prepare([self.water, self.woods, self.parks])
        self.guardrails = list(
            roadside.guardrails(self.style, sides, self.driven, Footprints(built))
        )
        rails = np.array([shapely.LineString(as_xy(rail)) for rail in self.guardrails], object)
        self._taken = Footprints(built, rails)
        self._lined: list[Items] = []
        for row in self.style.rows:
            if sides and self._is_wanted(row.kind):
                self._line_road(row, sides)

    def cover(self, places: Vectors) -> Floats:
        """From open ground at 0 to the thickest growth at 1."""
        return value_noise(subseed(self.track.spec.seed, "cover"), places, _COVER_WAVELENGTH)

    def items_in(self, bounds: Bounds, px: float) -> Iterator[Items]:
        """All that may reach into a box, bottom first, for a picture with `px` meters a pixel."""
        left, bottom, right, top = bounds
        for items in (*self._lined, *self._placed):
            near = within(bounds, items.place, items.length / 2 + 3 * items.width)
            if near.any():
                yield items[near]
        for scatter, area in self._scatters:
            if scatter.size[1] < 3 * px and not MODELS[scatter.kind].solid:
                continue
            coarser = ceil(_FINEST_CELL * px / scatter.cell)
            if coarser > 1 and scatter.chance < 0.5:
                continue
            cell = scatter.cell * coarser
            reach = scatter.size[1] * coarser * (0.6 + MODELS[scatter.kind].height * 0.7)
            columns = np.arange((left - reach) // cell, (right + reach) // cell + 1)
            rows = np.arange((bottom - reach) // cell, (top + reach) // cell + 1)
            items = self._grow(scatter, area, (columns + 1j * rows[::-1, None]).ravel(), coarser)
            if len(items := self._where_clear(items, scatter)):
                yield items

    @cached_property
    def solids(self) -> Solids:
        found = [self._within_reach(items) for items in self._lined if MODELS[items.kind].solid]
        for scatter, area in self._scatters:
            if MODELS[scatter.kind].solid and scatter.clearance < REACH:
                items = self._grow(scatter, area, self._cells_near_roads(scatter))
                found.append(self._where_clear(self._within_reach(items), scatter))
        circles, walls = [np.zeros((0, 3))], [*self.guardrails, *self._shores()]
        for items in (*found, *self._placed):
            model = MODELS[items.kind]
            if model.solid and model.shape == "box":
                # A wall's line runs along its middle, so it lies a little inside the outline.
                length, width = items.length - WALL_THICKNESS, items.width - WALL_THICKNESS
                inner = Items.of(items.kind, items.place, items.facing, length, width, 0.0)
                walls += list(inner.corners[:, [0, 1, 2, 3, 0]])
            elif model.solid:
                circles.append(np.c_[as_xy(items.place), items.width / 2 * model.solid])
        shapes = self.buildings.shapes
        near = shapes[self.driven.near(shapes, _BUILDING_REACH)]
        walls += rings(shapely.buffer(near, -WALL_THICKNESS / 2, join_style="mitre"))
        # Rounding hides the last digits, in which machines differ.
        return Solids(np.concatenate(circles).round(2), [as_xy(wall).round(2) for wall in walls])

    def _authors_items(self) -> Iterator[Items]:
        placed = self.track.spec.scenery
        for kind in sorted({each.kind for each in placed}, key=lambda k: (MODELS[k].height, k)):
            own = [each for each in placed if each.kind == kind]
            places, scale = vectors_of(own), np.array([each.size for each in own])
            facing = np.exp(1j * np.array([radians(each.heading_deg) for each in own]))
            model = self.style.tree if kind == "tree" else kind
            length, width = MODELS[model].size
            variant = randoms(0, places.real * 10, places.imag * 10)[0]
            yield Items(model, places, facing, length * scale, width * scale, variant)

    def _flood(
        self, drawn: BaseGeometry, sides: list[roadside.Roadside], built: Footprints
    ) -> BaseGeometry:
        """The author's water takes the place of the theme's."""
        track, seed = self.track, self.track.spec.seed
        if not drawn.is_empty or not self.style.water or not sides or not self._is_wanted("house"):
            return self.driven.carve(drawn, _LEAST_CLEARANCE + WALL_THICKNESS)
        if self.style.water == "sea":
            return built.carve(roadside.sea(track, seed, self.driven), 3.0)
        return built.carve(roadside.lakes(track, sides, seed, self.driven), 3.0)

    def _is_wanted(self, kind: str) -> bool:
        return kind not in _BUILDINGS or len(self.track.spec.buildings) < _TOWN

    def _line_road(self, row: Row, sides: list[roadside.Roadside]) -> None:
        track, seed = self.track, self.track.spec.seed
        if row.kind != "lamp":
            row = row._replace(setback=max(row.setback, self.apron))
        start = complex(*track.pose_at(track.start_line)[:2])
        items = roadside.row_candidates(row, sides, seed, start)
        shapes = polygons(items.corners)
        if row.where == "water":
            free = shapely.contains(self.water, polygons(_shrunk(items).corners))
        else:
            free = ~np.any([shapely.intersects(area, shapes) for area in self._areas], axis=0)
        if row.where == "quay":
            free &= shapely.dwithin(self.water, shapes, 2.0)
        # Corners come closer than the setback on the inside of a bend.
        clearance = max(0.65 * row.setback, min(row.setback - 0.1, _LEAST_CLEARANCE))
        free[free] = ~self.driven.near(shapes[free], clearance)
        free[free] = ~self._taken.near(shapes[free], 0.4)
        free[free] = roadside.apart(shapes[free], 0.4)
        if free.any():
            self._taken = Footprints(self._taken.shapes, shapes[free])
            self._lined.append(items[free])
            if row.contents:
                self._lined.append(roadside.contents_of(items[free], row.contents, seed))

    @property
    def _areas(self) -> tuple[BaseGeometry, ...]:
        return self.water, self.woods, self.parks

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

    def _grow(
        self, scatter: Scatter, area: BaseGeometry | None, cells: Vectors, coarser: int = 1
    ) -> Items:
        """The items of some cells, whether or not anything is in their way."""
        seed = subseed(self.track.spec.seed, f"{scatter.kind} {scatter.cell}")
        draws = randoms(seed, cells.real, cells.imag)
        present = draws[0] < scatter.chance
        cells, (_, across, up, size, turn, variant) = cells[present], draws[:, present]
        length = width = np.interp(size * size, (0, 1), scatter.size) * coarser
        if scatter.in_grid:
            spot, facing = 0.5 + 0.5j, 1j ** (turn * 4).astype(int)
            width = length * MODELS[scatter.kind].size[1] / MODELS[scatter.kind].size[0]
        else:
            spot = across + 1j * up
            facing = np.exp(1j * tau * turn * (scatter.kind not in ("tuft", "ripple")))
        places = (cells + spot) * scatter.cell * coarser
        items = Items(scatter.kind, places, facing, length, width, variant)
        if scatter.cover != (0.0, 1.0):
            cover = self.cover(places) + (variant * 31 % 1 - 0.5) * 0.06  # a ragged edge
            items = items[(scatter.cover[0] < cover) & (cover < scatter.cover[1])]
        x, y = items.place.real, items.place.imag
        if area is not None:
            return items[shapely.contains_xy(area, x, y)]
        return items[~np.any([shapely.contains_xy(each, x, y) for each in self._areas], axis=0)]

    def _where_clear(self, items: Items, scatter: Scatter) -> Items:
        if not MODELS[items.kind].height:
            return items
        shapes, radius = _shapes_of(items)
        free = ~self.driven.near(shapes, radius + max(scatter.clearance, self.apron))
        free[free] = ~self._taken.near(shapes[free], radius[free] * 0.8 + 0.3)
        if scatter.size[1] > 10:  # a tree may lean over the water
            free[free] = ~shapely.dwithin(self.water, shapes[free], scatter.size[1] / 2)
        return items[free]

    def _within_reach(self, items: Items) -> Items:
        shapes, radius = _shapes_of(items)
        return items[self.driven.near(shapes, radius + REACH)]

    def _cells_near_roads(self, scatter: Scatter) -> Vectors:
        reach = REACH + scatter.size[1] / 2
        boxes = shapely.bounds(self.driven.shapes) + reach * np.array([-1, -1, 1, 1])
        left, bottom, right, top = (boxes[np.isfinite(boxes[:, 0])] // scatter.cell).astype(int).T
        columns, counts = right - left + 1, (right - left + 1) * (top - bottom + 1)
        box, nth = np.repeat(np.arange(len(left)), counts), ranges(0 * counts, counts)
        row, column = np.divmod(nth, columns[box])
        stride = 1 << 20
        row, column = np.divmod(
            np.unique((bottom[box] + row) * stride + left[box] + column + stride // 2), stride
        )
        return np.asarray(column - stride // 2 + 1j * row)

    def _shores(self) -> Iterator[Vectors]:
        """The stretches of the water's edge that are within reach."""
        left, bottom, right, top = grown(self.track.bounds, 2 * REACH)
        for shore in rings(shapely.clip_by_rect(self.water, left, bottom, right, top)):
            pieces = shapely.linestrings(np.stack((as_xy(shore[:-1]), as_xy(shore[1:])), axis=1))
            for start, stop in runs(self.driven.near(np.asarray(pieces), REACH)):
                yield shore[start : stop + 1]


def _shapes_of(items: Items) -> tuple[Shapes, Floats]:
    """Each as a shape and a radius around it."""
    if MODELS[items.kind].shape == "box":
        return polygons(items.corners), np.zeros(len(items))
    return points(items.place), items.width / 2


def _shrunk(items: Items) -> Items:
    return Items.of(items.kind, items.place, items.facing, items.length * 0.8, items.width * 0.8, 0)
