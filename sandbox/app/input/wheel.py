"""A steering wheel with its pedals, shifter and handbrake, on however many devices."""

from typing import TYPE_CHECKING

from sandbox.app.input.force_feedback import ForceLimiter, rack_force
from sandbox.app.input.levels import InputLevels
from sandbox.app.input.wheel_bindings import GEARS, MENU_BUTTONS, WheelSettings
from sandbox.core.controls import NEUTRAL

if TYPE_CHECKING:
    from sandbox.app.input.joysticks import Joystick

_TAKEN_UP_AT = 8.0
"""Degrees of turn which show that somebody holds it."""
_HAT_BUTTONS = {button: f"hat 0 {side}" for button, side in MENU_BUTTONS.items()}


class SteeringWheel(InputLevels):
    """Its levels are named by `WheelControl`. Those of an unplugged device are missing."""

    def __init__(self) -> None:
        super().__init__()
        self.settings = WheelSettings()
        self.angle = 0.0
        """Degrees to the left."""
        self.steers = False
        """From when it is turned or its throttle pressed, until a key or a stick steers."""
        self.lever_shifts = False
        """From when the H-pattern lever is used, until the gears are changed some other way."""
        self.has_focus = True
        self.is_being_set_up = False
        """Its buttons then do nothing, as each press is an answer."""
        self._base: Joystick | None = None
        self._limiter: ForceLimiter | None = None
        self._rate = self._left_at = 0.0

    @property
    def is_connected(self) -> bool:
        return self._base is not None

    @property
    def has_motor(self) -> bool:
        return self._limiter is not None

    @property
    def gives_force(self) -> bool:
        return self.steers and self.has_motor and self.settings.force > 0

    @property
    def gear(self) -> int | None:
        """Where the H-pattern lever is, if that is what shifts."""
        return self._lever_position() if self.lever_shifts else None

    def poll(self, joysticks: "list[Joystick]", seconds: float) -> list[str]:
        """Read its devices, and name the controls that have gone down."""
        readings = {each.id: (each, each.read()) for each in joysticks}
        levels: dict[str, float] = {
            button: max(values[hat] for _, values in readings.values() if hat in values)
            for button, hat in _HAT_BUTTONS.items()
            if any(hat in values for _, values in readings.values())
        }
        base, angle = None, 0.0
        for control, binding in self.settings.controls.items():
            joystick, values = readings.get(binding.device, (None, {}))
            if joystick is None or binding.input not in values:
                continue
            reading = values[binding.input]
            if control == "steer":
                base, angle = joystick, binding.turn(reading) * self.settings.rotation_deg / 2
            else:
                is_silent = joystick.is_silent(binding.input)
                levels[control] = 0.0 if is_silent else binding.level(reading)
        known = set(self.levels)
        # What is down as it is plugged in, such as a lever in gear, was not pressed just now.
        pressed = [control for control in self._take(levels) if control in known]
        self._follow_turn(base, angle, seconds)
        self._follow_hands(pressed)
        return pressed

    def put_down(self) -> None:
        if self.steers:
            self.steers = self.lever_shifts = False
            self.release()
        self._left_at = self.angle

    def push(self, force: float, seconds: float, strength: float | None = None) -> None:
        """From -1 to 1, positive to the left. Call it every frame for as long as it should last."""
        if self._limiter and self.has_focus:
            settings = self.settings
            strength = settings.force if strength is None else strength
            force += rack_force(self.angle, self._rate, settings.lock_deg)
            self._limiter.push(force, -strength if settings.invert_force else strength, seconds)

    def release(self) -> None:
        """End the force now."""
        if self._limiter:
            self._limiter.stop()

    def _lever_position(self) -> int:
        return next((gear for control, gear in GEARS.items() if control in self.held), NEUTRAL)

    def _follow_turn(self, base: "Joystick | None", angle: float, seconds: float) -> None:
        if base is not self._base:
            self.angle = angle
            self.put_down()
            self._base = base
            self._limiter = ForceLimiter(base.motor) if base and base.motor else None
        self._rate = (angle - self.angle) / seconds if seconds else 0.0
        self.angle = angle
        if self._limiter:
            self._limiter.begin_frame()

    def _follow_hands(self, pressed: list[str]) -> None:
        is_touched = abs(self.angle - self._left_at) > _TAKEN_UP_AT or "throttle" in pressed
        if self._base and is_touched and not self.steers:
            self.steers = True
            self.lever_shifts |= self._lever_position() != NEUTRAL
        has_lever = any(gear in self.levels for gear in GEARS)
        self.lever_shifts = has_lever and (self.lever_shifts or any(c in GEARS for c in pressed))
