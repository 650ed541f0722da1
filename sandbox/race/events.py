"""What the rules announce. Events are fetched after a step, never called back during it."""

from dataclasses import dataclass
from typing import Literal

ComboEnd = Literal["straightened", "too slow", "spun", "hit a wall", "left the road", "reset"]


@dataclass(frozen=True, slots=True)
class LapStarted:
    """The car crossed the start line and the clock is running."""


@dataclass(frozen=True, slots=True)
class SectorDone:
    index: int
    time: float
    """Of this sector alone."""


@dataclass(frozen=True, slots=True)
class LapVoided:
    reason: str


@dataclass(frozen=True, slots=True)
class Lap:
    """A finished lap, or one way along an open course."""

    start: float
    """Seconds into the run."""
    time: float
    sectors: tuple[float, ...]
    score: float = 0.0
    """Drift points earned in the lap and not lost in it."""
    judged: float | None = None
    """Out of 100, in a judged run."""
    void: str | None = None
    """Why the lap does not count."""


@dataclass(frozen=True, slots=True)
class Transition:
    """The car swung from a real corner into a slide the other way."""

    multiplier: float


@dataclass(frozen=True, slots=True)
class ComboEnded:
    points: float
    reason: ComboEnd
    banked: bool
    """False when the points were lost with the combo."""


@dataclass(frozen=True, slots=True)
class Spun:
    """The car turned past sideways."""


Event = LapStarted | SectorDone | LapVoided | Lap | Transition | ComboEnded | Spun
