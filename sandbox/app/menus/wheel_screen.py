"""The wheel's settings, and what each of its controls is doing now."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from sandbox.app.application import App, Screen
from sandbox.app.input.wheel_bindings import (
    PEDALS,
    TITLES,
    WheelBinding,
    WheelControl,
    WheelSettings,
)
from sandbox.app.menus.menu_page import caption, page
from sandbox.app.menus.wheel_wizard import MotorTest, WheelWizard
from sandbox.core import palette
from sandbox.core.maths import clamp
from sandbox.core.schema import Spec
from sandbox.formats.validation import limit
from sandbox.gui import dialogs, theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.rect import Column, Rect
from sandbox.gui.scrolling import scroll_area

Model = TypeVar("Model", bound=Spec)

_ROW = 34
_SIDE = 340


def open_wheel_screen(app: App) -> None:
    """With the questions on top, the first time."""
    app.push(WheelScreen(app))
    if not app.settings.wheel.controls:
        app.push(WheelWizard(app))


def wheel_status(app: App) -> str:
    controls, joysticks = app.settings.wheel.controls.values(), app.input.joysticks
    if not controls:
        found = ", ".join(each.name for each in joysticks if not each.is_pad)
        return f"Not set up: {found}" if found else "No wheel found. Plug one in at any time."
    present = [each.id for each in joysticks]
    names = {b.device_name + " (unplugged)" * (b.device not in present): 0 for b in controls}
    return ", ".join(names)


class WheelScreen(Screen):
    @property
    def is_animated(self) -> bool:
        return bool(self.app.input.joysticks)

    def draw(self, ui: Ui) -> None:
        _, body = page(ui, "Wheel and pedals", self.close)
        side, controls = body.cut_left(_SIDE, theme.PAD)
        ui.panel(side)
        ui.panel(controls)
        self._draw_side(side.inset(theme.PAD))
        self._draw_controls(controls.inset(theme.PAD))

    def _draw_side(self, rect: Rect) -> None:
        app, ui, wheel = self.app, self.ui, self.app.input.wheel
        foot, rect = rect.cut_bottom(theme.ROW)
        rows, settings = Column(rect, gap=4), app.settings.wheel
        slider = partial(self._slider, model=settings, on_change=self._try, label_width=130)
        start = partial(self._ask, None)
        widgets.button(ui, rows.take(theme.ROW, 12), "Set up everything", start, primary=True)
        rows.take(
            ui.paint.paragraph(wheel_status(app), rows.rest, theme.CAPTION, palette.MUTED), 16
        )
        caption(ui, rows.take(20), "Steering")
        slider(rows.take(theme.ROW), "Wheel's rotation", "rotation_deg")
        slider(rows.take(theme.ROW, 16), "Lock to lock", "range_deg")
        caption(ui, rows.take(20), "Force feedback")
        slider(rows.take(theme.ROW), "Strength", "force")
        widgets.toggle(
            ui, rows.take(theme.ROW), "Invert the force", settings.invert_force,
            lambda on: self._change(settings.model_copy(update={"invert_force": on})),
        )  # fmt: skip
        widgets.button(
            ui, rows.take(theme.ROW, 12), "Test the motor", lambda: app.push(MotorTest(app)),
            enabled=wheel.has_motor,
        )  # fmt: skip
        note = "You feel the road with the assist at Minimal or Off. Raise the strength slowly."
        if wheel.is_connected and not wheel.has_motor:
            note = "No motor was found in this wheel."
        ui.paint.paragraph(note, rows.rest, theme.CAPTION, palette.MUTED)
        widgets.button(ui, foot, "Forget the wheel", self._forget, enabled=bool(settings.controls))

    def _draw_controls(self, rect: Rect) -> None:
        bound = self.app.settings.wheel.controls
        axes = [c for c in ("steer", *PEDALS) if c in bound and bound[c].is_axis]
        height = len(TITLES) * _ROW + len(axes) * (_ROW + theme.GAP)
        with scroll_area(self.ui, rect, height, "controls") as content:
            rows = Column(content, gap=0)
            for control in TITLES:
                self._draw_control(rows.take(_ROW).inset(0, 2), control, bound.get(control))
                if control in axes:
                    self._draw_axis(rows.take(_ROW, theme.GAP), control, bound[control])

    def _draw_control(self, row: Rect, control: WheelControl, binding: WheelBinding | None) -> None:
        ui, wheel = self.ui, self.app.input.wheel
        words, rest = row.cut_left(180, theme.GAP)
        button, meter = rest.cut_left(120, theme.PAD)
        ui.paint.label(TITLES[control], words, theme.STRONG if binding else theme.BODY)
        label = binding.label if binding else "Hat" * (control in wheel.levels)
        widgets.button(
            ui, button, label, partial(self._ask, control), name=f"{control} input",
            tip=binding.device_name if binding else "",
        )  # fmt: skip
        bar = meter.place(meter.width, 6)
        if control == "steer" and wheel.is_connected:
            right = clamp(-wheel.angle / wheel.settings.lock_deg, -1.0, 1.0)
            ui.paint.rect(bar, palette.RAISED, 3)
            x = bar.center_x + right * (bar.width / 2 - 6)
            ui.paint.circle(x, bar.center_y, 6, palette.ACCENT)
        elif control in wheel.levels:
            widgets.progress_bar(ui, bar, wheel.levels[control])
        elif binding:
            ui.paint.label("Unplugged", meter, theme.CAPTION, palette.BAD)

    def _draw_axis(self, row: Rect, control: WheelControl, binding: WheelBinding) -> None:
        settings = self.app.settings.wheel

        def rebound(new: WheelBinding) -> WheelSettings:
            return settings.model_copy(update={"controls": settings.controls | {control: new}})

        invert, rest = row.cut_right(72, theme.PAD)
        dead_zone, full_at = rest.inset(theme.PAD / 2, 0).columns(2, theme.MARGIN)
        slider = partial(
            self._slider,
            model=binding,
            on_change=lambda new: self._try(rebound(new)),
            owner=control,
        )
        slider(dead_zone, "Dead zone", "dead_zone", label_width=68)
        if control != "steer":
            slider(full_at, "Full at", "full_at", label_width=44)
        flip = partial(self._change, rebound(binding.inverted()))
        widgets.button(self.ui, invert.inset(0, 4), "Invert", flip, name=f"{control} invert")

    def _slider(
        self, row: Rect, label: str, field: str, *, model: Model,
        on_change: Callable[[Model], object], label_width: float, owner: str = "",
    ) -> None:  # fmt: skip
        about, value = type(model).model_fields[field], getattr(model, field)
        is_angle = field.endswith("_deg")
        words, rest = row.cut_left(label_width)
        number, rail = rest.cut_right(40)
        self.ui.paint.label(label, words, theme.CAPTION if owner else theme.BODY)
        shown = f"{value:.0f}°" if is_angle else f"{value:.0%}"
        self.ui.paint.label(shown, number, color=palette.MUTED)
        widgets.slider(
            self.ui, rail, value, limit(about, "ge"), limit(about, "le"),
            lambda new: on_change(model.model_copy(update={field: float(new)})),
            step=30 if is_angle else 0.01, on_done=lambda: self._change(self.app.settings.wheel),
            name=f"{owner} {label}".strip(), tip=about.description or "",
        )  # fmt: skip

    def _ask(self, control: WheelControl | None) -> None:
        self.app.push(WheelWizard(self.app, [control]) if control else WheelWizard(self.app))

    def _try(self, wheel: WheelSettings) -> None:
        self.app.try_settings(wheel=wheel)

    def _change(self, wheel: WheelSettings) -> None:
        self.app.change_settings(wheel=wheel)

    def _forget(self) -> None:
        text, answers = "You would have to set it up again.", {"Forget it": self._reset}
        dialogs.confirm(self.app, "Forget the wheel?", text, answers)

    def _reset(self) -> None:
        self._change(WheelSettings())
