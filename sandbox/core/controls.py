"""The one command that players, robots and replays all drive with."""

from dataclasses import dataclass
from math import isnan
from typing import Literal, get_args

from sandbox.core.errors import SandboxError
from sandbox.core.maths import clamp

AssistLevel = Literal["off", "minimal", "light", "full", "line"]

REVERSE = -1
NEUTRAL = 0


def checked_assist(level: AssistLevel) -> AssistLevel:
    if level not in get_args(AssistLevel):
        levels = ", ".join(get_args(AssistLevel))
        raise SandboxError(f"assist is {level!r}; it must be one of {levels}")
    return level


@dataclass(frozen=True, slots=True)
class Controls:
    """The driver's inputs during one tick. Values out of range are clamped."""

    steer: float = 0.0
    """-1 to 1 of the steering lock, positive to the left."""
    throttle: float = 0.0
    brake: float = 0.0
    handbrake: float = 0.0
    clutch: float = 0.0
    """1 is the pedal on the floor, which frees the engine."""
    gear: int | None = None
    """-1 is reverse and 0 neutral. None lets the gearbox choose among the forward gears."""

    def clamped(self) -> "Controls":
        """In range, and in Python's own numbers: NumPy's would slow the tick or round it."""
        if (
            type(self.steer + self.throttle + self.brake + self.handbrake + self.clutch) is float
            and (self.gear is None or type(self.gear) is int)
            and -1.0 <= self.steer <= 1.0
            and 0.0 <= self.throttle <= 1.0
            and 0.0 <= self.brake <= 1.0
            and 0.0 <= self.handbrake <= 1.0
            and 0.0 <= self.clutch <= 1.0
        ):
            return self
        steer, *pedals = map(
            float, (self.steer, self.throttle, self.brake, self.handbrake, self.clutch)
        )
        if any(map(isnan, (steer, *pedals))):
            raise SandboxError(f"every control must be a number: {self}")
        throttle, brake, handbrake, clutch = (clamp(pedal, 0.0, 1.0) for pedal in pedals)
        gear = None if self.gear is None else int(self.gear)
        return Controls(clamp(steer, -1.0, 1.0), throttle, brake, handbrake, clutch, gear)
