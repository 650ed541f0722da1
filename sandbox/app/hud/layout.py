"""Where the instruments go, and the panels that spread their drawing over frames."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from sandbox.gui.canvas import Layer
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Rect
from sandbox.gui.theme import GAP
from sandbox.render.cars import LEGEND_SIZE

EDGE = 12


class Layout(NamedTuple):
    timing: Rect
    tires: Rect
    dash: Rect
    minimap: Rect
    legend: Rect
    combo: Rect
    notices: Rect
    prompt: Rect
    """Its bottom edge is fixed; a prompt takes only the height that it needs."""
    side: Rect
    """Free for one more panel, on the right between the minimap and the dash."""


@lru_cache(4)
def layout_for(area: Rect) -> Layout:
    """`area` is the screen without its bottom bar."""
    inner = area.inset(EDGE)
    tires, dash = inner.place(312, 204, 0, 1), inner.place(280, 146, 1, 1)
    minimap = inner.place(168, 128, 1, 0)
    middle = inner.place(min(inner.width - 2 * (tires.width + GAP), 460), inner.height)
    combo, below = middle.cut_top(58, GAP)
    side_top = minimap.bottom + GAP
    return Layout(
        timing=inner.place(232, 128, 0, 0),
        tires=tires,
        dash=dash,
        minimap=minimap,
        legend=tires.place(*LEGEND_SIZE, 0, 0).moved(0, -LEGEND_SIZE[1] - GAP),
        combo=combo.place(220, combo.height),
        notices=below.cut_top(64)[0],
        prompt=below.cut_bottom(120)[0],
        side=Rect(dash.x, side_top, dash.width, dash.y - GAP - side_top),
    )


TURNS = 3
STALE = 0.08
"""Seconds of driving after which a panel does not wait for its turn, as after a jump in time."""


class Panel:
    """Painted on every third frame, and shown from the graphics card on the others."""

    def __init__(self, turn: int) -> None:
        self._layer = Layer()
        self._wait = turn
        self._edition = 0
        self._time = 0.0

    def draw(self, paint: Painter, time: float, key: object, draw: Callable[[], object]) -> None:
        """A new key shows at once. `draw` may only paint: no clips, views or widgets."""
        self._wait = (self._wait - 1) % TURNS
        if not self._wait or abs(time - self._time) > STALE or not paint.visible:
            self._edition += 1
            self._time = time
        paint.layer(self._layer, (self._edition, key), draw)
