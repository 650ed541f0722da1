"""The medal targets of one track, car and mode, fetched in the background when they are wanted."""

from collections.abc import Callable

from sandbox.app.application import App
from sandbox.app.hud.readout import draw_medal_goals
from sandbox.app.jobs import Job
from sandbox.core import palette
from sandbox.game import medal_records
from sandbox.game.medals import MedalTargets, medal_targets
from sandbox.gui import theme
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Rect
from sandbox.modes.mode import Mode
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

_WAITING = "The robot is setting the medals…"
_NO_LAP = "No medals: the robot cannot finish a lap in this car."


class MedalTracker:
    def __init__(
        self, app: App, track: TrackSpec, car: CarSetup, mode: Mode, on_found: Callable[[], object]
    ) -> None:
        self.targets = medal_records.known_targets(track, car, mode)
        self.is_settled = self.targets is not None
        """Settled without targets means that the robot could not finish a lap."""
        self._app, self._subject, self._on_found = app, (track, car, mode), on_found
        self._job: Job | None = None

    def draw(self, paint: Painter, row: Rect) -> None:
        """What each medal takes, or why there is nothing to show."""
        if self.targets:
            goals = [self.targets.mode.text(result) for result in self.targets[1:]]
            draw_medal_goals(paint, row, goals)
        else:
            paint.label(_NO_LAP if self.is_settled else _WAITING, row, theme.CAPTION, palette.MUTED)

    def request(self) -> None:
        """Have the robot drive its lap, unless it has or is at it."""
        if not self.is_settled and not (self._job and self._job.running):
            self._job = self._app.jobs.start(
                medal_targets, *self._subject,
                on_done=self._take, on_error=self._give_up, replaces="medals",
            )  # fmt: skip

    def _take(self, targets: MedalTargets | None) -> None:
        self.targets, self.is_settled = targets, True
        if targets:
            self._on_found()
            medal_records.keep_targets(*self._subject[:2], targets)

    def _give_up(self, message: str) -> None:
        self.is_settled = True
        self._app.toast(message, "bad")
