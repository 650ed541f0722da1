"""The widgets for a setup's fields, and the scrolling list of them with units and ranges."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby
from typing import NamedTuple

from sandbox.app.application import App
from sandbox.app.garage.figure_forms import ask_for_spring, ask_for_tires
from sandbox.app.garage.garage_state import GarageState
from sandbox.app.menus.menu_page import caption
from sandbox.core import palette
from sandbox.core.maths import lerp, ramp
from sandbox.formats.validation import limit
from sandbox.gui import text_fields, theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.control import Callback, Control
from sandbox.gui.rect import Column, Rect
from sandbox.gui.scrolling import BAR_WIDTH, scroll_area
from sandbox.gui.text_layout import paragraph_height
from sandbox.lab.fields import OPTIONAL_TABLES, SetupField, estimates_in, has_table, why_no_effect
from sandbox.lab.garage.parameters import (
    MAIN,
    Parameter,
    SetupList,
    parameter_groups,
    peak_power,
    table_meaning,
    with_power,
)
from sandbox.lab.garage.slots import EditedSetup, SetupSlots
from sandbox.lab.own_car.figures import POWER
from sandbox.vehicle.setup import CarSetup

_RAIL_INSET = 10
_LINE = 28
_LABEL_WIDTH = 190
_NUMBER_WIDTH = 108
_SPACING = 12
_REACH = 120
"""Rows this far out of view are still declared, to give the focus somewhere to go."""
_ABOUT_TIRES = "Estimate the fields below from a size, such as 215/45R17."
_ABOUT_SPRINGS = "Work out the rate at the wheel from the rate printed on a spring."
_ABOUT_POWER = "At the crank, in hp, PS or kW. It scales the whole torque curve."
_ABOUT_ESTIMATES = "An estimate. Set the real value if you know it."


def draw_slider(ui: Ui, rect: Rect, draft: EditedSetup, parameter: Parameter, value: float) -> None:
    """A notch marks the saved value, once the knob has left it."""
    field = parameter.field
    saved = field.value(draft.saved)
    if isinstance(saved, float) and saved != value:
        rail = rect.inset(_RAIL_INSET, 0)
        x = lerp(rail.x, rail.right, ramp(saved, field.low, field.high))
        ui.paint.rect(Rect(x - 1, rail.center_y - 6, 2, 12), palette.MUTED)
    widgets.slider(
        ui, rect, value, field.low, field.high,
        lambda new: draft.preview(field, parameter.within_reach(new)),
        step=parameter.step, on_done=draft.commit, name=f"{field.path} slider",
    )  # fmt: skip


def draw_choices(ui: Ui, rect: Rect, draft: EditedSetup, parameter: Parameter) -> None:
    field = parameter.field
    options = {choice: choice for choice in field.choices}
    current = str(field.value(draft.car))
    widgets.choice(ui, rect, options, current, partial(draft.set, field), name=field.path)


def draw_slots(ui: Ui, rect: Rect, slots: SetupSlots) -> None:
    tip = ", ".join(f"{slot} is {title_of(draft)}" for slot, draft in slots.drafts.items())
    options = {slot: slot for slot in slots.drafts}
    widgets.choice(
        ui, rect, options, slots.slot, lambda _: slots.swap(), tip=f"{tip}.", name="slots"
    )


def title_of(draft: EditedSetup) -> str:
    return draft.car.name + " (edited)" * draft.modified


class _FieldRow(NamedTuple):
    height: float
    draw: Callable[[Rect], object]


class FieldList:
    """One frame's drawing of a draft's fields."""

    def __init__(self, app: App, ui: Ui) -> None:
        garage = app.shared(GarageState)
        self._app, self._ui, self._draft, self._units = app, ui, garage.slots.draft, garage.units
        self._estimates = estimates_in(self._draft.car)

    def draw(self, rect: Rect, group: str) -> None:
        rows = list(self._rows(group, rect.width - BAR_WIDTH))
        height = sum(row.height for row in rows)
        with scroll_area(self._ui, rect, height, f"{group} fields") as content:
            column = Column(content._replace(width=rect.width - BAR_WIDTH), gap=0)
            for row in rows:
                if (place := column.take(row.height)).overlaps(rect.inset(0, -_REACH)):
                    row.draw(place)

    def _rows(self, group: str, width: float) -> Iterator[_FieldRow]:
        def height(words: str) -> float:
            return _LINE + paragraph_height(words, theme.CAPTION, _words_width(width)) + _SPACING

        def field_row(parameter: Parameter) -> _FieldRow:
            return _FieldRow(height(self._words(parameter)), partial(self._draw_field, parameter))

        def helper(title: str, words: str, ask: Callback) -> _FieldRow:
            return _FieldRow(height(words), partial(self._draw_helper, title, words, ask))

        app, draft = self._app, self._draft
        parameters = parameter_groups(draft.committed)[group]
        table = next((path for path in OPTIONAL_TABLES if path.partition(".")[0] == group), None)
        optional = [each for each in parameters if table and each.field.path.startswith(table)]
        if group == "tires":
            yield helper("Size and compound", _ABOUT_TIRES, partial(ask_for_tires, app, draft))
        if group == "engine":
            yield _FieldRow(height(_ABOUT_POWER), self._draw_power)
        yield from (field_row(p) for p in parameters if not p.listed_in and p not in optional)
        if table:
            yield _FieldRow(height(table_meaning(table)), partial(self._draw_table_head, table))
            for parameter in optional:
                if parameter.field.path.endswith("spring_rate"):
                    axle = parameter.field.path.split(".")[1]
                    ask = partial(ask_for_spring, app, draft, axle)
                    yield helper(f"{axle} springs", _ABOUT_SPRINGS, ask)
                yield field_row(parameter)
        for listed_in, run in groupby(parameters, key=lambda parameter: parameter.listed_in):
            if listed_in:
                yield _FieldRow(height(listed_in.meaning), partial(self._draw_list_head, listed_in))
                yield from self._item_rows(listed_in, list(run))
        if group == MAIN:
            for key in ("name", "description"):
                yield _FieldRow(_LINE + theme.GAP, partial(self._draw_text, key))

    def _item_rows(self, items: SetupList, parameters: list[Parameter]) -> Iterator[_FieldRow]:
        for _, item in groupby(parameters, key=lambda parameter: parameter.place):
            first, *others = item
            yield _FieldRow(_LINE + 4, partial(self._draw_item, items, first))
            for parameter in others:
                yield _FieldRow(_LINE + _SPACING, partial(self._draw_line, parameter))

    def _words(self, parameter: Parameter) -> str:
        idle = why_no_effect(parameter.field, self._draft.committed)
        return f"{parameter.field.meaning} {idle or ''}".strip()

    def _draw_field(self, parameter: Parameter, rect: Rect) -> None:
        paint, field = self._ui.paint, parameter.field
        self._draw_line(parameter, rect)
        below = rect.cut_top(_LINE, 2)[1]
        words, ends = below.cut_left(_words_width(below.width))
        paint.paragraph(self._words(parameter), words, theme.CAPTION, palette.MUTED)
        if not field.choices:
            ends = ends.cut_top(theme.CAPTION.line_height)[0].inset(2, 0)
            span = " to ".join(self._units.digits(field, e, ",") for e in (field.low, field.high))
            paint.label(span, ends, theme.CAPTION, palette.FAINT, "right")

    def _draw_line(
        self, parameter: Parameter, rect: Rect, label_width: float = _LABEL_WIDTH
    ) -> None:
        ui, draft, field = self._ui, self._draft, parameter.field
        label, rest = rect.cut_top(_LINE)[0].cut_left(_LABEL_WIDTH)
        value = field.value(draft.car)
        ink = palette.FAINT if why_no_effect(field, draft.car) else palette.TEXT
        ink = ink if value == field.value(draft.saved) else palette.ACCENT
        taken = ui.paint.label(field.label, label._replace(width=label_width), theme.BODY, ink)
        if field.path in self._estimates:
            mark = Rect(label.x + taken + 2, label.y, 14, label.height)
            ui.paint.label("≈", mark, theme.STRONG, palette.INFO, "center")
            ui.add(Control(f"{field.path} estimate", mark, tip=_ABOUT_ESTIMATES))
        if isinstance(value, str):
            draw_choices(ui, rest, draft, parameter)
            return
        number, slider = rest.cut_right(_NUMBER_WIDTH, 4)
        draw_slider(ui, slider, draft, parameter, field.number(draft.car))
        units = self._units
        tip = f"Saved: {units.show(field, field.value(draft.saved))}. "
        tip += f"It may be from {units.span(field)}."
        text = "" if value is None else units.digits(field, value)
        box = text_fields.text_field(
            ui, number, text, partial(self._type, field), unit=units.unit(field.unit), limit=24,
            name=field.path, placeholder="auto", tip=tip,
        )  # fmt: skip
        if value is not None:
            box.adjust = lambda direction: draft.set(
                field, parameter.within_reach(value + direction * parameter.step)
            )

    def _type(self, field: SetupField, text: str) -> None:
        now = field.number(self._draft.car)
        self._draft.set(field, self._units.read(field, text, now) if text.strip() else None)

    def _draw_power(self, rect: Rect) -> None:
        draft, units, unit = self._draft, self._units, self._units.unit(POWER.unit)
        box, now = self._draw_head(rect, "Peak power", _ABOUT_POWER), peak_power(draft.car)

        def commit(text: str) -> None:
            draft.apply("Power", with_power(draft.committed, units.read_on(POWER, text, now)))

        digits = f"{POWER.number(now, unit):.0f}"
        text_fields.text_field(self._ui, box, digits, commit, unit=unit, name="power", limit=24)

    def _draw_helper(self, title: str, words: str, ask: Callback, rect: Rect) -> None:
        button = self._draw_head(rect, title, words)
        widgets.button(self._ui, button, "Choose", ask, name=f"Choose {title.lower()}")

    def _draw_table_head(self, path: str, rect: Rect) -> None:
        draft, name = self._draft, OPTIONAL_TABLES[path]
        is_on = has_table(draft.committed, path)
        verb, switch = "Remove" if is_on else "Add", partial(draft.switch_table, path, not is_on)
        button = self._draw_head(rect, name, table_meaning(path))
        widgets.button(self._ui, button, verb, switch, name=f"{verb} {name.lower()}")

    def _draw_list_head(self, items: SetupList, rect: Rect) -> None:
        draft, label = self._draft, f"Add {items.noun}"
        button = self._draw_head(rect, items.key.replace("_", " "), items.meaning)
        widgets.button(
            self._ui, button, label, lambda: draft.apply(label, items.added(draft.committed)),
            enabled=items.can_add(draft.committed),
        )  # fmt: skip

    def _draw_head(self, rect: Rect, title: str, meaning: str) -> Rect:
        """Returns the place for its button."""
        line, below = rect.cut_top(_LINE, 2)
        button, rest = line.cut_right(_NUMBER_WIDTH)
        caption(self._ui, rest, title)
        words = below._replace(width=_words_width(below.width))
        self._ui.paint.paragraph(meaning, words, theme.CAPTION, palette.MUTED)
        return button

    def _draw_item(self, items: SetupList, parameter: Parameter, rect: Rect) -> None:
        draft, label = self._draft, f"Remove {items.noun} {parameter.place + 1}"
        spot = Rect(rect.x + _LABEL_WIDTH - _LINE, rect.y, _LINE, _LINE).inset(2)
        self._draw_line(parameter, rect, _LABEL_WIDTH - _LINE)
        widgets.button(
            self._ui, spot, "×",
            lambda: draft.apply(label, items.removed(draft.committed, parameter.place)),
            enabled=items.can_remove(draft.committed), tip=label, name=label,
        )  # fmt: skip

    def _draw_text(self, key: str, rect: Rect) -> None:
        ui, draft, info = self._ui, self._draft, CarSetup.model_fields[key]
        label, box = rect.cut_top(_LINE)[0].cut_left(_NUMBER_WIDTH)
        ui.paint.label(key.capitalize(), label)
        text_fields.text_field(
            ui, box, getattr(draft.car, key), partial(draft.set_text, key), name=key,
            placeholder=info.description or "", limit=limit(info, "max_length"),
        )  # fmt: skip


def _words_width(row_width: float) -> float:
    return row_width - _NUMBER_WIDTH - theme.GAP
