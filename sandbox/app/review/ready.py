"""Holds a rewound drive still until the player's hands are back on the controls."""

from math import ceil

from sandbox.app import theme
from sandbox.app.application import App
from sandbox.app.hud.layout import layout_for
from sandbox.app.hud.notices import draw_prompt
from sandbox.app.screen import Screen
from sandbox.app.ui.context import Ui
from sandbox.app.ui.hints import hint_bar
from sandbox.core.controls import Controls

PATIENCE = 3.0


class GetReady(Screen):
    overlay, dims, navigable = True, False, False

    def __init__(self, app: App, advice: str) -> None:
        super().__init__(app)
        self._advice, self._time_left = advice, PATIENCE

    def update(self, seconds: float) -> None:
        self._time_left -= seconds
        if self._time_left <= 0 or self.app.input.controls() != Controls():
            self.close()

    def draw(self, ui: Ui) -> None:
        layout = layout_for(ui.bounds.cut_bottom(theme.HINT_BAR)[1])
        title = f"Get ready: {ceil(self._time_left)}"
        draw_prompt(ui.paint, layout.prompt, title, self._advice)
        hint_bar(ui, [(self.app.input.label("throttle"), "Any driving key goes now")])
