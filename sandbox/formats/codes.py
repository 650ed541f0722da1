"""Share codes and track cards.

A code is a whole track or setup as one line of text for chat: JSON, then gzip, then Base64. A card
is a picture of a track, with the track's code in a PNG text chunk.
"""

import base64
import io
import json
import os
import re
import struct
import zlib
from pathlib import Path
from typing import TYPE_CHECKING

from sandbox.core.errors import SandboxError
from sandbox.core.schema import Table
from sandbox.formats.documents import from_table, to_table
from sandbox.formats.files import MEGABYTE, open_atomically, read_any_text, read_bytes
from sandbox.formats.privacy import for_sending
from sandbox.formats.toml_files import MAX_BYTES, check_size
from sandbox.formats.versions import Format
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_LENGTH = 2 * MAX_BYTES
MAX_CARD_BYTES = 20 * MEGABYTE
CARD_KEYWORD = "drift-sandbox"

CODE_FORMAT = Format(2, {2: lambda table: {"kind": "track", **table}})
"""Version 1 is always a track, and version 2 says what it holds. That has a format of its own."""

_GZIP = 31
"""The `wbits` with which zlib writes and expects a gzip header."""
_CARD_CHUNK = re.compile(rb"(?:tEXt|zTXt|iTXt)" + CARD_KEYWORD.encode() + rb"\0")
_START = re.compile(r"DRIFT(\d{1,6}):", re.IGNORECASE)
_START_OF_DATA = re.compile(_START.pattern + r"\W*H4sI", re.IGNORECASE)
"""With gzip's first bytes, since a table in a .txt file may have a title like "Drift1: wet"."""
# Chat and mail wrap lines, quote them with ">" and add invisible places to break.
_NOT_BASE64 = re.compile(r"[^A-Za-z0-9+/]+")


def share_code(value: TrackSpec | CarSetup, *, keep_names: bool = False) -> str:
    """Plain Base64, since chat reads the `_` of the URL-safe kind as italics."""
    if not keep_names:
        value = for_sending(value)
    kind = "car" if isinstance(value, CarSetup) else "track"
    table = {"kind": kind, **to_table(value, value.name, defaults=False)}
    text = json.dumps(table, ensure_ascii=False, separators=(",", ":"))
    check_size(text, value.name)
    packed = zlib.compress(text.encode(), level=9, wbits=_GZIP)
    return f"DRIFT{CODE_FORMAT.newest}:" + base64.b64encode(packed).decode().rstrip("=")


def is_share_code(text: str) -> bool:
    """Whether the text holds something meant as a code, whole or not."""
    return _START.search(text) is not None


def find_code(source: str | os.PathLike[str]) -> tuple[str, str] | None:
    """A code that was typed in place of a file, or saved in a .txt file, and what to call it."""
    name = os.fspath(source)
    if not os.path.isfile(name):  # noqa: PTH113 (Path's fails on a name as long as a code)
        return (name, "Share code") if isinstance(source, str) and is_share_code(name) else None
    if name.lower().endswith(".txt"):
        text = read_any_text(Path(name))
        if _START_OF_DATA.search(text):
            return text, name
    return None


def from_code(text: str, source: object = "Share code") -> TrackSpec | CarSetup:
    """Reads the first code in the text, whatever was pasted around it."""
    if len(text) > MAX_LENGTH:
        raise SandboxError(f"{source}: longer than the limit of {MAX_LENGTH:,} characters")
    start = _START.search(text)
    if start is None:
        raise SandboxError(
            f'{source}: damaged or missing; a code begins with "DRIFT1:" or "DRIFT2:"'
        )
    version = CODE_FORMAT.check(int(start[1]), source)
    digits = _NOT_BASE64.sub("", text[start.end() :])
    if len(digits) % 4 == 1:  # less than a byte is left over: the code is cut, or words follow it
        digits = digits[:-1]
    table = CODE_FORMAT.migrate(_unpack(base64.b64decode(digits + "=="), source), version, source)
    match table.pop("kind", None):
        case "track":
            return from_table(table, TrackSpec, source)
        case "car":
            return from_table(table, CarSetup, source)
    raise SandboxError(f"{source}: it is damaged; ask for another copy")


def track_from_code(text: str, source: object = "Share code") -> TrackSpec:
    value = from_code(text, source)
    if isinstance(value, CarSetup):
        raise SandboxError(f'{source}: it holds the setup "{value.name}", not a track')
    return value


def car_from_code(text: str, source: object = "Share code") -> CarSetup:
    value = from_code(text, source)
    if isinstance(value, TrackSpec):
        raise SandboxError(f'{source}: it holds the track "{value.name}", not a setup')
    return value


def write_card(track: TrackSpec, picture: "Image", path: Path, *, keep_names: bool = False) -> None:
    from PIL.PngImagePlugin import PngInfo  # slow to import

    if path.suffix.lower() != ".png":
        raise SandboxError(f"{path}: a track card is a PNG picture, so its name must end in .png")
    chunks = PngInfo()
    chunks.add_text(CARD_KEYWORD, share_code(track, keep_names=keep_names))
    with open_atomically(path) as file:
        picture.save(file, "PNG", pnginfo=chunks)


def load_card(path: Path) -> TrackSpec:
    """Goes straight to the one chunk: the pixels and the other chunks could unpack to anything."""
    from PIL.PngImagePlugin import PngStream

    data = read_bytes(path, MAX_CARD_BYTES)
    found = _CARD_CHUNK.search(data, pos=4)
    if found is None:
        raise SandboxError(
            f"{path}: this picture has no track in it. If it was a track card, an image host or "
            "chat app has stripped its data; ask for the original PNG sent as a file, or for a "
            "share code"
        )
    try:
        stream = PngStream(io.BytesIO(data[found.start() - 4 :]))  # a chunk begins with its length
        stream.call(*stream.read())
        code = stream.im_text[CARD_KEYWORD]
    except (OSError, SyntaxError, ValueError, KeyError, struct.error):
        raise SandboxError(f"{path}: the track in this card is damaged or too large") from None
    return track_from_code(code, path)


def _unpack(data: bytes, source: object) -> Table:
    """Whatever follows the end of the gzip stream is ignored."""
    inflater = zlib.decompressobj(_GZIP)
    try:
        text = inflater.decompress(data, MAX_BYTES + 1).decode(errors="replace")
        check_size(text, source)
        if not inflater.eof:
            raise SandboxError(f"{source}: it is cut short or damaged; ask for a whole copy")
        table = json.loads(text)
    except (zlib.error, ValueError, RecursionError):
        table = None
    if not isinstance(table, dict):
        raise SandboxError(f"{source}: it is damaged; ask for another copy")
    return table
