"""Gamepads, polled once a frame, so that one may come or go at any time."""

from contextlib import suppress
from typing import Protocol

import pyglet
from pyglet.input import Controller, DeviceException

from sandbox.core.maths import clamp, ramp

_BUTTONS = {
    "a": "A", "b": "B", "x": "X", "y": "Y", "start": "Start", "back": "Back",
    "leftshoulder": "LB", "rightshoulder": "RB", "leftstick": "L3", "rightstick": "R3",
    "lefttrigger": "LT", "righttrigger": "RT",
}  # fmt: skip
LABELS = {
    **_BUTTONS,
    "left": "Pad ←", "right": "Pad →", "up": "Pad ↑", "down": "Pad ↓",
    "stick_left": "L ←", "stick_right": "L →", "stick_up": "L ↑", "stick_down": "L ↓",
    "look_up": "R ↑", "look_down": "R ↓",
}  # fmt: skip

_PRESSED_AT, _RELEASED_AT = 0.6, 0.4
_FULL_AT = 0.97
"""Worn sticks and triggers stop short of 1."""
_RUMBLE_SECONDS = 0.15
_DEVICE_ERRORS = (OSError, DeviceException)


class PadSource(Protocol):
    def get_controllers(self) -> list[Controller]: ...


def system_pads() -> PadSource | None:
    """None where the system has no input devices to look through, as in a container."""
    try:
        return pyglet.input.ControllerManager()
    except (OSError, AttributeError):
        return None


class Pads:
    """All connected pads as one, with each input from 0 to 1."""

    def __init__(self, source: PadSource | None) -> None:
        self.connected: list[Controller] = []
        self.levels = dict.fromkeys(LABELS, 0.0)
        self.held: set[str] = set()
        self._spent: set[str] = set()
        self._source = source
        self._seen: list[Controller] = []
        self._rumble_age = _RUMBLE_SECONDS

    def poll(self, seconds: float, dead_zone: float) -> list[str]:
        """Read the pads, and name the inputs that have gone down."""
        self._rumble_age += seconds
        self._follow_plugs()
        readings = [_read(controller) for controller in self.connected]
        if not (readings or self.held or any(self.levels.values())):
            return []
        self.levels = {
            name: ramp(max((each[name] for each in readings), default=0.0), dead_zone, _FULL_AT)
            for name in LABELS
        }
        before = self.held
        self.held = {
            name
            for name, level in self.levels.items()
            if level > (_RELEASED_AT if name in before else _PRESSED_AT)
        }
        self._spent &= self.held
        self.levels |= dict.fromkeys(self._spent, 0.0)
        return sorted(self.held - before)

    def spend(self, name: str) -> None:
        """Ignore a button until it is let go: the B that closes a menu must not also rewind."""
        self._spent.add(name)
        self.levels[name] = 0.0

    def rumble(self, strength: float) -> None:
        """In short pulses that end by themselves, so no pad is left shaking."""
        if strength <= 0 or (self._rumble_age < _RUMBLE_SECONDS / 2 and strength < 0.5):
            return
        self._rumble_age = 0.0
        for controller in self.connected:
            play = controller.rumble_play_weak if strength < 0.5 else controller.rumble_play_strong
            with suppress(*_DEVICE_ERRORS):
                play(clamp(strength, 0.0, 1.0), _RUMBLE_SECONDS)

    def _follow_plugs(self) -> None:
        present = self._source.get_controllers() if self._source else []
        for controller in [each for each in self.connected if each not in present]:
            self.connected.remove(controller)
            with suppress(*_DEVICE_ERRORS):
                controller.close()
        for controller in present:
            if controller not in self._seen:
                with suppress(*_DEVICE_ERRORS):
                    controller.open()
                    self.connected.append(controller)
        self._seen = list(present)


def _read(pad: Controller) -> dict[str, float]:
    across, upward = pad.dpad
    return {
        **{name: float(getattr(pad, name)) for name in _BUTTONS},
        "left": -across, "right": across, "up": upward, "down": -upward,
        "stick_left": -pad.leftx, "stick_right": pad.leftx,
        "stick_up": -pad.lefty, "stick_down": pad.lefty,
        "look_up": -pad.righty, "look_down": pad.righty,
    }  # fmt: skip
