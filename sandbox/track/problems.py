"""What keeps a well-formed track from driving well, each with its place."""

from collections.abc import Iterator
from itertools import chain, islice
from math import ceil, radians, sin
from typing import Literal, NamedTuple

import numpy as np

from sandbox.core.errors import SandboxError
from sandbox.track.arrays import Flags, Vectors, as_vectors, runs, vectors_of
from sandbox.track.compiled import Track
from sandbox.track.ground import Area, GroundMap
from sandbox.track.spec import MIN_LENGTH, PROPS, PropKind, TrackSpec

_CAR_HALF_LENGTH, _CAR_HALF_WIDTH = 3.25, 1.1
"""A long car, and a wide one."""
_CELL = 1.5
_MOST_PLACES = 2_000_000
_SHALLOWEST_CROSSING = radians(20)
_PROP_NAMES: dict[PropKind, str] = {"cone": "a cone", "barrel": "a barrel", "tires": "a tire stack"}


class Lanes:
    """Places where the middle of a car can be: a row across the road at each sample."""

    def __init__(self, track: Track) -> None:
        self._track = track
        line = track.line
        width = (line.left + line.right)[:, None]
        inset = np.minimum(_CAR_HALF_WIDTH / width, 0.5)
        lanes = min(ceil(width.max() / _CELL) + 1, _MOST_PLACES // len(width))
        shares = inset + (1 - 2 * inset) * np.linspace(0, 1, lanes)
        left, right = (as_vectors(edge)[:, None] for edge in track.edges)
        self.places: Vectors = left + (right - left) * shares

    def overlapped(self) -> Flags:
        """The samples that share their ground with a later stretch, other than by crossing it."""
        track, line = self._track, self._track.line
        places = self.places.ravel()
        cells = np.floor(places.real / _CELL) * 1e6 + np.floor(places.imag / _CELL)
        order = np.argsort(cells, kind="stable")
        shared = np.flatnonzero(np.diff(cells[order]) == 0)
        first, second = order[[shared, shared + 1]] // self.places.shape[1]

        apart = line.distance[second] - line.distance[first]
        if track.closed:
            apart = np.minimum(apart, track.length - apart)
        elsewhere = apart > 2 * (line.left + line.right)[first] + 2 * _CELL
        first, second = first[elsewhere], second[elsewhere]
        across = np.abs(np.sin(line.heading[second] - line.heading[first]))
        overlapped = np.zeros(len(line.distance), dtype=bool)
        overlapped[first[across < sin(_SHALLOWEST_CROSSING)]] = True
        return overlapped


class WallShadow:
    """Where the middle of a car would have its side against a freely drawn wall."""

    def __init__(self, spec: TrackSpec) -> None:
        walls = [vectors_of(wall.points) for wall in spec.walls] or [np.zeros(0, dtype=complex)]
        start = np.concatenate([wall[:-1] for wall in walls])
        end = np.concatenate([wall[1:] for wall in walls])
        reach = (_CAR_HALF_WIDTH - 0.1) * np.exp(1j * np.angle(end - start))
        first = start - reach * (1 + 1j)
        boxes = (first, end + reach * (1 - 1j), end + reach * (1 + 1j), start - reach * (1 - 1j))
        # One outline goes around every box, and returns the way it came so as to enclose no more.
        outline = np.concatenate((np.column_stack((*boxes, first)).ravel(), first[::-1]))
        self._map = GroundMap([Area(outline, "asphalt", road=True)], "grass")

    def covers(self, places: Vectors) -> Flags:
        return self._map.on_road(places)


def things_on_start(track: Track, shadow: WallShadow) -> Iterator[str]:
    """What a waiting car would stand in, such as 'a wall'."""
    x, y, heading = track.start
    along = np.linspace(-1, 1, 9) * (_CAR_HALF_LENGTH - _CAR_HALF_WIDTH)
    spine = complex(x, y) + along * np.exp(1j * heading)
    if shadow.covers(spine).any():
        yield "a wall"
    for kind, name in _PROP_NAMES.items():
        props = vectors_of(prop for prop in track.spec.props if prop.kind == kind)
        if (np.abs(props[:, None] - spine) < _CAR_HALF_WIDTH + PROPS[kind].radius).any():
            yield name


MOST_LISTED = 50

_SPIKE_TURN, _SPIKE_LENGTH = radians(120), 4.0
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
    """Errors first. A road that crosses itself is no problem."""
    try:
        track = Track(spec)
    except SandboxError as error:
        x, y = (spec.points[-1].x, spec.points[-1].y) if spec.points else (0.0, 0.0)
        return [Problem("error", str(error), x, y)]
    if track.length < MIN_LENGTH:
        message = f"The road is {track.length:.1f} m long, and needs at least {MIN_LENGTH:.0f} m."
        return [_at(track, 0, "error", message)]
    lanes, shadow = Lanes(track), WallShadow(spec)
    kinds = (
        _blocked_start(track, shadow),
        _walls_on_road(track, shadow.covers(lanes.places)),
        _pinched_corners(track),
        _overlaps(track, lanes),
        _shrunken_corners(track),
        _out_of_reach(track),
    )
    return sorted(chain(*kinds), key=lambda problem: problem.severity)[:MOST_LISTED]


def _blocked_start(track: Track, shadow: WallShadow) -> Iterator[Problem]:
    for thing in things_on_start(track, shadow):
        yield Problem("error", f"The start is blocked by {thing}.", track.start.x, track.start.y)


def _walls_on_road(track: Track, walled: Flags) -> Iterator[Problem]:
    """A wall is across the road when it takes every lane somewhere, as a slanting one does."""
    for samples in _stretches(track, np.asarray(walled.any(axis=1)), joined_within=0.0):
        middle = samples[len(samples) // 2]
        if walled[samples].any(axis=0).all():
            yield _at(track, middle, "error", "A wall runs across the road.")
        else:
            yield _at(track, middle, "warning", "A wall stands on the road.")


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


def _overlaps(track: Track, lanes: Lanes) -> Iterator[Problem]:
    for samples in _stretches(track, lanes.overlapped()):
        yield _at(track, samples[len(samples) // 2], "warning", "Two stretches of road overlap.")


def _shrunken_corners(track: Track) -> Iterator[Problem]:
    for point, radius in zip(track.spec.points, track.corner_radii, strict=True):
        if point.radius and 0 < radius < point.radius - 0.05:
            message = f"A corner has room for a radius of {radius:.1f} m, not {point.radius:g} m."
            yield Problem("warning", message, point.x, point.y)


def _out_of_reach(track: Track) -> Iterator[Problem]:
    marks = [("A clipping point", clip) for clip in track.spec.clips]
    marks += [("An outer zone", zone.points[len(zone.points) // 2]) for zone in track.spec.zones]
    for name, place in marks:
        distance, offset = track.locate(place.x, place.y)
        left, right = track.widths_at(distance)
        x, y, _ = track.pose_at(distance, min(max(offset, -right), left))
        far = abs(complex(place.x - x, place.y - y)) > _JUDGED_REACH
        if far and not track.ground_at(place.x, place.y).on_road:
            yield Problem("warning", f"{name} is out of reach of the road.", place.x, place.y)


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
    if (
        track.closed
        and len(stretches) > 1
        and stretches[0][0] + steps - stretches[-1][-1] <= gap + 1
    ):
        stretches[0][:0] = stretches.pop()
    return islice(stretches, MOST_LISTED)


def _at(track: Track, sample: int, severity: Severity, message: str) -> Problem:
    return Problem(severity, message, *track.line.xy[sample].tolist())
