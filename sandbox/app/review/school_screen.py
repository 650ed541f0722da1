"""The drift school on screen: the list of lessons, and driving one."""

from functools import partial
from typing import get_args

from sandbox.app import navigation
from sandbox.app.application import App, Screen
from sandbox.app.hud.layout import Layout
from sandbox.app.input.bindings import Action
from sandbox.app.menus.page import page
from sandbox.app.play.coach import Prompt
from sandbox.app.play.play_screen import RESULTS_DELAY, PlayScreen
from sandbox.app.review.charts import charts_of, draw_chart
from sandbox.app.review.results import ResultsScreen
from sandbox.app.review.run_map import RunMap
from sandbox.core import palette
from sandbox.core.palette import Color
from sandbox.game.run import Run
from sandbox.game.school import LESSONS, Lesson, demonstrate, passed_lessons, record_pass
from sandbox.gui import theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.control import Callback
from sandbox.gui.rect import Column, Rect
from sandbox.gui.scrolling import scroll_list
from sandbox.race.events import Event


def steps_with_keys(app: App, lesson: Lesson) -> str:
    return lesson.steps.format_map({action: app.input.label(action) for action in get_args(Action)})


def watch_robot(app: App, lesson: Lesson) -> None:
    navigation.push(app, "viewer", demonstrate(lesson), (lesson.name, lesson.idea))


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
            "All lessons": partial(navigation.go_to, app, "school"),
        }

    def _go_on_to(self, lesson: Lesson) -> None:
        navigation.go_to(self.app, "school")
        self.app.push(LessonScreen(self.app, lesson))


class SchoolScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._maps = {lesson: RunMap(lesson.track) for lesson in LESSONS}
        self._passed = passed_lessons()
        self._choose_next()

    def on_show(self) -> None:
        before, self._passed = self._passed, passed_lessons()
        if self._passed != before:
            self._choose_next()

    def _choose_next(self) -> None:
        self.chosen = next((each for each in LESSONS if each.name not in self._passed), LESSONS[0])

    def _choose(self, lesson: Lesson) -> None:
        self.chosen = lesson

    def _pick(self, lesson: Lesson) -> None:
        """The first click shows a lesson, and the second starts it."""
        if lesson is self.chosen:
            self._drive()
        self.chosen = lesson

    def _drive(self) -> None:
        self.app.push(LessonScreen(self.app, self.chosen))

    def draw(self, ui: Ui) -> None:
        head, body = page(ui, "Drift school", self.close)
        done = sum(lesson.name in self._passed for lesson in LESSONS)
        ui.paint.label(f"{done} of {len(LESSONS)} passed", head, theme.BODY, palette.MUTED)
        side, detail = body.cut_left(260, theme.PAD)
        ui.panel(side)
        scroll_list(
            ui, side.inset(theme.GAP), LESSONS, 56, partial(self._draw_row, ui), self._pick,
            name="lessons", selected=self.chosen, on_focus=self._choose,
        )  # fmt: skip
        self._draw_lesson(ui, detail)

    def _draw_row(self, ui: Ui, row: Rect, lesson: Lesson) -> None:
        badge, name = row.cut_left(52)
        x, y = badge.center
        if lesson.name in self._passed:
            ui.paint.circle(x, y, 14, palette.GOOD)
            ui.paint.polyline([(x - 6, y), (x - 2, y + 5), (x + 6, y - 5)], palette.BACKDROP, 2.5)
        else:
            ui.paint.circle(x, y, 14, palette.HOVER)
            ui.paint.text(str(LESSONS.index(lesson) + 1), x, y, theme.STRONG, align="center")
        ui.paint.label(lesson.name, name, theme.STRONG)

    def _draw_lesson(self, ui: Ui, rect: Rect) -> None:
        paint, lesson = ui.paint, self.chosen
        ui.panel(rect)
        buttons, body = rect.inset(20).cut_bottom(40, theme.PAD)
        text, chart = body.columns(2, theme.MARGIN)
        self._maps[lesson].draw(paint, chart)
        rows = Column(text, gap=4)
        paint.label(lesson.name, rows.take(30), theme.HEADING, palette.ACCENT)
        rows.take(paint.paragraph(lesson.idea, rows.rest), gap=theme.MARGIN)
        for title, words in (
            ("How", steps_with_keys(self.app, lesson)),
            ("To pass", lesson.pass_mark),
        ):
            paint.label(title, rows.take(18), theme.LABEL, palette.MUTED)
            rows.take(paint.paragraph(words, rows.rest), gap=theme.MARGIN)
        drive, watch = buttons.columns(2, theme.MARGIN)
        widgets.button(ui, drive, "Drive it", self._drive, primary=True)
        widgets.button(ui, watch, "Watch the robot", partial(watch_robot, self.app, lesson))
