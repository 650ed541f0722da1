"""Lays a flat pattern over triangles in space, as a projector would."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from sandbox.render.meshes.mesh import normals_of
from sandbox.track.arrays import Floats

_SLIVER = 1e-6


def wrapped(pattern: BaseGeometry, faces: Floats, axis: int) -> Floats:
    """The parts of the faces that it covers, as triangles. Its y runs along `axis`."""
    flat = faces[..., [0, axis]]
    outlines = np.asarray(shapely.polygons(flat))
    seen = np.flatnonzero(shapely.area(outlines) > _SLIVER)
    covered = shapely.constrained_delaunay_triangles(shapely.intersection(outlines[seen], pattern))
    pieces, among_seen = shapely.get_parts(covered, return_index=True)
    face = seen[among_seen]
    corners = shapely.get_coordinates(pieces).reshape(-1, 4, 2)[:, :3]
    weights = _homogeneous(corners) @ np.linalg.inv(_homogeneous(flat[face]))
    lifted = weights @ faces[face]
    is_backward = (normals_of(lifted) * normals_of(faces[face])).sum(axis=1) < 0
    return np.where(is_backward[:, None, None], lifted[:, ::-1], lifted)


def _homogeneous(corners: Floats) -> Floats:
    return np.pad(corners, ((0, 0), (0, 0), (0, 1)), constant_values=1)
