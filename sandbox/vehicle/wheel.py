"""One wheel: from the velocity of its contact point to a force on the chassis.

The tread rubs over the ground at a slip velocity `e`, and the tire pushes against it with
`load * grip(atan(|e| / forward speed))`. Rolling freely, that angle is the slip angle. Spinning or
locked, `e` turns to lie along the wheel and takes the force with it, so the side grip goes.

A wheel is so light beside that force that an explicit step would chatter. So the tire is taken
as a damper, `force = -damping * e`, and the wheel's spin is solved implicitly:

    inertia * (spin - old spin) = impulse - damping * (spin * radius - ground speed) * radius * dt

To the driveline, that is a wheel of `inertia + damping * radius² * dt`: heavy while it grips and
light once it lets go. If the curve then disagrees with the damper, the tick is solved again.
"""

from math import atan2, cos, hypot, sin

from sandbox.core.clock import TICK
from sandbox.core.frame import WheelFrame
from sandbox.core.maths import GRAVITY
from sandbox.core.stateful import Stateful
from sandbox.core.surfaces import SURFACES
from sandbox.vehicle.setup import CarSetup, Tire
from sandbox.vehicle.tires import tire_curve

EPSILON = 0.01
"""Added to the forward speed, in m/s, so that a wheel at rest has a slip angle of zero."""


class Wheel(Stateful):
    """Velocities and forces marked long and lat are along the wheel's own axes."""

    REMEMBERS = ("spin", "damping", "impulse", "brake_impulse", "surface", "on_road")
    __slots__ = (
        *REMEMBERS,
        # From the setup
        "x", "y", "radius", "inertia", "rolling_resistance", "curve", "mean_load", "creep_speed",
        # Fixed for a tick
        "load", "steer_angle", "aim", "velocity_long", "velocity_lat", "slip_angle",
        "reference_speed", "traction", "brake_limit", "old_momentum",
        # Changed by each pass of the solver
        "mobility", "rub", "slip_speed", "slip",
    )  # fmt: skip

    def __init__(self, setup: CarSetup, tire: Tire, x: float, y: float) -> None:
        self.x, self.y = x, y
        self.radius = setup.tires.radius
        self.inertia = setup.tires.inertia
        self.rolling_resistance = setup.tires.rolling_resistance
        self.curve = tire_curve(tire)
        self.mean_load = setup.body.mass * GRAVITY / 4
        self.creep_speed = _creep_speed(setup, tire)

        self.surface, self.on_road = SURFACES["asphalt"], True
        self.load = self.mean_load
        self.steer_angle = 0.0
        self.spin = 0.0
        self.damping = 0.0
        self.impulse = 0.0
        """The angular impulse of the driveline and the brake together, over this tick."""
        self.brake_impulse = 0.0
        self.mobility = 0.0
        """The spin gained from a unit of impulse."""

    def touch_ground(self, forward: float, leftward: float, yaw_rate: float, brake: float) -> None:
        """Begin a tick, given the chassis's velocity in its own axes and the brake's torque."""
        forward -= yaw_rate * self.y
        leftward += yaw_rate * self.x
        self.aim = along, across = cos(self.steer_angle), sin(self.steer_angle)
        self.velocity_long = velocity_long = forward * along + leftward * across
        self.velocity_lat = leftward * along - forward * across
        rolling_speed = abs(velocity_long) + EPSILON
        self.slip_angle = atan2(self.velocity_lat, rolling_speed)
        creep_speed = self.creep_speed
        self.reference_speed = rolling_speed if rolling_speed > creep_speed else creep_speed

        surface, load, mean_load = self.surface, self.load, self.mean_load
        self.traction: float = (
            surface.grip * mean_load * (load / mean_load) ** self.curve.load_exponent
        )
        # Rolling resistance is one more brake, so it stops a car and never backs it up.
        rolling_force = load * (self.rolling_resistance + surface.rolling_resistance)
        self.brake_limit = (brake + rolling_force * self.radius) * TICK
        self.old_momentum = self.inertia * self.spin
        self.predict_spin()

    def predict_spin(self) -> None:
        """Solve the spin for the present damping and impulse."""
        drag = self.damping * self.radius * TICK
        self.mobility = mobility = 1.0 / (self.inertia + drag * self.radius)
        self.spin = (self.old_momentum + self.impulse + drag * self.velocity_long) * mobility

    def push(self, impulse: float) -> None:
        self.impulse += impulse
        self.spin += impulse * self.mobility

    def solve(self) -> float:
        """Brake, then read the force off the curve. Returns how far off the guess was, in N."""
        limit = self.brake_limit
        wanted = self.brake_impulse - self.spin / self.mobility
        held = -limit if wanted < -limit else limit if wanted > limit else wanted
        error = 0.0
        if change := held - self.brake_impulse:
            self.brake_impulse = held
            self.impulse += change
            self.spin += change * self.mobility
            error = abs(change) / (self.radius * TICK)

        self.rub = rub = self.spin * self.radius - self.velocity_long
        self.slip_speed = slip_speed = hypot(rub, self.velocity_lat) + 1e-12
        self.slip = slip = atan2(slip_speed, self.reference_speed) / self.surface.stretch
        damping = self.traction * self.curve.grip(slip) / slip_speed
        error += abs((damping - self.damping) * rub)
        self.damping = damping
        return error

    def finish(self) -> tuple[float, float, WheelFrame]:
        """End the tick. Returns the force along the chassis's axes, and the wheel's record."""
        force_long, force_lat = self.damping * self.rub, -self.damping * self.velocity_lat
        # The spin is made to agree with the force, so the solver's error loses no momentum.
        road_impulse = force_long * self.radius * TICK
        self.spin = (self.old_momentum + self.impulse - road_impulse) / self.inertia
        surface, curve = self.surface, self.curve
        fields = (
            self.slip_angle,
            self.rub / self.reference_speed,
            self.load,
            force_long,
            force_lat,
            self.steer_angle,
            self.velocity_long,
            self.velocity_lat,
            self.slip_speed,
            self.slip / curve.peak_slip_angle,
            curve.peak_slip_angle * surface.stretch,
            curve.max_grip * self.traction,
            surface.name,
            self.on_road,
        )
        along, across = self.aim
        return (
            force_long * along - force_lat * across,
            force_long * across + force_lat * along,
            tuple.__new__(WheelFrame, fields),  # the class's own constructor is twice as slow
        )


def _creep_speed(setup: CarSetup, tire: Tire) -> float:
    """The speed below which the tire's law would more than stop the chassis in one tick.

    Slip is measured against no less than this, so a car comes to rest without overshooting.
    """
    body = setup.body
    reach_squared = body.to_front_axle * body.to_rear_axle + (body.track_width / 2) ** 2
    yaw_lightness = max(1.0, body.mass * reach_squared / body.inertia)
    return tire.cornering_stiffness * GRAVITY * TICK * yaw_lightness
