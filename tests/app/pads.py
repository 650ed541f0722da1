"""SDL's virtual joysticks as pads, wheels and pedals, and a stand-in for the motor they lack."""

from sandbox.app import sdl
from sandbox.app.sdl import sdl2

BUTTONS = ("a", "b", "x", "y", "start", "back", "leftshoulder", "rightshoulder", "leftstick")
DIRECTIONS = {"up": "dpup", "down": "dpdown", "left": "dpleft", "right": "dpright"}
STICKS = ("leftx", "lefty", "rightx", "righty")
TRIGGERS = ("lefttrigger", "righttrigger")
FULL = 32767

_Rumble = dict(sdl2.SDL_VirtualJoystickDesc._fields_)["Rumble"]


class VirtualDevice:
    """`axes` are where they rest, from -1 to 1."""

    def __init__(self, name, axes=(), buttons=0, hats=0, kind=sdl2.SDL_JOYSTICK_TYPE_UNKNOWN):
        self.axes = list(axes)
        self.description = sdl2.SDL_VirtualJoystickDesc(
            version=1, type=kind, naxes=len(axes), nbuttons=buttons, nhats=hats, name=name.encode()
        )

    def attach(self):
        self.handle = sdl2.SDL_JoystickOpen(sdl2.SDL_JoystickAttachVirtualEx(self.description))
        for index, value in enumerate(self.axes):
            self.axis(index, value)

    def detach(self):
        instances = map(sdl2.SDL_JoystickGetDeviceInstanceID, range(sdl2.SDL_NumJoysticks()))
        index = list(instances).index(sdl2.SDL_JoystickInstanceID(self.handle))
        sdl2.SDL_JoystickDetachVirtual(index)
        sdl2.SDL_JoystickClose(self.handle)

    def axis(self, index, value):
        self.axes[index] = value
        sdl2.SDL_JoystickSetVirtualAxis(self.handle, index, round(value * FULL))

    def button(self, index, is_down):
        sdl2.SDL_JoystickSetVirtualButton(self.handle, index, bool(is_down))

    def hat(self, side=None):
        sides = getattr(sdl2, f"SDL_HAT_{side.upper()}") if side else 0
        sdl2.SDL_JoystickSetVirtualHat(self.handle, 0, sides)


class VirtualPad(VirtualDevice):
    def __init__(self, name="Virtual pad"):
        kind = sdl2.SDL_JOYSTICK_TYPE_GAMECONTROLLER
        super().__init__(name, (0, 0, 0, 0, -1, -1), buttons=15, kind=kind)
        self.rumbles = []
        self.description.Rumble = _Rumble(self._rumble)

    def set(self, name, value):
        """A stick from -1 to 1, a trigger from 0 to 1, or a button by its truth."""
        if name in STICKS + TRIGGERS:
            self.axis((STICKS + TRIGGERS).index(name), 2 * value - 1 if name in TRIGGERS else value)
        else:
            name = DIRECTIONS.get(name, name).encode()
            self.button(sdl2.SDL_GameControllerGetButtonFromString(name), value)

    def _rumble(self, _, heavy, light):
        self.rumbles.append(round(max(heavy, light) / 0xFFFF, 3))
        return 0


class Sockets:
    """What is plugged in. SDL's devices outlast a test, so a new one starts by pulling them out."""

    plugged = []  # noqa: RUF012

    def __init__(self):
        sdl.start(sdl2.SDL_INIT_GAMECONTROLLER)
        while self.plugged:
            self.unplug(self.plugged[0])

    def plug(self, device):
        device.attach()
        self.plugged.append(device)

    def unplug(self, device):
        self.plugged.remove(device)
        device.detach()


class StandInMotor:
    """Answers SDL's haptic calls as a wheel's driver would. The test moves its clock."""

    def __init__(self, monkeypatch):
        self.time = self._ends = self._level = self._length = 0.0
        self.is_open = False
        calls = {
            "OpenFromJoystick": self._open, "Query": lambda _: sdl2.SDL_HAPTIC_CONSTANT,
            "NewEffect": lambda haptic, effect: self._update(haptic, 0, effect),
            "UpdateEffect": self._update, "RunEffect": self._run, "StopEffect": self._stop,
            "SetAutocenter": lambda *_: 0, "Close": lambda _: setattr(self, "is_open", False),
        }  # fmt: skip
        for name, call in calls.items():
            monkeypatch.setattr(sdl2, f"SDL_Haptic{name}", call)

    @property
    def leftward(self):
        """SDL's Linux back end gives the steering axis the kernel's direction for "left"."""
        return self._level if self.time < self._ends else 0.0

    def _open(self, joystick):
        self.is_open = True
        return "a wheel"

    def _update(self, haptic, slot, effect):
        assert self.is_open
        assert effect.type == sdl2.SDL_HAPTIC_CONSTANT
        assert effect.constant.direction.type == sdl2.SDL_HAPTIC_STEERING_AXIS
        self._level, self._length = effect.constant.level / FULL, effect.constant.length / 1000
        return 0

    def _run(self, haptic, slot, times):
        self._ends = self.time + times * self._length

    def _stop(self, haptic, slot):
        assert self.is_open
        self._ends = self.time
