"""The one command that players, robots and replays all drive with."""

from dataclasses import dataclass
from typing import Literal

AssistLevel = Literal["off", "light", "full"]

REVERSE = -1
NEUTRAL = 0


@dataclass(frozen=True, slots=True)
class Controls:
    """What the driver's hands and feet do during one tick. Values out of range are clamped."""

    steer: float = 0.0
    """-1 to 1 of the steering lock, positive to the left."""
    throttle: float = 0.0
    brake: float = 0.0
    handbrake: float = 0.0
    clutch: float = 0.0
    """1 is the pedal on the floor, which frees the engine."""
    gear: int | None = None
    """-1 is reverse and 0 neutral. None lets the gearbox choose among the forward gears."""
