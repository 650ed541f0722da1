"""The pause menu, which is also the way to every other screen."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from sandbox.app import navigation
from sandbox.app.application import App, Screen
from sandbox.app.input.bindings import Action
from sandbox.app.play.drive import Drive
from sandbox.app.play.practice import SoloDrive
from sandbox.core import palette
from sandbox.gui import theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.control import Callback, Pointer
from sandbox.gui.hints import hint_bar, menu_hints
from sandbox.gui.rect import Column, Rect

_ROW = 31


class _PauseItem(NamedTuple):
    label: str
    go: Callback
    action: Action | None = None


class PauseMenu(Screen):
    overlay = True

    def __init__(self, app: App, drive: Drive) -> None:
        super().__init__(app)
        self._drive = drive

        def screen(label: str, name: navigation.ScreenName, key: Action | None) -> _PauseItem:
            return _PauseItem(label, partial(navigation.go_to, app, name), key)

        self._groups = (
            tuple(self._run_items()),
            (
                screen("Tracks, battles and races", "picker", "picker"),
                screen("Career", "career", "career"),
                screen("Drift school", "school", "school"),
                _PauseItem("Track editor", self._edit, "edit"),
                screen("Garage", "garage", "garage"),
                screen("Compare setups", "compare", None),
                screen("Analyze my laps", "analysis", None),
            ),
            (
                screen("Settings", "settings", None),
                screen("Help", "help", "help"),
                _PauseItem("Quit", app.quit),
            ),
        )

    def _run_items(self) -> Iterator[_PauseItem]:
        app, drive, run = self.app, self._drive, self._drive.run
        yield _PauseItem("Resume", self.close, "pause")
        yield _PauseItem("Restart", partial(self._close_and, drive.restart))
        if isinstance(drive, SoloDrive) and drive.can_retry_corner:
            yield _PauseItem("Change the setup and retry this corner", self._retry)
        yield _PauseItem("Watch this run", lambda: navigation.push(app, "viewer", run.replay()))
        if drive.is_over or (drive.is_practice and run.seat.laps):
            yield _PauseItem("Results", partial(self._close_and, drive.show_results))

    def draw(self, ui: Ui) -> None:
        drawer, _ = ui.bounds.cut_left(round(ui.bounds.width / 3))
        ui.paint.rect(drawer, palette.PANEL)
        ui.block(drawer)
        foot, rest = drawer.cut_bottom(theme.HINT_BAR + theme.GAP)
        hint_bar(ui, menu_hints(ui, "Resume"), foot.inset(theme.MARGIN, 0))
        column, run = Column(rest.inset(theme.MARGIN, theme.PAD), gap=0), self._drive.run
        ui.paint.label("Paused", column.take(theme.ROW, 4), theme.TITLE)
        ui.paint.label(run.track.spec.name, column.take(20), theme.STRONG)
        about = f"{self._drive.match.mode.title} in {self._drive.players[0].seat.setup.name}"
        ui.paint.label(about, column.take(20), color=palette.MUTED)
        for group in self._groups:
            rule = column.take(15)
            ui.paint.rect(rule.place(rule.width, 1), palette.RAISED)
            for item in group:
                self._draw_item(column.take(_ROW).inset(-10, 1), item)

    def on_key(self, symbol: int, modifiers: int) -> bool:
        """The editor's key is Tab by default, which would otherwise only move the focus."""
        return self.app.input.action_of_key(symbol) == "edit" and self.on_action("edit")

    def on_action(self, action: Action) -> bool:
        for item in (item for group in self._groups for item in group if item.action == action):
            item.go()
            return True
        return False

    def on_press(self, pointer: Pointer) -> None:
        self.close()

    def _draw_item(self, rect: Rect, item: _PauseItem) -> None:
        key = self.app.input.label(item.action) if item.action and self.app.device != "pad" else ""
        widgets.button(self.ui, rect, item.label, item.go, key=key, flat=True)

    def _close_and(self, then: Callback) -> None:
        self.close()
        then()

    def _retry(self) -> None:
        self.close()
        navigation.find(self.app, "drive").retry_corner()

    def _edit(self) -> None:
        """By way of the driving screen, which hands the driven line to the editor."""
        self.close()
        self.app.top.on_action("edit")
