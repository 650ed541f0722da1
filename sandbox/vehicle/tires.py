"""The tire, from the velocity of its contact point to a force on the chassis.

Each tick, a `Wheel` goes through these steps. Long and lat are along the wheel's own axes.

1. Contact velocity   v = chassis velocity + yaw rate x position, turned by the steering angle
2. Slip angle         alpha = atan2(v_lat, |v_long| + epsilon)
3. Slip velocity      e = (spin * radius - v_long, -v_lat)
4. Combined slip      s = atan(|e| / |v_long|), which is alpha for a freely rolling wheel
5. Force              F = effective load * grip(s), along e
6. On the chassis     F turned back to the chassis's axes, and its moment about the center of mass

One curve serves every direction (Pacejka's similarity method, "Tire and Vehicle Dynamics",
chapter 4). When a wheel spins or locks, e turns to lie along it and takes the force with it, so the
side grip goes. The curves are steady-state: they leave out relaxation length and aligning torque.

A wheel is so light beside F that an explicit step would chatter. So the tire is taken as a damper,
F = damping * e, and the wheel's spin is solved implicitly:

    inertia * (spin - old spin) = impulse - damping * (spin * radius - v_long) * radius * dt

To the driveline, that is a wheel of `inertia + damping * radius² * dt`: heavy while it grips and
light once it lets go. If the curve then disagrees with the damper, steps 3 to 5 are repeated.
"""

from abc import ABC, abstractmethod
from math import asin, atan, atan2, cos, hypot, pi, sin, tan

from sandbox.core.clock import TICK
from sandbox.core.frame import WheelFrame
from sandbox.core.maths import GRAVITY
from sandbox.core.stateful import Stateful
from sandbox.core.surfaces import SURFACES
from sandbox.vehicle.setup import CarSetup, Tire, TireModelName

EPSILON = 0.01
"""Added to the forward speed, in m/s, so that a wheel at rest has a slip angle of zero."""

STATIC_GRIP_SPEED = 0.5
"""Below this speed, in m/s, a tire on a slope sticks. It would otherwise creep at up to 0.4."""

TREAD_TIME = 5 * TICK
"""The tread's damping over its stiffness: short, but a stopped car does not ring."""

_new_tuple = tuple.__new__  # a named tuple's own constructor takes twice as long


class TireCurve(ABC):
    """Force per unit load against slip in radians, on dry asphalt at the tire's nominal load."""

    peak_slip_angle: float
    load_exponent: float
    """Force grows as load to this power."""

    def __init__(self, tire: Tire) -> None:
        self.stiffness = tire.cornering_stiffness
        self.max_grip = tire.max_grip

    @abstractmethod
    def grip(self, slip: float) -> float:
        """The force per unit load at a slip of zero or more."""

    @abstractmethod
    def slip_for(self, share: float) -> float:
        """The least slip that gives a share, from 0 to 1, of the peak."""


class LinearTire(TireCurve):
    """The textbook tire: force is proportional to slip and to load, up to a clamp."""

    def __init__(self, tire: Tire) -> None:
        super().__init__(tire)
        self.peak_slip_angle = self.max_grip / self.stiffness
        self.load_exponent = 1.0

    def grip(self, slip: float) -> float:
        return self.stiffness * slip if slip < self.peak_slip_angle else self.max_grip

    def slip_for(self, share: float) -> float:
        return share * self.peak_slip_angle


class MagicTire(TireCurve):
    """Pacejka's Magic Formula, D sin(C atan(B slip)), with no curvature factor E."""

    # As C nears 1 the true peak runs off to infinity, long after the curve has gone flat.
    FLAT_AT = 4.0

    def __init__(self, tire: Tire) -> None:
        super().__init__(tire)
        self._c = tire.shape
        self._b = self.stiffness / (self._c * self.max_grip)
        self.peak_slip_angle = min(tan(pi / (2 * self._c)), self.FLAT_AT) / self._b
        self.load_exponent = 1.0 - tire.load_sensitivity

    def grip(self, slip: float) -> float:
        return self.max_grip * sin(self._c * atan(self._b * slip))

    def slip_for(self, share: float) -> float:
        return min(tan(asin(share) / self._c) / self._b, self.peak_slip_angle)


_MODELS: dict[TireModelName, type[TireCurve]] = {"linear": LinearTire, "magic": MagicTire}


def tire_curve(tire: Tire) -> TireCurve:
    return _MODELS[tire.model](tire)


def peak_force(car: CarSetup, tire: Tire, load: float) -> float:
    """The most that one tire can give at a load, on dry asphalt and at its best."""
    nominal = car.nominal_load(tire)
    return float(tire.max_grip * nominal * (load / nominal) ** tire_curve(tire).load_exponent)


class Wheel(Stateful):
    """A tire, its brake and its spin. A tick is `begin`, `solve` until it settles, and `finish`."""

    REMEMBERS = ("spin", "damping", "impulse", "brake_impulse", "preload_long", "preload_lat")
    __slots__ = (
        *REMEMBERS,
        # From the setup
        "x", "y", "radius", "inertia", "rolling_resistance", "curve", "nominal_load", "creep_speed",
        # Set from outside: by the ground, the steering, the suspension and the tire's heat
        "surface", "on_road", "steer_angle", "cos_steer", "sin_steer", "camber_grip",
        "condition_grip", "softness", "temperature", "pressure", "wear",
        # Fixed for a tick
        "load", "velocity_long", "velocity_lat", "slip_angle", "reference_speed", "effective_load",
        "stretch", "brake_limit", "old_momentum",
        # Changed by each pass of the solver
        "mobility", "slip_long", "slip_speed", "slip",
        # The result
        "force_x", "force_y", "torque",
    )  # fmt: skip

    def __init__(self, setup: CarSetup, tire: Tire, x: float, y: float) -> None:
        self.x, self.y = x, y
        self.radius = setup.tires.radius
        self.inertia = setup.tires.inertia
        self.rolling_resistance = setup.tires.rolling_resistance
        self.curve = tire_curve(tire)
        self.nominal_load = setup.nominal_load(tire)
        self.creep_speed = _creep_speed(setup, tire)

        self.surface, self.on_road = SURFACES["asphalt"], True
        self.steer(0.0)
        self.camber_grip = self.condition_grip = 1.0
        """Factors on the force, from camber and from temperature, pressure and wear."""
        self.softness = 1.0
        """A factor on the slip that a force takes, from pressure."""
        self.temperature: float | None = None
        self.pressure: float | None = None
        self.wear: float | None = None

        self.spin = self.damping = self.mobility = 0.0
        self.impulse = 0.0
        """The angular impulse of the driveline and the brake together, over this tick."""
        self.brake_impulse = 0.0
        self.preload_long = self.preload_lat = 0.0
        """The tread's deflection at a standstill, as the slip velocity of the same force."""

    def steer(self, angle: float) -> None:
        self.steer_angle, self.cos_steer, self.sin_steer = angle, cos(angle), sin(angle)

    def begin(
        self, forward: float, leftward: float, yaw_rate: float, load: float, brake: float
    ) -> None:
        """Steps 1 and 2, given the chassis's velocity in its own axes and the brake's torque."""
        forward -= yaw_rate * self.y
        leftward += yaw_rate * self.x
        velocity_long = forward * self.cos_steer + leftward * self.sin_steer
        velocity_lat = leftward * self.cos_steer - forward * self.sin_steer
        rolling_speed = (velocity_long if velocity_long > 0.0 else -velocity_long) + EPSILON
        self.slip_angle = atan2(velocity_lat, rolling_speed)
        if rolling_speed > self.creep_speed:
            self.reference_speed = rolling_speed
        else:
            self.reference_speed = self.creep_speed
            velocity_long += self.preload_long
            velocity_lat += self.preload_lat
        self.velocity_long = velocity_long
        self.velocity_lat = velocity_lat

        # Load sensitivity: force grows as nominal * (load / nominal) ^ (1 - sensitivity).
        surface, nominal = self.surface, self.nominal_load
        self.load = load
        self.effective_load: float = (
            surface.grip * nominal * (load / nominal) ** self.curve.load_exponent
        ) * (self.camber_grip * self.condition_grip)
        self.stretch = surface.stretch * self.softness
        # Rolling resistance is one more brake, so it stops a car and never backs it up.
        rolling_force = load * (self.rolling_resistance + surface.rolling_resistance)
        self.brake_limit = (brake + rolling_force * self.radius) * TICK
        self.old_momentum = self.inertia * self.spin
        self.predict_spin()

    def predict_spin(self) -> None:
        """The implicit step for the spin, with the present damping and impulse."""
        drag = self.damping * self.radius * TICK
        self.mobility = mobility = 1.0 / (self.inertia + drag * self.radius)
        self.spin = (self.old_momentum + self.impulse + drag * self.velocity_long) * mobility

    def push(self, impulse: float) -> None:
        self.impulse += impulse
        self.spin += impulse * self.mobility

    def solve(self) -> float:
        """Brake, then steps 3 to 5. Returns how far off the last guess was, in N."""
        limit = self.brake_limit
        wanted = self.brake_impulse - self.spin / self.mobility
        held = -limit if wanted < -limit else limit if wanted > limit else wanted
        error = 0.0
        if change := held - self.brake_impulse:
            self.brake_impulse = held
            self.impulse += change
            self.spin += change * self.mobility
            error = abs(change) / (self.radius * TICK)

        self.slip_long = slip_long = self.spin * self.radius - self.velocity_long
        self.slip_speed = slip_speed = hypot(slip_long, self.velocity_lat) + 1e-12
        self.slip = slip = atan2(slip_speed, self.reference_speed) / self.stretch
        damping = self.effective_load * self.curve.grip(slip) / slip_speed
        error += abs((damping - self.damping) * slip_long)
        self.damping = damping
        return error

    def finish(self) -> WheelFrame:
        """Step 6, which leaves `force_x`, `force_y` and `torque` for the chassis."""
        force_long = self.damping * self.slip_long
        force_lat = -self.damping * self.velocity_lat
        self.force_x = force_x = force_long * self.cos_steer - force_lat * self.sin_steer
        self.force_y = force_y = force_long * self.sin_steer + force_lat * self.cos_steer
        self.torque = self.x * force_y - self.y * force_x
        # The spin is made to agree with the force, so the solver's error loses no momentum.
        road_impulse = force_long * self.radius * TICK
        self.spin = (self.old_momentum + self.impulse - road_impulse) / self.inertia
        peak_slip = self.curve.peak_slip_angle
        fields = (
            self.slip_angle,
            self.slip_long / self.reference_speed,
            self.load,
            force_long,
            force_lat,
            self.steer_angle,
            self.velocity_long,
            self.velocity_lat,
            self.slip_speed,
            self.slip / peak_slip,
            peak_slip * self.stretch,
            self.curve.max_grip * self.effective_load,
            self.surface.name,
            self.on_road,
            self.temperature,
            self.pressure,
            self.wear,
        )
        return _new_tuple(WheelFrame, fields)

    def stick(self) -> None:
        """Static grip, after a tick on a slope.

        A damper pushes only while it slips, so a parked car would creep downhill. Near a
        standstill the tread is also a spring, wound up by the slip until it carries the force.
        """
        long, lat, rate = self.preload_long, self.preload_lat, TICK / TREAD_TIME
        if abs(self.velocity_long - long) + abs(self.velocity_lat - lat) < STATIC_GRIP_SPEED:
            long -= (self.slip_long + long) * rate
            lat += (self.velocity_lat - lat) * rate
            most = self.curve.peak_slip_angle * self.stretch * self.creep_speed
            kept = most / max(hypot(long, lat), most)
        else:
            kept = 1.0 - rate if self.reference_speed == self.creep_speed else 0.0
        self.preload_long, self.preload_lat = long * kept, lat * kept


def _creep_speed(setup: CarSetup, tire: Tire) -> float:
    """The speed below which the tire's law would more than stop the chassis in one tick.

    Slip is measured against no less than this, so a car comes to rest without overshooting.
    """
    body = setup.body
    reach_squared = body.to_front_axle * body.to_rear_axle + (body.track_width / 2) ** 2
    yaw_lightness = max(1.0, body.mass * reach_squared / body.inertia)
    # A tire that is large for its car is stiffer for each unit of load.
    oversize = max(1.0, setup.nominal_load(tire) / (body.mass * GRAVITY / 4))
    stiffness: float = tire.cornering_stiffness * oversize**tire.load_sensitivity
    return stiffness * GRAVITY * TICK * yaw_lightness
