"""A run with people at the controls: the players, the countdown, and real time as ticks."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil

from sandbox.app import garbage, navigation
from sandbox.app.application import App
from sandbox.app.hud.banner import Triumph
from sandbox.app.hud.callouts import Callout
from sandbox.app.hud.layout import HudLayout
from sandbox.app.hud.notices import Prompt
from sandbox.app.hud.readout import car_colors
from sandbox.app.input.bindings import Action
from sandbox.app.menus.menu_page import MenuEntry
from sandbox.app.play.coach import Coach
from sandbox.app.play.local_player import LocalPlayer
from sandbox.app.sound.scene import Cue
from sandbox.core import palette
from sandbox.core.clock import FixedTimestep
from sandbox.core.controls import Controls
from sandbox.core.errors import SandboxError
from sandbox.core.frame import Frame, Hit
from sandbox.core.maths import lerp_pose
from sandbox.game import medal_records
from sandbox.game.advice import Habits, from_marks
from sandbox.game.match import Match
from sandbox.game.medals import Medal, rank
from sandbox.game.records import keep_run
from sandbox.game.run import CarEntry, Run
from sandbox.gui import dialogs
from sandbox.gui.control import Callback
from sandbox.gui.painter import Painter
from sandbox.modes.mode import Mode
from sandbox.race.events import (
    ComboEnded,
    Event,
    GatePassed,
    LapVoided,
    Penalty,
    TargetScored,
    Transition,
)
from sandbox.render.follow_camera import FollowCamera
from sandbox.render.scene import GhostCar, SceneCar
from sandbox.track.compiled import Track

REWIND_SPEED = 2
REWIND_COUNTDOWN = 1.2
"""Seconds to get back on the controls after a rewind."""
COUNTS = 3
RESULTS_DELAY, TRIUMPH_SECONDS = 1.2, 4.0
"""From the end of a run to its results: to see how it ended, or to enjoy it."""
SLOW_MOTION = 0.2
"""Of a triumph, so that the car needs no driving."""


class Drive(ABC):
    results_screen: navigation.ScreenName = "results"
    start_countdown = 0.0
    run: Run

    def __init__(self, app: App, match: Match) -> None:
        self.app, self.match, self.track = app, match, Track(match.track)
        count = 2 if match.second_car else 1
        self.players = [LocalPlayer(app, index, count) for index in range(count)]
        self.coaches = {player: Coach(app, player) for player in self.players}
        self.cameras = {player: FollowCamera(self.track) for player in self.players}
        self.hits: list[list[Hit]] = []
        """Each seat's, since the last drawn frame."""
        self.starts = 0
        """Counts the times that the cars were put on their marks, for the camera to cut."""
        self.is_rewinding = False
        self._counted = 0
        self._timestep = FixedTimestep()
        self._start()

    # What differs between practice, a lesson and a contest

    @abstractmethod
    def begin(self, entries: list[CarEntry]) -> None:
        """Set `run` and each player's `seat`, given the players' entries."""

    @abstractmethod
    def draw_standing(self, paint: Painter, layout: HudLayout, player: LocalPlayer) -> None:
        """How it is going. This is part of a `CachedPanel`, so it may only paint."""

    @property
    @abstractmethod
    def is_over(self) -> bool:
        """Whether the results are due."""

    def standing_rows(self, is_slim: bool) -> int:
        """How many lie under the large figure."""
        return 2

    def callout(self, player: LocalPlayer) -> Callout | None:
        return None

    @property
    def is_practice(self) -> bool:
        """Whether the player may rewind, change the setup and hand the car to the robot."""
        return False

    @property
    def would_be_lost(self) -> bool:
        """Whether leaving now throws away something that took a while to get."""
        return False

    @property
    def triumph(self) -> Triumph | None:
        """What there is to celebrate, once the run is over."""
        if not (self.medal and self.is_over):
            return None
        lap = self.run.mode.best_lap(self.run.seat.laps)
        detail = self.run.mode.text(self.run.mode.result_of(lap)) if lap else ""
        return Triumph(f"{self.medal.capitalize()} medal", detail, self.medal)

    @property
    def offers_rewind(self) -> bool:
        """Whether the results wait, so that the player can take back what ended the run."""
        return False

    @property
    def setup_name(self) -> str:
        return self.players[0].seat.setup.name

    def step(self) -> None:
        self.run.step()

    def update(self, seconds: float) -> None:
        """Once a drawn frame, after its ticks."""
        return

    def on_event(self, player: LocalPlayer, event: Event) -> None:
        return

    def on_action(self, player: LocalPlayer, action: Action) -> bool:
        return False

    def prompt(self, player: LocalPlayer) -> Prompt | None:
        return self.coaches[player].prompt()

    def club_entries(self) -> Iterator[MenuEntry]:
        """What a club's event adds to the pause menu and the results."""
        return iter(())

    def ghosts(self) -> list[GhostCar]:
        return []

    def scene_cars(self) -> list[SceneCar]:
        """Where they are between two ticks. The run's cars come first, in its order."""
        return [
            SceneCar(seat.setup, self.between(seat.previous, seat.frame), color, seat.name)
            for seat, color in zip(self.run.seats, self.colors, strict=False)
        ]

    # Starting and holding

    def confirm_leave(self, then: Callback, answer: str = "Leave it") -> None:
        """Enter keeps going, so that no stray key, pressed however often, ends a contest."""
        if not self.would_be_lost:
            then()
            return
        title = f"Give up this {self.run.mode.title.lower()}?"
        answers = {"Keep going": lambda: None, answer: then}
        dialogs.confirm(self.app, title, "It is not over yet.", answers, dismiss="")

    def restart(self) -> None:
        self.keep_run()
        self._start()

    def _start(self) -> None:
        setups = self.match.car or self.app.car, self.match.second_car
        self.medal: Medal | None = None
        """The best that has been earned since the start."""
        self.begin([p.entry(car) for p, car in zip(self.players, setups, strict=False) if car])
        own = [player.seat.index for player in self.players]
        self.habits = Habits(self.track, self.run.mode)
        self.colors = car_colors([seat.setup for seat in self.run.seats], own)
        self.colors += [palette.GHOST for _ in self.run.scorecard.recorded_frames()]
        self.line_up()
        if self.starts == 1 or self.count:  # any other restart must be instant
            garbage.collect_soon()

    def line_up(self) -> None:
        """Call it when the cars have been put on their marks."""
        self.starts += 1
        self.waiting: Prompt | None = None
        self._count_down(self.start_countdown)
        self.since_over = 0.0
        self._has_shown_results = False
        for player in self.players:
            player.notices.clear()

    def wait_for_player(self, title: str, advice: str) -> None:
        """Hold the cars still until a driving key is pressed anew."""
        self.waiting, self._keys_were_up = (title, advice), False
        self._count_down(0.0)
        self.players[0].notices.clear()

    def _count_down(self, seconds: float) -> None:
        self._countdown_length = self._countdown = seconds

    @property
    def count(self) -> int:
        """The countdown's number, or 0 once it is over."""
        is_counting = self._countdown > 0 and not self.is_rewinding
        return ceil(COUNTS * self._countdown / self._countdown_length) if is_counting else 0

    # Time

    def advance(self, seconds: float) -> None:
        first, triumph = self.players[0], self.triumph
        self.hits = [[] for _ in self.run.seats]
        self.is_rewinding = self.is_practice and first.input.held("rewind")
        if self.is_rewinding:
            self.run.rewind(REWIND_SPEED * self._timestep.ticks(seconds))
            self.waiting = None
            self._count_down(REWIND_COUNTDOWN)
            first.notices.clear()  # they are of a future that was undone
        elif self.waiting:
            keys_are_up = first.input.controls() == Controls()
            if self._keys_were_up and not keys_are_up:
                self.waiting = None
            self._keys_were_up |= keys_are_up
        elif self._countdown > 0:
            self._countdown -= min(seconds, 0.25)  # loading the track must not use it up
        else:
            self._drive(seconds * SLOW_MOTION if self.is_celebrating else seconds)
        if self.count != self._counted and not self.is_rewinding:
            self.app.sound.cue("count" if self.count else "go")
        self._counted = self.count
        self.update(seconds)
        self.since_over = self.since_over + seconds if self.is_over else 0.0
        self._has_shown_results &= self.is_over
        is_due = self.since_over >= (TRIUMPH_SECONDS if triumph else RESULTS_DELAY)
        if is_due and not (self._has_shown_results or self.offers_rewind):
            self.show_results()

    @property
    def is_celebrating(self) -> bool:
        return not self._has_shown_results and self.triumph is not None

    def _drive(self, seconds: float) -> None:
        for _ in range(self._timestep.ticks(seconds)):
            self.step()
            for seat, hits in zip(self.run.seats, self.hits, strict=True):
                hits += seat.frame.hits
            self.habits.watch(self.players[0].seat)
        for player in self.players:
            player.give_feedback(self.hits[player.seat.index], seconds)
            player.notices.update(seconds)
            self.coaches[player].watch(self.run, seconds)
            for event in player.seat.take_events():
                self.on_event(player, event)
                if player is self.players[0]:
                    self.habits.note(event)
                if cue := _cue_for(event, self.run.mode):
                    self.app.sound.cue(cue)

    def between(self, previous: Frame, latest: Frame) -> Frame:
        """The latest frame, with the car and the clock where they are between two ticks."""
        share = self._timestep.share
        x, y, heading = lerp_pose(previous, latest, share)
        time = previous.time + (latest.time - previous.time) * share
        return latest._replace(x=x, y=y, heading=heading, time=time)

    # Results

    def advice(self) -> str | None:
        """What would gain the first player the most."""
        seat = self.players[0].seat
        if seat.verdict:
            return from_marks(seat.verdict.deductions)
        return self.habits.advice(is_lapping=bool(seat.laps) and seat.timer.time is not None)

    def show_results(self) -> None:
        self._has_shown_results = True
        navigation.push(self.app, self.results_screen, self)

    def award(self, for_event: Medal | None, for_track: Medal | None = None) -> None:
        """Keep the medals, the first only in an event of the career."""
        match, medal = self.match, for_event if self.match.event else for_track
        if medal is None or rank(medal) <= rank(self.medal):
            return
        self.medal = medal
        self.app.sound.cue(medal)
        with self.saving("medal"):
            if event := match.event:
                from sandbox.game.career import update_career  # not needed to start driving

                update_career(lambda career: career.with_medal(event, medal))
            if for_track:
                medal_records.award(match.track, match.mode, for_track)

    def keep_run(self) -> None:
        with self.saving("run"):
            keep_run(self.run)

    @contextmanager
    def saving(self, what: str) -> Iterator[None]:
        """A full disk is reported, and must not stop the driving."""
        try:
            yield
        except SandboxError as error:
            self.app.toast(f"The {what} was not saved. {error}", "bad")


def _cue_for(event: Event, mode: Mode) -> Cue | None:
    match event:
        case ComboEnded(banked=banked) if mode.counts_combos:
            return "points" if banked else "lost"
        case Transition() if mode.counts_combos:
            return "multiplier"
        case TargetScored() | GatePassed():
            return "points"
        case LapVoided() | Penalty():
            return "lost"
    return None
