"""A run under the player's hands: real time and input go in, and ticks come out."""

from sandbox.app.application import App
from sandbox.app.play.feedback import Feedback
from sandbox.app.play.gears import GearLever
from sandbox.app.play.trail import Trail
from sandbox.core.controls import Controls
from sandbox.core.frame import Frame, Hit
from sandbox.game.pacer import Pacer, blend
from sandbox.game.run import Run

REWIND_SPEED = 2


class Drive:
    def __init__(self, app: App, run: Run) -> None:
        self.run = run
        self.lever = GearLever()
        self.trail = Trail()
        self.asked = Controls()
        """The player's input, before the assist."""
        self.is_rewinding = False
        self._app = app
        self._pacer = Pacer()
        self._feedback = Feedback(app)

    @property
    def shown(self) -> Frame:
        """The latest frame, with the car where it is between two ticks."""
        x, y, heading = blend(self.run.previous, self.run.frame, self._pacer.share)
        return self.run.frame._replace(x=x, y=y, heading=heading)

    @property
    def shown_lap_time(self) -> float:
        """The lap clock at the moment that `shown` is of."""
        lag = (self.run.frame.time - self.run.previous.time) * (1 - self._pacer.share)
        return max((self.run.timer.time or 0.0) - lag, 0.0)

    def advance(self, seconds: float) -> None:
        app, run, ticks = self._app, self.run, self._pacer.ticks(seconds)
        self.is_rewinding = app.input.held("rewind")
        if self.is_rewinding:
            run.rewind(REWIND_SPEED * ticks)
        else:
            controls = app.input.controls()
            hits: list[Hit] = []
            for _ in range(ticks):
                self.asked = self.lever.apply(controls, run.frame, app.settings.manual_gears)
                hits += run.step(self.asked).hits
            self._feedback.give(run.car, run.frame, hits, seconds)
        self.trail.follow(run.frame)
