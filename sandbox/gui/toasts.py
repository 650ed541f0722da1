"""Short messages that show over any screen and go away by themselves."""

from dataclasses import dataclass
from typing import Literal

from sandbox.core import palette
from sandbox.gui import theme
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Rect
from sandbox.gui.text_layout import text_width, wrap

Kind = Literal["info", "good", "bad"]

_COLORS = {"info": palette.INFO, "good": palette.GOOD, "bad": palette.BAD}
_MOST_SHOWN = 3
_MOST_LINES = 6
_TEXT_WIDTH = 460
_ABOVE_BUTTONS = theme.HINT_BAR + 76
_LETTERS_A_SECOND = 18
_LONGEST_SECONDS = 15


@dataclass(slots=True)
class Toast:
    text: str
    kind: Kind
    seconds_left: float


class Toasts:
    def __init__(self) -> None:
        self.shown: list[Toast] = []
        self.are_low = False
        """At the window's foot, for a screen that has no buttons there and a car above."""

    def add(self, text: str, kind: Kind) -> None:
        """It stays for as long as it takes to read. Saying the same again only renews it."""
        seconds = min(_LONGEST_SECONDS, 2 + len(text) / _LETTERS_A_SECOND)
        others = [toast for toast in self.shown if toast.text != text]
        self.shown = [*others, Toast(text, kind, seconds)][-_MOST_SHOWN:]

    def update(self, seconds: float) -> None:
        for toast in self.shown:
            toast.seconds_left -= seconds
        self.shown = [toast for toast in self.shown if toast.seconds_left > 0]

    def draw(self, paint: Painter, bounds: Rect) -> None:
        _, room = bounds.cut_bottom(theme.PAD if self.are_low else _ABOVE_BUTTONS)
        for toast in reversed(self.shown):
            lines = wrap(toast.text, theme.BODY, _TEXT_WIDTH)[: _MOST_LINES + 1]
            width = max((text_width(line, theme.BODY) for line in lines), default=0) + 49
            height = min(len(lines), _MOST_LINES) * theme.BODY.line_height + 20
            row, room = room.cut_bottom(height, theme.GAP)
            box = row.place(width, height)
            paint.rect(box, palette.RAISED, theme.PANEL_RADIUS)
            paint.rect(box, palette.RULE, theme.PANEL_RADIUS, stroke=1)
            paint.circle(box.x + 18, box.y + 20, 4, _COLORS[toast.kind])
            paint.paragraph("\n".join(lines), box.inset(16, 10).cut_left(16)[1])
