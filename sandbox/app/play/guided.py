"""A guided session: two setups by turns, a lap at a time, until the laps tell which is better."""

from random import Random

from sandbox.app import viewpoints
from sandbox.app.application import App
from sandbox.app.hud import scoreboard
from sandbox.app.hud.callouts import Callout, combo_callout
from sandbox.app.hud.layout import HUD_GLASS, ROW, HudLayout
from sandbox.app.hud.notices import Prompt
from sandbox.app.input.bindings import Action
from sandbox.app.play.drive import RESULTS_DELAY, Drive
from sandbox.app.play.local_player import LocalPlayer
from sandbox.core import palette
from sandbox.core.maths import Pose
from sandbox.game.match import Match
from sandbox.game.run import CarEntry, Run
from sandbox.gui import theme
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Column
from sandbox.lab.recorded_runs import RecordedRun
from sandbox.lab.setup_study import SetupStudy, fair_laps, group_by_setup
from sandbox.race.events import Event, Lap
from sandbox.race.gates import GateTimer
from sandbox.render.scene import SceneCar
from sandbox.replay.model import Intervention, StartPose
from sandbox.track.fingerprint import shape_fingerprint

LAPS_AT_A_TIME = 20
"""After so many without a winner, the player is asked whether to go on."""


class GuidedDrive(Drive):
    """Every lap starts from the grid on new tires. All are one run, so one replay holds them."""

    results_screen = "guided results"
    start_countdown = 1.8

    def __init__(self, app: App, match: Match) -> None:
        self._coin = Random()
        super().__init__(app, match)

    def begin(self, entries: list[CarEntry]) -> None:
        self._order: list[int] = []
        self._done, self._limit = 0, LAPS_AT_A_TIME
        self._since_lap: float | None = None
        self._is_settled = False
        self._entry = entry = self._due()
        start = entries[0]._replace(
            car=entry.car, assist=entry.assist, name=self.app.settings.player_name or ""
        )
        self.run = Run([start], self.track, self.match.mode)
        self.players[0].seat = seat = self.run.seat
        self._grid = StartPose.of(Pose(seat.frame.x, seat.frame.y, seat.frame.heading))
        self.study = self._weigh()

    def _due(self) -> CarEntry:
        """A B B A cancels steady learning. Blind, a coin decides which of each pair goes first."""
        if self._done == len(self._order):
            first = self._coin.randrange(2) if self.match.is_blind else self._done // 2 % 2
            self._order += first, 1 - first
        return self.match.alternatives[self._order[self._done]]

    def _weigh(self) -> SetupStudy:
        replay, pair = self.run.replay(), self.match.alternatives
        run, shape = RecordedRun.best_of("This session", replay), shape_fingerprint(replay.track)
        laps, left_out = fair_laps([run], [run.driver], replay.mode, shape, replay.physics)
        groups = group_by_setup(laps, [(entry.car, entry.assist) for entry in pair])
        return SetupStudy(replay.mode, groups[:2], left_out, [entry.name for entry in pair])

    @property
    def is_over(self) -> bool:
        return self._is_settled

    @property
    def would_be_lost(self) -> bool:
        return self._done > 0 and not self._is_settled

    @property
    def setup_name(self) -> str:
        return " and ".join(self.study.names)

    def advice(self) -> str | None:
        return None

    def on_event(self, player: LocalPlayer, event: Event) -> None:
        if self._since_lap is not None:
            return
        player.notices.announce(event, self.run.mode, False, self.app.settings.speed_unit)
        if isinstance(event, Lap):
            self._since_lap = 0.0
            self._done += not event.void  # a void lap is driven again
            if self._done % 2 == 0 and not event.void:  # half a pair would give a blind lap away
                self.study = self._weigh()
                self._is_settled = self.study.winner is not None or self._done >= self._limit

    def step(self) -> None:
        """After the lap the car rolls on for a moment, but never as far as another lap."""
        if (self._since_lap or 0.0) < RESULTS_DELAY:
            super().step()

    def update(self, seconds: float) -> None:
        if self._since_lap is not None:
            self._since_lap += seconds
            if self._since_lap >= RESULTS_DELAY and not self._is_settled:
                self._next_lap()

    def drive_on(self) -> None:
        if self._is_settled:
            self._is_settled, self._limit = False, self._done + LAPS_AT_A_TIME
            self._next_lap()

    def _next_lap(self) -> None:
        run = self.run
        self._entry, self._since_lap = self._due(), None
        run.seat.set_setup(self._entry.car)
        run.seat.set_assist(self._entry.assist)
        run.apply(Intervention(tick=run.ticks, kind="line-up", starts=(self._grid,)))
        self.line_up()

    def on_action(self, player: LocalPlayer, action: Action) -> bool:
        if action == "reset":
            player.seat.reset()
        elif action == "assist":
            player.notices.say("The assist is fixed for this session")
        else:
            return False
        return True

    def scene_cars(self) -> list[SceneCar]:
        """Blind, both look and sound like the first."""
        (car,) = super().scene_cars()
        looks = self.match.alternatives[0].car if self.match.is_blind else car.setup
        return [car._replace(setup=looks, color=None)]

    def callout(self, player: LocalPlayer) -> Callout | None:
        return combo_callout(player.seat.combo) if self.run.mode.counts_combos else None

    def prompt(self, player: LocalPlayer) -> Prompt | None:
        if player.seat.timer.void and self._since_lap is None:
            return "This lap is void", "Drive on to the line, and you will have it again."
        return None

    def draw_standing(self, paint: Painter, layout: HudLayout, player: LocalPlayer) -> None:
        mode, seat = self.run.mode, player.seat
        paint.backdrop(layout.timing, HUD_GLASS, theme.PANEL_RADIUS)
        rows, is_between = Column(layout.timing.inset(12, 9), 0), self._since_lap is not None
        number = max(self._done + (not is_between), 1)
        scoreboard.draw_title(
            paint, rows.take(ROW), f"Lap {number} of up to {self._limit}", mode.title
        )
        figure = mode.result_of(seat.laps[0]) if seat.laps else mode.so_far(seat.referee)
        ink = palette.BAD if seat.timer.void else palette.TEXT
        scoreboard.draw_figure(paint, rows.take(50), mode.figure(figure), ink, "", ink)
        if self.match.is_blind:
            paint.label("The setup is a secret", rows.take(ROW), theme.STRONG, palette.MUTED)
        else:
            color = palette.SERIES_COLORS[self.match.alternatives.index(self._entry)]
            paint.label(self._entry.name, rows.take(ROW), theme.STRONG, color)
        paint.label(
            "Drive each lap as well as you can", rows.take(ROW), theme.CAPTION, palette.MUTED
        )
        if mode.is_judged:
            scoreboard.draw_targets(paint, layout.score, seat)
        elif isinstance(seat.timer, GateTimer):
            up = viewpoints.facing(self.cameras[player].view(layout.score))
            scoreboard.draw_gates(paint, layout.score, seat.timer, seat.frame, up)
