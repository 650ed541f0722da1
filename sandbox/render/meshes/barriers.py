"""What is built along the road: walls, guardrails, bridges and the gantry at the start."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely

from sandbox.core import palette
from sandbox.core.palette import SURFACE_COLORS, rgb
from sandbox.render.meshes.decals import miters
from sandbox.render.meshes.markings import inside
from sandbox.render.meshes.mesh import Finish, Mesh, blocks, joined, quads, raised
from sandbox.render.meshes.relief import Relief
from sandbox.scenery.brush import Bounds
from sandbox.scenery.course import CONCRETE, timing_lines
from sandbox.scenery.placement import Scenery
from sandbox.scenery.roads import by_surface, decked_side_roads
from sandbox.scenery.structures import RAIL, RAIL_POST
from sandbox.track.arrays import Flags, Floats, Indices, Vectors, as_vectors, as_xy, distinct
from sandbox.track.compiled import Track
from sandbox.track.line import Line
from sandbox.track.spec import WALL_THICKNESS

Profile = Sequence[tuple[float, float]]
"""Across a barrier from its right to its left: meters to the left of its line, and up."""

_PIECE, _STRIPE = 3.0, 1.2
_HALF = WALL_THICKNESS / 2
_WALL: Profile = (
    (-_HALF, -0.6),
    (-_HALF, 0.2),
    (-0.17, 0.95),
    (0.17, 0.95),
    (_HALF, 0.2),
    (_HALF, -0.6),
)
_RAIL: Profile = ((0.0, 0.4), (-0.2, 0.6), (0.0, 0.82), (0.2, 0.6), (0.0, 0.4))
_WALL_STRIPE, _NEON = rgb("cf6a5a"), rgb("4fe0ff")
_DECK_DEPTH = 0.7
_DECK_LIP = 0.018
"""Just over the land that runs in under its ends, and just under its paint."""
_GANTRY_HEIGHT, _GANTRY_SETBACK = 6.2, 1.6


class _Pieces(NamedTuple):
    """Of many barriers. The first two have a column for each end of a piece."""

    ends: Vectors
    across: Vectors
    level: Indices
    number: Indices
    """Counted along its barrier."""
    is_last: Flags

    @classmethod
    def of(
        cls, paths: Sequence[Vectors], levels: Sequence[int], longest: float = _PIECE
    ) -> "_Pieces":
        rows = [(np.zeros((0, 2), complex),) * 2 + (np.zeros(0, int),) * 2 + (np.zeros(0, bool),)]
        for path, level in zip(paths, levels, strict=True):
            if (line := shapely.LineString(as_xy(path))).length:
                path = as_vectors(shapely.get_coordinates(line.segmentize(longest)))
                number = np.arange(len(path) - 1)
                pairs = np.column_stack((number, number + 1))
                is_last = number == number[-1]
                rows.append((path[pairs], miters(path)[pairs], 0 * number + level, number, is_last))
        return cls(*map(np.concatenate, zip(*rows, strict=True)))

    def where(self, kept: Flags) -> "_Pieces":
        return _Pieces._make(field[kept] for field in self)

    def swept(self, profile: Profile, ground: Floats) -> Floats:
        """Triangles, by piece and then by face."""
        left, up = np.array(profile).T
        points = raised(
            self.ends[..., None] + self.across[..., None] * left, ground[..., None] + up
        )
        start, end = points[:, 0], points[:, 1]
        return quads(start[:, :-1], end[:, :-1], end[:, 1:], start[:, 1:])


class Barriers:
    def __init__(self, track: Track, scenery: Scenery, relief: Relief) -> None:
        self._scenery, self._track, self._relief = scenery, track, relief

    def within(self, bounds: Bounds) -> Iterator[Mesh]:
        walls = self._walls.where(inside(bounds, self._walls.ends[:, 0]))
        for level in distinct(walls.level):
            yield self._wall_mesh(walls.where(walls.level == level), level)
        rails = self._rails.where(inside(bounds, self._rails.ends[:, 0]))
        if len(rails.ends):
            yield self._rail_mesh(rails)
        closing = self._closing.where(inside(bounds, self._closing.ends[:, 0]))
        if len(closing.ends):
            stripes = np.where(closing.number[:, None] % 2, palette.ROAD_LINE, palette.CONE)
            yield self._wall_mesh(closing, 0, stripes[:, None, None])
        for road in (
            (self._track, *decked_side_roads(self._track)) if self._track.has_bridges else ()
        ):
            yield from self._bridges(road.line, bounds)
        if self._track.has_road:
            yield from self._gantries(bounds)

    def places_within(self, bounds: Bounds) -> Vectors:
        """Along the walls and the rails on the ground."""
        places = np.append(self._walls.ends[self._walls.level == 0, 0], self._rails.ends[:, 0])
        return places[inside(bounds, places)]

    @cached_property
    def _walls(self) -> _Pieces:
        track = self._track
        count = len(track.walls) - len(track.barriers)
        return _Pieces.of(
            [as_vectors(wall) for wall in track.walls[:count]], track.wall_levels[:count]
        )

    @cached_property
    def _closing(self) -> _Pieces:
        """Across the roads that a layout leaves out."""
        paths = [as_vectors(barrier) for barrier in self._track.barriers]
        return _Pieces.of(paths, [0] * len(paths), _STRIPE)

    @cached_property
    def _rails(self) -> _Pieces:
        return _Pieces.of(self._scenery.guardrails, [0] * len(self._scenery.guardrails))

    def _wall_mesh(self, walls: _Pieces, level: int, stripes: Floats | None = None) -> Mesh:
        ground = self._relief.heights(walls.ends, level)
        colors = np.empty((len(ground), len(_WALL) - 1, 2, 4))
        colors[:] = CONCRETE
        colors[walls.number % 2 == 1] *= 0.95
        finish = np.zeros(colors.shape[:3], np.uint8)
        if stripes is not None:
            colors[:] = stripes
        elif self._scenery.style.night:
            colors[:, 2], finish[:, 2] = np.multiply(_NEON, 0.8), Finish.GLOWING
        else:
            colors[walls.number % 4 == 1, 1:4] = _WALL_STRIPE
        tips = np.column_stack((walls.number == 0, walls.is_last))
        z, facing = ground[tips], np.exp(1j * np.angle(walls.across[tips]))
        posts = blocks(
            walls.ends[tips], facing, WALL_THICKNESS + 0.04, WALL_THICKNESS, z - 0.6, z + 1.05
        )
        sides = Mesh.of(walls.swept(_WALL, ground), colors.reshape(-1, 4), finish.ravel())
        return joined([sides, Mesh.of(posts, CONCRETE)])

    def _rail_mesh(self, rails: _Pieces) -> Mesh:
        ground = self._relief.heights(rails.ends)
        posted = np.column_stack((np.ones(len(ground), bool), rails.is_last))
        z = ground[posted]
        posts = blocks(rails.ends[posted], rails.across[posted], 0.16, 0.16, z - 0.4, z + 0.86)
        return joined([Mesh.of(rails.swept(_RAIL, ground), RAIL), Mesh.of(posts, RAIL_POST)])

    def _bridges(self, line: Line, bounds: Bounds) -> Iterator[Mesh]:
        is_deck = (line.level[:-1] > 0) & (line.level[1:] > 0)
        samples = np.flatnonzero(is_deck & inside(bounds, line.places[:-1]))
        if not len(samples):
            return
        pairs = np.column_stack((samples, samples + 1))
        leftward = 1j * np.exp(1j * line.heading[pairs])[..., None]
        left, right = line.left[pairs] + WALL_THICKNESS, -line.right[pairs] - WALL_THICKNESS
        offsets = np.stack((right, left, left, right, right), axis=2)
        z = line.z[pairs, None] + _DECK_LIP - offsets * np.tan(line.bank[pairs, None])
        z -= np.array([0, 0, 1, 1, 0]) * _DECK_DEPTH
        points = raised(line.places[pairs, None] + leftward * offsets, z)
        start, end = points[:, 0], points[:, 1]
        colors = np.empty((len(samples), 4, 2, 4))
        colors[:], colors[:, 0] = CONCRETE, by_surface(line, samples, SURFACE_COLORS)[:, None]
        faces = quads(start[:, :-1], end[:, :-1], end[:, 1:], start[:, 1:])
        yield Mesh.of(faces, colors.reshape(-1, 4))

    def _gantries(self, bounds: Bounds) -> Iterator[Mesh]:
        track, is_night = self._track, self._scenery.style.night is not None
        for distance, is_checkered in timing_lines(track).items():
            (x, y, heading), width = track.middle_at(distance), sum(track.widths_at(distance))
            middle, left = complex(x, y), 1j * np.exp(1j * heading)
            if not inside(bounds, np.array(middle)) or width > 30 or not is_checkered:
                continue
            span = width + 2 * _GANTRY_SETBACK
            feet = middle + left * span * np.array([-0.5, 0.5])
            if any(track.ground_at(foot.real, foot.imag).on_road for foot in feet):
                continue
            ground = self._relief.heights(feet, track.position_at(distance).level)
            top = ground.max() + _GANTRY_HEIGHT
            yield Mesh.of(blocks(feet, left, 0.22, 0.22, ground - 1, top + 1.1), palette.ROAD_LINE)
            count = round(span / 0.55)
            places = middle + left * span * ((np.arange(count) + 0.5) / count - 0.5)
            for row in range(2):
                for color, first in ((palette.ROAD_LINE, row), (palette.WALL, 1 - row)):
                    low = top + 0.55 * row
                    squares = blocks(places[first::2], left, span / count, 0.1, low, low + 0.55)
                    yield Mesh.of(squares, color, Finish.GLOWING if is_night else Finish.MATTE)
