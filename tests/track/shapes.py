"""Small tracks with known geometry."""

import numpy as np
import shapely

from sandbox.track.spec import Place, Point, TrackSpec


def spec_through(places, *, each=None, **fields):
    """A place is (x, y), or (x, y, fields of that point); `each` holds fields for all points."""
    points = [Point(x=float(x), y=float(y), **(each or {}) | dict(*own)) for x, y, *own in places]
    return TrackSpec(name="Test", points=points, **fields)


def circle(radius=50.0, degrees=(0, 90, 180, 270), **fields):
    angles = np.radians(degrees)
    return spec_through(radius * np.column_stack((np.cos(angles), np.sin(angles))), **fields)


def straight_road(**fields):
    return spec_through([(0, 0), (200, 0)], closed=False, **fields)


def rounded_box(radius=20.0, **fields):
    """200 m by 100 m, starting at the origin in the middle of the bottom side."""
    tips = [(100, 0), (100, 100), (-100, 100), (-100, 0)]
    return spec_through([(0, 0), *((x, y, {"radius": radius}) for x, y in tips)], **fields)


def figure_eight(**fields):
    """Crosses itself squarely at the origin."""
    straight = {"straight": True}
    lobes = [(-30, -30, straight), (30, 30), (100, 0), (30, -30, straight), (-30, 30), (-100, 0)]
    return spec_through(lobes, **fields)


def places(*pairs):
    return [Place(x=x, y=y) for x, y in pairs]


def gaps(xy, polyline):
    """How far each place is from a polyline."""
    return shapely.distance(shapely.points(xy), shapely.LineString(polyline))


def overpass(clearance=6.0, **fields):
    """A figure of eight whose second pass through the origin, heading northwest, is higher."""
    low, high = {"straight": True, "z": 0.0}, {"straight": True, "z": clearance}
    lobes = [(-30, -30, low), (30, 30, {"z": 0.0}), (100, 0), (30, -30, high)]
    return spec_through([*lobes, (-30, 30, {"z": clearance}), (-100, 0)], **fields)


def side_road(*pairs, **fields):
    return {"points": [{"x": x, "y": y} for x, y in pairs]} | fields


PIT_LANE = (-70, 0), (-40, -14), (0, -16), (40, -14), (70, 0)
"""Beside the start line of `rounded_box`."""
SHORTCUT = (40, 0), (55, 50), (40, 100)


def lot(*gates, **fields):
    """A gymkhana that starts at the origin, facing +x."""
    return TrackSpec(name="Test", gymkhana={"start": {"x": 0, "y": 0}, "gates": gates} | fields)
