"""The settings screen. A change holds at once, and is saved."""

from collections.abc import Mapping
from functools import partial
from typing import Any, get_args

from pyglet.window import key

from sandbox.app.application import App, Screen
from sandbox.app.input import bindings, pad
from sandbox.app.input.bindings import ACTIONS, KEYS_PER_ACTION, Action, label_of
from sandbox.app.menus.menu_page import caption, page
from sandbox.app.menus.wheel_screen import open_wheel_screen, wheel_status
from sandbox.app.settings import ASSISTS, HUD_SCALES, NAME_LENGTH, SPEED_UNITS, Settings
from sandbox.core import palette
from sandbox.formats.validation import limit
from sandbox.gui import popup, text_fields, theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.control import Callback
from sandbox.gui.dialogs import Dialog
from sandbox.gui.rect import Column, Rect
from sandbox.gui.scrolling import BAR_WIDTH, scroll_area
from sandbox.render.follow_camera import CAMERA_NAMES
from sandbox.render.quality import QualityName

_TABS = {"driving": "Driving", "view": "View", "sound": "Sound", "devices": "Devices"}
_CONTROL_WIDTH = 250
_KEY_WIDTH = 92
_KEY_ROW = 34


class SettingsScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.tab = "driving"

    def draw(self, ui: Ui) -> None:
        _, body = page(ui, "Settings", self.close)
        general, keys = body.cut_left(body.width * 0.45, theme.PAD)
        ui.panel(general)
        ui.panel(keys)
        self._rows = Column(general.inset(theme.PAD), gap=4)
        tabs = self._rows.take(theme.ROW, 12)
        widgets.choice(ui, tabs, _TABS, self.tab, partial(setattr, self, "tab"))
        {
            "driving": self._draw_driving, "view": self._draw_view,
            "sound": self._draw_sound, "devices": self._draw_devices,
        }[self.tab]()  # fmt: skip
        self._draw_keys(keys.inset(theme.PAD))

    def _draw_driving(self) -> None:
        settings, levels = self.app.settings, {level: level.capitalize() for level in ASSISTS}
        self._choice("Assist", "assist", levels)
        self._note(f"{settings.assist.capitalize()}: {ASSISTS[settings.assist]}.")
        self._choice("Player 2's assist", "second_assist", levels)
        self._slider("Steering sensitivity", "steering_sensitivity")
        self._choice("Gears", "manual_gears", {False: "Automatic", True: "Manual"})
        self._choice("Speed", "speed_unit", {unit: unit for unit in SPEED_UNITS})
        self._choice("Garage units", "units", {"metric": "Metric", "us": "US"})
        self._toggle("Tire heat and wear", "tire_heat")
        text_fields.text_field(
            self.ui, self._labeled("Your name"), settings.player_name or "",
            lambda name: self._change("player_name", name.strip()),
            name="Your name", limit=NAME_LENGTH, tip=_tip("player_name"),
        )  # fmt: skip
        self._toggle("Driving guides", "guides")
        self._toggle("Tips", "tips")
        widgets.button(
            self.ui, self._labeled(""), "Show learned tips again",
            partial(self._change, "learned_tips", ()), enabled=bool(settings.learned_tips),
        )  # fmt: skip

    def _draw_devices(self) -> None:
        app, pads = self.app, [each.joystick for each in self.app.input.pads.connected]
        self._group("Gamepad")
        self._slider("Dead zone", "dead_zone")
        if pads and not any(each.can_rumble for each in pads):
            self._note("This pad cannot rumble on this system.")
        else:
            self._slider("Rumble", "rumble")
        names = ", ".join(each.name for each in pads)
        self._note(names or "No gamepad found. Plug one in at any time.")
        self._group("Wheel, pedals, shifter and handbrake")
        self._note(wheel_status(app))
        row = self._rows.take(theme.ROW + theme.GAP).cut_bottom(theme.ROW)[0]
        label = "Adjust the wheel" if app.settings.wheel.controls else "Set up a wheel"
        widgets.button(self.ui, row, label, partial(open_wheel_screen, app))

    def _draw_view(self) -> None:
        camera, change = self.app.settings.camera, partial(self._change, "camera")
        popup.dropdown(
            self.ui, self._labeled("Camera"), CAMERA_NAMES, camera, change, name="Camera"
        )
        self._toggle("Camera shake", "camera_shake")
        self._slider("Zoom", "zoom")
        self._slider("Look-ahead", "look_ahead")
        self._choice("Quality", "quality", {name: name.title() for name in get_args(QualityName)})
        self._choice("Instruments", "hud", {"slim": "Slim", "full": "Full", "none": "None"})
        self._choice("HUD size", "hud_size", {size: size.capitalize() for size in HUD_SCALES})
        views = {"angle": "Slip", "curve": "Curve", "grip": "Grip", "ratio": "Ratio"}
        self._choice("Tire panel", "tire_view", views)
        self._toggle("Large tire panel", "large_graphs")
        self._toggle("Full screen", "fullscreen")

    def _draw_sound(self) -> None:
        self._slider("Volume", "volume")
        self._toggle("Mute", "muted")

    def _change(self, field: str, value: object) -> None:
        self.app.change_settings(**{field: value})

    def _save_slider(self, field: str) -> None:
        self._change(field, getattr(self.app.settings, field))
        if field == "volume":
            self.app.sound.cue("points")

    def _group(self, name: str) -> None:
        caption(self.ui, self._rows.take(28).cut_bottom(20)[0], name)

    def _note(self, text: str) -> None:
        self.ui.paint.label(text, self._rows.take(18), theme.CAPTION, palette.MUTED)

    def _labeled(self, label: str) -> Rect:
        spot, words = self._rows.take(theme.ROW).cut_right(_CONTROL_WIDTH, theme.GAP)
        self.ui.paint.label(label, words)
        return spot

    def _choice(self, label: str, field: str, options: Mapping[Any, str]) -> None:
        value, change = getattr(self.app.settings, field), partial(self._change, field)
        widgets.choice(
            self.ui, self._labeled(label), options, value, change, tip=_tip(field), name=label
        )

    def _toggle(self, label: str, field: str) -> None:
        row, value = self._rows.take(theme.ROW), getattr(self.app.settings, field)
        widgets.toggle(self.ui, row, label, value, partial(self._change, field), _tip(field))

    def _slider(self, label: str, field: str) -> None:
        app, value = self.app, getattr(self.app.settings, field)
        low, high = (limit(Settings.model_fields[field], end) for end in ("ge", "le"))
        number, rail = self._labeled(label).cut_right(44)
        self.ui.paint.label(f"{value:.0%}", number, color=palette.MUTED, align="right")
        widgets.slider(
            self.ui, rail, value, low, high, lambda new: app.try_settings(**{field: new}),
            step=0.02 if high <= 1 else 0.05, on_done=partial(self._save_slider, field),
            name=label, tip=_tip(field),
        )  # fmt: skip

    def _draw_keys(self, rect: Rect) -> None:
        ui = self.ui
        head, rest = rect.cut_top(20, 4)
        foot, rest = rest.cut_bottom(theme.ROW, 12)
        words, slots, button = _binding_cells(head.cut_right(BAR_WIDTH)[1])
        caption(ui, words, "Controls")
        for cell, title in ((slots, "Keyboard"), (button, "Gamepad")):
            ui.paint.label(title, cell, theme.CAPTION, palette.MUTED, "center")
        with scroll_area(ui, rest, len(ACTIONS) * _KEY_ROW, "keys") as content:
            for row, action in zip(content.rows(len(ACTIONS), 0), ACTIONS, strict=True):
                self._draw_binding(row.inset(0, 2), action)
        reset = partial(self.app.change_settings, keys={}, pad_buttons={})
        widgets.button(ui, foot.cut_right(200)[0], "Reset keys and buttons", reset)

    def _draw_binding(self, row: Rect, action: Action) -> None:
        app, ui, keys = self.app, self.ui, self.app.input.keys[action]
        words, slots, button = _binding_cells(row)
        ui.paint.label(ACTIONS[action].title, words, color=palette.TEXT if keys else palette.BAD)
        for slot, spot in enumerate(slots.columns(KEYS_PER_ACTION, 4)):
            label = label_of(keys[slot]) if slot < len(keys) else ""
            ask = partial(_ask, app, action, slot)
            widgets.button(ui, spot, label, ask, name=f"{action} key {slot + 1}")
        label = pad.LABELS.get(app.input.pad_buttons.get(action, ""), "")
        ask = partial(_ask, app, action, None)
        widgets.button(ui, button, label, ask, name=f"{action} button")


def _binding_cells(row: Rect) -> tuple[Rect, Rect, Rect]:
    """For an action's name, its keys and its pad button."""
    button, rest = row.cut_right(68, 12)
    slots, words = rest.cut_right(KEYS_PER_ACTION * _KEY_WIDTH, theme.GAP)
    return words, slots, button


def _tip(field: str) -> str:
    return Settings.model_fields[field].description or ""


def _ask(app: App, action: Action, slot: int | None) -> None:
    app.push(_BindingDialog(app, action, slot))


class _BindingDialog(Dialog):
    """Waits for the key for one of an action's slots, or with no slot for its pad button."""

    def __init__(self, app: App, action: Action, slot: int | None) -> None:
        super().__init__(app)
        self._app, self._action, self._slot = app, action, slot

    def draw(self, ui: Ui) -> None:
        what = "button" if self._slot is None else "key"
        buttons: dict[str, Callback] = {"Cancel": self.close, f"No {what}": self._unbind}
        body = self.frame(ACTIONS[self._action].title, 420, theme.BODY.line_height, buttons)
        text = f"Press the new {what}. Delete leaves none; Esc cancels."
        ui.paint.label(text, body, color=palette.MUTED)

    def on_key(self, symbol: int, modifiers: int) -> bool:
        if symbol == key.ESCAPE:
            self.close()
        elif symbol == key.DELETE:
            self._unbind()
        elif self._slot is not None:
            self._bind_key(self._slot, symbol)
        return True

    def on_pad_button(self, name: str) -> bool:
        if self._slot is None:
            self._bind_button(name)
        return self._slot is None

    def _unbind(self) -> None:
        if self._slot is None:
            self._bind_button(None)
        else:
            self._bind_key(self._slot, None)

    def _bind_key(self, slot: int, symbol: int | None) -> None:
        app = self._app
        self._finish(label_of(symbol or 0), app.input.action_of_key(symbol) if symbol else None)
        app.change_settings(keys=bindings.rebind(app.settings.keys, self._action, slot, symbol))

    def _bind_button(self, name: str | None) -> None:
        app = self._app
        owners = {button: action for action, button in app.input.pad_buttons.items()}
        self._finish(pad.LABELS.get(name or "", ""), owners.get(name or ""))
        buttons = bindings.rebind_pad(app.settings.pad_buttons, self._action, name)
        app.change_settings(pad_buttons=buttons)

    def _finish(self, label: str, earlier_action: Action | None) -> None:
        self.close()
        if earlier_action and earlier_action != self._action:
            self._app.toast(f"{label} was taken from “{ACTIONS[earlier_action].title}”.")
