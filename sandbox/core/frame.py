"""What one tick produced. Everything downstream of the simulation reads only this."""

from typing import NamedTuple

from sandbox.core.surfaces import SurfaceName

WHEEL_NAMES = ("fl", "fr", "rl", "rr")


class WheelFrame(NamedTuple):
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
    """How fast the tread rubs over the ground."""
    saturation: float
    """Combined slip over the slip of peak grip: past 1, the tire has let go."""
    peak_slip_angle: float
    """The slip angle of most grip, on this surface."""
    peak_force: float
    """The radius of the friction circle, at this load and on this surface."""
    surface: SurfaceName
    on_road: bool


class Hit(NamedTuple):
    """The car touched something during the tick."""

    is_wall: bool
    """False for a cone, a barrel or a tire stack."""
    x: float
    y: float
    impulse: float


class Frame(NamedTuple):
    """The car after a tick. Position and velocity are those of the center of mass."""

    time: float
    x: float
    y: float
    heading: float
    """Not wrapped: it keeps counting through whole turns."""
    speed: float
    yaw_rate: float
    drift_angle: float
    """Velocity direction minus heading, so negative in a left-hand drift."""
    accel_long: float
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

    @property
    def on_road(self) -> bool:
        """A car has left the road when all four wheels have."""
        fl, fr, rl, rr = self.wheels
        return fl.on_road or fr.on_road or rl.on_road or rr.on_road
