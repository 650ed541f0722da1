"""The driving screen. It shows a run, and passes the player's keys on to it."""

from functools import cached_property
from math import inf
from typing import TYPE_CHECKING

from sandbox.app import navigation
from sandbox.app.application import App, Screen
from sandbox.app.hud.dash import DriverDisplay
from sandbox.app.hud.instruments import Instruments
from sandbox.app.hud.layout import Layout, Panel, layout_for
from sandbox.app.hud.notices import Notices, draw_prompt
from sandbox.app.hud.scoreboard import JudgedProgress, draw_combo, draw_timing
from sandbox.app.input.bindings import Action
from sandbox.app.input.devices import Input
from sandbox.app.play.coach import CRAWL, Coach, Prompt
from sandbox.app.play.drive import Drive
from sandbox.app.play.rival import Rival, robot_style
from sandbox.core.controls import AssistLevel
from sandbox.core.errors import SandboxError
from sandbox.core.maths import Pose
from sandbox.game import records
from sandbox.game.replay_files import keep_run
from sandbox.game.run import Run
from sandbox.gui import theme
from sandbox.gui.context import Ui
from sandbox.gui.control import Pointer
from sandbox.gui.hints import Hint, hint_bar
from sandbox.race.events import Event, Lap
from sandbox.race.modes import modes_for
from sandbox.render.scene import Scene
from sandbox.render.terrain import ground_color
from sandbox.render.tire_effects import TireEffects
from sandbox.track.compiled import Track

if TYPE_CHECKING:
    from sandbox.app.garage.quick_panel import QuickPanel

_SHOWN: dict[Action, str] = {
    "handbrake": "Handbrake",
    "reset": "Reset",
    "rewind": "Rewind",
    "edit": "Edit track",
    "picker": "Tracks",
    "pause": "Menu",
    "help": "All keys",
    "garage": "Garage",
    "arrows": "Wheel arrows",
    "assist": "Assist",
}
"""The most needed first, as a narrow window leaves out the last."""
_DRIVING: tuple[Action, ...] = ("throttle", "left", "brake", "right")


def driving_hints(keys: Input) -> list[Hint]:
    drive = " ".join(map(keys.label, _DRIVING))
    return [(drive, "Drive"), *((keys.label(action), name) for action, name in _SHOWN.items())]


NEXT_ASSIST: dict[AssistLevel, AssistLevel] = {"full": "light", "light": "off", "off": "full"}
ASSIST_MEANING: dict[AssistLevel, str] = {
    "full": "it holds the drift for you",
    "light": "it only counter-steers",
    "off": "the car is all yours",
}


def work_switch(app: App, drive: Drive, notices: Notices, action: Action) -> bool:
    """Return whether the action was one of these."""
    run, manual = drive.run, app.settings.manual_gears
    match action:
        case "robot":
            run.set_robot(None if run.robot_style else robot_style(run))
        case "assist":
            level = NEXT_ASSIST[run.assist]
            app.change_settings(assist=level)
            run.set_assist(level)
            notices.say(f"Assist {level}: {ASSIST_MEANING[level]}")
        case "gearbox":
            _choose_gearbox(app, notices, not manual)
        case "shift_up" | "shift_down":
            if not manual:
                _choose_gearbox(app, notices, True)
            drive.driver.shift(1 if action == "shift_up" else -1, run.frame, run.car)
        case _:
            return False
    return True


def _choose_gearbox(app: App, notices: Notices, manual: bool) -> None:
    app.change_settings(manual_gears=manual)
    back = app.input.label("gearbox")
    notices.say(f"Manual gears: {back} for automatic" if manual else "Automatic gears")


RESULTS_DELAY = 1.2
"""Seconds from the finish line to the results, to see the car cross it."""


class PlayScreen(Screen):
    """A lesson overrides `make_run`, `on_event`, `prompt`, `draw_standing` and `show_results`."""

    navigable = False

    def __init__(self, app: App, start: Pose | None = None) -> None:
        super().__init__(app)
        self._start = start
        run = self.make_run()
        self.background = ground_color(run.track.spec)
        self.scene = Scene(run.track)
        self.instruments = Instruments(app, self.scene)
        self._words = Panel(turn=2)
        self._quick: QuickPanel | None = None
        self._judged = JudgedProgress(run.track)
        self._begin(run)
        self._coach = Coach(is_newcomer=self.rival.target is None)

    @property
    def run(self) -> Run:
        return self.drive.run

    @cached_property
    def _track(self) -> Track:
        return Track(self.app.track)

    def make_run(self) -> Run:
        """Each one is on the same track."""
        app, modes = self.app, modes_for(self._track.spec)
        mode = app.mode if app.mode in modes else modes[0]
        return Run(app.car, self._track, mode, app.settings.assist, start=self._start)

    def restart(self) -> None:
        self._keep_run()
        self._begin(self.make_run())

    def _begin(self, run: Run) -> None:
        self.drive = Drive(self.app, run)
        self.rival = Rival(self.app, run)
        self.notices = Notices()
        self.scene.traces = TireEffects()
        self.scene.follow(run.car, run.frame, inf)
        self._car, self._assist = self.app.car, self.app.settings.assist
        self._since_finish = 0.0

    def _keep_run(self) -> None:
        try:
            keep_run(self.run)
        except SandboxError as error:  # a full disk must not trap the player on this screen
            self.app.toast(f"The run was not saved. {error}", "bad")

    # Time

    @property
    def is_animated(self) -> bool:
        return True

    def update(self, seconds: float) -> None:
        self._follow_choices()
        drive, run = self.drive, self.run
        drive.advance(seconds)
        self.scene.follow(run.car, drive.shown, seconds)
        self._coach.watch(run, drive.driver.asked, seconds)
        self.notices.update(inf if drive.is_rewinding else seconds)  # they are of an undone future
        for event in run.take_events():
            self.on_event(event)
        before = self._since_finish
        self._since_finish = before + seconds if run.finished else 0.0
        if before < RESULTS_DELAY <= self._since_finish:
            self.show_results()

    def _follow_choices(self) -> None:
        """Take up what was changed elsewhere: in a menu, in the garage, or in a file."""
        app, run = self.app, self.run
        if app.settings.assist != self._assist:
            self._assist = app.settings.assist
            run.set_assist(self._assist)
        if app.ghost is not self.rival.choice:
            self.rival = Rival(app, run)
        if app.car is not self._car:
            self._car = app.car
            if abs(run.timer.odometer) < 1:
                self.restart()  # nothing is lost on the grid, and a record can still be set
            else:
                run.set_car(app.car)

    def on_event(self, event: Event) -> None:
        is_best = False
        try:
            is_best = records.submit(self.run, event)
        except SandboxError as error:
            self.app.toast(f"The record was not saved. {error}", "bad")
        self.notices.announce(event, self.run.mode, is_best)
        if is_best and isinstance(event, Lap):
            self.rival.load_best()

    def show_results(self) -> None:
        navigation.push(self.app, "results", self.run, self.restart)

    # Drawing

    def draw(self, ui: Ui) -> None:
        drive, run, paint = self.drive, self.run, ui.paint
        ghost = self.rival.car_at(drive.shown_lap_time)
        self.scene.draw(paint, ui.bounds, run.car, drive.shown, run.session.props(), ghost)

        layout = layout_for(ui.bounds.cut_bottom(theme.HINT_BAR)[1])
        asked = None if run.robot_style or drive.is_rewinding else drive.driver.asked
        name = "Robot" if run.robot_style else f"Assist {run.assist}"
        driver = DriverDisplay(name, asked, is_assisted=run.assist != "off")
        self.instruments.draw(ui, layout, run.car, run.history, ghost and ghost[1], driver)
        key = layout, self is self.app.top
        self._words.draw(paint, run.frame.time, key, lambda: self._draw_words(ui, layout))
        if self._quick and self is self.app.top:
            self._quick.draw(ui, layout.side)

    def _draw_words(self, ui: Ui, layout: Layout) -> None:
        self.draw_standing(ui, layout)
        if self is self.app.top:
            self.notices.draw(ui.paint, layout.notices)
            if not self.app.toasts.shown and (prompt := self.prompt()):  # they share a place
                draw_prompt(ui.paint, layout.prompt, *prompt)
            hint_bar(ui, driving_hints(self.app.input))

    def draw_standing(self, ui: Ui, layout: Layout) -> None:
        """How the run is going. It is part of a `Panel`, so it may only paint."""
        draw_timing(ui.paint, layout.timing, self.run, self.rival.target)
        if self.run.mode == "free":
            draw_combo(ui.paint, layout.combo, self.run.combo)
        elif self.run.mode == "judged":
            self._judged.draw(ui.paint, layout.combo, self.run)

    def prompt(self) -> Prompt | None:
        if self.drive.is_rewinding:
            return "Rewinding", "Let go to drive on from here."
        return self._coach.prompt(self.run, self.app.input)

    # Input

    def on_action(self, action: Action) -> bool:
        match action:
            case "reset":
                self.run.reset()
            case "restart":
                self.restart()
            case "pause":
                self.on_back()
            case "edit":
                self._edit_track()
            case "picker":
                navigation.go_to(self.app, "picker")
            case "garage":
                navigation.go_to(self.app, "garage")
            case "quick_setup" | "swap":
                from sandbox.app.garage.quick_panel import QuickPanel

                self._quick = self._quick or QuickPanel(self.app)
                self._quick.on_action(action)
            case "why":
                self._explain_spin()
            case _:
                seen = self.instruments.on_action(action)
                return seen or work_switch(self.app, self.drive, self.notices, action)
        return True

    def _edit_track(self) -> None:
        navigation.edit(self.app)
        if self.run.track.spec == self.app.track:  # a lesson has a road of its own
            navigation.editor(self.app).show_driven(list(self.drive.trail.frames))

    def _explain_spin(self) -> None:
        if self.run.spin:
            navigation.push(self.app, "spin", self.run)
        else:
            self.notices.say("No spin to explain yet")

    def on_key(self, symbol: int, modifiers: int) -> bool:
        return self._quick is not None and self._quick.on_key(symbol)

    def on_scroll(self, pointer: Pointer, steps: float) -> None:
        self.scene.camera.zoom(steps)

    def on_back(self) -> None:
        navigation.push(self.app, "pause", self.run, self.restart)

    def on_focus_lost(self) -> None:
        if self.run.frame.speed > CRAWL:
            self.on_back()

    def on_close(self) -> None:
        self._keep_run()
