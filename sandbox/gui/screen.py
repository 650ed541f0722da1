"""The base of every screen. Each hook does nothing until a screen overrides it."""

from pathlib import Path
from typing import Any

from sandbox.core import palette
from sandbox.gui.context import Host, Ui
from sandbox.gui.control import Callback, Pointer


class BaseScreen:
    """Only the top screen is updated and gets input. A SandboxError from a hook is shown."""

    overlay = False
    """Whether the screen below shows through."""
    dims = True
    """Whether an overlay dims what shows through."""
    navigable = True
    """Whether arrows, Tab, Enter and a pad move the focus. If not, widgets take only the mouse."""
    background = palette.BACKDROP

    def __init__(self, host: Host) -> None:
        self.ui = Ui(host)

    @property
    def is_animated(self) -> bool:
        """If not, it is drawn only a few times a second while the player's hands are still."""
        return False

    def close(self) -> None:
        self.ui.host.remove(self)

    def update(self, seconds: float) -> None: ...

    def draw(self, ui: Ui) -> None:
        """Paint, and declare the widgets. It may run any number of times between updates."""

    def on_show(self) -> None:
        """It has become the top screen."""

    def on_hide(self) -> None:
        """It is no longer the top screen."""

    def on_close(self) -> None:
        """It has left the stack, or the game is ending."""

    def on_focus_lost(self) -> None:
        """The player has turned to another window, or the pad in use was unplugged."""

    def on_key(self, symbol: int, modifiers: int) -> bool:
        """Return whether the key was used; if not, it moves the focus or names an action."""
        return False

    def on_key_release(self, symbol: int, modifiers: int) -> None: ...

    def on_pad_button(self, name: str) -> bool:
        """Return whether it was used; if not, it moves the focus or names an action."""
        return False

    def on_action(self, action: Any) -> bool:
        """A key or button that the host has bound to an action. Return whether it was used."""
        return False

    def on_back(self) -> None:
        """Escape or a pad's B, when nothing else has used it."""
        self.close()

    def on_press(self, pointer: Pointer) -> None:
        """A mouse button went down where there is no widget or panel."""

    def on_drag(self, pointer: Pointer) -> None: ...

    def on_release(self, pointer: Pointer) -> None: ...

    def on_move(self, pointer: Pointer) -> None: ...

    def on_scroll(self, pointer: Pointer, steps: float) -> None: ...

    def on_drop(self, path: Path) -> bool:
        """Return whether the file was taken; if not, it is opened in the usual way."""
        return False

    def on_paste(self, text: str) -> bool:
        """Return whether the text was taken; if not, a share code in it is opened."""
        return False

    def confirm_leave(self, then: Callback) -> None:
        """Before the game quits: ask about unsaved work, and go on unless the player cancels."""
        then()

    def rescue(self) -> Path | None:
        """After an unexpected error: write unsaved work somewhere, and say where."""
        return None
