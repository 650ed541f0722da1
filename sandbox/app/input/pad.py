"""Gamepads, which SDL lays out alike whoever made them."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from sandbox.app.input.levels import InputLevels
from sandbox.core.maths import clamp, ramp

if TYPE_CHECKING:
    from sandbox.app.input.joysticks import Joystick, Joysticks

_BUTTONS = {
    "a": "A", "b": "B", "x": "X", "y": "Y", "start": "Start", "back": "Back",
    "leftshoulder": "LB", "rightshoulder": "RB", "leftstick": "L3", "rightstick": "R3",
}  # fmt: skip
_DIRECTIONS = {"left": "Pad ←", "right": "Pad →", "up": "Pad ↑", "down": "Pad ↓"}
_AXES = {
    "lefttrigger": ("LT", "lefttrigger", 1), "righttrigger": ("RT", "righttrigger", 1),
    "stick_left": ("L ←", "leftx", -1), "stick_right": ("L →", "leftx", 1),
    "stick_up": ("L ↑", "lefty", -1), "stick_down": ("L ↓", "lefty", 1),
    "look_left": ("R ←", "rightx", -1), "look_right": ("R →", "rightx", 1),
    "look_up": ("R ↑", "righty", -1), "look_down": ("R ↓", "righty", 1),
}  # fmt: skip
"""The label, SDL's axis, and the half of it."""
LABELS = {**_BUTTONS, **_DIRECTIONS, **{name: label for name, (label, _, _) in _AXES.items()}}

_FULL_AT = 0.97
"""Worn sticks and triggers stop short of 1."""
_RUMBLE_SECONDS = 0.15

PadSource = Callable[[], "Joysticks"]


def open_joysticks() -> "Joysticks":
    from sandbox.app.input.joysticks import Joysticks  # not needed for the first picture

    return Joysticks()


class Pad(InputLevels):
    def __init__(self, joystick: "Joystick") -> None:
        super().__init__()
        self.joystick = joystick
        self._rumble_age = _RUMBLE_SECONDS

    def poll(self, seconds: float, dead_zone: float) -> list[str]:
        """Read it, and name the inputs that have gone down."""
        self._rumble_age += seconds
        joystick = self.joystick
        levels = {name: joystick.pad_button(name) for name in _BUTTONS}
        levels |= {name: joystick.pad_button(f"dp{name}") for name in _DIRECTIONS}
        for name, (_, axis, sign) in _AXES.items():
            levels[name] = ramp(sign * joystick.pad_axis(axis), dead_zone, _FULL_AT)
        return self._take(levels)

    def rumble(self, strength: float) -> None:
        """In short pulses that end by themselves, so no pad is left shaking."""
        if strength <= 0 or (self._rumble_age < _RUMBLE_SECONDS / 2 and strength < 0.5):
            return
        self._rumble_age, strength = 0.0, clamp(strength, 0.0, 1.0)
        heavy, light = (0.0, strength) if strength < 0.5 else (strength, 0.0)
        self.joystick.rumble(heavy, light, _RUMBLE_SECONDS)


class Pads:
    """The pads that are plugged in."""

    def __init__(self) -> None:
        self.connected: list[Pad] = []

    @property
    def held(self) -> set[str]:
        return {name for pad in self.connected for name in pad.held}

    def poll(
        self, joysticks: "list[Joystick]", seconds: float, dead_zone: float
    ) -> list[tuple[Pad, str]]:
        """Read them all, and list the inputs that have gone down."""
        known = {pad.joystick: pad for pad in self.connected}
        self.connected = [known.get(each) or Pad(each) for each in joysticks if each.is_pad]
        return [(pad, name) for pad in self.connected for name in pad.poll(seconds, dead_zone)]
