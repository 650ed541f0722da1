"""The height of the road itself: z(s, n) = Z(s) - n tan(bank(s)), at distance s and offset n."""

from math import cos, sin

import numpy as np

from sandbox.core.stateful import Copyable
from sandbox.track.line import Line
from sandbox.track.terrain import Slope


class RoadSurface(Copyable):
    def __init__(self, line: Line) -> None:
        camber = np.tan(line.bank)
        twist = np.gradient(camber, line.spacing)
        columns = line.z, line.grade, line.vertical_curvature, line.heading, line.curvature
        rows = np.column_stack((*columns, camber, twist, np.gradient(twist, line.spacing)))
        self._rows: list[list[float]] = rows.tolist()
        self._rises: list[list[float]] = np.diff(rows, axis=0).tolist()
        self._spacing = line.spacing

    def slope_at(self, distance: float, offset: float) -> Slope:
        position = distance / self._spacing
        index = int(position) if position < len(self._rises) else len(self._rises) - 1
        share, row, rise = position - index, self._rows[index], self._rises[index]
        z, grade = row[0] + rise[0] * share, row[1] + rise[1] * share
        bend, heading = row[2] + rise[2] * share, row[3] + rise[3] * share
        curvature, camber = row[4] + rise[4] * share, row[5] + rise[5] * share
        twist, twist_rate = row[6] + rise[6] * share, row[7] + rise[7] * share
        # The inside of a corner is shorter than the center line, and so steeper.
        shortening = max(1.0 - curvature * offset, 0.3)
        along = (grade - offset * twist) / shortening
        along_along = ((bend - offset * twist_rate) / shortening + curvature * camber) / shortening
        along_across = (curvature * along - twist) / shortening
        c, s = cos(heading), sin(heading)
        return Slope(
            z - offset * camber,
            along * c + camber * s,
            along * s - camber * c,
            (along_along * c - 2 * along_across * s) * c,
            along_along * c * s + along_across * (c * c - s * s),
            (along_along * s + 2 * along_across * c) * s,
        )
