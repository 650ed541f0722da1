"""Gamepads, polled once a frame, so that one may come or go at any time."""

import re
import warnings
from contextlib import suppress
from typing import Any, Protocol

import pyglet
from pyglet.input import Controller, DeviceException
from pyglet.input.controller import add_mappings_from_string

from sandbox.app.platforms import can_rumble, stick_up
from sandbox.core.maths import clamp, ramp
from sandbox.formats import folders
from sandbox.formats.files import read_bytes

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

MAPPINGS_FILE = "gamecontrollerdb.txt"
"""In the data folder: SDL's mapping lines for pads that pyglet does not know."""
_MAX_MAPPINGS_BYTES = 4_000_000
_UNKNOWN_PAD = re.compile(r"\(name=(.*)\) \(GUID: (\w+)\) has no controller mappings[^\n]*$")


class PadSource(Protocol):
    def get_controllers(self) -> list[Controller]: ...


def system_pads() -> PadSource | None:
    """None where the system has no input devices to look through, as in a container."""
    if (path := folders.home() / MAPPINGS_FILE).is_file():
        add_mappings_from_string(read_bytes(path, _MAX_MAPPINGS_BYTES).decode(errors="replace"))
    try:
        return pyglet.input.ControllerManager()
    except (OSError, AttributeError):
        return None


def unknown_pads() -> list[str]:
    """From now on, gains a message for each pad that pyglet leaves out with only a warning."""
    messages: list[str] = []
    show = warnings.showwarning

    def collect(warning: Warning | str, *where: Any) -> None:
        if found := _UNKNOWN_PAD.search(str(warning)):
            path = folders.home() / MAPPINGS_FILE
            messages.append(f"{found[1]} is not a known pad. Map {found[2]} in {path}")
        else:
            show(warning, *where)

    warnings.showwarning = collect  # type: ignore[assignment]
    return messages


class Pad:
    """One pad, with each input from 0 to 1."""

    def __init__(self, controller: Controller) -> None:
        self.controller = controller
        self.name = str(controller.name)
        self.can_rumble = can_rumble(controller)
        self.levels = dict.fromkeys(LABELS, 0.0)
        self.held: set[str] = set()
        self._spent: set[str] = set()
        self._rumble_age = _RUMBLE_SECONDS

    def poll(self, seconds: float, dead_zone: float) -> list[str]:
        """Read it, and name the inputs that have gone down."""
        self._rumble_age += seconds
        readings, before = _read(self.controller), self.held
        self.levels = {name: ramp(value, dead_zone, _FULL_AT) for name, value in readings.items()}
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
        self._rumble_age, controller = 0.0, self.controller
        play = controller.rumble_play_weak if strength < 0.5 else controller.rumble_play_strong
        with suppress(*_DEVICE_ERRORS):
            play(clamp(strength, 0.0, 1.0), _RUMBLE_SECONDS)


class Pads:
    """The pads that are plugged in."""

    def __init__(self, source: PadSource | None) -> None:
        self.connected: list[Pad] = []
        self._source = source
        self._seen: list[Controller] = []

    @property
    def held(self) -> set[str]:
        return {name for pad in self.connected for name in pad.held}

    def poll(self, seconds: float, dead_zone: float) -> list[tuple[Pad, str]]:
        """Read them all, and list the inputs that have gone down."""
        self._follow_plugs()
        return [(pad, name) for pad in self.connected for name in pad.poll(seconds, dead_zone)]

    def _follow_plugs(self) -> None:
        present = self._source.get_controllers() if self._source else []
        for pad in [each for each in self.connected if each.controller not in present]:
            self.connected.remove(pad)
            with suppress(*_DEVICE_ERRORS):
                pad.controller.close()
        for controller in present:
            if controller not in self._seen:
                with suppress(*_DEVICE_ERRORS):
                    controller.open()
                    self.connected.append(Pad(controller))
        self._seen = list(present)


def _read(pad: Controller) -> dict[str, float]:
    across, upward = pad.dpad
    left_up, right_up = stick_up(pad) * pad.lefty, stick_up(pad) * pad.righty
    return {
        **{name: float(getattr(pad, name)) for name in _BUTTONS},
        "left": -across, "right": across, "up": upward, "down": -upward,
        "stick_left": -pad.leftx, "stick_right": pad.leftx,
        "stick_up": left_up, "stick_down": -left_up,
        "look_up": right_up, "look_down": -right_up,
    }  # fmt: skip
