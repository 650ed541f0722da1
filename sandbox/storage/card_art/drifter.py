"""A card's ornament: a car, larger than life, sliding through the corner that turns the most."""

import numpy as np

from sandbox.core import palette
from sandbox.core.palette import fade
from sandbox.storage.card_art.canvas import Canvas
from sandbox.track.arrays import Vectors, runs
from sandbox.track.line import Line

_WIDEST_CORNER = 120.0
_DRIFT_ANGLE = np.radians(38)
_TRAIL = 4.5
"""In car lengths."""


def _mirrored(*half: complex) -> Vectors:
    return np.array([*half, *np.conj(half[::-1])])


# In car lengths, with the nose along the real axis.
_BODY = _mirrored(0.5 + 0.1j, 0.46 + 0.18j, 0.34 + 0.22j, -0.42 + 0.22j, -0.5 + 0.17j)
_GLASS = _mirrored(0.2 + 0.08j, 0.16 + 0.175j, -0.34 + 0.15j)
_ROOF = _mirrored(0.04 + 0.15j, -0.22 + 0.15j)
_TIRE = _mirrored(0.1 + 0.045j, -0.1 + 0.045j)
_REAR_WHEELS = _mirrored(-0.3 + 0.2j)


def draw_drifter(canvas: Canvas, line: Line, path: Vectors, length: float) -> None:
    """`path` holds a pixel for each sample of the line, and `length` is the car's in pixels."""
    corners = [
        span for side in (1, -1) for span in runs(line.curvature * side > 1 / _WIDEST_CORNER)
    ]
    if not corners:
        return
    start, stop = max(corners, key=lambda span: abs(line.curvature[slice(*span)].sum()))
    stop = start + (stop - start) * 3 // 4
    start = max(start, stop - round(_TRAIL * length / abs(path[1] - path[0])))
    if stop - start < 4:
        return
    trail = path[start:stop]
    travel = np.exp(1j * np.angle(np.gradient(trail)))
    buildup = np.linspace(0, 1, len(trail))
    slide = -np.sign(line.curvature[start]) * _DRIFT_ANGLE * np.sqrt(buildup)
    facing = travel * np.exp(1j * slide) * length
    for wheel in _REAR_WHEELS:
        _marks_and_smoke(canvas, trail + wheel * facing, length)
    for wheel in _mirrored(0.3 + 0.22j):  # the front wheels point where the car is going
        canvas.polygon(trail[-1] + wheel * facing[-1] + _TIRE * travel[-1] * length, palette.SKID)
    for shape, color in ((_BODY, palette.CAR), (_GLASS, palette.WALL), (_ROOF, palette.CAR)):
        canvas.polygon(trail[-1] + shape * facing[-1], color)


def _marks_and_smoke(canvas: Canvas, mark: Vectors, length: float) -> None:
    for index in range(1, len(mark)):
        darkness = min(1.5 * index / len(mark), 0.8)
        canvas.line(mark[index - 1 : index + 1], length * 0.075, fade(palette.SKID, darkness))
    for age in np.linspace(1, 0, 28):
        place = mark[round((len(mark) - 1) * (1 - 0.5 * age))]
        canvas.dot(place, length * (0.09 + 0.26 * age), fade(palette.TEXT, 0.13 * (1 - age) + 0.01))
