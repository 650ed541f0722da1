"""Track cards: a picture of a track, with its share code in a PNG text chunk."""

import io
import re
import struct
from pathlib import Path

from PIL.Image import Image
from PIL.PngImagePlugin import PngInfo, PngStream

from sandbox.core.errors import SandboxError
from sandbox.formats.codes import share_code, track_from_code
from sandbox.formats.files import MEGABYTE, open_atomically, read_bytes
from sandbox.track.spec import TrackSpec

KEYWORD = "drift-sandbox"
MAX_BYTES = 20 * MEGABYTE

_OUR_CHUNK = re.compile(rb"(?:tEXt|zTXt|iTXt)" + KEYWORD.encode() + rb"\0")


def write_card(track: TrackSpec, picture: Image, path: Path) -> None:
    if path.suffix.lower() != ".png":
        raise SandboxError(f"{path}: a track card is a PNG picture, so its name must end in .png")
    chunks = PngInfo()
    chunks.add_text(KEYWORD, share_code(track))
    with open_atomically(path) as file:
        picture.save(file, "PNG", pnginfo=chunks)


def load_card(path: Path) -> TrackSpec:
    """Goes straight to the one chunk: the pixels and the other chunks could unpack to anything."""
    data = read_bytes(path, MAX_BYTES)
    found = _OUR_CHUNK.search(data, pos=4)
    if found is None:
        raise SandboxError(
            f"{path}: this picture has no track in it. If it was a track card, an image host or "
            "chat app has stripped its data; ask for the original PNG sent as a file, or for a "
            "share code"
        )
    try:
        stream = PngStream(io.BytesIO(data[found.start() - 4 :]))  # a chunk begins with its length
        stream.call(*stream.read())
        code = stream.im_text[KEYWORD]
    except (OSError, SyntaxError, ValueError, KeyError, struct.error):
        raise SandboxError(f"{path}: the track in this card is damaged or too large") from None
    return track_from_code(code, path)
