"""Cones, barrels and stacks of tires in perspective."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from arcade import gl

from sandbox.core.maths import Pose
from sandbox.render import blots
from sandbox.render.meshes.mesh import EMPTY, SUN, Mesh, Vertices, joined, places_of, raised
from sandbox.render.meshes.solids import solid_of
from sandbox.render.programs import Triangles
from sandbox.render.props import PROP_TIERS
from sandbox.scenery.models import Part
from sandbox.track.compiled import Track
from sandbox.track.spec import PROPS, PropKind

_TOPPLED = 0.6
"""A cone that has been pushed this far lies on its side."""


class PropModels:
    """Those that have been hit are kept apart, so that the others are built only once."""

    def __init__(self, context: gl.Context, track: Track) -> None:
        self._track = track
        self._homes = np.array([complex(prop.x, prop.y) for prop in track.props], complex)
        self._heights = np.array([_height(track, place) for place in self._homes.tolist()])
        self._places, self._has_moved = self._homes, np.zeros(len(self._homes), bool)
        self._still = Triangles(context, self._vertices(~self._has_moved, 0 * self._heights))
        self._moved = Triangles(context, EMPTY.lit())
        self._poses: Sequence[Pose] | None = None

    def follow(self, poses: Sequence[Pose] | None) -> None:
        """With none, they are where the track puts them."""
        if poses == self._poses:
            return
        self._poses = poses
        x, y, turns = (
            np.array(poses).T if poses else (self._homes.real, self._homes.imag, 0 * self._heights)
        )
        for index in np.flatnonzero(x + 1j * y != self._places):
            self._heights[index] = _height(self._track, complex(x[index], y[index]))
        self._places = x + 1j * y
        has_moved = np.abs(self._places - self._homes) > 0.01
        if (has_moved != self._has_moved).any():
            self._has_moved = has_moved
            self._still.replace(self._vertices(~has_moved, 0 * turns))
        self._moved.replace(self._vertices(has_moved, turns))

    def draw(self, shader: object) -> None:
        self._still.draw(shader)
        self._moved.draw(shader)

    def shade(self, eye: complex, reach: float) -> Vertices:
        near = np.flatnonzero(np.abs(self._places - eye) < reach)
        radii = np.array([PROPS[self._track.props[index].kind].radius for index in near])[:, None]
        away = -SUN * (1, 1, 0)
        middles = raised(self._places[near], self._heights[near] + 0.03) + away * (radii + 0.15)
        colors = np.tile((12, 18, 40, 110), (len(near), 1))
        return blots.ovals(
            middles, away * (2.4 * radii + 0.4), away[[1, 0, 2]] * (-1.7, 1.7, 0) * radii, colors
        )

    def _vertices(self, which: np.ndarray, turns: np.ndarray) -> Vertices:
        kinds = np.array([prop.kind for prop in self._track.props], str)
        is_toppled = (np.abs(self._places - self._homes) > _TOPPLED) & (kinds == "cone")
        meshes = []
        for kind, toppled in [*((kind, False) for kind in PROPS), ("cone", True)]:
            chosen = which & (kinds == kind) & (is_toppled == toppled)
            model, at = _mesh(kind, toppled), self._places[chosen, None, None]
            places = at + places_of(model.corners) * np.exp(1j * turns[chosen, None, None])
            corners = raised(places, model.corners[..., 2] + self._heights[chosen, None, None])
            meshes.append(Mesh.of(corners, np.tile(model.colors, (len(at), 1, 1))))
        return joined(meshes).lit()


def _height(track: Track, place: complex) -> float:
    x, y = place.real, place.imag
    return 0.0 if track.flat else track.slope_at(x, y, track.position(x, y)).z


@cache
def _mesh(kind: PropKind, is_toppled: bool) -> Mesh:
    size, low, tiers = 2 * PROPS[kind].radius, 0.0, []
    for foot, top, high, color in PROP_TIERS[kind]:
        drum = Part("drum", size * foot, size * foot, low, high, taper=top / foot, sides=8)
        tiers.append(Mesh.of(solid_of(drum), color))
        low = high
    mesh = joined(tiers)
    if is_toppled:
        return mesh._replace(
            corners=mesh.corners[..., [2, 1, 0]] * (1, 1, -1) + (-0.3, 0, 0.2)
        ).with_back()
    return mesh
