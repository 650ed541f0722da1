"""What all results screens share: the frame, the row of buttons, and the keys."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import partial

from sandbox.app import navigation
from sandbox.app.application import App
from sandbox.app.hud.readout import MEDAL_COLORS, draw_medal, in_speed_unit
from sandbox.app.input.bindings import Action
from sandbox.app.menus.menu_page import MenuEntry, MenuScreen, obey, page
from sandbox.app.play.drive import Drive
from sandbox.app.review import export_dialogs
from sandbox.app.review.track_overview import SMALLEST_LOSS, loss_text
from sandbox.core import palette
from sandbox.game.prizes import Prize
from sandbox.gui import theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.rect import Rect
from sandbox.gui.scrolling import scroll_list
from sandbox.race.judging import Deduction

LINE = 24
ROW = 28


class ResultsPage(MenuScreen, ABC):
    title = "Results"

    def __init__(self, app: App, drive: Drive) -> None:
        super().__init__(app)
        self.run, self._drive = drive.run, drive
        self._advice = drive.advice()
        self.marked_loss: Deduction | None = None
        """The one picked in the list, which stands out on the map."""

    @abstractmethod
    def draw_body(self, ui: Ui, body: Rect) -> None: ...

    @property
    def is_success(self) -> bool:
        """Whether a player in the career would rather go on than try again."""
        return self._drive.medal is not None

    def next_steps(self) -> list[MenuEntry]:
        """The first is the one that Enter gives."""
        app = self.app
        steps = [
            MenuEntry("Drive again", self.retry, "reset"),
            MenuEntry("Watch replay", lambda: navigation.push(app, "viewer", self.run.replay())),
            MenuEntry("Save replay", lambda: export_dialogs.ask_to_save(app, self.run.replay())),
        ]
        if club := list(self._drive.club_entries()):
            steps[-1:] = club  # in place of saving the replay
        if not self._drive.match.event:
            return [*steps, MenuEntry("Tracks", partial(navigation.go_to, app, "picker"), "picker")]
        onward = MenuEntry("Back to the career", partial(navigation.go_to, app, "career"), "career")
        return [onward, *steps] if self.is_success else [*steps, onward]

    def retry(self) -> None:
        def start_over() -> None:
            self._drive.restart()
            self.close()

        self._drive.confirm_leave(start_over, "Start over")

    def draw(self, ui: Ui) -> None:
        match, steps, key = self._drive.match, self.next_steps(), self.app.input.label
        has_keys = self.app.device != "pad"  # a pad's buttons move and choose here
        hints = [(key(step.action), step.label) for step in steps if step.action and has_keys]
        hints += [] if match.car else [(key("edit"), "Edit track")]
        head, rest = page(ui, self.title, self.on_back, hints, back="Menu")
        if medal := self._drive.medal:
            text, color = f"{medal.capitalize()} medal", MEDAL_COLORS[medal]
            width = ui.paint.label(text, head.inset(theme.GAP, 0), theme.HEADING, color, "right")
            spot, head = head.cut_right(width + 44, theme.GAP)
            draw_medal(ui.paint, spot.x + 14, spot.center_y, 14, medal)
        kind = "Lesson" if match.lesson else match.mode.title
        facts = match.event, match.track.name, kind, self._drive.setup_name
        about = " · ".join(fact for fact in dict.fromkeys(facts) if fact and fact != self.title)
        ui.paint.label(about, head, theme.BODY, palette.MUTED)
        buttons, body = rest.cut_bottom(40, theme.PAD)
        for cell, step in zip(buttons.columns(len(steps)), steps, strict=True):
            widgets.button(ui, cell, step.label, step.go, primary=step is steps[0])
        if prize := match.prize_for(self._drive.medal):
            row, body = body.cut_bottom(theme.ROW, theme.GAP)
            self._draw_prize(ui, row, prize)
        if self._advice:
            row, body = body.cut_bottom(theme.ROW, theme.GAP)
            ui.paint.rect(row, theme.SELECTED, theme.RADIUS)
            ui.paint.label(self._advice, row.inset(theme.PAD, 0), theme.STRONG, palette.ACCENT)
        self.draw_body(ui, body)

    def _draw_prize(self, ui: Ui, row: Rect, prize: Prize) -> None:
        spot, row = row.cut_right(190, theme.GAP)
        ui.paint.rect(row, palette.mix(palette.PANEL, palette.GOOD, 0.2), theme.RADIUS)
        text = f"You won the {prize.title} {prize.slot}, for any of your cars."
        ui.paint.label(text, row.inset(theme.PAD, 0), theme.STRONG, palette.GOOD)
        widgets.button(ui, spot, "Fit it in the garage", partial(self._fit, prize))

    def _fit(self, prize: Prize) -> None:
        navigation.go_to(self.app, "garage")
        navigation.find(self.app, "garage").fit(prize)

    def draw_losses(self, ui: Ui, rect: Rect, losses: Sequence[Deduction]) -> None:
        def draw_loss(row: Rect, loss: Deduction) -> None:
            points, rest = row.cut_left(54)
            ui.paint.label(loss_text(loss.points), points, theme.STRONG, palette.BAD)
            width = ui.paint.label(loss.category, rest, theme.CAPTION, palette.MUTED, "right")
            reason = in_speed_unit(loss.reason, self.app.speed_unit)
            ui.paint.label(reason, rest.cut_right(width, 6)[1])

        shown = [loss for loss in losses if loss.points >= SMALLEST_LOSS]
        rect = rect.inset(-10, 0)
        mark = partial(setattr, self, "marked_loss")
        scroll_list(ui, rect, shown, ROW, draw_loss, mark, name="losses", on_focus=mark)

    def on_action(self, action: Action) -> bool:
        if action == "edit" and not self._drive.match.car:
            # The driving screen hands over the driven line.
            return bool(navigation.find(self.app, "drive").on_action(action))
        return obey(self.next_steps(), action)

    def on_back(self) -> None:
        """To the pause menu, since the car underneath may still be moving."""
        self.close()
        self.app.top.on_back()
