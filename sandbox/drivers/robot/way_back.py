"""Plans a lost car's way back to its line, between obstacles and over slopes that it can climb.

This is hybrid A* (Dolgov and others, "Path Planning for Autonomous Vehicles in Unknown
Semi-structured Environments"). A search over a grid finds the cost of reaching the line from
everywhere, for a car that could turn on the spot. That guides a search among short arcs, forward
and in reverse, which the real car can drive.
"""

from cmath import rect
from heapq import heappop, heappush
from math import radians, tan
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from sandbox.core.maths import ramp, wrap_angle
from sandbox.drivers.robot.corridor import obstacles_of
from sandbox.drivers.robot.path import Path
from sandbox.track.arrays import Floats, Vectors
from sandbox.track.compiled import Track
from sandbox.vehicle.setup import CarSetup

RADIUS = 90
"""The grid has one-meter cells, this far to each side."""
STEP = 1.25
STEERING = radians(30)
"""Plans use no more. Further lock only scrubs on grass, and some is kept for corrections."""
HORIZON, MOST_TRIES, GREED = 24, 1200, 1.5
"""A plan ends after this many steps, or with the best found in so many tries."""
HEADING_BIN = radians(12)
ON_LINE, ALIGNED, ALIGNING = 1.5, radians(20), 12.0
"""The way ends this near to the line and its heading, which counts from so many meters away."""

# What a meter of the way costs, beyond its length.
GAPS, GAP_COSTS = (-0.3, 0.1, 0.45, 1.5), (300.0, 20.0, 1.5, 0.0)
"""By the gap from the body's side to an obstacle."""
CLIMBS, CLIMB_COSTS = (0.4, 0.7, 1.0), (0.0, 3.0, 60.0)
TILTS, TILT_COSTS = (0.9, 1.5, 2.5), (0.0, 2.0, 15.0)
"""By the grade ahead and the ground's steepest, over the most that the car can climb."""
REVERSE_COST, TURN_COST, SHUNT_COST = 0.6, 0.1, 4.0
"""The last is for each change between forward and reverse."""


class Step(NamedTuple):
    """Where the middle of the rear axle is, and how it came there."""

    place: complex
    heading: float
    direction: int
    """1 forward and -1 in reverse."""
    curvature: float = 0.0


class WayBack:
    def __init__(
        self, car: CarSetup, track: Track, path: Path, around: complex, level: int, steepest: float
    ) -> None:
        """`steepest` is the grade that the car can just climb beside the road."""
        body = car.body
        self.around, self._steepest, self._half_width = around, steepest, body.width / 2
        self._obstacles = obstacles_of(track, edge_walls=True, level=level, around=around)
        self._tightest = tan(min(STEERING, radians(car.steering.lock_deg))) / body.wheelbase
        (nose, _), _, (tail, _), _ = body.outline
        inset = 0.6 * self._half_width
        self._discs = body.to_rear_axle + np.linspace(tail + inset, nose - inset, 4)
        """The body, as discs as wide as it is, ahead of the rear axle."""

        across = np.arange(-RADIUS, RADIUS + 1)
        cells = around + across[:, None] + 1j * across
        on_slopes = not (track.flat or level)
        heights = track.terrain.heights(cells.real, cells.imag) if on_slopes else 0 * cells.real
        self._slopes = np.array(np.gradient(heights)).reshape(2, -1).T @ (1, 1j)
        self._to_go, self._line_headings = self._costs_to_line(cells, path)

    def plan(self, start: Step, banned: int = 0) -> list[Step]:
        """`start` and the next steps, which do not set off in the direction `banned`."""
        moves = [(way, turn * self._tightest) for way in (1, -1) for turn in (0, 0.4, -0.4, 1, -1)]
        queue: list[tuple[float, int, float, tuple[Step, ...]]] = [(0.0, 0, 0.0, (start,))]
        seen: set[tuple[int, ...]] = set()
        best, least_left = queue[0][-1], np.inf
        while queue and len(seen) < MOST_TRIES:
            _, _, cost, way = heappop(queue)
            last = way[-1]
            x, y = 2 * last.place.real / STEP, 2 * last.place.imag / STEP
            state = round(x), round(y), round(last.heading / HEADING_BIN), last.direction
            if state in seen:
                continue
            seen.add(state)
            if len(way) > 1 and (len(way) > HORIZON or self._has_arrived(last)):
                return list(way)
            if len(way) > 1 and (left := self._estimate(last) + cost / GREED**2) < least_left:
                best, least_left = way, left
            steps = [_moved(last, *move) for move in moves if len(way) > 1 or move[0] != banned]
            for number, (step, extra) in enumerate(zip(steps, self._costs(steps), strict=True)):
                total = cost + extra + SHUNT_COST * (step.direction != last.direction)
                order = len(seen) * len(moves) + number
                heappush(queue, (total + GREED * self._estimate(step), order, total, (*way, step)))
        return list(best)

    def _cell(self, place: complex) -> int:
        x, y = place.real - self.around.real, place.imag - self.around.imag
        column, row = (min(max(round(each) + RADIUS, 1), 2 * RADIUS - 1) for each in (x, y))
        return column * (2 * RADIUS + 1) + row

    def _misalignment(self, step: Step) -> float:
        return abs(wrap_angle(self._line_headings[self._cell(step.place)] - step.heading))

    def _has_arrived(self, step: Step) -> bool:
        on_line = self._to_go[self._cell(step.place)] < ON_LINE
        return on_line and step.direction > 0 and self._misalignment(step) < ALIGNED

    def _estimate(self, step: Step) -> float:
        to_go = self._to_go[self._cell(step.place)]
        return to_go + self._misalignment(step) / self._tightest * ramp(to_go, ALIGNING, 0.0)

    def _costs(self, steps: list[Step]) -> list[float]:
        places, headings, ways, curvatures = map(np.array, zip(*steps, strict=True))
        facing = np.exp(1j * headings)
        body = places[:, None] + facing[:, None] * self._discs
        slopes = self._slopes[[self._cell(step.place) for step in steps]]
        costs = 1 + self._gap_costs(body).max(axis=1) + self._slope_costs(slopes, facing * ways)
        costs += REVERSE_COST * (ways < 0) + TURN_COST * np.abs(curvatures) / self._tightest
        listed: list[float] = (STEP * costs).tolist()
        return listed

    def _gap_costs(self, places: Vectors) -> Floats:
        gaps = self._obstacles.clearance(places, self._half_width + GAPS[-1]) - self._half_width
        return np.interp(gaps, GAPS, GAP_COSTS)

    def _slope_costs(self, slopes: Vectors, travel: Vectors) -> Floats:
        climb, tilt = (slopes * travel.conj()).real, np.abs(slopes)
        costs = np.interp(climb / self._steepest, CLIMBS, CLIMB_COSTS)
        return costs + np.interp(tilt / self._steepest, TILTS, TILT_COSTS)

    def _costs_to_line(self, cells: Vectors, path: Path) -> tuple[list[float], list[float]]:
        """From each cell, and the line's heading there. A line beyond the grid is on its edge."""
        side = len(cells)
        inner = np.arange(cells.size).reshape(cells.shape)[1:-1, 1:-1].ravel()
        neighbors = np.array([1, side - 1, side, side + 1, -1, 1 - side, -side, -side - 1])
        ends, starts = np.repeat(inner, len(neighbors)), (inner[:, None] + neighbors).ravel()
        travel = cells.flat[ends] - cells.flat[starts]
        lengths = np.abs(travel)
        costs = 1 + self._gap_costs(cells).ravel()[ends]
        costs += self._slope_costs(self._slopes[ends], travel / lengths)
        backward = csr_array((lengths * costs, (ends, starts)), shape=(cells.size, cells.size))

        away = np.abs(path.places - self.around)
        near = np.flatnonzero(away <= max(away.min(), RADIUS))
        goals = [self._cell(place) for place in path.places[near].tolist()]
        to_go, _, reached = dijkstra(backward, True, goals, True, min_only=True)
        headings = np.zeros(cells.size)
        headings[goals] = path.heading[near]
        return to_go.tolist(), headings[reached].tolist()


def _moved(step: Step, direction: int, curvature: float) -> Step:
    turn = direction * STEP * curvature
    place = step.place + rect(direction * STEP, step.heading + turn / 2)
    return Step(place, step.heading + turn, direction, curvature)
