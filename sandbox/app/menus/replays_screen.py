"""Every replay on this computer, to watch, to race and to chase."""

from collections.abc import Callable
from functools import partial

from sandbox.app import navigation, receiving
from sandbox.app.application import App, Screen
from sandbox.app.library.browser import Browser
from sandbox.app.library.outlines import draw_outline
from sandbox.app.menus import previews
from sandbox.app.menus.menu_page import page
from sandbox.app.review.track_overview import TrackOverview
from sandbox.core import palette
from sandbox.core.errors import SandboxError
from sandbox.core.text import clock_text, counted
from sandbox.formats.shelf import ShelfItem
from sandbox.game.replay_shelf import BEST, RECENT, ReplayShelf, result_text
from sandbox.gui import theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.rect import Column, Rect
from sandbox.replay.ghost import Ghost
from sandbox.replay.model import Replay
from sandbox.replay.replay_files import RECENT_RUNS, load_replay

_ROW, _THUMBNAIL = 54, (58, 42)
_NOTES = {
    RECENT: f"Only your last {RECENT_RUNS} runs are kept. A star or a name keeps this one.",
    BEST: "Your best with this track and setup. A star or a name keeps a copy when you beat it.",
}


class ReplaysScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._item: ShelfItem | None = None
        self._replay: Replay | None = None
        self._overview: TrackOverview | None = None
        self._problem = ""
        self._browser = Browser(app, self.ui, ReplayShelf(), _ROW, _THUMBNAIL[0], self._watch)
        self._browser.on_select = self._follow_selection
        self._browser.select(next(iter(self._browser.listing.rows), None))

    def on_show(self) -> None:
        self._browser.look_again()

    def update(self, seconds: float) -> None:
        self._browser.update(seconds)
        self._follow_selection()

    def on_key(self, symbol: int, modifiers: int) -> bool:
        return self._browser.on_key(symbol, modifiers)

    def on_pad_button(self, name: str) -> bool:
        return self._browser.on_pad_button(name)

    def on_back(self) -> None:
        if not self._browser.on_back():
            self.close()

    def _follow_selection(self) -> None:
        if not self._browser.is_skimming:
            self._settle()

    def _settle(self) -> None:
        before, item = self._item, self._browser.selected
        self._item = item
        if before and item and before.stamp == item.stamp:
            return
        self._replay, self._overview, self._problem = None, None, ""
        if item is None:
            return
        try:
            self._replay = load_replay(item.path)
            self._overview = TrackOverview(previews.road_of(self._replay.track))
            self._overview.add_ghost_line(Ghost(self._replay))
        except SandboxError as error:
            self._replay, self._problem = None, str(error)

    def _use(self, way: Callable[[Replay], object]) -> None:
        self._settle()
        if self._replay is None:
            raise SandboxError(self._problem or "Choose a replay.")
        way(self._replay)

    def _watch(self) -> None:
        self._use(partial(navigation.push, self.app, "viewer"))

    def _drive(self, way: Callable[[App, Replay], object]) -> None:
        self._use(lambda replay: self.app.leave_screens(partial(way, self.app, replay)))

    def draw(self, ui: Ui) -> None:
        _, body = page(ui, "Replays", self.close, self._browser.hints)
        rows, details = body.cut_left(min(540, body.width * 0.48), 12)
        ui.panel(rows)
        ui.panel(details)
        self._browser.draw(rows.inset(6), self._draw_row)
        buttons, rest = details.inset(10).cut_bottom(40, theme.GAP)
        self._draw_details(rest)
        watch, race, chase, setup = buttons.columns(4)
        is_open = self._replay is not None
        has_lap = self._replay is not None and self._replay.best_lap is not None
        widgets.button(ui, watch, "Watch", self._watch, primary=True, enabled=is_open)
        widgets.button(ui, race, "Race it", partial(self._drive, receiving.race), enabled=is_open)
        widgets.button(
            ui, chase, "Chase it", partial(self._drive, receiving.chase), enabled=has_lap
        )
        take = partial(self._use, lambda replay: receiving.take_setup(self.app, replay.car))
        widgets.button(ui, setup, "Take its setup", take, enabled=is_open)

    def _draw_row(self, picture: Rect, line: Rect, item: ShelfItem) -> tuple[str, Rect]:
        draw_outline(self.ui.paint, picture.place(*_THUMBNAIL), item.about)
        return item.about.facts, line

    def _draw_details(self, rect: Rect) -> None:
        paint, item, replay = self.ui.paint, self._browser.selected, self._replay
        words, picture = rect.cut_bottom(84, theme.GAP)
        if item is None:
            text = "Every run that you drive turns up here."
            paint.label(text, rect, color=palette.MUTED, align="center")
        elif item is not self._item:
            previews.draw_passing_course(paint, picture, item)
        elif replay is None or self._overview is None:
            title, rest = rect.inset(6).cut_top(theme.ROW, 4)
            paint.label("This replay does not open", title, theme.HEADING, palette.BAD)
            paint.paragraph(self._problem, rest)
        else:
            self._overview.draw(paint, picture.cut_bottom(previews.NAME_BAND)[1])
            previews.draw_name_band(paint, picture, replay.track.name, replay.mode.title)
            column = Column(words, gap=2)
            result = column.take(26)
            taken = paint.label(result_text(replay), result, theme.HEADING, palette.ACCENT)
            paint.label(replay.cars[0].label, result.cut_left(taken, 12)[1], theme.STRONG)
            paint.label(_facts(replay), column.take(18), theme.CAPTION, palette.MUTED)
            paint.paragraph(_NOTES.get(item.group, ""), column.rest, theme.CAPTION, palette.FAINT)


def _facts(replay: Replay) -> str:
    facts = [
        f"{counted(len(replay.laps), 'lap')} in {clock_text(replay.duration)}",
        f"assist {', '.join(replay.assists_of(0))}",
        None if replay.mode.is_contest else replay.unranked,
        "from an earlier version" if replay.is_from_other_physics else None,
    ]
    return " · ".join(filter(None, facts))
