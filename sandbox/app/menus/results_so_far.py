"""The player's bests and medals, as the picker shows them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from sandbox.app import navigation
from sandbox.app.application import App
from sandbox.app.hud.readout import draw_medal
from sandbox.app.menus import previews
from sandbox.app.menus.course_choice import CourseChoice
from sandbox.app.play.medal_tracker import MedalTracker
from sandbox.core import palette
from sandbox.core.errors import SandboxError
from sandbox.game import medal_records, records
from sandbox.gui import popup, theme
from sandbox.gui.context import Ui
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Rect
from sandbox.modes.catalog import MODES
from sandbox.modes.mode import Mode
from sandbox.replay.replay_files import load_replay
from sandbox.vehicle.fingerprint import setup_fingerprint
from sandbox.vehicle.setup import CarSetup

_TARGETS_DELAY = 1.0
"""Seconds on one choice before the robot is asked for its medal targets."""
_FEW_BESTS = 20
"""With more, the earlier ones are looked for in the background: each has a replay to read."""


class ResultsSoFar:
    def __init__(self, app: App, setups: Callable[[], list[str]]) -> None:
        """`setups` gives the fingerprints of those in the library."""
        self._app, self._setups = app, setups
        self._bests = records.records_file().load().bests
        self._medals = medal_records.medals_file().load()
        self._trackers: dict[object, MedalTracker] = {}
        self._earlier: dict[str, list[records.EarlierBest]] = {}
        self._car: CarSetup | None = None
        self._setup = ""
        self._shown: MedalTracker | None = None
        self._shown_for = 0.0

    def use_car(self, car: CarSetup | None) -> None:
        self._car, self._setup = car, setup_fingerprint(car) if car else ""

    def update(self, seconds: float) -> None:
        self._shown_for += seconds
        if self._shown and self._shown_for > _TARGETS_DELAY:
            self._shown.request()

    def draw_in_row(
        self, paint: Painter, line: Rect, shape: str, mode: Mode | None
    ) -> tuple[str, Rect]:
        """The medals, at the end of the line. Gives the best, and the room that is left."""
        for medal in filter(None, (self._medals.medal(shape, each) for each in MODES.values())):
            spot, line = line.cut_right(13)
            draw_medal(paint, *spot.center, 6, medal)
        best = self._best(shape, mode) if mode else None
        return mode.text(best) if mode and best is not None else "", line

    def draw(self, ui: Ui, rect: Rect, course: CourseChoice, mode: Mode) -> None:
        """The medal and the best in the mode, and what each medal takes."""
        own, goals = rect.cut_top(26, 4)
        if earlier := self._earlier_on(course):
            spot, own = own.cut_right(126, theme.GAP)
            popup.menu_button(ui, spot, "Earlier bests", lambda: list(map(self._item_for, earlier)))
        best = self._best(course.shape, mode)
        text = "" if best is None else f"Your best: {mode.text(best)}"
        previews.draw_own_result(ui.paint, own, self._medals.medal(course.shape, mode), text)
        if (tracker := self._tracker(course, mode)) is not self._shown:
            self._shown, self._shown_for = tracker, 0.0
        if tracker:
            tracker.draw(ui.paint, goals)
        else:
            ui.paint.label(mode.goal, goals, theme.CAPTION, palette.MUTED)

    def _best(self, shape: str, mode: Mode) -> float | None:
        results = self._bests.get(records.key_for(shape, self._setup), {})
        return None if mode.is_contest else results.get(mode.best_key)

    def _tracker(self, course: CourseChoice, mode: Mode) -> MedalTracker | None:
        """Its targets also give the medal for a best that was set before they were known."""
        if mode.is_contest or (spec := course.spec) is None or self._car is None:
            return None
        if (key := (course.shape, self._setup, mode)) not in self._trackers:
            best = self._best(course.shape, mode)

            def claim() -> None:
                targets = self._trackers[key].targets
                if targets and (medal := targets.earned(best)):
                    medal_records.award(spec, mode, medal)
                    self._medals = medal_records.medals_file().load()

            self._trackers[key] = MedalTracker(self._app, spec, self._car, mode, claim)
            claim()
        return self._trackers[key]

    def _earlier_on(self, course: CourseChoice) -> list[records.EarlierBest]:
        """Those set before the track, the car or the physics changed."""
        if course.spec and course.shape not in self._earlier:
            take = partial(self._earlier.__setitem__, course.shape)
            if len(self._bests) <= _FEW_BESTS:
                take(records.earlier_bests(course.spec, self._setups()))
            else:
                take([])
                self._app.jobs.start(
                    records.earlier_bests, course.spec, self._setups(), on_done=take,
                    replaces="earlier bests",
                )  # fmt: skip
        return self._earlier.get(course.shape, [])

    def _item_for(self, best: records.EarlierBest) -> popup.MenuItem:
        version = " (earlier version)" if best.is_from_other_physics else ""
        combo = f", combo {best.combo:,.0f}" if best.combo else ""
        label, result = f"{best.mode.title} in {best.car}{version}", best.mode.text(best.result)
        return popup.MenuItem(label, partial(self._watch, best.path), result + combo)

    def _watch(self, path: Path | None) -> None:
        if path is None:
            raise SandboxError("That best's replay is missing or damaged.")
        navigation.push(self._app, "viewer", load_replay(path))
