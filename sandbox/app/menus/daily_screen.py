"""Today's track and those of the last week, each with its car, its medals and the player's best."""

from datetime import date, timedelta
from functools import partial

from sandbox.app import navigation
from sandbox.app.application import App, Screen
from sandbox.app.hud.readout import draw_medal
from sandbox.app.menus.briefing import LIST_WIDTH, Briefing, ShownCar, draw_row
from sandbox.app.menus.menu_page import page
from sandbox.app.play.medal_tracker import MedalTracker
from sandbox.app.review.track_overview import TrackOverview
from sandbox.core import palette
from sandbox.formats import daily
from sandbox.game import records
from sandbox.game.match import event_match
from sandbox.game.medal_records import medals_file
from sandbox.gui import theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.control import Control
from sandbox.gui.rect import Rect
from sandbox.track.compiled import Track
from sandbox.track.fingerprint import shape_fingerprint

_ABOUT = "Everyone gets this road, this car and this mode. A new one comes at midnight UTC."


class DailyScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._briefing = app.shared(Briefing)
        self._show_week()

    def _show_week(self) -> None:
        self._today, won = daily.today(), medals_file().load()
        days = (self._today - timedelta(ago) for ago in range(len(daily.WEEK)))
        self._matches = {day: event_match(daily.daily_track(day)) for day in days}
        self._won = {
            day: won.medal(shape_fingerprint(match.track), match.mode)
            for day, match in self._matches.items()
        }
        self._choose(self._today)

    def _choose(self, day: date) -> None:
        self.chosen, match = day, self._matches[day]
        assert match.car
        self._map = TrackOverview(Track(match.track))
        self._medals = MedalTracker(self.app, match.track, match.car, match.mode, lambda: None)
        self._medals.request()
        best = records.bests(match.track, match.car).get(match.mode.best_key)
        note = "No result yet" if best is None else f"Your best: {match.mode.text(best)}"
        self._car = ShownCar(match.car, "Everyone drives", match.car.name, note)

    def _pick(self, day: date) -> None:
        """The first click shows a day, and the second drives it."""
        if day == self.chosen:
            self.app.leave_screens(self._drive)
        else:
            self._choose(day)

    def _drive(self) -> None:
        self.app.choose_track(daily.daily_track(self.chosen), None, remember=False)
        navigation.drive(self.app)

    def update(self, seconds: float) -> None:
        if daily.today() != self._today:
            self._show_week()

    def draw(self, ui: Ui) -> None:
        head, body = page(ui, "Daily track", self.close)
        tally = f"Medals on {sum(map(bool, self._won.values()))} of the last {len(self._won)} days"
        ui.paint.label(tally, head, theme.BODY, palette.MUTED)
        days, briefing = body.cut_left(LIST_WIDTH, theme.GAP)
        ui.panel(days)
        for row, day in zip(days.inset(6).rows(len(self._matches), 2), self._matches, strict=True):
            self._draw_day(ui, row, day)
        match = self._matches[self.chosen]
        facts = [str(self.chosen), match.mode.title, f"{self._map.track.length:.0f} m"]
        room = self._briefing.draw(
            ui, briefing, self._name_of(self.chosen), facts, _ABOUT, [self._car]
        )
        self._map.draw(ui.paint, room.map)
        self._medals.draw(ui.paint, room.goals)
        widgets.button(ui, room.buttons, "Drive it", partial(self._pick, self.chosen), primary=True)

    def _draw_day(self, ui: Ui, row: Rect, day: date) -> None:
        control = Control(str(day), row, partial(self._pick, day), preferred=day == self.chosen)
        spot, _ = draw_row(ui, control, self._name_of(day), self._matches[day].mode.title)
        draw_medal(ui.paint, *spot.center, 12, self._won[day])
        if control.focused and not control.preferred:
            self._choose(day)

    def _name_of(self, day: date) -> str:
        return "Today" if day == self._today else f"{day:%A}"
