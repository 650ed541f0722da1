"""The career: its stages and medals, a briefing for each event, and the knockout's bracket."""

from functools import partial

from sandbox.app import navigation
from sandbox.app.application import App
from sandbox.app.hud.readout import draw_medal, draw_medal_goals
from sandbox.app.jobs import Job
from sandbox.app.menus.menu_page import ToggledScreen, caption, page
from sandbox.app.play.lessons import pass_mark
from sandbox.app.play.medal_tracker import MedalTracker
from sandbox.app.review.track_overview import TrackOverview
from sandbox.core import palette
from sandbox.game import career
from sandbox.game.career import EVENTS, KNOCKOUT, PLAYER, ROUNDS, STAGES, CareerEvent
from sandbox.gui import theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.control import Control
from sandbox.gui.rect import Column, Rect
from sandbox.track.compiled import Track

_TARGETS_DELAY = 0.3
"""Seconds on an event before the robot is asked for its medal targets."""
_BRIEFING_HEIGHT = 0.48
"""As a share of the page."""


class RivalBattles:
    """Has the rivals drive their knockout battles in the background, whatever is on screen."""

    def __init__(self, app: App) -> None:
        self.battles_done = 0
        self._app = app
        self._job: Job | None = None

    def start_next(self) -> None:
        progress = career.load_career()
        pairs = (progress.pair(place) for place in progress.open_places)
        due = next((pair for pair in pairs if PLAYER not in pair), None)
        if due and not (self._job and self._job.running):
            self._job = self._app.jobs.start(career.robots_battle, *due, on_done=self._take_result)

    def _take_result(self, names: tuple[str, str]) -> None:
        career.update_career(lambda now: now.with_winner(*names))
        self.battles_done += 1
        self.start_next()


class CareerScreen(ToggledScreen):
    toggled_by = "career"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.career = career.load_career()
        driving = navigation.find(app, "drive")
        self._rivals = app.shared(RivalBattles)
        self._battles_seen = self._rivals.battles_done
        self._rivals.start_next()
        self._choose(self.career.next_event(after=driving and driving.drive.match.event))

    def _choose(self, event: CareerEvent) -> None:
        self.chosen, self._shown_for = event, 0.0
        match = self._match = career.match_for(event, self.career)
        self._map, self._medals = TrackOverview(Track(match.track)), None
        if match.car and not match.lesson and not match.mode.is_contest:
            car = self.app.settings.as_driven(match.car)
            self._medals = MedalTracker(self.app, match.track, car, match.mode, lambda: None)

    def _pick(self, event: CareerEvent) -> None:
        """The first click shows an event, and the second starts it."""
        if event is not self.chosen:
            self._choose(event)
        elif self._start_label() and not self.career.why_locked(event):
            self._start()

    def _start(self) -> None:
        if self.chosen is KNOCKOUT and not self.career.is_in_knockout:
            career.update_career(career.Career.with_draw)
            self._rivals.start_next()
            self._reload()
        else:
            self.app.leave_screens(partial(navigation.play, self.app, self._match))

    def _start_label(self) -> str | None:
        """None while the player's opponent is still being decided."""
        if self.chosen is not KNOCKOUT:
            return "Drive it"
        if not self.career.is_in_knockout:
            return "Draw the bracket"
        place = self.career.own_place
        return None if place is None else f"Drive the {ROUNDS[career.round_of(place)].lower()}"

    def _reload(self) -> None:
        self.career, self._battles_seen = career.load_career(), self._rivals.battles_done
        self._choose(self.chosen)

    def update(self, seconds: float) -> None:
        self._shown_for += seconds
        is_open = not self.career.why_locked(self.chosen)
        if self._medals and is_open and self._shown_for > _TARGETS_DELAY:
            self._medals.request()
        if self._rivals.battles_done != self._battles_seen:
            self._reload()

    # Drawing

    def draw(self, ui: Ui) -> None:
        head, body = page(ui, "Career", self.close)
        medals = [medal for name, medal in self.career.medals.items() if name in EVENTS]
        tally = f"{len(medals)} of {len(EVENTS)} events · {medals.count('gold')} gold"
        is_champion = self.career.medals.get(KNOCKOUT.name) == "gold"
        ui.paint.label(tally + " · Champion" * is_champion, head, theme.BODY, palette.MUTED)
        briefing, stages = body.cut_bottom(round(body.height * _BRIEFING_HEIGHT), 12)
        for rect, stage in zip(stages.columns(len(STAGES)), STAGES, strict=True):
            self._draw_stage(ui, rect, stage)
        ui.panel(briefing)
        words, picture = briefing.inset(theme.PAD).columns(2, theme.MARGIN)
        self._draw_briefing(ui, words)
        if self.chosen is KNOCKOUT and self.career.bracket:
            _draw_bracket(ui, picture, self.career)
        else:
            self._map.draw(ui.paint, picture)

    def _draw_stage(self, ui: Ui, rect: Rect, stage: career.Stage) -> None:
        ui.panel(rect)
        head, rest = rect.inset(6).cut_top(28)
        caption(ui, head.inset(theme.GAP, 0), stage.name)
        count = f"{self.career.medal_count(stage)}/{len(stage.events)}"
        ui.paint.label(count, head.inset(theme.GAP, 0), theme.CAPTION, palette.MUTED, "right")
        for row, event in zip(rest.rows(7, 2), stage.events, strict=False):
            control = Control(event.name, row, partial(self._pick, event))
            control.preferred = event is self.chosen
            widgets.plate(ui, ui.add(control), theme.SELECTED if control.preferred else None)
            if control.focused and not control.preferred:
                self._choose(event)  # the arrow keys show each event that they reach
            spot, words = row.inset(theme.GAP, 0).cut_left(20, theme.GAP)
            is_locked = self.career.why_locked(event) is not None
            if is_locked:
                _draw_lock(ui, *spot.center)
            else:
                draw_medal(ui.paint, *spot.center, 10, self.career.medals.get(event.name))
            name, kind = words.place(words.width, 32).rows(2, 0)
            inks = (palette.FAINT, palette.FAINT) if is_locked else (palette.TEXT, palette.MUTED)
            ui.paint.label(event.name, name, theme.BODY, inks[0])
            ui.paint.label(_kind_name(event), kind, theme.TINY, inks[1])

    def _draw_briefing(self, ui: Ui, rect: Rect) -> None:
        paint, event, match = ui.paint, self.chosen, self._match
        foot, rest = rect.cut_bottom(40, theme.GAP)
        goals, rest = rest.cut_bottom(20, 4)
        rows = Column(rest, gap=2)
        paint.label(event.name, rows.take(26), theme.HEADING, palette.ACCENT)
        facts = [_kind_name(event), *([] if event.lesson else [match.track.name])]
        facts += [match.car.name] if match.car else []
        facts += [f"{match.laps} laps"] if match.mode.has_laps else []
        paint.label(" · ".join(facts), rows.take(18, 6), theme.CAPTION, palette.MUTED)
        text = event.briefing
        if len(match.rivals) == 1:
            profile = match.rivals[0].profile
            text += f"\nAgainst {profile.name} ({profile.skill}): {profile.description}"
        paint.paragraph(text, rows.rest)
        self._draw_goals(ui, goals)
        label, why_not = self._start_label(), self.career.why_locked(event)
        if why_not or label is None:
            note = why_not or "Your next opponent is still battling…"
            paint.label(note, foot, theme.STRONG, palette.MUTED)
        else:
            widgets.button(ui, foot, label, self._start, primary=True)

    def _draw_goals(self, ui: Ui, row: Rect) -> None:
        """What each medal takes, from bronze to gold."""
        event, tracker = self.chosen, self._medals
        if event.lesson:
            goals = [pass_mark(self.app, event.lesson)]
        elif event is KNOCKOUT:
            goals = ["Win a round", "Reach the final", "Win the final"]
        elif tracker is None:
            goals = list(event.mode.medal_goals)
        else:
            if tracker.targets or not self.career.why_locked(event):  # none are sought while locked
                tracker.draw(ui.paint, row)
            return
        draw_medal_goals(ui.paint, row, goals)


def _kind_name(event: CareerEvent) -> str:
    return "Lesson" if event.lesson else event.mode.title


def _draw_lock(ui: Ui, x: float, y: float) -> None:
    ui.paint.circle(x, y - 3, 4.5, palette.RULE, stroke=1.6)
    ui.paint.rect(Rect(x - 6, y - 2, 12, 9), palette.RULE, 2)


def _draw_bracket(ui: Ui, rect: Rect, progress: career.Career) -> None:
    """From the eight seeds on the left to the champion on the right."""
    paint, columns = ui.paint, rect.columns(len(ROUNDS) + 1, 14)[::-1]

    def cell_of(place: int) -> Rect:
        depth = career.round_of(place)
        row = columns[depth].rows(1 << depth, 0)[place + 1 - (1 << depth)]
        return row.place(row.width, min(rect.height / 8 - 3, 26))

    for place, name in enumerate(progress.bracket):
        cell = cell_of(place)
        onward = progress.bracket[(place - 1) // 2] if place else name
        if place:
            to, bend = cell_of((place - 1) // 2), cell.right + 7
            corners = (cell.right, bend, bend, to.x), (cell.center_y,) * 2 + (to.center_y,) * 2
            paint.polyline(list(zip(*corners, strict=True)), palette.RULE, 1.5)
        paint.rect(cell, theme.SELECTED if name == PLAYER else palette.RAISED, 4)
        ink = palette.ACCENT if name == PLAYER else palette.TEXT
        is_out = onward not in ("", name)
        paint.label(name, cell.inset(6, 0), theme.CAPTION, palette.FAINT if is_out else ink)
