"""The quick panel: the main values of the setup, changed while driving."""

from functools import partial

from pyglet.window import key

from sandbox.app.application import App
from sandbox.app.garage.field_list import draw_slider, draw_slots, title_of
from sandbox.app.garage.garage_state import GarageState
from sandbox.app.input.bindings import Action
from sandbox.core import palette
from sandbox.gui import theme
from sandbox.gui.context import Ui
from sandbox.gui.control import Control
from sandbox.gui.hints import hint_bar
from sandbox.gui.rect import Rect
from sandbox.lab.garage.parameters import MAIN, MAIN_PATHS, Parameter, parameter_groups
from sandbox.lab.garage.slots import SetupSlots

_NUDGES = {key.COMMA: -1, key.PERIOD: 1}
_ROW = 32
_HEAD = 28
_FOOT = 24


class QuickPanel:
    """The arrows are busy driving, so it has keys of its own: a row's number, then , and ."""

    def __init__(self, app: App) -> None:
        self._app = app
        self.is_open = False
        self._row = 0

    @property
    def _slots(self) -> SetupSlots:
        return self._app.shared(GarageState).slots

    def on_action(self, action: Action) -> bool:
        if action == "quick_setup":
            self.is_open = not self.is_open
            self._slots.draft.commit()  # a drag may be under way
        elif action == "swap":
            self._swap()
        return action in ("quick_setup", "swap")

    def on_key(self, symbol: int) -> bool:
        if not self.is_open or self._app.input.action_of_key(symbol):
            return False
        if 0 <= symbol - key._1 < len(MAIN_PATHS):
            self._row = symbol - key._1
        elif symbol in _NUDGES:
            self._nudge(self._row, _NUDGES[symbol])
        else:
            return False
        return True

    def _swap(self) -> None:
        app, slots = self._app, self._slots
        if slots.are_alike:
            app.toast("A and B are the same so far. Change one, and swap to feel the difference.")
            return
        slots.swap()
        app.toast(f"Setup {slots.slot}: {title_of(slots.draft)}")

    def _nudge(self, row: int, direction: int) -> None:
        draft = self._slots.draft
        parameter = parameter_groups(draft.committed)[MAIN][row]
        self._row = row
        draft.preview(
            parameter.field, parameter.nudged(parameter.field.value(draft.committed), direction)
        )
        draft.commit(merge=True)

    def draw(self, ui: Ui, room: Rect) -> None:
        if not self.is_open:
            return
        slots = self._slots
        parameters = parameter_groups(slots.draft.committed)[MAIN]
        height = min(room.height, _HEAD + len(parameters) * _ROW + _FOOT + 3 * theme.GAP)
        panel = room._replace(height=height)
        ui.panel(panel, theme.GLASS)
        head, rest = panel.inset(theme.GAP).cut_top(_HEAD, 4)
        foot, rows = rest.cut_bottom(_FOOT, 4)
        switch, title = head.cut_right(64, theme.GAP)
        ui.paint.label(title_of(slots.draft), title.inset(4, 0), theme.STRONG)
        draw_slots(ui, switch, slots)
        for number, (row, parameter) in enumerate(
            zip(rows.rows(len(parameters), 0), parameters, strict=True)
        ):
            self._draw_row(ui, row, number, parameter)
        keys = [(f"1-{len(parameters)}", "Pick"), (", .", "Change")]
        hint_bar(ui, [*keys, (self._app.input.label("swap"), "A/B")], foot.inset(4, 0))

    def _draw_row(self, ui: Ui, rect: Rect, number: int, parameter: Parameter) -> None:
        paint, draft, field = ui.paint, self._slots.draft, parameter.field
        value = field.value(draft.car)
        if number == self._row:
            paint.rect(rect, theme.SELECTED, theme.RADIUS)
        digit, rest = rect.inset(6, 0).cut_left(14)
        label, rest = rest.cut_left(88)
        paint.label(str(number + 1), digit, theme.LABEL, palette.FAINT)
        paint.label(field.label.replace("tire max ", ""), label, theme.CAPTION)
        ink = palette.TEXT if value == field.value(draft.saved) else palette.ACCENT
        paint.label(field.show(value), rest, theme.LABEL, ink, "right")
        if isinstance(value, float):
            draw_slider(ui, rest.cut_right(34)[1], draft, parameter, value)
        else:
            ui.add(Control(field.path, rect, partial(self._nudge, number, 1)))
