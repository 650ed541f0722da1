"""Where a log's car went, seen from above, whichever way the logger or game holds its axes."""

import numpy as np

from sandbox.importers.logs import Log
from sandbox.importers.projection import on_local_map
from sandbox.track.arrays import Flags, Floats, Vectors, as_vectors


def is_y_up(log: Log) -> bool:
    """Games have Y as up. It shows, since a road spreads much farther than it climbs."""
    if log.is_from_forza:
        return True
    if "x" not in log or "z" not in log or "z" not in log.name("z"):
        return False
    if "y" not in log:
        return True
    x, y, z = (np.abs(np.diff(log[axis])).sum() for axis in "xyz")
    return bool(z > 2 * y and z > 0.3 * x)


def flat_places(log: Log, values: Floats, up: str) -> Vectors:
    """From rows of X and the other level axis. Forza's are left-handed, unlike Assetto Corsa's."""
    places = as_vectors(values)
    return places.conj() if up == "y" and not log.is_from_forza else places


def path_of(log: Log) -> Vectors | None:
    """A place for each row, if the log has any."""
    if "longitude" in log and "latitude" in log:
        return on_local_map(np.column_stack((log["longitude"], log["latitude"])))
    across, up = ("z", "y") if is_y_up(log) else ("y", "z")
    if "x" not in log or across not in log:
        return None
    values = np.column_stack((log["x"], log[across]))
    return flat_places(log, values, up) if np.abs(values).max() > 20 else None  # or g-forces


def timing_places(
    log: Log, path: Vectors, placed: Flags, origin: tuple[float, float] | None
) -> tuple[complex | None, complex | None]:
    """The start and finish lines that the log states, or else where it counts a new lap.

    `path` has a place for each of the `placed` rows.
    """
    if log.timing_lines and origin:
        places = {
            name: complex(on_local_map(np.array([line]), np.array(origin))[0])
            for name, line in log.timing_lines.items()
            if abs(line[0]) <= 180 and abs(line[1]) <= 90
        }
        return places.get("start"), places.get("finish")
    if "lap" in log:
        cells = np.array(log.table.cells(log.column("lap")))[placed]
        changes = np.flatnonzero(cells[1:] != cells[:-1]) + 1
        # The first and last may be at the pits, so the line is where most of the others are near.
        if 0 < len(changes) < min(len(path) / 10, 1000):
            at = path[changes]
            return complex(at[np.abs(at[:, None] - at).sum(axis=1).argmin()]), None
    return None, None
