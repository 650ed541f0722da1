"""The robots: each plans once for a car and a road, then drives from wherever the car is."""

from abc import abstractmethod
from bisect import bisect
from collections.abc import Sequence
from math import ceil, copysign, inf, radians, sqrt
from typing import Final, Literal

from sandbox.core.clock import TICK
from sandbox.core.controls import Controls
from sandbox.core.frame import Frame
from sandbox.core.maths import clamp, lerp, ramp
from sandbox.core.stateful import Copyable
from sandbox.drivers.drift_control import DriftController, DriftGains
from sandbox.drivers.estimator import AxleState, drift_toward
from sandbox.drivers.robot.drifting import DRIFT_PREVIEW, DriftTechnique
from sandbox.drivers.robot.envelope import PerformanceEnvelope
from sandbox.drivers.robot.gripping import GripPedals
from sandbox.drivers.robot.path import (
    DECISION_TICKS,
    INTERVAL,
    Path,
    PathFollower,
    Reference,
    Trajectory,
    place_of,
)
from sandbox.drivers.robot.profiles import EXPERT, RobotProfile
from sandbox.drivers.robot.racing_line import drift_line, racing_line
from sandbox.drivers.robot.recovery import Recovery
from sandbox.drivers.robot.route import SideRoads, gates_of, is_beside, with_road
from sandbox.drivers.robot.route_choice import best_roads
from sandbox.drivers.robot.speed_plan import (
    GRIP_SHARES,
    MOST_DRIFTING,
    drift_angle,
    drift_shares,
    end_speed,
    level_profile,
    profile_along,
    speed_limits,
)
from sandbox.drivers.robot.traffic import LEFT, RACING, RIGHT, LanePlanner
from sandbox.drivers.speed_control import SpeedController
from sandbox.track.arrays import Floats
from sandbox.track.compiled import Track
from sandbox.vehicle.setup import CarSetup

Style = Literal["grip", "drift"]

GAINS: Final = DriftGains(angle=3.5, yaw=9.5, feedforward=1.0, measured_path=1.0)
POWERED_ANGLES = radians(2), radians(12)
"""The drift angles at which the pedals turn from gripping to sliding."""
CONDITION_TICKS, CONDITION_TIME = 10, 0.7
"""The tires change slowly, so they are looked at seldom, and averaged over this many seconds."""

ARRIVED: Final = 1.0
"""The planned speed falls below this only where an open road ends."""
PARKED: Final = Controls(brake=1.0, handbrake=1.0)
OTHER_ROAD: Final = 2.5
"""A car that is on a road this many meters outside its route is on another."""
ANGLE_PREVIEW: Final = 0.3
GIVING_UP = 1.2, 1.08
"""Speed over the planned speed: where a drift has been given up for the brakes, and not yet."""
OVERLOADED = 2.0, 1.4
"""The same, for the cornering that its line asks over what the car has."""
WIDE, WIDE_ANGLE = (1.5, 3.2), 0.5
"""Over these meters outside its line it keeps this share of its angle, to corner harder."""


class PathDriver(Copyable):
    """A driver that follows a path, with the assist off. Give it every frame.

    Gripping and drifting are blended, never switched, so results vary smoothly with the setup.
    """

    def __init__(self, car: CarSetup, *, drifts: bool) -> None:
        self._envelope = envelope = PerformanceEnvelope(car)
        self._follower = PathFollower(envelope.cornering, drifts=drifts)
        self._state = state = AxleState(car.body, INTERVAL)
        self._drift = DriftController(car, state, GAINS)
        self._technique = DriftTechnique(car, envelope, state, self._follower)
        self._grip, self._pedals = GripPedals(car, state), SpeedController(car)
        self._handbrake = car.brakes.handbrake_torque / car.tires.radius + 1e-6
        self._condition = 1.0
        """The share of the planned cornering that the tires still give."""
        self._trajectories: list[Trajectory] = []
        self._ticks, self._controls = 0, Controls()

    def drive(self, frame: Frame, others: Sequence[Frame] = ()) -> Controls:
        if self._ticks % CONDITION_TICKS == 0:
            self._allow_for_tires(frame)
        if self._ticks % DECISION_TICKS == 0:
            frame = frame.without_impacts()
            self._state.update(frame)
            self._controls = self._decide(frame, others)
        self._ticks += 1
        return self._controls

    @abstractmethod
    def _decide(self, frame: Frame, others: Sequence[Frame]) -> Controls: ...

    def _allow_for_tires(self, frame: Frame) -> None:
        measured = self._envelope.condition(frame)
        self._condition += (measured - self._condition) * CONDITION_TICKS * TICK / CONDITION_TIME
        for trajectory in self._trajectories:
            trajectory.speed_scale = sqrt(min(self._condition, 1.0))

    def _aim_at(self, reference: Reference) -> None:
        state = self._state
        grip = state.surface * state.load_factor * self._condition
        self._follower.update(state.frame, reference, grip, state.slope_pull)

    def _follow(self, angle: float = 0.0, gear: int | None = None) -> Controls:
        """`angle` is the drift angle to go to; zero is gripping."""
        frame, follower = self._state.frame, self._follower
        drift, technique, pedals = self._drift, self._technique, self._pedals
        lateral = follower.curvature * self._state.speed**2
        steer = drift.share_of_lock(drift.steer(technique.target(angle, lateral)))

        drifting = ramp(max(abs(technique.angle), abs(angle)), *POWERED_ANGLES)
        acceleration = follower.acceleration(drifting)
        drive, braking = self._grip.forces(acceleration, follower.lateral)
        if drifting:
            tilt = technique.tilt(*drift.tilts(lateral), acceleration)
            drive = lerp(drive, drift.slide(tilt, angle, acceleration), drifting)
            braking = lerp(braking, drift.braking, drifting)
        throttle = clamp(pedals.throttle_for_drive(frame, drive), 0.0, 1.0)
        # The handbrake gives what drag the engine lacks.
        handbrake = clamp((pedals.coasting(frame) - drive) / self._handbrake, 0.0, 1.0)
        return Controls(steer, throttle, braking / pedals.brakes, handbrake, 0.0, gear)


class Robot(PathDriver):
    """Laps a track in a style. Gripping, it also races any other cars that it is shown.

    `path` is the line that it has planned.
    """

    DRIFT_PACE = 1.0, 1.0
    """Scales the cornering and the braking of a drifting plan."""
    CUTTING_IN = 3.8, 2.4
    """Meters inside its line: where it has given up the drift, which turns it, and not yet."""

    def __init__(
        self,
        car: CarSetup,
        track: Track,
        style: Style,
        profile: RobotProfile = EXPERT,
    ) -> None:
        self._drifts = style == "drift"
        super().__init__(car, drifts=self._drifts)
        self._body, self._track, self._profile = car.body, track, profile
        ability = profile.ability
        self._angle_share = ability.angle
        if self._drifts:
            shares = drift_shares(self._envelope).scaled(*self.DRIFT_PACE)
            self._shares = shares._replace(cornering=min(shares.cornering, MOST_DRIFTING))
        else:
            self._shares = GRIP_SHARES.scaled(ability.grip, ability.grip)
        self._recovery = Recovery(car, self._envelope, track)
        self._best_roads = best_roads(car, track, for_time=not self._drifts)
        self._take(self._best_roads)

    def _take(self, roads: SideRoads) -> None:
        """Plan the line along a route."""
        track, body = self._track, self._body
        self._roads, self._gates = roads, gates_of(track, roads)
        self._gate_distances: list[float] = self._gates.distance.tolist()
        if self._drifts:
            margin = self._profile.ability.margin
            self.path = drift_line(track, body.width, body.length, margin, roads)
        else:
            self.path = racing_line(track, body.width, roads=roads)
        self._trajectories.clear()
        self._plan = self._trajectory(self.path, end_speed(self._envelope, self.path, track))
        self._lane_planner: LanePlanner | None = None

    def _trajectory(
        self, path: Path, at_end: float = 0.0, most: Floats | float = inf
    ) -> Trajectory:
        profile = profile_along(path, self._track, self._roads)
        limits = speed_limits(self._envelope, path, profile, self._shares, at_end, most)
        self._trajectories.append(Trajectory(path, limits))
        return self._trajectories[-1]

    @property
    def lane_planner(self) -> LanePlanner:
        """Planned on first use, which takes a moment."""
        if self._lane_planner is None:
            # Rounded up, so that cars of about one width share the work of planning.
            width = ceil(self._body.width * 2) / 2
            paths = {
                side: racing_line(self._track, width, side, self._roads) for side in (RIGHT, LEFT)
            }
            lanes = {
                side: self._trajectory(path) for side, path in (paths | {RACING: self.path}).items()
            }
            self._lane_planner = LanePlanner(lanes, self._profile.aggression)
        return self._lane_planner

    def _gate_of(self, frame: Frame) -> int:
        """The place of a line that a car is nearest to, by its distance along the road."""
        return max(bisect(self._gate_distances, frame.distance) - 1, 0)

    def _roads_for(self, frame: Frame, others: Sequence[Frame]) -> SideRoads:
        """A car that finds itself on another road carries on along it, to where the two meet."""
        track, roads = self._track, self._roads
        gate = self._plan.path.between(self._plan.distance)[0]
        half_width = abs(self._gates.left[gate] - self._gates.right[gate]) / 2
        middle = (self._gates.left[gate] + self._gates.right[gate]) / 2
        if frame.on_road and abs(place_of(frame) - middle) > half_width + OTHER_ROAD:
            if frame.road:
                return with_road(track, roads, frame.road)
            return tuple(road for road in roads if not is_beside(track, road, frame.distance))
        differing = set(roads) ^ set(self._best_roads)
        undecided = any(is_beside(track, road, frame.distance) for road in differing)
        return roads if undecided else self._best_roads

    def _reference(self, frame: Frame, others: Sequence[Frame]) -> Reference:
        if self._drifts or not others:
            return self._plan
        grip = self._envelope.cornering * self._state.surface
        self.lane_planner.update(frame, others, grip, self._gate_of)
        return self.lane_planner

    def _decide(self, frame: Frame, others: Sequence[Frame]) -> Controls:
        follower, recovery = self._follower, self._recovery
        self._plan.locate(frame, self._gate_of(frame))
        if self._track.branches and (roads := self._roads_for(frame, others)) != self._roads:
            self._take(roads)
            self._plan.locate(frame, self._gate_of(frame))
            recovery.forget_way()
        self._aim_at(self._reference(frame, others))
        if self._has_finished(frame, others):
            return self._stop(frame)
        if follower.planned_speed < ARRIVED and (frame.speed < 2 * ARRIVED or not others):
            return PARKED
        recovery.watch(frame, follower)
        if recovery.active:
            self._technique.angle = 0.0
            return recovery.drive(frame, follower, self.path)
        if not self._drifts:
            return self._follow()
        gear = self._technique.gear(self._envelope.deepest_drift)
        return self._follow(self._drift_angle(), gear)

    def _has_finished(self, frame: Frame, others: Sequence[Frame]) -> bool:
        """In company it drives on to the end of the road, to leave room for those behind."""
        track = self._track
        last = track.length if others or not track.has_road else track.finish_line
        return not track.closed and frame.distance >= last

    def _stop(self, frame: Frame) -> Controls:
        if frame.speed < ARRIVED:
            return PARKED
        self._technique.angle = 0.0
        return self._recovery.stopping(frame, self._follow().steer)

    def _drift_angle(self) -> float:
        state, follower = self._state, self._follower
        load = follower.load(ANGLE_PREVIEW, correcting=0.5)
        angle = drift_angle(
            self._envelope, state.surface, state.speed, abs(load), self._technique.power
        )
        overspeed = state.speed / max(self._plan.speed_ahead(0.0), ARRIVED)
        kept = ramp(overspeed, *GIVING_UP) * ramp(abs(load), *OVERLOADED)
        inside = follower.straying * copysign(1.0, load)
        kept *= ramp(inside, *self.CUTTING_IN) * lerp(1.0, WIDE_ANGLE, ramp(-inside, *WIDE))
        return drift_toward(load, angle * self._angle_share * kept)


class PathDrifter(PathDriver):
    """Holds a chosen drift angle along a path, from its first place. The drift settles the speed.

    `angle` may be changed at any time. It is a size: the path's bend decides the side.
    `surface` is the ground's grip, as a share of asphalt's.
    """

    def __init__(self, car: CarSetup, path: Path, angle: float, surface: float = 1.0) -> None:
        super().__init__(car, drifts=True)
        limits = speed_limits(self._envelope, path, level_profile(path, surface), GRIP_SHARES)
        self._plan = Trajectory(path, limits)
        self._trajectories.append(self._plan)
        self.angle = angle
        self.entry_speed = 0.9 * float(limits[0])
        """A good speed to start at."""

    @property
    def offset(self) -> float:
        """How far the car was to the left of the path, at the last decision."""
        return self._plan.offset

    def _decide(self, frame: Frame, others: Sequence[Frame]) -> Controls:
        follower = self._follower
        self._plan.locate(frame, self._plan.path.between(self._plan.distance)[0])
        self._aim_at(self._plan)
        up_to_speed = ramp(frame.speed / (follower.planned_speed + 1e-6), 0.4, 0.6)
        angle = drift_toward(follower.load(DRIFT_PREVIEW, correcting=0.0), self.angle * up_to_speed)
        return self._follow(angle, self._technique.gear(self.angle))
