"""Fields to type text and numbers in. They commit on Enter, or when left; Escape undoes."""

from collections.abc import Callable

from sandbox.core import palette
from sandbox.core.errors import SandboxError
from sandbox.core.maths import clamp
from sandbox.core.typed_numbers import readings
from sandbox.gui import theme
from sandbox.gui.caret import draw_entry
from sandbox.gui.context import Ui
from sandbox.gui.control import Callback, Control, TextEntry
from sandbox.gui.hints import keycap
from sandbox.gui.pad_keyboard import PadKeyboard
from sandbox.gui.rect import Rect
from sandbox.gui.text_layout import text_width


def text_field(
    ui: Ui, rect: Rect, text: str, on_commit: Callable[[str], object], *, name: str = "",
    placeholder: str = "", limit: int = 80, unit: str = "", tip: str = "",
    on_enter: Callback | None = None, typing: bool = False, live: bool = False,
) -> Control:  # fmt: skip
    """`typing` puts the caret in the field now. `on_enter` follows the commit on Enter.

    A `live` field commits at every letter.
    """
    control = ui.add(Control(name or "field", rect, tip=tip, is_field=True))
    unit_spot, inside = rect.inset(theme.GAP, 0).cut_right(text_width(unit, theme.CAPTION), 2)

    def start() -> None:
        ui.entry = TextEntry(control.identity, text, limit, on_commit, on_enter)
        ui.entry.is_live, ui.focused = live, control

    def activate() -> None:
        start()
        if ui.host.device == "pad":
            ui.host.push(PadKeyboard(ui, placeholder or name))

    if typing:
        start()
    entry = ui.entry if ui.entry and ui.entry.owner == control.identity else None
    control.activate = activate
    control.press = lambda _: start()
    rim = palette.TEXT if control.focused else palette.RULE if control.hovered else palette.RAISED
    ui.paint.rect(rect, palette.BACKDROP, theme.RADIUS)
    ui.paint.rect(rect, palette.ACCENT if entry else rim, theme.RADIUS, 1 + control.focused)
    if unit:
        ui.paint.label(unit, unit_spot, theme.CAPTION, palette.MUTED)
    if entry:
        if ui.host.device == "pad" and on_enter and not live:
            spot, inside = inside.cut_right(72)
            taken = keycap(ui.paint, "Y", spot.x + 12, spot.center_y) + 18
            ui.paint.label("Type", spot.cut_left(taken)[1], theme.CAPTION, palette.MUTED)
        draw_entry(ui, control, inside, entry)
    else:
        ui.paint.label(text or placeholder, inside, color=palette.TEXT if text else palette.FAINT)
    return control


def number_field(
    ui: Ui, rect: Rect, value: float | None, on_commit: Callable[[float], object], *, low: float,
    high: float, unit: str = "", decimals: int = 2, step: float | None = None, name: str = "",
    placeholder: str = "", tip: str = "", on_clear: Callback | None = None,
) -> None:  # fmt: skip
    """A `step` lets left and right change the value. `on_clear` allows an empty field."""

    def commit(text: str) -> None:
        if on_clear and not text.strip():
            on_clear()
            return
        numbers = [number for number in readings(text, unit) if low <= number <= high]
        if not numbers:
            allowed = f"{low:,.12g} to {high:,.12g} {unit}".strip()
            raise SandboxError(f'"{text}" is not a number from {allowed}.')
        # The game prints 1,190 for 1190, but in place of 1.2 it may well be a decimal comma.
        usual, other = numbers[0], numbers[-1]
        if value and decimals >= 3 and usual != other and value**2 < usual * other:
            raise SandboxError(f'"{text}" could be {usual:g} or {other:g}. Type one of those.')
        on_commit(usual)

    text = "" if value is None else f"{round(value, decimals) + 0.0:.12g}"
    control = text_field(
        ui, rect, text, commit, name=name, placeholder=placeholder, limit=24, unit=unit, tip=tip
    )
    if step and value is not None:
        control.adjust = lambda direction: on_commit(clamp(value + direction * step, low, high))
