"""Numbers as the player reads them."""

from collections.abc import Sequence

from sandbox.core.clock import TICK_RATE
from sandbox.core.frame import Frame
from sandbox.core.readable import clock_text, score_text
from sandbox.race.modes import Mode

HOLD_TICKS = TICK_RATE // 10


def steady_frame(frames: Sequence[Frame]) -> Frame:
    """A recent frame, which changes ten times a second."""
    back = round(frames[-1].time * TICK_RATE) % HOLD_TICKS
    return frames[max(len(frames) - 1 - back, 0)]


def gap_text(seconds: float) -> str:
    return f"{seconds:+.2f}".replace("-", "−")


def result_text(result: float, mode: Mode) -> str:
    return clock_text(result) if mode == "time" else score_text(result, judged=mode == "judged")
