"""A person at this machine: their controls, their assist, and what their hands feel."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import copysign

from sandbox.app.application import App
from sandbox.app.hud.notices import Notices
from sandbox.app.input.devices import PlayerInput
from sandbox.app.input.force_feedback import road_force
from sandbox.app.settings import ASSISTS
from sandbox.core.clock import TICK
from sandbox.core.controls import REVERSE, AssistLevel, Controls
from sandbox.core.frame import Frame, Hit
from sandbox.core.maths import clamp
from sandbox.drivers.reversing import BrakeToReverse
from sandbox.game.run import CarEntry, Seat
from sandbox.render.smoke import thickness
from sandbox.track.event import ASSIST_LEVELS
from sandbox.vehicle.setup import CarSetup

SLIDE_RUMBLE = 0.35
OFF_ROAD_RUMBLE = 0.3
HARDEST_HIT = 3.0
"""A hit that changes the car's speed by this much shakes the pad with all its strength."""
JOLT_SECONDS = 0.3
STICK_CURVE = 1.5
"""Above 1, the middle of the stick's travel steers more finely."""
ASSISTED_TURN = 90.0
"""Where an assist steers, turning a wheel by these degrees asks for as much as a key does."""
CENTERING = 0.5
"""The force that then brings the wheel back from that turn."""


class PlayerDriver:
    """The `Driver` that is a person at the keys, a pad or a wheel."""

    def __init__(self, app: App, devices: PlayerInput) -> None:
        self.asked = Controls()
        """The latest controls, before the assist."""
        self.assist: AssistLevel = "off"
        """The one that its controls go through."""
        self._app, self._devices = app, devices
        self._chosen_gear: int | None = None
        self._backing_up = BrakeToReverse()

    def shift(self, steps: int, frame: Frame, car: CarSetup) -> None:
        gear = (frame.gear if self._chosen_gear is None else self._chosen_gear) + steps
        self._chosen_gear = max(REVERSE, min(gear, len(car.drivetrain.gears)))

    def drive(self, frame: Frame, others: Sequence[Frame] = ()) -> Controls:
        """Between shifts, a manual box stays in the gear that the car is in, so it follows a
        reset, a rewind or the robot's driving."""
        settings, controls = self._app.settings, self._devices.controls()
        chosen, self._chosen_gear = self._chosen_gear, None
        controls, wheel = (
            replace(controls, steer=self._steer(controls.steer)),
            self._devices.own_wheel,
        )
        if wheel and wheel.gear is not None:
            controls = replace(controls, gear=wheel.gear)
        elif settings.manual_gears:
            controls = replace(controls, gear=frame.gear if chosen is None else chosen)
        self.asked = self._backing_up.apply(controls, frame)
        return self.asked

    def _steer(self, steer: float) -> float:
        """Sensitivity bends a stick's response. Below 1, a key takes up to half a second to
        build full steering, and lets go at once. A stick or a wheel is never delayed."""
        devices, sensitivity = self._devices, self._app.settings.steering_sensitivity
        if (wheel := devices.own_wheel) and wheel.steers:
            full = wheel.settings.lock_deg if self.assist == "off" else ASSISTED_TURN
            return clamp(wheel.angle / full, -1.0, 1.0)
        # On `minimal` the stick is a hand that pulls against the road, and is taken as it is.
        curve = 1.0 if self.assist == "minimal" else STICK_CURVE
        wanted: float = abs(steer) ** (curve / sensitivity)
        if sensitivity < 1 and (devices.is_key_down("left") or devices.is_key_down("right")):
            held = max(self.asked.steer * copysign(1, steer), 0.0)
            wanted = min(wanted, held + TICK / (1 - sensitivity))
        return copysign(wanted, steer)


class LocalPlayer:
    seat: Seat

    def __init__(self, app: App, index: int, players: int) -> None:
        self.name = "You" if players == 1 else f"Player {index + 1}"
        self.input = app.input.player(index, players)
        self.notices = Notices()
        self.driver = PlayerDriver(app, self.input)
        self._app = app
        self.most_assist = ASSIST_LEVELS[-1]
        """An event may allow less."""
        self._assist_setting = "second_assist" if index else "assist"
        self._jolt = 0.0

    @property
    def chosen_assist(self) -> AssistLevel:
        level: AssistLevel = getattr(self._app.settings, self._assist_setting)
        return min(level, self.most_assist, key=ASSIST_LEVELS.index)

    @property
    def assist(self) -> AssistLevel:
        """`minimal` lets the road turn the front wheels, which a wheel's motor does already."""
        wheel = self.input.own_wheel
        is_by_motor = self.chosen_assist == "minimal" and wheel and wheel.gives_force
        return "off" if is_by_motor else self.chosen_assist

    def entry(self, setup: CarSetup) -> CarEntry:
        self._given_assist, setup = self.assist, self._app.settings.as_driven(setup)
        return CarEntry(setup, self._given_assist, self.driver, name=self.name)

    def step_assist(self) -> None:
        levels = ASSIST_LEVELS[ASSIST_LEVELS.index(self.most_assist) :: -1]
        level = levels[(levels.index(self.chosen_assist) + 1) % len(levels)]
        self._app.change_settings(**{self._assist_setting: level})
        by_motor = "your wheel's motor counter-steers"
        self.notices.say(f"Assist {level}: {ASSISTS[level] if self.assist == level else by_motor}")

    def follow_assist(self) -> None:
        """Before a frame's ticks: take up a change of the setting, or of the device that steers."""
        if self.assist != self._given_assist and self.seat.driver is self.driver:
            self._given_assist = self.assist
            self.seat.set_assist(self.assist)
        self.driver.assist = self.seat.assist

    def give_feedback(self, hits: Iterable[Hit], seconds: float) -> None:
        """Once a drawn frame, with the hits of all its ticks."""
        frame, setup = self.seat.frame, self.seat.setup
        self._jolt = max(self._jolt - seconds / JOLT_SECONDS, 0.0)
        for hit in hits:
            self._jolt = clamp(hit.impulse / setup.body.mass / HARDEST_HIT, self._jolt, 1.0)
        slide = SLIDE_RUMBLE * max(map(thickness, frame.wheels))
        bumps = OFF_ROAD_RUMBLE * (not frame.on_road and frame.speed > 2)
        self.input.rumble(max(self._jolt, slide, bumps))
        self._turn_wheel(seconds)

    def _turn_wheel(self, seconds: float) -> None:
        """An assist counter-steers already, so with one the wheel only returns to the center."""
        wheel, seat = self.input.own_wheel, self.seat
        if not (wheel and wheel.gives_force) or seat.driver is not self.driver or seat.robot_style:
            return
        centering = -CENTERING * wheel.angle / ASSISTED_TURN
        wheel.push(road_force(seat.frame) if seat.assist == "off" else centering, seconds)
