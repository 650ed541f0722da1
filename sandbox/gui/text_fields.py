"""Fields to type text and numbers in. They commit on Enter, or when left; Escape undoes."""

from collections.abc import Callable
from math import nan

from sandbox.core import palette
from sandbox.core.errors import SandboxError
from sandbox.core.maths import clamp
from sandbox.gui import theme
from sandbox.gui.context import Ui
from sandbox.gui.control import Callback, Control, Pointer, TextEntry
from sandbox.gui.rect import Rect
from sandbox.gui.text_layout import text_width


def text_field(
    ui: Ui, rect: Rect, text: str, on_commit: Callable[[str], object], *, name: str = "",
    placeholder: str = "", limit: int = 80, unit: str = "", tip: str = "",
    on_enter: Callback | None = None, typing: bool = False,
) -> Control:  # fmt: skip
    """`typing` puts the caret in the field now. `on_enter` follows the commit on Enter."""
    control = ui.add(Control(name or "field", rect, tip=tip, is_field=True))
    unit_spot, inside = rect.inset(theme.GAP, 0).cut_right(text_width(unit, theme.CAPTION), 2)

    def start() -> None:
        ui.entry = TextEntry(control.identity, text, limit, on_commit, on_enter)
        ui.focused = control

    if typing:
        start()
    entry = ui.entry if ui.entry and ui.entry.owner == control.identity else None
    control.activate = start
    control.press = lambda _: start()
    rim = palette.TEXT if control.focused else palette.RULE if control.hovered else palette.RAISED
    ui.paint.rect(rect, palette.BACKDROP, theme.RADIUS)
    ui.paint.rect(rect, palette.ACCENT if entry else rim, theme.RADIUS, 1 + control.focused)
    if unit:
        ui.paint.label(unit, unit_spot, theme.CAPTION, palette.MUTED)
    if entry:
        _draw_entry(ui, control, inside, entry)
    else:
        ui.paint.label(text or placeholder, inside, color=palette.TEXT if text else palette.FAINT)
    return control


def _draw_entry(ui: Ui, control: Control, rect: Rect, entry: TextEntry) -> None:
    """Long text slides left to keep the caret in view."""
    edges = [0.0]
    for character in entry.text:
        edges.append(edges[-1] + text_width(character, theme.BODY))
    left = rect.x - max(0.0, edges[entry.caret] - rect.width + 2)

    def index_at(pointer: Pointer) -> int:
        return min(range(len(edges)), key=lambda index: abs(left + edges[index] - pointer.x))

    control.press = lambda pointer: entry.put_caret(index_at(pointer), select=False)
    control.drag = lambda pointer: entry.put_caret(index_at(pointer), select=True)
    start, end = edges[entry.span.start], edges[entry.span.stop]
    line = rect.place(rect.width, theme.BODY.line_height)
    with ui.paint.clip(rect.inset(-1, 0)):
        selection = Rect(left + start, line.y, end - start, line.height)
        ui.paint.rect(selection, palette.fade(palette.ACCENT, 0.35), 2)
        ui.paint.text(entry.text, left, rect.center_y)
        ui.paint.rect(Rect(left + edges[entry.caret], line.y, 1, line.height), palette.ACCENT)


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
        try:
            number = float(text.removesuffix(unit).replace(",", ".").replace("−", "-"))
        except ValueError:
            number = nan
        if not low <= number <= high:
            allowed = f"{low:g} to {high:g} {unit}".strip()
            raise SandboxError(f'"{text}" is not a number from {allowed}.')
        on_commit(number)

    text = "" if value is None else f"{round(value, decimals) + 0.0:.12g}"
    control = text_field(
        ui, rect, text, commit, name=name, placeholder=placeholder, limit=24, unit=unit, tip=tip
    )
    if step and value is not None:
        control.adjust = lambda direction: on_commit(clamp(value + direction * step, low, high))
