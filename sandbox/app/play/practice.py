"""Driving against the clock or the judges, with no rival to touch."""

from collections import deque

from sandbox.app import navigation, viewpoints
from sandbox.app.application import App
from sandbox.app.hud import scoreboard
from sandbox.app.hud.callouts import Callout, combo_callout
from sandbox.app.hud.layout import HudLayout
from sandbox.app.hud.notices import Prompt
from sandbox.app.hud.readout import MEDAL_COLORS
from sandbox.app.input.bindings import Action
from sandbox.app.play.coach import with_keys
from sandbox.app.play.drive import Drive
from sandbox.app.play.ghost_rival import GhostRival
from sandbox.app.play.local_player import LocalPlayer
from sandbox.app.play.medal_tracker import MedalTracker
from sandbox.core.errors import SandboxError
from sandbox.core.frame import Frame
from sandbox.game import records
from sandbox.game.corner_retry import CornerRetry
from sandbox.game.match import Match
from sandbox.game.run import CarEntry, Run
from sandbox.gui.painter import Painter
from sandbox.race.events import Event, Lap
from sandbox.race.gates import GateTimer
from sandbox.render.scene import GhostCar

TRAIL_INTERVAL, TRAIL_POINTS = 0.1, 1200
"""Two minutes of the driven line are kept for the editor."""


class PracticeDrive(Drive):
    """What needs no opponent's consent: resetting, rewinding, and asking why the car spun."""

    @property
    def is_practice(self) -> bool:
        return len(self.players) == 1

    def on_action(self, player: LocalPlayer, action: Action) -> bool:
        if action == "reset":
            player.seat.reset()
            self.coaches[player].learn("reset")
        elif action == "why" and self.is_practice and player.seat.spin:
            self.coaches[player].learn("spin")
            navigation.push(self.app, "spin", self)
        elif action == "why" and self.is_practice:
            player.notices.say("No spin to explain yet")
        else:
            return False
        return True


class SoloDrive(PracticeDrive):
    """Free drift, time attack or a judged run. Two players may share a free drift."""

    def __init__(self, app: App, match: Match) -> None:
        self.trail: deque[Frame] = deque(maxlen=TRAIL_POINTS)
        super().__init__(app, match)

    def begin(self, entries: list[CarEntry]) -> None:
        app, match, mode = self.app, self.match, self.match.mode
        if len(entries) == 1:
            entries = [entries[0]._replace(start=match.start, name=app.settings.player_name or "")]
        self.run = run = Run(entries, self.track, mode)
        for player, seat in zip(self.players, run.seats, strict=True):
            player.seat = seat
        self.trail.clear()
        self.rival = GhostRival(app, run) if self.is_practice else None
        pace_car = app.settings.as_driven(match.pace_car) if match.pace_car else run.seat.setup
        self.medals = MedalTracker(app, match.track, pace_car, mode, self._claim_medal)
        self._chosen_car = app.car, app.settings.tire_heat
        bests = {} if match.event else records.bests(match.track, run.seat.setup)
        self._best = bests.get(mode.best_key)
        self._retry: CornerRetry | None = None
        if match.event:
            self.medals.request()

    @property
    def is_over(self) -> bool:
        """An event of the career is one lap, where a loop would otherwise go on."""
        car = self.run.seat
        return self.is_practice and bool(car.finished or (self.match.event and car.laps))

    def update(self, seconds: float) -> None:
        app, run = self.app, self.run
        if self.rival and app.ghost is not self.rival.choice:
            self.rival = GhostRival(app, run)
        if not run.unranked and run.seat.timer.odometer > run.seat.timer.lap_length / 2:
            self.medals.request()  # a lap looks likely, so it is worth the robot's time
        if self._retry:
            self._retry.follow()
        self._extend_trail(run.seat.frame)
        self._follow_garage()

    def _extend_trail(self, frame: Frame) -> None:
        trail = self.trail
        while trail and trail[-1].time > frame.time:
            trail.pop()
        if not trail or (frame.time - trail[-1].time >= TRAIL_INTERVAL and frame.speed > 0.1):
            trail.append(frame)

    def _follow_garage(self) -> None:
        """Take up a setup that was changed in the garage, in a file or by the heat switch."""
        app, (car, heat) = self.app, self._chosen_car
        if self.match.rules or (app.car is car and app.settings.tire_heat == heat):
            return
        self._chosen_car = app.car, app.settings.tire_heat
        setup = app.settings.as_driven(self.match.car or app.car)
        if (
            setup != self.run.seat.setup
            and abs(self.run.seat.timer.odometer) < 1
            and not self._retry
        ):
            self.restart()  # nothing is lost on the grid, and a record can still be set
        else:
            self.run.seat.set_setup(setup)

    def on_event(self, player: LocalPlayer, event: Event) -> None:
        run, is_best = self.run, False
        with self.saving("record"):
            is_best = records.submit(run, event)
        player.notices.announce(event, run.mode, is_best, self.app.settings.speed_unit)
        if isinstance(event, Lap) and not (event.void or run.unranked):
            if is_best and self.rival:
                self.rival.load_best()
            if run.mode.beats(result := run.mode.result_of(event), self._best):
                self._best = result
            self._claim_medal()

    def _claim_medal(self) -> None:
        """For this run's best lap, once there is both a lap and the targets."""
        run, targets, before = self.run, self.medals.targets, self.medal
        if targets and not run.unranked and (lap := run.mode.best_lap(run.seat.laps)):
            earned = targets.earned(run.mode.result_of(lap))
            self.award(earned, None if self.match.pace_car else earned)
        if self.medal and self.medal != before:
            self.players[0].notices.say(
                f"{self.medal.capitalize()} medal", MEDAL_COLORS[self.medal]
            )

    def show_results(self) -> None:
        if self.run.seat.laps and not self.run.unranked:
            self.medals.request()
        super().show_results()

    @property
    def can_retry_corner(self) -> bool:
        return self.is_practice and not self.match.car and abs(self.run.seat.timer.odometer) >= 1

    def retry_corner(self) -> None:
        """Go back to before the latest corner, and wait there while the setup is changed."""
        if not (self._retry and self._retry.is_current and self._retry.go_back()):
            self._retry = CornerRetry(self.run)
            if not self._retry.go_back():
                raise SandboxError("This run is too long to go back in. Restart it first.")
        advice = "Change the setup in the panel, or press {garage} for the garage. Your last try"
        self.wait_for_player("The same corner", f"{advice} is the ghost.")

    def on_action(self, player: LocalPlayer, action: Action) -> bool:
        if action == "robot" and self.is_practice:
            player.seat.set_robot(None if player.seat.robot_style else self.run.mode.robot_style)
            return True
        return super().on_action(player, action)

    def standing_rows(self, is_slim: bool) -> int:
        return scoreboard.timing_rows(is_slim)

    def callout(self, player: LocalPlayer) -> Callout | None:
        return combo_callout(player.seat.combo) if self.run.mode.counts_combos else None

    def ghosts(self) -> list[GhostCar]:
        car = self.run.seat
        now = self.between(car.previous, car.frame).time
        if self._retry and self._retry.is_current:
            ghost = self._retry.ghost_at(now)
        else:
            lap_time = max((car.timer.time or 0.0) - (car.frame.time - now), 0.0)
            ghost = self.rival.car_at(lap_time) if self.rival else None
        return [ghost] if ghost else []

    def prompt(self, player: LocalPlayer) -> Prompt | None:
        if player.seat.robot_style:
            advice = "Press {robot} to take the car back."
            return "The robot is driving", with_keys(advice, player.input)
        if player.seat.finished:
            return "Finished", with_keys("Press {restart} to go again.", self.players[0].input)
        return super().prompt(player)

    def draw_standing(self, paint: Painter, layout: HudLayout, player: LocalPlayer) -> None:
        run, car, targets = self.run, player.seat, self.medals.targets
        reference = self.rival.reference if self.rival else None
        next_medal = targets.next_after(self._best) if targets and self.is_practice else None
        scoreboard.draw_timing(paint, layout, run, car, reference, next_medal)
        if run.mode.is_judged:
            scoreboard.draw_targets(paint, layout.score, car)
        elif isinstance(car.timer, GateTimer):
            up = viewpoints.facing(self.cameras[player].view(layout.score))
            scoreboard.draw_gates(paint, layout.score, car.timer, car.frame, up)
