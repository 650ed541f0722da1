"""Share codes and track cards.

A code is a whole track or setup as a line of text for chat: packed, then in Base64. A card is a
picture of a track. It has the code in a PNG text chunk, and again in its pixels as a QR code, since
chat apps keep only those.
"""

import base64
import io
import os
import re
import struct
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from sandbox.core.errors import SandboxError
from sandbox.formats.code_parts import PartCollector, has_parts
from sandbox.formats.documents import from_table, to_table
from sandbox.formats.files import MEGABYTE, open_atomically, read_any_text, read_bytes
from sandbox.formats.packing import pack, unpack
from sandbox.formats.privacy import for_sending
from sandbox.formats.toml_files import MAX_BYTES
from sandbox.formats.versions import Format
from sandbox.track.spec import TrackSpec
from sandbox.vehicle.setup import CarSetup

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_LENGTH = 2 * MAX_BYTES
MAX_CARD_BYTES = 20 * MEGABYTE
CARD_KEYWORD = "drift-sandbox"

CODE_FORMAT = Format(3, {2: lambda table: {"kind": "track", **table}})
"""Version 1 is always a track, version 2 says what it holds, and version 3 is packed more tightly.
What it holds has a format of its own."""

_NAME = f"DRIFT{CODE_FORMAT.newest}:"
_CARD_CHUNK = re.compile(rb"(?:tEXt|zTXt|iTXt)" + CARD_KEYWORD.encode() + rb"\0")
_START = re.compile(r"DRIFT(\d{1,6}):", re.IGNORECASE)
_START_OF_DATA = re.compile(_START.pattern + r"(?=\W*(?:H4sI|ePma))", re.IGNORECASE)
"""With the stream's first bytes, since a table in a .txt file may be titled "Drift1: wet"."""
# Chat and mail wrap lines, quote them with ">" and add invisible places to break.
_NOT_BASE64 = re.compile(r"[^A-Za-z0-9+/]+")


class PixelCode(NamedTuple):
    """What a card's QR code holds."""

    data: bytes | None
    notice: str | None = None
    """Says what did not fit."""


def share_code(value: TrackSpec | CarSetup, *, keep_names: bool = False) -> str:
    """Plain Base64, since chat reads the `_` of the URL-safe kind as italics."""
    return _NAME + base64.b64encode(_packed(value, keep_names)).decode().rstrip("=")


def pixel_code(track: TrackSpec, *, keep_names: bool = False) -> PixelCode:
    from sandbox.formats.qr import CAPACITY  # slow to import

    if len(data := _NAME.encode() + _packed(track, keep_names)) <= CAPACITY:
        return PixelCode(data)
    advice = "Send the card as a file, not as a photo, or send a share code."
    if track.challenge:
        bare = track.model_copy(update={"challenge": None})
        if without_run := pixel_code(bare, keep_names=keep_names).data:
            notice = (
                "The card’s QR code has no room for the author’s run, so a chat app may lose it."
            )
            return PixelCode(without_run, f"{notice} {advice}")
    notice = "This track is too large for a QR code, so a chat app may strip it from the card."
    return PixelCode(None, f"{notice} {advice}")


def is_share_code(text: str) -> bool:
    """Whether the text holds something meant as a code, whole or not."""
    return _START.search(text) is not None or has_parts(text)


def find_code(source: str | os.PathLike[str]) -> tuple[str, str] | None:
    """A code that was typed in place of a file, or saved in a .txt file, and what to call it."""
    name = os.fspath(source)
    if not os.path.isfile(name):  # noqa: PTH113 (Path's fails on a name as long as a code)
        return (name, "Share code") if isinstance(source, str) and is_share_code(name) else None
    if name.lower().endswith(".txt"):
        text = read_any_text(Path(name))
        if _START_OF_DATA.search(text) or has_parts(text):
            return text, name
    return None


def from_code(
    text: str, source: object = "Share code", parts: PartCollector | None = None
) -> TrackSpec | CarSetup:
    """Reads a code in the text, whatever was pasted around it or between its parts.

    `parts` remembers those that were pasted before.
    """
    if len(text) > MAX_LENGTH:
        raise SandboxError(f"{source}: longer than the limit of {MAX_LENGTH:,} characters")
    if has_parts(text):
        text = (parts or PartCollector()).whole_code(text, source)
    start = _START_OF_DATA.search(text) or _START.search(text)
    if start is None:
        raise SandboxError(f'{source}: damaged or missing; a code begins like "{_NAME}"')
    digits = _NOT_BASE64.sub("", text[start.end() :])
    if len(digits) % 4 == 1:  # less than a byte is left over: the code is cut, or words follow it
        digits = digits[:-1]
    return _unpacked(base64.b64decode(digits + "=="), int(start[1]), source)


def track_from_code(text: str, source: object = "Share code") -> TrackSpec:
    return _as_track(from_code(text, source), source)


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
    """Goes straight to the one chunk if it is there, since the others could unpack to anything."""
    from PIL.PngImagePlugin import PngStream

    data = read_bytes(path, MAX_CARD_BYTES)
    found = _CARD_CHUNK.search(data, pos=4)
    if found is None:
        return _track_in_pixels(data, path)
    try:
        stream = PngStream(io.BytesIO(data[found.start() - 4 :]))  # a chunk begins with its length
        stream.call(*stream.read())
        code = stream.im_text[CARD_KEYWORD]
    except (OSError, SyntaxError, ValueError, KeyError, struct.error):
        raise SandboxError(f"{path}: the track in this card is damaged or too large") from None
    return track_from_code(code, path)


def _track_in_pixels(file: bytes, path: Path) -> TrackSpec:
    from sandbox.formats.qr import qr_contents

    for data in qr_contents(file, path):
        if start := _START.match(data.decode("latin-1")):
            return _as_track(_unpacked(data[start.end() :], int(start[1]), path), path)
    raise SandboxError(
        f"{path}: this picture has no track in it. If it was a track card, an image host or chat "
        "app has stripped its data, and it has no QR code that can be read; ask for the original "
        "PNG sent as a file, or for a share code"
    )


def _packed(value: TrackSpec | CarSetup, keep_names: bool) -> bytes:
    if not keep_names:
        value = for_sending(value)
    kind = "car" if isinstance(value, CarSetup) else "track"
    return pack({"kind": kind, **to_table(value, value.name, defaults=False)}, value.name)


def _unpacked(data: bytes, version: int, source: object) -> TrackSpec | CarSetup:
    CODE_FORMAT.check(version, source)
    table = CODE_FORMAT.migrate(unpack(data, source), version, source)
    match table.pop("kind", None):
        case "track":
            return from_table(table, TrackSpec, source)
        case "car":
            return from_table(table, CarSetup, source)
    raise SandboxError(f"{source}: it is damaged; ask for another copy")


def _as_track(value: TrackSpec | CarSetup, source: object) -> TrackSpec:
    if isinstance(value, CarSetup):
        raise SandboxError(f'{source}: it holds the setup "{value.name}", not a track')
    return value
