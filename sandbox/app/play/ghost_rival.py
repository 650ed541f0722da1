"""The ghost that the player races, and the lap that the gap is measured against."""

from functools import partial

from sandbox.app.application import App
from sandbox.app.hud.scoreboard import ReferenceLap
from sandbox.core.errors import SandboxError
from sandbox.game.challenge import challenge_replay
from sandbox.game.records import best_replay
from sandbox.game.robot_lap import RobotLap, robot_lap
from sandbox.game.run import Run
from sandbox.render.scene import GhostCar
from sandbox.replay.ghost import ghost_for
from sandbox.replay.model import Replay
from sandbox.track.spec import venue_of


class GhostRival:
    """Whoever `app.ghost` names. With nobody to race, the gap is still to the player's best."""

    def __init__(self, app: App, run: Run) -> None:
        self.choice = app.ghost
        self._app, self._run = app, run
        self._chosen: ReferenceLap | None = None
        self._best: ReferenceLap | None = None
        try:
            self.load_best()
            if venue_of(run.track.spec) == venue_of(
                app.track
            ):  # an event of the career has its own road
                self._find_chosen()
        except SandboxError as error:  # a ghost that cannot be had must not stop the drive
            app.toast(str(error), "bad")

    @property
    def reference(self) -> ReferenceLap | None:
        return self._chosen or self._best

    def load_best(self) -> None:
        run = self._run
        replay = best_replay(run.track.spec, run.seat.setup, run.mode)
        self._best = self._reference("Best", replay) if replay else None

    def car_at(self, lap_time: float) -> GhostCar | None:
        target = self._best if self.choice == "best" else self._chosen
        if target is None:
            return None
        ghost = target.ghost
        return ghost.car, ghost.pose_at(lap_time), ghost.steer_at(lap_time)

    def _reference(self, name: str, replay: Replay) -> ReferenceLap:
        return ReferenceLap(name, ghost_for(replay, self._run.track.spec))

    def _find_chosen(self) -> None:
        run = self._run
        if isinstance(self.choice, Replay):
            self._chosen = self._reference(self.choice.cars[0].name or "Ghost", self.choice)
        elif self.choice == "author" and (replay := challenge_replay(run.track.spec)):
            self._chosen = self._reference(
                "Author, earlier physics" if replay.is_from_other_physics else "Author", replay
            )
        elif self.choice == "robot":
            lap = partial(robot_lap, run.seat.setup, run.track, run.mode.robot_style, record=True)
            self._app.jobs.start(lap, on_done=self._take_robots, replaces="rival")

    def _take_robots(self, lap: RobotLap) -> None:
        if lap.finished and lap.replay:
            self._chosen = self._reference("Robot", lap.replay)
        else:
            self._app.toast("The robot could not finish a lap here, so it has no ghost.")
