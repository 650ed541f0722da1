"""A vehicle: everything between the driver's controls and the forces on the chassis.

It knows nothing of the world. It is told the chassis's velocity, and each wheel its surface.
"""

from itertools import islice
from math import atan2, cos, radians, sin
from typing import Final

from sandbox.core.clock import TICK
from sandbox.core.controls import Controls
from sandbox.core.frame import WheelFrame
from sandbox.core.maths import GRAVITY, magnitude
from sandbox.core.stateful import Copyable, State, Stateful
from sandbox.vehicle.driveline import Driveline
from sandbox.vehicle.setup import AIR_DENSITY, CarSetup
from sandbox.vehicle.suspension import SprungBody, load_transfer
from sandbox.vehicle.tire_heat import TireThermalModel
from sandbox.vehicle.tires import Wheel

TOLERANCE: Final = 0.01
"""How far the tires, brakes and driveline may disagree in all, as a share of the car's weight."""

MOST_PASSES: Final = 12
"""Steady driving takes one pass; a tire letting go or a brake biting takes a few."""


class SteeringRack(Stateful):
    """Turns the front wheels, within its lock and rate, with Ackermann geometry and toe."""

    REMEMBERS = ("angle",)

    def __init__(self, setup: CarSetup, left: Wheel, right: Wheel) -> None:
        self._left, self._right = left, right
        self._lock = radians(setup.steering.lock_deg)
        self._step = radians(setup.steering.rate_deg_s) * TICK
        self._spread = setup.steering.ackermann * setup.body.track_width / 2 / setup.body.wheelbase
        self._toe = radians(setup.suspension.front.toe_deg) if setup.suspension else 0.0
        self.angle = 0.0
        """Of an imagined wheel at the middle of the axle."""

    def turn(self, steer: float) -> None:
        """Move toward a share of the lock for a tick."""
        gap, step = steer * self._lock - self.angle, self._step
        self.angle = angle = self.angle + (-step if gap < -step else step if gap > step else gap)
        across, along = sin(angle), cos(angle)
        # With full Ackermann, both wheels' axles meet the rear axle's line at one point.
        shift = self._spread * across
        self._left.steer(atan2(across, along - shift) - self._toe)
        self._right.steer(atan2(across, along + shift) + self._toe)


class Vehicle(Copyable):
    """Works in the chassis's axes: x forward and y to the left of the center of mass."""

    def __init__(self, setup: CarSetup, speed: float) -> None:
        body, tires, brakes = setup.body, setup.tires, setup.brakes
        axles = (tires.front, tires.front, tires.rear, tires.rear)
        self.wheels = fl, fr, rl, rr = tuple(
            Wheel(setup, tire, x, y) for tire, (x, y) in zip(axles, body.wheel_places, strict=True)
        )
        for wheel in self.wheels:
            wheel.spin = speed / wheel.radius
        if setup.suspension:
            rl.steer(-radians(setup.suspension.rear.toe_deg))
            rr.steer(radians(setup.suspension.rear.toe_deg))
        self.mass = body.mass
        self.rack = SteeringRack(setup, fl, fr)
        self.driveline = Driveline(setup, self.wheels, speed)
        self.loads = load_transfer(setup)
        self._sprung = self.loads if isinstance(self.loads, SprungBody) else None
        self.thermal_models: list[TireThermalModel] = []
        if heat := tires.heat:
            pressures = [heat.front_pressure] * 2 + [heat.rear_pressure] * 2
            self.thermal_models = list(map(TireThermalModel, [heat] * 4, pressures, self.wheels))
        self._weight = body.mass * GRAVITY
        self._tolerance = TOLERANCE * body.mass * GRAVITY
        self._drag = AIR_DENSITY * body.drag_area / 2
        self._has_downforce = bool(body.front_downforce or body.rear_downforce)
        self._front_brake = brakes.torque * brakes.front_bias / 2
        self._rear_brake = brakes.torque / 2 - self._front_brake
        self._handbrake = brakes.handbrake_torque / 2
        driveline = self.driveline
        self._parts: list[Stateful] = [*self.wheels, *self.thermal_models, *driveline.differentials]
        self._parts += driveline, driveline.engine, driveline.gearbox, self.rack, self.loads
        self.steer_torque = 0.0

    def step(
        self,
        tick: int,
        controls: Controls,
        forward: float,
        leftward: float,
        yaw_rate: float,
        weight: float | None = None,
    ) -> tuple[float, float, float, tuple[WheelFrame, ...]]:
        """Given the chassis's velocity: the forward force, leftward force and torque on it.

        `weight` is how hard the car presses on ground that is not flat.
        """
        fl, fr, rl, rr = self.wheels
        self.rack.turn(controls.steer)
        if self._sprung:
            self._sprung.lean_wheels(self.wheels, self.rack.angle)
        if weight is not None or self._has_downforce:
            self.loads.carry(self._weight if weight is None else weight, forward)
        fl_load, fr_load, rl_load, rr_load = self.loads.wheel_loads()
        front_brake = controls.brake * self._front_brake
        rear_brake = controls.brake * self._rear_brake + controls.handbrake * self._handbrake
        speed = magnitude(forward, leftward)
        self.driveline.begin(controls, speed)

        fl.roll(forward, leftward, yaw_rate, fl_load, front_brake)
        fr.roll(forward, leftward, yaw_rate, fr_load, front_brake)
        rl.roll(forward, leftward, yaw_rate, rl_load, rear_brake)
        rr.roll(forward, leftward, yaw_rate, rr_load, rear_brake)
        for _ in range(MOST_PASSES):
            for wheel in self.wheels:
                wheel.predict()
            error = self.driveline.solve() + fl.solve() + fr.solve() + rl.solve() + rr.solve()
            if error < self._tolerance:
                break

        frames = fl.finish(), fr.finish(), rl.finish(), rr.finish()
        self.steer_torque = fl.steer_torque() + fr.steer_torque()
        force_x = fl.force_x + fr.force_x + rl.force_x + rr.force_x
        force_y = fl.force_y + fr.force_y + rl.force_y + rr.force_y
        torque = fl.torque + fr.torque + rl.torque + rr.torque
        self.loads.follow(force_x, force_y)
        if self.thermal_models:
            self.thermal_models[tick % 4].advance()
        if weight is not None:
            for wheel in self.wheels:
                wheel.stick()
        drag = self._drag * speed
        return force_x - drag * forward, force_y - drag * leftward, torque, frames

    def rolling_freely(self, speed: float) -> tuple[WheelFrame, ...]:
        """The wheels before the first tick, as the driver finds them."""
        loads = zip(self.wheels, self.loads.wheel_loads(), strict=True)
        return tuple(wheel.roll_freely(speed, load) for wheel, load in loads)

    def save_state(self) -> State:
        return tuple([getattr(part, name) for part in self._parts for name in part.REMEMBERS])

    def load_state(self, state: State) -> None:
        numbers = iter(state)
        for part in self._parts:
            part.load_state(tuple(islice(numbers, len(part.REMEMBERS))))
        for model in self.thermal_models:
            model.apply()

    def take_over_from(self, other: "Vehicle") -> None:
        """Carry on from a car with another setup, with the same steering, revs and wheelspin."""
        self.rack.angle = other.rack.angle
        for name in set(self.loads.REMEMBERS) & set(other.loads.REMEMBERS):
            setattr(self.loads, name, getattr(other.loads, name))
        self.driveline.engine.intake = other.driveline.engine.intake
        for mine, theirs in zip(self.wheels, other.wheels, strict=True):
            mine.spin = theirs.spin * theirs.radius / mine.radius
            mine.tread_lat = theirs.tread_lat
        self.driveline.engage(other.driveline.gearbox.gear, other.driveline.tread_speed)
        self.take_tires_from(other)

    def take_tires_from(self, other: "Vehicle") -> None:
        """Keep another vehicle's tire temperatures and wear, if both have them."""
        for mine, theirs in zip(self.thermal_models, other.thermal_models, strict=False):
            mine.load_state(theirs.save_state())
            mine.apply()
