"""Buttons, toggles, choices and sliders. Each draws itself and says what a press should call."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from sandbox.core import palette
from sandbox.core.maths import clamp, lerp, ramp
from sandbox.core.palette import Color
from sandbox.gui import theme
from sandbox.gui.context import Ui
from sandbox.gui.control import Callback, Control, Pointer
from sandbox.gui.painter import Align, Painter
from sandbox.gui.rect import Rect
from sandbox.gui.text_layout import text_width

Value = TypeVar("Value")
Icon = Callable[[Painter, Rect, Color], object]

_ICON = 20
_KNOB = 7
_SLIDER_KEY_STEPS = 50


def plate(ui: Ui, control: Control, color: Color | None = palette.RAISED) -> None:
    """A control's background, lit under the pointer and ringed when it has the focus."""
    if control.hovered and control.focusable:
        color = palette.mix(color or palette.PANEL, palette.TEXT, 0.04 if control.pressed else 0.1)
    if color:
        ui.paint.rect(control.rect, color, theme.RADIUS)
    if control.focused:
        ui.paint.rect(control.rect, palette.TEXT, theme.RADIUS, stroke=2)


def button(
    ui: Ui, rect: Rect, label: str, on_press: Callback, *, primary: bool = False,
    selected: bool = False, enabled: bool = True, key: str = "", tip: str = "",
    icon: Icon | None = None, flat: bool = False, name: str = "",
    style: theme.Style | None = None,
) -> None:  # fmt: skip
    """`key` is shown, not bound. A flat button is a line of a menu: no plate, text to the left."""
    action = on_press if enabled else None
    control = ui.add(Control(name or label or tip, rect, action, preferred=primary, tip=tip))
    fill, ink = None if flat else palette.RAISED, palette.TEXT
    if not enabled:
        fill, ink = fill and palette.fade(fill, 0.5), palette.FAINT
    elif primary:
        fill, ink = palette.ACCENT, palette.BACKDROP
    elif selected:
        fill, ink = theme.SELECTED, palette.ACCENT
    plate(ui, control, fill)
    inside = rect.inset(10 if flat or key else 6, 0)
    if icon:
        spot, inside = inside.cut_left(_ICON if label else inside.width, theme.GAP)
        icon(ui.paint, spot.place(_ICON, _ICON), ink)
    if key:
        spot, inside = inside.cut_right(text_width(key, theme.CAPTION), theme.GAP)
        ui.paint.label(key, spot, theme.CAPTION, palette.fade(ink, 0.62), "right")
    if label:
        align: Align = "left" if flat or key or icon else "center"
        ui.paint.label(
            label, inside, style or (theme.STRONG if primary else theme.BODY), ink, align
        )


def toggle(
    ui: Ui, rect: Rect, label: str, value: bool, on_change: Callable[[bool], object], tip: str = ""
) -> None:
    control = ui.add(Control(label or tip, rect, lambda: on_change(not value), tip=tip))
    switch, words = rect.cut_right(36, theme.GAP)
    switch = switch.place(36, 20)
    ui.paint.label(label, words)
    off = palette.RULE if control.hovered else palette.HOVER
    ui.paint.rect(switch, palette.ACCENT if value else off, 10)
    knob_x = switch.right - 10 if value else switch.x + 10
    ui.paint.circle(knob_x, switch.center_y, _KNOB, palette.BACKDROP if value else palette.TEXT)
    if control.focused:
        ui.paint.rect(switch.inset(-4), palette.TEXT, 14, stroke=2)


def choice(
    ui: Ui, rect: Rect, options: Mapping[Value, str], value: Value,
    on_change: Callable[[Value], object], *, tip: str = "", name: str = "", crossed: bool = False,
) -> None:  # fmt: skip
    """A few options side by side, as tabs or a setting.

    One that the focus must cross to get elsewhere is `crossed`: left and right leave it as it is.
    """
    values = list(options)
    index = values.index(value) if value in options else -1
    cells = _cells(rect.inset(3), list(options.values()))

    def pick(at: int) -> None:
        if at != index and 0 <= at < len(values):
            on_change(values[at])

    def cell_at(pointer: Pointer) -> int:
        return sum(pointer.x >= cell.right for cell in cells[:-1])

    control = Control(name or "|".join(options.values()), rect, tip=tip)
    control.activate = lambda: pick((index + 1) % len(values))
    control.adjust = lambda step: pick(index + step)
    control.adjusts = (False, False) if crossed else (index > 0, index < len(values) - 1)
    control.press = lambda pointer: pick(cell_at(pointer))
    ui.add(control)
    ui.paint.rect(rect, palette.BACKDROP, theme.RADIUS)
    ui.paint.rect(rect, palette.RAISED, theme.RADIUS, stroke=1)
    for at, (cell, label) in enumerate(zip(cells, options.values(), strict=True)):
        lit = control.hovered and cell_at(ui.pointer) == at
        ink = palette.ACCENT if at == index else palette.TEXT if lit else palette.MUTED
        if at == index:
            ui.paint.rect(cell, theme.SELECTED, theme.RADIUS - 2)
        ui.paint.label(label, cell.inset(2, 0), theme.BODY, ink, "center")
    if control.focused:
        ui.paint.rect(rect, palette.TEXT, theme.RADIUS, stroke=2)


def _cells(rect: Rect, labels: list[str]) -> list[Rect]:
    """Equal if the labels fit; otherwise each as wide as its label asks."""
    widths = [text_width(label, theme.BODY) + theme.GAP for label in labels]
    if max(widths) * len(widths) <= rect.width:
        return rect.columns(len(widths), gap=0)
    share, cells = rect.width / sum(widths), []
    for width in widths:
        cell, rect = rect.cut_left(width * share)
        cells.append(cell)
    return cells


def slider(
    ui: Ui, rect: Rect, value: float, low: float, high: float,
    on_change: Callable[[float], object], *, step: float | None = None,
    on_done: Callback = lambda: None, name: str = "", tip: str = "",
) -> None:  # fmt: skip
    """`on_done` follows a whole drag or one key step, for saving or for an undo step."""
    rail = rect.inset(_KNOB + 3, 0).place(rect.width - 2 * (_KNOB + 3), 4)

    def change(new: float) -> None:
        new = clamp(round(round(new / step) * step, 10) if step else new, low, high)
        if new != value:
            on_change(new)

    def follow(pointer: Pointer) -> None:
        change(lerp(low, high, ramp(pointer.x, rail.x, rail.right)))

    def nudge(direction: int) -> None:
        change(value + direction * max(step or 0, (high - low) / _SLIDER_KEY_STEPS))
        on_done()

    control = Control(name or "slider", rect, adjust=nudge, press=follow, drag=follow, tip=tip)
    control.release = lambda _: on_done()
    ui.add(control)
    filled = rail.width * ramp(value, low, high) if high > low else 0
    ui.paint.rect(rail, palette.HOVER, 2)
    ui.paint.rect(rail._replace(width=filled), palette.ACCENT, 2)
    ui.paint.circle(rail.x + filled, rail.center_y, _KNOB + control.hovered, palette.TEXT)
    if control.focused:
        ui.paint.rect(rect, palette.TEXT, theme.RADIUS, stroke=2)


def progress_bar(ui: Ui, rect: Rect, share: float) -> None:
    ui.paint.rect(rect, palette.RAISED, rect.height / 2)
    ui.paint.rect(rect._replace(width=rect.width * clamp(share, 0, 1)), palette.ACCENT, rect.height)
