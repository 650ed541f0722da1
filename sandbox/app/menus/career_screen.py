"""The career: its stages, medals and prizes, and a briefing for each event."""

from collections.abc import Iterator
from functools import partial

from sandbox.app import navigation
from sandbox.app.application import App
from sandbox.app.hud.readout import draw_medal, draw_medal_goals
from sandbox.app.input.bindings import Action
from sandbox.app.jobs import Job
from sandbox.app.menus.bracket import draw_bracket
from sandbox.app.menus.briefing import LIST_WIDTH, Briefing, ShownCar, draw_row
from sandbox.app.menus.menu_page import ToggledScreen, page
from sandbox.app.play.lessons import pass_mark
from sandbox.app.play.medal_tracker import MedalTracker
from sandbox.app.review.track_overview import TrackOverview
from sandbox.core import palette
from sandbox.game import career
from sandbox.game.car_classes import power_to_weight
from sandbox.game.career import EVENTS, KNOCKOUT, PLAYER, ROUNDS, STAGES, CareerEvent
from sandbox.game.prizes import PRIZES, SLOT_TITLES
from sandbox.gui import theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.control import Control
from sandbox.gui.rect import Column, Rect
from sandbox.scenery.car_bodies import color_of
from sandbox.track.compiled import Track

_TARGETS_DELAY = 0.3
"""Seconds on an event before the robot is asked for its medal targets."""
_STAGE_HEIGHT = 56
_ROWS = max(len(stage.events) for stage in STAGES)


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
        self._rivals, self._briefing = app.shared(RivalBattles), app.shared(Briefing)
        self._battles_seen = self._rivals.battles_done
        self._rivals.start_next()
        self._choose(self.career.next_event(after=driving and driving.drive.match.event))

    def _choose(self, event: CareerEvent) -> None:
        self.chosen, self._shown_for = event, 0.0
        match = self._match = career.match_for(event, self.career, self.app.car)
        self._refusal = event.car_class and event.car_class.why_refused(self.app.car)
        self._cars = list(self._shown_cars())
        self._map, self._medals = TrackOverview(Track(match.track)), None
        if match.car and not match.lesson and not match.mode.is_contest:
            car = self.app.settings.as_driven(match.pace_car or match.car)
            self._medals = MedalTracker(self.app, match.track, car, match.mode, lambda: None)

    @property
    def _stage(self) -> career.Stage:
        return next(stage for stage in STAGES if self.chosen in stage.events)

    def _show_stage(self, stage: career.Stage) -> None:
        due = (event for event in stage.events if event.name not in self.career.medals)
        self._choose(next(due, stage.events[0]))
        self.ui.focused = None  # so that it goes to that event

    def _turn_stage(self, step: int) -> None:
        self._show_stage(STAGES[(STAGES.index(self._stage) + step) % len(STAGES)])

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
        if self._refusal and self._match.car:
            return f"Drive it in a borrowed {self._match.car.name}"
        if self.chosen is not KNOCKOUT:
            return "Drive it"
        if not self.career.is_in_knockout:
            return "Draw the bracket"
        place = self.career.own_place
        return None if place is None else f"Drive the {ROUNDS[career.round_of(place)].lower()}"

    def _reload(self) -> None:
        self.career, self._battles_seen = career.load_career(), self._rivals.battles_done
        self._choose(self.chosen)

    def on_show(self) -> None:
        self._choose(self.chosen)  # the garage may have changed the car

    def on_action(self, action: Action) -> bool:
        if action == "garage":
            navigation.go_to(self.app, "garage")
        return action == "garage" or super().on_action(action)

    def update(self, seconds: float) -> None:
        self._shown_for += seconds
        is_open = not self.career.why_locked(self.chosen)
        if self._medals and is_open and self._shown_for > _TARGETS_DELAY:
            self._medals.request()
        if self._rivals.battles_done != self._battles_seen:
            self._reload()

    # Drawing

    def draw(self, ui: Ui) -> None:
        hints = [(self.app.input.label("garage"), "Garage")] * (self.app.device != "pad")
        head, body = page(ui, "Career", self.close, hints)
        medals = [medal for name, medal in self.career.medals.items() if name in EVENTS]
        tally = f"{len(medals)} of {len(EVENTS)} events · {medals.count('gold')} gold"
        tally += f" · {sum(map(self.career.has_prize_of, PRIZES))} of {len(PRIZES)} prizes"
        is_champion = self.career.medals.get(KNOCKOUT.name) == "gold"
        ui.paint.label(tally + " · Champion" * is_champion, head, theme.BODY, palette.MUTED)
        stages, body = body.cut_top(_STAGE_HEIGHT, theme.GAP)
        for rect, stage in zip(stages.columns(len(STAGES)), STAGES, strict=True):
            self._draw_stage(ui, rect, stage)
        events, briefing = body.cut_left(LIST_WIDTH, theme.GAP)
        ui.panel(events)
        for row, event in zip(events.inset(6).rows(_ROWS, 2), self._stage.events, strict=False):
            self._draw_event(ui, row, event)
        self._draw_briefing(ui, briefing)

    def _draw_stage(self, ui: Ui, rect: Rect, stage: career.Stage) -> None:
        """Left and right reach the stages from the list, so they take no focus of their own."""
        is_shown, is_locked = stage is self._stage, self.career.why_locked(stage.events[0])
        control = ui.add(Control(stage.name, rect, press=lambda _: self._show_stage(stage)))
        fill = theme.SELECTED if is_shown else palette.RAISED if control.hovered else palette.PANEL
        ui.paint.rect(rect, fill, theme.PANEL_RADIUS)
        name, medals = rect.inset(12, 6).rows(2, 0)
        ink = palette.ACCENT if is_shown else palette.FAINT if is_locked else palette.TEXT
        ui.paint.label(stage.name, name, theme.STRONG, ink)
        if is_locked:
            _draw_lock(ui, name.right - 6, name.center_y)
        for number, event in enumerate(stage.events):
            x, medal = medals.x + 8 + 21 * number, self.career.medals.get(event.name)
            draw_medal(ui.paint, x, medals.center_y, 8 if medal else 6, medal)

    def _draw_event(self, ui: Ui, row: Rect, event: CareerEvent) -> None:
        control = Control(event.name, row, partial(self._pick, event), self._turn_stage)
        control.preferred = event is self.chosen
        is_locked = self.career.why_locked(event) is not None
        ink = palette.MUTED if is_locked else palette.TEXT
        spot, kind = draw_row(ui, control, event.name, _kind_name(event), ink)
        if control.focused and not control.preferred:
            self._choose(event)  # the arrow keys show each event that they reach
        if is_locked:
            _draw_lock(ui, *spot.center)
        else:
            draw_medal(ui.paint, *spot.center, 12, self.career.medals.get(event.name))
        if prize := self.career.prize_to_win(event.name):
            ink = palette.FAINT if is_locked else palette.ACCENT
            ui.paint.label(f"+ {SLOT_TITLES[prize.slot]}", kind, theme.CAPTION, ink, "right")

    def _shown_cars(self) -> Iterator[ShownCar]:
        """The rival to beat, and the player's car as the prize would make it look."""
        event, match, prize = self.chosen, self._match, PRIZES.get(self.chosen.name)
        assert match.car
        if match.rivals:
            (car, profile), others = match.rivals[0], len(match.rivals) - 1
            name = profile.name + f" and {others} more" * bool(others)
            role = f"{profile.skill} rival" + "s" * bool(others)
            yield ShownCar(car, role, name, profile.description, color_of(car))
        if prize:
            name = f"{prize.title} {prize.slot}"
            wins = "Pass" if event.lesson else "Take any medal"
            wins = wins if prize.medal == "bronze" else f"Take {prize.medal}"
            note = (
                f"{wins} to keep it" if match.prize else "Yours. Fit it in the garage, under Looks"
            )
            yield ShownCar(prize.on(match.car), "Prize", name, note, palette.ACCENT)
        else:
            yield ShownCar(match.car, "You drive", match.car.name)

    def _draw_briefing(self, ui: Ui, rect: Rect) -> None:
        event, match = self.chosen, self._match
        facts = [_kind_name(event), *([] if event.lesson else [match.track.name])]
        facts += [match.car.name] if match.car else []
        facts += [f"{match.laps} laps"] if match.mode.has_laps else []
        room = self._briefing.draw(ui, rect, event.name, facts, event.briefing, self._cars)
        chart = self._draw_class(ui, room.map)
        if event is KNOCKOUT and self.career.bracket:
            draw_bracket(ui, chart, self.career)
        else:
            self._map.draw(ui.paint, chart)
        self._draw_goals(ui, room.goals)
        label, why_not = self._start_label(), self.career.why_locked(event)
        if why_not or label is None:
            note = why_not or "Your next opponent is still battling…"
            ui.paint.label(note, room.buttons, theme.STRONG, palette.MUTED)
            return
        start = room.buttons
        if event.car_class:
            garage, start = start.cut_right(180, theme.GAP)
            widgets.button(ui, garage, "Change my car", partial(self.on_action, "garage"))
        widgets.button(ui, start, label, self._start, primary=True)

    def _draw_class(self, ui: Ui, rect: Rect) -> Rect:
        """Whether the player's setup may enter. Returns the room that is left."""
        rules, own = self.chosen.car_class, self.app.car
        if rules is None:
            return rect
        rows, ink = Column(rect, gap=2), palette.BAD if self._refusal else palette.GOOD
        fits = (
            f"fits, at {power_to_weight(own)} kW/t. It gets the class’s tires, drag and downforce."
        )
        verdict = f"cannot enter. {self._refusal}" if self._refusal else fits
        ui.paint.label(rules.title, rows.take(20), theme.STRONG)
        rows.take(ui.paint.paragraph(f"{own.name} {verdict}", rows.rest, theme.BODY, ink), gap=12)
        return rows.rest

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
