"""A stand-in gamepad: pyglet's own Controller, on a device whose controls the test moves."""

from pyglet.input.base import AbsoluteAxis, Button, Controller, Device
from pyglet.input.controller import Relation

BUTTONS = ("a", "b", "x", "y", "start", "back", "leftshoulder", "rightshoulder", "leftstick")
DIRECTIONS = {"up": "dpup", "down": "dpdown", "left": "dpleft", "right": "dpright"}
STICKS = ("leftx", "lefty", "rightx", "righty")
TRIGGERS = ("lefttrigger", "righttrigger")
FULL = 32767


class StandInDevice(Device):
    def __init__(self):
        super().__init__(None, "Stand-in pad")
        self.buttons = {name: Button(name) for name in (*BUTTONS, *DIRECTIONS.values())}
        self.axes = {name: AbsoluteAxis(name, -FULL, FULL) for name in STICKS}
        self.axes |= {name: AbsoluteAxis(name, 0, FULL) for name in TRIGGERS}

    def get_controls(self):
        return [*self.buttons.values(), *self.axes.values()]


class StandInPad(Controller):
    def __init__(self):
        device = StandInDevice()
        mapping = {name: Relation("button", i) for i, name in enumerate(device.buttons)}
        mapping |= {name: Relation("axis", i) for i, name in enumerate(device.axes)}
        super().__init__(device, {"name": device.name, "guid": "0", **mapping})
        self.rumbles = []
        self.gone = False

    def set(self, name, value):
        """A stick from -1 to 1, a trigger from 0 to 1, or a button by its truth."""
        if name in self.device.axes:
            self.device.axes[name].value = round(value * FULL)
        else:
            self.device.buttons[DIRECTIONS.get(name, name)].value = bool(value)

    def rumble_play_weak(self, strength=1.0, duration=0.5):
        if self.gone:
            raise OSError("No such device")
        self.rumbles.append(strength)

    rumble_play_strong = rumble_play_weak


class Sockets:
    """In place of pyglet's ControllerManager."""

    def __init__(self):
        self.plugged = []

    def get_controllers(self):
        return list(self.plugged)
