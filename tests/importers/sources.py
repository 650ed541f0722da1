"""Writes a known line in each format that can be imported."""

import json

import numpy as np
from pyproj import Geod

from sandbox.formats.specs import load_track
from sandbox.track.compiled import Track


def bundled_line(name, every=5):
    """A loop's first place is not repeated."""
    return Track(load_track(name)).line.xy[:-1:every]


def winding_road(length, count):
    """An open road of the given length, with bends down to a radius of about 40 m."""
    distance = np.linspace(0, length, count)
    heading = 1.2 * np.sin(distance / 70) + 0.4 * np.sin(distance / 47)
    steps = np.column_stack((np.cos(heading), np.sin(heading))) * distance[1]
    return np.cumsum(steps, axis=0) - steps[0]


def degrees(xy, longitude=13.7, latitude=45.3):
    """Rows of longitude and latitude, with the first place at the given position."""
    east, north = (xy - xy[0]).T
    origin = np.full(len(xy), longitude), np.full(len(xy), latitude)
    bearing = np.degrees(np.arctan2(east, north))
    *position, _ = Geod(ellps="WGS84").fwd(*origin, bearing, np.hypot(east, north))
    return np.column_stack(position).round(8).tolist()


def as_csv(xy):
    return "x,y\n" + "".join(f"{x:.3f},{y:.3f}\n" for x, y in xy)


def as_geojson(xy):
    geometry = {"type": "LineString", "coordinates": degrees(xy)}
    features = [{"type": "Feature", "properties": {}, "geometry": geometry}]
    return json.dumps({"type": "FeatureCollection", "features": features})


def gpx_points(positions, tag="trkpt"):
    extras = "<ele>210.5</ele><time>2024-05-01T10:00:00Z</time>"
    return "".join(f'<{tag} lat="{lat}" lon="{lon}">{extras}</{tag}>\n' for lon, lat in positions)


def gpx(body):
    return f'<?xml version="1.0"?>\n<gpx xmlns="http://www.topografix.com/GPX/1/1">{body}</gpx>'


def as_gpx(xy):
    return gpx(f"<trk><trkseg>{gpx_points(degrees(xy))}</trkseg></trk>")


def svg(body):
    return f'<svg xmlns="http://www.w3.org/2000/svg">{body}</svg>'


def as_svg(xy):
    return svg('<path d="M' + " ".join(f"{x:.3f},{-y:.3f}" for x, y in xy) + '"/>')


WRITERS = {".csv": as_csv, ".geojson": as_geojson, ".gpx": as_gpx, ".svg": as_svg}
