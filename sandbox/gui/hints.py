"""Key caps, the bar of them at the foot of a screen, and tooltips."""

from collections.abc import Sequence

from sandbox.core import palette
from sandbox.core.maths import clamp
from sandbox.gui import theme
from sandbox.gui.context import Ui
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Rect
from sandbox.gui.text_layout import text_width, wrap

Hint = tuple[str, str]
"""A key, and what it does."""

_CAP_HEIGHT = 20
_TIP_WIDTH = 280


def keycap_width(key: str) -> float:
    return max(_CAP_HEIGHT, round(text_width(key, theme.LABEL)) + 12)


def keycap(paint: Painter, key: str, x: float, y: float) -> float:
    """From x rightward, with its middle at y. Returns its width."""
    cap = Rect(x, y - _CAP_HEIGHT / 2, keycap_width(key), _CAP_HEIGHT)
    paint.rect(cap, palette.HOVER, 4)
    paint.text(key, cap.center_x, y, theme.LABEL, align="center")
    return cap.width


def hint_bar(ui: Ui, hints: Sequence[Hint], rect: Rect | None = None) -> None:
    """Along the foot of the window unless given a place. Those with no key or room are left out."""
    if rect is None:
        rect, _ = ui.bounds.cut_bottom(theme.HINT_BAR)
        ui.paint.rect(rect, theme.GLASS)
        ui.block(rect)
        rect = rect.inset(theme.PAD, 0)
    x, y = rect.x, rect.center_y
    for key, meaning in (hint for hint in hints if hint[0]):
        if x + keycap_width(key) + 6 + text_width(meaning, theme.CAPTION) > rect.right:
            return
        x += keycap(ui.paint, key, x, y) + 6
        x += round(ui.paint.text(meaning, x, y, theme.CAPTION, palette.MUTED)) + theme.PAD


def menu_hints(ui: Ui, back: str = "Back") -> list[Hint]:
    """How to get around a navigable screen, on the device in use."""
    if ui.host.device == "pad":
        return [("Pad", "Move"), ("A", "Choose"), ("B", back)]
    return [("Arrows", "Move"), ("Enter", "Choose"), ("Esc", back)]


def tooltip(ui: Ui, text: str, about: Rect) -> None:
    lines = wrap(text, theme.CAPTION, _TIP_WIDTH)
    width = max(text_width(line, theme.CAPTION) for line in lines) + 21
    height = len(lines) * theme.CAPTION.line_height + 12
    room = ui.bounds.inset(theme.GAP)
    below = about.bottom + 6
    y = below if below + height <= room.bottom else about.y - 6 - height
    box = Rect(clamp(about.center_x - width / 2, room.x, room.right - width), y, width, height)
    ui.paint.rect(box, palette.TEXT, theme.RADIUS)
    ui.paint.paragraph("\n".join(lines), box.inset(10, 6), theme.CAPTION, palette.BACKDROP)
