"""Sets up a wheel by asking to turn this and press that."""

from collections.abc import Sequence

from pyglet.window import key

from sandbox.app.application import App
from sandbox.app.input.capture import Capture
from sandbox.app.input.wheel_bindings import GEARS, PEDALS, TITLES, WheelBinding, WheelControl
from sandbox.core import palette
from sandbox.gui import theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.control import Callback
from sandbox.gui.dialogs import Dialog
from sandbox.gui.rect import Column, Rect

_DIRECTIONS: tuple[WheelControl, ...] = "menu_up", "menu_down", "menu_left", "menu_right"
_EVERYTHING: tuple[WheelControl, ...] = (
    "steer", *PEDALS, "shift_up", "shift_down", *GEARS,
    "pause", "reset", "menu_choose", "menu_back", *_DIRECTIONS,
)  # fmt: skip
_ASKS: dict[WheelControl, str] = {
    "steer": "Turn the wheel all the way left, then all the way right, then back to the center.",
    "throttle": "Press the throttle all the way, then let it go.",
    "brake": "Press the brake as hard as you would to lock the wheels, then let it go.",
    "clutch": "Press the clutch all the way, then let it go.",
    "handbrake": "Pull the handbrake all the way and let it go, or press a button for it.",
    "shift_up": "Pull the paddle or the lever that shifts up.",
    "shift_down": "Pull the paddle or the lever that shifts down.",
    **{gear: f"Put the H-pattern lever into {TITLES[gear].lower()}." for gear in GEARS},
    "menu_choose": "Press the button that should choose in menus. Hints call it A.",
    "menu_back": "Press the button that should go back in menus. Hints call it B.",
}
_WIDTH, _HEIGHT = 480, 112

_TEST_STRENGTH, _TEST_TURN = 0.2, 10.0
_TEST_WAIT, _TEST_SECONDS = 2.0, 1.5


class _WheelDialog(Dialog):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._app, self._wheel = app, app.input.wheel

    @property
    def is_animated(self) -> bool:
        return True

    def on_show(self) -> None:
        self._wheel.is_being_set_up = True

    def on_hide(self) -> None:
        self._wheel.is_being_set_up = False

    def _say(self, body: Rect, ask: str, share: float, note: str) -> None:
        rows = Column(body)
        self.ui.paint.paragraph(ask, rows.take(2 * theme.BODY.line_height, theme.PAD))
        widgets.progress_bar(self.ui, rows.take(8, theme.PAD), share)
        self.ui.paint.label(note, rows.take(18), theme.CAPTION, palette.MUTED)


class WheelWizard(_WheelDialog):
    """Asks for some controls in turn, or for everything. Each answer is saved at once."""

    def __init__(self, app: App, controls: Sequence[WheelControl] = _EVERYTHING) -> None:
        super().__init__(app)
        self._to_ask, self._is_tour = list(controls), len(controls) > 1
        self._answered: dict[WheelControl, WheelBinding] = {}
        self._capture, self._note = Capture(), ""

    def update(self, seconds: float) -> None:
        app, control, capture = self._app, self._to_ask[0], self._capture
        steering = None if control == "steer" else app.settings.wheel.controls.get("steer")
        capture.watch(app.input.joysticks, seconds, ignored=steering)
        if control == "steer":
            found = capture.steering()
        elif control in PEDALS and capture.has_moved:  # a pedal may press a button on its way
            found = capture.pedal()
        else:
            found = capture.button() or capture.pedal()
        # A pad's buttons work this dialog. Some wheels pass for pads, but those steer first.
        pads = [each.joystick.id for each in app.input.pads.connected]
        if found and (found.is_axis or found.device not in pads):
            self._answer(control, found)

    def draw(self, ui: Ui) -> None:
        control = self._to_ask[0]
        buttons: dict[str, Callback] = {"Cancel": self.close, "None": self._skip}
        if self._is_tour:
            buttons = {"Skip": self._skip, "Finish": self._finish}
        body = self.frame(TITLES[control], _WIDTH, _HEIGHT, buttons)
        ask = _ASKS.get(control, f"Press the button for “{TITLES[control]}”.")
        note = self._note or "Skip whatever you do not have." * self._is_tour
        if not self._app.input.joysticks:
            note = "Nothing is plugged in. Plug it in now."
        self._say(body, ask, self._capture.travel, note)

    def on_key(self, symbol: int, modifiers: int) -> bool:
        if symbol == key.DELETE:
            self._skip()
        return symbol == key.DELETE

    def on_pad_button(self, name: str) -> bool:
        """A wheel that passes for a pad must not move the focus as it turns."""
        return name.startswith("stick_")

    def on_back(self) -> None:
        self._finish()

    def _answer(self, control: WheelControl, binding: WheelBinding) -> None:
        app, wheel = self._app, self._app.settings.wheel
        holder = wheel.holder_of(binding, control)
        if holder in self._answered:
            self._note = f"That is “{TITLES[holder]}” already. Use another, or skip."
            self._capture = Capture()
            return
        if holder and not self._is_tour:
            app.toast(f"{binding.label} was taken from “{TITLES[holder]}”.")
        app.change_settings(wheel=wheel.bound(control, binding))
        self._answered[control] = binding
        self._note = f"{TITLES[control]} is {binding.input} of {binding.device_name}."
        self._go_past([control])

    def _skip(self) -> None:
        """In a tour, what was set before stays. A lever that lacks a gear has no higher one."""
        control, self._note = self._to_ask[0], ""
        if not self._is_tour:
            self._app.change_settings(wheel=self._app.settings.wheel.bound(control, None))
        skipped = [control]
        if control in GEARS:
            skipped += [gear for gear in GEARS if control == "gear_1" or gear != "reverse"]
        self._go_past(skipped + ["shift_down"] * (control == "shift_up"))

    def _go_past(self, controls: list[WheelControl]) -> None:
        has_hat = "menu_up" in self._wheel.levels and "menu_up" not in self._wheel.settings.controls
        if self._is_tour and has_hat:
            controls = [*controls, *_DIRECTIONS]
        if rest := [control for control in self._to_ask if control not in controls]:
            self._to_ask, self._capture = rest, Capture()
        else:
            self._finish()

    def _finish(self) -> None:
        app = self._app
        self.close()
        if "steer" not in self._answered:
            return
        steering = self._answered["steer"].device
        has_motor = any(each.motor for each in app.input.joysticks if each.id == steering)
        if self._is_tour and has_motor and app.settings.assist not in ("minimal", "off"):
            app.change_settings(assist="minimal")
            app.toast("The assist is now Minimal, so that you feel the road.")
        if has_motor:
            app.push(MotorTest(app))


class MotorTest(_WheelDialog):
    """Drivers differ in which way they push, and the wrong way would throw the wheel into a
    slide. So this nudges the wheel to the left, and sees where it goes."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._seconds, self._start = -_TEST_WAIT, self._wheel.angle

    def update(self, seconds: float) -> None:
        app, wheel = self._app, self._wheel
        self._seconds += min(seconds, 0.1)
        turned = wheel.angle - self._start
        if abs(turned) > _TEST_TURN and self._seconds > 0.1:
            is_inverted = wheel.settings.invert_force != (turned < 0)
            app.change_settings(
                wheel=wheel.settings.model_copy(update={"invert_force": is_inverted})
            )
            app.toast("Force feedback is ready.")
            self.close()
        elif self._seconds <= 0:
            if abs(turned) > _TEST_TURN / 5:  # a hand is still on it
                self._seconds, self._start = -_TEST_WAIT, wheel.angle
        elif self._seconds < _TEST_SECONDS:
            wheel.push(1.0, seconds, _TEST_STRENGTH)
        else:
            app.toast("The wheel did not turn. Check its power, and test the motor again.", "bad")
            self.close()

    def on_hide(self) -> None:
        super().on_hide()
        self._wheel.release()

    def draw(self, ui: Ui) -> None:
        body = self.frame("Force feedback", _WIDTH, _HEIGHT, {"Skip": self.close})
        ask = "Center the wheel and take your hands off it. It will turn a little by itself."
        share = 1 + min(self._seconds, 0.0) / _TEST_WAIT
        self._say(body, ask, share, "This finds out which way its motor pushes.")
