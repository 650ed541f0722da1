"""Writes a known line in each format that can be imported."""

import json
from pathlib import Path

import numpy as np
import shapely
from pyproj import Geod

from sandbox.formats.specs import load_track
from sandbox.importers.any_source import import_road
from sandbox.importers.source import ImportOptions
from sandbox.track.compiled import Track

CASES = Path(__file__).parents[1] / "fixtures" / "imports"
MAPS = CASES.with_name("maps")


def import_track(source, **options):
    return import_road(str(source), ImportOptions(**options)).track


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


def as_kml(xy):
    return kml(
        "<LineString><coordinates>" + kml_points(degrees(xy)) + "</coordinates></LineString>"
    )


def kml_points(positions):
    return " ".join(",".join(map(str, position)) for position in positions)


def kml(body):
    return f'<kml xmlns="http://www.opengis.net/kml/2.2"><Placemark>{body}</Placemark></kml>'


def ring(radius, count=120):
    """Counterclockwise from the east, with the first place not repeated."""
    angle = np.arange(count) * 2 * np.pi / count
    return radius * np.column_stack((np.cos(angle), np.sin(angle)))


class Map:
    """A made-up OpenStreetMap extract, drawn in meters."""

    def __init__(self):
        self.nodes, self.ways, self.relations, self.node_tags = {}, [], [], {}

    def node(self, place):
        return self.nodes.setdefault(tuple(np.round(place, 1).tolist()), len(self.nodes) + 1)

    def way(self, xy, **tags):
        self.ways.append(([self.node(place) for place in xy], tags))
        return len(self.ways)

    def raceway(self, xy, **tags):
        return self.way(xy, **{"highway": "raceway", "oneway": "yes"} | tags)

    def box(self, x, y, size, **tags):
        corners = [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]
        return self.way(np.array(corners) * size + (x, y), **tags)

    def _positions(self):
        return dict(enumerate(degrees(np.array([(0, 0), *self.nodes]))))

    def overpass(self):
        at = self._positions()
        elements = [
            {"type": "way", "id": number, "tags": tags}
            | {"geometry": [{"lon": at[node][0], "lat": at[node][1]} for node in nodes]}
            for number, (nodes, tags) in enumerate(self.ways, 1)
        ]
        for node, tags in self.node_tags.items():
            position = {"lon": at[node][0], "lat": at[node][1]}
            elements.append({"type": "node", "id": node, "tags": tags} | position)
        for number, (members, tags) in enumerate(self.relations, 1):
            members = [{"type": "way", "ref": way, "role": role} for way, role in members]
            elements.append({"type": "relation", "id": number, "members": members, "tags": tags})
        return json.dumps({"elements": elements})

    def geojson(self):
        at, features = self._positions(), []
        for nodes, tags in self.ways:
            line = [at[node] for node in nodes]
            geometry = {"type": "LineString", "coordinates": line}
            if "highway" not in tags:
                geometry = {"type": "Polygon", "coordinates": [line]}
            features.append({"type": "Feature", "properties": tags, "geometry": geometry})
        return json.dumps({"type": "FeatureCollection", "features": features})

    def xml(self):
        def tagged(tags):
            return "".join(f'<tag k="{key}" v="{value}"/>' for key, value in tags.items())

        lines = [
            f'<node id="{n}" lon="{lon}" lat="{lat}">{tagged(self.node_tags.get(n, {}))}</node>'
            for n, (lon, lat) in list(self._positions().items())[1:]
        ]
        for number, (nodes, tags) in enumerate(self.ways, 1):
            references = "".join(f'<nd ref="{node}"/>' for node in nodes)
            lines.append(f'<way id="{number}">{references}{tagged(tags)}</way>')
        for number, (members, tags) in enumerate(self.relations, 1):
            ways = "".join(f'<member type="way" ref="{w}" role="{role}"/>' for w, role in members)
            lines.append(f'<relation id="{number}">{ways}{tagged(tags)}</relation>')
        return '<?xml version="1.0"?>\n<osm version="0.6">\n' + "\n".join(lines) + "\n</osm>"


def buildings_on_course(track):
    line = track.line
    places = shapely.points(line.xy)
    halves = [max(track.widths_at(distance)) for distance in line.distance]
    walls = [shapely.Polygon([(p.x, p.y) for p in each.points]) for each in track.spec.buildings]
    return len(set(shapely.STRtree(walls).query(places, "dwithin", halves)[1]))


def grid_town(blocks=4, size=120):
    """Avenues A, B, ... run north, and 1st, 2nd, ... Street east. Each block has a house."""
    town, steps = Map(), np.arange(blocks + 1) * size
    for index, at in enumerate(steps):
        town.way([(at, y) for y in steps], highway="residential", name=f"{'ABCDEFG'[index]} Avenue")
        name = f"{index + 1}{['st', 'nd', 'rd', 'th'][min(index, 3)]} Street"
        town.way([(x, at) for x in steps], highway="residential", name=name)
    for x in steps[:-1]:
        for y in steps[:-1]:
            town.box(x + 20, y + 20, 30, building="yes")
    return town


WRITERS = {".csv": as_csv, ".geojson": as_geojson, ".gpx": as_gpx, ".kml": as_kml, ".svg": as_svg}
