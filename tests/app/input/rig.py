"""A wheel, pedals, an H-pattern shifter and a handbrake, each a device of its own."""

from sandbox.app import navigation
from sandbox.app.sdl import sdl2
from tests.app.pads import VirtualDevice

UP, DOWN, PAUSE, RESET, CHOOSE, BACK = range(6)
THROTTLE, BRAKE, CLUTCH = range(3)
REVERSE_SLOT = 7


class Rig:
    """As on most, the wheel reads less to the left and a pedal less when pressed."""

    def __init__(self, game, leftward=-1, hats=1):
        self.game, self.leftward = game, leftward
        kind = sdl2.SDL_JOYSTICK_TYPE_WHEEL
        self.base = game.plug(VirtualDevice("Base", [0], buttons=12, hats=hats, kind=kind))
        self.pedals = game.plug(VirtualDevice("Pedals", [1, 1, 1]))
        self.shifter = game.plug(VirtualDevice("Shifter", buttons=8))
        self.handbrake = game.plug(VirtualDevice("Lever", [-1]))

    def turn(self, degrees):
        self.base.axis(0, self.leftward * degrees / 450)

    def sweep(self, device, axis, *stops):
        for stop in stops:
            start = device.axes[axis]
            for step in range(1, 6):
                device.axis(axis, start + (stop - start) * step / 5)
                self.game.run()
            self.game.run(0.3)

    def tap(self, *buttons, device=None):
        for button in buttons:
            for is_down in (True, False):
                (device or self.base).button(button, is_down)
                self.game.run()

    def nudge_hat(self, side):
        for each in (side, None):
            self.base.hat(each)
            self.game.run()

    def open_set_up(self):
        navigation.go_to(self.game.app, "settings")
        self.game.click("Devices")
        self.game.click("Set up a wheel")
        self.game.run()

    def set_up(self):
        """By the questions. The brake is a load cell that is never pressed to its end."""
        self.open_set_up()
        self.sweep(self.base, 0, self.leftward, -self.leftward, 0)
        for pedal, deepest in ((THROTTLE, -1), (BRAKE, 0.2), (CLUTCH, -1)):
            self.sweep(self.pedals, pedal, deepest, 1)
        self.sweep(self.handbrake, 0, 1, -1)
        self.tap(UP, DOWN)
        self.tap(*range(6), device=self.shifter)
        self.game.click("Skip")  # no seventh gear
        self.game.run()
        self.tap(REVERSE_SLOT, device=self.shifter)
        self.tap(PAUSE, RESET, CHOOSE, BACK)
        return self
