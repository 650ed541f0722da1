"""The tick. The game, the editor, the robot, the lab and the tests all drive through here."""

from math import atan2, cos, hypot, isfinite, sin
from typing import NamedTuple

from sandbox.core.clock import TICK, TICK_RATE
from sandbox.core.controls import AssistLevel, Controls
from sandbox.core.errors import SandboxError
from sandbox.core.frame import Frame, WheelFrame
from sandbox.core.maths import Pose, wrap_angle
from sandbox.core.stateful import State
from sandbox.drivers.assist import Assist
from sandbox.sim.world import Motion, MovedProps, World
from sandbox.track.compiled import Track
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.running_gear import RunningGear
from sandbox.vehicle.setup import CarSetup

MAX_START_SPEED = 200.0

AT_REST = 0.05
"""Below this speed the direction of travel is noise, and the drift angle reads zero."""


class Snapshot(NamedTuple):
    """All that a session needs to carry on from one moment."""

    car: CarSetup
    ticks: int
    frame: Frame
    applied: Controls
    motion: Motion
    props: MovedProps
    running_gear: tuple[State, ...]
    assist: AssistLevel
    intent: State


class Session:
    """One car on one track, or on endless asphalt. The same controls always give the same frames.

    `step`, `frame` and `assist` are the public interface; the rest serves the game.
    """

    frame: Frame
    """The latest."""
    applied: Controls
    """What reached the car on the latest tick, after the assist."""
    _motion: Motion
    _world: World
    _gear: RunningGear

    def __init__(
        self,
        car: CarSetup,
        track: TrackSpec | Track | None = None,
        speed: float = 0.0,
        assist: AssistLevel = "off",
        *,
        start: Pose | None = None,
    ) -> None:
        self.car = car
        self.track = Track(track) if isinstance(track, TrackSpec) else track
        self._assist = Assist(car, assist)
        self._ticks = 0
        props = self.track.spec.props if self.track else ()
        self._placed_props = [Pose(prop.x, prop.y, 0.0) for prop in props]
        self.place(start or (self.track.start if self.track else Pose(0.0, 0.0, 0.0)), speed)

    @property
    def assist(self) -> AssistLevel:
        return self._assist.level

    @assist.setter
    def assist(self, level: AssistLevel) -> None:
        if level != self.assist:
            self._assist = Assist(self.car, level)

    def step(self, controls: Controls) -> Frame:
        """Drive for one tick."""
        self.applied = controls = self._assist.apply(controls.clamped(), self.frame)
        _, _, heading, velocity_x, velocity_y, yaw_rate = self._motion
        along, across = cos(heading), sin(heading)
        forward = velocity_x * along + velocity_y * across
        leftward = velocity_y * along - velocity_x * across

        force_x, force_y, torque, wheels = self._gear.step(controls, forward, leftward, yaw_rate)

        # The forces turn with the car during the tick, so they are aimed as at its middle.
        midway = heading + yaw_rate * TICK / 2
        along, across = cos(midway), sin(midway)
        force = force_x * along - force_y * across, force_x * across + force_y * along
        self._motion = self._world.step(force, torque, self.frame.speed)
        self._ticks += 1
        self.frame = self._observe(force_x, force_y, wheels, self.frame.distance)
        return self.frame

    def place(self, pose: Pose, speed: float = 0.0) -> None:
        """Start afresh from a pose, wheels rolling and props back in place. The clock runs on."""
        if not isfinite(speed) or abs(speed) > MAX_START_SPEED:
            raise SandboxError(f"speed is {speed}; it must be within ±{MAX_START_SPEED:g} m/s")
        self._motion = Motion(*pose, speed * cos(pose.heading), speed * sin(pose.heading))
        self._world = World(self.car.body, self.track, self._motion, ())
        self._gear = RunningGear(self.car, speed)
        self._assist = Assist(self.car, self.assist)
        self.applied = Controls()
        self._find_ground()
        self.frame = self._observe(0.0, 0.0, self._gear.rolling_freely(speed), None)

    def set_car(self, car: CarSetup) -> None:
        """Change the setup without stopping."""
        old_gear = self._gear
        self._rebuild(self.snapshot()._replace(car=car))
        self._gear.take_over_from(old_gear)
        self._find_ground()

    def props(self) -> list[Pose]:
        """Where the track's props are now, in the track's order."""
        poses = list(self._placed_props)
        for index, motion in self._world.moved_props():
            poses[index] = Pose(motion.x, motion.y, motion.heading)
        return poses

    def snapshot(self) -> Snapshot:
        return Snapshot(
            self.car,
            self._ticks,
            self.frame,
            self.applied,
            self._motion,
            self._world.moved_props(),
            self._gear.save_state(),
            self.assist,
            self._assist.intent.save_state(),
        )

    def restore(self, snapshot: Snapshot) -> None:
        """Go back to a moment. Contacts are forgotten, so what follows depends on it alone."""
        self._rebuild(snapshot)
        self._gear.load_state(snapshot.running_gear)

    def _rebuild(self, snapshot: Snapshot) -> None:
        self.car, self.frame, self.applied = snapshot.car, snapshot.frame, snapshot.applied
        self._ticks, self._motion = snapshot.ticks, snapshot.motion
        self._world = World(self.car.body, self.track, self._motion, snapshot.props)
        self._gear = RunningGear(self.car, self.frame.speed)
        self._assist = Assist(self.car, snapshot.assist)
        self._assist.intent.load_state(snapshot.intent)

    def _find_ground(self) -> None:
        if self.track:
            x, y, heading = self._motion[:3]
            along, across = cos(heading), sin(heading)
            for wheel in self._gear.wheels:
                wheel.surface, wheel.on_road = self.track.ground_at(
                    x + wheel.x * along - wheel.y * across, y + wheel.x * across + wheel.y * along
                )

    def _observe(
        self, force_x: float, force_y: float, wheels: tuple[WheelFrame, ...], near: float | None
    ) -> Frame:
        x, y, heading, velocity_x, velocity_y, yaw_rate = self._motion
        distance = offset = 0.0
        if self.track:
            distance, offset = self.track.locate(x, y, near)
            self._find_ground()
        speed = hypot(velocity_x, velocity_y)
        drift_angle = (
            wrap_angle(atan2(velocity_y, velocity_x) - heading) if speed > AT_REST else 0.0
        )
        controls, driveline, mass = self.applied, self._gear.driveline, self._gear.mass
        return Frame(
            self._ticks / TICK_RATE,
            x,
            y,
            heading,
            speed,
            yaw_rate,
            drift_angle,
            force_x / mass,
            force_y / mass,
            self._gear.rack.angle,
            controls.throttle,
            controls.brake,
            controls.handbrake,
            controls.clutch,
            driveline.gearbox.gear,
            driveline.engine.rpm,
            wheels,
            distance,
            offset,
            self._world.take_hits(),
        )
