"""Questions and messages that wait for an answer."""

from collections.abc import Callable, Mapping
from functools import partial

from sandbox.core import palette
from sandbox.gui import text_fields, theme, widgets
from sandbox.gui.context import Host, Ui
from sandbox.gui.control import Callback
from sandbox.gui.pad_keyboard import PadKeyboard
from sandbox.gui.rect import Rect
from sandbox.gui.screen import BaseScreen
from sandbox.gui.text_layout import paragraph_height, text_width

_WIDTH = 480
_FRAME_HEIGHT = 2 * theme.MARGIN + 2 * theme.PAD + theme.HEADING.line_height + theme.ROW


def confirm(
    host: Host, title: str, text: str, answers: Mapping[str, Callback], dismiss: str = "Cancel"
) -> None:
    """Enter gives the first answer. Unless `dismiss` is empty, its button only closes."""
    host.push(_Message(host, title, text, answers, dismiss))


def message(host: Host, title: str, text: str) -> None:
    host.push(_Message(host, title, text, {}, "OK"))


def prompt(host: Host, title: str, text: str, on_done: Callable[[str], object]) -> None:
    """Ask for a line of text, offering one. The dialog stays if `on_done` refuses it."""
    host.push(dialog := _Prompt(host, title, text, on_done))
    if host.device == "pad":
        host.window.use_layout()
        host.push(PadKeyboard(dialog.ui, title))


def _button_width(label: str) -> int:
    return max(88, round(text_width(label, theme.STRONG)) + 28)


class Dialog(BaseScreen):
    """A titled panel in the middle of the window, with its buttons at the foot."""

    overlay = True

    def on_pad_button(self, name: str) -> bool:
        if name == "y" and self.ui.entry:
            self.ui.host.push(PadKeyboard(self.ui))
            return True
        return False

    def frame(
        self, title: str, width: float, height: float, buttons: Mapping[str, Callback]
    ) -> Rect:
        """Draw around a body of that size, or what the window allows, and give the body."""
        ui = self.ui
        height = min(height + _FRAME_HEIGHT, ui.bounds.height - 2 * theme.MARGIN)
        panel = ui.bounds.place(width + 2 * theme.MARGIN, height, down=0.45)
        ui.panel(panel)
        ui.paint.rect(panel, palette.RAISED, theme.PANEL_RADIUS, stroke=1)
        heading, rest = panel.inset(theme.MARGIN).cut_top(theme.HEADING.line_height, theme.PAD)
        foot, body = rest.cut_bottom(theme.ROW, theme.PAD)
        ui.paint.label(title, heading, theme.HEADING)
        widths = [_button_width(label) for label in buttons]
        foot, _ = foot.cut_right(sum(widths) + theme.GAP * (len(widths) - 1))
        for number, (label, on_press) in enumerate(buttons.items()):
            spot, foot = foot.cut_left(widths[number], theme.GAP)
            widgets.button(ui, spot, label, on_press, primary=number == 0)
        return body


class _Message(Dialog):
    def __init__(
        self, host: Host, title: str, text: str, answers: Mapping[str, Callback], dismiss: str
    ) -> None:
        super().__init__(host)
        self._title, self._text = title, text
        self._buttons: dict[str, Callback] = {
            label: partial(self._answer, then) for label, then in answers.items()
        }
        if dismiss:
            self._buttons[dismiss] = self.close

    def draw(self, ui: Ui) -> None:
        width = max(_WIDTH, sum(_button_width(label) + theme.GAP for label in self._buttons))
        height = paragraph_height(self._text, theme.BODY, width)
        body = self.frame(self._title, width, height, self._buttons)
        ui.paint.paragraph(self._text, body, color=palette.MUTED)

    def _answer(self, then: Callback) -> None:
        self.close()
        then()


class _Prompt(Dialog):
    def __init__(self, host: Host, title: str, text: str, on_done: Callable[[str], object]) -> None:
        super().__init__(host)
        self._title, self._text, self._on_done = title, text, on_done

    def draw(self, ui: Ui) -> None:
        body = self.frame(self._title, _WIDTH, theme.ROW, {"OK": self._done, "Cancel": self.close})
        text_fields.text_field(
            ui, body, self._text, self._set, on_enter=self._done, typing=not ui.entry
        )

    def _set(self, text: str) -> None:
        self._text = text

    def _done(self) -> None:
        self._on_done(self._text.strip())
        self.close()
