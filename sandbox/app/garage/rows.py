"""The scrolling list of a group's fields, each with its unit, range and meaning."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby
from typing import NamedTuple

from sandbox.app import theme
from sandbox.app.garage.controls import draw_choices, draw_slider
from sandbox.app.menus.page import caption
from sandbox.app.ui import fields, widgets
from sandbox.app.ui.context import Ui
from sandbox.app.ui.rect import Column, Rect
from sandbox.app.ui.scrolling import BAR_WIDTH, scroll_area
from sandbox.app.ui.text import paragraph_height
from sandbox.core import palette
from sandbox.lab.garage.dials import MAIN, Dial, dial_groups, why_idle
from sandbox.lab.garage.draft import Draft
from sandbox.lab.garage.lists import SetupList
from sandbox.storage.fields import limit
from sandbox.vehicle.setup import CarSetup

_LINE = 28
_LABEL_WIDTH = 190
_NUMBER_WIDTH = 100
_SPACING = 12
_REACH = 120
"""Rows this far out of view are still declared, to give the focus somewhere to go."""


class _Row(NamedTuple):
    height: float
    draw: Callable[[Rect], object]


class Rows:
    """One frame's drawing of a draft's fields."""

    def __init__(self, ui: Ui, draft: Draft) -> None:
        self._ui, self._draft = ui, draft

    def draw(self, rect: Rect, group: str) -> None:
        rows = list(self._rows(group, rect.width - BAR_WIDTH))
        height = sum(row.height for row in rows)
        with scroll_area(self._ui, rect, height, f"{group} fields") as content:
            column = Column(content._replace(width=rect.width - BAR_WIDTH), gap=0)
            for row in rows:
                if (place := column.take(row.height)).overlaps(rect.inset(0, -_REACH)):
                    row.draw(place)

    def _rows(self, group: str, width: float) -> Iterator[_Row]:
        def height(words: str) -> float:
            return _LINE + paragraph_height(words, theme.CAPTION, _words_width(width)) + _SPACING

        dials = dial_groups(self._draft.settled)[group]
        for listed_in, run in groupby(dials, key=lambda dial: dial.listed_in):
            if listed_in is None:
                for dial in run:
                    yield _Row(height(self._words(dial)), partial(self._draw_field, dial))
            else:
                yield _Row(height(listed_in.meaning), partial(self._draw_list_head, listed_in))
                yield from self._item_rows(listed_in, list(run))
        if group == MAIN:
            for key in ("name", "description"):
                yield _Row(_LINE + theme.GAP, partial(self._draw_text, key))

    def _item_rows(self, items: SetupList, dials: list[Dial]) -> Iterator[_Row]:
        for _, item in groupby(dials, key=lambda dial: dial.place):
            first, *others = item
            yield _Row(_LINE + 4, partial(self._draw_item, items, first))
            for dial in others:
                yield _Row(_LINE + _SPACING, partial(self._draw_line, dial))

    def _words(self, dial: Dial) -> str:
        return f"{dial.field.meaning} {why_idle(dial.field, self._draft.settled) or ''}".strip()

    def _draw_field(self, dial: Dial, rect: Rect) -> None:
        paint, field = self._ui.paint, dial.field
        self._draw_line(dial, rect)
        below = rect.cut_top(_LINE, 2)[1]
        words, ends = below.cut_left(_words_width(below.width), theme.GAP)
        paint.paragraph(self._words(dial), words, theme.CAPTION, palette.MUTED)
        if not field.choices:
            ends = ends.cut_top(theme.CAPTION.line_height)[0].inset(2, 0)
            span = f"{field.low:,g} to {field.high:,g}"
            paint.label(span, ends, theme.CAPTION, palette.FAINT, "right")

    def _draw_line(self, dial: Dial, rect: Rect, label_width: float = _LABEL_WIDTH) -> None:
        ui, draft, field = self._ui, self._draft, dial.field
        label, rest = rect.cut_top(_LINE)[0].cut_left(_LABEL_WIDTH)
        value = field.value(draft.car)
        ink = palette.FAINT if why_idle(field, draft.car) else palette.TEXT
        ink = ink if value == field.value(draft.saved) else palette.ACCENT
        ui.paint.label(field.label, label._replace(width=label_width), theme.BODY, ink)
        if isinstance(value, str):
            draw_choices(ui, rest, draft, dial)
            return
        number, slider = rest.cut_right(_NUMBER_WIDTH, 4)
        # Only the yaw inertia may be left out, and it then follows from the body.
        derived = draft.car.body.inertia
        draw_slider(ui, slider, draft, dial, derived if value is None else value)
        fields.number_field(
            ui, number, value, partial(draft.set, field), low=field.low, high=field.high,
            unit=field.unit, decimals=4, step=dial.step, name=field.path, placeholder="auto",
            on_clear=partial(draft.set, field, None), tip=f"Saved: {_saved_text(dial, draft)}",
        )  # fmt: skip

    def _draw_list_head(self, items: SetupList, rect: Rect) -> None:
        ui, draft, label = self._ui, self._draft, f"Add {items.noun}"
        line, below = rect.cut_top(_LINE, 2)
        button, title = line.cut_right(_NUMBER_WIDTH)
        caption(ui, title, items.key.replace("_", " "))
        widgets.button(
            ui, button, label, lambda: draft.apply(label, items.added(draft.settled)),
            enabled=items.can_add(draft.settled),
        )  # fmt: skip
        words = below._replace(width=_words_width(below.width))
        ui.paint.paragraph(items.meaning, words, theme.CAPTION, palette.MUTED)

    def _draw_item(self, items: SetupList, dial: Dial, rect: Rect) -> None:
        draft, label = self._draft, f"Remove {items.noun} {dial.place + 1}"
        spot = Rect(rect.x + _LABEL_WIDTH - _LINE, rect.y, _LINE, _LINE).inset(2)
        self._draw_line(dial, rect, _LABEL_WIDTH - _LINE)
        widgets.button(
            self._ui, spot, "×",
            lambda: draft.apply(label, items.removed(draft.settled, dial.place)),
            enabled=items.can_remove(draft.settled), tip=label, name=label,
        )  # fmt: skip

    def _draw_text(self, key: str, rect: Rect) -> None:
        ui, draft, info = self._ui, self._draft, CarSetup.model_fields[key]
        label, box = rect.cut_top(_LINE)[0].cut_left(_NUMBER_WIDTH)
        ui.paint.label(key.capitalize(), label)
        fields.text_field(
            ui, box, getattr(draft.car, key), partial(draft.set_text, key), name=key,
            placeholder=info.description or "", limit=limit(info, "max_length"),
        )  # fmt: skip


def _words_width(row_width: float) -> float:
    return row_width - _NUMBER_WIDTH - theme.GAP


def _saved_text(dial: Dial, draft: Draft) -> str:
    field = dial.field
    span = f"{field.low:,g} to {field.show(field.high)}"
    return f"{field.show(field.value(draft.saved))}. It may be from {span}."
