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

from math import atan2, hypot

from sandbox.core.clock import TICK
from sandbox.core.frame import WheelFrame
from sandbox.core.maths import GRAVITY
from sandbox.core.stateful import Stateful
from sandbox.core.surfaces import OPEN_ASPHALT, Ground
from sandbox.vehicle.setup import CarSetup, Tire
from sandbox.vehicle.tires import tire_curve

EPSILON = 0.01
"""Added to the forward speed, in m/s, so that a wheel at rest has a slip angle of zero."""

TOLERANCE = 0.01
"""How far the damper's force may be from the curve's, as a share of the load."""


class Wheel(Stateful):
    REMEMBERS = ("spin", "damping", "impulse", "brake_impulse", "ground")

    def __init__(self, setup: CarSetup, tire: Tire, x: float, y: float) -> None:
        self.x, self.y = x, y
        self.radius = setup.tires.radius
        self.inertia = setup.tires.inertia
        self.rolling_resistance = setup.tires.rolling_resistance
        self.curve = tire_curve(tire)
        self.mean_load = setup.body.mass * GRAVITY / 4
        self.creep_speed = _creep_speed(setup, tire)

        self.ground: Ground = OPEN_ASPHALT
        self.load = self.mean_load
        self.steer_angle = 0.0
        self.spin = 0.0
        self.damping = 0.0
        self.impulse = 0.0
        """The angular impulse of the driveline and the brake together, over this tick."""
        self.brake_impulse = 0.0
        self.mobility = 0.0
        """The spin gained from a unit of impulse."""
        self.force_long = self.force_lat = 0.0

    def touch_ground(self, velocity_long: float, velocity_lat: float, brake_torque: float) -> None:
        """Begin a tick, given the contact point's velocity along the wheel's own axes."""
        surface, load = self.ground.surface, self.load
        self.velocity_long, self.velocity_lat = velocity_long, velocity_lat
        self.old_momentum = self.inertia * self.spin
        forward_speed = abs(velocity_long) + EPSILON
        self.slip_angle = atan2(velocity_lat, forward_speed)
        creep_speed = self.creep_speed
        self.reference_speed = forward_speed if forward_speed > creep_speed else creep_speed
        mean_load = self.mean_load
        self.traction = surface.grip * mean_load * (load / mean_load) ** self.curve.load_exponent
        # Rolling resistance is one more brake, so it stops a car and never backs it up.
        rolling_force = load * (self.rolling_resistance + surface.rolling_resistance)
        self.brake_limit = (brake_torque + rolling_force * self.radius) * TICK

    def predict_spin(self) -> None:
        """Solve the spin for the present damping and impulse."""
        drag = self.damping * self.radius * TICK
        self.mobility = mobility = 1.0 / (self.inertia + drag * self.radius)
        self.spin = (self.old_momentum + self.impulse + drag * self.velocity_long) * mobility

    def push(self, impulse: float) -> None:
        self.impulse += impulse
        self.spin += impulse * self.mobility

    def solve_brake(self) -> bool:
        """Stop the wheel if the brake is strong enough. True if that changed next to nothing."""
        limit, before = self.brake_limit, self.brake_impulse
        wanted = before - self.spin / self.mobility
        self.brake_impulse = held = (
            -limit if wanted < -limit else limit if wanted > limit else wanted
        )
        self.push(held - before)
        return abs(held - before) <= TOLERANCE * TICK * self.radius * self.mean_load

    def solve_grip(self) -> bool:
        """Read the force off the tire's curve. True if the damper had it right."""
        self.rub = rub = self.spin * self.radius - self.velocity_long
        self.slip_speed = slip_speed = hypot(rub, self.velocity_lat) + 1e-12
        self.slip = slip = atan2(slip_speed, self.reference_speed) / self.ground.surface.stretch
        assumed = self.damping * rub
        self.damping = damping = self.traction * self.curve.grip(slip) / slip_speed
        self.force_long = force = damping * rub
        self.force_lat = -damping * self.velocity_lat
        return abs(force - assumed) <= TOLERANCE * self.load

    def finish(self) -> WheelFrame:
        """End the tick. The spin is made to agree with the force, so no momentum is lost."""
        road_impulse = self.force_long * self.radius * TICK
        self.spin = (self.old_momentum + self.impulse - road_impulse) / self.inertia
        surface, on_road = self.ground
        curve = self.curve
        return WheelFrame(
            self.slip_angle,
            self.rub / self.reference_speed,
            self.load,
            self.force_long,
            self.force_lat,
            self.steer_angle,
            self.velocity_long,
            self.velocity_lat,
            self.slip_speed,
            self.slip / curve.peak_slip_angle,
            curve.peak_slip_angle * surface.stretch,
            curve.max_grip * self.traction,
            surface.name,
            on_road,
        )


def _creep_speed(setup: CarSetup, tire: Tire) -> float:
    """The speed below which the tire's law would more than stop the chassis in one tick.

    Slip is measured against no less than this, so a car comes to rest without overshooting.
    """
    body = setup.body
    reach_squared = body.to_front_axle * body.to_rear_axle + (body.track_width / 2) ** 2
    yaw_lightness = max(1.0, body.mass * reach_squared / body.inertia)
    return tire.cornering_stiffness * GRAVITY * TICK * yaw_lightness
