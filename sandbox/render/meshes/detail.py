"""What stands on a square, ordered so that any level of detail is one run of its vertices."""

from math import inf
from typing import NamedTuple

import numpy as np

from sandbox.render.meshes.mesh import Mesh, Vertices, joined
from sandbox.track.arrays import Floats


class Runs(NamedTuple):
    """Where each begins: full models after the fine parts, then the rest, then the stand-ins."""

    full: int
    always: int
    stand_ins: int
    end: int

    def close(self, has_fine_parts: bool) -> slice:
        return slice(0 if has_fine_parts else self.full, self.stand_ins)

    def distant(self, most: float = inf) -> slice:
        """With at most so many triangles of stand-ins, largest first."""
        return slice(
            self.always, self.stand_ins + 3 * int(min(most, (self.end - self.stand_ins) / 3))
        )


class Things:
    def __init__(self) -> None:
        self.fine: list[Mesh] = []
        self.full: list[Mesh] = []
        """Trees, rocks and the like, for which something simpler stands in from far away."""
        self.always: list[Mesh] = []
        self._stand_ins: list[Mesh] = []
        self._sizes: list[Floats] = [np.zeros(0)]

    def add_stand_ins(self, mesh: Mesh, sizes: Floats) -> None:
        """With the size of the thing that each triangle belongs to."""
        self._stand_ins.append(mesh)
        self._sizes.append(sizes)

    def runs(self) -> list[Mesh]:
        largest_first = np.argsort(-np.concatenate(self._sizes), kind="stable")
        stand_ins = joined(self._stand_ins).where(largest_first)
        return [joined(self.fine), joined(self.full), joined(self.always), stand_ins]


def in_runs(runs: list[Vertices]) -> tuple[Vertices, Runs]:
    return np.concatenate(runs), Runs(*np.cumsum([len(run) for run in runs]).tolist())
