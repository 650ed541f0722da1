"""Reads Racelogic's VBO format, which RaceBox, RaceChrono and others also write."""

import re
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sandbox.core.errors import SandboxError
from sandbox.formats.tables import CsvTable, Row
from sandbox.importers.channels import CHANNELS, meanings
from sandbox.track.arrays import Floats

_TIME = re.compile(r"^(\d\d?)(\d\d)(\d\d)\b")
_POINT = re.compile(r"(start|finish) ([-+]?\d{1,6}\.\d+) ([-+]?\d{1,6}\.\d+)")


class Vbo(NamedTuple):
    table: CsvTable
    units: list[str]
    timing_lines: dict[str, tuple[float, float]]
    assumptions: list[str]


def read_vbo(path: Path, text: str) -> Vbo:
    """Positions should be in minutes of arc with west positive, but some programs write degrees."""
    sections = _sections(text)
    names = [name for row in sections.get("column names", []) for name in row.cells]
    names = names or [row.cells[0] for row in sections.get("header", [])]
    for needed, found in (("column names", names), ("data", sections.get("data"))):
        if not found:
            raise SandboxError(f"{path}: a VBO file needs a [{needed}] section, and it has none")
    if len(names) % 2 == 0 and names[: len(names) // 2] * 2 == names:  # two sessions in one file
        names = names[: len(names) // 2]
    channels = [meaning.channel for meaning in meanings(names)]
    table = CsvTable(path, names, _with_clock_times(sections["data"], names))
    stated = {row.cells[0]: row.cells[-1] for row in sections.get("header", []) if row.cells[1:]}
    units = {"speed": stated.get("velocity", "km/h")}
    lines, assumptions = {}, []
    if {"longitude", "latitude"} <= set(channels):
        rows = table.rows[:-1] or table.rows  # the last may be cut short
        sample = CsvTable(path, names, rows[:: len(rows) // 2000 + 1])
        columns = [channels.index(name) for name in ("longitude", "latitude")]
        places = np.array([sample.optional_numbers(column) for column in columns], float).T
        places = places[np.abs(places).sum(axis=1) > 0]
        units |= {"longitude": "arcminwest", "latitude": "arcmin"}
        if _are_degrees(places):
            units |= {"longitude": "deg", "latitude": "deg"}
            assumptions.append("its positions were read as degrees east and north, not minutes")
        sizes = np.array([CHANNELS[name].units[units[name]] for name in ("longitude", "latitude")])
        lines = _timing_lines(sections.get("laptiming", []), places, sizes) if places.size else {}
    return Vbo(table, [units.get(channel, "") for channel in channels], lines, assumptions)


def _sections(text: str) -> dict[str, list[Row]]:
    sections: dict[str, list[Row]] = {}
    rows: list[Row] = []
    for number, line in enumerate(text.lower().split("\n"), start=1):
        if line.lstrip().startswith("["):
            rows = sections.setdefault(line.strip("[] \t"), [])
        elif (cells := tuple(line.split())) and "file created" not in line:
            rows.append(Row(number, cells))
    return sections


def _with_clock_times(rows: list[Row], names: list[str]) -> list[Row]:
    """Its times are HHMMSS.ss."""
    if "time" not in names:
        return rows
    at = names.index("time")
    return [
        Row(line, (*cells[:at], _TIME.sub(r"\1:\2:\3", cells[at]), *cells[at + 1 :]))
        for line, cells in rows
        if at < len(cells)
    ]


def _are_degrees(places: Floats) -> bool:
    """As minutes, numbers this small would be in the sea off Africa.

    A simulator may put its track there, around 0, 0. As degrees, that would be far too large.
    """
    if not places.size or (np.abs(places) > (180, 90)).any():
        return False
    return bool(np.abs(places).max(axis=1).min() > 5 * np.ptp(places, axis=0).max())


def _timing_lines(rows: list[Row], places: Floats, sizes: Floats) -> dict[str, tuple[float, float]]:
    """Each gives a point on the line first. Programs differ on its order, so the drive decides."""
    lines = {}
    for row in rows:
        if line := _POINT.match(" ".join(row.cells)):
            point = np.array([float(line[2]), float(line[3])])
            point = min(point, point[::-1], key=lambda each: np.abs(each - places[0]).sum())
            longitude, latitude = (point * sizes).tolist()
            lines[line[1]] = longitude, latitude
    return lines
