"""The settings screen. A change holds at once, and is saved."""

from functools import partial

from pyglet.window import key

from sandbox.app.application import App, Screen
from sandbox.app.input import bindings, pad
from sandbox.app.input.bindings import ACTIONS, KEYS_PER_ACTION, Action, label_of
from sandbox.app.menus.page import caption, page
from sandbox.app.settings import MAX_DEAD_ZONE, SPEED_UNITS, Settings
from sandbox.core import palette
from sandbox.gui import theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.control import Callback
from sandbox.gui.dialogs import Dialog
from sandbox.gui.rect import Column, Rect
from sandbox.gui.scrolling import scroll_area

_CONTROL_WIDTH = 220
_KEY_WIDTH = 104
_KEY_ROW = 34
_SAMPLE_IMPULSE = 100.0
"""The knock of a cone, to hear the volume by."""


class SettingsScreen(Screen):
    def draw(self, ui: Ui) -> None:
        _, body = page(ui, "Settings", self.close)
        general, keys = body.cut_left(body.width * 0.42, theme.PAD)
        ui.panel(general)
        ui.panel(keys)
        self._draw_general(Column(general.inset(theme.PAD), gap=4))
        self._draw_keys(keys.inset(theme.PAD))

    def _draw_general(self, column: Column) -> None:
        def group(name: str, space: int = theme.GAP) -> None:
            caption(self.ui, column.take(20 + space).cut_bottom(20)[0], name)

        row = partial(column.take, theme.ROW)
        group("Driving", space=0)
        self._choice(row(), "Assist", "assist", {"full": "Full", "light": "Light", "off": "Off"})
        self._choice(row(), "Gears", "manual_gears", {False: "Automatic", True: "Manual"})
        self._choice(row(), "Speed", "speed_unit", {unit: unit for unit in SPEED_UNITS})
        group("Sound and screen")
        self._slider(row(), "Volume", "volume", 1.0)
        self._toggle(row(), "Mute", "muted")
        self._toggle(row(), "Full screen", "fullscreen")
        group("Gamepad")
        self._slider(row(), "Dead zone", "dead_zone", MAX_DEAD_ZONE)
        self._slider(row(), "Rumble", "rumble", 1.0)
        names = ", ".join(str(each.name) for each in self.app.input.pads.connected)
        self.ui.paint.label(
            names or "None found. Plug one in at any time.", row(), color=palette.MUTED
        )

    def _change(self, field: str, value: object) -> None:
        self.app.change_settings(**{field: value})

    def _keep(self, field: str) -> None:
        self._change(field, getattr(self.app.settings, field))
        if field == "volume":
            self.app.sound.impact(_SAMPLE_IMPULSE, is_wall=False)

    def _labeled(self, row: Rect, label: str) -> Rect:
        spot, words = row.cut_right(_CONTROL_WIDTH, theme.GAP)
        self.ui.paint.label(label, words)
        return spot

    def _choice(self, row: Rect, label: str, field: str, options: dict[object, str]) -> None:
        value, change = getattr(self.app.settings, field), partial(self._change, field)
        widgets.choice(self.ui, self._labeled(row, label), options, value, change, tip=_tip(field))

    def _toggle(self, row: Rect, label: str, field: str) -> None:
        value = getattr(self.app.settings, field)
        widgets.toggle(self.ui, row, label, value, partial(self._change, field))

    def _slider(self, row: Rect, label: str, field: str, high: float) -> None:
        app, value = self.app, getattr(self.app.settings, field)
        number, rail = self._labeled(row, label).cut_right(44)
        self.ui.paint.label(f"{value:.0%}", number, color=palette.MUTED, align="right")
        widgets.slider(
            self.ui, rail, value, 0, high, lambda new: app.try_settings(**{field: new}),
            step=high / 25, on_done=partial(self._keep, field),
            name=label, tip=_tip(field),
        )  # fmt: skip

    def _draw_keys(self, rect: Rect) -> None:
        ui = self.ui
        head, rest = rect.cut_top(20, 4)
        foot, rest = rest.cut_bottom(theme.ROW, 12)
        caption(ui, head, "Keys and pad buttons")
        with scroll_area(ui, rest, len(ACTIONS) * _KEY_ROW, "keys") as content:
            for row, action in zip(content.rows(len(ACTIONS), 0), ACTIONS, strict=True):
                self._draw_binding(row.inset(0, 2), action)
        azerty, foot = foot.cut_right(140, theme.GAP)
        defaults, foot = foot.cut_right(140, theme.GAP)
        ui.paint.label("Reset all keys for", foot, color=palette.MUTED, align="right")
        widgets.button(ui, defaults, "QWERTY (WASD)", partial(self._change, "keys", {}))
        widgets.button(ui, azerty, "AZERTY (ZQSD)", partial(self._change, "keys", bindings.AZERTY))

    def _draw_binding(self, row: Rect, action: Action) -> None:
        ui, about, keys = self.ui, ACTIONS[action], self.app.input.keys[action]
        button, row = row.cut_right(56, theme.GAP)
        slots, words = row.cut_right(KEYS_PER_ACTION * _KEY_WIDTH, theme.GAP)
        ui.paint.label(about.title, words, color=palette.TEXT if keys else palette.BAD)
        if about.pad:
            ui.paint.label(pad.LABELS[about.pad], button, theme.CAPTION, palette.MUTED, "center")
        for slot, spot in enumerate(slots.columns(KEYS_PER_ACTION, 4)):
            label = label_of(keys[slot]) if slot < len(keys) else ""
            ask = partial(self._ask_key, action, slot)
            widgets.button(ui, spot, label, ask, name=f"{action} key {slot + 1}")

    def _ask_key(self, action: Action, slot: int) -> None:
        self.app.push(_KeyQuestion(self.app, action, slot))


def _tip(field: str) -> str:
    return Settings.model_fields[field].description or ""


class _KeyQuestion(Dialog):
    def __init__(self, app: App, action: Action, slot: int) -> None:
        super().__init__(app)
        self.app, self._action, self._slot = app, action, slot

    def draw(self, ui: Ui) -> None:
        buttons: dict[str, Callback] = {"Cancel": self.close, "No key": partial(self._bind, None)}
        body = self.frame(ACTIONS[self._action].title, 400, theme.BODY.line_height, buttons)
        ui.paint.label(
            "Press the new key. Delete leaves none; Esc cancels.", body, color=palette.MUTED
        )

    def on_key(self, symbol: int, modifiers: int) -> bool:
        if symbol == key.ESCAPE:
            self.close()
        else:
            self._bind(None if symbol == key.DELETE else symbol)
        return True

    def _bind(self, symbol: int | None) -> None:
        app = self.app
        self.close()
        if symbol and (loser := app.input.action_of_key(symbol)) and loser != self._action:
            app.toast(f"{label_of(symbol)} was taken from “{ACTIONS[loser].title}”.")
        app.change_settings(
            keys=bindings.rebind(app.settings.keys, self._action, self._slot, symbol)
        )
