"""The load on each wheel, and how the body leans and the wheels stand as it shifts.

Tire forces act at the ground, below the center of mass, and so move load between the wheels.
Only they do: a wall pushes on the body at the height of its center of mass, and moves none.
"""

from math import radians, sin
from typing import ClassVar, Final

from sandbox.core.clock import TICK
from sandbox.core.maths import GRAVITY, clamp
from sandbox.core.stateful import Copyable, State, Stateful
from sandbox.vehicle.setup import AIR_DENSITY, DEFAULT_ROLL_BALANCE, Axle, CarSetup, Suspension
from sandbox.vehicle.tires import Wheel

WheelLoads = tuple[float, float, float, float]

SETTLING_TIME: Final = 0.08
"""Stands in for springs and dampers, in s: a body that rolls at 2 Hz takes about this long."""

TIRE_RATE: Final = 200e3
"""A tire's own vertical stiffness, in N/m, in series with the springs. Typical of a road tire."""

ROLL_GYRATION: Final = 0.33
"""The radius of gyration in roll, in track widths. CommonRoad's three cars have 0.33 to 0.38."""

BUMP_STOP: Final = radians(12)
"""The body leans no further: about 15 cm of travel at each wheel."""

BEST_LEAN: Final = radians(4)
LEAN_GAIN: Final = 0.03
"""A tire that leans into the turn by BEST_LEAN grips this much better than an upright one.
Race engineers aim for 2 to 5° on radial tires; the gain is our estimate."""
LEAST_GRIP: Final = 0.75
"""What is left of a tire's grip when it runs on its shoulder."""


class LoadTransfer(Stateful):
    """A car with no `[suspension]`: the load follows the lever rule with a lag."""

    REMEMBERS: ClassVar[tuple[str, ...]] = ("rearward", "rightward")

    def __init__(self, setup: CarSetup) -> None:
        body = setup.body
        self._front_weight, self._front_downforce = body.front_weight, body.front_downforce
        self._downforce = body.front_downforce + body.rear_downforce
        self._pitch_lever = body.cg_height / body.wheelbase
        self._roll_lever = body.cg_height / body.track_width
        self.front_share = body.roll_balance
        """Of the sideways transfer."""
        self.rearward = self.rightward = 0.0
        """The load moved to the rear axle, and to the right-hand wheels."""
        self.roll = self.pitch = self._damper_shift = 0.0
        self.carry(body.mass * GRAVITY, 0.0)

    def carry(self, weight: float, speed: float) -> None:
        """Set what the wheels share: how hard the car presses on the ground, plus downforce."""
        pressure = AIR_DENSITY / 2 * speed * speed if weight else 0.0
        self._total = weight + pressure * self._downforce
        self._static_front = weight * self._front_weight + pressure * self._front_downforce

    def follow(self, force_long: float, force_lat: float) -> None:
        """Move the load for a tick, under the sum of the tire forces."""
        self.rearward += (force_long * self._pitch_lever - self.rearward) * (TICK / SETTLING_TIME)
        self.rightward += (force_lat * self._roll_lever - self.rightward) * (TICK / SETTLING_TIME)

    def settle(self, force_long: float, force_lat: float) -> None:
        """Go straight to where steady forces would leave the load."""
        self.rearward = force_long * self._pitch_lever
        self.rightward = force_lat * self._roll_lever

    def wheel_loads(self) -> WheelLoads:
        """Never negative, and always adding up to what is carried."""
        total, front = self._total, self._static_front - self.rearward
        front = (0.0 if front < 0.0 else total if front > total else front) / 2.0
        rear = total / 2.0 - front
        front_shift = self.rightward * self.front_share + self._damper_shift
        rear_shift = self.rightward - front_shift
        if not (-front <= front_shift <= front and -rear <= rear_shift <= rear):
            # A wheel has lifted, and the other axle takes the rest of the roll.
            front_shift = clamp(self.rightward - clamp(rear_shift, -rear, rear), -front, front)
            rear_shift = clamp(self.rightward - front_shift, -rear, rear)
        return front - front_shift, front + front_shift, rear - rear_shift, rear + rear_shift


class SprungBody(LoadTransfer):
    """A car with a `[suspension]`: roll and pitch are damped springs, and they move the load.

        inertia * angle'' = force * height + weight * height * angle - K * angle - C * angle'
        load moved        = (K * angle + C * angle') / track width, or / wheelbase

    This is the roll model of Milliken's "Race Car Vehicle Dynamics", chapter 18, with the roll
    axis on the ground and all the mass sprung.
    """

    REMEMBERS = (*LoadTransfer.REMEMBERS, "roll", "roll_rate", "pitch", "pitch_rate", "cornering")

    def __init__(self, setup: CarSetup, suspension: Suspension) -> None:
        super().__init__(setup)
        body, front, rear = setup.body, suspension.front, suspension.rear
        self._weight = body.mass * GRAVITY
        self._track_width, self._wheelbase = body.track_width, body.wheelbase
        (front_k, front_c), (rear_k, rear_c) = (
            _rates(axle, axle.anti_roll_bar, body.track_width / 2) for axle in (front, rear)
        )
        roll_inertia = body.mass * (ROLL_GYRATION * body.track_width) ** 2
        self._rolling = _Oscillator(setup, roll_inertia, front_k + rear_k, front_c + rear_c)
        trim = body.roll_balance - DEFAULT_ROLL_BALANCE
        self.front_share = clamp(front_k / (front_k + rear_k) + trim, 0.0, 1.0)
        # While the body is moving, the dampers share the load out in their own proportion.
        spring_share = front_k / (front_k + rear_k)
        self._front_damping = (front_c - spring_share * (front_c + rear_c)) / body.track_width

        # The body pitches about the point that leaves the total load unchanged.
        (front_k, front_c), (rear_k, rear_c) = (
            _rates(axle, 0.0, body.wheelbase) for axle in (front, rear)
        )
        self._pitching = _Oscillator(
            setup, body.inertia, _in_series(front_k, rear_k), _in_series(front_c, rear_c)
        )
        self._caster = radians(suspension.caster_deg)
        self._front_camber, self._rear_camber = radians(front.camber_deg), radians(rear.camber_deg)
        self._front_tilt, self._rear_tilt = 1.0 - front.camber_gain, 1.0 - rear.camber_gain
        self.roll_rate = self.pitch_rate = 0.0
        self.cornering = 0.0
        """The tires' side force, in weights of the car, from -1 to 1."""

    def follow(self, force_long: float, force_lat: float) -> None:
        self.roll, self.roll_rate, moment = self._rolling.step(self.roll, self.roll_rate, force_lat)
        self.rightward = moment / self._track_width
        self._damper_shift = self._front_damping * self.roll_rate
        self.pitch, self.pitch_rate, moment = self._pitching.step(
            self.pitch, self.pitch_rate, force_long
        )
        self.rearward = moment / self._wheelbase
        self.cornering = clamp(force_lat / self._weight, -1.0, 1.0)

    def load_state(self, state: State) -> None:
        super().load_state(state)
        self._damper_shift = self._front_damping * self.roll_rate

    def settle(self, force_long: float, force_lat: float) -> None:
        super().settle(force_long * self._pitching.gain, force_lat * self._rolling.gain)

    def lean_wheels(self, wheels: tuple[Wheel, ...], steer_angle: float) -> None:
        """Set each tire's grip from its lean, which is positive with its top to the left.

        grip = 1 + LEAN_GAIN * x * (2 * cornering - x),  x = lean / BEST_LEAN
        """
        fl, fr, rl, rr = wheels
        front = self._caster * sin(steer_angle) - self._front_tilt * self.roll
        rear = -self._rear_tilt * self.roll
        twice_cornering = 2.0 * self.cornering
        for wheel, lean in (
            (fl, front + self._front_camber),
            (fr, front - self._front_camber),
            (rl, rear + self._rear_camber),
            (rr, rear - self._rear_camber),
        ):
            x = lean / BEST_LEAN
            grip = 1.0 + LEAN_GAIN * x * (twice_cornering - x)
            wheel.grip_factor = wheel.condition_grip * (grip if grip > LEAST_GRIP else LEAST_GRIP)


class _Oscillator(Copyable):
    """Roll or pitch, stepped by the implicit Euler method, which is stable for any spring."""

    def __init__(self, setup: CarSetup, inertia: float, stiffness: float, damping: float) -> None:
        self._height = setup.body.cg_height
        self._stiffness, self._damping = stiffness, damping
        # Leaning moves the weight outward. The cap keeps a tall car on soft springs upright.
        self._toppling = min(setup.body.mass * GRAVITY * self._height, stiffness / 4)
        self._restoring = stiffness - self._toppling
        self._response = TICK / (inertia + damping * TICK + self._restoring * TICK * TICK)
        self.gain = stiffness / self._restoring
        """The steady load transfer, over that of a body that does not lean."""

    def step(self, angle: float, rate: float, force: float) -> tuple[float, float, float]:
        """The next angle and rate, and the moment that the suspension passes to the wheels."""
        moment = force * self._height
        rate += (moment - self._restoring * (angle + rate * TICK) - self._damping * rate) * (
            self._response
        )
        angle += rate * TICK
        if -BUMP_STOP < angle < BUMP_STOP:
            return angle, rate, self._stiffness * angle + self._damping * rate
        angle = clamp(angle, -BUMP_STOP, BUMP_STOP)
        return angle, 0.0, moment + self._toppling * angle


def load_transfer(setup: CarSetup) -> LoadTransfer:
    return SprungBody(setup, setup.suspension) if setup.suspension else LoadTransfer(setup)


def steady_loads(
    setup: CarSetup, force_long: float, force_lat: float, speed: float = 0.0
) -> WheelLoads:
    """The wheel loads on level ground, under tire forces that have held for a while."""
    transfer = load_transfer(setup)
    transfer.carry(setup.body.mass * GRAVITY, speed)
    transfer.settle(force_long, force_lat)
    return transfer.wheel_loads()


def _rates(axle: Axle, bar: float, lever: float) -> tuple[float, float]:
    """The angular stiffness and damping that an axle's two wheels give at the end of a lever."""
    spring = axle.spring_rate + bar
    travel = TIRE_RATE / (TIRE_RATE + spring)  # the spring's share; the tire gives the rest
    return 2 * lever**2 * spring * travel, 2 * lever**2 * axle.damping * travel**2


def _in_series(first: float, second: float) -> float:
    return first * second / (first + second)
