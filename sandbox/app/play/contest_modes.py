"""Driving against other cars: a tandem battle, or a race."""

from sandbox.app.hud import contest_panels, scoreboard
from sandbox.app.hud.layout import HudLayout
from sandbox.app.hud.notices import Prompt
from sandbox.app.hud.readout import ordinal
from sandbox.app.input.bindings import Action
from sandbox.app.play.game_mode import GameMode
from sandbox.app.play.local_player import LocalPlayer
from sandbox.core import palette
from sandbox.core.clock import TICK
from sandbox.core.errors import SandboxError
from sandbox.drivers.robot.profiles import Rival
from sandbox.game import career
from sandbox.game.battle import Battle, RecordedBattle
from sandbox.game.medal_records import rank
from sandbox.game.medals import Medal, medal_for_position, medal_for_win
from sandbox.game.race import Race
from sandbox.game.run import CarEntry, Competitor
from sandbox.gui.painter import Painter
from sandbox.race.events import Event, TargetScored
from sandbox.render.scene import SceneCar
from sandbox.replay.ghost import ghost_for

START_COUNTDOWN = 3.0
ROLE_ADVICE = {
    "You lead": "Drift every corner, close to the numbered targets. A spin, straightening or"
    " leaving the road loses the run.",
    "You chase": "Stay close and slide when the lead does. Do not pass, or knock it out of its"
    " drift.",
}
WARNINGS = {
    "straightened in a corner": "Slide, or lose the run",
    "drifted the wrong way": "Sliding the wrong way",
    "passed the lead": "Do not pass the lead",
    "stopped": "Keep moving",
}
"""By the rule that is being broken."""


class ContestMode(GameMode):
    start_countdown = START_COUNTDOWN

    def show_results(self) -> None:
        """There is nothing left to drive for, so resuming from the menu leads back to them."""
        self.since_over = 0.0
        super().show_results()

    @property
    def rivals(self) -> list[Rival]:
        as_driven = self.app.settings.as_driven
        return [rival._replace(car=as_driven(rival.car)) for rival in self.match.rivals]


class BattleMode(ContestMode):
    """The first player leads first, unless they are chasing a recorded run."""

    results_screen = "verdict"
    battle: Battle

    def begin(self, entries: list[CarEntry]) -> None:
        if self.match.lead:
            if ghost_for(self.match.lead, self.match.track).lap is None:
                raise SandboxError("That replay has no finished lap to chase.")
            self.battle = RecordedBattle(self.track, self.match.lead, entries[0])
        else:
            entrants: list[CarEntry | Rival] = [*entries, *self.rivals]
            self.battle = Battle(self.track, entrants[0], entrants[1])
        self.run, self.track = self.battle.run, self.battle.track
        self._lead_before = self.battle.frames[0]
        for player, car in zip(self.players, self.run.cars, strict=False):
            player.car = car

    def entrant_of(self, player: LocalPlayer) -> int:
        return 1 if self.match.lead else player.car.index

    @property
    def entrant_colors(self) -> list[palette.Color]:
        return [palette.GHOST, *self.colors] if self.match.lead else self.colors

    @property
    def is_over(self) -> bool:
        return self.battle.run_over

    @property
    def judged_car(self) -> Competitor:
        return self.run.cars[self.battle.lead]

    def next_run(self) -> None:
        self.battle.next_run()
        self.line_up()

    def step(self) -> None:
        battle = self.battle
        runs, self._lead_before = len(battle.runs), battle.frames[0]
        battle.step()
        if len(battle.runs) > runs:
            self._end_run()

    def _end_run(self) -> None:
        battle, fault = self.battle, self.battle.runs[-1].fault
        text, color = "Run complete", palette.TEXT
        if fault:
            name = battle.entrants[battle.lead if fault.role == "lead" else battle.chase].name
            text, color = f"{name} {fault.reason}", palette.BAD
        for player in self.players:
            player.notices.say(text, color)
        winner = battle.verdict.winner if battle.verdict else None
        if winner is None or not self.match.rivals:
            return
        rival = self.match.rivals[0]
        if self.match.event == career.KNOCKOUT.name:
            names = career.PLAYER, rival.name
            with self.saving("result"):
                career.update_career(lambda now: now.with_winner(names[winner], names[1 - winner]))
                self.medal = None if winner else career.load_career().medals.get(self.match.event)
        elif winner == 0:
            self.award("gold", medal_for_win(rival.profile.skill))

    def update(self, seconds: float) -> None:
        for player in self.players if not self.is_over else ():
            if warning := WARNINGS.get(self.battle.warning(self.entrant_of(player)) or ""):
                player.notices.say(warning, palette.BAD, seconds=0.4)

    def on_event(self, player: LocalPlayer, event: Event) -> None:
        leads = self.entrant_of(player) == self.battle.lead
        if isinstance(event, TargetScored) and leads and not self.is_over:
            player.notices.announce(event, "judged", False, self.app.settings.speed_unit)

    def scene_cars(self) -> list[SceneCar]:
        """Named only on the grid, as a tag would hide the gap between the two."""
        cars = super().scene_cars()
        if self.match.lead:
            lead = self.battle.entrants[0]
            frame = self.between(self._lead_before, self.battle.frames[0])
            cars.append(SceneCar(lead.car, frame, palette.GHOST, lead.name))
        return cars if self.count else [car._replace(label="") for car in cars]

    def prompt(self, player: LocalPlayer) -> Prompt | None:
        role = "You lead" if self.entrant_of(player) == self.battle.lead else "You chase"
        return (role, ROLE_ADVICE[role]) if self.count else None

    def draw_standing(self, paint: Painter, layout: HudLayout, player: LocalPlayer) -> None:
        battle, own = self.battle, self.entrant_of(player)
        contest_panels.draw_battle_score(paint, layout.timing, battle, own, self.entrant_colors)
        if own == battle.lead:
            scoreboard.draw_targets(paint, layout.score, player.car)
        else:
            contest_panels.draw_gap(paint, layout.score, battle.gap)


class RaceMode(ContestMode):
    results_screen = "race results"

    def begin(self, entries: list[CarEntry]) -> None:
        rivals, ahead = self.rivals, len(self.match.rivals) - self.match.rivals_behind
        self.race = Race(self.track, [*rivals[:ahead], *entries, *rivals[ahead:]], self.match.laps)
        self.run = self.race.run
        self.standing_height = contest_panels.running_order_height(len(self.run.cars))
        self._laps_done = dict.fromkeys(self.players, 0)
        for player, car in zip(self.players, self.run.cars[ahead:], strict=False):
            player.car = car

    @property
    def is_over(self) -> bool:
        """Once the players' times, with any penalties, have run out, nobody can beat them."""
        own, now = [player.car.index for player in self.players], self.run.ticks * TICK
        times = [each.time for each in self.race.standings() if each.index in own]
        return all(time is not None and time <= now for time in times)

    def step(self) -> None:
        self.race.step()

    def update(self, seconds: float) -> None:
        order = [standing.index for standing in self.race.standings()]
        for player, before in self._laps_done.items():
            position = order.index(player.car.index) + 1
            laps = self._laps_done[player] = self.race.standings()[position - 1].laps
            if laps > before and laps == self.race.laps:
                player.notices.say(f"Finished {ordinal(position)}", palette.ACCENT)
            elif laps > before:
                is_last = laps + 1 == self.race.laps
                player.notices.say("Last lap" if is_last else f"Lap {laps + 1}")
        if self.is_over and len(self.players) == 1 and self.match.rivals:
            self._award_position(order.index(self.players[0].car.index) + 1)

    def _award_position(self, position: int) -> None:
        """Last place earns nothing, and the track's medal is no better than the rivals are."""
        medal: Medal | None = None
        if position <= len(self.match.rivals):
            medal = medal_for_position(position)
        for_track = min(medal, medal_for_win(self.match.rivals[0].profile.skill), key=rank)
        self.award(medal, for_track)

    def scene_cars(self) -> list[SceneCar]:
        """Tagged with their positions, as names would hide the cars of a pack."""
        positions = {each.index: str(n) for n, each in enumerate(self.race.standings(), 1)}
        return [car._replace(label=positions[n]) for n, car in enumerate(super().scene_cars())]

    def on_action(self, player: LocalPlayer, action: Action) -> bool:
        if action == "reset" and not self.count:
            player.car.reset()
        return action == "reset"

    def prompt(self, player: LocalPlayer) -> Prompt | None:
        return None if self.count else super().prompt(player)

    def draw_standing(self, paint: Painter, layout: HudLayout, player: LocalPlayer) -> None:
        own = player.car.index
        contest_panels.draw_running_order(paint, layout.timing, self.race, own, self.colors)
