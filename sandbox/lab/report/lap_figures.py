"""The coordinates of a lap's map, g-g plot and channels, for the templates to draw as SVG.

Every line has a point for each of the same distances, so a page's script finds the cursor in all
of them by one index.
"""

from collections.abc import Iterable
from math import ceil, floor, log10
from typing import NamedTuple

import numpy as np

from sandbox.core import palette
from sandbox.core.maths import GRAVITY
from sandbox.lab.channels import CHANNELS, Channel
from sandbox.lab.overlay import Overlay
from sandbox.track.arrays import Floats
from sandbox.track.compiled import Track

MOST_POINTS = 1500
"""In a line. With all channels, a lap then adds about 0.7 MB to a page."""


def css(color: palette.Color) -> str:
    return f"#{bytes(color[:3]).hex()}"


class ChannelPlot(NamedTuple):
    channel: Channel
    low: float
    high: float
    lines: list[str]
    """For each lap, as SVG points: the index, and the value with its sign turned."""


class LapFigures:
    def __init__(self, track: Track, overlay: Overlay, keys: Iterable[str]) -> None:
        count = len(overlay.distance)
        self._kept = np.linspace(0, count - 1, min(count, MOST_POINTS)).round().astype(int)
        self.last = len(self._kept) - 1
        self.names = [trace.name for trace in overlay.traces]
        self.start, self.end = overlay.distance[[0, -1]].tolist()
        self.corners = overlay.corners
        self.plots = {key: self._plot(overlay, key) for key in keys if key in overlay.channels}

        x, y = overlay.rows("x"), -overlay.rows("y")
        self.paths = self._lines(x, y, 1)
        left, right = (edge[:: 1 + len(edge) // MOST_POINTS] * (1, -1) for edge in track.edges)
        if track.closed:
            left, right = (np.vstack((edge, edge[:1])) for edge in (left, right))
        outline = np.vstack((left, right[::-1]))
        self.road = _points(outline[:, 0], outline[:, 1], 1)
        places = np.vstack((left, right, np.column_stack((x.ravel(), y.ravel()))))
        low, high = np.nanmin(places, axis=0), np.nanmax(places, axis=0)
        self.size = float(max(high - low))
        self.box = (*(low - self.size / 20).round(1), *(high - low + self.size / 10).round(1))

        across, up = (overlay.rows(key) / -GRAVITY for key in ("accel_lat", "accel_long"))
        self.g_reach = overlay.g_reach
        self.g_g = self._lines(across, up, 2)

    def percent(self, distance: float) -> float:
        """Of the way across a plot."""
        return round(100 * float(distance - self.start) / float(self.end - self.start), 3)

    def _plot(self, overlay: Overlay, key: str) -> ChannelPlot:
        channel, rows = CHANNELS[key], overlay.channels[key]
        low, high = float(np.nanmin(rows)), float(np.nanmax(rows))
        step = 10.0 ** floor(log10(max((high - low) / 3, 10.0**-channel.decimals)))
        low, high = floor(low / step + 1e-6) * step, ceil(high / step - 1e-6) * step
        index = np.empty_like(rows)
        index[:, self._kept] = np.arange(len(self._kept))
        lines = self._lines(index, -rows, channel.decimals + 1)
        return ChannelPlot(channel, low, max(high, low + step), lines)

    def _lines(self, xs: Floats, ys: Floats, decimals: int) -> list[str]:
        return [
            _points(x[self._kept], y[self._kept], decimals) for x, y in zip(xs, ys, strict=True)
        ]


def _points(x: Floats, y: Floats, decimals: int) -> str:
    points = np.column_stack((x, y))[~np.isnan(y)].round(decimals)
    return " ".join(f"{across:g},{down:g}" for across, down in points.tolist())
