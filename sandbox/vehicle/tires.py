"""The tire, from the velocity of its contact point to a force on the chassis.

Each tick, a `Wheel` goes through these steps. Long and lat are along the wheel's own axes.

1. Contact velocity   v = chassis velocity + yaw rate x position, turned by the steering angle
2. Slip angle         alpha = atan2(v_lat, |v_long| + epsilon)
3. Relaxation         the tread's v_lat follows the wheel's, by 63 % in one relaxation length
4. Slip velocity      e = (spin * radius - v_long, -tread's v_lat)
5. Combined slip      s = atan(|e'| / |v_long|), where e' is e with its long part divided by the
                      longitudinal grip. For a wheel that rolls freely and steadily, s is alpha
6. Force              F = effective load * grip(s) * e / |e'|
7. On the chassis     F turned back to the chassis's axes, and its moment about the center of mass
8. On the steering    the side force times its trail behind the steering axis

One curve serves every direction (Pacejka's similarity method, "Tire and Vehicle Dynamics",
chapter 4), and the longitudinal grip stretches its friction circle into an ellipse. When a wheel
spins or locks, e turns to lie along it and takes the force with it, so the side grip goes.

A wheel is so light beside F that an explicit step would chatter. So the tire is taken as a damper,
F = damping * e, and the wheel's spin is solved implicitly:

    inertia * (spin - old spin) = impulse - damping * (spin * radius - v_long) * radius * dt

To the driveline, that is a wheel of `inertia + damping * radius² * dt`: heavy while it grips and
light once it lets go. If the curve then disagrees with the damper, 4 to 6 are repeated.
"""

from abc import abstractmethod
from math import asin, atan, atan2, cos, exp, pi, sin, sqrt, tan
from typing import Final

from sandbox.core.clock import TICK
from sandbox.core.frame import WheelFrame
from sandbox.core.maths import GRAVITY, magnitude
from sandbox.core.stateful import Copyable, State
from sandbox.core.surfaces import SURFACES
from sandbox.vehicle.setup import CarSetup, Tire, TireModelName
from sandbox.vehicle.shaft import Shaft

EPSILON: Final = 0.01
"""Added to the forward speed, in m/s, so that a wheel at rest has a slip angle of zero."""

STATIC_GRIP_SPEED: Final = 0.5
"""Below this speed, in m/s, a tire on a slope sticks. It would otherwise creep at up to 0.4."""

TREAD_TIME: Final = 5 * TICK
"""The tread's damping over its stiffness: short, but a stopped car does not ring."""


class TireCurve(Copyable):
    """Force per unit load against slip in radians, on dry asphalt at the tire's nominal load."""

    peak_slip_angle: float
    """The least slip at which `grip` reaches `max_grip`, or comes close if it never does."""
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

    def peak_force(self, load: float, nominal_load: float) -> float:
        force: float = self.max_grip * nominal_load * (load / nominal_load) ** self.load_exponent
        return force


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
    """The most side force that one tire can give at a load, on dry asphalt and at its best."""
    return tire_curve(tire).peak_force(load, car.nominal_load(tire))


class Wheel(Shaft):
    """A tire, its brake and its spin.

    A tick is `roll`, then `predict` and `solve` until they agree, then `finish`.
    """

    REMEMBERS = (
        "spin", "damping", "impulse", "brake_impulse", "tread_lat", "preload_long", "preload_lat",
    )  # fmt: skip

    def __init__(self, setup: CarSetup, tire: Tire, x: float, y: float) -> None:
        self.x, self.y = x, y
        self.radius = setup.tires.radius
        self.inertia = setup.tires.inertia
        self.rolling_resistance = setup.tires.rolling_resistance
        self.curve = tire_curve(tire)
        self.longitudinal_grip = tire.longitudinal_grip
        self.relaxation_length = tire.relaxation_length
        self.pneumatic_trail, self.caster_trail = setup.tires.pneumatic_trail, setup.caster_trail
        self.nominal_load = setup.nominal_load(tire)
        self.creep_speed = _creep_speed(setup, tire)

        self.surface, self.on_road = SURFACES["asphalt"], True
        self.steer(0.0)
        self.condition_grip = self.grip_factor = 1.0
        """Factors on the force: from temperature, pressure and wear; and from these and camber."""
        self.softness = 1.0
        """A factor on the slip that a force takes, from pressure."""
        self.temperature: float | None = None
        self.pressure: float | None = None
        self.wear: float | None = None

        self.spin = self.damping = self.mobility = 0.0
        self.impulse = 0.0
        """The angular impulse of the driveline and the brake together, over this tick."""
        self.brake_impulse = 0.0
        self.tread_lat = 0.0
        """The sideways velocity that the tread has so far taken up."""
        self.preload_long = self.preload_lat = 0.0
        """The tread's deflection at a standstill, as the slip velocity of the same force."""
        self.sticking = False

    def steer(self, angle: float) -> None:
        self.steer_angle = angle
        self.cos_steer = cos(angle)
        self.sin_steer = sin(angle)

    def roll(
        self, forward: float, leftward: float, yaw_rate: float, load: float, brake_torque: float
    ) -> None:
        """Steps 1 to 3, and all else that holds for the whole tick."""
        # 1. Contact velocity
        forward -= yaw_rate * self.y
        leftward += yaw_rate * self.x
        long = forward * self.cos_steer + leftward * self.sin_steer
        lat = leftward * self.cos_steer - forward * self.sin_steer

        # 2. Slip angle
        self.slip_angle = atan2(lat, abs(long) + EPSILON)
        if self.sticking:
            long += self.preload_long
            lat += self.preload_lat
        self.velocity_long, self.velocity_lat = long, lat
        speed, creep_speed = abs(long) + EPSILON, self.creep_speed
        self.rolling_speed = speed if speed > creep_speed else creep_speed

        # 3. Relaxation. It fades out toward a crawl, where it would be a spring with no damper.
        lag = 0.0
        if self.relaxation_length and speed > creep_speed:
            lag = exp(-magnitude(long, lat) * TICK / self.relaxation_length)
            if speed < 2.0 * creep_speed:
                lag *= speed / creep_speed - 1.0
        self.tread_lat = lat + (self.tread_lat - lat) * lag

        # Force grows as nominal load * (load / nominal load) ^ (1 - load sensitivity).
        surface, nominal = self.surface, self.nominal_load
        bearing: float = nominal * (load / nominal) ** self.curve.load_exponent
        self.load, self.effective_load = load, bearing * surface.grip * self.grip_factor
        self.stretch = surface.stretch * self.softness
        # Rolling resistance is one more brake, so it stops a car and never backs it up.
        rolling_force = load * (self.rolling_resistance + surface.rolling_resistance)
        self.brake_limit = (brake_torque + rolling_force * self.radius) * TICK
        self.old_momentum = self.inertia * self.spin

    def predict(self) -> None:
        """The implicit step for the spin, with the present damping and impulse."""
        drag = self.damping * self.radius * TICK
        self.mobility = mobility = 1.0 / (self.inertia + drag * self.radius)
        self.spin = (self.old_momentum + self.impulse + drag * self.velocity_long) * mobility

    def push(self, impulse: float) -> None:
        self.impulse += impulse
        self.spin += impulse * self.mobility

    def solve(self) -> float:
        """Steps 4 to 6, once the driveline has pushed. Returns how far off the guess was, in N."""
        # The brake is an impulse that stops the wheel, clamped to what it can hold.
        radius, limit = self.radius, self.brake_limit
        wanted = self.brake_impulse - self.spin / self.mobility
        held = -limit if wanted < -limit else limit if wanted > limit else wanted
        braking = held - self.brake_impulse
        self.brake_impulse = held
        self.impulse += braking

        # 4 and 5. Slip velocity and combined slip
        slip_long = (self.spin + braking * self.mobility) * radius - self.velocity_long
        sliding = magnitude(slip_long / self.longitudinal_grip, self.tread_lat) + 1e-12
        self.slip_long, self.slip = slip_long, atan2(sliding, self.rolling_speed) / self.stretch

        # 6. Force, as that of a damper
        damping = self.effective_load * self.curve.grip(self.slip) / sliding
        error = abs(braking) / (radius * TICK) + abs((damping - self.damping) * slip_long)
        self.damping = damping
        return error

    def finish(self) -> WheelFrame:
        """Step 7, and what the wheel did on this tick."""
        force_long, force_lat = self.damping * self.slip_long, -self.damping * self.tread_lat
        # The spin is made to agree with the force, so the solver's error loses no momentum.
        momentum = self.old_momentum + self.impulse - force_long * self.radius * TICK
        self.spin = momentum / self.inertia

        # 7. On the chassis
        self.force_x = force_x = force_long * self.cos_steer - force_lat * self.sin_steer
        self.force_y = force_y = force_long * self.sin_steer + force_lat * self.cos_steer
        self.torque = self.x * force_y - self.y * force_x

        self.frame = frame = WheelFrame()
        frame.slip_angle = self.slip_angle
        frame.slip_ratio = self.slip_long / self.rolling_speed
        frame.load = self.load
        frame.force_long = force_long
        frame.force_lat = force_lat
        frame.steer_angle = self.steer_angle
        frame.velocity_long = self.velocity_long
        frame.velocity_lat = self.velocity_lat
        frame.slip_speed = magnitude(self.slip_long, self.tread_lat)
        frame.saturation = self.slip / self.curve.peak_slip_angle
        frame.peak_slip_angle = self.curve.peak_slip_angle * self.stretch
        frame.peak_force = self.curve.max_grip * self.effective_load
        frame.surface = self.surface.name
        frame.on_road = self.on_road
        frame.temperature = self.temperature
        frame.pressure = self.pressure
        frame.wear = self.wear
        frame.longitudinal_grip = self.longitudinal_grip
        return frame

    def steer_torque(self) -> float:
        """Step 8, for a front wheel.

        The side force acts behind the middle of the contact patch, which lengthens with load.
        The patch lets go from its rear, so that trail is gone by the peak of grip, and the
        steering goes light. The caster's trail stays, and turns the wheel the way that it travels.
        """
        frame, trail = self.frame, self.caster_trail
        if frame.saturation < 1.0:
            gripping = 1.0 - frame.saturation * frame.saturation
            pneumatic = self.pneumatic_trail * sqrt(frame.load / self.nominal_load) * gripping
            trail += pneumatic * frame.velocity_long / self.rolling_speed  # ahead, in reverse
        return -frame.force_lat * trail

    def roll_freely(self, speed: float, load: float) -> WheelFrame:
        """Before the first tick: rolling at a speed, with nothing yet to hold the wheel back."""
        self.roll(speed, 0.0, 0.0, load, 0.0)
        self.brake_limit = 0.0
        self.predict()
        self.solve()
        return self.finish()

    def stick(self) -> None:
        """Static grip, after a tick on a slope.

        A damper pushes only while it slips, so a parked car would creep downhill. Near a
        standstill the tread is also a spring, wound up by the slip until it carries the force.
        """
        if not self.sticking and abs(self.velocity_long) >= 2 * STATIC_GRIP_SPEED:
            return
        long, lat, rate = self.preload_long, self.preload_lat, TICK / TREAD_TIME
        speed = abs(self.velocity_long - long) + abs(self.velocity_lat - lat)
        if speed < STATIC_GRIP_SPEED:
            long -= (self.slip_long + long) * rate
            lat += (self.velocity_lat - lat) * rate
            most = self.frame.peak_slip_angle * self.creep_speed
            kept = most / max(magnitude(long, lat), most)
        else:
            kept = 1.0 - rate if speed < 2 * STATIC_GRIP_SPEED else 0.0
        self.preload_long, self.preload_lat, self.sticking = long * kept, lat * kept, kept > 0.0

    def load_state(self, state: State) -> None:
        super().load_state(state)
        self.sticking = bool(self.preload_long or self.preload_lat)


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
