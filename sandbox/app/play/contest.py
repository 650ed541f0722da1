"""Driving against other cars, in any mode that has them. Its scorecard says what to show."""

from sandbox.app.hud import scoreboard
from sandbox.app.hud.banner import Triumph
from sandbox.app.hud.callouts import Callout, gap_callout
from sandbox.app.hud.layout import HudLayout
from sandbox.app.hud.notices import Prompt
from sandbox.app.input.bindings import Action
from sandbox.app.play.coach import rewind_prompt, warn
from sandbox.app.play.drive import Drive
from sandbox.app.play.local_player import LocalPlayer
from sandbox.core import palette
from sandbox.game import career
from sandbox.game.advice import from_tandem
from sandbox.game.medals import MEDALS, medal_for_win, rank
from sandbox.game.run import CarEntry, Entrant, Run
from sandbox.gui.painter import Painter
from sandbox.modes.battle import BattleCard
from sandbox.race.events import Announcement, Event, Penalty, TargetScored
from sandbox.race.race_order import ordinal
from sandbox.render.scene import SceneCar


class ContestDrive(Drive):
    start_countdown = 3.0

    def begin(self, entries: list[CarEntry]) -> None:
        match, as_driven = self.match, self.app.settings.as_driven
        rivals = [rival._replace(car=as_driven(rival.car)) for rival in match.rivals]
        starts_behind = match.mode.opponents == "field" or match.chases_first
        ahead = len(rivals) - match.rivals_behind if starts_behind else 0
        entrants: list[Entrant] = [*rivals[:ahead], *entries, *rivals[ahead:]]
        self.run = run = Run(entrants, self.track, match.mode, match.laps)
        self.track = run.track
        for player, seat in zip(self.players, run.seats[ahead:], strict=False):
            player.seat = seat
        is_battle = isinstance(run.scorecard, BattleCard)
        self.results_screen = "verdict" if is_battle else "contest results"
        self._recorded_before = run.scorecard.recorded_frames()
        self._is_settled = self._has_celebrated = False

    @property
    def is_over(self) -> bool:
        return all(self.run.scorecard.is_done(player.seat.index) for player in self.players)

    @property
    def is_practice(self) -> bool:
        return self.match.is_practice and len(self.players) == 1

    @property
    def offers_rewind(self) -> bool:
        card = self.run.scorecard
        return self.is_practice and card.has_faulted(self.players[0].seat.index)

    def advice(self) -> str | None:
        card = self.run.scorecard
        if isinstance(card, BattleCard):
            return from_tandem(card.runs[-1], card.role_of(self.players[0].seat.index))
        return super().advice()

    def show_results(self) -> None:
        """There is nothing left to drive for, so resuming from the menu leads back to them."""
        card = self.run.scorecard
        while isinstance(card, BattleCard) and not card.run_over:  # the lead's score is needed
            self.run.step()
        self.update(0.0)
        super().show_results()
        self.since_over, self._has_shown_results, self._has_celebrated = 0.0, False, True

    @property
    def would_be_lost(self) -> bool:
        card = self.run.scorecard
        is_settled = all(card.position_of(player.seat.index) for player in self.players)
        return self.run.ticks > 0 and not (is_settled or self.is_practice)

    @property
    def triumph(self) -> Triumph | None:
        card, medal = self.run.scorecard, self.medal
        places = {card.position_of(player.seat.index): player for player in self.players}
        position = min(filter(None, places), default=None)
        if self._has_celebrated or not (self.is_over and position and (position == 1 or medal)):
            return None
        name = places[position].name
        headline = f"{name} win{'' if len(self.players) == 1 else 's'}"
        detail = f"{medal.capitalize()} medal" if medal else self.run.mode.title
        return Triumph(headline if position == 1 else f"{ordinal(position)} place", detail, medal)

    def next_round(self) -> None:
        self._has_celebrated = False
        self.run.line_up()
        self.line_up()

    def step(self) -> None:
        self._recorded_before = self.run.scorecard.recorded_frames()
        self.run.step()

    def update(self, seconds: float) -> None:
        card = self.run.scorecard
        for player in self.players:
            warn(player, card)
        position = card.position_of(self.players[0].seat.index)
        counts = self.match.rivals and len(self.players) == 1 and not self.is_practice
        if position and counts and not self._is_settled:
            self._is_settled = True
            self._settle(position)

    def _settle(self, position: int) -> None:
        """The track's medal is no better than the rivals are."""
        rival = self.match.rivals[0]
        if self.match.event == career.KNOCKOUT.name:
            names = (career.PLAYER, rival.name) if position == 1 else (rival.name, career.PLAYER)
            with self.saving("result"):
                career.update_career(lambda now: now.with_winner(*names))
                if position == 1:
                    self.medal = career.load_career().medals.get(self.match.event)
        elif prize := self.run.mode.prize(position, len(self.run.seats)):
            medal = MEDALS[prize - 1]
            for_track = min(medal, medal_for_win(rival.profile.skill), key=rank)
            self.award(medal, None if self.match.pace_car else for_track)

    def on_event(self, player: LocalPlayer, event: Event) -> None:
        is_marked = player.seat.index == self.run.scorecard.judged_car and not self.is_over
        if isinstance(event, Announcement | Penalty) or (
            isinstance(event, TargetScored) and is_marked
        ):
            player.notices.announce(event, self.run.mode, False, self.app.settings.speed_unit)

    def scene_cars(self) -> list[SceneCar]:
        """Named on the grid, and after that tagged as the mode likes."""
        cars, card = super().scene_cars(), self.run.scorecard
        recorded = self._recorded_before, card.recorded_frames(), card.competitors[len(cars) :]
        for before, now, (name, setup) in zip(*recorded, strict=True):
            cars.append(SceneCar(setup, self.between(before, now), palette.GHOST, name))
        if self.count:
            return cars
        return [car._replace(label=card.tag(index)) for index, car in enumerate(cars)]

    def on_action(self, player: LocalPlayer, action: Action) -> bool:
        if action == "reset" and self.run.mode.allows_reset and not self.count:
            player.seat.reset()
        return action == "reset"

    def prompt(self, player: LocalPlayer) -> Prompt | None:
        if self.count:
            return self.run.scorecard.briefing(player.seat.index)
        if self.offers_rewind:
            return rewind_prompt(player)
        return None if self.run.mode.is_judged else super().prompt(player)

    def standing_rows(self, is_slim: bool) -> int:
        return scoreboard.board_rows(len(self.run.scorecard.competitors), is_slim)

    def callout(self, player: LocalPlayer) -> Callout | None:
        gap = self.run.scorecard.gap(player.seat.index)
        return None if gap is None or self.count or self.is_over else gap_callout(gap)

    def draw_standing(self, paint: Painter, layout: HudLayout, player: LocalPlayer) -> None:
        card, own = self.run.scorecard, player.seat.index
        scoreboard.draw_board(paint, layout, card, own, self.colors)
        if card.mode.is_judged and own == card.judged_car:
            scoreboard.draw_targets(paint, layout.score, player.seat)
