"""Bytes as a QR code, and back from a picture that has been scaled and compressed."""

import io
import warnings
from collections.abc import Iterator

import numpy as np
import zxingcpp
from PIL import Image

from sandbox.core.errors import SandboxError

CAPACITY = 2_950
"""Bytes in the largest QR code, which is 177 modules wide."""
MAX_PIXELS = 40_000_000

_PICTURE_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "AVIF")
_QR = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode)
_WIDTHS_TRIED = (2560, 3200, 1280)
"""The reader wants a few pixels to a module, and may miss at one size what it finds at another."""


def qr_picture(data: bytes) -> Image.Image:
    """A pixel for each module, dark on white, with no margin."""
    symbol = zxingcpp.create_barcode(data, zxingcpp.BarcodeFormat.QRCode, ec_level="L")
    return Image.fromarray(np.array(symbol.to_image(add_quiet_zones=False)))


def qr_contents(file: bytes, source: object) -> Iterator[bytes]:
    """Of each QR code that can be found in a picture file, as they are found."""
    picture = _in_gray(file, source)
    for width in _WIDTHS_TRIED:
        scale = width / max(picture.size)
        size = max(round(picture.width * scale), 1), max(round(picture.height * scale), 1)
        resized = picture.resize(size, Image.Resampling.LANCZOS)
        for found in zxingcpp.read_barcodes(resized, _QR, try_downscale=False):
            yield found.bytes


def _in_gray(file: bytes, source: object) -> Image.Image:
    too_large = f"{source}: too large; the limit is {MAX_PIXELS // 10**6} million pixels"
    try:
        # Pillow warns of large pictures and odd metadata, and here neither matters.
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(io.BytesIO(file), formats=_PICTURE_FORMATS)
            if picture.width * picture.height > MAX_PIXELS:
                raise SandboxError(too_large)
            return picture.convert("L")
    except Image.DecompressionBombError:
        raise SandboxError(too_large) from None
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError):
        raise SandboxError(f"{source}: this is not a picture, or it is damaged") from None
