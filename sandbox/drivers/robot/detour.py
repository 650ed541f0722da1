"""The shortest way from anywhere back to the line, around walls and props."""

from heapq import heappop, heappush

import numpy as np

from sandbox.drivers.robot.obstacles import Obstacles
from sandbox.drivers.robot.path import Path
from sandbox.track.arrays import Vectors

SEARCH_RADIUS = 200.0
MOST_CELLS = 30_000
"""The search runs on one-meter cells. Having tried this many, it gives up and goes straight."""
STEPS = [complex(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
CLOSE_TOLL = 4.0
"""Added for each cell that passes close to an obstacle."""
JOINING = 40
"""How many places of the line the detour goes on along."""


def find_detour(start: complex, path: Path, obstacles: Obstacles) -> Vectors:
    """Places from the start to the line, and then along it."""
    cells = _search(start, path, obstacles) if len(obstacles.centers) else []
    joins = int(np.abs(path.places - (cells[-1] if cells else start)).argmin())
    way = cells or np.linspace(start, path.places[joins], 2 + int(abs(path.places[joins] - start)))
    count = len(path.places) - 1
    onward = joins + np.arange(min(JOINING, count // 2))
    onward = onward % count if path.closed else onward[onward <= count]
    return np.concatenate((way, path.places[onward]))


def _search(start: complex, path: Path, obstacles: Obstacles) -> list[complex]:
    """Dijkstra's algorithm, outward from the car until it meets the line."""

    def cells_of(places: Vectors) -> set[complex]:
        return set(np.round(places[np.abs(places - start) < SEARCH_RADIUS]).tolist())

    goals = cells_of(path.places)
    solid = _grown(cells_of(obstacles.centers))
    close = _grown(_grown(solid))
    came_from: dict[complex, complex | None] = {}
    queue: list[tuple[float, int, complex, complex | None]] = [
        (0.0, 0, complex(np.round(start)), None)
    ]
    pushes = 0
    while queue and len(came_from) < MOST_CELLS:
        cost, _, cell, origin = heappop(queue)
        if cell in came_from:
            continue
        came_from[cell] = origin
        if cell in goals:
            way = [cell]
            while (origin := came_from[way[-1]]) is not None:
                way.append(origin)
            return way[::-1]
        for step in STEPS:
            if (next_ := cell + step) not in solid and next_ not in came_from:
                pushes += 1
                toll = abs(step) + CLOSE_TOLL * (next_ in close)
                heappush(queue, (cost + toll, pushes, next_, cell))
    return []


def _grown(cells: set[complex]) -> set[complex]:
    return {cell + step for cell in cells for step in (0, 1, -1, 1j, -1j)}
