"""One car in a simulation: its assist, its vehicle and its chassis, on the ground of a track."""

from itertools import islice
from math import atan2, cos, isfinite, sin
from typing import Final

from sandbox.core.clock import TICK, TICK_RATE
from sandbox.core.controls import AssistLevel, Controls
from sandbox.core.errors import SandboxError
from sandbox.core.frame import Frame
from sandbox.core.maths import Pose, magnitude, wrap_angle
from sandbox.core.stateful import Copyable, State
from sandbox.drivers.angle_assist import AngleAssist
from sandbox.drivers.line_assist import LineAssist
from sandbox.sim.hills import GroundContact
from sandbox.sim.world import MOTION_NAMES, Chassis, motion_from
from sandbox.track.compiled import Track
from sandbox.track.locator import RoadPosition
from sandbox.vehicle.setup import CarSetup
from sandbox.vehicle.vehicle import Vehicle

MAX_START_SPEED: Final = 200.0

AT_REST: Final = 0.05
"""Below this speed the direction of travel is noise, and the drift angle reads zero."""


def _assist_for(setup: CarSetup, level: AssistLevel) -> AngleAssist | LineAssist:
    """`off` has one too, which is never applied."""
    return LineAssist(setup) if level == "line" else AngleAssist(setup, level)


class Car(Copyable):
    """A tick is `push`, a step of the world, and `observe`."""

    frame: Frame
    """The latest."""
    applied: Controls
    """What reached the vehicle on the latest tick, after the assist."""

    def __init__(self, setup: CarSetup, track: Track | None, assist: AssistLevel) -> None:
        self.setup = setup
        self._track = track
        self._assist_level, self._assist = assist, _assist_for(setup, assist)
        self.vehicle = Vehicle(setup, 0.0)
        self.chassis = Chassis(setup.body, (0.0, 0.0, 0.0, 0.0, 0.0, 0.0))
        self.position = RoadPosition(0.0, 0.0)
        self._flat_height = float(track.line.z[0]) if track else 0.0
        self._contact = GroundContact(setup.body.mass) if track and not track.flat else None

    @property
    def assist(self) -> AssistLevel:
        return self._assist_level

    @assist.setter
    def assist(self, level: AssistLevel) -> None:
        if level != self.assist:
            self._assist_level, self._assist = level, _assist_for(self.setup, level)

    def push(self, tick: int, controls: Controls) -> None:
        """Turn the driver's controls into a force and a torque on the chassis."""
        controls = controls.clamped()
        if self._assist_level != "off":
            controls = self._assist.apply(controls, self.frame.without_impacts())
        self.applied = controls
        chassis = self.chassis
        self._before = _, _, heading, velocity_x, velocity_y, yaw_rate = chassis.motion
        vehicle = self.vehicle
        if contact := self._contact:
            forward, leftward, turning, weight = contact.to_slope(
                heading, velocity_x, velocity_y, yaw_rate
            )
            force_x, force_y, chassis.torque, self._wheels = vehicle.step(
                tick, controls, forward, leftward, turning, weight
            )
            force_x, force_y, self._accel = contact.to_map(force_x, force_y)
        else:
            along, across = cos(heading), sin(heading)
            forward = velocity_x * along + velocity_y * across
            leftward = velocity_y * along - velocity_x * across
            force_x, force_y, chassis.torque, self._wheels = vehicle.step(
                tick, controls, forward, leftward, yaw_rate
            )
            self._accel = force_x / vehicle.mass, force_y / vehicle.mass

        # The forces turn with the car during the tick, so they are aimed as at its middle.
        midway = heading + yaw_rate * TICK / 2.0
        along, across = cos(midway), sin(midway)
        chassis.force = force_x * along - force_y * across, force_x * across + force_y * along
        chassis.hits = ()

    def observe(self, tick: int) -> Frame:
        """Find the car on the track after it has moved, and make its frame."""
        x, y, heading, velocity_x, velocity_y, yaw_rate = self.chassis.motion
        speed = magnitude(velocity_x, velocity_y)
        drift_angle = z = distance = offset = 0.0
        level = road = 0
        if speed > AT_REST:
            drift_angle = wrap_angle(atan2(velocity_y, velocity_x) - heading)
        if self._track:
            self.position = self._track.position(x, y, self.position)
            distance, offset, level, road = self.position
            self._find_ground()
            z = self._flat_height
            if contact := self._contact:
                speed, z = magnitude(speed, contact.climb_rate), max(contact.z, contact.slope.z)
        hits = self.chassis.hits
        accel_long, accel_lat = self._accel_with_impacts() if hits else self._accel
        controls, vehicle = self.applied, self.vehicle
        engine = vehicle.driveline.engine
        self.frame = frame = Frame()
        frame.time = tick / TICK_RATE
        frame.x = x
        frame.y = y
        frame.heading = heading
        frame.speed = speed
        frame.yaw_rate = yaw_rate
        frame.drift_angle = drift_angle
        frame.accel_long = accel_long
        frame.accel_lat = accel_lat
        frame.steer_angle = vehicle.rack.angle
        frame.throttle = controls.throttle
        frame.brake = controls.brake
        frame.handbrake = controls.handbrake
        frame.clutch = controls.clutch
        frame.gear = vehicle.driveline.gearbox.gear
        frame.rpm = engine.rpm()
        frame.wheels = self._wheels
        frame.distance = distance
        frame.offset = offset
        frame.hits = hits
        frame.z = z
        frame.roll = vehicle.loads.roll
        frame.pitch = vehicle.loads.pitch
        frame.boost = engine.boost
        frame.level = level
        frame.road = road
        frame.accel_before_impacts = self._accel if hits else None
        frame.accel_from_slope = self._contact.gravity if self._contact else (0.0, 0.0)
        frame.steer_torque = vehicle.steer_torque
        return frame

    def place(self, tick: int, pose: Pose, speed: float, near: RoadPosition | None) -> None:
        """Start from a pose with the wheels rolling, on the tires as they are."""
        if not isfinite(speed) or abs(speed) > MAX_START_SPEED:
            raise SandboxError(f"speed is {speed}; it must be within ±{MAX_START_SPEED:g} m/s")
        if not all(map(isfinite, pose)):
            raise SandboxError(f"x, y and heading must be finite numbers, not {tuple(pose)}")
        x, y, heading = pose
        map_speed = speed
        if self._track:
            self.position = self._track.position(x, y, near)
            if self._contact:
                slope = self._track.slope_at(x, y, self.position)
                map_speed = self._contact.set_down(slope, heading, speed)
        self.chassis.motion = x, y, heading, map_speed * cos(heading), map_speed * sin(heading), 0.0
        self.chassis.hits = ()
        old, self.vehicle = self.vehicle, Vehicle(self.setup, speed)
        self.vehicle.take_tires_from(old)
        self._assist = _assist_for(self.setup, self.assist)
        self.applied = Controls()
        self._find_ground()
        self._accel, self._wheels = (0.0, 0.0), self.vehicle.rolling_freely(speed)
        self.observe(tick)

    def fit_new_tires(self) -> None:
        self.vehicle.take_tires_from(Vehicle(self.setup, 0.0))

    def change_setup(self, setup: CarSetup) -> None:
        """Change the setup without stopping."""
        assist_state = self._assist.save_state()
        self.setup, self.chassis = setup, Chassis(setup.body, self.chassis.motion)
        self._assist = _assist_for(setup, self.assist)
        self._assist.load_state(assist_state)
        old, self.vehicle = self.vehicle, Vehicle(setup, self.frame.speed)
        self.vehicle.take_over_from(old)
        # The assist reads this frame next, and the new gearbox may lack the old gear.
        self.frame = self.frame._replace(gear=self.vehicle.driveline.gearbox.gear)
        if self._contact:
            self._contact.mass = setup.body.mass
        self._find_ground()

    def save_state(self) -> State:
        """All that carries over to the next tick, but for the frame that the assist will read."""
        return (
            *self.chassis.motion,
            *self.position,
            *(self._contact.save_state() if self._contact else ()),
            *self.vehicle.save_state(),
            *self._assist.save_state(),
        )

    def load_state(self, state: State) -> None:
        if len(state) != len(self.save_state()) or not all(map(isfinite, state)):
            raise SandboxError("the numbers are not a state of this car")
        numbers = iter(state)
        self.chassis.motion = motion_from(islice(numbers, len(MOTION_NAMES)))
        distance, offset, level, road = islice(numbers, len(RoadPosition._fields))
        if self._track and not 0 <= round(level) <= self._track.line.level.max():
            raise SandboxError(f"the track has no level {level}")
        self.position = RoadPosition(distance, offset, round(level), round(road))
        if self._contact:
            self._contact.load_state(tuple(islice(numbers, len(GroundContact.REMEMBERS))))
        self.vehicle.load_state(tuple(islice(numbers, len(self.vehicle.save_state()))))
        self._assist.load_state(tuple(numbers))
        self._find_ground()

    def _find_ground(self) -> None:
        if not (track := self._track):
            return
        x, y, heading, _, _, _ = self.chassis.motion
        along, across, ground = cos(heading), sin(heading), track.ground_on(self.position.level)
        for wheel in self.vehicle.wheels:
            wheel.surface, wheel.on_road = ground.at(
                x + wheel.x * along - wheel.y * across, y + wheel.x * across + wheel.y * along
            )
        if self._contact:
            self._contact.follow(track.slope_at(x, y, self.position))
        if track.has_bridges:
            self.chassis.levels = track.level_mask(self.position)

    def _accel_with_impacts(self) -> tuple[float, float]:
        """Add the part of the tick's change in velocity that the force does not explain."""
        _, _, heading, velocity_x, velocity_y, _ = self.chassis.motion
        (_, _, _, before_x, before_y, _), mass = self._before, self.vehicle.mass
        force_x, force_y = self.chassis.force
        extra_x = (velocity_x - before_x) / TICK - force_x / mass
        extra_y = (velocity_y - before_y) / TICK - force_y / mass
        along, across = cos(heading), sin(heading)
        accel_long, accel_lat = self._accel
        return (
            accel_long + extra_x * along + extra_y * across,
            accel_lat + extra_y * along - extra_x * across,
        )
