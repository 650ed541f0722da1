"""What the rules announce. Events are fetched after a step, never called back during it."""

from dataclasses import dataclass
from typing import Literal

ComboEnd = Literal["straightened", "too slow", "spun", "hit a wall", "left the road", "reset"]
TargetKind = Literal["clip", "zone"]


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
    penalty: float = 0.0
    """The seconds of `time` that were added in a gymkhana, and not driven."""

    @property
    def end(self) -> float:
        """Seconds into the run."""
        return self.start + self.time - self.penalty


@dataclass(frozen=True, slots=True)
class TargetScored:
    """The judges have marked a clipping point or an outer zone. Incidents are counted apart."""

    kind: TargetKind
    number: int
    """Among those of its kind, from 1."""
    label: str
    points: float
    worth: float
    remark: str
    """What cost the most."""
    x: float
    y: float

    @property
    def share(self) -> float:
        return self.points / self.worth


@dataclass(frozen=True, slots=True)
class GatePassed:
    """The car drove through a gymkhana's gate, or circled its cone."""

    number: int


@dataclass(frozen=True, slots=True)
class Penalty:
    seconds: float
    reason: str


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


@dataclass(frozen=True, slots=True)
class Announcement:
    """A contest has news for this driver."""

    text: str
    tone: Literal["plain", "good", "bad"] = "plain"


@dataclass(frozen=True, slots=True)
class Finished:
    """The car is home while others still drive, so it must be kept out of their way."""


Event = (
    (LapStarted | SectorDone | LapVoided | Lap)
    | (TargetScored | GatePassed | Penalty)
    | (Transition | ComboEnded | Spun)
    | (Announcement | Finished)
)
