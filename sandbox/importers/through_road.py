"""Finds the road that a map was made for, when that is a road and not a town."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import networkx as nx
import numpy as np
import shapely

from sandbox.importers.courses import is_minor, is_one_way, is_tunnel
from sandbox.importers.network import Link, Route, length_of, links_along, places_of
from sandbox.track.arrays import as_vectors, as_xy, distances_along, turns
from sandbox.track.trace import Trace

_MAIN_ROADS = "motorway", "trunk", "primary", "secondary", "tertiary"
_RANK_WORTH = 1.0, 0.6, 0.25
"""Of a route on main roads alone, of one that also needs streets, and of one that needs tracks."""
_WINDING = 2.0 / 1000
"""Radians of bends to the meter. Passes have several times this, and highways a fraction."""
_STRETCH = 400.0
_CARRIAGEWAYS_APART = 70.0


def through_road(links: Sequence[Link]) -> Route:
    """From end to end of the best road. It stays on main roads unless a lesser one is far longer,
    and goes over a mountain rather than through it."""
    worth = {link.number: _worth(link) for link in links}
    best: tuple[float, Route] = 0.0, []
    for rank in sorted({_rank(link) for link in links}):
        graph: nx.Graph[complex] = nx.Graph()
        for link in sorted(links, key=lambda link: -_cost(link)):
            if _rank(link) <= rank and link.start != link.end:
                graph.add_edge(link.start, link.end, link=link)  # the cheaper of two stays
        for part in list(nx.connected_components(graph)):
            route = _end_to_end(graph, min(part, key=abs), worth)
            value = _RANK_WORTH[rank] * sum(worth[link.number] for link in route)
            best = max(best, (value, route), key=lambda found: found[0])
    return best[1]


def winding_length(route: Route) -> float:
    """How much of it is bends."""
    line = shapely.LineString(as_xy(places_of(route))).simplify(2)
    corners = as_vectors(shapely.get_coordinates(line))
    stretches = (distances_along(corners)[1:-1] // _STRETCH).astype(int)
    turned = np.bincount(stretches, np.abs(turns(corners)))
    return min(float((turned > _WINDING * _STRETCH).sum() * _STRETCH), line.length)


def _rank(link: Link) -> int:
    return 0 if link.way.tags["highway"].startswith(_MAIN_ROADS) else 1 + is_minor(link.way)


def _worth(link: Link) -> float:
    if is_tunnel(link.way) or link.way.tags["highway"].endswith("_link"):
        return 0.05 * link.length
    bends = min(np.abs(turns(link.places)).sum() / (2 * _WINDING), link.length)
    return float(link.length + bends) / (2 if link.way.tags["highway"] == "motorway" else 1)


def _cost(link: Link) -> float:
    return link.length * (1 + 2 * _rank(link) + 20 * is_tunnel(link.way))


def _step_cost(start: complex, _end: complex, edge: dict[str, Any]) -> float:
    """A divided road is driven on its proper side."""
    link = edge["link"]
    return _cost(link) * (1.2 if is_one_way(link.way) and link.start != start else 1)


def _end_to_end(graph: "nx.Graph[complex]", start: complex, worth: dict[int, float]) -> Route:
    route: Route = []
    for _ in range(3):
        start = _farthest(graph, start, worth)
        end = _farthest(graph, start, worth)
        route = links_along(graph, nx.dijkstra_path(graph, start, end, _step_cost))
        if 2 * length_of(link for link in route if link.backward) > length_of(route):
            route = links_along(graph, nx.dijkstra_path(graph, end, start, _step_cost))
        back = _way_back(route) or _way_back([link.reverse for link in reversed(route)])
        if not back:
            break
        graph.remove_edges_from((link.start, link.end) for link in back)
        start = back[0].start
    return route


def _farthest(graph: "nx.Graph[complex]", start: complex, worth: dict[int, float]) -> complex:
    """The junction to which the direct way is worth most."""
    before, nearest_first = nx.dijkstra_predecessor_and_distance(graph, start, weight=_step_cost)
    gained = {start: 0.0}
    for _, junction in pairwise(nearest_first):
        last = before[junction][0]
        gained[junction] = gained[last] + worth[graph.edges[last, junction]["link"].number]
    return max(gained, key=gained.__getitem__)


def _way_back(route: Route) -> Route:
    """The end of a route that turns round and comes back down the other carriageway."""
    if len(route) < 2 or not is_one_way(route[-1].way):
        return []
    line = Trace(places_of(route)).evenly(10)
    earlier = line.distances < line.length - 4 * _CARRIAGEWAYS_APART
    beside = line.distances[earlier & (np.abs(line.places - route[-1].end) < _CARRIAGEWAYS_APART)]
    if not beside.size:
        return []
    lengths = np.array([link.length for link in route])
    middles = lengths.cumsum() - lengths / 2
    turn = int(np.searchsorted(middles, (beside[0] + line.length) / 2))
    return route[min(max(turn, 1), len(route) - 1) :]
