"""What the player's hands are doing, on whichever device."""

from math import copysign
from typing import Literal

from sandbox.app.input import pad
from sandbox.app.input.bindings import ACTIONS, Action, keys_by_action, label_of
from sandbox.app.settings import Settings
from sandbox.core.controls import Controls

_STICK_CURVE = 1.5
"""Above 1, the middle of the stick's travel steers more finely."""


class Input:
    def __init__(self, settings: Settings, pads: pad.PadSource | None) -> None:
        self.pads = pad.Pads(pads)
        self.keys_down: set[int] = set()
        self.last_used: Literal["keys", "mouse", "pad"] = "keys"
        self.configure(settings)

    def configure(self, settings: Settings) -> None:
        self.keys = keys_by_action(settings.keys)
        self._rumble = settings.rumble

    def action_of_key(self, symbol: int) -> Action | None:
        return next((action for action, keys in self.keys.items() if symbol in keys), None)

    def level(self, action: Action) -> float:
        """From 0 to 1: a key is all or nothing, and a stick or a trigger anything between."""
        if not self.keys_down.isdisjoint(self.keys[action]):
            return 1.0
        name = ACTIONS[action].pad
        return self.pads.levels[name] if name else 0.0

    def held(self, action: Action) -> bool:
        return self.level(action) > 0.5

    def controls(self) -> Controls:
        steer = self.level("left") - self.level("right")
        return Controls(
            steer=copysign(abs(steer) ** _STICK_CURVE, steer),
            throttle=self.level("throttle"),
            brake=self.level("brake"),
            handbrake=self.level("handbrake"),
            clutch=self.level("clutch"),
        )

    def label(self, action: Action) -> str:
        """What to press for an action, on the device in the player's hands."""
        if self.last_used == "pad" and (name := ACTIONS[action].pad):
            return pad.LABELS[name]
        return label_of(self.keys[action][0]) if self.keys[action] else "unset"

    def rumble(self, strength: float) -> None:
        """Call each frame for as long as it should last. A pad lying on the desk stays still."""
        if self.last_used == "pad":
            self.pads.rumble(strength * self._rumble)


def action_of_button(name: str) -> Action | None:
    return next((action for action, about in ACTIONS.items() if about.pad == name), None)
