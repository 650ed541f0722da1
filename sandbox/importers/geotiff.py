"""Reads heights from a GeoTIFF, in degrees or in any projection that has an EPSG code."""

import io
import re
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import pyproj
from PIL import TiffImagePlugin

from sandbox.core.errors import SandboxError
from sandbox.formats.files import MEGABYTE, about, read_bytes
from sandbox.importers.source import check_count
from sandbox.importers.survey import between_pixels, is_on, with_voids_marked
from sandbox.track.arrays import Floats

MAX_BYTES, MAX_PIXELS = 250 * MEGABYTE, 50_000_000

# The numbers of TIFF tags, then those of keys in the GeoTIFF's own directory.
_BITS, _COMPRESSION, _PIXEL_SCALE, _TIE_POINT, _MATRIX = 258, 259, 33550, 33922, 34264
_KEYS, _GDAL_METADATA, _NO_DATA = 34735, 42112, 42113
_MODEL, _RASTER_KIND, _GEOGRAPHIC, _PROJECTION, _HEIGHT_UNIT = 1024, 1025, 2048, 3072, 4099
_PROJECTED, _PIXEL_IS_POINT, _USER_DEFINED, _WGS_84 = 1, 2, 32767, 4326
_FEET = 9002, 9003
_DAMAGED = OSError, SyntaxError, ValueError, TypeError, IndexError, EOFError, OverflowError


class GeoTiff:
    credit = ""

    def __init__(self, path: Path) -> None:
        self.name = path.name
        data = read_bytes(path, MAX_BYTES)
        # Pillow only warns of a tag that it skips, which may be the one that marks the voids.
        with about(path), warnings.catch_warnings(action="error", category=UserWarning):
            try:
                image = TiffImagePlugin.TiffImageFile(io.BytesIO(data))
                check_count(image.width * image.height, MAX_PIXELS, "heights; crop it")
                tags = dict(image.tag_v2)
                keys = _geo_keys(tags)
                self._corner, steps = _placement(tags, keys)
                self._to_pixels = np.linalg.inv(steps)
                system = _coordinate_system(keys)
                self._heights = _heights(image, tags, keys)
            except (*_DAMAGED, UserWarning):
                raise SandboxError(
                    "it is damaged, or not a GeoTIFF of 16-bit or 32-bit heights that is "
                    "uncompressed or packed with LZW or Deflate"
                ) from None
        # PROJ could otherwise fetch grids for a change of datum.
        pyproj.network.set_network_enabled(False)  # type: ignore[attr-defined]
        self._to_map = pyproj.Transformer.from_crs(_WGS_84, system, always_xy=True)
        unit = system.axis_info[0].unit_conversion_factor * (6.371e6 if system.is_geographic else 1)
        self.resolution = float(np.abs(steps).max() * unit)

    def check_covers(self, degrees: Floats) -> None:
        share = is_on(self._heights.shape, *self._pixels(degrees)).mean()
        if share < 1:
            part = f"only {int(100 * share)} %" if share else "none"
            raise SandboxError(f"{self.name} covers {part} of the road")

    def heights_at(self, degrees: Floats, spacing: Floats) -> Floats:
        return between_pixels(self._heights, *self._pixels(degrees))

    def _pixels(self, degrees: Floats) -> tuple[Floats, Floats]:
        """Rows and columns."""
        on_map = np.array(self._to_map.transform(*degrees.T))
        on_map[~np.isfinite(on_map)] = np.nan
        columns, rows = self._to_pixels @ (on_map - self._corner[:, None])
        return rows, columns


def _geo_keys(tags: dict[int, Any]) -> dict[int, int]:
    """Those whose values are in the directory itself."""
    entries = np.reshape(tags.get(_KEYS, ()), (-1, 4))[1:].tolist()
    return {key: value for key, location, _, value in entries if location == 0}


def _placement(tags: dict[int, Any], keys: dict[int, int]) -> tuple[Floats, Floats]:
    """The middle of the first pixel, and as columns the steps to the next pixel and row."""
    if _MATRIX in tags:
        matrix = np.reshape(tags[_MATRIX], (4, 4))
        corner, steps = matrix[:2, 3], matrix[:2, :2]
    elif _TIE_POINT in tags and _PIXEL_SCALE in tags:
        steps = np.diag(np.multiply(tags[_PIXEL_SCALE][:2], (1, -1)))
        corner = tags[_TIE_POINT][3:5] - steps @ tags[_TIE_POINT][:2]
    else:
        raise SandboxError("it is a plain TIFF, which does not say where on Earth it lies")
    if not np.isfinite(steps).all():
        raise ValueError(steps)
    to_middle = 0.0 if keys.get(_RASTER_KIND) == _PIXEL_IS_POINT else 0.5
    return corner + steps @ (to_middle, to_middle), steps


def _coordinate_system(keys: dict[int, int]) -> pyproj.CRS:
    if keys.get(_MODEL) == _PROJECTED or _PROJECTION in keys:
        code = keys.get(_PROJECTION, _USER_DEFINED)
    else:  # one datum's degrees are near enough to another's
        code = _WGS_84 if keys.get(_GEOGRAPHIC) in (None, _USER_DEFINED) else keys[_GEOGRAPHIC]
    try:
        system = pyproj.CRS.from_epsg(code)
        if system.is_geographic or system.is_projected:
            return system
    except pyproj.exceptions.CRSError:
        pass
    raise SandboxError("its projection has no known EPSG code; export it in WGS 84 (EPSG:4326)")


def _heights(
    image: TiffImagePlugin.TiffImageFile, tags: dict[int, Any], keys: dict[int, int]
) -> Floats:
    if len(image.getbands()) > 1 or tags[_BITS][0] <= 8:
        raise SandboxError("it is a picture, such as a shaded relief, and holds no heights")
    if image.tag_v2.prefix == b"MM" and tags.get(_COMPRESSION, 1) != 1:
        # Pillow would swap the bytes twice, and give wrong heights without a word.
        raise SandboxError("it is both big-endian and compressed; export it uncompressed")
    stored = np.asarray(image)
    metadata = str(tags.get(_GDAL_METADATA, ""))
    stated = dict(re.findall(r'role="(scale|offset|unittype)">([^<]{1,40})<', metadata))
    with np.errstate(over="ignore", invalid="ignore"):  # a void is often the largest float
        heights = stored.astype(np.float32) * float(stated.get("scale", 1))
        heights += float(stated.get("offset", 0))
        if keys.get(_HEIGHT_UNIT) in _FEET or re.search("ft|foot|feet", stated.get("unittype", "")):
            heights *= 0.3048
        heights[stored == float(tags.get(_NO_DATA) or -9999)] = np.nan
    return with_voids_marked(heights)
