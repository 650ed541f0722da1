"""The drift school on screen: the list of lessons, and what each one asks."""

from functools import partial

from sandbox.app import navigation
from sandbox.app.application import App
from sandbox.app.menus.menu_page import ToggledScreen, page
from sandbox.app.play.lessons import lesson_steps, pass_mark, watch_robot
from sandbox.app.review.track_overview import TrackOverview
from sandbox.core import palette
from sandbox.game.career import school_match
from sandbox.game.school import LESSONS, Lesson, passed_lessons
from sandbox.gui import theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.rect import Column, Rect
from sandbox.gui.scrolling import scroll_list


class SchoolScreen(ToggledScreen):
    toggled_by = "school"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._maps = {lesson: TrackOverview(lesson.track) for lesson in LESSONS}
        self._passed = passed_lessons()
        self.chosen = next((each for each in LESSONS if each.name not in self._passed), LESSONS[0])

    def _choose(self, lesson: Lesson) -> None:
        self.chosen = lesson

    def _pick(self, lesson: Lesson) -> None:
        """The first click shows a lesson, and the second starts it."""
        if lesson is self.chosen:
            self._drive()
        self.chosen = lesson

    def _drive(self) -> None:
        match = school_match(self.chosen, self.app.car)
        self.app.leave_screens(partial(navigation.play, self.app, match))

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
            ("How", lesson_steps(self.app, lesson)),
            ("To pass", pass_mark(self.app, lesson)),
        ):
            paint.label(title, rows.take(18), theme.LABEL, palette.MUTED)
            rows.take(paint.paragraph(words, rows.rest), gap=theme.MARGIN)
        drive, watch = buttons.columns(2, theme.MARGIN)
        widgets.button(ui, drive, "Drive it", self._drive, primary=True)
        widgets.button(ui, watch, "Watch the robot", partial(watch_robot, self.app, lesson))
