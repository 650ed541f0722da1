"""A shelf as a list with a search, a sort and a menu, for the mouse, the keys and a pad."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from pyglet.window import key

from sandbox.app.application import App
from sandbox.app.input.bindings import is_shortcut
from sandbox.app.library.row_titles import RowTitles
from sandbox.app.library.shelf_actions import ShelfActions
from sandbox.core import palette
from sandbox.formats.listing import ALL, DELETED, FAVORITES, Listing
from sandbox.formats.shelf import Shelf, ShelfItem, read_shelf
from sandbox.formats.summaries import Stamp, Summaries
from sandbox.gui import icons, popup, text_fields, theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.control import Callback, Control
from sandbox.gui.hints import Hint
from sandbox.gui.popup import MenuItem
from sandbox.gui.rect import Rect
from sandbox.gui.scrolling import reveal_row, scroll_list

RowPainter = Callable[[Rect, Rect, ShelfItem], tuple[str, Rect]]
"""Draws a row's picture and the end of its second line. Gives the facts, and the room for them."""

_WATCH_SECONDS = 1.0
_SETTLE_SECONDS = 0.15
_PAGE = 8
_STAR = 22


class Browser:
    """`on_pick` follows a press on the row that is already selected."""

    def __init__(
        self, app: App, ui: Ui, shelf: Shelf, row_height: int, picture_width: int,
        on_pick: Callback,
    ) -> None:  # fmt: skip
        self.shelf, self.listing = shelf, Listing(shelf)
        self.selected: ShelfItem | None = None
        self.on_select: Callback = lambda: None
        self._app, self._ui, self._name = app, ui, f"{shelf.noun}s"
        self._row_height, self._picture_width = row_height, picture_width
        self._on_pick = on_pick
        self._actions, self._titles = ShelfActions(app, shelf, self._show), RowTitles(self.listing)
        self._tools = Rect(0, 0, 0, 0)
        self._search: Control | None = None
        self._was_typing = self._selected_in_bin = False
        self._asked: set[tuple[str, Stamp]] = set()
        self._since_look = self._offset = 0.0
        self._since_selected = self._since_moved = _SETTLE_SECONDS
        self._rescan()

    # Keeping up

    @property
    def is_skimming(self) -> bool:
        """The selection is rushing by, so reading each one's file would only slow it."""
        is_busy = self._app.input.keys_down or self._app.input.is_button_held or self._ui.entry
        return bool(is_busy) and self._since_selected < _SETTLE_SECONDS

    @property
    def is_at_rest(self) -> bool:
        return self._since_moved >= _SETTLE_SECONDS

    def update(self, seconds: float) -> None:
        self._since_look += seconds
        self._since_selected += seconds
        self._since_moved += seconds
        if (scroll := self._ui.scrolls.get(self._name)) and scroll.offset != self._offset:
            self._offset, self._since_moved = scroll.offset, 0.0
        if self._since_look >= _WATCH_SECONDS:
            self.look_again()

    def look_again(self) -> None:
        """For what another screen, program or copy of the game has changed."""
        self._since_look = 0.0
        if self.shelf.is_outdated:
            self._show(None)

    def _rescan(self) -> None:
        self.shelf.refresh()
        self._sort()
        if unread := {(item.key, item.stamp) for item in self.shelf.unread} - self._asked:
            self._asked |= unread
            self._app.jobs.start(
                read_shelf, type(self.shelf), on_progress=self._learn, on_done=lambda _: None,
                replaces=self._name,
            )  # fmt: skip

    def _learn(self, summaries: Summaries) -> None:
        """The selected row keeps its place on the screen while the others are sorted around it."""
        before = self._index
        self.shelf.learn(summaries)
        self._sort()
        after, scroll = self._index, self._ui.scrolls.get(self._name)
        if scroll is None or before is None or after is None:
            return
        if -self._row_height < before * self._row_height - scroll.offset < scroll.rect.height:
            scroll.offset += (after - before) * self._row_height
            self._reveal()

    def _sort(self) -> None:
        self.listing.sort()
        self._titles.forget()
        if self.selected:  # a scan makes the items anew
            self.selected = self.shelf.items.get(self.selected.key, self.selected)

    def _show(self, wanted: str | None) -> None:
        """After a change: select that item, or the same one as before, or else its neighbor."""
        before, index = self.selected, self._index
        was_in_bin = self._selected_in_bin
        self._rescan()
        item = self.shelf.items.get(wanted or (before.key if before else ""))
        if before and before in self.listing.unsaved and not wanted:
            return
        if wanted and item and item not in self.listing.rows:
            self.listing.show("", ALL)
        is_gone = not item or (not wanted and bool(item.deleted_at) != was_in_bin)
        if is_gone:
            rows = self.listing.rows
            item = rows[min(index or 0, len(rows) - 1)] if rows else None
        self.select(item, reveal=bool(wanted or is_gone))

    # The selection

    @property
    def _index(self) -> int | None:
        with suppress(ValueError):
            return self.listing.rows.index(self.selected) if self.selected else None
        return None

    def select(self, item: ShelfItem | None, reveal: bool = True) -> None:
        if item and item.summary is None:
            self.shelf.read([item])
        self.selected, self._since_selected = item, 0.0
        self._selected_in_bin = bool(item and item.deleted_at)
        if reveal:
            self._reveal()
        self.on_select()

    def offer(self, item: ShelfItem) -> None:
        """List and select something that is in no file, in place of any other with its key."""
        listing = self.listing
        listing.unsaved = [item, *(each for each in listing.unsaved if each.key != item.key)]
        listing.query, listing.group = "", ALL
        self._sort()
        self.select(item)

    def _reveal(self, focus: bool = False) -> None:
        focused, scroll = self._ui.focused, self._ui.scrolls.get(self._name)
        if (index := self._index) is not None:
            is_on_a_row = focused is not None and focused.scroll is scroll
            reveal_row(self._ui, self._name, index, self._row_height, focus or is_on_a_row)

    def _step(self, rows: int) -> None:
        if found := self.listing.rows:
            self.select(found[max(0, min((self._index or 0) + rows, len(found) - 1))])
            self._reveal(focus=True)

    def _filter(self, query: str, group: str) -> None:
        if (query, group) != (self.listing.query, self.listing.group):
            self.listing.show(query, group)
            self._since_moved = 0.0
            if self._index is None and self.listing.rows:
                self.select(self.listing.rows[0])
            self._reveal()

    def _sort_by(self, order: str) -> None:
        try:
            self.shelf.sort_by(order)
            self.shelf.refresh()
        finally:  # it holds for now even if it cannot be saved
            self._sort()
            self._step(-len(self.listing.rows))

    def _pick(self, item: ShelfItem) -> None:
        if item is not self.selected:
            self.select(item, reveal=False)
        elif item.deleted_at:
            self._actions.restore(item)
        else:
            self._on_pick()

    def _star_in_place(self, item: ShelfItem) -> None:
        """The list stays under the pointer, for the next star."""
        scroll = self._ui.scrolls[self._name]
        offset = scroll.offset
        self._actions.toggle_favorite(item)
        scroll.offset = offset

    # Input

    @property
    def has_focus(self) -> bool:
        focused = self._ui.focused
        is_row = focused and focused.scroll and focused.scroll is self._ui.scrolls.get(self._name)
        return bool(is_row or (focused and self._tools.contains(*focused.rect.center)))

    @property
    def hints(self) -> list[Hint]:
        if self._app.device == "pad":
            return [("X", "Favorite, rename, delete"), ("Y", "Search"), ("L3", "Sort")]
        return [
            ("Ctrl+F", "Search"), ("S", "Sort"), ("F", "Favorite"), ("F2", "Rename"),
            ("Ctrl+D", "Duplicate"), ("Del", "Delete"),
        ]  # fmt: skip

    def on_key(self, symbol: int, modifiers: int) -> bool:
        actions, everything = self._actions, len(self.listing.rows)
        commands: dict[int, Callback]
        if is_shortcut(modifiers):
            commands = {key.F: self._start_search, key.Z: actions.undo}
            on_item = {key.D: actions.duplicate}
        else:
            steps = {key.PAGEUP: -_PAGE, key.PAGEDOWN: _PAGE, key.HOME: -everything}
            commands = {
                k: partial(self._step, n) for k, n in (steps | {key.END: everything}).items()
            }
            commands |= {key.SLASH: self._start_search, key.S: self._open_sort_menu}
            on_item = {key.F: actions.toggle_favorite, key.F2: actions.rename}
            on_item |= dict.fromkeys((key.DELETE, key.BACKSPACE), actions.delete)
        if self.selected and self._index is not None:
            commands |= {k: partial(act, self.selected) for k, act in on_item.items()}
        return _run(commands.get(symbol))

    def on_pad_button(self, name: str) -> bool:
        commands: dict[str, Callback] = {
            "x": self._open_item_menu,
            "y": self._start_search,
            "leftstick": self._open_sort_menu,
            "lefttrigger": partial(self._step, -_PAGE),
            "righttrigger": partial(self._step, _PAGE),
        }
        return _run(commands.get(name))

    def on_back(self) -> bool:
        """Whether there was a search or a filter to leave."""
        was_narrowed = bool(self.listing.query) or self.listing.group != ALL or self._was_typing
        self._filter("", ALL)
        if was_narrowed:
            self._reveal(focus=True)
        return was_narrowed

    def _start_search(self) -> None:
        if self._search and self._search.activate:
            self._search.activate()

    @property
    def _menu_anchor(self) -> Rect:
        return self._tools.cut_right(250)[0]

    def _open_item_menu(self) -> None:
        item = None if self._index is None else self.selected
        if items := list(self._actions.menu(item)):
            popup.open_menu(self._app, self._menu_anchor, items)

    def _open_sort_menu(self) -> None:
        listing, shelf = self.listing, self.shelf
        orders = [
            MenuItem(order, partial(self._sort_by, order), "Sort", order == shelf.order)
            for order in shelf.orders
        ]
        groups = [
            MenuItem(g, partial(self._filter, listing.query, g), "Show", g == listing.group)
            for g in (ALL, FAVORITES, *shelf.groups, DELETED)
        ]
        popup.open_menu(self._app, self._menu_anchor, [*orders, *groups])

    # Drawing

    def draw(self, rect: Rect, paint_row: RowPainter) -> None:
        ui, listing = self._ui, self.listing
        self._tools, rest = rect.cut_top(theme.ROW, 6)
        self._draw_tools(self._tools)
        if listing.group != ALL:
            bar, rest = rest.cut_top(28, 4)
            show_all = partial(self._filter, listing.query, ALL)
            self._draw_bar(bar, f"{listing.group}: {len(listing.rows):,}", "Show all", show_all)
        elif (last := self._actions.just_deleted) is not None:
            bar, rest = rest.cut_bottom(28, 4)
            self._draw_bar(bar, f"Deleted {last}", "Undo", self._actions.undo)
        if not listing.rows:
            words = f"Nothing matches “{listing.query}”" if listing.query else "Nothing here yet"
            ui.paint.label(words, rest.cut_top(60)[0], color=palette.FAINT, align="center")
        scroll_list(
            ui, rest, listing.rows, self._row_height, partial(self._draw_row, paint_row),
            self._pick, name=self._name, selected=self.selected,
            on_focus=partial(self.select, reveal=False),
        )  # fmt: skip

    def _draw_tools(self, row: Rect) -> None:
        ui, listing, noun = self._ui, self.listing, self.shelf.noun
        more, row = row.cut_right(theme.ROW, 4)
        sort, field = row.cut_right(theme.ROW, 4)
        self._search = text_fields.text_field(
            ui, field, listing.query, lambda query: self._filter(query, listing.group),
            name=f"search {noun}s", placeholder=f"Search {noun}s", live=True,
            on_enter=partial(self._reveal, focus=True),
        )  # fmt: skip
        self._was_typing = ui.entry is not None and ui.entry.owner == self._search.identity
        widgets.button(
            ui, sort, "", self._open_sort_menu, icon=icons.funnel, name=f"sort {noun}s",
            tip=f"Sort and filter. Now: {self.shelf.order}",
        )  # fmt: skip
        widgets.button(
            ui, more, "", self._open_item_menu, icon=icons.dots, name=f"{noun} menu",
            tip="Favorite, rename, duplicate or delete",
        )  # fmt: skip

    def _draw_bar(self, bar: Rect, text: str, label: str, on_press: Callback) -> None:
        spot, words = bar.cut_right(76, theme.GAP)
        self._ui.paint.label(text, words.cut_left(6)[1], theme.CAPTION, palette.INFO)
        widgets.button(self._ui, spot, label, on_press, name=f"{label} {self._name}")

    def _draw_row(self, paint_row: RowPainter, row: Rect, item: ShelfItem) -> None:
        paint = self._ui.paint
        picture, words = row.moved(-4, 0).cut_left(self._picture_width, 10)
        words = words.place(words.width + 8, 50 if row.height > 56 else 36, across=0)
        second, first = words.cut_bottom(18)
        star, first = first.cut_right(_STAR)
        self._draw_star(star.place(_STAR, 18), row, item)
        second = second._replace(y=self._titles.draw(paint, first, item))
        remark = self.shelf.remark(item)
        taken = paint.label(remark, second.inset(4, 0), theme.CAPTION, palette.INFO, "right")
        second = second.cut_right(taken + 4, 4 if taken else 0)[1]
        facts, second = paint_row(picture, second, item)
        ink = palette.BAD if item.about.problem else palette.MUTED
        paint.label(facts, second, theme.CAPTION, ink)

    def _draw_star(self, spot: Rect, row: Rect, item: ShelfItem) -> None:
        """For the mouse alone, so that the arrows go from row to row."""
        ui = self._ui
        if item.deleted_at or not item.stamp:
            return
        toggle = partial(self._star_in_place, item)
        control = ui.add(Control(f"star {item.key}", spot.inset(-3), press=lambda _: toggle()))
        is_pointed_at = ui.hovered is not None and row.inset(-10, 0).contains(*ui.pointer[:2])
        if item.is_favorite:
            icons.star(ui.paint, spot, palette.ACCENT)
        elif is_pointed_at or item is self.selected:
            icons.star(ui.paint, spot, palette.TEXT if control.hovered else palette.FAINT, False)


def _run(command: Callback | None) -> bool:
    if command:
        command()
    return command is not None
