"""Decides who gets a key, a button or the mouse: a widget, the screen or the window."""

from typing import TYPE_CHECKING, NamedTuple

from pyglet.window import key, mouse

from sandbox.app import navigation
from sandbox.app.application import App
from sandbox.app.input.bindings import ACTIONS, Action, is_shortcut
from sandbox.app.input.pad import Pad
from sandbox.app.input.wheel_bindings import MENU_BUTTONS, WheelControl
from sandbox.gui.context import Command
from sandbox.gui.control import Pointer, TextEntry
from sandbox.gui.screen import BaseScreen

if TYPE_CHECKING:
    from sandbox.app.input.joysticks import Joystick

_KEY_COMMANDS: dict[int, Command] = {
    key.LEFT: "left", key.RIGHT: "right", key.UP: "up", key.DOWN: "down",
    key.ENTER: "accept", key.NUM_ENTER: "accept", key.SPACE: "accept", key.TAB: "next",
}  # fmt: skip
_PAD_COMMANDS: dict[str, Command] = {
    "left": "left", "right": "right", "up": "up", "down": "down",
    "stick_left": "left", "stick_right": "right", "stick_up": "up", "stick_down": "down",
    "a": "accept", "leftshoulder": "previous", "rightshoulder": "next",
}  # fmt: skip
_WHEEL_AS_PAD: dict[WheelControl, str] = {
    "shift_down": "leftshoulder", "shift_up": "rightshoulder",
    **MENU_BUTTONS,
}  # fmt: skip
_REPEAT_AFTER, _REPEAT_EVERY = 0.4, 0.07


class KeyRouter:
    def __init__(self, app: App) -> None:
        self._app = app
        self._held: tuple[int | str, Command] | None = None
        self._until_repeat = 0.0
        self._key_was_command = False
        """So that the letter which opens a field is not also typed into it."""
        self._top: BaseScreen | None = None

    def update(self, seconds: float) -> None:
        app, devices = self._app, self._app.input
        before = devices.joysticks
        on_pads, on_wheel = devices.poll(seconds)
        for joystick in before:
            if joystick not in devices.joysticks:
                self._unplugged(joystick)
        for joystick in devices.joysticks:
            if joystick not in before:
                self._plugged_in(joystick)
        for pad, name in on_pads:
            devices.last_used = "pad"
            self._ready_widgets()
            self._button(pad, name)
        if on_wheel and not devices.wheel.is_being_set_up:
            self._wheel_buttons(on_wheel)
        self._repeat(seconds)
        if app.top is not self._top:
            self._top = app.top
            devices.wheel.release()

    # pyglet's events

    def on_activate(self) -> None:
        self._app.input.wheel.has_focus = True

    def on_deactivate(self) -> None:
        self._app.input.wheel.has_focus = False
        self._app.input.wheel.release()

    def on_key_press(self, reported: int | None, modifiers: int) -> None:
        app, symbol = self._app, self._identify(reported)
        if not modifiers & key.MOD_COMMAND:
            app.input.keys_down.add(symbol)
        app.input.last_used = "keys"
        self._ready_widgets()
        self._key_was_command = app.top.ui.entry is None
        self._key(symbol, app.input.platform.modifiers(modifiers))

    def on_key_release(self, reported: int | None, modifiers: int) -> None:
        devices, symbol = self._app.input, self._identify(reported)
        devices.keys_down.discard(symbol)
        if symbol in devices.platform.command_keys:
            devices.keys_down.clear()
        self._key_was_command = False
        self._app.top.on_key_release(symbol, modifiers)

    def on_text(self, text: str) -> None:
        if (entry := self._app.top.ui.entry) and text.isprintable() and not self._key_was_command:
            entry.insert(text)

    def on_text_motion(self, motion: int, select: bool = False) -> None:
        if entry := self._app.top.ui.entry:
            entry.move(motion, select)

    def on_text_motion_select(self, motion: int) -> None:
        self.on_text_motion(motion, select=True)

    # Routing

    def _identify(self, reported: int | None) -> int:
        """A key that the layout gives no Latin symbol is known by its place."""
        devices = self._app.input
        code = devices.platform.code_of(reported, self._app.window)
        symbol = devices.platform.latin(reported or key.user_key(code))
        devices.learn_layout(devices.platform.letter_at(code), symbol)
        return symbol

    def _ready_widgets(self) -> None:
        """Driving is spared the cost, as its widgets take no keys."""
        window = self._app.window
        window.use_layout() if self._app.top.navigable else window.outdate_layout()

    def _plugged_in(self, joystick: "Joystick") -> None:
        app = self._app
        if joystick.id in app.settings.wheel.devices:
            app.toast(f"{joystick.name} connected")
        elif joystick.is_pad:
            app.toast("Gamepad connected")
        elif joystick.is_wheel or joystick.is_new:
            app.toast(f"{joystick.name} found. Set it up in Settings, under Devices.")

    def _unplugged(self, joystick: "Joystick") -> None:
        app = self._app
        is_of_wheel = joystick.id in app.settings.wheel.devices
        is_pad = joystick.is_pad and not is_of_wheel
        app.toast(f"{'Gamepad' if is_pad else joystick.name} unplugged")
        if is_of_wheel or (is_pad and (app.input.last_used == "pad" or app.input.players > 1)):
            app.input.last_used = "keys"
            app.top.on_focus_lost()

    def _key(self, symbol: int, modifiers: int) -> None:
        app, screen = self._app, self._app.top
        command = _KEY_COMMANDS.get(symbol)
        if command == "next" and modifiers & key.MOD_SHIFT:
            command = "previous"
        if screen.ui.entry:
            self._type(screen.ui.entry, symbol, modifiers, command)
        elif screen.on_key(symbol, modifiers):
            return
        elif symbol == key.F11:
            app.change_settings(fullscreen=not app.settings.fullscreen)
        elif is_shortcut(modifiers) and symbol == key.V:
            from sandbox.app import receiving  # not needed to start driving

            receiving.paste(app, app.window.get_clipboard_text())
        elif command and screen.navigable:
            self._obey(symbol, command)
        elif app.input.is_chord(modifiers) and symbol != key.ESCAPE:
            return  # another screen's Ctrl+E must not shift gear
        elif not self._act(app.input.action_of_key(symbol)) and symbol == key.ESCAPE:
            screen.on_back()

    def _button(self, pad: Pad, name: str) -> None:
        screen = self._app.top
        if screen.on_pad_button(name):
            pad.spend(name)
            return
        if screen.navigable and name in ("a", "b"):
            pad.spend(name)
        if not self._navigate(name, name):
            self._act(self._app.input.action_of_button(pad, name))

    def _wheel_buttons(self, pressed: list[str]) -> None:
        """A button may have a job in menus and another on the road, and does only one of them."""
        app, screen = self._app, self._app.top
        in_menu = screen.navigable or screen.ui.entry
        for_menu = [control for control in _WHEEL_AS_PAD if in_menu and control in pressed]
        actions = [action for action in ACTIONS if action in pressed]
        if for_menu or actions:
            app.input.last_used, app.input.last_player = "pad", 0
            self._ready_widgets()
        if for_menu:
            for control in pressed:
                app.input.wheel.spend(control)
            self._navigate(for_menu[0], _WHEEL_AS_PAD[for_menu[0]])
        elif actions:
            self._act(actions[0])

    def _navigate(self, source: str, name: str) -> bool:
        """Whether the pad's button of that name has a job in the menu that is showing."""
        screen, command = self._app.top, _PAD_COMMANDS.get(name)
        if screen.ui.entry:
            self._type(screen.ui.entry, key.ESCAPE if name == "b" else 0, 0, command)
        elif screen.navigable and command:
            self._obey(source, command)
        elif screen.navigable and name == "b":
            screen.on_back()
        else:
            return False
        return True

    def _repeat(self, seconds: float) -> None:
        """A direction that is held goes on moving the focus, or a slider."""
        if self._held is None:
            return
        (source, command), devices = self._held, self._app.input
        self._until_repeat -= seconds
        if source not in {*devices.keys_down, *devices.pads.held, *devices.wheel.held}:
            self._held = None
        elif self._until_repeat <= 0 and self._app.top.navigable:
            self._until_repeat = _REPEAT_EVERY
            self._app.window.use_layout()
            self._app.top.ui.obey(command)

    def _obey(self, source: int | str, command: Command) -> None:
        self._held = None if command == "accept" else (source, command)
        self._until_repeat = _REPEAT_AFTER
        self._app.top.ui.obey(command)

    def _act(self, action: Action | None) -> bool:
        app = self._app
        if action is None:
            return False
        if action in ("gearbox", "shift_up", "shift_down") and app.input.last_player == 0:
            app.input.wheel.lever_shifts = False
        if app.top.on_action(action):
            return True
        if action == "help":
            navigation.go_to(app, "help")
        elif action == "mute":
            app.change_settings(muted=not app.settings.muted)
            app.toast("Sound off" if app.settings.muted else "Sound on")
        return action in ("help", "mute")

    def _type(self, entry: TextEntry, symbol: int, modifiers: int, command: Command | None) -> None:
        """Letters and caret moves come as text events; these are the other keys."""
        screen = self._app.top
        if is_shortcut(modifiers) and symbol in (key.A, key.C, key.V, key.X):
            self._use_clipboard(entry, symbol)
        elif symbol == key.ESCAPE:
            screen.ui.entry = None
            if entry.on_enter:  # the field is the dialog's whole point
                screen.on_back()
        elif command == "accept" and symbol != key.SPACE:
            screen.ui.finish_typing()
            if entry.on_enter:
                entry.on_enter()
        elif command in ("next", "previous"):
            screen.ui.finish_typing()
            self._app.window.use_layout()
            screen.ui.tab_from_field(command, fields_only=not screen.navigable)
        elif command in ("up", "down"):
            screen.ui.finish_typing()
            if screen.navigable:
                screen.ui.obey(command)

    def _use_clipboard(self, entry: TextEntry, symbol: int) -> None:
        window = self._app.window
        if symbol == key.A:
            entry.select_all()
        elif symbol == key.V:
            entry.insert(window.get_clipboard_text())
        elif selection := entry.text[entry.span]:
            window.set_clipboard_text(selection)
            if symbol == key.X:
                entry.insert("")


NOWHERE = Pointer(-1, -1)


class _Grab(NamedTuple):
    """Where a button went down, which is where its drag and its release go."""

    screen: BaseScreen
    on_widget: bool


class MouseRouter:
    """Handles pyglet's events, which count window points from the bottom left."""

    def __init__(self, app: App) -> None:
        self.pointer = NOWHERE
        self.seconds_at_rest = 0.0
        self._app, self._window = app, app.window
        self._grabs: dict[int, _Grab] = {}

    def update(self, seconds: float) -> None:
        self.seconds_at_rest = 0.0 if self._grabs else self.seconds_at_rest + seconds

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self._app.top.on_move(self._point(x, y, dx, dy))

    def on_mouse_leave(self, x: int, y: int) -> None:
        if not self._grabs:
            self.pointer = NOWHERE

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        pointer, screen = self._point(x, y, 0, 0, button, modifiers), self._app.top
        self._window.use_layout()
        control, entry = screen.ui.at(pointer), screen.ui.entry
        if entry and not (control and control.identity == entry.owner):
            screen.ui.finish_typing()
            self._window.use_layout()
        if control is None:
            self._grabs[button] = _Grab(screen, on_widget=False)
            screen.on_press(pointer)
        elif button == mouse.LEFT:
            self._grabs[button] = _Grab(screen, on_widget=True)
            screen.ui.press(pointer)

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        pointer = self._point(x, y, dx, dy, buttons, modifiers)
        self._window.outdate_layout()
        for screen, on_widget in dict.fromkeys(self._grabs.values()):
            if screen is self._app.top:
                (screen.ui.drag if on_widget else screen.on_drag)(pointer)

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._let_go(self._point(x, y, 0, 0, button, modifiers), may_click=True)

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        across, up, steps = self._app.input.platform.scroll(x, y, scroll_y, self._window)
        pointer, screen = self._point(across, up), self._app.top
        self._window.outdate_layout()
        if not screen.ui.wheel(pointer, steps):
            screen.on_scroll(pointer, steps)

    def let_go_of_all(self) -> None:
        for button in tuple(self._grabs):
            self._let_go(self.pointer._replace(button=button), may_click=False)

    def _let_go(self, pointer: Pointer, may_click: bool) -> None:
        screen, on_widget = self._grabs.pop(pointer.button, (None, False))
        if screen is None or screen not in self._app.screens:
            return
        if on_widget:
            self._window.use_layout()
            screen.ui.release(pointer if may_click and screen is self._app.top else NOWHERE)
        else:
            self._window.outdate_layout()
            screen.on_release(pointer)

    def _point(
        self, x: float, y: float, dx: float = 0, dy: float = 0, button: int = 0, modifiers: int = 0
    ) -> Pointer:
        scale = self._window.layout_scale
        y = self._window.get_size()[1] - y
        self.pointer = Pointer(x / scale, y / scale, dx / scale, -dy / scale, button, modifiers)
        self.seconds_at_rest = 0.0
        self._app.input.last_used = "mouse"
        return self.pointer
