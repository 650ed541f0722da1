"""How near a run is to each lesson's pass mark, from 0 to 1.

Marks read the run's last seconds and keep nothing, so a rewind takes back what it should.
"""

from collections.abc import Iterator
from itertools import groupby
from math import radians
from typing import NamedTuple

from sandbox.core.clock import TICK_RATE
from sandbox.core.frame import Frame
from sandbox.game.run import Run
from sandbox.rules.spins import SPIN_ANGLE

SLIDING = radians(10)
DEEP = radians(25)
SLOWEST = 4.0

POWER_SECONDS = 2.0
CIRCLE_SECONDS = 8.0
ENTRY_SECONDS = 2.0
ENTRY_SPEED = 30 / 3.6
SIDE_SECONDS = 1.5
SWING_SECONDS = 1.5
JUDGED_MARK = 60.0


class _Stretch(NamedTuple):
    side: int | None
    """1 or -1 in a slide, 0 when gripping, and None when off the road, spun or stopped."""
    frames: list[Frame]

    def share_of(self, seconds: float) -> float:
        """A slide passes only if it also went deep."""
        if not self.side:
            return 0.0
        depth = max(abs(frame.drift_angle) for frame in self.frames) / DEEP
        return min(len(self.frames) / (seconds * TICK_RATE), depth, 1.0)


def power_over(run: Run) -> float:
    slide, entry = _latest_slide(run)
    pulled = any(frame.handbrake for frame in entry + slide.frames)
    return 0.0 if pulled else slide.share_of(POWER_SECONDS)


def hold_circle(run: Run) -> float:
    return next(_stretches(run)).share_of(CIRCLE_SECONDS)


def handbrake_entry(run: Run) -> float:
    slide, entry = _latest_slide(run)
    pulled = any(frame.handbrake > 0.5 and frame.speed > ENTRY_SPEED for frame in entry)
    return slide.share_of(ENTRY_SECONDS) if pulled else 0.0


def transition(run: Run) -> float:
    """Half for a slide one way, and half for swinging from it into a slide the other way."""
    stretches = _stretches(run)
    latest, swing = next(stretches), 0
    if not latest.side:
        return 0.0
    for earlier in stretches:
        if earlier.side == -latest.side and earlier.share_of(SIDE_SECONDS) == 1:
            return (1 + latest.share_of(SIDE_SECONDS)) / 2
        swing += len(earlier.frames)
        if earlier.side is None or swing > SWING_SECONDS * TICK_RATE:
            break
    return latest.share_of(SIDE_SECONDS) / 2


def judged_corner(run: Run) -> float:
    lap = run.laps[-1] if run.laps else None
    return min(lap.judged / JUDGED_MARK, 1.0) if lap and lap.judged and not lap.void else 0.0


def _stretches(run: Run) -> Iterator[_Stretch]:
    """Backward from now, and so are each one's frames."""
    return (_Stretch(side, list(group)) for side, group in groupby(reversed(run.history), _side))


def _latest_slide(run: Run) -> tuple[_Stretch, list[Frame]]:
    """The present stretch, and the second before it."""
    slide = next(_stretches(run))
    return slide, list(run.history)[: -len(slide.frames)][-TICK_RATE:]


def _side(frame: Frame) -> int | None:
    if frame.speed < SLOWEST or abs(frame.drift_angle) > SPIN_ANGLE or not frame.on_road:
        return None
    return (frame.drift_angle < -SLIDING) - (frame.drift_angle > SLIDING)
