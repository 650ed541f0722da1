"""Gets a lost car back on its line: out of a spin, off the grass, away from a wall."""

from cmath import phase, rect
from math import copysign, cos, radians

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from sandbox.core.controls import REVERSE, Controls
from sandbox.core.frame import Frame
from sandbox.core.maths import GRAVITY, clamp, lerp, ramp, wrap_angle
from sandbox.drivers.robot.corridor import Obstacles, obstacles_of
from sandbox.drivers.robot.path import INTERVAL, Path, PathFollower, place_of
from sandbox.drivers.speed_control import SpeedController
from sandbox.core.surfaces import SURFACES
from sandbox.drivers.robot.envelope import PerformanceEnvelope
from sandbox.track.arrays import Vectors, as_xy
from sandbox.track.compiled import Track
from sandbox.vehicle.setup import CarSetup

LOST_ANGLE, FOUND_ANGLE = radians(80), radians(25)
"""From the way back to the line: where recovery takes the car, and where it gives it back."""
LOST_OFFSET, FOUND_OFFSET = 5.0, 2.5
STALLED_SPEED, STALLED_TIME = 0.25, 1.5
TURNING_SPEED, CRUISING_SPEED = 2.5, 7.0
LOOK_AHEAD = 4.0
SHORTEST_LEG, LONGEST_LEG = 2.0, 9.0
"""Meters, of one leg of a three-point turn."""
BUMPER_GAP = 0.25
PUSH, LAUNCH_THROTTLE = 0.7, 0.4
NO_ROUTE: Vectors = np.empty(0, dtype=complex)

SEARCH_RADIUS = 90
"""The way back is searched on one-meter cells, this far to each side."""
GAPS, PENALTIES = (0.8, 1.2, 3.0), (1000.0, 8.0, 1.0)
"""A meter of the way counts for this many, at these gaps from the car's middle to an obstacle."""
CLIMBS, CLIMB_PENALTIES = (0.3, 0.6, 1.0), (0.0, 10.0, 200.0)
TILTS, TILT_PENALTIES = (0.8, 1.4, 2.5), (0.0, 6.0, 40.0)
JOINING = 40
"""How many places of the line the detour goes on along."""


class Recovery:
    def __init__(self, car: CarSetup, envelope: PerformanceEnvelope, track: Track) -> None:
        self._track = track
        runoff = SURFACES[track.spec.runoff]
        self._steepest = max(envelope.acceleration(runoff.grip, 0.0, TURNING_SPEED) / GRAVITY - runoff.rolling_resistance, 0.05)
        self._speed_control = SpeedController(car)
        self._lock = radians(car.steering.lock_deg)
        self._corners = np.array([complex(*corner) for corner in car.body.outline])
        self.active = False
        self._route = NO_ROUTE
        self._direction = 1
        self._leg = self._stalled_for = 0.0

    def watch(self, frame: Frame, follower: PathFollower) -> None:
        """Take the car when it is lost, and give it back once it points along the line."""
        stalled = frame.speed < STALLED_SPEED and follower.planned_speed > TURNING_SPEED
        offset = abs(follower.offset)
        scraping = bool(frame.hits) and frame.hits[0].is_wall and offset > FOUND_OFFSET
        self._stalled_for = self._stalled_for + INTERVAL if stalled or scraping else 0.0
        facing = abs(wrap_angle(follower.target_course - frame.heading))
        if self.active:
            rolling = self._direction > 0 and _forward_speed(frame) > 1.0
            self.active = not (rolling and facing < FOUND_ANGLE and offset < FOUND_OFFSET)
        elif (
            facing > LOST_ANGLE
            or _forward_speed(frame) < -1.0
            or self._stalled_for > STALLED_TIME
            or (offset > LOST_OFFSET and not frame.on_road and frame.speed < CRUISING_SPEED)
        ):
            self.active, self._route = True, NO_ROUTE
            self._direction, self._leg = 1, 0.0

    def drive(self, frame: Frame, follower: PathFollower, path: Path) -> Controls:
        here = place_of(frame)
        if len(self._route) < 4 or abs(self._route[0] - here) > 3 * LOOK_AHEAD:
            if frame.speed > TURNING_SPEED:
                return self.stopping(frame)
            self._route = find_detour(here, path, self._obstacles(frame), self._track, self._steepest)
        passed = np.abs(self._route[:12] - here).argmin()
        self._route = route = self._route[passed:]
        target = route[(np.abs(route - here) > LOOK_AHEAD).argmax()]
        bearing = wrap_angle(phase(target - here) - frame.heading)
        self._choose_direction(frame, bearing)

        direction = self._direction
        steer = direction * clamp(1.5 * bearing / self._lock, -1.0, 1.0)
        straight = ramp(abs(bearing), radians(30), radians(5)) if direction > 0 else 0.0
        wanted = lerp(TURNING_SPEED, CRUISING_SPEED, straight) * min(follower.rate_scale + 0.2, 1.0)
        speed = direction * _forward_speed(frame)
        if speed < -STALLED_SPEED or speed > wanted + 0.5:
            return self.stopping(frame, steer)
        uphill = -direction * frame.accel_from_slope[0] / (self._steepest * GRAVITY)
        push = clamp(PUSH * ramp(speed, wanted, wanted - 1) + uphill, 0.0, 1.0)
        throttle = self._speed_control.traction_control(frame, push)
        # The clutch bites only as the revs rise, which a light foot would wait too long for.
        gripping = ramp(max(wheel.saturation for wheel in frame.wheels), 1.0, 0.5)
        throttle += LAUNCH_THROTTLE * gripping * ramp(speed, 1.0, 0.0)
        return Controls(steer, clamp(throttle, 0.0, 1.0), gear=1 if direction > 0 else REVERSE)

    def _obstacles(self, frame: Frame) -> Obstacles:
        # Rounded, so that they are gathered once for a whole maneuver.
        around = complex(round(frame.x, -2), round(frame.y, -2))
        return obstacles_of(self._track, edge_walls=True, level=frame.level, around=around)

    def _choose_direction(self, frame: Frame, bearing: float) -> None:
        self._leg += frame.speed * INTERVAL
        if self._direction > 0:
            done = self._leg > LONGEST_LEG and abs(bearing) > radians(100)
        else:
            done = self._leg > (SHORTEST_LEG if abs(bearing) < FOUND_ANGLE else LONGEST_LEG)
        blocked = self._leg > 0.3 and self._about_to_touch(frame)
        if done or blocked or self._stalled_for > STALLED_TIME:
            self._direction, self._leg, self._stalled_for = -self._direction, 0.0, 0.0

    def _about_to_touch(self, frame: Frame) -> bool:
        """Whether the leading bumper is closing on something, and must brake now to miss it."""
        corners = self._corners[:2] if self._direction > 0 else self._corners[2:]
        travel = copysign(0.1 + 0.3 * frame.speed, self._direction)
        bumper = np.array([corners, corners + travel]) * rect(1.0, frame.heading)
        now, soon = self._obstacles(frame).clearance(bumper + place_of(frame), 1.0).min(axis=1)
        return bool(soon < BUMPER_GAP and soon < now - 0.15)

    def stopping(self, frame: Frame, steer: float = 0.0) -> Controls:
        """A car without brakes to speak of still has its handbrake."""
        brake = self._speed_control.brake_short_of_locking(frame)
        return Controls(steer, 0.0, min(brake, 1.0), ramp(brake, 2.0, 6.0), clutch=1.0)


def _forward_speed(frame: Frame) -> float:
    return frame.speed * cos(frame.drift_angle)


def find_detour(start: complex, path: Path, obstacles: Obstacles, track: Track, steepest: float) -> Vectors:
    """Places from the start to the line, and then along it."""
    cells = _search(start, path, obstacles, track, steepest) if len(obstacles.centers) or not track.flat else []
    joins = int(np.abs(path.places - (cells[-1] if cells else start)).argmin())
    way = cells or np.linspace(start, path.places[joins], 2 + int(abs(path.places[joins] - start)))
    count = len(path.places) - 1
    onward = joins + np.arange(min(JOINING, count // 2))
    onward = onward % count if path.closed else onward[onward <= count]
    return np.concatenate((way, path.places[onward]))


def _search(start: complex, path: Path, obstacles: Obstacles, track: Track, steepest: float) -> list[complex]:
    """The cheapest way over a grid to the line, or to the grid's edge if the line lies beyond."""
    across = np.arange(-SEARCH_RADIUS, SEARCH_RADIUS + 1)
    cells = start + across[:, None] + 1j * across
    cost = np.interp(obstacles.clearance(cells, GAPS[-1]), GAPS, PENALTIES).ravel()
    index = np.arange(cells.size).reshape(cells.shape)
    steps = np.array([1, len(across) - 1, len(across), len(across) + 1])
    steps = np.concatenate((steps, -steps))
    first = np.repeat(index[1:-1, 1:-1], len(steps))
    second = (index[1:-1, 1:-1, None] + steps).ravel()
    lengths, costs = np.abs(cells.flat[first] - cells.flat[second]), cost[first] + cost[second]
    if not track.flat:
        heights = track.terrain.heights(cells.real.ravel(), cells.imag.ravel())
        climb = (heights[second] - heights[first]) / lengths
        tilt = np.hypot(*np.gradient(heights.reshape(cells.shape))).ravel()[second]
        costs += np.interp(climb / steepest, CLIMBS, CLIMB_PENALTIES) + np.interp(tilt / steepest, TILTS, TILT_PENALTIES)
    graph = csr_array((lengths * costs, (first, second)), shape=(cells.size, cells.size))
    middle = [cells.size // 2]
    (totals,), (previous,) = dijkstra(graph, True, middle, return_predecessors=True)

    line = path.places - start
    near = line[np.abs(line) <= max(np.abs(line).min(), SEARCH_RADIUS)]
    x, y = np.rint(as_xy(near).T + SEARCH_RADIUS).clip(1, len(across) - 2).astype(int)
    way = [index[x, y][totals[index[x, y]].argmin()]]
    while previous[way[-1]] >= 0:
        way.append(previous[way[-1]])
    return list(cells.flat[way[::-1]])
