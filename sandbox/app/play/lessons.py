"""Driving a lesson of the school, alone or in tandem with its robot."""

from sandbox.app import navigation
from sandbox.app.application import App
from sandbox.app.hud import scoreboard
from sandbox.app.hud.banner import Triumph
from sandbox.app.hud.callouts import Callout, gap_callout
from sandbox.app.hud.layout import HUD_GLASS, HudLayout
from sandbox.app.hud.notices import Prompt
from sandbox.app.hud.readout import in_speed_unit
from sandbox.app.input.bindings import Action
from sandbox.app.play.coach import rewind_prompt, warn, with_keys
from sandbox.app.play.local_player import LocalPlayer
from sandbox.app.play.practice import PracticeDrive
from sandbox.core import palette
from sandbox.game.advice import from_tandem
from sandbox.game.match import Match
from sandbox.game.run import CarEntry
from sandbox.game.school import LESSONS, Lesson, demonstrate, record_pass
from sandbox.gui import theme
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Column
from sandbox.modes.battle import BattleCard
from sandbox.modes.solo import JUDGED_RUN
from sandbox.race.events import Announcement, Event, Lap, TargetScored
from sandbox.render.scene import SceneCar


class LessonDrive(PracticeDrive):
    """A lesson shows its task and a meter in place of the score."""

    results_screen = "lesson results"

    def __init__(self, app: App, match: Match) -> None:
        self.lesson = next(lesson for lesson in LESSONS if lesson.name == match.lesson)
        super().__init__(app, match)

    def begin(self, entries: list[CarEntry]) -> None:
        lesson, player = self.lesson, self.players[0]
        self.progress = 0.0
        self.run = lesson.start(entries[0] if lesson.role else entries[0]._replace(name=""))
        player.seat = self.run.seats[lesson.pupil]
        self.coaches[player].learn("school")

    @property
    def is_over(self) -> bool:
        return self.progress == 1 or self.run.scorecard.is_done(self.lesson.pupil)

    @property
    def triumph(self) -> Triumph | None:
        return Triumph("Passed", self.lesson.name, self.medal) if self.progress == 1 else None

    def update(self, seconds: float) -> None:
        if self.progress < 1:
            self.progress = self.lesson.progress(self.run)
            if self.progress == 1:
                self.award("gold")
                self.medal = "gold"  # the career counts a pass in the school too
                with self.saving("pass"):
                    record_pass(self.lesson)

    def advice(self) -> str | None:
        """Its steps say it already."""
        return None

    def on_event(self, player: LocalPlayer, event: Event) -> None:
        if not isinstance(event, Lap):
            player.notices.announce(event, JUDGED_RUN, False, self.app.settings.speed_unit)

    def on_action(self, player: LocalPlayer, action: Action) -> bool:
        if action == "robot":
            watch_robot(self.app, self.lesson)
        elif action == "reset":
            self.restart()
        else:
            return super().on_action(player, action)
        return True

    def standing_rows(self, is_slim: bool) -> int:
        return 3

    def prompt(self, player: LocalPlayer) -> Prompt | None:
        if not player.seat.frame.on_road:
            return "Off the road", with_keys("Press {reset} to start again.", player.input)
        return "How", lesson_steps(self.app, self.lesson)

    def draw_standing(self, paint: Painter, layout: HudLayout, player: LocalPlayer) -> None:
        paint.backdrop(layout.timing, HUD_GLASS, theme.PANEL_RADIUS)
        meter, text = layout.timing.inset(14, 12).cut_bottom(8, 4)
        rows, title = Column(text, gap=2), f"{LESSONS.index(self.lesson) + 1}. {self.lesson.name}"
        paint.label(title, rows.take(20), theme.STRONG, palette.ACCENT)
        keys, mark = rows.rest.cut_bottom(16)
        paint.paragraph(pass_mark(self.app, self.lesson), mark, theme.BODY)
        if key := player.input.label("robot"):
            paint.label(f"{key}: watch the robot", keys, theme.CAPTION, palette.MUTED)
        paint.rect(meter, palette.RAISED, 4)
        paint.rect(meter._replace(width=meter.width * self.progress), palette.ACCENT, 4)
        if self.run.mode.is_judged and self.lesson.role != "chase":
            scoreboard.draw_targets(paint, layout.score, player.seat)


class TandemLessonDrive(LessonDrive):
    """One run of a battle. After a fault it waits, so that both cars can be rewound."""

    start_countdown = 3.0

    @property
    def card(self) -> BattleCard:
        assert isinstance(self.run.scorecard, BattleCard)
        return self.run.scorecard

    @property
    def offers_rewind(self) -> bool:
        return self.card.has_faulted(self.lesson.pupil)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        warn(self.players[0], self.card)

    def advice(self) -> str | None:
        return from_tandem(self.card.runs[-1], self.card.role_of(self.lesson.pupil))

    def show_results(self) -> None:
        while not self.card.run_over:  # the lead drives on after the chase's fault
            self.run.step()
        super().show_results()

    def on_event(self, player: LocalPlayer, event: Event) -> None:
        is_marked = isinstance(event, TargetScored) and self.lesson.role == "lead"
        if is_marked or isinstance(event, Announcement):
            super().on_event(player, event)

    def prompt(self, player: LocalPlayer) -> Prompt | None:
        return rewind_prompt(player) if self.offers_rewind else super().prompt(player)

    def callout(self, player: LocalPlayer) -> Callout | None:
        gap = self.card.gap(self.lesson.pupil)
        return None if gap is None or self.count or self.is_over else gap_callout(gap)

    def scene_cars(self) -> list[SceneCar]:
        """A name would hide the gap between the two."""
        cars = super().scene_cars()
        return cars if self.count else [car._replace(label="") for car in cars]


def lesson_drive(app: App, match: Match) -> LessonDrive:
    return (TandemLessonDrive if match.rivals else LessonDrive)(app, match)


def lesson_steps(app: App, lesson: Lesson) -> str:
    return with_keys(in_speed_unit(lesson.steps, app.settings.speed_unit), app.input)


def pass_mark(app: App, lesson: Lesson) -> str:
    return in_speed_unit(lesson.pass_mark, app.settings.speed_unit)


def watch_robot(app: App, lesson: Lesson) -> None:
    navigation.push(app, "viewer", demonstrate(lesson), (lesson.name, lesson.idea))
