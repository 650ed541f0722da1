"""Numbers as the player reads them."""

from collections.abc import Sequence

from sandbox.core.clock import TICK_RATE
from sandbox.core.frame import Frame
from sandbox.rules.modes import Mode

HOLD_TICKS = TICK_RATE // 10


def steady_frame(frames: Sequence[Frame]) -> Frame:
    """A recent frame, which changes ten times a second."""
    back = round(frames[-1].time * TICK_RATE) % HOLD_TICKS
    return frames[max(len(frames) - 1 - back, 0)]


def clock_text(seconds: float) -> str:
    minutes, hundredths = divmod(round(seconds * 100), 6000)
    return f"{minutes}:{hundredths / 100:05.2f}"


def gap_text(seconds: float) -> str:
    return f"{seconds:+.2f}".replace("-", "−")


def result_text(result: float, mode: Mode) -> str:
    if mode == "time":
        return clock_text(result)
    return f"{result:.1f} of 100" if mode == "judged" else f"{result:,.0f} points"
