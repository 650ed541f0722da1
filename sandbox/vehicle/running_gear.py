"""Everything between the driver's controls and the forces on the chassis, one tick at a time."""

from math import hypot

from sandbox.core.controls import Controls
from sandbox.core.frame import WheelFrame
from sandbox.core.maths import GRAVITY
from sandbox.core.stateful import State, Stateful
from sandbox.vehicle.driveline import Driveline
from sandbox.vehicle.loads import LoadTransfer
from sandbox.vehicle.setup import CarSetup
from sandbox.vehicle.steering import Rack
from sandbox.vehicle.wheel import Wheel

AIR_DENSITY = 1.2

TOLERANCE = 0.01
"""How far the tires, brakes and driveline may disagree in all, as a share of the car's weight."""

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
        self.mass = body.mass
        self.rack = Rack(setup)
        self.driveline = Driveline(setup, self.wheels, speed)
        self._transfer = LoadTransfer(body)
        self._tolerance = TOLERANCE * body.mass * GRAVITY
        self._drag = AIR_DENSITY * body.drag_area / 2
        self._front_brake = brakes.torque * brakes.front_bias / 2
        self._rear_brake = brakes.torque / 2 - self._front_brake
        self._handbrake = brakes.handbrake_torque / 2

    def step(
        self, controls: Controls, forward: float, leftward: float, yaw_rate: float
    ) -> tuple[float, float, float, tuple[WheelFrame, ...]]:
        """Given the chassis's velocity: the forward force, leftward force and torque on it."""
        fl, fr, rl, rr = self.wheels
        fl.steer_angle, fr.steer_angle = self.rack.turn(controls.steer)
        fl.load, fr.load, rl.load, rr.load = self._transfer.wheel_loads()
        front_brake = controls.brake * self._front_brake
        rear_brake = controls.brake * self._rear_brake + controls.handbrake * self._handbrake
        fl.touch_ground(forward, leftward, yaw_rate, front_brake)
        fr.touch_ground(forward, leftward, yaw_rate, front_brake)
        rl.touch_ground(forward, leftward, yaw_rate, rear_brake)
        rr.touch_ground(forward, leftward, yaw_rate, rear_brake)
        speed = hypot(forward, leftward)
        self.driveline.begin(controls, speed)

        for _ in range(MAX_PASSES):
            error = self.driveline.solve() + fl.solve() + fr.solve() + rl.solve() + rr.solve()
            if error < self._tolerance:
                break
            for wheel in self.wheels:
                wheel.predict_spin()

        force_x = force_y = torque = 0.0
        frames = []
        for wheel in self.wheels:
            push_x, push_y, frame = wheel.finish()
            force_x += push_x
            force_y += push_y
            torque += wheel.x * push_y - wheel.y * push_x
            frames.append(frame)
        self._transfer.follow(force_x, force_y)
        drag = self._drag * speed
        return force_x - drag * forward, force_y - drag * leftward, torque, tuple(frames)

    def rolling_freely(self, speed: float) -> tuple[WheelFrame, ...]:
        """The wheels before the first tick, as the driver finds them."""
        frames = []
        for wheel, load in zip(self.wheels, self._transfer.wheel_loads(), strict=True):
            wheel.load = load
            wheel.touch_ground(speed, 0.0, 0.0, 0.0)
            wheel.brake_limit = 0.0
            wheel.solve()
            frames.append(wheel.finish()[2])
        return tuple(frames)

    def save_state(self) -> tuple[State, ...]:
        return tuple([part.save_state() for part in self._parts()])

    def load_state(self, states: tuple[State, ...]) -> None:
        for part, state in zip(self._parts(), states, strict=True):
            part.load_state(state)

    def take_over_from(self, other: "RunningGear") -> None:
        """Carry on from a car with another setup, with the same steering, revs and wheelspin."""
        self.rack.load_state(other.rack.save_state())
        self._transfer.load_state(other._transfer.save_state())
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
