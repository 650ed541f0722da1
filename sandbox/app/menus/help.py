"""How to drift, how to read the graphs, and every key."""

from sandbox.app.input import pad
from sandbox.app.input.bindings import ACTIONS, Action, Group, label_of
from sandbox.app.menus.menu_page import ToggledScreen, caption, page
from sandbox.core import palette
from sandbox.gui import theme
from sandbox.gui.context import Ui
from sandbox.gui.hints import keycap
from sandbox.gui.rect import Column, Rect

_ADVICE = {
    "Start a drift": "Turn in and hold the throttle. Brake first if the corner is tight.",
    "Place it": "With the Line assist, hold the steering key for a tight arc, tap it for a wide"
    " one, and let go to straighten.",
    "Add angle": "The handbrake, a clutch kick or more throttle deepen the slide, and cost speed.",
    "Read the tires": "Slip is the angle between where a wheel points and where it goes. In the"
    " shaded part of its graph, a tire is past its peak and sliding.",
    "Bring your own": "Drop a track, card, car, replay, map, drawing or GPS log on the"
    " window, or paste a share code.",
}
_KEY_COLUMNS: tuple[tuple[Group, ...], ...] = (("Car", "Game"), ("Run", "View"))
_KEY_ROW = 25


class HelpScreen(ToggledScreen):
    toggled_by = "help"

    def draw(self, ui: Ui) -> None:
        _, body = page(ui, "Help", self.close)
        advice, *key_panels = body.columns(3, theme.PAD)
        ui.panel(advice)
        column = Column(advice.inset(theme.PAD))
        for title, text in _ADVICE.items():
            ui.paint.label(title, column.take(20, 2), theme.STRONG, palette.ACCENT)
            column.take(ui.paint.paragraph(text, column.rest), theme.PAD)
        for panel, groups in zip(key_panels, _KEY_COLUMNS, strict=True):
            ui.panel(panel)
            column = Column(panel.inset(theme.PAD), gap=0)
            for group in groups:
                caption(ui, column.take(20, 4), group)
                for action in (name for name, about in ACTIONS.items() if about.group == group):
                    self._draw_keys(column.take(_KEY_ROW), action)
                column.take(theme.PAD)

    def _draw_keys(self, row: Rect, action: Action) -> None:
        paint, devices, about = self.ui.paint, self.app.input, ACTIONS[action]
        caps, words = row.cut_right(row.width * 0.42)
        paint.label(about.title, words)
        labels = [label_of(symbol) for symbol in devices.keys[action]]
        if devices.wheel.steers:
            labels = ["Wheel" if action == "right" else devices.label(action)]
        elif devices.last_used == "pad" and devices.pads.connected:
            labels = [pad.LABELS[name]] if (name := devices.pad_buttons.get(action)) else []
            if not labels:
                paint.label("Keyboard only", caps, theme.CAPTION, palette.FAINT)
        x = caps.x
        for label in filter(None, labels):
            x += keycap(paint, label, x, row.center_y) + 4
