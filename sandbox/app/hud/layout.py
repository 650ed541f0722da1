"""Where the instruments go, and the panels that spread their drawing over frames."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from sandbox.core.maths import clamp
from sandbox.gui.canvas import Layer
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Rect
from sandbox.gui.theme import GAP
from sandbox.render.cars import LEGEND_SIZE

EDGE = 12
TIMING_HEIGHT = 146
SMALLEST_AREA = 640, 520
"""In a smaller view, such as half of a split screen, the instruments are scaled down."""
PROMPT_WIDTHS = 340, 460
TURNS = 3
STALE = 0.08
"""Seconds of driving after which a panel does not wait for its turn, as after a jump in time."""


class HudLayout(NamedTuple):
    """The corners hold the instruments, which leaves the road in view in every direction."""

    timing: Rect
    tires: Rect
    dash: Rect
    minimap: Rect
    profile: Rect
    """The road's height, under the minimap."""
    legend: Rect
    score: Rect
    notices: Rect
    prompt: Rect
    """Its bottom edge is fixed; a prompt takes only the height that it needs."""
    side: Rect
    """Free for one more panel, on the right between the minimap and the dash."""
    countdown: Rect


def hud_scale(view: Rect, wanted: float) -> float:
    """The size setting, lowered until the instruments fit. Eighths keep text sharp."""
    fitting = min(view.width / SMALLEST_AREA[0], view.height / SMALLEST_AREA[1])
    return min(wanted, int(fitting * 8) / 8)


@lru_cache(8)
def hud_layout(
    area: Rect, large_graphs: bool = False, timing_height: int = TIMING_HEIGHT
) -> HudLayout:
    """`area` is one player's view, in the HUD's own units."""
    inner = area.inset(EDGE)
    timing, dash = inner.place(232, timing_height, 0, 0), inner.place(280, 146, 1, 1)
    minimap = inner.place(168, 128, 1, 0)
    if large_graphs:
        width, height = clamp(area.width / 2 - 60, 440, 760), clamp(area.height * 0.72, 320, 560)
    elif area.width < area.height * 1.2:  # half of a split screen
        width, height = 320, 264
    else:
        width, height = clamp(area.width * 0.32, 320, 440), clamp(area.height * 0.52, 320, 380)
    width = min(width, inner.width - dash.width - GAP)
    tires = inner.place(round(width), round(min(height, inner.bottom - timing.bottom - GAP)), 0, 1)

    top = _between(timing, minimap, inner, 260)
    notices = inner.place(min(inner.width - 2 * (timing.width + GAP), 460), 64, 0.5, 0)
    notices = notices.moved(0, 66)
    prompt = _between(tires, dash, inner, PROMPT_WIDTHS[1]).cut_bottom(120)[0]
    if notices.width < PROMPT_WIDTHS[0]:
        notices = inner.place(PROMPT_WIDTHS[0], 64, 0.5, 0).moved(0, timing.height + GAP)
    if prompt.width < PROMPT_WIDTHS[0]:
        prompt = Rect(tires.right + GAP, dash.y - GAP - 140, inner.right - tires.right - GAP, 140)
        prompt = prompt.cut_right(min(prompt.width, PROMPT_WIDTHS[0]))[0]
    side_top = minimap.bottom + GAP
    return HudLayout(
        timing=timing,
        tires=tires,
        dash=dash,
        minimap=minimap,
        profile=Rect(minimap.x, minimap.bottom + 4, minimap.width, 52),
        legend=minimap.place(*LEGEND_SIZE, 1, 0).moved(0, minimap.height + 52 + 12),
        score=top._replace(height=58),
        notices=notices,
        prompt=prompt,
        side=Rect(dash.x, side_top, dash.width, dash.y - GAP - side_top),
        countdown=area.place(84, 84, down=0.3),
    )


def _between(left: Rect, right: Rect, row: Rect, widest: float) -> Rect:
    """The room between two panels, as near the middle of the row as they allow."""
    low, high = left.right + GAP, right.x - GAP
    width = min(high - low, widest)
    return Rect(round(clamp(row.center_x - width / 2, low, high - width)), row.y, width, row.height)


class CachedPanel:
    """Painted on every third frame, and shown as it was on the others."""

    def __init__(self, turn: int) -> None:
        self._layer = Layer()
        self._wait = turn
        self._version = 0
        self._time = 0.0

    def draw(self, paint: Painter, time: float, key: object, draw: Callable[[], object]) -> None:
        """A new key shows at once. `draw` may only paint: no clips, views or widgets."""
        self._wait = (self._wait - 1) % TURNS
        if not self._wait or abs(time - self._time) > STALE or not paint.visible:
            self._version += 1
            self._time = time
        paint.layer(self._layer, (self._version, key), draw)
