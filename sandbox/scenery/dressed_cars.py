"""A body with its livery and its kit, as every view of a car draws it."""

from functools import lru_cache

import numpy as np
import shapely
from shapely.affinity import scale

from sandbox.core.palette import Color
from sandbox.scenery.body_kits import kit_for
from sandbox.scenery.car_bodies import (
    BODY_STYLES,
    GLASS,
    BodyShape,
    Profile,
    outline_of,
    trim_colors,
)
from sandbox.scenery.liveries import SIZE, pattern_of
from sandbox.track.arrays import Vectors, as_xy
from sandbox.vehicle.setup import Appearance


@lru_cache(64)
def shape_of(look: Appearance) -> BodyShape:
    body = BODY_STYLES[look.style]
    if look.livery:
        body = body._replace(trim=tuple(part for part in body.trim if not part.is_stripe))
    if look.kit:
        kit, kept = kit_for(look.kit, body), (part for part in body.trim if not part.is_aero)
        body = body._replace(trim=(*kept, *kit.trim), flare=kit.flare, rims=kit.rims)
    return body


def livery_within(look: Appearance, panel: Profile, length: float, width: float) -> list[Vectors]:
    """Triangles that cover the livery's part of a panel, from above."""
    if look.livery is None:
        return []
    left = pattern_of(look.livery).top & shapely.box(-SIZE[0], 0, *SIZE)
    both = (
        scale(left, length / SIZE[0], side * width / SIZE[1], origin=(0, 0)) for side in (1, -1)
    )
    painted = shapely.union_all(list(both)) & shapely.Polygon(
        as_xy(outline_of(panel, length, width))
    )
    corners = shapely.get_coordinates(shapely.constrained_delaunay_triangles(painted))
    return list((corners @ np.array([1, 1j])).reshape(-1, 4)[:, :3])


def small_car(
    look: Appearance, length: float, width: float, color: Color
) -> list[tuple[Vectors, Color]]:
    """From above, for a picture too small for much: the body's outline, then what lies on it."""
    body, paints = shape_of(look), trim_colors(look, color)

    def panel(profile: Profile) -> list[tuple[Vectors, Color]]:
        livery = livery_within(look, profile, length, width)
        return [
            (outline_of(profile, length, width), color),
            *((each, paints["accent"]) for each in livery),
        ]

    shapes = [*panel(body.outline), (outline_of(body.glass, length, width), GLASS)]
    shapes += panel(body.roof_outline) if body.roof else []
    for part in body.trim:
        if part.is_aero and not part.left and body.is_high(part):
            ends = tuple((part.ahead + side * part.length / 2, part.width) for side in (1, -1))
            shapes.append((outline_of(ends, length, width), paints[part.paint]))
    return shapes
