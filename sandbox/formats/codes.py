"""Share codes: a whole track as checksummed bytes, and as one line of text for chat."""

import base64
import json
import re
import zlib

from sandbox.core.errors import SandboxError
from sandbox.formats.documents import FORMAT, check_format, from_table, to_table
from sandbox.formats.toml_files import MAX_BYTES, check_size
from sandbox.track.spec import TrackSpec

_GZIP = 31


def pack(track: TrackSpec) -> bytes:
    table = to_table(track, track.name, defaults=False)
    text = json.dumps(table, ensure_ascii=False, separators=(",", ":"))
    check_size(text, track.name)
    return zlib.compress(text.encode(), level=9, wbits=_GZIP)


def unpack(data: bytes, source: object) -> TrackSpec:
    """Whatever follows the end of the packed track is ignored."""
    inflater = zlib.decompressobj(_GZIP)
    try:
        unpacked = inflater.decompress(data, MAX_BYTES + 1)
        text = unpacked.decode(errors="replace")
        check_size(text, source)
        if not inflater.eof:
            raise SandboxError(f"{source}: it is cut short or damaged; ask for a whole copy")
        table = json.loads(text)
    except (zlib.error, ValueError, RecursionError):
        table = None
    if not isinstance(table, dict):
        raise SandboxError(f"{source}: it is damaged; ask for another copy")
    return from_table(table, TrackSpec, source)


MAX_LENGTH = 2 * MAX_BYTES

_START = re.compile(r"DRIFT(\d{1,6}):", re.IGNORECASE)
# Chat and mail wrap lines, quote them with ">" and add invisible places to break.
_NOT_BASE64 = re.compile(r"[^A-Za-z0-9+/]+")


def share_code(track: TrackSpec) -> str:
    """Plain Base64, since chat reads the `_` of the URL-safe kind as italics."""
    return f"DRIFT{FORMAT}:" + base64.b64encode(pack(track)).decode().rstrip("=")


def is_share_code(text: str) -> bool:
    """Whether the text holds something meant as a code, whole or not."""
    return _START.search(text) is not None


def track_from_code(text: str, source: object = "Share code") -> TrackSpec:
    """Reads the first code in the text, whatever was pasted around it."""
    if len(text) > MAX_LENGTH:
        raise SandboxError(f"{source}: longer than the limit of {MAX_LENGTH:,} characters")
    start = _START.search(text)
    if start is None:
        raise SandboxError(f'{source}: damaged or missing; a code begins with "DRIFT{FORMAT}:"')
    check_format(int(start[1]), source)
    digits = _NOT_BASE64.sub("", text[start.end() :])
    if len(digits) % 4 == 1:  # less than a byte is left over: the code is cut, or words follow it
        digits = digits[:-1]
    return unpack(base64.b64decode(digits + "=="), source)
