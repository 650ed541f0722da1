"""Which control an arrow key leads to."""

from collections.abc import Sequence
from typing import Literal

from sandbox.app.ui.control import Control
from sandbox.app.ui.rect import Rect

Direction = Literal["left", "right", "up", "down"]

_SIDEWAYS_COST = 4.0


def neighbor(start: Control, controls: Sequence[Control], direction: Direction) -> Control | None:
    """The nearest that way. A scrolling area is crossed to its end before it is left."""
    ranked = []
    for index, control in enumerate(controls):
        together = start.scroll is not None and control.scroll is start.scroll
        ahead, aside, off_center = _offsets(start.rect, control.rect, direction)
        if control is not start and ahead > -1 and (together or control.shown.height > 0):
            ranked.append((not together, ahead + aside * _SIDEWAYS_COST, off_center, index))
    if not ranked:
        return None
    found = controls[min(ranked)[-1]]
    if found.scroll is None or found.scroll is start.scroll:
        return found
    # A list is entered at its selected row.
    return next((c for c in controls if c.scroll is found.scroll and c.preferred), found)


def _offsets(start: Rect, end: Rect, direction: Direction) -> tuple[float, float, float]:
    """The gap in the direction, the gap across it, and how far the two are out of line."""
    gaps = {
        "left": start.x - end.right,
        "right": end.x - start.right,
        "up": start.y - end.bottom,
        "down": end.y - start.bottom,
    }
    if direction in ("left", "right"):
        return gaps[direction], max(0, gaps["up"], gaps["down"]), abs(end.y - start.y)
    return gaps[direction], max(0, gaps["left"], gaps["right"]), abs(end.x - start.x)
