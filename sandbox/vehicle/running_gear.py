"""Everything between the driver's controls and the forces on the chassis, one tick at a time."""

from math import cos, hypot, sin

from sandbox.core.controls import Controls
from sandbox.core.frame import WheelFrame
from sandbox.core.stateful import State, Stateful
from sandbox.vehicle.driveline import Driveline
from sandbox.vehicle.loads import LoadTransfer
from sandbox.vehicle.setup import CarSetup
from sandbox.vehicle.steering import Rack
from sandbox.vehicle.wheel import Wheel

AIR_DENSITY = 1.2

MAX_PASSES = 12
"""Steady driving takes one pass; a tire letting go or a brake biting takes a few."""


class RunningGear:
    """Works in the chassis's axes: x forward and y to the left of the center of mass."""

    def __init__(self, setup: CarSetup, speed: float) -> None:
        body, tires, brakes = setup.body, setup.tires, setup.brakes
        axles = (tires.front, tires.front, tires.rear, tires.rear)
        self.wheels = tuple(
            Wheel(setup, tire, x, y) for tire, (x, y) in zip(axles, body.wheel_places, strict=True)
        )
        for wheel in self.wheels:
            wheel.spin = speed / wheel.radius
        self.rack = Rack(setup)
        self.driveline = Driveline(setup, self.wheels, speed)
        self._transfer = LoadTransfer(body)
        self._drag = AIR_DENSITY * body.drag_area / 2
        self._front_brake = brakes.torque * brakes.front_bias / 2
        self._rear_brake = brakes.torque / 2 - self._front_brake
        self._handbrake = brakes.handbrake_torque / 2

    def step(
        self, controls: Controls, forward: float, leftward: float, yaw_rate: float
    ) -> tuple[float, float, float, tuple[WheelFrame, ...]]:
        """Given the chassis's velocity: the forward force, leftward force and torque on it."""
        fl, fr, rl, rr = wheels = self.wheels
        fl.steer_angle, fr.steer_angle = self.rack.turn(controls.steer)
        fl.load, fr.load, rl.load, rr.load = self._transfer.wheel_loads()
        front_brake = controls.brake * self._front_brake
        rear_brake = controls.brake * self._rear_brake + controls.handbrake * self._handbrake
        speed = hypot(forward, leftward)

        for wheel in wheels:
            along, across = cos(wheel.steer_angle), sin(wheel.steer_angle)
            x_speed, y_speed = forward - yaw_rate * wheel.y, leftward + yaw_rate * wheel.x
            wheel.touch_ground(
                x_speed * along + y_speed * across,
                y_speed * along - x_speed * across,
                front_brake if wheel.x > 0 else rear_brake,
            )
        self.driveline.begin(controls, speed)
        self._solve()

        force_x = force_y = torque = 0.0
        for wheel in wheels:
            along, across = cos(wheel.steer_angle), sin(wheel.steer_angle)
            push_x = wheel.force_long * along - wheel.force_lat * across
            push_y = wheel.force_long * across + wheel.force_lat * along
            force_x += push_x
            force_y += push_y
            torque += wheel.x * push_y - wheel.y * push_x
        self._transfer.follow(force_x, force_y)
        drag = self._drag * speed
        frames = (fl.finish(), fr.finish(), rl.finish(), rr.finish())
        return force_x - drag * forward, force_y - drag * leftward, torque, frames

    def _solve(self) -> None:
        """Find spins on which the tires, the brakes and the driveline all agree."""
        for _ in range(MAX_PASSES):
            for wheel in self.wheels:
                wheel.predict_spin()
            settled = self.driveline.solve()
            for wheel in self.wheels:
                settled &= wheel.solve_brake() & wheel.solve_grip()
            if settled:
                return

    def rolling_freely(self, speed: float) -> tuple[WheelFrame, ...]:
        """The wheels before the first tick."""
        for wheel, load in zip(self.wheels, self._transfer.wheel_loads(), strict=True):
            wheel.load = load
            wheel.touch_ground(speed, 0.0, 0.0)
            wheel.solve_grip()
        return tuple(wheel.finish() for wheel in self.wheels)

    def save(self) -> tuple[State, ...]:
        return tuple([part.save() for part in self._parts()])

    def load(self, states: tuple[State, ...]) -> None:
        for part, state in zip(self._parts(), states, strict=True):
            part.load(state)

    def take_over_from(self, other: "RunningGear") -> None:
        """Carry on from a car with another setup, with the same steering, revs and wheelspin."""
        self.rack.load(other.rack.save())
        self._transfer.load(other._transfer.save())
        self.driveline.engine.intake = other.driveline.engine.intake
        for mine, theirs in zip(self.wheels, other.wheels, strict=True):
            mine.spin = theirs.spin * theirs.radius / mine.radius
        self.driveline.engage(other.driveline.gearbox.gear, other.driveline.tread_speed)

    def _parts(self) -> tuple[Stateful, ...]:
        driveline = self.driveline
        return (
            *self.wheels,
            *driveline.differentials,
            driveline,
            driveline.engine,
            driveline.gearbox,
            self.rack,
            self._transfer,
        )
