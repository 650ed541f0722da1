"""Reads OpenStreetMap data in any of its forms. `map_source` makes a course and a place of it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import cos, radians
from pathlib import Path
from typing import Any

import numpy as np
import shapely

from sandbox.core.errors import SandboxError
from sandbox.formats.files import MEGABYTE, read_bytes
from sandbox.importers import raceways
from sandbox.importers.containers import check_pbf_size, read_gzipped
from sandbox.importers.courses import Relation
from sandbox.importers.map_source import FlatMap, source_from
from sandbox.importers.network import Way
from sandbox.importers.projection import METERS_PER_DEGREE, on_local_map
from sandbox.importers.source import (
    MAX_SOURCE_BYTES,
    MAX_SOURCE_POINTS,
    ImportOptions,
    Source,
    check_count,
)
from sandbox.track.arrays import as_xy

MAX_WAYS = 50_000
MAX_PBF_BYTES = 2 * MEGABYTE
MAX_SPAN = 50_000.0

_MAX_REFERENCES = 2 * MAX_SOURCE_POINTS
_MEMBER_WITH_NODES = re.compile(rb"(<member[^<>]*>)((?:\s*+<nd[^<>]*>)++)\s*</member>")
_DELETED = re.compile(rb"""<(node|way|relation)\s[^<>]*?\baction=["']delete["'][^<>]*?(/?)>""")
_POINT_BUILDING = 8.0

_Tags = dict[str, str]
_Position = tuple[float, float]


@dataclass
class _Elements:
    """A map as its file gives it. Positions are longitude and latitude."""

    ways: dict[Any, tuple[list[_Position | None], _Tags]] = field(default_factory=dict)
    """None stands for a node that the file leaves out."""
    relations: list[tuple[list[tuple[Any, str]], _Tags]] = field(default_factory=list)
    """Each with the id and the role of its ways."""
    start_lines: list[_Position] = field(default_factory=list)
    frame: list[_Position] = field(default_factory=list)
    """Two corners of the area that was exported, if the file says."""

    def add_node(self, position: _Position, tags: _Tags) -> None:
        if any(word in tags.get("raceway", "") for word in ("start", "finish")):
            self.start_lines.append(position)
        elif "building" in tags:  # mapped without an outline
            longitude, latitude = position
            north = _POINT_BUILDING / 2 / METERS_PER_DEGREE
            east = north / max(cos(radians(latitude % 360)), 0.01)
            corners = ((1, 1), (-1, 1), (-1, -1), (1, -1), (1, 1))
            self.ways[position] = (
                [(longitude + x * east, latitude + y * north) for x, y in corners],
                tags,
            )


def read_osm(path: Path, options: ImportOptions) -> Source:
    import osmium  # slow to import, and JSON does without

    elements, nodes, ways = _Elements(), {}, {}
    try:
        file = osmium.io.FileBuffer(*_contents(path))
        _check_limits(file)
        if (box := osmium.FileProcessor(file).header.box()).valid():
            elements.frame = [(at.lon, at.lat) for at in (box.bottom_left, box.top_right)]
        for item in osmium.FileProcessor(file):
            if isinstance(item, osmium.osm.Changeset) or not item.visible:
                continue
            if isinstance(item, osmium.osm.Node):
                if (location := item.location).valid():
                    nodes[item.id] = location.lon, location.lat
                    if "raceway" in item.tags or "building" in item.tags:
                        elements.add_node(nodes[item.id], dict(item.tags))
            elif isinstance(item, osmium.osm.Way):
                # Overpass can write the positions into the way itself.
                own = [(n.ref, (n.lon, n.lat) if n.location.valid() else None) for n in item.nodes]
                if item.tags or item.id not in ways:
                    ways[item.id] = own, dict(item.tags)
            elif isinstance(item, osmium.osm.Relation) and _is_wanted(dict(item.tags)):
                members = [(m.ref, m.role) for m in item.members if m.type == "w"]
                elements.relations.append((members, dict(item.tags)))
    except (RuntimeError, ValueError, IndexError, osmium.InvalidLocationError) as error:
        raise SandboxError(f"not readable as OpenStreetMap data: {str(error)[:200]}") from None
    for number, (own, tags) in ways.items():
        elements.ways[number] = [position or nodes.get(ref) for ref, position in own], tags
    return source_from(_projected(elements), options)


def _contents(path: Path) -> tuple[bytes, str]:
    """The data, and osmium's name for its form."""
    if path.suffix.lower() == ".pbf":
        data = read_bytes(path, MAX_PBF_BYTES)
        check_pbf_size(data, 4 * MAX_PBF_BYTES)
        return data, "pbf"
    data = (
        read_gzipped(path) if path.suffix.lower() == ".gz" else read_bytes(path, MAX_SOURCE_BYTES)
    )
    check_count(data.count(b"<node"), things="nodes")
    check_count(data.count(b"<way") + data.count(b"<relation"), MAX_WAYS, "ways and relations")
    check_count(data.count(b"<nd"), _MAX_REFERENCES, "nodes in ways")
    if b"delete" in data:  # JOSM keeps what was deleted, marked in a way that osmium ignores
        data = _DELETED.sub(rb'<\1 id="0" visible="false"\2>', data)
    return _with_members_as_ways(data.lstrip()), "osm"


def _with_members_as_ways(xml: bytes) -> bytes:
    """Overpass writes a member's positions into its relation, where osmium refuses them."""
    ways = []

    def emptied(member: re.Match[bytes]) -> bytes:
        if number := re.search(rb'ref=("-?\d+")', member[1]):
            ways.append(b"<way id=%b>%b</way>" % (number[1], member[2]))
        return member[1] + b"</member>"

    if b"</member>" not in xml:
        return xml
    body, end, _ = _MEMBER_WITH_NODES.sub(emptied, xml).rpartition(b"</osm>")
    return body + b"".join(ways) + end


def _check_limits(file: Any) -> None:
    """Counting is many times quicker than reading, so a whole city is refused at once."""
    import osmium

    places = osmium.index.create_map("sparse_mem_array")
    locations = osmium.NodeLocationsForWays(places)
    locations.apply_nodes_to_ways = False
    items = osmium.FileProcessor(file).with_filter(locations)
    items.with_filter(osmium.filter.EntityFilter(osmium.osm.WAY | osmium.osm.RELATION))
    references = 0
    for count, item in enumerate(items, start=1):
        check_count(count, MAX_WAYS, "ways and relations")
        if isinstance(item, osmium.osm.Way):
            references += len(item.nodes)
            check_count(references, _MAX_REFERENCES, "nodes in ways")
    check_count(places.used_memory() // 16, things="nodes")  # an id and a position each


def _is_wanted(relation: _Tags) -> bool:
    """Not bus routes and borders, which are many and long."""
    return relation.get("type") == "multipolygon" or raceways.is_circuit(relation)


def from_overpass(items: Any, options: ImportOptions) -> Source:
    """The answer to a query that ends in `out geom`, or that lists the nodes of its ways too."""

    def position(node: Any) -> _Position | None:
        return (float(node["lon"]), float(node["lat"])) if node else None

    elements = _Elements()
    try:
        nodes = {item["id"]: position(item) for item in items if "lat" in item}
        for item in items:
            tags = _as_text(item.get("tags", {}))
            if item["type"] == "way":
                line = [position(node) for node in item.get("geometry", [])]
                line = line or [nodes.get(node) for node in item.get("nodes", [])]
                if tags or item["id"] not in elements.ways:
                    elements.ways[item["id"]] = line, tags
            elif item["type"] == "relation":
                members = [member for member in item.get("members", []) if member["type"] == "way"]
                elements.relations.append(([(m["ref"], str(m["role"])) for m in members], tags))
                for member in members:
                    line = [position(node) for node in member.get("geometry", [])]
                    elements.ways.setdefault(member["ref"], (line, {}))
            elif item["type"] not in ("node", "area", "count"):
                raise ValueError(item["type"])
            elif tags and (node := nodes.get(item["id"])):
                elements.add_node(node, tags)
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError):
        raise SandboxError(
            "its elements are not the nodes, ways and relations of Overpass"
        ) from None
    return source_from(_projected(elements), options)


def from_geojson(
    shapes: Iterable[tuple[str, list[list[float]], dict[str, Any]]], options: ImportOptions
) -> Source:
    """A polygon becomes a relation, to which its holes are added as they come."""
    elements, outer = _Elements(), None
    for number, (kind, line, properties) in enumerate(shapes):
        positions: list[_Position | None] = [
            (longitude, latitude) for longitude, latitude, _ in line
        ]
        tags = _as_text(properties)
        if kind == "outline" and len(line) > 3 and np.isfinite(np.array(line)[:, :2]).all():
            if outer and outer[0] is properties and shapely.intersects_xy(outer[1], *line[0][:2]):
                elements.relations[-1][0].append((number, "inner"))
                tags = {}
            else:
                outer = properties, shapely.Polygon(np.array(line)[:, :2])
                elements.relations.append(([(number, "outer")], {"type": "multipolygon"}))
        elements.ways[number] = positions, tags
    return source_from(_projected(elements), options)


def _as_text(tags: dict[str, Any]) -> _Tags:
    words = {True: "yes", False: "no"}
    return {key: words[v] if isinstance(v, bool) else str(v) for key, v in tags.items()}


def _projected(elements: _Elements) -> FlatMap:
    """Around the middle of the data. A way is cut where its nodes are missing or too far out."""
    positions = [at for line, _ in elements.ways.values() for at in line if at]
    if not positions:
        raise SandboxError(
            "it has no ways with positions; an Overpass query must end in 'out geom'"
        )
    check_count(len(elements.ways), MAX_WAYS, "ways")
    check_count(len(positions), _MAX_REFERENCES, "nodes in ways")
    degrees = np.array(positions + elements.start_lines)
    origin = np.sort(degrees, axis=0)[len(degrees) // 2]
    remaining = iter(on_local_map(degrees, origin).round(2).tolist())
    pieces: dict[Any, list[Way]] = {}
    is_cropped = False
    for number, (line, tags) in elements.ways.items():
        tidy = {key: v.strip() if key == "name" else v.strip().lower() for key, v in tags.items()}
        parts: list[list[complex]] = [[]]
        for position in line:
            if position is None or abs(place := next(remaining)) > MAX_SPAN:
                parts.append([])
                is_cropped |= position is not None and "highway" in tags
            elif [place] != parts[-1][-1:]:
                parts[-1].append(place)
        pieces[number] = [Way(np.array(part), tidy) for part in parts if len(part) > 1]
    relations = [
        Relation([(way, role) for number, role in members for way in pieces.get(number, [])], tags)
        for members, tags in elements.relations
    ]
    frame = None
    if elements.frame:
        frame = shapely.box(*as_xy(on_local_map(np.array(elements.frame), origin)).ravel())
    return FlatMap(
        [way for ways in pieces.values() for way in ways],
        relations,
        np.array(list(remaining)),
        (float(origin[0]), float(origin[1])),
        frame,
        [f"roads more than {MAX_SPAN / 1000:.0f} km from the map's middle"] * is_cropped,
    )
