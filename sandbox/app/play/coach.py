"""Says what to do next, when a newcomer may not know. A tip that was followed does not return."""

from string import Formatter
from typing import cast

from sandbox.app.application import App
from sandbox.app.hud.notices import Prompt
from sandbox.app.input.bindings import ACTIONS, Action
from sandbox.app.input.devices import PlayerInput
from sandbox.app.play.local_player import LocalPlayer
from sandbox.app.settings import Tip
from sandbox.core import palette
from sandbox.game.run import Run
from sandbox.modes.mode import Scorecard
from sandbox.race.combos import DRIFT_ANGLE
from sandbox.race.corner_speed import is_too_fast

DRIFT_LEARNED_AFTER = 4.0
"""Seconds of drifting after which the player needs no telling."""
STUCK_AFTER = 2.0
SPIN_OFFER = 7.0
WARNING_SECONDS = 0.4
CRAWL = 1.0
LOST_BELOW = 6.0
"""Off the road and faster than this, a driver is finding their own way back."""
DRIFTING_SPEED = 6.0

TIPS: dict[Tip, Prompt] = {
    "spin": ("You spun", "Press {why} to see why, and try that moment again."),
    "reset": ("Lost the road?", "Press {reset} to get back on it."),
    "braking": ("Too fast for this corner", "Tap {brake} to slow down before you turn in."),
    "school": (
        "New to drifting?",
        "Press {school} for the drift school, or hold {throttle} and go.",
    ),
    "drift": (
        "How to drift",
        "Hold {throttle} and steer into a corner until the tail slides.\n"
        "A tap of {handbrake} kicks it out.",
    ),
}
_HOLDING_A_DRIFT = {
    "line": "Hold the key for a tight arc, tap it for a wide one, and let go to straighten.",
    "full": "Steer in to tighten it, let go to run wide, lift off to end it.",
}
_UNASSISTED = "Steer against the slide, and ease the throttle before it gets too deep."


def with_keys(text: str, keys: PlayerInput) -> str:
    """Put the player's keys in place of the actions in braces, or say which action has none."""
    named = [cast(Action, name) for _, name, _, _ in Formatter().parse(text) if name]
    if unbound := next((action for action in named if not keys.label(action)), None):
        return f"“{ACTIONS[unbound].title}” has no key. Give it one in Settings."
    return text.format_map({action: keys.label(action) for action in named})


def rewind_prompt(player: LocalPlayer) -> Prompt:
    advice = "Hold {rewind} to go back and try that again, or press {restart} for the marks."
    return "A fault", with_keys(advice, player.input)


def warn(player: LocalPlayer, card: Scorecard) -> None:
    """Of what will soon be a fault, for as long as it lasts."""
    if warning := card.warning(player.seat.index):
        player.notices.say(warning, palette.BAD, seconds=WARNING_SECONDS)


class Coach:
    def __init__(self, app: App, player: LocalPlayer) -> None:
        self._app, self._player = app, player
        self._drifted = self._stuck = 0.0
        self._due: list[Tip] = ["school"]
        self._has_moved = self._is_drifting = False

    def learn(self, tip: Tip) -> None:
        if tip not in (learned := self._app.settings.learned_tips):
            self._app.change_settings(learned_tips=(*learned, tip))

    def watch(self, run: Run, seconds: float) -> None:
        """Work out which tips fit this moment, the most urgent first."""
        seat, asked = self._player.seat, self._player.driver.asked
        frame, learned = seat.frame, self._app.settings.learned_tips
        is_alone, on_road = len(run.seats) == 1 and not run.mode.is_contest, frame.on_road
        self._has_moved |= frame.speed > CRAWL
        self._is_drifting = (
            on_road and seat.combo.points > 0 and abs(frame.drift_angle) > DRIFT_ANGLE
        )
        if not seat.robot_style:
            self._drifted += seconds * self._is_drifting
            if self._drifted >= DRIFT_LEARNED_AFTER:
                self.learn("drift")
            if seat.laps and not seat.laps[-1].void:
                self.learn("braking")
                self.learn("school")
        is_lost = frame.speed < (CRAWL * bool(asked.throttle) if on_road else LOST_BELOW)
        self._stuck = self._stuck + seconds if is_lost else 0.0
        since_spin = frame.time - seat.spin.frames[-1].time if seat.spin else SPIN_OFFER
        may_rush = "braking" not in learned and on_road and asked.throttle and not asked.brake
        fitting: dict[Tip, object] = {
            "spin": is_alone and 0 <= since_spin < SPIN_OFFER,
            "reset": self._stuck > STUCK_AFTER and run.mode.allows_reset,
            "braking": may_rush
            and run.track.has_road
            and abs(frame.drift_angle) < DRIFT_ANGLE  # it is advice for before the corner
            and is_too_fast(run.track, frame, seat.setup.body.mass),
            "school": is_alone and not self._has_moved,
            "drift": not run.mode.is_timed and on_road and frame.speed > DRIFTING_SPEED,
        }
        self._due = [tip for tip, fits in fitting.items() if fits]

    def prompt(self) -> Prompt | None:
        settings = self._app.settings
        tip = next((tip for tip in self._due if tip not in settings.learned_tips), None)
        if tip is None or not settings.tips:
            return None
        if tip == "drift" and self._is_drifting:
            return "That is a drift", _HOLDING_A_DRIFT.get(self._player.seat.assist, _UNASSISTED)
        title, text = TIPS[tip]
        return title, with_keys(text, self._player.input)
