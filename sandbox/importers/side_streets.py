"""Which of a map's other streets lie on the ground beside the course.

A track's side roads have no tunnels or decks. So a street that passes over or under another is
left out there, rather than becoming a crossroads that the real place does not have.
"""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
import shapely
from shapely.ops import substring

from sandbox.core.text import counted
from sandbox.importers.courses import is_tunnel, level_of, width_of
from sandbox.importers.network import Link, Route, Way, line_of
from sandbox.importers.source import Report

_ABUTMENT = 15.0
"""The ends of a bridge are on the ground, and may touch the streets there."""
_GAP = 4.0
"""From the edge of the course to the end of a street that passes beneath it."""


class Street(NamedTuple):
    line: shapely.LineString
    way: Way


def side_streets(
    links: Sequence[Link], course: Route, buildings: Sequence[shapely.Polygon], report: Report
) -> list[Street]:
    """What is left of each way."""
    driven = {link.number for link in course}
    others = [link for link in links if link.number not in driven]
    tunnels = {link.way for link in others if is_tunnel(link.way)}
    others = [link for link in others if link.way not in tunnels]
    flyovers, underpasses = _crossings(others, course, buildings)
    for ways, what in ((tunnels, "tunnel"), ({link.way for link in flyovers}, "flyover")):
        if ways:
            report.left_out.append(f"{counted(len(ways), what)} off the course")
    if underpasses:
        report.changed.append(
            f"broke {counted(len({link.way for link in underpasses}), 'street')} "
            "where the course passes over or under"
        )

    streets, kept = [], set(others) - flyovers
    for way, group in groupby(links, lambda link: link in kept and link.way):
        if way:
            stretch = list(group)
            line = line_of(stretch)
            gaps = [gap for link in stretch for gap in underpasses.get(link, ())]
            streets += parts_of(
                Street(line, way), line.difference(shapely.union_all(gaps)) if gaps else line
            )
    return streets


def parts_of(street: Street, shape: shapely.Geometry) -> list[Street]:
    """The lines that a cut left of a street."""
    parts = getattr(shape, "geoms", [shape])
    return [street._replace(line=part) for part in parts if part.length > 1]


def _crossings(
    others: list[Link], course: Route, buildings: Sequence[shapely.Polygon]
) -> tuple[set[Link], dict[Link, list[shapely.Polygon]]]:
    """The links that are off the ground, and the gaps to cut in those that the course spans."""
    links = [*others, *course]
    levels = [level_of(link.way) for link in links]
    if not any(levels):
        return set(), {}
    lines = [line_of([link]) for link in links]
    halves = [width_of(link.way) / 2 for link in links]
    roads, houses = shapely.STRtree(lines), shapely.STRtree(buildings)
    flyovers: set[Link] = set()
    gaps: dict[Link, list[shapely.Polygon]] = {}
    for own in np.flatnonzero(levels).tolist():
        link, line, is_driven = links[own], lines[own], own >= len(others)
        met = set(roads.query(line, "crosses").tolist())
        if line.length > 2 * _ABUTMENT:
            span = substring(line, _ABUTMENT, line.length - _ABUTMENT)
            met |= set(roads.query(span, "dwithin", halves[own]).tolist())
            if not is_driven and levels[own] > 0 and houses.query(span, "crosses").size:
                flyovers.add(link)
        for other in sorted(met):
            is_joined = {link.start, link.end} & {links[other].start, links[other].end}
            if levels[other] == levels[own] or (is_joined and not line.crosses(lines[other])):
                continue
            if is_driven and other < len(others):
                room = halves[own] + halves[other] + _GAP
                gaps.setdefault(links[other], []).append(line.buffer(room, quad_segs=2))
            elif not is_driven and (other >= len(others) or _is_higher(levels[own], levels[other])):
                flyovers.add(link)
    return flyovers, {link: cuts for link, cuts in gaps.items() if link not in flyovers}


def _is_higher(level: int, other: int) -> bool:
    """Farther from the ground, where a bridge counts as farther than a cutting."""
    return (abs(level), level) > (abs(other), other)
