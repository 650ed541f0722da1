"""Reads a center line, and any widths, from a table."""

import re
from pathlib import Path

import numpy as np

from sandbox.core.errors import SandboxError
from sandbox.formats.files import read_bytes
from sandbox.formats.tables import MAX_BYTES, Table, read_table
from sandbox.importers.limits import MAX_SOURCE_POINTS, check_count
from sandbox.track.arrays import Floats, as_vectors
from sandbox.track.spec import MAX_WIDTH, MIN_HALF_WIDTH, MIN_WIDTH
from sandbox.track.trace import Trace

_MEANINGS = {
    "x": ("x", "east", "easting"),
    "y": ("y", "north", "northing"),
    "longitude": ("longitude", "lon", "long", "lng"),
    "latitude": ("latitude", "lat"),
    "left": ("left", "left width", "width left"),
    "right": ("right", "right width", "width right"),
    "width": ("width",),
}
_FILLERS = {
    "m",
    "meters",
    "metres",
    "deg",
    "degrees",
    "gps",
    "pos",
    "position",
    "w",
    "tr",
    "track",
    "road",
}
_WITHOUT_HEADER = {2: ["x", "y"], 4: ["x", "y", "right", "left"]}


def read(path: Path) -> Trace:
    check_count(max(map(read_bytes(path, MAX_BYTES).count, b"\r\n")), MAX_SOURCE_POINTS, "lines")
    table = read_table(path, lambda names: _place_columns(_columns(names)) is not None)
    count = len(np.trim_zeros([bool(cell) for cell in table.rows[0].cells], "b"))
    columns = _columns(table.names or _WITHOUT_HEADER.get(count, []))
    place_columns = _place_columns(columns)
    if place_columns is None:
        found = ", ".join(table.names)[:200] or f"{count} columns and no header"
        raise SandboxError(
            f"it needs columns named x and y, in meters, or latitude and longitude; found {found}"
        )
    values = np.column_stack([table.numbers(columns[name]) for name in place_columns])
    if "x" in place_columns:
        return Trace(as_vectors(values), _widths(table, columns))
    from sandbox.importers.geography import on_local_map

    return Trace(on_local_map([values])[0], _widths(table, columns))


def _columns(names: list[str]) -> dict[str, int]:
    """Where each meaning is, however it is spelled: 'w_tr_left_m' and 'Left (m)' are both left."""
    spelled = [
        " ".join(word for word in re.findall(r"[^\W_]+", name) if word not in _FILLERS)
        for name in names
    ]
    return {
        meaning: index
        for index, name in reversed(list(enumerate(spelled)))
        for meaning, spellings in _MEANINGS.items()
        if name in spellings
    }


def _place_columns(columns: dict[str, int]) -> tuple[str, str] | None:
    pairs = (("x", "y"), ("longitude", "latitude"))
    return next((pair for pair in pairs if columns.keys() >= set(pair)), None)


def _widths(table: Table, columns: dict[str, int]) -> Floats | None:
    left, right = (_sizes(table, columns.get(side), MIN_HALF_WIDTH) for side in ("left", "right"))
    if left is not None and right is not None:
        return np.column_stack((left, right))
    if left is not None or right is not None:
        raise SandboxError("it has a width for one side only; it needs both left and right")
    width = _sizes(table, columns.get("width"), MIN_WIDTH)
    return None if width is None else np.column_stack((width, width)) / 2


def _sizes(table: Table, column: int | None, least: float) -> Floats | None:
    """Empty cells take their size from the rows around them. An empty column counts as none."""
    if column is None:
        return None
    sizes = np.array(table.optional_numbers(column), dtype=float)
    wrong = np.flatnonzero((sizes < least) | (sizes > MAX_WIDTH))
    if wrong.size:
        raise table.error(
            table.rows[wrong[0]], column, f"must be from {least:g} to {MAX_WIDTH:g} m"
        )
    given = np.flatnonzero(~np.isnan(sizes))
    return np.interp(np.arange(len(sizes)), given, sizes[given]) if given.size else None
