"""What a guided session found."""

from functools import partial

from sandbox.app import navigation
from sandbox.app.application import App
from sandbox.app.compare.study_view import StudyView
from sandbox.app.menus.menu_page import MenuEntry
from sandbox.app.play.guided import GuidedDrive
from sandbox.app.receiving import take_setup
from sandbox.app.review.results_page import ResultsPage
from sandbox.gui.context import Ui
from sandbox.gui.rect import Rect
from sandbox.vehicle.fingerprint import setup_fingerprint


class GuidedResults(ResultsPage):
    def __init__(self, app: App, drive: GuidedDrive) -> None:
        super().__init__(app, drive)
        self._guided, self.view = drive, StudyView(app, drive.study)

    def draw_body(self, ui: Ui, body: Rect) -> None:
        self.view.draw(ui, body)

    def next_steps(self) -> list[MenuEntry]:
        """The replay would show the setup of a blind lap that is under way."""
        garage = MenuEntry("Garage", partial(navigation.go_to, self.app, "garage"), "garage")
        keep = MenuEntry("Take it to the garage", self._take_winner)
        more = MenuEntry("Drive more laps", self._drive_on, "reset")
        first = [more, garage] if self.view.study.winner is None else [keep, more]
        is_secret = self._guided.match.is_blind and not self._guided.is_over
        return first if is_secret else first + super().next_steps()[1:]

    def _take_winner(self) -> None:
        app, study = self.app, self.view.study
        best = study.groups[study.winner or 0].setup
        if setup_fingerprint(best) == setup_fingerprint(app.settings.as_driven(app.car)):
            navigation.go_to(app, "garage")
        else:
            take_setup(app, best)

    def _drive_on(self) -> None:
        self._guided.drive_on()
        self.close()

    def on_close(self) -> None:
        self.view.stop()
