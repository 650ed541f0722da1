"""The compare screen's tab of the player's own laps, grouped by setup."""

from collections import Counter
from functools import partial
from pathlib import Path

from sandbox.app import navigation
from sandbox.app.application import App
from sandbox.app.compare.lineup import export_item
from sandbox.app.compare.run_lineup import run_under_way
from sandbox.app.compare.saved_runs import runs_on
from sandbox.app.compare.study_view import StudyView
from sandbox.app.garage.garage_state import GarageState
from sandbox.app.garage.setup_menus import library_menu
from sandbox.app.jobs import Job
from sandbox.app.menus.menu_page import caption
from sandbox.core import palette
from sandbox.core.errors import SandboxError
from sandbox.formats.library import CARS, TRACKS
from sandbox.game.match import Match
from sandbox.game.run import CarEntry
from sandbox.gui import theme, widgets
from sandbox.gui.context import Ui
from sandbox.gui.popup import MenuItem, open_menu
from sandbox.gui.rect import Column, Rect
from sandbox.gui.scrolling import scroll_list
from sandbox.lab.recorded_runs import RecordedRun, RedrivenLap
from sandbox.lab.report.html_pages import write_runs
from sandbox.lab.run_comparison import compare_runs
from sandbox.lab.run_labels import names_of
from sandbox.lab.setup_corners import CornerStudy
from sandbox.lab.setup_study import (
    Scale,
    SetupLaps,
    SetupStudy,
    fair_laps,
    group_by_setup,
    player_called,
    scatter_of,
)
from sandbox.modes.catalog import solo_modes_for
from sandbox.modes.mode import Mode
from sandbox.replay.model import PHYSICS_VERSION
from sandbox.track.fingerprint import shape_fingerprint
from sandbox.track.spec import TrackSpec

MOST_TICKED = 4
_SIDE, _ROW = 330, 46
_GUIDED = "Drive the two chosen setups by turns, a lap at a time, until the game can tell."


class MyLaps:
    def __init__(self, app: App) -> None:
        self.app, self._run = app, run_under_way(app)
        self.track = self._run.track.spec if self._run else app.track
        self.mode = self._run.mode if self._run else app.mode
        self.view: StudyView | None = None
        self.ticked: list[SetupLaps] = []
        self._setups = app.shared(GarageState).slots.to_compare()
        self._runs: list[RecordedRun] = []
        self._listed: dict[SetupLaps, tuple[str, str]] = {}
        """With each one's name and figures."""
        self._left_out: Counter[str] = Counter()
        self._sketches: dict[RecordedRun, RedrivenLap] = {}
        self._is_blind = False
        self._job: Job | None = None

    def begin(self) -> None:
        if self._job is None:
            self._open(self.track)

    def stop(self) -> None:
        if self._job:
            self._job.cancel()
        if self.view:
            self.view.stop()

    def tracks(self) -> list[MenuItem]:
        return library_menu(TRACKS, lambda path: self._open(TRACKS.read(path)))

    def exports(self) -> list[MenuItem]:
        if not (self.view and self.view.corners and self.view.study.counted):
            return []
        name, page = " vs ".join(self.view.study.names), partial(_write_report, self.view.corners)
        return [export_item(self.app, "Report…", name, ".html", page)]

    def add_file(self, path: Path) -> None:
        """A setup that may have no laps yet, for a guided session."""
        self._setups = [*self._setups[:1], CARS.read(path)]
        self._group()

    def _open(self, track: TrackSpec) -> None:
        self.stop()
        self.track, self.view, self._listed, self.ticked = track, None, {}, []
        self._job = self.app.jobs.start(runs_on, track, on_done=self._take)

    def _take(self, runs: list[RecordedRun]) -> None:
        run = self._run
        if run and run.scorecard.laps_of(0) and run.track.spec == self.track:
            runs.append(RecordedRun.best_of("This run", run.replay()))
        self._runs, modes = runs, solo_modes_for(self.track)
        self._choose_mode(self.mode if self.mode in modes else modes[0])

    def _choose_mode(self, mode: Mode) -> None:
        self.mode = mode
        self._group()

    def _group(self) -> None:
        """The garage's setups come first and are ticked, and then the latest driven."""
        mode, settings = self.mode or solo_modes_for(self.track)[0], self.app.settings
        runs = [run for run in self._runs if run.replay.mode == mode]
        player = player_called(settings.player_name)
        laps, self._left_out = fair_laps(
            runs, player, mode, shape_fingerprint(self.track), PHYSICS_VERSION
        )
        offered = [(settings.as_driven(setup), settings.assist) for setup in self._setups]
        groups, first = group_by_setup(laps, offered), len(group_by_setup([], offered))
        groups[first:] = sorted(groups[first:], key=lambda group: -group.laps[-1].number)
        names = names_of([group.setup for group in groups], [group.assist for group in groups])
        self._listed = {g: (name, _figures(g, mode)) for g, name in zip(groups, names, strict=True)}
        driven = [group for group in groups if group.laps]
        self.ticked, self._sketches = (driven if first < 2 <= len(driven) else groups)[:2], {}
        self._study(mode)

    def _tick(self, mode: Mode, group: SetupLaps) -> None:
        if group in self.ticked:
            self.ticked.remove(group)
        elif len(self.ticked) == MOST_TICKED:
            raise SandboxError(f"At most {MOST_TICKED} can be compared. Click one to leave it out.")
        else:
            self.ticked.append(group)
        self._study(mode)

    def _study(self, mode: Mode) -> None:
        if self.view:
            self.view.stop()
        names = [self._listed[group][0] for group in self.ticked]
        study = SetupStudy(mode, self.ticked, self._left_out, names)
        self.view = StudyView(self.app, study, self._sketches)

    def _guide(self, mode: Mode) -> None:
        pair = tuple(
            CarEntry(group.setup, group.assist, name=self._listed[group][0])
            for group in self.ticked
        )
        match = Match(self.track, mode, pair[0].car, alternatives=pair, is_blind=self._is_blind)
        navigation.play(self.app, match)

    def draw(self, ui: Ui, rect: Rect) -> None:
        if self.view is None:
            ui.panel(rect)
            ui.paint.label("Reading your replays…", rect, color=palette.MUTED, align="center")
            return
        side, rest = rect.cut_left(_SIDE, 12)
        guided, side = side.cut_bottom(156, 12)
        self._draw_setups(ui, side, self.view.study.mode)
        self._draw_guided(ui, guided, self.view.study.mode)
        self.view.draw(ui, rest)

    def _draw_setups(self, ui: Ui, rect: Rect, mode: Mode) -> None:
        ui.panel(rect)
        column = Column(rect.inset(12))
        modes = {each: each.title for each in solo_modes_for(self.track)}
        widgets.choice(ui, column.take(theme.ROW), modes, mode, self._choose_mode)
        add, title = column.take(26, 4).cut_right(64)
        caption(ui, title.inset(4, 0), "Setups")
        menu = partial(library_menu, CARS, self.add_file)
        widgets.button(ui, add, "Add…", lambda: open_menu(self.app, add, menu()))
        tick = partial(self._tick, mode)
        draw = partial(self._draw_setup, ui)
        scroll_list(
            ui, column.rest.inset(-6, 0), list(self._listed), _ROW, draw, tick, name="setups"
        )

    def _draw_setup(self, ui: Ui, row: Rect, group: SetupLaps) -> None:
        (name, figures), (dot, words) = self._listed[group], row.cut_left(12, 10)
        if group in self.ticked:
            ui.paint.circle(*dot.center, 6, palette.SERIES_COLORS[self.ticked.index(group)])
        else:
            ui.paint.circle(*dot.center, 6, palette.FAINT, stroke=1.2)
        upper, lower = words.inset(0, 3).rows(2, 0)
        ui.paint.label(name, upper)
        ui.paint.label(figures, lower, theme.CAPTION, palette.MUTED)

    def _draw_guided(self, ui: Ui, rect: Rect, mode: Mode) -> None:
        ui.panel(rect)
        column = Column(rect.inset(theme.PAD, 12), gap=6)
        caption(ui, column.take(18, 2), "Guided session")
        ui.paint.paragraph(_GUIDED, column.take(36), theme.CAPTION, palette.MUTED)
        choose = partial(setattr, self, "_is_blind")
        widgets.toggle(ui, column.take(28), "Blind: hide which one I drive", self._is_blind, choose)
        is_ready = len(self.ticked) == 2
        label = "Start the session" if is_ready else "Choose two setups"
        widgets.button(
            ui, column.take(theme.ROW), label, partial(self._guide, mode), primary=is_ready,
            enabled=is_ready,
        )  # fmt: skip


def _write_report(corners: CornerStudy, path: Path) -> None:
    """It shows each setup's middle lap, which is more like it than its best."""
    study, shown = corners.study, []
    for group in study.groups:
        if laps := sorted(group.counted, key=lambda each: study.mode.result_of(each.lap)):
            shown.append(laps[len(laps) // 2].run)
    write_runs(compare_runs(shown, study=study), path, corners)


def _figures(group: SetupLaps, mode: Mode) -> str:
    scatter, scale = scatter_of(group.results(mode)), Scale.of(mode)
    if scatter is None:
        return group.count_text if group.laps else "No laps here yet"
    spread = f", spread {scale.number(scatter.spread)}" * (len(group.counted) > 1)
    return f"{group.count_text}, median {scale.amount(scatter.median)}{spread}"
