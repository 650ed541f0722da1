"""Keeps the problems, the speeds and the robot's lap up to date in the background."""

from sandbox.app.application import App
from sandbox.app.jobs import Job
from sandbox.editor.feedback import GhostLap, Survey, ghost_lap, survey
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

_LAP_DELAY = 0.4
"""Seconds without an edit. A lap is slow to drive, so it is not begun amid quick clicks."""

_Inputs = tuple[TrackSpec, CarSetup]


class LiveFeedback:
    """The results on show may be an edit behind, until the next ones come."""

    def __init__(self, app: App) -> None:
        self._app = app
        self.shows_speed = False
        self.shows_robot = True
        self._jobs: list[Job] = []
        self.forget()

    def forget(self) -> None:
        """For another track, to which the old results do not apply."""
        self.cancel_jobs()
        self._surveyed: _Inputs | None = None
        self._lapped: _Inputs | None = None
        self.survey: Survey | None = None
        self.lap: GhostLap | None = None
        self.lap_clock = self._unchanged_for = 0.0

    def cancel_jobs(self) -> None:
        """So that driving has the processor."""
        for job in self._jobs:
            if job.running:
                job.cancel()
                self._surveyed = self._lapped = None

    @property
    def speeds_shown(self) -> Survey | None:
        """The survey, if the road is to be colored by it."""
        return self.survey if self.shows_speed and self.survey and self.survey.speeds.size else None

    @property
    def is_lap_current(self) -> bool:
        is_driving = any(job.running and job.name == "editor lap" for job in self._jobs)
        return self._lapped == self._surveyed and not is_driving

    def update(self, spec: TrackSpec, seconds: float) -> None:
        inputs, jobs = (spec, self._app.car), self._app.jobs
        self._jobs = [job for job in self._jobs if job.running]
        self.lap_clock += seconds
        self._unchanged_for += seconds
        if spec.is_blank:
            self.forget()
        elif inputs != self._surveyed:
            self._surveyed, self._unchanged_for = inputs, 0.0
            self._jobs.append(
                jobs.start(survey, *inputs, on_done=self._take_survey, replaces="editor survey")
            )
        elif self.shows_robot and inputs != self._lapped and self._unchanged_for > _LAP_DELAY:
            self._lapped = inputs
            self._jobs.append(
                jobs.start(ghost_lap, *inputs, on_done=self._take_lap, replaces="editor lap")
            )

    def _take_survey(self, result: Survey) -> None:
        self.survey = result

    def _take_lap(self, result: GhostLap | None) -> None:
        self.lap = result
