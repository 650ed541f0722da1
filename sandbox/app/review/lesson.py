"""Driving a lesson: the game's own screen, with the task and a meter in place of the score."""

from functools import partial
from typing import get_args

from sandbox.app import navigation, theme
from sandbox.app.application import App
from sandbox.app.hud.layout import Layout
from sandbox.app.input.actions import Action
from sandbox.app.play.coach import Prompt
from sandbox.app.play.screen import RESULTS_DELAY, PlayScreen
from sandbox.app.review.charts import charts_of, draw_chart
from sandbox.app.review.results import ResultsScreen
from sandbox.app.review.viewer import ReplayScreen
from sandbox.app.ui import widgets
from sandbox.app.ui.context import Ui
from sandbox.app.ui.control import Callback
from sandbox.app.ui.rect import Column
from sandbox.core import palette
from sandbox.core.palette import Color
from sandbox.game.run import Run
from sandbox.game.school.demonstration import demonstrate
from sandbox.game.school.lessons import LESSONS, Lesson, record_pass
from sandbox.rules.events import Event


def steps_with_keys(app: App, lesson: Lesson) -> str:
    return lesson.steps.format_map({action: app.input.label(action) for action in get_args(Action)})


def watch_robot(app: App, lesson: Lesson) -> None:
    app.push(ReplayScreen(app, demonstrate(lesson), (lesson.name, lesson.idea)))


class LessonScreen(PlayScreen):
    def __init__(self, app: App, lesson: Lesson) -> None:
        self.lesson = lesson
        super().__init__(app)

    def make_run(self) -> Run:
        self.progress = 0.0
        self._until_results = RESULTS_DELAY
        return self.lesson.start(self.app.settings.assist)

    def update(self, seconds: float) -> None:
        if self.progress < 1:
            self.progress = self.lesson.progress(self.run)
            if self.progress == 1:
                self.notices.say("Passed", palette.GOOD)
                record_pass(self.lesson)
        elif self._until_results > 0:
            self._until_results -= seconds
            if self._until_results <= 0:
                self.show_results()
                return
        super().update(seconds)

    def on_event(self, event: Event) -> None:
        """Laps and combos are no part of a lesson."""

    def show_results(self) -> None:
        if self.progress == 1:
            self._until_results = 0.0
        self.app.push(_LessonResults(self))

    def prompt(self) -> Prompt | None:
        needs_help = self.drive.is_rewinding or self.run.finished or not self.run.frame.on_road
        return super().prompt() if needs_help else ("How", steps_with_keys(self.app, self.lesson))

    def draw_standing(self, ui: Ui, layout: Layout) -> None:
        ui.panel(layout.timing, theme.GLASS)
        meter, text = layout.timing.inset(14, 12).cut_bottom(8, 4)
        rows, title = Column(text, gap=2), f"{LESSONS.index(self.lesson) + 1}. {self.lesson.name}"
        ui.paint.label(title, rows.take(20), theme.STRONG, palette.ACCENT)
        keys, mark = rows.rest.cut_bottom(16)
        ui.paint.paragraph(self.lesson.pass_mark, mark, theme.CAPTION)
        ui.paint.label(
            f"{self.app.input.label('robot')}: watch the robot", keys, theme.CAPTION, palette.MUTED
        )
        widgets.progress_bar(ui, meter, self.progress)

    def on_action(self, action: Action) -> bool:
        if action == "robot":
            watch_robot(self.app, self.lesson)
        elif action == "reset":
            self.restart()
        else:
            return super().on_action(action)
        return True


class _LessonResults(ResultsScreen):
    def __init__(self, driving: LessonScreen) -> None:
        super().__init__(driving.app, driving.run, driving.restart)
        self._driving, self._passed = driving, driving.progress == 1
        frames = list(driving.run.history)
        self._charts = charts_of(frames, frames[0].time)

    def headline(self) -> tuple[str, Color]:
        return ("Passed", palette.GOOD) if self._passed else ("Not yet", palette.TEXT)

    def remarks(self) -> list[tuple[str, Color]]:
        lesson, lap = self._driving.lesson, self.lap
        if lap and lap.void and self.run.verdict:
            return super().remarks()
        if self.run.verdict:
            advice = f"You scored {super().headline()[0]}."
        else:
            advice = lesson.idea if self._passed else steps_with_keys(self.app, lesson)
        return [(advice, palette.TEXT), (f"To pass: {lesson.pass_mark}", palette.MUTED)]

    def draw_details(self, ui: Ui, rows: Column) -> None:
        if self.run.verdict:
            super().draw_details(ui, rows)
            return
        for rect, chart in zip(rows.rest.rows(2), self._charts[1:], strict=True):
            draw_chart(ui, rect, chart)

    def actions(self) -> dict[str, Callback]:
        app, lesson = self.app, self._driving.lesson
        actions: dict[str, Callback] = {}
        if self._passed and lesson is not LESSONS[-1]:
            actions["Next lesson"] = partial(self._go_on_to, LESSONS[LESSONS.index(lesson) + 1])
        return actions | {
            "Drive again": self.retry,
            "Watch replay": self.watch,
            "Watch the robot": partial(watch_robot, app, lesson),
            "All lessons": partial(navigation.school, app),
        }

    def _go_on_to(self, lesson: Lesson) -> None:
        navigation.school(self.app)
        self.app.push(LessonScreen(self.app, lesson))
