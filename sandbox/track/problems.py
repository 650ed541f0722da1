"""What keeps a well-formed track from driving well, each with its place."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from math import ceil, hypot, radians, sin
from typing import Literal, NamedTuple

import numpy as np

from sandbox.core.errors import SandboxError
from sandbox.track.arrays import Flags, Floats, Vectors, as_vectors, runs, vectors_of
from sandbox.track.bridges import (
    CELL,
    CLEARANCE,
    MOST_PLACES,
    end_to_end,
    find_crossings,
    shared_ground,
)
from sandbox.track.compiled import Track
from sandbox.track.ground import inside_any
from sandbox.track.junctions import is_on
from sandbox.track.layouts import course_of, road_map
from sandbox.track.routing import NoRoute, Tangled, refuse_tangle
from sandbox.track.spec import MIN_LENGTH, PROPS, PropKind, TrackSpec

_CAR_HALF_LENGTH, _CAR_HALF_WIDTH = 3.25, 1.1
"""A long car, and a wide one."""
_SHALLOWEST_CROSSING = radians(20)
"""Stretches that meet at less of an angle overlap."""
_PROP_NAMES: dict[PropKind, str] = {"cone": "a cone", "barrel": "a barrel", "tires": "a tire stack"}
STEEP, TOO_STEEP = 0.25, 0.45
"""Few real streets are steeper than the first; two driven wheels cannot climb the second."""
_STEP, _LOW_CROSSING = 0.3, 1.0
"""Roads that cross this far apart in height have a step between them, or do not meet at all."""
_MOST_PROPS_TOUCHING = 8
"""A pile costs the physics a contact for each pair in it."""
MOST_LISTED = 50

_SPIKE_TURN, _SPIKE_LENGTH = radians(120), 4.0
"""A road that turns this far within this many meters doubles back."""
_JUDGED_REACH = 5.0
"""How far past the road's edge a bumper can still come."""
_SAME_PLACE = 12.0
"""Faults of a kind that are closer along the road than this are listed once."""

Severity = Literal["error", "warning"]


class Problem(NamedTuple):
    severity: Severity
    """An error keeps a car from getting around; a warning only spoils the drive."""
    message: str
    x: float
    y: float


def find_problems(spec: TrackSpec) -> list[Problem]:
    """Errors first. Each layout adds those that the main road does not have."""
    try:
        refuse_tangle(spec.side_roads)
    except Tangled as error:
        return [_unroutable(error)]
    problems = _problems_of(spec)
    layouts = spec.layouts if spec.origin is None else ()
    try:
        if layouts:
            road_map(spec)
    except NoRoute as error:
        return [_unroutable(error), *problems][:MOST_LISTED]
    except SandboxError:  # the roads themselves are at fault, which is listed
        return problems
    for layout in layouts:
        try:
            own = _problems_of(course_of(spec, layout.name))
        except NoRoute as error:
            if isinstance(error, Tangled):
                return [_unroutable(error, f"{layout.name}: "), *problems][:MOST_LISTED]
            own = [_unroutable(error)]
        problems += [
            each._replace(message=f"{layout.name}: {each.message}")
            for each in own
            if not any(_is_same(each, known) for known in problems)
        ]
    return sorted(problems, key=lambda problem: problem.severity)[:MOST_LISTED]


def _unroutable(error: NoRoute, prefix: str = "") -> Problem:
    return Problem("error", prefix + error.reason, error.place.real, error.place.imag)


def _is_same(one: Problem, other: Problem) -> bool:
    """The figures in a message may differ a little between layouts."""
    words, other_words = (re.sub(r"[\d.]", "", each.message) for each in (one, other))
    return other_words.endswith(words) and hypot(one.x - other.x, one.y - other.y) < _SAME_PLACE


def _problems_of(spec: TrackSpec) -> list[Problem]:
    """A road may cross itself on one level, or on a bridge."""
    try:
        track = Track(spec)
        track.check_side_roads()
    except SandboxError as error:
        x, y = (spec.points[-1].x, spec.points[-1].y) if spec.points else (0.0, 0.0)
        return [Problem("error", str(error), x, y)]
    if track.length < MIN_LENGTH:
        message = f"The road is {track.length:.1f} m long, and needs at least {MIN_LENGTH:.0f} m."
        return [_at(track, 0, "error", message)]
    lanes, grounded = _lanes(track), (track.line.level == 0)[:, None]
    buildings = [vectors_of(building.points) for building in spec.buildings]
    kinds = [
        _blocked_start(track),
        _in_the_way(track, _against_walls(spec, lanes) & grounded, "A wall", "runs across"),
        _in_the_way(track, inside_any(buildings, lanes) & grounded, "A building", "blocks"),
        _piles_of_props(track),
        _pinched_corners(track),
    ]
    if track.has_road:
        kinds += [
            _steep_grades(track),
            _low_crossings(track),
            _overlaps(track, lanes),
            _shrunken_corners(track),
            _out_of_reach(track),
            _stray_side_roads(track),
            _scenery_on_road(track),
            _short_course(track),
        ]
    return sorted(chain(*kinds), key=lambda problem: problem.severity)[:MOST_LISTED]


def refuse_piles_of_props(track: Track) -> None:
    """The one problem that would make a run crawl, rather than merely fail."""
    for pile in _piles_of_props(track):
        raise SandboxError(f"{pile.message} They are at x = {pile.x:.0f}, y = {pile.y:.0f}.")


def _lanes(track: Track) -> Vectors:
    """Places where the middle of a car can be: a row across the road at each sample."""
    width = (track.line.left + track.line.right)[:, None]
    inset = np.minimum(_CAR_HALF_WIDTH / width, 0.5)
    count = min(ceil(width.max() / CELL) + 1, MOST_PLACES // len(width))
    left, right = (as_vectors(edge)[:, None] for edge in track.edges)
    return np.asarray(left + (right - left) * (inset + (1 - 2 * inset) * np.linspace(0, 1, count)))


def _against_walls(spec: TrackSpec, places: Vectors) -> Flags:
    """Where the middle of a car would have its side against a freely drawn wall."""
    walls = [vectors_of(wall.points) for wall in spec.walls] or [np.zeros(0, dtype=complex)]
    start = np.concatenate([wall[:-1] for wall in walls])
    end = np.concatenate([wall[1:] for wall in walls])
    reach = (_CAR_HALF_WIDTH - 0.1) * np.exp(1j * np.angle(end - start))
    first = start - reach * (1 + 1j)
    boxes = (first, end + reach * (1 - 1j), end + reach * (1 + 1j), start - reach * (1 - 1j))
    # One outline goes around every box, and returns the way it came so as to enclose no more.
    outline = np.concatenate((np.column_stack((*boxes, first)).ravel(), first[::-1]))
    return inside_any([outline], places)


def _blocked_start(track: Track) -> Iterator[Problem]:
    x, y, heading = track.start
    along = np.linspace(-1, 1, 9) * (_CAR_HALF_LENGTH - _CAR_HALF_WIDTH)
    middle_line = complex(x, y) + along * np.exp(1j * heading)
    if _against_walls(track.spec, middle_line).any():
        yield Problem("error", "The start is blocked by a wall.", x, y)
    for kind, name in _PROP_NAMES.items():
        props = vectors_of(prop for prop in track.props if prop.kind == kind)
        if (np.abs(props[:, None] - middle_line) < _CAR_HALF_WIDTH + PROPS[kind].radius).any():
            yield Problem("error", f"The start is blocked by {name}.", x, y)


def _in_the_way(track: Track, taken: Flags, thing: str, blocks: str) -> Iterator[Problem]:
    """A thing blocks the road when it takes every lane somewhere, as a slanting wall does."""
    road = "the road" if track.has_road else "the route"
    for samples in _stretches(track, np.asarray(taken.any(axis=1)), joined_within=0.0):
        middle = samples[len(samples) // 2]
        if track.has_road and taken[samples].any(axis=0).all():
            yield _at(track, middle, "error", f"{thing} {blocks} {road}.")
        else:
            yield _at(track, middle, "warning", f"{thing} stands on {road}.")


def _piles_of_props(track: Track) -> Iterator[Problem]:
    places = vectors_of(track.props)
    radii = np.array([PROPS[prop.kind].radius for prop in track.props])
    touching = np.abs(places[:, None] - places) < radii[:, None] + radii
    counts = touching.sum(axis=1)
    while counts.max(initial=0) > _MOST_PROPS_TOUCHING:
        worst = int(counts.argmax())
        message = f"{counts[worst]:,} props stand on one spot; the limit is {_MOST_PROPS_TOUCHING}."
        yield Problem("error", message, track.props[worst].x, track.props[worst].y)
        counts[np.abs(places - places[worst]) < _SAME_PLACE] = 0


def _steep_grades(track: Track) -> Iterator[Problem]:
    grade = np.abs(track.line.grade)
    for samples in _stretches(track, grade > STEEP + 0.005):
        worst = samples[int(grade[samples].argmax())]
        yield _too_steep("The road", grade[worst], track.line.xy[worst])
    for number, branch in track.branches.items() if not track.flat else ():
        line = branch.road.line
        grade = np.abs(np.diff(track.terrain.heights(*line.xy.T))) / line.spacing
        grade = np.where(line.level[1:] + line.level[:-1], np.abs(line.grade[1:]), grade)
        if grade.max() > STEEP + 0.005:
            problem = _too_steep(f"Side road {number}", grade.max(), line.xy[grade.argmax()])
            yield problem._replace(severity="warning")


def _too_steep(road: str, grade: float, place: Floats) -> Problem:
    message = (
        f"{road} is too steep, with a grade of {grade * 100:.0f} %; keep to {STEEP * 100:.0f} %."
    )
    return Problem("error" if grade > TOO_STEEP else "warning", message, *place.tolist())


def _low_crossings(track: Track) -> Iterator[Problem]:
    sides = track.spec.side_roads
    links = [road for n, road in track.raised_side_roads.items() if sides[n].is_link]
    line = end_to_end([road.line for road in (track, *links)])
    lap = track.length if track.closed else None
    for crossing in find_crossings(line, lap) if np.ptp(line.z) > _STEP else ():
        is_main = max(crossing.upper, crossing.lower) < len(track.line.z)
        # A side road that only runs along a banked or a sloping edge does not cross.
        if not is_main and abs(line.places[crossing.upper] - line.places[crossing.lower]) > 1:
            continue
        if crossing.clearance > _STEP and not crossing.is_bridge:
            message = (
                f"A crossing is too low: its levels are {crossing.clearance:.1f} m apart. "
                f"Make them level, or {CLEARANCE:.0f} m apart for a bridge."
            )
            severity: Severity = "error" if crossing.clearance > _LOW_CROSSING else "warning"
            yield Problem(severity, message, *line.xy[crossing.upper].tolist())


def _pinched_corners(track: Track) -> Iterator[Problem]:
    line = track.line
    turn = np.diff(line.heading)  # unlike the curvature, this shows a kink between two samples
    inner = np.where(turn > 0, line.left[1:], line.right[1:])
    pinch = np.abs(turn) * inner / line.spacing
    for samples in _stretches(track, pinch > 1.001):
        worst = samples[int(np.argmax(pinch[samples]))]
        turned = np.convolve(turn[samples], np.ones(round(_SPIKE_LENGTH / line.spacing)))
        if np.abs(turned).max() > _SPIKE_TURN:
            yield _at(track, worst, "error", "A corner is pinched so that the road doubles back.")
        else:
            message = (
                f"A corner is pinched: its radius of {inner[worst] / pinch[worst]:.1f} m is less "
                f"than the {inner[worst]:.1f} m to its inner edge."
            )
            yield _at(track, worst, "warning", message)


def _overlaps(track: Track, lanes: Vectors) -> Iterator[Problem]:
    """Stretches on one level that share their ground, other than by crossing."""
    line = track.line
    lower, upper = shared_ground(line, track.length if track.closed else None, lanes)
    shallow = np.abs(np.sin(line.heading[upper] - line.heading[lower])) < sin(_SHALLOWEST_CROSSING)
    overlapped = np.zeros(len(line.distance), dtype=bool)
    overlapped[np.minimum(lower, upper)[shallow & (line.level[lower] == line.level[upper])]] = True
    for samples in _stretches(track, overlapped):
        yield _at(track, samples[len(samples) // 2], "warning", "Two stretches of road overlap.")


def _shrunken_corners(track: Track) -> Iterator[Problem]:
    for point, radius in zip(track.spec.points, track.corner_radii, strict=True):
        if point.radius and 0 < radius < point.radius - 0.05:
            message = f"A corner has room for a radius of {radius:.1f} m, not {point.radius:g} m."
            yield Problem("warning", message, point.x, point.y)


def _out_of_reach(track: Track) -> Iterator[Problem]:
    marks = [("A clipping point", clip.x, clip.y) for clip in track.spec.clips]
    middles = [zone.line[len(zone.line) // 2].tolist() for zone in track.zones]
    marks += [("An outer zone", x, y) for x, y in middles]
    for name, x, y in marks:
        *_, outside = track.locator.locate(x, y, None)
        if outside > _JUDGED_REACH and not track.ground_at(x, y).on_road:
            yield Problem("warning", f"{name} is out of reach of the road.", x, y)


def _stray_side_roads(track: Track) -> Iterator[Problem]:
    """A link between two side roads is no fault where layouts may use it."""
    spec = track.spec
    sides = enumerate(spec.side_roads if spec.origin is None else (), 1)
    strays = {n: side for n, side in sides if side.counts_for_lap and n not in track.branches}
    network = None
    if strays and (spec.layouts or spec.barriers):
        with suppress(NoRoute):
            network = road_map(spec)
    for number, side in strays.items():
        ends = vectors_of((side.points[0], side.points[-1])).tolist()
        loose = network.loose_ends(number) if network else [e for e in ends if not is_on(track, e)]
        for end in loose:
            message = f"Side road {number} does not join the main road at this end."
            yield Problem("warning", message, end.real, end.imag)
        if not loose and not network:
            message = f"Side road {number} does not leave the main road."
            yield Problem("warning", message, ends[0].real, ends[0].imag)


def _scenery_on_road(track: Track) -> Iterator[Problem]:
    for item in track.spec.scenery:
        if track.ground_at(item.x, item.y).on_road:
            yield Problem("warning", f"A {item.kind} stands on the road.", item.x, item.y)


def _short_course(track: Track) -> Iterator[Problem]:
    run_up, run_out = track.spec.run_up, track.spec.run_out
    shortened = track.start_line < run_up or track.length - track.finish_line < run_out - 0.01
    if not track.closed and shortened:
        message = (
            f"The road is too short for a run-up of {run_up:g} m and a run-out of {run_out:g} m."
        )
        yield _at(track, 0, "warning", message)


def _stretches(
    track: Track, faulty: Flags, joined_within: float = _SAME_PLACE
) -> Iterator[list[int]]:
    """The samples of each faulty stretch, which on a loop may run over the start line."""
    steps, gap = len(track.line.distance) - 1, joined_within / track.line.spacing
    stretches: list[list[int]] = []
    for start, stop in runs(faulty[:steps]):
        if stretches and start - stretches[-1][-1] <= gap:
            stretches[-1] += range(stretches[-1][-1] + 1, stop)
        else:
            stretches.append(list(range(start, stop)))
    if track.closed and len(stretches) > 1:
        across_start_line = stretches[0][0] + steps - stretches[-1][-1]
        if across_start_line <= gap + 1:
            stretches[0][:0] = stretches.pop()
    return islice(stretches, MOST_LISTED)


def _at(track: Track, sample: int, severity: Severity, message: str) -> Problem:
    return Problem(severity, message, *track.line.xy[sample].tolist())
