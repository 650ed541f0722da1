"""Keeps a circuit's other layouts in its track: their own roads, and the places that they pass."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

import numpy as np
import shapely

from sandbox.core.errors import SandboxError
from sandbox.importers.courses import Course, roads_along, start_distance
from sandbox.importers.network import Route, length_of, line_of, places_of
from sandbox.importers.source import Report, TrackLayout
from sandbox.track.arrays import as_xy
from sandbox.track.compiled import center_line
from sandbox.track.layouts import laid_out
from sandbox.track.spec import MAIN_LAYOUT, MAX_VIA, Layout, Place, SideRoad, TrackSpec, layout_key
from sandbox.track.trace import Trace

_LONGEST_NAME = 40
_VIA_SPACING, _CLEAR_OF_MAIN = 500.0, 7.0
_SAME_LENGTH = 0.03


class OtherLayouts(NamedTuple):
    roads: list[SideRoad]
    layouts: list[Layout]


def short_name(name: str) -> str:
    return name[:_LONGEST_NAME].strip() or MAIN_LAYOUT


def other_layouts(main: Course, circuits: Sequence[Course]) -> OtherLayouts:
    """Those that share some road with the main one. The rest are other tracks on the same map."""
    on_main = {link.number for link in main.route}
    built = on_main | {link.number for lane in main.pit_lanes for link in lane}
    names, kept = {layout_key(short_name(main.name))}, OtherLayouts([], [])
    for course in circuits:
        name = short_name(course.name)
        if layout_key(name) in names or on_main.isdisjoint(link.number for link in course.route):
            continue
        names.add(layout_key(name))
        for run in _runs_off(course, built):
            kept.roads.extend(roads_along(run, "fork"))
            built.update(link.number for link in run)
        kept.layouts.append(Layout(name=name, via=_via(course, main), closed=course.closed))
    return kept


def with_true_layouts(track: TrackSpec, mapped: list[TrackLayout], report: Report) -> TrackSpec:
    """Without any layout that the track's roads do not give as the map does, and says which."""
    lengths = {short_name(name): length for name, length in mapped}
    by_length: dict[float, Layout] = {}  # two lanes side by side may come to the same road
    for layout in track.layouts:
        with suppress(SandboxError):
            length = center_line(laid_out(track, layout)).length
            if abs(length / lengths[layout.name] - 1) < _SAME_LENGTH:
                by_length.setdefault(round(length, 2), layout)
    true = list(by_length.values())
    kept = {layout.name for layout in true}
    listed: dict[bool, list[str]] = {True: [], False: []}
    for name, length in mapped[1:]:
        listed[short_name(name) in kept].append(f"{name} ({length:,.0f} m)" if length else name)
    if listed[True]:
        report.took += f"; other layouts: {', '.join(listed[True])}"
    if listed[False]:
        report.left_out.append(f"other layouts: {', '.join(listed[False])}")
    return track.model_copy(update={"layouts": tuple(true)}) if track.layouts else track


def _runs_off(course: Course, built: set[int]) -> Iterator[Route]:
    """Each stretch of it that is not yet a road."""
    route = list(course.route)
    first = next(at for at, link in enumerate(route) if link.number in built) * course.closed
    runs = groupby(route[first:] + route[:first], lambda link: link.number in built)
    yield from [list(run) for is_built, run in runs if not is_built]


def _via(course: Course, main: Course) -> tuple[Place, ...]:
    """Its start, and enough places along each stretch to leave no choice.

    Where a road overlaps the main one, a place would be taken for the main road's.
    """
    line, main_line = Trace(places_of(course.route)), line_of(main.route)
    on_main = {link.number for link in main.route}
    along, reached = [], 0.0
    for is_main, run in groupby(course.route, lambda link: link.number in on_main):
        length = length_of(run)
        count = 1 + int(length / max(_VIA_SPACING, line.length / 40))
        for part in np.split(np.linspace(reached, reached + length, 21 * count), count):
            points = shapely.points(as_xy(line.at(part).places))
            clear = np.asarray(shapely.distance(main_line, points))
            if is_main or clear[10] > _CLEAR_OF_MAIN:
                along.append(part[10])
            elif clear.max() > _CLEAR_OF_MAIN:
                along.append(part[clear.argmax()])
        reached += length
    if course.closed:
        start = start_distance(line, course.start)
        along = [start, *sorted(along, key=lambda at: (at - start) % line.length)]
    else:
        along = [0.0, *along, line.length]
    places = as_xy(line.at(np.array(along[:MAX_VIA])).places).round(1)
    return tuple(Place(x=x, y=y) for x, y in places.tolist())
