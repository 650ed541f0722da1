"""Areas and lists that scroll by the wheel, by their bar, and by following the focus."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from sandbox.core import palette
from sandbox.core.maths import clamp
from sandbox.gui import theme
from sandbox.gui.context import Ui
from sandbox.gui.control import Control, Pointer, Scroll
from sandbox.gui.rect import Rect
from sandbox.gui.widgets import plate

Item = TypeVar("Item")

BAR_WIDTH = 12
_WHEEL_STEP = 56
_SHORTEST_THUMB = 28
_ROW_GAP = 2


@contextmanager
def scroll_area(ui: Ui, rect: Rect, content_height: float, name: str) -> Iterator[Rect]:
    """Yields where to draw the content: moved by the scrolling, and narrower if there is a bar."""
    scroll = ui.scrolls.setdefault(name, Scroll(rect))
    hidden = max(0.0, content_height - rect.height)
    scroll.rect, scroll.offset = rect, clamp(scroll.offset, 0, hidden)

    def wheel(steps: float) -> None:
        scroll.offset -= steps * _WHEEL_STEP

    ui.add(Control(name, rect, wheel=wheel))
    if hidden:
        bar, rect = rect.cut_right(BAR_WIDTH)
        _scroll_bar(ui, bar, scroll, hidden, name)
    outer, ui.scroll = ui.scroll, scroll
    try:
        with ui.paint.clip(rect):
            yield Rect(rect.x, rect.y - round(scroll.offset), rect.width, content_height)
    finally:
        ui.scroll = outer


def _scroll_bar(ui: Ui, rect: Rect, scroll: Scroll, hidden: float, name: str) -> None:
    length = max(_SHORTEST_THUMB, rect.height**2 / (rect.height + hidden))
    travel = max(1.0, rect.height - length)
    thumb = Rect(rect.right - 5, rect.y + travel * scroll.offset / hidden, 5, length)

    def press(pointer: Pointer) -> None:
        if not thumb.y <= pointer.y <= thumb.bottom:
            scroll.offset += (pointer.y - thumb.center_y) * hidden / travel

    def drag(pointer: Pointer) -> None:
        scroll.offset += pointer.dy * hidden / travel

    bar = ui.add(Control(f"{name} bar", rect, press=press, drag=drag))
    ui.paint.rect(thumb, palette.MUTED if bar.hovered else palette.RULE, 2.5)


def reveal_row(ui: Ui, name: str, index: int, row_height: float, focus: bool) -> None:
    """Scroll a list to one of its rows, which may not have been drawn yet."""
    if scroll := ui.scrolls.get(name):
        top = scroll.rect.y - scroll.offset + index * row_height
        row = scroll.rect._replace(y=top, height=row_height)
        scroll.reveal(row)
        if focus:
            ui.focused = Control(name, row, identity=(f"{name} {index}", 0), scroll=scroll)


def scroll_list(
    ui: Ui, rect: Rect, items: Sequence[Item], row_height: float,
    draw_row: Callable[[Rect, Item], object], on_pick: Callable[[Item], object], *, name: str,
    selected: Item | None = None, on_focus: Callable[[Item], object] | None = None,
) -> None:  # fmt: skip
    """Only the rows in view are drawn, so a long list costs no more than a short one."""
    if name not in ui.scrolls and selected is not None and selected in items:
        middle = (items.index(selected) + 0.5) * row_height
        ui.scrolls[name] = Scroll(rect, middle - rect.height / 2)
    with scroll_area(ui, rect, len(items) * row_height, name) as content:
        first = int((rect.y - content.y) // row_height)
        last = int((rect.bottom - content.y) // row_height)
        # One more at each end gives the focus somewhere to go.
        for index in range(max(0, first - 1), min(len(items), last + 2)):
            item = items[index]
            row = content.moved(0, index * row_height)._replace(height=row_height - _ROW_GAP)
            control = Control(f"{name} {index}", row, partial(on_pick, item))
            control.preferred = item == selected
            control.on_focus = partial(on_focus, item) if on_focus else None
            plate(ui, ui.add(control), theme.SELECTED if control.preferred else None)
            draw_row(row.inset(10, 0), item)
