"""What one tick produced. Everything downstream of the simulation reads only this."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, fields
from typing import Any, NamedTuple, Self

from sandbox.core.stateful import Copyable
from sandbox.core.surfaces import SurfaceName

WHEEL_NAMES = ("fl", "fr", "rl", "rr")


@dataclass(init=False)
class Readings(Copyable):
    """Filled in field by field, and only read after that.

    It has a named tuple's methods, but making five of those in each tick would be slow.
    """

    def __iter__(self) -> Iterator[Any]:
        return iter(self._asdict().values())

    def __getitem__(self, index: int | slice) -> Any:
        return tuple(self)[index]

    def _asdict(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def _replace(self, **changes: object) -> Self:
        changed = copy(self)
        for name, value in changes.items():
            getattr(self, name)  # refuses a field that does not exist
            setattr(changed, name, value)
        return changed


@dataclass(init=False, unsafe_hash=True)
class WheelFrame(Readings):
    """One wheel during a tick, in its own axes: long is where it points, lat is to its left."""

    slip_angle: float
    slip_ratio: float
    """Positive when the tread outruns the ground, -1 when locked."""
    load: float
    force_long: float
    force_lat: float
    steer_angle: float
    velocity_long: float
    velocity_lat: float
    slip_speed: float
    """How fast the tread slides over the ground."""
    saturation: float
    """Combined slip over the slip of peak grip: past 1, the tire has let go."""
    peak_slip_angle: float
    """The slip angle of most grip, on this surface."""
    peak_force: float
    """The most side force, at this load and on this surface."""
    surface: SurfaceName
    on_road: bool
    temperature: float | None
    """Of the tread, in °C. This and the next two are None for a setup without tire heat."""
    pressure: float | None
    """In bar above the atmosphere's."""
    wear: float | None
    """From 0 when new to 1 when worn out."""
    longitudinal_grip: float

    @property
    def peak_force_long(self) -> float:
        """The most driving or braking force."""
        return self.peak_force * self.longitudinal_grip


class Hit(NamedTuple):
    """The car touched something during the tick."""

    is_wall: bool
    """True for anything fixed; false for a prop or another car."""
    x: float
    y: float
    impulse: float
    car: int | None = None
    """The index of the other car, if it was one."""


@dataclass(init=False, unsafe_hash=True)
class Frame(Readings):
    """The car after a tick. Position and velocity are those of the center of mass."""

    time: float
    x: float
    y: float
    heading: float
    """Not wrapped: it keeps counting through whole turns."""
    speed: float
    """Along the slope."""
    yaw_rate: float
    drift_angle: float
    """Velocity direction minus heading, so negative in a left-hand drift."""
    accel_long: float
    """This and `accel_lat` are from everything: tires, air, the slope and impacts."""
    accel_lat: float
    steer_angle: float
    throttle: float
    brake: float
    handbrake: float
    clutch: float
    gear: int
    rpm: float
    wheels: tuple[WheelFrame, ...]
    """In the order of WHEEL_NAMES."""
    distance: float
    """Along the center line from the start line; 0 without a track."""
    offset: float
    """To the left of the center line; 0 without a track."""
    hits: tuple[Hit, ...]
    z: float
    """The height of the ground under the car, or of its wheels in a jump."""
    roll: float
    """Of the body on its springs: positive leaning to the right, as in a left turn."""
    pitch: float
    """Of the body on its springs: positive with the nose up."""
    boost: float
    """The turbo's pressure, as a share of its highest."""
    level: int
    """0 on the ground, and more on a bridge."""
    road: int
    """0 on the main road, or the number of a side road, from 1."""
    accel_before_impacts: tuple[float, float] | None
    """Set on a tick with hits."""
    accel_from_slope: tuple[float, float]
    """Gravity's part of `accel_long` and `accel_lat`."""
    steer_torque: float
    """What the road puts on both front wheels about their steering axes, positive to the left."""

    def without_impacts(self) -> "Frame":
        """The frame as a controller should see it: one tick's jolt says nothing about grip."""
        if self.accel_before_impacts is None:
            return self
        accel_long, accel_lat = self.accel_before_impacts
        return self._replace(accel_long=accel_long, accel_lat=accel_lat, accel_before_impacts=None)

    @property
    def peak_force(self) -> float:
        """The most that the four tires could give together."""
        fl, fr, rl, rr = self.wheels
        return fl.peak_force + fr.peak_force + rl.peak_force + rr.peak_force

    @property
    def wall_impulse(self) -> float:
        return sum([hit.impulse for hit in self.hits if hit.is_wall], 0.0)

    @property
    def airborne(self) -> bool:
        return not any(wheel.load for wheel in self.wheels)

    @property
    def on_road(self) -> bool:
        """A car has left the road when all four wheels have."""
        fl, fr, rl, rr = self.wheels
        return fl.on_road or fr.on_road or rl.on_road or rr.on_road
