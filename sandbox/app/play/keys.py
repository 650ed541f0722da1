"""The keys that the driving screen shows. Help lists all of them."""

from sandbox.app.input.actions import Action
from sandbox.app.input.devices import Input
from sandbox.app.ui.hints import Hint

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
