"""Driving an event: in its car, with no more than its assist, and with a key to send the run."""

from collections.abc import Iterator
from functools import partial

from sandbox.app import navigation, sharing
from sandbox.app.application import App
from sandbox.app.input.bindings import Action
from sandbox.app.menus.menu_page import MenuEntry
from sandbox.app.play.local_player import LocalPlayer
from sandbox.app.play.practice import SoloDrive
from sandbox.core import palette
from sandbox.game.event_folder import EventFolder
from sandbox.game.event_rules import rules_text
from sandbox.game.match import Match
from sandbox.game.run import CarEntry
from sandbox.race.events import Event, Lap

_READING_TIME = 6.0


class EventDrive(SoloDrive):
    def __init__(self, app: App, match: Match) -> None:
        assert match.rules
        self._rules, self._folder = match.rules, EventFolder(match.track)
        super().__init__(app, match)
        app.toast(f"{self._rules.name or 'An event'}. {rules_text(self._rules)}.")

    def begin(self, entries: list[CarEntry]) -> None:
        """The car is the event's to the letter, whatever the player's setting for tire heat."""
        (entry,), self.players[0].most_assist = entries, self._rules.assist
        super().begin(
            [entry._replace(car=self._rules.car, assist=self._rules.allowed(entry.assist))]
        )

    def club_entries(self) -> Iterator[MenuEntry]:
        yield MenuEntry("Send my run", self._send, "send")
        yield MenuEntry(
            "Standings", partial(navigation.push, self.app, "standings", self.app.track)
        )

    def on_event(self, player: LocalPlayer, event: Event) -> None:
        super().on_event(player, event)
        if isinstance(event, Lap) and not (event.void or self.run.unranked):
            with self.saving("run"):
                self._keep_if_best(player, event)

    def _keep_if_best(self, player: LocalPlayer, lap: Lap) -> None:
        run = self.run
        if lap == run.mode.best_lap(run.seat.laps) and self._folder.offer_own(run.replay()):
            key = player.input.label("send") if self.app.device != "pad" else ""
            how = f"{key} sends it" if key else "send it from the menu"
            player.notices.say(
                f"Your best in this event: {how}", palette.GOOD, "send", _READING_TIME
            )

    def on_action(self, player: LocalPlayer, action: Action) -> bool:
        if action == "send":
            self._send()
        elif action == "assist" and self._rules.assist == "off":
            player.notices.say("This event allows no assist")
        else:
            return super().on_action(player, action)
        return True

    def _send(self) -> None:
        sharing.send_run(self.app, self.match.track)
