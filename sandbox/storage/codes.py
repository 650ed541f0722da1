"""Share codes: a whole track as one line of text for chat."""

import base64
import re

from sandbox.core.errors import SandboxError
from sandbox.storage.documents import FORMAT, check_format
from sandbox.storage.packing import pack, unpack
from sandbox.storage.toml_files import MAX_BYTES
from sandbox.track.spec import TrackSpec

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
