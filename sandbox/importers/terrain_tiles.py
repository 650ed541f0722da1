"""Fetches the open Terrain Tiles. This is the game's only use of the network."""

import io
import os
import zlib
from contextlib import suppress
from math import cos, radians
from pathlib import Path
from time import monotonic
from urllib.parse import urlsplit

import numpy as np
from PIL import PngImagePlugin

from sandbox.core.errors import SandboxError
from sandbox.formats.files import MEGABYTE, read_bytes, write_atomically
from sandbox.formats.folders import home
from sandbox.importers.source import Progress
from sandbox.importers.survey import with_voids_marked
from sandbox.track.arrays import Floats

ADDRESS_VARIABLE = "DRIFT_SANDBOX_TERRAIN_URL"
MAX_TILES, MAX_TILE_BYTES, MAX_CACHED_TILES = 150, MEGABYTE, 1000
PATIENCE = 20.0
"""The seconds that one tile may take."""

_ADDRESS = "https://s3.amazonaws.com/elevation-tiles-prod/terrarium/{z}/{x}/{y}.png"
_SIDE, _FINEST_ZOOM, _EQUATOR = 256, 12, 40_075_017.0
_MOST_LATITUDE = 85.0


def address() -> str:
    """Empty if fetching is turned off."""
    return os.environ.get(ADDRESS_VARIABLE, _ADDRESS)


def what_is_sent() -> str:
    owner = " (Amazon’s open data service)" if address() == _ADDRESS else ""
    return (
        f"This asks {host()}{owner} for the terrain tiles around the course. Their numbers show "
        "where it is, to within a few kilometers, and the server sees your internet address. "
        "Nothing else is sent."
    )


def host() -> str:
    with suppress(ValueError):
        return urlsplit(address()).hostname or address()
    return address()


class TerrainTiles:
    name = "the open Terrain Tiles"
    credit = (
        "Terrain: Mapzen, USGS, NOAA, Copernicus and others, "
        "github.com/tilezen/joerd/blob/master/docs/attribution.md"
    )

    def __init__(self, latitude: float, progress: Progress) -> None:
        if not address():
            raise SandboxError(f"fetching heights is turned off, as {ADDRESS_VARIABLE} is empty")
        self._pixel = _EQUATOR * cos(radians(latitude)) / (_SIDE << _FINEST_ZOOM)
        self.resolution = max(self._pixel, 30.0)  # most land was surveyed no finer
        self._progress = progress
        self._cache = home() / "terrain" / f"{zlib.crc32(address().encode()):08x}"

    def check_covers(self, degrees: Floats) -> None:
        if np.abs(degrees[:, 1]).max() > _MOST_LATITUDE:
            raise SandboxError(f"the Terrain Tiles end at {_MOST_LATITUDE:.0f}° of latitude")

    def heights_at(self, degrees: Floats, spacing: Floats) -> Floats:
        """Between the four nearest pixels, which may be in different tiles."""
        coarser = np.log2(np.maximum(spacing / self._pixel, 1)).astype(int)
        zoom = np.maximum(_FINEST_ZOOM - coarser, 0)
        size = _SIDE << zoom
        latitude = np.radians(degrees[:, 1].clip(-_MOST_LATITUDE, _MOST_LATITUDE))
        x = (degrees[:, 0] / 360 + 0.5) * size - 0.5
        y = (0.5 - np.arcsinh(np.tan(latitude)) / (2 * np.pi)) * size - 0.5
        columns, rows = np.floor(x) + [[0], [1], [0], [1]], np.floor(y) + [[0], [0], [1], [1]]  # noqa: RUF005
        weights = (1 - np.abs(columns - x)) * (1 - np.abs(rows - y))
        tile_x, column = np.divmod(columns.astype(int) % size, _SIDE)
        tile_y, row = np.divmod(rows.astype(int).clip(0, size - 1), _SIDE)
        wanted = np.stack(np.broadcast_arrays(zoom, tile_x, tile_y), axis=-1).reshape(-1, 3)
        numbers, which = np.unique(wanted, axis=0, return_inverse=True)
        tiles = self._tiles(numbers.tolist())
        return np.asarray((weights * tiles[which.reshape(row.shape), row, column]).sum(axis=0))

    def _tiles(self, numbers: list[list[int]]) -> Floats:
        if len(numbers) > MAX_TILES:
            raise SandboxError(
                f"the road needs {len(numbers)} terrain tiles, and the limit is {MAX_TILES}; "
                "give a file of heights instead"
            )
        tiles = []
        for done, (z, x, y) in enumerate(numbers):
            self._progress(done / len(numbers))
            tiles.append(self._tile(z, x, y))
        self._progress(1.0)
        self._trim_cache()
        return np.array(tiles)

    def _tile(self, z: int, x: int, y: int) -> Floats:
        path = self._cache / f"{z}-{x}-{y}.png"
        with suppress(SandboxError):  # not fetched yet, or damaged since
            return _decoded(read_bytes(path, MAX_TILE_BYTES))
        url = address().replace("{z}", str(z)).replace("{x}", str(x)).replace("{y}", str(y))
        try:
            tile = _decoded(data := _fetched(url))
        except SandboxError as error:
            raise SandboxError(
                f"no heights came from {host()}: {error}. Try again, or give a file of heights"
            ) from None
        with suppress(SandboxError):  # a full disk costs only the next fetch
            write_atomically(path, data)
        return tile

    def _trim_cache(self) -> None:
        with suppress(OSError):
            for path in sorted(self._cache.glob("*.png"), key=_modified)[:-MAX_CACHED_TILES]:
                path.unlink()


def _modified(path: Path) -> float:
    return path.stat().st_mtime


def _fetched(url: str) -> bytes:
    """It follows no redirect, so nobody is asked but the host that the user was told of."""
    import requests  # slow to import
    import urllib3

    deadline, data = monotonic() + PATIENCE, b""
    too_slow = SandboxError(f"it took more than {PATIENCE:g} s")
    try:
        with requests.get(url, timeout=PATIENCE, stream=True, allow_redirects=False) as answer:
            if answer.status_code != 200:
                raise SandboxError(f"it answered with HTTP status {answer.status_code}")
            while more := answer.raw.read1(65536, decode_content=True):
                data += more
                if len(data) > MAX_TILE_BYTES:
                    raise SandboxError("its answer is too large to be a terrain tile")
                if monotonic() > deadline:
                    raise too_slow
    except (requests.Timeout, urllib3.exceptions.TimeoutError):
        raise too_slow from None
    except requests.exceptions.SSLError:
        raise SandboxError("its certificate could not be checked") from None
    except requests.ConnectionError:
        raise SandboxError("it could not be reached; check your connection") from None
    except urllib3.exceptions.HTTPError:
        raise SandboxError("its answer broke off") from None
    except requests.RequestException:
        raise SandboxError(f"{ADDRESS_VARIABLE} is not a web address") from None
    return data


def _decoded(data: bytes) -> Floats:
    with suppress(OSError, SyntaxError, ValueError):
        image = PngImagePlugin.PngImageFile(io.BytesIO(data))
        if image.size == (_SIDE, _SIDE):
            return with_voids_marked(np.asarray(image.convert("RGB")) @ (256, 1, 1 / 256) - 32768)
    raise SandboxError("its answer is not a terrain tile")
