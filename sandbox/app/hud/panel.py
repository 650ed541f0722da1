"""Spreads the cost of the instruments over frames: they take turns to be painted anew."""

from collections.abc import Callable

from sandbox.app.ui.canvas import Layer
from sandbox.app.ui.painter import Painter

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
