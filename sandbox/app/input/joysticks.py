"""Every device that SDL calls a joystick: pads, wheels, pedals, shifters and handbrakes."""

from collections.abc import Callable
from functools import cached_property
from itertools import count

from sandbox.app import sdl
from sandbox.app.input.motor import Motor
from sandbox.app.sdl import sdl2
from sandbox.core.text import plain_line
from sandbox.formats import folders

MAPPINGS_FILE = "gamecontrollerdb.txt"
"""In the data folder: mapping lines for pads that SDL does not know."""

_HINTS = {
    # SDL has no window here, so it can neither tell who has the focus nor get its messages.
    b"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS": b"1",
    b"SDL_JOYSTICK_THREAD": b"1",
    b"SDL_GAMECONTROLLER_USE_BUTTON_LABELS": b"0",  # A is the lowest button on every pad
}
_HAT = {
    "up": sdl2.SDL_HAT_UP, "down": sdl2.SDL_HAT_DOWN,
    "left": sdl2.SDL_HAT_LEFT, "right": sdl2.SDL_HAT_RIGHT,
}  # fmt: skip
_FULL_AXIS, _FULL_RUMBLE = 0x7FFF, 0xFFFF
_SILENT = 0.005


class Joystick:
    """One open device. Once it is unplugged it is closed, and a new one stands for its return."""

    def __init__(self, index: int, others: "list[Joystick]", is_new: bool) -> None:
        self._handle = handle = sdl2.SDL_JoystickOpen(index)
        if not handle:
            raise OSError(sdl2.SDL_GetError())
        self.is_new = is_new
        """Whether it was plugged in after the game started."""
        self.is_wheel = sdl2.SDL_JoystickGetType(handle) == sdl2.SDL_JOYSTICK_TYPE_WHEEL
        self._pad = None if self.is_wheel else sdl2.SDL_GameControllerOpen(index) or None
        self.is_pad = self._pad is not None
        name = (sdl2.SDL_JoystickName(handle) or b"Joystick").decode(errors="replace")
        self.name = plain_line(name).strip()[:100]
        vendor, product = sdl2.SDL_JoystickGetVendor(handle), sdl2.SDL_JoystickGetProduct(handle)
        model, taken = f"{vendor:04x}:{product:04x} {self.name}", [each.id for each in others]
        ids = (model if number == 1 else f"{model} ({number})" for number in count(1))
        self.id: str = next(each for each in ids if each not in taken)
        """The same in any socket and after any restart. Twins are numbered as they are found."""
        self.can_rumble = bool(sdl2.SDL_JoystickHasRumble(handle))
        self._heard_from: set[str] = set()

    @cached_property
    def motor(self) -> Motor | None:
        return Motor.of(self._handle)

    def read(self) -> dict[str, float]:
        """Each axis from -1 to 1, and each button and side of a hat as 0 or 1."""
        handle, readings = self._handle, {}
        for axis in range(sdl2.SDL_JoystickNumAxes(handle)):
            name, value = f"axis {axis}", sdl2.SDL_JoystickGetAxis(handle, axis) / _FULL_AXIS
            readings[name] = max(value, -1.0)
            if abs(value) > _SILENT:
                self._heard_from.add(name)
        for button in range(sdl2.SDL_JoystickNumButtons(handle)):
            readings[f"button {button}"] = float(sdl2.SDL_JoystickGetButton(handle, button))
        for hat in range(sdl2.SDL_JoystickNumHats(handle)):
            sides = sdl2.SDL_JoystickGetHat(handle, hat)
            readings |= {f"hat {hat} {side}": float(sides & bit > 0) for side, bit in _HAT.items()}
        return readings

    def is_silent(self, name: str) -> bool:
        """Many pedals read as half pressed from being plugged in until they are first moved."""
        return name.startswith("axis") and name not in self._heard_from

    def pad_axis(self, name: str) -> float:
        axis = sdl2.SDL_GameControllerGetAxisFromString(name.encode())
        return float(sdl2.SDL_GameControllerGetAxis(self._pad, axis) / _FULL_AXIS)

    def pad_button(self, name: str) -> float:
        button = sdl2.SDL_GameControllerGetButtonFromString(name.encode())
        return float(sdl2.SDL_GameControllerGetButton(self._pad, button))

    def rumble(self, heavy: float, light: float, seconds: float) -> None:
        speeds = round(heavy * _FULL_RUMBLE), round(light * _FULL_RUMBLE)
        sdl2.SDL_JoystickRumble(self._handle, *speeds, round(seconds * 1000))

    def close(self) -> None:
        if motor := vars(self).get("motor"):
            motor.close()
        if self._pad:
            sdl2.SDL_GameControllerClose(self._pad)
        sdl2.SDL_JoystickClose(self._handle)
        self._handle = self._pad = None


class Joysticks:
    """Those that are plugged in. `wanted` chooses among them by SDL's index."""

    def __init__(self, wanted: Callable[[int], object] = lambda _: True) -> None:
        self._wanted = wanted
        self._open: dict[int, Joystick | None] = {}
        """By SDL's instance number. None for one that would not open."""
        _start_sdl()
        self._has_looked = False

    def poll(self) -> list[Joystick]:
        sdl2.SDL_JoystickUpdate()
        self._follow_plugs()
        self._has_looked = True
        return self._connected()

    def close(self) -> None:
        for joystick in self._connected():
            joystick.close()
        self._open.clear()

    def _connected(self) -> list[Joystick]:
        return [joystick for joystick in self._open.values() if joystick]

    def _follow_plugs(self) -> None:
        indices = filter(self._wanted, range(sdl2.SDL_NumJoysticks()))
        present = {sdl2.SDL_JoystickGetDeviceInstanceID(index): index for index in indices}
        for instance in self._open.keys() - present.keys():
            if gone := self._open.pop(instance):
                gone.close()
        for instance in sorted(present.keys() - self._open.keys()):
            try:
                joystick = Joystick(present[instance], self._connected(), is_new=self._has_looked)
            except OSError:
                joystick = None
            self._open[instance] = joystick


def _start_sdl() -> None:
    for hint, value in _HINTS.items():
        sdl2.SDL_SetHint(hint, value)
    sdl.start(sdl2.SDL_INIT_GAMECONTROLLER)
    sdl.start(sdl2.SDL_INIT_HAPTIC)
    # The devices are polled, and nothing would empty a queue of their events.
    sdl2.SDL_JoystickEventState(sdl2.SDL_IGNORE)
    sdl2.SDL_GameControllerEventState(sdl2.SDL_IGNORE)
    if (path := folders.home() / MAPPINGS_FILE).is_file():
        sdl2.SDL_GameControllerAddMappingsFromFile(bytes(path))
