"""The pause menu."""

from collections.abc import Iterator
from functools import partial

from sandbox.app import navigation
from sandbox.app.application import App
from sandbox.app.input.bindings import Action
from sandbox.app.menus.menu_page import MenuEntry, MenuScreen, draw_entries, obey
from sandbox.app.play.drive import Drive
from sandbox.app.play.practice import SoloDrive
from sandbox.core import palette
from sandbox.gui import theme
from sandbox.gui.context import Ui
from sandbox.gui.control import Callback, Pointer
from sandbox.gui.hints import hint_bar, menu_hints
from sandbox.gui.rect import Column

_WIDTH = 380
_PASSED_ON: tuple[Action, ...] = "edit", "garage", "school", "career"
"""These keys work as they do while driving."""


class PauseMenu(MenuScreen):
    overlay = True

    def __init__(self, app: App, drive: Drive) -> None:
        super().__init__(app)
        self._drive = drive
        self._entries = tuple(self._offered())

    def _offered(self) -> Iterator[MenuEntry]:
        app, drive, run = self.app, self._drive, self._drive.run
        yield MenuEntry("Resume", self.close, "pause")
        yield MenuEntry("Restart", partial(self._close_and, drive.restart))
        if isinstance(drive, SoloDrive) and drive.can_retry_corner:
            yield MenuEntry("Retry this corner with another setup", self._retry)
        if not drive.match.is_blind:
            yield MenuEntry("Watch this run", lambda: navigation.push(app, "viewer", run.replay()))
        if drive.is_over or drive.match.alternatives or (drive.is_practice and run.seat.laps):
            yield MenuEntry("Results", partial(self._close_and, drive.show_results))
        yield from drive.club_entries()
        yield MenuEntry(
            "Tracks, battles and races", partial(navigation.go_to, app, "picker"), "picker"
        )
        if drive.is_practice:
            yield MenuEntry("Garage", partial(self.on_action, "garage"), "garage")
        yield MenuEntry("Settings", partial(navigation.go_to, app, "settings"))
        yield MenuEntry("Main menu", partial(navigation.go_to, app, "title"))

    def draw(self, ui: Ui) -> None:
        drawer, _ = ui.bounds.cut_left(_WIDTH)
        ui.paint.rect(drawer, palette.BACKDROP)
        ui.block(drawer)
        foot, rest = drawer.cut_bottom(theme.HINT_BAR + theme.GAP)
        hint_bar(ui, menu_hints(ui, "Resume"), foot.inset(40, 0))
        column, run = Column(rest.place(_WIDTH - 80, 480), gap=0), self._drive.run
        ui.paint.label("Paused", column.take(56, 4), theme.DISPLAY)
        ui.paint.label(run.track.spec.name, column.take(20), theme.STRONG)
        about = f"{run.mode.title} in {self._drive.setup_name}"
        ui.paint.label(about, column.take(20, 28), color=palette.MUTED)
        draw_entries(self.app, ui, column, self._entries)

    def on_action(self, action: Action) -> bool:
        if action in _PASSED_ON:
            return bool(navigation.find(self.app, "drive").on_action(action))
        return obey(self._entries, action)

    def on_press(self, pointer: Pointer) -> None:
        self.close()

    def _close_and(self, then: Callback) -> None:
        self.close()
        then()

    def _retry(self) -> None:
        self.close()
        navigation.find(self.app, "drive").retry_corner()
