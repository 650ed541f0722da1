"""One car in a simulation: its assist, its vehicle and its chassis, on the ground of a track."""

from math import atan2, cos, hypot, isfinite, pi, sin, tau

from sandbox.core.clock import TICK, TICK_RATE
from sandbox.core.controls import AssistLevel, Controls
from sandbox.core.errors import SandboxError
from sandbox.core.frame import Frame
from sandbox.core.maths import Pose
from sandbox.core.stateful import State
from sandbox.drivers.assist import Assist
from sandbox.sim.world import Chassis, Motion
from sandbox.track.compiled import Track
from sandbox.vehicle.setup import CarSetup
from sandbox.vehicle.vehicle import Vehicle

MAX_START_SPEED = 200.0

AT_REST = 0.05
"""Below this speed the direction of travel is noise, and the drift angle reads zero."""


class Car:
    """A tick is `push`, a step of the world, and `observe`."""

    frame: Frame
    """The latest."""
    applied: Controls
    """What reached the vehicle on the latest tick, after the assist."""

    def __init__(self, setup: CarSetup, track: Track | None, assist: AssistLevel) -> None:
        self.setup = setup
        self._track = track
        self._assist = Assist(setup, assist)
        self.vehicle = Vehicle(setup, 0.0)
        self._near: float | None = None
        self.chassis = Chassis(setup.body, Motion(0.0, 0.0, 0.0))

    @property
    def assist(self) -> AssistLevel:
        return self._assist.level

    @assist.setter
    def assist(self, level: AssistLevel) -> None:
        if level != self.assist:
            self._assist = Assist(self.setup, level)

    def push(self, controls: Controls) -> None:
        """Turn the driver's controls into a force and a torque on the chassis."""
        controls = controls.clamped()
        if self._assist.level != "off":
            controls = self._assist.apply(controls, self.frame.without_impacts())
        self.applied = controls
        chassis = self.chassis
        self._before = _, _, heading, velocity_x, velocity_y, yaw_rate = chassis.motion
        along, across = cos(heading), sin(heading)
        forward = velocity_x * along + velocity_y * across
        leftward = velocity_y * along - velocity_x * across

        force_x, force_y, chassis.torque, self._wheels = self.vehicle.step(
            controls, forward, leftward, yaw_rate
        )

        # The forces turn with the car during the tick, so they are aimed as at its middle.
        midway = heading + yaw_rate * TICK / 2.0
        along, across = cos(midway), sin(midway)
        chassis.force = force_x * along - force_y * across, force_x * across + force_y * along
        chassis.hits = ()
        mass = self.vehicle.mass
        self._accel = force_x / mass, force_y / mass

    def observe(self, tick: int) -> Frame:
        """Find the car on the track after it has moved, and make its frame."""
        x, y, heading, velocity_x, velocity_y, yaw_rate = self.chassis.motion
        distance = offset = 0.0
        if self._track:
            distance, offset = self._track.locate(x, y, self._near)
            self._near = distance
            self._find_ground()
        speed = hypot(velocity_x, velocity_y)
        drift_angle = 0.0
        if speed > AT_REST:
            drift_angle = (atan2(velocity_y, velocity_x) - heading + pi) % tau - pi
        hits = self.chassis.hits
        accel_long, accel_lat = self._accel_with_impacts() if hits else self._accel
        controls, vehicle = self.applied, self.vehicle
        engine = vehicle.driveline.engine
        fields = (
            tick / TICK_RATE,
            x,
            y,
            heading,
            speed,
            yaw_rate,
            drift_angle,
            accel_long,
            accel_lat,
            vehicle.rack.angle,
            controls.throttle,
            controls.brake,
            controls.handbrake,
            controls.clutch,
            vehicle.driveline.gearbox.gear,
            engine.rpm,
            self._wheels,
            distance,
            offset,
            hits,
            0.0,
            vehicle.loads.roll,
            vehicle.loads.pitch,
            engine.boost,
            0,
            0,
            self._accel if hits else None,
        )
        self.frame = frame = tuple.__new__(Frame, fields)  # twice as fast as Frame(...)
        return frame

    def place(self, tick: int, pose: Pose, speed: float, distance: float | None) -> None:
        """Start from a pose with the wheels rolling."""
        if not isfinite(speed) or abs(speed) > MAX_START_SPEED:
            raise SandboxError(f"speed is {speed}; it must be within ±{MAX_START_SPEED:g} m/s")
        if not all(map(isfinite, pose)):
            raise SandboxError(f"x, y and heading must be finite numbers, not {tuple(pose)}")
        self.chassis.motion = Motion(*pose, speed * cos(pose.heading), speed * sin(pose.heading))
        self.chassis.hits = ()
        self.vehicle = Vehicle(self.setup, speed)
        self._assist = Assist(self.setup, self.assist)
        self.applied = Controls()
        self._near = distance
        self._find_ground()
        self._accel, self._wheels = (0.0, 0.0), self.vehicle.rolling_freely(speed)
        self.observe(tick)

    def change_setup(self, setup: CarSetup) -> None:
        """Change the setup without stopping."""
        assist_state = self._assist.intent.save_state()
        self.setup, self.chassis.body = setup, setup.body
        self._assist = Assist(setup, self.assist)
        self._assist.intent.load_state(assist_state)
        old, self.vehicle = self.vehicle, Vehicle(setup, self.frame.speed)
        self.vehicle.take_over_from(old)
        self._find_ground()

    def state_names(self) -> list[str]:
        """What each number of the state is."""
        assist = [f"assist.{n}" for n in range(len(self._assist.intent.save_state()))]
        return [*Motion._fields, "distance", *self.vehicle.state_names(), *assist]

    def save_state(self) -> State:
        """All that carries over to the next tick, but for the frame that the assist will read."""
        return (
            *self.chassis.motion,
            self._near or 0.0,
            *self.vehicle.save_state(),
            *self._assist.intent.save_state(),
        )

    def load_state(self, state: State) -> None:
        if len(state) != (count := len(self.save_state())):
            raise SandboxError(f"this car's state has {count} numbers, not {len(state)}")
        self.chassis.motion, self._near = Motion(*state[:6]), state[6]
        assist_from = 7 + len(self.vehicle.save_state())
        self.vehicle.load_state(state[7:assist_from])
        self._assist.intent.load_state(state[assist_from:])
        self._find_ground()

    def _find_ground(self) -> None:
        if self._track:
            x, y, heading = self.chassis.motion[:3]
            along, across = cos(heading), sin(heading)
            for wheel in self.vehicle.wheels:
                wheel.surface, wheel.on_road = self._track.ground_at(
                    x + wheel.x * along - wheel.y * across, y + wheel.x * across + wheel.y * along
                )

    def _accel_with_impacts(self) -> tuple[float, float]:
        """Add the part of the tick's change in velocity that the force does not explain."""
        before, after, mass = self._before, self.chassis.motion, self.vehicle.mass
        force_x, force_y = self.chassis.force
        extra_x = (after.velocity_x - before.velocity_x) / TICK - force_x / mass
        extra_y = (after.velocity_y - before.velocity_y) / TICK - force_y / mass
        along, across = cos(after.heading), sin(after.heading)
        accel_long, accel_lat = self._accel
        return (
            accel_long + extra_x * along + extra_y * across,
            accel_lat + extra_y * along - extra_x * across,
        )
