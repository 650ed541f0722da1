"""Racing among other cars: choosing a lane to pass or to give room, and a speed to stay clear.

Beside the racing line, each half of the road has a line of its own. Two cars side by side take
one each, and so get through any corner that is wide enough for both.
"""

from cmath import rect
from collections.abc import Callable, Sequence
from math import cos, inf, sin, sqrt
from typing import NamedTuple

from sandbox.core.frame import Frame
from sandbox.core.maths import clamp, lerp, ramp
from sandbox.drivers.robot.path import INTERVAL, Reference, Trajectory, place_of

RIGHT, RACING, LEFT = LANES = (-1, 0, 1)

# A frame does not say how big its car is, so these allow for two large ones.
CAR_LENGTH, CAR_WIDTH = 4.8, 2.0
SIDE_GAP, STANDING_GAP = 0.5, 1.5
SIGHT_TIME, SIGHT = 3.0, 25.0
"""Cars count from this many seconds ahead, plus this many meters."""
HEADWAY = 0.32, 0.16
"""Seconds behind the car ahead, for the least aggressive driver and the most."""
BRAKING_SHARE = 0.45
"""Of the car's grip, for closing on a slower car. It may be cornering as well."""
ROOM_TO_GIVE = 6.0
"""A car that has pulled out to pass is given its half of the road from this far behind."""
LANE_CHANGE_SPEED = 2.2
"""Meters a second across the road."""
CREEP = 2.0
"""The speed for getting around a car that stands in the way."""
PLANNING_DECISIONS = 5
CROSSING_TIME, CROSSING_GAP = 3.0, 6.5
"""A car that will pass within this many meters in this many seconds is on a collision course."""


class Neighbor(NamedTuple):
    ahead: float
    """From middle to middle, along the road. Negative behind."""
    speed: float
    """Along the road."""
    offsets: dict[int, float]
    """To the left of each lane."""
    clearance: float
    """How far to its side another car's middle must pass."""


class LanePlanner(Reference):
    """A path follower's reference that moves between lanes, and slows for the car ahead."""

    def __init__(self, lanes: dict[int, Trajectory], aggression: float) -> None:
        self._lanes = lanes
        self._headway = lerp(*HEADWAY, ramp(aggression, -1.0, 1.0))
        self._lane = RACING
        self._position: float | None = None
        """From RIGHT to LEFT, through all the values between."""
        self._decisions = 0
        self._safe_speed = inf
        self.pace = 1.0
        """The share of its lanes' speeds to drive at."""
        self.offset = self.heading = 0.0

    def update(
        self, frame: Frame, others: Sequence[Frame], grip: float, gate_of: Callable[[Frame], int]
    ) -> None:
        """`grip` is the car's cornering in m/s², and `gate_of` says roughly where a car is."""
        lanes, gate = self._lanes, gate_of(frame)
        if self._decisions % PLANNING_DECISIONS == 0:
            for lane in lanes.values():
                lane.locate(frame, gate)
            self._plan(frame, others, grip, gate_of)
        # Cars that start in different places then plan on different ticks, which evens out frames.
        self._decisions += 1 if self._decisions else 1 + gate
        position = self._position or 0.0
        racing, side = lanes[RACING], lanes[LEFT if (position or self._lane) > 0 else RIGHT]
        for lane in (racing, side):
            lane.locate(frame, gate)
        step = LANE_CHANGE_SPEED * INTERVAL / max(abs(racing.offset - side.offset), 1.5)
        self._position = position + clamp(self._lane - position, -step, step)
        self._side, self._share = side, abs(self._position)
        self.offset = lerp(racing.offset, side.offset, self._share)
        self.heading = lerp(racing.heading, side.heading, self._share)

    def curvature_ahead(self, meters: float) -> float:
        racing = self._lanes[RACING].curvature_ahead(meters)
        return lerp(racing, self._side.curvature_ahead(meters), self._share)

    def speed_ahead(self, meters: float) -> float:
        racing, side = self._lanes[RACING].speed_ahead(meters), self._side.speed_ahead(meters)
        share = 1.0 if self._lane else self._share
        return min(self.pace * min(racing, lerp(racing, side, share)), self._safe_speed)

    def _plan(
        self, frame: Frame, others: Sequence[Frame], grip: float, gate_of: Callable[[Frame], int]
    ) -> None:
        lanes, here = self._lanes, place_of(frame)
        if self._position is None:
            self._position = self._lane = min(LANES, key=lambda lane: abs(lanes[lane].offset))
        sight = SIGHT + SIGHT_TIME * frame.speed
        neighbors, crossing = [], inf
        for other in others:
            away = abs(place_of(other) - here)
            on_same_level = abs(other.z - frame.z) < 3.5 + 0.15 * away
            if away < sight and on_same_level:
                neighbor = self._see(other, gate_of(other))
                if abs(neighbor.ahead) < 1.5 * sight:
                    neighbors.append(neighbor)
                else:
                    crossing = min(crossing, _speed_to_give_way(frame, other))
        self._lane = max(LANES, key=lambda lane: self._merit(lane, frame, neighbors, grip))
        # Until the car has reached its lane, whoever is in front of it counts as well.
        own = lanes[RACING].offset
        speeds = [crossing]
        for each in neighbors:
            in_lane = abs(each.offsets[self._lane]) < each.clearance
            if each.ahead > 0 and (in_lane or abs(each.offsets[RACING] - own) < each.clearance):
                speed = self._following_speed(each, frame.speed, grip)
                speeds.append(speed if in_lane else max(speed, CREEP))
        self._safe_speed = min(speeds)

    def _see(self, other: Frame, gate: int) -> Neighbor:
        places = {
            side: lane.path.locate(place_of(other), gate) for side, lane in self._lanes.items()
        }
        racing, (distance, _, heading) = self._lanes[RACING], places[RACING]
        speed = other.speed * cos(other.heading + other.drift_angle - heading)
        sideways = abs(sin(other.heading - heading)) * (CAR_LENGTH - CAR_WIDTH / 2) / 2
        return Neighbor(
            racing.path.span(racing.distance, distance),
            speed,
            {side: offset for side, (_, offset, _) in places.items()},
            CAR_WIDTH + SIDE_GAP + sideways,
        )

    def _merit(self, lane: int, frame: Frame, neighbors: list[Neighbor], grip: float) -> float:
        """Roughly the speed that a lane offers, less penalties for crowding anyone."""
        plan, speed = self._lanes[lane], frame.speed
        merit = 0.8 * (lane == RACING) + 0.5 * (lane == self._lane)
        if lane != self._lane:
            merit -= 3 * max(speed - plan.speed_ahead(0.3 * speed) - 0.5, 0.0)
        free = held = min(self._lanes[RACING].speed_ahead(speed), speed + 5.0)
        for each in neighbors:
            theirs = each.offsets[lane]
            closing = (speed - each.speed) * (1 if each.ahead > 0 else -1)
            overlap = CAR_LENGTH + 1.0 + 0.7 * max(closing, 0.0)
            attacking = each.ahead < 0 and closing > -0.5
            if abs(each.ahead) < overlap + ROOM_TO_GIVE * attacking:
                beside = each.offsets[RACING] - self._lanes[RACING].offset
                if abs(beside) > CAR_WIDTH / 2:
                    # The racing line may sweep across them at any moment.
                    merit -= 0 if lane * beside < 0 else 30 if lane == RACING else 60
                    continue
            if each.ahead > 0:
                blocking = ramp(abs(theirs), each.clearance + 0.3, each.clearance - 1.0)
                behind = self._following_speed(each, speed, grip / 3)
                held = min(held, lerp(free, behind, blocking))
        return merit + held

    def _following_speed(self, other: Neighbor, speed: float, grip: float) -> float:
        """The most from which the car can slow to the other's speed in the room that is left."""
        room = other.ahead - CAR_LENGTH - STANDING_GAP - self._headway * speed
        theirs = max(other.speed, 0.0)
        if room < 0:
            return max(theirs + 0.7 * room, 0.0)
        return theirs + min(sqrt(2 * BRAKING_SHARE * grip * room), room)


def _speed_to_give_way(frame: Frame, other: Frame) -> float:
    """Where the road crosses itself, the car that would arrive second slows down."""
    mine, theirs = (rect(max(f.speed, 0.1), f.heading + f.drift_angle) for f in (frame, other))
    apart = place_of(other) - place_of(frame)
    across = (mine.conjugate() * theirs).imag
    if abs(across) < 0.3 * abs(mine) * abs(theirs):
        return inf
    my_time, their_time = ((apart.conjugate() * v).imag / across for v in (theirs, mine))
    clear = their_time + CROSSING_GAP / abs(theirs)
    if not (0 < my_time < CROSSING_TIME and their_time < my_time and clear > 0):
        return inf
    return max(my_time * abs(mine) - CROSSING_GAP, 0.0) / clear
