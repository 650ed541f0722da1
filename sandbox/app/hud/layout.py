"""Where the instruments go, and the panels that spread their drawing over frames."""

from collections.abc import Callable
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from sandbox.core.maths import clamp
from sandbox.core.palette import BACKDROP, fade
from sandbox.gui.canvas import Layer
from sandbox.gui.painter import Painter
from sandbox.gui.rect import Rect
from sandbox.gui.theme import GAP
from sandbox.render.cars import LEGEND_SIZE

EDGE = 12
ROW = 18
STANDING_HEIGHT = 86
"""Of the panel with the mode's figure, before any rows."""
HUD_GLASS = fade(BACKDROP, 0.8)
SMALLEST_AREA = 640, 520
"""In a smaller view, such as half of a split screen, the full instruments are scaled down."""
ROOMY_AREA, ROOMY_HALF = 1150 * 720, 780 * 720
"""In a smaller view the slim instruments are, so that they cover no greater share of it."""
PROMPT_WIDTHS = 340, 460
TURNS = 3
STALE = 0.08
"""Seconds of driving after which a panel does not wait for its turn, as after a jump in time."""


class HudLayout(NamedTuple):
    """The corners hold the instruments, which leaves the road in view in every direction."""

    is_slim: bool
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
    keys: Rect
    """For the most needed keys, when there is no prompt."""
    side: Rect
    """Free for one more panel, on the right between the minimap and the dash."""
    countdown: Rect


def is_narrow(view: Rect) -> bool:
    """As half of a split screen is."""
    return view.width < view.height * 1.2


def hud_scale(view: Rect, wanted: float, is_slim: bool) -> float:
    """The size setting, lowered until the instruments fit. Eighths keep text sharp."""
    fitting = min(view.width / SMALLEST_AREA[0], view.height / SMALLEST_AREA[1])
    if is_slim:
        roomy = ROOMY_HALF if is_narrow(view) else ROOMY_AREA
        fitting = min(fitting, wanted * sqrt(view.width * view.height / roomy))
    return min(wanted, int(fitting * 8) / 8)


@lru_cache(8)
def slim_layout(area: Rect, rows: int) -> HudLayout:
    """`area` is one player's view, in the HUD's own units. `rows` go under the mode's figure."""
    inner, narrow = area.inset(EDGE), is_narrow(area)
    timing = inner.place(232, STANDING_HEIGHT + ROW * rows, 0, 0)
    tires = inner.place(*(232, 108) if narrow else (256, 124), 0, 1)
    dash = inner.place(172, 62, 1, 1)
    minimap = inner.place(*(92, 72) if narrow else (128, 100), 1, 0)
    score = Rect(timing.x, timing.bottom + 4, timing.width, 48)
    prompt = _between(tires, dash, inner, PROMPT_WIDTHS[1]).cut_bottom(120)[0]
    if narrow:
        prompt = Rect(inner.x, tires.y - GAP - 120, PROMPT_WIDTHS[0], 120)
    legend = minimap.place(*LEGEND_SIZE, 1, 0).moved(0, minimap.height + GAP)
    return HudLayout(
        is_slim=True,
        timing=timing,
        tires=tires,
        dash=dash,
        minimap=minimap,
        profile=legend._replace(height=0),
        legend=legend,
        score=score,
        notices=Rect(score.x, score.bottom + 4, 400, 56),
        prompt=prompt,
        keys=_between(tires, dash, inner, 520).cut_bottom(28)[0],
        side=Rect(dash.right - 280, legend.y, 280, dash.y - GAP - legend.y),
        countdown=area.place(84, 84, down=0.3),
    )


@lru_cache(8)
def full_layout(area: Rect, rows: int, large_graphs: bool) -> HudLayout:
    inner = area.inset(EDGE)
    timing = inner.place(232, STANDING_HEIGHT + ROW * rows, 0, 0)
    dash = inner.place(280, 146, 1, 1)
    minimap = inner.place(168, 128, 1, 0)
    if large_graphs:
        width, height = clamp(area.width / 2 - 60, 440, 760), clamp(area.height * 0.72, 320, 560)
    elif is_narrow(area):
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
        is_slim=False,
        timing=timing,
        tires=tires,
        dash=dash,
        minimap=minimap,
        profile=Rect(minimap.x, minimap.bottom + 4, minimap.width, 52),
        legend=minimap.place(*LEGEND_SIZE, 1, 0).moved(0, minimap.height + 52 + 12),
        score=top._replace(height=48),
        notices=notices,
        prompt=prompt,
        keys=prompt.cut_bottom(28)[0],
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
