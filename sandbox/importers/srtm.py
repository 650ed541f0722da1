"""Reads SRTM tiles: a square degree of big-endian heights each, named for its southwest corner."""

import re
from collections.abc import Iterator
from math import isqrt
from pathlib import Path

import numpy as np

from sandbox.core.errors import SandboxError
from sandbox.formats.files import about, explained, read_bytes
from sandbox.importers.containers import read_gzipped, read_zipped
from sandbox.importers.projection import METERS_PER_DEGREE
from sandbox.importers.source import MAX_SOURCE_BYTES
from sandbox.importers.survey import between_pixels, with_voids_marked
from sandbox.track.arrays import Flags, Floats

SUFFIXES = ".hgt", ".zip", ".gz"

_NAME = re.compile(r"[NS]\d\d[EW]\d{3}", re.IGNORECASE | re.ASCII)
_SIDES = 1201, 3601


class SrtmTiles:
    """The tile that was named, and the tiles beside it in its folder as they are needed."""

    credit = ""

    def __init__(self, path: Path) -> None:
        self.name, self._folder = path.name, path.parent
        heights, named = _read(path), _NAME.search(path.name)
        if not named:
            raise SandboxError(
                f"{path}: only its name says where a tile lies; "
                "give it back the name that it came with, such as N42E001.hgt"
            )
        self.resolution = METERS_PER_DEGREE / (len(heights) - 1)
        self._tiles: dict[str, Floats | None] = {named[0].upper(): heights}

    def check_covers(self, degrees: Floats) -> None:
        (given, *_), needed = self._tiles, [name for name, _ in _by_tile(degrees)]
        if missing := [name for name in needed if self._tile(name) is None]:
            advice = "; put that in the same folder" if given in needed else f", not in {given}"
            where = "runs into" if given in needed else "lies in"
            raise SandboxError(f"the road {where} the SRTM tile {' and '.join(missing)}{advice}")

    def heights_at(self, degrees: Floats, spacing: Floats) -> Floats:
        heights = np.full(len(degrees), np.nan)
        for name, inside in _by_tile(degrees):
            if (tile := self._tile(name)) is not None:
                east, north = (degrees[inside] % 1).T * (len(tile) - 1)
                heights[inside] = between_pixels(tile, len(tile) - 1 - north, east)
        return heights

    def _tile(self, name: str) -> Floats | None:
        if name not in self._tiles:
            with explained(self._folder, "look in it"):
                files = sorted(self._folder.iterdir())
            found = (f for f in files if f.name.upper().startswith(name) and _is_tile(f))
            self._tiles[name] = next(map(_read, found), None)
        return self._tiles[name]


def _is_tile(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES and ".hgt" in path.name.lower()


def _by_tile(degrees: Floats) -> Iterator[tuple[str, Flags]]:
    corners = np.floor(degrees).astype(int)
    for east, north in np.unique(corners, axis=0).tolist():
        name = f"{'NS'[north < 0]}{abs(north):02}{'EW'[east < 0]}{abs(east):03}"
        yield name, np.asarray((corners == (east, north)).all(axis=1))


def _read(path: Path) -> Floats:
    with about(path):
        match path.suffix.lower():
            case ".zip":
                data = read_zipped(path, ".hgt")
            case ".gz":
                data = read_gzipped(path)
            case _:
                data = read_bytes(path, MAX_SOURCE_BYTES)
        side = isqrt(len(data) // 2)
        if side not in _SIDES or len(data) != 2 * side**2:
            raise SandboxError(
                f"an SRTM tile holds 1201 × 1201 or 3601 × 3601 heights of 2 bytes, but this has "
                f"{len(data):,} bytes; it may have been cut short"
            )
    return with_voids_marked(np.frombuffer(data, ">i2").reshape(side, side))
