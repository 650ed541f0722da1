"""The garage: a setup's fields on the left, and what they do on the right."""

from functools import partial
from pathlib import Path

from pyglet.window import key

from sandbox.app import navigation
from sandbox.app.application import App, Screen
from sandbox.app.garage import metric_strip, setup_menus
from sandbox.app.garage.car_pane import draw_car_pane
from sandbox.app.garage.field_list import FieldList, draw_slots, title_of
from sandbox.app.garage.figure_forms import ask_for_car
from sandbox.app.garage.garage_state import GarageState
from sandbox.app.garage.looks import LooksPane
from sandbox.app.garage.metric_strip import MetricStrip
from sandbox.app.garage.setup_plots import draw_plots
from sandbox.app.input.bindings import Action, is_shortcut
from sandbox.app.menus.menu_page import page
from sandbox.app.turntable import Turntable
from sandbox.core import palette
from sandbox.formats.codes import find_code
from sandbox.game.prizes import Prize
from sandbox.gui import theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.control import Callback
from sandbox.gui.hints import Hint
from sandbox.gui.popup import menu_button, open_menu
from sandbox.gui.rect import Column, Rect
from sandbox.gui.text_layout import paragraph_height
from sandbox.lab.garage.parameters import MAIN
from sandbox.lab.garage.slots import SetupSlots

_TAB_ROWS = (MAIN, "body", "tires", "suspension"), ("engine", "drivetrain", "brakes", "steering")
_TAB_HEIGHT = 30
_PANES = {"car": "Car", "plots": "Plots", "sweep": "Sweep", "tune": "Tune", "looks": "Looks"}
_WIDEST_FIELDS = 600


class GarageScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._group, self._pane = MAIN, "car"
        self._turntable, self._metrics = app.shared(Turntable), app.shared(MetricStrip)
        self._looks = LooksPane(self._turntable)

    def fit(self, prize: Prize) -> None:
        """Put it on the car, and show it."""
        self._pane, self._looks = "looks", LooksPane(self._turntable)
        self._looks.choose(self.slots.draft, prize.slot, prize)

    @property
    def is_animated(self) -> bool:
        return self._metrics.has_news

    def update(self, seconds: float) -> None:
        self._metrics.update(self.slots.draft)

    @property
    def slots(self) -> SetupSlots:
        return self.app.shared(GarageState).slots

    def draw(self, ui: Ui) -> None:
        head, body = page(ui, "Garage", self.close, self._hints())
        left, right = body.cut_left(min(body.width / 2, _WIDEST_FIELDS), theme.PAD)
        self._draw_fields(ui, left)
        self._draw_pane(ui, right)
        self._draw_tools(ui, head)

    def _hints(self) -> list[Hint]:
        if self.app.input.last_used == "pad":
            return []
        label = self.app.input.label
        shortcuts = ("Ctrl+Z", "Undo"), ("Ctrl+S", "Save"), ("Ctrl+K", "Compare")
        quick = label("quick_setup"), "Quick panel, while driving"
        return [(label("swap"), "Swap A and B"), *shortcuts, quick]

    def _draw_tools(self, ui: Ui, row: Rect) -> None:
        app, draft, history = self.app, self.slots.draft, self.slots.draft.history
        slots, row = row.cut_left(72, theme.GAP)
        compare, row = row.cut_right(96, theme.GAP)
        buttons, row = row.cut_right(4 * 62 + 3 * theme.GAP, theme.GAP)
        menu, undo, redo, save = buttons.columns(4)
        draw_slots(ui, slots, self.slots)
        setups = row._replace(width=min(row.width, 300))
        menu_button(
            ui, setups, title_of(draft), partial(setup_menus.setup_menu, app), name="setups"
        )
        widgets.button(ui, menu, "File", lambda: open_menu(app, menu, setup_menus.file_menu(app)))
        for spot, verb, label, travel in (
            (undo, "Undo", history.undo_label, draft.undo),
            (redo, "Redo", history.redo_label, draft.redo),
        ):
            widgets.button(ui, spot, verb, travel, enabled=bool(label), tip=label or "")
        widgets.button(ui, save, "Save", self._save, selected=draft.modified)
        tip = "Test A and B in the lab, or see which is better for you from your own laps."
        widgets.button(ui, compare, "Compare", self._compare, primary=True, tip=tip)

    def _draw_fields(self, ui: Ui, rect: Rect) -> None:
        draft = self.slots.draft
        ui.panel(rect)
        column, pick = Column(rect.inset(theme.PAD), gap=2), partial(setattr, self, "_group")
        for row in _TAB_ROWS:
            groups = {name: name.capitalize() for name in row}
            widgets.choice(ui, column.take(_TAB_HEIGHT), groups, self._group, pick)
        column.take(theme.GAP)
        rest = column.rest
        if draft.problem:
            rest = _draw_problem(ui, rest, f"Keeping the last good setup. {draft.problem}")
        FieldList(self.app, ui).draw(rest._replace(width=rest.width + 10), self._group)

    def _draw_pane(self, ui: Ui, rect: Rect) -> None:
        ui.panel(rect)
        tabs, rest = rect.inset(theme.PAD).cut_top(theme.ROW, 12)
        widgets.choice(ui, tabs, _PANES, self._pane, partial(setattr, self, "_pane"))
        if self._pane in ("car", "plots"):
            strip, rest = rest.cut_bottom(metric_strip.HEIGHT - theme.GAP, 2 * theme.GAP)
            ui.paint.rect(strip._replace(y=strip.y - theme.GAP, height=1), palette.RAISED)
            self._metrics.draw(ui, strip._replace(height=metric_strip.HEIGHT), self.slots.draft)
        if self._pane == "car":
            draw_car_pane(self.app, ui, rest, self._turntable)
        elif self._pane == "plots":
            draw_plots(ui, rest, self.slots.draft, self.app.shared(GarageState).units)
        elif self._pane == "looks":
            self._looks.draw(ui, rest, self.slots.draft)
        else:
            # These load the whole lab. They are shared, since a search goes on while one drives.
            from sandbox.app.garage.sweep_pane import SweepPane
            from sandbox.app.garage.tune_pane import TunePane

            shared = self.app.shared
            pane = shared(SweepPane) if self._pane == "sweep" else shared(TunePane)
            pane.draw(ui, rest, self.slots.draft)

    def _save(self) -> None:
        self.app.shared(GarageState).save(self.slots.draft)

    def _compare(self) -> None:
        navigation.go_to(self.app, "compare")

    def on_key(self, symbol: int, modifiers: int) -> bool:
        app, draft, shifted = self.app, self.slots.draft, modifiers & key.MOD_SHIFT
        shortcuts: dict[int, Callback] = {
            key.Z: draft.redo if shifted else draft.undo,
            key.Y: draft.redo,
            key.S: partial(setup_menus.ask_to_save_as, app) if shifted else self._save,
            key.N: partial(ask_for_car, app),
            key.O: partial(setup_menus.ask_to_open, app),
            key.D: partial(setup_menus.duplicate, app),
            key.C: partial(setup_menus.copy_code, app),
            key.K: self._compare,
        }
        if not is_shortcut(modifiers) or symbol not in shortcuts:
            return False
        shortcuts[symbol]()
        return True

    def on_action(self, action: Action) -> bool:
        if action == "swap":
            self.slots.swap()
        elif action == "garage":
            self.close()
        return action in ("swap", "garage")

    def on_hide(self) -> None:
        self.slots.draft.commit()  # a drag may be under way

    def on_drop(self, path: Path) -> bool:
        if code := find_code(path):
            setup_menus.open_code(self.app, code[0], path.name)
        elif setup_menus.is_car_file(path):
            setup_menus.open_file(self.app, path)
        else:
            return False
        return True

    def on_paste(self, text: str) -> bool:
        setup_menus.open_code(self.app, text, "The clipboard")
        return True


def _draw_problem(ui: Ui, rect: Rect, text: str) -> Rect:
    """Returns the room that is left."""
    height = min(paragraph_height(text, theme.CAPTION, rect.width - 20), rect.height / 3)
    box, rest = rect.cut_top(height + 2 * theme.GAP, theme.GAP)
    ui.paint.rect(box, palette.mix(palette.PANEL, palette.BAD, 0.2), theme.RADIUS)
    ui.paint.paragraph(text, box.inset(10, theme.GAP), theme.CAPTION)
    return rest
